"""A cast member's card carries on to more cards, and loses nothing."""

import json
import re

import pytest

from helpers import project, run
from pdf.lantern_game import CAST, RULES, game
from pdf.paper import MM, Pdf, printed

pytestmark = pytest.mark.slow

PACK = """
records:
  debt: {fields: {owed_to: text, sum: 0..}}
  pack:
    layout: {card: poker, reminder: "1. Count it.\\n2. Carry it."}
    fields:
      name: {type: text, layout: {width: 1/2}}
      motto: {type: text, layout: {width: 1/2}}
      gear: {list: text, layout: {lines: 1}}
      debts: {list: debt, layout: {as: table, lines: 1}}
      curse: {type: text, layout: {back: true}}
"""


def words(letter, count):
    return [f"{letter}{number:04}" for number in range(count)]


def member(name, /, **fields):
    return f"{name}: {json.dumps(fields)}"


def cards_of(pdf):
    """The text of each poker card on A4, and of what lies behind it when the paper is turned."""

    def at(page, row, column):
        left, top = 10.5 + 63 * column, 297 - 16.5 - 88 * row
        box = [edge * MM for edge in (left + 3, top - 85, left + 60, top - 3)]
        return " ".join(pdf.document[page].get_textpage().get_text_bounded(*box).split())

    paired = [page for page, text in enumerate(pdf.texts) if "both sides" in text]
    assert [page % 2 for page in paired] == [0, 1] * (len(paired) // 2)
    cards = [
        (at(page, row, column), at(page + 1, row, 2 - column) if page in paired else "")
        for page in range(len(pdf.texts))
        if page not in paired[1::2]
        for row in range(3)
        for column in range(3)
    ]
    return [card for card in cards if any(card)]


def found(letter, *texts):
    return re.findall(letter + r"\d{4}", " ".join(texts))


def in_fields(pdf):
    return [str(field.get("/V", "")) for field in (pdf.reader.get_fields() or {}).values()]


def test_three_renegotiations_carry_on_to_a_second_card(tmp_path):
    run("new . --from bound", tmp_path)
    for page in (tmp_path / "content").rglob("*.md"):
        page.unlink()
    rules = tmp_path / "content/rules.yaml"
    rules.write_bytes(re.sub(rb"see: .*", b"see: false", rules.read_bytes()))
    campaign = "content/campaigns/lantern-street.yaml"
    for n in range(3):
        terms = [
            f"grant=Open way{n} through any wall that has ever had a door in it, by day or night",
            f"price=Give up memory{n} of the house where you were born, and its street",
        ]
        rule = ["renegotiate", "contract=sefa.contracts.warden", "aim=new_grant"]
        result = run(["play", campaign, *rule, *terms], tmp_path)
        assert result.exit_code == 0, result.output
    cards = printed(tmp_path, f"cast {campaign} sefa")
    assert cards.unseen([f"{word}{n}" for word in ("way", "memory") for n in range(3)]) == []
    assert cards.unseen(["1/2", "Sefa Okoro, continued", "2/2"]) == []


SCRIBE = """
records:
  scrap:
    layout: {card: poker}
    fields:
      name: text
      ticks: {type: 0.., default: 0, layout: {mark: ✓}}
      track: {list: number}
  scribe:
    layout: {sheet: false}
    fields:
      name: text
      sum: {type: number, default: 0}
      scraps: {list: scrap}
rules:
  write:
    inputs: {scribe: scribe, words: text, n: 0..}
    steps:
      - scribe.name = words
      - scribe.sum = n
      - scribe.scraps[words] = scrap(name=words, ticks=n, track=[n])
"""


@pytest.mark.parametrize(
    ("text", "number", "warning"),
    [
        ("W" * 300, 10**29, ""),
        ("a\n" * 30, 40, ""),
        ("\x1b[2J \x01\t\u2028 <b>{{ x }} \U0010ffff", 0, "no font has U+0001"),
    ],
    ids=["huge", "tall", "unprintable"],
)
def test_what_play_accepts_is_printed(tmp_path, text, number, warning):
    folder = project(tmp_path, game("a: {type: scribe}", SCRIBE))
    event = ["write", "scribe=a", f"words={text} Omega", f"n={number}"]
    assert run(["play", "content/campaigns/night.yaml", *event], folder).exit_code == 0
    result = run(f"print {CAST} -o out.pdf", folder)
    assert (result.exit_code, bool(result.stderr)) == (0, bool(warning))
    assert warning in result.stderr and "\x1b" not in result.stderr
    pdf = Pdf((folder / "out.pdf").read_bytes())
    # As the scribe's name, in the scribe's list, and on the card.
    assert len(pdf.places("Omega")) >= 3
    assert pdf.outside(3) == ""


@pytest.mark.parametrize(("front", "back"), [(200, 3), (3, 200), (150, 300)])
def test_each_back_stays_behind_its_own_front(tmp_path, front, back):
    power, curse = words("p", front), words("c", back)
    cast = [f"t{n}: {{type: token, name: Token}}" for n in range(7)]
    cast.append(
        member("a", type="charm", name="Amber", power=" ".join(power), curse=" ".join(curse))
    )
    cast.append("b: {type: charm, name: Beryl, curse: Boils}")
    pdf = printed(project(tmp_path, game("\n".join(cast))), CAST)
    cards = cards_of(pdf)
    assert [("Token" in face, behind) for face, behind in cards[:7]] == [(True, "")] * 7
    assert "Beryl" in cards[-1][0] and "Boils" in cards[-1][1]
    fronts, backs = zip(*cards[7:-1], strict=True)
    assert ["Amber, continued" in face for face in fronts] == [False] + [True] * (len(fronts) - 1)
    assert (found("p", *fronts), found("c", *backs)) == (power, curse)
    assert pdf.unseen(power + curse) == []


@pytest.mark.parametrize(
    ("motto", "gap", "gear", "debts", "options"),
    [
        (112, "", [13, 26, 2], 17, ""),
        (25, "\n", [], 0, "--fillable"),
        (8, "\n\n\n", [40, 1], 3, ""),
        (30, " " * 30, [1] * 12, 12, "--fillable"),
        (0, " ", [150], 0, ""),
    ],
)
def test_whatever_a_card_holds_is_printed_once(tmp_path, motto, gap, gear, debts, options):
    things = iter(words("g", sum(gear)))
    pack = {
        "motto": gap.join(words("m", motto)),
        "gear": [" ".join(next(things) for _ in range(count)) for count in gear],
        "debts": {name: {"owed_to": name, "sum": 1} for name in words("d", debts)},
    }
    files = game(member("a", type="pack", name="Ann", **pack), PACK)
    pdf = printed(project(tmp_path, files), f"{CAST} {options}")
    fronts = [front for front, _ in cards_of(pdf)]
    # A huge word is broken between cards, each of which starts with headings.
    headings = r"Pack|CONTENT|Ann,continued|MOTTO|\d/\d"
    bodies = [re.sub(headings, "", "".join(front.split())) for front in fronts]
    written = "".join([*bodies, " ", *in_fields(pdf)])
    for letter, count in (("m", motto), ("g", sum(gear)), ("d", debts)):
        assert sorted(found(letter, written)) == words(letter, count)
    assert "".join(fronts).count("Carry it.") == 1
    assert all("Debts OWED TO" in front for front in fronts if found("d", front))
    assert len(fronts) > 1
    assert pdf.unseen([f"{n}/{len(fronts)}" for n in range(1, len(fronts) + 1)]) == []


def test_a_fillable_card_keeps_its_fields_and_none_is_too_small_to_read(tmp_path):
    gear = [*words("g", 40), " ".join(words("w", 40))]
    folder = project(tmp_path, game(member("a", type="pack", name="Ann", gear=gear), PACK))
    pdf = printed(folder, f"{CAST} --fillable")
    assert found("g", *in_fields(pdf)) == words("g", 40)
    assert pdf.unseen(words("w", 40)) == []
    assert "Ann, continued" in pdf.text


def test_a_field_taller_than_its_card_is_printed(tmp_path):
    power = "\n".join(words("p", 20))
    folder = project(tmp_path, game(member("a", type="charm", name="Amber", power=power)))
    assert printed(folder, f"{CAST} --fillable --card 60x50mm").unseen(words("p", 20)) == []


def test_a_games_own_template_carries_on_too(tmp_path):
    template = '<div id="own">Start <b>{{ sheet.values.name }}</b> end</div>'
    files = game(member("a", type="token", name=" ".join(words("n", 250))))
    folder = project(tmp_path, files | {"templates/print/cards/token.html": template})
    fronts = [front for front, _ in cards_of(printed(folder, CAST))]
    bodies = " ".join(front.rpartition("…, continued ")[2] for front in fronts)
    assert re.sub(r"\d+/\d+", "", bodies).split() == ["Start", *words("n", 250), "end"]


def test_a_heading_does_not_give_away_the_back(tmp_path):
    rules = RULES.replace(
        "name: text\n      power", "name: {type: text, layout: {back: true}}\n      power"
    )
    files = game(member("a", type="charm", name="Amber", power="word " * 400), rules)
    fronts = printed(project(tmp_path, files), CAST).texts[0]
    assert "Charm, continued" in fronts
    assert "Amber" not in fronts


def test_a_card_with_no_room_at_all_is_a_warning(tmp_path):
    files = game(member("a", type="token", name="word " * 50))
    result = run(f"print {CAST} --card 25x25mm -o out.pdf", project(tmp_path, files))
    assert result.exit_code == 0
    assert "night.yaml:3:" in result.stderr and "is cut short" in result.stderr
    assert len(Pdf((tmp_path / "out.pdf").read_bytes()).texts) == 1


def test_fronts_stay_on_odd_pages_in_a_cast_that_is_laid_out_in_parts(tmp_path, monkeypatch):
    monkeypatch.setattr("rulewright.pdf.html.splitting.MOST_WEIGHT", 1)
    cast = "k: {type: keeper, name: Kit}\na: {type: charm, name: Amber, curse: Ague}"
    pdf = printed(project(tmp_path, game(cast)), CAST)
    assert [pdf.page_of(word) for word in ("Kit", "Amber", "Ague")] == [2, 0, 1]
