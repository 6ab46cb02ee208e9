"""One player's edition has what they are in on, marked as such, and nobody else's secrets."""

import json
import re
import subprocess

import pytest

from campaign.harbour import FILE, RULES, harbour, problems_of, published, with_events
from campaign.secret_marks import unmarked
from helpers import MKDOCS, run, write
from readable import readable
from rulewright.project.build.checking import check_project
from rulewright.project.players import find_player
from rulewright.project.settings import open_project
from rulewright.project.sources import open_caches

# zq, who may know it, a number, qz.
MARKER = re.compile(r"zq(?:ilsa|tobin|both|gm)\d+qz", re.IGNORECASE)
OWN_RULES = RULES.replace("past: {type: text,", "past: {owner_knows: true, type: text,")

CAMPAIGN = """
cast:
  ilsa:
    type: character
    name: Ilsa Marrow
    past: zqilsa1qz
    grudges: {g: {subject: zqgm1qz, rating: 3}}
    bonds:
      a: {subject: zqilsa2qz, rating: 7, secret: ilsa}
      b: {subject: zqtobin1qz, rating: 7, secret: [tobin]}
      c: {subject: zqgm2qz, rating: 7, secret: true}
      d: {subject: zqboth1qz, rating: 7, secret: [tobin]}
      e: {subject: zqgm3qz, rating: 7, secret: [ilsa]}
  tobin: {type: character, name: Tobin Reed, past: zqtobin2qz}
  zqilsa3qz:
    type: character
    name: zqilsa4qz
    secret: [ilsa]
    past: zqgm4qz
    bonds: {f: {subject: zqgm5qz, rating: 2, secret: [tobin]}}
sessions:
  - events:
      - {rule: test, with: {bond: ilsa.bonds.a}, dice: [1], note: zqilsa5qz, secret: ilsa}
      - {rule: test, with: {bond: ilsa.bonds.d}, dice: [1], note: zqtobin3qz, secret: tobin}
      - {note: zqboth2qz, secret: "ilsa, tobin"}
      - {note: zqgm6qz, secret: []}
      - set: {ilsa.bonds.d.secret: [ilsa, tobin], ilsa.bonds.e.secret: true}
      - {rule: inherit, with: {hero: ilsa, heir: tobin}}
      - {rule: boast, with: {hero: tobin, id: b}}
      - {rule: bargain, with: {hero: ilsa, id: x, terms: {entity: zqtobin4qz, secret: tobin}}}
      - retire: tobin.bonds.a
  - title: zqilsa6qz
    secret: [ilsa]
    events:
      - note: zqilsa7qz
      - {note: zqgm7qz, secret: [tobin]}
"""
FILES = {
    "content/rules.yaml": OWN_RULES,
    "content/index.md": """
        # Harbour

        !!! secret known to ilsa "zqilsa8qz"
            zqilsa9qz ![](zqilsa10qz.svg) [Her page](zqilsa11qz.md)

            !!! secret
                zqgm8qz

            !!! secret known to tobin
                zqgm9qz

        > [!secret|known to coast/tobin, ilsa]
        > zqboth3qz

        > [!secret known to tobin] zqtobin5qz
        > zqtobin6qz

        !!! secret ilsa
            zqgm10qz

            !!! secret known to ilsa
                zqgm11qz
    """,
    "content/zqilsa11qz.md": "---\nsecret: [ilsa]\n---\n# zqilsa12qz\n\n!!! secret\n    zqgm12qz\n",
    "content/zqtobin7qz.md": "---\nsecret: tobin\n---\n# zqtobin8qz\n",
    "content/zqilsa10qz.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
    "mkdocs.yml": MKDOCS,
}
PLANTED = set(MARKER.findall(" ".join([CAMPAIGN, *FILES, *FILES.values()])))


def known_to(*readers):
    return {each for each in PLANTED if each.startswith(tuple(f"zq{name}" for name in readers))}


def markers_in(*paths):
    texts = (f"{path.as_posix()} {readable(path)}" for path in paths if path.is_file())
    return {each.lower() for text in texts for each in MARKER.findall(text)}


