"""The ways to correct a campaign, each of which makes its own edit to the text."""

import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from rulewright.campaign.correcting.later_events import FittingChoices, still_expected
from rulewright.campaign.correcting.numbering import NumberedEvent, NumberedEvents
from rulewright.campaign.edit_writing import TypedEdit, by_type, resolve_edit, written
from rulewright.campaign.event_writing import TypedCall, keys_of, play_turns
from rulewright.campaign.file.event_dice import play_recorded
from rulewright.campaign.file.reading import Event
from rulewright.campaign.file.rewriting import Address, Rewrite
from rulewright.campaign.recording import Addition, Keys, one_or_more, put_in_cast
from rulewright.engine.action import Action, find_rule
from rulewright.engine.interpret.choices import Chooser, read_choices
from rulewright.engine.interpret.dice_source import DiceSource, GivenDice, RandomDice, read_dice
from rulewright.engine.interpret.play import Resolution, play_with
from rulewright.source.nodes import Node
from rulewright.source.secrecy import Secrecy
from rulewright.support.problems import RulewrightError, did_you_mean, fail

_REMARKS = ("note", "secret", "public")


@dataclass(frozen=True)
class EventCorrection:
    """Whatever it leaves as None or empty stays as it was."""

    number: int
    # Another rule, or another change by hand, to stand in the event's place.
    doing: Node | TypedEdit | None = None
    # Some of its inputs, or of what it adds or sets.
    inputs: dict[str, Node] = field(default_factory=dict)
    dice: Node | None = None
    seed: int | None = None
    choices: tuple[Node, ...] = ()
    note: str | None = None
    secret: Secrecy | None = None
    public: tuple[str, ...] = ()
    # Otherwise `inputs` are all that it has.
    keeps_inputs: bool = True

    def apply(self, old: NumberedEvents, rewrite: Rewrite) -> tuple[int, int, int]:
        """Gives the place of the events that it makes, how many they replace, and how many."""
        target = old.event(self.number)
        keys: Keys = {key: node.plain() for key, node in target.event.keys.items()}
        is_remark = self.note is not None or self.secret is not None or self.public
        is_rolled = self.dice or self.seed is not None or self.choices
        if self.doing or self.inputs or is_rolled or not is_remark:
            keys = self._done(target, keys) | {k: keys[k] for k in _REMARKS if k in keys}
        public = one_or_more(self.public) if self.public else None
        for key, value in zip(_REMARKS, (self.note, self.secret, public), strict=True):
            if value:
                keys[key] = value
            elif value is not None:
                keys.pop(key, None)
        if not keys:
            fix = f"To take it out: --erase {self.number}"
            fail(None, f"event {self.number} would say nothing", fix)
        rewrite.change(target.address, keys)
        return self.number - 1, 1, 1

    def _done(self, target: NumberedEvent, keys: Keys) -> Keys:
        event = target.event
        doing = self.doing or event.keys.get("rule")
        if isinstance(doing, Node):
            return self._played(target, doing, keys)
        if self.dice or self.seed is not None or self.choices:
            fail(None, f"event {self.number} plays no rule, so it has no dice and no choices")
        if not doing and (event.kind == "add" or event.kind == "set"):
            doing = TypedEdit(event.kind, event.keys[event.kind].entries(), self.inputs)
        if doing:
            secret = event.secret if self.secret is None else self.secret
            return resolve_edit(target.cast.copy(), doing, bool(self.doing) and secret)
        fix = "Give --note, or what it should do instead, such as a rule or --retire PATH."
        fail(None, f"event {self.number} has no inputs to correct", fix)

    def _played(self, target: NumberedEvent, rule: Node, keys: Keys) -> Keys:
        event, cast = target.event, target.cast.copy()
        call = TypedCall(rule, dict(self._kept_inputs(target, rule)) | self.inputs)
        (moment,) = play_turns(cast, call, lambda action: self._resolved(action, event))
        new = keys_of(moment)
        if not self.doing:
            assert moment.resolution
            if "with" in keys and self.keeps_inputs and not self.inputs:
                new["with"] = keys["with"]
            if "expect" in event.keys:
                pins: Any = new.get("expect", {})
                new["expect"] = still_expected(event.keys["expect"], moment.resolution) | pins
        return {key: value for key, value in new.items() if value}

    def _kept_inputs(self, target: NumberedEvent, rule: Node) -> Iterator[tuple[str, Node]]:
        event, takes = target.event, find_rule(target.cast.game, rule).inputs
        for dotted, node in (event.keys["with"].entries() if "with" in event.keys else {}).items():
            name = dotted.partition(".")[0]
            if self.keeps_inputs and name in takes and name not in self.inputs:
                yield dotted, node

    def _resolved(self, action: Action, event: Event) -> Resolution:
        choices = self.choices or read_choices(event.keys.get("choices"))
        action = replace(action, choices=choices, where=None)
        source: DiceSource = RandomDice(random.Random(self.seed))
        if self.dice:
            source = GivenDice(read_dice(self.dice), self.dice.where)
        elif self.seed is None and event.kind == "rule":
            return play_recorded(action, event)
        chooser = Chooser(action) if self.choices else FittingChoices(action)
        resolution = play_with(action, source, chooser)
        if isinstance(source, GivenDice):
            source.finish()
        if self.choices:
            chooser.finish()
        return resolution


