"""How often search gives the right place for the six games' rules and terms. Prints Markdown.

Usage: python benchmarks/search.py [--misses] [--project FOLDER]
"""

import argparse
import gzip
import json
import random
import re
import shutil
import string
from collections import defaultdict
from itertools import cycle, islice
from pathlib import Path

from playwright.sync_api import sync_playwright

from rulewright.markdown.headings import default_slug, folded
from rulewright.project.build.checking import check_project
from rulewright.project.search.index import search_files
from rulewright.project.settings import open_project
from rulewright.project.sources import open_caches
from rulewright.site.theme import SEARCH_INDEX

CHECKOUT = Path(__file__).resolve().parent.parent
ASSETS = CHECKOUT / "templates" / "assets"
TRIES = 5
PAGES = 500
# A modest phone, as Chromium's own tools take it.
SLOWER = 4
HEADING_OR_FENCE = re.compile(r"(?ms)^(#+) ([^\n]*)$|^```(\w+)\n(.*?)^```$")

START = """async ([pages, folders]) => {
  const games = folders.map((folder) => ({ folder }));
  const gameOf = (address) => games.find(({ folder }) => address.startsWith(`${folder}/`));
  const started = performance.now();
  const searcher = rulewright.searcher(pages, { endings: ["s", "es"], gameOf });
  const names = performance.now() - started;
  await searcher.whole;
  window.ask = (query, page) => searcher.find(query, gameOf(page)).slice(0, 3).map(({ place }) => place.address);
  return [names, performance.now() - started];
}"""  # noqa: E501
TIMED = """(queries) => queries.map((query) => {
  const started = performance.now();
  return ask(query, ""), performance.now() - started;
})"""


def places_in_sources(folder):
    """Read from the game's own Markdown, and not from the index."""
    headings, stated, played = defaultdict(set), defaultdict(set), defaultdict(set)
    for file in folder.glob("*.md"):
        page = section = f"{folder.name}/{file.stem}.html"
        for marks, heading, block, body in HEADING_OR_FENCE.findall(file.read_text("utf-8")):
            if heading:
                section = page if marks == "#" else f"{page}#{default_slug(heading)}"
                headings[plain(heading)].add(section)
            elif block == "rule":
                name = re.search(r"name: (\w+)", body)[1]
                given = dict(re.findall(r"(?m)^(id|title): (.*)", body))
                made = "rule-" + default_slug(given.get("title", name).replace("_", " "))
                stated[name] |= {section, f"{page}#{given.get('id', made)}"}
            elif block == "example":
                for name in re.findall(r"\brule: (\w+)", body):
                    played[name].add(section)
    return headings, stated, played


def plain(name):
    return folded(re.sub(r"(?i)^the |s$", "", name))


def questions(checked):
    """Each name with its game and its right places, which are none if no page shows the rule."""
    for folder, game in checked.edition.shown_games.items():
        headings, stated, played = places_in_sources(checked.project.content / folder)
        of_rules = {
            rule.title: (headings[plain(rule.title)] | stated[name]) or played[name]
            for name, rule in game.rules.items()
        }
        yield from ((title, folder, right) for title, right in of_rules.items())
        for term in game.glossary:
            entry = f"{folder}/glossary.html#term-{default_slug(term)}"
            yield term, folder, headings[plain(term)] | of_rules.get(term, set()) | {entry}


def slipped(name, slips, chance):
    """Each slip adds, drops or changes a letter, or swaps one with the next."""
    text = name.lower()
    for _ in range(slips):
        at = chance.choice([at for at, letter in enumerate(text) if letter.isalpha()])
        other = chance.choice(string.ascii_lowercase.replace(text[at], ""))
        before, here, following, after = text[:at], text[at], text[at + 1 : at + 2], text[at + 2 :]
        middles = [other + here + following, following, other + following]
        middles += [following + here] * (following.isalpha() and following != here)
        text = before + chance.choice(middles) + after
    return text


def report_ranks(page, asked, show_misses):
    chance = random.Random(1)
    print("| Typed | Queries | First | In the top three | From the front page: first | Top three |")
    print("|---|--:|--:|--:|--:|--:|")
    for slips, label in enumerate(["As it is written", "With one slip", "With two slips"]):
        cases = [
            (slipped(name, slips, chance), folder, right)
            for name, folder, right in asked
            for _ in range(TRIES if slips else 1)
            if slips < 2 or len(name) > 5
        ]
        shares = []
        for is_inside in (True, False):
            pairs = [[query, f"{folder}/" * is_inside] for query, folder, _ in cases]
            answers = page.evaluate("(pairs) => pairs.map((pair) => ask(...pair))", pairs)
            both = list(zip(cases, answers, strict=True))
            for top in (1, 3):
                hits = sum(not right.isdisjoint(found[:top]) for (*_, right), found in both)
                shares.append(f"{hits / len(cases):.0%}")
            for (query, _, right), found in both if show_misses and is_inside else ():
                if right.isdisjoint(found[:1]):
                    print(f"  {query}: {found}, and not {sorted(right)}")
        print(f"| {label} | {len(cases)} | {' | '.join(shares)} |")


def report_size(page, pages, queries):
    print("| Pages | Index | As sent | Names ready | All text ready | A query, at most |")
    print("|--:|--:|--:|--:|--:|--:|")
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
    for count in (len(pages), PAGES):
        copies = [
            [f"{at}/{address}", *rest]
            for at, (address, *rest) in enumerate(islice(cycle(pages), count))
        ]
        data = json.dumps(copies, ensure_ascii=False, separators=(",", ":")).encode()
        names, whole = page.evaluate(START, [copies, []])
        slowest = max(page.evaluate(TIMED, queries))
        sizes = f"{len(data) / 1000:,.0f} kB | {len(gzip.compress(data)) / 1000:,.0f} kB"
        times = f"{names / 1000:.1f} s | {whole / 1000:.1f} s | {slowest:.0f} ms"
        print(f"| {count} | {sizes} | {times} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--misses", action="store_true", help="list each query that isn't first")
    parser.add_argument("--project", type=Path, default=CHECKOUT)
    options = parser.parse_args()
    caches = open_caches(open_project(options.project), gm=False)
    checked = check_project(options.project, pdfs=False, caches=caches)
    checked.problems.raise_errors()
    script = search_files(checked, caches["site"])[SEARCH_INDEX]
    caches["site"].save(whole_run=False)
    pages = json.loads(script.decode().partition(" = ")[2].rstrip(";\n"))
    every = list(questions(checked))
    asked = [each for each in every if each[2]]
    print(f"{len(asked)} names. {len(every) - len(asked)} more rules are on no page.\n")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.evaluate("window.rulewright = {}")
        for name in ("vendor/minisearch.js", "search-matching.js"):
            page.add_script_tag(path=ASSETS / name)
        page.evaluate(START, [pages, list(checked.edition.games)])
        report_ranks(page, asked, options.misses)
        print()
        report_size(page, pages, [slipped(name, 1, random.Random(1)) for name, *_ in asked[::10]])


if __name__ == "__main__":
    main()
