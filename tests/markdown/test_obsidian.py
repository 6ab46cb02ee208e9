"""Obsidian's embeds, links, pictures and callouts: each works, or a warning says it doesn't."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pages.rendering import checked, everything_staged, html_of, messages, rendered

GEAR = """\
# Gear

A flask burns for six turns. ^oil

## Rope

Fifty feet.

## Lists

- Pack ^pack
  - Chalk
- Pole

^kit

> [!quote] Saying
> Travel light.
^saying

| Item | Coin |
|---|---|
| Tent | 9 |

^prices
"""
FOES = "# Foes\n## Goblin\n### Tactics\nFlees.\n## Orc\n### Tactics\nCharges.\n## Rule #1\nRun."
VAULT = {"Gear.md": GEAR, "notes/My foes.md": FOES} | dict.fromkeys(
    ["map.png", "d100.png", "song.ogg", "clip.mp4", "rules.pdf", "loot.base"], b"file"
)


def page(folder, markdown):
    return rendered(folder, VAULT | {"index.md": markdown})


def forms(target):
    address = target.replace(" ", "%20").replace("#", ".md#", 1)
    return [f"![[{target}]]", f"![]({address})", f'![a](<{target}> "b")']


@pytest.mark.parametrize(
    ("target", "shown", "left_out"),
    [
        ("Gear", "Fifty feet.", '<h1 id="gear'),
        ("Gear#^oil", "<p>A flask burns for six turns.", "Fifty"),
        ("Gear#Rope", "Rope</h2><p>Fifty feet.</p>", "Pack"),
        ("Gear#^pack", "<li>Chalk</li>", "Pole"),
        ("Gear#^kit", "<li>Pole</li>", "Travel"),
        ("Gear#^saying", "Saying</p><p>Travel light.</p>", "Tent"),
        ("Gear#^prices", "<td>Tent</td>", "Travel"),
        ("My foes#Orc#Tactics", "Charges.", "Flees."),
        ("My foes#Rule #1", "Run.", "Charges."),
    ],
)
def test_each_form_of_embed_shows_the_same(tmp_path, target, shown, left_out):
    [html] = {page(tmp_path, form) for form in forms(target)}
    assert shown in html
    assert left_out not in html


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("- a\n  ![](Gear.md#Rope)\n- b", "<p>Fifty feet.</p></li>"),
        ("> [!note]\n> ![](Gear.md#Rope)", "<p>Fifty feet.</p></div>"),
        ("![](#^a)\n\n## B\n\nOwn. ^a", "</h1><p>Own."),
        ("![[Gear#Rope]] ^a\n\n[[#^a|b]]", '<span id="block-a">'),
        ("a <!-- ![[Gear]] --> `![](Gear.md)`", "<!-- ![[Gear]] --> <code>![](Gear.md)</code>"),
        ("[[My foes#Orc#Tactics]]", 'foes.md#tactics_1">My foes › Orc › Tactics</a>'),
        ("[a](notes/My%20foes.md#Foes#Goblin#Tactics)", 'foes.md#tactics"'),
        ("[[My foes#Rule #1|a]]", 'foes.md#rule-1"'),
        ("[[#In/out]]\n\n## In/out", '<a href="#inout">In/out</a>'),
        ("[[map.png]]", '<a href="map.png">map.png</a>'),
        ("![[map.png|Marsh|100]]", '<img alt="Marsh" src="map.png" width="100" />'),
        ("![[map.png|100x145]]", 'style="max-height: 145px; object-fit: contain" width="100"'),
        ("![[map.png#outline|100]]", '<img alt="map" src="map.png#outline" width="100" />'),
        ("![250](https://example.org/a.png)", 'src="https://example.org/a.png" width="250"'),
        ("![1](map.png)", '<img alt="1" src="map.png" />'),
        ("![100](d100.png)", '<img alt="100" src="d100.png" />'),
        ("![[song.ogg]]", '<audio src="song.ogg" controls preload="metadata"></audio><a href='),
        ("![Intro|320](clip.mp4)", 'width="320"></video><a href="clip.mp4">Intro</a>'),
        ("![[rules.pdf#page=3]]", '<embed src="rules.pdf#page=3" type="application/pdf"'),
        ("![[rules.pdf#height=400]]", 'type="application/pdf" height="400">'),
        ("|a|\n|-|\n|![[song.ogg]]|", '<td><span class="rw-media"><audio src="song.ogg"'),
        ("|d2|a|\n|-|-|\n|1|![[song.ogg]]|\n|2|b|", '<audio src="song.ogg"'),
        ("> [!tip] Boots\nKeep them dry.\n\nOut.", "Boots</p><p>Keep them dry.</p></div><p>Out."),
        ("> [!tip]\na\n> b", "<p>a\nb</p></div>"),
        ("> [!tip] A\n> > [!note] B\n> c", "B</p><p>c</p></div></div>"),
        ("> [!tip] A\n## B", 'A</p></div><h2 id="b">'),
        ("> [!note] ### Large title", '<p class="admonition-title">Large title</p>'),
        ("> [!note] #1 rule", '<p class="admonition-title">#1 rule</p>'),
        ('> [!note] Say "no" twice', 'title">Say "no" twice</p>'),
        ("> [!FAQ]+ Why?\n> a", '<details class="faq question" open="open"><summary>Why?'),
        ("> [!note]-[[Gear]]\n> a", '<summary><a href="Gear.md">Gear</a></summary>'),
        ("> [!read-aloud]\n> a", 'read-aloud"><p class="admonition-title">Read aloud</p>'),
        ("> [!Read aloud|wide]\n> a", 'read-aloud"><p class="admonition-title">Read aloud</p>'),
        ("> [!-]\n> a", '<div class="admonition note">'),
        ("> [![a](map.png)](Gear.md)", '<blockquote><p><a href="Gear.md"><img'),
    ],
)
def test_a_form_works(tmp_path, markdown, html):
    assert html in page(tmp_path, markdown)


UNSHOWN = "this embed can't be shown in place, so it is a link"


@pytest.mark.parametrize(
    ("markdown", "warning", "html"),
    [
        ("|a|\n|-|\n|![[Gear#Rope]]|", f"3:2: {UNSHOWN}", ">Gear › Rope</a>"),
        ("|d2|a|\n|-|-|\n|1|![](Gear.md)|\n|2|b|", f"3:8: {UNSHOWN}", ">Gear</a>"),
        ("## ![](Gear.md#^oil)", f"1:8: {UNSHOWN}", ">Gear</a>"),
        ("> [!note] ![[Gear]]", f"1:11: {UNSHOWN}", ">Gear</a>"),
        ("![](index.md)", f"1:5: {UNSHOWN}", ">index</a>"),
        ("![[loot.base]]", f"1:1: {UNSHOWN}", ">loot.base</a>"),
        ("![](loot.base)", f"1:5: {UNSHOWN}", ">loot.base</a>"),
        ("![](https://youtu.be/a)", "1:5: this video or post is shown as a link", "<a href="),
        ("![a](https://x.com/a/status/1)", "1:6: this video or post is shown as a link", ">a</a>"),
        ("[a](obsidian://open?vault=a)", "1:5: this link opens only for readers", ">a</a>"),
        ("```query\noil\n```", "1:1: only Obsidian can fill in a query block", "<code>oil"),
        ("a ^[So they say.]", "1:3: a footnote written as ^[text] is shown", "^[So they say.]"),
        ("[[My foes#Troll#Tactics]]", '1:1: there is no "Tactics" under "Troll"', '#tactics"'),
        ("![[My foes#Troll#Tactics]]", '1:1: there is no "Tactics" under "Troll"', "Flees."),
        ("> [!note|secret]\n> a", "1:3: [!note|secret] is not [!secret]", "<p>a</p>"),
        ("> [!secret-door]\n> a", "1:3: [!secret-door] is not [!secret]", "<p>a</p>"),
    ],
)
def test_a_form_that_does_not_work_says_so_and_builds(tmp_path, markdown, warning, html):
    result = checked(tmp_path, VAULT | {"index.md": markdown})
    [message] = messages(result)
    assert message.startswith(f"index.md:{warning}")
    assert not result.problems.errors
    assert html in html_of(result)


@pytest.mark.parametrize("embed", ["![[gone.mp3]]", "![](gone.md)", "![](Gear.md#Gone)"])
def test_an_embed_of_what_is_not_there_is_one_dead_link(tmp_path, embed):
    [message] = messages(checked(tmp_path, VAULT | {"index.md": embed}))
    assert "dead link" in message
    assert "picture" not in message


def test_an_embedded_page_keeps_its_own_footnotes(tmp_path):
    files = {"index.md": "a[^1]\n\n![[b]]\n\n[^1]: First", "b.md": "b[^1]\n\n[^1]: Second"}
    html = rendered(tmp_path, files)
    notes = dict(re.findall(r'<li id="(.*?)"><p>(\w+)', html))
    uses = re.findall(r'<p>(\w)<sup.*?href="#(.*?)"', html)
    assert [(text, notes[name]) for text, name in uses] == [("a", "First"), ("b", "Second")]
    assert list(notes.values()) == ["First", "Second"]


@pytest.mark.parametrize("opening", ["[!secret] A", "[!secret]- ## A", "[!Secret plans]"])
def test_the_line_under_a_secret_callout_is_in_the_secret(tmp_path, opening):
    markdown = f"> {opening}\nXYZZY\n\nOpen."
    assert rendered(tmp_path, markdown).endswith("</h1><p>Open.</p>")
    assert "<p>XYZZY</p></d" in rendered(tmp_path, markdown, gm=True)


MIXED = """\
## Open

