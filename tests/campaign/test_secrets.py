"""Every kind of secret carries a marker, and every output of a build is searched for them."""

import re

import pytest

from campaign.harbour import FILE, harbour
from campaign.secret_marks import unmarked
from helpers import run, write
from readable import readable
from rulewright.project.build.checking import check_project

pytestmark = pytest.mark.slow

# Words and numbers that only secrets hold.
MARKER = re.compile(r"zq[a-z]+qz|\b(?:7041|7042|7043)\b(?<![\d.]\d{4})(?![.\d])", re.IGNORECASE)

CAMPAIGN = """
title: The Coast
cast:
  ilsa:
    type: character
    name: Ilsa Marrow
    past: zqfieldqz
    doom: 7041
    bonds:
      zqmemberidqz: {subject: A stranger, rating: 12}
      zqentryidqz: {subject: zqentryqz, rating: 7, secret: true}
    grudges:
      zqgrudgeidqz: {subject: zqgrudgeqz, rating: 5}
    deals:
      well: {entity: The Well, binding: Never refuse a drink}
      crow: {entity: The Crow, binding: zqfacedownqz}
      moth: {entity: The Moth, binding: zqhiddenlaterqz, revealed: true}
      owl: {entity: zqsecretdealqz, secret: true}
      lost: {entity: The Lost, binding: zqremovedqz}
  heir: {type: character, name: The Heir}
  zqmemberidqz:
    type: character
    name: zqmemberqz
    secret: true
    bonds: {ilsa: {subject: Ilsa Marrow, rating: 9}, other: {subject: zqmembertieqz, rating: 3}}
sessions:
  - title: The quay
    events:
      - {rule: test, with: {bond: ilsa.bonds.zqmemberidqz}, dice: [1], note: In the open.}
      - {rule: test, with: {bond: ilsa.bonds.zqmemberidqz}, dice: 2, note: zqeventqz, secret: true}
      - {rule: test, with: {bond: zqmemberidqz.bonds.ilsa}, dice: [3], note: zqaboutmemberqz}
      - {rule: test, with: {bond: ilsa.grudges.zqgrudgeidqz}, dice: [4], note: zqinsidefieldqz}
      - {set: {ilsa.past: zqsetqz}, note: zqsetnoteqz}
      - set: {ilsa.past: zqsetbesideqz, ilsa.luck: 5}
      - rule: bargain
        with: {hero: ilsa, id: tide, terms: {entity: The Tide, binding: zqinputqz}}
      - {rule: swear, with: {hero: ilsa, oath: zqplaininputqz}}
      - {rule: whisper, with: {deal: ilsa.deals.well}}
      - {rule: whisper, with: {deal: {binding: zqlooserecordqz}}}
      - {rule: echo, with: {hero: ilsa}}
      - {rule: haunt, with: {hero: ilsa, size: 7042}, dice: [7043]}
      - add: {ilsa.deals.salt: {entity: The Salt, binding: zqaddedqz}}
      - add: {late: {type: character, name: zqlatememberqz, secret: true}}
      - set: {ilsa.deals.moth.revealed: false}
      - remove: ilsa.deals.lost
      - {rule: test, with: {bond: ilsa.bonds.zqentryidqz}, dice: [5], note: zqonentryqz}
      - {add: {ilsa.bonds.b: {subject: zqaddedentryqz, rating: 3, secret: yes}}, note: zqaddnoteqz}
      - {rule: census, with: {hero: ilsa}}
      - {rule: inherit, with: {hero: ilsa, heir: heir}}
      - {rule: season, with: {bonds: heir.bonds}, dice: {zqmemberidqz: 1, zqentryidqz: 20, b: 20}}
      - {rule: share, with: {bond: ilsa.bonds.b, heir: heir, id: c}}
      - {rule: boast, with: {hero: ilsa, id: b}}
      - {rule: bargain, with: {hero: heir, id: d, terms: {entity: zqwrittenqz, secret: true}}}
      - add: {kid: {type: character, deals: {e: {entity: zqnestedentryqz, secret: true}}}}
      - set: {kid.bonds: {f: {subject: zqwholelistqz, rating: 1, secret: true}, g: {rating: 2}}}
      - add: {kid.bonds.h: {subject: zqhiddenafterqz, rating: 3}}
      - set: {kid.bonds.h.secret: true}
      - note: |
          zqindentedqz
          secret: true
  - title: zqsessionqz
    date: zqsessiondateqz
    note: zqsessionnoteqz
    secret: true
    events:
      - {add: {ilsa.bonds.brief: {subject: zqcameandwentqz, rating: 4}}, note: zqinsessionqz}
      - {rule: test, with: {bond: ilsa.bonds.brief}, dice: [1]}
      - remove: ilsa.bonds.brief
  - title: Low water
    events:
      - {rule: trigger, with: {deal: ilsa.deals.well}}
"""
PAGES = {
    "content/index.md": """
        # Harbour

        In the open.

        !!! secret "zqadmonitiontitleqz"
            zqadmonitionqz ![](zqpictureqz.svg) [The plot](zqpagenameqz.md)

            ## zqheadingqz

            ```odds
            title: zqoddsqz
            dice: 2d6
            ```

        !!! note
            Public.

            !!! secret
                zqnestedqz

        > [!secret]
        > zqcalloutqz
    """,
    "content/zqpagenameqz.md": "---\nsecret: true\n---\n# zqpagetitleqz\n\n[Map](zqfileqz.txt)\n",
    "content/zqfolderqz/index.md": "---\nsecret: true\naid: true\n---\n# zqaidqz\n",
    "content/zqfileqz.txt": "zqfiletextqz",
    "content/zqpictureqz.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
    "content/campaigns/zqcampaignnameqz.yaml": "title: zqcampaignqz\nsecret: true\n",
}
PUBLISHED = ("site", "build/pages")


