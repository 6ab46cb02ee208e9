"""Exact numbers as readers see them. Nothing is rounded anywhere else."""

import math
import re
from decimal import Decimal
from fractions import Fraction

from rulewright.figures.text.words import Words
from rulewright.language.values import Numeric

_FINEST_PERCENT = Fraction(1, 100)
_LONGEST_ODDS = 10**12


def percent(chance: Numeric, words: Words) -> str:
    """Only an impossible thing is 0% and only a certain one 100%.

    A percentage without decimals is exact. Within 1% of either end there are two decimals.
    A sum or difference of chances may lie beyond the ends.
    """
    hundredths = Fraction(chance) * 100
    if hundredths < 0:
        size = percent(-chance, words)
        return {"<": ">−", ">": "<−"}.get(size[0], f"−{size[0]}") + size[1:]
    if hundredths.denominator == 1:
        return words("number.percent", value=hundredths)
    if hundredths < _FINEST_PERCENT:
        return "<" + words("number.percent", value=_rounded(_FINEST_PERCENT, 2, words))
    if 100 - _FINEST_PERCENT < hundredths < 100:
        return ">" + words("number.percent", value=_rounded(100 - _FINEST_PERCENT, 2, words))
    places = 1 if hundredths > 1 and abs(hundredths - 100) > 1 else 2
    return words("number.percent", value=_rounded(hundredths, places, words))


def bound(chance: Fraction, words: Words) -> str:
    """A small chance as "1 in N", rounded so that it is never less than the truth."""
    odds = str(min(int(1 / chance), _LONGEST_ODDS))
    if len(odds) < 3:
        return percent(Fraction(math.ceil(chance * 100), 100), words)
    round_odds = int(odds[:2].ljust(len(odds), "0"))
    return words("number.one_in", value=f"{round_odds:,}".replace(",", words("number.thousands")))


def number(value: Numeric, words: Words) -> str:
    """At most two decimals, and a real minus sign. Trailing zeros show that it was rounded."""
    if type(value) is int:
        return str(value).replace("-", "−")
    size = abs(Fraction(value))
    places = next((n for n in (0, 1) if (size * 10**n).denominator == 1), 2)
    return "−" * (value < 0) + _rounded(size, places, words)


def signed(value: Numeric, words: Words) -> str:
    return "+" * (value > 0) + number(value, words)


def grouped(value: Numeric, words: Words, is_signed: bool = False) -> str:
    """As a book's tables have it: 6,500, or +0 for a modifier."""
    text = number(value, words)
    if not -1000 < value < 1000:
        apart = f"{int(whole := re.findall('[0-9]+', text)[0]):,}"
        text = text.replace(whole, apart.replace(",", words("number.thousands")), 1)
    return "+" * (is_signed and value >= 0) + text


def exact(value: Numeric) -> str:
    """The fraction in full. `str` refuses integers as long as those of a very large roll."""
    above, below = Decimal(value.numerator), Decimal(value.denominator)
    return f"{above}" if below == 1 else f"{above}/{below}"


def _rounded(size: Fraction, places: int, words: Words) -> str:
    """Halves round up, as they do at school."""
    whole, decimals = divmod(int(size * 10**places + Fraction(1, 2)), 10**places)
    return f"{whole}{words('number.point')}{decimals:0{places}}" if places else str(whole)
