"""A catalogue in the rulebook: whole stat blocks, references to their pages, and the index."""

import re

import pytest

from helpers import project
from pdf.paper import printed
from rulewright.pdf.html import splitting

NAMES = ["Adder", "Boar", "Crab", "Drake", "Eel", "Fox", "Gull", "Hag", "Imp", "Jackal"]
ITEMS = "".join(
    f"""
      {name.lower()}:
        name: {name}
        hp: {number}
        description: "{"It waits. " * (600 if name == "Eel" else 6 * number)}Here ends {name}."
    """
    for number, name in enumerate(NAMES, 1)
)
RULES = """
records:
  beast: {fields: {name: text, hp: 1..99, description: markdown}}
glossary: {Fox: A sly one., Hill: A rise.}
catalogues:
  beasts:
    record: beast
    items:"""
BLOCK = "\n\n```catalogue\nname: beasts\nshow: {}\n```\n"
FILES = {
    "content/rules.yaml": RULES + ITEMS,
    "content/index.md": "# Start\n\nOn the hill, fear the [[Hag]]." + BLOCK.format("table"),
    "content/extra.md": "---\nbook: false\n---\n" + BLOCK.format("entries"),
    "content/zoo.md": "# Zoo\n\nSee [[Jackal|the last]]." + BLOCK.format("entries"),
}


@pytest.fixture(scope="module", params=[splitting.MOST_WEIGHT, 100], ids=["whole", "in parts"])
def book(request, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(splitting, "MOST_WEIGHT", request.param)
        return printed(project(tmp_path_factory.mktemp("book"), FILES), "book")


def page_with(book, words):
    (number,) = (number for number, text in enumerate(book.texts, 1) if words in text)
    return number


def start_of(book, name):
    return page_with(book, f"{name} Hp {NAMES.index(name) + 1} It waits.")


def test_only_a_long_stat_block_runs_on_to_another_page(book):
    split = [n for n in NAMES if start_of(book, n) != page_with(book, f"ends {n}.")]
    # The last three are over a fifth of a page, which is too much to leave empty.
    assert {*split} - {*NAMES[-3:]} == {"Eel"}


def test_links_and_rows_give_the_page_of_the_stat_block(book):
    assert f"fear the Hag (p. {start_of(book, 'Hag')})" in book.text
    assert f"See the last (p. {start_of(book, 'Jackal')})" in book.text
    rows = re.findall(rf"({'|'.join(NAMES)}) \(p\. (\d+)\) \d", book.text)
    assert rows == [(name, str(start_of(book, name))) for name in NAMES]


def test_the_index_has_entries_among_the_glossary_s_terms(book):
    lines = re.findall(r"([A-Z][a-z]+) (\d[\d, –]*?)(?= [A-Z]| \d+$|$)", book.texts[-1])
    table = page_with(book, "fear the Hag")
    assert [name for name, _ in lines] == sorted([*NAMES, "Hill"])
    assert dict(lines)["Hill"] == str(table)
    assert re.findall(r"\d+", dict(lines)["Fox"]) == [str(table), str(start_of(book, "Fox"))]
    for name in {*NAMES} - {"Fox"}:
        assert dict(lines)[name] == str(start_of(book, name))


@pytest.mark.slow
def test_a_bold_word_at_the_end_of_a_line_is_not_cut_in_two(tmp_path):
    texts = (f"{'It is as it is. ' * 9}{'i ' * shift}**Strength** at last." for shift in range(60))
    items = "".join(
        f'\n      b{n}: {{name: Bat, hp: 1, habits: "{text}"}}' for n, text in enumerate(texts)
    )
    rules = RULES.replace("description", "habits") + items
    files = {"content/rules.yaml": rules, "content/index.md": BLOCK.format("entries")}
    assert printed(project(tmp_path, files), "book").text.count("Strength") == 60
