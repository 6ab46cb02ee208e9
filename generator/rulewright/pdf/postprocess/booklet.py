"""A book's pages, two to a side, in the order for folding and stapling.

Each page becomes a drawing that its side shows, and its tags, links and bookmarks follow it.
"""

from typing import Any, NamedTuple

import pydyf

from rulewright.pdf.postprocess.merging import object_at, pages_of


class _PlacedPage(NamedTuple):
    side: Any
    left: float
    drawing: Any


def sides(pages: int) -> list[tuple[int, int]]:
    """The left and right page of each printed side, from 0. Those past the end are blank."""
    last = pages + -pages % 4 - 1
    return [(n, last - n) if n % 2 else (last - n, n) for n in range((last + 1) // 2)]


def impose(pdf: Any) -> None:
    """Rearranges a finished `pydyf.PDF`."""
    pages = pages_of(pdf)
    objects = list(pdf.objects)
    *_, width, height = pages[0]["MediaBox"]
    pdf.pages["Kids"], pdf.pages["Count"] = pydyf.Array(), 0
    places: dict[bytes, _PlacedPage] = {}
    for pair in sides(len(pages)):
        contents, drawings = pydyf.Stream(), pydyf.Dictionary()
        pdf.add_object(contents)
        side = pydyf.Dictionary({"Type": "/Page", "Parent": pdf.pages.reference, "Tabs": "/S"})
        side["MediaBox"] = pydyf.Array([0, 0, 2 * width, height])
        side["Contents"], side["Annots"] = contents.reference, pydyf.Array()
        side["Resources"] = pydyf.Dictionary({"XObject": drawings})
        pdf.add_page(side)
        for left, number in zip((0, width), pair, strict=True):
            if number < len(pages):
                page = pages[number]
                drawing = _as_drawing(pdf, page, left)
                places[page.reference] = _PlacedPage(side, left, drawing)
                drawings[f"page{number}"] = drawing.reference
                contents.draw_x_object(f"page{number}")
                for reference in page.get("Annots", ()):
                    rectangle = object_at(pdf, reference)["Rect"]
                    rectangle[0] += left
                    rectangle[2] += left
                    side["Annots"].append(reference)
                page.clear()
    for item in objects:
        _follow(item, places)
    preferences = {"Duplex": "/DuplexFlipShortEdge", "PrintScaling": "/None"}
    pdf.catalog["ViewerPreferences"].update(preferences)


def _as_drawing(pdf: Any, page: Any, left: float) -> Any:
    drawing = object_at(pdf, page["Contents"])
    drawing.extra.update(Type="/XObject", Subtype="/Form", BBox=page["MediaBox"])
    drawing.extra.update(Resources=page["Resources"], StructParents=page["StructParents"])
    drawing.extra["Matrix"] = pydyf.Array([1, 0, 0, 1, left, 0])
    return drawing


def _follow(item: Any, places: dict[bytes, _PlacedPage]) -> None:
    """Points whatever names a page at the side that now shows it."""
    if isinstance(item, list):
        if item[1:2] == ["/XYZ"]:
            place = places[item[0]]
            item[0], item[2] = place.side.reference, item[2] + place.left
        for inner in item:
            _follow(inner, places)
    elif isinstance(item, dict) and "Pg" in item:
        place = places[item["Pg"]]
        item["Pg"] = place.side.reference
        within = {"Type": "/MCR", "Pg": item["Pg"], "Stm": place.drawing.reference}
        for number, kid in enumerate(item.get("K", ())):
            if isinstance(kid, int):
                item["K"][number] = pydyf.Dictionary({**within, "MCID": kid})
    elif isinstance(item, dict):
        for inner in item.values():
            _follow(inner, places)
