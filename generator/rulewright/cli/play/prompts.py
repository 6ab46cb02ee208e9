"""Asking one question in a terminal, again and again until the answer will do."""

import sys
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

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
    words, numbered = words or {}, dict(enumerate(options, 1))
    click.echo(f"\n{question}")
    _show(numbered)
    if footer:
        click.echo(footer)

    def read(text: str) -> Answer:
        if not text and default:
            return default[1]
        if text.isdecimal() and len(text) < 9 and int(text) in numbered:
            return numbered[int(text)][1]
        wanted = text.casefold()
        if wanted in words:
            return words[wanted]
        found = {n: each for n, each in numbered.items() if wanted in each[0].casefold()}
        starting = {n: each for n, each in found.items() if each[0].casefold().startswith(wanted)}
        exact = {n: each for n, each in found.items() if each[0].casefold() == wanted}
        begun = [answer for word, answer in words.items() if word.startswith(wanted)]
        matches = [each[1] for each in (exact or starting or found).values()]
        matches = matches if exact else begun if begun and not starting else matches + begun
        if text and len(matches) == 1:
            return matches[0]
        if text and found:
            _show(found)
        fail(None, "type one of the numbers, or enough of a name to tell which")

    return ask(f"Which (Enter for {default[0]})" if default else "Which", read)


def _show(numbered: Mapping[int, tuple[str, object]]) -> None:
    for number, (label, _) in list(numbered.items())[:_MOST_SHOWN]:
        click.echo(f"{number:>4}  {label}")
    if (more := len(numbered) - _MOST_SHOWN) > 0:
        click.echo(f"      and {more} more. Type part of a name to find one.")
