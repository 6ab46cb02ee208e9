"""Nodes as YAML text that reads back the same, with their quotes and brackets but no comments."""

from collections.abc import Iterator

import yaml

from rulewright.source.nodes import Node
from rulewright.source.yaml_reader import NULLS

_DUMPER = getattr(yaml, "CDumper", yaml.Dumper)
# A line is never folded, so that a text can be searched for.
_WIDTH = 2**30


def as_yaml(root: Node) -> str:
    document = yaml.DocumentStartEvent(), *_events(root), yaml.DocumentEndEvent()
    events = yaml.StreamStartEvent(), *document, yaml.StreamEndEvent()
    text: str = yaml.emit(events, Dumper=_DUMPER, width=_WIDTH, allow_unicode=True)
    return text


def _events(node: Node, in_brackets: bool = False) -> Iterator[yaml.Event]:
    if node.value is None:
        # A scale may have null as one of its words.
        yield _scalar(node.written if node.written in NULLS[1:] else "null" * in_brackets)
    elif isinstance(node.value, str):
        yield _scalar(node.value, node.style or "'" * (node.value in NULLS))
    elif isinstance(node.value, list):
        yield yaml.SequenceStartEvent(None, None, True, flow_style=(flow := _is_flow(node)))
        for item in node.value:
            yield from _events(item, flow)
        yield yaml.SequenceEndEvent()
    else:
        yield yaml.MappingStartEvent(None, None, True, flow_style=(flow := _is_flow(node)))
        for key, item in node.value.items():
            yield _scalar(key, "'" * (key == "<<"))
            yield from _events(item, flow)
        yield yaml.MappingEndEvent()


def _scalar(text: str, style: str = "") -> yaml.Event:
    return yaml.ScalarEvent(None, None, (True, True), text, style=style or None)


def _is_flow(node: Node) -> bool:
    """What was merged from two games may have indented parts inside its brackets."""
    if not isinstance(node.value, list | dict):
        return True
    inner = node.value.values() if isinstance(node.value, dict) else node.value
    return node.style in ("[", "{") and all(map(_is_flow, inner))
