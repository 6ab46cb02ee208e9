"""`translate`: other words for a game's texts, which leave its steps and numbers as they are."""

import re
from collections.abc import Iterable, Iterator, Mapping

from rulewright.game.reading import holds_term
from rulewright.language import types
from rulewright.language.types import Record, Type
from rulewright.language.types.appearance import label_of
from rulewright.language.types.scale import word_label
from rulewright.language.values import Data, Entries
from rulewright.source.nodes import Node
from rulewright.support.problems import Problem, Problems, did_you_mean

Sections = dict[str, dict[str, Node]]

_PROSE = {"title", "label", "text", "description", "say", "message"}
_HOLD_STEPS = {"steps", "then", "else", "do", "require"}
_NAMED = {"inputs", "fields", "outcomes"}
# The key that holds what readers call each thing in the section.
_SECTIONS = {"records": "label", "rules": "title", "tables": "title", "catalogues": "title"}
_LAYOUT_PROSE = ("section", "label", "note", "reminder", "texts")
_QUOTED = re.compile(r"""["“”„]([^"“”]*)["“”]|['‘’](.*?)['‘’](?!\w)""")
_MOST_LISTED = 10


def _plain(text: str) -> str:
    """A text is the same however its lines are broken."""
    return " ".join(text.split())


class Translation:
    def __init__(self, sections: Sections) -> None:
        given = sections["translate"]
        self._given = {_plain(text): node for text, node in given.items()}
        self._compared = set(_compared(sections)) if given else set()
        # The game's texts, in the order that they were met.
        self._met: dict[str, None] = {}
        self._kept: set[str] = set()

    @property
    def texts(self) -> dict[str, str]:
        """For the labels that are made from names, such as a variable's."""
        return {text: new for text, node in self._given.items() if (new := node.prose().strip())}

    def text(self, original: str) -> str:
        found = self._find(original)
        return found.prose().strip() if found else original

    def _find(self, original: str, *, is_data: bool = False) -> Node | None:
        """One left empty is still to be translated."""
        plain = _plain(original)
        found = self._given.get(plain)
        if is_data and plain in self._compared:
            self._kept.add(plain)
            return None
        if re.search(r"[^\W\d_]{2}", re.sub(r"\{[^{}]*\}", "", plain)) or found:
            self._met[plain] = None
        return found if found and found.prose().strip() else None

    def sections(self, sections: Sections) -> Sections:
        if not self._given:
            return sections
        done = {name: self._named(sections[name], key) for name, key in _SECTIONS.items()}
        terms = dict(self._term(*each) for each in sections["glossary"].items())
        return sections | done | {"glossary": terms}

    def _term(self, original: str, node: Node) -> tuple[str, Node]:
        name = self.text(original)
        if not isinstance(node.value, dict):
            return name, self._prose(node)
        keys = {
            key: each if key == "see" else self._prose(each) for key, each in node.value.items()
        }
        if phrases := keys.get("except"):
            # The other language may have two words where this one has one.
            listed = phrases.value if isinstance(phrases.value, list) else [phrases]
            kept = [
                each for each in listed if isinstance(each.value, str) and holds_term(each, name)
            ]
            keys["except"] = _with_items(phrases, kept)
        return name, node.holding(keys)

    def entry(self, fields: Entries, record: Record) -> Entries:
        if not self._given:
            return fields
        kinds = record.fields
        return Entries((n, self._value(each, kinds[n].type)) for n, each in fields.items())

    def _value(self, value: Data, kind: Type) -> Data:
        if isinstance(value, str) and isinstance(kind, types.Text | types.RichText):
            found = self._find(value, is_data=True)
            return kind.read(found, Problems()) if found else value
        if isinstance(value, tuple) and isinstance(kind, types.ListOf):
            return tuple(self._value(item, kind.item) for item in value)
        if isinstance(value, Entries) and isinstance(kind, Record):
            return self.entry(value, kind)
        if isinstance(value, Entries) and (record := kind.inner_record):
            return Entries((id_, self.entry(each, record)) for id_, each in value.items())
        return value

    def _prose(self, node: Node, *, is_data: bool = False) -> Node:
        if isinstance(node.value, list):
            return _with_items(node, [self._prose(each, is_data=is_data) for each in node.value])
        if isinstance(node.value, str):
            return self._find(node.value, is_data=is_data) or node
        return node

    def _named(
        self, things: Mapping[str, Node], key: str, is_field: bool = False
    ) -> dict[str, Node]:
        """What has no label of its own is known by the one that is made from its name."""
        done = {}
        for name, node in things.items():
            done[name] = node = self._keys(node)
            keys = node.value if isinstance(node.value, dict) else {"type": node}
            keys = {} if node.value is None else keys
            # A field with no type is an inherited one, which has its label.
            is_new = not is_field or keys.keys() & {"type", "list", "is"}
            if is_new and key not in keys and (label := self._find(label_of(name))):
                done[name] = node.holding(keys | {key: label})
        return done

    def _keys(self, node: Node) -> Node:
        if isinstance(node.value, list):
            return _with_items(node, [self._keys(each) for each in node.value])
        if not isinstance(node.value, dict):
            return node
        keys = dict(node.value)
        for key, held in node.value.items():
            # A table's columns are its headings. A catalogue's are a mapping, and stay.
            if key in _PROSE or key == "columns":
                keys[key] = self._prose(held)
            elif key in _HOLD_STEPS or key == "risks":
                keys[key] = self._keys(held)
            elif key in _NAMED and isinstance(held.value, dict):
                keys[key] = held.holding(self._named(held.value, "label", key == "fields"))
            elif key == "rows":
                keys[key] = self._rows(held)
            elif key == "layout":
                keys[key] = self._layout(held)
        return node.holding(keys)

    def _rows(self, node: Node) -> Node:
        def row(each: Node) -> Node:
            if not isinstance(each.value, dict):
                # Faults in a row's faces are reported at its key.
                return _keyed(self._prose(each, is_data=True), each)
            texts = {k: v for k, v in each.value.items() if k in _PROSE}
            done = {k: self._prose(v, is_data=k == "text") for k, v in texts.items()}
            return each.holding(each.value | done)

        if isinstance(node.value, dict):
            return node.holding({faces: row(each) for faces, each in node.value.items()})
        return _with_items(node, [*map(row, node.value)]) if isinstance(node.value, list) else node

    def _layout(self, node: Node) -> Node:
        if not isinstance(node.value, dict):
            return node
        keys = dict(node.value)
        for key in filter(keys.__contains__, _LAYOUT_PROSE):
            held = keys[key]
            if isinstance(held.value, dict):
                keys[key] = held.holding({n: self._prose(each) for n, each in held.value.items()})
            else:
                keys[key] = self._prose(held)
        return node.holding(keys)

    def labels(self, names: Iterable[str]) -> dict[str, str]:
        """For words and ids, which have no key for a label."""
        found = {name: self._find(word_label(name)) for name in names} if self._given else {}
        return {name: node.prose().strip() for name, node in found.items() if node}

    def problems(self, names: Iterable[str]) -> Iterator[Problem]:
        """Once the whole game is read. `names` may be translated, but need not be."""
        if not self._given:
            return
        labels = {form for name in (*names, *self._compared) for form in (name, label_of(name))}
        for text, node in self._given.items():
            if text in self._kept and text not in self._met:
                message = f'"{text}" stays as it is, because a rule or a value goes by these words'
                fix = "Write that table or catalogue again in this game, with what depends on it."
                yield Problem(node.key_where, message, fix, "warning")
            elif text not in self._met and text not in labels:
                fix = did_you_mean(text, [*self._met, *labels]) or "It may have been reworded."
                yield Problem(node.key_where, f'the game has no text "{text}"', fix, "warning")
        texts = self.texts
        own = {_plain(text) for text in texts.values()}
        left = [text for text in self._met if text not in texts and text not in own]
        if left:
            first = next(iter(self._given.values())).key_where
            count = f"{len(left):,} texts have" if left[1:] else "1 text has"
            listed = [f'"{text}"' for text in left[:_MOST_LISTED]] + ["…"] * bool(
                left[_MOST_LISTED:]
            )
            fix = "\n".join(["Add each, with the same words if it needs no others:", *listed])
            yield Problem(first, f"{count} no translation", fix, "warning")


