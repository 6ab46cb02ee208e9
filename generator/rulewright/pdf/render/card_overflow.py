"""Carrying a cast member's card on to more cards, and putting all the cards in place again."""

import copy
import itertools
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from xml.etree.ElementTree import Element, SubElement

from weasyprint import Document

from rulewright.figures.sheets.card import CardGrid, Placed
from rulewright.pdf.html import markup
from rulewright.pdf.job import CastCard, Remark
from rulewright.pdf.postprocess import forms
from rulewright.pdf.render import blank_rows, measuring
from rulewright.pdf.render.card_excerpts import Excerpts

# Lays out a document that has only this card.
Trial = Callable[[Element], Document]

_FIRST_GUESS = 80
# A card that is within one part in this many of being full is full enough.
_NEAR = 16
# It stands on the card's border, and so takes no room from the text.
_COUNT = {"class": "card-count", "data-on-border": "true"}


def carry_on(
    main: Element,
    cards: Mapping[str, CastCard],
    crowded: set[str],
    lay_out: Callable[[], Document],
    glyphs: forms.Glyphs,
) -> None:
    """`crowded` has the ids of the faces to divide. `lay_out` reads `main` afresh each time."""

    def trial(side: Element, face: Element) -> Document:
        everything, main[:] = list(main), [Element(side.tag, side.attrib)]
        main[0].append(face)
        document, main[:] = lay_out(), everything
        return document

    for grid, sides in _sides_by_grid(main, cards).items():
        pieces = {face.attrib["id"]: [face] for side in sides for face in _faces(side)}
        for name in filter(crowded.__contains__, pieces):
            heading = cards[name.removesuffix("-back")].continued
            pieces[name] = _divide(pieces[name][0], heading, partial(trial, sides[0]), glyphs)
        fronts: list[Element] = []
        backs: list[Element | None] = []
        for name in filter(pieces.__contains__, cards):
            own, behind = pieces[name], pieces.get(f"{name}-back", [])
            total = max(len(own), len(behind))
            for number, (front, back) in enumerate(itertools.zip_longest(own, behind)):
                if front is None:
                    front = _headed(Excerpts(own[0]).bare(), cards[name].continued)
                for face, own_name in ((front, name), (back, f"{name}-back")):
                    if number and face is not None:
                        face.set("id", f"{own_name}+{number}")
                if total > 1:
                    # The first card must say that there are more, and a dropped pile be sortable.
                    count = SubElement(front, "p", _COUNT)
                    count.text = f"{number + 1}/{total}"
                fronts.append(front)
                backs.append(back)
        place = list(main).index(sides[0])
        main[place : place + len(sides)] = list(_paper(fronts, backs, grid, sides))


def shorten(main: Element, crowded: set[str]) -> Iterator[Remark]:
    """A deck's card can't carry on, but it can do without a rule's outcomes."""
    for card in [face for side in main for face in _faces(side) if face.get("id") in crowded]:
        for holder in card.findall(".//*[@data-optional]/.."):
            for optional in holder.findall("*[@data-optional]"):
                markup.remove(holder, optional)
            yield Remark("shortened", "", card.attrib["id"])


def _faces(side: Element) -> list[Element]:
    return side.findall("*[@data-card]")


def _sides_by_grid(main: Element, cards: Mapping[str, CastCard]) -> dict[CardGrid, list[Element]]:
    """A side of backs goes with the one before it."""
    found: dict[CardGrid, list[Element]] = {}
    sides: list[Element] = []
    for side in main:
        for face in _faces(side)[:1]:
            if card := cards.get(face.get("id", "")):
                sides = found.setdefault(card.grid, [])
        if "rw-cards" in markup.classes(side):
            sides.append(side)
    return found


def _divide(face: Element, heading: str, trial: Trial, glyphs: forms.Glyphs) -> list[Element]:
    blank_rows.remove_all(face)
    if face.find(".//input") is not None:
        forms.print_what_is_cramped(trial(face), glyphs)
    excerpts = Excerpts(face)

    def piece(start: int, count: int) -> Element:
        excerpt = excerpts.between(start, start + count)
        return _headed(excerpt, heading) if start else excerpt

    def fits(start: int, count: int) -> bool:
        return not measuring.crowded_cards(trial(piece(start, count)))

    pieces, start, count = [], 0, _FIRST_GUESS
    while left := excerpts.size - start:
        count = _most(partial(fits, start), count, left)
        if not count and forms.print_areas(face):
            return _divide(face, heading, trial, glyphs)
        # If a card has no room for even one word, more cards won't help.
        count = count or left
        end = start + count if count == left else excerpts.tidy_end(start, start + count)
        pieces.append(piece(start, end - start))
        start = end
    return pieces


def _most(fits: Callable[[int], bool], guess: int, limit: int) -> int:
    """About the most that fit. Each try is a layout, so it widens from the guess, then narrows."""
    fitting, too_many = 0, limit + 1
    count, step = guess, max(guess // _NEAR, 1)
    while fitting < limit and (too_many > limit or too_many - fitting > max(fitting // _NEAR, 1)):
        count = min(max(count, fitting + 1), too_many - 1)
        if fits(count):
            fitting = count
        else:
            too_many = count
        if too_many > limit:
            count += step
        else:
            count = (fitting + too_many) // 2 if fitting else max(count - step, count // 2)
        step *= 2
    return fitting


def _headed(card: Element, heading: str) -> Element:
    """The heading goes under the card's own, or at the top if a template has left that out."""
    line = Element("p", {"class": "card-continued"})
    line.text = heading
    for holder in card.iter():
        for place, child in enumerate(holder, 1):
            if "card-head" in markup.classes(child):
                holder.insert(place, line)
                return card
    card.insert(0, line)
    return card


def _paper(
    fronts: list[Element], backs: list[Element | None], grid: CardGrid, old: list[Element]
) -> Iterator[Element]:
    """Each new side has the cut marks and the note of an old one of its kind."""
    for first in range(0, len(fronts), grid.places):
        batch = slice(first, first + grid.places)
        behind = grid.place(backs[batch], backs=True)
        yield _side(old[0], "front" if behind else "only", grid.place([*fronts[batch]]))
        if behind:
            like = next(side for side in old if side.find("*[@data-card='back']") is not None)
            yield _side(like, "back", behind)


def _side(like: Element, kind: str, faces: list[Placed[Element]]) -> Element:
    side = Element(like.tag, like.attrib)
    if "data-side" in side.attrib:
        side.set("data-side", kind)
    for placed in faces:
        style = f"{placed.face.get('style')}; left: {placed.left}mm; top: {placed.top}mm"
        placed.face.set("style", style)
        side.append(placed.face)
    side.extend(copy.deepcopy(mark) for mark in like if "data-card" not in mark.attrib)
    return side