def markers_in(folder, *outputs):
    found = {}
    for path in (path for output in outputs for path in (folder / output).rglob("*")):
        name = path.relative_to(folder).as_posix()
        text = readable(path) if path.is_file() else ""
        if "/assets/" in name:
            # The theme's own scripts and fonts hold every number there is.
            text = re.sub(r"\d", "", text)
        for marker in MARKER.findall(f"{name} {text}"):
            found.setdefault(marker.lower(), name)
    return found


def build(folder, options=""):
    result = run(f"build {options}", folder)
    assert result.exit_code == 0, result.output


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The GM's edition goes first, so that whatever it leaves behind can leak."""
    folder = harbour(tmp_path_factory.mktemp("secrets"), CAMPAIGN, **PAGES)
    write(
        folder,
        {"mkdocs.yml": "site_name: T\nsite_url: https://example.org/\ndocs_dir: build/pages"},
    )
    build(folder, "--gm")
    build(folder)
    return folder


def page(folder, name):
    return readable(folder / "build/pages/campaigns/coast" / name)


def test_no_marker_reaches_the_players(built):
    assert list((built / "site").rglob("*.pdf")) and list((built / "site").rglob("*.epub"))
    assert markers_in(built, *PUBLISHED) == {}


def test_the_same_search_finds_the_markers_in_the_gms_edition(built):
    planted = set(MARKER.findall(" ".join([CAMPAIGN, *PAGES, *PAGES.values()])))
    # No edition prints the id of an entry, or what a record held that never joined the cast.
    assert planted - set(markers_in(built, "site-gm")) <= {
        "zqgrudgeidqz",
        "zqentryidqz",
        "zqremovedqz",
    }
    sheet = next((built / "site-gm").rglob("ilsa-a4.pdf"))
    assert "zqfacedownqz" in readable(sheet)
    assert "zqentryqz" in readable(sheet)
    assert "zqadmonitionqz" in readable(next((built / "site-gm").rglob("*.epub")))


def test_every_marker_in_the_gms_edition_is_inside_something_marked_as_secret(built):
    shown = {path: path.read_text() for path in (built / "site-gm").rglob("*.html")}
    for each in check_project(built, gm=True).documents:
        if each.path.name.endswith("a4.pdf"):
            shown[each.path] = each.draft().job.html
    assert {name: found for name, html in shown.items() if (found := unmarked(html, MARKER))} == {}
    chronicle = shown[built / "site-gm/campaigns/coast/chronicle.html"]
    assert "zqeventqz" in unmarked(chronicle.replace("rw-gm-only", ""), MARKER)


def test_no_source_is_published(built):
    assert not [path for output in PUBLISHED for path in (built / output).rglob("*.y*ml")]


def test_a_secret_event_changes_the_state_and_leaves_no_gap(built):
    assert re.search(r"Rating</dt>\s*<dd>14</dd>", page(built, "cast/ilsa.md"))
    chronicle = page(built, "chronicle.md")
    assert re.findall(r"#session-(\d+)", chronicle) == ["1", "2"]
    events = re.findall(r'id="event-1-(\d+)"', chronicle)
    assert events == [str(number) for number in range(1, len(events) + 1)]
    assert "The die comes to 1." in chronicle
    assert "The die comes to 2." not in chronicle


def test_a_field_is_face_down_until_the_event_that_reveals_it(built):
    before, after = page(built, "chronicle.md").split("Low water")
    assert "The Tide answers." in before
    assert "Never refuse a drink" not in before
    assert "It reads Never refuse a drink." in after
    sheet = page(built, "cast/ilsa.md")
    assert "<dd>Never refuse a drink</dd>" in sheet
    assert re.search(r"The Crow</p>.{0,80}Binding</dt>\s*<dd[^>]*>Face down", sheet)


def test_what_was_public_goes_when_it_is_made_secret(tmp_path):
    public = re.sub(r"secret: true", "secret: false", CAMPAIGN)
    opened = {name: text.replace("secret: true", "secret: false") for name, text in PAGES.items()}
    folder = harbour(tmp_path, public, **opened)
    build(folder, "--no-pdf")
    was_public = {"zqmemberqz", "zqsessionqz", "zqeventqz", "zqpagenameqz", "zqcampaignqz"}
    assert was_public <= set(markers_in(folder, *PUBLISHED))
    write(folder, {FILE: CAMPAIGN, **PAGES})
    build(folder, "--no-pdf")
    assert markers_in(folder, *PUBLISHED) == {}
    build(folder, "--gm --no-pdf")
    assert markers_in(folder, *PUBLISHED) == {}
