"""An example's own prose, with the values that it quotes filled in."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from rulewright.engine.interpret.play import Quoted, Resolution
from rulewright.figures.text.calc import field_as_plain
from rulewright.figures.text.labels import outcome_of, rule_behind, shown
from rulewright.figures.text.words import Words
from rulewright.language import types
from rulewright.language.instructions import RECORDS, records_in
from rulewright.language.runner import Frame
from rulewright.language.types.appearance import label_of
from rulewright.language.values import Entries, Link
from rulewright.source.nodes import Node


class Verbatim(str):
    """A quoted value, which must not be read as Markdown."""

    __slots__ = ()


@dataclass(frozen=True)
class Story:
    node: Node
    parts: tuple[str, ...]


def story(node: Node, now: Resolution, earlier: Mapping[str, Resolution], words: Words) -> Story:
    """Each earlier step is quoted with its records as that step left them."""
    records = Entries(records_in(now.frame))
    records.update({f"#{name}": records_in(each.frame) for name, each in earlier.items()})
    steps = {
        name: replace(e, frame=_moved_frame(e.frame, f"#{name}")) for name, e in earlier.items()
    }
    try:
        parts = replace(now, frame=Frame(now.frame | {RECORDS: records})).fill(node, steps)
    except KeyError:
        node.fail("this quotes a record that isn't there at this point in the example")
    return Story(node, tuple(p if isinstance(p, str) else _quoted(p, now, words) for p in parts))


def beforehand(resolution: Resolution) -> Resolution:
    """The resolution with its inputs and records as they stood at its start."""
    start = resolution.action.start
    records = Entries(records_in(resolution.frame) | records_in(start))
    return replace(resolution, frame=Frame(resolution.frame | start | {RECORDS: records}))


def _moved_frame(frame: Frame, under: str) -> Frame:
    return Frame({slot: _moved(each, under) for slot, each in frame.items()})


def _moved(value: object, under: str) -> object:
    if isinstance(value, Link):
        return Link([under, *value])
    if isinstance(value, Frame):
        return _moved_frame(value, under)
    return tuple(_moved(each, under) for each in value) if type(value) is tuple else value


def _quoted(quoted: Quoted, now: Resolution, words: Words) -> Verbatim:
    """In a sentence a word keeps its small letter, unless the author has given it a label."""
    value, kind = quoted.value, quoted.type
    if isinstance(value, tuple) and isinstance(kind, types.ListOf) and value:
        return Verbatim(", ".join(_quoted(Quoted(item, kind.item), now, words) for item in value))
    if not (isinstance(value, str) and isinstance(kind, types.Scale | types.OneOf)):
        text = shown(value, kind, words)
        is_markdown = isinstance(text, types.MarkdownText)
        return Verbatim(field_as_plain(text, now.action.game, words) if is_markdown else text)
    outcome = outcome_of(rule_behind(kind, now.action.game, now.action.rule), value)
    if outcome and outcome.label != label_of(value):
        return Verbatim(outcome.label)
    texts = now.action.game.names.translated
    if isinstance(kind, types.Scale) and (said := texts.get(value) or kind.labels.get(value)):
        return Verbatim(said)
    return Verbatim(value.replace("_", " ") if value.isidentifier() else value)
