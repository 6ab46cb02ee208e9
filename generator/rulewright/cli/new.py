"""`rulewright new`."""

from pathlib import Path

import click
from click.shell_completion import CompletionItem

from rulewright.cli.reporting import counted
from rulewright.project.starter.files import (
    StarterGame,
    built_in_game,
    built_in_games,
    write_project,
)
from rulewright.project.starter.origin import git_requirement


class _GameOrFile(click.Choice[str]):
    """The shell completes the built-in games, and files once none of those fits."""

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if value.lower() in self.choices:
            return value.lower()
        if not Path(value).is_file():
            games = ", ".join(self.choices)
            self.fail(f"{value!r} is not a file, nor one of the built-in games: {games}.")
        return value

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        games = super().shell_complete(ctx, param, incomplete)
        return games or [CompletionItem(incomplete, type="file")]


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--from",
    "game",
    type=_GameOrFile(built_in_games(), case_sensitive=False),
    metavar="GAME|FILE.json",
    help=f"Start from a Datasworn file or a built-in game: {', '.join(built_in_games())}.",
)
@click.option(
    "--wheel",
    is_flag=True,
    help="Publish with a copy of Rulewright kept in the project, even if it came from git.",
)
def command(folder: Path, game: str | None, wheel: bool) -> None:
    """Make a project in DIR. It never overwrites a file."""
    start, report = None, list[str]()
    if game in built_in_games():
        start = built_in_game(game)
    elif game:
        start, report = _imported(Path(game))
    for name in write_project(folder, start, None if wheel else git_requirement()):
        advice = (
            " It should list build/, site/, site-gm/ and .*.lock." if name == ".gitignore" else ""
        )
        click.echo(f"Kept your {name}.{advice}")
    for line in report:
        click.echo(line)
    shown = f'"{folder}"' if " " in str(folder) else folder
    place, move = ("this folder", "") if folder.samefile(".") else (folder, f"  cd {shown}\n")
    click.echo(f"Made a project in {place}. To see it:\n\n{move}  rulewright serve")


def _imported(file: Path) -> tuple[StarterGame, list[str]]:
    """The game, and what there is to say of it."""
    from rulewright.project.starter.datasworn.importing import import_game

    found = import_game(file)
    counts = ", ".join(counted(count, noun) for noun, count in found.counts.items() if count)
    left_out = ["Left out:", *(f"- {each}" for each in found.left_out)] if found.left_out else []
    report = [f"Imported {found.title}: {counts}.", *left_out, *found.notes]
    return StarterGame(found.files, found.title), report
