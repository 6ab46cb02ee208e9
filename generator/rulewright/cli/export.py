"""`rulewright export`."""

import json
from pathlib import Path

import click

from rulewright.checks.rules import check_game
from rulewright.cli.arguments import chosen_game, game_option, named, set_option
from rulewright.project.export import export
from rulewright.support.files import write_whole
from rulewright.support.problems import Problems, fail


@click.command("export")
@game_option
@set_option
@click.option("--gm", is_flag=True, help="Take in secret entries and fields too.")
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write to this file, not to standard output.",
)
def command(
    game_folder: Path | None, overrides: tuple[str, ...], gm: bool, output: Path | None
) -> None:
    """Write a game's rules, catalogues and odds as JSON."""
    game = chosen_game(game_folder)
    if not game:
        fail(None, "there is no game here", "Name the folder of a rules.yaml with --game.")
    game, problems = game.with_values(named(overrides)), Problems()
    check_game(game, problems)
    problems.raise_errors()
    text = json.dumps(export(game, gm=gm), indent=1, ensure_ascii=False) + "\n"
    if output:
        write_whole(output, text.encode())
    else:
        click.echo(text, nl=False)
