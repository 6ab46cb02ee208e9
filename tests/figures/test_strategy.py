"""The strategy block. Best choices are worked out here by arithmetic."""

import random
from fractions import Fraction
from itertools import product

import pytest

from figures.showing import block, built, errors, rows, shown, text, texts
from rulewright.figures.strategy.merging import Extent, merged

RULES = """\
values:
  tokens: {gold: 2, trap: 2}
  prize: 2
scales:
  suit: [clubs, hearts]
records:
  card: {fields: {rank: 1..5, suit: suit}}
  fighter: {fields: {hp: {type: 0..9, default: 2, label: Hit Points}}}
  job: {fields: {name: text, pay: 0..9}}
catalogues:
  cards: {record: card, every: [rank, suit]}
  jobs:
    record: job
    items:
      cook: {name: Cook, pay: 1}
      guard: {name: Guard, pay: 3}
      spy: {name: MARKER, pay: 9, secret: true}
rules:
  push:
    inputs: {tries: {type: 1..3, default: 1}}
    aim: score
    steps:
      - score = sum(d6)
      - noise = sum(d4)
      - repeat: tries
        do:
          - {choose: again, from: [false, true], text: "You have {score}. Roll <b>again</b>?"}
          - {if: again, then: [score = sum(d6)]}
        until: not again
      - score += noise - noise
  keep:
    aim: sum(dice)
    steps:
      - dice = 3d6
      - {choose: kept, from: subsets(dice), text: Keep}
      - dice = pool(kept, (3 - count(kept))d6)
  symbols:
    aim: sum(dice.rank)
    steps:
      - dice = 2d(cards)
      - {choose: kept, from: subsets(dice)}
      - dice = pool(kept, (2 - count(kept))d(cards))
  hire:
    inputs: {offers: {list: job}}
    aim: job.pay
    steps: [{require: count(offers) > 0, message: None.}, {choose: job, from: offers}]
  call:
    aim: right
    steps:
      - pile = deck(cards)
      - seen = draw(pile)
      - {choose: guess, from: ["higher", "lower"]}
      - next = draw(pile)
      - right = next.rank > seen.rank if guess == "higher" else next.rank < seen.rank
  lead:
    aim: mine.rank
    steps: ["hand = draw(cards, 3)", {choose: mine, from: hand}]
  duel:
    inputs: {foe: fighter}
    aim: foe.hp == 0
    steps:
      - do:
          - {choose: move, from: ["wait", "strike"]}
          - {if: move == "strike" and d2 == 2, then: ["foe.hp = max(0, foe.hp - 1)"]}
        until: foe.hp <= 0
  bet:
    aim: won
    steps:
      - {choose: bold, from: [true, false]}
      - won = prize * (d2 - 1) if bold else 1
      - {choose: tip, from: [0, 1]}
      - won -= tip
  work:
    aim: job.pay
    steps: [{choose: job, from: jobs}]
  outer: {steps: [x = bet().won]}
  closed:
    inputs: {n: 0..1}
    aim: k
    steps: [{require: n > 0, message: Not today.}, {choose: k, from: [1, 2]}]
  ragged:
    aim: k * (-1 if floor((a + b) / 2) * 2 == a + b else 1)
    steps: [a = d2, b = d4, {choose: k, from: [1, 2]}]
"""


def strategy(folder, *lines, rules=RULES):
    return shown(folder, block("strategy", *lines), rules)


def test_a_die_is_rolled_again_below_its_mean(tmp_path):
    page = strategy(tmp_path, "rule: push")
    assert rows(page) == [
        ["Score", "Roll <b>again</b>?", "Gain"],
        ["1–3", "Yes", "0.5–2.5"],
        ["4–6", "No", "0.5–2.5"],
    ]
    assert "With best play the mean is 4.25." in text(page)


def test_varied_inputs_share_one_table_and_a_loop_counts_its_rounds(tmp_path):
    # Rolling on is worth 7/2, 17/4 and 14/3.
    page = strategy(tmp_path, "rule: push", "rows: tries", "labels: {left: Tries, again: Go on}")
    assert [row[:3] for row in rows(page)] == [
        ["Tries", "Score", "Go on"],
        ["1", "1–3", "Yes"],
        ["1", "4–6", "No"],
        ["2–3", "1–4", "Yes"],
        ["2–3", "5–6", "No"],
    ]


def test_dice_to_keep_are_described(tmp_path):
    assert rows(strategy(tmp_path / "a", "rule: keep"))[1:] == [["Each 4 or more", "1.5–7.5"]]
    assert rows(strategy(tmp_path / "b", "rule: symbols"))[1:] == [
        ["Each with Rank 3 or more", "0–4"]
    ]


def test_a_record_goes_by_its_name(tmp_path):
    offers = "with: {offers: {a: {name: Cook, pay: 1}, b: {name: Scout, pay: 4}}}"
    assert rows(strategy(tmp_path, "rule: hire", offers))[1:] == [["Scout", "3"]]


def test_cards_go_by_the_field_that_matters(tmp_path):
    assert rows(strategy(tmp_path / "a", "rule: call")) == [
        ["Seen · Rank", "Guess", "Gain"],
        ["1–3", "Higher", "0%–88.9%"],
        ["4–5", "Lower", "44.4%–88.9%"],
    ]
    assert rows(strategy(tmp_path / "b", "rule: lead"))[1:] == [["The highest Rank", "1–4"]]


