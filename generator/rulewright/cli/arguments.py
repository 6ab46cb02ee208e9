"""The arguments that several commands share: a game, a rule and its inputs."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from rulewright.engine.action import Action, expression_rule, read_action
from rulewright.game.files import rules_file_in
from rulewright.game.load import empty_game, game_at
from rulewright.game.model import Ruleset
from rulewright.language.parser import is_german_die
from rulewright.source.nodes import Node
from rulewright.source.project_root import project_around
from rulewright.support.locations import Source, composed
from rulewright.support.problems import RulewrightError, fail

if TYPE_CHECKING:
    from rulewright.campaign.player import Player

Command = TypeVar("Command", bound=Callable[..., object])

project_argument = click.argument(
    "folder",
    metavar="[DIR]",
    default=".",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
)
json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print one JSON object and nothing else."
)
set_option = click.option(
    "--set", "overrides", multiple=True, metavar="NAME=VALUE", help="Override one of the values."
)
choice_option = click.option(
    "--choice",
    "choices",
    multiple=True,
    metavar="VALUE",
    callback=lambda context, option, texts: tuple(Node.typed(text, "--choice") for text in texts),
    help="What is chosen, once for each choice. Left out, best play is taken.",
)
game_option = click.option(
    "--game",
    "game_folder",
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="The folder of a rules.yaml. By default, the project's only game.",
)
player_option = click.option(
    "--player",
    "player_name",
    metavar="NAME",
    help="Take in the secrets that this member of a cast is in on. Give their id or name.",
)


def chosen_player(folder: Path, name: str | None, gm: bool) -> "Player | None":
    if name is None:
        return None
    if gm:
        raise click.UsageError("Give --gm or --player, not both.")
    from rulewright.project.players import find_player

    return find_player(folder, name)


def action_arguments(command: Command) -> Command:
    command = game_option(set_option(command))
    command = click.argument("inputs", nargs=-1, metavar="[NAME=VALUE]...")(command)
    return click.argument("subject", metavar="RULE_OR_DICE")(command)


def named(texts: Iterable[str]) -> dict[str, Node]:
    """Reads `name=value` arguments."""
    found: dict[str, Node] = {}
    for text in map(composed, texts):
        name, equals, value = text.partition("=")
        if not equals or not name.strip():
            hint = "Put quotes around an expression or a value that holds spaces."
            raise click.UsageError(f'Expected NAME=VALUE, but found "{text}". {hint}')
        if name.strip() in found:
            raise click.UsageError(f'"{name}" is given twice.')
        node = found[name.strip()] = Node.typed(text)
        node.value, node.column, node.key = value, len(name) + 2, Node(name, node.source)
    return found


def chosen_action(
    subject: str, inputs: Iterable[str], game_folder: Path | None, overrides: Iterable[str]
) -> Action:
    node, given, values = Node.typed(subject), named(inputs), named(overrides)
    game = empty_game()
    if game_folder or values or not _is_plain_dice(game, node) or _one_game_bears_on(subject):
        game = chosen_game(game_folder) or game
    action = read_action(game.with_values(values), node, given)
    if table := game.tables.get(action.rule.name):
        from rulewright.checks.tables import table_problems

        if problems := table_problems(action.game, table):
            raise RulewrightError(*problems)
    return action


def _is_plain_dice(empty: Ruleset, node: Node) -> bool:
    try:
        return bool(expression_rule(empty, node))
    except RulewrightError:
        return False


def _one_game_bears_on(dice: str) -> bool:
    """By its explode limit, or by having something of its own called W6."""
    may_be_named = any(map(is_german_die, re.findall(r"\w+", dice)))
    return ("!" in dice or may_be_named) and len(_games_here()) == 1


def chosen_game(folder: Path | None) -> Ruleset | None:
    """The game in that folder, or else the only one here. None if there is none here."""
    if folder:
        return game_at(game_path(folder))
    found = _games_here()
    if len(found) > 1:
        listed = "\n".join(f"--game {Source(each.parent, '').name}" for each in found)
        fail(None, f"this project has {len(found)} games", f"Say which one:\n{listed}")
    return game_at(found[0]) if found else None


def game_path(folder: Path) -> Path:
    """`--game` also takes the name of a folder under content/."""
    under_content = (project_around(Path.cwd()) or Path()) / "content" / folder
    if not folder.exists() and not under_content.exists():
        raise click.BadParameter(f"{folder} does not exist.", param_hint="--game")
    return folder if folder.exists() else under_content


def _games_here() -> list[Path]:
    here = Path.cwd()
    root = project_around(here)
    for folder in (here, *(each for each in here.parents if root and each.is_relative_to(root))):
        if file := rules_file_in(folder):
            return [file]
    content = (root or here) / "content"
    files = (file for file in content.rglob("rules.y*ml") if file == rules_file_in(file.parent))
    return sorted(f for f in files if not any(p[0] == "." for p in f.relative_to(content).parts))


def print_json(value: object) -> None:
    import json

    click.echo(json.dumps(value, ensure_ascii=False))
