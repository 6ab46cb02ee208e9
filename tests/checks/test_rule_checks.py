"""`rulewright check` explores each rule over its declared inputs."""

import json
import re
import shlex

import pytest

from helpers import project, run

HERO = "records:\n  hero:\n    fields: {grit: 0..3}\n"


def checked(folder, rules, *flags, **pages):
    project(
        folder, {"content/rules.yaml": rules, **{f"content/{n}.md": t for n, t in pages.items()}}
    )
    result = run(["check", "--json", *flags], folder)
    report = json.loads(result.stdout)
    assert result.exit_code == (0 if report["ok"] else 1)
    return report


def rule(inputs, *steps, outcomes="{}"):
    lines = "".join(f"      - {step}\n" for step in steps)
    return f"rules:\n  act:\n    inputs: {inputs}\n    outcomes: {outcomes}\n    steps:\n{lines}"


@pytest.mark.parametrize(
    ("rules", "line", "said", "replay"),
    [
        (
            rule("{n: 1..3}", "x = d6 + n", outcomes="{a: {when: x < 8}, b: {when: x > 8}}"),
            4,
            "no outcome fits",
            "act n=3 --dice 5",
        ),
        (
            rule("{hero: hero}", "hero.grit += d2 - 1") + HERO,
            6,
            "would be 4, which is outside 0..3",
            "act hero.grit=3 --dice 2",
        ),
        (
            rule("{n: 1..3}", "x = cost[n]") + "values: {cost: {1: 5, 2: 7}}",
            6,
            'has no "3"',
            "act n=3",
        ),
        (rule("{}", "x = 6 / (2d6 - 12)"), 6, "divides by zero", "act --dice 6,6"),
        (rule("{n: 0..}", "x = 1 / (n - 500)"), 6, "divides by zero", "act n=500"),
    ],
)
def test_a_fault_comes_with_the_command_that_replays_it(rules, line, said, replay, tmp_path):
    problems = checked(tmp_path, rules)["problems"]
    (problem,) = [each for each in problems if each["severity"] == "error"]
    assert (problem["path"], problem["line"]) == ("content/rules.yaml", line)
    assert said in problem["message"]
    command = re.search("rulewright (roll .*)", problem["fix"])[1]
    assert command == f"roll {replay} --game content"
    replayed = run(shlex.split(command), tmp_path)
    assert (replayed.exit_code, said in replayed.stderr) == (1, True)


def test_what_a_require_refuses_is_no_fault(tmp_path):
    rules = rule("{hero: hero}", "require: hero.grit < 3", "hero.grit += d2 - 1") + HERO
    assert checked(tmp_path, rules) == {"ok": True, "problems": [], "notes": []}


@pytest.mark.parametrize(
    ("roll", "rows", "said"),
    [
        ("d6", "{1-2: a, 5-6: b}", "no row for a roll of 3 to 4"),
        ("d6", "{1-4: a, 4-6: b}", "overlaps the one on line 2, on a roll of 4"),
        ("2d6", "{1: a, 2+: b}", "can't be rolled"),
        ("d66", "{11-36: a, 37-40: b, 41-66: c}", "can't be rolled"),
    ],
)
def test_a_table_needs_one_row_for_each_roll(roll, rows, said, tmp_path):
    report = checked(tmp_path, f"tables:\n  omens: {{roll: {roll}, rows: {rows}}}")
    assert [said in problem["message"] for problem in report["problems"]] == [True]


def test_warnings_fail_only_a_strict_check(tmp_path):
    outcomes = "{a: {when: x > 6}, b: }"
    rules = rule("{idle: flag}", "x = d6", outcomes=outcomes) + "values: {spare: 1, quoted: 2}"
    report = checked(tmp_path, rules, index="It is `calc: quoted`.")
    assert report["ok"]
    assert [problem["message"] for problem in report["problems"]] == [
        'nothing reads the input "idle" of "act"',
        'the outcome "a" can never happen',
        'nothing reads the value "spare"',
    ]
    assert not checked(tmp_path, rules, "--strict")["ok"]


