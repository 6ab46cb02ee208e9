import csv
import io
from collections import Counter
from fractions import Fraction
from itertools import product
from urllib.parse import quote

import pytest

from figures.showing import block, built, errors, fractions, having, rows, shown, text, texts

TWO_DICE = [a + b for a, b in product(range(1, 7), repeat=2)]


def share(test):
    return str(Fraction(sum(map(test, TWO_DICE)), 36))


def odds(folder, *lines):
    return shown(folder, block("odds", *lines))


def sizes(page, name, style):
    parts = (each[0] if len(each) else each for each in having(page, name))
    return [float(each.get("style").removeprefix(f"{style}: ").rstrip("%")) for each in parts]


def test_a_roll_has_each_chance_with_at_least_and_the_mean(tmp_path):
    totals = Counter(sum(sorted(roll)[1:]) for roll in product(range(1, 7), repeat=4))
    expected = [
        [Fraction(totals[n], 1296), Fraction(sum(totals[m] for m in range(n, 19)), 1296)]
        for n in range(3, 19)
    ]
    page = odds(tmp_path, "dice: 4d6kh3")
    assert fractions(page) == [[str(a), str(b)] for a, b in expected]
    assert rows(page)[0] == ["Result", "Chance", "At least"]
    assert texts(page, "rw-mean") == ["Mean: 12.24"]
    assert having(page, "rw-mean")[0].find("data").get("value") == "15869/1296"


def test_rows_vary_an_input_under_true_headers(tmp_path):
    page = odds(tmp_path, "rule: move", "rows: nerve")
    assert [text(th) for th in page.iterfind(".//th[@scope='col']")] == (
        ["Nerve", "Clear", "At a cost", "Lost"]
    )
    assert [text(th) for th in page.iterfind(".//th[@scope='row']")] == ["−1", "0", "1", "2"]
    assert fractions(page)[3] == [
        share(lambda n: n + 2 >= 10),
        share(lambda n: 7 <= n + 2 < 10),
        share(lambda n: n + 2 < 7),
    ]
    assert sizes(page, "rw-bar", "width")[3:6] == [16.7, 41.7, 41.7]


@pytest.mark.parametrize(("view", "test"), [("at_least", int.__ge__), ("at_most", int.__le__)])
def test_running_totals(tmp_path, view, test):
    page = odds(tmp_path, "dice: 2d6", f"view: {view}")
    assert fractions(page) == [[share(lambda n, k=k: test(n, k))] for k in range(2, 13)]


def test_columns_alone_put_the_results_down_the_side(tmp_path):
    page = odds(tmp_path, "rule: move", "columns: {nerve: [0, 2]}", "of: total")
    assert rows(page)[:3] == [["Total", "Nerve"], ["0", "2"], ["2", "2.8%", "0%"]]
    assert rows(page)[-1] == ["Mean", "7", "9"]


def test_a_heat_map_crosses_an_input_with_a_value(tmp_path):
    lines = ["rows: {nerve: 0..1}", "columns: {values.strong: [9, 12]}", "show: heat_map"]
    page = odds(tmp_path, "rule: move", 'of: outcome == "clear"', *lines)
    assert fractions(page) == [["5/18", "1/36"], ["5/12", "1/12"]]
    assert sizes(page, "rw-shade", "opacity") == [0.3, 0.03, 0.45, 0.09]
    assert texts(page, "rw-note") == ["Each figure is the chance of “Clear”."]


@pytest.mark.parametrize(
    ("title", "of", "notes"),
    [
        ("Chance to rise", "{Rises: total > 7}", []),
        ("Success by nerve", "{Success: total > 7}", []),
        ("By nerve", "total > 7", []),
        ("Chance by nerve", "{Success: total > 7}", ["Each figure is the chance of “Success”."]),
        ("By nerve", "{Speed: total}", ["Each figure is the mean of “Speed”."]),
    ],
)
def test_a_note_says_what_the_cells_hold_unless_the_title_does(tmp_path, title, of, notes):
    lines = ["rule: move", "rows: nerve", "columns: {values.weak: [6, 7]}"]
    assert texts(odds(tmp_path, *lines, f"title: {title}", f"of: {of}"), "rw-note") == notes


