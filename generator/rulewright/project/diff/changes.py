"""What a change to the rules does to a game: its odds, its pages and its campaigns."""

import html
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from rulewright.blocks.calc import CALC
from rulewright.campaign.comparison import Divergence, divergences
from rulewright.campaign.player import Player, id_in
from rulewright.checks.comparison import Move, Moved, moved_rules
from rulewright.checks.entry_use import odds_are_secret, secret_fields_in
from rulewright.figures.odds.table import OddsCell
from rulewright.game.model import Ruleset
from rulewright.language.values import as_text, changes
from rulewright.markdown.escaping import TAG
from rulewright.pages.edition import Edition
from rulewright.pages.fences import PlacedBlock
from rulewright.project.diff.entries import EntryEdit, entry_edits, odds_with_entries
from rulewright.project.diff.old_numbers import OldNumber, old_numbers
from rulewright.project.diff.revision import games_at
from rulewright.project.settings import open_project
from rulewright.project.sources import open_caches, read_edition
from rulewright.renderers.pdf import PdfRenderer
from rulewright.source.nodes import Node
from rulewright.support.locations import Location
from rulewright.support.problems import Problems, RulewrightError, did_you_mean, fail

_LINE_ENDS = re.compile(r"</(?:p|li|tr|div|figcaption|caption|summary|d[dt]|h\d)>")


@dataclass(frozen=True)
class Reworded:
    """A block or `calc:` that reads otherwise now. A broken one's text is its problem."""

    kind: str
    name: str
    where: Location
    before: list[str]
    after: list[str]
    was_broken: bool
    is_broken: bool


@dataclass
class GameDiff:
    title: str
    # What was edited, such as "pool_size.grant: 3 → 4".
    edits: list[str] = field(default_factory=list)
    entries: list[EntryEdit] = field(default_factory=list)
    odds: list[Moved] = field(default_factory=list)
    blocks: list[Reworded] = field(default_factory=list)
    events: list[Divergence] = field(default_factory=list)
    old_numbers: list[OldNumber] = field(default_factory=list)
    # The files of the pages on which a figure reads otherwise now.
    pages: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(
            self.edits or self.entries or self.odds or self.blocks or self.events or self.pages
        )


def diff_project(
    folder: Path,
    revision: str | None,
    overrides: Mapping[str, Node],
    *,
    only: Path | None = None,
    gm: bool = False,
    player: Player | None = None,
) -> list[GameDiff]:
    """Today's pages and campaigns are worked out under both versions of the rules.

    Before is the revision or, with none, the rules as written. After has the overrides.
    """
    problems = Problems()
    project = open_project(folder, player=player)
    caches = open_caches(project, gm)
    edition = read_edition(project, caches, problems, Problems(), gm=gm, pdfs=False)
    if edition.content.rules_files.keys() - edition.games.keys():
        problems.raise_errors()
    games = {
        name: game
        for name, game in edition.games.items()
        if not only or only.resolve() in (game.folder.resolve(), game.files[0].resolve())
    }
    if not games:
        fail(None, f"there is no game in {only or project.content}")
    _check_known(overrides, games)
    olds = games_at(project.root, revision, list(games)) if revision else games
    blocks = edition.blocks()
    found = []
    for name, game in games.items():
        own = {n: node for n, node in overrides.items() if n.partition(".")[0] in game.values}
        if name not in olds:
            found.append(GameDiff(game.title, ["The whole game is new."]))
        elif olds[name].digest != (new := game.with_values(own)).digest:
            mine = [placed for placed in blocks if placed.context.game_folder == name]
            found.append(_diff_game(olds[name], new, mine, edition, name))
    return [each for each in found if each]


def _check_known(overrides: Mapping[str, Node], games: Mapping[str, Ruleset]) -> None:
    known = [name for game in games.values() for name in game.values]
    for dotted, node in overrides.items():
        if (name := dotted.partition(".")[0]) not in known:
            fail(node.key_where, f'"{name}" is not one of the values', did_you_mean(name, known))


def _campaigns(edition: Edition, folder: str) -> list[Path]:
    return [file for file, owner in edition.campaign_files.items() if owner == folder]


