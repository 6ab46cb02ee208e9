"""Making room for wide tables before a book is laid out, since a second layout is slow."""

from xml.etree.ElementTree import Element

from rulewright.pdf.html import markup

# Rough widths in millimetres, at the size of a table's type.
_LETTER = 1.6
_PADDING = 3.4
_GAP_BETWEEN_COLUMNS = 7
# A cell of running text is cramped with fewer letters than this to a line.
_COMFORTABLE = 20
_SMALLEST_SCALE = 0.6
_WIDE = {"rw-wide", "rw-preview", "rw-across"}


def fit(chapter: Element, room: float, columns: int) -> None:
    """A table that is too wide for its column spans the page; if need be, its type shrinks."""
    column = (room - _GAP_BETWEEN_COLUMNS * (columns - 1)) / columns
    for place, block in enumerate(chapter):
        spans = columns > 1 and bool(_WIDE.intersection(markup.classes(block)))
        for table in block.iter("table"):
            least, wanted = _widths(table)
            spans |= columns > 1 and wanted > column
            if least > room:
                scale = max(room / least, _SMALLEST_SCALE)
                markup.add_style(table, f"font-size: {scale * 0.85:.2f}em")
        if spans:
            # WeasyPrint ignores `column-span` on a table itself.
            chapter[place] = wrapper = Element("div", {"class": "rw-spanning"})
            wrapper.append(block)
            if chapter[place - 1].tag in ("h2", "h3", "h4"):
                markup.add_class(chapter[place - 1], "rw-spanning")


def _widths(table: Element) -> tuple[float, float]:
    """The least width that the table needs, and the width at which it reads well."""
    least: dict[int, int] = {}
    wanted: dict[int, int] = {}
    for row in table.iter("tr"):
        for place, cell in enumerate(row):
            if cell.get("colspan", "1") == "1":
                words = " ".join(cell.itertext()).split()
                longest = min(max(map(len, words), default=0), _COMFORTABLE)
                least[place] = max(least.get(place, 0), longest)
                whole = min(len(" ".join(words)), _COMFORTABLE) if len(words) > 4 else longest
                wanted[place] = max(wanted.get(place, 0), whole)
    return _across(least), _across(wanted)


def _across(letters: dict[int, int]) -> float:
    return sum(count * _LETTER + _PADDING for count in letters.values())
