"""Each mistake is reported at its place, with its cause and its fix."""

import pytest

from game.loading import FIRST_STEP, load, problems_in, with_steps
from helpers import project, run, write


@pytest.mark.parametrize(
    ("step", "at", "said"),
    [
        ("x = hero.girt", "girt", 'Did you mean "grit"?'),
        ("x = bonsu.low", "bonsu", 'Did you mean "bonus"?'),
        ("x = grit", "grit", "Did you mean hero.grit?"),
        ("x = hihgest(2d6)", "hihgest", 'Did you mean "highest"?'),
        ("x = helper(levl=1)", "levl", 'Did you mean "level"?'),
        ("x = helper()", "helper", 'needs "level"'),
        ("x = helper(2)", "2", "needs a name"),
        ('x = false and helper(level=1).outcome == "sucess"', '"sucess', 'mean "success"?'),
        ('hero.mood = "gald"', '"gald', 'Did you mean "glad"?'),
        ('x = bonus["hihg"]', '"hihg', 'Did you mean "high"?'),
        ("x = hero.mood == glad", "glad", 'put it in quotes: "glad"'),
        ("{if: hero.grit = 1, then: [x = 1]}", "= 1,", "write =="),
        ("hero.grit == 1", "hero", "write a single ="),
        ("x = 1 < hero.grit < 3", "< 3", "can't be chained"),
        ("x = hero.grit => 2", "=>", "Write >="),
        ("x = 2 d6", "d6", "no spaces"),
        ("x = 4d6kh3!", "!", "Write the ! first"),
        ("x = d0", "d0", "can't have 0 sides"),
        ("x = d1!", "d1", "for ever"),
        ("x = hero.mood + 1", "mood", "rank(word)"),
        ("x = hero.grit and true", "grit", "Compare it with something"),
        ("x = (1 + 2", "2", 'expected ")"'),
        ('x = "open', '"open', "never closed"),
        ("bonus.low = 1", "low", "constants"),
        ("x = act(hero=hero)", "act", "may not call itself"),
        ("x: 3", "x", "write x = 3"),
        ("{fi: true, then: [x = 1]}", "fi", "not a kind of step"),
        ("say: Roll #2 is next", "#2", "cuts this text short"),
        ("say: 'You roll {d6}'", "'You", "may not roll dice"),
        ("say: Hit: 3", ": 3", "put the whole value in quotes"),
        ("say: *bold* move", "*", "single quotes"),
        ("say: > quoted", "q", "single quotes"),
    ],
)
def test_a_mistake_in_a_step(step, at, said, tmp_path):
    (problem,) = problems_in(tmp_path, with_steps(step))
    assert said in f"{problem.message} {problem.fix}"
    assert problem.where.line == FIRST_STEP
    assert problem.where.source_line[problem.where.column - 1 :].startswith(at[0])
    assert abs(problem.where.column - 9 - step.index(at)) <= 1


@pytest.mark.parametrize(
    ("rules", "line", "said"),
    [
        ("title: A\nrulse: {}", 2, 'Did you mean "rules"?'),
        ("values:\n  a: 1\n  a: 2", 3, "given twice, first on line 2"),
        ("format: 2", 1, "Upgrade Rulewright"),
        ("rules:\n\thit: {}", 2, "tabs"),
        ("rules:\n\u00a0\u00a0hit: {}", 2, "non-breaking space"),
        ("title:\u00a0A\nrules: {}", 1, "non-breaking space"),
        ("```yaml\ntitle: A\n```", 1, "code fence"),
        ("title: A\n---\ntitle: B", 2, "second YAML document"),
        ("- title: A", 1, "expected names with values"),
        ("title: Caf\xe9".encode("latin-1"), 1, "UTF-8"),
        ("title: A".encode("utf-16"), 1, "UTF-8"),
        ("records:\n  a:\n    fields: {b: 1-20}", 3, "1..20"),
        ("records:\n  a:\n    fields: {b: int}", 3, '"number"'),
        ("records:\n  a:\n    fields: {b: {type: 1..3, default: 4}}", 3, "outside 1..3"),
        ("records:\n  a:\n    fields: {b: {type: text, secrte: true}}", 3, '"secret"'),
        ("records:\n  a:\n    fields: {b: a}", 3, "inside itself"),
        ("records:\n  a:\n    fields: {hit points: 0..}", 3, '"hit_points"'),
        ("scales:\n  a: [x, y, x]", 2, "twice"),
        ("rules:\n  a:\n    outcomes:\n      b: {when: max(1, 2) > 1}", 4, "a comma inside"),
        ("rules:\n  a:\n    outcomes:\n      b: {when: d6 > 1}", 4, "may not roll dice"),
        ("rules:\n  a:\n    steps:\n    - {if: d2 > 1, then: [x = 1]}\n    - y = x", 5, "branch"),
        ("tables:\n  a: {roll: d6, rows: {6-1: x}}", 2, "low to high"),
        ("include: [nowhere.yaml]", 1, "can't read nowhere.yaml"),
        ("include: [rules.yaml]", 1, "part of this game already"),
        ("include: [../beside.yaml]", 1, "outside the project"),
    ],
)
def test_a_mistake_in_the_file(rules, line, said, tmp_path):
    (problem,) = problems_in(tmp_path, rules)
    assert said in f"{problem.message} {problem.fix}"
    assert problem.where.line == line


def test_an_include_can_t_follow_a_link_out_of_the_project(tmp_path):
    write(tmp_path, {"beside.yaml": "values: {a: 1}", "game/own.yaml": "values: {b: 2}"})
    (tmp_path / "game" / "link.yaml").symlink_to(tmp_path / "beside.yaml")
    assert load(tmp_path / "game", "include: [own.yaml]").odds("b").mean == 2
    (problem,) = problems_in(tmp_path / "game", "include: [link.yaml]")
    assert "outside the project" in problem.message


def test_one_run_reports_every_problem_and_none_that_only_follows_from_another(tmp_path):
    steps = ["x = hero.girt", "y = x + 1", "z = nothing", "hero.mood = 3"]
    lines = [problem.where.line for problem in problems_in(tmp_path, with_steps(*steps))]
    assert lines == [FIRST_STEP, FIRST_STEP + 2, FIRST_STEP + 3]


def test_a_problem_is_shown_with_its_line_on_standard_error(tmp_path):
    project(tmp_path, {"content/rules.yaml": with_steps("x = hero.girt")})
    result = run("odds act --json", tmp_path)
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.splitlines() == [
        f'content/rules.yaml:{FIRST_STEP}:18: "girt" is not a field of "hero"',
        "          - x = hero.girt",
        "                     ^",
        '  Did you mean "grit"?',
    ]
