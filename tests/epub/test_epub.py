"""The rulebook as an EPUB, on a small game with everything in it that could go wrong."""

import io
import os
import re
import zipfile
from unittest.mock import patch
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from content.asking import GAMES
from epub.ebooks import SPACES, Epub, epubcheck, text
from helpers import project, run, write
from rulewright.epub.chapters import read_chapter
from rulewright.epub.pictures import Pictures
from rulewright.epub.xhtml import written
from rulewright.markdown.html.tags import names
from rulewright.pdf.allowed_files import AllowedFiles
from rulewright.pdf.job import PageText


def picture(kind, size=(60, 40), colour="teal"):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, kind)
    return file.getvalue()


RULES = """
title: Marsh & Lamp
layout:
  look: tome
  author: Ada <Marsh>
  copyright: © 2026, see [the press](https://example.org/a b).
  dedication: For *Jo*.
records:
  beast:
    fields: {name: text, teeth: 0..9, lair: {type: text, secret: true}}
catalogues:
  beasts:
    record: beast
    items:
      eel: {name: Eel, teeth: 3, lair: zqlairqz}
      wyrm: {name: zqwyrmqz, teeth: 9, secret: true}
rules:
  wade:
    inputs: {depth: 1..9}
    steps: [die = d10]
    outcomes:
      dry: {when: die > depth}
      wet:
glossary:
  Reed: {text: A tall grass., except: [reed pipe]}
"""
INDEX = """
# The marsh

See [the deeps](deeps.md#très-bas), [[Eel]] and [the downloads](downloads.md).[^why]

![Moon](moon.webp#right)
*At dusk.*

![Map](map.svg) ![Fen](fen.png) ![Far](https://example.org/far.png)

> [!secret]
> zqboxqz ![](zqpictureqz.png)

<!-- zqcommentqz -->

> [!read-aloud]
> Something stirs, to a reed pipe.

<!-- page break -->

[^why]: Bring a pole.
"""
DEEPS = """
---
book: {part: Under}
---
# The deeps

## Très bas

Reeds hide the water.

```odds
rule: wade
columns: depth
```

```odds
rule: wade
rows: depth
show: plot
```

```example
rule: wade
with: {depth: 3}
dice: [7]
```

```catalogue
name: beasts
show: entries
```

```sheet
record: beast
```

<center><font color=red size=7>Old <blink>tags</blink></font></center>
<p align=right onclick="go()" style="color: red; position: fixed; background: url(x.png)">Aside<br>
<b><div>bold</div></b> <span id="1 a">one</span> <span id="1 a">two</span> &nbsp;&copy; \x0c
<ul>loose<p>stray</p><li>item</ul> <li>alone</li> <dl><dd>no term</dl>
<table border=1 width=50%><tfoot><tr><td>foot<thead><tr><th><h2>head</h2><tr><td nowrap>x</table>
<script>alert(1)</script> <video src="https://example.org/a.mp4"></video> <a name=here></a>
<svg viewBox="0 0 9 9" onload="go()"><circle id="c" r="3"/><use xlink:href="#c"/></svg>

- [x] Done
"""
MAP = """<?xml version="1.0"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd">
<svg xmlns="http://www.w3.org/2000/svg" xmlns:editor="urn:editor" viewBox="0 0 9 9" editor:zoom="2">
<editor:view/><image href="elsewhere.png" width="1" height="1"/><path d="M0 0h9v9z"/></svg>
"""
FILES = {
    "content/rules.yaml": RULES,
    "content/index.md": INDEX,
    "content/deeps.md": DEEPS,
    "content/zqpageqz.md": "---\nsecret: true\n---\n# zqtitleqz",
    "content/map.svg": MAP,
    "content/moon.webp": picture("WEBP", (3000, 2000)),
    # As a file that was renamed is.
    "content/fen.png": picture("JPEG"),
    "content/zqpictureqz.png": picture("PNG") + b"zqinpictureqz",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return project(tmp_path_factory.mktemp("marsh"), FILES)


def printed(folder, flags="", name="rulebook.epub"):
    result = run(f"print epub {flags}", folder)
    assert result.exit_code == 0, result.output
    return Epub(folder / name)


@pytest.fixture(scope="module")
def book(folder):
    return printed(folder)


def markers(book):
    return set(re.findall(rb"zq(\w+?)qz", b" ".join([*book.files.values(), book.data])))


@pytest.mark.slow
def test_epubcheck_passes_it(book, tmp_path):
    """With EPUBCHECK_GAMES set, each shipped game too, which takes a minute."""
    books = {"marsh": book}
    for game in GAMES if os.environ.get("EPUBCHECK_GAMES") else ():
        assert run(["new", game, "--from", game], tmp_path).exit_code == 0
        books[game] = printed(tmp_path / game)
    checked = epubcheck(books, tmp_path)
    assert "No errors or warnings detected" in checked.stdout, checked.stderr
    assert checked.returncode == 0


@pytest.mark.slow
class TestTheBook:
    def test_it_starts_as_readers_expect(self, book):
        assert book.data[30:58] == b"mimetypeapplication/epub+zip"
        container = fromstring(book.archive.read("META-INF/container.xml"))
        assert container[0][0].get("full-path") in book.archive.namelist()
        assert Image.open(io.BytesIO(book.files["cover.jpg"])).size == (1600, 2400)

    def test_its_pages_come_in_order_and_its_contents_follow_its_parts(self, book):
        package = fromstring(book.files["package.opf"])
        spine = [each.get("idref") for each in package.iterfind(".//opf:itemref", SPACES)]
        assert " ".join(spine).replace("-xhtml", "") == (
            "cover title copyright dedication contents chapter-1 part-1 chapter-2 chapter-3 index"
        )
        assert package.findtext(".//{*}creator") == "Ada <Marsh>"
        listed = ".//nav[@id='contents']/ol/li"
        assert [text(a) for a in book.all(f"{listed}/a")] == [
            "The marsh",
            "Under",
            "Glossary",
            "Index",
        ]
        assert [text(a) for a in book.all(f"{listed}/ol/li/ol/li/a")] == ["Très bas"]

    def test_it_takes_the_colour_and_the_title_face_of_its_look(self, book):
        assert b"#6e1f1a" in book.files["book.css"]
        assert "Alegreya SC".encode("utf-16-be") in book.files["titles.ttf"]

    def test_links_lead_to_what_they_name(self, book):
        assert text(book.link("the deeps")) == "Très bas"
        assert book.link("Eel").get("class") == "rw-stat-name"
        assert text(book.link("1")) == "1. Bring a pole."
        assert text(book.link("1.")) == "1"
        assert text(book.link("Reed")) == "Reed A tall grass. In the rules: Très bas"
        assert [text(p) for p in book.all(".//*[@class='rw-index']/p")] == ["Eel", "Reed: Très bas"]
        assert [a.get("href") for a in book.all(".//a") if text(a) == "the downloads"] == [None]

    def test_a_wide_table_is_cut_and_keeps_each_number_under_its_heading(self, book):
        found = {}
        for table in book.all(".//figure//table"):
            depths = map(text, table.findall("thead/tr", SPACES)[1])
            name, *cells = map(text, table.find("tbody/tr", SPACES))
            assert name == "Dry" and len(cells) < 7
            found |= dict(zip(depths, cells, strict=True))
        assert found == {str(depth): f"{100 - 10 * depth}%" for depth in range(1, 10)}

    def test_pictures_are_of_kinds_and_sizes_that_readers_take(self, book):
        shown = {img.get("alt"): img.get("src") for img in book.all(".//img")}
        assert [shown[alt][-3:] for alt in ("Moon", "Map", "Fen")] == ["jpg", "svg", "jpg"]
        width, height = Image.open(io.BytesIO(book.files[shown["Moon"]])).size
        assert 3_900_000 < width * height <= 4_000_000
        assert book.all(".//a[@href='https://example.org/far.png']")

    def test_an_authors_html_keeps_its_words_and_loses_its_scripts(self, book):
        words = text(book.pages["chapter-2.xhtml"])
        for kept in ("Old tags", "bold", "loose", "stray", "alone", "no term", "foot", "☑ Done"):
            assert kept in words
        assert not re.search(rb"alert|go\(\)|fixed", book.files["chapter-2.xhtml"])

    def test_only_the_gms_edition_has_secrets(self, book, folder):
        assert markers(book) == set()
        gm = printed(folder, "--gm", "rulebook-gm.epub")
        assert markers(gm) == {b"lair", b"wyrm", b"box", b"title", b"inpicture", b"picture"}


@pytest.mark.slow
def test_the_site_offers_the_same_bytes_and_binds_them_again_only_after_a_change(tmp_path):
    page = {"content/index.md": "# Fen\n\n![Fen](fen.png)", "content/fen.png": picture("PNG")}
    page["content/rules.yaml"] = "title: Fen"
    folder, published = project(tmp_path, page), tmp_path / "site/epub/rulebook.epub"
    assert run("build", folder).exit_code == 0
    assert 'epub/rulebook.epub"' in (folder / "site/downloads.html").read_text("utf-8")
    assert published.read_bytes() == printed(folder).data
    with patch("rulewright.epub.binding.bound", side_effect=AssertionError):
        assert run("build", folder).exit_code == 0
    write(folder, {"content/fen.png": (red := picture("PNG", colour="red"))})
    assert run("build", folder).exit_code == 0
    assert red in Epub(published).files.values()
    assert len(list(folder.glob("build/cache/players/epub/*.epub"))) == 1


@pytest.mark.slow
def test_a_damaged_picture_is_named_at_its_line(tmp_path):
    page = {"content/index.md": "# Fen\n\n![Reeds](fen.png)", "content/fen.png": b"no picture"}
    result = run("print epub", project(tmp_path, page))
    assert 'index.md:3:10: warning: the picture "fen.png" can\'t be read' in result.stderr
    assert b"Reeds" in zipfile.ZipFile(tmp_path / "rulebook.epub").read("EPUB/chapter-1.xhtml")


@pytest.mark.parametrize(
    ("flags", "said"), [("--paper A5", "--paper is for paper"), ("-o a.pdf", "end in .epub")]
)
def test_what_is_for_paper_is_refused(flags, said, tmp_path):
    result = run(f"print epub {flags}", project(tmp_path, {"content/index.md": "# Fen"}))
    assert result.exit_code == 2 and said in result.stderr


def chapter(html, folder):
    return read_chapter(PageText("a.md", "A", html), "a", Pictures(AllowedFiles(folder, ())))


TAGS = sorted(
    names("a b p h2 ul li dl dd table td tr figure figcaption font o:p br svg math pre ruby rt")
)
ATTRIBUTES = ["", " id='a b'", " 1x=y", ' a"b', " xml:lang=!", " style='a:{'", " colspan=9"]
PIECES = st.one_of(
    st.builds("<{}{}>".format, st.sampled_from(TAGS), st.sampled_from(ATTRIBUTES)),
    st.sampled_from([f"</{tag}>" for tag in TAGS]),
    st.sampled_from(["word", "word", "&", "&#1;", "\x0b", "]]>", "<!-- -- -->"]),
)


@settings(max_examples=200)
@given(st.lists(PIECES, max_size=14))
def test_any_html_comes_out_well_formed_with_its_words(tmp_path_factory, pieces):
    (body,) = chapter("".join(pieces), tmp_path_factory.getbasetemp()).documents.values()
    read = fromstring(written(body))
    if not any(piece.startswith(("<svg", "<math", "<td colspan")) for piece in pieces):
        assert text(read).count("word") == pieces.count("word")
    assert read.findall(".//p//p") == read.findall(".//a//a") == read.findall(".//ul/p") == []


def test_a_long_chapter_is_divided_and_its_places_are_still_found(tmp_path):
    made = chapter("".join(f"<h2 id=s{n}>S</h2><p>{'word ' * 9000}" for n in range(12)), tmp_path)
    assert len(made.documents) == 3
    for place in range(12):
        file, _, name = made.places[f"s{place}"].partition("#")
        heading = made.documents[file].find(f"h2[@id='{name}']")
        assert heading is not None and heading is not made.documents[file][-1]
