"""The dice, fraction and markdown types, from a rules file to a reader."""

import json
import pickle
import re
from collections import Counter
from fractions import Fraction
from html import unescape
from itertools import product

import pytest

from helpers import project, run, write
from pages.rendering import checked, html_of, messages
from rulewright.language import types
from rulewright.source.nodes import Node
from rulewright.support.problems import Problems

RULES = """
    values:
      weapon: {fist: 1, sword: d8}
      reward: {1/4: 50, 0.5: 100}
    scales:
      step: [d4, d6]
    records:
      beast:
        fields:
          name: text
          damage: {type: dice, default: d4}
          threat: {type: fraction, default: 1}
          traits: markdown
    rules:
      bite:
        inputs: {foe: beast}
        steps: [harm = roll(foe.damage)]
      usual:
        inputs: {foe: beast}
        steps: [harm = mean(foe.damage)]
      swing:
        inputs: {arm: text, might: step}
        steps: ["harm = roll(weapon[arm]) + roll(might)"]
      grow:
        inputs: {foe: beast}
        steps:
          - say: "{foe.threat} is worth {reward[foe.threat]}."
          - foe.damage = "2d6" if foe.damage == "d4" else foe.damage
          - foe.threat = foe.threat * 3
"""


def dice(sides):
    return range(1, sides + 1)


# Each roll, with its dice and what they come to.
ROLLS = {
    "3": ([], lambda: 3),
    "d6": ([dice(6)], lambda a: a),
    "1D8": ([dice(8)], lambda a: a),
    "2d6+1": ([dice(6)] * 2, lambda a, b: a + b + 1),
    "1d8 − 1": ([dice(8)], lambda a: a - 1),
    "2d6 + 1d4": ([dice(6), dice(6), dice(4)], lambda *all: sum(all)),
    "d4 + d4": ([dice(4)] * 2, lambda a, b: a + b),
    "4d6kh3": ([dice(6)] * 4, lambda *all: sum(all) - min(all)),
    "3d4dl1dh1 + 2": ([dice(4)] * 3, lambda *all: sorted(all)[1] + 2),
    "d8 - 2d4kh1": ([dice(8), dice(4), dice(4)], lambda a, b, c: a - max(b, c)),
    "2d4 × 10 – 5": ([dice(4)] * 2, lambda a, b: 10 * (a + b) - 5),
    "3dFkl2": ([(-1, 0, 1)] * 3, lambda *all: sum(all) - max(all)),
    "7 (2d4 + 2)": ([dice(4)] * 2, lambda a, b: a + b + 2),
}


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return project(tmp_path_factory.mktemp("beasts"), {"content/rules.yaml": RULES})


def odds(folder, *arguments):
    result = run(["odds", *arguments, "--json"], folder)
    assert result.exit_code == 0, result.output
    rows = json.loads(result.stdout)["odds"]
    return {Fraction(row["value"]): Fraction(row["chance"]) for row in rows}


