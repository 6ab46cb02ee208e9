"""What a game takes from the one that it extends, and what it goes without."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from rulewright.source.nodes import Node
from rulewright.support.problems import Problem, Problems, did_you_mean, nearest

Sections = dict[str, dict[str, Node]]

_TYPE_KEYS = {"type", "list", "is"}
_UNKNOWN = r'^"{0}" is not |has no (?:\w+ )*"{0}"'


def inherit(base: Sections, own: Sections) -> Sections:
    """What replaces something takes its place in the order."""
    terms = {term.casefold() for term in own["glossary"]}
    glossary = {t: _term(n) for t, n in base["glossary"].items() if t.casefold() not in terms}
    merged = {name: base[name] | own[name] for name in own}
    merged["glossary"] = glossary | own["glossary"]
    for section, merge in (("values", _value), ("records", _record)):
        for name in base[section].keys() & own[section].keys():
            merged[section][name] = merge(base[section][name], own[section][name])
    return merged


def _term(base: Node) -> Node:
    """Pages are not inherited, so neither is the one that a term leads to."""
    if not isinstance(base.value, dict):
        return base
    return base.holding({key: node for key, node in base.value.items() if key != "see"})


def _value(base: Node, own: Node) -> Node:
    if not (isinstance(base.value, dict) and isinstance(own.value, dict)):
        return own
    both = {key: _value(base.value[key], own.value[key]) for key in base.value.keys() & own.value}
    return own.holding(base.value | own.value | both)


def _record(base: Node, own: Node) -> Node:
    if isinstance(base.value, str | list) or isinstance(own.value, str | list):
        return own
    old, new = base.entries(), own.entries()
    keys = old | new
    if "layout" in old and "layout" in new:
        keys["layout"] = _value(old["layout"], new["layout"])
    if "fields" in old and "fields" in new:
        before, after = old["fields"].entries(), new["fields"].entries()
        both = {name: _field(before[name], after[name]) for name in before.keys() & after}
        keys["fields"] = new["fields"].holding(before | after | both)
    return own.holding(keys)


def _field(base: Node, own: Node) -> Node:
    """One with a type of its own is new, but even that stays secret unless it says otherwise."""
    old, new = (n.value if isinstance(n.value, dict) else {"type": n} for n in (base, own))
    if new.keys() & _TYPE_KEYS:
        old = {key: node for key, node in old.items() if key == "secret"}
    return own.holding(old | new) if old else own


def drop(sections: Sections, without: Node, problems: Problems) -> dict[str, Node]:
    """Takes out what `without` names. Gives its items, by the last name in each."""
    dropped = {}
    for item in [without] if isinstance(without.value, str) else without.items():
        with problems.collecting():
            section, _, rest = item.text().strip().partition(".")
            if section not in sections or not rest:
                item.fail(f'"{item.text()}" names nothing to drop', _where_is(item, sections))
            # A glossary's term may have a dot in it.
            path = [rest] if section == "glossary" else rest.split(".")
            if section == "records" and len(path) == 2:
                path.insert(1, "fields")
            can_reach = section == "values" or (section == "records" and path[1:-1] == ["fields"])
            if path[1:] and not can_reach:
                fix = f"Drop all of {section}.{path[0]}, or write it again as you want it."
                item.fail("only a value's keys and a record's fields can be dropped alone", fix)
            sections[section] = _less(sections[section], path, item)
            dropped[path[-1]] = item
    return dropped


def _less(entries: Mapping[str, Node], path: list[str], item: Node) -> dict[str, Node]:
    name, *rest = path
    if name not in entries:
        message = f'the game that this extends has no "{item.text().strip()}"'
        item.fail(message, did_you_mean(name, entries) or "Remove this.")
    if not rest:
        return {key: node for key, node in entries.items() if key != name}
    inner = entries[name].value
    kept = _less(inner if isinstance(inner, dict) else {}, rest, item)
    return {**entries, name: entries[name].holding(kept)}


def _where_is(item: Node, sections: Sections) -> str:
    known = [f"{section}.{name}" for section, names in sections.items() for name in names]
    name = item.text().strip().rpartition(".")[2]
    meant = next((each for each in known if each.endswith(f".{name}")), None)
    if meant := meant or nearest(item.text(), known):
        return f'Did you mean "{meant}"?'
    return f"Write a section and a name, such as rules.flee. The sections: {', '.join(sections)}."


def blamed_on_dropped(problem: Problem, dropped: Mapping[str, Node]) -> Problem:
    """A name that is unknown because it was dropped is the fault of `without`."""
    for name, item in dropped.items():
        if re.search(_UNKNOWN.format(re.escape(name)), problem.message):
            message = f"{item.text().strip()} is dropped, but is still used at {problem.where}"
            return Problem(item.where, message, "Keep it, or drop or replace what uses it too.")
    return problem


def found_in_heir(problem: Problem, inherited: frozenset[Path], folder: Path) -> Problem:
    """A line of the base game may be sound when that game stands alone."""
    if not (problem.where and problem.where.source.path in inherited):
        return problem
    whose = f'This was found in "{folder.resolve().name}", which extends this game.'
    return replace(problem, fix=f"{problem.fix}\n{whose}".strip())
