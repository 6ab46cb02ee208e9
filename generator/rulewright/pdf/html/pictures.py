"""Pictures that have a page to themselves."""

from xml.etree.ElementTree import Element

from rulewright.pdf.html import markup


def take_frontispiece(chapter: Element) -> list[Element]:
    """Makes the chapter's plates, and takes out one that comes straight after its title."""
    plates = [_as_plate(child) for child in chapter if "rw-full-page" in markup.classes(child)]
    if not plates or chapter[1] is not plates[0]:
        return []
    markup.remove(chapter, plates[0])
    plates[0].tail = None
    return plates[:1]


def _as_plate(picture: Element) -> Element:
    markup.add_class(picture, "rw-plate")
    if words := picture.findall("span[@class]"):
        legend = Element("span", {"class": "rw-plate-words"})
        legend.extend(words)
        picture[:] = [*(child for child in picture if child not in words), legend]
    return picture
