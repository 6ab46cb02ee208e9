"""`rulewright print`: one PDF, on any paper."""

from pathlib import Path

import click

from rulewright.cli.reporting import report
from rulewright.epub.publishing import one_ebook
from rulewright.pdf.options import PAPERS
from rulewright.pdf.single_document import KINDS, PrintRequest, game_folder, print_requested
from rulewright.project.build.checking import check_project
from rulewright.project.settings import open_project
from rulewright.project.sources import open_caches
from rulewright.source.nodes import Node
from rulewright.support.files import write_whole
from rulewright.support.problems import Problems

_EXAMPLES = """\b
  rulewright print book --paper 6x9 --bleed 3mm
  rulewright print booklet --paper Letter
  rulewright print epub
  rulewright print sheet character --fillable
  rulewright print cards omens --card tarot
  rulewright print aid content/reference.md --ink-saving
  rulewright print cast content/campaigns/coast.yaml ilsa
"""


@click.command("print", epilog=_EXAMPLES)
@click.argument("kind", type=click.Choice(list(KINDS)))
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option(
    "--game",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder of a rules.yaml, if the project has several.",
)
@click.option("--paper", metavar="SIZE", help=f"One of {', '.join(PAPERS)}.")
@click.option("--columns", type=click.Choice(["1", "2"]), help="Columns of text in a book or aid.")
@click.option("--ink-saving/--no-ink-saving", default=None, help="Black, with no tints or grounds.")
@click.option("--bleed", metavar="LENGTH", help="Room for trimming, such as 3mm, with crop marks.")
@click.option("--fillable", is_flag=True, help="Give sheets and cards form fields.")
@click.option("--card", metavar="SIZE", help="Print as cards: poker, tarot, index or 63x88mm.")
@click.option("--gm", is_flag=True, help="Include the secrets.")
@click.option("--lenient", is_flag=True, help="Only warn of problems in prose.")
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="The file to write."
)
def command(
    kind: str,
    names: tuple[str, ...],
    game: Path | None,
    fillable: bool,
    card: str | None,
    gm: bool,
    lenient: bool,
    output: Path | None,
    **settings: str | bool | None,
) -> None:
    """Make one PDF (a book, booklet, sheet, cards, aid or cast) or an EPUB."""
    usage, counts = KINDS[kind]
    if len(names) not in counts:
        raise click.UsageError(f"Write it as: rulewright print {kind} {usage}".strip())
    if (fillable or card) and kind not in ("sheet", "cards", "cast"):
        raise click.UsageError("--fillable and --card are for sheets, cards and casts.")
    ending = ".epub" if kind == "epub" else ".pdf"
    if output and output.suffix.lower() != ending:
        raise click.UsageError(f"The name of the output must end in {ending}.")
    given = {k: Node.typed(str(v), f"--{k}") for k, v in settings.items() if v is not None}
    if kind == "epub" and given:
        flag = next(iter(given)).replace("_", "-")
        raise click.UsageError(f"--{flag} is for paper. An EPUB fits whatever it is read on.")
    size = Node.typed(card, "--card") if card else None
    request = PrintRequest(kind, names, game, given, fillable, size)
    caches = open_caches(open_project(request.place, Problems()), gm)
    checked = check_project(request.place, gm=gm, lenient=lenient, caches=caches)
    checked.problems.raise_errors()
    if kind == "epub":
        folder = game_folder(request, checked.manuscript)
        name, made = (
            "rulebook",
            one_ebook(checked.manuscript, checked.edition, folder, checked.problems),
        )
    else:
        name, made = print_requested(request, checked.manuscript, checked.problems)
    checked.problems.raise_errors()
    report(checked.problems)
    path = output or Path(f"{name}{'-gm' if gm else ''}{ending}")
    write_whole(path, made)
    click.echo(f"Wrote {path}")
