"""A change to a field as a sentence: in the author's words, or else in ours."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from rulewright.engine.interpret.trace import Altered, Event, Said
from rulewright.figures.text.labels import shown
from rulewright.figures.text.sentences import Grammar, as_sentence
from rulewright.language import types
from rulewright.language.types import Field, Type
from rulewright.language.values import Change, Numeric

Path = tuple[str, ...]
# Of longer texts, a change gives only what the field now says.
_SHORT_TEXTS = 60


def change_sentences(
    owner: str, field: Field, kind: Type, change: Change, say: Grammar, *, bookkeeping: bool
) -> list[str]:
    """One for each part of the change, which is empty if the author has that left out.

    `kind` is the type of what changed: the field's, or that of an entry in it.
    """
    sentences = []
    for is_up, by, ours in _parts(owner, field.label, kind, change, say):
        own = field.told.up if is_up else field.told.down
        holes = {
            "name": owner,
            "before": _bare(change.before, kind, say),
            "after": _bare(change.after, kind, say),
            "by": by,
        }
        if own is None or (bookkeeping and not own) or (not owner and "{name}" in own):
            sentences.append(as_sentence(ours))
        else:
            sentences.append(as_sentence(_filled(own, holes)))
    return sentences


def worded_paths(trace: Sequence[Event]) -> tuple[set[Path], set[Path]]:
    """What steps with words of their own changed, and what the other steps changed."""
    changed: list[set[Path]] = [set()]
    worded: set[Path] = set()
    for event in trace:
        match event:
            case Said(role="opens"):
                changed.append(set())
            case Said(role="instead") if changed[1:]:
                worded |= changed.pop()
            case Altered(change):
                changed[-1].add(change.path)
    return worded, set().union(*changed)


def is_worded(path: Path, worded: tuple[set[Path], set[Path]]) -> bool:
    inside, outside = (
        any(each[: len(path)] == path[: len(each)] for each in paths) for paths in worded
    )
    return inside and not outside


def _filled(sentence: str, holes: dict[str, str]) -> str:
    return re.sub(r"\{(\w+)\}", lambda found: holes[found[1]], sentence)


def _bare(value: object, kind: Type, say: Grammar) -> str:
    """An author's sentence has its own quotation marks, if it wants any."""
    if isinstance(kind, types.Record):
        return kind.name_in(value)
    if isinstance(value, tuple) and isinstance(kind, types.ListOf) and value:
        return say.listed([_bare(item, kind.item, say) for item in value])
    if value is None or kind.holds_text:
        return "" if value is None else shown(value, kind, say.words)
    return say.value(value, kind)


def _parts(
    owner: str, label: str, kind: Type, change: Change, say: Grammar
) -> Iterator[tuple[bool, str, str]]:
    """Whether each part is a rise or a gain, by how much or what, and our words for it."""
    before, after, words, name = change.before, change.after, say.words, say.owned(owner, label)
    if before is None or after is None:
        value = after if before is None else before
        by = _bare(value, kind, say) or change.path[-1]
        yield (
            before is None,
            by,
            words("change.added" if before is None else "change.removed", name=name, value=by),
        )
    elif isinstance(kind, types.ListOf) and Counter(before) != Counter(after):
        for is_up, more, fewer in ((False, before, after), (True, after, before)):
            if items := tuple((Counter(more) - Counter(fewer)).elements()):
                which = "change.added" if is_up else "change.removed"
                yield (
                    is_up,
                    _bare(items, kind, say),
                    words(which, name=name, value=say.value(items, kind)),
                )
    elif isinstance(after, bool):
        which = f"change.{'ticked' if after else 'unticked'}{'_for' if owner else ''}"
        yield after, "", words(which, name=label, owner=owner)
    elif isinstance(kind, types.RichText) and after:
        yield True, "", say.agreeing("change.reads", label, name=name, value=after)
    elif after == "":
        yield False, "", say.agreeing("change.cleared", label, name=name)
    else:
        values = {"name": name, "before": say.value(before, kind), "after": say.value(after, kind)}
        if isinstance(before, Numeric) and isinstance(after, Numeric):
            which = "change.rises" if after > before else "change.falls"
            yield (
                after > before,
                say.value(abs(after - before), kind),
                say.agreeing(which, label, **values),
            )
        elif isinstance(kind, types.Scale):
            steps = kind.words.index(after) - kind.words.index(before)
            yield steps > 0, str(abs(steps)), say.agreeing("change.goes", label, **values)
        elif before != "" and len(f"{before}{after}") <= _SHORT_TEXTS:
            yield True, "", say.agreeing("change.goes", label, **values)
        else:
            yield True, "", say.agreeing("change.now", label, **values)
