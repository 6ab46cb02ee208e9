import csv
import shutil
from fractions import Fraction
from functools import cache

import pytest
import yaml

from content.asking import CONTENT, answer, counted, odds, refusal, roll
from helpers import project, run, write

GAME = CONTENT / "winterpost"


def rows(name):
    with (GAME / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def reading(total, grade):
    return "sure" if total >= grade else "scrape" if total >= grade - 2 else "fall"


@pytest.mark.parametrize("grade", [7, 9, 11])
@pytest.mark.parametrize(
    ("knack", "bonus"), [("heft", 3), ("footing", 0), ("wits", 2), ("heart", 1)]
)
def test_the_roll_adds_the_named_knack_and_gear(knack, bonus, grade):
    carrier = "carrier.heft=3 carrier.footing=0 carrier.wits=2"
    found = odds("winterpost", f"brave {carrier} knack={knack} grade={grade} geared=true")
    assert found == counted(lambda a, b: reading(a + b + bonus + 1, grade), 6, 6)


def test_a_coat_softens_a_fall_but_not_a_scrape_and_chill_stops_at_warmth():
    def chill(a, b, harm):
        marked = {"sure": 0, "scrape": 1, "fall": max(0, harm - 2)}[reading(a + b + 1, 9)]
        return min(6 + 1, 4 + marked)

    question = "brave knack=wits carrier.coat=2 carrier.chill=4 --of carrier.chill"
    assert odds("winterpost", question) == counted(chill, 6, 6, 6)


@pytest.mark.parametrize("sides", [4, 6, 8, 10])
def test_a_hold_must_lift_the_total_to_a_scrape(sides):
    found = odds("winterpost", f"hold total=5 grade=11 bond.die=d{sides}")
    assert found == {"held": Fraction(sides - 3, sides), "dragged": Fraction(3, sides)}


@pytest.mark.parametrize(
    ("letting_go", "holder_chill", "die", "knots"), [("false", 4, "d8", 0), ("true", 0, "d4", 0)]
)
def test_hanging_on_grows_a_bond_and_letting_go_shrinks_it(letting_go, holder_chill, die, knots):
    question = f"hold total=3 bond.die=d6 bond.knots=2 letting_go={letting_go} --dice 1,5"
    after = roll("winterpost", question)["values"]
    assert (after["mate"]["chill"], after["holder"]["chill"]) == (4, holder_chill)
    assert (after["bond"]["die"], after["bond"]["knots"]) == (die, knots)
    assert after["bond"]["strained"]


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("hold total=7", "Only a fall"),
        ("hold total=6 bond.strained=true", "Splice it first"),
        ("splice", "Only a strained bond"),
        ("buy item=gear.spyglass carrier.pence=5", "costs 6 pence"),
    ],
)
def test_what_the_rules_refuse(question, reason):
    assert reason in refusal("winterpost", question)


@pytest.mark.parametrize(
    ("foe", "grade", "nerve", "harm"),
    [("woken_bear", 9, 6, range(2, 8)), ("straw_man", 7, 4, range(1, 5))],
)
def test_a_fight_to_the_finish(foe, grade, nerve, harm):
    sure, scrape, fall = map(
        counted(lambda a, b: reading(a + b + 1, grade), 6, 6).get, ["sure", "scrape", "fall"]
    )

    @cache
    def wins(nerve, warmth):
        if nerve <= 0 or warmth <= 0:
            return int(nerve <= 0)
        hurt = sum(wins(nerve, warmth - (each - 1)) for each in harm if each > 1)
        onward = sure * wins(nerve - 2, warmth) + scrape * wins(nerve - 1, warmth - 1)
        # A fall that the coat soaks up changes nothing, and the roll is made again.
        return (onward + fall * hurt / len(harm)) / (1 - fall * harm.count(1) / len(harm))

    assert odds("winterpost", f"fight foe=beasts.{foe}")["gives_way"] == wins(nerve, 7)


def test_the_best_march_is_the_best_place_to_stop():
    @cache
    def best(leagues, snow):
        if snow == 3:
            return leagues // 2
        snows = Fraction(4 - snow, 12 - leagues)
        fair = (1 - snows) * best(leagues + 1, snow) if snows < 1 else 0
        return max(leagues, snows * best(leagues + 1, snow + 1) + fair)

    found = odds("winterpost", "march --of leagues")
    assert sum(leagues * chance for leagues, chance in found.items()) == best(0, 0)


def test_stripes_come_with_stamps():
    promoted = [
        stamps
        for stamps in range(17)
        if "promoted" in odds("winterpost", f"deliver timing=late carrier.stamps={stamps}")
    ]
    assert promoted == [1, 5, 9, 15]


def test_each_country_has_a_d10_of_creatures_and_none_is_a_secret():
    public = [row for row in rows("creatures") if not row["Secret"]]
    assert len(public) == len(rows("gear")) == 30
    for country in ("valley", "forest", "tops"):
        names = [row["Name"] for row in public if row["Country"] == country]
        assert odds("winterpost", f"{country} --of text") == dict.fromkeys(names, Fraction(1, 10))


def test_the_campaign_ends_as_its_dice_say():
    cast = answer("state content/winterpost/campaigns/fever-drops.yaml")["cast"]
    marta, pim = cast["marta"], cast["pim"]
    assert (marta["pence"], marta["stamps"], len(marta["tricks"])) == (6 - 4 + 6, 2, 2)
    assert (marta["bonds"]["pim"]["die"], pim["bonds"]["marta"]["die"]) == ("d8", "d6")


@pytest.mark.parametrize(
    ("member", "reason"),
    [
        ({"type": "goat", "heart": 1}, "add up to 4"),
        ({"type": "goat", "stamps": 2}, "should number 2"),
        ({"type": "clerk", "pack": dict.fromkeys("abcde", "gear.shovel")}, "only 4 things"),
    ],
)
def test_a_carrier_outside_the_limits_is_refused(member, reason, tmp_path):
    shutil.copytree(GAME, tmp_path, dirs_exist_ok=True)
    write(tmp_path, {"campaigns/one.yaml": yaml.safe_dump({"cast": {"someone": member}})})
    result = run("state campaigns/one.yaml", tmp_path)
    assert result.exit_code == 1
    assert reason in result.stderr


@pytest.mark.slow
def test_the_adventures_secrets_are_not_in_the_players_edition(tmp_path):
    shutil.copytree(GAME, project(tmp_path, {}) / "content")
    assert run("build --no-pdf", tmp_path).exit_code == 0
    files = (file for file in (tmp_path / "site").rglob("*") if file.is_file())
    published = b"".join(file.read_bytes() for file in files).decode(errors="ignore")
    secrets = [row["Name"] for row in rows("creatures") if row["Secret"]]
    assert len(secrets) == 2
    names = ["Edda Voss", "Joren", "Toll Goose", *secrets]
    assert [name for name in names if name in published] == ["Edda Voss", "Toll Goose"]
