"""Cards, loops and choices by hand: in icepool where it has a way, or else with memoised fractions.

The same are in cards/rules.yaml. Each gives {value: weight}.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product
from math import factorial, prod
from pathlib import Path

from icepool import Deck, Die, Vector, d6, d20
from mechanics import Mechanic

GAME = Path(__file__).parent / "cards"
RANKS = dict.fromkeys(range(2, 15), 4)
CHAOS = {2: 1, 1: 2, 0: 3, -1: 3, -2: 3, -3: 2, -4: 1, -8: 1}


def yahtzee():
    @cache
    def rolls(count):
        hands = combinations_with_replacement(range(1, 7), count)
        return [(h, factorial(count) // prod(map(factorial, Counter(h).values()))) for h in hands]

    @cache
    def keeps(hand):
        runs = ([(face,) * n for n in range(count + 1)] for face, count in Counter(hand).items())
        return [sum(each, ()) for each in product(*runs)]

    @cache
    def before_rolling(kept, left):
        ways = rolls(5 - len(kept))
        total = sum(n * holding(tuple(sorted(kept + roll)), left) for roll, n in ways)
        return Fraction(total, 6 ** (5 - len(kept)))

    @cache
    def holding(hand, left):
        if not left:
            return int(hand[0] == hand[-1])
        return max(before_rolling(kept, left - 1) for kept in keeps(hand))

    return {5: before_rolling((), 2), 0: 1 - before_rolling((), 2)}


def sets():
    counts = Deck(RANKS).deal(5).all_counts()
    return counts.map(lambda sizes: 10 * sizes[0] + sizes[1], star=False)


def symbols():
    faces = [(0, 0), (0, 0), (1, 0), (1, 0), (1, 1), (2, 0)]
    return (12 @ Die([Vector(face) for face in faces])).map(tuple)


def dealer():
    """Forwards, so that the orders of the same cards are merged."""
    ends, hands = Counter(), {(0, (4,) * 9 + (16,)): Fraction(1)}
    while hands:
        after = Counter()
        for (total, pile), chance in hands.items():
            size = sum(pile)
            for place, count in enumerate(pile):
                if count:
                    left = (*pile[:place], count - 1, *pile[place + 1 :])
                    now, share = total + place + 1, chance * Fraction(count, size)
                    if now >= 17:
                        ends[now] += share
                    else:
                        after[now, left] += share
        hands = after
    return ends


def craps():
    def after(point):
        if point in (2, 3, 7, 11, 12):
            return point in (7, 11)
        return (2 @ d6).reroll(lambda n: n not in (point, 7), depth="inf") == point

    return (2 @ d6).map(after)


def ruin():
    step = d20.map(lambda n: 1 if n > 11 else -1)
    return Die([20]).map(lambda n: n if n in (0, 40) else n + step, repeat="inf")


def push():
    @cache
    def rolling(total):
        return Fraction(sum(holding(total + die) for die in range(2, 7)), 6)

    def holding(total):
        return total if total >= 100 else max(total, rolling(total))

    ends, going = Counter(), Counter({0: Fraction(1)})
    for total in range(106):
        if chance := going[total]:
            if total and holding(total) == total:
                ends[total] += chance
                continue
            ends[0] += chance / 6
            for die in range(2, 7):
                going[total + die] += chance / 6
    return ends


def duel():
    """Both sides missing is solved by hand, which leaves no state that recurs."""
    hit, hit_back = Fraction(11, 20), Fraction(9, 20)
    again = 1 / (1 - (1 - hit) * (1 - hit_back))

    @cache
    def wins(mine, theirs):
        """The first side's chance when it is to strike, and when the other is."""
        struck = sum(1 if n >= theirs else wins(mine, theirs - n)[1] for n in range(1, 9))
        hurt = sum(0 if n >= mine else wins(mine - n, theirs)[0] for n in range(1, 9))
        struck, hurt = hit / 8 * struck, hit_back / 8 * hurt
        first = (struck + (1 - hit) * hurt) * again
        return first, hurt + (1 - hit_back) * first

    return {True: wins(60, 60)[0], False: 1 - wins(60, 60)[0]}


def mechanic(rule, by_hand, inputs=None):
    return Mechanic(rule, by_hand, None, "result", inputs, GAME)


IN_ICEPOOL = {
    "Longest suit in seven cards": mechanic(
        "suit", lambda: Deck(dict.fromkeys("cdhs", 13)).deal(7).largest_count()
    ),
    "Longest run in seven cards": mechanic("run", lambda: Deck(RANKS).deal(7).largest_straight()),
    "Pairs and full houses in five cards": mechanic("sets", sets),
    "Five tokens from a bag of 16": mechanic("bag", lambda: Deck(CHAOS).deal(5).sum()),
    "Two symbols on 12 dice": mechanic("symbols", symbols),
    "Craps": mechanic("craps", craps),
    "Gambler's ruin, 20 coins a side": mechanic("ruin", ruin),
}
IN_FRACTIONS = {
    "Five dice with two rerolls": mechanic("yahtzee", yahtzee),
    "A duel of 60 hit points a side": mechanic(
        "duel",
        duel,
        {"first": {"hp": 60, "armour": 12}, "second": {"hp": 60, "armour": 10}},
    ),
    "Drawing to 17 from one deck": mechanic("dealer", dealer),
    "Pushing your luck to 100": mechanic("push", push),
}
