"""A game's rules, catalogues, tables and odds as plain data, for other tools."""

from collections.abc import Iterator

from rulewright.checks.entry_use import copies_a_secret, entry_use, odds_are_secret
from rulewright.checks.inputs.sample import survey
from rulewright.engine.action import Action, expression_rule
from rulewright.engine.errors import OverLimit, Refused, Work
from rulewright.engine.exact.odds import odds
from rulewright.engine.question import usual_question
from rulewright.figures.catalogue.entries import shown_entries
from rulewright.figures.odds.as_json import odds_json
from rulewright.figures.text.numbers import exact
from rulewright.game import shapes
from rulewright.game.model import Rule, Ruleset, Table
from rulewright.game.reading import read_term
from rulewright.language import types
from rulewright.language.values import as_json
from rulewright.source.nodes import Node
from rulewright.support.problems import RulewrightError

Json = dict[str, object]


def export(game: Ruleset, *, gm: bool = False) -> Json:
    """The players' has no secret entry, nor any rule or table that names one."""
    game = game if gm else game.for_players

    def is_shown(rule: Rule) -> bool:
        return gm or not entry_use(rule).names_a_secret

    # The rows of a table that come from a catalogue tell as much as its odds.
    tables = {
        name: table
        for name, table in game.tables.items()
        if is_shown(table.rule)
        and (gm or not (table.entries and odds_are_secret(game, table.rule)))
    }

    return {
        "format": shapes.FORMAT,
        "title": game.title,
        "values": as_json(game.values),
        "explode_limit": game.explode_limit,
        "scales": {name: list(scale.words) for name, scale in game.scales.items()},
        "records": {name: _record(game, record, gm) for name, record in game.records.items()},
        "catalogues": {
            name: _catalogue(game, catalogue, gm)
            for name, catalogue in game.catalogues.items()
            if gm or not catalogue.is_secret
        },
        "rules": {name: _rule(game, r, gm) for name, r in game.rules.items() if is_shown(r)},
        "tables": {name: _table(game, t) for name, t in tables.items()},
        "glossary": {
            term: read_term(node).text.text().strip() for term, node in game.glossary.items()
        },
    }


def _record(game: Ruleset, record: types.Record, gm: bool) -> Json:
    derived = {
        name: {
            "is": field.derived and field.derived.plain(),
            "label": field.label,
            "description": field.description,
            "secret": _secrecy(field),
        }
        for name, field in record.derived.items()
        if gm or not entry_use(game.derivations[record.name, name]).names_a_secret
    }
    return {
        "label": record.label,
        "description": record.description,
        "extends": record.parent and record.parent.name,
        "fields": _fields(game, record.fields, gm),
        "derived": derived,
    }


def _catalogue(game: Ruleset, catalogue: types.Catalogue, gm: bool) -> Json:
    entries = shown_entries(game, catalogue, gm).values()
    return {
        "title": catalogue.title,
        "record": catalogue.record.name,
        "entries": {entry.id: as_json(entry.values) for entry in entries},
        "secret": [entry.id for entry in entries if entry.is_secret],
    }


def _secrecy(field: types.Field) -> bool | str:
    return field.secret if isinstance(field.secret, bool) else field.secret.text()


def _fields(game: Ruleset, fields: dict[str, types.Field], gm: bool) -> Json:
    return {
        name: {
            "type": field.type.declaration,
            "label": field.label,
            "description": field.description,
            "default": as_json(field.default)
            if gm or not copies_a_secret(game, field.type, field.default)
            else None,
            "secret": _secrecy(field),
        }
        for name, field in fields.items()
    }


def _rule(game: Ruleset, rule: Rule, gm: bool) -> Json:
    written = rule.written
    outcomes = {
        name: {"when": None, "then": [], **(written["outcomes"][name] or {})}
        | {"label": outcome.label, "text": outcome.text}
        for name, outcome in rule.outcomes.items()
    }
    return {
        "title": rule.title,
        "text": rule.text,
        "inputs": _fields(game, rule.inputs, gm),
        "steps": written.get("steps") or [],
        **({"aim": written["aim"]} if "aim" in written else {}),
        "outcomes": outcomes,
        "odds": list(_odds(game, rule)) if gm or not odds_are_secret(game, rule) else [],
    }


def _odds(game: Ruleset, rule: Rule) -> Iterator[Json]:
    try:
        of = usual_question(game, rule, None)
    except RulewrightError:
        return
    if (kind := rule.variables[of.text()].type) and not kind.has_odds:
        return
    work = Work()
    for inputs in survey(rule):
        case = {"inputs": as_json(inputs), "of": of.text()}
        try:
            yield case | odds_json(odds(Action(game, rule, inputs, rule.where), of, work=work))
        except Refused as refusal:
            yield case | {"refused": refusal.reason}
        except OverLimit as error:
            yield case | {"over_limit": error.problems[0].message}
            return


def _table(game: Ruleset, table: Table) -> Json:
    found: Json = {"title": table.title, "roll": table.roll, "rows": list(_rows(game, table))}
    if table.headings:
        found["columns"] = [heading.text() for heading in table.headings]
    return found


def _rows(game: Ruleset, table: Table) -> Iterator[Json]:
    roll = expression_rule(game, Node.typed(table.roll or "1"))
    rolls = odds(Action(game, roll, {}, table.rule.where)).totals
    for row in table.rows:
        faces = [face for face in rolls if any(face in span for span in row.faces)]
        chance = exact(sum(rolls[face] for face in faces) if table.roll else 1)
        found: Json = {"label": row.label, "rolls": faces, "text": row.text, "chance": chance}
        found |= {"entry": row.entry} if row.entry else {}
        yield found | ({"cells": [cell.text for cell in row.cells]} if table.headings else {})
