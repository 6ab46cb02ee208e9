"""The recap of the last session: what it tells, its odds, and what it keeps from players."""

import html
import re
from fractions import Fraction
from itertools import product

import pytest

from campaign.harbour import FILE, problems_of, published
from helpers import project, run

RULES = """
records:
  bond:
    fields:
      who: text
      rating: 1..10
      hold: {type: text, secret: true}
  drifter:
    fields:
      name: text
      grit: {type: 0..5, default: 3}
      curse: {type: 0..6, default: 0, secret: true}
      bonds: {list: bond}
rules:
  lean:
    inputs: {bond: bond, strain: {type: 0..2, default: 1}}
    steps:
      - {require: bond.rating < 10, message: It is beyond doubt.}
      - total = 2d6 + strain
    outcomes:
      holds: {when: total <= bond.rating + 3}
      frays: {then: ["bond.rating = max(1, bond.rating - 1)"]}
  winter:
    inputs: {bonds: {list: bond}}
    steps:
      - for: bond
        in: bonds
        do: ["bond.rating = clamp(bond.rating - d4 + 2, 1, 10)"]
  haunt:
    inputs: {hero: drifter, bond: bond}
    steps:
      - {if: d6 <= hero.curse, then: ["bond.rating = max(1, bond.rating - 1)"]}
  crowd:
    inputs: {hero: drifter, bond: bond}
    steps:
      - {if: d10 <= count(hero.bonds), then: ["bond.rating = max(1, bond.rating - 1)"]}
  duel:
    inputs: {bond: bond, odds: 1..6}
    steps: ["bond.rating = max(1, bond.rating - odds)"]
"""
CAST = """
cast:
  ren:
    type: drifter
    name: Ren
    bonds:
      mara: {who: Mara, rating: 8}
      dog: {who: Biscuit, rating: 2}
      sun: {who: The sun, rating: 10}
  mara: {type: drifter, name: Mara}
"""


def pages_of(folder, sessions="", rules=RULES, cast=CAST, gm=False):
    project(folder, {"content/rules.yaml": rules, FILE: cast + sessions})
    assert [str(problem) for problem in problems_of(folder)] == []
    return published(folder, gm)


def one_session(*events):
    return "sessions:\n  - events:\n" + "".join(f"      - {event}\n" for event in events)


def plain(markup):
    markup = re.sub(r'<span class="rw-gm-only">(.*?)</span>', r"[\1]", markup)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


def part(page, anchor):
    return page.partition(f"#{anchor} ")[2].partition("\n## ")[0]


def items(page, anchor):
    return [plain(item) for item in re.findall(r"<li>(.*?)</li>", part(page, anchor))]


def odds_in(page):
    """By the table's title, and then by the row's heading."""
    return {
        plain(title): {
            plain(who): Fraction(chance)
            for who, chance in re.findall(r'scope="row">(.*?)</th>.*?<data value="(.*?)"', rows)
        }
        for title, rows in re.findall(r"<h3>(.*?)</h3>(.*?)</table>", page)
    }


def over(target):
    return Fraction(sum(a + b > target for a, b in product(range(1, 7), repeat=2)), 36)


def test_a_plain_game_gets_the_odds_of_each_rule_that_can_lower_a_bond(tmp_path):
    page = pages_of(tmp_path)["recap"]
    odds = odds_in(page)
    lowest = "It would reach 1, the lowest"
    assert odds["Lean: Rating falls"] == {
        f"Ren › Biscuit {lowest}": over(4),
        "Ren › Mara": over(10),
    }
    assert set(odds["Winter: Rating falls"].values()) == {Fraction(1, 2)}
    assert set(odds["Crowd: Rating falls"].values()) == {Fraction(3, 10)}
    assert len(odds) == 3
    assert "Assumed: Strain (1)." in page
    assert "Assumed: Hero (whoever holds it)." in page
    assert "Left out where the sheets don’t say enough: Haunt, Duel." in page
    assert "No session has been played yet." in page