def original_label(keys: Mapping[str, Node]) -> str:
    """Empty unless the label is a translation, whose key in the file is the original."""
    key = keys["label"].key if "label" in keys else None
    return _plain(key.text()) if key and key.text() != "label" else ""


def _with_items(node: Node, items: list[Node]) -> Node:
    copy = node.holding({})
    copy.value = items
    return copy


def _keyed(node: Node, original: Node) -> Node:
    copy = node.holding({})
    copy.value, copy.key = node.value, original.key
    return copy


def _compared(sections: Sections) -> Iterator[str]:
    """The texts that a rule may look for. With other words they would give other odds."""

    def within(node: Node, *, is_value: bool) -> Iterator[str]:
        if isinstance(node.value, str):
            quoted = (first or second for first, second in _QUOTED.findall(node.value))
            yield from [node.value] if is_value else quoted
        elif isinstance(node.value, list):
            for item in node.value:
                yield from within(item, is_value=is_value or item.style in ("'", '"'))
        elif node.value:
            yield from node.value if is_value else ()
            for key, held in node.value.items():
                is_shown = key in _PROSE and not isinstance(held.value, dict)
                if is_value or not (is_shown or key in ("rows", "items")):
                    yield from within(held, is_value=is_value)

    for section in ("values", "scales", *_SECTIONS):
        for node in sections[section].values():
            yield from map(_plain, within(node, is_value=section not in _SECTIONS))
