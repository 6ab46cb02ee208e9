"""`rulewright play`: resolve an event at the table, and write it into the campaign."""

from pathlib import Path

import click

from rulewright.campaign.event_writing import TypedCall
from rulewright.campaign.file.locating import game_of
from rulewright.campaign.recording import Addition, record, undo
from rulewright.campaign.replay.events import Campaign
from rulewright.campaign.secrets.censor import whole_scene
from rulewright.cli.arguments import choice_option, named
from rulewright.cli.reporting import counted
from rulewright.figures.campaign.chronicle import entry
from rulewright.figures.campaign.leak_warnings import disclosures
from rulewright.figures.campaign.secrecy_report import hidden_and_seen, is_held_back
from rulewright.figures.text.words import Words
from rulewright.game.model import Ruleset
from rulewright.renderers.terminal import TerminalRenderer
from rulewright.source.nodes import Node

_EXAMPLES = """\b
  rulewright play coast.yaml --session "Low water"
  rulewright play coast.yaml rescue hero=ilsa --dice 3,5 --note "Just in time."
  rulewright play coast.yaml upkeep --each friend=ilsa.friends
  rulewright play coast.yaml --undo
"""
_SECRET_SESSION = """\
Later events in this session will be hidden too.
To publish them, start another session, or delete this session's own "secret: true".\
"""


@click.command("play", epilog=_EXAMPLES)
@click.argument("file", metavar="CAMPAIGN_FILE", type=click.Path(path_type=Path))
@click.argument("rule", required=False)
@click.argument("inputs", nargs=-1, metavar="[NAME=VALUE]...")
@click.option("--dice", metavar="3,5", help="The dice rolled at the table, in order.")
@choice_option
@click.option("--seed", type=int, help="Roll the same dice every time.")
@click.option("--each", metavar="NAME=PATH", help="Play the rule for every record in this list.")
@click.option("--note", default="", help="What happened. With no rule, the note is the event.")
@click.option(
    "--secret",
    is_flag=True,
    help="Hide the event and any new session, and say what players still see.",
)
@click.option("--session", metavar="TITLE", help="Start a new session first.")
@click.option("--date", help="The new session's date.")
@click.option("--undo", "undoing", is_flag=True, help="Take back the last event.")
def command(
    file: Path,
    rule: str | None,
    inputs: tuple[str, ...],
    dice: str | None,
    choices: tuple[Node, ...],
    seed: int | None,
    each: str | None,
    note: str,
    secret: bool,
    session: str | None,
    date: str | None,
    undoing: bool,
) -> None:
    """Resolve an event, and append it to a campaign with its dice."""
    adds = bool(rule or note.strip()) or session is not None
    if undoing == adds or (undoing and secret):
        raise click.UsageError("Give a rule, --note or --session; or else --undo on its own.")
    if not rule and (dice is not None or seed is not None or each or choices):
        raise click.UsageError("--dice, --choice, --seed and --each need a rule.")
    if dice is not None and seed is not None:
        raise click.UsageError("Give --dice or --seed, not both.")
    if date and session is None:
        raise click.UsageError("--date goes with --session.")
    if undoing:
        click.echo(f"Took back:\n{undo(file, game_of(file))}")
        return
    call = None
    if rule:
        listed = next(iter(named([each]).items())) if each else None
        faces = None if dice is None else Node.typed(dice, "--dice")
        call = TypedCall(Node.typed(rule), named(inputs), faces, seed, listed, choices)
    heading: dict[str, object] = {
        key: text for key, text in (("title", session), ("date", date)) if text
    }
    addition = Addition(None if session is None else heading, call, note.strip(), secret)
    game = game_of(file)
    earlier, now = record(file, game, addition)
    words, added = Words(), len(now.moments) - len(earlier.moments)
    _tell(game, now, added, words)
    if secret or is_held_back(earlier, now):
        _tell_secrecy(earlier, now, words)
    for warning in disclosures(now, len(earlier.moments)):
        click.echo(str(warning), err=True)


def _tell_secrecy(earlier: Campaign, now: Campaign, words: Words) -> None:
    hidden, seen = hidden_and_seen(earlier, now, words)
    for title, lines in ("Hidden from players:", hidden), ("Players will still see:", seen):
        click.echo("\n  ".join([title, *(lines or ["Nothing new."])]))
    if now.sessions[-1][0].secret and len(now.sessions) > len(earlier.sessions):
        click.echo(_SECRET_SESSION)


def _tell(game: Ruleset, campaign: Campaign, added: int, words: Words) -> None:
    heading, moments = campaign.sessions[-1]
    records = {name: role.record for name, role in campaign.cast.roles.items()}
    for moment in moments[len(moments) - added :]:
        told = entry(whole_scene(moment), records, words)
        for line in TerminalRenderer(words).event(told, game):
            click.echo(line)
    session = f"{'secret ' * bool(heading.secret)}session {len(campaign.sessions)}"
    session += f", {heading.title}" if heading.title else ""
    click.echo(f"Added {counted(added, 'event')} to {session}." if added else f"Started {session}.")
