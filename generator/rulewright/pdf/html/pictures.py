"""Pictures that have a page to themselves."""

from xml.etree.ElementTree import Element

from rulewright.pdf.html import markup


def take_frontispiece(chapter: Element) -> list[Element]:
    """One that comes straight after the title goes before the chapter."""
    if len(chapter) < 2 or "rw-full-page" not in markup.classes(chapter[1]):
        return []
    markup.remove(chapter, picture := chapter[1])
    picture.tail = None
    return [_as_plate(picture)]


def mark_plates(chapter: Element) -> None:
    """Each of the others gets a holder, which keeps its place while the text fills the page."""
    for place, picture in enumerate(chapter):
        if "rw-full-page" in markup.classes(picture):
            chapter[place] = Element("div", {"data-plate": ""})
            chapter[place].append(_as_plate(picture))


def _as_plate(picture: Element) -> Element:
    markup.add_class(picture, "rw-plate")
    if words := picture.findall("span[@class]"):
        legend = Element("span", {"class": "rw-legend"})
        legend.extend(words)
        picture[:] = [*(child for child in picture if child not in words), legend]
    return picture
