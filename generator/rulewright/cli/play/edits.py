"""Asking what is added, set, retired, revealed and the like."""

from collections.abc import Callable, Iterator
from textwrap import shorten

import click

from rulewright.campaign.edit_writing import TypedEdit, Verb, resolve_edit
from rulewright.campaign.legal_moves import CastPart, parts_of
from rulewright.campaign.replay.cast import Cast
from rulewright.campaign.secrets.marks import Path
from rulewright.cli.play.options import bare_path
from rulewright.cli.play.prompts import ask, pick
from rulewright.cli.play.values import Typed, ask_entry, ask_fields, ask_value, id_for, label_at
from rulewright.figures.text.labels import shown
from rulewright.figures.text.words import Words
from rulewright.language.types import Field, Listing, ListOf, Record, Roster
from rulewright.language.values import Link, as_entries
from rulewright.source.nodes import Node
from rulewright.source.secrecy import check_knowers
from rulewright.support.problems import RulewrightError, fail

_LONGEST_VALUE = 40


class EditQuestions:
    def __init__(self, cast: Cast) -> None:
        self._cast = cast

    def ask(self, verb: Verb) -> TypedEdit:
        if verb == "add":
            return self._addition()
        if verb == "set":
            part = self._part("Change", self._fields, with_value=True)
            assert part.field
            return TypedEdit(verb, {".".join(part.link): ask_value(part.field, part.value)})
        link = self._part(verb.capitalize(), lambda name: self._wholes(verb, name)).link
        whom = {"reveal": "To whom (Enter for everyone)", "hide": "Who knows (Enter for nobody)"}
        knowers = self.knowers(whom[verb]) if verb in whom else ()
        return TypedEdit(verb, dict([bare_path(".".join(link))]), knowers=knowers)

    def knowers(self, question: str) -> tuple[str, ...]:
        def read(text: str) -> tuple[str, ...]:
            ids = tuple(dict.fromkeys(text.replace(",", " ").split()))
            check_knowers(
                [Node([*map(Node.typed, ids)], Node.typed("").source)], self._cast.members
            )
            return ids

        click.echo(f"\nThe ids are: {', '.join(self._cast.members)}")
        return ask(question, read)

    def _part(
        self, verb: str, parts: Callable[[str], Iterator[CastPart]], *, with_value: bool = False
    ) -> CastPart:
        """A short list is shown whole, and a long one member by member."""
        found = {name: own for name in self._cast.members if (own := list(parts(name)))}
        if not found:
            fail(None, f"there is nothing to {verb.lower()}")
        every = [part for own in found.values() for part in own]
        if len(every) > 12 and len(found) > 1:
            whose = [(label_at(self._cast, (name,)), own) for name, own in found.items()]
            every = pick("Whose?", whose)
        options = []
        for part in every:
            label = label_at(self._cast, part.link)
            if with_value and (value := shown(part.value, part.type, Words())):
                label += f": {shorten(value, _LONGEST_VALUE, placeholder='…')}"
            options.append((label, part))
        return pick(f"{verb} what?", options)

    def _fields(self, name: str) -> Iterator[CastPart]:
        return (part for part in parts_of(self._cast, name) if not part.type.inner_record)

    def _wholes(self, verb: Verb, name: str) -> Iterator[CastPart]:
        """The member, and their entries and items, that the verb applies to."""
        cast = self._cast
        for part in parts_of(cast, name, retired=verb != "retire"):
            if verb == "remove" and isinstance(part.type, ListOf):
                for key, item in part.type.parts_of(part.value).items():
                    yield CastPart(Link((*part.link, key)), part.type.item, item)
            is_public = part.link not in cast.secret
            applies = {
                "unretire": part.link in cast.retired,
                "reveal": not is_public,
                "hide": is_public or part.link in cast.knowers,
            }
            if not part.field and applies.get(verb, True):
                yield part

    def _addition(self) -> TypedEdit:
        cast = self._cast
        options: list[tuple[str, str | None]] = [("A new member of the cast", None)]
        options += [
            (f"Something for {label_at(cast, (name,))}", name)
            for name in cast.members
            if any(isinstance(part.type, Listing) for part in parts_of(cast, name))
        ]
        if (name := pick("Add what?", options) if options[1:] else None) is None:
            if not (records := [(each.label, each) for each in cast.game.records.values()]):
                fail(None, "this game has no records, so its campaigns have no cast")
            return self._record(
                pick("Of which kind?", records) if records[1:] else records[0][1], ()
            )
        lists = [part for part in parts_of(cast, name) if isinstance(part.type, Listing)]
        labelled = [(label_at(cast, part.link), part) for part in lists]
        part = pick("To which list?", labelled) if lists[1:] else lists[0]
        if isinstance(part.type, Roster):
            return self._record(part.type.record, part.link)
        assert isinstance(part.type, ListOf) and part.field
        item = Field(part.field.name, part.type.item, part.field.label, part.field.where)
        return TypedEdit("add", {".".join(part.link): ask_value(item)})

    def _record(self, record: Record, holder: Path) -> TypedEdit:
        cast, like = self._cast, ask_entry(record, f"{record.label}?")
        taken = as_entries(cast.at(holder)) if holder else cast.roles
        kind = {"record" if "type" in record.fields else "type": Node.typed(record.name)}

        def edit(id_: str) -> TypedEdit:
            path, node = bare_path(".".join((*holder, id_)))
            if like:
                return TypedEdit("add", {path: Node.typed(like.path)})
            return TypedEdit("add", {path: node}, fields if holder else kind | fields)

        def read(text: str) -> TypedEdit:
            if text in taken or not text or "." in text:
                fail(None, "an id is a short name with no dot, which nothing else here has")
            return edit(text)

        fields: Typed = {}
        while not like:
            fields = ask_fields(record, earlier=fields)
            try:
                resolve_edit(cast.copy(), edit(id_for(record, like, fields, taken)))
                break
            except RulewrightError as error:
                reasons = (problem.message for problem in error.problems)
                click.echo("\n  ".join(["\nThe rules don't allow that:", *reasons]))
                click.echo("Enter keeps an answer, and Ctrl-C stops.")
        return ask("A short id for it", read, id_for(record, like, fields, taken))
