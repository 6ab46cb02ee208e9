"""Fields that have no column, and columns that look as if they were meant for one."""

import re
from difflib import get_close_matches
from itertools import islice

from rulewright.game.catalogues.columns import ColumnMap, FieldColumn, paths_in, unpacked
from rulewright.language.types import Record, Roster
from rulewright.source.entries.rows import FileRows, folded
from rulewright.source.nodes import Node
from rulewright.support.locations import Location
from rulewright.support.problems import Problems, did_you_mean, nearest

_MEANS_SECRET = re.compile(
    r"\W*(is)?(secre?te?s?|secert|hidden|draft|publish|private|[gd]m\W?only)\W*"
)
_ALIKE = 0.85
_LISTED = 8
# Looking for a near name takes long among thousands.
_MOST_SPARE = 500


class Coverage:
    """`named` is the catalogue's `from`."""

    def __init__(self, found: FileRows, columns: ColumnMap, named: Node, problems: Problems):
        self._found, self._columns, self._named, self._problems = found, columns, named, problems
        self._file = named.text().strip()
        self._noun = "column" if found.letters else "key"
        wanted = columns.wanted
        spare = ((n, where) for n, where in found.headings.items() if folded(n) not in wanted)
        self._spare = dict(islice(spare, _MOST_SPARE))
        # Stands for the header, which a sheet has even with no rows.
        cells = {name: Node(None, named.source) for name in found.headings}
        self._entries = (
            [Node(cells, named.source)] if found.letters else [r.values for r in found.rows]
        )

    def absent(self, record: Record, supplied: set[str]) -> set[str]:
        """Reports on them all, and gives the fields that are in error. Notes supply two."""
        if not self._entries:
            return set()
        absent = [c for c in self._columns.fields if c.dotted not in supplied and not self._has(c)]
        if len(absent) == len(self._columns.fields) and not self._has(self._columns.id):
            self._refuse_all(record)
        failed = set()
        for column in self._columns.every:
            if column.given and column.paths and not self._has(column):
                self._refuse_path(column, column.given, self._entries)
                failed.add(column.dotted)
        self._check_items(self._columns.every, self._entries)
        has_ids = self._has(self._columns.id) or all(
            row.key or row.title for row in self._found.rows
        )
        if not (has_ids or record.naming_field):
            message = f'{self._file} has no {self._noun} "id", and a "{record.name}" has no name'
            self._named.fail(message, "Add that, or give the record a text field for its name.")
        for column in absent:
            makes_ids = column.dotted == record.naming_field and not has_ids
            if column.dotted not in failed and self._report(column, makes_ids):
                failed.add(column.dotted)
        self._warn_of_misspelt([c for c in self._columns.fields if c not in absent])
        self._check_secrecy()
        return failed

    def _check_items(self, columns: list[FieldColumn], entries: list[Node]) -> None:
        """The paths that are given for the records in a list."""
        for column in columns:
            if not isinstance(kind := column.field.type, Roster):
                continue
            lists = (unpacked(found[1]).value for each in entries if (found := column.find(each)))
            items = [item for held in lists if isinstance(held, list) for item in held]
            tops = self._columns.of_items(column, kind.record) if items else []
            inner = [each for top in tops for each in top.with_parts()]
            for each in inner:
                if each.given and each.paths and not any(map(each.find, items)):
                    self._refuse_path(each, each.given, items)
            self._check_items(inner, items)

    def _has(self, column: FieldColumn) -> bool:
        return any(part.find(entry) for part in column.with_parts() for entry in self._entries)

    def _refuse_all(self, record: Record) -> None:
        names = ", ".join(list(self._found.headings)[:_LISTED]) or "none"
        fix = (
            f'Its {self._noun}s are: {names}. Name them as the fields, or say under "columns" '
            "which holds each field."
        )
        if self._found.other_sheets:
            fix += f' To read another sheet, add "sheet: {self._found.other_sheets[0]}".'
        self._named.fail(f'{self._file} has no {self._noun} for any field of "{record.name}"', fix)

    def _refuse_path(self, column: FieldColumn, given: Node, entries: list[Node]) -> None:
        known = dict.fromkeys(path for entry in entries[:200] for path in paths_in(entry))
        path = column.paths[0]
        fix = (
            "The first of a list is number 1."
            if "0" in path.split(".")
            else did_you_mean(path, islice(known, _MOST_SPARE))
        )
        message = f'{self._file} has no {self._noun} "{path}"'
        self._problems.error(given.where, message, fix)

    def _report(self, column: FieldColumn, makes_ids: bool) -> bool:
        field = column.field
        is_needed = makes_ids or field.default is None or bool(field.type.misfit(field.default))
        if not (is_needed or (self._spare and not column.given)):
            return False
        close = nearest(field.label, self._spare) or nearest(field.name, self._spare)
        if close:
            fix = f'Did you mean "{close}"? Then add "{field.name}: {close}" under "columns".'
        else:
            spare = ", ".join(list(self._spare)[:_LISTED]) + ", …" * (len(self._spare) > _LISTED)
            fix = f'If it is one of {spare}, say which under "columns".' if spare else "Add one."
        message = f'{self._file} has no {self._noun} for "{field.name}"'
        if is_needed:
            other = "Ids are made from it." if makes_ids else "Or give the field a default."
            self._problems.error(self._named.where, message, f"{fix} {other}")
        else:
            fix += f' If it has none, write "{field.name}:" there with nothing after it.'
            self._problems.warn(self._named.where, f"{message}, so each entry has its default", fix)
        return is_needed

    def _warn_of_misspelt(self, present: list[FieldColumn]) -> None:
        """In one note or entry among others that have it right."""
        by_name = {folded(path): column for column in present for path in column.paths}
        for name, where in () if self._found.letters else self._spare.items():
            for close in get_close_matches(folded(name)[:100], by_name, 1, _ALIKE):
                column = by_name[close]
                if not any(column.find(each) for each in self._entries if name in each.entries()):
                    message = f'"{name}" is not a field, so it is ignored'
                    self._problems.warn(where, message, f'Did you mean "{column.paths[0]}"?')

    def _check_secrecy(self) -> None:
        for name, where in self._spare.items():
            if _MEANS_SECRET.fullmatch(folded(name)) and not self._columns.secret.given:
                self._refuse_mark(name, where)

    def _refuse_mark(self, name: str, where: Location) -> None:
        fix = (
            f'Rename it "secret", or add "secret: {name}" under "columns". If it means something '
            'else, write "secret:" there with nothing after it.'
        )
        message = (
            f'the {self._noun} "{name}" does not make entries secret, so players would see them'
        )
        # The word itself is too near to be anything but a slip.
        is_slip = "sec" in name.casefold() and not name.casefold().endswith("s")
        (self._problems.error if is_slip else self._problems.warn)(where, message, fix)
