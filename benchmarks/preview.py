"""From a save to the new text being served, beside `mkdocs serve`. Prints a Markdown table.

Usage: python benchmarks/preview.py [--runs N] [showcase] [large]
"""

import argparse
import contextlib
import itertools
import re
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from functools import partial
from pathlib import Path

import builds

SERVE = ["serve", "--port", "{port}"]
MKDOCS_SERVE = [*builds.MKDOCS, "serve", "--livereload", "--dev-addr", "127.0.0.1:{port}"]
# No edit is made twice, so none finds its figures in the cache.
NUMBERS = itertools.count(731)
GEAR = """
catalogues:
  gear: {record: item, from: gear.csv}
"""


class Served:
    def __init__(self, command, folder, env=None):
        with socket.socket() as free:
            free.bind(("127.0.0.1", 0))
            self.port = free.getsockname()[1]
        command = [word.format(port=self.port) for word in command]
        self.process = subprocess.Popen(
            command, cwd=folder, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.terminate()
        self.megabytes = builds.finished(self.process, 0).megabytes

    def get(self, page):
        with contextlib.suppress(OSError):
            return (
                urllib.request.urlopen(f"http://127.0.0.1:{self.port}/{page}.html").read().decode()
            )
        return ""

    def wait_for(self, page, words):
        """It first asks after 0.1 s, which is about as long as a tab waits to hear of a save."""
        while self.process.poll() is None:
            time.sleep(0.1)
            if words in (html := self.get(page)):
                return
            if "Something to mend" in html:
                sys.exit(html)
        sys.exit(f"{' '.join(self.process.args)} stopped")

    def save(self, edit, page):
        """The seconds until the page has the new words, and until all else is done too."""
        self.wait_for(page, "<h1")
        time.sleep(1)
        started = time.perf_counter()
        self.wait_for(page, edit())
        shown = time.perf_counter() - started
        # A page can be called missing only when all have been made.
        self.get("no-such-page")
        return shown, time.perf_counter() - started


def rewrite(file, pattern, replacement, shown):
    number = next(NUMBERS)
    text, count = re.subn(pattern, replacement.format(number), file.read_text("utf-8"), count=1)
    assert count
    file.write_text(text, encoding="utf-8")
    return shown.format(number)


def edits(paragraph, value, cell, event):
    """Each is given as its file, its page, and what else it needs."""
    note = "      - {1}\n        note: Note{0}x\n"
    return [
        ("A paragraph", partial(builds.add_paragraph, paragraph[0]), paragraph[1], 0.15),
        (
            "A rule's number",
            partial(rewrite, value[0], rf"(?<={value[2]}: )\d+", "{}", ">{}<"),
            value[1],
            0.5,
        ),
        (
            "A catalogue's cell",
            partial(rewrite, cell[0], r"\w*\.\n", "Cell{}x.\n", "Cell{}x"),
            cell[1],
            0.5,
        ),
        (
            "An event",
            partial(rewrite, event[0], r"\Z", note.replace("{1}", event[2]), "Note{}x"),
            event[1],
            0.5,
        ),
    ]


def showcase(folder):
    content = builds.shipped_games(folder) / "content"
    return edits(
        (content / "spindrift/bonds.md", "spindrift/bonds"),
        (content / "winterpost/rules.yaml", "winterpost/carriers", "starting_pence"),
        (content / "winterpost/gear.csv", "winterpost/gear"),
        (
            content / "spindrift/campaigns/saltglass-coast.yaml",
            "spindrift/campaigns/saltglass-coast/chronicle",
            "rule: bond_test\n        with: {{bond: ilsa.bonds.tobin}}\n        dice: [19]",
        ),
    )


def large(folder):
    """500 pages of one game, each with a table of odds, and a campaign of 1,000 events."""
    content = builds.large_game(folder, 500, 20, 1_000) / "content"
    rules = (content / "rules.yaml").read_text(encoding="utf-8")
    rules = rules.replace("\nvalues:\n", "\nvalues:\n  depth: 9\n")
    rules = rules.replace(
        "\nrecords:\n", "\nrecords:\n  item:\n    fields: {name: text, use: text}\n"
    )
    (content / "rules.yaml").write_text(rules + GEAR, encoding="utf-8")
    rows = "".join(f"Item {number},It is of some use.\n" for number in range(100))
    (content / "gear.csv").write_text(f"name,use\n{rows}")
    (content / "gear.md").write_text("# Gear\n\n```catalogue\nname: gear\n```\n")
    with (content / "part-0/page-1.md").open("a") as page:
        page.write("\nIt goes down `calc: depth` flights.\n")
    (folder / "mkdocs.yml").write_text(
        "INHERIT: build/defaults.yml\nsite_name: Large\ndocs_dir: build/pages\n"
    )
    return edits(
        (content / "part-0/page-0.md", "part-0/page-0"),
        (content / "rules.yaml", "part-0/page-1", "depth"),
        (content / "gear.csv", "gear"),
        (content / "campaigns/long.yaml", "campaigns/long/cast/d0", "set: {{d0.oil: 6}}"),
    )


def measure(project, folder, runs):
    cases = project(folder)
    builds.timed([*builds.RULEWRIGHT, "build", "--no-pdf"], folder)
    with Served([*builds.RULEWRIGHT, *SERVE], folder) as ours:
        times = [[ours.save(edit, page) for _ in range(runs)] for _, edit, page, _ in cases]
    # It builds the whole site at any save, so one kind of edit stands for all.
    page = cases[0][2]
    edit = partial(builds.add_paragraph, folder / f"build/pages/{page}.md")
    with Served(MKDOCS_SERVE, folder) as theirs:
        theirs.wait_for(page, "<h1")
        beside = statistics.median(theirs.save(edit, page)[0] for _ in range(runs))
    for (name, _, _, target), saves in zip(cases, times, strict=True):
        shown, checked = map(statistics.median, zip(*saves, strict=True))
        verdict = "met" if shown / beside <= target else "missed"
        print(
            f"| {project.__name__.title()} | {name} | {shown:.2f} s | {checked:.2f} s, "
            f"{ours.megabytes:.0f} MB | {beside:.2f} s, {theirs.megabytes:.0f} MB "
            f"| {shown / beside:.2f}× | ≤ {target}×, {verdict} |",
            flush=True,
        )


def main():
    projects = {project.__name__: project for project in (showcase, large)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(projects))
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    print("| Project | Edit | Page served | All done, memory | `mkdocs serve` | Ratio | Target |")
    print("|---|---|---|---|---|---|---|")
    for name in arguments.names:
        with tempfile.TemporaryDirectory() as folder:
            measure(projects[name], Path(folder), arguments.runs)


if __name__ == "__main__":
    main()
