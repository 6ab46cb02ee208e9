"""Filling each page of a book before the next is begun, so that a figure leaves no hole.

CSS has no figure that floats to the next page. So this stands in for the function by which
WeasyPrint makes one page, and changes what comes next until the page is full. Each try costs one
page's layout, whatever the length of the book.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, TypeAlias
from xml.etree.ElementTree import Element

from weasyprint import HTML
from weasyprint.css.properties import Dimension
from weasyprint.formatting_structure import boxes
from weasyprint.layout import LayoutContext
from weasyprint.layout import page as page_layout

from rulewright.pdf.html import markup
from rulewright.pdf.render.measuring import share_left_of

# On `main`, in a document whose pages are to be filled.
MARK = "data-filled"

# WeasyPrint's way to the box that comes next: the place of a child, and the way on within it.
Resume: TypeAlias = "dict[int, Resume] | None"
Undo = Callable[[], None]

# As shares of a page: a gap that is left alone, and one that is worth dividing a figure for.
_SMALL_GAP = 0.13
_LARGE_GAP = 0.21
_LEAST_GAIN = 0.02
# A picture is made no shorter than this share, and leaves room for a caption, or a heading too.
_SMALLEST_PICTURE = 0.18
_WORDS_AROUND = (0.06, 0.12)
_MOST_CHANGES = 5
_FIGURES = {"rw-figure", "rw-picture", "rw-preview", "rw-spanning", "sidebar"}
_BARRIERS = {"rw-page-break", "rw-column-break", "footnote"}
_BESIDE_TEXT = {"rw-left", "rw-right"}
_DIVIDED_LAST = {"rw-scene", "rw-stat-block"}
_NEVER_DIVIDED = {"rw-plot", "rw-picture", "card", "sheet-row", *_BESIDE_TEXT}

_weasyprints_page = page_layout.remake_page


class _Attempt(NamedTuple):
    page: boxes.PageBox
    resume: Resume
    # Where the next page takes up, unless a break was asked for: a chapter, and a child of it.
    chapter: boxes.BlockBox | None = None
    place: int = 0
    is_begun: bool = False
    gap: float = 0


class _Filler:
    def __init__(self, context: LayoutContext, root: boxes.BlockBox, html: HTML) -> None:
        self._context, self._root, self._html = context, root, html
        # Whole-page pictures leave the text. Each follows the page that has the element before it.
        self._plates: dict[Element, list[boxes.Box]] = {}
        self._plate_pages: dict[int, boxes.Box] = {}
        for chapter in _chapters(root):
            kept: list[boxes.Box] = []
            for child in chapter.children:
                if kept and "rw-plate" in _classes(child):
                    self._plates.setdefault(kept[-1].element, []).append(child)
                else:
                    kept.append(child)
            chapter.children = kept

    def page(self, index: int) -> tuple[boxes.PageBox, Resume]:
        is_plate = index in self._plate_pages
        page, resume = self._plate(index) if is_plate else self._filled(index)
        for box in page.descendants() if self._plates else ():
            for plate in self._plates.pop(box.element, ()):
                self._plate_pages[max([index, *self._plate_pages]) + 1] = plate
        # None would end the document.
        return page, {} if resume is None and index + 1 in self._plate_pages else resume

    def _plate(self, index: int) -> tuple[boxes.PageBox, Resume]:
        """A document of its own makes the page, and the text is then taken up where it was."""
        context, makers = self._context, self._context.page_maker
        resume, next_page, is_right, state, remake = waiting = makers[index]
        makers[index] = None, {"break": "any", "page": "plate"}, is_right, [*state[:3], []], remake
        floats, context.broken_out_of_flow = context.broken_out_of_flow, {}
        alone = self._root.copy_with_children([self._plate_pages[index]])
        page, _ = _weasyprints_page(index, context, alone, self._html)
        context.broken_out_of_flow, makers[index] = floats, waiting
        *_, counted, remake = makers[index + 1]
        makers[index + 1] = resume, next_page, not is_right, [*counted[:3], state[3]], remake
        return page, resume

    def _filled(self, index: int) -> tuple[boxes.PageBox, Resume]:
        make = partial(self._attempt, index, dict(self._context.broken_out_of_flow))
        best = last = make()
        held: list[boxes.Box] = []
        for _ in range(_MOST_CHANGES):
            for undo in _remedies(best, held) if best.gap > _SMALL_GAP else ():
                last = make()
                if last.gap < best.gap - _LEAST_GAIN:
                    best = last
                    break
                undo()
            else:
                break
        if _send_on_last_heading(best) or last is not best:
            # Boxes are shared between tries, so only the last one made is sound.
            last = make()
        _bring_back(best, held)
        return last.page, last.resume

    def _attempt(self, index: int, floats: dict[boxes.Box, object]) -> _Attempt:
        self._context.broken_out_of_flow = dict(floats)
        page, resume = _weasyprints_page(index, self._context, self._root, self._html)
        if page.page_type.blank or self._context.page_maker[index + 1][1]["break"] != "any":
            return _Attempt(page, resume)
        box, way = self._root, resume
        while way and not _is_chapter(box):
            place, way = next(iter(way.items()))
            box = box.children[place]
        if not _is_chapter(box):
            return _Attempt(page, resume)
        place, way = next(iter((way or {0: None}).items()))
        return _Attempt(page, resume, box, place, way is not None, share_left_of(page))


def _remedies(attempt: _Attempt, held: list[boxes.Box]) -> Iterator[Undo]:
    """Makes each change that may fill the page, the least disturbing first."""
    children = attempt.chapter.children if attempt.chapter else []
    following = range(attempt.place, len(children))
    place = next((each for each in following if not _is_heading(children[each])), None)
    if place is None:
        return
    blocker = children[place]
    may_float = bool(_FIGURES & _classes(blocker)) and not _has_begun(attempt, blocker)
    near = _reach(children, place, lambda box: _is_heading(box) or bool(_FIGURES & _classes(box)))
    # Text that runs round a picture should stay with it.
    if _BESIDE_TEXT & _classes(blocker):
        yield from _shrink(blocker, attempt, _SMALLEST_PICTURE / 2)
    elif may_float and near > place and not _introduces(children[place - 1]):
        yield _float(children, place, near, held)
    if attempt.gap <= _LARGE_GAP:
        return
    whole = list(_kept_whole(blocker))
    if outer := [box for box in whole if not _DIVIDED_LAST & _classes(box)]:
        yield _restyle(outer, "break_inside", "auto")
    far = _reach(children, place, lambda box: False)
    # A heading with nothing else under it keeps its figure.
    if may_float and far > place and (near > place or not _is_heading(children[place - 1])):
        yield _float(children, place, far, held)
    if len(whole) > len(outer):
        yield _restyle(whole, "break_inside", "auto")
    yield from _shrink(blocker, attempt, _SMALLEST_PICTURE)


def _shrink(blocker: boxes.Box, attempt: _Attempt, smallest: float) -> Iterator[Undo]:
    pictures = [box for box in blocker.descendants() if isinstance(box, boxes.ReplacedBox)]
    for words in _WORDS_AROUND if pictures else ():
        if (share := attempt.gap - words) >= smallest:
            yield _restyle(pictures, "max_height", Dimension(share * attempt.page.height, "px"))


def _has_begun(attempt: _Attempt, blocker: boxes.Box) -> bool:
    return attempt.is_begun and any(
        b.element is blocker.element for b in attempt.page.descendants()
    )


def _reach(children: list[boxes.Box], place: int, stops: Callable[[boxes.Box], bool]) -> int:
    """The place of the last child that a figure may pass."""
    for later in range(place + 1, len(children)):
        if stops(children[later]) or _BARRIERS & _classes(children[later]):
            return later - 1
    return len(children) - 1


def _float(children: list[boxes.Box], place: int, to: int, held: list[boxes.Box]) -> Undo:
    before, held_before = list(children), list(held)
    held += [] if children[place] in held else [children[place]]
    children.insert(to, children.pop(place))

    def undo() -> None:
        children[:], held[:] = before, held_before

    return undo


def _bring_back(attempt: _Attempt, held: list[boxes.Box]) -> None:
    """The figures that were passed come as early as they can on the next page."""
    children = attempt.chapter.children if attempt.chapter else []
    place = attempt.place + attempt.is_begun
    while attempt.is_begun and place < len(children) and _leads_on(children[place - 1]):
        place += 1
    for figure in held:
        if figure in children[place:]:
            children.remove(figure)
            children.insert(place, figure)
            place += 1


def _send_on_last_heading(attempt: _Attempt) -> bool:
    """WeasyPrint forgets `break-after: avoid` before a float, and where columns start or end."""
    if not attempt.chapter or attempt.is_begun:
        return False
    first = attempt.place
    while first > 1 and _is_heading(attempt.chapter.children[first - 1]):
        first -= 1
    # Alone on its page, it has nowhere better to go.
    if first == attempt.place or attempt.gap > 1 - _LARGE_GAP:
        return False
    attempt.chapter.children[first].style["break_before"] = "page"
    return True


def _kept_whole(box: boxes.Box) -> Iterator[boxes.Box]:
    if not (box.element_tag == "tr" or _is_heading(box) or _NEVER_DIVIDED & _classes(box)):
        yield from [box] * (box.style["break_inside"] != "auto")
        for child in box.children:
            if not isinstance(child, boxes.LineBox):
                yield from _kept_whole(child)


def _restyle(chosen: list[boxes.Box], name: str, value: object) -> Undo:
    before = [(box, box.style[name]) for box in chosen]
    for box in chosen:
        box.style[name] = value

    def undo() -> None:
        for box, old in before:
            box.style[name] = old

    return undo


def _chapters(box: boxes.Box) -> Iterator[boxes.Box]:
    for child in box.children:
        yield from [child] if _is_chapter(child) else _chapters(child)


def _is_chapter(box: boxes.Box) -> bool:
    return "rw-chapter" in _classes(box)


def _classes(box: boxes.Box) -> set[str]:
    return set() if box.element is None else set(markup.classes(box.element))


def _is_heading(box: boxes.Box) -> bool:
    return box.element_tag in markup.HEADINGS


def _introduces(box: boxes.Box) -> bool:
    return box.element_tag == "p" and "".join(box.element.itertext()).rstrip().endswith(":")


def _leads_on(box: boxes.Box) -> bool:
    return _is_heading(box) or _introduces(box)


def _make_page(
    index: int, context: LayoutContext, root: boxes.BlockBox, html: HTML
) -> tuple[boxes.PageBox, Resume]:
    if not hasattr(context, "filler"):
        is_marked = html.etree_element.find(f".//main[@{MARK}]") is not None
        context.filler = _Filler(context, root, html).page if is_marked else None
    made: tuple[boxes.PageBox, Resume] = (
        context.filler(index) if context.filler else _weasyprints_page(index, context, root, html)
    )
    return made


page_layout.remake_page = _make_page
