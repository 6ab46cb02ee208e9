"""Looking things up in a catalogue. Its entries go by their ids."""

from typing import NamedTuple

from rulewright.language.errors import Fault
from rulewright.language.types import Catalogue, Field, Record
from rulewright.language.values import Data, Entries, with_more


class FindEntry(NamedTuple):
    catalogue: Catalogue

    def function(self, id_: str) -> str:
        if id_ not in self.catalogue.entries:
            raise Fault(*self.catalogue.lacks(id_))
        return id_


class EntryField(NamedTuple):
    catalogue: Catalogue
    field: Field

    def function(self, id_: str) -> Data:
        value: Data = self.catalogue.entries[id_][self.field.name]
        return value


class EntryLabel(NamedTuple):
    """One entry's name, or each of a list's."""

    catalogue: Catalogue

    def function(self, ids: str | tuple[str, ...]) -> Data:
        label = self.catalogue.label
        return label(ids) if isinstance(ids, str) else tuple(map(label, ids))


class CopyEntries(NamedTuple):
    """One entry as a `record`, or a list of them as a list of records."""

    catalogue: Catalogue
    record: Record

    def function(self, ids: str | tuple[str, ...]) -> Entries:
        if isinstance(ids, str):
            return self.record.narrowed(self.catalogue.entries[ids])
        return with_more(Entries(), ((id_, self.function(id_)) for id_ in ids))
