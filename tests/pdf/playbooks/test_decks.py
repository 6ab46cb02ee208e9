"""Decks of a catalogue's entries, and of rules with their outcomes."""

import pytest

from helpers import project, run
from pdf.paper import printed
from pdf.playbooks.brine_game import RULES, brine
from rulewright.figures.sheets.card import decks
from rulewright.figures.sheets.moves import told_outcomes
from rulewright.figures.text.words import Words
from rulewright.game.load import game_at
from rulewright.support.problems import Problems


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return brine(tmp_path_factory.mktemp("brine"))


def test_each_entry_comes_as_often_as_its_copies_say(folder):
    text = printed(folder, "cards beasts").text
    assert [text.count(name) for name in ("Shark", "Gull", "Dodo")] == [3, 1, 0]
    assert [text.count(said) for said in ("+2", "−4", "Frenzy. <i>Bites</i>.")] == [3, 1, 3]
    assert [text.count(label) for label in ("TRAITS", "COPIES")] == [3, 0]
    for secret in ("SECRET", "123", "WEAKNESS", "WORTH", "Face down"):
        assert secret not in text


def test_the_gms_deck_has_the_secrets(folder):
    assert printed(folder, "cards big --gm").unseen(["SECRETBEAST", "SECRETFIRE", "7123"]) == []


def test_where_picks_entries_and_gives_no_secret_away(folder):
    def titles(gm):
        found = decks(game_at(folder / "content"), Problems(), gm=gm)[2:]
        return {deck.name: [card.title for card in deck.cards] for deck in found}

    sharks = ["Shark"] * 3
    assert titles(False) == {"big": sharks}
    assert titles(True) == {
        "big": [*sharks, "SECRETBEAST"],
        "mimics": sharks,
        "plots": ["SECRETPLOT"],
    }


@pytest.mark.parametrize(
    ("deck", "message"),
    [
        ("{catalogue: plots}", 'every card of "odd" is secret'),
        ("{record: beast, items: [beasts.mimic]}", "beasts.mimic is secret"),
        ("{catalogue: beasts, where: strength > 20}", "this deck has no cards"),
        ("{rules: [defy], where: true}", '"where" is only for a deck that has "catalogue"'),
    ],
)
def test_a_deck_that_players_cannot_have_is_refused(tmp_path, deck, message):
    rules = RULES.replace("  decks:\n", f"  decks:\n    odd: {deck}\n")
    result = run("check", brine(tmp_path, rules, "```cards\ndeck: odd\n```\n"))
    assert result.exit_code == 1
    assert message in result.stderr


def test_a_deck_past_the_limit_is_refused(tmp_path):
    rules = RULES.replace("0..9, default: 1", "0.., default: 1").replace(
        "copies: 3", "copies: 1000"
    )
    assert "1,001 cards, which is over the limit" in run("check", brine(tmp_path, rules)).stderr


def test_a_moves_card_has_its_outcomes(folder):
    outcomes = "10+ Strong hit: You do it. 7–9 Weak hit: It costs you. 6 or less Miss: The sea"
    assert outcomes in printed(folder, "cards basics").text


def test_outcomes_that_do_not_fit_are_left_out_with_a_warning(tmp_path):
    folder = brine(tmp_path, RULES.replace("You do it.", "You do it. " * 200))
    warning = 'the outcomes don\'t fit on the card "Defy the Deep", so they are left out'
    text = printed(folder, "cards basics", [warning]).text
    assert "Roll 2d6" in text
    assert "Miss" not in text


@pytest.mark.parametrize(
    ("tests", "totals"),
    [
        (["total > 9", "total > 6", ""], ["10+", "7–9", "6 or less"]),
        (["total <= 6", "total < 10", "total >= 10"], ["6 or less", "7–9", "10+"]),
        (["best == 6", "best in 4..5", ""], ["Best 6", "Best 4–5", ""]),
        (["best == 1", "total >= 10", "total >= 7", ""], ["", "10+", "7–9", "6 or less"]),
        (["dice >= 8", ""], ["8+", "7 or less"]),
        (["total > 0", "total >= -2", ""], ["1+", "−2 to 0", "−3 or less"]),
        (["total in [2, 12]", ""], ["", ""]),
        (["total > best", ""], ["", ""]),
        (["total in 5..5000", ""], ["", ""]),
        (["max(dice) > 3", ""], ["", ""]),
        (["12 / (total + 3) > 2", ""], ["", ""]),
    ],
)
def test_an_outcome_says_what_it_takes_only_where_that_is_one_run(tmp_path, tests, totals):
    whens = [f'when: "{test}", ' if test else "" for test in tests]
    outcomes = ", ".join(
        f"{name}: {{{when}text: So.}}" for name, when in zip("abcd", whens, strict=False)
    )
    steps = "[dice = 2d6, total = sum(dice), best = max(dice)]"
    rules = f"rules: {{move: {{steps: {steps}, outcomes: {{{outcomes}}}}}}}"
    game = game_at(project(tmp_path, {"rules.yaml": rules}))
    assert [each.totals for each in told_outcomes(game, game.rules["move"], Words())] == totals
