"""`play` beside `state` on a year's campaign, and what the next build remakes. Prints Markdown.

Usage: python benchmarks/campaign.py [--runs N] [--cpu] [play] [build]
"""

import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path

from builds import RULEWRIGHT, row, timed
from replay import FILE, GAME, write_campaign

MEMBERS, SESSIONS, EVENTS = 12, 50, 2_000
CAMPAIGN = Path("content/campaigns") / FILE
TEST = ["bond_test", "bond=m3.bonds.b1"]
PLAYS = {
    "`play`, a rule": TEST,
    "`play`, a secret rule in a new session": [*TEST, "--secret", "--session", "Next"],
    "`play --add`": ["--add", "m3.bonds.new", "subject=New", "rating=9"],
}


def year_of_play(folder):
    (folder / CAMPAIGN).parent.mkdir(parents=True)
    for name in ("rules.yaml", "print.css", "cover.svg"):
        shutil.copy(GAME / name, folder / "content")
    (folder / "mkdocs.yml").write_text("site_name: Year\ndocs_dir: build/pages\n")
    # In a process of its own, so that this one stays small: its children start at its size.
    timed([sys.executable, __file__, "--write"], (folder / CAMPAIGN).parent)


def measured(words, folder, cpu):
    before = sum(os.times()[2:4])
    cost = timed([*RULEWRIGHT, *words], folder)
    return cost._replace(seconds=sum(os.times()[2:4]) - before) if cpu else cost


def play(folder, arguments):
    print("| Work | Time, peak memory | Beside | Time, peak memory | Ratio | Target |")
    print("|---|---|---|---|---|---|")
    text = (folder / CAMPAIGN).read_bytes()
    for work, words in PLAYS.items():
        pairs = []
        for _ in range(arguments.runs):
            state = measured(["state", CAMPAIGN], folder, arguments.cpu)
            pairs.append((measured(["play", CAMPAIGN, *words], folder, arguments.cpu), state))
            (folder / CAMPAIGN).write_bytes(text)
        row(work, "`state`", pairs, 2)


def build(folder, arguments):
    def built():
        # The rules link to the game's pages, which are not here.
        seconds = measured(["build", "--lenient"], folder, arguments.cpu).seconds
        files = (folder / "site").rglob("*.pdf")
        # The cache has a note for each PDF that has been made.
        notes = set((folder / "build").rglob("*.note"))
        return seconds, {file: file.read_bytes() for file in files}, notes

    cold, old, old_notes = built()
    timed([*RULEWRIGHT, "play", CAMPAIGN, "--set", "m3.bonds.b1.subject=Renamed"], folder)
    seconds, new, notes = built()
    changed = [file.relative_to(folder / "site") for file in new if new[file] != old.get(file)]
    print(f"\nThe first build took {cold:.1f} s and made {len(old_notes)} PDFs.", end=" ")
    print(f"After one event the next took {seconds:.1f} s and made {len(notes - old_notes)}:")
    print("", *(f"- `{file.as_posix()}`" for file in sorted(changed)), sep="\n")


def main():
    parts = {part.__name__: part for part in (play, build)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(parts))
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine")
    parser.add_argument("--write", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.write:
        write_campaign(MEMBERS, SESSIONS, EVENTS)
        return
    with tempfile.TemporaryDirectory() as name:
        year_of_play(Path(name))
        for part in arguments.names:
            parts[part](Path(name), arguments)


if __name__ == "__main__":
    main()
