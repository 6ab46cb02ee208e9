"""Gives form fields their own drawings, so that every viewer shows the same thing.

Left to themselves, viewers draw a ticked box as empty or lose the letters outside Latin-1.
"""

import re
from xml.etree.ElementTree import Element

import pydyf
from weasyprint import Document

from rulewright.pdf.postprocess.objects import object_at
from rulewright.pdf.render import measuring

# For each character, its glyph's number and its width in ems.
Glyphs = dict[str, tuple[int, float]]

_FONT_AND_SIZE = re.compile(rb"/(\S+) ([\d.]+) Tf")
_MULTILINE = 1 << 12
_PADDING = 2
_LEADING = 1.2
_CENTRED = 1
_LONGEST = 1_200
_LONGEST_WORD = 40
_MOST_LINES = 20
# In CSS pixels: 4.5 points. A number in a small box is left to shrink further.
_SMALLEST_TYPE = 6
_FEW_LETTERS = 6


def print_what_no_field_can_hold(root: Element, glyphs: Glyphs) -> None:
    """A field has one font and stays on one page, so other text is printed in its place."""
    areas = _areas(root)
    for field in (*root.iter("input"), *root.iter("textarea")):
        text = _value(field)
        if (
            len(text) > _LONGEST
            or any(len(word) > _LONGEST_WORD for word in text.split())
            or text.count("\n") > _MOST_LINES
            or set(text) - {"\n"} - glyphs.keys()
        ):
            _print(field, areas.get(field))


def print_what_is_cramped(document: Document, glyphs: Glyphs) -> bool:
    """A field of one line could hold it only in type too small to read. Gives whether any was."""
    cramped = {
        box.element
        for page in document.pages
        for box in measuring.boxes_on(page)
        if box.element_tag == "input"
        and box.element.get("type") == "text"
        and len(text := _value(box.element).replace("\n", " ")) > _FEW_LETTERS
        and _width(text, glyphs) * _SMALLEST_TYPE > box.width
    }
    for field in cramped:
        _print(field)
    return bool(cramped)


def print_areas(root: Element) -> bool:
    """Prints the text of each field of many lines, which can't be divided. Gives whether any."""
    written = {field: area for field, area in _areas(root).items() if _value(field)}
    for field, area in written.items():
        _print(field, area)
    return bool(written)


def _value(field: Element) -> str:
    return field.get("value") or field.text or ""


def _areas(root: Element) -> dict[Element, Element]:
    """What holds each field of many lines, with the empty lines that give it its height."""
    areas = root.iterfind(".//*[@class='sheet-area']")
    return {field: area for area in areas for field in area.findall("textarea")}


def _print(field: Element, area: Element | None = None) -> None:
    field.tag, field.text, field.attrib = "div", _value(field), {"class": "sheet-written"}
    if area is not None:
        area[:], area.attrib = [field], {"class": "sheet-line"}


def finish(pdf: pydyf.PDF, glyphs: Glyphs) -> None:
    form = pdf.catalog.get("AcroForm")
    if not form:
        return
    del form["NeedAppearances"]
    dingbats = {"Type": "/Font", "Subtype": "/Type1", "BaseFont": "/ZapfDingbats"}
    object_at(pdf, object_at(pdf, form["DR"])["Font"])["ZaDb"] = pydyf.Dictionary(dingbats)
    widgets: list[pydyf.Dictionary] = [
        o for o in pdf.objects if isinstance(o, dict) and "TU" in o and "Rect" in o
    ]
    for widget in widgets:
        left, top, right, bottom = widget["Rect"]
        widget["Rect"] = pydyf.Array([left, bottom, right, top])
        width, height = right - left, top - bottom
        drawing = _drawing(pdf, form, width, height)
        if widget["FT"] == "/Tx":
            _write(drawing, widget, glyphs, width, height)
            widget["AP"] = pydyf.Dictionary({"N": drawing.reference})
            continue
        (state,) = widget["AP"]["N"]
        _tick(drawing, width, height)
        off = _drawing(pdf, form, width, height)
        widget["AP"]["N"] = pydyf.Dictionary({state: drawing.reference, "Off": off.reference})
        # For a viewer that is asked to draw every field afresh: "4" is a tick in ZapfDingbats.
        widget["MK"] = pydyf.Dictionary({"CA": pydyf.String("4")})
        widget["DA"] = pydyf.String("/ZaDb 0 Tf 0 g")
        if "Parent" in widget:
            # One button of a group is not a field of its own.
            form["Fields"].remove(widget.reference)
            del widget["T"], widget["FT"]


def _drawing(pdf: pydyf.PDF, form: pydyf.Dictionary, width: float, height: float) -> pydyf.Stream:
    box = pydyf.Array([0, 0, width, height])
    extra = {"Type": "/XObject", "Subtype": "/Form", "BBox": box, "Resources": form["DR"]}
    stream = pydyf.Stream(extra=extra)
    pdf.add_object(stream)
    return stream


def _tick(drawing: pydyf.Stream, width: float, height: float) -> None:
    drawing.set_line_width(width / 7)
    drawing.set_line_cap(1)
    drawing.set_line_join(1)
    drawing.move_to(0.2 * width, 0.5 * height)
    drawing.line_to(0.42 * width, 0.24 * height)
    drawing.line_to(0.82 * width, 0.8 * height)
    drawing.stroke()


def _write(
    drawing: pydyf.Stream, widget: pydyf.Dictionary, glyphs: Glyphs, width: float, height: float
) -> None:
    """Draws the field's value, as small as it must be to fit."""
    appearance = widget["DA"].string
    (font, written_size), text = _FONT_AND_SIZE.findall(appearance)[0], widget["V"].string
    size, room = float(written_size), width - 2 * _PADDING
    multiline = widget.get("Ff", 0) & _MULTILINE
    # A field that is about square is a number's box or a cell of a track.
    centred = not multiline and width < 2.5 * height
    if centred:
        widget["Q"] = _CENTRED
    while True:
        lines = _wrapped(text, glyphs, room / size) if multiline else [text]
        widest = max(_width(line, glyphs) for line in lines) * size
        if widest <= max(room, size) and len(lines) * size * _LEADING <= max(height, 1):
            break
        size *= 0.95
    # Size 0 has a viewer shrink a long line to fit its field.
    widget["DA"] = pydyf.String(f"/{font.decode()} {size if multiline else 0:g} Tf 0 g")
    baseline = height - size if multiline else height / 2 - size / 3
    drawing.stream.append(b"/Tx BMC")
    drawing.begin_text()
    drawing.set_font_size(font.decode(), size)
    for line in lines:
        left = (width - widest) / 2 if centred else _PADDING
        drawing.set_text_matrix(1, 0, 0, 1, left, baseline)
        drawing.show_text("<" + "".join(f"{glyphs[c][0]:04x}" for c in line) + ">")
        baseline -= size * _LEADING
    drawing.end_text()
    drawing.end_marked_content()


def _width(text: str, glyphs: Glyphs) -> float:
    return sum(glyphs[character][1] for character in text)


def _wrapped(text: str, glyphs: Glyphs, room: float) -> list[str]:
    lines = []
    for paragraph in text.split("\n"):
        line, *words = paragraph.split(" ")
        for word in words:
            if _width(f"{line} {word}", glyphs) > room:
                lines.append(line)
                line = word
            else:
                line += f" {word}"
        lines.append(line)
    return lines
