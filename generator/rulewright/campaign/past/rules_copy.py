"""A game and a campaign's house rules as one piece of YAML: whole, or as changes to another."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from rulewright.game.files import GameFiles
from rulewright.game.load import game_from
from rulewright.game.model import Ruleset
from rulewright.game.shapes import SECTIONS
from rulewright.source.nodes import Node
from rulewright.source.yaml_writer import as_yaml
from rulewright.support.locations import Source
from rulewright.support.problems import did_you_mean, fail

# The sections of a copy beside those of a game. Each catalogue's entries are one more.
SETTINGS, HOUSE_RULES, ENTRIES = "settings", "house_rules", "entries of "
# The keys of a copy that is written as changes.
BASE, _WITHOUT, _PLACES = "same_as", "without", "places"

_SETTING_KEYS = ("explode_limit", "layout")
_NOWHERE = Source(Path(), "")

Parts = dict[str, dict[str, Node]]


@dataclass(frozen=True, eq=False)
class RulesCopy:
    """Each part, such as one rule or one entry, by section and name. No section is empty."""

    parts: Parts
    # The files that it was read from.
    sources: tuple[Source, ...] = ()

    @classmethod
    def of(cls, game: Ruleset, house_rules: Mapping[str, Node]) -> "RulesCopy":
        files = game.self_contained()
        settings = {key: each for key, each in files.top.items() if key in _SETTING_KEYS}
        parts: Parts = {HOUSE_RULES: dict(house_rules), SETTINGS: settings, **files.sections}
        parts["catalogues"] = {}
        for name, node in files.sections["catalogues"].items():
            keys = dict(node.entries())
            parts[ENTRIES + name] = keys.pop("items").entries() if "items" in keys else {}
            parts["catalogues"][name] = node.holding(keys)
        return cls(_filled(parts))

    def section(self, name: str) -> dict[str, Node]:
        return self.parts.get(name, {})

    def as_game(self, today: Ruleset) -> Ruleset:
        """It rests on today's game too, which says what has become secret."""
        sections = {name: self.section(name) for name in SECTIONS}
        sections["catalogues"] = {
            name: node.holding(
                node.entries() | {"items": node.holding(self.section(ENTRIES + name))}
            )
            for name, node in sections["catalogues"].items()
        }
        files = GameFiles(
            today.folder, [*self.sources, *today.sources], self.section(SETTINGS), sections
        )
        return game_from(files, tuple(self.section(HOUSE_RULES).items()), today)

    def is_like(self, other: "RulesCopy") -> bool:
        return self.plays_like(other) and not self._changes(other)

    def plays_like(self, other: "RulesCopy") -> bool:
        """Whether they differ at most in their glossary, their layout and the order of rules."""
        return all(
            _is_same(self.section(section).get(name), other.section(section).get(name))
            for section in self.parts | other.parts
            for name in self.section(section) | other.section(section)
            if section != "glossary" and (section, name) != (SETTINGS, "layout")
        ) and all(
            list(parts) == list(other.section(section))
            for section, parts in self.parts.items()
            if section.startswith(ENTRIES)
        )

    def text(self, base: "tuple[str, RulesCopy] | None" = None) -> str:
        """With a base and the name of its file, only what differs from that."""
        keys = {section: Node(parts, _NOWHERE) for section, parts in self.parts.items()}
        if base:
            keys = {BASE: Node(base[0], _NOWHERE)} | self._changes(base[1])
        return as_yaml(Node(keys, _NOWHERE))

    def _changes(self, base: "RulesCopy") -> dict[str, Node]:
        changed, gone, places = Parts(), dict[str, Node](), dict[str, Node]()
        for section in self.parts | base.parts:
            old, new = base.section(section), self.section(section)
            changed[section] = {
                n: node for n, node in new.items() if not _is_same(old.get(n), node)
            }
            if names := [Node(name, _NOWHERE) for name in old if name not in new]:
                gone[section] = Node(names, _NOWHERE, style="[")
            if moved := {name: Node(str(n), _NOWHERE) for name, n in _places(old, new)}:
                places[section] = Node(moved, _NOWHERE, style="{")
        found = _filled({_WITHOUT: gone, **changed, _PLACES: places})
        return {key: Node(held, _NOWHERE) for key, held in found.items()}

    def changed_by(self, root: Node) -> "RulesCopy":
        """With what `text` wrote. A whole copy is changes to an empty one."""
        keys, parts = dict(root.entries()), dict(self.parts)
        keys.pop(BASE, None)
        gone, places = (keys.pop(key, root.holding({})).entries() for key in (_WITHOUT, _PLACES))
        for section, names in gone.items():
            dropped = {name.text() for name in names.items()}
            parts[section] = {
                n: each for n, each in self.section(section).items() if n not in dropped
            }
        for section, node in keys.items():
            if section not in (
                known := [*SECTIONS, SETTINGS, HOUSE_RULES]
            ) and not section.startswith(ENTRIES):
                fail(
                    node.key_where,
                    f'"{section}" is not a part of the rules',
                    did_you_mean(section, known),
                )
            parts[section] = parts.get(section, {}) | node.entries()
        for section, node in places.items():
            held, moved = parts.get(section, {}), node.entries()
            order = [name for name in held if name not in moved]
            for name, place in moved.items():
                order.insert(min(place.whole() - 1, len(order)), name)
            parts[section] = {name: held[name] for name in order if name in held}
        return RulesCopy(_filled(parts), (*self.sources, root.source))


def _filled(parts: Parts) -> Parts:
    return {section: held for section, held in parts.items() if held}


def _is_same(first: Node | None, second: Node | None) -> bool:
    """By their `repr`, since the order of a record's fields or a rule's outcomes matters."""
    return first is second or bool(first and second and repr(first.plain()) == repr(second.plain()))


def _places(old: dict[str, Node], new: dict[str, Node]) -> Iterator[tuple[str, int]]:
    """Of the parts that would be out of order if the new ones just followed the old."""
    kept = [name for name in old if name in new]
    if list(new)[: len(kept)] != kept:
        are_in_order = kept == [name for name in new if name in old]
        yield from (
            (name, n) for n, name in enumerate(new, 1) if not (are_in_order and name in old)
        )
