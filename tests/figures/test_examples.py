import shlex

import pytest

from figures.showing import RULES, block, built, dice, errors, having, shown, text, texts
from helpers import run

FIGHT = """
records:
  fighter:
    fields:
      name: text
      health: {type: 0..20, default: 9}
      turns: {type: 0..9, default: 0, layout: {as: hidden}}
rules:
  check:
    steps: [dice = 3d6]
    outcomes:
      hit: {when: highest(dice) > 3}
      miss:
  strike:
    inputs: {attacker: fighter, defender: fighter}
    steps: [aim = check(), attacker.turns = 1]
    outcomes:
      hit:
        when: aim.outcome == "hit"
        text: "Deal `calc: 1 + 1` **damage**."
        then: ["defender.health = max(0, defender.health - 2)", found = loot()]
      miss:
tables:
  loot:
    rows: ["*{d4}* coins", Nothing]
"""


def example(folder, *lines, rules=RULES):
    return shown(folder, block("example", *lines), rules)


def test_an_example_reads_from_situation_to_story(tmp_path):
    page = example(
        tmp_path,
        "title: The stair",
        "situation: Wren has {lamp.oil} measures.",
        "rule: burn",
        "with: {lamp: {name: Old Tin, oil: 2}}",
        "dice: [3]",
        "expect: {outcome: dark}",
        "story: A *{die}* leaves {lamp.oil}, and it is {outcome}.",
    )
    assert text(page.find(".//figure")) == (
        "Example The stair§ Wren has 2 measures. Old Tin. Oil 2. Roll d4 3 The wick draws 3. "
        "Old Tin’s oil is 0. Dark It goes out. Old Tin’s oil falls from 2 to 0. "
        "A 3 leaves 0, and it is dark."
    )
    assert len(page.findall(".//ol/li")) == 1


@pytest.mark.parametrize(
    ("roll", "faces", "lead", "spoken"),
    [
        ("3d6kh2", "1, 5, 4", "Roll 3d6, keep the highest 2", ["1 (not kept)", "5", "4"]),
        ("2d20kl1", "7, 12", "Roll 2d20, keep the lowest", ["7", "12 (not kept)"]),
        ("d8!", "8, 2", "Roll d8, exploding", ["8", "2 (extra)"]),
        ("2dF", "-1, 1", "Roll 2dF", ["−1", "1"]),
    ],
)
def test_dice_are_drawn_and_spoken(tmp_path, roll, faces, lead, spoken):
    page = example(tmp_path, f"rule: {roll}", f"dice: [{faces}]")
    assert (texts(page, "rw-lead"), dice(page)) == ([lead], spoken)


def test_a_d6_has_pips(tmp_path):
    page = example(tmp_path, "rule: 2d6", "dice: [5, 2]")
    pips = [len(die.findall(".//{*}circle")) for die in having(page, "rw-die")]
    assert (pips, texts(page, "rw-value")) == ([5, 2], ["The total is 7."])


def test_found_dice_follow_a_change_to_the_rules(tmp_path):
    lines = ["rule: move", "with: {nerve: -1}", "expect: {outcome: clear}"]
    first = dice(example(tmp_path, *lines))
    assert sum(map(int, first)) - 1 >= 10
    assert dice(example(tmp_path / "again", *lines)) == first
    harder = RULES.replace("strong: 10", "strong: 11")
    assert dice(example(tmp_path, *lines, rules=harder)) == ["6", "6"]


def test_every_outcome(tmp_path):
    page = example(tmp_path, "rule: move", "with: {nerve: 0}", "outcomes: all")
    assert texts(page, "rw-scene-title") == ["Clear", "At a cost", "Lost"]
    clear, costly, lost = (sum(map(int, dice(scene))) for scene in having(page, "rw-scene"))
    assert clear >= 10 > costly >= 7 > lost
    assert texts(page, "rw-facts") == ["Nerve 0."]


def test_steps_share_one_state_and_a_story_quotes_any_of_them(tmp_path):
    page = example(
        tmp_path,
        "with: {lamp.oil: 6}",
        "values: {weak: 3}",
        "steps:",
        "  - {name: first, rule: burn, dice: [1]}",
        "  - {rule: move, with: {nerve: 1}}",
        "  - {rule: burn, expect: {lamp.oil: 2}}",
        "story: From {first.lamp.oil} after a {first.die}, to {lamp.oil} after a {die}.",
    )
    assert texts(page, "rw-effects") == ["The oil falls from 6 to 5.", "The oil falls from 5 to 2."]
    assert texts(page, "rw-ending") == ["From 5 after a 1, to 2 after a 3."]
    assert texts(page, "rw-facts") == ["Lamp. Oil 6. Weak 3.", "Nerve 1."]


