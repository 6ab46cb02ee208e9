"""Markdown as people write it for GitHub, Obsidian and Jekyll."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from pages.rendering import checked, html_of, messages, rendered

FORMS = {
    "list after a paragraph": (
        "Gear:\n- rope\n- oil",
        "<p>Gear:</p><ul><li>rope</li><li>oil</li></ul>",
    ),
    "numbers after a paragraph": ("Do:\n1) roll\n2) pay", "<ol><li>roll</li><li>pay</li></ol>"),
    "two-space nesting": (
        "- a\n  - b\n    - c\n- d",
        "<li>a<ul><li>b<ul><li>c</li></ul></li></ul></li><li>d",
    ),
    "two spaces under a number": (
        "1. a\n  - b\n  - c\n2. d",
        "<ol><li>a<ul><li>b</li><li>c</li></ul></li><li>d</li></ol>",
    ),
    "numbers under a number": ("1. a\n  1. b\n2. c", "<li>a<ol><li>b</li></ol></li><li>c</li>"),
    "tab nesting": ("- a\n\t- b", "<li>a<ul><li>b</li></ul></li>"),
    "second paragraph of an item": ("- a\n\n  b\n- c", "<li><p>a</p><p>b</p></li>"),
    "list that starts at three": ("3. a\n4. b", '<ol start="3">'),
    "list in a quote": (
        "> Gear:\n> - rope",
        "<blockquote><p>Gear:</p><ul><li>rope</li></ul></blockquote>",
    ),
    "task": ("- [x] done", 'class="task-list-item"'),
    "table after a paragraph": (
        "Prices:\n| a | b |\n|---|--:|\n| 1 | 2 |\nNext.",
        "</table><p>Next.</p>",
    ),
    "short row": ("a | b\n--- | ---\n| 1 |", "<td>1</td><td></td>"),
    "table with no header": ("| a | b |\n| c | d |", "<td>a</td><td>b</td>"),
    "pipe in a cell": ("| a |\n|-|\n| `x\\|y` \\| z |", "<td><code>x|y</code> | z</td>"),
    "table in a list": ("- a\n  | b | c |\n  |---|---|\n  | 1 | 2 |", "</table></li>"),
    "callout": (
        "> [!TIP] Be *bold*\n> Text",
        'tip"><p class="admonition-title">Be <em>bold</em></p><p>Text</p>',
    ),
    "folded callout": ("> [!note]-\n> - a", '<details class="note"><summary>Note</summary><ul>'),
    "admonition": (
        '!!! note "Hm"\n    Gear:\n    - rope\n\nOut.',
        "<li>rope</li></ul></div><p>Out.</p>",
    ),
    "tab": ('=== "One"\n    - a\n      - b', "<li>a<ul><li>b</li></ul>"),
    "footnote": ("A[^1]\n\n[^1]: Why.\n\n    More.", "<p>Why.</p><p>More."),
    "definition": ("Oil\n:   Burns.", "<dl><dt>Oil</dt><dd>Burns.</dd></dl>"),
    "comment": ("a %% b %% c\n\n%%\nd\n\ne\n%%\nf", "<p>a  c</p><p>f</p>"),
    "comment marks in code": ("`%% a %%`", "<code>%% a %%</code>"),
    "block id": ("Text. ^abc", '<p>Text.<span id="block-abc"></span></p>'),
    "highlight and strike": ("==a== ~~b~~ ~5 or ~6", "<mark>a</mark> <del>b</del> ~5 or ~6"),
    "tag": ("#monster #undead", "<p>#monster #undead</p>"),
    "heading with no space": ("##Gear", '<h2 id="gear">Gear</h2>'),
    "underlined heading": ("Gear\n----", '<h2 id="gear">Gear</h2>'),
    "heading that ends in a sharp": ("## In C#", ">In C#</h2>"),
    "class after a paragraph": ("Text\n{: .big }", '<p class="big">Text</p>'),
    "class before a paragraph": ("{: .note }\nText", '<p class="note">Text</p>'),
    "class after a heading": ("## Gear\n{: .no_toc }", '<h2 class="no_toc" id="gear">Gear</h2>'),
    "class after a table": ("|a|b|\n|-|-|\n|1|2|\n{: .wide }", '<div class="wide"><table>'),
    "class on a link": ("[a](https://example.org){: .btn }", '<a class="btn" href'),
    "Jekyll's contents list": ("a\n\n1. TOC\n{:toc}\n\nb", "<p>a</p><p>b</p>"),
    "Liquid": ("{% if x %}\n{{ x }}\n{% endif %}", "<p>{% if x %}\n{{ x }}\n{% endif %}</p>"),
    "braces in a heading": ("## Roll {twice}", ">Roll {twice}</h2>"),
    "braces in a cell": (
        "|a|b|\n|-|-|\n|take {2d6}|*x*{y}|",
        "<td>take {2d6}</td><td><em>x</em>{y}</td>",
    ),
    "HTML table": (
        "<table>\n\n    <tr><td>*a*</td></tr>\n\n</table>\nOn.",
        "<table><tr><td>*a*</td></tr></table><p>On.</p>",
    ),
    "Markdown in HTML": (
        "<details>\n<summary>S</summary>\n\n- *a*\n\n</details>",
        "<li><em>a</em></li></ul></details>",
    ),
    "heading after a tag": ("<br>\n## Gear\n<hr>\n- a", "Gear</h2><hr><ul><li>a"),
    "Jekyll's folded index": (
        '<details markdown="block">\n  <summary>\n    Index\n  </summary>\n  {: .text-delta }\n'
        "- TOC\n{:toc}\n</details>\n\nOn.",
        "<p>On.</p>",
    ),
    "words in angle brackets": ("I am <your name>.<br>", "I am &lt;your name&gt;.<br>"),
    "backslash break": ("a\\\nb \\<c\\> C:\\dice", "a<br />b &#60;c&gt; C:\\dice"),
    "first line with a colon": ("Example: a rescue\n\nText", "<p>Example: a rescue</p>"),
    "rule on the first line": ("---\n\nText\n\n---\nMore", "<hr /><p>Text</p><hr />"),
    "indented code": ("- a\n\nb\n\n    [[c]]", "[[c]]"),
    "block in a longer fence": ("````md\n```odds\nrule: x\n```\n````", "rule: x"),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_form_gives_the_clean_result(tmp_path, form):
    markdown, expected = FORMS[form]
    assert expected in rendered(tmp_path, markdown)


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("---\ntitle: a: b\n---\nText", "index.md:2:9: YAML can't place this colon"),
        ("---\ntitle: a\n\nText", "index.md:1:1: this front matter is never closed"),
        ("Text %% hidden\n\nmore", "index.md:1:6: this %% comment is never closed"),
        ("Text\n\n```\ncode", "index.md:3:1: this block is never closed"),
        ("Text\n\n|a|b|\n|-|-|\n|1|2|3|", "index.md:5:6: this row has 3 cells"),
    ],
)
def test_a_fault_in_prose_stops_only_a_strict_build(tmp_path, markdown, expected):
    strict, lenient = checked(tmp_path, markdown), checked(tmp_path, markdown, lenient=True)
    assert [message[: len(expected)] for message in messages(strict)] == [expected]
    assert strict.problems.errors
    assert messages(lenient) == messages(strict)
    assert not lenient.problems.errors
    assert "Text" in html_of(lenient)
    assert "hidden" not in html_of(lenient)


@pytest.mark.parametrize(
    ("markdown", "levels", "title"),
    [
        ("Text\n\n## A", "12", "Lost gear"),
        ("---\ntitle: Kit\n---\n# A\n## B", "12", "Kit"),
        ("# *A* & B\n## B\n# C\n## D", "1223", "A &amp; B"),
        ("Text\n\n# A\n# B", "122", "Lost gear"),
    ],
)
def test_a_page_has_one_top_heading(tmp_path, markdown, levels, title):
    result = checked(tmp_path, {"lost-gear.md": markdown})
    assert "".join(re.findall(r"<h(\d)", html_of(result, "lost-gear.md"))) == levels
    assert result.files["lost-gear.md"].startswith(f'---\ntitle: "{title}"\n'.encode())


def test_windows_line_ends_and_a_byte_order_mark_change_nothing(tmp_path):
    text = "---\ntitle: Kit\n---\nGear:\n- rope\n  - long\n"
    windows = {"index.md": b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode()}
    assert rendered(tmp_path / "a", windows) == rendered(tmp_path / "b", text)


def test_deep_nesting_is_refused(tmp_path):
    [message] = messages(checked(tmp_path, ">" * 500 + " a", lenient=True))
    assert "nested deeper than the limit" in message


WORDS = st.sampled_from(["rope", "*oil*", "`d6`", "ten feet"])
OUTLINES = st.recursive(
    WORDS,
    lambda inner: st.tuples(
        st.sampled_from(["- ", "1. ", "> "]), WORDS, st.lists(inner, min_size=1, max_size=3)
    ),
    max_leaves=8,
)


def outline_lines(outline):
    if isinstance(outline, str):
        return ["", outline, ""]
    marker, word, children = outline
    indent = marker if marker == "> " else " " * len(marker)
    return [marker + word, *(indent + line for child in children for line in outline_lines(child))]


@settings(max_examples=60)
@given(st.lists(OUTLINES, min_size=1, max_size=3))
def test_nesting_is_read_as_commonmark_reads_it(tmp_path_factory, outlines):
    def skeleton(html):
        html = html.replace("</blockquote><blockquote>", "")
        return re.sub(r"</?(p|blockquote)>|\s|<h1.*</h1>|<span></span>", "", html)

    markdown = "\n".join(
        line for outline in outlines for line in [*outline_lines(outline), "", "***"]
    )
    ours = rendered(tmp_path_factory.mktemp("outline"), {"index.md": markdown.encode()})
    assert skeleton(ours) == skeleton(MarkdownIt().render(markdown))


PIECES = [
    *("\n", "\n", "\n\n", "    ", "\t", " ", "> ", "- ", "1. ", "# ", "---", "a", "|", "\\", "`"),
    *("```", "```odds", "dice: d6", "`calc: ", "!!! note", "!!! secret", "[!tip]", '=== "T"', ": "),
    *("[[", "![[", "]]", "index", "#", "^x", "[", "]", "(", ")", "[^1]", "[^1]: ", "[a]: b", "%%"),
    *("{: .a}", "{", "}", "<div>", "</div>", "<a href=", "<!--", "-->", "|d6|x|\n|-|-|\n", "\x00"),
]


@pytest.mark.slow
@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_page_gives_a_result_or_a_located_problem(tmp_path_factory, markdown):
    result = checked(tmp_path_factory.mktemp("any"), {"index.md": markdown.encode()})
    assert all(problem.where for problem in result.problems)
    assert result.problems.errors or "<h1" in html_of(result)
