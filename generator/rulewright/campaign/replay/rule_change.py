"""The event at which other rules take over, and the cast is fitted to their records."""

from dataclasses import replace

from rulewright.campaign.file.reading import Event
from rulewright.campaign.replay.cast import Cast, Era, read_value
from rulewright.campaign.secrets.marks import Marks, Path
from rulewright.game.model import Ruleset
from rulewright.language.types import Field, ListOf, Record, Roster, Scale, Type
from rulewright.language.values import Data, Entries, as_entries, as_prose
from rulewright.source.nodes import Node
from rulewright.support.problems import Problem, RulewrightError, did_you_mean, fail

_MOST_LISTED = 6


class Unfitting(Problem):
    """Something in the cast that the new rules have no place for, or need and don't find."""


def change_rules(cast: Cast, event: Event, marks: Marks) -> None:
    """The new rules take over even if this raises. Then the cast is no longer to be trusted."""
    upcoming, *cast.upcoming = cast.upcoming
    old, game = cast.era, upcoming.game
    old.last = cast.members
    cast.eras.append(Era(game, upcoming.differ))
    before, roles = cast.members, cast.roles
    cast.members, cast.roles = {}, {}
    fitter = _Fitter(event, old.game, game, marks)
    for name, role in roles.items():
        record = game.records.get(fitter.renamed.get(role.record.name, role.record.name))
        cast.roles[name] = replace(role, record=record or role.record)
        cast.era.records[name] = record or role.record
        if name in before and record:
            cast.members[name] = fitter.record(role.record, record, before[name], (name,), (name,))
        elif name in before:
            message = f'the new rules have no record "{role.record.name}"'
            fix = f"If it has a new name, add: --rename {role.record.name}=NAME\n"
            fitter.fault(message, f"{fix}Otherwise add: --remove {name}", name)
    fitter.finish()
    for path in cast.secret:
        if (now := fitter.moved.get(path, path)) != path:
            marks.said.setdefault(now, cast.knowers.get(path, True))
    cast.retired = frozenset(fitter.moved[path] for path in cast.retired if path in fitter.moved)
    cast.era.remarks.extend(fitter.remarks)


