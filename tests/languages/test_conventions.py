import subprocess
import sys
from fractions import Fraction
from itertools import pairwise

import pytest

from helpers import write
from languages.speaking import in_language, read
from rulewright.figures.text.alphabets import filed_as
from rulewright.figures.text.numbers import grouped, percent
from rulewright.figures.text.words import Words
from rulewright.support.problems import RulewrightError


@pytest.mark.parametrize(
    ("lang", "expected"),
    [
        ("en", "58.3% 16,500.5"),
        ("en-ZA", "58.3% 16,500.5"),
        ("de", "58,3\xa0% 16.500,5"),
        ("DE-de", "58,3\xa0% 16.500,5"),
        ("de-Zzzz-QQ", "58,3\xa0% 16.500,5"),
        ("fr", "58,3\xa0% 16\xa0500,5"),
        ("pt-BR", "58,3% 16.500,5"),
        ("tr", "%58,3 16.500,5"),
        ("tlh", "58.3% 16,500.5"),
    ],
)
def test_numbers(lang, expected):
    words = Words(lang=lang)
    assert f"{percent(Fraction(7, 12), words)} {grouped(Fraction(33001, 2), words)}" == expected


def test_lists_and_dates():
    german = Words(lang="de")
    assert (german.listed("ABC"), Words().listed("ABC")) == ("A, B und C", "A, B, C")
    assert (german.date("2026-03-14"), Words().date("2026-03-14")) == (
        "14. März 2026",
        "2026-03-14",
    )
    for own in ("1492-13-30", "3. Frostmond", "20260314"):
        assert german.date(own) == own


def test_the_projects_words_win_and_english_fills_the_gaps(tmp_path):
    write(tmp_path, {"words.yaml": 'number.point: "·"\nodds.mean: Schnitt\n'})
    german = Words(tmp_path, "de")
    assert (german("odds.mean"), percent(Fraction(7, 12), german)) == ("Schnitt", "58·3\xa0%")
    assert Words(tmp_path, "pl")("odds.outcome") == "Outcome"


def test_plural_forms(tmp_path):
    forms = "narration.draws: {one: karta, few: karty, many: kart, other: karty?}"
    write(tmp_path, {"words.yaml": forms})
    said = [Words(tmp_path, "pl")("narration.draws", count=n) for n in (1, 2, 5, 22, "W6")]
    assert said == ["karta", "karty", "kart", "karty", "karty?"]
    assert [Words(tmp_path)("narration.draws", count=n) for n in (1, 2)] == ["karta", "karty?"]


@pytest.mark.parametrize(
    ("forms", "message"),
    [
        ("{one: A}", 'need an "other"'),
        ("{one: A, others: B}", "others"),
        ('{one: "{cards}", other: B}', "{cards} has no value"),
    ],
)
def test_faulty_plural_forms(tmp_path, forms, message):
    with pytest.raises(RulewrightError) as error:
        Words(write(tmp_path, {"words.yaml": f"narration.draws: {forms}"}))
    assert message in error.value.problems[0].message


@pytest.mark.parametrize(
    ("language", "ordered"),
    [
        ("de", "Ärger Arm Straße Strauch Zorn"),
        ("fr", "odeur Œil offre"),
        ("es", "Nube Ñandú Ogro"),
        ("sv", "Zon Ånga Ägg Öga"),
        ("da", "Zone Æble Øje Aalborg Ånd"),
        ("cs", "Cval Čaj Hrad Chata Idol"),
        ("pl", "Luk Łania Zupa Źle Żaba"),
        ("tr", "Işık İğne"),
    ],
)
def test_alphabets(language, ordered):
    words = ordered.split()
    assert all(filed_as(a, language) < filed_as(b, language) for a, b in pairwise(words))


@pytest.mark.parametrize(("lang", "order"), [("de", "Ägg Zon"), ("sv", "Zon Ägg")])
def test_glossaries_and_catalogues_follow_the_alphabet(tmp_path, lang, order):
    rules = """
    glossary: {Zon: a., Ägg: b.}
    records: {thing: {fields: {name: text}}}
    catalogues: {things: {record: thing, items: {z: {name: Zon}, a: {name: Ägg}}}}
    """
    page = "# T\n\n```catalogue\nname: things\nsort: name\n```\n"
    in_language(tmp_path, lang, {"content/rules.yaml": rules, "content/index.md": page})
    for name in ("index.md", "glossary.md"):
        text = read(tmp_path, name)[0]
        assert sorted(order.split(), key=text.index) == order.split()


def test_english_does_not_wait_for_babel():
    code = (
        "import sys; from rulewright.cli import rulewright as r;"
        "r(['odds', '2d6'], standalone_mode=False); assert 'babel' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)
