"""Taking transparency out of a PDF, and leaving it looking the same.

Ghostscript alone would turn each such page into one picture, text and all. Here it draws only
the places where something shows through, and the text that lies on top stays text.
"""

import io
import math
import zlib

from pikepdf import Array, Dictionary, Name, Object, Page, Pdf, Stream
from PIL import Image

from rulewright.pdf.postprocess.editing import saved
from rulewright.pdf.printers.ghostscript import ghostscript, require_ghostscript
from rulewright.pdf.printers.marks import Box, Mark, fading, marks_on
from rulewright.pdf.printers.repainting import left_out, paint, repainted

# A whole number of dots to the point.
_DPI = 360


def flatten(pdf: Pdf, *, to_cmyk: bool) -> None:
    for page in pdf.pages:
        marks = marks_on(page)
        if troubling := [mark for mark in marks if _must_be_drawn(mark, to_cmyk)]:
            _patch(pdf, page, marks, troubling)
    for page in pdf.pages:
        _make_opaque(page.obj, set())


def _must_be_drawn(mark: Mark, to_cmyk: bool) -> bool:
    """The ink of a gradient or a pattern can be limited only once it is a picture."""
    if mark.is_transparent or () in mark.colours:
        return True
    if to_cmyk:
        return mark.kind == "gradient"
    is_cmyk_picture = mark.source is not None and mark.source.get("/ColorSpace") == Name.DeviceCMYK
    return is_cmyk_picture or any(len(colour) == 4 for colour in mark.colours)


def _patch(pdf: Pdf, page: Page, marks: list[Mark], troubling: list[Mark]) -> None:
    require_ghostscript("flattening transparent pictures and tints")
    places = [mark.box.grown(0.5) for mark in troubling]
    drawn = {mark.path for mark in troubling}
    on_top = [
        mark
        for number, mark in enumerate(marks)
        if mark.kind == "text"
        and mark.path not in drawn
        and any(mark.box.grown(3).meets(place) for place in places)
        and not any(_hides(later, mark) for later in marks[number + 1 :])
    ]
    lifted = {mark.path for mark in on_top}
    picture = _picture(pdf, page, repainted(pdf, page, left_out(on_top)), places)
    below = repainted(pdf, page, left_out([*troubling, *on_top]))
    above = repainted(pdf, page, left_out([mark for mark in marks if mark.path not in lifted]))
    paint(pdf, page, below, picture, above)


def _hides(later: Mark, text: Mark) -> bool:
    """Text comes up through a tint, such as a table's bar, so as to stay sharp and black."""
    is_tint = later.kind == "shape" and later.is_transparent
    return later.kind != "text" and not is_tint and later.box.meets(text.box)


def _picture(pdf: Pdf, page: Page, content: Stream, places: list[Box]) -> Stream:
    """A form that shows a picture of `content`, in these places only."""
    reach = Box.around([corner for place in places for corner in place.corners])
    area = Box(*map(math.floor, reach[:2]), *map(math.ceil, reach[2:]))
    with Pdf.new() as alone:
        only = alone.add_blank_page()
        only.obj.MediaBox = Array(area)
        paint(alone, only, alone.copy_foreign(content))
        png = ghostscript(saved(alone), "-sDEVICE=png16m", f"-r{2 * _DPI}", "-dDownScaleFactor=2")
    with Image.open(io.BytesIO(png)) as drawn:
        picture = pdf.make_stream(b"", Subtype=Name.Image, Width=drawn.width, Height=drawn.height)
        picture.write(zlib.compress(drawn.convert("RGB").tobytes()), filter=Name.FlateDecode)
    picture.ColorSpace, picture.BitsPerComponent = Name.DeviceRGB, 8
    clip = " ".join("{:.2f} {:.2f} {:.2f} {:.2f} re".format(*box[:2], *box.size) for box in places)
    width, height = area.size
    steps = f"{clip} W n {width} 0 0 {height} {area.left} {area.bottom} cm /Patch Do"
    resources = Dictionary(XObject=Dictionary(Patch=picture))
    return pdf.make_stream(steps.encode(), Subtype=Name.Form, BBox=Array(area), Resources=resources)


def _make_opaque(holder: Object, seen: set[tuple[int, int]]) -> None:
    """Nothing that is painted uses these any more, but a printer's check looks for them."""
    if "/Group" in holder:
        del holder.Group
    resources = holder.get("/Resources", Dictionary())
    if resources.is_indirect and resources.objgen in seen:
        return
    seen.add(resources.objgen)
    for _, state in resources.get("/ExtGState", Dictionary()).items():
        for key in fading(state):
            del state[key]
    for kind in ("/XObject", "/Pattern"):
        for _, drawn in resources.get(kind, Dictionary()).items():
            if "/SMask" in drawn:
                del drawn.SMask
            _make_opaque(drawn, seen)
