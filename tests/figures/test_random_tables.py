import json
import re
import sys
import textwrap
import unicodedata

import pytest

from figures.showing import (
    RULES,
    block,
    built,
    errors,
    fractions,
    having,
    rows,
    shown,
    texts,
    tree_of,
)
from pages.rendering import everything_staged

TABLES = f"""{RULES}
tables:
  sounds:
    roll: 2d6
    rows:
      2-6: Dripping *water*
      7-9: "{{d2 + 1}} bats"
      10+: "Talk of {{things()}}, for {{weak}} days"
  things:
    rows: [a door, {{text: a debt, weight: 3}}]
"""


def table(*lines):
    rule = "|".join(["---"] * (lines[0].count("|") + 1))
    return "".join(f"| {line} |\n" for line in [lines[0], rule, *lines[1:]])


def test_a_table_from_the_rules(tmp_path):
    page = shown(tmp_path, block("table", "name: sounds"), TABLES)
    assert rows(page) == [
        ["2d6", "Result", "Chance"],
        ["2–6", "Dripping water", "41.7%"],
        ["7–9", "d2 + 1 bats", "41.7%"],
        ["10+", "Talk of roll on Things, for 7 days", "16.7%"],
    ]
    bats, things = json.loads(page.find(".//figure").get("data-choices"))["choices"]
    assert bats["results"] == [[0.5, [[2, 2]], ["2"], 0], [0.5, [[3, 3]], ["3"], 0]]
    assert things["results"] == [[0.25, [[1, 1]], ["a door"], 0], [0.75, [[2, 4]], ["a debt"], 1]]
    results = [json.loads(row.get("data-results")) for row in page.iterfind(".//*[@data-results]")]
    assert results == [
        [[1, [[2, 6]]]],
        [[1, [[7, 9]], [[0, " bats"]]]],
        [[1, [[10, None]], [["Talk of ", 1, ", for 7 days"]]]],
    ]


def test_odds_of_a_table_name_its_rows_in_plain_text(tmp_path):
    page = shown(tmp_path, block("odds", "rule: sounds"), TABLES)
    assert [row[0] for row in rows(page)[1:3]] == ["Dripping water", "d2 + 1 bats"]


@pytest.mark.parametrize(
    ("roll", "chances"),
    [
        ("d6", {"1-3": "1/2", "4/5": "1/3", "6": "1/6"}),
        ("1D6", {"1": "1/6", "2 – 4": "1/2", "5, 6": "1/3"}),
        ("**d4**", {"**1**–**3**": "3/4", "<b>4</b>": "1/4"}),
        ("d100", {"01- 02": "1/50", "03&ndash;95": "93/100", "96–00": "1/20"}),
        ("d%", {"01-99": "99/100", "00": "1/100"}),
        ("2d6", {"6-": "5/12", "7-9": "5/12", "10+": "1/6"}),
        ("2d6", {"2–6": "5/12", "`calc: weak`+": "7/12"}),
        ("4dF", {"−4": "1/81", "−3 – −1": "10/27", "0": "19/81", "+1 to +4": "31/81"}),
        ("d66", {"11–26": "1/3", "31–66": "2/3"}),
        ("d6 + 2", {"3-7": "5/6", "8": "1/6"}),
    ],
)
def test_faces_as_people_write_them(tmp_path, roll, chances):
    page = shown(tmp_path, table(f"{roll} | Result", *(f"{faces} | x" for faces in chances)))
    assert fractions(page) == [[chance] for chance in chances.values()]


def test_rows_without_faces_are_labels(tmp_path):
    page = shown(
        tmp_path, table("d2 | Beast", "**Forest** | ", "1 | Wolf", " | *Hills*", "2 | Ram")
    )
    assert texts(page, "rw-label-row") == ["Forest", "Hills"]
    assert fractions(page) == [["1/2"], ["1/2"]]


@pytest.mark.parametrize("gap", ["|", "| |"])
def test_a_table_in_two_halves_is_one(tmp_path, gap):
    halves = table(f"d3 | Name {gap} d3 | Name", f"1 | Al {gap} 3 | Cy", f"2 | Bo {gap} | ")
    assert [row[:2] for row in rows(shown(tmp_path, halves))[1:]] == (
        [["1", "Al"], ["2", "Bo"], ["3", "Cy"]]
    )


def test_two_tables_side_by_side_are_two(tmp_path):
    page = shown(tmp_path, table("d2 | Who | d4 | Where", "1 | Al | 1-3 | In", "2 | Bo | 4 | Out"))
    assert [fractions(each) for each in page.iter("figure")] == [
        [["1/2"], ["1/2"]],
        [["3/4"], ["1/4"]],
    ]


