"""The warning about an option that best play never takes."""

import pytest

from helpers import project, run


def warnings(folder, inputs, options, aim, before="x = 0"):
    rules = (
        f"rules:\n  pick:\n    inputs: {inputs}\n    aim: {aim}\n"
        f"    steps:\n      - {before}\n      - choose: k\n        from: {options}\n"
    )
    result = run(
        "check", project(folder, {"content/rules.yaml": rules, "content/index.md": "# A game\n"})
    )
    assert result.exit_code == 0, result.output
    return [
        line.partition("warning: ")[2] for line in result.output.splitlines() if "warning: " in line
    ]


@pytest.mark.parametrize(
    ("inputs", "options", "aim", "before", "unused"),
    [
        ("{}", '["hide", "run"]', 'k == "run"', "x = 0", '"hide" is'),
        ("{}", "1..4", "k", "x = 0", "1, 2 and 3 are"),
        # Each end is best for some input or some roll, and the middle never is.
        ("{n: 0..1}", "1..3", "k * (2 * n - 1)", "x = 0", "2 is"),
        ("{}", "1..3", "k * (2 * x - 3)", "x = d2", "2 is"),
        (
            "{n: 0..1}",
            '(["a", "b"] if n == 1 else ["a", "c"])',
            'k == "a"',
            "x = 0",
            '"c" and "b" are',
        ),
    ],
)
def test_it_names_the_options(tmp_path, inputs, options, aim, before, unused):
    found = warnings(tmp_path, inputs, options, aim, before)
    assert found == [f'{unused} never the best choice for "k"']


@pytest.mark.parametrize(
    ("inputs", "options", "aim", "before"),
    [
        # They tie where n is 0.
        ("{n: 0..1}", "1..3", "k * n", "x = 0"),
        # Only one input of many makes 1 the best.
        ("{n: 0..40}", "1..2", "k * (-1 if n == 23 else 1)", "x = 0"),
        # Inputs and explosions that go on for ever can't all be tried.
        ("{n: number}", "1..2", "k * (-1 if n * n == 15129 else 1)", "x = 0"),
        ("{}", "1..2", "k * (-1 if x > 100 else 1)", "x = d6!!"),
        ("{}", "subsets(x)", "sum(k)", "x = 2d6"),
    ],
)
def test_it_says_nothing_that_it_does_not_know(tmp_path, inputs, options, aim, before):
    assert warnings(tmp_path, inputs, options, aim, before) == []
