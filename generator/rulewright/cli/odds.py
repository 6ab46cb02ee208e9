"""`rulewright odds`."""

from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

import click

from rulewright.cli.arguments import action_arguments, chosen_action, json_option, print_json
from rulewright.engine.exact.odds import Distribution, odds
from rulewright.figures.odds.as_json import odds_json
from rulewright.figures.text.columns import columns
from rulewright.figures.text.numbers import exact, number, percent
from rulewright.figures.text.words import Words
from rulewright.language import values
from rulewright.source.nodes import Node

_BAR_WIDTH = 24
_WIDEST_FRACTION = 21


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
        return print_json(odds_json(found))
    heading = of or ("outcome" if action.rule.outcomes else "result")
    return click.echo("\n".join(_table(found, heading, Words())))


def _table(found: Distribution, heading: str, words: Words) -> Iterator[str]:
    chances, mean = found.chances, found.mean
    table = [[heading, *map(values.as_text, chances)]]
    table.append(["chance", *(percent(chance, words) for chance in chances.values())])
    if max(chance.denominator for chance in chances.values()) < 10 ** (_WIDEST_FRACTION // 2):
        table.append(["exactly", *map(exact, chances.values())])
    if mean is not None:
        table.append(["at least", *(percent(each, words) for each in found.at_least.values())])
    longest = max(chances.values())
    table.append(["", *(_bar(chance / longest) for chance in chances.values())])
    to_right = range(mean is None, len(table) - 1)
    yield from columns(list(zip(*table, strict=True)), to_right)
    if mean is not None:
        yield f"mean {number(mean, words)}"
    if found.cut_off:
        bound = f"1 in {int(1 / found.cut_off):,}"
        yield f"Explosions were cut off at the explode limit, which affects at most {bound} rolls."


def _bar(share: Fraction) -> str:
    whole, eighths = divmod(max(1, round(float(share) * _BAR_WIDTH * 8)), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()
