"""`rulewright new`."""

from pathlib import Path

import click

from rulewright.project.starter.files import built_in_games, write_project
from rulewright.project.starter.origin import git_requirement


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--from",
    "game",
    type=click.Choice(built_in_games(), case_sensitive=False),
    help="Start from a built-in game, in place of the small starter.",
)
@click.option(
    "--wheel",
    is_flag=True,
    help="Publish with a copy of Rulewright kept in the project, even if it came from git.",
)
def command(folder: Path, game: str | None, wheel: bool) -> None:
    """Make a project in DIR. It never overwrites a file."""
    for name in write_project(folder, game, None if wheel else git_requirement()):
        advice = (
            " It should list build/, site/, site-gm/ and .*.lock." if name == ".gitignore" else ""
        )
        click.echo(f"Kept your {name}.{advice}")
    shown = f'"{folder}"' if " " in str(folder) else folder
    place, move = ("this folder", "") if folder.samefile(".") else (folder, f"  cd {shown}\n")
    click.echo(f"Made a project in {place}. To see it:\n\n{move}  rulewright serve")
