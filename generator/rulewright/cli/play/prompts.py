"""Asking one question in a terminal, again and again until the answer will do."""

import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar

import click

from rulewright.support.problems import RulewrightError, fail

Answer = TypeVar("Answer")

# Of a longer list only so many are shown, until some letters narrow it down.
_MOST_SHOWN = 24


def is_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def ask(question: str, read: Callable[[str], Answer], default: str = "") -> Answer:
    """`read` raises the problem with an answer. It is given `default` for an empty one."""

    def checked(text: str) -> Answer:
        try:
            return read(text.strip())
        except RulewrightError as error:
            said = (f"{p.message[:1].upper()}{p.message[1:]}. {p.fix}" for p in error.problems)
            raise click.UsageError(" ".join(said).replace(".. ", ". ").strip()) from None

    answer: Answer = click.prompt(question, default, value_proc=checked, show_default=bool(default))
    return answer


def pick(
    question: str,
    options: Sequence[tuple[str, Answer]],
    *,
    default: tuple[str, Answer] | None = None,
    words: Mapping[str, Answer] | None = None,
    footer: str = "",
) -> Answer:
    """By its number, or some of its letters. `footer` tells of `words`, which are taken too."""
    menu = _Menu(options, words or {})
    click.echo(f"\n{question}")
    menu.show(range(len(options)))
    if footer:
        click.echo(footer)
    if default:
        return ask(f"Which (Enter for {default[0]})", lambda t: menu.read(t) if t else default[1])
    return ask("Which", menu.read)


class _Menu(Generic[Answer]):
    def __init__(self, options: Sequence[tuple[str, Answer]], words: Mapping[str, Answer]) -> None:
        self._options, self._words = options, words
        self._labels = [label.casefold() for label, _ in options]
        # Among 2, 4 and 6, a typed 2 can't also be the second.
        self._is_numbered = not any(label.lstrip("-−").isdecimal() for label in self._labels)

    def show(self, places: Sequence[int]) -> None:
        for place in places[:_MOST_SHOWN]:
            click.echo(f"{place + 1 if self._is_numbered else '':>4}  {self._options[place][0]}")
        if (more := len(places) - _MOST_SHOWN) > 0:
            click.echo(f"      and {more} more. Type part of a name to find one.")

    def read(self, text: str) -> Answer:
        wanted, places = text.casefold(), range(len(self._options))
        if wanted in self._words:
            return self._words[wanted]
        found = [n for n in places if self._is_numbered and wanted == str(n + 1)]
        found = found or [n for n in places if wanted == self._labels[n]]
        found = found or [n for n in places if _parts(wanted) == _parts(self._labels[n])]
        begun = []
        if text and not found and not text[0].isdigit():
            begun = [answer for word, answer in self._words.items() if word.startswith(wanted)]
            found = [n for n in places if self._labels[n].startswith(wanted)]
            found = found or [n for n in places if not begun and wanted in self._labels[n]]
        if len(matches := [*(self._options[n][1] for n in found), *begun]) == 1:
            return matches[0]
        self.show(found)
        if self._is_numbered:
            fail(None, "type one of the numbers, or enough of a name to tell which")
        fail(None, "type one of those that are listed")


def _parts(text: str) -> list[str]:
    """Dice may be typed in any order, with or without commas."""
    return sorted(text.replace(",", " ").replace("−", "-").split())
