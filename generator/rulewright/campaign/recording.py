"""Starting a campaign file, adding to it and taking back. Each is checked before it is written."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rulewright.campaign.edit_writing import TypedEdit, resolve_edit
from rulewright.campaign.event_writing import TypedCall, resolve
from rulewright.campaign.file.editing import YamlSpan, YamlText, prose
from rulewright.campaign.file.rewriting import Rewrite, parsed, plain, refuse_layout, verified
from rulewright.campaign.file.saving import HeldFile, create, held
from rulewright.campaign.file.shapes import OLD_RULES
from rulewright.campaign.past.memory import Memory
from rulewright.campaign.replay.cast import Cast
from rulewright.campaign.replay.events import Campaign, carried_on, replay
from rulewright.game.model import Ruleset
from rulewright.language.types.records import LIKE
from rulewright.language.values import Entries, with_more
from rulewright.source.nodes import Node
from rulewright.source.secrecy import Secrecy, check_knowers
from rulewright.support.problems import Problems, RulewrightError, fail

Keys = dict[str, object]


@dataclass(frozen=True)
class Addition:
    """What to append: a new session, an event, or both."""

    # The keys of a session to start first.
    session: Keys | None = None
    call: TypedCall | TypedEdit | None = None
    note: str = ""
    secret: Secrecy = False
    public: tuple[str, ...] = ()

    def events(self, cast: Cast) -> list[Keys]:
        """Plays it on the cast, and gives the keys of each event that it makes."""
        events = []
        if isinstance(self.call, TypedEdit):
            events = [resolve_edit(cast, self.call, self.secret)]
        elif self.call:
            events = resolve(cast, self.call)
        if self.note:
            events = events or [{}]
            _first_public(events, cast.secret)["note"] = self.note
        if isinstance(self.secret, tuple):
            ids = Node([*map(Node.typed, self.secret)], Node.typed("").source)
            check_knowers([ids], dict.fromkeys([*cast.expected, *cast.roles]))
        for path in set(self.public) - {"note"}:
            cast.locate(path, Node.typed(path).where)
        for keys in events:
            # An event has a mark of its own, so that it stays hidden if its session is published.
            keys |= {"secret": self.secret} if self.secret else {}
            keys |= {"public": one_or_more(self.public)} if self.public else {}
        return events


def one_or_more(texts: tuple[str, ...]) -> object:
    return texts if texts[1:] else texts[0]


def begin(path: Path, title: str) -> None:
    create(path, f"title: {prose(title)}\n")


def record(path: Path, game: Ruleset, addition: Addition) -> tuple[Campaign, Campaign]:
    """Gives the campaign as it was, and as it then is."""
    with held(path) as file:
        root = parsed(file.source)
        earlier = replayed(root, game)
        cast = earlier.cast.copy()
        events = addition.events(cast)
        is_start = not (earlier.sessions or addition.note or addition.session is not None)
        # The starting cast has no place for a secret change, only for a secret member or entry.
        is_start &= not addition.secret or cast.secret != earlier.cast.secret
        if is_start and (started := _in_starting_cast(file, root, events[0], cast, game)):
            return earlier, started
        expected = plain(root) or {}
        sessions, text = expected.get("sessions") or [], file.text
        session = addition.session if sessions or addition.session is not None else {}
        if session is not None:
            hides = addition.secret and addition.session is not None
            session = session | ({"secret": addition.secret} if hides else {}) | {"events": None}
            document = YamlText(text)
            text = document.appended(document.root, "sessions", [session])
            sessions.append(plain(session))
        if events:
            document = YamlText(text)
            text = document.appended(_last_session(document, file), "events", list(events))
            last = sessions[-1] or {}
            sessions[-1] = last | {"events": (last.get("events") or []) + plain(events)}
        campaign = carried_on(earlier, verified(file, text, expected | {"sessions": sessions}))
        file.replace(text)
        Memory(path).note(campaign.script, game, campaign.cast.members)
        return earlier, campaign


def _first_public(events: list[Keys], secret: frozenset[tuple[str, ...]]) -> Keys:
    """A note on a whole list would be lost to players along with a secret entry's event."""
    paths = {".".join(path) for path in secret}
    for event in events:
        inputs = event.get("with")
        if not isinstance(inputs, dict) or paths.isdisjoint(map(str, inputs.values())):
            return event
    return events[0]


def _in_starting_cast(
    file: HeldFile, root: Node, event: Keys, meant: Cast, game: Ruleset
) -> Campaign | None:
    """Until the first session, what is added or set is how everyone starts, if it can be."""
    keys: Any = root.plain() or {}
    given = event.get("add") or event.get("set")
    if not isinstance(given, dict):
        return None
    for path, value in given.items():
        link = meant.locate(path, root.where, mark=True).link
        is_item = "add" in event and isinstance(meant.at(link), tuple)
        put_in_cast(keys, link, meant.at(link) if is_item else value)
    rewrite = Rewrite(file, root)
    rewrite.change((), keys)
    text, new_root = rewrite.checked()
    campaign = replay(new_root, game, problems := Problems())
    found, wanted = ((each.members, each.secret, each.knowers) for each in (campaign.cast, meant))
    if problems.errors or found != wanted:
        # As when it breaks a starting limit, or would replace the entries of a list's default.
        return None
    file.replace(text)
    return campaign


def put_in_cast(campaign: dict[str, Any], link: tuple[str, ...], value: object) -> None:
    """Into the starting cast of a campaign in plain dicts. None takes out what is there."""
    holder = campaign
    for key in ("cast", *link[:-1]):
        inner = holder.get(key) or {}
        if isinstance(inner, list):
            entries = (str(each) for each in inner)
            inner = dict(with_more(Entries(), ((e.partition(".")[2], e) for e in entries)))
        holder[key] = inner if isinstance(inner, dict) else {LIKE: inner}
        holder = holder[key]
    holder[link[-1]] = value
    if value is None:
        del holder[link[-1]]


def undo(path: Path, game: Ruleset, seen: str | None = None) -> str:
    """Removes the last event, or a last session that has none, and gives it as it was written."""
    with held(path, seen) as file:
        root = parsed(file.source)
        listed = root.entries().get("sessions")
        if not (listed and listed.items()):
            fail(file.source.at(), "there is nothing to undo")
        rewrite, last = Rewrite(file, root), len(listed.items()) - 1
        events = listed.items()[-1].entries().get("events")
        if events and events.items():
            (removed,) = rewrite.erase(("sessions", last, "events"), [len(events.items()) - 1])
        else:
            (removed,) = rewrite.erase(("sessions",), [last])
        text, root = rewrite.checked()
        try:
            replayed(root, game)
        except RulewrightError:
            if events and any(OLD_RULES in (each.value or ()) for each in events.items()[-1:]):
                message = "this marks a change of rules, and the events above need it"
                events.items()[-1].fail(
                    message, "To take out one of those, use --list and --erase."
                )
            raise
        file.replace(text)
        return removed


def _last_session(document: YamlText, file: HeldFile) -> YamlSpan:
    sessions = document.root.items("sessions")
    return sessions[-1] if sessions else refuse_layout(file)


def replayed(root: Node, game: Ruleset) -> Campaign:
    problems = Problems()
    with problems.collecting():
        campaign = replay(root, game, problems, is_saved=True)
    problems.raise_errors()
    return campaign
