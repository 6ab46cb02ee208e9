"""What the pages tell of those who arrive, leave and retire, and how the GM's mark secrets."""

import re

import pytest

from campaign.harbour import FILE, problems_of
from campaign.test_recap import CAST, RULES, one_session, pages_of, plain
from helpers import project


def events_in(page):
    return [plain(event) for event in re.split(r'<li id="event-[^>]*>', page)[1:]]


def plots_in(page):
    return re.findall(r'role="img" aria-label="([^"]*, in order[^"]*)"', page)


def arrows_in(page):
    return re.findall(r'class="rw-tie"[^>]*><title>(.*?)\. ', page.partition("</svg>")[0])


def test_a_bond_under_a_removed_ones_id_has_its_own_history(tmp_path):
    sessions = one_session(
        "set: {ren.bonds.dog.rating: 3}",
        "remove: ren.bonds.dog",
        "add: {ren.bonds.dog: {who: The mule, rating: 7}}",
        "set: {ren.bonds.dog.rating: 6}",
    )
    assert plots_in(pages_of(tmp_path, sessions)["history"]) == [
        "Biscuit · Rating, in order: 2, 3",
        "The mule · Rating, in order: 7, 6",
    ]


def test_a_member_under_a_removed_ones_id_has_their_own_past(tmp_path):
    sessions = one_session(
        "{set: {mara.grit: 1}, note: The first is hurt.}",
        "remove: mara",
        "add: {mara: {type: drifter, name: Another, grit: 5}}",
        "set: {mara.grit: 4}",
    )
    pages = pages_of(tmp_path, sessions)
    assert plots_in(pages["cast/mara"]) == ["Grit, in order: 5, 4"]
    assert "hurt" not in pages["cast/mara"]
    assert [event.split()[0] for event in events_in(pages["chronicle"])] == [
        *["Mara"] * 2,
        *["Another"] * 2,
    ]
    assert pages["chronicle"].count("cast/mara") == 2
    assert pages["recap"].partition("#changed")[2].partition("#at-risk")[0].count("cast/mara") == 1


def test_the_chronicle_says_what_a_newcomer_arrives_with(tmp_path):
    pia = "{type: drifter, name: Pia, grit: 5, bonds: {x: {who: The ferryman, rating: 4}}}"
    sessions = one_session(
        "add: {mara.bonds.y: {who: The Crown, rating: 6}}", f"add: {{pia: {pia}}}"
    )
    bond, member = events_in(pages_of(tmp_path, sessions)["chronicle"])
    assert "The Crown · Rating: 6" in bond
    assert "Pia · Grit: 5" in member
    assert "Pia · Bond: The ferryman · Rating: 4" in member


def test_an_event_with_nothing_to_tell_leaves_no_bullet_and_moves_no_anchor(tmp_path):
    idle = ["set: {ren.grit: 3}", "set: {ren.secret: false}", "set: {ren.bonds.dog: {rating: 2}}"]
    pages = pages_of(tmp_path, one_session(*idle, "set: {ren.grit: 2}"), gm=True)
    assert re.findall(r'<li id="(.*?)"', pages["chronicle"]) == ["event-1-4"]
    assert pages["cast/ren"].count("rw-when") == 1


@pytest.mark.parametrize(
    ("key", "name", "toward", "is_ren"),
    [
        ("ren", "Ren's mother", "", False),
        ("ren", "Mother of Ren", "", False),
        ("ren", "Rens Mutter", "", False),
        ("ren", "The Okafor farm", "", False),
        ("ren_mother", "Ren's mother", "", False),
        ("ren", "Ren", "", True),
        ("ren", "My pilot", "", True),
        ("x", "ren okafor", "", True),
        ("x", "Captain Ren", "ren", True),
        ("ren", "Ren Okafor", "false", False),
    ],
)
def test_a_bond_is_with_a_member_only_if_it_means_them(tmp_path, key, name, toward, is_ren):
    cast = f"""
cast:
  ren: {{type: drifter, name: Ren Okafor}}
  mara: {{type: drifter, bonds: {{{key}: {{who: {name}, rating: 5}}}}}}
toward: {{{toward and f"mara.bonds.{key}: {toward}"}}}
"""
    pages = pages_of(tmp_path, cast=cast)
    assert ("cast/ren" in pages["cast/mara"]) == ("#toward" in pages["cast/ren"]) == is_ren


@pytest.mark.parametrize(
    ("toward", "message"),
    [("ren.bonds.dgo: mara", '"ren.bonds.dog"'), ("ren.bonds.dog: mra", 'Did you mean "mara"')],
)
def test_a_mistake_in_toward_is_named(tmp_path, toward, message):
    project(tmp_path, {"content/rules.yaml": RULES, FILE: f"{CAST}toward: {{{toward}}}"})
    (problem,) = problems_of(tmp_path)
    assert message in problem.fix


def test_toward_a_secret_member_tells_players_nothing(tmp_path):
    cast = CAST + "  odo: {type: drifter, name: Odo, secret: true}\n"
    without = pages_of(tmp_path, cast=cast)
    assert pages_of(tmp_path, cast=cast + "toward: {ren.bonds.mara: odo}") == without


RETIRING = """
sessions:
  - events: [{set: {ren.bonds.dog.rating: 3, mara.grit: 2}}, {add: {mara.bonds.ren: {rating: 4}}}]
  - events: [{retire: [mara, ren.bonds.dog]}]
  - events: [{set: {ren.grit: 1}}]
"""