@pytest.mark.parametrize(
    ("lines", "foot", "side", "legend"),
    [
        (["dice: 2d6"], "Result", "Chance", []),
        (["rule: move", "rows: nerve"], "Nerve", "Chance", ["Outcome:"]),
        (["rule: move", "rows: nerve", "of: {Hit: total > 7}"], "Nerve", "Chance: Hit", []),
        (["rule: move", "rows: nerve", "of: mean(total)"], "Nerve", "Total (mean)", []),
        (["rule: move", "rows: nerve", "of: {A: total, B: 1}"], "Nerve", "Mean", ["Result:"]),
        (["rule: move", "columns: nerve", "of: total"], "Total", "Chance", ["Nerve:"]),
        (
            ["rule: move", "rows: nerve", "columns: {values.weak: [6, 7]}", "of: {Sum: total}"],
            "Nerve",
            "Sum (mean)",
            ["Weak:"],
        ),
    ],
)
def test_a_plot_names_its_axes_and_what_its_lines_vary_by(tmp_path, lines, foot, side, legend):
    page = odds(tmp_path, *lines, "show: plot")
    assert [each.text for each in page.iterfind(".//*[@font-style]")] == [foot, side]
    assert texts(page, "rw-legend-name") == legend


def test_several_inputs_are_grouped(tmp_path):
    lines = [
        "rows: {values.weak: [6, 7], nerve: [0, 1]}",
        "of: {Mean total: total, Made: total >= weak}",
    ]
    assert rows(odds(tmp_path, "rule: move", *lines)) == [
        ["Nerve", "Mean total", "Made"],
        *(["Weak: 6"], ["0", "7", "72.2%"], ["1", "8", "83.3%"]),
        *(["Weak: 7"], ["0", "7", "58.3%"], ["1", "8", "72.2%"]),
    ]


def test_conditions_and_overrides_count_and_are_stated(tmp_path):
    lines = ["with: {nerve: 0}", "values: {strong: 12}", 'given: outcome != "lost"']
    page = odds(tmp_path, "rule: move", *lines)
    assert fractions(page) == [["1/21"], ["20/21"], ["0"]]
    assert texts(page, "rw-note") == [
        "Nerve: 0 · Strong: 12",
        "Counting only the rolls where Outcome is not Lost.",
    ]


@pytest.mark.parametrize(
    ("expression", "heading"),
    [
        ('outcome in ["clear", "costly"]', "Clear or At a cost"),
        ("total >= 9 and nerve != -1", "Total ≥ 9 and Nerve is not −1"),
        ("total in 7..9", "Total is 7 to 9"),
        ("(total > 3 or nerve > 0) and total < 9", "(total > 3 or nerve > 0) and total < 9"),
        ("total * 2 > 9", "total * 2 > 9"),
    ],
)
def test_simple_tests_are_put_in_words(tmp_path, expression, heading):
    page = odds(tmp_path, "rule: move", "rows: nerve", f"of: {expression}")
    assert rows(page)[0] == ["Nerve", heading]


def test_refused_inputs_are_marked(tmp_path):
    page = odds(tmp_path, "rule: burn", "rows: {lamp.oil: [0, 2]}")
    assert rows(page)[1:] == [["0", "Not allowed"], ["2", "75%", "25%"]]


def test_rare_ends_share_a_row_and_nothing_is_lost(tmp_path):
    page = odds(tmp_path, "dice: d6!")
    # Six sixes in a row are 1 in 46,656; five sixes and then 3 or more are 1 in 11,664.
    assert rows(page)[-1][0] == "≥ 33"
    assert fractions(page)[-1] == ["1/11664", "1/11664"]
    assert sum(Fraction(row[0]) for row in fractions(page)) == 1
    assert "at most 1 in 60,000,000" in texts(page, "rw-note")[0]


