"""A typed number beside the name of a value or an entry's field that has another number.

Only a plain statement counts. "The wolf has 8 hit points" is one; "the wolf loses 3 hit points"
and "if the target is 9" are not.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from rulewright.game.model import Ruleset
from rulewright.project.prose.named_numbers import (
    NUMBER,
    NamedNumber,
    amount_of,
    folded,
    named_numbers,
)
from rulewright.project.prose.passages import HOW_TO_KEEP, Passage
from rulewright.support.problems import Problem

_IS = r"\s*+(?P<link>(?:is|are)(?:\s++always)?\b|of\b|[:=(])?\s*+"
_SUPPOSES = re.compile(
    r"\b(?:suppose|imagine|say|examples?|instead|variant|optional|house\s+rules?|would|could|were"
    r"|was|had|now|try|for\s+(?:that|this|such)|in\s+th(?:at|is)\s+case)\b"
    r"|\b(?:if|when|whenever|while|once|unless|until)\b[^,;]*$",
    re.IGNORECASE,
)
_SMALL_WORDS = (
    "a an the this that its their your his her each every any and but so for in on at to with"
    " against by as of is are has have"
)
_SMALL = frozenset(_SMALL_WORDS.split())
_NOT_THE_WHOLE = re.compile(
    r"\s*+(?:[-+×]\s*+\w|(?:or|to|and)\s++[-+]?\d|\+|(?:or|left|remaining|more|fewer|less|extra"
    r"|higher|lower|above|below|per|times|plus|minus|if|when|while|after|for\s++(?:each|every))\b)",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W_]+")
_ENTRY_GOES_ON = re.compile(
    r"\s*+(?:'s?)?\s*+(?:(?:has|have|is|are)\b|[:(-])?\s*+(?:an?\s++)?", re.I
)
_AND_THEN = re.compile(r"[\s,;·•)]*+(?:and\s++)?(?:(?:has|have)\s++)?(?:an?\s++)?", re.I)

# What could be meant, and what is typed for it.
_Statement = tuple[list[NamedNumber], re.Match[str]]


def _any_of(names: Iterable[str]) -> str:
    longest_first = sorted(names, key=len, reverse=True)
    spelt = "|".join(name.replace(" ", r"[\s-]++") for name in longest_first)
    return rf"(?<![\w-])(?P<name>{spelt or '(?!)'})"


def _word_before(text: str, end: int) -> str:
    """Empty at the start of a clause."""
    found = re.search(r"([^\W_]+)(?<!'s)[ \t-]*$", text[max(0, end - 40) : end])
    return found[1].lower() if found else ""


def _ends_there(text: str, end: int) -> bool:
    """Whether no noun follows, as one does in "target 2 creatures"."""
    found = re.match(r"[ \t]*([^\W_]+)", text[end : end + 40])
    return not found or found[1].lower() in _SMALL


class TypedNumbers:
    """`is_built` is whether `calc:` is worked out by a build, or else by `embed`."""

    def __init__(self, game: Ruleset, *, is_built: bool) -> None:
        self._is_built = is_built
        # By entry, which is empty for values, and then by name.
        self._known: dict[str, dict[str, list[NamedNumber]]] = defaultdict(dict)
        for number in named_numbers(game):
            for name in number.names:
                self._known[number.entry].setdefault(name, []).append(number)
        self._values = self._known.pop("", {})
        # What is also an input or a field has many numbers, of which the value is just one.
        varying = [name for rule in game.rules.values() for name in rule.inputs]
        varying += [name for record in game.records.values() for name in record.all_fields]
        for name in varying:
            self._values.pop(folded(name), None)
        self._longest_entry = max((len(name.split()) for name in self._known), default=0)
        values = _any_of(self._values)
        fields = _any_of({name for own in self._known.values() for name in own})
        self._value_first = re.compile(rf"{values}(?:\s++number)?\b{_IS}{NUMBER}", re.I)
        self._value_last = re.compile(rf"\b(?:has|have|with)\s++{NUMBER}\s++{values}\b", re.I)
        self._field_first = re.compile(rf"{fields}s?\b{_IS}{NUMBER}", re.I)
        self._field_last = re.compile(rf"{NUMBER}\s++{fields}s?\b", re.I)

    def problems(self, passage: Passage) -> Iterator[Problem]:
        if not re.search(r"\d", passage.text) or _SUPPOSES.search(passage.heading):
            return
        for statement in self._in_cell(passage):
            yield from self._compared(passage, 0, *statement)
        for start, sentence in passage.sentences():
            stated = [*self._of_values(sentence), *self._of_entries(sentence, passage)]
            for numbers, found in stated:
                before = sentence[max(0, found.start() - 300) : found.start()]
                if not (_SUPPOSES.search(before) or _NOT_THE_WHOLE.match(sentence, found.end())):
                    yield from self._compared(passage, start, numbers, found)

    def _in_cell(self, cell: Passage) -> Iterator[_Statement]:
        if found := cell.row and re.fullmatch(rf"\s*{NUMBER}\s*", cell.text, re.I):
            row, column = folded(cell.row), folded(cell.column)
            yield self._known.get(row, {}).get(column, []), found
            named = row if column in ("", "value", "number") else f"{row} {column}"
            yield self._values.get(named, []), found

    def _of_values(self, sentence: str) -> Iterator[_Statement]:
        for pattern in (self._value_first, self._value_last):
            for found in pattern.finditer(sentence):
                name = folded(found["name"])
                # One word may be a verb, or part of a longer name such as "sales target".
                is_clear = " " in name or _word_before(sentence, found.start()) in ("", *_SMALL)
                if pattern is self._value_first and " " not in name and not found["link"]:
                    # "Round 2" is one round of many.
                    continue
                is_stated = " " in name and pattern is self._value_first
                if is_clear and (is_stated or _ends_there(sentence, found.end())):
                    yield self._values.get(name, []), found

    def _of_entries(self, sentence: str, passage: Passage) -> Iterator[_Statement]:
        if (subject := folded(passage.row or passage.heading)) in self._known:
            # A stat block's lines, under the entry's name.
            for line in re.finditer(r"(?m)^[\s¶]*+", sentence):
                if self._field_first.match(sentence, line.end()):
                    yield from self._fields(subject, sentence, line.end())
        words = list(_WORD.finditer(sentence)) if self._known else []
        for first, word in enumerate(words):
            for last in reversed(range(first, min(len(words), first + self._longest_entry))):
                name = " ".join(each[0] for each in words[first : last + 1]).lower()
                name = name if name in self._known else name.removesuffix("s")
                # After another word it may be another creature: "a dire wolf".
                if name in self._known and _word_before(sentence, word.start()) in ("", *_SMALL):
                    glue = _ENTRY_GOES_ON.match(sentence, words[last].end())
                    assert glue
                    yield from self._fields(name, sentence, glue.end())
                    break

    def _fields(self, entry: str, sentence: str, start: int) -> Iterator[_Statement]:
        """A run such as "8 hit points and armour 2"."""
        patterns = self._field_first, self._field_last
        while found := next(filter(None, (each.match(sentence, start) for each in patterns)), None):
            yield self._known[entry].get(folded(found["name"]), []), found
            glue = _AND_THEN.match(sentence, found.end())
            assert glue
            start = glue.end()

    def _compared(
        self, passage: Passage, start: int, numbers: list[NamedNumber], found: re.Match[str]
    ) -> Iterator[Problem]:
        typed = amount_of(found["number"])
        alike = [each for each in numbers if type(each.amount) is type(typed)]
        if not alike or any(each.amount == typed for each in numbers):
            return
        number = alike[0]
        # A penalty of 2 is often written −2.
        if not isinstance(typed, str) and typed is not None and number.amount == -typed:
            return
        calc = f"`calc: {number.expression}`"
        if not self._is_built:
            calc = f"<!-- calc: {number.expression} -->{number.shown}<!-- /calc -->"
        message = f"{number.expression} is {number.shown}, not {' '.join(found['number'].split())}"
        fix = f"Write {calc} in its place. {HOW_TO_KEEP}"
        yield Problem(passage.at(start + found.start("number")), message, fix, "warning")
