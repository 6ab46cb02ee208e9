"""`rulewright play`: write what happens at the table into the campaign, or correct it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from rulewright.campaign.correcting.numbering import NumberedEvents
from rulewright.campaign.correcting.revising import revise
from rulewright.campaign.file.locating import game_of
from rulewright.campaign.file.rewriting import parsed
from rulewright.campaign.recording import begin, record, undo
from rulewright.cli.arguments import Command, choice_option
from rulewright.cli.play import telling
from rulewright.cli.play.finding import campaigns_here, place_for, split_off_file, which
from rulewright.cli.play.options import PlayOptions
from rulewright.cli.play.prompts import is_terminal
from rulewright.support.files import read_source
from rulewright.support.locations import Source
from rulewright.support.problems import fail

_EXAMPLES = """\b
  rulewright play
  rulewright play coast.yaml --session "Low water"
  rulewright play coast.yaml rescue hero=ilsa --dice 3,5 --note "Just in time."
  rulewright play coast.yaml upkeep --each friend=ilsa.friends
  rulewright play coast.yaml --add odo type=character name="Odo Crake" --secret
  rulewright play coast.yaml --set ilsa.luck-=1
  rulewright play coast.yaml --reveal odo --to ilsa
  rulewright play coast.yaml --list
  rulewright play coast.yaml --correct 12 --dice 3,6
"""
_ASKING = "With nothing more, play asks what happened, but only in a terminal."


def _path_option(name: str, help: str, metavar: str = "PATH") -> Callable[[Command], Command]:
    return click.option(name, multiple=True, metavar=metavar, help=help)


@click.command("play", epilog=_EXAMPLES)
@click.argument("words", nargs=-1, metavar="[CAMPAIGN_FILE] [RULE] [NAME=VALUE]...")
@click.option("--dice", metavar="3,5", help="The dice rolled at the table, in order.")
@choice_option
@click.option("--seed", type=int, help="Roll the same dice every time.")
@click.option("--each", metavar="NAME=PATH", help="Play the rule for every record in this list.")
@_path_option("--add", "Add a member, an entry or a list's item.", "PATH[=VALUE]")
@_path_option("--set", "Change a field. += and -= change a number.", "PATH=VALUE")
@_path_option("--retire", "Take a member or entry out of play. Their page stays.")
@_path_option("--unretire", "Bring one back into play.")
@_path_option("--remove", "Remove a member, an entry or an item altogether.")
@_path_option("--reveal", "Show a secret member or entry to the players.")
@_path_option("--hide", "Make a member or entry secret.")
@click.option("--note", help="What happened. With no rule, the note is the event.")
@click.option(
    "--secret/--no-secret",
    default=None,
    help="Hide the event, what --add adds and any new session, and say what players still see.",
)
@click.option("--known-to", "--to", metavar="ID,ID", help="Who is in on the secret.")
@_path_option("--public", 'Let players see what a secret event leaves here, or its "note".')
@click.option("--session", metavar="TITLE", help="Start a new session first.")
@click.option("--date", help="The new session's date.")
@click.option("--session-note", metavar="TEXT", help="A note on the new session, or the last.")
@click.option("--undo", is_flag=True, help="Take back the last event.")
@click.option("--list", "listing", is_flag=True, help="List the events with their numbers.")
@click.option("--correct", metavar="N", help="Correct an event, or: session-N, cast, campaign.")
@_path_option("--erase", "Take out an event, or session-N.", "N")
@click.option("--before", type=int, metavar="N", help="Put the new event before that one.")
@click.option("--after", type=int, metavar="N", help="Put the new event after that one.")
@click.option("--accept", is_flag=True, help="Correct it even if later events then go otherwise.")
@click.option("--new", metavar="TITLE", help="Start a campaign.")
def command(words: tuple[str, ...], **given: Any) -> None:
    """Write an event into a campaign, or correct one. With no more words, it asks."""
    file, words = split_off_file(words)
    options = PlayOptions(words, **given)
    options.check()
    if options.new is not None:
        file = place_for(options.new, file)
        begin(file, options.new.strip() or file.stem)
        click.echo(f"Started {Source(file, '').name}.")
    elif options.is_empty:
        if not is_terminal():
            wanted = "Give a rule, --note or --session; or else --undo on its own."
            raise click.UsageError(f"{wanted}\n{_ASKING}")
        from rulewright.cli.play.evening import ask_and_play

        ask_and_play(file)
    else:
        _run(file or which(campaigns_here()), options)


def _run(file: Path, options: PlayOptions) -> None:
    game = game_of(file)
    if options.undo:
        click.echo(f"Took back:\n{undo(file, game)}")
    elif options.listing:
        click.echo("\n".join(telling.event_list(NumberedEvents(parsed(read_source(file)), game))))
    elif options.revises:
        revision = revise(file, game, options.correction, options.erasure, accepts=options.accept)
        telling.tell_revision(revision)
        if impossible := revision.later.impossible:
            more = " ".join(f"--erase {number}" for number in impossible)
            fix = f"Correct those events first. Or to take them out as well, add: {more}"
            fail(None, "nothing was written", fix)
        if not revision.campaign:
            fix = "If that is how it should stand, run the same command with --accept."
            fail(None, "nothing was written, since that changes how later events went", fix)
        telling.tell_saved(revision)
    else:
        earlier, now = record(file, game, addition := options.addition)
        telling.tell_events(now.moments[len(earlier.moments) :], now.cast)
        telling.tell_added(earlier, now, is_secret=bool(addition.secret))
