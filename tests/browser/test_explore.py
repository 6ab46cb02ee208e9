"""The explore block and random tables, under a reader's thumb."""

import itertools
import json
from collections import Counter
from fractions import Fraction

import pytest

from helpers import run

# The builder has no part in the arithmetic, so one is enough for these.
any_builder = pytest.mark.parametrize("builder", ["mkdocs"])

LIGHT = {"Dark": -1, "Dim": 0, "Bright": 1}
LABELS = {"found": "Unearthed", "clue": "A <clue> & more", "missed": "Missed"}
# The browser's own generator can't be seeded.
SEEDED = """() => {
  let state = 1;
  Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;
}"""
ROLL_MANY = """(figure, times) => Array.from({ length: times }, () => {
  figure.querySelector(".rw-roll").click();
  const result = figure.querySelector(".rw-roll-result");
  return {
    dice: [...result.querySelectorAll(".rw-face")].map((face) => Number(face.textContent)),
    text: result.textContent,
    rows: [...figure.querySelectorAll(".rw-rolled > :first-child")].map((cell) => cell.textContent),
  };
})"""


def outcome_of(highest, modifier):
    best = highest + modifier
    return LABELS["found" if best >= 5 else "clue" if best >= 3 else "missed"]


def by_arithmetic(wits, modifier):
    chances = dict.fromkeys(LABELS.values(), Fraction(0))
    for face in range(1, 7):
        chances[outcome_of(face, modifier)] += Fraction(face**wits - (face - 1) ** wits, 6**wits)
    return chances


def choose(figure, **choices):
    for name, label in choices.items():
        figure.locator(f"[data-input={name}]").get_by_label(str(label), exact=True).check()
    loaded(figure)


def loaded(figure):
    figure.locator(".rw-explore-live[aria-busy=false]").wait_for()
    return figure


def shown_odds(figure):
    loaded(figure)
    rows = figure.locator(".rw-live-odds .rw-bars tbody tr:visible").evaluate_all(
        "(rows) => rows.map((row) => [row.cells[0].textContent, row.querySelector('data').value])"
    )
    return {label: Fraction(chance) for label, chance in rows}


@pytest.fixture
def page(built, visit):
    page = visit((built / "lantern" / "search.html").as_uri())
    page.evaluate(SEEDED)
    return page


def test_the_odds_follow_the_controls(page):
    figure = page.locator("#try")
    assert shown_odds(figure) == by_arithmetic(2, 0)
    for wits, light in itertools.product([1, 3, 8], LIGHT):
        choose(figure, wits=wits, light=light)
        assert shown_odds(figure) == by_arithmetic(wits, LIGHT[light])
    choose(figure, wits=1, hurried="Yes")
    assert figure.locator(".rw-live-odds tbody data").all_inner_texts() == ["33.3%"] * 3


@any_builder
def test_the_odds_are_those_of_the_command(page, built):
    figure = page.locator("#try")
    choose(figure, wits=8, light="Bright", hurried="Yes")
    result = run("odds search wits=8 light=bright hurried=true --json", built.parent)
    rows = json.loads(result.stdout)["odds"]
    assert shown_odds(figure) == {LABELS[row["value"]]: Fraction(row["chance"]) for row in rows}


def test_refused_inputs_show_the_rules_message(page):
    figure = page.locator("#try")
    choose(figure, light="Dark", hurried="Yes")
    assert figure.locator(".rw-refusal").inner_text() == "Nobody can <hurry> in the dark."
    assert not figure.locator(".rw-roll").is_visible()
    choose(figure, hurried="No")
    assert figure.locator(".rw-roll").is_visible()


def test_the_address_shares_the_choices(page, visit):
    choose(page.locator("#try"), wits=3, light="Bright")
    assert shown_odds(visit(page.url).locator("#try")) == by_arithmetic(3, 1)
    mangled = visit(page.url.replace("bright", "<blinding>"))
    assert shown_odds(mangled.locator("#try")) == by_arithmetic(3, 0)


def test_a_long_range_has_a_slider_and_numbers_have_a_mean(page):
    figure = page.locator("#bonus")
    figure.get_by_label("Raise Bonus").click()
    assert shown_odds(figure) == dict.fromkeys(["7", "8", "9", "10"], Fraction(1, 4))
    figure.get_by_role("slider").press("Home")
    assert loaded(figure).locator(".rw-live-odds tfoot data").inner_text() == "2.5"
    assert figure.locator(".rw-live-odds tfoot tr > *").all_inner_texts() == ["Mean: 2.5"]
    at_least = figure.locator(".rw-live-odds td.rw-summary:visible").all_inner_texts()
    assert at_least == ["100%", "75%", "50%", "25%"]


@pytest.mark.parametrize(("wits", "sampled"), [(2, False), (8, True)])
@any_builder
def test_a_roll_shows_dice_that_give_its_outcome_as_often_as_the_odds_say(page, wits, sampled):
    figure = page.locator("#try")
    choose(figure, wits=wits, light="Dark")
    assert figure.locator(".rw-sampled").is_visible() == sampled
    rolls = figure.evaluate(ROLL_MANY, 1000)
    for roll in filter(lambda roll: roll["dice"] or not sampled, rolls):
        outcome = outcome_of(max(roll["dice"]), -1)
        assert (len(roll["dice"]), roll["rows"]) == (wits, [outcome])
        assert outcome in roll["text"]
        assert ("You find the heirloom." in roll["text"]) == (outcome == "Unearthed")
    assert sum(not roll["dice"] for roll in rolls) < 15
    counts = Counter(roll["rows"][0] for roll in rolls)
    for outcome, chance in by_arithmetic(wits, -1).items():
        assert counts[outcome] / 1000 == pytest.approx(float(chance), abs=0.05)


@any_builder
def test_the_dice_fall_as_real_ones_do(page):
    rolls = page.locator("#sum").evaluate(ROLL_MANY, 1500)
    assert all(roll["rows"] == [str(sum(sorted(roll["dice"])[1:]))] for roll in rolls)
    triples = sum(len(set(roll["dice"])) == 1 for roll in rolls)
    assert triples / 1500 == pytest.approx(6 / 216, abs=0.015)


def test_without_scripts_it_is_a_table(built, visit):
    page = visit((built / "lantern" / "search.html").as_uri(), java_script_enabled=False)
    assert not page.locator("#try .rw-roll").is_visible()
    rows = page.locator("#try tbody tr:visible:has(data)")
    refused = page.locator("#try tbody tr:visible", has_text="Not allowed")
    # Nobody may hurry in the dark, whatever their wits.
    assert (rows.count(), refused.count()) == (4 * 3 * 2 - 4, 4)
    assert rows.first.locator("data").all_inner_texts() == ["16.7%", "33.3%", "50%"]


def test_a_tap_rolls_on_a_table_and_marks_the_row(built, visit):
    page = visit((built / "lantern" / "día & night.html").as_uri())
    page.evaluate(SEEDED)
    omens, weather = (f.evaluate(ROLL_MANY, 600) for f in page.locator("[data-rw-roll]").all())
    said = Counter(roll["text"].rpartition(". ")[2].strip() for roll in omens)
    assert set(said) == {"A raven", "A bell", "1 moths", "2 moths", "3 moths", "4 moths"}
    assert said["A bell"] / 600 == pytest.approx(1 / 6, abs=0.05)
    assert all((roll["rows"] == ["6"]) == ("Fog" in roll["text"]) for roll in weather)
    assert sum("Fog" in roll["text"] for roll in weather) / 600 == pytest.approx(1 / 6, abs=0.05)
