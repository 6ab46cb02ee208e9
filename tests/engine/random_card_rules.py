"""Small random games with piles, symbol dice and choices, from a seed."""

import random

import yaml

CARDS = {
    "records": {
        "card": {"fields": {"rank": "1..3", "suit": "suit", "worth": {"is": "min(rank, 2)"}}},
        "face": {"fields": {"stars": "0..2", "copies": {"type": "1..2", "default": 1}}},
        "hero": {"fields": {"grit": "0..3", "bag": {"list": "0..9", "default": [1, 1, 2, 3]}}},
    },
    "scales": {"suit": ["cups", "coins"]},
    "values": {"tokens": {1: 2, 2: 1, 4: 2}},
    "catalogues": {
        "cards": {"record": "card", "every": ["rank", "suit"]},
        "omen": {
            "record": "face",
            "items": {"none": {"stars": 0, "copies": 2}, "two": {"stars": 2}},
        },
    },
}


class CardWriter:
    def __init__(self, chance, has_choices):
        self.chance, self.has_choices = chance, has_choices

    def pick(self, *options):
        option = self.chance.choice(options)
        return option() if callable(option) else option

    def numbers(self, depth=1):
        plain = (
            "hand.rank",
            "hand.rank",
            "hand.worth",
            "other.rank",
            "pool(hand, other).rank",
            "p",
        )
        if not depth:
            return self.pick(*plain, "got")
        return self.pick(
            lambda: self.numbers(0),
            lambda: self.numbers(0),
            lambda: f"only({self.numbers(depth - 1)}, {self.pick('2..', '[1, 3]')})",
            lambda: (
                f"{self.pick('highest', 'lowest')}({self.numbers(depth - 1)}, {self.pick(1, 2)})"
            ),
            lambda: f"pool({self.numbers(0)}, {self.numbers(0)})",
        )

    def number(self):
        return self.pick(
            lambda: f"{self.pick('sum', 'straight', 'matches', 'count')}({self.numbers(2)})",
            lambda: f"{self.pick('sum', 'straight', 'matches')}({self.numbers(1)})",
            lambda: f"matches({self.numbers()}, 2)",
            lambda: f"{self.pick('matches', 'straight')}({self.pick('hand', 'other')}.suit)",
            'count(hand.suit, "cups")',
            'count(hand, "1_cups")',
            'sum(only(hand, ["1_cups", "3_coins"]).rank)',
            "count(pile)",
            "sum(pile.rank)",
            "sum(hero.bag)",
            "sum(bag)",
        )

    def step(self):
        steps = [
            lambda: [f"a += {self.number()}"],
            lambda: [f"b = {self.number()}"],
            lambda: [f"other = draw(pile, {self.pick(0, 1, 2)})"],
            lambda: ["card = draw(pile)", f"a += card.{self.pick('rank', 'worth')}"],
            lambda: [f"got = draw({self.pick('bag', 'hero.bag', 'tokens')}, {self.pick(1, 2)})"],
            lambda: [self.pick("pile += hand", "bag += got", "hero.bag += draw(bag)")],
            lambda: [f"p = reroll(p, {self.pick('1', '2..')})"],
            lambda: [f"a += sum({self.pick(1, 2)}d(omen).stars)"],
            lambda: [{"for": "c", "in": "hand", "do": ["b = b * 2 + c.worth"]}],
            lambda: [{"if": f"{self.number()} > 1", "then": self.step()}],
            lambda: [{"repeat": 2, "do": self.step(), "until": f"{self.number()} > 2"}],
        ]
        return self.pick(*steps, *[self.choice] * 3 * self.has_choices)

    def choice(self):
        return self.pick(
            lambda: [{"choose": "go", "from": [False, True]}, {"if": "go", "then": self.step()}],
            lambda: [{"choose": "n", "from": "1..2"}, "a += n * (d2 - b)"],
            [{"choose": "kept", "from": "subsets(p)"}, "p = pool(kept, (2 - count(kept))d2)"],
            [{"choose": "card", "from": "hand"}, "b = card.rank"],
        )

    def rule(self):
        start = ["a = 0", "b = 1", "pile = deck(cards)", "bag = deck(tokens)", "p = 2d2"]
        start += [f"hand = draw(pile, {self.pick(1, 2)})", "other = draw(pile, 0)"]
        steps = [*start, "got = draw(bag, 0)", *self.step(), *self.step()]
        rule = {"inputs": {"hero": "hero"}, "steps": steps}
        if self.has_choices:
            steps += self.choice()
            rule["aim"] = self.pick(
                f"a + b - {self.number()}", f"{self.number()} == b", "-abs(a - 2)"
            )
        steps += [f"last = {self.number()}", f"e = [{self.number()}, {self.number()}]"]
        return rule


def random_card_game(seed, has_choices):
    """Its rule `main` takes a hero, and sets a, b, last and e."""
    rule = CardWriter(random.Random(seed), has_choices).rule()
    return yaml.safe_dump({**CARDS, "rules": {"main": rule}}, sort_keys=False, width=1000)
