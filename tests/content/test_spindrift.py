from fractions import Fraction

import pytest

from content.asking import counted, odds, refusal, roll


def result_of(die, rating, top_face=False):
    if die == 20 or top_face:
        return "critical_failure"
    return "critical_success" if die == rating else "success" if die < rating else "failure"


def bond_after(question):
    bond = roll("spindrift", question)["values"]["bond"]
    return bond["rating"], bond["ticks"], bond["crosses"], bond["changed"]


@pytest.mark.parametrize("rating", [1, 2, 12, 19, 20])
def test_a_top_face_on_either_die_overrules_the_rating(rating):
    expected = counted(lambda die, extra: result_of(die, rating, extra == 4), 20, 4)
    assert odds("spindrift", f"test rating={rating} with_extra_die=true") == expected


def test_the_chart_has_sixteen_cells_of_independent_rolls():
    expected = counted(lambda held, action: (result_of(action, 7), result_of(held, 12)), 20, 20)
    question = "paired_test bond.rating=12 skill=7 --of '[action.outcome, held.outcome]'"
    assert len(expected) == 16
    assert odds("spindrift", question) == expected


@pytest.mark.parametrize(
    ("inputs", "dice", "after"),
    [
        ("bond.rating=12", "12,10", (13, 0, 0, True)),
        ("bond.rating=12 fulfils=false", "12,10", (12, 2, 0, False)),
        ("bond.rating=12 fulfils=false", "20,20", (11, 0, 0, True)),
        ("bond.rating=12 bond.changed=true", "20,20", (12, 0, 0, True)),
        ("bond.rating=12", "12,20", (12, 2, 0, False)),
        ("bond.rating=12", "13,10", (12, 0, 1, False)),
        ("bond.rating=1", "20,20", (1, 0, 2, False)),
    ],
)
def test_only_a_double_critical_moves_the_rating_at_once(inputs, dice, after):
    assert bond_after(f"paired_test {inputs} skill=10 --dice {dice}") == after


@pytest.mark.parametrize(
    ("ticks", "crosses", "die", "rating"),
    [(3, 1, 14, 15), (3, 1, 13, 14), (1, 3, 6, 13), (1, 3, 5, 14)],
)
def test_the_chapters_example_of_a_bond_rated_14(ticks, crosses, die, rating):
    marks = f"bond.ticks={ticks} bond.crosses={crosses}"
    assert bond_after(f"end_season bond.rating=14 {marks} --dice {die}") == (rating, 0, 0, False)


def test_a_changed_bond_is_cleared_with_no_roll():
    question = "end_season bond.rating=14 bond.ticks=5 bond.changed=true"
    assert roll("spindrift", question)["dice"] == []
    assert bond_after(question) == (14, 0, 0, False)


@pytest.mark.parametrize(("tests", "moves"), [(1, "0.485"), (2, "0.318")])
def test_two_tests_move_a_12_less_often_than_one(tests, moves):
    question = f"forecast bond.rating=12 tests={tests} --of 'bond.rating != 12'"
    assert odds("spindrift", question)[True] == Fraction(moves)


@pytest.mark.parametrize("start", [6, 8, 12, 14])
def test_three_tests_a_season_drive_ratings_away_from_10(start):
    ratings = odds("spindrift", f"forecast bond.rating={start} tests=3 seasons=4 --of bond.rating")
    mean = sum(rating * chance for rating, chance in ratings.items())
    assert abs(mean - 10) > abs(start - 10)


def test_an_appeal_that_costs_nothing_is_not_tested():
    assert "costs nothing" in refusal("spindrift", "appeal bond.rating=9 costly=false")
