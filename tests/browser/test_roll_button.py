"""A tap on Roll shows true dice, and gives each result with the chance that the engine gives it."""

import re
from collections import Counter
from itertools import product

import pytest
from playwright.sync_api import expect

from helpers import project, run
from rulewright.engine.action import read_action
from rulewright.engine.exact.odds import odds
from rulewright.figures.text.calc import as_plain
from rulewright.figures.text.words import Words
from rulewright.game.load import game_at
from rulewright.source.nodes import Node

RULES = """
values: {bonus: 2}
records:
  beast: {fields: {name: text, level: 1..3, number: {type: dice, default: 1}, lore: markdown}}
catalogues:
  beasts:
    record: beast
    items:
      rat: {name: Rat, level: 1, number: "2 (1D2 x 1 + 0)", lore: "*Bites* <i>twice</i>."}
      owl: {name: "Owl *<b>*", level: 2}
      wyrm: {name: Zzwyrm, level: 3, secret: true}
tables:
  word:
    rows: [heir, "*usurer*", élan of ice, NPC, UFO, "8, or 9", "[Ox](index.md)", It rains.]
  fitted: {text: "{word} met a {lower(word)}. A *{title(word)}*!"}
  drawn: {text: '{draw(uneven)} and {draw(uneven, d2, "or")}, {roll(uneven, d2 - 1)}'}
  listed: {text: "{draw(word, 2)}"}
  uneven: {roll: 2d3, rows: {2: a, 3-4: "{d2} b", 5: c, 6: a}}
  twice:
    chance: false
    rows: [a, b, "{loop}", {label: Twice, text: "{draw(twice, 2)}", weight: 2}]
  loop: {rows: [c, "{twice}!"]}
  quoted: {roll: d4, columns: [A, B], rows: {1-3: ["{roll} {roll * 2}", "{d2}"], 4: x}}
  nested: {text: "{quoted} / {quoted()}"}
  met: {from: beasts, weight: level, text: "a {name} × {roll(number)} {roll(uneven, level)} {lore}"}
  pair: {text: "{draw(beasts, 2)}"}
  sum: {roll: 2d6, rows: {2-6: "low {roll}", 7+: "high {roll}"}}
  tens: {roll: d66, rows: {11-26: low, 31-66: high}}
  weighted: {rows: [low, {text: high, weight: 3}]}
  modified: {roll: (d4 + bonus) × 10 − 2d3, rows: {40-: low, 41+: high}}
  kept: {roll: 4d4dl1kl2, rows: {2-4: low, 5+: high}}
  fate: {roll: 2dF, rows: {-2..0: low, 1+: high}}
  best: {roll: "max(d4, d6)", rows: {1-3: low, 4+: high}}
  exploding: {roll: 2d3!!kh1, rows: {1-2: low, 4+: high}}
  dependent: {roll: (d2)d4, rows: {1-3: low, 4+: high}}
  sky:
    title: Sky
    roll: 2d6
    columns: [Sky, Effect, Omen]
    rows: {2+: ["**Fog** & <b>hail</b>", "See {2d4} yards, and [hide](index.md) from a {tone}", ""]}
  tone: {rows: ["*owl*", "*elk*"]}
"""
# What each table's dice are, how their total is found, and the least total that is "high".
THROWS = {
    "sum": ([range(1, 7)] * 2, sum, 7),
    "tens": ([range(1, 7)] * 2, lambda dice: 10 * dice[0] + dice[1], 31),
    "weighted": ([range(1, 5)], sum, 2),
    "modified": ([range(1, 5), *[range(1, 4)] * 2], lambda d: (d[0] + 2) * 10 - sum(d[1:]), 41),
    "kept": ([range(1, 5)] * 4, lambda dice: sum(sorted(dice)[1:3]), 5),
    "fate": ([range(-1, 2)] * 2, sum, 1),
    "best": ([range(1, 5), range(1, 7)], max, 4),
}
NAMES = ["fitted", "drawn", "listed", "twice", "quoted", "nested", "met", "pair"]
ROLL_MANY = """(figure, times) => {
  let state = 1;
  Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const texts = (name) => [...figure.querySelectorAll(name)].map((each) => each.textContent.trim());
  // Out of the page's layout, a roll is quick.
  figure.style.display = "none";
  return Array.from({ length: times }, () => {
    figure.querySelector(".rw-roll").click();
    const [row, said] = [texts(".rw-rolled td")[0], texts(".rw-said")[0]];
    const [dice, dropped] = [texts(".rw-face"), texts(".rw-dropped")];
    const [[total], spoken] = [texts(".rw-thrown b"), texts(".rw-only-spoken")];
    return { dice, dropped, total, row, said, spoken };
  });
}"""
# Follows every way that the script's draws can go, in place of chance.
EVERY_ROLL = """(figure) => {
  const found = [];
  const unnamed = (cell) => (cell.querySelector(".rw-column-name")?.remove(), cell.textContent);
  figure.style.display = "none";
  for (const waiting = [[]]; waiting.length; ) {
    const path = waiting.pop();
    let [depth, chance] = [0, 1];
    rulewright.draw = (weights) => {
      if (depth === path.length) {
        const [first, ...others] = [...weights.keys()].filter((place) => weights[place] > 0);
        waiting.push(...others.map((place) => [...path, place]));
        path.push(first);
      }
      chance *= weights[path[depth]] / weights.reduce((sum, weight) => sum + weight);
      return path[depth++];
    };
    rulewright.reveal = () => {};
    figure.querySelector(".rw-roll").click();
    found.push([[...figure.querySelector(".rw-said").children].map(unnamed).join(" · "), chance]);
  }
  return found;
}"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    def page(*names):
        return "# Rolls\n\n" + "".join(f"```table\nname: {n}\nid: {n}\n```\n\n" for n in names)

    files = {
        "content/rules.yaml": RULES,
        "content/index.md": page(*NAMES),
        "content/dice.md": page(*THROWS, "exploding", "dependent"),
        "content/look.md": page("sky"),
    }
    folder = project(tmp_path_factory.mktemp("generators"), files)
    result = run("build --no-pdf", folder)
    assert result.exit_code == 0, result.output
    return folder


def test_the_button_has_the_chances_of_the_engine(folder, visit):
    page = visit((folder / "site/index.html").as_uri())
    game, words = game_at(folder / "content").for_players, Words()
    for name, figure in zip(NAMES, page.locator("[data-rw-roll]").all(), strict=True):
        rolled, exact = Counter(), Counter()
        for text, chance in figure.evaluate(EVERY_ROLL):
            rolled[" ".join(text.split())] += chance
        found = odds(read_action(game, Node.typed(name), {}), Node.typed("text"))
        for text, chance in found.chances.items():
            exact[as_plain(text, game, words)] += float(chance)
        assert dict(rolled) == pytest.approx(dict(exact)), name


def number(text):
    return int({"": "0", "+": "1", "−": "-1"}.get(text, text).replace("−", "-"))


def test_the_dice_fall_as_real_ones_do_and_give_the_row(folder, visit):
    page, times = visit((folder / "site/dice.html").as_uri()), 300
    for name, (dice, total_of, least) in THROWS.items():
        rolls = page.locator(f"#{name}").evaluate(ROLL_MANY, times)
        falls = [tuple(map(number, roll["dice"])) for roll in rolls]
        for roll, fall in zip(rolls, falls, strict=True):
            total = total_of(fall)
            assert number(roll["total"] or roll["dice"][0]) == total, name
            assert roll["row"].split()[0] == ("high" if total >= least else "low"), name
            assert name != "sum" or roll["said"].split() == [roll["row"].split()[0], str(total)]
            assert name != "kept" or sorted(map(int, roll["dropped"])) == sorted(fall)[::3]
        # Pearson's test, at five standard deviations.
        every, seen = list(product(*dice)), Counter(falls)
        assert seen.keys() <= set(every), name
        usual, freedom = times / len(every), len(every) - 1
        spread = sum((seen[fall] - usual) ** 2 / usual for fall in every)
        assert spread < freedom + 5 * (2 * freedom) ** 0.5, name


def test_dice_that_explode_or_depend_on_each_other(folder, visit):
    page = visit((folder / "site/dice.html").as_uri())
    rolls = page.locator("#exploding").evaluate(ROLL_MANY, 300)
    for roll in rolls:
        chains = re.findall("3*[12]", "".join(roll["dice"]))
        assert len(chains) == 2
        assert int(roll["total"]) == max(sum(map(int, chain)) for chain in chains)
        assert roll["spoken"][0].count("(extra)") == len(roll["dice"]) - 2
    low = sum(roll["row"] == "low" for roll in rolls)
    assert low / 300 == pytest.approx((2 / 3) ** 2, abs=0.1)
    rolls = page.locator("#dependent").evaluate(ROLL_MANY, 200)
    assert {int(roll["total"]) for roll in rolls} == set(range(1, 9))
    assert all((int(roll["total"]) < 4) == (roll["row"] == "low") for roll in rolls)


def test_the_dice_of_each_blank_agree_with_what_fills_it(folder, visit):
    page = visit((folder / "site/index.html").as_uri())
    for roll in page.locator("#nested").evaluate(ROLL_MANY, 40):
        first = int(roll["dice"][0])
        assert roll["spoken"][0] == f"Quoted: {first}."
        assert roll["said"].startswith(f"{first} {first * 2} /" if first < 4 else "x /")
    rats = [roll for roll in page.locator("#met").evaluate(ROLL_MANY, 40) if "Rat" in roll["said"]]
    assert {(roll["dice"][0], roll["spoken"][1], roll["said"][:9]) for roll in rats} == {
        ("1", f"2 (1D2 x 1 + 0): {count}.", f"a Rat × {count}") for count in (1, 2)
    }


def test_a_result_has_its_columns_names_and_its_markdown_and_is_spoken(folder, visit):
    page = visit((folder / "site/look.html").as_uri())
    # A page whose content is swapped gets no second button.
    page.evaluate("document.dispatchEvent(new Event('rulewright:content'))")
    page.locator("#sky").get_by_role("button", name="Roll").press("Enter")
    result = page.locator("#sky").get_by_role("status")
    a, b, c, d, tone = map(int, result.locator(".rw-face").all_text_contents())
    heard = " ".join(re.sub(r'(?m)^\s*- (/url.*|\w+:?)|[":]', " ", result.aria_snapshot()).split())
    assert heard.startswith(f"Rolled {a}, {b} = {a + b}. 2d4 {c}, {d} = {c + d}. Tone {tone}. Sky")
    animal = ["owl", "elk"][tone - 1]
    assert result.locator(".rw-said > div").all_inner_texts() == [
        "Sky Fog & hail",
        f"Effect See {c + d} yards, and hide from an {animal}",
    ]
    expect(result.locator("strong")).to_have_text("Fog")
    expect(result.locator("em")).to_have_text(animal)
    assert result.get_by_role("link").get_attribute("href").endswith("site/index.html")


def test_a_secret_entry_is_in_no_file_of_the_site(folder):
    files = [file for file in (folder / "site").rglob("*") if file.is_file()]
    assert any(b"Owl" in file.read_bytes() for file in files)
    assert [file for file in files if b"zzwyrm" in file.read_bytes().lower()] == []
