"""Catalogues from CSV, TSV, XLSX and ODS, as people save them."""

import csv
import io
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.catalogue_files import (
    BEASTS,
    DATE_STYLE,
    FRACTION_STYLE,
    PERCENT_STYLE,
    Xml,
    entries,
    loaded,
    ods,
    xlsx,
    zipped,
)
from rulewright.language.types import Rational
from rulewright.support import limits

HEADER = ["Name", "Size", "Hit Points", "Flies", "Lairs"]
ROWS = [
    HEADER,
    ["Wolf", "", 6.0, False, "wood, hill"],
    ["Roc (Young)", "Very Large", 1200, True, ""],
]
RIGHT = {
    "wolf": {"name": "Wolf", "size": "medium", "hp": 6, "flies": False, "lairs": ("wood", "hill")},
    "roc_young": {
        "name": "Roc (Young)",
        "size": "very_large",
        "hp": 1200,
        "flies": True,
        "lairs": (),
    },
}
CLEAN = (
    'Name,Size,Hit Points,Flies,Lairs\nWolf,,6,no,"wood, hill"\nRoc (Young),very_large,1200,yes,\n'
)
SAVED = {
    "clean.csv": CLEAN,
    "windows.CSV": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old mac.csv": CLEAN.replace("\n", "\r"),
    "titled.csv": "Beasts, by Ann,,,\nName,,,,\n,,,,\n" + CLEAN.replace("\n", "\n,,,,\n\n"),
    "german.csv": "sep=;\nNAME;size;hit_points;Flies;Lairs\nWolf;;6,0;FALSCH;wood, hill\n"
    "Roc (Young);Very large;1.200;WAHR;\n;;;FALSCH;\n",
    "padded.csv": 'Name , Size , HP , Flies , Lairs\n Wolf\u00a0, , 6.00 , , " wood ,hill, "\n'
    'Roc (Young) , VERY LARGE , "1,200", x',
    "pages.csv": CLEAN.replace("\nRoc", "\nName,Size,Hit Points,Flies,Lairs\nRoc") + ",,,FALSE,\n",
    "reordered.csv": ',Lairs,Notes,"Hit\nPoints",Size,Name,Flies,,\n,"wood\nhill",4-Jan,+6,,Wolf\n'
    ",,#REF!,1 200,very large,Roc (Young),✓\n,,To do\n",
    "tabs.tsv": "Name\tSize\thp\tFlies\tLairs\nWolf\t\t6\t0\twood, hill\n"
    "Roc (Young)\tvery large\t1200\t1\t\n",
    "excel.xlsx": xlsx({"Beasts": [["My beasts"], [], *ROWS], "Other": [["x"]]}),
    "calc.ods": ods({"Beasts": [["My beasts"], [""], *ROWS], "Other": [["x"]]}),
}
WORKBOOKS = pytest.mark.parametrize(("name", "saved"), [("b.xlsx", xlsx), ("b.ods", ods)])


@pytest.mark.parametrize("name", SAVED)
def test_however_it_is_saved_the_entries_are_the_same(name, tmp_path):
    found = entries(tmp_path, {name: SAVED[name]})
    assert (found, list(found)) == (RIGHT, list(RIGHT))


TEXTS = st.text(st.sampled_from('ab ,;"\n\t|é<=#'), min_size=1).map(str.strip).filter(bool)


@settings(max_examples=40)
@given(st.lists(TEXTS, min_size=1, max_size=4), st.sampled_from(",;\t"), st.sampled_from([0, 1]))
def test_any_text_survives_and_a_bad_cell_after_it_is_found(tmp_path, texts, separator, quoting):
    def saved(hp):
        file = io.StringIO()
        rows = [["id", "name", "hp"], *([f"e{n}", text, hp] for n, text in enumerate(texts))]
        csv.writer(file, delimiter=separator, quoting=quoting, lineterminator="\n").writerows(rows)
        return file.getvalue()

    assert [each["name"] for each in entries(tmp_path, {"b.csv": saved(1)}).values()] == texts
    lines = saved("Z").split("\n")
    places = [(n, line.index("Z") + 1 - quoting) for n, line in enumerate(lines, 1) if "Z" in line]
    starts = [f"b.csv:{a}:{b}: row {n}, column C (hp)" for n, (a, b) in enumerate(places, 2)]
    assert [
        ": ".join(s.split(": ")[:2]) for s in loaded(tmp_path, {"b.csv": saved("Z")})[1]
    ] == starts


