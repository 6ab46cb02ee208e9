from fractions import Fraction

import pytest

from content.asking import counted, odds, refusal, roll

PAIR = "cohort.pair=[Oona,Jax]"
PARTNERS = f"{PAIR} member.name=Oona partner.name=Jax"


def stunt(name, inputs=""):
    return f"{name} {PARTNERS} cohort.stunt={name} {inputs}"


def score(face):
    return next(
        scored
        for highest, scored in [(-1, -2), (1, -1), (4, 0), (6, 1), (8, 2), (9, 3)]
        if face <= highest
    )


@pytest.mark.parametrize(
    ("test", "chance"),
    [
        ("successes >= 1", "767/1296"),
        ("successes >= 3", "67/486"),
        ('outcome == "disaster"', "497/2592"),
    ],
)
def test_five_unmodified_dice(test, chance):
    assert odds("cohort", f"pool_roll dice=5 --of '{test}'")[True] == Fraction(chance)


@pytest.mark.parametrize("modifier", range(-3, 4))
def test_the_modifier_goes_on_each_die(modifier):
    expected = counted(lambda *faces: sum(score(face + modifier) for face in faces), 6, 6, 6)
    assert odds("cohort", f"pool_roll dice=3 modifier={modifier} --of successes") == expected


@pytest.mark.parametrize(
    ("inputs", "dice"),
    [
        ("", 3),
        ("cohort.assisted=Jax", 5),
        ("cohort.assisted=Oona", 3),
        ("cohort.next_leader=Jax", 5),
    ],
)
def test_stunts_add_two_dice_to_the_right_leader(inputs, dice):
    assert len(roll("cohort", f"turn leader.name=Jax dice=3 {inputs} --seed 1")["dice"]) == dice


@pytest.mark.parametrize(
    ("question", "after"),
    [
        (f"activate {PAIR} cohort.destiny=1", {"cohort.destiny": 0, "cohort.helpful": 3}),
        (
            f"tension {PAIR} cohort.doom=4 on_ranks=2 on_stress=1",
            {"cohort.doom": 1, "cohort.hindering": 2, "cohort.stress": 1},
        ),
        (
            stunt("growing_together", "member.growth=4 partner.growth=7 dice=3"),
            {"member.growth": 1, "partner.growth": 10},
        ),
        (
            stunt("long_haul", "member.growth=1 partner.growth=2 partner.growth_test=failed"),
            {"member.growth": 0, "partner.growth": 2, "partner.growth_test": "rerolled"},
        ),
        (stunt("got_your_back", "stress=2"), {"cohort.doom": 2, "partner.stress": 0}),
    ],
)
def test_what_is_spent_and_gained(question, after):
    values = roll("cohort", question)["values"]
    for path, expected in after.items():
        record, field = path.split(".")
        assert values[record][field] == expected, path


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        (f"activate {PAIR}", "costs 1 Destiny"),
        (f"got_your_back {PARTNERS} cohort.stunt=nice_try stress=1", "stunt for this session"),
        (f"choose_stunt {PAIR} cohort.stunt=nice_try stunt=long_haul", "one stunt per session"),
        (stunt("got_your_back", "stress=1 source=tension"), "can't be prevented"),
        (stunt("growing_together", "member.growth=4 partner.growth=7 dice=4"), "room for only 3"),
        (stunt("long_haul", "member.growth=1 partner.growth_test=rerolled"), "one second roll"),
        (stunt("nice_try", "cohort.fell_short=Jax expertise=Law"), "takes the Expertise"),
        (stunt("pop_culture", "member.culture=Opera culture=Opera"), "both partners share"),
        ("growth_test member.growth=10 dice=6", "2 to 5 dice"),
        (f"tension {PAIR} cohort.doom=1 on_ranks=2", "no more than the 1"),
    ],
)
def test_limits(question, reason):
    assert reason in refusal("cohort", question)