def test_a_rule_that_goes_through_a_long_list_still_has_odds(tmp_path):
    bonds = ", ".join(f"b{n}: {{who: Friend {n}, rating: 3}}" for n in range(14))
    page = pages_of(tmp_path, cast=f"cast: {{ren: {{type: drifter, bonds: {{{bonds}}}}}}}")["recap"]
    winter = odds_in(page)["Winter: Rating falls"]
    assert winter == {
        f"Ren › Friend {n} 25% to reach 1, the lowest": Fraction(1, 2) for n in range(14)
    }


def test_what_one_turn_of_a_loop_leaves_to_the_next_counts(tmp_path):
    rules = RULES.partition("rules:")[0] + (
        """rules:
  blight:
    inputs: {bonds: {list: bond}}
    steps:
      - struck = false
      - for: bond
        in: bonds
        do: [{if: not struck, then: [{if: d2 == 1, then: [struck = true, bond.rating -= 1]}]}]
  part:
    inputs: {hero: drifter}
    steps: [{if: d6 == 1, then: ['hero.bonds -= "sun"']}]
"""
    )
    odds = odds_in(pages_of(tmp_path, rules=rules)["recap"])
    assert list(odds["Blight: Rating falls"].values()) == [Fraction(1, 2**n) for n in (1, 2, 3)]
    assert odds["Part: Rating falls"] == {"Ren › The sun 16.7% to be lost": Fraction(1, 6)}


def test_a_record_with_no_rating_is_at_risk_by_its_flags(tmp_path):
    rules = """
records:
  oath: {fields: {name: text, broken: flag}}
  knight: {fields: {name: text, oaths: {list: oath}}}
rules:
  tempt: {inputs: {oath: oath}, steps: [{if: d8 > 5, then: [oath.broken = true]}]}
"""
    cast = "cast: {kay: {type: knight, oaths: {a: {name: Alms}, b: {name: Vigil, broken: true}}}}"
    odds = odds_in(pages_of(tmp_path, rules=rules, cast=cast)["recap"])
    assert odds == {"Tempt: “Broken” changes": {"Kay › Alms": Fraction(3, 8)}}


def with_risks(risks):
    return RULES.replace("  bond:\n", f"  bond:\n    risks: {risks}\n", 1)


def test_a_records_own_risks_replace_those_that_are_found(tmp_path):
    risks = """[
      {rule: lean, with: {strain: 2}, when: outcome == "holds", label: Holds anyway},
      {rule: crowd, with: {hero: target}}]"""
    cast = CAST.replace("name: Mara}", "name: Mara, bonds: {x: {who: X, rating: 1}}}")
    page = pages_of(tmp_path, rules=with_risks(risks), cast=cast)["recap"]
    assert odds_in(page) == {
        "Holds anyway": {
            "Ren › Mara": 1 - over(9),
            "Ren › Biscuit": 1 - over(3),
            "Mara › X": 1 - over(2),
        },
        "Crowd: Rating falls": {"Ren › Mara": Fraction(1, 10)},
    }
    assert "Assumed: Strain (2)." in page
    assert "say enough: Crowd." in page
    assert "At risk" not in pages_of(tmp_path, rules=with_risks("[]"))["recap"]


@pytest.mark.parametrize(
    ("risks", "message"),
    [
        ("[laen]", 'Did you mean "lean"?'),
        ("[duel]", '"duel" needs "odds"'),
        ("[haunt]", "holder, target or its fields"),
        ("[{rule: lean, when: total}]", "this must be a test"),
        ("[{rule: lean, field: who}]", "not a number, scale or flag"),
        ("[{rule: lean, with: {strian: 1}}]", '"strian" is not an input'),
        ("lean", "expected a list"),
    ],
)
def test_a_mistake_in_risks_is_named_even_with_no_campaign(tmp_path, risks, message):
    rules = re.sub(r"  (winter|crowd):\n(    .*\n)+", "", with_risks(risks))
    result = run("check", project(tmp_path, {"content/rules.yaml": rules}))
    assert result.exit_code == 1
    assert "rules.yaml:3:" in result.output
    assert message in result.output


