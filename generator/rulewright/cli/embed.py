"""`rulewright embed`."""

import difflib
from collections.abc import Iterator
from pathlib import Path

import click

from rulewright.checks.verdicts import TriedNote
from rulewright.cli.arguments import game_path
from rulewright.cli.reporting import counted, report
from rulewright.embed.games import files_under
from rulewright.embed.updating import StaleFile, stale_files
from rulewright.support.problems import Problems

_SUFFIXES = (".md", ".markdown", ".mdx")


@click.command("embed")
@click.argument(
    "paths",
    metavar="FILE...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, path_type=Path),
)
@click.option(
    "--game",
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="The folder of a rules.yaml. By default the nearest above each file, or the only one.",
)
@click.option("--check", is_flag=True, help="Write nothing, and fail if a figure is out of date.")
@click.option("--gm", is_flag=True, help="Embed secrets too.")
def command(paths: tuple[Path, ...], game: Path | None, check: bool, gm: bool) -> None:
    """Bring the figures in any Markdown files up to date, in place.

    Only what stands between marks is written. A folder stands for the Markdown files in it.

    \b
    It comes up <!-- calc: chance(2d6 >= 7) --><!-- /calc --> of the time.

    \b
    <!-- rulewright odds
    dice: 2d6
    -->
    <!-- /rulewright -->
    """
    problems = Problems()
    files = [file for path in paths for file in _files(path)]
    stale = stale_files(files, game and game_path(game).resolve(), problems, gm=gm)
    for note in problems.notes:
        if isinstance(note, TriedNote):
            click.echo(str(note), err=True)
    report(problems)
    if problems.errors:
        click.echo(f"Found {counted(len(problems.errors), 'error')}, and wrote nothing.", err=True)
        raise click.exceptions.Exit(1)
    for each in stale:
        if check:
            click.echo("\n".join(_difference(each)))
        else:
            each.write()
            click.echo(f"{'Removed' if each.new is None else 'Wrote'} {each.path}")
    if not stale:
        click.echo(f"The figures in {counted(len(files), 'file')} are up to date.")
    elif check:
        click.echo(f"{counted(len(stale), 'file')} out of date. Run this again without --check.")
        raise click.exceptions.Exit(1)


def _files(path: Path) -> list[Path]:
    if path.is_dir():
        return [file for file in files_under(path) if file.suffix.lower() in _SUFFIXES]
    return [path]


def _difference(stale: StaleFile) -> Iterator[str]:
    if stale.is_plot:
        state = "missing" if stale.old is None else "out of date" if stale.new else "no longer used"
        yield f"{stale.path}: this plot is {state}"
    else:
        old, new = ((text or "").splitlines() for text in (stale.old, stale.new))
        yield from difflib.unified_diff(
            old, new, str(stale.path), str(stale.path), n=1, lineterm=""
        )
