"""Reasons and changes in sentences, and the author's words in their place."""

import pytest

from engine.random_rules import random_game
from figures.showing import block, built, errors, shown, texts
from helpers import project, run, write
from rulewright.engine.action import read_action
from rulewright.engine.interpret.play import play
from rulewright.figures.examples.narration import narrate
from rulewright.figures.text.words import Words
from rulewright.game.load import game_at
from rulewright.project.build.checking import check_project
from rulewright.source.nodes import Node
from rulewright.support.problems import RulewrightError

RULES = """
scales: {mood: [cold, wary, warm]}
records:
  friend:
    fields:
      name: text
      mood: {type: mood, default: wary}
      coins: {type: 0.., default: 3}
      luck: {type: 0.., default: 3, told: {down: "{name} spends {by}, leaving {after}.", up: false}}
      tries: {type: 0.., default: 0, told: false}
      sworn: flag
rules:
  ask:
    inputs: {friend: friend, target: {type: 1..9, default: 4}}
    steps: [%s]
    outcomes: {%s}
"""
LADDER = (
    'triumph: {when: "count(dice, 6) >= 2"}, success: {when: highest(dice) >= 6}, '
    "costly: {when: highest(dice) >= 4}, failure: {}"
)


def told(folder, steps, outcomes, dice):
    write(folder, {"rules.yaml": RULES % (steps, outcomes)})
    result = run(f"roll ask friend.name=Maud --game . --dice {dice}", folder)
    assert result.exit_code == 0, result.output
    return result.stdout.splitlines()[1:]


@pytest.mark.parametrize(
    ("dice", "reason"),
    [
        ("6,3,6", "2 dice show 6, which is just enough."),
        ("6,3,5", "The highest die is 6, but only one die shows 6, which"),
        ("1,3,5", "is 5, which reaches 4 but falls short of the 6 needed for Success."),
        ("1,3,2", "The highest die is 3, which falls short of the 4 needed for Costly."),
    ],
)
def test_each_outcome_says_why_it_and_not_its_neighbour(dice, reason, tmp_path):
    assert reason in told(tmp_path, "dice = 3d6", LADDER, dice)[-2]


@pytest.mark.parametrize(
    ("when", "reason"),
    [
        ("die < target", "The roll is 5, which is over the target of 4."),
        ("is_low", "The roll is 5, which is over 2."),
        ("3 > die or die == 6", "The roll is 5, which reaches 3."),
        (
            "die > 1 and friend.coins > die",
            "Maud’s coins are 3, which does not beat the roll of 5.",
        ),
        ('friend.mood >= "warm"', "Maud’s mood is wary, which ranks below warm."),
        ('friend.mood in ["cold", "warm"]', "Maud’s mood is wary, not cold or warm."),
        ("die + 1 in 2..4", "The roll plus 1 is 6, which is outside the range 2 to 4."),
        ("friend.sworn", "Sworn? No."),
    ],
)
def test_a_test_that_fails_is_told_with_its_numbers(when, reason, tmp_path):
    outcomes = f"first: {{when: '{when}'}}, second: {{}}"
    assert told(tmp_path, "die = d6, is_low = die <= 2", outcomes, 5) == [reason, "Second"]


def test_the_authors_words_take_the_place_of_ours(tmp_path):
    steps = (
        "die = d6, friend.tries += 1, friend.luck -= 2, friend.sworn = true, "
        "{do: [paid = die * 2, friend.coins += paid], say: 'She is paid {paid}.'}"
    )
    outcomes = "won: {when: die > 2, because: 'A {die} will do.'}, lost: {because: false}"
    changes = ["Maud spends 2, leaving 1.", "Tick “Sworn” for Maud."]
    assert told(tmp_path, steps, outcomes, 5) == [
        "She is paid 10.",
        "A 5 will do.",
        "Won",
        *changes,
    ]
    assert told(tmp_path, steps, outcomes, 1) == ["She is paid 2.", "Lost", *changes]