@pytest.mark.parametrize("header", ["d4 | Who | d4 | Who", "d4 | Who | | ", "d4 | | | "])
def test_a_table_that_goes_on_in_later_columns_is_one(tmp_path, header):
    page = shown(tmp_path, table(header, "1 | Al | 3 | Cy", "2 | Bo | 4 | Di"))
    assert [row[1] for row in rows(page)[1:]] == ["Al", "Bo", "Cy", "Di"]


def test_cells_are_one_line_of_markdown(tmp_path):
    cells = ["-", "1. Run", "# 3", "> 5", "a\\|b", "{x} {{ y }}", "[Top](index.md#page)", "{d4}"]
    page = shown(tmp_path, table("d8 | It", *(f"{n} | {c}" for n, c in enumerate(cells, 1))))
    assert [row[1] for row in rows(page)[1:]] == (
        ["-", "1. Run", "# 3", "> 5", "a|b", "{x} {{ y }}", "Top", "d4"]
    )
    assert page.find(".//td//a") is not None


@pytest.mark.parametrize("lines", [["Level | Dice", "1 | d6"], ["d6 | d8", "Knife | Sword"]])
def test_other_tables_are_left_alone(tmp_path, lines):
    page = shown(tmp_path, table(*lines))
    assert rows(page) == [line.split(" | ") for line in lines]
    assert not having(page, "rw-figure")


@pytest.mark.parametrize(
    ("faces", "message"),
    [
        (["1-2", "4-6"], "3: this table has a gap: no row for a roll of 3"),
        (["1-3", "3-6"], "6: this row overlaps the one on line 5, on a roll of 3"),
        (["1-6", "7"], "6: this row can't be rolled"),
        (["1-3", "6-4"], '6: "6-4" names no faces of a die'),
    ],
)
def test_a_faulty_table_stops_the_build_unless_it_is_lenient(tmp_path, faces, message):
    page = table("d6 | Result", *(f"{each} | x" for each in faces))
    assert errors(built(tmp_path, page)) == [message]
    lenient = built(tmp_path, page, lenient=True)
    assert errors(lenient) == []
    assert rows(tree_of(lenient))[1:] == [[each, "x"] for each in faces]


def findings(result):
    return [(p.severity, p.where.line, p.message) for p in result.problems if p.severity != "note"]


def on_its_own(folder, lines):
    return built(folder, table(*lines), rules="")


WORDED = {
    "dice: 1d6": "1d6",
    "`dice: 1d6`": "1d6",
    "Roll 1d6": "Roll 1d6",
    "D6 roll": "D6 roll",
    "*Weather* (d6)": "Weather (d6)",
    "Table 3: d6 – finds": "Table 3: d6 – finds",
    "Wurf (d6)": "Wurf (d6)",
    "掷1d6": "掷1d6",
    "[d6](https://example.org/d20)": "d6",
}


@pytest.mark.parametrize("header", WORDED)
def test_words_may_stand_around_the_dice(tmp_path, header):
    result = on_its_own(tmp_path, [f"{header} | Find", "1-2 | Reeds", "3-6 | Eels"])
    assert findings(result) == []
    assert rows(tree_of(result))[0] == [WORDED[header], "Find", "Chance"]
    assert fractions(tree_of(result)) == [["1/3"], ["2/3"]]


@pytest.mark.parametrize(
    ("header", "firsts"),
    [
        ("Damage (d6)", ["Knife", "Sword"]),
        ("Damage (d6)", ["1d6", "2d6", "3d6"]),
        ("Damage (d6)", ["1", "2", "3"]),
        ("Damage (d6)", ["1 die", "2 dice"]),
        ("d20 modifier", ["-1", "0", "+1", "+2"]),
        ("d4 roll modifier", ["+1", "+2", "+3"]),
        ("Level (d8 hit dice)", ["1-4", "5-10", "11-16", "17-20"]),
        ("2d6 + Nerve", ["6-", "7-9", "10+"]),
        ("d20 with advantage", ["1-10", "11-20"]),
        ("d6 x 10", ["10", "20"]),
        ("d4 or d6", ["1-2", "3-4"]),
        ("Android6", ["1-3", "4-6"]),
        ("d6", ["1d4", "2d4"]),
    ],
)
def test_dice_over_rows_that_are_not_their_faces_make_an_ordinary_table(tmp_path, header, firsts):
    lines = [f"{first} | x" for first in [header, *firsts]]
    result = on_its_own(tmp_path, lines)
    assert findings(result) == []
    assert rows(tree_of(result)) == [line.split(" | ") for line in lines]


DASHES = [c for c in map(chr, range(sys.maxunicode)) if unicodedata.category(c) == "Pd"]


