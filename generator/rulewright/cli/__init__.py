"""The command line. Each command is a module here with a click command called `command`."""

import atexit
import gc
import importlib
import io
import sys

import click

from rulewright.support.problems import RulewrightError, did_you_mean
from rulewright.support.recursion import deep_recursion

_COMMANDS = (
    "new",
    "build",
    "check",
    "files",
    "serve",
    "print",
    "embed",
    "odds",
    "roll",
    "play",
    "state",
    "keep",
    "diff",
    "export",
    "schema",
)


class _LazyGroup(click.Group):
    """Imports only the command that runs, so that `odds` doesn't wait for MkDocs to load."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in _COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            ctx.fail(f'There is no command "{args[0]}". {did_you_mean(args[0], _COMMANDS)}')
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            with deep_recursion():
                return super().invoke(ctx)
        except RulewrightError as error:
            click.echo(str(error), err=True)
            ctx.exit(1)


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rulewright", prog_name="rulewright")
def rulewright() -> None:
    """Write a game's rules once; publish its site, exact odds and PDFs."""


def main() -> None:
    # Most of what a command makes lives until it ends, so frequent collection is wasted time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    rulewright(prog_name="rulewright")