def test_every_bad_cell_is_reported_with_its_row_and_column(tmp_path):
    rules = BEASTS + "    require: [{require: hp > 0, message: '{name} is dead.'}]\n"
    text = (
        "Beasts\nName,Size,Hit Points\nWolf,smal,six\n\nRat,,\nGhost,,0\nghost!,,1\nOx,,1,5\n,,3\n"
    )
    assert loaded(tmp_path, {"b.csv": text}, rules)[1] == [
        'b.csv:3:6: row 3, column B (Size): "smal" is not on the scale "size"'
        ' | Did you mean "small"?',
        'b.csv:3:11: row 3, column C (Hit Points): expected a whole number, but found "six" | ',
        'b.csv:5:6: row 5, column C (Hit Points): this is empty, and "hp" has no default'
        " | It takes a whole number in 0..9999.",
        "b.csv:6:8: row 6, column C (Hit Points): beasts.ghost is not allowed: Ghost is dead."
        f" | The limit is at {tmp_path / 'rules.yaml'}:11:25.",
        f'b.csv:7:1: row 7: two entries have the id "ghost";'
        f" the first is at {tmp_path / 'b.csv'}:6:1"
        " | Rename one, or give it an id of its own.",
        "b.csv:8:7: row 8 has 4 cells, and the header 3"
        " | Put double quotes around a cell that holds a comma or a semicolon.",
        "b.csv:9:1: row 9 has nothing to make an id from"
        ' | Give it a name with letters or digits in it, or an "id".',
    ]


@pytest.mark.parametrize(
    "shown",
    ["4-Jan", "01-Apr", "Jan-04", "04. Jan", "4-janv.", "1/4/2026", "2026-01-04", "04.01.26"],
)
def test_a_date_in_a_csv_file_is_called_one(shown, tmp_path):
    catalogue, [said] = loaded(tmp_path, {"b.csv": f"name,hp\nWolf,{shown}\n"})
    assert not catalogue
    assert f"row 2, column B (hp): the spreadsheet has turned this into a date, {shown} |" in said


def test_a_date_in_a_text_field_is_only_a_warning_and_a_name_is_no_date(tmp_path):
    text = "name,hp,lairs\nMarch 3,1,4-Jan\n2 Decoys,1,1/4/2026\n"
    catalogue, [said] = loaded(tmp_path, {"b.csv": text})
    assert list(catalogue.entries) == ["march_3", "2_decoys"]
    assert "row 2, column C (lairs): the spreadsheet has turned this into a date" in said


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            'name,hp\n"Wolf,6\nRat,1\n',
            "b.csv:2:1: row 2 has a cell that starts with a double quote",
        ),
        ("name,hp\n#NAME?,6\n", "row 2, column A (name): this formula has failed"),
        ("name,hp\nWolf,1.200\n", '"1.200" could be 1200 or 1.2'),
        ("name;hp\nWolf;1,000\n", '"1,000" could be 1000 or 1'),
        ("name\thp\nWolf\t1.000\n", '"1.000" could be 1000 or 1'),
        ("name;hp\nWolf;2,5\n", 'expected a whole number, but found "2,5"'),
        ("name,hp,HP\nWolf,1,2\n", 'columns B and C are both "HP"'),
        ("name,Hit Pts\nWolf,1\nRat,2\n", 'no column for "hp" | Did you mean "Hit Pts"?'),
        (
            "Wolf,6\nRat,1\n",
            'has no column for any field of "creature" | Its columns are: Wolf, 6.',
        ),
        ("name,hp,secret\nWolf,1,perhaps\n", "column C (secret): expected true or false"),
        ("name,hp,Secret?\nWolf,1,yes\n", '"Secret?" does not make entries secret'),
        ("Beast,hp\nWolf,1\nRat,2\n", 'no column for "name" | If it is one of Beast, say which'),
        ("\n", "this sheet is empty"),
        ("name,hp\nLöwe,1\n".encode("cp1252"), 'not saved as UTF-8 | Save it again as "CSV UTF-8"'),
    ],
)
def test_a_sheet_that_cannot_be_read_for_sure_is_refused(text, said, tmp_path):
    catalogue, found = loaded(
        tmp_path, {"b.csv": text}, columns="{size:, flies:, lairs:}".replace(":", ": ")
    )
    assert (catalogue, len(found)) == (None, 1)
    assert said in found[0]


