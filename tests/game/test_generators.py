"""Tables that roll on tables. Expected chances are worked out by hand or by brute force."""

import json
import random
from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import pytest

from helpers import CHECKOUT, project, run, write
from rulewright.engine.action import read_action
from rulewright.engine.exact.odds import odds
from rulewright.engine.interpret.play import play
from rulewright.engine.interpret.search import every_play
from rulewright.figures.sheets.card import table_deck
from rulewright.figures.text.calc import as_plain
from rulewright.figures.text.words import Words
from rulewright.game.load import game_at
from rulewright.language.operations import sentences
from rulewright.source.nodes import Node
from rulewright.support.problems import RulewrightError

BEASTS = """
records:
  beast:
    fields:
      name: text
      level: {type: 1..5, default: 1}
      number: {type: dice, default: 1}
      rank: {is: level * 2}
catalogues:
  beasts:
    record: beast
    items:
      rat: {name: Rat, number: d2}
      owl: {name: "Owl *<b>*", level: 2}
      wyrm: {name: Zzwyrm, level: 3, secret: true}
"""


def game_of(folder, *tables, rest=""):
    lines = "".join(f"  {line}\n" for line in tables)
    return game_at(write(folder, {"rules.yaml": f"{rest}\ntables:\n{lines}"}))


def texts(game, name="it"):
    """The exact odds of its text, which playing every fall of the dice must give too."""
    action, played = read_action(game, Node.typed(name), {}), Counter()
    for resolution, chance in every_play(action):
        played[resolution.values["text"]] += chance
    assert odds(action, Node.typed("text")).chances == played
    return dict(played)


def evenly(results):
    results = list(results)
    return {text: Fraction(ways, len(results)) for text, ways in Counter(results).items()}


def test_a_sentence_is_filled_from_tables(tmp_path):
    game = game_of(
        tmp_path,
        "it: {text: 'a {trade} who wants {want}'}",
        "trade: {rows: [smith, heir]}",
        "want: {rows: [peace, '{trade} blood']}",
    )
    wants = ["peace", "peace", "smith blood", "heir blood"]
    people = ["a smith", "an heir"]
    assert texts(game) == evenly(f"{a} who wants {b}" for a, b in product(people, wants))


AN = "owl|Elf|hour|honest man|8-foot pole|18th son|11,000|NPC|X-ray|urn|uninvited guest|élan|oner"
A = "cat|unicorn|ewe|European|one-eyed dog|usurer|UFO|110|SWORD|horse|yak|Ukrainian|L'Orean|1"


@pytest.mark.parametrize(
    ("text", "row", "wanted"),
    [
        *(("a {x}", word, f"an {word}") for word in AN.split("|")),
        *(("An {x}", word, f"A {word}") for word in A.split("|")),
        ("a *{x}*", "[owl](b.md)", "an *[owl](b.md)*"),
        ("a {x} owl", "", "an  owl"),
        ("Plan A {x}, via {x}: A {x}", "egg", "Plan A egg, via egg: An egg"),
        (
            "{x} waits. {x}, e.g. {x}... {x}!",
            "**owl**",
            "**Owl** waits. **Owl**, e.g. **owl**... **owl**!",
        ),
        ("{x} of doom", "owl", "owl of doom"),
        ("a {x()}. {x()}.", "owl", "a owl. owl."),
        ("a {lower(x)}", "[Old Elk](Elk.md) `calc: X`", "an [old elk](Elk.md) `calc: X`"),
        ("{title(x)}", "the king's _hall_ of ice", "The King's _Hall_ of Ice"),
        ('{roll(x, 3, "or")}', "a, b", "a, b; a, b or a, b"),
        ("{roll(x, 2)}", "It rains.", "It rains. It rains."),
    ],
)
def test_words_are_fitted(tmp_path, text, row, wanted):
    game = game_of(tmp_path, f"it:\n    text: |\n      {text}", f'x: {{rows: ["{row}"]}}')
    assert texts(game) == {wanted: 1}


def test_older_tables_read_as_they_did(tmp_path):
    tables = "it: {rows: ['a {x()}. {x}, a {7 + d1} {{x}}.']}", "x: {rows: [owl]}"
    game = game_of(tmp_path, *tables, rest="values: {x: egg}")
    assert texts(game) == {"a owl. egg, a 8 {x}.": 1}


