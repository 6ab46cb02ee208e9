"""`text`: any words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rulewright.language.types.base import Clues, ValueType
from rulewright.language.values import Data
from rulewright.source.nodes import Node
from rulewright.support import limits
from rulewright.support.problems import Problems


@dataclass(frozen=True)
class Text(ValueType):
    """For an entry in `values`, `now` is the word that it holds until overridden."""

    now: tuple[str, ...] = ()

    keyword = "text"
    mistaken_for = ("str", "string")
    noun = "a word"
    blank = ""
    samples = ("",)
    sort = "word"
    is_word = True
    is_name = True
    holds_text = True

    def read(self, node: Node, problems: Problems) -> str:
        if len(text := node.prose()) > limits.TEXT_LENGTH:
            node.fail(f"this text is over the limit of {limits.TEXT_LENGTH:,} characters")
        return text

    def _accepts(self, found: ValueType) -> bool:
        return found.is_word

    def _edges(self, clues: Clues, longest: int, depth: int) -> Sequence[Data]:
        return list(dict.fromkeys(["", "a", *clues.words[:6], "b"]))

    def _in_round(self, clues: Clues, round_: int, most: int) -> Iterable[Data]:
        return dict.fromkeys(["", *clues.words, "a", "b"])