def test_the_retired_keep_their_past_and_leave_the_map(tmp_path):
    pages = pages_of(tmp_path, RETIRING)
    assert "Retired in session 2" in pages["cast/mara"]
    assert plain(pages["cast/index"]).endswith(
        "Ren Drifter Retired Mara Drifter Retired in session 2 Everyone’s sheets A4 Letter"
    )
    assert re.search("The sun.*Biscuit.*Retired in session 2", plain(pages["cast/ren"]))
    assert "Mara retires. Bond retired: Ren › Biscuit." in events_in(pages["chronicle"])[2]
    assert arrows_in(pages["map"]) == ["Ren toward Mara", "Ren toward The sun"]
    assert ">Retired</text>" in pages["map"]
    ends = {}
    for name, plot in zip(
        plots_in(pages["history"]), pages["history"].split("<svg")[1:], strict=True
    ):
        start, end = re.search(r'rw-trend.*? d="M([\d.]+) .*?H([\d.]+)"', plot).groups()
        ends[name] = 3 * (float(end) - float(start)) / (290 - float(start))
    # The one event of the second session is halfway through it.
    assert ends == pytest.approx(
        {
            "Grit, in order: 3, 1": 3,
            "Biscuit · Rating, in order: 2, 3": 1.5,
            "Grit, in order: 3, 2": 1.5,
        },
        abs=0.01,
    )


def test_a_secret_retirement_has_no_date_for_players(tmp_path):
    sessions = RETIRING.replace("ren.bonds.dog]}", "ren.bonds.dog], secret: true}")
    pages = pages_of(tmp_path, sessions)
    assert "Retired" in pages["cast/mara"]
    assert [name for name, page in pages.items() if "Retired in" in page] == []
    assert "session 2 [Secret]" in plain(pages_of(tmp_path, sessions, gm=True)["cast/mara"])


@pytest.fixture(scope="module")
def for_the_gm(tmp_path_factory):
    sessions = one_session(
        "add: {ren.bonds.spy: {who: The spy, rating: 5, secret: true}}",
        "set: {ren.grit: 2, ren.curse: 4}",
        "{rule: winter, with: {bonds: ren.bonds}, dice: {mara: 3, dog: 2, sun: 2, spy: 4}}",
        "{set: {ren.bonds.mara.rating: 3}, secret: [mara]}",
        "{rule: haunt, with: {hero: ren, bond: ren.bonds.mara}, dice: [6]}",
    )
    return pages_of(tmp_path_factory.mktemp("gm"), sessions, gm=True)


@pytest.mark.parametrize("page", ["chronicle", "cast/ren"])
def test_each_secret_change_of_a_public_event_is_marked(for_the_gm, page):
    told = plain(for_the_gm[page])
    assert "Ren’s grit falls from 3 to 2. Ren’s curse rises from 0 to 4. [Secret]" in told
    assert "Mara’s rating falls from 8 to 7. The spy’s rating falls from 5 to 3. [Secret]" in told
    assert "Haunt Ren › Mara How this was worked out [Secret]" in told


def test_plots_say_what_is_secret_and_name_their_axes(for_the_gm):
    figures = for_the_gm["history"].split("<figcaption>")[1:]
    words = [plain(re.sub("<svg.*?</svg>", "", figure)) for figure in figures]
    assert words == [
        "Grit",
        "Curse [Secret]",
        "Mara Rating [Secret, known to Mara] Session 1: 7 → 3",
        "The spy Rating [Secret]",
    ]
    assert [figure.count("rw-secret-dot") for figure in figures] == [0, 0, 1, 0]
    assert re.findall(r'italic">(\w+)</text>', figures[2]) == ["Session", "Rating"]


def test_the_map_says_in_words_which_tie_is_secret(for_the_gm):
    for drawing in for_the_gm["map"].split("<svg")[1:3]:
        texts = re.findall(r"<text[^>]*>(.*?)</text>", drawing)
        assert [text for text in texts if "Secret" in text] == ["3 (Secret)", "Secret"]
        assert texts[texts.index("Secret") - 1] == "The spy"


def test_a_secret_name_is_marked_wherever_the_gm_reads_it(tmp_path):
    rules = RULES.replace("who: text", "who: {type: text, secret: true}")
    cast = "cast: {ren: {type: drifter, bonds: {x: {who: MARKER, rating: 5}}}}\n"
    sessions = one_session(
        "{rule: lean, with: {bond: ren.bonds.x}, dice: [6, 6]}",
        "set: {ren.bonds.x.rating: 7}",
        "add: {ren.bonds.y: {who: MARKER, rating: 3}}",
        "retire: ren.bonds.y",
    )
    pages = pages_of(tmp_path, sessions, rules, cast, gm=True)
    for name in ("chronicle", "recap", "history", "map"):
        text = re.sub(r"<svg.*?</svg>|<ol class=.rw-lines.*?</ol>", "", pages[name])
        lines = [line for line in re.split(r"</(?:li|p|tr|figcaption)>", text) if "MARKER" in line]
        assert lines
        assert [plain(line) for line in lines if "rw-gm-only" not in line] == []
    assert "MARKER" not in "".join(pages_of(tmp_path, sessions, rules, cast).values())
