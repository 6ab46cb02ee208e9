"""No tag in one field, row or page reaches past it."""

import json
import re

import pytest
import tinyhtml5
from hypothesis import given, settings
from hypothesis import strategies as st

from pages.rendering import checked, html_of, messages, rendered


def indented(text, by="    "):
    return by + text.replace("\n", f"\n{by}")


def one_line(text):
    return " ".join(text.split())


def with_rules(page, rules):
    return {"index.md": page, "rules.yaml": json.dumps(rules)}


RULE = "```rule\nname: go\n```\n\nAFTER"
# Each puts an author's text in its place, with the word AFTER in the next place along.
PLACES = {
    "page": lambda text: text,
    "heading": lambda text: f"## A {one_line(text)}\n\nAFTER",
    "cell": lambda text: f"| a | b |\n|-|-|\n| {one_line(text)} | AFTER |",
    "dice table": lambda text: f"| d2 | b |\n|-|-|\n| 1 | {one_line(text)} |\n| 2 | AFTER |",
    "item": lambda text: f"- a\n\n{indented(text, '  ')}\n\n- AFTER",
    "quote": lambda text: f"{indented(text, '> ')}\n\nAFTER",
    "admonition": lambda text: f"!!! note\n\n{indented(text)}\n\nAFTER",
    "title": lambda text: f"> [!note] A {one_line(text)}\n> AFTER",
    "tab": lambda text: f'=== "A {one_line(text)}"\n\n{indented(text)}\n\nAFTER',
    "link": lambda text: f"[a {one_line(text)}](index.md)\n\n## AFTER",
    "footnote": lambda text: f"a[^1][^2]\n\n[^1]: a\n\n{indented(text)}\n\n[^2]: AFTER",
    "embed": lambda text: {"index.md": "![[other]]\n\nAFTER", "other.md": text},
    "row": lambda text: with_rules(
        "```table\nname: omens\n```", {"tables": {"omens": {"rows": [f"a {text}", "AFTER"]}}}
    ),
    "card": lambda text: with_rules(
        "```cards\ndeck: omens\n```",
        {
            "layout": {"decks": {"omens": {"table": "omens"}}},
            "tables": {"omens": {"rows": [f"a {text}", "AFTER"]}},
        },
    ),
    "rule": lambda text: with_rules(
        RULE, {"rules": {"go": {"text": text, "steps": ["a = d6"], "outcomes": {"on": {}}}}}
    ),
    "outcome": lambda text: with_rules(
        "```rule\nname: go\n```",
        {
            "rules": {
                "go": {
                    "steps": ["a = d6"],
                    "outcomes": {"up": {"when": "a > 3", "text": text}, "down": {"text": "AFTER"}},
                }
            }
        },
    ),
    "note": lambda text: f"```odds\ndice: d2\nnote: {json.dumps(text)}\n```\n\nAFTER",
    "reminder": lambda text: with_rules(
        "```sheet\nrecord: pc\n```\n\nAFTER",
        {"records": {"pc": {"fields": {"name": "text"}, "layout": {"reminder": text}}}},
    ),
    "definition": lambda text: with_rules("Oil", {"glossary": {"Oil": text, "Wick": "AFTER"}}),
}


def surroundings(folder, place, text):
    """The elements that a browser puts around the next text, and around the theme's own."""
    files = PLACES[place](text)
    result = checked(folder, files)
    assert not result.problems.errors
    html = html_of(result, "glossary.md" if place == "definition" else "index.md")
    theme = f"<!DOCTYPE html><div><div><article>{html}<u>END</u></article>FOOT</div></div>"
    found = []

    def visit(element, above):
        if isinstance(element.tag, str):
            above = (*above, (element.tag, element.get("class")))
            own = "".join([element.text or "", *(child.tail or "" for child in element)])
            found.extend((word, above) for word in re.findall("AFTER|END|FOOT", own))
            for child in element:
                visit(child, above)

    visit(tinyhtml5.parse(theme, namespace_html_elements=False), ())
    return sorted(found)


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    found = {place: surroundings(tmp_path_factory.mktemp("plain"), place, "a") for place in PLACES}
    assert all(len(found[place]) == 3 - (place == "page") for place in PLACES)
    return found


FAULTS = [
    "A <i>cold<i> draught.",
    "a </div></div></article></td></tr></table></li></dd></figure></section> b",
    "<div><b>a</div></b> <table><tr><td>c",
    "<!-- a",
    "<script>a",
    "a <style>b <textarea>c",
    "<div class='a>b</div>",
    "<li>a <dd>b <td>c",
    "a *<select>* b",
    "<details>\n> <div>a",
]


@pytest.mark.slow
@pytest.mark.parametrize("place", PLACES)
def test_a_faulty_tag_stays_in_its_place(tmp_path, undisturbed, place):
    for number, text in enumerate(FAULTS):
        assert surroundings(tmp_path / str(number), place, text) == undisturbed[place], text


NAMES = """
    a b i span font div p section details summary center ul li dl dd table tr td h2 pre svg select
    option button form video script style textarea title iframe plaintext template body article
"""
BITS = st.one_of(
    st.builds(
        str.format,
        st.sampled_from(["<{}>", "<{}>", "</{}>", "</{}>", "<{}/>", "<{} id='a", "<{} a=b=c>"]),
        st.sampled_from(NAMES.split()),
    ),
    st.sampled_from(["a", " ", "\n", "\n\n", "\n\n", "*", "`", "<", ">", "<!--", "-->", "<br>"]),
)


