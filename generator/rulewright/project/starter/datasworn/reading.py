"""The objects of a Datasworn file, in either of the schema's released versions."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

from rulewright.source.entries.json_reader import parse_json
from rulewright.source.nodes import Node
from rulewright.support.files import read_source
from rulewright.support.problems import fail

_VERSIONS = re.compile(r"0\.0\.10|0\.1\.\d+")
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufdd0-\ufdef\ufeff\ufffe\uffff]"
)
_BUILT_FILE = "Name the JSON file of a ruleset or an expansion, as Datasworn builds it."


class JsonObject:
    """One object. A key that is missing or null reads as empty, and a wrong one is an error."""

    def __init__(self, node: Node, key: str = "") -> None:
        if not isinstance(node.value, dict):
            _expected(node, "an object, in {...}")
        self.node, self.key, self._parts = node, key, node.entries()
        self._children: dict[str, list[JsonObject]] = {}

    def has(self, key: str) -> bool:
        return key in self._parts and bool(self._parts[key].value)

    def names(self) -> list[str]:
        """The keys that hold something."""
        return list(filter(self.has, self._parts))

    def text(self, key: str) -> str:
        return _text(self._parts[key]) if self.has(key) else ""

    def line(self, key: str) -> str:
        return " ".join(self.text(key).split())

    @property
    def name(self) -> str:
        return self.line("name") or self.key.replace("_", " ").capitalize()

    @property
    def id(self) -> str:
        """One that has none gets one that no link can name."""
        return self.text("_id") or f" {self.node.line} {self.node.column}"

    def flag(self, key: str) -> bool:
        return self.has(key) and self._parts[key].flag()

    def whole(self, key: str) -> int | None:
        return self._parts[key].whole() if self.has(key) else None

    def part(self, key: str) -> "JsonObject":
        return JsonObject(self._parts[key] if self.has(key) else Node({}, self.node.source), key)

    def listed(self, key: str) -> "list[JsonObject]":
        if key not in self._children:
            self._children[key] = [JsonObject(node) for node in self._list(key)]
        return self._children[key]

    def keyed(self, key: str) -> "list[JsonObject]":
        if key not in self._children:
            parts = self.part(key)._parts
            self._children[key] = [JsonObject(node, name) for name, node in parts.items()]
        return self._children[key]

    def texts(self, key: str) -> list[str]:
        return [_text(node) for node in self._list(key)]

    def is_list(self, key: str) -> bool:
        return self.has(key) and isinstance(self._parts[key].value, list)

    def size(self, key: str) -> int:
        """How many things are there, counting those in collections."""
        if self.is_list(key):
            return len(self._list(key))
        return sum(
            each.size("contents") + each.size("collections")
            if each.has("contents") or each.has("collections")
            else 1
            for each in self.keyed(key)
        )

    def collections(self) -> "Iterator[JsonObject]":
        """Itself, and the collections in it at any depth."""
        yield self
        for inner in self.keyed("collections"):
            yield from inner.collections()

    def fail(self, key: str, message: str, fix: str = "") -> NoReturn:
        self._parts.get(key, self.node).fail(message, fix)

    def _list(self, key: str) -> list[Node]:
        if self.has(key) and not self.is_list(key):
            _expected(self._parts[key], "a list, in [...]")
        return self._parts[key].items() if self.has(key) else []


def read_package(path: Path) -> JsonObject:
    if path.suffix.lower() != ".json":
        fail(None, f"{path} is not a JSON file", _BUILT_FILE)
    root = parse_json(read_source(path))
    if not isinstance(root.value, dict) or "datasworn_version" not in root.value:
        fail(root.where, 'this is not a Datasworn file: it has no "datasworn_version"', _BUILT_FILE)
    package = JsonObject(root)
    if not _VERSIONS.fullmatch(version := package.line("datasworn_version").partition("-")[0]):
        message = f'this file is in version "{version}" of Datasworn'
        package.fail("datasworn_version", message, "Rulewright reads 0.0.10 and 0.1.x.")
    if package.text("type") not in ("ruleset", "expansion"):
        package.fail("type", 'its "type" is neither "ruleset" nor "expansion"', _BUILT_FILE)
    return package


def _text(node: Node) -> str:
    if isinstance(node.value, list | dict):
        _expected(node, "text, in quotes")
    return _UNPRINTABLE.sub("", node.text()).strip()


def _expected(node: Node, what: str) -> NoReturn:
    fix = "Check the file against Datasworn's schema, or get a fresh copy."
    node.fail(f"Datasworn expects {what}, here", fix)
