"""What an explorer's files hold, read as explore.js reads them."""

import html
import itertools
import json
import re
from fractions import Fraction

import pytest

from helpers import project
from pages.rendering import checked, everything_staged, html_of, messages
from rulewright.figures.explorer.explorer import Explorer
from rulewright.pages.links.data_files import data_file
from rulewright.pages.links.linker import Linker
from rulewright.project.settings import open_project
from rulewright.project.sources import read_edition
from rulewright.support import limits
from rulewright.support.cache import Cache
from rulewright.support.problems import Problems

RULES = """
    scales: {stat: [brawn, guile]}
    records:
      rider:
        fields:
          name: text
          brawn: {type: 0..3, default: 0}
          guile: {type: 0..3, default: 0}
          age: {type: 15..30, default: 20}
          blade: {type: dice, default: d4}
          sly: {type: flag, told: false}
          luck: {type: 0..1, default: 0, secret: sly}
          mounts: {list: beast}
      beast:
        fields: {name: text, armour: 0..2, hp: 1..}
      pair:
        fields: {left: 0..2, right: 0..2}
        require: [{require: left + right <= 3, message: Three points at most.}]
    catalogues:
      beasts:
        record: beast
        items:
          crab: {name: Crab, armour: 2, hp: 2}
          wyrm: {name: MARKER-entry, armour: 1, hp: 7, secret: true}
    rules:
      add:
        inputs: {rider: rider, stat: stat}
        steps: ["total = d4 + [rider.brawn, rider.guile][rank(stat)]"]
      dare:
        inputs: {rider: rider, stat: stat, rushed: flag, idle: 1..9}
        steps:
          - total = add(rider=rider, stat=stat).total
          - {if: rushed and stat == "guile", then: [total -= rider.brawn]}
          - storm = d6 == 1
        outcomes: {made: {when: total >= 4, text: "See [the map](map.md#far)."}, lost: }
      strike:
        inputs: {rider: rider, foe: beast}
        steps: [result = roll(rider.blade) + rider.luck - foe.armour >= foe.hp]
      split:
        inputs: {pair: pair}
        steps: [result = d4 + pair.left]
      volley:
        inputs: {edge: -1..1}
        steps:
          - hits = 0
          - {repeat: 2, do: ["hits += min(1, max(0, d2 + edge - 1))"]}
          - say: That is {hits}.
      spoken:
        inputs: {edge: 0..1}
        steps: [result = d2 + edge, say: "An edge of {edge} helps."]
"""
CAMPAIGN = """
    cast:
      ines:
        type: rider
        name: Inés <b>
        brawn: 2
        blade: d8
        mounts:
          mule: {name: Mule, armour: 0, hp: 3}
          nag: {name: Old nag, armour: 0, hp: 1}
          ghost: {name: MARKER-mount, armour: 0, hp: 8, secret: true}
      fox: {type: rider, name: Fox, sly: true, luck: 1}
      tam: {type: rider, name: Tam}
      spy: {type: rider, name: MARKER-member, blade: d19, secret: true}
    sessions:
      - events: [retire: [tam, ines.mounts.nag]]
"""


def files(body):
    return {
        "rules.yaml": RULES,
        "campaigns/ride.yaml": CAMPAIGN,
        "guide/odds.md": f"# Odds\n\n```explore\n{body}\n```\n",
        "guide/map.md": "# Map\n\n## Far\n",
    }


