"""Builds, each beside the tools that it is made of. Prints a Markdown table.

Usage: python benchmarks/builds.py [--runs N] [cold] [edit] [scale]
"""

import argparse
import itertools
import os
import pickle
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

CHECKOUT = Path(__file__).parent.parent
RULEWRIGHT = [sys.executable, "-m", "rulewright"]
MKDOCS = [sys.executable, "-m", "mkdocs"]
MKDOCS_ALONE = [*MKDOCS, "build", "--quiet", "--site-dir", "build/alone"]
EDITED = "spindrift/bonds"
EDITS = (f"Paragraph{number}x" for number in itertools.count())


class Cost(NamedTuple):
    seconds: float
    # Of the largest single process.
    megabytes: float

    def __add__(self, other):
        return Cost(self.seconds + other.seconds, max(self.megabytes, other.megabytes))


def finished(process, started):
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    per_megabyte = 1e6 if sys.platform == "darwin" else 1e3
    return Cost(time.perf_counter() - started, usage.ru_maxrss / per_megabyte)


def timed(command, folder, env=None):
    with tempfile.TemporaryFile() as printed:
        started = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, env=env, stdout=printed, stderr=printed)
        cost = finished(process, started)
        if process.returncode:
            printed.seek(0)
            sys.exit(f"{' '.join(map(str, command))} failed:\n{printed.read().decode()}")
    return cost


def row(work, beside, pairs, target):
    """Each pair was measured back to back, so the ratio is the median of their ratios."""
    ratio = statistics.median(ours.seconds / theirs.seconds for ours, theirs in pairs)
    ours, theirs = (
        f"{statistics.median(cost.seconds for cost in costs):.2f} s, "
        f"{max(cost.megabytes for cost in costs):.0f} MB"
        for costs in zip(*pairs, strict=True)
    )
    verdict = "met" if ratio <= target else "missed"
    print(
        f"| {work} | {ours} | {beside} | {theirs} | {ratio:.2f}× | ≤ {target}×, {verdict} |",
        flush=True,
    )


def shipped_games(folder, checkout=CHECKOUT):
    shutil.copytree(checkout / "content", folder / "content")
    shutil.copy(checkout / "mkdocs.yml", folder)
    return folder


def cold_build(folder, rulewright=RULEWRIGHT, env=None):
    for made in ("build", "site"):
        shutil.rmtree(folder / made, ignore_errors=True)
    return timed([*rulewright, "build"], folder, env)


def save_jobs(folder):
    from rulewright.pdf.documents.draft import library_of
    from rulewright.project.build.checking import check_project

    checked = check_project(folder)
    jobs = list(dict.fromkeys(document.draft().job for document in checked.documents))
    (folder / "jobs.pickle").write_bytes(pickle.dumps((library_of(checked.manuscript), jobs)))


def weasyprint_alone(folder):
    """Each document laid out once, with fonts and styles shared, and no proofing or imposition."""
    from rulewright.pdf.html import chapters
    from rulewright.pdf.render.resources import Resources

    library, jobs = pickle.loads((folder / "jobs.pickle").read_bytes())
    reader = Resources(library)
    for job in jobs:
        body = reader.html(job.html)
        if job.texts:
            chapters.bind(body.etree_element.find(".//main"), job)
        cascade = [reader.css(job.setup), *reader.styles(job.styles)]
        reader.render(body, cascade).write_pdf(pdf_variant="pdf/ua-1")


def cold(folder, runs):
    # In a process of its own, so that this one stays small: its children start at its size.
    timed([sys.executable, __file__, "--step", "save_jobs"], shipped_games(folder))
    colds, unchanged, alone = [], [], []
    for _ in range(runs):
        colds.append(cold_build(folder))
        unchanged.append(timed([*RULEWRIGHT, "build"], folder))
        weasyprint = timed([sys.executable, __file__, "--step", "weasyprint_alone"], folder)
        alone.append(timed(MKDOCS_ALONE, folder) + weasyprint)
    row(
        "Cold build of the shipped games",
        "MkDocs, then WeasyPrint",
        [*zip(colds, alone, strict=True)],
        0.9,
    )
    row("Build with nothing changed", "The cold build", [*zip(unchanged, colds, strict=True)], 0.1)


def add_paragraph(page):
    words = next(EDITS)
    page.write_text(f"{page.read_text(encoding='utf-8')}\n\n{words}\n", encoding="utf-8")
    return words


def edit(folder, runs):
    command = [*RULEWRIGHT, "build", "--no-pdf"]
    timed(command, shipped_games(folder))
    pairs = []
    for _ in range(runs):
        add_paragraph(folder / f"content/{EDITED}.md")
        pairs.append((timed(command, folder), timed(MKDOCS_ALONE, folder)))
    row("Build after editing a paragraph, `--no-pdf`", "MkDocs", pairs, 1.3)


def large_game(folder, pages, sheets, events, checkout=CHECKOUT):
    """Each member of the cast has a filled sheet, which is made on two papers."""
    starter = checkout / "templates/starter"
    (folder / "content/campaigns").mkdir(parents=True)
    shutil.copy(starter / "content/rules.yaml", folder / "content")
    (folder / "mkdocs.yml").write_text("site_name: Large\ndocs_dir: build/pages\n")
    paragraph = (
        "The stair goes down, and the *lantern* shows a little less of it at each turn. " * 5
    )
    for number in range(pages):
        page = folder / f"content/part-{number // 25}/page-{number}.md"
        page.parent.mkdir(exist_ok=True)
        page.write_text(
            f"# Page {number}\n\n{paragraph}\n\n## Odds\n\n{paragraph}\n"
            f"- See [[page-{number // 2}]].\n"
            f"- It is `calc: chance(2d6 + {number % 4} >= success_at)`.\n\n"
            f"```odds\nrule: venture\nwith: {{delver.nerve: {number % 4}}}\n```\n"
        )
    lines = [
        "cast:",
        *(f"  d{n}: {{type: delver, name: Delver {n}}}" for n in range(sheets)),
        "sessions:",
    ]
    for number in range(events):
        if number % 50 == 0:
            lines += [f"  - title: Descent {number // 50}", "    events:"]
        who, turn = f"d{number % sheets}", number // sheets
        dice = [1 + number % 6, 1 + turn % 6]
        venture = f"{{rule: venture, with: {{delver: {who}}}, dice: {dice}}}"
        lines.append(
            f"      - {{set: {{{who}.oil: 6}}}}" if turn % 6 == 5 else f"      - {venture}"
        )
    (folder / "content/campaigns/long.yaml").write_text("\n".join(lines) + "\n")
    return folder


def scale(folder, runs):
    large, small = (
        large_game(folder / "large", 500, 200, 10_000),
        large_game(folder / "small", 50, 20, 1_000),
    )
    pairs = [(cold_build(large), cold_build(small)) for _ in range(runs)]
    row("500 pages, 200 sheets, 10,000 events", "A tenth of each", pairs, 12)


def main():
    benchmarks = {run.__name__: run for run in (cold, edit, scale)}
    steps = {step.__name__: step for step in (save_jobs, weasyprint_alone)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(benchmarks))
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--step", choices=steps, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.step:
        steps[arguments.step](Path.cwd())
        return
    print("| Work | Time, peak memory | Beside | Time, peak memory | Ratio | Target |")
    print("|---|---|---|---|---|---|")
    for name in arguments.names:
        with tempfile.TemporaryDirectory() as folder:
            benchmarks[name](Path(folder), arguments.runs)


if __name__ == "__main__":
    main()