def test_changes_are_net_from_the_start_of_the_session_to_its_end(tmp_path):
    sessions = """
sessions:
  - events: [{set: {ren.bonds.mara.rating: 7}}]
  - title: The pass
    events:
      - {rule: lean, with: {bond: ren.bonds.mara}, dice: [6, 6], note: She asks too much.}
      - {rule: lean, with: {bond: ren.bonds.mara}, dice: [6, 6]}
      - set: {ren.grit: 1}
      - set: {ren.grit: 3, ren.bonds.dog.rating: 9}
      - remove: ren.bonds.dog
      - add: {ren.bonds.dog: {who: The mule, rating: 4}}
      - set: {ren.bonds.dog.rating: 6}
      - add: {mara.bonds.x: {who: A passer-by, rating: 4}}
      - remove: mara.bonds.x
      - retire: [mara, ren.bonds.sun]
      - unretire: mara
  - {title: Next time, events: [{set: {ren.grit: 3}}]}
"""
    page = pages_of(tmp_path, sessions)["recap"]
    assert "# Recap: The pass" in plain(page)
    assert "Nothing is recorded yet for Session 3." in plain(page)
    assert items(page, "happened")[0] == "She asks too much. Lean Ren › Mara — Frays"
    assert items(page, "changed") == [
        "Mara · Rating 7 → 5",
        "Bonds: loses Biscuit",
        "Bonds: gains The mule · Rating: 6",
        "The mule · Hold: Face down",
        "Bond retired: The sun",
    ]
    assert "The sun" not in part(page, "at-risk")


SECRET_SESSIONS = """
sessions:
  - title: Open
    events:
      - {rule: lean, with: {bond: ren.bonds.mara}, dice: [6, 6]}
      - {add: {ren.bonds.spy: {who: MARKER spy, rating: 5, secret: [mara]}}}
      - {add: {odo: {type: drifter, name: MARKER odo, secret: true}}}
      - {set: {ren.grit: 2, ren.curse: 4, ren.bonds.dog.hold: MARKER hold}}
      - {note: MARKER note, secret: true}
  - {title: MARKER session, secret: true, note: MARKER plans}
"""


def test_players_get_the_same_recap_as_if_there_were_no_secrets(tmp_path):
    public = one_session(
        "{rule: lean, with: {bond: ren.bonds.mara}, dice: [6, 6]}", "set: {ren.grit: 2}"
    ).replace("- events", "- title: Open\n    events")
    page = pages_of(tmp_path, SECRET_SESSIONS)["recap"]
    assert "MARKER" not in page
    assert odds_in(page)["Crowd: Rating falls"]["Ren › Mara"] == Fraction(3, 10)
    assert page == pages_of(tmp_path, public)["recap"]


def test_a_secret_events_change_is_not_dated_for_players(tmp_path):
    hidden = "{set: {ren.bonds.dog.rating: 5}, secret: true}"
    sessions = one_session("set: {ren.grit: 2}", hidden, "set: {ren.grit: 1}")
    assert items(pages_of(tmp_path, sessions)["recap"], "changed") == ["Grit 3 → 1"]
    assert items(published(tmp_path, gm=True)["recap"], "changed") == [
        "Grit 3 → 1",
        "Biscuit · Rating 2 → 5 [Secret]",
    ]