def test_a_plot_is_drawn_to_scale_with_its_numbers_at_hand(tmp_path):
    lines = ["rows: {nerve: [-1, 0, 2]}", "of: total >= 8", "show: plot"]
    page = odds(tmp_path, "rule: move", *lines)
    (drawing,) = having(page, "rw-drawing")
    path = having(drawing, "rw-series")[0][0].get("d")
    (x0, y0), (x1, y1), (x2, y2) = (map(float, point.split()) for point in path[1:].split("L"))
    assert (x2 - x0) / (x1 - x0) == pytest.approx(3, abs=0.01)
    assert (y0 - y2) / (y0 - y1) == pytest.approx((26 - 10) / (15 - 10), abs=0.02)
    assert y2 < y0
    assert fractions(page) == [["5/18"], ["5/12"], ["13/18"]]


def test_the_csv_file_has_decimals_and_exact_parts(tmp_path):
    result = built(
        tmp_path, block("odds", "id: steady", "rule: move", "rows: nerve", "of: total > 9")
    )
    table = list(csv.reader(io.StringIO(result.files["index.steady.csv"].decode("utf-8-sig"))))
    assert table[:2] == [
        ["Nerve", "Total > 9", "Total > 9 (numerator)", "Total > 9 (denominator)"],
        ["-1", "0.0833333333333", "1", "12"],
    ]
    assert 'href="index.steady.csv"' in result.files["index.md"].decode()


def test_ids_come_from_titles_and_never_clash(tmp_path):
    untitled = block("odds", "rule: move", "rows: nerve")
    page = shown(tmp_path, untitled * 2 + block("odds", "title: Ça va?", "dice: d4"))
    ids = ["odds-move-nerve", "odds-move-nerve-2", "odds-ça-va"]
    assert [figure.get("id") for figure in page.iter("figure")] == ids
    assert [link.get("href") for link in having(page, "rw-link")] == [f"#{quote(i)}" for i in ids]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["rule: move", "rows: nerv"], '5: "nerv" is not an input of "move"'),
        (["rule: move"], '4: "move" needs "nerve"'),
        (["rule: move", "dice: d6"], '5: "dice" can\'t be used together with "rule"'),
        (["rule: burn", "with: {lamp: {oil: 1}}", "rows: lamp.oil"], '6: "lamp.oil" is both'),
        (["rule: move", "rows: nerve", "columns: nerve"], '6: "nerve" is varied twice'),
        (["rule: move", "rows: nerve", "view: at_least"], "6: at_least needs numbers"),
        (["rule: move", "rows: nerve", "view: mean"], "5: a cell holds one test's chance"),
        (["rule: move", "rows: nerve", "of: total", "show: plot"], "7: this plot would have 14"),
        (["rule: burn", "with: {lamp.oil: 0}"], "5: The lamp is dry."),
        (["dice: d6", "id: page"], "5: a heading or figure on this page already has"),
        (["dice: d6", "id: ../x"], '5: "../x" can\'t be an id'),
        (["dice: d9000"], "4: this table would have 9,000 cells, over the limit"),
        (
            ["rule: move", "rows: {values.weak: 1..100}", "columns: {values.strong: 1..100}"],
            "5: this table would have 10,000 cells",
        ),
    ],
)
def test_a_slip_is_reported_at_its_line(tmp_path, lines, message):
    (found,) = errors(built(tmp_path, block("odds", *lines)))
    assert found.startswith(message)


def test_cells_share_one_budget_of_work(tmp_path, monkeypatch):
    monkeypatch.setattr("rulewright.figures.variation._TABLE_WORK", 10)
    result = built(tmp_path, block("odds", "rule: move", "rows: nerve"))
    assert errors(result) == ['4: this table of "move" takes more work than the limit allows']