def succeed(arguments, folder):
    result = run(arguments, folder)
    assert (result.exit_code, result.stderr) == (0, "")
    return result.stdout


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The GM's edition goes first, so that whatever it leaves behind can leak."""
    folder = harbour(tmp_path_factory.mktemp("players"), CAMPAIGN, **FILES)
    for options in ("--gm", "--player 'ilsa marrow'"):
        succeed(f"build --no-pdf {options}", folder)
    for what in (f"cast {FILE}", "book", "epub"):
        succeed(f"print {what} --player ilsa", folder)
    return folder


@pytest.mark.slow
def test_each_edition_has_just_the_markers_that_its_reader_is_in_on(built):
    own = known_to("ilsa", "both")
    for folder in ("site-for/ilsa", "build/pages-for/ilsa"):
        assert markers_in(*(built / folder).rglob("*")) == own
    for name in ("coast-for-ilsa.pdf", "rulebook-for-ilsa.pdf", "rulebook-for-ilsa.epub"):
        assert set() < markers_in(built / name) <= own
    assert markers_in(*(built / "site-gm").rglob("*")) == PLANTED
    assert not (built / "site").exists()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["tobin", ""])
def test_even_a_shared_cache_carries_nothing_into_another_edition(built, name):
    caches = open_caches(open_project(built, player=find_player(built, "ilsa")), gm=False)
    checked = check_project(built, player=find_player(built, name) if name else None, caches=caches)
    printed = [each.draft().job for each in checked.documents if each.path.match("*a4.pdf")]
    found = MARKER.findall(repr((checked.files, checked.config, printed)))
    assert [text for job in printed for text in unmarked(job.html, MARKER)] == []
    assert set(map(str.lower, found)) == (known_to(name, "both") if name else set())


@pytest.mark.slow
def test_a_player_is_told_what_is_secret_but_not_who_else_knows(built):
    site = built / "site-for/ilsa"
    sheet = " ".join(readable(built / "coast-for-ilsa.pdf").lower().split())
    assert "past for your eyes only zqilsa1qz" in sheet
    assert "for ilsa marrow only" in sheet
    for page in site.rglob("*.html"):
        assert unmarked(page.read_text(), MARKER) == [], page
    assert "zqilsa8qz · For your eyes only" in readable(site / "index.html")
    pages = [*site.rglob("*.html"), *built.glob("*-for-ilsa.*")]
    assert [path for path in pages if "known to" in readable(path).lower()] == []
    for page in ("index.html", "campaigns/coast/cast/ilsa.html"):
        assert "Secret, known to Tobin Reed" in readable(built / "site-gm" / page)


@pytest.mark.slow
def test_git_leaves_it_out_even_without_the_starters_list(built):
    subprocess.run(["git", "init", "-q"], cwd=built, check=True)
    status = subprocess.run(["git", "status", "-s"], cwd=built, capture_output=True, text=True)
    assert "content/" in status.stdout and "site-for" not in status.stdout


def test_it_is_not_built_into_the_folder_that_is_published(tmp_path):
    harbour(tmp_path, with_events(""), **{"mkdocs.yml": MKDOCS + "site_dir: site-for\n"})
    result = run("build --player ilsa", tmp_path)
    assert result.exit_code == 1 and "where the site is published" in result.stderr


@pytest.mark.parametrize(
    "text",
    [
        with_events("- {note: Hm, secret: [ilsa, tobn]}"),
        with_events("- set: {ilsa.bonds.guild.secret: tobn}"),
        with_events("- add: {odo: {type: character, secret: [tobn]}}"),
        with_events("- {rule: whisper, with: {deal: {entity: X, secret: [tobn]}}}"),
        with_events("").replace("rating: 2}", "rating: 2, secret: tobn}"),
        with_events("").replace("title: The quay", "secret: [tobn]"),
        "secret: tobn\n" + with_events(""),
    ],
)
def test_a_misspelt_id_is_an_error_at_its_place(tmp_path, text):
    (error,) = problems_of(harbour(tmp_path, text))
    assert error.severity == "error" and error.fix.startswith('Did you mean "tobin"?')
    assert error.where.source_line[error.where.column - 1 :].startswith("tobn")
    assert published(tmp_path, player="ilsa") == {}