class Reader:
    def __init__(self, folder, body, more=None, **options):
        self.result = checked(folder, files(body) | (more or {}), **options)
        assert not self.result.problems.errors, messages(self.result)
        self.html = html_of(self.result, "guide/odds.md")
        self.page = json.loads(html.unescape(re.search(r"data-lookup=(.)(.*?)\1", self.html)[2]))
        found = re.findall(r"data-input=\"(.*?)\".*?data-values=(.)(.*?)\2", self.html)
        self.controls = {name: json.loads(html.unescape(values)) for name, _, values in found}
        found = re.findall(r"data-choices=(.)(.*?)\1>(.*?)</option>", self.html)
        self.picks = {html.unescape(label): json.loads(html.unescape(at)) for _, at, label in found}
        self.files = {
            name: json.loads(content.decode().partition("=")[2].rstrip(";\n"))
            for name, content in self.result.files.items()
            if ".explore-" in name and name.endswith(".js")
        }

    def case(self, places):
        def offset(strides):
            return sum(s * places.get(n, 0) for s, n in zip(strides, page["inputs"], strict=True))

        page = self.page
        first, strides, _ = page["groups"][offset(page["group_strides"])]
        file, place = divmod(first + offset(strides), page["per_file"])
        data = self.files[f"{page['files']}{file}.js"]
        return data["cases"][place], data

    def odds(self, places):
        case, data = self.case(places)
        chances = (Fraction(data["numbers"][each][2]) for each in case["chances"])
        return dict(zip(data["labels"], chances, strict=True))

    def stories(self, places):
        """Each in plain text, with its chance."""
        case, data = self.case(places)
        found = {}
        for chance, rolls in zip(case["chances"], case["rolls"], strict=True):
            ways = data["rolls"][rolls]
            for weight, *lines in ways:
                told = "".join(data["pieces"][p] for line in lines for p in data["lines"][line])
                share = weight / sum(way[0] for way in ways) * data["numbers"][chance][0]
                found[" ".join(re.sub("<.*?>", " ", told).split())] = share
        return found


@pytest.fixture(scope="module")
def dare(tmp_path_factory):
    return Reader(tmp_path_factory.mktemp("dare"), "rule: dare")


def test_only_inputs_that_are_read_get_controls(dare):
    assert list(dare.controls) == ["rider.brawn", "rider.guile", "stat", "rushed"]


def test_every_choice_has_its_odds_though_those_that_read_alike_share_a_case(dare):
    for brawn, guile, stat, rushed in itertools.product(range(4), range(4), range(2), range(2)):
        bonus = guile - brawn * rushed if stat else brawn
        made = Fraction(sum(face + bonus >= 4 for face in range(1, 5)), 4)
        places = {"rider.brawn": brawn, "rider.guile": guile, "stat": stat, "rushed": rushed}
        assert dare.odds(places) == {"Made": made, "Lost": 1 - made}
    # Brawn alone, rushed or not; guile alone; and both.
    assert sum(len(data["cases"]) for data in dare.files.values()) == 2 * 4 + 4 + 4 * 4


def test_a_link_in_a_file_leads_from_the_page(dare):
    [data] = dare.files.values()
    assert 'href="map.html#far"' in "".join(data["texts"])


def test_a_flag_that_dice_decide_has_its_chance_in_the_odds_the_rolls_and_on_paper(dare):
    case, data = dare.case({})
    assert [data["numbers"][each][2] for each in case["sides"]] == ["1/6"]
    stories = dare.stories({"rider.brawn": 1})
    stormy = {told: chance for told, chance in stories.items() if "Storm? Yes." in told}
    assert sum(stormy.values()) == pytest.approx(1 / 6, abs=0.001)
    assert all(told.endswith("Storm") == (told in stormy) for told in stories)
    assert ">Storm<" in dare.html.partition("rw-explore-table")[2]


@pytest.mark.parametrize(
    ("also", "expected"),
    [("false", []), ("{Close: total == 3, Sum: total}", ["1/4", "5/2"]), ("[storm]", ["1/6"])],
)
def test_an_author_says_what_else_is_shown(tmp_path, also, expected):
    case, data = Reader(tmp_path, f"rule: dare\ninputs: [stat]\nalso: {also}").case({})
    assert [data["numbers"][each][2] for each in case.get("sides", [])] == expected


def test_a_roll_tells_what_is_added_to_its_dice_unless_the_rule_does(tmp_path, dare):
    for told in dare.stories({"rider.brawn": 2}):
        face, total = re.search(r"With brawn \(\+2\), (\d) becomes (\d)\.", told).groups()
        assert f"Roll d4 {face}" in told and int(total) == int(face) + 2
    assert not any("becomes" in told for told in dare.stories({}))
    volley = Reader(tmp_path / "volley", "rule: volley").stories({"edge": 2})
    assert any("1 2 With edge (+1) and −1, they become 1 and 2." in told for told in volley)
    spoken = Reader(tmp_path / "spoken", "rule: spoken").stories({"edge": 1})
    assert not any("becomes" in told for told in spoken)


def test_a_record_that_breaks_its_limits_is_refused_in_its_own_words(tmp_path):
    reader = Reader(tmp_path, "rule: split\ninputs: [pair.left, pair.right]")
    for left, right in itertools.product(range(3), repeat=2):
        case, _ = reader.case({"pair.left": left, "pair.right": right})
        assert case.get("refusal") == ("Three points at most." if left + right > 3 else None)
    assert reader.html.count("Not allowed") == 1


