"""`rulewright build`."""

import os
import re
from pathlib import Path

import click

from rulewright.cli.arguments import chosen_player, player_option, project_argument
from rulewright.cli.reporting import Progress, counted, report
from rulewright.support.problems import Problems


@click.command("build")
@project_argument
@click.option("--gm", is_flag=True, help="Write the edition with secrets, to site-gm/.")
@player_option
@click.option("--no-pdf", is_flag=True, help="Leave out the PDFs. Needs no Pango.")
@click.option("--lenient", is_flag=True, help="Only warn of dead links and malformed tables.")
@click.option(
    "--builder",
    type=click.Choice(["mkdocs", "zensical"]),
    default="mkdocs",
    show_default=True,
    help="The program that makes the site from the staged pages.",
)
@click.option(
    "--site-url",
    metavar="URL",
    default="",
    help="The address that the site will have, in place of site_url in mkdocs.yml.",
)
def command(
    folder: Path,
    gm: bool,
    player_name: str | None,
    no_pdf: bool,
    lenient: bool,
    builder: str,
    site_url: str,
) -> None:
    """Check everything, then write the site and its PDFs.

    DIR is the project: the folder that holds mkdocs.yml and content/. If anything is wrong, the
    last site stays as it was.
    """
    from rulewright.project.build.publishing import Request, build_site

    if site_url and not re.match(r"https?://[^\s/]+\S*$", site_url):
        raise click.UsageError("Write the whole address: --site-url https://example.org/game/")
    # Without its last slash, the folder would be taken for a page.
    address = site_url and site_url.removesuffix("/") + "/"
    player = chosen_player(folder, player_name, gm)
    request, problems = Request(gm, not no_pdf, lenient, builder, address, player), Problems()
    with Progress() as progress:
        built = build_site(folder, request, problems, progress)
    report(problems)
    if not built:
        click.echo(f"Nothing was built: {counted(len(problems.errors), 'problem')}.", err=True)
        raise click.exceptions.Exit(1)
    is_near = built.site.is_relative_to(Path.cwd())
    made = counted(built.pages, "page") + ("" if no_pdf else f" and {counted(built.pdfs, 'PDF')}")
    click.echo(f"Built {made} in {os.path.relpath(built.site) if is_near else built.site}")
