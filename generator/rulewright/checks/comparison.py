"""How the odds of each rule differ between two versions of a game."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from fractions import Fraction

from rulewright.checks.entry_use import entry_use
from rulewright.checks.inputs.sample import survey
from rulewright.engine.action import Action
from rulewright.engine.analysis.usage import usage_of
from rulewright.engine.errors import OverLimit, Refused, Work
from rulewright.engine.exact.odds import endings, odds
from rulewright.game.inputs import leaves
from rulewright.game.model import Rule, Ruleset
from rulewright.language import types
from rulewright.language.values import Change, Data, Entries, as_text
from rulewright.source.nodes import Node
from rulewright.support import limits
from rulewright.support.problems import RulewrightError

_SHOWN = types.Number | types.Flag | types.Pool | types.Scale | types.OneOf


@dataclass(frozen=True)
class Move:
    """One number before and after. None where there was, or is, no such number."""

    case: str
    result: str
    before: Fraction | None
    after: Fraction | None
    is_chance: bool = True

    @property
    def size(self) -> Fraction:
        """For ranking. A mean's change counts relative to the mean."""
        before, after = self.before or Fraction(0), self.after or Fraction(0)
        scale = max(abs(before), abs(after), Fraction(1))
        return abs(after - before) / (1 if self.is_chance else scale)


@dataclass(frozen=True)
class Moved:
    """The moves in one rule or figure, largest first."""

    subject: str
    moves: list[Move]
    complete: bool = True

    def __post_init__(self) -> None:
        self.moves.sort(key=lambda move: -move.size)


def moved_rules(old: Ruleset, new: Ruleset) -> Iterator[Moved]:
    for name, rule in new.names.procedures.items():
        before = old.names.procedures.get(name)
        if not isinstance(rule, Rule) or not isinstance(before, Rule):
            continue
        if _definition(old, before) != _definition(new, rule):
            moved = _moved(old, before, new, rule)
            if moved.moves or not moved.complete:
                yield moved


def _definition(game: Ruleset, rule: Rule) -> object:
    """All that a rule's odds depend on."""
    names = sorted(each.name for each in rule.reached)
    written = [game.rules[n].written if n in game.rules else _table(game, n) for n in names]
    values = {
        name: game.values[name] for each in rule.reached for name in usage_of(each.body).values
    }
    fields = [(n, f.default) for r in game.records.values() for n, f in r.fields.items()]
    entries = {
        each.name: [(id_, each.entries[id_]) for id_ in each.listed]
        for each in entry_use(rule).catalogues
    }
    derived = [
        f.derived.plain() for r in game.records.values() for f in r.derived.values() if f.derived
    ]
    return written, values, game.scales, fields, game.explode_limit, entries, derived


def _table(game: Ruleset, name: str) -> object:
    table = game.tables.get(name)
    return table and (table.roll, [(row.faces, row.text, row.entry) for row in table.rows])


def _moved(old: Ruleset, before: Rule, new: Ruleset, rule: Rule) -> Moved:
    sides = [_Version(old, before), _Version(new, rule)]
    cases = survey(rule)
    defaults = {name: field.default for name, field in leaves(rule.inputs)}
    moves: list[Move] = []
    for inputs in cases:
        try:
            was, now = (side.chances(inputs) for side in sides)
        except OverLimit:
            return Moved(rule.name, moves, complete=False)
        case = " ".join(f"{n}={as_text(v)}" for n, v in inputs.items() if v != defaults[n])
        moves += _moves(case, was, now)
    return Moved(rule.name, moves)