def test_a_field_without_a_column_is_a_warning_only_beside_a_column_without_a_field(tmp_path):
    assert entries(tmp_path, {"b.csv": "name,hp\nWolf,1\n"})
    files = {"b.csv": "name,hp,flies,lairs,Sise\nWolf,1,,,small\n"}
    catalogue, [said] = loaded(tmp_path, files)
    assert catalogue.entries["wolf"]["size"] == "medium"
    assert 'no column for "size", so each entry has its default | Did you mean "Sise"?' in said
    assert entries(tmp_path, files, columns="{size: Sise}")["wolf"]["size"] == "small"
    assert entries(tmp_path, files, columns="{size: }")["wolf"]["size"] == "medium"


def test_ids_secrets_and_items_that_follow(tmp_path):
    text = "Code,Name,hp,GM only\nw1,Wolf,1,\n,Große Kröte ✔️,２,x\n,भेड़िया,3,no\n"
    keys = {"columns": "{id: Code, secret: GM only}", "items": "{ox: {hp: 4}}"}
    catalogue, said = loaded(tmp_path, {"b.csv": text}, **keys)
    assert (list(catalogue.entries), said) == (["w1", "große_kröte", "भेड़िया", "ox"], [])
    assert catalogue.secret == {"große_kröte"}


def test_a_row_of_totals_is_not_taken_for_an_entry_in_silence(tmp_path):
    [said] = loaded(tmp_path, {"b.csv": "name,hp\nWolf,6\nRat,1\nTotal:,7\n"})[1]
    assert "row 4 looks like a sum" in said


def test_a_record_within_a_record_is_read_from_flat_columns(tmp_path):
    rules = (
        BEASTS
        + "      speed: pace\n  pace:\n    fields: {walk: 0..99, swim: {type: 0..99, default: 0}}\n"
    )
    for header, columns in [("Speed Walk,swim", "{}"), ("speed.walk,Wet", "{speed.swim: Wet}")]:
        found = entries(
            tmp_path, {"b.csv": f"name,hp,{header}\nEel,1,5,40\n"}, rules, columns=columns
        )
        assert found["eel"]["speed"] == {"walk": 5, "swim": 40}


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"from": "b.cvs"}, 'there is no file or folder "b.cvs" | Did you mean "b.csv"?'),
        ({"from": "../b.csv"}, "is outside the project"),
        ({"from": "."}, "holds the rules themselves"),
        ({"from": "b.xls"}, "can't be read from a file such as b.xls | Save it as .csv"),
        ({"sheet": "Beasts"}, "a .csv file has only one sheet"),
        ({"body": "name"}, '"body" is for a folder of notes'),
        ({"every": "size"}, '"from" or "every", not both'),
        ({"columns": "{hp: Helth}"}, 'b.csv has no column "Helth" | Did you mean "Health"?'),
        ({"columns": "{Health: hp}"}, 'The field comes first: write "hp: Health".'),
    ],
)
def test_a_wrong_declaration(keys, said, tmp_path):
    catalogue, found = loaded(tmp_path, {"b.csv": "name,Health\nWolf,1\n", "b.xls": "x"}, **keys)
    assert not catalogue
    assert any(said in each for each in found), found


@WORKBOOKS
def test_sheet_picks_a_sheet(name, saved, tmp_path):
    files = {name: saved({"Read me": [["Hello"]], "Wild Beasts": [*ROWS, ["Ox", "", "many"]]})}
    assert 'add "sheet: Wild Beasts"' in loaded(tmp_path, files, sheet="Read me")[1][0]
    assert loaded(tmp_path, files) == loaded(tmp_path, files, sheet="Wild Beasts")
    assert 'Did you mean "Wild Beasts"?' in loaded(tmp_path, files, sheet="Wild Bests")[1][0]
    [said] = loaded(tmp_path, files, sheet="wild beasts")[1]
    assert said.startswith(f'{name}:4:3: sheet "Wild Beasts", row 4, column C (Hit Points): ')


