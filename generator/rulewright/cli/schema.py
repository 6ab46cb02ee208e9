"""`rulewright schema`."""

from pathlib import Path

import click

from rulewright.project.schema import schema_files
from rulewright.support.files import write_whole


@click.command("schema")
@click.argument(
    "folder", metavar="[DIR]", default=".", type=click.Path(file_okay=False, path_type=Path)
)
def command(folder: Path) -> None:
    """Write JSON Schemas for rules and campaigns to DIR/schemas/.

    An editor that reads them suggests keys and explains each one. New projects have them already;
    run this again after an upgrade.
    """
    for name, text in schema_files().items():
        write_whole(folder / name, text.encode())
        click.echo(f"Wrote {folder / name}")
