"""What every type that a field can have must do. A new one needs a line in `SAMPLES`."""

import json
import unicodedata
from types import SimpleNamespace
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulewright.campaign.file.editing import inline
from rulewright.figures.sheets.field_parts import plain_part
from rulewright.figures.sheets.layout import FieldLayout
from rulewright.game.records.declarations import Declarations
from rulewright.language import types
from rulewright.language.types.base import ValueType
from rulewright.language.values import Entries, as_json, as_text
from rulewright.source.nodes import Node
from rulewright.source.yaml_reader import parse_yaml
from rulewright.support.problems import Problems, RulewrightError

SCALES = "mood: [glum, calm, very_glad]"
RECORDS = """
friend: {fields: {name: text, trust: 0..3, met: flag}}
hero: {fields: {mood: mood, best: friend, friends: {list: friend, size: ..2}}}
"""

TEXTS = st.text(max_size=8).filter(lambda text: unicodedata.is_normalized("NFC", text))
ROLLS = st.sampled_from(["3", "d6", "1D8", "2d6+1", "1d8 − 1", "4d6kh3", "d% × 10"])
MOODS = st.sampled_from(["glum", "calm", "very_glad"])


def records(**fields):
    return st.tuples(*fields.values()).map(lambda each: Entries(zip(fields, each, strict=True)))


def rosters(entries, **size):
    return st.dictionaries(st.sampled_from(["a", "old_tom", "7"]), entries, **size).map(Entries)


def lists(items, **size):
    return st.lists(items, **size).map(tuple)


FRIENDS = records(name=TEXTS, trust=st.integers(0, 3), met=st.booleans())
HEROES = records(mood=MOODS, best=FRIENDS, friends=rosters(FRIENDS, max_size=2))

# A type as it is declared: its values, and YAML that is none of them.
SAMPLES = {
    "number": (st.integers(-(10**9), 10**9), ["1.5", "x", "[1]"]),
    "-2..5": (st.integers(-2, 5), ["-3", "6"]),
    "1..": (st.integers(1, 10**9), ["0"]),
    "..-7": (st.integers(-(10**9), -7), ["-6"]),
    "0..5000": (st.integers(0, 5000), ["5001"]),
    "flag": (st.booleans(), ["2", "maybe"]),
    "text": (TEXTS, ["[a]", "{a: b}"]),
    "dice": (ROLLS, ["2d", "d0", "2-8", "1d6 fire", "[d6]", "''"]),
    "fraction": (st.fractions(-99, 99, max_denominator=50), ["x", "1/0", "1/2/3", "'1,500'"]),
    "markdown": (TEXTS.filter(lambda text: "%%" not in text), ["{a: b}", "'> [!secret]'"]),
    "{list: dice}": (lists(ROLLS, max_size=3), ["[x]"]),
    "mood": (MOODS, ["glad", "1"]),
    "{list: text}": (lists(TEXTS, max_size=3), ["a", "[[a]]"]),
    "{list: mood, size: 2}": (lists(MOODS, min_size=2, max_size=2), ["[calm]", "[calm, x]"]),
    "{list: {list: 1..2}, size: ..2}": (
        lists(lists(st.integers(1, 2), max_size=3), max_size=2),
        ["[1]", "[[3]]", "[[], [], []]"],
    ),
    "friend": (FRIENDS, ["{}", "{trust: 4}", "{trust: 1, age: 1}"]),
    "hero": (HEROES, ["{mood: calm}"]),
    "{list: friend, size: 1..2}": (rosters(FRIENDS, min_size=1, max_size=2), ["{}", "[a]"]),
}

CLUES = SimpleNamespace(
    numbers=[-9, 3, 77], words=["oak"], ids_matter=True, order_matters=True, reads=lambda _: True
)
WORDING = SimpleNamespace(
    phrase=lambda key, **values: " ".join([key, *map(str, values.values())]),
    number=str,
    outcome=lambda _: None,
)

every_type = pytest.mark.parametrize("written", SAMPLES)
few_values = settings(max_examples=25)


def parsed(text):
    problems = Problems()
    node = parse_yaml(text, Node.typed(text).where, problems)
    problems.raise_errors()
    return node