FORMULA = 'table:formula="of:=1"'
STORED = {
    "b.xlsx": [
        "><f>2*3</f><v>6.0000000000000009</v>",
        f's="{DATE_STYLE}"><v>46026</v>',
        't="e"><f>1/0</f><v>#DIV/0!</v>',
        "><f>2*3</f><v/>",
        't="str"><f>""</f><v></v>',
    ],
    "b.ods": [
        f'{FORMULA} office:value-type="float" office:value="6.0000000000000009"><text:p>6</text:p>',
        'office:value-type="date" office:date-value="2026-01-04"><text:p>4-Jan</text:p>',
        f'{FORMULA} office:value-type="string" office:string-value="" calcext:value-type="error">'
        "<text:p>#DIV/0!</text:p>",
        f"{FORMULA}>",
        f"{FORMULA}><text:p/>",
    ],
}


@WORKBOOKS
def test_a_formula_gives_its_value_and_a_failed_one_never_the_default(name, saved, tmp_path):
    rules = BEASTS.replace("label:", "default: 1, label:")
    rows = [["name", "hp"], *([f"e{n}", Xml(cell)] for n, cell in enumerate(STORED[name]))]
    said = loaded(tmp_path, {name: saved({"S": rows})}, rules)[1]
    assert [each.partition(" | ")[0] for each in said] == [
        f"{name}:3:2: row 3, column B (hp): the spreadsheet has turned this into a date,"
        " 2026-01-04",
        f"{name}:4:2: row 4, column B (hp): this formula has failed, and gives #DIV/0!",
        f"{name}:5:2: row 5, column B (hp): this formula's result was never saved",
    ]
    found = entries(tmp_path, {name: saved({"S": [*rows[:2], rows[-1]]})}, rules)
    assert [each["hp"] for each in found.values()] == [6, 1]


THREATS = BEASTS + "      threat: fraction\n      damage: {type: dice, default: d4}\n"
FLOAT = 'office:value-type="float" office:value='


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("b.csv", "hp,id,threat\n1,a,1/4\n1,b,0.333333333\n1,c,50%\n1,d,1.125"),
        ("b.csv", "hp;id;threat\n1;a;'1/4\n1;b;1/3\n1;c;5,0E-01\n1;d;1,125"),
        ("b.xlsx", [f's="{FRACTION_STYLE}"><v>0.25</v>', f's="{PERCENT_STYLE}"><v>0.5</v>']),
        ("b.ods", [f'{FLOAT}"0.25"><text:p> 1/4</text:p>', f'{FLOAT}"0.5"><text:p>50%</text:p>']),
    ],
)
def test_a_fraction_stays_one(name, cells, tmp_path):
    files = {name: cells}
    if isinstance(cells, list):
        threats = zip("abcd", [Xml(cells[0]), 1 / 3, Xml(cells[1]), 1.125], strict=True)
        rows = [["hp", "id", "threat"], *([1, *pair] for pair in threats)]
        files = {name: (xlsx if name == "b.xlsx" else ods)({"S": rows})}
    found = [each["threat"] for each in entries(tmp_path, files, THREATS).values()]
    assert found == [Fraction(1, 4), Fraction(1, 3), Fraction(1, 2), Fraction(9, 8)]
    assert list(map(Rational().printed, found)) == ["1/4", "1/3", "0.5", "1.125"]


def test_a_date_is_never_taken_for_a_roll_and_a_number_is_one(tmp_path):
    files = {"b.csv": "id,hp,threat,damage\na,1,1,3.0\nb,1,1,1d4 + 1\n"}
    assert [e["damage"] for e in entries(tmp_path, files, THREATS).values()] == ["3", "1d4 + 1"]
    [said] = loaded(tmp_path, {"b.csv": "id,hp,threat,damage\na,1,1,2026-01-04"}, THREATS)[1]
    assert "into a date" in said