def test_waiting_for_ever_is_not_advised_though_it_ties(tmp_path):
    assert rows(strategy(tmp_path, "rule: duel"))[1:] == [["Strike", "0%"]]


def test_each_choice_has_a_table_and_values_can_be_varied(tmp_path):
    page = strategy(tmp_path / "a", "rule: bet", "rows: {values.prize: 0..4}")
    assert rows(page) == [
        ["Prize", "Bold", "Gain"],
        ["0–2", "No", "0–1"],
        ["3–4", "Yes", "0.5–1"],
        ["Tip", "Gain"],
        ["0", "1"],
    ]
    assert rows(strategy(tmp_path / "b", "rule: bet", "choice: tip"))[0] == ["Tip", "Gain"]


def test_a_secret_entry_is_no_option_for_players(tmp_path):
    page = strategy(tmp_path, "rule: work")
    assert rows(page)[1:] == [["Guard", "2"]]
    assert "MARKER" not in text(page)
    assert "the mean is 3." in texts(page, "rw-note")[0]


def test_refused_inputs_are_left_out(tmp_path):
    assert rows(strategy(tmp_path, "rule: closed", "rows: n"))[1:] == [["2", "1"]]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["rule: outer"], '4: "outer" has no choice of its own'),
        (["rule: bet", "choice: tips"], '5: "bet" has no choice "tips"'),
        (["rule: bet", "labels: {wun: Won}"], '5: "wun" is not a variable of "bet"'),
        (["rule: closed", "with: {n: 0}"], "5: Not today."),
    ],
)
def test_slips(tmp_path, lines, message):
    assert errors(built(tmp_path, block("strategy", *lines), RULES)) == [message]


def test_a_table_too_long_to_print_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("rulewright.support.limits.STRATEGY_LINES", 3)
    assert errors(built(tmp_path, block("strategy", "rule: ragged"), RULES)) == [
        '4: the strategy for "k" depends on "a" and "b", and would take 4 lines, '
        "over the limit of 3"
    ]


def test_in_a_project_with_no_choices_the_fence_is_plain_code(tmp_path):
    page = block("strategy", "Attack at dawn.")
    assert "Attack at dawn." in text(shown(tmp_path, page))


def covers(cell, number):
    spans = [[int(end) for end in part.split("–")] for part in cell.split(", ") if part != "Any"]
    return not spans or any(span[0] <= number <= span[-1] for span in spans)


@pytest.mark.parametrize("seed", range(12))
def test_the_printed_rows_are_right_in_every_situation(tmp_path, seed):
    """Two dice, a choice of three, and then a third die that picks the payment."""
    chance, sides = random.Random(seed), (range(1, 6), range(1, 4))
    slopes = [[chance.randint(-2, 2) for _ in range(3)] for _ in range(3)]

    def paid(a, b, option):
        x, y, base = slopes[option]
        return [(x * a + y * b + 4 * base) // 3, chance.choice([0, 0, 0, 1])]

    pay = [[[paid(a, b, k) for k in range(3)] for b in sides[1]] for a in sides[0]]
    rules = f"values: {{pay: {pay}}}\nrules:\n  game:\n    aim: got\n    steps:\n" + "".join(
        f"      - {step}\n"
        for step in (
            "a = sum(d5)",
            "b = sum(d3)",
            "{choose: k, from: 1..3}",
            "got = pay[a][b][k][d2]",
        )
    )
    heads, *body = rows(strategy(tmp_path, "rule: game", rules=rules))
    for a, b in product(*sides):
        worths = [Fraction(sum(each), 2) for each in pay[a - 1][b - 1]]
        seen = [{"A": a, "B": b}[name] for name in heads[:-2]]
        ((*_, choice, gain),) = [row for row in body if all(map(covers, row, seen))]
        meant = worths if choice == "Any" else [worths[int(choice) - 1]]
        assert set(meant) == {max(worths)}
        ends = [Fraction(end) for end in gain.split("–")]
        assert ends[0] <= max(worths) - min(worths) <= ends[-1]


@pytest.mark.parametrize("seed", range(150))
def test_merged_rows_hold_each_situation_once_and_no_column_is_spare(seed):
    chance = random.Random(seed)
    extents = [
        Extent(chance.randint(2, 4), chance.random() < 0.6) for _ in range(chance.randint(1, 4))
    ]
    weights, dense = [chance.randint(0, 2) for _ in extents], chance.choice([0.4, 1])
    table = {
        key: 1 << sum(map(int.__mul__, key, weights)) // 3 % 3 | chance.choice([0, 0, 0, 1, 2, 4])
        for key in product(*(range(each.size) for each in extents))
        if chance.random() < dense or not any(key)
    }
    columns, found = merged(table, extents, 200)
    for key, advice in table.items():
        (row,) = [
            row
            for row in found
            if all(key[c] in cell for c, cell in zip(columns, row.cells, strict=True))
        ]
        assert row.advice and row.advice & advice == row.advice
    for spare in columns:
        common = {}
        for key, advice in table.items():
            rest = tuple(key[c] for c in columns if c != spare)
            common[rest] = common.get(rest, advice) & advice
        assert not all(common.values())
