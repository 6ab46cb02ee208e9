"""A campaign's `toward`: whom an entry is with, where its name doesn't tell."""

from collections.abc import Iterable, Iterator, Mapping

from rulewright.campaign.replay.cast import Era, Role
from rulewright.campaign.secrets.marks import Path
from rulewright.language.types import Roster
from rulewright.language.values import Entries
from rulewright.source.nodes import FLAGS, Node
from rulewright.support.problems import Problems, did_you_mean


def read_toward(
    written: Mapping[str, Node],
    states: Iterable[tuple[Era, Mapping[str, Entries]]],
    roles: Mapping[str, Role],
    problems: Problems,
) -> dict[Path, str]:
    """By the entry's path, a member's id, or "" for someone outside the cast."""
    known = {".".join(path): path for era, state in states for path in _entries(era, state)}
    found = {}
    for dotted, node in written.items():
        with problems.collecting():
            if dotted not in known:
                message = f'"{dotted}" is never an entry in one of a member\'s lists'
                problems.error(node.key_where, message, did_you_mean(dotted, known))
            elif (name := node.text().strip()) in roles:
                found[known[dotted]] = name
            elif FLAGS.get(name.lower()) is False:
                found[known[dotted]] = ""
            else:
                fix = f"{did_you_mean(name, roles)} For someone outside the cast, write false."
                node.fail(f'"{name}" is not the id of anyone in the cast', fix.strip())
    return found


def _entries(era: Era, state: Mapping[str, Entries]) -> Iterator[Path]:
    for name, values in state.items():
        for field in era.records[name].fields.values():
            if isinstance(field.type, Roster):
                yield from ((name, field.name, key) for key in values[field.name])
