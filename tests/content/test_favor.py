import pytest

from content.asking import counted, odds, refusal, roll


def stand_in(*faces):
    if faces.count(6) >= 2:
        return "triumph"
    return ["catastrophe", "failure", "failure", "costly", "costly", "success"][max(faces) - 1]


def standing(question):
    other = roll("favor", question)["values"]["other"]
    return other["state"], other["favor"], other["debts"], other["borrowed"]


@pytest.mark.parametrize(
    ("inputs", "size"),
    [
        ("hero.charm=2 hero.influence=true helpful=1", 4),
        ("hero.charm=2 hero.influence=true helpful=1 other.state=good", 5),
        ("hero.charm=4 other.state=hateful", 3),
        ("hero.charm=4 endangers=true opposing=1", 2),
        ("hero.charm=0 other.state=unfriendly opposing=3", 1),
    ],
)
def test_the_pool_and_its_stand_in_results(inputs, size):
    assert odds("favor", f"persuade {inputs} --of asked.outcome") == counted(stand_in, *[6] * size)


@pytest.mark.parametrize(
    ("result", "favor", "after"),
    [
        ("triumph", 1, ("admiring", 1, 0, ["skill"])),
        ("success", 2, ("good", 3, 0, ["skill"])),
        ("success", 3, ("admiring", 0, 0, ["skill"])),
        ("costly", 1, ("good", 1, 1, ["skill"])),
        ("failure", 1, ("good", 0, 0, [])),
        ("failure", 0, ("indifferent", 0, 0, [])),
        ("catastrophe", 2, ("indifferent", 2, 0, [])),
    ],
)
def test_what_each_result_does_to_a_friend(result, favor, after):
    friend = f"other.state=good other.favor={favor}"
    assert standing(f"influence {friend} dice=3 entered={result}") == after


def test_slots_refill_after_a_fall_under_the_option():
    question = "lose_favor other.state=good --set refill_after_fall=true"
    assert standing(question) == ("indifferent", 3, 0, [])


@pytest.mark.parametrize(
    ("payment", "left"),
    [("pouches", (1, 2, 2)), ("assets", (2, 1, 2)), ("wealth_state", (2, 2, 1))],
)
@pytest.mark.parametrize("result", ["costly", "catastrophe"])
def test_wealth_takes_the_loss_in_place_of_the_relationship(payment, left, result):
    hero = "hero.pouches=2 hero.assets=2 hero.wealth=2"
    values = roll("favor", f"negotiate {hero} payment={payment} entered={result}")["values"]
    assert tuple(values["hero"][name] for name in ("pouches", "assets", "wealth")) == left
    assert (values["other"]["state"], values["other"]["debts"]) == ("indifferent", 0)


def test_a_resented_threat_works_and_lowers_the_state():
    assert standing("threaten resented=true entered=success") == ("unfriendly", 1, 0, ["skill"])


def test_an_unpaid_debt_loses_favor():
    question = "settle_debt other.debts=1 other.favor=2 repaid=false"
    assert standing(question) == ("indifferent", 1, 0, [])


@pytest.mark.parametrize(
    ("before", "after"), [(0, (1, "unfriendly")), (1, (2, "unfriendly")), (2, (0, "indifferent"))]
)
def test_the_third_section_raises_the_state(before, after):
    question = f"mend other.state=unfriendly other.project={before} dice=2 entered=triumph"
    other = roll("favor", question)["values"]["other"]
    assert (other["project"], other["state"]) == after


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("mend other.mended=true dice=2", "once per adventure"),
        ("use_facet", "one use"),
        ("settle_debt", "No return favor is owed"),
        ("negotiate payment=pouches", "nothing of that kind"),
        ("answer_insult other.insulted=true other.state=unfriendly", "needs compensation"),
        ("meet id=pell other.state=good", "starts indifferent"),
    ],
)
def test_limits(question, reason):
    assert reason in refusal("favor", question)
