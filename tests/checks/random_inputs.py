"""Small random games whose inputs are lists, texts, records and numbers with no bounds."""

import random

import yaml

from rulewright.language.values import Entries


class Writer:
    def __init__(self, chance, calls):
        self.chance, self.calls = chance, calls

    def pick(self, *options):
        option = self.chance.choice(options)
        return option() if callable(option) else option

    def number(self, depth=1):
        def inner():
            return self.number(depth - 1)

        if not depth:
            return self.pick("a", "n", "0", "1", "2", "hero.gold", "hero.grit", "count(loads)")
        return self.pick(
            inner,
            inner,
            inner,
            lambda: self.pick("sum(loads)", "count(hero.bonds)", "count(loads, 2)", "max(loads)"),
            lambda: self.pick("loads[a]", "hero.bonds[word].rating", "cost[word]", "rank(mood)"),
            lambda: self.pick("(d2 + 0)", "sum((a)d2)", "highest(p)", "count(p, a..)", "d(n + 1)"),
            lambda: f"({inner()} {self.pick('+', '-', '*')} {inner()})",
            lambda: f"{self.pick('min', 'max')}({inner()}, {inner()})",
            lambda: f"{self.pick('floor', 'ceil', 'abs')}({inner()} / {self.pick('2', inner)})",
            lambda: f"clamp({inner()}, 0, {self.pick('2', inner)})",
            lambda: f"({inner()} if {self.test(0)} else {inner()})",
        )

    def test(self, depth=1):
        def compared():
            return f"{self.number(depth)} {self.pick('<', '<=', '==', '!=', '>')} {self.number(0)}"

        return self.pick(
            compared,
            compared,
            lambda: f"({compared()} {self.pick('and', 'or')} not {self.test(0)})",
            lambda: self.pick('word == "axe"', "word in hero.bonds", "word in cost", "a in loads"),
            lambda: self.pick("n in 0..a", 'mood > "calm"', "2 in p", "word in hero.kit"),
        )

    def steps(self, depth):
        return [self.step(depth) for _ in range(self.chance.randint(1, 2))]

    def step(self, depth):
        options = [
            lambda: f"a {self.pick('=', '+=', '-=')} 0 + {self.number()}",
            lambda: f"hero.gold {self.pick('=', '+=', '-=')} {self.number()}",
            lambda: f"hero.grit = clamp({self.number()}, 0, {self.pick(2, 2, 3)})",
            lambda: self.pick("loads += 2", "loads -= a", "hero.kit += word", "hero.kit -= word"),
            lambda: self.pick("hero.bonds[word] = bond(rating=1)", "hero.bonds -= word"),
            lambda: self.pick("mood = shift(mood, a)", "p = pool(p, d2)", "hero.bonds = []"),
            lambda: {"require": self.test()},
        ]
        if self.calls:
            options += [lambda: f"a = helper(hero=hero, loads=loads, n={self.number(0)}).a"]
        if depth:
            each_bond = self.pick("a += b.rating", "b.rating = 0", "b.rating += 1", "a = b.rating")
            options += [
                lambda: {"if": self.test(), "then": self.steps(0), "else": self.steps(depth - 1)},
                lambda: {"if": self.test(), "then": self.steps(depth - 1)},
                lambda: {"repeat": self.pick("2", "hero.grit"), "do": self.steps(depth - 1)},
                lambda: {"repeat": "2", "do": self.steps(0), "until": self.test()},
                lambda: {"for": "load", "in": "loads", "do": ["a += load", self.step(0)]},
                lambda: {"for": "b", "in": "hero.bonds", "do": [self.step(0), each_bond]},
            ]
        return self.pick(*options)

    def rule(self, depth):
        return {
            "inputs": {
                "hero": "hero",
                "loads": {"list": "1..2"},
                "word": "text",
                "n": {"type": "number", "default": 0},
                "mood": {"type": "mood", "default": "calm"},
            },
            "steps": ["a = 1", f"p = {self.pick('d2', '2d2', '3d2kh2')}", *self.steps(depth)],
            "outcomes": {
                "high": {"when": self.pick("a > 2", "a == n", "hero.gold > a", "count(loads) > 2")},
                "low": self.pick({}, {}, {"when": "a <= 2"}),
            },
        }


def random_game(seed):
    """Its rule is called `main`."""
    chance = random.Random(seed)
    hero = {
        "grit": {"type": "0..2", "default": 0},
        "gold": {"type": "0..", "default": 0},
        "kit": {"list": "text", "size": "0..2"},
        "bonds": {"list": "bond", "size": chance.choice(["0..", "0..2"])},
    }
    game = {
        "values": {"cost": {"axe": 2, "bow": 0}},
        "scales": {"mood": ["glum", "calm", "glad"]},
        "records": {"bond": {"fields": {"rating": "0..2"}}, "hero": {"fields": hero}},
        "rules": {"helper": Writer(chance, False).rule(0), "main": Writer(chance, True).rule(2)},
    }
    return yaml.safe_dump(game, sort_keys=False, width=1000)


def random_inputs(chance):
    words = ["axe", "bow", "", "x"]
    ids = chance.sample(words, chance.randint(0, 2))
    return {
        "hero.grit": chance.randint(0, 2),
        "hero.gold": chance.choice([0, 0, 1, 2, 3, 9]),
        "hero.kit": tuple(chance.choices(words, k=chance.randint(0, 2))),
        "hero.bonds": Entries((id_, Entries(rating=chance.randint(0, 2))) for id_ in ids),
        "loads": tuple(chance.choices([1, 2], k=chance.randint(0, 3))),
        "word": chance.choice(words),
        "n": chance.randint(-2, 3),
        "mood": chance.choice(["glum", "calm", "glad"]),
    }
