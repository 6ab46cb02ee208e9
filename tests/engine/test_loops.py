"""Loops with no limit, against plain Gaussian elimination and every way to choose."""

import random
from fractions import Fraction
from itertools import product

import pytest
import yaml

import rulewright
from helpers import write
from rulewright.engine.errors import Work
from rulewright.engine.exact.graph import linear

GOOD, BAD = 0, 1


def load(folder, rules):
    text = rules if isinstance(rules, str) else yaml.safe_dump(rules)
    return rulewright.load_game(write(folder, {"rules.yaml": text}))


def solved(rows):
    """Of rows that end with their right-hand sides. None if they have no one solution."""
    rows = [list(map(Fraction, row)) for row in rows]
    for place in range(len(rows)):
        pivot = next((n for n in range(place, len(rows)) if rows[n][place]), None)
        if pivot is None:
            return None
        rows[place], rows[pivot] = rows[pivot], rows[place]
        own = rows[place] = [each / rows[place][place] for each in rows[place]]
        for n, row in enumerate(rows):
            if n != place:
                rows[n] = [a - row[place] * b for a, b in zip(row, own, strict=True)]
    return [row[-1] for row in rows]


def from_the_start(moves, gain, each_pass=0):
    """The mean gain of a walk from place 2, which ends at 0 or 1. None if it may not end."""
    places = [2]
    for place in places:
        places += [to for to in dict.fromkeys(moves[place]) if to > 1 and to not in places]
    rows = [
        [3 * (to == at) - moves[at].count(to) for to in places]
        + [3 * each_pass + gain * moves[at].count(GOOD)]
        for at in places
    ]
    return (found := solved(rows)) and found[0]


def walk(chance, size):
    return {at: [chance.randrange(size) for _ in range(3)] for at in range(2, size)}


@pytest.mark.parametrize("seed", range(40))
def test_a_random_walk_has_the_odds_and_the_mean_length_of_its_equations(seed, tmp_path):
    chance = random.Random(seed)
    moves = walk(chance, chance.choice([4, 6, 14]))
    body = ["passes += 2", "at = moves[at][d3]"]
    steps = ["at = 2", "passes = 1", {"do": body, "until": "at < 2"}]
    game = load(tmp_path, {"values": {"moves": moves}, "rules": {"walk": {"steps": steps}}})
    if (good := from_the_start(moves, 1)) is None:
        with pytest.raises(
            rulewright.RulewrightError, match="may never end: it is stuck once at is"
        ):
            game.odds("walk", of="at")
        return
    assert game.odds("walk", of="at").chances.get(GOOD, 0) == good
    length = 1 + from_the_start(moves, 0, 2)
    assert game.odds("walk", of="mean(3 * passes - at)").mean == 3 * length - (1 - good)
    halves = [(1, good), (-1, 1 - good)]
    means = [
        share * game.odds("walk", of="mean(passes)", given=f"at == {int(sign < 0)}").mean
        for sign, share in halves
        if share
    ]
    assert sum(means) == length


@pytest.mark.parametrize("seed", range(30))
def test_best_play_in_a_loop_is_the_best_of_every_way_to_choose(seed, tmp_path):
    chance = random.Random(seed)
    ways = {way: walk(chance, 6) for way in ("left", "right")}
    for at in range(2, 6):
        ways[chance.choice(list(ways))][at][0] = chance.choice([GOOD, BAD, at - 1])
        ways["left"][at] = [at] * 3 if chance.random() < 0.2 else ways["left"][at]
    body = [{"choose": "way", "from": "['left', 'right']"}, "at = ways[way][at][d3]"]
    rule = {"aim": "at == 0", "steps": ["at = 2", {"do": body, "until": "at < 2"}]}
    game = load(tmp_path, {"values": {"ways": ways}, "rules": {"walk": rule}})
    plans = ({at: ways[way][at] for at, way in enumerate(p, 2)} for p in product(ways, repeat=4))
    ending = [good for plan in plans if (good := from_the_start(plan, 1)) is not None]
    try:
        found = game.odds("walk", of="at").chances.get(GOOD, 0)
    except rulewright.RulewrightError as error:
        assert "may never end" in str(error)
        mixed = {at: ways["left"][at] + ways["right"][at] for at in range(2, 6)}
        leaving = {GOOD, BAD}
        for _ in mixed:
            leaving |= {at for at, targets in mixed.items() if leaving & set(targets)}
        assert len(leaving) < 6
        return
    assert found == max(ending)
    assert {game.roll("walk", seed=n).values["at"] for n in range(5)} <= {GOOD, BAD}


@pytest.mark.parametrize(("size", "each"), [(5, 3), (25, 3), (25, 25)])
def test_sparse_and_dense_equations_are_solved_exactly(size, each):
    chance = random.Random(size)
    rows = [
        {n: -chance.randint(1, 5) for n in chance.sample(range(size), each)} for _ in range(size)
    ]
    rows = [row | {place: 1 - sum(row.values())} for place, row in enumerate(rows)]
    sums = [chance.randint(-9, 9) for _ in rows]
    plain = [[row.get(n, 0) for n in range(size)] + [s] for row, s in zip(rows, sums, strict=True)]
    numerators, denominator = linear.solve(rows, sums, Work())
    assert [Fraction(each, denominator) for each in numerators] == solved(plain)


COUNTING = """
records:
  hero: {fields: {tries: {type: 0.., default: 0}, luck: {type: 0..1, default: 1}}}
rules:
  note: {inputs: {hero: hero}, steps: [hero.tries += 1]}
  wait:
    inputs: {hero: hero}
    steps:
      - total = 0
      - do: [note(hero=hero), die = d6, total += die]
        until: die == 6
  twice:
    steps: [both = wait(hero=hero()).total + wait(hero=hero()).total]
"""


def test_counts_in_fields_and_in_called_rules_have_means(tmp_path):
    game = load(tmp_path, COUNTING)
    assert game.odds("wait", of="mean(hero.tries)").mean == 6
    # Wald's identity: six rolls on average, of 3.5 each.
    assert game.odds("wait", of="mean(total)").mean == 21
    assert game.odds("twice", of="mean(both)").mean == 42
    assert game.odds("wait", of="die").chances == {6: 1}


def test_a_count_with_no_end_is_named_when_its_odds_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("rulewright.support.limits.STATES", 2_000)
    with pytest.raises(
        rulewright.RulewrightError, match=r'rules.yaml:10:9, "total" takes'
    ) as caught:
        load(tmp_path, COUNTING).odds("wait", of="total")
    assert "mean(total)" in str(caught.value)


@pytest.mark.parametrize(
    ("question", "value", "chance"),
    [
        ("hero.tries <= 3", True, 1 - Fraction(5, 6) ** 3),
        ("4 == hero.tries", True, Fraction(5, 6) ** 3 / 6),
        (
            "hero.tries in 2..3 or hero.tries > 8",
            False,
            Fraction(1, 6) + Fraction(5, 6) ** 3 - Fraction(5, 6) ** 8,
        ),
        ("min(hero.tries, 5)", 5, Fraction(5, 6) ** 4),
    ],
)
def test_a_count_that_is_only_compared_has_exact_odds(question, value, chance, tmp_path):
    assert load(tmp_path, COUNTING).odds("wait", of=question).chances[value] == chance
