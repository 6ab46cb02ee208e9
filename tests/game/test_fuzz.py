"""Whatever is typed gives a result or a located problem, and never another exception."""

import contextlib
import textwrap

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from game.loading import HERO, load
from helpers import CASES
from rulewright import RulewrightError
from rulewright.game.ranges import read_faces
from rulewright.language.checker.functions.built_in import FUNCTIONS

ATOMS = ["0", "1", "-2", "1.5", "true", '"glad"', '"x"', "d4", "2d3!", "3d2kh2", "dF", "[]", "1..3"]
ATOMS += ["2..", "hero", "hero.grit", "hero.mood", "hero.name", "hero.gear", "hero.friends"]
ATOMS += ["bonus", "helper(level=1)", "friend()", 'd(["a", "b"])', '2d(["a", "b"])', "x"]
OPERATORS = [*"+-*/<", "==", ">=", "in", "not in", "and", "or", ".."]
SCRAPS = [*"()[]{},.!=#:'\"%", " ", " if ", " else ", "d", "kh", "é", "²", "٣", "\u0301", "−"]


def compound(inner):
    return st.one_of(
        st.builds("({} {} {})".format, inner, st.sampled_from(OPERATORS), inner),
        st.builds("({} if {} else {})".format, inner, inner, inner),
        st.builds(
            "{}({})".format,
            st.sampled_from([*FUNCTIONS]),
            st.lists(inner, max_size=3).map(", ".join),
        ),
        st.builds(str.format, st.sampled_from(["[{}, {}]", "{}[{}]", "({})d({})"]), inner, inner),
        st.builds(
            str.format,
            st.sampled_from(["-{}", "(not {})", "{}.outcome", "{}.trust", "hero(gear={})"]),
            inner,
        ),
    )


well_formed = st.recursive(st.sampled_from(ATOMS), compound, max_leaves=5)
scraps = st.lists(st.sampled_from(ATOMS + OPERATORS + SCRAPS), max_size=8).map("".join)
expressions = st.one_of(well_formed, well_formed, scraps, st.text(max_size=12))
targets = st.sampled_from(["x", "hero.grit", "hero.gear", "hero.friends", 'hero.friends["a"]'])
assignments = st.builds("{} {} {}".format, targets, st.sampled_from(["=", "+=", "-="]), well_formed)
steps = st.recursive(
    st.one_of(assignments, st.builds(lambda e: {"say": f"{{{e}}}"}, expressions)),
    lambda inner: st.one_of(
        st.fixed_dictionaries({"if": st.just("d2 > 1"), "then": st.lists(inner, max_size=2)}),
        st.fixed_dictionaries({"repeat": st.just("2"), "do": st.lists(inner, max_size=2)}),
        st.fixed_dictionaries({"for": st.just("x"), "in": well_formed, "do": st.lists(inner)}),
    ),
    max_leaves=3,
)


@contextlib.contextmanager
def located():
    try:
        yield
    except RulewrightError as error:
        assert error.problems
        assert all(min(each.where.line, each.where.column) >= 1 for each in error.problems)
        assert str(error)


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return load(tmp_path_factory.mktemp("fuzz"), HERO + "      - x = 2d2\n")


@settings(max_examples=1500)
@given(expressions)
def test_expressions(game, text):
    with located():
        assert sum(game.odds("act", of=text).chances.values()) == 1
    with located():
        game.roll(text, seed=1)


@settings(max_examples=400)
@given(st.lists(steps, min_size=1, max_size=2))
def test_steps(tmp_path, steps):
    with located():
        game = load(tmp_path, HERO + textwrap.indent(yaml.safe_dump(steps), " " * 6))
        with located():
            game.roll("act", seed=1)
        game.odds("act", of="[hero.grit, count(hero.friends)]")


@settings(max_examples=400)
@given(st.data())
def test_a_damaged_rules_file(tmp_path, data):
    text = (CASES / data.draw(st.sampled_from(["bound", "others"])) / "rules.yaml").read_text()
    start = data.draw(st.integers(0, len(text)))
    end = start + data.draw(st.integers(0, 20))
    scrap = data.draw(st.sampled_from(["", "\n", "\t", "\x00", "&a ", "*a", "- ", "? ", *SCRAPS]))
    with located():
        load(tmp_path, (text[:start] + scrap + text[end:]).encode())


@settings(max_examples=500)
@given(st.text("0123456789-–−+/,. or≥²", max_size=12) | st.text(max_size=6))
def test_ranges(text):
    for span in read_faces(text, 100) or ():
        assert span.low is None or span.high is None or span.low <= span.high
