"""The right answers in tests/cases, which were worked out apart from the engine."""

import json
import shlex

import pytest
import yaml

from helpers import CASES, run

EXPECTED = yaml.safe_load((CASES / "expected.yaml").read_bytes())


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["run"])
def test_odds(case):
    game = ["--game", CASES / case["game"]] if "game" in case else []
    result = run(["odds", *shlex.split(case["run"]), *game, "--json"])
    found = [[row["value"], row["chance"]] for row in json.loads(result.stdout)["odds"]]
    assert sorted(map(json.dumps, found)) == sorted(map(json.dumps, case["odds"]))
