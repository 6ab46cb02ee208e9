"""What a catalogue's entries add to `rulewright check`. Prints a Markdown table.

Usage: python benchmarks/catalogues.py [--runs N] [csv] [xlsx] [ods] [json] [yaml] [notes]
"""

import argparse
import csv
import io
import json
import os
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

import yaml
from builds import CHECKOUT, RULEWRIGHT, timed

sys.path.append(str(CHECKOUT / "tests"))
from game.catalogue_files import ods, xlsx

SMALL, LARGE = 1_000, 10_000
MOST_SECONDS, MOST_TIMES, MOST_MEGABYTES = 3, 12, 500
RULES = """\
scales:
  size: [small, medium, large]
records:
  creature:
    fields:
      name: text
      size: size
      level: 1..20
      hp: {type: 1..400, label: Hit Points}
      armour: 5..25
      strength: 1..20
      damage: dice
      threat: fraction
      lairs: {list: text}
      traits: markdown
      bonus: {is: floor((strength - 10) / 2)}
    require:
      - {require: hp >= level, message: It needs a hit point for each level.}
catalogues:
  beasts: {record: creature, from: FILE}
rules:
  strike:
    inputs: {foe: creature}
    steps: [total = d20 + foe.bonus]
    outcomes: {hit: {when: total >= 12}, miss: }
"""
PAGE = "# Beasts\n\n```catalogue\nname: beasts\n```\n"


def beast(n):
    return {
        "Name": f"Beast {n}",
        "Size": ("Small", "Medium", "Large")[n % 3],
        "Level": 1 + n % 20,
        "Hit Points": 20 + n % 379,
        "Armour": 5 + n % 21,
        "Strength": 1 + n % 19,
        "Damage": f"{1 + n % 5}d{4 + n % 4 * 2} + {n % 7}",
        "Threat": f"1/{2 + n % 7}",
        "Lairs": "fen, hills",
        "Traits": f"**Pack {n}.** It hunts at dusk with others of its kind, and *never* alone.",
    }


def table(beasts):
    return [list(beast(0)), *(list(each.values()) for each in beasts)]


def as_csv(beasts):
    text = io.StringIO()
    csv.writer(text).writerows(table(beasts))
    return text.getvalue().encode()


def as_note(fields):
    return f"---\n{yaml.dump(fields, Dumper=yaml.CSafeDumper)}---\n".encode()


FORMATS = {
    "csv": lambda beasts: {"beasts.csv": as_csv(beasts)},
    "xlsx": lambda beasts: {"beasts.xlsx": xlsx({"Beasts": table(beasts)})},
    "ods": lambda beasts: {"beasts.ods": ods({"Beasts": table(beasts)})},
    "json": lambda beasts: {"beasts.json": json.dumps(beasts, indent=2).encode()},
    "yaml": lambda beasts: {"beasts.yaml": yaml.dump(beasts, Dumper=yaml.CSafeDumper).encode()},
    "notes": lambda beasts: {f"beasts/{each['Name']}.md": as_note(each) for each in beasts},
}


def write_project(folder, kind, count):
    files = FORMATS[kind]([beast(n) for n in range(count)])
    rules = RULES.replace("FILE", next(iter(files)).partition("/")[0])
    for name, content in (
        files | {"rules.yaml": rules.encode(), "index.md": PAGE.encode()}
    ).items():
        (folder / "content" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "content" / name).write_bytes(content)
    (folder / "mkdocs.yml").write_text("site_name: Beasts\ndocs_dir: build/pages\n")


def checked(folder):
    """With no cache, in CPU time, which other work on the machine disturbs least."""
    shutil.rmtree(folder / "build", ignore_errors=True)
    before = os.times()
    cost = timed([*RULEWRIGHT, "check"], folder)
    after = os.times()
    user = after.children_user - before.children_user
    return cost._replace(seconds=user + after.children_system - before.children_system)


def measure(kind, runs):
    with tempfile.TemporaryDirectory() as name:
        folders = [Path(name, str(count)) for count in (1, SMALL, LARGE)]
        for folder in folders:
            write_project(folder, kind, int(folder.name))
        rounds = [[checked(folder) for folder in folders] for _ in range(runs)]
    one, small, large = (
        statistics.median(cost.seconds for cost in costs) for costs in zip(*rounds, strict=True)
    )
    added, times = small - one, (large - one) / (small - one)
    megabytes = max(costs[-1].megabytes for costs in rounds)
    is_met = added <= MOST_SECONDS and times <= MOST_TIMES and megabytes <= MOST_MEGABYTES
    print(
        f"| {kind} | {one:.2f} s | {added:.2f} s | {large - one:.2f} s | {times:.1f}× "
        f"| {megabytes:.0f} MB | {'met' if is_met else 'missed'} |",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("kinds", nargs="*", default=list(FORMATS))
    arguments = parser.parse_args()
    if unknown := set(arguments.kinds) - set(FORMATS):
        parser.error(f"there is no format {unknown.pop()}")
    print(f"| From | One entry | {SMALL:,} add | {LARGE:,} add | Ratio | Peak memory | Targets |")
    print("|---|--:|--:|--:|--:|--:|---|")
    for kind in arguments.kinds:
        measure(kind, arguments.runs)


if __name__ == "__main__":
    main()
