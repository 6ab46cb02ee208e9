"""`rulewright odds`."""

from pathlib import Path

import click

from rulewright.cli.arguments import action_arguments, chosen_action, json_option, print_json
from rulewright.engine.exact.odds import odds
from rulewright.engine.question import averaged
from rulewright.figures.text.words import Words
from rulewright.renderers.terminal import TerminalRenderer
from rulewright.source.nodes import Node


@click.command("odds")
@action_arguments
@click.option("--of", metavar="EXPR", help="What to give the odds of. By default, the outcome.")
@click.option("--given", metavar="EXPR", help="Count only the rolls for which this holds.")
@json_option
def command(
    subject: str,
    inputs: tuple[str, ...],
    game_folder: Path | None,
    overrides: tuple[str, ...],
    of: str | None,
    given: str | None,
    as_json: bool,
) -> None:
    """Print the exact odds of a rule, a table or dice.

    \b
    rulewright odds 4d6kh3
    rulewright odds 3d6 --of "count(result, 6)"
    rulewright odds attack skill=2 --given "outcome != 'miss'"
    """
    action = chosen_action(subject, inputs, game_folder, overrides)
    found = odds(action, *(None if text is None else Node.typed(text) for text in (of, given)))
    if as_json:
        from rulewright.figures.odds.as_json import odds_json

        return print_json(odds_json(found))
    if of and averaged(action.game, action.rule, Node.typed(of)):
        return click.echo("\n".join(TerminalRenderer(Words()).mean(found)))
    heading = of or ("outcome" if action.rule.outcomes else "result")
    return click.echo("\n".join(TerminalRenderer(Words()).odds(found, heading)))
