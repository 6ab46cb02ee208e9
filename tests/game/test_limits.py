"""Past a limit, the real command refuses in words, within a 2 GB memory cap."""

import resource
import subprocess
import sys

import pytest

from game.loading import with_steps
from helpers import CHECKOUT, write
from rulewright.support import limits

ALIASES = "values:\n  a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"  a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]\n" for n in range(1, 9)
)
CALLS = "rules:\n  act: {steps: [r0()]}\n  r30: {}\n" + "".join(
    f"  r{n}: {{steps: [r{n + 1}()]}}\n" for n in range(30)
)
SPREAD = ["a = d1000", "b = d1000", "c = d1000", "result = a * b * c + a - b + c"]
TOO_MUCH = {
    "file size": ("odds", "#" * 10_000_001, "10 MB"),
    "nesting": ("odds", "values:\n  a: " + "[" * 100_000, "60 levels"),
    "aliases": ("odds", ALIASES, "aliases"),
    "brackets": ("odds", with_steps("x = " + "(" * 5000), "100 levels"),
    "long sum": ("odds", with_steps("x = " + "1 + " * 5000 + "1"), "several steps"),
    "calls": ("odds", CALLS, "20 levels"),
    "dice": ("odds", with_steps("x = 1000000000d6"), "fewer dice"),
    "sides": ("odds", with_steps("x = d1000000000"), "smaller die"),
    "repeats": ("odds", with_steps("x = 0", "{repeat: 99999, do: [x += 1]}"), "fewer times"),
    "digits": ("odds", with_steps("x = " + "9" * 5000), "30 digits"),
    "growth": ("odds", with_steps("x = 2", "{repeat: 99, do: [x = x * x]}"), "30 digits"),
    "range": ("odds", with_steps("{for: n, in: 1..99999999, do: [result = n]}"), "10,000"),
    "states": ("odds", with_steps(*SPREAD), 'odds of "act" take more work'),
    "large sum": ("odds", with_steps("x = 1000d10000"), 'odds of "act" take more work'),
    "large keep": ("odds", with_steps("x = 900d100kh450"), 'odds of "act" take more work'),
    "steps": (
        "roll",
        with_steps("x = 0", "{repeat: 9999, do: [{repeat: 9999, do: [x += 1]}]}"),
        '"act" takes more than',
    ),
}


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))


@pytest.mark.parametrize(("command", "rules", "said"), TOO_MUCH.values(), ids=TOO_MUCH)
def test_past_a_limit(command, rules, said, tmp_path):
    done = subprocess.run(
        [sys.executable, "-m", "rulewright", command, "act"],
        cwd=write(tmp_path, {"rules.yaml": rules}),
        preexec_fn=cap_memory,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout) == (1, "")
    assert said in done.stderr
    assert "Traceback" not in done.stderr


def test_the_manual_states_each_limit():
    manual = (CHECKOUT / "docs" / "limits.md").read_text(encoding="utf-8")
    rows = [[cell.strip(" `") for cell in line.split("|")] for line in manual.splitlines()]
    stated = {row[3]: row[2] for row in rows if len(row) == 5 and row[3].isupper()}
    assert stated == {name: f"{n:,}" for name, n in vars(limits).items() if name.isupper()}
