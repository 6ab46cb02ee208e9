"""`rulewright check`."""

from pathlib import Path

import click

from rulewright.checks.verdicts import TriedNote
from rulewright.cli.arguments import json_option, print_json, project_argument
from rulewright.cli.reporting import Progress, counted, report
from rulewright.project.build.checking import Checked, check_project
from rulewright.project.prose.checking import check_edition_prose, check_folder_prose, is_project
from rulewright.project.settings import open_project
from rulewright.project.sources import open_caches
from rulewright.support.problems import Problem, Problems


@click.command("check")
@project_argument
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--lenient", is_flag=True, help="Only warn of dead links and malformed tables.")
@click.option(
    "--coverage", is_flag=True, help="List outcomes with no example, and partly checked rules."
)
@click.option(
    "--prose", is_flag=True, help="Check typed numbers and tables too, in any folder of Markdown."
)
@json_option
def command(
    folder: Path, strict: bool, lenient: bool, coverage: bool, prose: bool, as_json: bool
) -> None:
    """Check the rules, pages and campaigns, and build nothing.

    Each rule is explored over its declared inputs, each claim proved, each example played and
    each campaign replayed.
    """
    problems, checked, files = Problems(), None, 0
    with problems.collecting(), Progress() as progress:
        if prose and not is_project(folder):
            files = check_folder_prose(folder, problems)
        else:
            caches = open_caches(open_project(folder, Problems()), gm=False)
            checked = check_project(
                folder, lenient=lenient, caches=caches, progress=progress, on_demand=True
            )
            problems.add(*checked.problems)
            if prose:
                check_edition_prose(checked.edition, problems)
    unshown = _unshown(checked) if checked and coverage else []
    failed = bool(problems.errors or (strict and problems.warnings))
    if as_json:
        found = {
            "ok": not failed,
            "problems": [each.as_json() for each in (*problems.errors, *problems.warnings)],
            "notes": [each.as_json() for each in problems.notes],
        }
        print_json(found | ({"coverage": [each.as_json() for each in unshown]} if coverage else {}))
    else:
        for note in (*problems.notes, *unshown) if coverage else _tried(problems):
            click.echo(str(note))
        report(problems)
        read = f"Read {counted(files, 'file')}. " if files else ""
        click.echo(read + _summary(problems, len(unshown) if coverage and checked else None))
    raise click.exceptions.Exit(int(failed))


def _unshown(checked: Checked) -> list[Problem]:
    return [
        Problem(outcome.where, f'no example shows "{name}" of "{rule.name}"', severity="note")
        for folder, game in checked.edition.games.items()
        for rule in game.rules.values()
        for name, outcome in rule.outcomes.items()
        if (folder, rule.name, name) not in checked.edition.fences.shown_outcomes
    ]


def _tried(problems: Problems) -> list[Problem]:
    return [note for note in problems.notes if isinstance(note, TriedNote)]


def _summary(problems: Problems, unshown: int | None) -> str:
    counts = {"error": len(problems.errors), "warning": len(problems.warnings)}
    found = " and ".join(counted(number, noun) for noun, number in counts.items() if number)
    summary = f"Found {found or 'no problems'}."
    if tried := _tried(problems):
        summary += f" {counted(len(tried), 'claim')} could be only tried, not proved."
    if partly := len(problems.notes) - len(tried):
        summary += f" {counted(partly, 'rule')} could be only partly checked"
        summary += " (--coverage lists them)." if unshown is None else "."
    if unshown is not None:
        summary += f" {counted(unshown, 'outcome')} without an example."
    return summary