class _Fitter:
    def __init__(self, event: Event, old: Ruleset, new: Ruleset, marks: Marks) -> None:
        self._where, self._marks = event.where, marks
        keys = event.keys
        self._given = dict(keys["set"].entries()) if "set" in keys else {}
        renamed = keys["renamed"].entries() if "renamed" in keys else {}
        self.renamed = {name: node.text().strip() for name, node in renamed.items()}
        for name, node in renamed.items():
            self._check_name(name, node, old, new)
        # Where each member, entry and field is now, by where it was.
        self.moved: dict[Path, Path] = {}
        self.remarks: dict[str, None] = {}
        # By message: the fix for the first, and all that it is true of.
        self._faults: dict[str, tuple[str, list[str]]] = {}

    def _check_name(self, dotted: str, node: Node, old: Ruleset, new: Ruleset) -> None:
        owner, dot, name = dotted.partition(".")
        were, are = _names(old, owner if dot else ""), _names(new, "")
        if dot:
            are = _names(new, self.renamed.get(owner, owner))
        if (name or owner) not in were:
            fix = did_you_mean(name or owner, were) if dot and were else ""
            fix = fix or "Name a record, a RECORD.FIELD or a SCALE.WORD."
            fail(node.key_where, f'the old rules have no "{dotted}"', fix)
        if self.renamed[dotted] not in are:
            node.fail(
                f'the new rules have no "{node.text()}" there', did_you_mean(node.text(), are)
            )

    def record(self, old: Record, new: Record, values: Entries, was: Path, path: Path) -> Entries:
        self.moved[was] = path
        sources = {name: name for name in old.fields if self._new_name(old, name) == name}
        sources |= {now: n for n in old.fields if (now := self._new_name(old, n)) != n}
        for name in (name for now, name in sources.items() if now not in new.fields):
            remark = f'"{old.name}.{name}" is gone, and is dropped from the sheets.'
            if added := [each for each in new.fields if each not in sources]:
                now = "NAME" if added[1:] else added[0]
                remark += (
                    f" If it was renamed, run this again with --rename {old.name}.{name}={now}"
                )
            self.remarks[remark] = None
        found = Entries()
        for name, field in new.fields.items():
            source, place = sources.get(name), (*path, name)
            if node := self._given.pop(".".join(place), None):
                found[name] = self._read(node, field.type, place)
            elif source:
                kind = old.fields[source].type
                found[name] = self._value(kind, field.type, values[source], (*was, source), place)
            else:
                found[name] = self._default(new, field, place)
            if source:
                self.moved[*was, source] = place
        return found

    def _new_name(self, record: Record, name: str) -> str:
        names = (self.renamed.get(f"{each.name}.{name}") for each in record.line)
        return next(filter(None, names), name)

    def _read(self, node: Node, kind: Type, path: Path) -> Data:
        try:
            return read_value(self._marks.taken_from(node, kind, path, self._marks.said), kind)
        except RulewrightError as error:
            named = (replace(p, message=f"{'.'.join(path)}: {p.message}") for p in error.problems)
            raise RulewrightError(*named) from None

    def _default(self, record: Record, field: Field, path: Path) -> Data:
        dotted, default = f"{record.name}.{field.name}", field.default
        if default is None or field.type.misfit(default):
            fix = f"Give it a default in the rules, or add for each: --set {'.'.join(path)}=VALUE"
            self.fault(f'the new field "{dotted}" needs a value', fix, ".".join(path))
            return field.any_value()
        self.remarks[f'"{dotted}" is new, and starts at its default.'] = None
        if field.default_node:
            # It may start with secret entries, as a whole deck does.
            self._marks.taken_from(field.default_node, field.type, path, self._marks.said)
        return default

    def _value(self, old: Type, new: Type, value: Data, was: Path, path: Path) -> Data:
        if isinstance(old, Record) and isinstance(new, Record):
            return self.record(old, new, as_entries(value), was, path)
        dotted = ".".join(path)
        found: Data | None
        if isinstance(old, Roster) and isinstance(new, Roster):
            found = Entries(
                (id_, self.record(old.record, new.record, each, (*was, id_), (*path, id_)))
                for id_, each in as_entries(value).items()
            )
            if reason := new.misfit(found):
                fix = f"Add for each entry that is to go: --remove {'.'.join(was)}.ID"
                self.fault(f'under the new rules, "{path[-1]}" is {reason}', fix, dotted)
        elif (found := self._converted(old, new, value)) is None:
            fix = f"It takes {new.takes}. Add for each: --set {dotted}=VALUE"
            message = f'the new rules don\'t allow what "{path[-1]}" holds'
            self.fault(
                message, fix, dotted if old.inner_record else f"{dotted} ({as_prose(value)})"
            )
            return new.any_value()
        return found

    def _converted(self, old: Type, new: Type, value: Data) -> Data | None:
        """None if it is not one of the new type's values."""
        if isinstance(old, ListOf) and isinstance(new, ListOf) and isinstance(value, tuple):
            items = (self._converted(old.item, new.item, each) for each in value)
            kept = tuple(each for each in items if each is not None)
            return None if len(kept) < len(value) or new.misfit(kept) else kept
        if isinstance(old, Scale):
            value = self.renamed.get(f"{old.name}.{value}", value)
        if old == new and not new.misfit(value):
            return value
        if isinstance(value, tuple | Entries) or isinstance(new, ListOf) or new.inner_record:
            return None
        try:
            return read_value(Node.typed(as_prose(value)), new)
        except RulewrightError:
            return None

    def fault(self, message: str, fix: str, about: str) -> None:
        self._faults.setdefault(message, (fix, []))[1].append(about)

    def finish(self) -> None:
        problems: list[Problem] = []
        for message, (fix, about) in self._faults.items():
            more = f" and {len(about) - _MOST_LISTED} more" * (len(about) > _MOST_LISTED)
            listed = ", ".join(about[:_MOST_LISTED]) + more
            problems.append(Unfitting(self._where, f"{message}: {listed}", fix))
        fields = [".".join(path) for path in self.moved.values()]
        for dotted, node in self._given.items():
            message = f"{dotted} is not a field of the cast under the new rules"
            fix = f"{did_you_mean(dotted, fields)} To take it out of the mark: --set {dotted}="
            problems.append(Problem(node.key_where, message, fix.strip()))
        if problems:
            raise RulewrightError(*problems)


def _names(game: Ruleset, owner: str) -> list[str]:
    """A record's fields or a scale's words. With no owner, the records."""
    if owner in game.records:
        return list(game.records[owner].fields)
    return list(game.scales[owner].words) if owner in game.scales else [*game.records] * (not owner)
