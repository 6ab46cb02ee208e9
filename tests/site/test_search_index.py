"""What goes into the search index, and which sites have one."""

import json

import pytest

from helpers import MKDOCS, project
from rulewright.project.build.checking import check_project
from rulewright.project.search.index import search_files
from rulewright.support.cache import Cache
from rulewright.support.problems import RulewrightError


def index_of(folder, files, **options):
    checked = check_project(project(folder, files), pdfs=False, **options)
    checked.problems.raise_errors()
    return b"".join(search_files(checked, Cache()).values()).decode()


def test_only_the_gms_index_has_secrets(tmp_path):
    files = {
        "content/rules.yaml": """
            title: Fen
            rules: {wade: {steps: [result = d6]}}
            records: {beast: {fields: {name: text, ruse: {type: text, secret: true}}}}
            catalogues:
              beasts:
                record: beast
                items:
                  eel: {name: Eel, ruse: marker1}
                  imp: {name: marker2, secret: true}
        """,
        "content/index.md": """
            # Fen

            !!! secret
                ## marker3

                marker4

            ```catalogue
            name: beasts
            show: entries
            ```
        """,
        "content/plot.md": "---\nsecret: true\n---\n# marker5\n",
    }
    players, gms = index_of(tmp_path, files), index_of(tmp_path, files, gm=True)
    assert ("Eel" in players, "marker" in players) == (True, False)
    assert [number for number in range(1, 6) if f"marker{number}" not in gms] == []


TIDEWRACK = {
    "content/rules.yaml": """
        records:
          debt: {fields: {subject: text, weight: 1..6}}
          diver: {fields: {name: text, debts: {list: debt}}}
          beast: {fields: {name: text, sly: flag, ruse: {type: text, secret: sly}}}
        catalogues:
          beasts:
            record: beast
            items:
              eel: {name: Eel, ruse: None}
              crab: {name: Crab, sly: true, ruse: XXruse}
              king: {name: XXking, ruse: XXcrown, secret: true}
        tables:
          deep: {from: beasts}
          calm: {rows: [Flat, Still]}
    """,
    "content/index.md": """
        # Tidewrack

        ## Diving

        !!! secret
            XXbox

            ## XXbell

            XXtoll

        Come up before dark.

        ## Salvage

        ```table
        name: deep
        ```

        ```table
        name: calm
        ```
    """,
    **{
        f"content/{form}.md": f"# Beasts\n\n```catalogue\nname: beasts\nshow: {form}\n```\n"
        for form in ("table", "entries", "cards")
    },
    "content/plot.md": "---\nsecret: true\n---\n# XXplot\n\n## XXwho\n\n### XXwhy\n",
    "content/campaigns/bay.yaml": """
        cast:
          ann: {type: diver, name: Ann, debts: {a: {subject: XXdebt, weight: 3, secret: ann}}}
          odo: {type: diver, name: XXodo, secret: true, debts: {a: {subject: XXowed, weight: 1}}}
        sessions:
          - {title: First, events: [note: They dive., {note: XXevent, secret: true}]}
          - {title: XXnight, secret: true, events: [note: XXalone]}
          - {title: Third, events: [note: They rest.]}
    """,
}


def test_a_result_says_whether_it_is_a_secret_or_holds_one(tmp_path):
    checked = check_project(project(tmp_path, TIDEWRACK), pdfs=False, gm=True)
    checked.problems.raise_errors()
    script = search_files(checked, Cache())["assets/rulewright/search-index.js"].decode()
    pages = json.loads(script.partition(" = ")[2].rstrip(";\n"))
    places = [(*row, *[""] * 4)[2:7] for _, _, rows in pages for row in rows]
    marks = {(name, mark) for name, *_, mark in places}
    assert {name for name, mark in marks if "XX" in name and mark == "secret"} == {
        f"XX{name}" for name in ("king", "bell", "plot", "who", "why", "odo", "night")
    }
    assert [name for name, mark in marks if "XX" in name and mark != "secret"] == []
    assert [name for name, text, *_, mark in places if "XX" in text and not mark] == []
    for names, mark in (("Crab Diving Deep First", "partly"), ("Eel Salvage Calm Third Ann", "")):
        listed = {each for each in marks if each[0] in names.split()}
        assert listed == {(name, mark) for name in names.split()}
    assert "Come up" in next(text for name, text, *_ in places if name == "Diving")


@pytest.mark.parametrize(
    ("settings", "is_ours"),
    [
        ("plugins: [search, tags]", True),
        ("plugins: {search: {lang: de}}", True),
        ("plugins: []", True),
        ("plugins: [{search: {enabled: false}}]", False),
        ("plugins: {material/search: {enabled: true}}", False),
        ("theme: readthedocs", False),
    ],
)
def test_an_author_may_have_the_themes_search_or_none(tmp_path, settings, is_ours):
    files = {"mkdocs.yml": MKDOCS + settings, "content/index.md": "# Fen"}
    assert bool(index_of(tmp_path, files)) == is_ours
    script = check_project(tmp_path, pdfs=False).files["assets/rulewright/rulewright.js"]
    assert (b"rulewright.search = {" in script) == is_ours


def test_an_authors_extensions_are_heeded(tmp_path):
    extensions = """
markdown_extensions:
  toc: {separator: _}
  pymdownx.snippets: {check_paths: true}
  zensical.extensions.preview: {}
"""
    page = '# Fen\n\n## Deep water\n\n--8<-- "part.txt"\n'
    files = {"mkdocs.yml": MKDOCS + extensions, "content/index.md": page}
    with pytest.raises(RulewrightError) as raised:
        index_of(tmp_path, files)
    assert "an extension stopped on the page index.md" in raised.value.problems[0].message
    index = index_of(tmp_path, files | {"part.txt": "Eels bite."})
    assert '"deep_water","Deep water","Eels bite."' in index


def test_a_rule_is_known_by_its_title_even_in_an_authors_own_frame(tmp_path):
    files = {
        "templates/figures/parts.html": """
            {% macro frame(kind, frame, classes="", rolls=false, choices="") %}
            <figure class="rw-figure rw-{{ kind }} {{ classes }}">{{ caller() }}</figure>
            {% endmacro %}
        """,
        "content/rules.yaml": """
            title: Fen
            rules: {wade: {title: Wade & "swim", text: Roll., steps: [result = d6]}}
        """,
        "content/index.md": "# Fen\n\n```rule\nname: wade\n```\n",
    }
    assert '["rule","","Fen","Roll.","","Wade & \\"swim\\""]' in index_of(tmp_path, files)


def test_other_programs_still_find_an_index_where_mkdocs_put_it(tmp_path):
    files = {"content/index.md": "# Fen\n\n## Eels\n\nRoll `<3`.\n"}
    made = search_files(check_project(project(tmp_path, files), pdfs=False), Cache())
    assert json.loads(made["search/search_index.json"])["docs"] == [
        {"location": "index.html", "title": "Fen", "text": ""},
        {"location": "index.html#eels", "title": "Eels", "text": "Roll &lt;3."},
    ]
