"""`rulewright print`: one PDF, on any paper."""

from pathlib import Path

import click

from rulewright.cli.arguments import chosen_player, player_option
from rulewright.cli.reporting import counted, report
from rulewright.epub.publishing import one_ebook
from rulewright.pdf.options import PAPER_SIZES
from rulewright.pdf.printers.needs import PRINTERS, STOCKS
from rulewright.pdf.printers.order import PrinterFile
from rulewright.pdf.printers.ordering import print_ordered, read_order
from rulewright.pdf.single_document import KINDS, PrintRequest, game_folder, print_requested
from rulewright.project.build.checking import check_project
from rulewright.project.settings import open_project
from rulewright.project.sources import open_caches
from rulewright.source.nodes import Node
from rulewright.support.files import write_whole
from rulewright.support.problems import Problems

_EXAMPLES = """\b
  rulewright print book --paper 6x9 --bleed 3mm
  rulewright print book --for lulu --paper 5.5x8.5
  rulewright print cover --for kdp --paper 6x9 --stock cream
  rulewright print booklet --paper Letter
  rulewright print epub
  rulewright print sheet character --fillable
  rulewright print cards omens --card tarot
  rulewright print aid content/reference.md --ink-saving
  rulewright print cast content/campaigns/coast.yaml ilsa
  rulewright print recap content/campaigns/coast.yaml
"""


@click.command("print", epilog=_EXAMPLES)
@click.argument("kind", type=click.Choice(list(KINDS)))
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option(
    "--game",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder of a rules.yaml, if the project has several.",
)
@click.option("--paper", metavar="SIZE", help=f"{PAPER_SIZES}.")
@click.option(
    "--for",
    "printer",
    type=click.Choice(list(PRINTERS), case_sensitive=False),
    help="Make a book's interior or cover as this printer wants it.",
)
@click.option("--stock", metavar="NAME", help=f"The printer's paper: {', '.join(STOCKS)}.")
@click.option("--spine", metavar="LENGTH", help="The width of a cover's spine, such as 0.31in.")
@click.option("--columns", type=click.Choice(["1", "2"]), help="Columns of text in a book or aid.")
@click.option("--ink-saving/--no-ink-saving", default=None, help="Black, with no tints or grounds.")
@click.option("--bleed", metavar="LENGTH", help="Room for trimming, such as 3mm, with crop marks.")
@click.option("--fillable", is_flag=True, help="Give sheets and cards form fields.")
@click.option("--card", metavar="SIZE", help="Print as cards: poker, tarot, index or 63x88mm.")
@click.option("--gm", is_flag=True, help="Include the secrets.")
@player_option
@click.option("--lenient", is_flag=True, help="Only warn of problems in prose.")
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="The file to write."
)
def command(
    kind: str,
    names: tuple[str, ...],
    game: Path | None,
    printer: str | None,
    stock: str | None,
    spine: str | None,
    fillable: bool,
    card: str | None,
    gm: bool,
    player_name: str | None,
    lenient: bool,
    output: Path | None,
    **settings: str | bool | None,
) -> None:
    """Make one PDF, such as a book, a cover or a sheet, or an EPUB."""
    usage, counts = KINDS[kind]
    if len(names) not in counts:
        raise click.UsageError(f"Write it as: rulewright print {kind} {usage}".strip())
    if (fillable or card) and kind not in ("sheet", "cards", "cast"):
        raise click.UsageError("--fillable and --card are for sheets, cards and casts.")
    ending = ".epub" if kind == "epub" else ".pdf"
    if output and output.suffix.lower() != ending:
        raise click.UsageError(f"The name of the output must end in {ending}.")
    _check_printer_options(kind, printer, stock, spine, settings["bleed"])
    order = read_order(printer, stock, spine) if printer else None
    given = {k: Node.typed(str(v), f"--{k}") for k, v in settings.items() if v is not None}
    if kind == "epub" and given:
        flag = next(iter(given)).replace("_", "-")
        raise click.UsageError(f"--{flag} is for paper. An EPUB fits whatever it is read on.")
    size = Node.typed(card, "--card") if card else None
    request = PrintRequest(kind, names, game, given, fillable, size)
    player = chosen_player(request.place, player_name, gm)
    edition = f"-for-{player.slug}" if player else "-gm" * gm
    caches = open_caches(open_project(request.place, Problems(), player), gm)
    checked = check_project(
        request.place, gm=gm, player=player, lenient=lenient, caches=caches, on_demand=True
    )
    checked.problems.raise_errors()
    if order:
        file = print_ordered(request, order, checked.manuscript, checked.problems)
        checked.problems.raise_errors()
        report(checked.problems)
        name = f"{'cover' if kind == 'cover' else 'interior'}-{printer}{edition}.pdf"
        _deliver(file, output or Path(name), order.printer.title)
        return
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
    path = output or Path(f"{name}{edition}{ending}")
    write_whole(path, made)
    click.echo(f"Wrote {path}")


def _check_printer_options(
    kind: str, printer: str | None, stock: str | None, spine: str | None, bleed: object
) -> None:
    if printer and kind not in ("book", "cover"):
        raise click.UsageError("--for is for a book or a cover.")
    if spine is not None and kind != "cover":
        raise click.UsageError("--spine is for a cover.")
    if not printer and (kind == "cover" or stock):
        raise click.UsageError(f"Name the printer with --for: {', '.join(PRINTERS)}.")
    if printer and bleed:
        raise click.UsageError("Leave out --bleed: --for gives the bleed that the printer wants.")


def _deliver(file: PrinterFile, path: Path, printer: str) -> None:
    """A file that fails is still written, since its pages show what is wrong."""
    write_whole(path, file.pdf)
    click.echo(f"Wrote {path}: {file.summary}")
    for note in file.problems.notes:
        click.echo(str(note), err=True)
    report(file.problems)
    if file.problems.errors:
        click.echo(f"It fails preflight for {printer}.", err=True)
        raise click.exceptions.Exit(1)
    warnings = len(file.problems.warnings)
    but = f", with {counted(warnings, 'warning')}" if warnings else ""
    click.echo(f"It passes preflight for {printer}{but}.")
