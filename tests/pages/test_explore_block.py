"""What an explore block accepts and refuses, what its data holds, and what it leaves for paper."""

import html
import json
import re

import pytest

from pages.rendering import checked, html_of

RULES = """
    values: {edge: 1}
    scales: {light: [dark, dim, bright]}
    records:
      hero: {fields: {name: text, wits: 1..9, luck: {type: 0..3, default: 1}}}
    rules:
      peer:
        inputs: {hero: hero, light: {type: light, default: dim}, far: {type: 0.., default: 0}}
        steps: [result = d6 + hero.wits + hero.luck + edge + rank(light) - far]
        outcomes: {seen: {when: result > 10}, missed: }
      vast:
        inputs: {a: 1..199, b: 1..199}
        steps: [result = a + b]
      spread:
        inputs: {a: 1..99, b: 1..99}
        steps: [result = d20 + a + b]
"""


def files(body):
    return {"rules.yaml": RULES, "index.md": f"# Page\n\n```explore\n{body}\n```\n"}


def errors(folder, body):
    problems = checked(folder, files(body)).problems.errors
    return [f"{each.where.line}:{each.where.column}: {each.message}" for each in problems]


def page(folder, body):
    result = checked(folder, files(body))
    assert not result.problems.errors
    return html_of(result)


def controls(page):
    """Each control's name, with the choice that it starts at."""
    found = re.findall(r"data-input=\"(.*?)\" data-start=\"(\d+)\" data-values=(.)(.*?)\3", page)
    return {name: json.loads(html.unescape(values))[int(at)] for name, at, _, values in found}


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("rule: peer", {"hero.wits": "5", "hero.luck": "1", "light": "dim"}),
        ("rule: peer\ninputs: [hero]", {"hero.wits": "5", "hero.luck": "1"}),
        ("rule: peer\nwith: {hero: {wits: 2, luck: 0}}", {"light": "dim"}),
        (
            "rule: peer\nwith: {hero.wits: 2}\nstart: {light: bright}",
            {"hero.luck": "1", "light": "bright"},
        ),
        ("rule: peer\ninputs: [hero.wits]\nstart: {hero.wits: 03}", {"hero.wits": "3"}),
        ("rule: peer\nwith: {hero.wits: 2}\ninputs: {values.edge: 0..4}", {"values.edge": "1"}),
        ("dice: 2d6!", {}),
        ("dice: 2d6\nof: {Hit: result > 7}", {}),
    ],
)
def test_controls_and_where_they_start(tmp_path, body, expected):
    assert controls(page(tmp_path, body)) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("rule: vast", "4:7: these inputs have 39,601 combinations, over the limit of 20,000"),
        ("rule: spread", "4:7: these inputs have about 196,000 results between them, over the"),
        ("rule: peer\ntable: [lihgt]", '5:9: "lihgt" has no control here'),
        (
            "rule: peer\ninputs: {hero.wits: 1..3}\ntable: {hero.wits: 4}",
            '6:9: "4" is not a choice',
        ),
        ("rule: peer\nalso: light", '5:7: "also" takes tests and numbers, but this is'),
        ("rule: peer\ninputs: [light, light]", '5:17: "light" is varied twice'),
        ("rule: peer\nstart: {lihgt: dim}", '5:9: "lihgt" has no control here'),
        ("rule: peer\nstart: {light: dusk}", '5:16: "dusk" is not a choice of "light"'),
        ("rule: peer\nof: {A: result, B: far}", "5:5: an explore block gives the odds of one"),
        ("rule: peer\nrows: light", '5:1: "rows" is not a key of an explore block'),
        ("rule: vast\nwith: {a: 250}", "5:11: "),
    ],
)
def test_a_mistake_is_named_at_its_place(tmp_path, body, expected):
    [message] = errors(tmp_path, body)
    assert message.startswith(expected)


@pytest.mark.slow
def test_too_much_data_is_refused(tmp_path):
    [message] = errors(tmp_path, "dice: 300d6")
    assert re.search(r"would put [\d,]+ kB of data in the page, over the limit of 500 kB", message)


def test_a_long_table_changes_one_input_at_a_time(tmp_path):
    shown = page(tmp_path, "rule: peer\ninputs: [hero.wits, hero.luck, light]")
    table = shown.partition("rw-explore-table")[2].partition("<tbody>")[2]
    assert table.count("<tr") == 1 + (9 - 1) + (4 - 1) + (3 - 1)
    assert "Each row changes one input" in table


def test_an_author_says_what_the_table_varies(tmp_path):
    shown = page(tmp_path, "rule: peer\ntable: {hero.wits: [2, 5]}")
    table = shown.partition("rw-explore-table")[2]
    # A d6 must beat 10, less wits, and 4 for luck, edge and dim light.
    assert re.findall(r'<data [^>]*value="(.*?)"', table) == ["1/3", "2/3", "5/6", "1/6"]
    assert "Luck: 1 · Light: Dim" in table and ">Luck<" not in table


def test_fields_get_no_controls_unasked_where_each_case_has_many_results(tmp_path, monkeypatch):
    monkeypatch.setattr("rulewright.figures.explorer.explorer._UNASKED_ROLLS", 6 * 9 * 3)
    assert list(controls(page(tmp_path, "rule: peer\nof: result"))) == ["hero.wits", "light"]
