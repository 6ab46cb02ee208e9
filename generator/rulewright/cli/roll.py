"""`rulewright roll`."""

from dataclasses import replace
from pathlib import Path

import click

from rulewright.cli.arguments import (
    action_arguments,
    choice_option,
    chosen_action,
    json_option,
    print_json,
)
from rulewright.engine.interpret.play import play, read_dice
from rulewright.figures.examples.narration import narrate
from rulewright.figures.examples.outline import outline
from rulewright.figures.text.words import Words
from rulewright.language import values as data
from rulewright.renderers.terminal import TerminalRenderer
from rulewright.source.nodes import Node


@click.command("roll")
@action_arguments
@click.option("--dice", metavar="3,5", help="Use these faces, in the order that they are rolled.")
@choice_option
@click.option("--seed", type=int, metavar="N", help="Roll the same random dice every time.")
@json_option
def command(
    subject: str,
    inputs: tuple[str, ...],
    game_folder: Path | None,
    overrides: tuple[str, ...],
    dice: str | None,
    choices: tuple[Node, ...],
    seed: int | None,
    as_json: bool,
) -> None:
    """Resolve a rule, a table or dice once, and tell what happened.

    \b
    rulewright roll 4d6kh3
    rulewright roll attack skill=2 --dice 3,5
    """
    if dice is not None and seed is not None:
        raise click.UsageError("Give --dice or --seed, not both.")
    action = replace(chosen_action(subject, inputs, game_folder, overrides), choices=choices)
    if dice is None:
        played = play(action, seed=seed)
    else:
        given = Node.typed(dice)
        played = play(action, read_dice(given), dice_where=given.where)
    words = Words()
    narration = TerminalRenderer(words).narration(
        (outline if as_json else narrate)(played, words), action.game
    )
    if not as_json:
        return click.echo("\n".join(narration))
    values = data.as_json(played.values)
    return print_json(
        {"outcome": played.outcome, "dice": played.dice, "values": values, "narration": narration}
        | ({"choices": data.as_json(played.choices)} if played.choices else {})
    )
