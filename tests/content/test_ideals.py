from fractions import Fraction

import pytest

from content.asking import counted, odds, refusal, roll

MISSED = "hero.ideals=[honor] hero.last.stage=missed hero.last.die=2 hero.last.target=5"


@pytest.mark.parametrize(
    ("question", "chance"),
    [
        ("action", "1/3"),
        ("action award=d8", "2/3"),
        ("action award=d20", "13/15"),
        ("action --set must_exceed=true", "1/6"),
        ("persuasion regard=friendly", "1/3"),
        ("persuasion regard=wary", "0"),
        ("persuasion regard=wary award=d8", "1/4"),
        ("persuasion regard=wary award=d8 shared=true", "2/3"),
        ("persuasion regard=hostile award=d20", "0"),
        ("persuasion regard=hostile award=d8 shared=true", "1/4"),
    ],
)
def test_a_d6_against_5(question, chance):
    assert odds("ideals", f"{question} die=6 target=5").get("success", 0) == Fraction(chance)


@pytest.mark.parametrize("award", [6, 8, 10, 12, 20])
def test_the_higher_die_counts_and_takes_the_penalty(award):
    expected = counted(lambda *dice: "success" if max(dice) - 2 >= 4 else "miss", 8, award)
    assert odds("ideals", f"persuasion regard=wary die=8 target=4 award=d{award}") == expected


@pytest.mark.parametrize(("regard", "pays"), [("friendly", "1/2"), ("hostile", "1")])
def test_only_the_hostile_are_paid_for_before_the_roll(regard, pays):
    question = f"persuasion regard={regard} die=8 target=5 award=d8 shared=true --of spent"
    assert odds("ideals", question)[1] == Fraction(pays)


@pytest.mark.parametrize(
    ("question", "regard"),
    [
        ("caught_lying person.regard=friendly", "wary"),
        ("caught_lying person.regard=hostile", "hostile"),
        ("help person.regard=hostile person.ideals=[order] ideal=order", "wary"),
        ("help person.ideals=[order] ideal=order", "friendly"),
    ],
)
def test_regard_moves_a_notch(question, regard):
    assert roll("ideals", question)["values"]["person"]["regard"] == regard


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        (f"invoke {MISSED} ideal=honor", "costs 1 spirit"),
        (f"invoke {MISSED} hero.spirit=1 ideal=truth", "that they hold"),
        ("invoke hero.last.stage=invoked ideal=honor", "once per action"),
        ("persuade person.regard=hostile die=6 target=5", "can't be persuaded"),
        ("persuade_hostile person.regard=hostile ideal=honor die=6 target=5", "that they share"),
    ],
)
def test_limits(question, reason):
    assert reason in refusal("ideals", question)
