"""Figures and footnotes as an e-reader can show them: nothing is laid over anything else."""

import copy
import re
from xml.etree.ElementTree import Element

from rulewright.pdf.html.markup import add_class, add_style, classes, remove

# Of short cells, as many as a phone has room for.
_MOST_COLUMNS = 7
_FOR_THE_SITE = {"rw-fraction", "rw-shade", "footnote-backref"}


def for_readers(chapter: Element) -> None:
    for parent in list(chapter.iter()):
        for element in list(parent):
            own = classes(element)
            if "rw-die" in own:
                # Its pips and outline are drawn behind its number.
                element[:] = element.findall("span")
                element[0].text = element[0].text or "\N{EM SPACE}"
            elif "rw-shade" in own:
                shade = float(element.get("style", "0").rpartition(" ")[2])
                add_style(parent, f"background-color: rgba(128, 128, 128, {shade:g})")
            elif "card" in own:
                element.attrib.pop("style", None)
            if _FOR_THE_SITE.intersection(own):
                remove(parent, element)


def mark_footnotes(chapter: Element) -> None:
    """Readers show such a note over the page that refers to it."""
    for link in chapter.iter("a"):
        if "footnote-ref" in classes(link):
            link.attrib.update({"epub:type": "noteref", "role": "doc-noteref"})
    for notes in chapter.findall("div[@class='footnote']"):
        items = notes.findall("ol/li")
        for number, note in enumerate(items, 1):
            note.tag = "aside"
            note.attrib.update({"epub:type": "footnote", "role": "doc-footnote"})
            first = note[0] if len(note) and note[0].tag == "p" else note
            back = Element("a", href="#" + note.get("id", "").replace("fn", "fnref", 1))
            back.text, back.tail, first.text = f"{number}.", f" {first.text or ''}", None
            first.insert(0, back)
        notes[:] = items


def narrow_tables(chapter: Element) -> None:
    """A page can't scroll sideways, so a wide table becomes several, each with the rows' names."""
    for parent in list(chapter.iter()):
        for table in parent.findall("table"):
            cells = _columns_of(table)
            width = max((span.stop for span in cells.values()), default=0)
            if width > _MOST_COLUMNS - 2:
                add_class(table, "rw-crowded")
            if width <= _MOST_COLUMNS or table.find(".//table") is not None:
                continue
            named = [cells[cell] for cell in table.findall("tbody/tr/th[@scope='row']")]
            side = min(max((span.stop for span in named), default=1), _MOST_COLUMNS - 2)
            count = -((side - width) // (_MOST_COLUMNS - side))
            cuts = [side + (width - side) * n // count for n in range(count + 1)]
            shown = ({*range(side), *range(cuts[n], cuts[n + 1])} for n in range(count))
            pieces = [_only(table, columns) for columns in shown]
            for piece in pieces[:-1]:
                piece.tail = "\n"
            place = list(parent).index(table)
            parent[place : place + 1] = pieces


def _columns_of(table: Element) -> dict[Element, range]:
    found = {}
    for group in table:
        taken: set[tuple[int, int]] = set()
        for row, cells in enumerate(group.findall("tr")):
            column = 0
            for cell in cells:
                while (row, column) in taken:
                    column += 1
                found[cell] = range(column, column + int(cell.get("colspan", "1")))
                below = range(row + 1, min(row + int(cell.get("rowspan", "1")), len(group)))
                taken.update((lower, each) for lower in below for each in found[cell])
                column = found[cell].stop
    return found


def _only(whole: Element, columns: set[int]) -> Element:
    table = copy.deepcopy(whole)
    spans = _columns_of(table)
    for row in table.iterfind("*/tr"):
        for cell in list(row):
            count = len(columns.intersection(spans[cell]))
            if not count:
                row.remove(cell)
            elif "colspan" in cell.attrib:
                cell.set("colspan", str(count))
            if re.fullmatch(r"width: [\d.]+%", cell.get("style", "")):
                del cell.attrib["style"]
    return table