def test_like_fields_are_told_apart_and_bookkeeping_is_left_out(tmp_path):
    given = "with: {attacker.health: 4, defender: {name: Orc, health: 5}}"
    page = example(tmp_path, "rule: strike", given, "dice: [2, 6, 1, 1, 3]", rules=FIGHT)
    assert texts(page, "rw-facts") == ["Attacker. Health 4. Orc. Health 5."]
    assert texts(page, "rw-lines") == [
        "Roll 3d6 2 6 1 The highest die is 6, which beats 3.",
        "Roll d2 on Loot 1 Roll d4 3 Loot: 3 coins",
    ]
    assert texts(page, "rw-effects") == ["Orc’s health falls from 5 to 3."]


def test_the_terminal_gets_text_and_not_markdown(tmp_path):
    built(tmp_path, "", FIGHT)
    assert run("roll strike --dice 2,6,1,1,3", tmp_path).stdout.splitlines() == [
        "Roll 3d6: 2, 6, 1",
        "The highest die is 6, which beats 3.",
        "Hit: Deal 2 damage.",
        "Roll d2 on Loot: 1",
        "Roll d4: 3",
        "Loot: 3 coins",
        "Defender’s health falls from 9 to 7.",
    ]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["dice: [1]", "expect: {outcome: dark}"], "6: with the dice [1], outcome is lit, but"),
        (["dice: [5]"], "5: a d4 can't show 5"),
        (["dice: []"], "5: too few dice"),
        (["dice: [1, 1]"], "5: too many dice"),
        (["expect: {die: 9}"], "5: no dice can give die: 9"),
        (["with: {lamp.oil: 0}"], "5: the rule refuses this: The lamp is dry."),
        (["with: {lamp.oil: 6}", "outcomes: all"], "6: no dice can give outcome: dark"),
        (["outcomes: {drak: {}}"], '5: "drak" is not an outcome of "burn"'),
        (["story: It is {dei}."], '5: "dei"'),
        (["story: It is {d6}."], "5: this may not roll dice of its own"),
        (["steps: []"], '5: "steps" can\'t be used together with "rule"'),
    ],
)
def test_a_wrong_example_stops_at_its_line(tmp_path, lines, message):
    (found,) = errors(built(tmp_path, block("example", "rule: burn", *lines)))
    assert found.startswith(message)


NEVER_LOST = ["text: You *can't* get lost.", "rule: move", 'never: outcome == "lost"']


def test_a_true_claim_is_its_sentence_with_a_mark(tmp_path):
    page = shown(tmp_path, block("claim", *NEVER_LOST, "values: {weak: 1}"))
    (why,) = texts(page, "rw-definition")
    assert why.startswith("Checked against the rules This is proved, not just tried")
    assert texts(page, "rw-claim") == [f"You can't get lost. checked {why}"]
    assert having(page, "rw-proved")[0].get("aria-label") == "Checked against the rules"


def test_a_false_claim_stops_with_a_command_that_replays_it(tmp_path):
    result = built(tmp_path, block("claim", *NEVER_LOST, "with: {nerve: 2}"))
    assert errors(result) == ["6: this claim is false: You *can't* get lost."]
    (problem,) = result.problems.errors
    assert "the dice [1, 1] (a chance of 1/6)" in problem.fix
    command = shlex.split(problem.fix.splitlines()[-1])
    assert run(command[1:], tmp_path).stdout.splitlines()[-1] == "Lost"


def test_a_claim_published_as_false_shows_its_counterexample(tmp_path):
    page = shown(tmp_path, block("claim", *NEVER_LOST, "with: {nerve: 2}", "holds: false"))
    assert "a chance of 16.7% (1/6)" in text(page)
    assert (dice(page), texts(page, "rw-result")) == (["1", "1"], ["Lost"])
    true = block("claim", *NEVER_LOST, "values: {weak: 1}", "holds: false")
    assert errors(built(tmp_path, true)) == ["8: this claim is published as false, but it is true"]


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        (["rule: move", "sometimes: total == 14"], "a case was found in which it happens."),
        (
            ["rule: burn", "with: {lamp.oil: 0}", "refused: true"],
            "the rules refuse every such case. The proof is for chosen values of: Oil.",
        ),
        (
            ["rule: move", "values: {weak: 0}", 'never: outcome == "lost"'],
            "however the dice fall. The proof is for chosen values of: Weak.",
        ),
    ],
)
def test_a_tick_says_what_was_proved(tmp_path, lines, why):
    (said,) = texts(shown(tmp_path, block("claim", "text: So.", *lines)), "rw-definition")
    assert said.endswith(why)
