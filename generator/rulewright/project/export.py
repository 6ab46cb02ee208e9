"""A game's rules, tables and odds as plain data, for other tools."""

from collections.abc import Iterator

from rulewright.checks.inputs.sample import survey
from rulewright.engine.action import Action, expression_rule
from rulewright.engine.errors import OverLimit, Refused, Work
from rulewright.engine.exact.odds import odds
from rulewright.engine.question import usual_question
from rulewright.figures.odds.as_json import odds_json
from rulewright.figures.text.numbers import exact
from rulewright.game import shapes
from rulewright.game.model import Rule, Ruleset, Table
from rulewright.language import types
from rulewright.language.values import as_json
from rulewright.source.nodes import Node
from rulewright.support.problems import RulewrightError

Json = dict[str, object]


def export(game: Ruleset) -> Json:
    return {
        "format": shapes.FORMAT,
        "title": game.title,
        "values": as_json(game.values),
        "explode_limit": game.explode_limit,
        "scales": {name: list(scale.words) for name, scale in game.scales.items()},
        "records": {
            name: {"label": r.label, "description": r.description, "fields": _fields(r.fields)}
            for name, r in game.records.items()
        },
        "rules": {name: _rule(game, rule) for name, rule in game.rules.items()},
        "tables": {name: _table(game, table) for name, table in game.tables.items()},
        "glossary": {term: node.text().strip() for term, node in game.glossary.items()},
    }


def _fields(fields: dict[str, types.Field]) -> Json:
    return {
        name: {
            "type": field.type.declaration,
            "label": field.label,
            "description": field.description,
            "default": as_json(field.default),
            "secret": field.secret if isinstance(field.secret, bool) else field.secret.text(),
        }
        for name, field in fields.items()
    }


def _rule(game: Ruleset, rule: Rule) -> Json:
    written = rule.written
    outcomes = {
        name: {"when": None, "then": [], **(written["outcomes"][name] or {})}
        | {"label": outcome.label, "text": outcome.text}
        for name, outcome in rule.outcomes.items()
    }
    return {
        "title": rule.title,
        "text": rule.text,
        "inputs": _fields(rule.inputs),
        "steps": written.get("steps") or [],
        "outcomes": outcomes,
        "odds": list(_odds(game, rule)),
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
