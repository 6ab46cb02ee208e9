"""Working out what files should hold, with their figures up to date, before any is written."""

import re
import stat
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from rulewright.blocks.calc import CALC
from rulewright.blocks.table import TABLE
from rulewright.checks.tables import table_problems
from rulewright.embed.games import NearbyGames, root_of
from rulewright.embed.marks import Marked, find_marks
from rulewright.embed.quoting import Quoter
from rulewright.game.load import empty_game
from rulewright.markdown.tree import Part
from rulewright.pages.fences import Fences
from rulewright.pages.figure_cache import FigureCache
from rulewright.renderers.page_context import PageContext
from rulewright.renderers.plain.renderer import MarkdownRenderer
from rulewright.source.nodes import Node
from rulewright.support.files import advice_on, read_source, write_whole
from rulewright.support.locations import Source
from rulewright.support.problems import Problems, fail

_BOM = "\ufeff"
_HINT_OF_A_MARK = re.compile(rb"(?is)(?:<!|\{/\*)\W{0,200}(?:rulewright|calc)")
_LINE_END = re.compile(r"(\r\n|\r|\n)")


@dataclass(frozen=True)
class StaleFile:
    """A page or a plot, and its text. None stands for no file."""

    path: Path
    old: str | None
    new: str | None
    is_plot: bool = False

    def write(self) -> None:
        # A link to a file stays one.
        path = self.path.resolve()
        try:
            if self.new is None:
                return path.unlink()
            mode = None if self.old is None else stat.S_IMODE(path.stat().st_mode)
            write_whole(path, self.new.encode())
            return None if mode is None else path.chmod(mode)
        except OSError as error:
            fail(None, f"can't write {self.path}: {error.strerror}", advice_on(error))


def stale_files(
    files: Iterable[Path], game: Path | None, problems: Problems, *, gm: bool
) -> list[StaleFile]:
    stale: list[StaleFile] = []
    nearby: dict[Path, NearbyGames] = {}
    for file in {file.resolve(): file for file in files}.values():
        with problems.collecting():
            old = _text_of(file)
            source = Source(file, _LINE_END.sub("\n", old.removeprefix(_BOM)))
            figures: list[tuple[Marked, str]] = []
            plots: dict[str, bytes] = {}
            if marks := find_marks(source, problems):
                root = root_of(file.resolve())
                if root not in nearby:
                    nearby[root] = NearbyGames(root, gm)
                figures, plots = _figures(marks, nearby[root], game, problems, gm)
            stale += _stale_plots(file, plots)
            if (new := _spliced(old, figures)) != old:
                stale.append(StaleFile(file, old, new))
    return stale


def _text_of(file: Path) -> str:
    """As it is stored. Empty if it can hold no mark, whatever its size or encoding."""
    try:
        stored = file.read_bytes()
    except OSError as error:
        fail(None, f"can't read {file}: {error.strerror}")
    if not _HINT_OF_A_MARK.search(stored.replace(b"\0", b"")):
        return ""
    # This refuses one that is too large, or not UTF-8.
    read_source(file)
    return stored.decode()


def _figures(
    marks: list[Marked], games: NearbyGames, chosen: Path | None, problems: Problems, gm: bool
) -> tuple[list[tuple[Marked, str]], dict[str, bytes]]:
    file, found = marks[0].where.source.path, Problems()
    game = games.at(chosen) if chosen else games.for_file(file.resolve())
    fences = Fences(FigureCache({}, ""), set())
    page = PageContext(
        path=PurePosixPath(file.name),
        game=game or empty_game(),
        games=games,
        templates=games.templates,
        problems=found,
        renderer=MarkdownRenderer(),
        read_markdown=Quoter(fences, any(mark.is_mdx for mark in marks)),
        gm=gm,
    )
    figures = [
        (mark, _figure(mark, fences, replace(page, heading_level=mark.heading_level)))
        for mark in marks
    ]
    problems.add(*found)
    if found.errors and not game:
        listed = "".join(f"\n--game {name}" for name in games)
        message = f"there is no rules.yaml at or above {file}, so it has only plain dice"
        problems.warn(None, message, f"Name the folder of its rules with --game.{listed}")
    return figures, page.assets


def _figure(mark: Marked, fences: Fences, context: PageContext) -> str:
    """All that stands between the two marks, with plain newlines."""
    if mark.name == CALC.name:
        start = mark.body[0].at() if mark.body else mark.where
        # In a table, a | has to be escaped even in a comment.
        typed = " ".join(line.text for line in mark.body).replace("\\|", "|").strip()
        node = Node(typed, start.source, start.line, start.column, style="typed")
        node.end = (mark.start.line, mark.start.column)
        return fences.calc(node, context)
    fence = Part("fence", mark.where, mark.name, mark.body)
    if mark.name == TABLE.name:
        _check_table(fence, fences, context)
    lines = ["", *fences.block(fence, context).split("\n"), ""]
    inside = (mark.margin + line if line else mark.margin.rstrip() for line in lines)
    return "\n".join(["", *inside, mark.margin])


def _check_table(fence: Part, fences: Fences, context: PageContext) -> None:
    """A build finds a gap in a table when it checks the whole game, which takes too long here."""
    listing = replace(fences, listed=[])
    listing.block(fence, context)
    for placed in listing.listed or ():
        with context.problems.collecting():
            given = placed.given()
            if table := given.game.tables.get(given.keys["name"].text()):
                context.problems.add(*table_problems(given.game, table))


def _spliced(old: str, figures: list[tuple[Marked, str]]) -> str:
    text = old.removeprefix(_BOM)
    split = _LINE_END.split(text)
    starts, ends = [0, *accumulate(map(len, split))][::2], split[1::2] or ["\n"]
    pieces, position = [_BOM * old.startswith(_BOM)], 0
    for mark, figure in figures:
        start, end = (starts[each.line - 1] + each.column - 1 for each in (mark.start, mark.end))
        line_end = ends[min(mark.where.line, len(ends)) - 1]
        pieces += [text[position:start], figure.replace("\n", line_end)]
        position = end
    return "".join(pieces) + text[position:]


def _stale_plots(page: Path, plots: dict[str, bytes]) -> Iterator[StaleFile]:
    """With those that an earlier run made for this page, and that it no longer shows."""
    own = f' data-page="{quote(page.name)}"'
    beside = (file.name for file in page.parent.glob("*.svg"))
    for name in sorted({*plots, *(name for name in beside if name.startswith(f"{page.stem}."))}):
        file = page.with_name(name)
        new = plots[name].decode() if name in plots else None
        # As text, since git may have changed its line endings.
        old = file.read_text(encoding="utf-8", errors="replace") if file.is_file() else None
        if old is not None and own not in old:
            if new is not None:
                message = f"a plot of {page} would be written over {file}"
                fail(None, message, "Move that file, or give the block another id.")
        elif old != new:
            yield StaleFile(file, old, new, is_plot=True)