def test_a_pick_brings_the_numbers_that_have_no_control(tmp_path):
    reader = Reader(tmp_path, "rule: strike")
    assert list(reader.picks) == ["Your own numbers", "Inés <b>", "Inés <b>: Mule", "Crab"]
    assert "Inés <b>" not in reader.html
    for rider, sides in (("Your own numbers", 4), ("Inés <b>", 8)):
        for foe, needs in (("Crab", 2 + 2), ("Inés <b>: Mule", 3)):
            odds = reader.odds(reader.picks[rider] | reader.picks[foe])
            assert odds["Yes"] == Fraction(sides - needs + 1, sides)
    assert "MARKER" not in everything_staged(reader.result)
    # Their numbers would be told in the rolls, and would each have cases of their own.
    assert "Roll d19" not in str(reader.files)
    assert sum(len(data["cases"]) for data in reader.files.values()) == 2 * 2 * 2 * 3


def test_the_gm_can_pick_what_is_secret(tmp_path):
    picks = Reader(tmp_path, "rule: strike", gm=True).picks
    secrets = "MARKER-member", "MARKER-entry", "Inés <b>: MARKER-mount"
    assert {"Fox", *(f"{name} (secret)" for name in secrets)} <= picks.keys()
    assert "Tam" not in picks


def test_picking_can_be_turned_off(tmp_path):
    assert Reader(tmp_path, "rule: dare\ninputs: [rider.brawn, stat]\npick: false").picks == {}


def test_a_cached_page_follows_the_cast_and_works_out_no_case_again(tmp_path, monkeypatch):
    caches, body = {"site": Cache(), "print": Cache()}, "rule: dare\ninputs: [rider.brawn, stat]"
    before = Reader(tmp_path, body, caches=caches)
    asked, case = [], Explorer.case
    monkeypatch.setattr(Explorer, "case", lambda *given: asked.append(given) or case(*given))
    changed = {"campaigns/ride.yaml": CAMPAIGN.replace("brawn: 2", "brawn: 3")}
    after = Reader(tmp_path, body, changed, caches=caches)
    assert [each.picks["Inés <b>"]["rider.brawn"] for each in (before, after)] == [2, 3]
    # The one that is in the page.
    assert (len(asked), after.files) == (1, before.files)


def test_a_file_that_is_made_on_demand_is_that_of_a_build(tmp_path, monkeypatch):
    built = Reader(
        tmp_path, "rule: add\ninputs: {rider: , stat: , rider.age: }\nof: total + rider.age"
    )
    problems, asked, case = Problems(), [], Explorer.case
    monkeypatch.setattr(Explorer, "case", lambda *given: asked.append(given) or case(*given))
    opened, caches = open_project(tmp_path, problems), {"site": Cache()}
    edition = read_edition(opened, caches, problems, problems, gm=False, pdfs=False)
    edition.fences.on_demand = True
    [draft] = [edition.draft(p, edition.site) for p in edition.pages if p.path.stem == "odds"]
    assert len(asked) == 1
    *_, name = draft.context.data_files
    assert data_file(name, draft, Linker(edition)) == built.result.files[name]
    assert len(asked) == 1 + len(built.files[name]["cases"])


def test_a_projects_own_script_is_given_every_case_in_the_page(tmp_path):
    project(tmp_path, {"templates/assets/explore.js": "// Mine.\n"})
    reader = Reader(tmp_path, "rule: add\ninputs: [stat, rider.guile]\nof: total > 4\npick: false")
    numbers = reader.page["numbers"]
    chances = [numbers[case["chances"][0]][2] for case in reader.page["cases"]]
    assert (chances, reader.files) == (["0"] * 5 + ["1/4", "1/2", "3/4"], {})


def test_too_much_work_is_refused_from_a_few_cases(tmp_path, monkeypatch):
    monkeypatch.setattr("rulewright.figures.variation._TABLE_WORK", 500)
    monkeypatch.setattr(limits, "EXPLORE_UNASKED", 100)
    body = "rule: add\ninputs: {rider: , stat: , rider.age: }\nof: total + rider.age > 30"
    [problem] = checked(tmp_path, files(body)).problems.errors
    assert problem.message == "the odds of 128 combinations take more work than the limit"
