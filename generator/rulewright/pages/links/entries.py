"""Finding the entry of a catalogue that a link such as [[Wolf]] means, and the page that has it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath

from rulewright.figures.catalogue.entries import entry_name
from rulewright.game.model import Ruleset
from rulewright.markdown.headings import folded
from rulewright.markdown.reading.visibility import meant
from rulewright.pages.draft import Draft
from rulewright.renderers.entry_marks import EntryKey, PlacedEntry, ShownAs
from rulewright.renderers.pdf import PdfRenderer
from rulewright.support.problems import nearest

# Looking for a near name takes long among thousands, and nobody reads that many hints.
_MOST_HINTS = 100

EntryPlace = tuple[Draft, PlacedEntry]


class EntryPlaces:
    def __init__(self, drafts: Mapping[PurePosixPath, Draft], games: Mapping[str, Ruleset]) -> None:
        self._games = games
        self._places: dict[str, list[EntryPlace]] = defaultdict(list)
        self._names: dict[str, None] = {}
        self._hints: dict[str, str] = {}
        for draft in drafts.values():
            for entry in draft.entries:
                for spelling in _spellings(entry.key, entry.name):
                    self._places[spelling].append((draft, entry))
                if not (entry.is_secret or _is_on_secret_page(draft)):
                    self._names[entry.name] = None

    def find(self, written: str, origin: Draft, folder: str | None) -> list[EntryPlace]:
        """The places that it may mean, best first. The game in `folder` comes before others."""
        places = self._places.get(written.casefold()) or self._places.get(folded(written), [])
        own = [(draft, entry) for draft, entry in places if entry.key.game_folder == folder]
        is_in_print = isinstance(origin.context.renderer, PdfRenderer)

        def distance(place: EntryPlace) -> tuple[object, ...]:
            draft, entry = place
            is_elsewhere = draft.path != origin.path
            is_secret = entry.is_secret or _is_on_secret_page(draft)
            is_unprinted = is_elsewhere and is_in_print and is_out_of_book(draft)
            kind = max(entry.shown_as, ShownAs.PICKED)
            return is_unprinted, kind, is_elsewhere, is_secret, entry.shown_as

        return sorted(own or places, key=distance)

    def unshown(self, written: str) -> Iterator[tuple[EntryKey, bool]]:
        """Each entry of that name in any catalogue, and whether it is secret."""
        wanted = {written.casefold(), folded(written)}
        for folder, game in self._games.items():
            for name, catalogue in game.catalogues.items():
                for id_ in catalogue.entries:
                    key = EntryKey(folder, name, id_)
                    if not wanted.isdisjoint(_spellings(key, entry_name(catalogue, id_))):
                        yield key, catalogue.is_secret or id_ in catalogue.secret

    def hint(self, written: str) -> str:
        if written not in self._hints and len(self._hints) < _MOST_HINTS:
            close = nearest(written, self._names)
            self._hints[written] = f'Did you mean "{close}"?' if close else ""
        return self._hints.get(written, "")


def _is_on_secret_page(draft: Draft) -> bool:
    return bool(draft.page and draft.page.secret)


def is_out_of_book(draft: Draft) -> bool:
    said = draft.page.front_matter.get("book") if draft.page else None
    return said is not None and meant(said) is False


def _spellings(key: EntryKey, name: str) -> set[str]:
    return {folded(name), f"{key.catalogue}.{key.id}".casefold(), str(key).casefold()}