def test_draws_never_repeat_and_rolls_may(tmp_path):
    game = game_of(
        tmp_path,
        "it: {text: '{draw(x)}: {draw(x, 2, \"and\")}'}",
        "twice: {text: '{roll(x, d2)}'}",
        "x: {rows: [a, b, c, d]}",
    )
    assert texts(game) == evenly(f"{a}: {b} and {c}" for a, b, c in permutations("abcd", 3))
    assert texts(game, "twice") == evenly([*"abcd" * 4, *map(", ".join, product("abcd", "abcd"))])


def test_a_draw_rolls_again_on_any_dice(tmp_path):
    game = game_of(
        tmp_path,
        "it: {text: '{draw(x, 2)}'}",
        "x: {roll: 2d3 + 1, rows: {3: a, 4-5: b, 6: c, 7: a}}",
    )
    ninths = {"a": 2, "b": 5, "c": 2}
    assert texts(game) == {
        f"{a}, {b}": Fraction(ninths[a], 9) * Fraction(ninths[b], 9 - ninths[a])
        for a, b in permutations(ninths, 2)
    }
    action = read_action(game, Node.typed("it"), {})
    assert play(action, [1, 1, 2, 3]).values["text"] == "a, c"
    with pytest.raises(RulewrightError, match='left on "x" can\'t show 3'):
        play(action, [1, 1, 3, 3])


def test_a_table_that_rolls_on_itself_ignores_that_row(tmp_path):
    game = game_of(tmp_path, "it: {rows: [a, b, '{roll(it, 2)}']}")
    assert texts(game) == evenly([*"ab" * 4, *map(", ".join, product("ab", "ab"))])


def test_a_circle_is_followed_once_round(tmp_path):
    game = game_of(
        tmp_path,
        "it: {text: 'map to {hoard}'}",
        "hoard: {rows: [gold, '{box}']}",
        "box: {rows: [dust, '{it}']}",
    )
    assert texts(game) == evenly(f"map to {x}" for x in ["gold", "gold", "dust", "map to gold"])


def test_a_blank_takes_the_first_column_and_a_call_all(tmp_path):
    game = game_of(tmp_path, "it: {text: '{x}/{x()}'}", "x: {columns: [A, B], rows: [[a, '{d1}']]}")
    assert texts(game) == {"a/a · 1": 1}


def test_rows_come_from_a_catalogue(tmp_path):
    game = game_of(
        tmp_path,
        "it: {from: beasts, where: rank < most, weight: level, text: '{roll(number)} {name}'}",
        "pair: {text: '{draw(beasts, 2)}'}",
        rest=BEASTS + "values: {most: 5}\nrules: {meet: {steps: [level = it().entry.level]}}",
    )
    owl = "Owl &#42;&#60;b>&#42;"
    assert texts(game) == evenly(["1 Rat", "2 Rat", *[f"1 {owl}"] * 4])
    assert texts(game, "pair") == evenly(map(", ".join, permutations(["Rat", owl, "Zzwyrm"], 2)))
    assert texts(game.for_players, "pair") == evenly(map(", ".join, permutations(["Rat", owl])))
    meet = read_action(game, Node.typed("meet"), {})
    assert odds(meet).chances == evenly([1, 2, 2])
    assert play(meet, ["owl"]).values["level"] == 2


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        (["it: {rows: ['{it}', '{it} too']}"], '"it" can never finish'),
        (["it: {text: '{x}'}", "x: {text: '{it()}'}"], 'it rolls on "x", which leads back'),
        (["it: {text: '{draw(x, d3)}'}", "x: {rows: [a, b, a]}"], "which has only 2"),
        (["it: {rows: [a, '{draw(it, 2)}']}"], "which has only 1 that end it"),
        (["it: {text: '{roll(x, 101)}'}", "x: {rows: [a]}"], "can't be rolled 101 times"),
        (["it: {text: '{roll(x, 99)}'}", "x: {text: '{roll(beasts, 99)}'}"], "over the limit"),
        (["it: {roll: d6!, rows: {1: a, 2+: '{it}'}}"], "needs plain dice"),
        (["it: {text: '{roll(beasts, 2, and_)}'}"], "a word in quotes"),
        (["it: {text: {beasts}}"], "needs quotes"),
        (["it: {text: '{beast_}'}"], 'Did you mean "beasts"'),
        (["it: {text: '{trad}'}", "trade: {rows: [a]}"], 'Did you mean "trade"'),
        (["it: {from: beast}"], 'Did you mean "beasts"'),
        (["it: {from: beasts, where: level > 9}"], "no entry"),
        (["it: {from: beasts, weight: 1 / level}"], "beasts.owl has a weight of 1/2"),
        (["it: {from: beasts, where: d2 == 1}"], "may not roll dice"),
        (["it: {from: beasts, rows: [a]}"], 'takes no "from"'),
        (["it: {columns: [A], rows: [[a, b]]}"], "2 texts"),
        (["it: {title: It}"], 'needs "rows"'),
    ],
)
def test_a_mistake_is_reported_at_its_line(tmp_path, tables, message):
    with pytest.raises(RulewrightError) as raised:
        game_of(tmp_path, *tables, rest=BEASTS)
    first = raised.value.problems[0]
    assert message in f"{first.message} {first.fix}"
    assert first.where.source_line.strip() == tables[0]