def moved_by_entries(
    old: Ruleset, new: Ruleset, name: str, cases: list[tuple[str, str, Entries, Entries]]
) -> Moved:
    """A case is an input, and an entry's address and its fields before and after.

    The rule's other inputs have their defaults, or else the middle of their range.
    """
    rule, subject = new.rules[name], f"{name}, with the entries that changed"
    sides = [_Version(old, old.rules[name]), _Version(new, rule)]
    usual = {n: _middle(field) for n, field in leaves(rule.inputs) if field.default is None}
    moves: list[Move] = []
    for input_, address, *entries in cases[: limits.SURVEY_CASES]:
        others = {n: value for n, value in usual.items() if not n.startswith(f"{input_}.")}
        try:
            was, now = (
                side.chances(others | dict(_flat(input_, entry, side.fields)))
                for side, entry in zip(sides, entries, strict=True)
            )
        except OverLimit:
            return Moved(subject, moves, complete=False)
        case = " ".join([f"{input_}={address}", *(f"{n}={as_text(v)}" for n, v in others.items())])
        found = list(_moves(case, was, now))
        # Where outcomes moved, what each field becomes would only bury them.
        moves += [move for move in found if move.result in rule.outcomes] or found
    return Moved(subject, moves, complete=len(cases) <= limits.SURVEY_CASES)


def _middle(field: types.Field) -> Data:
    every = field.type.every
    return every[len(every) // 2] if every and field.type.is_few else field.any_value()


def _flat(dotted: str, value: Data, known: Container[str]) -> Iterator[tuple[str, Data]]:
    if dotted in known:
        yield dotted, value
    elif isinstance(value, Entries):
        for name, inner in value.items():
            yield from _flat(f"{dotted}.{name}", inner, known)


def _moves(case: str, was: dict[str, Fraction], now: dict[str, Fraction]) -> Iterator[Move]:
    none = Fraction(0)
    for result in now | was if was and now else ():
        if was.get(result) != now.get(result):
            yield Move(case, result, was.get(result, none), now.get(result, none))


class _Version:
    def __init__(self, game: Ruleset, rule: Rule) -> None:
        self.game, self.rule, self.work = game, rule, Work(limits.WORK // 2)
        self.fields = dict(leaves(rule.inputs))
        self.asked = ["outcome"] if rule.outcomes else []
        if not rule.outcomes:
            variables = rule.variables.items()
            sure = (
                n
                for n, v in variables
                if isinstance(v.type, _SHOWN) and not v.maybe and not v.one_branch
            )
            self.asked = [name for name in sure if name not in rule.inputs]
        self.nodes = [Node.typed(name) for name in self.asked]
        self.spare = survey(rule)[0]

    def chances(self, inputs: dict[str, Data]) -> dict[str, Fraction]:
        """The chance of each result and each change. Empty if the inputs don't fit this side."""
        given = {name: value for name, value in inputs.items() if name in self.fields}
        if any(not _fits(value, self.fields[name].type) for name, value in given.items()):
            return {}
        needed = {n: v for n, v in self.spare.items() if self.fields[n].default is None}
        action = Action(self.game, self.rule, needed | given, None)
        found: dict[str, Fraction] = {}
        try:
            for name, node in zip(self.asked, self.nodes, strict=True):
                for value, chance in odds(action, node, work=self.work).chances.items():
                    text = as_text(value)
                    found[text if name == "outcome" else f"{name} is {text}"] = chance
            for ending in endings(action, [], work=self.work):
                for change in map(_worded, ending.changes):
                    found[change] = found.get(change, 0) + ending.chance
        except OverLimit:
            raise
        except Refused:
            return {"is refused": Fraction(1)}
        except RulewrightError as error:
            return {f"stops: {error.problems[0].message}": Fraction(1)}
        return found


def _fits(value: Data, kind: types.Type) -> bool:
    is_alike = type(value) is type(kind.plainest) or isinstance(value, Fraction)
    return is_alike and not kind.misfit(value)


def _worded(change: Change) -> str:
    path = ".".join(change.path)
    if change.before is None or change.after is None:
        return f"{path} is {'added' if change.before is None else 'removed'}"
    return f"{path} becomes {as_text(change.after)}"
