"""What a catalogue's templates need: each entry's mark and address, and its values as HTML."""

from dataclasses import replace
from urllib.parse import quote

from markupsafe import Markup

from rulewright.blocks.reference.catalogue import (
    CatalogueFigure,
    EntryCardsFigure,
    EntryTableFigure,
)
from rulewright.figures.catalogue.entries import ShownEntry
from rulewright.language.types import MarkdownText
from rulewright.renderers.entry_marks import EntryKey, ShownAs, entry_mark
from rulewright.renderers.html.prose import value_html
from rulewright.renderers.html.sheets import card_faces
from rulewright.renderers.page_context import PageContext
from rulewright.support.problems import Problems


class EntryWriter:
    def __init__(self, figure: CatalogueFigure, context: PageContext) -> None:
        self._figure, self._context = figure, context
        self._shown_as = ShownAs.PICKED if figure.is_picked else ShownAs.LISTED
        if isinstance(figure, EntryTableFigure | EntryCardsFigure):
            self._shown_as = ShownAs.ROW if isinstance(figure, EntryTableFigure) else ShownAs.CARD
        self._values: dict[str, Markup] = {}
        # Of the headings of groups, and of the entries' names.
        self.group_level = min(context.heading_level + 1, 6)
        self.name_level = min(self.group_level + bool(figure.selection.is_grouped), 6)

    def key(self, entry: ShownEntry) -> EntryKey:
        folder = self._context.game_folder or "."
        return EntryKey(folder, self._figure.selection.catalogue.name, entry.id)

    def mark(self, entry: ShownEntry) -> Markup:
        """The first attribute of the element that links to the entry may lead to."""
        return entry_mark(self.key(entry), self._shown_as, entry.name, is_secret=entry.is_secret)

    def link(self, entry: ShownEntry) -> Markup:
        """The attributes of a link to the best place that shows it."""
        address = Markup('href="wiki:{}"').format(quote(str(self.key(entry))))
        return address + Markup(" data-secret") * entry.is_secret

    def value(self, text: str, entry: ShownEntry, is_secret: bool = False) -> Markup:
        if not isinstance(text, MarkdownText):
            return value_html(text, self._context)
        if text not in self._values:
            own = replace(self._context, problems=Problems())
            self._values[text] = value_html(text, own)
            for problem in own.problems:
                message = f'in the text of "{entry.name}", {problem.message}'
                self._context.problems.add(replace(problem, where=entry.where, message=message))
        return _with_secret_links(self._values[text], is_secret or entry.is_secret)

    def seen(self, text: str, entry: ShownEntry) -> str:
        return self.value(text, entry).striptags() if isinstance(text, MarkdownText) else text

    def summary(self, entry: ShownEntry) -> str:
        """Its row of the table, as search shows it."""
        assert isinstance(self._figure, EntryTableFigure)
        table, words = self._figure.table, self._context.templates.words
        cells = zip(table.fields, table.rows[entry.id].cells, strict=True)
        said = ((field.label, self.seen(cell.text, entry)) for field, cell in cells if cell.text)
        return " · ".join(words("figure.pair", name=label, value=text) for label, text in said)

    def secret_labels(self, entry: ShownEntry) -> list[str]:
        """Of the secret fields that its card shows, which it does only in the GM's edition."""
        names = {path[0] for path in entry.secrets if self._context.gm}
        return [each.label for each in self._figure.selection.fields if each.name in names]

    def faces(self, entry: ShownEntry) -> list[Markup]:
        figure = self._figure
        assert isinstance(figure, EntryCardsFigure)
        card = card_faces(self._context, figure.cards[entry.id], figure.size)
        is_secret = entry.is_secret or bool(self.secret_labels(entry))
        return [_with_secret_links(face, is_secret) for face in (card.front, card.back) if face]


def _with_secret_links(html: Markup, is_secret: bool) -> Markup:
    """A link in a secret may lead to another, even on a public page."""
    return Markup(str(html).replace("<a ", "<a data-secret ")) if is_secret else html