def test_any_dash_makes_a_range(tmp_path):
    lines = [f"{2 * n + 1}{dash}{2 * n + 2} | x" for n, dash in enumerate(DASHES)]
    page = shown(tmp_path, table(f"d{2 * len(DASHES)} | It", *lines))
    assert fractions(page) == [[f"1/{len(DASHES)}"]] * len(DASHES)
    assert [row[0] for row in rows(page)[1:]] == [
        f"{2 * n + 1}–{2 * n + 2}" for n in range(len(DASHES))
    ]


@pytest.mark.parametrize("top", [["d4 | Manner"], ["Roll d4 | Manner"], [" | ", "d4 | Manner"]])
@pytest.mark.parametrize("second", ["**d20**", "1d20", "<b>d20</b>", "Then roll d20"])
def test_a_row_of_dice_starts_a_new_table(tmp_path, top, second):
    lines = [*top, "1-3 | Curt", "4 | Chatty", f"{second} | **Fear**", "1-2 | Fog", "3-20 | Debt"]
    result = on_its_own(tmp_path, lines)
    assert findings(result) == []
    figures = list(tree_of(result).iter("figure"))
    assert [rows(each)[0][1] for each in figures] == ["Manner", "Fear"]
    assert [fractions(each) for each in figures] == [[["3/4"], ["1/4"]], [["1/10"], ["9/10"]]]


def test_a_header_that_is_only_repeated_starts_no_table(tmp_path):
    page = shown(tmp_path, table("d4 | Who", "1-3 | Al", "d4 | Who", "4 | Bo"))
    assert [fractions(each) for each in page.iter("figure")] == [[["3/4"], ["1/4"]]]


GAP = "this table has a gap: no row for a roll of"


@pytest.mark.parametrize(
    ("firsts", "line", "message"),
    [
        (["dice: 1d6", "1-2", "4-6"], 3, f"{GAP} 3"),
        (["Roll 2d6", "2-6", "8-12"], 3, f"{GAP} 7"),
        (["Roll d100", "1-10", "11-20"], 3, f"{GAP} 21 to 100"),
        (["Find (d6)", "1-3", "3-6"], 6, "this row overlaps the one on line 5, on a roll of 3"),
        (["Roll d6", "1-3", "4-5", "6-4"], 7, '"6-4" names no faces of a die'),
        (["d6", "1‒2", "4‒6"], 3, f"{GAP} 3"),
        (["d6", "1-6", "2‒2"], 6, "this row overlaps the one on line 5, on a roll of 2"),
        (["d6", "1-3", "2nd floor", "4-6"], 6, '"2nd floor" names no faces of a die'),
        (["d6", "1~6"], 5, '"1~6" names no faces of a die'),
        (["", "d6", "1-5"], 5, f"{GAP} 6"),
    ],
)
def test_a_fault_in_a_looser_form_is_a_warning(tmp_path, firsts, line, message):
    result = on_its_own(tmp_path, [f"{first} | {'x' * bool(first)}" for first in firsts])
    assert findings(result) == [("warning", line, message)]
    assert [row[0] for row in rows(tree_of(result))] == firsts
    assert not having(tree_of(result), "rw-figure")


@pytest.mark.parametrize(
    ("firsts", "line", "message"),
    [
        (["d6", "1-3", "4ish", "5-6"], 6, '"4ish" names no faces of a die'),
        (["d4", "1-4", "d6", "1-2", "4-6"], 6, f"{GAP} 3"),
    ],
)
def test_an_error_names_the_row_that_causes_it(tmp_path, firsts, line, message):
    result = on_its_own(tmp_path, [f"{first} | x" for first in firsts])
    assert findings(result) == [("error", line, message)]


def test_a_worded_column_of_numbers_stays_in_its_table(tmp_path):
    page = shown(
        tmp_path, table("d2 | Arm | Hurt (d2) | Cost", "1 | Axe | 1 | 5", "2 | Bow | 2 | 9")
    )
    assert rows(page)[1] == ["1", "Axe", "1", "5", "50%"]


GENERATORS = """
records: {beast: {fields: {name: text, hit: {type: dice, default: d4}, lore: markdown}}}
catalogues:
  beasts:
    record: beast
    items:
      owl: {name: Owl <b>, lore: "*Wise* <script>x</script> [a](java&#115;cript:x)"}
      cat: {name: Cat, hit: 2}
tables:
  trade: {rows: [smith, heir]}
  patron: {text: "A {trade} with {draw(beasts, 2)}."}
  loot:
    chance: false
    columns: [Find, Worth]
    rows: [[gem, 5], [cup], "{trade}", "{draw(loot, 2)}", {label: Luck, text: "{trade}!"}]
  met: {from: beasts, text: "A {name} for {roll(hit)} {lore}"}
"""


