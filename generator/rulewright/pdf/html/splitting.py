"""Dividing a long document at the start of a page, since a layout takes megabytes for each page."""

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from rulewright.pdf.html import markup

# In elements: a part of this weight takes about 200 MB to lay out.
MOST_WEIGHT = 7_000
_LETTERS_PER_ELEMENT = 80
# The weight of a small page of plain text.
_LIGHT_PAGE = 30


def divide(main: Element) -> list[list[Element]]:
    """The children of `main`, each of which starts a page, in runs."""
    pieces = [piece for child in main for piece in _pieces(child)]
    # A later run can't move its cards ahead of an earlier one's pages.
    return runs if len(runs := _runs(pieces)) == 1 else _runs(two_sided_first(pieces))


def two_sided_first(elements: Iterable[Element]) -> list[Element]:
    """Then the fronts of cards are on odd pages, with no blank page to put them there."""
    return sorted(elements, key=lambda each: each.get("data-side") not in ("front", "back"))


def starting_after(pages: int) -> str:
    """CSS that carries the numbering on, and starts on the side of the spread that comes next."""
    side = "verso" if pages % 2 else "recto"
    return f"@page :first {{ counter-reset: page {pages + 1} }} html {{ break-before: {side} }}"


def on_its_side(run: list[Element], pages: int) -> list[Element]:
    """Parts and fronts of cards go on odd pages, but WeasyPrint never starts with a blank one."""
    for name, blank in (("rw-front", "rw-cards"), ("rw-recto", "rw-blank")):
        if pages % 2 and run and name in markup.classes(run[0]):
            return [Element("div", {"class": blank}), *run]
    return run


def page_digits(runs: list[list[Element]]) -> int:
    """About how long the last page's number will be."""
    return max(len(str(sum(_weight(each) for run in runs for each in run) // _LIGHT_PAGE)), 2)


def _pieces(child: Element) -> Iterator[Element]:
    """Only a chapter that is too long by itself is cut."""
    first, *others = _runs(list(child)) if "data-title" in child.attrib else [list(child)]
    child[:] = first
    yield child
    for run in others:
        piece = Element(child.tag, {k: v for k, v in child.items() if k != "id"})
        piece.extend(run)
        yield piece


def _runs(elements: list[Element]) -> list[list[Element]]:
    runs: list[list[Element]] = [[]]
    taken = 0
    for element in elements:
        weight = _weight(element)
        # A heading stays with what follows it.
        if taken and taken + weight > MOST_WEIGHT and runs[-1][-1].tag not in markup.HEADINGS:
            runs.append([])
            taken = 0
        runs[-1].append(element)
        taken += weight
    return runs


def _weight(element: Element) -> int:
    return sum(1 for _ in element.iter()) + len("".join(element.itertext())) // _LETTERS_PER_ELEMENT