@pytest.mark.slow
@settings(max_examples=70)
@given(st.sampled_from(list(PLACES)), st.lists(BITS, min_size=1, max_size=12).map("".join))
def test_any_html_stays_in_its_place(tmp_path_factory, undisturbed, place, text):
    text = f"{text.strip().replace('``', '`').replace('``', '`')}a"
    assert surroundings(tmp_path_factory.mktemp("any"), place, text) == undisturbed[place]


@pytest.mark.parametrize(
    ("markdown", "html", "warnings"),
    [
        ("A <i>cold.\n\nB", "<p>A <i>cold.</i></p><p>B</p>", ["1:3: this <i> is never closed"]),
        (
            "<b>a <i>b</b> c</i>",
            "<b>a <i>b</i></b> c",
            ["1:6: this <i> is never closed", "1:16: this </i> closes nothing here"],
        ),
        ("a\n\n</div>\n\nb", "<p>a</p><p>b</p>", ["3:1: this </div> closes nothing here"]),
        ("<div>\n\n*a*", "<div><p><em>a</em></p></div>", ["1:1: this <div> is never closed"]),
        ("<p>a\n\n## B", '<p>a</p><h2 id="b">', []),
        ('<a name="x"/>a', '<a name="x"></a>a', []),
        ('<iframe src="https://example.org"/>\n\n*a*', "</iframe><p><em>a</em>", []),
        (
            "<!-- a\n\n- [b](index.md)",
            '<p>&lt;!-- a</p><ul><li><a href="index.md">b',
            ["1:1: this comment is never closed, so it is shown"],
        ),
        (
            "<script>a\n\n## B",
            '<p>&lt;script&gt;a</p><h2 id="b">',
            ["1:1: this <script> is never closed, so it is shown as text"],
        ),
        ("|a|b|\n|-|-|\n|<i>c</i>|<i>d|", "<td><i>d</i></td>", ["3:11: this <i> is never closed"]),
    ],
)
def test_a_fault_is_mended_and_named(tmp_path, markdown, html, warnings):
    result = checked(tmp_path, markdown)
    assert html in html_of(result)
    assert messages(result) == [f"index.md:{warning}" for warning in warnings]
    assert not result.problems.errors


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        (
            "<div>\n\n*a*\n\n- b\n\n</div>\n\nc",
            "<div><p><em>a</em></p><ul><li>b</li></ul></div><p>c",
        ),
        ("<center>\n\na\n\nb</center>\n\nc", "<center><p>a</p><p>b</p></center><p>c"),
        ("<small>a\n\nb</small>", "<p><small>a</p><p>b</small></p>"),
        ("<table><tr><td>\n\n*a*\n\n</td></tr></table>", "<em>a</em></p></td></tr></table>"),
        ("!!! note\n    <div>\n\n    *a*\n\n    </div>", "<p><em>a</em></p></div></div>"),
        ("<details>\n\n- a\n  </details>\n\nb", "<ul><li>a</li></ul></details><p>b"),
        ("<center>\n\n## a</center>\n\nb", "a</h2></center><p>b"),
        ("<table>\n    <tr>\n        <td>\n\n*a*\n\n</td></tr></table>", "<tr><td><p><em>a</em>"),
        (
            "<div markdown>\n\n> <div>a</div>\n\n*b*\n\n</div>",
            "</blockquote><p><em>b</em></p></div>",
        ),
        ("> <div>\n> <style>a{}\n>\n> b{}</style>\n> </div>", "<style>a{} b{}</style>"),
        ("<ul><li>a<li>b</ul>", "<ul><li>a</li><li>b</li></ul>"),
        ('<svg><title>a</title><path d="M0 0"/></svg>', '<title>a</title><path d="M0 0"/></svg>'),
        ("<div>\n<!-- <b>\n\nc -->\n</div>", "<!-- <b>"),
        ("<div>\n<script>\na = '<b>'\n\nb = 2*3*4\n</script>\n</div>", "'<b>'\n\nb = 2*3*4"),
        (
            "`<i>` and \\<b> and <https://example.org>",
            "<code>&lt;i&gt;</code> and &#60;b&gt; and <a",
        ),
    ],
)
def test_sound_html_is_left_as_it_is(tmp_path, markdown, html):
    assert html in rendered(tmp_path, markdown)


def test_a_secret_after_an_open_comment_is_still_a_secret(tmp_path):
    result = checked(tmp_path, "<div>\n<!-- a\n\n!!! secret\n    XYZZY\n\n<!-- b -->\n\n</div>")
    assert not result.problems.errors
    assert "XYZZY" not in html_of(result)


def test_a_fault_in_the_rules_is_named_once_at_its_line(tmp_path):
    rules = "layout: {decks: {omens: {table: omens}}}\ntables:\n  omens:\n    rows:\n"
    rules += "      - Moths gather.\n      - A <i>cold</i> <i>draught.\n"
    page = "```cards\ndeck: omens\n```\n\n```table\nname: omens\n```"
    result = checked(tmp_path, {"index.md": page, "rules.yaml": rules})
    assert messages(result) == ["rules.yaml:6:23: this <i> is never closed"]
