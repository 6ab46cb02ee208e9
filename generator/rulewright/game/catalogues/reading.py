"""From a catalogue's declaration to its entries."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product
from math import prod

from rulewright.game import shapes
from rulewright.game.catalogues.borrowing import borrowed_secrets
from rulewright.game.catalogues.entry import ReadEntry
from rulewright.game.files import GameFiles
from rulewright.game.reading import check_name, known_keys, prose_in
from rulewright.game.records.declarations import Declarations
from rulewright.game.translation import Translation
from rulewright.language.types import Catalogue, Record
from rulewright.language.types.appearance import label_of
from rulewright.language.values import Data, Entries, as_text
from rulewright.source.nodes import Node
from rulewright.support import limits
from rulewright.support.problems import Problem, Problems, RulewrightError, did_you_mean, fail

SECRET = "secret"


class Catalogues(Mapping[str, Catalogue]):
    """Each is read when it is first named, since entries and defaults may name other entries.

    With `whole`, they are the players' editions of those, and no file is read again.
    """

    def __init__(
        self,
        files: GameFiles,
        declarations: Declarations,
        translation: Translation,
        whole: "Catalogues | None" = None,
    ) -> None:
        self._files, self._declarations, self._whole = files, declarations, whole
        self._translation = translation
        self._nodes = files.sections["catalogues"]
        # The entries that could be read, of a catalogue with faults too, and those faults.
        self.sound: dict[str, tuple[Record, list[ReadEntry]]] = {}
        self.faults: list[Problem] = []
        # None for one whose problems are reported already.
        self.read: dict[str, Catalogue | None] = {}
        self._open: list[str] = []

    def __contains__(self, name: object) -> bool:
        return name in self._nodes

    def __iter__(self) -> Iterator[str]:
        return iter(self._nodes)

    def __len__(self) -> int:
        return len(self._nodes)

    def __getitem__(self, name: str) -> Catalogue:
        node = self._nodes[name]
        if name in self._open:
            message = f'the entries of "{name}" depend on "{name}" itself'
            fail(node.key_where, message, "Name the other entry in a text field instead.")
        if name not in self.read:
            found = None
            self._open.append(name)
            with self._declarations.problems.collecting():
                found = self._hidden(name) if self._whole else self._catalogue(name, node)
            self._open.pop()
            self.read[name] = found
        if not (found := self.read[name]):
            raise RulewrightError
        return found

    def _hidden(self, name: str) -> Catalogue:
        assert self._whole
        whole = self._whole[name]
        return replace(whole, record=self._declarations.records[whole.record.name], hides=True)

    def _catalogue(self, name: str, node: Node) -> Catalogue:
        problems = self._declarations.problems
        check_name(name, node)
        keys = known_keys(node, shapes.CATALOGUE, problems)
        record = self._record(keys["record"])
        is_secret = SECRET in keys and keys[SECRET].flag()
        found: dict[str, ReadEntry] = {}
        faults = Problems()
        for entry in _entries(keys, record, self._files, faults):
            if first := found.get(entry.id):
                message = f'two entries have the id "{entry.id}"; the first is at {first.where}'
                message = entry.placed(None)[1] + message
                faults.error(entry.where, message, "Rename one, or give it an id of its own.")
            found.setdefault(entry.id, entry)
            if not (is_secret or entry.is_secret):
                faults.add(*entry.borrowed)
        problems.add(*faults)
        self.sound[name] = record, list(found.values())
        self.faults += faults.errors
        if faults.errors:
            raise RulewrightError
        return Catalogue(
            name,
            prose_in(keys, "title", label_of(name)),
            record,
            node.key_where,
            {id_: self._translation.entry(entry.fields, record) for id_, entry in found.items()},
            {id_: entry.where for id_, entry in found.items()},
            frozenset(id_ for id_, entry in found.items() if is_secret or entry.is_secret),
            is_secret,
            labels=self._translation.labels(
                id_ for id_, each in found.items() if not record.name_in(each.fields)
            ),
        )

    def _record(self, node: Node) -> Record:
        declarations, name = self._declarations, node.text().strip()
        if name not in declarations.record_nodes:
            node.fail(f'"{name}" is not a record', did_you_mean(name, declarations.records))
        record = declarations.records.get(name)
        if not record or record.broken - record.derived.keys():
            raise RulewrightError
        declarations.settle(record)
        return record


def _entries(
    keys: dict[str, Node], record: Record, files: GameFiles, problems: Problems
) -> Iterator[ReadEntry]:
    if "from" in keys and "every" in keys:
        fail(keys["every"].key_where, 'a catalogue takes "from" or "every", not both')
    for key in () if "from" in keys else keys.keys() & {"sheet", "body", "columns"}:
        problems.error(keys[key].key_where, f'"{key}" needs a "from" that names the file')
    if "from" in keys:
        # Loaded here, because most commands read no such file and should start quickly.
        from rulewright.game.catalogues.from_file import read_file

        with problems.collecting():
            yield from read_file(keys, record, files.folder, files.sources, problems)
    if "every" in keys:
        yield from _every(keys["every"], record)
    for id_, node in keys["items"].entries().items() if "items" in keys else ():
        with problems.collecting():
            yield _written(id_, node, record, problems)


def _written(id_: str, node: Node, record: Record, problems: Problems) -> ReadEntry:
    mark = None
    if isinstance(node.value, dict) and SECRET not in record.all_fields:
        mark = node.value.get(SECRET)
        node = node.holding({name: each for name, each in node.value.items() if name != SECRET})
    fields, is_secret = record.read(node, problems), bool(mark and mark.flag())
    return ReadEntry(
        id_, fields, node.key_where, is_secret, None, [*borrowed_secrets(node, record)]
    )


def _every(node: Node, record: Record) -> Iterator[ReadEntry]:
    columns: dict[str, range | tuple[Data, ...]] = {}
    for item in node.items() if isinstance(node.value, list) else [node]:
        name = item.choice(list(record.fields))
        if (every := record.fields[name].type.every) is None or name in columns:
            why = "is here twice" if name in columns else "has no end of possible values"
            item.fail(f'"{name}" {why}', "List fields that are ranges, scales or flags, each once.")
        columns[name] = every
    if not columns:
        node.fail("this names no field", "Write it as [rank, suit].")
    most = limits.CATALOGUE_ENTRIES
    if prod(len(each[: most + 1]) for each in columns.values()) > most:
        node.fail(f"these fields have more combinations than the limit of {most:,} entries")
    for name, field in record.fields.items():
        if name not in columns and field.default is None:
            node.fail(f'these entries need "{name}"', "List it here, or give it a default.")
    for values in product(*columns.values()):
        given = dict(zip(columns, values, strict=True))
        fields = Entries((n, given.get(n, field.default)) for n, field in record.fields.items())
        yield ReadEntry("_".join(map(as_text, values)), fields, node.where)
