"""`fraction`: an exact number, shown as it was written."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from rulewright.language.types.appearance import Wording
from rulewright.language.types.base import Clues, Fail
from rulewright.language.types.number import Number
from rulewright.language.values import Data, WrittenFraction, as_prose
from rulewright.source.nodes import Node
from rulewright.support import limits
from rulewright.support.problems import Problems

_DIGITS = f"[0-9]{{1,{limits.NUMBER_DIGITS}}}"
_WRITTEN = re.compile(
    rf"(?P<sign>[-+−–]?) ?(?:(?P<decimal>{_DIGITS}|(?:{_DIGITS})?[.,]{_DIGITS})"
    rf"|(?:(?P<whole>{_DIGITS}) )?(?P<top>{_DIGITS}) ?[/⁄∕] ?(?!0+$)(?P<bottom>{_DIGITS}))"
)
_ONE_SIGN = re.compile("[¼-¾⅐-⅞]")
# It is one and a half in some countries, and fifteen hundred in others.
_UNCLEAR = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")


class Rational(Number):
    """Expressions take it for a number."""

    keyword = "fraction"
    mistaken_for = ("float", "decimal")
    takes = "a number such as 3, 0.25, 1/4 or ¼"
    sort = "fraction"
    is_checked = False

    def read(self, node: Node, problems: Problems) -> Data:
        text = " ".join(node.text().split())
        # ½ comes apart into 1, a slash and 2, which must not run into the 1 of 1½.
        apart = _ONE_SIGN.sub(lambda sign: " " + unicodedata.normalize("NFKC", sign[0]), text)
        if not (found := _WRITTEN.fullmatch(" ".join(apart.split()))):
            node.fail(f'"{text[:60]}" is not a fraction', f"Write {self.takes}.")
        if decimal := found["decimal"]:
            if _UNCLEAR.fullmatch(decimal):
                fix = f"Write {decimal.replace(',', '')} or {decimal.replace(',', '.')}."
                node.fail(f'"{text}" can be read in two ways', fix)
            size = Fraction(decimal.replace(",", "."))
        else:
            size = int(found["whole"] or 0) + Fraction(int(found["top"]), int(found["bottom"]))
        number = size if found["sign"] in ("", "+") else -size
        return number.numerator if number.denominator == 1 else WrittenFraction.of(number, text)

    def misfit(self, value: Data) -> str | None:
        return None if isinstance(value, int | Fraction) else "not a number"

    def admit(self, value: Data, name: str, fail: Fail) -> Data:
        return value

    def _edges(self, clues: Clues, longest: int, depth: int) -> Sequence[Data]:
        return sorted([*super()._edges(clues, longest, depth), Fraction(1, 2)], key=self.level)

    def _in_round(self, clues: Clues, round_: int, most: int) -> Iterable[Data]:
        for whole in super()._in_round(clues, round_, most):
            yield whole
            if (between := self.level(whole) + Fraction(1, 2)) in self.reach(round_):
                yield between

    def smaller(self, value: Data) -> Iterator[Data]:
        whole = int(self.level(value))
        return super().smaller(value) if whole == value else iter([whole])

    def shown(self, value: object, wording: Wording) -> str:
        return self.printed(value) if isinstance(value, Fraction) else super().shown(value, wording)

    def printed(self, value: Data) -> str:
        return as_prose(value).replace("-", "−")
