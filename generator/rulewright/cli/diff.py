"""`rulewright diff`."""

from pathlib import Path

import click

from rulewright.cli.arguments import chosen_player, game_path, named, player_option, set_option
from rulewright.project.diff.changes import diff_project
from rulewright.project.diff.report import Markdown, Terminal, report


@click.command("diff")
@click.argument("revision", metavar="[GIT_REF]", required=False)
@set_option
@click.option(
    "--game", metavar="DIR", type=click.Path(path_type=Path), help="Compare only this game."
)
@click.option("--markdown", is_flag=True, help="Write Markdown for an errata page.")
@click.option("--gm", is_flag=True, help="Take in secret pages, entries and events too.")
@player_option
@click.option("--all", "everything", is_flag=True, help="List every change, however small.")
def command(
    revision: str | None,
    overrides: tuple[str, ...],
    game: Path | None,
    markdown: bool,
    gm: bool,
    player_name: str | None,
    everything: bool,
) -> None:
    """Show what a change to the rules does to the game.

    Lists the entries, odds, examples, claims and campaign events that differ from those at
    GIT_REF, which is HEAD by default. With --set alone, a house rule is compared with the rules as
    written. No file is changed.
    """
    revision = revision or (None if overrides else "HEAD")
    only = game and game_path(game)
    player = chosen_player(Path(), player_name, gm)
    diffs = diff_project(Path(), revision, named(overrides), only=only, gm=gm, player=player)
    click.echo(report(diffs, Markdown() if markdown else Terminal(), everything=everything))
