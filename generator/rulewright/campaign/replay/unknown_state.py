"""The parts of the cast whose state is unknown, because an event about them failed."""

from collections.abc import Iterable, Iterator

from rulewright.campaign.file.reading import Event
from rulewright.source.nodes import Node


class Doubts:
    def __init__(self, cast: Iterable[str], unread: set[str]) -> None:
        self._ids = set(cast)
        self._paths = {f"{name}." for name in unread}

    def add(self, event: Event) -> None:
        added = event.keys["add"].value if "add" in event.keys else None
        if isinstance(added, dict):
            self._ids |= {path.partition(".")[0] for path in added}
        self._paths |= self._named(event)

    def cover(self, event: Event) -> bool:
        """Whether the event names something in doubt, or something inside or around that."""
        return any(
            named.startswith(path) or path.startswith(named)
            for named in self._named(event, any_id=True)
            for path in self._paths
        )

    def _named(self, event: Event, any_id: bool = False) -> set[str]:
        texts = _texts(event.node)
        return {f"{text}." for text in texts if any_id or "." in text or text in self._ids}


def _texts(node: Node) -> Iterator[str]:
    if isinstance(node.value, str):
        yield node.value
    elif isinstance(node.value, list):
        for item in node.value:
            yield from _texts(item)
    elif node.value:
        for key, item in node.value.items():
            if key not in ("rule", "expect", "note"):
                yield key
                yield from _texts(item)
