"""A book's pages, two to a side, in the order for folding and stapling.

Each page becomes a drawing that its side shows, and its tags, links and bookmarks follow it.
"""

from typing import NamedTuple

from pikepdf import Array, Dictionary, Name, Object, Page, Rectangle

from rulewright.pdf.postprocess.editing import destinations, dictionaries, opened, saved


class _PlacedPage(NamedTuple):
    side: Object
    left: float
    drawing: Object


def sides(pages: int) -> list[tuple[int, int]]:
    """The left and right page of each printed side, from 0. Those past the end are blank."""
    last = pages + -pages % 4 - 1
    return [(n, last - n) if n % 2 else (last - n, n) for n in range((last + 1) // 2)]


def imposed(book: bytes, is_right_to_left: bool = False) -> bytes:
    with opened(book) as pdf:
        pages = list(pdf.pages)
        paper = Rectangle(pages[0].mediabox)
        places: dict[tuple[int, int], _PlacedPage] = {}
        for pair in sides(len(pages)):
            side = pdf.add_blank_page(page_size=(2 * paper.urx, paper.ury))
            side.obj.Tabs, side.obj.Annots = Name.S, Array()
            for left, number in zip(
                (0, paper.urx), pair[::-1] if is_right_to_left else pair, strict=True
            ):
                if number < len(pages):
                    places[pages[number].obj.objgen] = _place(pages[number], side, left)
        # Named destinations, then those of bookmarks, and the tags.
        for destination in destinations(pdf)[1::2]:
            _move_destination(destination, places[destination[0].objgen])
        for item in dictionaries(pdf):
            if "/Pg" in item:
                _move_tag(item, places[item.Pg.objgen])
            elif isinstance(target := item.get("/Dest"), Array):
                _move_destination(target, places[target[0].objgen])
        del pdf.pages[: len(pages)]
        pdf.Root.ViewerPreferences.Duplex = Name.DuplexFlipShortEdge
        pdf.Root.ViewerPreferences.PrintScaling = Name("/None")
        return saved(pdf)


def _place(page: Page, side: Page, left: float) -> _PlacedPage:
    drawing = page.as_form_xobject()
    drawing.Matrix, drawing.BBox = Array([1, 0, 0, 1, left, 0]), page.mediabox
    drawing.Resources, drawing.StructParents = page.obj.Resources, page.obj.StructParents
    # `add_overlay` would give it a random name, and so make two builds differ.
    name = side.add_resource(drawing, Name.XObject, Name.Right if left else Name.Left)
    side.contents_add(f"{name} Do\n".encode())
    for annotation in page.obj.get("/Annots", Array()).as_list():
        for edge in (0, 2):
            annotation.Rect[edge] = float(annotation.Rect[edge]) + left
        side.obj.Annots.append(annotation)
    return _PlacedPage(side.obj, left, drawing)


def _move_destination(destination: Object, place: _PlacedPage) -> None:
    destination[0], destination[2] = place.side, float(destination[2]) + place.left


def _move_tag(tag: Object, place: _PlacedPage) -> None:
    """A bare number marks something on the page itself, which is now within a drawing."""
    tag.Pg = place.side
    for number, kid in enumerate(tag.get("/K", Array()).as_list()):
        if isinstance(kid, int):
            tag.K[number] = Dictionary(Type=Name.MCR, Pg=place.side, Stm=place.drawing, MCID=kid)
