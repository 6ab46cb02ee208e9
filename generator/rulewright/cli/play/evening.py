"""`play` with no arguments: it asks what happens next, and saves each event, until told to stop.

The file is held only for the moment of writing, never while somebody thinks.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import get_args

import click

from rulewright.campaign.correcting.corrections import Correction, EventCorrection
from rulewright.campaign.correcting.numbering import NumberedEvent, NumberedEvents
from rulewright.campaign.correcting.revising import Erasure, revise
from rulewright.campaign.edit_writing import Verb, resolve_edit
from rulewright.campaign.event_writing import TypedCall
from rulewright.campaign.file.locating import game_of
from rulewright.campaign.file.rewriting import parsed
from rulewright.campaign.recording import Addition, begin, record, replayed, undo
from rulewright.campaign.replay.events import Campaign
from rulewright.cli.play import telling
from rulewright.cli.play.edits import EditQuestions
from rulewright.cli.play.finding import campaigns_here, place_for, which
from rulewright.cli.play.moves import MoveQuestions, ask_dice
from rulewright.cli.play.prompts import ask, pick
from rulewright.cli.play.values import label_at
from rulewright.source.nodes import Node
from rulewright.source.secrecy import Secrecy
from rulewright.support.files import read_source
from rulewright.support.locations import Source
from rulewright.support.problems import RulewrightError, fail

_STOPS = (click.Abort, KeyboardInterrupt)
_OTHERS = """\
Or type: roll (a table or dice), note, session, secret (for the next event),
  add, set, retire, unretire, remove, reveal, hide, list, correct, undo, quit\