def test_a_generator_is_printed_with_its_blanks(tmp_path):
    names = ["patron", "loot", "met"]
    page = shown(tmp_path, "".join(block("table", f"name: {n}") for n in names), GENERATORS)
    _, loot, met = page.iter("figure")
    assert texts(page, "rw-sentence") == ["A [Trade] with [2 different: Beasts]."]
    assert rows(loot) == [
        ["d5", "Find", "Worth"],
        ["1", "gem", "5"],
        ["2", "cup", ""],
        ["3", "Roll on Trade", ""],
        ["4", "Roll twice more, with no repeats", ""],
        ["5", "Luck", ""],
    ]
    assert [row[1:] for row in rows(met)[1:]] == [
        ["An Owl <b> for d4 Wise <script>x</script> [a](javascript:x)", "50%"],
        ["A Cat for 2", "50%"],
    ]


@pytest.mark.parametrize(("name", "chance", "width"), [("loot", "true", 4), ("trade", "no", 2)])
def test_a_block_says_whether_chances_show(tmp_path, name, chance, width):
    page = shown(tmp_path, block("table", f"name: {name}", f"chance: {chance}"), GENERATORS)
    assert {len(row) for row in rows(page)} == {width}


SECRETS = """
records:
  foe: {fields: {name: text, plot: {type: text, secret: true}, known: {is: plot == ""}}}
catalogues:
  foes:
    record: foe
    items: {ann: {name: Ann, plot: ZZplot}, bo: {name: Bo}, cy: {name: ZZcy, secret: true}}
tables:
  plots: {from: foes, text: "{plot}"}
  outer: {rows: ["{plots}"]}
  honest: {from: foes, where: known}
  three: {text: "{draw(foes, 3)}"}
  hidden: {from: foes, where: 'name == "ZZcy"'}
"""


@pytest.mark.parametrize(
    ("page", "message"),
    [
        (block("table", "name: outer"), 'secret field "plot"'),
        (table("d2 | It", "1-2 | {plots()}"), 'secret field "plot"'),
        (block("table", "name: honest"), 'secret field "known"'),
        (block("odds", "rule: honest"), 'secret field "known"'),
        (block("table", "name: three"), "which has only 2"),
        (block("table", "name: hidden"), "no entry that players may see"),
    ],
)
def test_a_table_that_needs_a_secret_is_only_for_the_gm(tmp_path, page, message):
    assert [each for each in errors(built(tmp_path, page, SECRETS)) if message in each]
    result = built(tmp_path, "!!! secret\n\n" + textwrap.indent(page, "    "), SECRETS)
    assert errors(result) == []
    assert not re.search("ZZplot|ZZcy", everything_staged(result))


@pytest.mark.parametrize(
    ("page", "column", "expected"),
    [
        (block("table", "name: names"), 1, ["Ann", "Bo", "ZZcy Secret"]),
        (
            block("table", "name: plots"),
            1,
            ["Ann: ZZplot Secret", "Bo: none", "ZZcy: none Secret"],
        ),
        (block("odds", "rule: names"), 0, ["Ann", "Bo", "ZZcy (secret)"]),
        (block("odds", "rule: meet", "rows: foes"), 0, ["Ann", "Bo", "ZZcy (secret)"]),
    ],
)
def test_the_gm_is_told_which_rows_are_secret(tmp_path, page, column, expected):
    rules = """
records:
  foe: {fields: {name: text, sly: flag, plot: {type: text, default: none, secret: sly}}}
catalogues:
  foes:
    record: foe
    items:
      ann: {name: Ann, sly: true, plot: ZZplot}
      bo: {name: Bo}
      cy: {name: ZZcy, secret: true}
tables:
  names: {from: foes}
  plots: {from: foes, text: "{name}: {plot}"}
rules:
  meet: {inputs: {foe: foe}, steps: [result = d6 > 3 or foe.sly]}
"""
    page = tree_of(built(tmp_path, page, rules, gm=True))
    assert [row[column] for row in rows(page)[1:]] == expected


def test_generators_work_in_examples_and_odds(tmp_path):
    example = block("example", "rule: patron", "dice: [2, cat, owl]")
    found = block("example", "rule: met", "expect: {outcome: cat}")
    page = shown(tmp_path, example + found + block("odds", "rule: patron"), GENERATORS)
    assert texts(page, "rw-result") == ["Patron An heir with Cat, Owl <b>.", "Met A Cat for 2"]
    assert [row[:2] for row in rows(page)[1:]] == [
        [f"{who} with {beasts}.", "25%"]
        for who in ("A smith", "An heir")
        for beasts in ("Cat, Owl <b>", "Owl <b>, Cat")
    ]


def test_odds_name_a_generators_rows_as_they_are_printed(tmp_path):
    page = shown(tmp_path, block("odds", "rule: loot"), GENERATORS)
    assert [row[0] for row in rows(page)[1:]] == (
        ["gem · 5", "cup", "Roll on Trade", "Roll twice more, with no repeats", "Luck"]
    )
