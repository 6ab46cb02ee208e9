"""The levels block."""

import pytest

from figures.showing import block, built, errors, rows, shown

RULES = """
values:
  costs: [0, 300, 6500]
  reach: {near: 5, far: 30}
scales:
  size: [small, very_large]
records:
  hero:
    fields:
      level: 1..3
      might: 1..20
      wits: 1..20
      edge: {is: level - 2}
      hp: {is: level * might + edge, label: Hit Points}
catalogues:
  heroes:
    record: hero
    items:
      ash: {level: 1, might: 3, wits: 1}
      bo: {level: 2, might: 9, wits: 1}
      spy: {level: 3, might: 1, wits: 1, secret: true}
rules:
  pay: {steps: ["x = costs[1] + reach.near"]}
"""


def table(folder, *lines):
    return rows(shown(folder, block("levels", *lines), RULES))


def test_columns_are_worked_out_for_each_row_and_written_as_books_do(tmp_path):
    assert table(
        tmp_path,
        "rows: {level: 1..3}",
        "columns:",
        "  Experience: costs[level]",
        "  Bonus: level - 1",
        "  Drift: 2 - level",
        "  Hits: chance(d4 <= level)",
        "  Damage: mean((level)d6)",
        "signed: Bonus",
    ) == [
        ["Level", "Experience", "Bonus", "Drift", "Hits", "Damage"],
        ["1", "0", "+0", "+1", "25%", "3.5"],
        ["2", "300", "+1", "+0", "50%", "7"],
        ["3", "6,500", "+2", "−1", "75%", "10.5"],
    ]


def test_a_column_may_be_text(tmp_path):
    assert table(
        tmp_path,
        "rows: {level: [1, 5]}",
        "columns:",
        """  Hex: '{level * 2}d6 {"<b>*x*"}'""",
        "  Gains: {5: '*Rage* for {level * 1000}'}",
        "  Title: [Squire, '-']",
    )[1:] == [["1", "2d6 <b>*x*", "—", "Squire"], ["5", "10d6 <b>*x*", "Rage for 5,000", "-"]]


def test_a_record_gives_its_derived_fields_and_needs_only_what_they_read(tmp_path):
    lines = "record: hero", "with: {might: 10}", "rows: level", "columns: [hp, edge]"
    assert table(tmp_path, *lines) == [
        ["Level", "Hit Points", "Edge"],
        ["1", "9", "−1"],
        ["2", "20", "+0"],
        ["3", "31", "+1"],
    ]


@pytest.mark.parametrize(
    ("over", "column", "expected"),
    [
        ("size", "rank(size)", [["Small", "1"], ["Very large", "2"]]),
        ("{band: reach}", "reach[band]", [["near", "5"], ["far", "30"]]),
        ("{cost: costs}", "cost / 100", [["0", "0"], ["300", "3"], ["6,500", "65"]]),
        ("{one: heroes}", "one.hp", [["Ash", "2"], ["Bo", "18"]]),
    ],
)
def test_rows_range_over_whatever_can_be_listed(tmp_path, over, column, expected):
    assert table(tmp_path, f"rows: {over}", "columns:", f"  It: {column}")[1:] == expected


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["rows: level", "columns: {A: level}"], '4: "level" needs a range'),
        (["rows: 1..3", "columns: {A: level}"], "4: the rows need one name and its range"),
        (["rows: [1, 2]", "columns: {A: level}"], "4: the rows need one name and its range"),
        (["rows: {n: 1..}", "columns: {A: n}"], "4: the range 1.. has no end"),
        (["rows: {n: 3..1}", "columns: {A: n}"], "4: this table has no rows"),
        (["rows: {n: 1..9000}", "columns: {A: n}"], "4: this table would have 9,000 cells"),
        (["rows: {n: 1..4}", "columns:", "  A: costs[n]"], "6: where n is 4, "),
        (["rows: {n: 1..2}", "columns: {A: d6}"], "5: this depends on the dice"),
        (["rows: {n: 1..2}", "columns: [n + 1]"], "5: this column needs a heading"),
        (["rows: {n: 1..2}", "columns:", "  A:"], "6: this column is empty"),
        (["rows: {n: 1..2}", "columns: {A: {3: x}}"], '5: "3" is not one of the rows'),
        (["rows: {n: 1..2}", "columns: {A: [x]}"], "5: this column has 1 cells"),
        (["rows: {n: 1..2}", "columns: {A: n}", "signed: B"], '6: "B" is not a choice'),
        (["record: hero", "rows: level", "columns: [hp]"], '4: this table needs the "might"'),
        (["record: hero", "rows: hp", "columns: [edge]"], '5: "hp" is worked out'),
        (["rows: {n: 1..2}", "colums: {A: n}"], '5: "colums" is not a key'),
    ],
)
def test_a_mistake_is_named_at_its_line(tmp_path, lines, message):
    (error,) = errors(built(tmp_path, block("levels", *lines), RULES))
    assert error.startswith(message)


@pytest.mark.parametrize("name", ["levels", "level"])
def test_a_fence_of_other_text_is_still_code(tmp_path, name):
    page = shown(tmp_path, block(name, "name: Cellars", "1. Crypt"), RULES)
    assert "1. Crypt" in "".join(page.find(".//pre").itertext())
