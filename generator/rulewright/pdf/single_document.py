"""One document, as `rulewright print` asks for it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from rulewright.figures.downloads import recap_name
from rulewright.figures.sheets.card import find_deck, table_deck
from rulewright.figures.sheets.layout import CARDS, game_layout, read_card, record_layout
from rulewright.pdf.documents.books import Aid, aid_draft, book_draft, chapters_of, read_aid
from rulewright.pdf.documents.draft import PdfDraft
from rulewright.pdf.documents.manuscript import Manuscript
from rulewright.pdf.documents.recaps import recap_draft
from rulewright.pdf.documents.sheets import SheetDrafts
from rulewright.pdf.options import read_options
from rulewright.pdf.printing import print_one
from rulewright.source.nodes import Node
from rulewright.support.problems import Problems, did_you_mean, fail

# What follows each kind on the command line, and how many words that may be.
KINDS = {
    "book": ("", (0,)),
    "cover": ("--for PRINTER", (0,)),
    "booklet": ("", (0,)),
    "epub": ("", (0,)),
    "sheet": ("RECORD", (1,)),
    "cards": ("DECK_TABLE_OR_RECORD", (1,)),
    "aid": ("PAGE_FILE", (1,)),
    "cast": ("CAMPAIGN_FILE [MEMBER]", (1, 2)),
    "recap": ("CAMPAIGN_FILE", (1,)),
}


@dataclass(frozen=True)
class PrintRequest:
    kind: str
    names: tuple[str, ...]
    game: Path | None
    # These replace the project's settings.
    settings: Mapping[str, Node]
    fillable: bool
    card: Node | None

    @property
    def place(self) -> Path:
        """A folder within the project."""
        if self.kind in ("aid", "cast", "recap"):
            if not Path(self.names[0]).is_file():
                fail(None, f"there is no file {self.names[0]}")
            return Path(self.names[0]).resolve().parent
        return (self.game or Path()).resolve()


def print_requested(
    request: PrintRequest, manuscript: Manuscript, problems: Problems
) -> tuple[str, bytes]:
    """A name for the file, and the PDF."""
    options = read_options(request.settings, manuscript.options)
    if request.kind == "booklet":
        options = options.folded
    manuscript = replace(manuscript, options=options)
    if request.kind in ("book", "booklet"):
        name, draft = _book(request, manuscript)
    elif request.kind == "aid":
        name, draft = _aid(request, manuscript)
    elif request.kind == "cast":
        name, draft = _cast(request, manuscript)
    elif request.kind == "recap":
        name, draft = _recap(request, manuscript)
    else:
        name, draft = request.names[0], _sheet_or_cards(request, manuscript, problems)
    printed = print_one(draft, manuscript, problems)
    return name + "-fillable" * request.fillable, printed.booklet or printed.pdf


def book_folder(request: PrintRequest, manuscript: Manuscript) -> str:
    folder = game_folder(request, manuscript)
    if not chapters_of(manuscript, folder):
        fail(None, "this game has no pages to make a book of")
    return folder


def _book(request: PrintRequest, manuscript: Manuscript) -> tuple[str, PdfDraft]:
    folder, is_booklet = book_folder(request, manuscript), request.kind == "booklet"
    name, draft = "rulebook" + "-booklet" * is_booklet, book_draft(manuscript, folder)
    return name, replace(draft, job=replace(draft.job, with_booklet=is_booklet))


def _aid(request: PrintRequest, manuscript: Manuscript) -> tuple[str, PdfDraft]:
    file = Path(request.names[0])
    for chapter in manuscript.chapters:
        if chapter.source.path.resolve() == file.resolve():
            aid = read_aid(chapter) or Aid(chapter.source.at())
            if "columns" in request.settings:
                aid = replace(aid, columns=manuscript.options.columns)
            return file.stem, aid_draft(manuscript, chapter, aid)
    fail(None, f"{file} is not a page of this edition", "A secret page needs --gm.")


def _cast(request: PrintRequest, manuscript: Manuscript) -> tuple[str, PdfDraft]:
    file = Path(request.names[0])
    for cast in manuscript.casts:
        if any(member.where.source.path.resolve() == file.resolve() for member in cast.members):
            drafts = _sheet_drafts(request, manuscript, cast.folder)
            if len(request.names) == 1:
                return cast.name, drafts.filled(cast)
            members = {member.id: member for member in cast.members}
            member = members[Node.typed(request.names[1]).choice(list(members))]
            return member.id, drafts.filled(cast, member)
    fail(None, f"{file} has no cast in this edition", "Name a campaign. A secret one needs --gm.")


def _recap(request: PrintRequest, manuscript: Manuscript) -> tuple[str, PdfDraft]:
    file = Path(request.names[0])
    for cast in manuscript.casts:
        if cast.recap and cast.recap.source.path.resolve() == file.resolve():
            return recap_name(cast.name), recap_draft(manuscript, cast, cast.recap)
    fix = "Name a campaign that has a session with an event or a note. A secret one needs --gm."
    fail(None, f"{file} has no session to recap in this edition", fix)


def _sheet_or_cards(request: PrintRequest, manuscript: Manuscript, problems: Problems) -> PdfDraft:
    folder = game_folder(request, manuscript)
    game, name = manuscript.contexts[folder].game, Node.typed(request.names[0])
    drafts, decks = _sheet_drafts(request, manuscript, folder), game_layout(game).decks
    if request.kind == "sheet":
        return drafts.blank(game.records[name.choice(list(game.records))])
    chosen = name.choice(list({**decks, **game.tables, **game.records}))
    gm, words = manuscript.contexts[folder].gm, manuscript.templates.words
    if chosen in decks:
        return drafts.deck(find_deck(game, name, problems, gm=gm, words=words))
    if chosen in game.tables:
        where = game.tables[chosen].rule.where
        return drafts.deck(table_deck(game, chosen, where, gm, words))
    record = game.records[chosen]
    size = drafts.card or record_layout(record).card or CARDS["poker"]
    return replace(drafts, card=size).blank(record)


def _sheet_drafts(request: PrintRequest, manuscript: Manuscript, folder: str) -> SheetDrafts:
    size = read_card(request.card) if request.card else None
    return SheetDrafts(manuscript, folder, request.fillable, size)


def game_folder(request: PrintRequest, manuscript: Manuscript) -> str:
    """The game that is named, or the one around the current folder, or the only one."""
    folders = {(manuscript.content / name).resolve(): name for name in manuscript.contexts}
    for path in (request.place, *request.place.parents):
        if path in folders:
            return folders[path]
    if not manuscript.has_rules and request.kind in ("sheet", "cards"):
        fail(None, "this project has no game", "Put a rules.yaml in content/; it may be empty.")
    if len(folders) == 1 and not request.game:
        return next(iter(folders.values()))
    choices = did_you_mean("", [Path("content", name).as_posix() for name in folders.values()])
    fail(None, "name a game's folder with --game", choices)