def test_a_cell_merged_over_rows_holds_for_each(tmp_path):
    rows = [["name", "size", "hp"], ["Rat", "small", 1], ["Bat", "", 1], ["Ox", "", 9]]
    excel = xlsx({"S": rows}, '<mergeCells><mergeCell ref="B2:B3"/></mergeCells>')
    rows[1][1] = Xml(
        'table:number-rows-spanned="2" office:value-type="string"><text:p>small</text:p>'
    )
    for files in ({"b.xlsx": excel}, {"b.ods": ods({"S": rows})}):
        assert [e["size"] for e in entries(tmp_path, files).values()] == [
            "small",
            "small",
            "medium",
        ]


def repeated(rows, columns, inside='office:value-type="float" office:value="1">'):
    cell = (
        f'<table:table-cell table:number-columns-repeated="{columns}" {inside}</table:table-cell>'
    )
    return Xml(f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>')


def test_empty_cells_that_are_only_formatted_cost_nothing(tmp_path):
    calc = ods({"S": [*ROWS, repeated(1_048_000, 16_384, ">")]})
    excel = xlsx({"S": {**dict(enumerate(ROWS, 1)), 1_048_576: [Xml('s="1">')] * 26}})
    assert entries(tmp_path, {"b.ods": calc}) == entries(tmp_path, {"b.xlsx": excel}) == RIGHT


LONG = "x" * 30_000
TOO_MUCH = {
    "far.xlsx": (
        lambda: xlsx({"S": {1: HEADER, 1_048_576: [""] * 25 + [1]}}),
        "reaches to Z1048576, which is over the limit of 2,000,000 cells",
    ),
    "far.ods": (lambda: ods({"S": ROWS, "T": [repeated(10**6, 16_384)]}), "2,000,000 cells"),
    "packed.xlsx": (
        lambda: zipped({"xl/a.xml": bytes(limits.WORKBOOK_BYTES + 1)}),
        "unpacks to more",
    ),
    "shared.xlsx": (
        lambda: xlsx({"S": [[Xml('t="s"><v>0</v>')] * 20] * 100}, shared=[LONG]),
        "unpacks to more",
    ),
    "repeats.ods": (
        lambda: ods(
            {"S": [repeated(100, 20, f'office:value-type="string"><text:p>{LONG}</text:p>')]}
        ),
        "unpacks to more",
    ),
    "spaces.ods": (
        lambda: ods(
            {
                "S": [
                    [Xml(f'office:value-type="string"><text:p><text:s text:c="{10**9}"/></text:p>')]
                ]
            }
        ),
        "unpacks to more",
    ),
    "large.xlsx": (lambda: bytes(limits.FILE_BYTES + 1), "over the limit of 10 MB"),
    "large.csv": (lambda: bytes(limits.FILE_BYTES + 1), "over the limit of 10 MB"),
    "long.csv": (lambda: "name,hp\n" + "a,1\n" * 20_001, "over the limit of 20,000 entries"),
    "wide.csv": (lambda: "name,hp\n" + ("," * 20_000 + "\n") * 101, "2,000,000 cells"),
    "broad.csv": (lambda: "name,hp" + "," * 16_383, "16,384 columns"),
    "ancient.xlsx": (lambda: xlsx({"S": [[Xml(f's="{DATE_STYLE}"><v>-1e15</v>')]]}), "damaged"),
    "long.json": (lambda: str([{}] * 20_001), "over the limit of 20,000 entries"),
    "deep.json": (lambda: "[" * 100_000, "nested deeper"),
    "text.xlsx": (lambda: CLEAN, "is not the workbook it says"),
    "cut.xlsx": (lambda: SAVED["excel.xlsx"][:-40], "damaged"),
    "renamed.ods": (lambda: SAVED["excel.xlsx"], "is not the workbook it says"),
    "renamed.xlsx": (lambda: SAVED["calc.ods"], "is not the workbook it says"),
}


@pytest.mark.parametrize("name", TOO_MUCH)
def test_a_file_past_a_limit_or_damaged_is_refused(name, tmp_path):
    content, said = TOO_MUCH[name]
    catalogue, [found] = loaded(tmp_path, {name: content()})
    assert (catalogue, found.startswith(name), said in found) == (None, True, True), found