@dataclass(frozen=True)
class Insertion:
    """Of an event that was forgotten, into the session of the event with that number."""

    number: int
    is_after: bool
    addition: Addition

    def apply(self, old: NumberedEvents, rewrite: Rewrite) -> tuple[int, int, int]:
        *events, place = old.event(self.number).address
        before = self.number - 1 + self.is_after
        cast = old.events[before].cast if old.events[before:] else old.end
        added = self.addition.events(cast.copy())
        rewrite.insert(tuple(events), int(place) + self.is_after, list(added))
        return before, 0, len(added)


@dataclass(frozen=True)
class HeadingCorrection:
    """Of the campaign, or of a session by its number. An empty value takes a key out."""

    part: int | Literal["campaign", "last"]
    values: dict[str, Node]

    def apply(self, old: NumberedEvents, rewrite: Rewrite) -> tuple[int, int, int]:
        address: Address = ()
        node, known = old.root, ["title", "description", "secret", "values.NAME"]
        if self.part != "campaign":
            number = (len(old.script.sessions) or 1) if self.part == "last" else self.part
            address, known = old.session(number), ["title", "date", "note", "secret"]
            node = old.root.entries()["sessions"].items()[number - 1]
        keys: Any = node.holding(node.entries()).plain()
        for name, value in self.values.items():
            holder, key = keys, name
            if not address and name.startswith("values."):
                holder = keys["values"] = keys.get("values") or {}
                key = name.removeprefix("values.")
            elif name not in known:
                fail(value.key_where, f'"{name}" can\'t be given here', did_you_mean(name, known))
            is_text = holder is keys and key != "secret"
            holder[key] = value.text().strip() if is_text else written(by_type(value, None))
            if not holder[key]:
                del holder[key]
        rewrite.change(address, keys)
        return 0, 0, 0


@dataclass(frozen=True)
class CastCorrection:
    """Of how the members started, by path. An empty value takes that out."""

    values: dict[str, Node]

    def apply(self, old: NumberedEvents, rewrite: Rewrite) -> tuple[int, int, int]:
        keys: Any = old.root.plain() or {}
        for path, value in self.values.items():
            link, kind = tuple(path.split(".")), None
            with suppress(RulewrightError):
                place = old.start.locate(path, value.key_where, new=True, mark=True)
                link, kind = place.link, None if place.is_mark else place.type
            if link[1:] and link[0] not in old.script.cast:
                fix = did_you_mean(link[0], old.script.cast)
                fix += "\nSomeone who joined later is corrected at that event."
                fail(value.key_where, f'"{link[0]}" is not in the starting cast', fix.strip())
            put_in_cast(keys, link, written(by_type(value, kind)) if value.text() else None)
        rewrite.change((), keys)
        return 0, 0, 0


Correction = EventCorrection | Insertion | HeadingCorrection | CastCorrection