def test_bookkeeping_is_shown_when_it_is_asked_for(tmp_path):
    rules = RULES % ("friend.tries += 1, {do: [friend.coins = 1], say: false}", "done: {}")
    keys = "rule: ask", "with: {friend: {name: Maud, tries: 4, coins: 2}}"
    page = shown(
        tmp_path, block("example", *keys) + block("example", *keys, "bookkeeping: true"), rules
    )
    assert texts(page, "rw-setting") == ["Maud. Coins 2.", "Maud. Tries 4; coins 2."]
    assert texts(page, "rw-effects") == [
        "Maud’s coins fall from 2 to 1. Maud’s tries rise from 4 to 5."
    ]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ('"{nmae} pays."', "{nmae} has no value here"),
        ("{name}", "takes these braces for a mapping"),
    ],
)
def test_a_slip_in_a_told_sentence_is_named(typed, message, tmp_path):
    rules = f"records: {{friend: {{fields: {{coins: {{type: 0..3, told: {typed}}}}}}}}}"
    assert message in errors(built(tmp_path, "", rules))[0]


def test_a_project_that_reworded_the_short_forms_keeps_them(tmp_path):
    words = 'effect.changed: "{name} de {before} à {after}"\nreason.sentence: ""'
    rules = RULES % ("die = d6, friend.coins = 2", "won: {when: die > 2}, lost: {}")
    write(tmp_path, {"templates/words.yaml": words})
    page = shown(tmp_path, block("example", "rule: ask", "dice: [4]"), rules)
    assert texts(page, "rw-lines") + texts(page, "rw-effects") == ["Roll d6 4", "Coins de 3 à 2"]


@pytest.mark.parametrize("seed", range(25))
def test_any_rule_is_told_in_whole_sentences(seed, tmp_path):
    game = game_at(write(tmp_path, {"rules.yaml": random_game(seed)}))
    given = {"hero.grit": Node.typed("2"), "level": Node.typed("1")}
    action = read_action(game, Node.typed("main"), given)
    for dice in range(8):
        try:
            resolution = play(action, seed=dice)
        except RulewrightError:
            continue
        for line in narrate(resolution, WORDS).lines:
            assert line.kind == "roll" or "#" not in line.text
            assert line.kind not in ("value", "outcome") or line.text.endswith(".")


WORDS = Words()
SPIES = """
records:
  spy:
    fields:
      name: {type: text, secret: true}
      nerve: {type: 0..9, default: 4}
      price: {type: 0.., default: 0, secret: true}
  mole: {fields: {name: text, rank: 0..9}}
catalogues:
  moles: {record: mole, items: {a: {name: Ann, rank: 1}, b: {name: Bo, rank: 1, secret: true}}}
rules:
  press:
    inputs: {spy: spy}
    outcomes: {holds: {when: spy.nerve > 2}, breaks: {}}
  bribe:
    inputs: {spy: spy}
    outcomes: {bought: {when: spy.price < 5}, loyal: {}}
  search:
    inputs: {heat: {type: 0.., default: 0}}
    outcomes: {many: {when: count(moles) * 4321 > heat}, none: {}}
"""
CAMPAIGN = """
cast:
  one: {record: spy, name: zqnameqz, price: 7654}
sessions:
  - events:
      - {rule: press, with: {spy: one}}
      - {rule: bribe, with: {spy: one}}
      - {rule: search}
"""


def test_a_reason_tells_players_no_secret(tmp_path):
    files = {"content/rules.yaml": SPIES, "content/campaigns/ring.yaml": CAMPAIGN}
    project(tmp_path, {**files, "content/index.md": "# Ring"})
    players, gm = (
        b" ".join(
            data
            for name, data in check_project(tmp_path, gm=gm, pdfs=False).files.items()
            if name.endswith("chronicle.md")
        ).decode()
        for gm in (False, True)
    )
    assert "The nerve is 4, which beats 2." in players
    for marker in ("zqnameqz", "7654", "8642"):
        assert marker in gm.replace(",", "") and marker not in players.replace(",", "")