def test_the_gms_recap_marks_each_secret_and_the_odds_that_turn_on_one(tmp_path):
    last = pages_of(tmp_path, SECRET_SESSIONS, gm=True)["recap"]
    assert "Session 2 [Secret]" in plain(last)
    page = pages_of(tmp_path, SECRET_SESSIONS.rpartition("  - {title")[0], gm=True)["recap"]
    lines = [*items(page, "happened"), *items(page, "changed")]
    marked = [line for line in lines if "MARKER" in line or "Curse" in line]
    assert len(marked) >= 7
    # A secret member is marked once, above all of their changes.
    under_odo = ["MARKER odo joins the cast", "Curse: 0"]
    assert [line for line in marked if "[Secret" not in line] == under_odo
    assert plain(part(page, "changed")).endswith("MARKER odo [Secret] " + "".join(under_odo))
    assert {"Grit 3 → 2", "Mara · Rating 8 → 7"} <= set(lines)
    odds = odds_in(page)
    assert odds["Lean: Rating falls"]["Ren › Mara"] == over(9)
    assert odds["Lean: Rating falls"]["Ren › MARKER spy [Secret, known to Mara]"] == over(7)
    assert odds["Haunt: Rating falls"]["Ren › Mara [Secret]"] == Fraction(4, 6)
    assert odds["Crowd: Rating falls"]["Ren › Mara [Secret]"] == Fraction(4, 10)


@pytest.mark.parametrize(
    ("danger", "for_the_gm"),
    [("omens.crow.weight", 5), ("omens.owl.dread", 4), ("count(omens)", 2), ("hero.doom", 3)],
)
def test_no_secret_reaches_the_players_odds_by_a_catalogue_or_a_derived_field(
    tmp_path, danger, for_the_gm
):
    rules = f"""
records:
  omen: {{fields: {{name: text, weight: 0..6, dread: {{type: 0..6, default: 0, secret: true}}}}}}
  bond: {{fields: {{who: text, rating: 1..10}}}}
  drifter:
    fields:
      curse: {{type: 0..6, default: 2, secret: true}}
      doom: {{is: curse + 1}}
      bonds: {{list: bond}}
catalogues:
  omens:
    record: omen
    items: {{owl: {{weight: 1, dread: 4}}, crow: {{weight: 5, secret: true}}}}
rules:
  haunt:
    inputs: {{hero: drifter, bond: bond}}
    steps: [{{if: d6 <= {danger}, then: ["bond.rating = max(1, bond.rating - 1)"]}}]
"""
    cast = "cast: {ren: {type: drifter, bonds: {x: {who: Mara, rating: 5}}}}"
    public = {"Haunt: Rating falls": {"Ren › Mara": Fraction(1, 6)}} if "count" in danger else {}
    assert odds_in(pages_of(tmp_path, rules=rules, cast=cast)["recap"]) == public
    assert odds_in(published(tmp_path, gm=True)["recap"]) == {
        "Haunt: Rating falls": {"Ren › Mara [Secret]": Fraction(for_the_gm, 6)}
    }


def test_what_the_odds_take_for_granted_is_said_and_too_much_work_is_left_out(tmp_path):
    rules = RULES.partition("rules:")[0] + (
        """rules:
  gamble:
    inputs: {bond: bond}
    aim: kept
    steps:
      - {choose: sides, from: [4, 8]}
      - kept = d(sides) > 1
      - bond.rating = max(1, bond.rating - (0 if kept else 1))
  tangle:
    inputs: {bonds: {list: bond}}
    steps:
      - total = 0
      - {for: bond, in: bonds, do: [bond.rating = d10, total += bond.rating]}
"""
    )
    bonds = ", ".join(f"b{n}: {{rating: 5}}" for n in range(8))
    page = pages_of(tmp_path, "", rules, f"cast: {{ren: {{type: drifter, bonds: {{{bonds}}}}}}}")[
        "recap"
    ]
    assert {title: set(rows.values()) for title, rows in odds_in(page).items()} == {
        "Gamble: Rating falls": {Fraction(1, 8)}
    }
    assert "Choices are made by best play." in page
    assert "can’t be worked out: Tangle." in page
