"""The relationship map's geometry, measured with the font that draws it."""

import itertools
import math
import random
import re

import pytest
from fontTools.ttLib import TTFont

from helpers import CHECKOUT, project, run
from rulewright.figures.campaign.tie_map.arrows import drawings
from rulewright.figures.campaign.tie_map.grid import grids
from rulewright.figures.campaign.ties import Party, Tie
from rulewright.figures.text.words import Words

WORDS = Words()
FIRST = ["Ilsa", "Wilhelmina", "Odo", "MAXIMUM", "Tam", "Łucja"]
LAST = ["Marrow", "Wormwood-Hammersmith of the Western Marches", "", "Li", "Woolmonger"]


@pytest.fixture(scope="module")
def width():
    font = TTFont(CHECKOUT / "templates/fonts/SourceSerif4-Bold.ttf")
    glyphs, em = font.getBestCmap(), font["head"].unitsPerEm
    return lambda text, size: sum(font["hmtx"][glyphs[ord(c)]][0] for c in text) * size / em


def crowd(members, each, seed=1):
    names = itertools.islice(itertools.product(FIRST, LAST), members)
    parties = [Party(" ".join(name).strip(), str(n)) for n, name in enumerate(names)]
    chance = random.Random(seed)
    ties = [
        Tie(holder, target, "Bond", chance.choice(["7", "18", "Unfriendly"]), "Rating", 0.5)
        for holder in parties
        for target in chance.sample(parties, each)
    ]
    return parties, ties


def fan(holders, outsiders, seed):
    """A few who each hold ties toward people outside the cast."""
    parties, _ = crowd(holders + outsiders, 0)
    chance = random.Random(seed)
    ties = [
        Tie(chance.choice(parties[:holders]), target, "Bond", "Unfriendly", "State", 0.5)
        for target in parties[holders:]
    ]
    return [party for party in parties if any(party in (t.holder, t.target) for t in ties)], ties


CASTS = [(crowd, size) for size in [(1, 1), (2, 2), (5, 2), (9, 1), (30, 1), (30, 5)]]
CASTS += [(fan, size) for size in [(1, 1), (2, 5), (4, 26)]]


@pytest.mark.parametrize(("cast", "size"), CASTS)
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("form", "column"), [("wide", 736), ("narrow", 358)])
def test_no_words_on_the_map_overlap_or_leave_it(width, cast, size, seed, form, column):
    parties, ties = cast(*size, seed)
    drawn = drawings(parties, ties, WORDS)[form]
    boxes = []
    for spot in drawn.spots:
        wide, high = max(width(line, 15) for line in spot.lines), 17 * len(spot.lines)
        left = spot.x - 12 - wide if spot.on_left else spot.x + 12
        boxes.append((left, spot.y - high / 2, left + wide, spot.y + high / 2))
    for tag in (arrow.tag for arrow in drawn.arrows if arrow.tag):
        boxes.append((tag.x - tag.width / 2, tag.y - 9, tag.x + tag.width / 2, tag.y + 9))
    assert len(boxes) == len(parties) + len(ties) * (not drawn.crowded)
    for a, b in itertools.combinations(boxes, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]
    for left, top, right, bottom in boxes:
        assert drawn.left <= left < right <= drawn.left + drawn.width
        assert drawn.top <= top < bottom <= drawn.top + drawn.height
    # Shrunk to the text column of a laptop or a phone, the names are still 12 pixels high.
    assert 15 * column / drawn.width >= 12


def test_each_arrow_runs_from_its_holder_to_its_target():
    drawn = drawings(*crowd(30, 3), WORDS)["wide"]

    def nearest(path):
        point = [float(number) for number in re.findall(r"-?[\d.]+", path)[:2]]
        return min(drawn.spots, key=lambda spot: math.dist(point, (spot.x, spot.y))).party

    assert len(drawn.arrows) == 90
    for arrow in drawn.arrows:
        assert (nearest(arrow.path), nearest(arrow.head)) == (arrow.tie.holder, arrow.tie.target)


def test_a_party_with_many_acquaintances_has_every_arrow_labelled():
    assert not drawings(*fan(4, 26, seed=0), WORDS)["wide"].crowded


@pytest.mark.parametrize("members", [30, 70])
def test_the_grid_has_every_tie_under_the_right_names(members):
    parties = [Party(f"Member {n}", str(n)) for n in range(members)]
    states = ["Hateful", "Hating", "Hat", "-12", "7", "100"]
    ties = [
        Tie(holder, parties[(n * 7 + step) % members], "Bond", states[step], "State", None)
        for n, holder in enumerate(parties)
        for step in range(len(states))
    ]
    pieces, key = grids(parties, ties, WORDS)
    read = [
        (
            grid.rows[square.row][1],
            grid.columns[square.column][1],
            key.get(square.text, square.text),
        )
        for grid in pieces
        for square in grid.squares
    ]
    assert sorted(read) == sorted((tie.holder.name, tie.target.name, tie.value) for tie in ties)
    assert all(grid.left + grid.cell * len(grid.columns) <= 736 for grid in pieces)


def test_what_a_catalogue_lists_is_on_the_map_only_if_it_is_in_the_cast(tmp_path):
    rules = """
records:
  bond: {fields: {name: text}}
  thing: {fields: {name: text}}
  hero: {fields: {name: text, bonds: {list: bond}, pack: {list: thing}}}
catalogues:
  gear: {record: thing, items: {axe: {name: Hatchet}, mule: {name: Dobbin}}}
"""
    campaign = """
cast:
  ann: {type: hero, name: Ann, bonds: {x: {name: Outsider}}, pack: [gear.axe, gear.mule]}
  dobbin: {type: hero, name: Dobbin}
"""
    project(tmp_path, {"content/rules.yaml": rules, "content/campaigns/c.yaml": campaign})
    assert run("build --no-pdf", tmp_path).exit_code == 0
    page = (tmp_path / "build/pages/campaigns/c/map.md").read_text(encoding="utf-8")
    assert set(re.findall(r"Ann toward (\w+)", page)) == {"Outsider", "Dobbin"}
