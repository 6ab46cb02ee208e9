"""What is wrong in an author's files, where, and how to mend it."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal, NoReturn

from rulewright.support.locations import Location

_SHOWN_WIDTH = 120
_LISTED_CHOICES = 12


@dataclass(frozen=True)
class Problem:
    """`message` is a lower-case phrase; `fix` is whole sentences, or empty."""

    where: Location | None
    message: str
    fix: str = ""
    severity: Literal["error", "warning", "note"] = "error"

    def __str__(self) -> str:
        message = self.message if self.severity == "error" else f"{self.severity}: {self.message}"
        lines = [f"{self.where or 'rulewright'}: {message}"]
        if self.where and self.where.source_line.strip() and self.severity != "note":
            lines += _excerpt(self.where)
        lines += [f"  {line}" for line in self.fix.splitlines()]
        return "\n".join(lines)

    def as_json(self) -> dict[str, object]:
        where = self.where
        return {
            "path": where and where.source.name,
            "line": where and where.line,
            "column": where and where.column,
            "severity": self.severity,
            "message": self.message,
            "fix": self.fix,
        }


def _excerpt(where: Location) -> list[str]:
    line = where.source_line.replace("\t", " ")
    start = 0 if where.column < _SHOWN_WIDTH else where.column - _SHOWN_WIDTH // 2
    shown = "".join(c if c.isprintable() else " " for c in line[start : start + _SHOWN_WIDTH])
    return [f"    {shown}", f"    {' ' * (where.column - 1 - start)}^"]


class RulewrightError(Exception):
    """One or more problems in an author's files or inputs.

    With none, it stands for a problem that has been reported already.
    """

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def fail(where: Location | None, message: str, fix: str = "") -> NoReturn:
    raise RulewrightError(Problem(where, message, fix))


class Problems:
    """Gathers problems so that one run can report them all."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, str], Problem] = {}
        self._listeners: list[list[Problem]] = []

    def add(self, *problems: Problem) -> None:
        for heard in self._listeners:
            heard += problems
        for problem in problems:
            # Games that share a rule each have a note on it, in figures of their own.
            about = "" if problem.severity == "note" and problem.where else problem.message
            self._found.setdefault((str(problem.where), about), problem)

    def error(self, where: Location | None, message: str, fix: str = "") -> None:
        self.add(Problem(where, message, fix))

    def warn(self, where: Location | None, message: str, fix: str = "") -> None:
        self.add(Problem(where, message, fix, "warning"))

    @contextmanager
    def collecting(self) -> Iterator[None]:
        """Notes the problems that the block raises, and carries on after it."""
        try:
            yield
        except RulewrightError as error:
            self.add(*error.problems)

    @contextmanager
    def overheard(self) -> Iterator[list[Problem]]:
        """All that the block adds, even what had been found before."""
        self._listeners.append([])
        try:
            yield self._listeners[-1]
        finally:
            self._listeners.pop()

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self if problem.severity == "error"]

    @property
    def warnings(self) -> list[Problem]:
        return [problem for problem in self if problem.severity == "warning"]

    @property
    def notes(self) -> list[Problem]:
        """What is worth knowing but is not wrong, such as a rule that is only partly checked."""
        return [problem for problem in self if problem.severity == "note"]

    def raise_errors(self) -> None:
        if errors := self.errors:
            raise RulewrightError(*errors)

    def __iter__(self) -> Iterator[Problem]:
        return iter(sorted(self._found.values(), key=_reading_order))


def _reading_order(problem: Problem) -> tuple[str, int, int]:
    where = problem.where
    return (str(where.source.path), where.line, where.column) if where else ("", 0, 0)


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` is probably a misspelling of."""
    by_folded = {choice.casefold(): choice for choice in choices}
    close = difflib.get_close_matches(word.casefold()[:100], by_folded, n=1)
    return by_folded[close[0]] if close else None


def did_you_mean(word: str, choices: Iterable[object]) -> str:
    """A fix for an unknown word: the nearest choice or, failing that, the choices."""
    names = [str(choice) for choice in choices]
    if close := nearest(word, names):
        return f'Did you mean "{close}"?'
    more = ", …" if len(names) > _LISTED_CHOICES else "."
    return f"Choose from: {', '.join(names[:_LISTED_CHOICES])}{more}" if names else ""
