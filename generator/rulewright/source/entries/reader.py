"""Reading the entries in a file of any kind."""

from collections.abc import Collection
from pathlib import Path

from rulewright.source.entries.csv_reader import read_csv
from rulewright.source.entries.grid import rows_of
from rulewright.source.entries.json_reader import parse_json
from rulewright.source.entries.rows import FileRow, FileRows, check_count, keys_of
from rulewright.source.nodes import Node
from rulewright.source.yaml_reader import YAML_SUFFIXES, read_yaml
from rulewright.support.files import read_source
from rulewright.support.problems import Problems, did_you_mean, fail

_TEXT_SHEETS = (".csv", ".tsv")
_WORKBOOKS = (".xlsx", ".ods")
ENTRY_SUFFIXES = (*_TEXT_SHEETS, *_WORKBOOKS, ".json", *YAML_SUFFIXES)


def read_rows(
    path: Path, named: Node, sheet: Node | None, wanted: Collection[str], problems: Problems
) -> FileRows:
    """`named` is where the file is named, and `wanted` the `folded` names to look for."""
    suffix = path.suffix.lower()
    if suffix in _WORKBOOKS:
        # Most games have no workbook, and every command would wait for the import.
        from rulewright.source.entries.workbook_reader import read_workbook

        return rows_of(read_workbook(path, sheet, wanted, named.where), wanted, problems)
    if suffix in _TEXT_SHEETS:
        if sheet:
            fail(sheet.key_where, f"a {suffix} file has only one sheet", 'Remove "sheet".')
        return rows_of(read_csv(path, wanted, named.where), wanted, problems)
    if suffix == ".json":
        return _listed(parse_json(read_source(path, named.where)), sheet, problems)
    if suffix in YAML_SUFFIXES:
        return _listed(read_yaml(path, problems, named.where), sheet, problems)
    fix = "Save it as .csv, .tsv, .xlsx, .ods, .json or .yaml, or name a folder of notes."
    named.fail(f"a catalogue can't be read from a file such as {path.name}", fix)


def _listed(root: Node, sheet: Node | None, problems: Problems) -> FileRows:
    held = _unwrapped(root, sheet)
    if isinstance(held.value, str):
        held.fail("expected a list of entries here, or a mapping by id")
    check_count(len(held.value or ()), held.where)
    if isinstance(held.value, dict):
        found = [FileRow(node, f'"{key}"', key) for key, node in held.value.items()]
    else:
        found = [FileRow(node, f"entry {n}") for n, node in enumerate(held.items(), 1)]
    rows = []
    for row in found:
        if isinstance(row.values.value, str | list):
            fix = "The file holds a list of entries, or a mapping by id. Each names its fields."
            problems.error(row.values.where, f"{row.label} is not an entry with fields", fix)
        else:
            rows.append(row)
    return FileRows([root.source], rows, keys_of(rows))


def _unwrapped(root: Node, sheet: Node | None) -> Node:
    """Downloads wrap their list, as in {"count": 2, "results": [...]}. No entry is a list."""
    keys = root.value if isinstance(root.value, dict) else {}
    if sheet:
        if sheet.text() not in keys:
            message = f'{root.source.path.name} has no "{sheet.text()}" at its top'
            sheet.fail(message, did_you_mean(sheet.text(), keys))
        return keys[sheet.text()]
    lists = [
        name
        for name, node in keys.items()
        if isinstance(node.value, list) and node.value and isinstance(node.value[0].value, dict)
    ]
    if len(lists) > 1:
        fix = f'Pick one in the catalogue, as in "sheet: {lists[0]}".'
        root.fail(f"this file holds several lists: {', '.join(lists)}", fix)
    return keys[lists[0]] if lists else root
