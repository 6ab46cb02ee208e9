"""How a type tells figures what its values look like, without knowing of figures."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from rulewright.language.values import Numeric

# "text" is ruled lines, "box" the same in a frame, "line" one plain line and "number" a small box.
Pattern = Literal[
    "text", "box", "line", "number", "tick", "pips", "ladder", "picks", "track", "list"
]


class Drawing(NamedTuple):
    """A field on paper, before it is measured."""

    pattern: Pattern
    text: str = ""
    # Each pip, rung, cell or line that has something to say, and whether it is marked.
    items: Sequence[tuple[str, bool]] = ()
    # The cells of a track or the lines of a list, unless the layout says how many.
    places: int = 0
    # Goes beside the label.
    hint: str = ""


class Wording(Protocol):
    """The reader's language."""

    def phrase(self, key: str, /, **values: object) -> str:
        """An entry of words.yaml."""

    def number(self, value: Numeric) -> str: ...

    def outcome(self, name: str) -> str | None:
        """Its label, if it is an outcome of the rule that is being shown."""


def label_of(name: str) -> str:
    words = name.replace("_", " ").strip()
    return words[:1].upper() + words[1:]
