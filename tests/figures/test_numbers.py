from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from figures.showing import built, errors, having, shown, text
from rulewright.figures.text.numbers import bound, number, percent
from rulewright.figures.text.words import Words

WORDS = Words()


@pytest.mark.parametrize(
    ("chance", "printed"),
    [
        ("0", "0%"),
        ("1", "100%"),
        ("11/20", "55%"),
        ("1/6", "16.7%"),
        ("1/16", "6.3%"),
        ("1/216", "0.46%"),
        ("215/216", "99.54%"),
        ("1/100000", "<0.01%"),
        ("99999/100000", ">99.99%"),
        ("-1/30", "−3.3%"),
        ("-1/100000", ">−0.01%"),
        ("7/6", "116.7%"),
    ],
)
def test_percentages(chance, printed):
    assert percent(Fraction(chance), WORDS) == printed


@settings(derandomize=True, database=None)
@given(st.integers(1, 10**4), st.integers(1, 10**9), st.booleans())
def test_only_the_impossible_and_the_certain_print_as_such(part, rest, flipped):
    rare = Fraction(part, part + rest)
    chance = 1 - rare if flipped else rare
    figure = float(percent(chance, WORDS).strip("<>%"))
    assert 0 < figure < 100
    assert abs(figure - 100 * chance) <= 0.0501


def test_numbers_and_bounds():
    values = ["7", "7/2", "-10/3", "3999/1000"]
    assert [number(Fraction(each), WORDS) for each in values] == ["7", "3.5", "−3.33", "4.00"]
    assert bound(Fraction(1, 6**10), WORDS) == "1 in 60,000,000"
    assert bound(Fraction(1, 36), WORDS) == "3%"


@pytest.mark.parametrize(
    ("expression", "printed", "exact"),
    [
        ("strong - 12", "−2", None),
        ("chance(2d6 >= strong)", "16.7%", "1/6"),
        ('chance(move(nerve=1).outcome == "lost")', "27.8%", "5/18"),
        ("mean(2d20kh1)", "13.83", "553/40"),
        ("chance(d6 > 4) - chance(d6 > 3)", "−16.7%", "-1/6"),
        ("[weak, strong]", "7, 10", None),
        ("weak < strong", "Yes", None),
    ],
)
def test_calc(tmp_path, expression, printed, exact):
    (span,) = having(shown(tmp_path, f"It is `calc: {expression}`."), "rw-calc")
    assert (text(span), span.get("title")) == (printed, exact)


def test_calc_says_when_it_is_cut_off(tmp_path):
    (span,) = having(shown(tmp_path, "`calc: mean(d6!)`", rules=""), "rw-calc")
    assert text(span) == "≈4.20"
    assert "1 in 60,000,000" in span.get("title")


def test_calc_refuses_a_bare_roll(tmp_path):
    assert errors(built(tmp_path, "Deal `calc: d6`.")) == [
        "3: this depends on the dice, so it has no single value"
    ]
