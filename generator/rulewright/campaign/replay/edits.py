"""The events that change the cast with no rule: add, set, remove, retire and unretire."""

from dataclasses import replace

from rulewright.campaign.file.reading import Event
from rulewright.campaign.replay.cast import Cast, Place, read_value
from rulewright.campaign.secrets.marks import SECRET, Marks, Path
from rulewright.game.inputs import names_an_entry
from rulewright.language.types import Listing, ListOf, Record, Roster
from rulewright.source.nodes import Node
from rulewright.support.locations import Location
from rulewright.support.problems import did_you_mean, fail


def edit(cast: Cast, event: Event, marks: Marks) -> dict[Path, Node]:
    """Makes the change, and gives what it names, each with the node that says so."""
    named: dict[Path, Node] = {}
    for path, node, where in targets(event):
        if event.kind == "add" and "." not in path:
            cast.refuse_retired((path,), where, new=True)
            if path in cast.members:
                fail(where, f'"{path}" is in the cast already', 'Use "set" to change a field.')
            cast.join(path, node, marks)
            named[path,] = node
            continue
        if event.kind in _BY_PATH:
            place = cast.locate(path, where)
            _BY_PATH[event.kind](cast, place, where)
        else:
            place = cast.find(path, where, new=event.kind == "add", mark=event.kind == "set")
            (_add if event.kind == "add" else _set)(cast, place, node, where, marks)
        named[place.link] = node
    return named


def targets(event: Event) -> list[tuple[str, Node, Location]]:
    """Each path of the event, with its value and its place."""
    body = event.keys[event.kind]
    if event.kind in _BY_PATH:
        return [(node.text(), node, node.where) for node in listed(body)]
    return [(path, node, node.key_where) for path, node in body.entries().items()]


def listed(node: Node) -> list[Node]:
    """Where one thing may be written for a list of them."""
    return node.value if isinstance(node.value, list) else [node]


def _add(cast: Cast, place: Place, node: Node, where: Location, marks: Marks) -> None:
    path = ".".join(place.link)
    node = marks.taken_from(node, place.type, place.link, marks.said)
    if isinstance(place.holder, Roster):
        entries = cast.ids_in_play(place.link[:-1])
        if place.link[-1] in entries:
            fail(where, f"{path} is there already", 'Use "set" to change it, or choose another id.')
        _check_size(place.holder, len(entries) + 1, place.link[:-1], where)
        cast.put(place.link, cast.read_new(node, place.type))
    elif isinstance(place.type, ListOf):
        added = (read_value(item, place.type.item) for item in listed(node))
        earlier = cast.at(place.link)
        assert isinstance(earlier, tuple)
        items = (*earlier, *added)
        _check_size(place.type, len(items), place.link, where)
        cast.put(place.link, items)
    elif isinstance(place.type, Roster):
        fail(where, "the new entry needs an id", f"End the path with one: {path}.some_id")
    else:
        fail(where, f"{path} is not a list, so nothing can be added", 'Use "set" to change it.')


def _set(cast: Cast, place: Place, node: Node, where: Location, marks: Marks) -> None:
    if isinstance(place.holder, ListOf):
        fail(
            where,
            "an item of a list can't be set",
            'Set the whole list, or use "remove" and "add".',
        )
    if place.is_mark:
        marks.said[place.link[:-1]] = marks.read(node)
    elif isinstance(place.type, Record) and not (
        names_an_entry(node, place.type) or place.type.likeness(node)
    ):
        if SECRET in node.entries():
            marks = replace(marks, wary=False)
        # Only the fields that are given change, so that a short `set` can't reset the others.
        for name, value in node.entries().items():
            inner = cast.find(".".join((*place.link, name)), value.key_where, mark=True)
            _set(cast, inner, value, value.key_where, marks)
    else:
        if place.link in cast.secret:
            # A text that held a secret no longer does.
            marks.said[place.link] = False
        node = marks.taken_from(node, place.type, place.link, marks.said)
        changed = cast.in_play(place.link[0]).put(place.link, read_value(node, place.type))
        cast.update(changed, where)


def _remove(cast: Cast, place: Place, where: Location) -> None:
    holder, name = place.link[:-1], place.link[-1]
    cast.refuse_retired(holder, where)
    if place.holder is None:
        del cast.members[name]
    elif isinstance(place.holder, Listing):
        rest = place.holder.without(cast.at(holder), name)
        retired = [id_ for id_ in place.holder.parts_of(rest) if (*holder, id_) in cast.retired]
        _check_size(place.holder, len(rest) - len(retired), holder, where)
        cast.put(holder, rest)
    else:
        fail(where, f'"{name}" is a field, which can\'t be removed', 'Use "set" to change it.')
    cast.forget_gone()


def _retire(cast: Cast, place: Place, where: Location) -> None:
    if place.link in cast.retired:
        fail(where, f"{'.'.join(place.link)} is retired already")
    _move(cast, place, where, step=-1)
    cast.retired |= {tuple(place.link)}


def _unretire(cast: Cast, place: Place, where: Location) -> None:
    if place.link not in cast.retired:
        cast.refuse_retired(place.link, where)
        path = ".".join(place.link)
        others = [".".join(each) for each in sorted(cast.retired)]
        fail(where, f"{path} is not retired", did_you_mean(path, others))
    _move(cast, place, where, step=1)
    cast.retired -= {place.link}


def _move(cast: Cast, place: Place, where: Location, step: int) -> None:
    """Checks that it can go out of play, or come back."""
    holder = place.link[:-1]
    cast.refuse_retired(holder, where)
    if isinstance(place.holder, Roster):
        _check_size(place.holder, len(cast.ids_in_play(holder)) + step, holder, where)
    elif place.holder is not None:
        message = f"{'.'.join(place.link)} is no cast member, and no entry in a list of records"
        verb = "remove" if isinstance(place.holder, ListOf) else "set"
        fail(where, message, f'Only those can be retired. Use "{verb}" for this.')


_BY_PATH = {"remove": _remove, "retire": _retire, "unretire": _unretire}


def _check_size(kind: Listing, size: int, link: tuple[str, ...], where: Location) -> None:
    if size not in kind.size.span:
        fail(where, f"{'.'.join(link)} would hold {size}, and its size must be {kind.size.span}")
