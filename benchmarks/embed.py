"""Filling in ten Markdown files, as a whole process. Prints a Markdown table.

Usage: python benchmarks/embed.py [--runs N]
"""

import argparse
import resource
import shutil
import statistics
import tempfile
from pathlib import Path

from builds import CHECKOUT, RULEWRIGHT, timed

FILES = 10
BLOCKS = (
    "odds\nrule: venture\nrows: {delver.nerve: 0..3}\nshow: plot",
    "example\nrule: venture\nwith: {delver.nerve: 1}\ndice: [3, 4]",
    "claim\ntext: Oil never rises.\nrule: venture\nnever: delver.oil > 6",
    "table\nname: sounds",
)


def page(number):
    blocks = (f"<!-- rulewright {block}\n-->\n<!-- /rulewright -->\n" for block in BLOCKS)
    calc = f"It is <!-- calc: chance(2d6 + {number} >= success_at) --><!-- /calc --> likely.\n"
    return "\n".join([calc, *blocks])


def measured():
    """Its CPU time, and its cost by the wall clock."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copy(CHECKOUT / "templates/starter/content/rules.yaml", folder)
        for number in range(FILES):
            (folder / f"{number}.md").write_text(page(number), encoding="utf-8")
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        cost = timed([*RULEWRIGHT, "embed", "."], folder)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        assert len(list(folder.glob("*.svg"))) == FILES
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, *cost


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    runs = [measured() for _ in range(parser.parse_args().runs)]
    cpu, wall, megabytes = map(statistics.median, zip(*runs, strict=True))
    print("| Work | CPU time | Wall clock | Peak memory | Target |")
    print("|---|--:|--:|--:|---|")
    costs = f"{cpu:.2f} s | {wall:.2f} s | {megabytes:.0f} MB"
    print(f"| `embed` on {FILES} files | {costs} | < 1 s, {'met' if cpu < 1 else 'missed'} |")


if __name__ == "__main__":
    main()