@pytest.mark.parametrize(
    ("page", "message"),
    [
        ("---\nsecret: [tobn]\n---\nHm", 'Did you mean "tobin"?'),
        ("!!! secret known to ilsa, tobn\n    Hm", 'Did you mean "tobin"?'),
        ("!!! secret known to\n    Hm", "known to nobody"),
        ("!!! secret known to ilsa\n    !!! secrte\n        Hm", 'Did you mean "secret"?'),
        ("!!! secret known to ilsa\n    ![[plot]]", "would put a secret on a public page"),
        ("---\nsecret: ilsa\n---\n[[plot]]", "leads to a secret page"),
    ],
)
def test_a_slip_on_a_page_stops_even_a_lenient_build(tmp_path, page, message):
    pages = {"content/index.md": page, "content/plot.md": "---\nsecret: tobin\n---\nPlot"}
    result = run("files --lenient --player ilsa", harbour(tmp_path, with_events(""), **pages))
    assert result.exit_code == 1 and message in result.stderr


def test_a_list_that_slid_into_a_note_hides_the_event_from_everyone(tmp_path):
    harbour(tmp_path, with_events("- note: |\n    zqgm1qz\n    secret: [ilsa, tobin]"))
    assert [each.severity for each in problems_of(tmp_path)] == ["warning"]
    assert "zqgm1qz" not in published(tmp_path, player="ilsa")["chronicle"]


def test_one_who_is_let_in_later_gets_it_from_then_on(tmp_path):
    events = """
        - add: {ilsa.bonds.spy: {subject: Odo Crake, rating: 8, secret: [ilsa, late]}}
        - {rule: test, with: {bond: ilsa.bonds.spy}, dice: [7]}
        - set: {ilsa.bonds.spy.secret: [ilsa, tobin]}
        - {rule: test, with: {bond: ilsa.bonds.spy}, dice: [19]}
        - add: {late: {type: character}}
    """
    harbour(tmp_path, with_events(events))
    for player, dice in (("ilsa", ["7", "19"]), ("tobin", ["19"]), ("late", []), ("", [])):
        chronicle = published(tmp_path, player=player)["chronicle"]
        assert re.findall(r"The die comes to (\d+)", chronicle) == dice
    state = json.loads(succeed(f"state {FILE} --json", tmp_path))
    assert state["known_to"] == {"ilsa.bonds.spy": ["ilsa", "tobin"]}


def test_a_secret_event_warns_of_the_text_that_it_leaves_for_one_player(tmp_path):
    text = with_events("- {set: {ilsa.past: Cursed}, secret: true}")
    (warning,) = problems_of(harbour(tmp_path, text, **{"content/rules.yaml": OWN_RULES}))
    assert warning.message.startswith('ilsa will see "Cursed"')


def test_owner_knows_alone_is_refused_since_it_hides_nothing(tmp_path):
    rules = RULES.replace("motto: text", "motto: {type: text, owner_knows: true}")
    result = run("check", harbour(tmp_path, with_events(""), **{"content/rules.yaml": rules}))
    assert result.exit_code == 1 and "does not make a field secret" in result.stderr


def test_a_namesake_in_another_campaign_is_someone_else(tmp_path):
    secret = "- add: {%s: {type: character, secret: [ilsa]}}"
    harbour(tmp_path, with_events(secret % "zqilsa1qz"))
    write(tmp_path, {"content/campaigns/moor.yaml": with_events(secret % "zqgm1qz")})
    result = run("files --player 'Ilsa Marrow'", tmp_path)
    assert result.exit_code == 1 and "Write one of: coast/ilsa, moor/ilsa." in result.stderr
    listed = json.loads(succeed("files --json --player coast/ilsa", tmp_path))["files"]
    assert {each.lower() for each in MARKER.findall(str(listed))} == {"zqilsa1qz"}
    assert 'Did you mean "coast/tobin"?' in run("files --player coast/tobn", tmp_path).stderr
    assert run("files --player coast/ilsa --gm", tmp_path).exit_code == 2


def test_a_diff_for_a_player_has_the_events_that_they_are_in_on(tmp_path):
    event = "- {rule: test, with: {bond: ilsa.bonds.tobin}, dice: [1], secret: [tobin]}"
    harbour(tmp_path, with_events(event))
    for options, is_told in (("--player tobin", True), ("--player ilsa", False), ("", False)):
        assert ("12 → 14" in succeed(f"diff --set step=2 {options}", tmp_path)) == is_told
