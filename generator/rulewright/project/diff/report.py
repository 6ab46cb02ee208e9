"""A diff in words, for the terminal or as Markdown for an errata page."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from rulewright.blocks.calc import CALC
from rulewright.checks.comparison import Move, Moved
from rulewright.figures.text.numbers import number, percent, signed
from rulewright.figures.text.words import Words
from rulewright.markdown.escaping import literal
from rulewright.project.diff.changes import GameDiff, Reworded
from rulewright.project.diff.entries import EntryEdit
from rulewright.project.diff.old_numbers import OldNumber
from rulewright.renderers.terminal import columns

_SHOWN_MOVES = 6
_SHOWN_LINES = 4
_SHOWN_ENTRIES = 30
_SHOWN_MENTIONS = 8
_HAPPENED = {"added": "is new", "removed": "is gone", "changed": "changed"}


class Terminal:
    def heading(self, text: str, level: int) -> list[str]:
        return [text, *(["=-"[level - 1] * len(text)] if level < 3 else [])]

    def item(self, text: str, details: Sequence[str] = ()) -> list[str]:
        return [text, *(f"  {line}" for line in details)]

    def table(self, rows: Sequence[Sequence[str]]) -> list[str]:
        return [f"  {line}" for line in columns(rows, range(len(rows[0]) - 3, len(rows[0])))]

    def aside(self, text: str) -> list[str]:
        return [f"  {text}"]


class Markdown(Terminal):
    def heading(self, text: str, level: int) -> list[str]:
        return [f"{'#' * (level + 1)} {_text(text)}", ""]

    def item(self, text: str, details: Sequence[str] = ()) -> list[str]:
        return [f"- {_text(text)}", *(f"    - {_text(line)}" for line in details)]

    def table(self, rows: Sequence[Sequence[str]]) -> list[str]:
        header, *body = (f"| {' | '.join(map(_text, row))} |" for row in rows)
        return [header, "|" + "---|" * (len(rows[0]) - 3) + "--:|" * 3, *body]

    def aside(self, text: str) -> list[str]:
        return ["", _text(text)]


def _text(text: str) -> str:
    """Escaped as any plain text is, but for marks that are harmless here and would be ugly."""
    escaped = str(literal(text))
    for mark in "%=+:" if "==" not in text and "++" not in text and "%%" not in text else ":":
        escaped = escaped.replace(f"&#{ord(mark)};", mark)
    return re.sub(r"(?<=[^\W_])&#95;(?=[^\W_])", "_", escaped)


def report(diffs: Sequence[GameDiff], style: Terminal, *, everything: bool = False) -> str:
    words = Words()
    parts = [part for diff in diffs for part in _parts(diff, style, words, everything)]
    return "\n\n".join("\n".join(part).strip("\n") for part in parts) or "Nothing changes."


def _parts(diff: GameDiff, style: Terminal, words: Words, everything: bool) -> Iterator[list[str]]:
    yield [*style.heading(diff.title, 1), *(line for e in diff.edits for line in style.item(e))]
    if diff.entries:
        yield [*style.heading("Entries", 2), *_entries(diff.entries, style, everything)]
    if not (diff.odds or diff.blocks or diff.events):
        yield ["No odds, example, claim or event changes."]
    if diff.odds:
        yield style.heading("Odds that moved", 2)
        yield from (_moved(moved, style, words, everything) for moved in diff.odds)
    if diff.blocks:
        items = (line for block in diff.blocks for line in _block(block, style, everything))
        yield [*style.heading("Examples, claims and other figures", 2), *items]
    if diff.events:
        lines = style.heading("Campaign events that would end otherwise", 2)
        for event in diff.events:
            title = f"{event.where.source.name}:{event.where.line}: {event.session}, {event.event}"
            lines += style.item(title, [f"was: {event.before}", f"now: {event.after}"])
        yield lines
    if diff.old_numbers:
        items = (line for old in diff.old_numbers for line in _old_number(old, style, everything))
        yield [*style.heading("Sentences that still hold an old number", 2), *items]
    if diff.pages:
        items = (line for page in diff.pages for line in style.item(page))
        yield [*style.heading("Pages that changed", 2), *items]


def _old_number(old: OldNumber, style: Terminal, everything: bool) -> list[str]:
    shown = old.mentions if everything else old.mentions[:_SHOWN_MENTIONS]
    lines = [f"{each.where.source.name}:{each.where.line}: {each.text}" for each in shown]
    if more := len(old.mentions) - len(shown):
        lines.append(f"And {more:,} more, which --all lists.")
    return style.item(f"{old.name} was {old.before}, and is {old.after}", lines)


def _entries(edits: list[EntryEdit], style: Terminal, everything: bool) -> Iterator[str]:
    for kind, verb in _HAPPENED.items():
        own = [edit for edit in edits if edit.kind == kind]
        for edit in own if everything else own[:_SHOWN_ENTRIES]:
            yield from style.item(f"{edit.name} {verb}", edit.details)
        if not everything and (more := own[_SHOWN_ENTRIES:]):
            yield from style.item(f"And {len(more):,} more {kind}, which --all lists.")


def _moved(moved: Moved, style: Terminal, words: Words, everything: bool) -> list[str]:
    shown = moved.moves if everything else moved.moves[:_SHOWN_MOVES]
    rows = [["With", "Result", "Before", "After", "Change"], *(_row(m, words) for m in shown)]
    if not any(move.case for move in shown):
        rows = [row[1:] for row in rows]
    lines = [*style.heading(moved.subject, 3), *(style.table(rows) if shown else [])]
    if more := len(moved.moves) - len(shown):
        lines += style.aside(f"And {more:,} more, none larger.")
    if not moved.complete:
        lines += style.aside("Some cases were too much work to compare.")
    return lines


def _row(move: Move, words: Words) -> list[str]:
    def shown(value: Fraction | None) -> str:
        if value is None:
            return "–"
        return percent(value, words) if move.is_chance else number(value, words)

    by = (move.after or Fraction(0)) - (move.before or 0)
    change = "+−"[by < 0] + percent(abs(by), words) if move.is_chance else signed(by, words)
    return [move.case, move.result, shown(move.before), shown(move.after), change]


def _block(block: Reworded, style: Terminal, everything: bool) -> list[str]:
    place = f"{block.where.source.name}:{block.where.line}: {block.kind} “{block.name}”"
    if block.is_broken:
        return style.item(
            f"{place} {'is still broken' if block.was_broken else 'broke'}", block.after
        )
    if block.was_broken:
        return style.item(f"{place} holds now, and did not before", block.before)
    if block.kind == CALC.name:
        return style.item(f"{place}: {' '.join(block.before)} → {' '.join(block.after)}")
    most = None if everything else _SHOWN_LINES
    gone = [f"was: {line}" for line in block.before if line not in block.after][:most]
    come = [f"now: {line}" for line in block.after if line not in block.before][:most]
    return style.item(f"{place} changed", [*gone, *come])
