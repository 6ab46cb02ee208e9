"""A document that is ready for the typesetter, and what every kind of document shares."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from urllib.parse import quote

from rulewright.figures.sheets.layout import game_layout
from rulewright.pdf.allowed_files import AllowedFiles
from rulewright.pdf.documents.looks import chosen_look
from rulewright.pdf.documents.manuscript import Manuscript
from rulewright.pdf.job import WRITTEN_STYLE, Job
from rulewright.pdf.options import Paper
from rulewright.renderers.page_context import PageContext
from rulewright.source.nodes import Node
from rulewright.support.locations import Location, Source
from rulewright.support.media_types import PICTURES

SHEET_STYLES = ("assets/sheet.css", "assets/sheet-cards.css")
# In millimetres: the room outside the bleed that crop marks take.
_MARKS = 6


@dataclass(frozen=True)
class PdfDraft:
    title: str
    job: Job
    # What is blamed for a problem that has no better place.
    where: Location
    # The files that its text came from, where a character or a picture is looked for.
    sources: list[Source]
    # The title and place of each card, by its id in the HTML.
    cards: Mapping[str, tuple[str, Location]] = field(default_factory=dict)
    # Jobs whose pages, one after another, are this one's. A build keeps each, and joins them.
    parts: tuple[Job, ...] = ()


def library_of(manuscript: Manuscript) -> AllowedFiles:
    return AllowedFiles(manuscript.content, tuple(manuscript.templates.folders))


def styles(manuscript: Manuscript, folder: str | None, *own: str) -> tuple[str, ...]:
    """The style sheets of a kind of document, between those that all documents have."""
    names = ["fonts/fonts.css", "fonts/display/fonts.css", "print/base.css", *own]
    look = chosen_look(manuscript, folder)
    in_look = [f"looks/{look.name}/{name}.css" for name in ("fonts", "look", "print") if look.name]
    names += [name for name in in_look if library_of(manuscript).find(f"/templates/{name}")]
    addresses = [f"/templates/{name}" for name in names]
    if folder is not None and (style := game_style(manuscript, folder)):
        addresses.append(style)
    if look.families:
        content = manuscript.content.resolve()
        faces = look.font_faces(
            lambda path: f"file:///content/{quote(path.relative_to(content).as_posix())}"
        )
        addresses.append(WRITTEN_STYLE + quote(f"{faces}:root {{ {look.variables} }}"))
    if manuscript.options.ink_saving:
        addresses.append("/templates/print/ink-saving.css")
    return tuple(addresses)


def game_style(manuscript: Manuscript, folder: str) -> str:
    """The address of the game's own style sheet, if it names one."""
    style = game_layout(manuscript.contexts[folder].game).style
    return _address(manuscript, folder, style, "style sheet", (".css",))


def game_cover(manuscript: Manuscript, folder: str, key: str = "cover") -> str:
    cover = manuscript.book_settings(folder).get(key)
    return _address(manuscript, cover.folder, cover.node, "picture", PICTURES) if cover else ""


def _address(
    manuscript: Manuscript, folder: str, name: Node | None, kind: str, endings: tuple[str, ...]
) -> str:
    if name is None:
        return ""
    address = str(PurePosixPath("/content", folder, name.text()))
    if not address.lower().endswith(endings) or not library_of(manuscript).find(address):
        fix = f"Name a file ({', '.join(endings)}), from {PurePosixPath('content', folder)}/."
        name.fail(f'there is no {kind} "{name.text()}"', fix)
    return address


def setup(manuscript: Manuscript, paper: Paper) -> str:
    width, height = paper.size
    bleed = manuscript.options.bleed
    marks = f"bleed: {bleed + _MARKS}mm;" if bleed else ""
    colour = f"--rw-site-colour: {manuscript.colour};" if manuscript.colour else ""
    colour += f"--rw-chosen-colour: {manuscript.colour};" * manuscript.colour_is_set
    return (
        f"@page {{ size: {width}mm {height}mm; margin: {paper.margin}mm; {marks} }}"
        f":root {{ --rw-page-width: {width}mm; --rw-page-height: {height}mm;"
        f" --rw-bleed-scale: {1 + 2 * bleed / min(width, height):.4f}; {colour} }}"
    )


def frame(
    manuscript: Manuscript, template: str, title: str, paper: Paper, **variables: object
) -> str:
    """The whole HTML of a document."""
    notices = (context.edition_notice for context in manuscript.contexts.values())
    return manuscript.templates.render(
        f"print/{template}.html",
        title=title,
        small=paper.is_small,
        edition=next(notices, ""),
        **variables,
    )


def sources_of(context: PageContext | None) -> list[Source]:
    return list(context.game.sources) if context else []
