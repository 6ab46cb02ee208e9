"""What to say when the past goes otherwise, and a change to the rules may be why."""

import re
from dataclasses import replace
from pathlib import Path

from rulewright.campaign.file.reading import Script
from rulewright.campaign.replay.rule_change import Unfitting
from rulewright.support.locations import Source
from rulewright.support.problems import Problem

# After a change to the rules, hundreds of events may fail in the same way.
_MOST_EVENTS = 5


def keep_command(campaign_file: Path) -> str:
    name = Source(campaign_file, "").name.replace("\\", "/")
    # Of all quotes, only these work in every shell.
    return "rulewright keep " + (name if re.fullmatch(r"[\w./:+-]+", name) else f'"{name}"')


def rewritten(difference: str, script: Script) -> Problem:
    """For a change to the rules that no event has stopped."""
    message = f"a change to the rules has changed the past: {difference}"
    fix = 'Keep it as it was with this, or add "--from ." if you meant to change it:\n'
    fix += f"  {keep_command(script.source.path)}"
    return Problem(script.eras[-1][0].where, message, fix, "warning")


def advised(failures: list[list[Problem]], campaign_file: Path) -> list[Problem]:
    """The problems of the first few events. The last of them names the way on."""
    *shown, last = (problem for problems in failures[:_MOST_EVENTS] for problem in problems)
    lines = [last.fix]
    if more := len(failures[_MOST_EVENTS:]):
        lines.append(f"{more:,} later {'events fail' if more > 1 else 'event fails'} too.")
    if isinstance(last, Unfitting):
        lines.append('You can write these here by hand, as "set" and "renamed", or add them to:')
    else:
        lines.append("If the rules have changed since this was played, keep the past as it was:")
    lines.append(f"  {keep_command(campaign_file)}")
    return [*shown, replace(last, fix="\n".join(lines).strip())]
