"""A typesetter's remarks as problems, each at its place in an author's file."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import PurePosixPath

from rulewright.pdf.allowed_files import AllowedFiles
from rulewright.pdf.documents.draft import PdfDraft
from rulewright.pdf.job import Remark
from rulewright.support.files import read_source
from rulewright.support.locations import Location
from rulewright.support.problems import Problem

_ADD_A_FONT = "Put a .ttf or .otf font that has it in templates/fonts/."
_LINE_AND_COLUMN = re.compile(r" at (\d+):(\d+)")


def problems_in(
    draft: PdfDraft, pages: int, remarks: list[Remark], library: AllowedFiles
) -> Iterator[Problem]:
    most = draft.job.most_pages
    if most and pages > most:
        message = f"this aid takes {pages} pages, but may take only {most}"
        yield Problem(draft.where, message, "Shorten it, give it columns: 2, or allow more pages.")
    if draft.job.shorter and pages > 1:
        message = "even the headings of this recap don't fit on one page"
        yield Problem(draft.where, message, "Choose larger paper.", "warning")
    yield from _without_fonts(draft, [r for r in remarks if r.kind in ("no-font", "system-font")])
    for remark in remarks:
        if remark.kind == "overflow":
            yield _overflow(draft, remark)
        elif remark.kind == "shortened":
            title, where = draft.cards[remark.origin]
            message = f'the outcomes don\'t fit on the card "{title[:60]}", so they are left out'
            fix = "Shorten them, choose a larger card, or give the deck outcomes: false."
            yield Problem(where, message, fix, "warning")
        elif remark.kind == "file":
            yield _unread(draft, remark, library)
        elif remark.kind in ("warning", "error"):
            yield _logged(draft, remark, library)


def _overflow(draft: PdfDraft, remark: Remark) -> Problem:
    title, where = draft.cards[remark.origin.partition("+")[0].removesuffix("-back")]
    if draft.job.cast_cards:
        message = f'the card "{title[:60]}" is cut short, since it has no room to carry on'
        return Problem(where, message, "Choose a larger card.", "warning")
    fix = "Shorten it, or choose a larger card."
    if not remark.subject:
        return Problem(where, f'the text doesn\'t fit on the card "{title[:60]}"', fix)
    message = f'the field "{remark.subject}" doesn\'t fit on the card "{title[:60]}"'
    key = re.compile(rf"\b{re.escape(remark.subject)}\s*:")
    for number, line in enumerate(where.source.lines[where.line - 1 :], where.line):
        if number > where.line and line[: where.column - 1].strip():
            break
        if found := key.search(line):
            return Problem(where.source.at(number, found.start() + 1), message, fix)
    return Problem(where, message, fix)


def _without_fonts(draft: PdfDraft, remarks: list[Remark]) -> Iterator[Problem]:
    """One problem for each file, however many of its characters lack a font."""
    places: dict[tuple[object, str], list[tuple[Location, str]]] = {}
    for remark in remarks:
        where = _first(draft, remark.subject)
        places.setdefault((where.source, remark.kind), []).append((where, remark.subject))
    for (_, kind), found in places.items():
        found.sort(key=lambda pair: (pair[0].line, pair[0].column))
        (where, first), *others = found
        name = _safe(first)
        if first.isprintable():
            name = f'"{first}" (U+{ord(first):04X} {unicodedata.name(first, "unnamed")})'
        if kind == "no-font":
            message = f"no font has {name}, so PDFs show an empty box"
        else:
            message = f"no font of the project has {name}, so PDFs borrow one from this computer"
        fix = _ADD_A_FONT
        if others:
            more = " …" if len(others) > 20 else ""
            fix += f"\nThe same goes for: {' '.join(_safe(c) for _, c in others[:20])}{more}"
        yield Problem(where, message, fix, "warning")


def _safe(character: str) -> str:
    """A terminal would act on a control character."""
    return character if character.isprintable() else f"U+{ord(character):04X}"


def _unread(draft: PdfDraft, remark: Remark, library: AllowedFiles) -> Problem:
    name = PurePosixPath(remark.subject).name
    message = f'"{remark.subject.removeprefix("/content/")}" is left out of the PDF'
    fix = "A PDF reads only pictures, fonts and style sheets under content/ and templates/."
    if path := library.find(remark.origin):
        source = read_source(path)
        line = next((n for n, text in enumerate(source.lines, 1) if name in text), 1)
        return Problem(source.at(line), message, fix)
    return Problem(_first(draft, name), message, fix, "warning")


def _logged(draft: PdfDraft, remark: Remark, library: AllowedFiles) -> Problem:
    where, message = draft.where, remark.subject
    if path := library.find(remark.origin):
        found = _LINE_AND_COLUMN.search(message)
        where = read_source(path).at(*map(int, found.groups() if found else ()))
        message = _LINE_AND_COLUMN.sub("", message)
    elif found := re.search(r"`([^`:]+)", message):
        where = _first(draft, found[1])
    severity = "error" if remark.kind == "error" else "warning"
    return Problem(where, f"WeasyPrint says: {message}", severity=severity)  # type: ignore[arg-type]


def _first(draft: PdfDraft, text: str) -> Location:
    """Where the text first stands, looking from the document's own place."""
    for source in draft.sources:
        if text in source.text:
            start = draft.where.line if source is draft.where.source else 1
            lines = list(enumerate(source.lines, 1))
            for number, line in lines[start - 1 :] + lines[: start - 1]:
                if text in line:
                    return source.at(number, line.index(text) + 1)
    return draft.where
