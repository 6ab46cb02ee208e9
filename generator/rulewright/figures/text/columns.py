"""Rows of text lined up for a terminal."""

from collections.abc import Container, Iterator, Sequence


def columns(rows: Sequence[Sequence[str]], to_right: Container[int]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = enumerate(zip(row, widths, strict=True))
        yield "  ".join(c.rjust(w) if n in to_right else c.ljust(w) for n, (c, w) in cells).rstrip()
