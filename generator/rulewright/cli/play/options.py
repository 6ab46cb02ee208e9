"""What the words and options of `play` ask for, and which of them go together."""

import re
from dataclasses import dataclass, fields
from typing import get_args

import click

from rulewright.campaign.correcting.corrections import (
    CastCorrection,
    Correction,
    EventCorrection,
    HeadingCorrection,
    Insertion,
)
from rulewright.campaign.correcting.revising import Erasure
from rulewright.campaign.edit_writing import TypedEdit, Verb
from rulewright.campaign.event_writing import TypedCall
from rulewright.campaign.recording import Addition
from rulewright.cli.arguments import named
from rulewright.source.nodes import Node
from rulewright.source.secrecy import Secrecy
from rulewright.support.locations import composed

_VERBS: tuple[Verb, ...] = get_args(Verb)
_ROLLING = {"dice", "choices", "seed", "each"}
_EVENT = {"words", "note", "secret", "known_to", "public", *_ROLLING, *_VERBS}
_FLAGS = {"words": "a rule", "choices": "--choice", "listing": "--list"}
_PART = re.compile(r"(session[- ]?)?(\d{1,9})", re.ASCII)


@dataclass(frozen=True)
class PlayOptions:
    # The rule and its inputs, or the fields of what is added or set.
    words: tuple[str, ...]
    dice: str | None
    choices: tuple[Node, ...]
    seed: int | None
    each: str | None
    add: tuple[str, ...]
    set: tuple[str, ...]
    retire: tuple[str, ...]
    unretire: tuple[str, ...]
    remove: tuple[str, ...]
    reveal: tuple[str, ...]
    hide: tuple[str, ...]
    note: str | None
    secret: bool | None
    known_to: str | None
    public: tuple[str, ...]
    session: str | None
    date: str | None
    session_note: str | None
    undo: bool
    listing: bool
    correct: str | None
    erase: tuple[str, ...]
    before: int | None
    after: int | None
    accept: bool
    new: str | None

    @property
    def _given(self) -> frozenset[str]:
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        return frozenset(
            name
            for name, value in values.items()
            if value not in (None, ()) and (value is not False or name == "secret")
        )

    @property
    def is_empty(self) -> bool:
        return not self._given

    @property
    def revises(self) -> bool:
        is_noted = self.session_note is not None and self.session is None
        return is_noted or bool(self._given & {"correct", "erase", "before", "after"})

    def check(self) -> None:
        given = self._given - {"note"} if self.undo and not self._note else self._given
        for alone in {"undo", "listing", "new"} & given:
            self._allow(alone, given)
        if len(verbs := [verb for verb in _VERBS if verb in given]) > 1:
            self._allow(verbs[0], frozenset(verbs))
        if self.dice is not None and self.seed is not None:
            raise click.UsageError("Give --dice or --seed, not both.")
        if self.date and self.session is None:
            raise click.UsageError("--date goes with --session.")
        if self.correct is not None:
            is_event = self.correct.strip().isdecimal()
            goes_with = _EVENT - {"each"} if is_event else {"words"}
            self._allow("correct", given - goes_with - {"erase", "accept"})
        elif places := sorted({"before", "after"} & given):
            self._allow(places[0], given - _EVENT - {"accept"})
            self._check_event(given)
        elif self.erase:
            self._allow("erase", given - {"accept"})
        elif self.revises:
            self._allow("session_note", given)
        elif self.accept:
            raise click.UsageError("--accept goes with --correct, --erase, --before or --after.")
        elif given and not given & {"undo", "listing", "new"}:
            self._check_event(given)

    def _check_event(self, given: frozenset[str]) -> None:
        if given & _ROLLING and (self._verb or not self.words):
            raise click.UsageError("--dice, --choice, --seed and --each need a rule.")
        if not (self.words or self._verb or self._note) and (self.public or self.session is None):
            raise click.UsageError("Give a rule, --note or --session; or else --undo on its own.")

    def _allow(self, name: str, given: frozenset[str]) -> None:
        """No other."""
        for other in sorted(given - {name}):
            first, second = (_FLAGS.get(n, f"--{n.replace('_', '-')}") for n in (name, other))
            raise click.UsageError(f"{first} doesn't go with {second}. Use two commands.")

    @property
    def addition(self) -> Addition:
        heading = {"title": self.session, "date": self.date, "note": self.session_note}
        keys: dict[str, object] = {key: text for key, text in heading.items() if text}
        call: TypedCall | TypedEdit | None = self._edit
        if self.words and not call:
            listed = next(iter(named([self.each]).items())) if self.each else None
            rule, inputs = Node.typed(self.words[0]), named(self.words[1:])
            call = TypedCall(rule, inputs, self._dice, self.seed, listed, self.choices)
        session = None if self.session is None else keys
        return Addition(session, call, self._note, self._secrecy or False, self.public)

    @property
    def correction(self) -> Correction | None:
        if (number := self.after if self.before is None else self.before) is not None:
            return Insertion(number, self.before is None, self.addition)
        if self.session_note is not None:
            return HeadingCorrection("last", {"note": Node.typed(self.session_note)})
        if self.correct is None:
            return None
        if self.correct.strip().isdecimal():
            return self._event_correction(_part(self.correct, "--correct")[1])
        if not self.words:
            raise click.UsageError(f"Say what is right: --correct {self.correct} NAME=VALUE")
        if self.correct == "cast":
            return CastCorrection(named(self.words))
        if self.correct == "campaign":
            return HeadingCorrection("campaign", named(self.words))
        return HeadingCorrection(_part(self.correct, "--correct")[1], named(self.words))

    def _event_correction(self, number: int) -> EventCorrection:
        doing: Node | TypedEdit | None = self._edit
        words = () if doing else self.words
        if words and not re.match(r"[\w.+-]+=(?!=)", words[0]):
            doing, words = Node.typed(words[0]), words[1:]
        note = None if self.note is None else self._note
        rolled = self._dice, self.seed, self.choices
        return EventCorrection(
            number, doing, named(words), *rolled, note, self._secrecy, self.public
        )

    @property
    def erasure(self) -> Erasure:
        parts = [_part(text, "--erase") for each in self.erase for text in each.split(",")]
        return Erasure([n for whole, n in parts if not whole], [n for whole, n in parts if whole])

    @property
    def _note(self) -> str:
        return (self.note or "").strip()

    @property
    def _dice(self) -> Node | None:
        return None if self.dice is None else Node.typed(self.dice, "--dice")

    @property
    def _verb(self) -> Verb | None:
        return next((verb for verb in _VERBS if getattr(self, verb)), None)

    @property
    def _knowers(self) -> tuple[str, ...]:
        ids = (each.strip() for each in composed(self.known_to or "").strip("[]").split(","))
        found = tuple(dict.fromkeys(filter(None, ids)))
        if self.known_to is not None and not found:
            raise click.UsageError("--known-to takes members' ids, such as ilsa,tobin.")
        return found

    @property
    def _secrecy(self) -> Secrecy | None:
        if self._verb in ("reveal", "hide") and not self.secret:
            return self.secret
        return self._knowers or self.secret

    @property
    def _edit(self) -> TypedEdit | None:
        if not (verb := self._verb):
            return None
        if verb not in ("add", "set"):
            paths = (*getattr(self, verb), *self.words)
            return TypedEdit(verb, dict(map(bare_path, paths)), knowers=self._knowers)
        values: dict[str, Node] = {}
        for text in getattr(self, verb):
            given = named([text]) if "=" in text else dict([bare_path(text)])
            if twice := values.keys() & given:
                raise click.UsageError(f'"{twice.pop()}" is given twice.')
            values |= given
        return TypedEdit(verb, values, named(self.words))


def bare_path(text: str) -> tuple[str, Node]:
    """A path with no value."""
    key = Node.typed(text.strip())
    node = Node(None, key.source)
    node.key = key
    return key.text(), node


def _part(text: str, option: str) -> tuple[bool, int]:
    """Whether it names a session, and its number."""
    if not (found := _PART.fullmatch(text.strip().lower())):
        others = ", cast or campaign" * (option == "--correct")
        raise click.UsageError(f"{option} takes an event's number from --list, session-N{others}.")
    return bool(found[1]), int(found[2])
