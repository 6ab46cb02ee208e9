"""`dice`: a roll as books write it. It is held as that text, which `roll()` and `mean()` read."""

from collections.abc import Iterable, Sequence

from rulewright.language.errors import Fault
from rulewright.language.notation import read_roll
from rulewright.language.types.appearance import Drawing, Wording
from rulewright.language.types.base import Clues, Simple, ValueType
from rulewright.language.values import Data
from rulewright.source.nodes import Node
from rulewright.support.problems import Problems


class DiceText(Simple):
    keyword = "dice"
    mistaken_for = ("die", "roll")
    noun = "written dice"
    takes = "a roll such as d6, 2d6 + 1 or 3"
    # A fixed number, a plain die, one that can give nothing, and a large one.
    samples = ("1", "d6", "d4-1", "2d6+20")
    sort = "word"
    is_checked = True
    is_state = True
    fits_a_cell = True

    def read(self, node: Node, problems: Problems) -> str:
        text = node.text().strip()
        try:
            read_roll(text)
        except Fault as fault:
            raise fault.at(node.where if text else node.key_where) from None
        return text

    def _accepts(self, found: ValueType) -> bool:
        return found.is_word or isinstance(found, DiceText)

    def misfit(self, value: Data) -> str | None:
        try:
            read_roll(str(value))
        except Fault:
            return "not a roll"
        return None

    def _edges(self, clues: Clues, longest: int, depth: int) -> Sequence[Data]:
        named = [word for word in clues.words if not self.misfit(word)]
        return list(dict.fromkeys([*self.samples[:-1], *named[:6], self.samples[-1]]))

    def _in_round(self, clues: Clues, round_: int, most: int) -> Iterable[Data]:
        return self._edges(clues, 0, 0)

    def shown(self, value: object, wording: Wording) -> str:
        return wording.phrase("dice.written", dice=super().shown(value, wording))

    def drawing(self, value: Data | None, form: str) -> Drawing:
        return Drawing("box" if form == "box" else "line", "" if value is None else str(value))
