"""`check` agrees with plain Python that runs small random rules on every input and every die."""

import json
import random
import shlex
from itertools import product

import pytest
import yaml

from helpers import project, run

pytestmark = pytest.mark.slow

# Each is the same in Rulewright's language and, with these functions, in Python.
FUNCTIONS = {"count": lambda items, *one: items.count(*one) if one else len(items)}
NUMBERS = ["a", "n", "die", "1", "2", "sum(loads)", "count(loads)", "count(loads, 2)"]
TESTS = ['word == "axe"', 'word != ""', "a in loads", "n in loads", "flag"]
KINDS = ("always", "never", "sometimes")


def number(chance, names, depth):
    if not depth:
        return chance.choice(names)
    one, other = (number(chance, names, chance.randrange(depth)) for _ in range(2))
    forms = ["({} + {})", "({} - {})", "({} * {})", "min({}, {})", "max({}, {})", "abs({} - {})"]
    return chance.choice([*forms, f"({{}} if {chance.choice(TESTS)} else {{}})"]).format(one, other)


def condition(chance, names):
    sign = chance.choice(["<", "<=", "==", "!=", ">"])
    compared = f"{number(chance, names, chance.randint(0, 1))} {sign} {chance.randint(-2, 9)}"
    return chance.choice([compared, compared, f"{compared} or {chance.choice(TESTS)}"])


class Rule:
    def __init__(self, chance, is_bounded):
        self.is_bounded, self.x = is_bounded, number(chance, NUMBERS, 2)
        self.allowed = chance.choice(["a >= 0", "a > 0", "count(loads) != 1"])
        self.divisor = chance.choice(["1", f"x - {chance.randint(3, 12)}"])
        self.high = condition(chance, ["x"])

    def written(self, divisor="1"):
        inputs = {
            "a": "0..2",
            "flag": "flag",
            "n": {"type": "-2..3" if self.is_bounded else "number", "default": 0},
            "loads": {"list": "1..3", "size": "0..3" if self.is_bounded else "0.."},
            "word": "text",
        }
        steps = ["die = d3 + 0", {"require": self.allowed}, f"x = 0 + {self.x}"]
        outcomes = {"high": {"when": self.high}, "low": {}}
        rule = {"inputs": inputs, "steps": [*steps, f"y = 1 / ({divisor})"], "outcomes": outcomes}
        return yaml.safe_dump({"rules": {"act": rule}}, sort_keys=False, width=1000)

    def played(self, **given):
        names = FUNCTIONS | {"flag": False, "n": 0, "loads": [], "word": ""} | given
        return names | {"x": eval(self.x, names)} if eval(self.allowed, names) else None

    def plays(self):
        """All there are, if the rule is bounded: words that it doesn't name are all alike."""
        lists = [list(each) for size in range(4) for each in product([1, 2, 3], repeat=size)]
        every = product(range(3), [False, True], range(-2, 4), lists, ["", "axe", "z"], [1, 2, 3])
        keys = ("a", "flag", "n", "loads", "word", "die")
        return list(filter(None, (self.played(**dict(zip(keys, v, strict=True))) for v in every)))

    def replayed(self, fix):
        """The play that the message's command gives."""
        words = shlex.split(next(x for x in fix.splitlines() if x.startswith("rulewright roll")))
        given = {"a": 0, "die": int(words[words.index("--dice") + 1])}
        for name, _, value in (word.partition("=") for word in words if "=" in word):
            given[name] = value if name == "word" else yaml.safe_load(value)
        return self.played(**given)


def checked(folder, rules, page="# Rules"):
    project(folder, {"content/rules.yaml": rules, "content/index.md": page})
    return json.loads(run("check --json", folder).stdout)


def holds(test, plays):
    compiled = compile(test, "test", "eval")
    return {bool(eval(compiled, play)) for play in plays}


@pytest.mark.parametrize("seed", range(24))
def test_claims(seed, tmp_path):
    chance = random.Random(seed)
    rule = Rule(chance, is_bounded=seed % 2)
    claims = [(chance.choice(KINDS), condition(chance, ["x", "x", *NUMBERS])) for _ in range(5)]
    page = "".join(f"```claim\ntext: So.\nrule: act\n{k}: {test}\n```\n\n" for k, test in claims)
    found, plays = checked(tmp_path, rule.written(), page), rule.plays()
    said = {
        each["line"] // 6: each
        for each in found["problems"] + found["notes"]
        if each["path"].endswith(".md")
    }
    for place, (kind, test) in enumerate(claims):
        settled, problem = (kind != "always") in holds(test, plays), said.get(place)
        is_false = bool(problem) and problem["message"].startswith("this claim is false")
        if is_false and kind != "sometimes":
            assert holds(test, [rule.replayed(problem["fix"])]) == {kind != "always"}
        if settled or rule.is_bounded:
            assert is_false == bool(problem) == (settled != (kind == "sometimes")), (kind, test)


@pytest.mark.parametrize("seed", range(100, 130))
def test_faults_and_outcomes_that_never_happen(seed, tmp_path):
    rule = Rule(random.Random(seed), is_bounded=seed % 2)
    found, plays = checked(tmp_path, rule.written(rule.divisor)), rule.plays()
    errors = [each for each in found["problems"] if each["severity"] == "error"]
    can_fail = True in holds(f"{rule.divisor} == 0", plays)
    if errors:
        assert holds(f"{rule.divisor} == 0", [rule.replayed(errors[0]["fix"])]) == {True}
        return
    is_partly_checked = bool(found["notes"])
    assert not can_fail or is_partly_checked
    for outcome, test in (("high", True), ("low", False)):
        never = any(f'"{outcome}" can never' in each["message"] for each in found["problems"])
        happens = test in holds(rule.high, plays)
        assert not (never and happens)
        assert never or happens or is_partly_checked or not rule.is_bounded
