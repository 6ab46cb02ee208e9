"""A campaign file's sessions and events as they are written, before any is played."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from rulewright.campaign.file.shapes import CAMPAIGN, EVENT, OLD_RULES, SESSION
from rulewright.campaign.file.stray_marks import stray_mark, stray_warning
from rulewright.source.nodes import Node
from rulewright.source.secrecy import Secrecy, check_knowers, read_secrecy
from rulewright.source.shapes import Shape
from rulewright.support.locations import Location, Source
from rulewright.support.problems import Problems, fail

Kind = Literal[
    "rule", "add", "set", "remove", "retire", "unretire", "rules_until_here", "note", "unreadable"
]

_DOINGS: tuple[Kind, ...] = ("rule", "add", "set", "remove", "retire", "unretire", OLD_RULES)
_RULE_KEYS = ("with", "dice", "choices", "expect")


@dataclass(frozen=True, slots=True)
class Event:
    kind: Kind
    node: Node
    keys: dict[str, Node]
    note: str = ""
    secret: Secrecy = False

    @property
    def where(self) -> Location:
        return self.node.where


@dataclass(frozen=True)
class Heading:
    """What a campaign or a session says of itself."""

    title: str = ""
    date: str = ""
    note: str = ""
    secret: Secrecy = False


@dataclass(frozen=True)
class Script:
    source: Source
    heading: Heading
    values: dict[str, Node]
    cast: dict[str, Node]
    sessions: list[tuple[Heading, list[Event]]]
    toward: dict[str, Node]

    @cached_property
    def eras(self) -> list[list[Event]]:
        """The events, parted where the rules change. Each part but the last ends in its mark."""
        found: list[list[Event]] = [[]]
        for event in (event for _, events in self.sessions for event in events):
            found[-1].append(event)
            if event.kind == OLD_RULES:
                found.append([])
        return found

    @property
    def has_unkept_events(self) -> bool:
        """Whether anything since the last mark depends on the rules."""
        return any(event.kind != "note" for event in self.eras[-1])

    @property
    def ids(self) -> list[str]:
        """Of everyone who is ever in the cast."""
        added = (
            path
            for _, events in self.sessions
            for event in events
            if event.kind == "add" and isinstance(paths := event.keys["add"].value, dict)
            for path in paths
        )
        return [*self.cast, *(path for path in added if "." not in path)]


def read_script(root: Node, problems: Problems) -> Script:
    keys = _known_keys(root, CAMPAIGN, problems)
    sessions: list[tuple[Heading, list[Event]]] = []
    headings = [keys]
    for node in keys["sessions"].items() if "sessions" in keys else []:
        heading, events = Heading(), [Event("unreadable", node, {})]
        with problems.collecting():
            session = _known_keys(node, SESSION, problems)
            headings.append(session)
            heading = _read_heading(session, "note", "the session", problems)
            written = session["events"].items() if "events" in session else []
            events = [_read_event(event, problems) for event in written]
        sessions.append((heading, events))
    script = Script(
        root.source,
        _read_heading(keys, "description", "the campaign", problems),
        keys["values"].entries() if "values" in keys else {},
        keys["cast"].entries() if "cast" in keys else {},
        sessions,
        keys["toward"].entries() if "toward" in keys else {},
    )
    if marks := [each["secret"] for each in headings if "secret" in each]:
        with problems.collecting():
            check_knowers(marks, script.ids)
    return script


def _known_keys(node: Node, shape: Shape, problems: Problems) -> dict[str, Node]:
    problems.add(*node.misfits(shape))
    return {name: value for name, value in node.entries().items() if name in shape.keys}


def _read_heading(keys: dict[str, Node], note_key: str, what: str, problems: Problems) -> Heading:
    with problems.collecting():
        title, date, note = (_prose(keys, key) for key in ("title", "date", note_key))
        return Heading(" ".join(title.split()), date, note, _is_secret(keys, what, problems))
    return Heading()


def _read_event(node: Node, problems: Problems) -> Event:
    with problems.collecting():
        if isinstance(node.value, str):
            node.fail(
                "an event needs a key, such as rule or note", 'For story, write "- note: ...".'
            )
        keys = node.section(EVENT)
        secret = _is_secret(keys, "the event", problems)
        return Event(_kind(node, keys), node, keys, _prose(keys, "note"), secret)
    return Event("unreadable", node, {})


def _kind(node: Node, keys: dict[str, Node]) -> Kind:
    doings = [doing for doing in _DOINGS if doing in keys]
    if doings == ["set", OLD_RULES]:
        doings = [OLD_RULES]
    if "renamed" in keys and doings != [OLD_RULES]:
        fix = 'Let "rulewright keep --rename" write it.'
        fail(keys["renamed"].key_where, f'"renamed" belongs to an event with "{OLD_RULES}"', fix)
    if len(doings) > 1:
        message = f'an event does one thing, and this has both "{doings[0]}" and "{doings[1]}"'
        fail(keys[doings[1]].key_where, message, 'Start the second event with "- ".')
    if doings != ["rule"]:
        for key in _RULE_KEYS:
            if key in keys:
                fix = 'Add "rule: NAME", or remove the "- " that parts this from the rule above.'
                fail(keys[key].key_where, f'"{key}" belongs to an event with a rule', fix)
    if not doings and "note" not in keys:
        node.fail(
            "this event does nothing", "Give it one of: rule, add, set, remove, retire, note."
        )
    if doings and not keys[doings[0]].value:
        keys[doings[0]].fail(f'"{doings[0]}" is empty', "Check the indentation of the next line.")
    return doings[0] if doings else "note"


def _prose(keys: dict[str, Node], key: str) -> str:
    return keys[key].prose().strip() if key in keys else ""


def _is_secret(keys: dict[str, Node], what: str, problems: Problems) -> Secrecy:
    if "secret" in keys:
        return read_secrecy(keys["secret"])
    strays = [where for node in keys.values() if (where := stray_mark(node))]
    problems.add(*(stray_warning(where, what) for where in strays))
    return bool(strays)
