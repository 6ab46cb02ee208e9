"""A claim covers each input that it leaves out, and one that was only tried never looks proved."""

import json
import re

import pytest
from pypdf import PdfReader

from helpers import project, run, write
from rulewright.checks.verdicts import Proved, Tried

RULES = """
title: Porters
scales: {tool: [rope, lamp, axe]}
records:
  porter:
    fields: {name: text, grit: 0..2, debts: {type: 0.., default: 0}}
  crew:
    fields: {porters: {list: porter}}
rules:
  act:
    inputs: {%s}
    steps: [%s]
"""
# The solver can't follow a sum through a loop, so this is true but can only be tried.
DOUBLED = (
    "loads: {list: 1..3}",
    "x = 0, {for: load, in: loads, do: [x += 2 * load]}",
    "always: x == 2 * sum(loads)",
)


def claimed(folder, inputs, steps, claim):
    page = f"# Porters\n\n```claim\ntext: Nobody collapses.\nrule: act\n{claim}\n```\n"
    return project(
        folder, {"content/rules.yaml": RULES % (inputs, steps), "content/index.md": page}
    )


def report(folder):
    found = json.loads(run("check --json", folder).stdout)
    on_page = [
        [each for each in found[key] if each["path"].endswith(".md")]
        for key in ("problems", "notes")
    ]
    return found["ok"], *on_page


@pytest.mark.parametrize(
    ("inputs", "steps", "claim", "smallest"),
    [
        ("loads: {list: 1..3}", "x = sum(loads)", "never: x > 4", "loads=[2, 3]"),
        ("loads: {list: 1..3, size: 0..9}", "x = sum(loads)", "never: x == 27", "[3, 3, 3, 3, 3"),
        (
            "loads: {list: 1..1}",
            "x = count(loads)",
            "always: x < 40",
            "loads=[" + "1, " * 39 + "1]",
        ),
        ("kit: {list: tool}", "'x = count(kit, \"axe\")'", "always: x < 2", "kit=[axe, axe]"),
        ("kit: {list: text}", 'x = "oil" in kit', "never: x", "kit=[oil]"),
        ("loads: {list: 1..3, size: 2..2}", "'x = loads[1] - loads[2]'", "always: x < 2", "[3, 1]"),
        ("loads: {list: 1..3}", "'x = loads == [2, 1]'", "never: x", "loads=[2, 1]"),
        ("word: text", 'x = word == "swordfish"', "never: x", "word=swordfish"),
        ("word: text", 'x = word == ""', "always: x", "word=a"),
        ("n: {type: number, default: 0}", "x = n + d6", "always: x <= 6", "n=1 and the dice [6]"),
        ("n: {type: number, default: 0}", "x = n", "always: x > -12345", "n=-12345"),
        ("n: {type: 0.., default: 3}", "x = n", "never: x == 0", "n=0"),
        ("one: porter", "x = one.debts", "always: x < 700", "one.debts=700"),
        ("crew: crew", "x = count(crew.porters)", "always: x < 2", "crew.porters={a: {"),
        (
            "all: {list: porter}",
            "x = 0, {for: one, in: all, do: [x += one.grit]}",
            "always: x < 3",
            'grit: 1, debts: 0}, b: {name: "", grit: 2',
        ),
        (
            "all: {list: porter}",
            "x = 0, {for: one, in: all, do: [x += one.grit]}",
            "always: x < 100",
            '"50": {name: "", grit: 2, debts: 0}}.',
        ),
        ("loads: {list: 1..3}", "require: count(loads) > 2", "refused: true", "loads=[1, 1, 1]"),
    ],
)
def test_the_smallest_input_against_a_claim_is_found(inputs, steps, claim, smallest, tmp_path):
    ok, (problem,), _ = report(claimed(tmp_path, inputs, steps, claim))
    assert (ok, problem["message"]) == (False, "this claim is false: Nobody collapses.")
    assert smallest in problem["fix"].splitlines()[0]
    replay = re.search(r"rulewright (roll .*)", problem["fix"])[1]
    assert run(replay, tmp_path).exit_code == 0


