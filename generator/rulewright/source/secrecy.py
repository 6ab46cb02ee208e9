"""The value of a `secret` key: true, false, or the ids of those who are in on it."""

from collections.abc import Collection, Iterable

from rulewright.source.nodes import FLAGS, Node
from rulewright.support.problems import Problem, RulewrightError, did_you_mean, nearest

# The tuple is never empty, so anything secret is true.
Secrecy = bool | tuple[str, ...]

_HOW = "Write true, false, or the ids of those who are in on it, such as [ilsa, tobin]."


def read_secrecy(node: Node) -> Secrecy:
    if (flag := _flag(node)) is not None:
        return flag
    return tuple(dict.fromkeys(id_ for id_, _ in knowers_in(node))) or True


def knowers_in(node: Node) -> list[tuple[str, Node]]:
    """Each id that it names, with the node that does."""
    if _flag(node) is not None:
        return []
    if isinstance(node.value, list):
        found = [(item.value if isinstance(item.value, str) else "", item) for item in node.value]
    else:
        text = node.value.strip() if isinstance(node.value, str) else ""
        if node.style == "typed":
            text = text.removeprefix("[").removesuffix("]")
        found = [(id_, node) for id_ in text.split(",")]
    for id_, item in found:
        if not id_.strip():
            item.fail("expected true or false here, or who is in on the secret", _HOW)
    return [(id_.strip(), item) for id_, item in found]


def check_knowers(nodes: Iterable[Node], ids: Collection[str]) -> None:
    """Each must name only members of the cast."""
    problems = []
    for node in nodes:
        for id_, item in knowers_in(node):
            if id_ in ids:
                continue
            message, fix = f'"{id_}" is not the id of anyone in the cast', did_you_mean(id_, ids)
            if item is node and not nearest(id_, ids):
                message, fix = f'"{id_}" is not true or false, nor an id in the cast', _HOW
            problems.append(Problem(item.where, message, fix))
    if problems:
        raise RulewrightError(*problems)


def ids_in(*secrecies: Secrecy) -> tuple[str, ...]:
    return tuple(id_ for each in secrecies if isinstance(each, tuple) for id_ in each)


def is_kept_from(player: str, secrecy: Secrecy) -> bool:
    """The players' edition is that of "", who is in on nothing."""
    return player not in secrecy if isinstance(secrecy, tuple) else secrecy


def _flag(node: Node) -> bool | None:
    return FLAGS.get(node.value.strip().lower()) if isinstance(node.value, str) else None
