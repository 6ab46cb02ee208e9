"""Exact odds beside icepool and dyce. Prints Markdown tables.

Usage: python benchmarks/odds.py [--runs N]
"""

import argparse
import gc
import pickle
import statistics
import sys
import tempfile
import time
import warnings
from fractions import Fraction
from functools import partial
from importlib import import_module
from pathlib import Path

from builds import RULEWRIGHT, row, timed
from card_mechanics import IN_FRACTIONS, IN_ICEPOOL
from mechanics import CASES, MECHANICS

import rulewright

TOOLS = ("rulewright", "icepool", "dyce")
CARDS = IN_ICEPOOL | IN_FRACTIONS
ALL = MECHANICS | CARDS
RESULT = Path("result.pickle")


def as_game(mechanic):
    file = Path("rules.yaml")
    file.write_text(f"rules: {{roll: {{steps: ['result = {mechanic.rule}']}}}}")
    return file


def work_out(name, tool):
    """Times one first calculation. Imports, and reading a rules file, come before the clock."""
    mechanic = ALL[name]
    if tool != "rulewright":
        calculate = getattr(mechanic, tool)
    else:
        if name in CARDS:
            import_module("rulewright.engine.exact.graph.stages")
        game = rulewright.load_game(CASES / mechanic.game if mechanic.game else as_game(mechanic))
        calculate = partial(
            game.odds, mechanic.rule if mechanic.game else "roll", mechanic.inputs, of=mechanic.of
        )
    warnings.simplefilter("ignore")
    gc.collect()
    started = time.process_time()
    found = calculate()
    seconds = time.process_time() - started
    weights = dict(getattr(found, "chances", found).items())
    total = sum(weights.values())
    chances = {value: Fraction(weight, total) for value, weight in weights.items() if weight}
    RESULT.write_bytes(pickle.dumps((seconds, chances)))


def measured(name, tool, folder):
    """In a new process, because all three remember what they have worked out."""
    cost = timed([sys.executable, __file__, "--step", name, tool], folder)
    seconds, chances = pickle.loads((folder / RESULT).read_bytes())
    return cost._replace(seconds=seconds), chances


def compare(name, runs, folder):
    tools = TOOLS if ALL[name].dyce else TOOLS[:2]
    rounds = [[measured(name, tool, folder) for tool in tools] for _ in range(runs)]
    if any(chances != rounds[0][0][1] for _, chances in rounds[0]):
        sys.exit(f"The answers for {name} differ.")
    costs = [[cost for cost, _ in each] for each in rounds]
    ratio = statistics.median(each[0].seconds / each[1].seconds for each in costs)
    times = [
        f"{statistics.median(cost.seconds for cost in column) * 1000:,.2f}"
        for column in zip(*costs, strict=True)
    ]
    memory = max(each[0].megabytes for each in costs)
    by_hand = "icepool" if name in IN_ICEPOOL else "fractions"
    third = [by_hand] if name in CARDS else ["not run"]
    cells = [name, *[*times, *third][:3], f"{ratio:.2f}×", f"{memory:.0f} MB"]
    print(f"| {' | '.join(cells)} |", flush=True)
    return ratio


def summary(ratios, for_mean, for_each):
    mean, worst = statistics.geometric_mean(ratios), max(ratios)
    print(f"\nGeometric mean {mean:.2f}× (target {for_mean}); worst {worst:.2f}× ({for_each}).\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--step", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.step:
        return work_out(*arguments.step)
    print("| Exact odds | Rulewright, ms | icepool, ms | dyce, ms | To icepool | Peak memory |")
    print("|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        ratios = [compare(mechanic, arguments.runs, folder) for mechanic in MECHANICS]
        summary(ratios, "≤ 0.5×", "≤ 1.0× where it takes over 5 ms")
        print("| Exact odds | Rulewright, ms | By hand, ms | In | Ratio | Peak memory |")
        print("|---|--:|--:|---|--:|--:|")
        summary([compare(each, arguments.runs, folder) for each in CARDS], "≤ 1.0×", "≤ 2×")
        script = [sys.executable, "-c", "import icepool; print(100 @ icepool.d6)"]
        pairs = [
            (timed([*RULEWRIGHT, "odds", "100d6"], folder), timed(script, folder))
            for _ in range(3 * arguments.runs)
        ]
    print("| Work | Time, peak memory | Beside | Time, peak memory | Ratio | Target |")
    print("|---|---|---|---|---|---|")
    row("`rulewright odds 100d6`, whole process", "a one-line icepool script", pairs, 1.5)


if __name__ == "__main__":
    main()
