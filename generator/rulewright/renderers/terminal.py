"""Figures as lines of plain text, for the commands and the Python API."""

from collections.abc import Container, Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from rulewright.engine.exact.odds import Distribution
from rulewright.figures.text.numbers import exact, number, percent
from rulewright.figures.text.words import Words
from rulewright.game.model import Ruleset
from rulewright.language.values import as_text
from rulewright.source.secrecy import Secrecy

# `rulewright odds` shows none of these, and must not wait for them to load.
if TYPE_CHECKING:
    from rulewright.campaign.edition import Member
    from rulewright.figures.campaign.chronicle import ChronicleEntry
    from rulewright.figures.campaign.member import Portrait
    from rulewright.figures.examples.narration import Narration, NarrationLine

_BAR_WIDTH = 24
_WIDEST_FRACTION = 21
_INDENT = "  "


class TerminalRenderer:
    """It shows no pages, so it has a method for each figure that a command prints."""

    def __init__(self, words: Words) -> None:
        self.words = words

    def odds(self, found: Distribution, heading: str) -> Iterator[str]:
        chances, mean, words = found.chances, found.mean, self.words
        table = [[heading, *map(as_text, chances)]]
        table.append(["chance", *(percent(chance, words) for chance in chances.values())])
        if max(chance.denominator for chance in chances.values()) < 10 ** (_WIDEST_FRACTION // 2):
            table.append(["exactly", *map(exact, chances.values())])
        if mean is not None:
            table.append(["at least", *(percent(each, words) for each in found.at_least.values())])
        longest = max(chances.values())
        table.append(["", *(_bar(chance / longest) for chance in chances.values())])
        to_right = range(mean is None, len(table) - 1)
        yield from columns(list(zip(*table, strict=True)), to_right)
        if mean is not None:
            yield f"mean {number(mean, words)}"
        yield from self._cut_off(found)

    def mean(self, found: Distribution) -> Iterator[str]:
        assert found.mean is not None
        is_short = 1 < found.mean.denominator < 10 ** (_WIDEST_FRACTION // 2)
        exactly = f", exactly {exact(found.mean)}" if is_short else ""
        yield f"mean {number(found.mean, self.words)}{exactly}"
        yield from self._cut_off(found)

    def _cut_off(self, found: Distribution) -> Iterator[str]:
        if found.cut_off:
            rolls = f"1 in {int(1 / found.cut_off):,} rolls"
            yield f"Explosions were cut off at the explode limit, which affects at most {rolls}."

    def narration(self, told: "Narration", game: Ruleset) -> list[str]:
        from rulewright.figures.text.calc import as_plain

        def plain(line: "NarrationLine") -> str:
            if line.kind == "row":
                return f"{line.lead} {as_plain(line.result, game, self.words)}".lstrip()
            return line.text

        text = as_plain(told.text, game, self.words)
        result = self.words("figure.pair", name=told.outcome, value=text) if text else told.outcome
        after = [*map(plain, told.aftermath), *(effect.told for effect in told.effects)]
        return [*map(plain, told.lines), *filter(None, [result]), *after]

    def event(self, told: "ChronicleEntry", game: Ruleset) -> Iterator[str]:
        if told.title:
            yield told.title
        yield from (
            _INDENT + line for line in self.narration(told.narration, told.old_game or game)
        )

    def member(self, member: "Member", drawn: "Portrait") -> Iterator[str]:
        marks = _secret(member.secret) + ", retired" * member.retired
        yield f"{drawn.name} ({member.id}), {member.record.label}{marks}"
        yield from (_INDENT + line for line in _fields(drawn, member.retired_entries))


def columns(rows: Sequence[Sequence[str]], to_right: Container[int]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = enumerate(zip(row, widths, strict=True))
        yield "  ".join(c.rjust(w) if n in to_right else c.ljust(w) for n, (c, w) in cells).rstrip()


def _bar(share: Fraction) -> str:
    whole, eighths = divmod(max(1, round(float(share) * _BAR_WIDTH * 8)), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()


def _secret(secrecy: Secrecy, form: str = ", {}") -> str:
    if isinstance(secrecy, tuple):
        return form.format(f"secret, known to {' and '.join(secrecy)}")
    return form.format("secret") * secrecy


def _fields(drawn: "Portrait", retired: Container[tuple[str, ...]]) -> Iterator[str]:
    """With each record's id, which is what `play` takes."""
    for fact in drawn.facts:
        first, *more = "; ".join(fact.texts or ()).splitlines() or [""]
        yield f"{fact.label}{_secret(fact.secret, ' ({})')}: {first}"
        yield from (_INDENT + line for line in more)
    for holding in drawn.holdings:
        yield holding.label + _secret(holding.secret, " ({})")
        for held in holding.portraits:
            if held.name:
                marks = _secret(held.secret) + ", retired" * (held.path in retired)
                yield f"{_INDENT}{held.name} ({held.path[-1]}){marks}"
            indent = _INDENT * (2 if held.name else 1)
            yield from (indent + line for line in _fields(held, retired))