GAME = Declarations(parsed(SCALES).entries(), parsed(RECORDS).entries(), Problems())


def field_of(written):
    return GAME.inputs(parsed(f"it: {written}"))["it"]


def read(kind, node):
    problems = Problems()
    with problems.collecting():
        value = kind.read(node, problems)
    problems.raise_errors()
    return value


def from_yaml(kind, text):
    return read(kind, parsed(f"it: {text}").entries()["it"])


def assert_is_of(kind, value):
    assert kind.misfit(value) is None
    assert kind.admit(value, "it", lambda message, fix: pytest.fail(message)) == value
    assert from_yaml(kind, inline(value)) == value


def readable(base):
    for each in base.__subclasses__():
        yield from readable(each)
        if each.read is not ValueType.read:
            yield each


def test_every_type_that_can_be_read_is_registered_and_has_a_sample():
    sampled = {type(field_of(written).type) for written in SAMPLES}
    assert sampled == set(get_args(types.Declared)) == set(readable(ValueType))


@every_type
def test_an_exported_declaration_declares_the_same_type(written):
    kind = field_of(written).type
    again = field_of(json.dumps(kind.declaration)).type
    assert again == kind
    assert kind.accepts(again)


@every_type
@few_values
@given(data=st.data())
def test_a_value_reads_back_from_a_campaign_file_and_from_json(written, data):
    kind, value = field_of(written).type, data.draw(SAMPLES[written][0])
    assert_is_of(kind, value)
    exported = json.loads(json.dumps(as_json(value)))
    assert from_yaml(kind, inline(exported)) == value


@every_type
@few_values
@given(data=st.data())
def test_a_value_reads_back_from_the_command_line(written, data):
    kind, value = field_of(written).type, data.draw(SAMPLES[written][0])
    typed = inline(value) if isinstance(kind, types.Container) else as_text(value)
    assert read(kind, Node.typed(typed)) == value


@every_type
def test_what_is_outside_a_type_is_refused_with_its_place(written):
    for text in SAMPLES[written][1]:
        with pytest.raises(RulewrightError) as raised:
            from_yaml(field_of(written).type, text)
        assert raised.value.problems
        assert all(problem.where for problem in raised.value.problems)


@every_type
def test_enumerated_values_are_of_the_type(written):
    kind = field_of(written).type
    trials = kind.trials(CLUES, longest=3)
    rounds = [kind.in_round(CLUES, round_, 30) for round_ in range(3)]
    assert trials and all(rounds)
    for value in {kind.plainest, *(kind.every or ())[:50], *trials}.union(*rounds):
        assert_is_of(kind, value)


@every_type
@few_values
@given(data=st.data())
def test_what_claims_to_be_every_value_holds_any_value(written, data):
    kind, value = field_of(written).type, data.draw(SAMPLES[written][0])
    assert kind.every is None or value in kind.every
    if kind.is_covered(CLUES, 2):
        assert value in kind.in_round(CLUES, 2, 10_000)


@every_type
@few_values
@given(data=st.data())
def test_shrinking_keeps_to_the_type_and_comes_to_an_end(written, data):
    kind, seen = field_of(written).type, [data.draw(SAMPLES[written][0])]
    while steps := list(kind.smaller(seen[-1])):
        seen.append(data.draw(st.sampled_from(steps[:3])))
        assert_is_of(kind, seen[-1])
        assert seen[-1] not in seen[:-1]


@every_type
@few_values
@given(data=st.data())
def test_a_reader_can_tell_two_values_apart_in_words_and_in_every_form(written, data):
    field = field_of(written)
    kind, values = field.type, [data.draw(SAMPLES[written][0]) for _ in range(2)]
    one, other = (kind.shown(value, WORDING) for value in values)
    # A record goes by its name, and a list by its items with no brackets or quotes.
    if values[0] == values[1] or isinstance(kind, types.Container):
        assert isinstance(one, str)
        return
    assert one != other
    for form in ["", *kind.forms]:
        one, other = (plain_part(field, FieldLayout("It", form), "it", v, 170) for v in values)
        assert (one.text, one.items) != (other.text, other.items)
