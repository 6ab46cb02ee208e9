"""`rulewright serve`."""

import contextlib
import gc
import signal
import sys
import tempfile
import threading
from pathlib import Path

import click

from rulewright.cli.arguments import chosen_player, player_option, project_argument
from rulewright.cli.reporting import counted, report


@click.command("serve")
@project_argument
@click.option("--gm", is_flag=True, help="Show the edition with secrets.")
@player_option
@click.option("--lenient", is_flag=True, help="Only warn of dead links and malformed tables.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="0 takes any free port.",
)
def command(folder: Path, gm: bool, player_name: str | None, lenient: bool, port: int) -> None:
    """Preview the site on 127.0.0.1, and update the browser at each save.

    A mistake shows in the browser with its file and line. Ctrl-C stops the preview.
    """
    from rulewright.project.preview.rebuilding import Preview
    from rulewright.project.preview.server import HOST, PreviewServer

    player = chosen_player(folder, player_name, gm)
    # So that being told to end removes the scratch folder too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # While the checks run, a request waits this long at each file that it touches.
    sys.setswitchinterval(0.0002)
    with tempfile.TemporaryDirectory(prefix="rulewright-") as scratch:
        preview = Preview(folder, Path(scratch), gm=gm, lenient=lenient, player=player)
        with PreviewServer(preview, port) as server, contextlib.suppress(KeyboardInterrupt):
            threading.Thread(target=server.serve_forever, daemon=True).start()
            edition = "the GM's edition" if gm else "the site"
            edition = f"the edition for {player.name}" if player else edition
            click.echo(f"Serving {edition} at http://{HOST}:{server.server_port}/ until Ctrl-C")
            for number, problems in enumerate(preview.outcomes()):
                report(problems)
                errors = counted(len(problems.errors), "problem")
                click.echo(
                    f"Waiting for you to mend {errors}." if problems.errors else "Up to date."
                )
                # Nobody is waiting now, and the build before this one would pile up otherwise.
                gc.collect()
                if not number:
                    # Most of it stays for good, and looking through it would hold up a save.
                    gc.freeze()
