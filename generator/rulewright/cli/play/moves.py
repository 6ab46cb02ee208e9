"""Asking which move is made, with what, and what the dice and the players say."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

import click

from rulewright.campaign.event_writing import TypedCall, play_turns
from rulewright.campaign.legal_moves import LegalMoves, entries_for
from rulewright.campaign.replay.cast import Cast
from rulewright.campaign.replay.events import Moment
from rulewright.cli.play.prompts import ask, pick
from rulewright.cli.play.values import ask_fields, ask_value, entry_label, label_at
from rulewright.engine.action import Action, find_rule
from rulewright.engine.interpret import trace
from rulewright.engine.interpret.choices import Chooser, as_nodes, written
from rulewright.engine.interpret.dice_labels import PurposePlayer
from rulewright.engine.interpret.dice_source import (
    DiceSource,
    GivenDice,
    OutOfDice,
    RandomDice,
    read_dice,
)
from rulewright.engine.interpret.play import Resolution
from rulewright.figures.text.words import Words
from rulewright.game.inputs import read_inputs
from rulewright.game.model import Rule
from rulewright.language.chance import Randomizer, Thrown
from rulewright.language.instructions import Choose, Procedure
from rulewright.language.pools import Die
from rulewright.language.runner import Frame
from rulewright.language.types import Field, Record, Roster
from rulewright.language.values import Data, Face, Link, as_prose, as_text
from rulewright.source.nodes import Node
from rulewright.support.problems import fail

_MOST_FACES = 12


class MoveQuestions:
    def __init__(self, cast: Cast) -> None:
        self._cast, self._legal = cast, LegalMoves(cast)

    def for_member(self, member: str) -> TypedCall:
        rules = self._cast.game.rules.values()
        moves = [(rule, *self._legal.subjects(rule, member)) for rule in rules]
        who = label_at(self._cast, (member,))
        options = [(rule.title, (rule, name, links)) for rule, name, links in moves if links]
        # A rule with no place for a member, such as a plain test of skill, is anyone's.
        options += [(rule.title, (rule, "", [])) for rule in self._loose(rules)]
        if not options:
            fail(None, f"no move is open to {who} now")
        rule, name, links = pick(f"Which move does {who} make?", options)
        return self._with_inputs(rule, Node.typed(rule.name), name, links)

    def for_nobody(self) -> TypedCall:
        game = self._cast.game
        rules = [*self._loose(game.rules.values()), *(t.rule for t in game.tables.values())]
        options: list[tuple[str, Rule | None]] = [(each.title, each) for each in rules]
        rule = pick("What is rolled?", [*options, ("Dice, or any rule by its name", None)])
        name = Node.typed(rule.name) if rule else ask("Such as 2d6", self._subject)
        return self._with_inputs(find_rule(game, name), name)

    def again(self, rule: Node) -> TypedCall:
        return self._with_inputs(find_rule(self._cast.game, rule), rule)

    def _subject(self, text: str) -> Node:
        find_rule(self._cast.game, node := Node.typed(text))
        return node

    def _loose(self, rules: Iterable[Rule]) -> list[Rule]:
        return [
            rule
            for rule in rules
            if not any(field.type.inner_record for field in rule.inputs.values())
            if self._legal.allows(rule, {})
        ]

    def _with_inputs(
        self, rule: Rule, named: Node, subject: str = "", links: Sequence[Link] = ()
    ) -> TypedCall:
        call, known = TypedCall(named), dict[str, Data | Link]()
        if subject:
            link, is_each = self._own(rule.inputs[subject], links)
            known[subject] = link
            path = Node.typed(".".join(link[:-1] if is_each else link))
            call = (
                replace(call, each=(subject, path))
                if is_each
                else replace(call, inputs={subject: path})
            )
        for name, field in rule.inputs.items():
            if name != subject:
                call.inputs.update(self._input(rule, field, known))
        return call

    def _own(self, field: Field, links: Sequence[Link]) -> tuple[Link, bool]:
        """One of them, and whether the rule is to be played for all in its list."""
        options = [(label_at(self._cast, link), (link, False)) for link in links]
        for holder in dict.fromkeys(link[:-1] for link in links if link[1:]):
            own = [link for link in links if link[:-1] == holder]
            kind = self._cast.locate(".".join(holder), field.where).type
            if isinstance(kind, Roster) and 1 < len(own) == len(self._cast.ids_in_play(holder)):
                options.append((f"Each of {label_at(self._cast, holder)}", (own[0], True)))
        return pick(f"{field.label}?", options) if options[1:] else options[0][1]

    def _input(self, rule: Rule, field: Field, known: dict[str, Data | Link]) -> dict[str, Node]:
        """What is typed for it. Its value goes into `known`."""
        name = field.name

        def allows(value: Data | Link) -> bool:
            return self._legal.allows(rule, known | {name: value})

        if not field.type.inner_record:
            node = ask_value(field, allows=allows)
            known[name] = read_inputs(rule, {name: node})[name]
            return {} if known[name] == field.default else {name: node}
        links = [link for link in self._legal.links_for(field) if link not in known.values()]
        owners = {each[0] for each in known.values() if isinstance(each, Link)}
        links.sort(key=lambda link: link[0] not in owners)
        options: list[tuple[str, Data | Link | None]] = [
            (label_at(self._cast, link), link) for link in links if allows(link)
        ]
        record = field.type.inner_record
        options += [(entry_label(record, e), e) for e in entries_for(field.type) if allows(e)]
        options.append(("A new one" if isinstance(field.type, Record) else "None", None))
        chosen = pick(f"{field.label}?", options) if options[1:] else None
        if chosen is None:
            fields = ask_fields(field.type, field.label) if isinstance(field.type, Record) else {}
            return {f"{name}.{dotted}": node for dotted, node in fields.items()}
        known[name] = chosen
        return {name: Node.typed(".".join(chosen) if isinstance(chosen, Link) else as_text(chosen))}


def ask_dice(cast: Cast, call: TypedCall) -> tuple[TypedCall, list[Moment]]:
    """Plays the call on the cast, and gives it with all its dice and choices."""
    dice: list[Face] = []
    choices: list[Data] = []

    def play_turn(action: Action) -> Resolution:
        if call.each:
            click.echo(label_at(cast, action.link_to(call.each[0])))
        resolution = _TablePlayer(action).resolved()
        dice.extend(resolution.dice)
        choices.extend(resolution.choices)
        return resolution

    moments = list(play_turns(cast, call, play_turn))
    faces = Node([Node.typed(str(face)) for face in dice], call.rule.source)
    return replace(call, dice=faces, choices=as_nodes(choices)), moments


class _TablePlayer:
    def __init__(self, action: Action) -> None:
        self._action, self._dice = action, _AskedDice()
        self._chooser = _AskedChoices(action)
        self._player = PurposePlayer(self._dice, self._chooser)
        self._chooser.events = self._player.events

    def resolved(self) -> Resolution:
        frame, chooser = self._player.played().frame, self._chooser
        dice = tuple(self._dice.used)
        return Resolution(self._action, dice, frame, tuple(chooser.made), tuple(chooser.picks))


class _AskedDice(DiceSource):
    def __init__(self) -> None:
        super().__init__()
        # After "all", the rest of a long run of rolls is not asked for.
        self._rolls_all = False

    def thrown(self, source: Randomizer) -> Thrown:
        if not (throw := source.next_throw([])):
            return []
        if source.is_fixed or self._rolls_all:
            faces = self._rolled(source, [])
        else:
            faces, is_whole = [], False
            while not is_whole:
                question = "And then" if faces else self._question(source, throw.die)
                hint = "Enter does it for you" + ', "all" the rest too' * bool(self.used)
                faces, is_whole = ask(f"{question} ({hint})", partial(self._read, source, faces))
        given = GivenDice(faces, None)
        thrown = given.thrown(source)
        self.used += given.used
        return thrown

    def _question(self, source: Randomizer, die: Die) -> str:
        """The first roll is plainly the move's own, and a later one says what it is for."""
        step = self.purpose.step.rpartition(".")[2].partition("-")[0].replace("_", " ")
        purpose = self.purpose.subject or (step if self.used and step != "roll" else "")
        question = source.in_words(Words()) + (f", for {purpose}" if purpose else "")
        if any(isinstance(face, str) for face in die.weights):
            faces = [str(face) for face in die.weights]
            question += f": {', '.join(faces[:_MOST_FACES])}{', …' * bool(faces[_MOST_FACES:])}"
        return question

    def _read(self, source: Randomizer, earlier: list[Face], text: str) -> tuple[list[Face], bool]:
        """The roll's faces so far, and whether they are all of them."""
        throw = source.next_throw([])
        self._rolls_all = text.lower() == "all" and not (throw and text in throw.die.weights)
        if not text or self._rolls_all:
            return self._rolled(source, earlier), True
        given = GivenDice([*earlier, *read_dice(Node.typed(text))], None)
        try:
            given.thrown(source)
        except OutOfDice:
            return given.used, False
        given.finish()
        return given.used, True

    def _rolled(self, source: Randomizer, earlier: list[Face]) -> list[Face]:
        faces, chance = list(earlier), RandomDice(random.Random())
        while True:
            try:
                GivenDice(faces, None).thrown(source)
            except OutOfDice as more:
                faces.append(chance.draw(more.throw))
                continue
            if not source.is_fixed:
                click.echo(f"  {source.in_words(Words())}: {as_prose(tuple(faces))}")
            return faces


class _AskedChoices(Chooser):
    # The trace so far, of which the players need the last sentences to choose by.
    events: list[trace.Event]
    _told = 0

    def _place(self, rule: Procedure, step: Choose, frame: Frame, options: Sequence[object]) -> int:
        if len(options) == 1:
            return 0
        for event in self.events[self._told :]:
            if isinstance(event, trace.Said):
                click.echo(f"  {event.text}")
        self._told = len(self.events)
        question = str(step.text.run(frame)).strip() if step.text else f"Choose {step.name}."
        labels = (as_prose(written(option)).replace("_", " ") or "none" for option in options)
        listed: list[tuple[str, int | None]] = [(text, n) for n, text in enumerate(labels)]
        place = pick(question, listed, default=("best play", None))
        return super()._place(rule, step, frame, options) if place is None else place
