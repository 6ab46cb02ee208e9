"""What a rule makes out of a secret entry is secret too."""

from collections.abc import Iterator
from functools import lru_cache

from rulewright.campaign.secrets.marks import (
    Knowers,
    Marks,
    Path,
    kept_from,
    value_at,
    within,
    without,
)
from rulewright.campaign.secrets.rerun import given_secrets, is_about, rerun
from rulewright.engine.interpret.play import Resolution
from rulewright.engine.interpret.trace import Altered
from rulewright.language.instructions import Procedure, SetField, walk
from rulewright.language.values import Entries
from rulewright.source.secrecy import ids_in, is_kept_from


def mark_copies(
    resolution: Resolution, secret: frozenset[Path], knowers: Knowers, marks: Marks
) -> None:
    """Adds to what `marks` says. The other entries of a secret member are copied as public."""
    own = frozenset(path for path in secret if path[1:] and path[0] in resolution.action.world)
    if not ((own or marks.given) and _can_copy(resolution.action.rule)):
        return
    _mark(resolution, own, marks)
    named = [*(ids for path, ids in knowers.items() if path in own), *marks.given.values()]
    # One who is in on all that a copy comes from is in on the copy.
    unknown: dict[str, set[Path]] = {}
    for player in dict.fromkeys(ids_in(*named)):
        hidden = kept_from(player, own, knowers)
        theirs = Marks(given={p: True for p, s in marks.given.items() if is_kept_from(player, s)})
        if hidden or theirs.given:
            _mark(resolution, hidden, theirs)
        marks.replaced |= theirs.replaced
        marks.said |= {path: True for path, hides in theirs.said.items() if hides}
        unknown[player] = {path for path in (*hidden, *theirs.said) if theirs.said.get(path, True)}
    for path in [path for path, hides in marks.said.items() if hides]:
        marks.said[path] = (
            tuple(n for n, paths in unknown.items() if not within(path, paths)) or True
        )


def _mark(resolution: Resolution, hidden: frozenset[Path], marks: Marks) -> None:
    copies = _Copies(resolution, hidden | given_secrets(resolution, marks.given), marks)
    copies.mark_records()
    copies.mark_texts()


@lru_cache(maxsize=256)
def _can_copy(rule: Procedure) -> bool:
    """Most rules only move numbers, and so need not be played again."""
    steps = (step for each in rule.reached for step in walk(each.body))
    stored = (step.field.type for step in steps if isinstance(step, SetField))
    return any(kind.inner_record or kind.holds_text for kind in stored)


class _Copies:
    def __init__(self, resolution: Resolution, hidden: frozenset[Path], marks: Marks) -> None:
        self.action, self.hidden, self.marks = resolution.action, hidden, marks
        self.start, self.end = resolution.action.records, resolution.world
        self.played = resolution.followed()
        self.originals = [value_at(self.start, path) for path in hidden]
        # The records as the rule leaves them with no secret to go on.
        other = None if is_about(resolution, hidden) else rerun(resolution, hidden)
        self.public = other.world if other else Entries()

    def mark_records(self) -> None:
        said = self.marks.said
        for path in filter(self._is_changed, self.played.stored):
            said |= dict.fromkeys(self._secret_in(path, is_hidden=False), True)
            if False in self.marks.given.values() and path not in self.hidden:
                said.setdefault(path, False)
        for path in [*said, *self.hidden]:
            if within(path, self.played.stored) and self._is_replaced(path):
                self.marks.replaced.add(path)
                said.setdefault(path, False)

    def _is_replaced(self, path: Path) -> bool:
        """By a whole copy of another record, which is as secret as that one, whatever its id."""
        real = value_at(self.end, path)
        if not (path[1:] and isinstance(real, Entries) and value_at(self.start, path)):
            return False
        if self.marks.said.get(path):
            return any(real == value_at(self.start, each) for each in self.hidden - {path})
        known = _records_in(without(self.start, self.hidden))
        return path in self.hidden and real == value_at(self.public, path) and real in known

    def mark_texts(self) -> None:
        """A text, or a list of texts, is hidden for as long as it quotes a secret."""
        # An input that is itself secret has no path, and puts every input under suspicion.
        inputs = [*self.action.inputs.values()] if () in self.hidden else []
        secrets = {text for text in texts_in((*self.originals, *inputs)) if text.strip()}
        said = self.marks.said
        steps = (step for step in self.played.events if isinstance(step, Altered))
        for path in (step.change.path for step in steps if step.field.type.holds_text):
            if not self._is_changed(path):
                continue
            texts = set(texts_in(value_at(self.end, path)))
            if path not in self.hidden:
                texts -= {
                    *texts_in(value_at(self.start, path)),
                    *texts_in(value_at(self.public, path)),
                }
            quotes = any(secret in text for secret in secrets for text in texts)
            around = [each for each in (*self.hidden, *said) if each and said.get(each, True)]
            if path in self.hidden or (quotes and not within(path[:-1], around)):
                said[path] = quotes

    def _is_changed(self, path: Path) -> bool:
        is_new = value_at(self.end, path) not in (None, value_at(self.start, path))
        return is_new and path[0] in self.action.world

    def _secret_in(self, path: Path, is_hidden: bool) -> Iterator[Path]:
        """The outermost records that depend on a secret, and the whole copies inside those."""
        real, public = value_at(self.end, path), value_at(self.public, path)
        assert isinstance(real, Entries) and isinstance(public, Entries | None)
        inner = [name for name, value in real.items() if isinstance(value, Entries)]
        differs = public is None or any(real[n] != public.get(n) for n in real if n not in inner)
        if real in self.originals if is_hidden else differs:
            yield path
        for name in inner:
            yield from self._secret_in((*path, name), is_hidden or differs)


def _records_in(values: Entries) -> Iterator[Entries]:
    for value in values.values():
        if isinstance(value, Entries):
            yield value
            yield from _records_in(value)


def texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts_in(item)
