"""`rulewright files`."""

from dataclasses import asdict
from pathlib import Path

import click

from rulewright.cli.arguments import (
    chosen_player,
    json_option,
    player_option,
    print_json,
    project_argument,
)
from rulewright.cli.reporting import Progress
from rulewright.project.build.checking import check_project
from rulewright.project.files.listing import Kind, listing
from rulewright.project.settings import open_project
from rulewright.project.sources import open_caches
from rulewright.support.problems import Problems

# What most needs a look comes last, where it stays on the screen.
_HEADINGS: dict[Kind, str] = {
    "theme": "Styles, scripts and fonts",
    "page": "Pages",
    "figure": "Data for figures",
    "pdf": "PDFs",
    "epub": "E-books",
    "used": "Your files that something public uses",
    "unnamed": "Your files that are published though no page uses them",
    "withheld": "Kept out",
}
_SAYS_IT_ALL: tuple[Kind, ...] = ("theme", "unnamed")
_WIDEST = 50


@click.command("files")
@project_argument
@click.option("--gm", is_flag=True, help="List the edition with secrets.")
@player_option
@click.option("--lenient", is_flag=True, help="Let dead links and malformed tables pass.")
@json_option
def command(folder: Path, gm: bool, player_name: str | None, lenient: bool, as_json: bool) -> None:
    """List each file that players get, and why.

    It also lists what is kept out. The site builder adds its theme, a search index, a sitemap and
    a "not found" page.
    """
    player = chosen_player(folder, player_name, gm)
    with Progress() as progress:
        caches = open_caches(open_project(folder, Problems(), player), gm)
        checked = check_project(
            folder, gm=gm, player=player, lenient=lenient, caches=caches, progress=progress
        )
    checked.problems.raise_errors()
    listed = listing(checked)
    if as_json:
        files = [asdict(each) for each in listed if each.kind != "withheld"]
        withheld = [asdict(each) for each in listed if each.kind == "withheld"]
        print_json({"files": files, "withheld": withheld})
        return
    sections = []
    for kind, heading in _HEADINGS.items():
        if own := [each for each in listed if each.kind == kind]:
            width = min(_WIDEST, max(len(each.path) for each in own))
            lines = (
                each.path if kind in _SAYS_IT_ALL else f"{each.path:{width}}  {each.why}"
                for each in own
            )
            sections.append("\n  ".join([heading, *lines]))
    click.echo("\n\n".join(sections))
