"""A term links to its rule, never to a secret, and is left alone where it has another sense."""

import re

import pytest

from pages.rendering import checked, everything_staged, html_of, messages
from rulewright.figures.text.glossary import GlossaryTerm, uses
from rulewright.source.nodes import Node

PAGES = {
    "index.md": "# Tides\n\nA wake, a wake, a wake. Ballast and ballast. A keel. A **hull**.\n",
    "aid.md": "---\naid: true\n---\n# Aid\n\n## Wake\n\n## Bilge\n",
    "ships.md": """
        # Ships

        ## Sailing

        A ship leaves a **wake**.

        ```rule
        name: tack
        ```

        ## Loading

        Ballast, ballast and more ballast.

        !!! secret
            ## Kraken zzdeep

            The **kraken** eats **ballast**.

        ## Hulls

        ### Mending

        Use tar.

        ## Sails

        ### Mending

        Use **twine**.
    """,
    "keel.md": "---\nsecret: true\n---\n# Keel\n\nThe **keel** of zzdeep.\n",
}
RULES = "rules: {tack: {text: Turn., steps: [result = d6]}}\nglossary:\n"


def project(tmp_path, *terms, **options):
    rules = RULES + "".join(f"  {term}\n" for term in terms)
    return checked(tmp_path, PAGES | {"rules.yaml": rules}, **options)


def sources(result, page="glossary.md"):
    entries = re.split("<h2", html_of(result, page))[1:]
    links = (re.search(r'rw-source.*?href="(.*?)">(.*?)<', entry) for entry in entries)
    names = (re.search(">(.*?)<", entry)[1] for entry in entries)
    return {name: link and link.groups() for name, link in zip(names, links, strict=True)}


@pytest.mark.parametrize("gm", [False, True])
def test_a_term_finds_the_public_section_that_explains_it(tmp_path, gm):
    terms = ["Ballast", "Bilge", "Hull", "Keel", "Kraken", "Tack", "Twine", "Wake"]
    result = project(tmp_path, *(f"{term}: A word." for term in terms), gm=gm)
    assert messages(result) == []
    assert sources(result) == {
        "Ballast": ("ships.html#loading", "Loading"),
        "Bilge": ("aid.html#bilge", "Bilge"),
        "Hull": ("ships.html#hulls", "Hulls"),
        "Keel": ("index.html", "Tides"),
        "Kraken": None,
        "Tack": ("ships.html#sailing", "Sailing"),
        "Twine": ("ships.html#mending_1", "Mending"),
        "Wake": ("ships.html#sailing", "Sailing"),
    }
    assert ("zzdeep" in everything_staged(result)) == gm
    assert "data-rw-source" not in everything_staged(result)


def test_the_author_may_say_where_or_that_there_is_nowhere(tmp_path):
    result = project(
        tmp_path,
        "Ballast: {text: A word., see: false}",
        "Hull: {text: A word., see: ships.md}",
        "Tack: {text: A word., see: '[[Ships#Sails#Mending]]'}",
        "Wake: {text: A word., see: ships.md#loading}",
    )
    assert messages(result) == []
    assert sources(result) == {
        "Ballast": None,
        "Hull": ("ships.html", "Ships"),
        "Tack": ("ships.html#mending_1", "Mending"),
        "Wake": ("ships.html#loading", "Loading"),
    }


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("see: keel.md", "this term leads to a secret page"),
        ("see: ships.md#kraken-zzdeep", 'ships.md has no public heading "kraken-zzdeep"'),
        ("see: ship.md", 'there is no page "ship.md"'),
        ("see: [[Ships]]", "expected a page here, but found a list"),
        ("except: [awoke]", '"awoke" is not a phrase with "Wake" in it'),
        ("sea: ships.md", '"sea" is not a key'),
    ],
)
def test_a_mistake_is_named_at_its_place(tmp_path, keys, message):
    (said,) = messages(project(tmp_path, f"Wake: {{text: A word., {keys}}}", gm=True))
    assert said.startswith("rules.yaml:3:") and message in said


def test_a_game_that_extends_another_looks_among_its_own_pages(tmp_path):
    files = {
        "core/rules.yaml": "glossary: {Wake: {text: A word., see: ships.md, except: wake up}}",
        "core/ships.md": "# Ships\n",
        "deep/rules.yaml": "extends: ../core\ntranslate: {Wake: Sillage}",
        "deep/index.md": "# Deep\n\n## Sillage\n",
    }
    result = checked(tmp_path, files)
    assert [each for each in result.problems if each.severity == "error"] == []
    assert sources(result, "deep/glossary.md") == {"Sillage": ("index.html#sillage", "Sillage")}


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("Wealth\nstates, and state of play", []),
        ("a wealth state, a state", [18]),
        ("commonwealth state", [13]),
        ("state of players", [0]),
    ],
)
def test_a_phrase_is_passed_over_only_as_whole_words(text, places):
    term = GlossaryTerm("State", Node.typed(""), "", "e?s", None, ("wealth state", "state of play"))
    assert [found.start() for found in uses(term.pattern, text)] == places
