"""Drafts of sheets and cards: blank, fillable, filled, and in decks."""

import itertools
from dataclasses import dataclass, replace

from markupsafe import Markup

from rulewright.figures.sheets.card import CardGrid, Deck, Placed, RecordCard, cards_within
from rulewright.figures.sheets.layout import Size, copies_of, record_layout
from rulewright.figures.sheets.panel import SheetFrame
from rulewright.figures.sheets.sheet import blank_copies, lay_out
from rulewright.figures.text.name_fitting import cut
from rulewright.language.types import Record
from rulewright.pdf.documents import draft
from rulewright.pdf.documents.draft import PdfDraft
from rulewright.pdf.documents.manuscript import Manuscript, PrintedCast, PrintedMember
from rulewright.pdf.job import CastCard, Job
from rulewright.renderers.html.sheets import CardFaces, card_faces, sheet_frame, sheet_html
from rulewright.renderers.page_context import PageContext
from rulewright.support.locations import Location
from rulewright.support.problems import fail

# In millimetres: the size of the heading of a card that carries on.
_HEADING_TYPE = 2.75


@dataclass(frozen=True)
class Face:
    id: str
    html: Markup


@dataclass(frozen=True)
class Side:
    """One side of a piece of paper that is to be cut into cards."""

    grid: CardGrid
    faces: list[Placed[Face]]
    is_back: bool = False
    has_back: bool = False


@dataclass(frozen=True)
class SheetDrafts:
    manuscript: Manuscript
    folder: str
    fillable: bool = False
    # Prints every record as a card of this size, whatever its layout says.
    card: Size | None = None

    def blank(self, record: Record) -> PdfDraft:
        context, hints = self.manuscript.contexts[self.folder], record_layout(record)
        title = context.templates.words("print.title", game=context.game.title, name=record.label)
        if size := self.card or hints.card:
            card = RecordCard(record, None, record.where)
            faces = [
                card_faces(context, card, size, f"{record.name}-{n + 1}-", fillable=self.fillable)
                for n in range(hints.copies or self._grid(size, record.where).places)
            ]
            return self._draft(title, record.where, [], faces)
        copies = blank_copies(record, copies_of(record, context.game), self._frame(context))
        sheet = sheet_html(context, copies, fillable=self.fillable)
        return self._draft(title, record.where, [sheet], [])

    def filled(self, cast: PrintedCast, only: PrintedMember | None = None) -> PdfDraft:
        context = self.manuscript.contexts[self.folder]
        game = cast.game or context.game
        context = replace(context, game=game if context.gm else game.for_players)
        members = [only] if only else cast.members
        sheets: list[Markup] = []
        faces: list[CardFaces] = []
        parts: list[PdfDraft] = []
        for member in members:
            record, values = member.record, member.values
            cards = list(cards_within(record, values, member.where))
            if not record_layout(record).card and self.card:
                cards.insert(0, RecordCard(record, values, member.where))
            elif not record_layout(record).card:
                frame = self._frame(context, f"{member.id}-" if self.fillable and not only else "")
                panel = lay_out(record, values, frame)
                panel.is_retired, panel.retired_entries = member.is_retired, member.retired_entries
                sheets.append(sheet_html(context, [panel], fillable=self.fillable))
                parts += [] if only else [self._draft(member.title, member.where, sheets[-1:], [])]
            for card in cards:
                size = self.card or record_layout(card.record).card
                assert size is not None
                prefix = f"{card.record.name}-card-{len(faces) + 1}-"
                kinds = {"fillable": self.fillable, "is_retired": member.is_retired}
                faces.append(card_faces(context, card, size, prefix, **kinds))
        whole = self._draft((only or cast).title, members[0].where, sheets, faces, is_cast=True)
        if parts and faces:
            parts.append(self._draft(cast.title, whole.where, [], faces, is_cast=True))
        return replace(whole, parts=tuple(part.job for part in parts))

    def deck(self, deck: Deck) -> PdfDraft:
        context, size = self.manuscript.contexts[self.folder], self.card or deck.size
        faces = [
            card_faces(context, card, size, f"card-{number}-", fillable=self.fillable)
            for number, card in enumerate(deck.cards, 1)
        ]
        title = context.templates.words("print.title", game=context.game.title, name=deck.title)
        return self._draft(title, deck.where, [], faces)

    def _frame(self, context: PageContext, prefix: str = "") -> SheetFrame:
        return sheet_frame(context, self.manuscript.options.sheet_paper.room, prefix)

    def _draft(
        self,
        title: str,
        where: Location,
        sheets: list[Markup],
        cards: list[CardFaces],
        *,
        is_cast: bool = False,
    ) -> PdfDraft:
        manuscript, paper = self.manuscript, self.manuscript.options.sheet_paper
        context = manuscript.contexts[self.folder]
        numbered = {f"card-{number}": card for number, card in enumerate(cards, 1)}
        html = draft.frame(
            manuscript,
            "sheets",
            title,
            paper,
            game=context.game,
            sheets=sheets,
            sides=self._sides(numbered),
            duplex=any(card.back for card in cards),
            fillable=self.fillable,
        )
        styles = draft.styles(manuscript, self.folder, *draft.SHEET_STYLES, "print/sheets.css")
        cast_cards = tuple(self._cast_card(*card) for card in numbered.items() if is_cast)
        setup, bleed = draft.setup(manuscript, paper), manuscript.options.bleed
        job = Job(html, styles, setup, bleed, cast_cards=cast_cards)
        files = [card.where.source for card in cards]
        sources = list(dict.fromkeys([where.source, *draft.sources_of(context), *files]))
        places = {name: (card.title, card.where) for name, card in numbered.items()}
        return PdfDraft(title, job, where, sources, places)

    def _cast_card(self, name: str, card: CardFaces) -> CastCard:
        title = cut(" ".join(card.name.split()), _HEADING_TYPE, card.size.width)
        heading = self.manuscript.templates.words("print.continued", title=title)
        return CastCard(name, heading, self._grid(card.size, card.where))

    def _sides(self, cards: dict[str, CardFaces]) -> list[Side]:
        """Paper has a back only if one of its cards has."""
        sides = []
        for size in dict.fromkeys(card.size for card in cards.values()):
            names = [name for name, card in cards.items() if card.size == size]
            grid, waiting = self._grid(size, cards[names[0]].where), iter(names)
            while batch := list(itertools.islice(waiting, grid.places)):
                fronts = grid.place([Face(name, cards[name].front) for name in batch])
                behind = [
                    Face(f"{name}-back", cards[name].back) if cards[name].back else None
                    for name in batch
                ]
                backs = grid.place(behind, backs=True)
                sides.append(Side(grid, fronts, has_back=bool(backs)))
                if backs:
                    sides.append(Side(grid, backs, is_back=True))
        return sides

    def _grid(self, size: Size, where: Location) -> CardGrid:
        paper = self.manuscript.options.sheet_paper
        grid = CardGrid(size, paper.size)
        if not grid.places:
            message = f"a card of {size.width:g}×{size.height:g}mm doesn't fit on {paper.name}"
            fail(where, message, "Use a smaller card or larger paper.")
        return grid
