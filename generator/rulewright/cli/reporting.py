"""Problems and progress, on standard error."""

import contextlib
import sys
import time
from typing import TYPE_CHECKING

import click

from rulewright.support.problems import Problems

if TYPE_CHECKING:
    from click._termui_impl import ProgressBar

# Work that ends sooner than this is not worth a word.
_QUIET_SECONDS = 1.0
_SECONDS_BETWEEN_LINES = 5.0


def report(problems: Problems) -> None:
    """Errors come last, where the eye lands."""
    for problem in (*problems.warnings, *problems.errors):
        click.echo(str(problem), err=True)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


class Progress(contextlib.ExitStack):
    """A bar on a terminal, and a plain line now and then anywhere else."""

    def __init__(self) -> None:
        super().__init__()
        self._next_word = time.monotonic() + _QUIET_SECONDS
        self._work = ""
        self._bar: ProgressBar[int] | None = None

    def __call__(self, work: str, done: int, total: int) -> None:
        is_new = work != self._work
        if (
            (is_new or not self._bar)
            and time.monotonic() < self._next_word
            and not (is_new and self._work)
        ):
            return
        self._work = work
        if not sys.stderr.isatty():
            click.echo(f"{work}: {done} of {total}" if total > 1 else work, err=True)
            self._next_word = time.monotonic() + _SECONDS_BETWEEN_LINES
            return
        if is_new or not self._bar:
            self.close()
            bar = click.progressbar(
                length=total, label=f"{work:<18}", show_pos=total > 1, file=sys.stderr
            )
            self._bar = self.enter_context(bar)
        self._bar.update(done - self._bar.pos)
