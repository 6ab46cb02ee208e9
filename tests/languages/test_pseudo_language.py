"""With every known text in Greek letters, a Latin word that a reader meets is left in English."""

import json
import re

import pytest
import tinyhtml5
import yaml

from helpers import run, write
from pdf.paper import Pdf
from rulewright.figures.text.words import BUILT_IN_TEMPLATES

pytestmark = pytest.mark.slow
LATIN = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
GREEK = str.maketrans(LATIN, "αβψδεφγηιξκλμνοπϊρστθωςχυζΑΒΨΔΕΦΓΗΙΞΚΛΜΝΟΠΪΡΣΤΘΩΆΧΥΖ")
# The names of formats and of paper.
SAME_EVERYWHERE = {"Letter", "PDF", "EPUB"}
SPOKEN = ("title", "alt", "aria-label", "placeholder", "data-words", "data-label")

RULES = """
values: {target: 8}
scales: {light: [dark, bright]}
records:
  bond: {fields: {subject: text, rating: 0..3}}
  delver:
    fields:
      name: text
      nerve: {type: 0..3, default: 1}
      oil: {type: 0..6, default: 6, layout: {section: Stores, note: Mark it.}}
      lamp: {type: light, default: dark}
      hurt: flag
      bonds: {list: bond}
  foe: {layout: {card: poker}, fields: {name: text, bite: dice, lamp: light, wild: flag}}
catalogues:
  foes:
    record: foe
    items:
      rat: {name: Rat, bite: d4, lamp: dark, wild: true}
      bat: {name: Bat, bite: d6, lamp: bright}
rules:
  venture:
    text: Go on.
    inputs: {delver: delver}
    steps:
      - {require: delver.oil > 0, message: No oil.}
      - total = 3d6kh2 + delver.nerve
      - say: It is {delver.lamp}.
    outcomes:
      through: {when: total >= target, then: ['delver.lamp = "bright"']}
      lost: {text: You stray., then: [delver.oil -= 1, delver.hurt = true]}
  bet:
    aim: stake * (die - 2)
    steps: [die = d4, {choose: stake, from: 1..2, text: How much?}]
tables:
  sounds: {rows: [Water, "{omens}"]}
  omens: {rows: [Smoke, Ash]}
glossary: {Nerve: How steady you are.}
"""
TEXTS = (
    "Dark|Bright|Bond|Subject|Rating|Delver|Name|Nerve|Oil|Stores|Mark it.|Lamp|Hurt|Bonds|Foe|"
    "Bite|Wild|Foes|Rat|Bat|Venture|Go on.|No oil.|It is {delver.lamp}.|Through|Lost|"
    "You stray.|Bet|How much?|Sounds|Water|Omens|Smoke|Ash|How steady you are.|"
    "Total|Target|Stake|Die"
)
BLOCKS = [
    ("odds", "rule: venture\nrows: delver.nerve"),
    ("odds", "dice: 2d6\nview: at_least"),
    ("odds", "rule: venture\nof: total >= target\nrows: delver.nerve\nshow: plot"),
    ("chart", "rule: venture"),
    ("example", "rule: venture\ndice: [1, 2, 3]\nwith: {delver.nerve: 2}"),
    ("claim", "text: Ναι.\nrule: venture\nsometimes: total > 3"),
    ("table", "name: sounds"),
    ("rule", "name: venture"),
    ("explore", "rule: venture\ninputs: {delver.nerve: 0..1}"),
    ("sheet", "record: delver"),
    ("cards", "deck: noises"),
    ("catalogue", "name: foes"),
    ("catalogue", "name: foes\nshow: entries"),
    ("strategy", "rule: bet"),
]
CAMPAIGN = """
title: Κάθοδος
cast:
  a: {type: delver, name: Άλφα, bonds: {b: {subject: Βήτα, rating: 2}}}
  b: {type: delver, name: Βήτα}
sessions:
  - date: 2026-03-14
    events: [{rule: venture, with: {delver: a}, dice: [1, 1, 2]}]
"""


def greek(text):
    return re.sub(r"\{[^{}]*\}|([^{}]+)", lambda m: m[0].translate(GREEK) if m[1] else m[0], text)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    english = yaml.load((BUILT_IN_TEMPLATES / "words.yaml").read_bytes(), yaml.BaseLoader)
    rules = {
        "title": "Φανάρι",
        "extends": "../original",
        "layout": {"decks": {"noises": {"title": "Ήχοι", "table": "sounds"}}},
        "translate": {text: greek(text) for text in TEXTS.split("|")},
    }
    blocks = "".join(f"```{name}\n{body}\n```\n\n" for name, body in BLOCKS)
    files = {
        "mkdocs.yml": "site_name: Φανάρι\ndocs_dir: build/pages\nextra: {rulewright: {lang: el}}\n",
        "templates/words.yaml": yaml.dump({key: greek(text) for key, text in english.items()}),
        "original/rules.yaml": RULES,
        "content/rules.yaml": yaml.dump(rules),
        "content/index.md": f"# Αρχή\n\n{greek('Nerve')}\n\n{blocks}!!! secret\n    Σσσ.\n",
        "content/campaigns/one.yaml": CAMPAIGN,
    }
    folder = write(tmp_path_factory.mktemp("greek"), files)
    result = run("build --gm", folder)
    assert (result.exit_code, "warning" in result.output) == (0, False), result.output
    return folder / "site-gm"


def latin(text):
    text = re.sub(r"\{\w+\}|\d+k[hl]\d", "", text)
    return set(re.findall(r"[A-Za-z]{2,}", text)) - SAME_EVERYWHERE


def met(element):
    if isinstance(element.tag, str) and not element.tag.endswith(("script", "style")):
        yield from (element.text or "", *(element.get(name, "") for name in SPOKEN))
        for child in element:
            yield from (*met(child), child.tail or "")


def test_no_english_is_left_on_the_site(site):
    found = {}
    for page in site.rglob("*.html"):
        tree = tinyhtml5.parse(page.read_bytes(), namespace_html_elements=False)
        for part in tree.iterfind(".//article"):
            found[page.relative_to(site).as_posix()] = latin(" ".join(met(part)))
        found[page.name, "menus"] = latin(" ".join(t for a in tree.iter("a") for t in a.itertext()))
    found.pop("404.html", None)
    assert len(found) > 12
    assert {page: words for page, words in found.items() if words} == {}


def test_no_english_is_left_in_what_the_scripts_show(site):
    script = (site / "assets/rulewright/rulewright.js").read_text(encoding="utf-8")
    told = re.findall(r': (".*"),', script.partition("words: {")[2].partition("},\n")[0])
    assert told
    assert latin(" ".join(map(json.loads, told))) == set()
    assert (
        re.findall(r"""(?:textContent|innerText|title|ariaLabel) ?[=:] ["'`][A-Za-z]""", script)
        == []
    )


def test_no_english_is_left_in_the_book_sheets_or_cards(site):
    found = {file.name: latin(Pdf(file.read_bytes()).text) for file in site.rglob("*.pdf")}
    assert len(found) >= 4
    assert {name: words for name, words in found.items() if words} == {}
