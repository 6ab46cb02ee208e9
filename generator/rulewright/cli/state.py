"""`rulewright state`: a campaign's cast after its replay."""

from pathlib import Path

import click

from rulewright.campaign.edition import CampaignEdition
from rulewright.campaign.file.locating import game_of
from rulewright.campaign.replay.events import load_campaign
from rulewright.cli.arguments import json_option, print_json
from rulewright.cli.reporting import report
from rulewright.figures.campaign.member import portrait
from rulewright.figures.text.words import Words
from rulewright.language import values
from rulewright.renderers.terminal import TerminalRenderer
from rulewright.support.problems import Problems, RulewrightError


@click.command("state")
@click.argument("file", metavar="CAMPAIGN_FILE", type=click.Path(path_type=Path))
@json_option
def command(file: Path, as_json: bool) -> None:
    """Print a campaign's cast as it is now, secrets included."""
    problems = Problems()
    campaign = load_campaign(file, game_of(file), problems)
    if campaign is None:
        raise RulewrightError(*problems.errors)
    # This is where a GM looks after a correction, so dice that may have shifted are told of here.
    report(problems)
    everyone = CampaignEdition(campaign, gm=True).cast
    if as_json:
        cast = campaign.cast
        types = {name: cast.roles[name].record.name for name in cast.members}
        secret = sorted(".".join(path) for path in cast.secret if path[0] in cast.members)
        members = values.as_json({name: each.all_values for name, each in everyone.items()})
        known = {".".join(path): ids for path, ids in cast.knowers.items() if path[0] in types}
        found = {"title": campaign.title, "cast": members, "types": types, "secret": secret}
        found["retired"] = sorted(".".join(path) for path in cast.retired)
        print_json(found | ({"known_to": known} if known else {}))
        return
    words = Words()
    click.echo(campaign.title)
    for member in everyone.values():
        drawn = portrait(
            member.record, member.all_values, (member.id,), member.secret_fields, words
        )
        click.echo("\n".join(["", *TerminalRenderer(words).member(member, drawn)]))