Plain.[^1] ^plain

- Item ^item

  > [!secret]
  > - XYZZY ^inner
  >   - XYZZY

> [!secret] XYZZY
XYZZY[^2] ![[XYZZY.ogg]] ![](plot.md)
^whole

!!! secret
    ### Under

    XYZZY ^deep

[^1]: Public.
[^2]: XYZZY[^3] ^note
[^3]: XYZZY ^further
"""
SECRETS = {
    "mixed.md": MIXED,
    "plot.md": "---\nsecret: true\naliases: [scheme]\n---\n## Open\n\nXYZZY ^plain",
    "draft.md": "---\npublished: false\n---\nXYZZY",
    "relay.md": "![](mixed.md)\n\n!!! secret\n    ![](plot.md)",
    "XYZZY.ogg": b"file",
}
PUBLIC = ["mixed", "relay", "mixed#Open", "mixed#^plain", "mixed#^item"]
HIDDEN = [
    *("plot", "scheme", "plot#Open", "plot#^plain", "draft", "mixed#Under", "mixed#Open#Under"),
    *(f"mixed#^{name}" for name in ("inner", "whole", "deep", "note", "further")),
]
AROUND = [
    *("{}", "a {} b", "- {}", "> [!note] a\n{}", "> [!note] {}", "## {}", "|a|\n|-|\n|{}|"),
    *("a[^1]\n\n[^1]: {}", "<div>\n\n{}\n\n</div>", "[{}](index.md)", "a <!-- {} -->"),
    "|d2|a|\n|-|-|\n|1|{}|\n|2|b|",
]


@pytest.mark.parametrize("target", HIDDEN)
def test_no_form_embeds_a_secret_in_a_public_page(tmp_path, target):
    result = checked(tmp_path, SECRETS | {"index.md": "\n\n".join(forms(target))})
    assert [problem.where.line for problem in result.problems.errors] == [1, 3, 5]
    assert "XYZZY" not in everything_staged(result)


@pytest.mark.parametrize("target", ["plot", "mixed#Open#Under", "mixed#^whole", "mixed#^note"])
def test_a_secret_may_embed_a_secret(tmp_path, target):
    for form in forms(target):
        assert "XYZZY" in rendered(
            tmp_path, SECRETS | {"index.md": f"> [!secret]\n{form}"}, gm=True
        )


EMBEDS = st.sampled_from(PUBLIC * 2 + HIDDEN).flatmap(lambda name: st.sampled_from(forms(name)))


@pytest.mark.slow
@settings(max_examples=40)
@given(st.lists(st.builds(str.format, st.sampled_from(AROUND), EMBEDS), min_size=1, max_size=6))
def test_no_embed_anywhere_brings_a_secret_to_players(tmp_path_factory, texts):
    rules = json.dumps({"glossary": {"Oil": texts[0]}})
    files = SECRETS | {"index.md": "\n\n".join(texts), "rules.yaml": rules}
    result = checked(tmp_path_factory.mktemp("vault"), files, lenient=True)
    assert "XYZZY" not in everything_staged(result)
    assert "Plain." in html_of(result, "relay.md")
