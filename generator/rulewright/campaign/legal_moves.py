"""Which rules can be played now, and with which inputs."""

import random
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from rulewright.campaign.replay.cast import Cast
from rulewright.campaign.secrets.marks import Path
from rulewright.engine.action import Action
from rulewright.engine.interpret.choices import AnyChoice
from rulewright.engine.interpret.dice_source import RandomDice
from rulewright.engine.interpret.interpreter import RulePlayer
from rulewright.game.model import Rule
from rulewright.language.runner import Frame
from rulewright.language.types import Container, Field, Record, Type
from rulewright.language.values import Data, Entries, Link, NamedEntry
from rulewright.support.problems import RulewrightError

Inputs = Mapping[str, Data | Link]

# Past so many plays, a move is taken to be legal.
_MOST_PLAYS = 300
# A move that stops after a roll may have been unlucky, so it gets this many tries.
_TRIES = 12


@dataclass(frozen=True)
class CastPart:
    """A member, or anything of theirs that a path can name."""

    link: Link
    type: Type
    value: Data
    # Of a field, the one that it is.
    field: Field | None = None


def parts_of(cast: Cast, name: str, *, retired: bool = False) -> Iterator[CastPart]:
    """Outermost first, and without the items of plain lists."""

    def within(part: CastPart) -> Iterator[CastPart]:
        if retired or part.link not in cast.retired:
            yield part
            kind = part.type
            if isinstance(kind, Container) and kind.inner_record:
                for key, value in kind.parts_of(part.value).items():
                    field = kind.fields[key] if isinstance(kind, Record) else None
                    yield from within(
                        CastPart(Link((*part.link, key)), kind.part(key), value, field)
                    )

    return within(CastPart(Link([name]), cast.roles[name].record, cast.members[name]))


def entries_for(kind: Type) -> list[NamedEntry]:
    """Those of the catalogues that can stand for a record of this kind."""
    return [
        NamedEntry(entry, f"{catalogue.name}.{id_}")
        for catalogue in (kind.catalogues.values() if isinstance(kind, Record) else ())
        if kind.accepts(catalogue.record)
        for id_, entry in catalogue.entries.items()
    ]


class _Undecided(Exception):
    """The rule has read an input that has no value yet."""


class _OpenFrame(Frame):
    undecided: set[str]

    def __missing__(self, slot: str) -> object:
        if slot in self.undecided:
            raise _Undecided(slot)
        return super().__missing__(slot)


class LegalMoves:
    def __init__(self, cast: Cast) -> None:
        self._cast, self._plays = cast, 0
        self._parts = [part for name in cast.members for part in parts_of(cast, name)]

    def links_for(self, field: Field, owner: Path = ()) -> list[Link]:
        """All in play that the input can name, of those who lie within `owner`."""
        parts = (part for part in self._parts if part.link[: len(owner)] == owner)
        return [p.link for p in parts if field.type.inner_record and field.type.accepts(p.type)]

    def subjects(self, rule: Rule, member: str) -> tuple[str, list[Link]]:
        """The first input that the member can fill, and all of theirs for which it is legal."""
        for name, field in rule.inputs.items():
            if links := self.links_for(field, (member,)):
                return name, [link for link in links if self.allows(rule, {name: link})]
        return "", []

    def allows(self, rule: Rule, given: Inputs) -> bool:
        """False only if the rule refuses these inputs with all that the others could name."""
        self._plays = 0
        return self._allows(rule, given)

    def _allows(self, rule: Rule, given: Inputs) -> bool:
        try:
            return self._gets_through(rule, given)
        except _Undecided as undecided:
            (name,) = undecided.args
        field = rule.inputs[name]
        options: Iterable[Data | Link] | None = field.type.every if field.type.is_few else None
        if others := [link for link in self.links_for(field) if link not in given.values()]:
            options = [*others, *entries_for(field.type)]
        # A text can be anything, and so can a kind of record that nobody in the cast has.
        return options is None or any(self._allows(rule, {**given, name: v}) for v in options)

    def _gets_through(self, rule: Rule, given: Inputs) -> bool:
        undecided = set(rule.inputs) - set(given)
        others = {name: rule.inputs[name].any_value() for name in undecided}
        world = self._cast.in_play(*(each[0] for each in given.values() if isinstance(each, Link)))
        action = Action(self._cast.game, rule, {**others, **given}, None, Entries(world))
        for seed in range(_TRIES):
            self._plays += 1
            if self._plays > _MOST_PLAYS:
                return True
            source = RandomDice(random.Random(seed))
            try:
                frame = _OpenFrame({k: v for k, v in action.start.items() if k not in undecided})
                frame.undecided = undecided
                RulePlayer(source, AnyChoice(action, source)).run(rule.body, frame)
                return True
            except RulewrightError:
                if not source.used:
                    break
        return False
