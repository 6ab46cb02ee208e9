from fractions import Fraction

import pytest

from content.asking import counted, odds, refusal, roll

DICE = {"grant": 3, "mundane": 2, "binding": 1, "grey": 2}
PENALTY = {"normal": 0, "hard": 1, "dire": 2}


@pytest.mark.parametrize("cannot_fail", [True, False])
@pytest.mark.parametrize("difficulty", PENALTY)
@pytest.mark.parametrize("stance", DICE)
def test_every_action_roll(stance, difficulty, cannot_fail):
    def result_of(*faces):
        kept = max(faces) - PENALTY[difficulty]
        if kept < 2:
            return "partial" if cannot_fail and len(faces) > 1 else "failure"
        return {6: "critical", 5: "success"}.get(kept, "partial")

    option = f"--set pools_cannot_fail={str(cannot_fail).lower()}"
    found = odds("bound", f"action stance={stance} difficulty={difficulty} {option}")
    assert found == counted(result_of, *[6] * DICE[stance])


@pytest.mark.parametrize(("stance", "fails"), [("mundane", "1/36"), ("grant", "1/216")])
def test_plain_dice_can_fail(stance, fails):
    found = odds("bound", f"action stance={stance} --set pools_cannot_fail=false")
    assert found["failure"] == Fraction(fails)


@pytest.mark.parametrize("difficulty", PENALTY)
def test_the_arbiter_faces_the_natural_dice(difficulty):
    found = odds("bound", f"action stance=grey difficulty={difficulty} --of reckoning")
    assert found[True] == Fraction(55, 216)


def test_only_renegotiation_restores_a_narrowed_grey():
    narrowed = roll("bound", "reckoning contract.reckonings=1 --dice 1")["values"]["contract"]
    assert (narrowed["narrowed"], narrowed["reckonings"]) == (1, 0)
    question = "renegotiate contract.narrowed=2 aim=restore_grey price=Sleep"
    restored = roll("bound", question)["values"]["contract"]
    assert (restored["narrowed"], restored["prices"]) == (0, ["Sleep"])


def test_a_desperate_deal_succeeds_with_no_roll():
    played = roll("bound", "desperate_deal id=moth terms.entity=Moth")
    assert (played["outcome"], played["dice"]) == ("success", [])
    assert played["values"]["hero"]["deals"]["moth"]["revealed"] is False


@pytest.mark.parametrize(
    ("question", "outcome"),
    [
        ("active=2", "clear"),
        ("active=3", "final_bargain"),
        ("active=3 --set spiral=false", "clear"),
    ],
)
def test_the_spiral(question, outcome):
    assert roll("bound", f"spiral_check {question}")["outcome"] == outcome


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("reckoning", "No Reckoning is due"),
        ("renegotiate aim=new_grant grant=Fog", "Name the price"),
        ("escape_deal", "has not revealed"),
        ("break_deal", "face up"),
        ("trigger_deal deal.revealed=true", "already face up"),
        ("final_bargain id=grand", "takes 3 active"),
        ("final_bargain id=grand --set spiral=false", "without the Spiral"),
    ],
)
def test_limits(question, reason):
    assert reason in refusal("bound", question)
