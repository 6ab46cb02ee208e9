"""Stopping a public figure that would be worked out from a secret field of an entry."""

import re
from collections.abc import Iterator

from rulewright.checks.entry_use import entry_use
from rulewright.engine.conditions import fields_named
from rulewright.figures.catalogue.entries import may_hold_secrets, shown_entries
from rulewright.figures.sheets.titles import title_field
from rulewright.figures.tables.secret_fields import refuse_secret_fields
from rulewright.game.model import Ruleset, Table
from rulewright.source.nodes import Node
from rulewright.support.problems import fail

_NAME = re.compile(r"(?<![\w.])(\w+)(?:\.(\w+))?")
_FIELD = re.compile(r"\.(\w+)")
_HOLE = re.compile(r"\{[^{}]*\}")
# Of these, only what stands in braces is an expression.
_PROSE = ("title", "id", "note", "text", "story", "situation", "cells", "signed")


def refuse_secret_reads(game: Ruleset, body: Node) -> None:
    """It goes by the names in a block or `calc:`, and in the rules that those name."""
    if not may_hold_secrets(game):
        return
    text = " ".join(_expressions(body))
    read, used = set(_FIELD.findall(text)), set[tuple[str, str | None]]()
    tables: set[Table] = set()
    for name, id_ in set(_NAME.findall(text)):
        if name in game.catalogues:
            used.add((name, id_ if id_ in game.catalogues[name].entries else None))
        elif rule := game.names.procedures.get(name):
            use = entry_use(rule)
            read |= fields_named(rule) | {field.name for field in use.fields}
            used |= {(catalogue.name, id_) for catalogue, id_ in use.named}
            used |= {(each.name, None) for each in use.catalogues - {c for c, _ in use.named}}
            tables |= {game.tables[each.name] for each in rule.reached if each.name in game.tables}
    for table in sorted(tables, key=lambda each: each.name):
        refuse_secret_fields(game, table)
    for name, id_ in sorted(used, key=str):
        catalogue = game.catalogues[name]
        # A block says which entries it is about, if only by ids that were made from their names.
        named = {title_field(catalogue.record)} if isinstance(body.value, dict) else set()
        for own, entry in shown_entries(game, catalogue, gm=False).items():
            told = sorted((read | named) & {path[-1] for path in entry.secrets})
            if told and id_ in (None, own):
                message = f'this reads the secret "{told[0]}" of {name}.{own}, and is public'
                fail(body.where, message, "Move it into a secret, or onto a secret page.")


def _expressions(node: Node, *, is_prose: bool = False) -> Iterator[str]:
    if isinstance(node.value, dict):
        for key, inner in node.value.items():
            yield from _expressions(inner, is_prose=is_prose or key in _PROSE)
    elif isinstance(node.value, list):
        for inner in node.value:
            yield from _expressions(inner, is_prose=is_prose)
    elif node.value:
        yield from _HOLE.findall(node.value) if is_prose else [node.value]
