"""The book says what the site says, number for number, and puts it in the same place."""

import math
import re

import pytest

from browser.every_feature import BOOK
from helpers import project, run
from pdf.paper import MM, printed

# What paper shows at once is opened, and what only a screen needs is taken away.
AS_ON_PAPER = """() => {
  const all = (selector, act) => document.querySelectorAll(selector).forEach(act);
  all("body :not(article, article *, :has(article))", other => other.style.display = "none");
  all("details", box => box.open = true);
  all(".tabbed-set", tabs => {
    const labels = tabs.querySelectorAll(".tabbed-labels > label");
    const blocks = [...tabs.querySelectorAll(".tabbed-block")];
    tabs.replaceWith(...blocks.flatMap((block, n) => [labels[n].textContent, ...block.childNodes]));
  });
  all(".task-list-control", box => box.replaceWith(box.querySelector(":checked") ? "☑" : "☐"));
  all("q", quote => quote.replaceWith("“", ...quote.childNodes, "”"));
  all(".headerlink, .footnote-backref, button, .rw-tools, .rw-spoken", part => part.remove());
}"""
PLACE = """word => {
  const article = document.querySelector("article"), range = new Range();
  const texts = document.createTreeWalker(article, NodeFilter.SHOW_TEXT);
  while (texts.nextNode() && texts.currentNode.data.trim() != word);
  range.selectNode(texts.currentNode);
  const box = range.getBoundingClientRect();
  const all = article.querySelector("h1").getBoundingClientRect();
  return [box.left, box.right].map(x => (x - all.left) / all.width);
}"""
# In millimetres, on a page of A4 that is 210 wide.
MARGINS = 44


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = project(tmp_path_factory.mktemp("features"), BOOK)
    result = run("build --no-pdf", folder)
    assert result.exit_code == 0, result.output
    return folder


@pytest.fixture(scope="module")
def book(folder):
    return printed(folder, "book --paper A4")


def shown(page):
    """All the text that Chromium lays out, with the numbers of lists."""
    page.evaluate(AS_ON_PAPER)
    session = page.context.new_cdp_session(page)
    snapshot = session.send("DOMSnapshot.captureSnapshot", {"computedStyles": []})
    texts = snapshot["documents"][0]["layout"]["text"]
    return "".join(snapshot["strings"][text] for text in texts if text >= 0)


def chapter(book, title):
    """Its pages' numbers, from the bookmarks."""
    starts = {
        mark.title: book.reader.get_destination_page_number(mark)
        for mark in book.reader.outline
        if not isinstance(mark, list)
    }
    ends = [start for start in starts.values() if start > starts[title]]
    return range(starts[title], min(ends, default=len(book.texts)))


def set_in(book, title):
    """Its text from top to bottom, without running heads and page numbers."""
    lines = []
    for number in chapter(book, title):
        text, last = book.document[number].get_textpage(), math.inf
        boxes = [(text.get_charbox(n, loose=True), n) for n in range(text.count_chars())]
        for (left, bottom, _, _), n in sorted(boxes, key=lambda pair: -pair[0][1]):
            if 24 * MM < bottom < 270 * MM and (letter := text.get_text_range(n, 1).strip()):
                if last - bottom > 6:
                    lines.append([])
                lines[-1].append((left, n, letter))
                last = bottom
    whole = "".join(letter for line in lines for _, _, letter in sorted(line))
    return re.sub(r"\(p\.\d+\)", "", whole)


def letters(text):
    """Bullets are a matter of style, and the book breaks words at the ends of lines."""
    return re.sub(r"[\s•◦▪■‐\x02\ufffe]", "", text)


@pytest.mark.parametrize(
    ("name", "title", "sample"),
    [
        ("index", "Making a hero", "Now the details. 3. Name them. 4. Draw them."),
        ("Gear", "Gear", "1. Note on the flask. 2. Note on the burning. a. With a step"),
        ("Notes", "Notes", "4. Wax 5. Wick Rope 6. Coil it. 4. Wax 5. Wick"),
        ("markup", "Markup", "3. Bronze 2. Silver 1. Gold 10. Ten 1. One 0. Nil -1. Less C. Cee"),
        ("places", "Places", "Port Midst Starboard"),
    ],
)
def test_the_text_is_the_same(folder, book, visit, name, title, sample):
    on_site = letters(shown(visit((folder / f"site/{name}.html").as_uri())))
    assert letters(sample) in on_site
    assert "Unseen" not in on_site
    assert letters(set_in(book, title)) == on_site


def test_a_note_is_linked_within_its_own_chapter(book):
    places = book.reader.named_destinations
    for title, note in (("Making a hero", "Note on the other"), ("Gear", "Note on the flask")):
        pages = [book.reader.pages[number] for number in chapter(book, title)]
        links = [link.get_object().get("/Dest", "") for p in pages for link in p.get("/Annots", [])]
        [name] = [link for link in links if link.endswith("fn:a")]
        assert book.reader.get_destination_page_number(places[name]) == book.page_of(note)


def test_things_stand_where_they_do_on_the_site(folder, book, visit):
    page = visit((folder / "site/places.html").as_uri(), viewport={"width": 1280, "height": 900})
    [number] = chapter(book, "Places")
    margin = MARGINS * (0.45 if number % 2 else 0.55)

    def in_book(word):
        [(left, _, right, _)] = [box for at, box in book.places(word) if at == number]
        return [(x / MM - margin) / (210 - MARGINS) for x in (left, right)]

    for place in (in_book, lambda word: page.evaluate(PLACE, word)):
        left, right = (lambda word, edge=edge, place=place: place(word)[edge] for edge in (0, 1))

        def middle(word, place=place):
            return sum(place(word)) / 2

        pairs = [
            (left("Port"), left("Left heading, long")),
            (middle("Midst"), middle("Centre heading, long")),
            (right("Starboard"), right("Right heading, long")),
            (right("Ranged"), 0.69),
            (middle("Poised"), 0.35),
            (left("Lower"), left("Slim")),
            (left("Beside"), 0.52),
            *((right(word), 0.995) for word in ("Spanned", "Signed", "Styled")),
            *((middle(word), 0.5) for word in ("Balanced", "Centred", "Divided", "Olden")),
            (middle("Headed"), 0.5),
        ]
        assert [found for found, _ in pairs] == pytest.approx([x for _, x in pairs], abs=0.015)