def _diff_game(
    old: Ruleset,
    new: Ruleset,
    blocks: list[PlacedBlock],
    edition: Edition,
    folder: str,
) -> GameDiff:
    campaigns, gm = _campaigns(edition, folder), edition.gm
    # A campaign is replayed on the whole game. All else is as this edition has it.
    events = [
        event
        for file in campaigns
        for event in divergences(file, old, new, id_in(file, edition.player))
    ]
    if not gm:
        old, new = old.for_players, new.for_players
    entries = list(entry_edits(old, new, gm))
    moves = [*moved_rules(old, new), *odds_with_entries(old, new, entries, gm)]
    diff = GameDiff(new.title, list(_edits(old, new)), entries, moves)
    if not gm:
        diff.odds = list(_public(moves, old, new))
    changed = set()
    # The others aren't listed, so they are worked out only if their page is still in doubt.
    for placed in sorted(blocks, key=lambda placed: not placed.block.compared):
        is_listed, page = placed.block.compared, placed.context.path
        if page in changed and not is_listed:
            continue
        sides = [replace(placed, context=replace(placed.context, game=game)) for game in (old, new)]
        if (moved := _moved_table(*sides)) is not None:
            if moved.moves:
                changed.add(page)
                diff.odds += [moved] if is_listed else []
            continue
        (before, was_broken), (after, is_broken) = map(_text, sides)
        if before != after:
            changed.add(page)
            if is_listed:
                about = placed.block.name, _name(placed), placed.body.where
                diff.blocks.append(Reworded(*about, before, after, was_broken, is_broken))
    diff.pages = [page.source.name for page in edition.pages if page.path in changed]
    pages = (page for page in edition.pages if page.game_folder == folder)
    diff.old_numbers = old_numbers(old, new, pages, gm)
    diff.odds.sort(key=lambda moved: -moved.moves[0].size if moved.moves else 0)
    diff.blocks.sort(key=lambda block: (not block.is_broken, block.kind == CALC.name))
    diff.events = [event for event in events if gm or not event.secret]
    return diff


def _public(moves: list[Moved], *games: Ruleset) -> Iterator[Moved]:
    """Without what would tell of a secret entry, or of an entry's secret field."""
    catalogues = [each for game in games for each in game.catalogues.values()]
    hidden = {field.name for each in catalogues for field in secret_fields_in(each.record)}
    for moved in moves:
        rules = ((game, game.names.procedures.get(moved.subject)) for game in games)
        if any(rule and odds_are_secret(game, rule) for game, rule in rules):
            continue
        # A result such as "hero.sword.curse becomes greed" comes of copying a whole entry.
        told = [
            m for m in moved.moves if hidden.isdisjoint(m.result.partition(" ")[0].split(".")[1:])
        ]
        if told or not moved.complete:
            yield replace(moved, moves=told)


def _edits(old: Ruleset, new: Ruleset) -> Iterator[str]:
    for change in changes(old.values, new.values):
        before, after = (
            "not set" if v is None else as_text(v) for v in (change.before, change.after)
        )
        yield f"{'.'.join(map(as_text, change.path))}: {before} → {after}"
    were, are = old.names.procedures, new.names.procedures
    yield from (f"{name} is new" for name in are if name not in were)
    yield from (f"{name} is gone" for name in were if name not in are)
    for name in (name for name in new.rules if name in old.rules):
        if old.rules[name].written != new.rules[name].written:
            yield f"{name} is edited"


def _name(placed: PlacedBlock) -> str:
    if placed.block is CALC:
        return placed.body.text().strip()
    keys = placed.body.entries()
    named = (keys[k].value for k in ("title", "text", *placed.block.subject_keys) if k in keys)
    return " ".join(next((text for text in named if isinstance(text, str)), "").split())


def _moved_table(old: PlacedBlock, new: PlacedBlock) -> Moved | None:
    """None if the block has no numbers to compare, or is broken on either side."""
    if not (numbers := new.block.numbers):
        return None
    cells: list[dict[tuple[str, str], OddsCell]] = []
    for side in (old, new):
        try:
            table = numbers(side.given())
        except RulewrightError:
            return None
        cells.append({})
        for row in table.rows:
            case = ", ".join(map(" ".join, zip(table.row_headings, row.labels, strict=True)))
            for column, cell in zip(table.columns, row.cells, strict=True):
                if cell:
                    cells[-1][case, f"{table.column_heading} {column}".strip()] = cell
    was, now = ({key: cell.value for key, cell in each.items()} for each in cells)
    moves = [
        Move(key[0], key[1], was.get(key), now.get(key), cell.is_chance)
        for key, cell in (cells[1] | cells[0]).items()
        if was.get(key, 0) != now.get(key, 0)
    ]
    return Moved(f"{_name(new)} ({new.body.where.source.name}:{new.body.line})", moves)


def _text(placed: PlacedBlock) -> tuple[list[str], bool]:
    """A block's lines as a reader sees them, or else its problems and True."""
    own = replace(
        placed.context, problems=Problems(), assets={}, anchors=set(), renderer=PdfRenderer()
    )
    rendered = ""
    with own.problems.collecting():
        rendered = replace(placed, context=own).rendered()
    if own.problems.errors:
        return [problem.message for problem in own.problems.errors], True
    pieces = (re.sub(r"</(?:t[dh]|span)>", " ", piece) for piece in _LINE_ENDS.split(rendered))
    lines = (" ".join(html.unescape(TAG.sub("", piece)).split()) for piece in pieces)
    return [re.sub(r" (?=[.,;:])", "", line) for line in lines if line], False
