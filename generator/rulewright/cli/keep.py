"""`rulewright keep`: keep a campaign's past as it was played, whatever becomes of the rules."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from rulewright.campaign.file.locating import game_of
from rulewright.campaign.file.reading import Script
from rulewright.campaign.past.keeping import Fitting, FoundRules, KeptPast, keep_past
from rulewright.cli.arguments import named
from rulewright.cli.reporting import counted
from rulewright.game.model import Ruleset
from rulewright.pages.content import scan_content
from rulewright.project.old_rules_sources import RuleSources
from rulewright.source.project_root import project_around
from rulewright.support.locations import Source
from rulewright.support.problems import Problems, fail

_EXAMPLES = """\b
  rulewright keep
  rulewright keep coast.yaml --note "Bonds grow faster from here on."
  rulewright keep coast.yaml --from ../backup
  rulewright keep coast.yaml --rename hero.luck=fortune --set ilsa.grit=2
"""


@click.command("keep", epilog=_EXAMPLES)
@click.argument(
    "paths", nargs=-1, metavar="[CAMPAIGN_FILE]...", type=click.Path(exists=True, path_type=Path)
)
@click.option(
    "--from", "copy", metavar="WHERE", help="A backup or git revision with the old rules."
)
@click.option(
    "--was", multiple=True, metavar="NAME=VALUE", help="With no copy: what a value used to be."
)
@click.option("--note", default="", help="What changed, for the chronicle.")
@click.option(
    "--set", "given", multiple=True, metavar="PATH=VALUE", help="A field under the new rules."
)
@click.option(
    "--rename", multiple=True, metavar="OLD=NEW", help="A record, RECORD.FIELD or SCALE.WORD."
)
@click.option(
    "--remove", multiple=True, metavar="PATH", help="What the new rules have no room for."
)
def command(
    paths: tuple[Path, ...],
    copy: str | None,
    was: tuple[str, ...],
    note: str,
    given: tuple[str, ...],
    rename: tuple[str, ...],
    remove: tuple[str, ...],
) -> None:
    """Keep a campaign's past as it was played. New rules apply from here on.

    Run it before or after you edit the rules. With no file, it does every campaign of the project.
    """
    if copy and was:
        raise click.UsageError("Give --from or --was, not both.")
    files = [file for path in paths or [Path()] for file in _campaigns(path)]
    if files[1:] and (given or remove):
        raise click.UsageError("--set and --remove are about one cast, so name one campaign file.")
    fitting = Fitting(named(given), named(rename), list(remove), note.strip())

    def candidates(script: Script, game: Ruleset) -> Iterable[FoundRules]:
        sources = RuleSources(script, game)
        if copy:
            return [sources.named(copy)]
        return [sources.with_values(named(was))] if was else sources.found()

    problems = Problems()
    for file in files:
        with problems.collecting():
            kept = keep_past(file, game_of(file), candidates, fitting, is_named=bool(copy or was))
            click.echo(f"{Source(file, '').name}: " + "\n  ".join(_report(kept)))
    problems.raise_errors()


def _campaigns(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = []
    if root := project_around(path):
        content = scan_content(root / "content", root, Problems())
        files = [f for f in content.campaign_files.values() if f.is_relative_to(path.resolve())]
    if not files:
        fix = "Run this in a project's folder, or name a campaign file."
        fail(None, f"there is no campaign in {path.resolve()}", fix)
    return files


def _report(kept: KeptPast) -> Iterator[str]:
    if not kept.is_marked:
        yield "nothing has been played yet."
        return
    if kept.source:
        yield f"kept {counted(kept.events, 'event')} as played."
        for source in kept.refused:
            yield f"Passed over {source}: the events don't replay by those."
        yield f"Used {kept.source}, and replayed the campaign to check."
    elif kept.is_changed:
        yield "added that to the last mark."
    else:
        yield "nothing has been played since it was last kept."
    if kept.unconfirmed:
        yield f'That says little of {counted(kept.unconfirmed, "event")} with no "expect".'
    if kept.newer:
        yield f"Today's rules play the last {counted(kept.newer, 'event')}."
    for file in kept.files:
        yield f"Wrote {Source(file, '').name}, which goes with the campaign."
    yield from kept.remarks
    if kept.rules_differ:
        yield "The new rules apply from here on."
    else:
        yield "Any change that you make to the rules will apply from here on."
