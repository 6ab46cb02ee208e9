"""The sum of the highest few of many like dice."""

from math import comb

from rulewright.engine.errors import Work

Weights = dict[int, int]


def highest_sum(die: Weights, count: int, take: int, work: Work) -> Weights:
    """Goes by the lowest face that is kept, and by how many dice are above it.

    The weights of those dice's sums are the digits of one long number, so adding a die is
    multiplying by another such number.
    """
    least, most, sides = min(die), max(die), sum(die.values())
    width = (sides ** (take - 1)).bit_length() // 8 + 1
    digits = take * (most - least) + 1
    work.hold(digits)
    each = digits // 8 + int((digits * width / 200) ** 1.6) + take * count // 200 + 1
    work.spend(len(die) * take * each, sides**count)
    found = [0] * digits
    above, lower, last = 0, sides, most
    for face in sorted(die, reverse=True):
        weight, lower = die[face], lower - die[face]
        above, last, sums = above << 8 * width * (last - face), face, 1
        for higher in range(take if above else 1):
            rest = count - higher
            too_few = (
                comb(rest, n) * weight**n * lower ** (rest - n) for n in range(take - higher)
            )
            ways = comb(count, higher) * ((weight + lower) ** rest - sum(too_few))
            sums = sums * above if higher else 1
            packed = sums.to_bytes((higher * (most - face) + 1) * width, "little")
            for place, start in enumerate(range(0, len(packed), width), take * (face - least)):
                found[place] += ways * int.from_bytes(packed[start : start + width], "little")
        above += weight
    return {take * least + place: weight for place, weight in enumerate(found) if weight}