"""
_LATEST = 12


def ask_and_play(file: Path | None) -> None:
    with suppress(*_STOPS):
        if not (file or (found := campaigns_here())):
            file = _started(None)
        file = file or which(found)
        if not file.exists():
            _started(file)
        click.echo("Each event is saved as soon as it is complete. Ctrl-C drops one that isn't.")
        evening = _Evening(file)
        while step := evening.next_step():
            try:
                step()
            except _STOPS:
                click.echo("\nStopped.")
            except RulewrightError as error:
                click.echo(str(error), err=True)
    click.echo("\nEverything is saved.")


def _started(file: Path | None) -> Path:
    if file:
        place_for("", file)
    click.echo(f"There is no campaign {f'in {file}' if file else 'here'} yet.")
    title = ask("To start one, give its title (Ctrl-C stops)", _some_text)
    begin(file := place_for(title, file), title)
    click.echo(f"Started {Source(file, '').name}.")
    return file


def _some_text(text: str) -> str:
    return text or fail(None, "this needs a few words")


def _times(files: list[Path]) -> list[int]:
    return [file.stat().st_mtime_ns for file in files if file.exists()]


class _Evening:
    def __init__(self, file: Path) -> None:
        self._file = file
        self._secret: Secrecy = False
        self._load_game()

    def _load_game(self) -> None:
        self._game = game_of(self._file)
        self._saved_at = _times(self._game.files)
        self._campaign: Campaign | None = None

    def next_step(self) -> Callable[[], None] | None:
        """Another program may have changed the rules or the campaign since the last."""
        if _times(self._game.files) != self._saved_at:
            self._load_game()
        self._source, campaign = read_source(self._file), self._campaign
        mending = {"list": self._list, "correct": self._correct, "undo": self._undo}
        steps: dict[str, Callable[[], None] | None] = {**mending, "quit": None}
        try:
            if not campaign or campaign.script.source.text != self._source.text:
                self._campaign = campaign = replayed(parsed(self._source), self._game)
        except RulewrightError as error:
            click.echo(str(error), err=True)
            return pick("That must be mended first.", list(steps.items()))
        self._cast = cast = campaign.cast
        verbs: tuple[Verb, ...] = get_args(Verb)
        steps |= {verb: partial(self._edit, verb) for verb in verbs}
        steps |= {"roll": partial(self._move, None), "note": self._note}
        steps |= {"session": self._session, "secret": self._hide_next}
        where = [campaign.title]
        if campaign.sessions:
            where.append(telling.session_name(len(campaign.sessions), campaign.sessions[-1][0]))
        playing = [name for name in cast.members if (name,) not in cast.retired]
        members = [(f"{label_at(cast, (n,))} ({n})", partial(self._move, n)) for n in playing]
        question = "Who acts?" if members else 'Nobody is in play yet. Type "add" for that.'
        question += " The next event is secret." * bool(self._secret)
        return pick(f"{', '.join(where)}\n{question}", members, words=steps, footer=_OTHERS)

    def _move(self, member: str | None) -> None:
        questions, cast = MoveQuestions(self._cast), self._cast.copy()
        call = questions.for_member(member) if member else questions.for_nobody()
        call, moments = ask_dice(cast, call)
        click.echo()
        telling.tell_events(moments, cast)
        self._save(Addition(call=call, note=_last_question()), is_told=True)

    def _edit(self, verb: Verb) -> None:
        edit = EditQuestions(self._cast).ask(verb)
        # So that nobody writes a note for an event that is then refused.
        resolve_edit(self._cast.copy(), edit)
        is_start = verb in ("add", "set") and not (self._campaign and self._campaign.sessions)
        self._save(Addition(call=edit, note="" if is_start else _last_question()))

    def _note(self) -> None:
        self._save(Addition(note=ask("What happened", _some_text)))

    def _session(self) -> None:
        texts = {key: ask(f"Its {key} (Enter for none)", str) for key in ("title", "date", "note")}
        self._save(Addition({key: text for key, text in texts.items() if text}))

    def _hide_next(self) -> None:
        if self._secret:
            self._secret = False
            click.echo("The next event is no longer secret.")
        else:
            question = "Who is in on it (Enter for nobody)"
            self._secret = EditQuestions(self._cast).knowers(question) or True

    def _save(self, addition: Addition, *, is_told: bool = False) -> None:
        earlier, now = record(self._file, self._game, replace(addition, secret=self._secret))
        secret, self._secret, self._campaign = self._secret, False, now
        if not is_told or earlier.cast.members != self._cast.members:
            telling.tell_events(now.moments[len(earlier.moments) :], now.cast)
        telling.tell_added(earlier, now, is_secret=bool(secret))

    def _undo(self) -> None:
        click.echo(f"Took back:\n{undo(self._file, self._game, self._source.text)}")

    def _numbered(self) -> NumberedEvents:
        return NumberedEvents(parsed(self._source), self._game)

    def _list(self) -> None:
        click.echo("\n".join(telling.event_list(self._numbered())))

    def _correct(self) -> None:
        listed = self._numbered()
        last = listed.event(len(listed.events) or 1).number
        click.echo("\n".join(telling.event_list(listed, max(1, last - _LATEST + 1))))
        target = ask("Which event", lambda text: listed.event(Node.typed(text).whole()), str(last))
        ways: list[tuple[str, Callable[[NumberedEvent], Correction | None]]] = []
        if target.event.kind == "rule":
            ways += [("Its dice and choices", _other_dice), ("Its inputs", _other_inputs)]
        elif target.event.kind in get_args(Verb):
            ways.append(("What it does", _other_edit))
        ways += [("Its note", _other_note), ("Whether it is secret", _other_secrecy)]
        ways.append(("It never happened", lambda target: None))
        correction = pick(f"{target}\nWhat is wrong?", ways)(target)
        erased = [] if correction else [target.number]
        revising = partial(revise, self._file, self._game, correction, seen=self._source.text)
        while True:
            revision = revising(Erasure(erased), accepts=False)
            telling.tell_revision(revision)
            if not revision.later.impossible:
                break
            click.confirm("Take those out as well?", abort=True)
            erased += revision.later.impossible
        if not revision.campaign:
            click.confirm("Is that how it should stand?", abort=True)
            revision = revising(Erasure(erased), accepts=True)
        telling.tell_saved(revision)


def _last_question() -> str:
    """The dice have fallen, so stopping here only does without the note."""
    try:
        return ask("Note (Enter for none)", str)
    except _STOPS:
        click.echo()
        return ""


def _other_dice(target: NumberedEvent) -> Correction:
    keys = target.event.keys
    call = TypedCall(keys["rule"], keys["with"].entries() if "with" in keys else {})
    call = ask_dice(target.cast.copy(), call)[0]
    return EventCorrection(target.number, dice=call.dice, choices=call.choices)


def _other_inputs(target: NumberedEvent) -> Correction:
    call = MoveQuestions(target.cast).again(target.event.keys["rule"])
    correction = EventCorrection(target.number, inputs=call.inputs, keeps_inputs=False)
    if click.confirm("Were the dice as they are written?", default=True):
        return correction
    call = ask_dice(target.cast.copy(), call)[0]
    return replace(correction, dice=call.dice, choices=call.choices)


def _other_edit(target: NumberedEvent) -> Correction:
    verb: Verb = pick("What should it do?", [(verb, verb) for verb in get_args(Verb)])
    return EventCorrection(target.number, EditQuestions(target.cast).ask(verb))


def _other_note(target: NumberedEvent) -> Correction:
    return EventCorrection(target.number, note=ask("Its note (Enter for none)", str))


def _other_secrecy(target: NumberedEvent) -> Correction:
    secret: Secrecy = click.confirm("Is it secret?", default=not target.event.secret)
    if secret:
        secret = EditQuestions(target.cast).knowers("Who is in on it (Enter for nobody)") or True
    return EventCorrection(target.number, secret=secret)
