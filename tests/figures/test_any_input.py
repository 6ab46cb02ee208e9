"""Whatever an author types, it comes out as typed or is reported at its place."""

import csv
import io
import json
import textwrap

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from figures.showing import RULES, block, built, errors, having, rows, shown, text, texts, tree_of
from rulewright.blocks.registry import BLOCKS

AWKWARD = '=<b>A</b> &amp; a|b *c* _d_ `e` {{ x }} {x} `calc: 1` [f](g) www.h.org \\ "i"'
QUOTED = json.dumps(AWKWARD)
AWKWARD_RULES = f"""
records:
  thing:
    fields:
      name: text
      size: {{type: 0..3, default: 0, label: {QUOTED}}}
rules:
  grow:
    title: {QUOTED}
    inputs: {{thing: thing}}
    steps: [thing.size = d3, say: "{{thing.name}}"]
    outcomes:
      big: {{when: thing.size > 1, label: {QUOTED}}}
      small:
"""
PLACES = {
    "page": lambda text: text,
    "admonition": lambda text: "!!! note\n\n" + textwrap.indent(text, "    "),
    "tab": lambda text: '=== "One"\n\n' + textwrap.indent(text, "    "),
    "list": lambda text: "1. First\n\n" + textwrap.indent(text, "    "),
}


@pytest.mark.parametrize("place", PLACES.values(), ids=PLACES)
def test_text_stays_text(tmp_path, place):
    told = ["rule: grow", f"with: {{thing.name: {QUOTED}}}", "dice: [2]", "story: See {thing.name}"]
    blocks = [
        block("odds", "id: grown", "rule: grow", "rows: thing.size", "show: plot"),
        block("chart", "rule: grow"),
        block("example", *told),
        block("rule", "name: grow"),
    ]
    result = built(tmp_path, place("\n".join(blocks)), AWKWARD_RULES)
    assert errors(result) == []
    page = tree_of(result)
    plot, chart, example, rule = page.iter("figure")
    assert [page.find(f".//{tag}") for tag in ("b", "em", "code")] == [None] * 3
    assert rows(plot)[0] == [AWKWARD, AWKWARD, "Small"]
    assert text(plot.findall(".//{*}text")[-2]) == AWKWARD
    assert rows(chart)[1][0] == AWKWARD
    assert texts(example, "rw-story") == [f"See {AWKWARD}"]
    owned = f"{AWKWARD}’s {AWKWARD}"
    assert texts(example, "rw-lines") == [f"Roll d3 2 {AWKWARD} {owned} is 2, which beats 1."]
    assert texts(example, "rw-effects") == [f"{owned} rises from 0 to 2."]
    assert text(rule) == f"{AWKWARD}§ {AWKWARD} Small"
    header = next(csv.reader(io.StringIO(result.files["index.grown.csv"].decode("utf-8-sig"))))
    assert header[:3] == [f"'{AWKWARD}", f"'{AWKWARD}", "Small"]


@pytest.mark.parametrize("label", ["+1", "-1+1", "@sum", "a;=1", " =1"])
def test_no_label_is_a_formula(tmp_path, label):
    page = block("odds", "id: a", "rule: move", "rows: nerve", f'of: {{"{label}": total}}')
    header = built(tmp_path, page).files["index.a.csv"].decode("utf-8-sig").splitlines()[0]
    cells = header.replace(";", ",").split(",")
    assert not [cell for cell in cells if cell.strip(' "')[0] in "=+-@"]


def test_a_block_in_a_longer_fence_is_code(tmp_path):
    page = shown(tmp_path, "````\n" + block("odds", "dice: nonsense") + "````\n")
    assert "dice: nonsense" in text(page.find(".//pre"))


def test_symbols_are_spoken(tmp_path):
    (caption,) = shown(tmp_path, block("odds", "title: ✓✓ or ×, 2 × 3", "dice: d4")).iter(
        "figcaption"
    )
    assert [span.get("aria-label") for span in caption.iter("span")] == ["tick tick", "cross"]


FUZZ = settings(
    max_examples=90,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
NAMES = """
    move burn things nerve lamp lamp.oil lamp.name total die outcome clear dark values.weak
    values.nothing values.path weak path rule with dice expect story name
"""
VALUES = """
    d6 2d6kh1 d6! 0d6 d(path) 0 1 -1 2 0..2 2..0 3.. 1/0 total/3 true no all plot heat_map mean
    at_least at_most total>7 die==9 {total} {lamp} { ~ [total,outcome]
"""
scalars = st.sampled_from([*NAMES.split(), *VALUES.split(), "", " "]) | st.text(max_size=4)
bodies = st.recursive(
    scalars,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(NAMES.split()), inner, max_size=2)
    ),
    max_leaves=4,
)
# Each starts sound, so that the slips in it reach further than the first check.
SOUND = [
    ("odds", {"rule": "move", "rows": "nerve"}),
    ("odds", {"rule": "burn", "columns": "lamp.oil", "of": "die", "show": "plot"}),
    ("odds", {"dice": "2d6"}),
    ("chart", {"rule": "burn", "columns": "die"}),
    ("example", {"rule": "burn"}),
    ("example", {"steps": [{"rule": "burn", "name": "a"}, {"rule": "things"}]}),
    ("claim", {"text": "So.", "rule": "burn", "never": "die > 3", "holds": "false"}),
]
FUZZED_RULES = RULES.replace("weak: 7", "weak: 7, path: [in, out]") + (
    "tables: {things: {rows: ['{d2} doors', '']}}"
)


@st.composite
def blocks(draw):
    kind, sound = draw(st.sampled_from(SOUND))
    keys = list(BLOCKS[kind].shape.keys)
    changed = st.dictionaries(st.sampled_from(keys), bodies, min_size=1, max_size=2)
    return block(kind, *(f"{key}: {json.dumps(v)}" for key, v in (sound | draw(changed)).items()))


def assert_shown_or_located(result, count):
    wrong = result.problems.errors
    assert all(problem.where and problem.where.source.path.suffix for problem in wrong), wrong
    assert not [problem for problem in wrong if "template" in problem.message], wrong
    if not wrong:
        page = tree_of(result)
        assert len([*page.iter("figure"), *page.iter("table"), *having(page, "rw-claim")]) >= count


@pytest.mark.slow
@FUZZ
@given(st.lists(blocks(), min_size=4, max_size=4))
def test_any_block_gives_a_figure_or_a_located_problem(tmp_path, some):
    assert_shown_or_located(built(tmp_path, "\n".join(some), FUZZED_RULES), len(some))


cells = st.sampled_from(
    [
        "",
        "d6",
        "d0",
        "0d6",
        "d1!",
        "4dF",
        "d%",
        "d66",
        "2d6kh9",
        "1",
        "1-6",
        "6-",
        "00",
        "{d4}",
        "{d0}",
    ]
) | st.text("0123-+–/ d{}*", max_size=5)


@pytest.mark.slow
@FUZZ
@given(
    st.sampled_from(["d6", "d2", "2d6", "D%"]),
    st.lists(st.lists(cells, min_size=4, max_size=4), min_size=2, max_size=4),
)
def test_any_roll_table_gives_a_table_or_a_located_problem(tmp_path, roll, lines):
    lines = [[roll, *lines[0][1:]], ["---"] * 4, *lines[1:]]
    page = "".join(f"| {' | '.join(line)} |\n" for line in lines)
    assert_shown_or_located(built(tmp_path, page, "", lenient=True), 1)
