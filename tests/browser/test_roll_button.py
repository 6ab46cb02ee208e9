"""A tap on Roll gives each result with the chance that the engine gives it."""

from collections import Counter

import pytest

from helpers import project, run
from rulewright.engine.action import read_action
from rulewright.engine.exact.odds import odds
from rulewright.figures.text.calc import as_plain
from rulewright.figures.text.words import Words
from rulewright.game.load import game_at
from rulewright.source.nodes import Node

RULES = """
records:
  beast: {fields: {name: text, level: 1..3, number: {type: dice, default: 1}, lore: markdown}}
catalogues:
  beasts:
    record: beast
    items:
      rat: {name: Rat, level: 1, number: d2, lore: "*Bites* <i>twice</i>."}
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
"""
NAMES = ["fitted", "drawn", "listed", "twice", "quoted", "nested", "met", "pair"]
# Follows every way that the script's draws can go, in place of chance.
EVERY_ROLL = """(figure) => {
  const found = [];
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
    found.push([figure.querySelector(".rw-roll-result").textContent, chance]);
  }
  return found;
}"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    page = "# Rolls\n\n" + "".join(f"```table\nname: {name}\n```\n\n" for name in NAMES)
    files = {"content/rules.yaml": RULES, "content/index.md": page}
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
            said = text.partition(" · ")[2] if game.tables[name].roll else text
            rolled[" ".join(said.split())] += chance
        found = odds(read_action(game, Node.typed(name), {}), Node.typed("text"))
        for text, chance in found.chances.items():
            exact[as_plain(text, game, words)] += float(chance)
        assert dict(rolled) == pytest.approx(dict(exact)), name


def test_a_secret_entry_is_in_no_file_of_the_site(folder):
    files = [file for file in (folder / "site").rglob("*") if file.is_file()]
    assert any(b"Owl" in file.read_bytes() for file in files)
    assert [file for file in files if b"zzwyrm" in file.read_bytes().lower()] == []