@pytest.mark.parametrize(
    ("inputs", "steps", "claim"),
    [
        ("loads: {list: 1..3}", "x = sum(loads)", "never: x > 4"),
        ("word: text", 'x = word == "swordfish"', "never: x"),
        ("n: {type: number, default: 2}", "x = n", "always: x == 2"),
        ("crew: crew", "x = count(crew.porters)", "always: x == 0"),
    ],
)
def test_the_advice_on_a_claim_about_a_default_mends_it(inputs, steps, claim, tmp_path):
    _, (problem,), _ = report(claimed(tmp_path, inputs, steps, claim))
    advice = problem["fix"].partition("alone, add: ")[2]
    assert report(claimed(tmp_path, inputs, steps, f"{claim}\nwith: {{{advice}}}")) == (
        True,
        [],
        [],
    )


@pytest.mark.parametrize(
    ("inputs", "steps", "claim"),
    [
        ("loads: {list: 1..3, size: 0..4}", "x = sum(loads)", "always: x <= 12"),
        ("loads: {list: 1..3}", "x = sum(loads)", "always: x >= count(loads)"),
        ("loads: {list: 1..3}", "x = sum(loads)", "sometimes: x == 100"),
        ("loads: {list: 1..3, size: 0..30}", "x = sum(loads)", "never: x * x == 50"),
        (
            "loads: {list: 1..3}",
            "'x = count(loads, 1) + count(loads, 2)'",
            "never: x > count(loads)",
        ),
        ("n: {type: number, default: 0}", "x = n + d6", "always: x > n"),
        ("name: text, n: 0..2", "x = n, {say: '{name} waits.'}", "always: x <= 2"),
    ],
)
def test_a_true_claim_about_endless_inputs_is_proved(inputs, steps, claim, tmp_path):
    _, problems, notes = report(claimed(tmp_path, inputs, steps, claim))
    assert (problems, notes) == ([], [])


def test_an_entry_that_a_claim_names_may_have_others_beside_it(tmp_path):
    given = "\nwith: {crew.porters.al.grit: 1}"
    claimed(tmp_path, "crew: crew", "x = crew.porters.al.grit", f"always: x == 1{given}")
    assert report(tmp_path)[1] == []
    claimed(tmp_path, "crew: crew", "x = count(crew.porters)", f"always: x == 1{given}")
    assert "this claim is false" in report(tmp_path)[1][0]["message"]


def test_check_says_what_was_tried_and_says_it_again_from_the_cache(tmp_path):
    claimed(tmp_path, *DOUBLED)
    assert run("build --no-pdf", tmp_path).exit_code == 0
    page = tmp_path / "content/index.md"
    page.write_text(page.read_text().replace("\n\n", "\n\nMoved down.\n\n", 1))
    ok, problems, (note,) = report(tmp_path)
    assert (ok, problems, note["line"]) == (True, [], 6)
    assert note["message"] == "this claim is tried, not proved: Nobody collapses."
    lists = sum(3**length for length in range(8))
    assert "lists up to 7 long" in note["fix"]
    assert int(re.search(r"tried, (\d+) in all", note["fix"])[1]) >= lists
    said = run("check", tmp_path).stdout
    assert "lists up to 7 long" in said and "1 claim could be only tried, not proved" in said


@pytest.mark.slow
def test_a_tried_claim_has_no_tick_on_the_site_or_in_the_book(tmp_path):
    claimed(tmp_path, *DOUBLED)
    # A project's own template from before there were tried claims.
    write(tmp_path, {"templates/figures/claim.html": "<p>{{ text }} ✓</p>"})
    assert run("build", tmp_path).exit_code == 0
    book = PdfReader(next((tmp_path / "site").rglob("rulebook*.pdf")))
    printed = " ".join(" ".join(page.extract_text().split()) for page in book.pages)
    for text in (printed, (tmp_path / "site/index.html").read_text()):
        assert "Tried, not proved." in text and "lists up to 7 long" in text
        assert "✓" not in text


def test_what_was_only_tried_is_never_published_as_false_or_as_happening(tmp_path):
    inputs, steps, always = DOUBLED
    for claim in (f"{always}\nholds: false", "sometimes: x == 7"):
        ok, (problem,), _ = report(claimed(tmp_path, inputs, steps, claim))
        assert not ok and problem["message"].startswith("no case was found")


def test_a_tried_verdict_has_nothing_to_mistake_for_a_proof():
    assert not hasattr(Tried(1, {}), "holds") and not issubclass(Tried, Proved)
