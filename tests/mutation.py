"""Changes each number and comparison in a game's rules, one at a time.

    python tests/mutation.py [GAME ...]

Each mutant must fail `rulewright check` or change the staged output. One that can't, because it
means the same as the original, is listed with the reason in mutation_equivalents.yaml.
"""

import re
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import yaml

from helpers import CHECKOUT, project
from rulewright.project.build.checking import check_project
from rulewright.project.settings import open_project
from rulewright.project.sources import read_edition
from rulewright.support.cache import Cache
from rulewright.support.problems import Problems

GAMES = sorted(file.parent.name for file in (CHECKOUT / "content").glob("*/rules.yaml"))
EQUIVALENTS = yaml.safe_load(Path(__file__).with_name("mutation_equivalents.yaml").read_bytes())
OTHER_COMPARISON = {"<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "!=", "!=": "=="}
OTHER_COMPARISON |= {"in": "not in", "not in": "in"}
# Wording and looks are not rules. In narration, only what is in braces is.
NOT_RULES = {
    "format",
    "title",
    "label",
    "description",
    "text",
    "told",
    "layout",
    "risks",
    "glossary",
}
NARRATION = {"say", "message", "because"}
TOKEN = re.compile(
    r'"[^"]*"|(?P<number>(?:(?<!\w)|(?<=\bd)|(?<=\dd)|(?<=[kd][hl]))\d+)'
    r"|(?P<comparison>[<>=!]=|[<>]|\b(?:not )?in\b)"
)


class Mutant(NamedTuple):
    line: int
    # The line as it now reads.
    shown: str
    text: str


def mutants(text):
    spans = set(_rule_spans(yaml.compose(text, yaml.BaseLoader), text, ()))
    for start, end in sorted(spans):
        for token in TOKEN.finditer(text[start:end]):
            if token.lastgroup:
                new = OTHER_COMPARISON.get(token[0]) or str(int(token[0]) + 1)
                changed = text[: start + token.start()] + new + text[start + token.end() :]
                line = text.count("\n", 0, start + token.start()) + 1
                yield Mutant(line, changed.splitlines()[line - 1].strip(), changed)


def _rule_spans(node, text, path):
    if isinstance(node, yaml.SequenceNode):
        for item in node.value:
            yield from _rule_spans(item, text, path)
    elif isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            is_own_name = path[:1] == ("values",) or path[-1:] in [("fields",), ("inputs",)]
            if key.value[:1].isdigit():
                yield key.start_mark.index, key.end_mark.index
            if is_own_name or key.value not in NOT_RULES:
                yield from _rule_spans(value, text, (*path, key.value))
    else:
        start, end = node.start_mark.index + bool(node.style), node.end_mark.index
        if path[-1] in NARRATION or "rows" in path:
            yield from (hole.span() for hole in re.compile(r"\{.*?\}").finditer(text, start, end))
        else:
            yield start, end


def _unstamped(page):
    """An explorer's version changes with any edit to a rule, and no reader sees it."""
    return re.sub(r'"version":"\w+"', "", page)


class Bench:
    """One game as a project of its own, and what it stages before any change."""

    def __init__(self, game, folder):
        self.folder = project(folder, {})
        shutil.copytree(CHECKOUT / "content" / game, folder / "content")
        self.rules = folder / "content" / "rules.yaml"
        self.original = self.rules.read_text(encoding="utf-8")
        self.pages = dict(self._drafts(Problems()))
        self.staged = self._staged()
        assert self.staged, f"{game} fails its checks before any change"

    def _drafts(self, problems):
        # `_staged` goes on from these, but no version of the rules sees another's.
        self.caches = {"site": Cache(), "print": Cache()}
        opened = open_project(self.folder)
        edition = read_edition(opened, self.caches, problems, problems, gm=False, pdfs=True)
        edition.fences.on_demand = True
        for page in edition.pages:
            yield (
                page.path,
                not problems.errors and _unstamped(edition.draft(page, edition.site).text),
            )

    def _staged(self):
        """The files, and all that goes into each PDF. None if `check` fails."""
        checked = check_project(self.folder, caches=self.caches, on_demand=True)
        if checked.problems.errors:
            return None
        files = {
            name: _unstamped(file.decode()) if name.endswith(".md") else file
            for name, file in checked.files.items()
        }
        return files, {each.path: each.draft().job for each in checked.documents}

    def verdict(self, text):
        self.rules.write_text(text, encoding="utf-8")
        problems = Problems()
        # Most mutants show on some page, which spares the rest of the work.
        if not any(self.pages[path] != page for path, page in self._drafts(problems)):
            staged = None if problems.errors else self._staged()
            if staged == self.staged:
                return "survived"
        return "caught"


def main(games):
    totals = Counter()
    for game in games:
        counts, excused = Counter(), dict(EQUIVALENTS.get(game) or {})
        with tempfile.TemporaryDirectory() as folder:
            bench = Bench(game, Path(folder))
            for mutant in mutants(bench.original):
                verdict = bench.verdict(mutant.text)
                # A reason excuses one survivor, though other lines may read the same.
                if verdict == "survived" and excused.pop(mutant.shown, None):
                    verdict = "equivalent"
                elif verdict == "survived":
                    print(f"content/{game}/rules.yaml:{mutant.line}: {mutant.shown}", flush=True)
                counts[verdict] += 1
            # Anything else that changed during the run would have passed for a catch.
            assert bench.verdict(bench.original) == "survived", f"{game} changed during the run"
        for shown in excused:
            print(f"{game}: listed as equivalent, but is no survivor: {shown}")
        print(f"{game}: {counts.total()} mutants, {dict(counts)}", flush=True)
        totals += counts + Counter(stale=len(excused))
    print(f"In all: {totals.total() - totals['stale']} mutants, {dict(totals)}")
    return bool(totals["survived"] or totals["stale"])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or GAMES))
