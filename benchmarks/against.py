"""Times an older checkout and this one in turns. Prints a Markdown table.

Both read the older checkout's games. Exits with 1 if anything is over a tenth slower.
"""

import argparse
import pickle
import shutil
import statistics
import subprocess
import sys
import tempfile
from functools import partial
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

import builds
import checkouts
import preview
from checkouts import HERE, NEW, Checkout
from mechanics import MECHANICS
from odds import RESULT
from replay import CLOCK, FILE

SLOWEST_RATIO = 1.1


class Side(NamedTuple):
    checkout: Checkout
    folder: Path
    games: Path

    @property
    def rulewright(self):
        return [str(self.checkout.python), "-m", "rulewright"]

    def python(self, *arguments, folder=None):
        command = [self.checkout.python, *arguments]
        return builds.timed(command, folder or self.folder, self.checkout.environment)

    def run(self, *arguments, folder=None):
        return self.python("-m", "rulewright", *arguments, folder=folder)

    def cold_build(self, folder):
        return builds.cold_build(folder, self.rulewright, self.checkout.environment)

    def showcase(self):
        folder = self.folder / "showcase"
        return folder if folder.exists() else builds.shipped_games(folder, self.games)


# Each part gets a side ready, and yields a row's name, its number of pairs, and what to time.


def start(side):
    for dice in ("2d6", "100d6"):
        yield f"`rulewright odds {dice}`, whole process", 25, partial(side.run, "odds", dice)


def odds(side):
    def first_calculation(name):
        cost = side.python(HERE / "odds.py", "--step", name, "rulewright")
        return cost._replace(seconds=pickle.loads((side.folder / RESULT).read_bytes())[0])

    for name in MECHANICS:
        yield name, 7, partial(first_calculation, name)


def replay(side):
    # It calls private names, so each side runs its own copy.
    script = side.checkout.folder / "benchmarks/replay.py"
    file, shared = side.folder / FILE, side.folder.parent / FILE
    if not shared.exists():
        side.python(script, "--step", "write_campaign", folder=shared.parent)
    shutil.copy(shared, file)

    def replayed():
        cost = side.python(script, "--step", "replay")
        return cost._replace(seconds=float((side.folder / CLOCK).read_text()))

    yield "Load and replay 10,000 events", 5, replayed


def cold(side):
    folder = side.showcase()
    yield "Cold build of the shipped games", 1, partial(side.cold_build, folder)
    yield "Build with nothing changed", 5, partial(side.run, "build", folder=folder)


def edit(side):
    folder = side.showcase()
    build = partial(side.run, "build", "--no-pdf", folder=folder)
    build()

    def edited():
        builds.add_paragraph(folder / f"content/{builds.EDITED}.md")
        return build()

    yield "Build after editing a paragraph, `--no-pdf`", 5, edited


def serve(side):
    folder = side.showcase()
    side.run("build", "--no-pdf", folder=folder)
    command = [*side.rulewright, *preview.SERVE]
    edit = partial(builds.add_paragraph, folder / f"content/{builds.EDITED}.md")

    def median_of_three_saves():
        with preview.Served(command, folder, side.checkout.environment) as served:
            seconds = statistics.median(served.save(edit, builds.EDITED)[0] for _ in range(3))
        return builds.Cost(seconds, served.megabytes)

    yield "Save to updated page under `serve`", 2, median_of_three_saves


def scale(side):
    folder = builds.large_game(side.folder / "large", 50, 20, 1_000, side.games)
    yield "50 pages, 20 sheets, 1,000 events", 2, partial(side.cold_build, folder)


PARTS = {part.__name__: part for part in (start, odds, replay, cold, edit, serve, scale)}


def pairs_of(old, new, runs):
    """Each side goes first by turns, so that a drift in the machine's speed favours neither."""
    for number in range(runs):
        costs = {measure: measure() for measure in ((new, old) if number % 2 else (old, new))}
        yield costs[old], costs[new]


def row(name, pairs):
    """Prints the row, and gives the median of the pairs' ratios."""
    ratios = [new.seconds / old.seconds for old, new in pairs]
    ratio = statistics.median(ratios)
    sides = list(zip(*pairs, strict=True))
    cells = [
        name,
        *(f"{statistics.median(cost.seconds for cost in side) * 1000:,.2f}" for side in sides),
        f"{ratio:.2f}×",
        f"{min(ratios):.2f} to {max(ratios):.2f}, of {len(ratios)}",
    ]
    print(f"| {' | '.join(cells)} |", flush=True)
    return ratio


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    checkouts.add_arguments(parser, PARTS)
    parser.add_argument("--runs", type=int, help="pairs for every row, in place of its own number")
    arguments = checkouts.parse(parser, PARTS)
    base = checkouts.older(arguments.base, arguments.keep)
    install = [base.python, "-m", "pip", "install", "--quiet", f"dyce=={metadata.version('dyce')}"]
    subprocess.run(install, env=base.environment, check=True)
    ratios = {}
    with tempfile.TemporaryDirectory() as scratch:
        sides = [Side(base, Path(scratch, "old"), base.folder)]
        sides += [Side(NEW, Path(scratch, "new"), base.folder)]
        for side in sides:
            side.folder.mkdir()
            side.python("-m", "compileall", "-q", side.checkout.folder / "generator")
        print("| Work | Old, ms | New, ms | New to old | Pairs |")
        print("|---|--:|--:|--:|---|")
        for part in arguments.parts:
            for (name, runs, old), (_, _, new) in zip(*map(PARTS[part], sides), strict=True):
                ratios[name] = row(name, list(pairs_of(old, new, arguments.runs or runs)))
    print(f"\nGeometric mean {statistics.geometric_mean(ratios.values()):.2f}×.")
    if slower := [name for name, ratio in ratios.items() if ratio > SLOWEST_RATIO]:
        sys.exit(f"Over {SLOWEST_RATIO}×: {'; '.join(slower)}.")


if __name__ == "__main__":
    main()
