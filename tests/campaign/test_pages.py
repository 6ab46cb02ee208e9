"""The pages that a campaign gets: what they tell, and that authors' text stays text."""

import html
import json
import re

import pytest

from campaign.harbour import CAST, harbour, with_events
from helpers import run
from rulewright.figures.campaign.chronicle import EVENTS_ON_A_PAGE

EVENTS = """
    - {rule: test, with: {bond: ilsa.bonds.tobin}, dice: [9], note: She hides him.}
    - {rule: test, with: {bond: ilsa.bonds.tobin}, dice: [3]}
    - set: {ilsa.bonds.tobin.rating: 11, ilsa.bonds.guild.mood: warm}
    - add: {odo: {type: character, name: Odo, bonds: {her: {subject: ilsa marrow, rating: 4}}}}
    - add: {tobin.bonds.ilsa: {subject: My pilot, rating: 20}}
    - add: {gone: {type: character, name: A passer-by}}
    - remove: gone
"""


def site_of(folder, campaign):
    result = run("build --no-pdf", harbour(folder, campaign))
    assert result.exit_code == 0, result.output
    return folder / "site/campaigns/coast"


def article(path):
    return re.search(r"<article.*</article>", path.read_text(encoding="utf-8"), re.DOTALL)[0]


def words_in(markup):
    markup = re.sub(r"</?(span|a|strong)\b[^>]*>", "", markup)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return site_of(tmp_path_factory.mktemp("pages"), with_events(EVENTS))


def test_the_chronicle_narrates_each_event_with_its_dice_and_changes(site):
    events = re.split(r'<li id="event-[^>]*>', article(site / "chronicle.html"))[1:]
    told = [words_in(event) for event in events]
    assert len(told) == 7
    assert told[0].startswith("Bond test Ilsa Marrow › Tobin Reed She hides him.")
    assert told[0].endswith("rating of 12. Holds Tobin Reed’s rating rises from 12 to 13.")
    assert re.search(r'class="rw-face">9<', events[0])
    assert "Tobin Reed’s rating falls from 14 to 11." in told[2]
    assert "The Guild’s mood goes from cool to warm." in told[2]
    assert "Odo joins the cast" in told[3]
    assert "My pilot" in told[4]
    assert "A passer-by leaves the cast" in told[6]


def test_each_member_has_a_page_of_their_state_now(site):
    pages = sorted(path.stem for path in (site / "cast").iterdir())
    assert pages == ["ilsa", "index", "odo", "tobin"]
    assert "Tobin Reed Rating 11 Mood Cool" in words_in(article(site / "cast/ilsa.html"))


def test_the_history_plots_what_moved_and_nothing_else(site):
    page = article(site / "history.html")
    assert re.findall(r'<svg[^>]*aria-label="([^"]*)"', page) == [
        "Tobin Reed · Rating, in order: 12, 13, 14, 11",
        "The Guild · Mood, in order: Cool, Warm",
    ]
    plot = page[: page.index("</svg>")]
    levels = {
        label: float(y) - 4
        for y, label in re.findall(r'y="([\d.]+)" text-anchor="end">(\d+)', plot)
    }
    heights = [float(y) for y in re.findall(r'cy="([\d.]+)"', plot)]
    assert heights == pytest.approx([levels[rating] for rating in ("12", "13", "14", "11")])


def test_an_arrow_points_by_name_or_by_id_or_else_at_an_outsider(site):
    page = article(site / "map.html").partition("</svg>")[0]
    assert re.findall(r'class="rw-tie"[^>]*><title>([^<]*)', page) == [
        "Ilsa Marrow toward Tobin Reed. Rating: 11.",
        "Ilsa Marrow toward The Guild. Rating: 2.",
        "Tobin Reed toward Ilsa Marrow. Rating: 20.",
        "Odo toward Ilsa Marrow. Rating: 4.",
    ]
    assert re.findall(r'rw-outsider"[^>]*><title>([^<]*)', page) == ["The Guild"]


def test_text_stays_text_on_every_page(tmp_path):
    name = "<b>&amp; a|b *c* `calc: 1` {{ x }} {x} [[y]] [a](b) :smile: {: .z } # %% ^d^ ==e=="
    note = f'{name}\n```odds\ndice: d6\n```\n\n# No heading\n!!! secret\n--8<-- "x"\n</div>'
    bond = {"subject": name + "!", "rating": 5}
    event = {"rule": "test", "with": {"bond": "a.bonds.b"}, "dice": [1], "note": note}
    campaign = {
        "title": name,
        "description": note,
        "cast": {"a": {"type": "character", "name": name, "bonds": {"b": bond}, "skills": [note]}},
        "sessions": [{"title": name, "date": name, "note": note, "events": [event]}],
    }
    site = site_of(tmp_path, json.dumps(campaign))
    for page in site.rglob("*.html"):
        assert name in words_in(article(page))
        assert not re.search(r"<(b|em|code|mark|sup|img)\b", article(page))
        assert "<b>&" not in page.read_text(encoding="utf-8")
    for page in ("index", "chronicle", "cast/a"):
        assert " ".join(note.split()) in words_in(article(site / f"{page}.html"))


def test_no_id_names_a_path_or_another_members_page(tmp_path):
    ids = ["../../../out", "a/b", "a\\b", "A B", "index", "CON", "?", "Łucja", "x" * 300]
    cast = {name: {"type": "character", "name": f"Number {n}."} for n, name in enumerate(ids)}
    site = site_of(tmp_path, json.dumps({"cast": cast}))
    pages = [path for path in (site / "cast").iterdir() if path.name != "index.html"]
    assert len({path.name.lower() for path in pages}) == len(ids)
    assert all(re.fullmatch(r"[\w-]{1,70}\.html", path.name) for path in pages)
    assert {path.parent.name for path in tmp_path.rglob("out.*")} == {"cast"}


def test_a_long_chronicle_goes_on_to_further_pages(tmp_path):
    count = EVENTS_ON_A_PAGE + 5
    site = site_of(tmp_path, CAST + "".join(f"      - note: Note {n}.\n" for n in range(count)))
    pages = [article(site / name) for name in ("chronicle.html", "chronicle-2.html")]
    assert re.findall(r"Note (\d+)\.", "".join(pages)) == [str(n) for n in range(count)]
    assert 'href="chronicle-2.html"' in pages[0]