def test_a_million_inputs_are_checked_whole_by_reasoning(tmp_path):
    inputs, outcomes = "{a: 1..100, b: 1..100, c: 1..100}", "{y: {when: x == %d}, n: }"
    report = checked(tmp_path, rule(inputs, "x = a + b + c", outcomes=outcomes % 77), "--strict")
    assert (report["ok"], report["notes"]) == (True, [])
    report = checked(tmp_path, rule(inputs, "x = a + b + c", outcomes=outcomes % 301))
    assert [each["message"] for each in report["problems"]] == ['the outcome "y" can never happen']


def test_a_fault_far_from_every_edge_is_found(tmp_path):
    report = checked(tmp_path, rule("{a: 0.., b: 0..}", "x = 1 / (3 * a + 2 * b - 7777)"))
    a, b = (int(re.search(rf"{name}=(\d+)", report["problems"][0]["fix"])[1]) for name in "ab")
    assert 3 * a + 2 * b == 7777


def test_a_name_that_decides_nothing_leaves_a_rule_wholly_checked(tmp_path):
    steps = ("x = d6 + nerve", "say: '{name} rolls {x}.'")
    rules = rule("{name: text, nerve: 0..2}", *steps, outcomes="{y: {when: x > 4}, n: }")
    assert checked(tmp_path, rules, "--strict") == {"ok": True, "problems": [], "notes": []}


def test_an_input_that_only_a_block_reads_is_read(tmp_path):
    rules = rule("{bonus: 0..2, spare: 0..2}", "x = d6")
    page = "```odds\nrule: act\nof: x + bonus\nwith: {bonus: 1, spare: 0}\n```"
    messages = [each["message"] for each in checked(tmp_path, rules, index=page)["problems"]]
    assert messages == ['nothing reads the input "spare" of "act"']


def test_too_many_inputs_are_reported_as_partly_checked(tmp_path):
    step = "{for: load, in: loads, do: [x += load * 2]}"
    rules = rule("{loads: {list: 1..3}}", "x = 0", step, outcomes="{y: {when: x == 77}, n: }")
    report = checked(tmp_path, rules, "--strict")
    assert report["ok"]
    assert '"act" is partly checked' in report["notes"][0]["message"]
    assert "1 rule could be only partly checked" in run("check", tmp_path).stdout


@pytest.mark.parametrize(
    ("step", "rare"),
    [
        ("x = count([0, 300, 900, 7001], 0..far) * count([far, 7001], 7001..7001)", "x == 8"),
        ("x = [far, 0, 2 * far][place]", "x == 14002 and far != 14002"),
    ],
)
def test_a_short_list_is_followed_whatever_is_looked_up_in_it(tmp_path, step, rare):
    outcomes = f"{{rare: {{when: {rare}}}, negative: {{when: x < 0}}, usual: }}"
    report = checked(
        tmp_path, rule("{far: 0.., place: 1..3}", step, "y = place", outcomes=outcomes)
    )
    assert report["notes"] == []
    assert [each["message"] for each in report["problems"]] == [
        'the outcome "negative" can never happen'
    ]


def test_coverage_lists_the_outcomes_that_no_example_shows(tmp_path):
    rules = rule("{}", "x = d6", outcomes="{high: {when: x > 3}, low: }")
    page = "```example\nrule: act\nexpect: {outcome: low}\n```"
    coverage = checked(tmp_path, rules, "--coverage", index=page)["coverage"]
    assert [each["message"] for each in coverage] == ['no example shows "high" of "act"']


def test_one_run_reports_on_rules_pages_and_campaigns(tmp_path):
    project(tmp_path, {"content/campaigns/c.yaml": "cast: {al: {type: hero, grit: 9}}"})
    rules = rule("{hero: hero}", "hero.grit += 1") + HERO
    report = checked(tmp_path, rules, index="See [this](nowhere.md).")
    paths = ["content/campaigns/c.yaml", "content/index.md", "content/rules.yaml"]
    assert [problem["path"] for problem in report["problems"]] == paths
    assert not (tmp_path / "site").exists()
