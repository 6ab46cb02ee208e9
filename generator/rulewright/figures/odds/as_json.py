"""Odds as JSON. Chances are exact fractions, in text."""

from rulewright.engine.exact.odds import Distribution
from rulewright.figures.text.numbers import exact
from rulewright.language.values import as_json


def odds_json(found: Distribution) -> dict[str, object]:
    rows = [{"value": as_json(v), "chance": exact(chance)} for v, chance in found.chances.items()]
    mean = found.mean
    return {
        "odds": rows,
        "mean": None if mean is None else exact(mean),
        "cut_off": exact(found.cut_off),
    }
