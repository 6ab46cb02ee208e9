"""A catalogue on a phone: sorting, filtering, search and addresses."""

import pytest
from playwright.sync_api import expect

from browser.reading import overflow, search, serious_findings

# Name, size, hit points, damage, threat and lairs.
BEASTS = [
    ("Wolf", "medium", 9, "d6", "1/2", "hills, woods"),
    ("Adder", "small", 2, "3", "1/8", "fen"),
    ("Éagle", "medium", 10, "2d4", "2", "hills"),
    ("Troll", "large", 100, "d12 + 1", "10", ""),
    ("Rat", "small", 1, "1", "1/4", "fen"),
    ("Boar", "medium", 20, "d8", "1", "woods"),
    ("Hag", "medium", 30, "d10", "3", "fen"),
    ("Giant", "large", 1000, "10d6", "20", "hills"),
]
NAMES = [beast[0] for beast in BEASTS]
FILES = {
    "content/rules.yaml": """
        scales: {size: [small, medium, large]}
        records:
          creature:
            fields:
              name: text
              size: size
              hp: {type: 1..1000, label: Hit Points}
              damage: dice
              threat: fraction
              lairs: {list: text}
              toughness: {is: hp * 2}
        catalogues:
          beasts: {record: creature, from: beasts.csv}
    """,
    "content/beasts.csv": "name;size;hp;damage;threat;lairs\n"
    + "".join(";".join(map(str, beast)) + "\n" for beast in BEASTS),
    "content/index.md": "# List\n\nA [[Rat]].\n\n```catalogue\nname: beasts\n```\n",
    "content/big.md": """
        # Big ones

        ```catalogue
        name: beasts
        where: size == "large"
        group: size
        show: entries
        ```

        ```catalogue
        name: beasts
        where: hp != 1
        show: cards
        ```
    """,
    "content/grouped.md": "# Grouped\n\n```catalogue\nname: beasts\ngroup: lairs\n```\n",
}


@pytest.fixture
def site(site_of, builder):
    return site_of(FILES, builder)


def names(page):
    return page.locator("tbody th:visible").all_inner_texts()


def test_a_tap_on_a_heading_sorts_by_what_the_column_means(site, visit):
    page = visit((site / "index.html").as_uri(), has_touch=True)
    for heading, expected in [
        ("Hit Points", "Rat Adder Wolf Éagle Boar Hag Troll Giant"),
        ("Hit Points", "Giant Troll Hag Boar Éagle Wolf Adder Rat"),
        ("Damage", "Rat Adder Wolf Boar Éagle Hag Troll Giant"),
        ("Threat", "Adder Rat Wolf Boar Éagle Hag Troll Giant"),
        ("Name", "Adder Boar Éagle Giant Hag Rat Troll Wolf"),
        ("Size", "Adder Rat Boar Éagle Hag Wolf Giant Troll"),
        ("Lairs", "Adder Rat Hag Éagle Giant Wolf Boar Troll"),
        ("Lairs", "Boar Wolf Éagle Giant Adder Rat Hag Troll"),
    ]:
        page.get_by_role("button", name=heading).tap()
        assert names(page) == expected.split(), heading
        expect(page.locator("[aria-sort]")).to_have_text(heading)


def test_words_and_menus_filter_together_and_a_link_undoes_them(site, visit):
    page = visit((site / "index.html").as_uri())
    page.get_by_role("searchbox", name="Filter").fill("EAG hil")
    assert names(page) == ["Éagle"]
    page.get_by_role("button", name="Show all").click()
    page.get_by_role("combobox", name="Lairs").select_option(label="hills")
    page.get_by_role("combobox", name="Size").select_option(label="Medium")
    assert names(page) == ["Wolf", "Éagle"]
    expect(page.get_by_role("article").get_by_role("status")).to_have_text("Showing 2 of 8")
    page.get_by_role("link", name="Rat").click()
    assert names(page) == NAMES
    expect(page.locator("tr:target th")).to_have_text("Rat")


def test_a_filter_drops_empty_groups_and_counts_each_entry_once(site, visit):
    page = visit((site / "grouped.html").as_uri())
    page.get_by_role("searchbox", name="Filter").fill("wolf")
    assert names(page) == ["Hills", "Wolf", "Woods", "Wolf"]
    expect(page.get_by_role("article").get_by_role("status")).to_have_text("Showing 1 of 8")


def test_without_scripts_it_is_a_plain_table(site, visit):
    page = visit((site / "index.html").as_uri(), java_script_enabled=False)
    assert names(page) == NAMES
    assert page.locator(".rw-catalogue :is(button, input, select):visible").count() == 0


@pytest.mark.parametrize(("word", "address"), [("rat", "index.html"), ("troll", "big.html")])
def test_search_leads_to_the_entry(site, visit, word, address):
    page = visit((site / "index.html").as_uri())
    found = [link for link in search(page, word) if address in link and "#" in link]
    page.goto(found[0])
    expect(page.locator(":target")).to_contain_text(word.title())
    expect(page.locator(":target")).to_be_in_viewport()


@pytest.mark.parametrize(("address", "scheme"), [("grouped.html", "light"), ("big.html", "dark")])
def test_it_fits_a_phone_and_everyone_can_read_it(site, visit, address, scheme):
    page = visit((site / address).as_uri(), color_scheme=scheme)
    assert overflow(page) == 0
    assert serious_findings(page) == []
