"""Reading a PDF's page as the marks that it leaves on paper: text, shapes and pictures."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from pikepdf import (
    Array,
    ContentStreamInlineImage,
    ContentStreamInstruction,
    Dictionary,
    Matrix,
    Name,
    Object,
    Operator,
    Page,
    Rectangle,
    String,
    parse_content_stream,
)

Instruction = ContentStreamInstruction | ContentStreamInlineImage

_FILLS = {"f", "F", "f*", "B", "B*", "b", "b*"}
_STROKES = {"S", "s", "B", "B*", "b", "b*"}
_COLOURS = {"g", "rg", "k", "sc", "scn"}
# In ems: how far letters reach above and below their line.
_ASCENT, _DESCENT = 0.72, 0.18


class Box(NamedTuple):
    """In points, from the foot of the page."""

    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def of(cls, box: Object) -> "Box":
        corners = Rectangle(Array(box.as_list()))
        return cls(corners.llx, corners.lly, corners.urx, corners.ury)

    @classmethod
    def around(cls, points: Sequence[tuple[float, float]]) -> "Box":
        xs, ys = zip(*points, strict=True) if points else ((0,), (0,))
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def corners(self) -> list[tuple[float, float]]:
        return [(x, y) for x in (self.left, self.right) for y in (self.bottom, self.top)]

    @property
    def size(self) -> tuple[float, float]:
        return self.right - self.left, self.top - self.bottom

    def under(self, matrix: Matrix) -> "Box":
        return Box.around([matrix.transform(corner) for corner in self.corners])

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.bottom - by, self.right + by, self.top + by)

    def within(self, other: "Box") -> "Box":
        left, bottom = max(self.left, other.left), max(self.bottom, other.bottom)
        right, top = min(self.right, other.right), min(self.top, other.top)
        return Box(left, bottom, max(left, right), max(bottom, top))

    def meets(self, other: "Box") -> bool:
        return min(self.within(other).size) > 0


@dataclass(frozen=True)
class _Pen:
    """The graphics state."""

    clip: Box
    matrix: Matrix = field(default_factory=Matrix)
    # One number is a grey, three are RGB and four CMYK. None is a pattern.
    fill: tuple[float, ...] = (0,)
    stroke: tuple[float, ...] = (0,)
    line_width: float = 1
    # The keys of the graphics state that now let what is beneath show through.
    see_through: frozenset[str] = frozenset()
    font: Object | None = None
    font_size: float = 0
    leading: float = 0
    letter_spacing: float = 0


@dataclass(frozen=True)
class Mark:
    kind: Literal["text", "shape", "picture", "gradient"]
    # What can be seen of it.
    box: Box
    colours: tuple[tuple[float, ...], ...]
    is_transparent: bool
    # The place of its instruction in the page, and then in each form that the page draws.
    path: tuple[int, ...]
    matrix: Matrix
    # A text's font, or a picture with its name.
    source: Object | None = None
    name: str = ""


def instruction(operator: str, *operands: float | Object) -> ContentStreamInstruction:
    return ContentStreamInstruction(list(operands), Operator(operator))


def marks_on(page: Page) -> list[Mark]:
    """In the order in which they are painted."""
    marks = _Reader(page.obj, _Pen(Box.of(page.mediabox)), (), False).marks()
    return [mark for mark in marks if min(mark.box.size) > 0]


class _Reader:
    """Goes through a page, or a form."""

    def __init__(self, holder: Object, pen: _Pen, path: tuple[int, ...], is_faded: bool) -> None:
        self._holder, self._pen, self._path, self._is_faded = holder, pen, path, is_faded
        self._saved: list[_Pen] = []
        self._points: list[tuple[float, float]] = []
        self._clips = False
        self._line = self._text = Matrix()
        self._widths: dict[str, Callable[[bytes], list[float]]] = {}

    def marks(self) -> Iterator[Mark]:
        for place, step in enumerate(parse_content_stream(self._holder)):
            operator, operands = str(step.operator), list(step.operands)
            path = (*self._path, place)
            if isinstance(step, ContentStreamInlineImage):
                yield self._mark("picture", Box(0, 0, 1, 1).under(self._pen.matrix), path)
            elif operator in ("Tj", "TJ", "'", '"'):
                if operator in ("'", '"'):
                    self._move(0, -self._pen.leading)
                yield self._show(step.operands[-1], path)
            elif operator in _FILLS or operator in _STROKES or operator == "n":
                yield from self._paint(operator, path)
            elif operator == "sh":
                yield self._mark("gradient", self._pen.clip, path)
            elif operator == "Do":
                yield from self._draw(str(operands[0]), path)
            else:
                self._set(operator, list(step.operands))

    def _resource(self, kind: str, name: Object | str) -> Object:
        return self._holder.Resources[kind][str(name)]

    def _mark(
        self, kind: Literal["text", "shape", "picture", "gradient"], box: Box, path: tuple[int, ...]
    ) -> Mark:
        pen = self._pen
        is_transparent = self._is_faded or bool(pen.see_through - {"/CA"})
        colours = (pen.fill,) if kind == "text" else ()
        return Mark(kind, box.within(pen.clip), colours, is_transparent, path, pen.matrix)

    def _set(self, operator: str, operands: list[Object]) -> None:
        pen = self._pen
        numbers = [float(each) for each in operands if not isinstance(each, Object)]
        match operator:
            case "q":
                self._saved.append(pen)
            case "Q":
                pen = self._saved.pop()
            case "cm":
                pen = replace(pen, matrix=Matrix(*numbers) @ pen.matrix)
            case "w":
                pen = replace(pen, line_width=numbers[0])
            case "gs":
                state = self._resource("/ExtGState", operands[0])
                pen = replace(pen, see_through=pen.see_through - set(state.keys()) | fading(state))
            case "m" | "l" | "c" | "v" | "y":
                points = zip(numbers[::2], numbers[1::2], strict=True)
                self._points += [pen.matrix.transform(point) for point in points]
            case "re":
                x, y, width, height = numbers
                self._points += Box(x, y, x + width, y + height).under(pen.matrix).corners
            case "W" | "W*":
                self._clips = True
            case "BT" | "Tm":
                self._line = self._text = Matrix(*numbers)
            case "Td" | "TD":
                self._move(*numbers)
                pen = replace(pen, leading=-numbers[1]) if operator == "TD" else pen
            case "T*":
                self._move(0, -pen.leading)
            case "TL":
                pen = replace(pen, leading=numbers[0])
            case "Tc":
                pen = replace(pen, letter_spacing=numbers[0])
            case "Tf":
                pen = replace(pen, font=self._resource("/Font", operands[0]), font_size=numbers[0])
            case _ if operator in _COLOURS:
                pen = replace(pen, fill=tuple(numbers))
            case _ if operator.lower() in _COLOURS:
                pen = replace(pen, stroke=tuple(numbers))
        self._pen = pen

    def _move(self, x: float, y: float) -> None:
        self._line = self._text = Matrix(1, 0, 0, 1, x, y) @ self._line

    def _show(self, shown: Object, path: tuple[int, ...]) -> Mark:
        pen, at, end = self._pen, 0.0, 0.0
        assert pen.font is not None
        key = str(pen.font.objgen)
        if key not in self._widths:
            self._widths[key] = _measurer(pen.font)
        start = None
        for item in shown.as_list() if isinstance(shown, Array) else [shown]:
            if isinstance(item, String):
                for width in self._widths[key](bytes(item)):
                    start = at if start is None else start
                    end = at + width / 1000 * pen.font_size
                    at = end + pen.letter_spacing
            else:
                at -= float(item) / 1000 * pen.font_size
        box = Box(start or 0, -_DESCENT * pen.font_size, end, _ASCENT * pen.font_size)
        mark = self._mark("text", box.under(self._text @ pen.matrix), path)
        self._text = Matrix(1, 0, 0, 1, at, 0) @ self._text
        return replace(mark, source=pen.font)

    def _paint(self, operator: str, path: tuple[int, ...]) -> Iterator[Mark]:
        pen, box = self._pen, Box.around(self._points)
        fills, strokes = operator in _FILLS, operator in _STROKES
        if fills or strokes:
            reach = strokes * pen.line_width * math.hypot(pen.matrix.a, pen.matrix.b)
            mark = self._mark("shape", box.grown(reach), path)
            unused = {key for key, used in (("/ca", fills), ("/CA", strokes)) if not used}
            yield replace(
                mark,
                colours=(pen.fill,) * fills + (pen.stroke,) * strokes,
                is_transparent=self._is_faded or bool(pen.see_through - unused),
            )
        if self._clips:
            self._pen = replace(pen, clip=pen.clip.within(box))
        self._points, self._clips = [], False

    def _draw(self, name: str, path: tuple[int, ...]) -> Iterator[Mark]:
        pen, drawn = self._pen, self._resource("/XObject", name)
        mark = self._mark("picture", Box(0, 0, 1, 1).under(pen.matrix), path)
        if drawn.Subtype == Name.Image:
            is_transparent = mark.is_transparent or "/SMask" in drawn
            yield replace(mark, source=drawn, name=name, is_transparent=is_transparent)
            return
        matrix = (Matrix(drawn.Matrix) if "/Matrix" in drawn else Matrix()) @ pen.matrix
        clip = pen.clip.within(Box.of(drawn.BBox).under(matrix))
        inner = replace(pen, matrix=matrix, clip=clip)
        yield from _Reader(drawn, inner, path, mark.is_transparent).marks()


def fading(state: Object) -> set[str]:
    """The keys of a graphics state that let what is beneath show through."""
    keys = {key for key in ("/ca", "/CA") if key in state and float(state[key]) < 1}
    if isinstance(state.get("/SMask"), Dictionary):
        keys.add("/SMask")
    if "/BM" in state and Name.Normal != state.BM:
        keys.add("/BM")
    return keys


def _measurer(font: Object) -> Callable[[bytes], list[float]]:
    """What gives the width of each letter of a string, in thousandths of an em."""
    if "/DescendantFonts" not in font:
        first = int(font.get("/FirstChar", 0))
        simple = dict(enumerate(map(float, font.get("/Widths", Array()).as_list()), first))
        return lambda text: [simple.get(code, 0) for code in text]
    face, widths = font.DescendantFonts[0], dict[int, float]()
    listed = iter(face.get("/W", Array()).as_list())
    for start in listed:
        after = next(listed)
        if isinstance(after, Array):
            widths.update(enumerate(map(float, after.as_list()), int(start)))
        else:
            widths.update(dict.fromkeys(range(int(start), int(after) + 1), float(next(listed))))
    usual = float(face.get("/DW", 1000))
    return lambda text: [
        widths.get(int.from_bytes(text[at : at + 2]), usual) for at in range(0, len(text), 2)
    ]