@pytest.mark.parametrize("written", ROLLS)
def test_odds_mean_and_play_agree_with_counting_every_fall(game, written):
    faces, total = ROLLS[written]
    falls = list(product(*faces))
    chances = {n: Fraction(k, len(falls)) for n, k in Counter(total(*f) for f in falls).items()}
    given = f"foe.damage={written}"
    assert odds(game, "bite", given, "--of", "harm") == chances
    assert odds(game, "usual", given, "--of", "harm") == {sum(n * p for n, p in chances.items()): 1}
    fall = falls[len(falls) // 3]
    told = run(["roll", "bite", given, f"--dice={','.join(map(str, fall))}"], game).output
    assert told.replace("−", "-").endswith((f" is {total(*fall)}.\n", f": {total(*fall)}\n"))
    assert told.startswith("Roll ") == bool(faces)


def test_a_roll_is_told_as_written_and_an_exploding_one_has_an_exact_mean(game):
    told = run(["roll", "bite", "foe.damage=1d6! + 1", "--dice=6,2"], game).output
    assert told == "Roll 1d6! + 1: 6, 2 (extra)\nThe harm is 9.\n"
    assert odds(game, "usual", "foe.damage=d6!", "--of", "harm") == {Fraction(21, 5): 1}


def test_a_value_or_a_word_of_a_scale_can_be_rolled(game):
    quarters = dict.fromkeys([2, 3, 4, 5], Fraction(1, 4))
    assert odds(game, "swing", "arm=fist", "might=d4", "--of", "harm") == quarters
    assert max(odds(game, "swing", "arm=sword", "might=d6", "--of", "harm")) == 14


def test_rules_read_and_set_dice_and_fractions(game):
    told = run("roll grow foe.threat=0.25", game).output
    assert told.splitlines() == [
        "0.25 is worth 50.",
        "The damage goes from d4 to 2d6.",
        "The threat rises from 0.25 to 3/4.",
    ]


@pytest.mark.parametrize(
    ("step", "said"),
    [
        ("foe.damage = 2d6", "put them in quotes"),
        ('foe.damage = "2d"', '"2d" is not a roll'),
        ("x = foe.damage + 1", "inside roll(...) or mean(...)"),
        ("x = mean(2d6)", 'mean("2d6")'),
        ('x = roll("2-8")', "2d4 for 2–8"),
        ('x = roll("9 (2d4)")', "9 is not the mean of 2d4"),
        ('x = roll("999d6 + 2d4")', "1,001 dice are over the limit"),
        ('x = mean("999d9999kh500")', "more faces than the limit"),
    ],
)
def test_a_slip_with_dice_gets_its_fix(tmp_path, step, said):
    write(tmp_path, {"rules.yaml": RULES + f"          - {step}\n"})
    assert said in run("roll grow --game .", tmp_path).output


def test_a_games_own_names_win(tmp_path):
    rules = """
        scales: {dice: [few, many], fraction: [half, all]}
        records: {markdown: {fields: {size: {type: dice, default: many}}}}
        rules:
          roll: {inputs: {part: fraction}, outcomes: {whole: {when: part == "all"}, less: }}
          act:
            inputs: {note: markdown}
            steps: ['mean = rank(note.size)', 'done = roll(part="all").outcome']
    """
    write(tmp_path, {"rules.yaml": rules})
    assert run("roll act --game .", tmp_path).output.endswith("Whole.\nThe done is whole.\n")


@pytest.mark.parametrize(
    ("written", "number"),
    [
        *[("1/4", "1/4"), ("0.25", "1/4"), ("¼", "1/4"), ("1½", "3/2"), ("1 1/2", "3/2")],
        *[("−1 ½", "-3/2"), ("0,125", "1/8"), (".5", "1/2"), ("2/4", "1/2"), ("12", "12")],
    ],
)
def test_a_fraction_is_exact_and_is_shown_as_written(written, number):
    kind = types.Rational()
    value = pickle.loads(pickle.dumps(kind.read(Node.typed(written), Problems())))
    assert (value, str(value), kind.printed(value)) == (Fraction(number), number, written)


CLAIMS = """
    records:
      beast: {fields: {damage: {type: dice, default: d4}, threat: {type: fraction, default: 1}}}
    rules:
      bite:
        inputs: {foe: beast, grit: 0..3}
        steps: ["harm = max(0, roll(foe.damage) - grit)"]
"""


@pytest.mark.parametrize(
    ("claim", "said"),
    [
        ("always: harm >= 0", "Checked against the rules"),
        ("always: harm <= 9\nwith: {foe.damage: [d8+1, 2d4, 3]}", "Checked against the rules"),
        ("always: harm <= 8\nwith: {foe.damage: [d8+1, 2d4, 3]}", "damage=d8+1"),
        ("always: harm < 100000", "only 1, d6"),
        ("never: foe.threat * 7 == 3", "threat=3/7"),
        ("always: foe.threat != 1/2\nwith: {foe.threat: [0, 1/2, 2]}", "threat=1/2"),
        ("always: foe.threat != 1/2\nwith: {foe.threat: 0..2}", "List those that you mean"),
    ],
)
def test_claims_range_over_dice_and_fractions(tmp_path, claim, said):
    page = f"```claim\ntext: So.\nrule: bite\n{claim}\n```\n"
    result = checked(tmp_path, {"rules.yaml": CLAIMS, "index.md": page})
    assert said in ("".join(map(str, result.problems.errors)) or html_of(result))


TRAITS = """\
**Pack.** Bites for `calc: mean("2d4+2")`, `calc: chance(d6<weapon.fist + 3)` of the time. %%ASIDE%%

- See [[index|home]] and `a<b`.
- <script>x()</script> <img src=x onerror=x()> \\`<i>\\`

*bold*{: onclick="x()" } [link](javascript:x()) [other](JaVa&amp;#115;cript:x())

<div markdown>
"""


def test_markdown_is_rendered_on_a_page_and_is_its_source_elsewhere(tmp_path):
    wolf = {"type": "beast", "name": "Wolf", "damage": "1d4 + 1", "threat": "¼", "traits": TRAITS}
    files = {"rules.yaml": RULES, "index.md": "Home."}
    files["campaigns/hunt.yaml"] = json.dumps({"cast": {"wolf": wolf}}, ensure_ascii=False)
    result = checked(tmp_path, files)
    assert not [each for each in messages(result) if "hunt" in each or "text shown" in each]
    page = html_of(result, "campaigns/hunt/cast/wolf.md")
    text = re.sub(r"</?span[^>]*>", "", page)
    assert "<strong>Pack.</strong> Bites for 7, 50% of the time." in text
    assert "<code>a&lt;b</code>" in page and ">home</a>" in page and "&lt;script&gt;" in page
    assert "<dd>1d4 + 1</dd>" in page and "<dd>¼</dd>" in page
    assert not re.search(r"(?i)<(script|img|i>|div markdown)|<[^>]*(onclick|cript:)|ASIDE", page)
    state = json.loads(run("state content/campaigns/hunt.yaml --json", tmp_path).stdout)
    assert state["cast"]["wolf"]["traits"] == TRAITS.replace("%%ASIDE%%", "")
    assert state["cast"]["wolf"]["threat"] == "1/4"


def test_markdown_that_a_sentence_quotes_is_plain_and_may_quote_itself(tmp_path):
    rules = """
        records: {spell: {fields: {text: markdown}}}
        catalogues:
          spells:
            record: spell
            items:
              fog: {text: "*Thick* <i> for `calc: 2 * 3` [[index|turns]]"}
              echo: {text: "`calc: spells.echo.text`"}
        rules: {cast: {inputs: {spell: spell}, steps: [die = d6]}}
    """
    example = "```example\nrule: cast\nwith: {spell: spells.fog}\nstory: It is {spell.text}\n```"
    page = f"`calc: spells.fog.text`, `calc: spells.echo.text`\n\n{example}"
    html = html_of(checked(tmp_path, {"rules.yaml": rules, "index.md": page}))
    assert unescape(html).count("Thick <i> for 6 turns") == 2 and "<i>" not in html