def test_many_draws_leave_a_rule_quick_to_check(tmp_path):
    rules = f"""
        values: {{least: 1}}
        rules:
          pack:
            steps: ["got = kit()", say: "{{got.text}}", "total = d6"]
        tables:
          kit: {{text: "{{draw(gear, 6)}} and {{strong}}"}}
          gear: {{rows: {list(range(100))}}}
          strong: {{from: beasts, where: level > least}}
    """.replace("\n        ", "\n")
    files = {"content/rules.yaml": BEASTS + rules, "content/index.md": "# A\n"}
    result = run("check --strict", project(tmp_path, files))
    assert result.exit_code == 0 and "partly" not in result.output, result.output


def test_a_campaign_keeps_its_results_when_the_catalogue_grows(tmp_path):
    rules = BEASTS + "tables: {it: {text: 'A {draw(beasts)} eats a {draw(beasts)}.'}}"
    files = {"content/rules.yaml": rules, "content/campaigns/a.yaml": "title: A\n"}
    folder = project(tmp_path, files)
    played = run("play content/campaigns/a.yaml it --dice wyrm,rat", folder)
    assert "A Zzwyrm eats a Rat." in played.output
    write(folder, {"content/rules.yaml": rules.replace("items:", "items:\n      ant: {}")})
    assert run("check", folder).exit_code == 0
    assert "dice: [wyrm, rat]" in (folder / "content/campaigns/a.yaml").read_text()


def test_cards_and_export_tell_the_rows_of_generators(tmp_path):
    tables = "it: {from: beasts, weight: level, text: 'A {name} by a {x}'}", "x: {text: '{d2}'}"
    game = game_of(tmp_path, *tables, rest=BEASTS)
    cards = table_deck(game, "it", game.tables["it"].rule.where, gm=False).cards
    assert [as_plain(card.text, game, Words()) for card in cards] == (
        ["A Rat by a [X]", "An Owl *<b>* by a [X]"]
    )
    exported = json.loads(run(["export", "--game", tmp_path], tmp_path).stdout)["tables"]
    rows = [(row["entry"], row["chance"]) for row in exported["it"]["rows"]]
    assert rows == [("rat", "1/3"), ("owl", "2/3")]
    assert [row["chance"] for row in exported["x"]["rows"]] == ["1"]


def test_the_site_fits_words_by_the_same_patterns():
    script = (CHECKOUT / "templates/assets/roll-button.js").read_text(encoding="utf-8")
    for name in ("SPELT_OUT", "TAKES_AN", "SMALL_WORD", "SENTENCE_END"):
        assert f"/{getattr(sentences, name).pattern}/" in script


@pytest.mark.parametrize("seed", range(20))
def test_a_tangle_of_tables_is_refused_only_if_one_can_never_finish(tmp_path, seed):
    chance, names = random.Random(seed), ["it", "p", "q"]
    rows = {name: chance.sample([*names, "x"], chance.randint(1, 2)) for name in names}
    ending = {"x"}
    for _ in names:
        ending |= {name for name in names if ending.intersection(rows[name])}
    tables = [f"{name}: {{rows: {[f'{name}{{{row}}}' for row in rows[name]]}}}" for name in names]
    if not ending.issuperset(names):
        with pytest.raises(RulewrightError, match="can never finish"):
            game_of(tmp_path, *tables, rest="values: {x: end}")
        return
    found = texts(game_of(tmp_path, *tables, rest="values: {x: end}"))
    assert sum(found.values()) == 1 and all(text.endswith("end") for text in found)
