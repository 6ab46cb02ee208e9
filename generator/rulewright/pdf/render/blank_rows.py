"""Adding and removing a sheet's empty rows and lines, so that it just fills its last page.

A template marks what may go with `data-spare`, and with `data-more` how many copies may follow.
"""

import copy
import re
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from rulewright.pdf.html import markup

Heights = Mapping[Element, float]


def remove_all(holder: Element) -> bool:
    """Gives whether there were any."""
    spares = list(_marked(holder, "data-spare"))
    for parent, spare in spares:
        markup.remove(parent, spare)
    return bool(spares)


def height_of(sheet: Element, heights: Heights) -> float:
    return sum(heights.get(spare, 0) for spare in _outermost(sheet))


def give_up(sheet: Element, heights: Heights, wanted: float) -> float:
    """Removes spares, from the longest run of them each time. Gives the height that is saved."""
    parents = {spare: parent for parent, spare in _marked(sheet, "data-spare")}
    runs: dict[Element, list[Element]] = {}
    for spare in _outermost(sheet):
        runs.setdefault(parents[spare], []).append(spare)
    saved = 0.0
    while saved < wanted and any(runs.values()):
        parent = max(runs, key=lambda each: sum(heights.get(spare, 0) for spare in runs[each]))
        spare = runs[parent].pop()
        markup.remove(parent, spare)
        saved += heights.get(spare, 0)
    return saved


def take_up(sheet: Element, heights: Heights, room: float, *, only_lines: bool = False) -> bool:
    """Lists of records grow in turn, and then lines of text. Gives whether anything grew."""
    growing = [(parent, last) for parent, last in _marked(sheet, "data-more") if heights.get(last)]
    added = dict.fromkeys((last for _, last in growing), 0)
    for are_lines in (True,) if only_lines else (False, True):
        turns = [(p, last) for p, last in growing if are_lines != ("data-prefix" in last.attrib)]
        while turns:
            parent, last = turns.pop(0)
            if heights[last] <= room and added[last] < int(last.attrib["data-more"]):
                room -= heights[last]
                added[last] += 1
                parent.insert(list(parent).index(last) + added[last], _copy(last, added[last]))
                turns.append((parent, last))
    return any(added.values())


def _copy(last: Element, later: int) -> Element:
    """Its form fields are numbered on from those of the original."""
    new = copy.deepcopy(last)
    del new.attrib["data-more"]
    new.set("data-spare", "")
    if prefix := last.get("data-prefix"):
        following = re.sub(r"\d+(?=-$)", lambda number: str(int(number[0]) + later), prefix)
        for field in new.iterfind(".//*[@name]"):
            field.set("name", field.attrib["name"].replace(prefix, following, 1))
    return new


def _marked(holder: Element, mark: str) -> Iterator[tuple[Element, Element]]:
    return ((parent, child) for parent in holder.iter() for child in parent if mark in child.attrib)


def _outermost(holder: Element) -> Iterator[Element]:
    for child in holder:
        yield from [child] if "data-spare" in child.attrib else _outermost(child)
