"""The catalogue block: tables, stat blocks and cards, and the links that lead to their entries."""

import csv
import io
import re

import pytest

from figures.showing import block, built, errors, having, rows, shown, text, texts, tree_of
from pages.rendering import checked, html_of, messages
from rulewright.renderers.pdf import PdfRenderer

RULES = """
scales:
  size: [small, medium, large]
records:
  attack:
    fields: {name: text, reach: 1..9, text: markdown}
  creature:
    fields:
      name: text
      size: {type: size, default: medium}
      flying: flag
      hp: {type: 0..9999, label: Hit Points}
      strength: {type: 1..20, default: 10}
      bonus: {is: floor((strength - 10) / 2)}
      damage: {type: dice, default: d4}
      lairs: {list: text}
      threat: {type: fraction, default: 1}
      traits: markdown
      attacks: {list: attack}
catalogues:
  beasts:
    record: creature
    items:
      wolf:
        name: Wolf
        hp: 6
        strength: 12
        damage: 1d4 + 1
        threat: 1/4
        lairs: [woods, hills]
        traits: "**Pack.** Never alone."
        attacks: {bite: {name: Bite, reach: 1, text: It *holds* on.}}
      rat: {name: Élder Rat, size: small, hp: 2, strength: 6, damage: 10, threat: ⅛, lairs: [hills]}
      roc: {name: Roc, size: large, flying: true, hp: 1400, damage: 2d6}
"""


def catalogue(*lines):
    return block("catalogue", "name: beasts", *lines)


def names(folder, *lines):
    return [row[0] for row in rows(shown(folder, catalogue(*lines), RULES))[1:]]


def links(result, page="index.md"):
    return dict(map(reversed, re.findall(r'href="([^"]*)">([^<]*)<', html_of(result, page))))


def test_a_table_has_the_short_fields_as_they_were_written(tmp_path):
    head, wolf, rat, roc = rows(shown(tmp_path, catalogue(), RULES))
    assert head[:7] == ["Name", "Size", "Flying", "Hit Points", "Strength", "Bonus", "Damage"]
    assert head[7:] == ["Lairs", "Threat", "Traits"]
    assert wolf[:7] == ["Wolf", "Medium", "—", "6", "12", "+1", "1d4 + 1"]
    assert wolf[7:] == ["woods, hills", "1/4", "Pack. Never alone."]
    assert (rat[5], rat[8], roc[2], roc[3], roc[5]) == ("−2", "⅛", "✓", "1,400", "+0")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("sort: name", "Élder Rat, Roc, Wolf"),
        ("sort: -size", "Roc, Wolf, Élder Rat"),
        ("sort: damage", "Wolf, Roc, Élder Rat"),
        ("sort: threat", "Élder Rat, Wolf, Roc"),
        ("sort: [flying, -bonus]", "Wolf, Élder Rat, Roc"),
        ("sort: -lairs", "Wolf, Élder Rat, Roc"),
        ('where: bonus >= 0 and size < "large"', "Wolf"),
        ("group: size", "Small, Élder Rat, Medium, Wolf, Large, Roc"),
        ("group: lairs", "Hills, Wolf, Élder Rat, Woods, Wolf, Others, Roc"),
        ("group: flying", "Flying, Roc, Others, Wolf, Élder Rat"),
        ("group: hp\nsort: -hp\nwhere: hp < 9", "Hit Points 6, Wolf, Hit Points 2, Élder Rat"),
        ("entry: [roc, elder rat]\nshow: table", "Roc, Élder Rat"),
    ],
)
def test_entries_are_picked_sorted_and_grouped(tmp_path, line, expected):
    assert ", ".join(names(tmp_path, line)) == expected


def test_a_stat_block_sets_each_kind_of_field_its_own_way(tmp_path):
    (wolf,) = having(shown(tmp_path, catalogue("entry: wolf"), RULES), "rw-stat-block")
    assert [text(part) for part in wolf] == [
        "Wolf",
        "Medium",
        "Hit Points 6 Strength 12 Bonus +1 Damage 1d4 + 1",
        "Lairs woods, hills Threat 1/4",
        "Traits",
        "Pack. Never alone.",
        "Attacks",
        "Bite. Reach 1. It holds on.",
    ]


def test_the_layout_shapes_a_stat_block(tmp_path):
    rules = """
    records:
      spell:
        layout: {show: [name, cost, odds, text, omen, unused]}
        fields:
          name: text
          rank: {type: 1..3, default: 1}
          text: markdown
          odds: {type: 0..9, layout: {as: hidden}}
          cost: {type: 0..3, layout: {as: pips, label: Price}}
          omen: {type: text, layout: {section: Afterwards}}
          unused: {type: text, layout: {section: Never}}
    catalogues:
      spells:
        record: spell
        items: {ward: {name: Ward, cost: 2, odds: 1, text: A ring., omen: Frost}}
    """
    page = shown(tmp_path, block("catalogue", "name: spells", "show: entries"), rules)
    (ward,) = having(page, "rw-stat-block")
    assert list(map(text, ward)) == ["Ward", "Price ●●○", "A ring.", "Afterwards", "Omen Frost"]


def test_headings_go_one_level_under_the_page_s_own(tmp_path):
    page = f"{catalogue('entry: roc')}\n## Wild\n\n{catalogue('show: entries', 'group: flying')}"
    found = re.findall(r"<(h\d)[^>]*>([^<]*)", html_of(built(tmp_path, page, RULES)))
    assert found[1:5] == [("h2", "Roc"), ("h2", "Wild"), ("h3", "Flying"), ("h4", "Roc")]


def test_on_paper_a_very_long_table_is_cut_into_several_with_every_row(tmp_path):
    rules = """
    records: {lot: {fields: {row: 1..3, seat: 1..200}}}
    catalogues: {beasts: {record: lot, every: [row, seat]}}
    """
    edition = built(tmp_path, catalogue("group: row", "note: The end."), rules).edition
    paper = edition.draft(edition.pages[0], PdfRenderer()).text
    pieces = paper.split("<figure")[1:]
    assert [piece.count('scope="row"') for piece in pieces] == [500, 100]
    assert [re.findall(r"Row \d|The end", piece) for piece in pieces] == [
        ["Row 1", "Row 2", "Row 3"],
        ["Row 3", "The end"],
    ]


def test_cards_are_the_record_s_own(tmp_path):
    page = shown(tmp_path, catalogue("show: cards", "where: hp > 2"), RULES)
    wolf, roc = texts(page, "card")
    assert "1d4 + 1" in wolf
    assert "Roc" in roc


HOSTILE = ["=1+1", "@SUM(A1)", "<script>alert(1)</script>", "*a* [b](c) `calc: 1` {d} &amp; \\"]


@pytest.mark.parametrize("show", ["table", "entries", "cards"])
@pytest.mark.parametrize("nested", [False, True])
def test_a_cell_s_text_stays_text(tmp_path, show, nested):
    items = "".join(
        f"      n{n}: {{name: '{each}', note: '{each}'}}\n" for n, each in enumerate(HOSTILE)
    )
    rules = "records: {thing: {fields: {name: text, note: text}}}\n"
    rules += f"catalogues:\n  beasts:\n    record: thing\n    items:\n{items}"
    page = catalogue(f"show: {show}")
    if nested:
        page = "!!! note\n" + "".join(f"    {line}\n" for line in page.splitlines())
    result = built(tmp_path, page, rules)
    assert messages(result) == []
    assert all(text(tree_of(result)).count(each) >= 2 for each in HOSTILE)
    assert "<script" not in html_of(result)
    if show == "table":
        file = io.StringIO(result.files["index.catalogue-beasts.csv"].decode("utf-8-sig"))
        assert [row[1] for row in csv.reader(file)] == ["Note", "'=1+1", "'@SUM(A1)", *HOSTILE[2:]]


def test_the_download_has_numbers_as_numbers_and_the_groups_as_a_column(tmp_path):
    page = catalogue("fields: [hp, bonus, threat, traits]", "group: size")
    assert built(tmp_path, page, RULES).files["index.catalogue-beasts.csv"].decode().split(
        "\r\n"
    ) == [
        "\ufeffName,Hit Points,Bonus,Threat,Traits,Size",
        "Wolf,6,1,0.25,Pack. Never alone.,Medium",
        "Élder Rat,2,-2,0.125,,Small",
        "Roc,1400,0,1,,Large",
        "",
    ]


def test_an_entry_s_id_goes_to_the_best_of_its_places_on_the_page(tmp_path):
    page = catalogue("group: lairs") + catalogue("entry: wolf") + catalogue("entry: wolf")
    html = html_of(built(tmp_path, page, RULES))
    assert re.findall(r'(<template>)?<(\w+) id="beasts-(\w+)"', html) == [
        ("", "tr", "rat"),
        ("", "tr", "roc"),
        # For search alone: a browser takes what is in a template for no part of the page.
        ("<template>", "h6", "rat"),
        ("<template>", "h6", "roc"),
        ("", "h2", "wolf"),
    ]


def test_a_link_leads_to_the_best_place_of_all(tmp_path):
    result = checked(
        tmp_path,
        {
            "rules.yaml": RULES,
            "index.md": "[[wolf]] [[Elder Rat|rats]] [[Roc]] [[list#Wolf|row]] [[beasts.wolf|id]]",
            "adventure.md": catalogue("entry: wolf") + "\n[[Wolf|here]]",
            "bestiary.md": catalogue("show: entries", "where: hp == 6"),
            "list.md": catalogue(),
        },
    )
    assert messages(result) == []
    assert links(result) == {
        "wolf": "bestiary.md#beasts-wolf",
        "rats": "list.md#beasts-rat",
        "Roc": "list.md#beasts-roc",
        "row": "list.md#beasts-wolf",
        "id": "bestiary.md#beasts-wolf",
    }
    assert links(result, "adventure.md")["here"] == "#beasts-wolf"
    assert links(result, "list.md")["Wolf"] == "bestiary.html#beasts-wolf"
    assert links(result, "list.md")["Roc"] == "#beasts-roc"


def test_a_page_or_heading_of_that_name_wins(tmp_path):
    files = {
        "rules.yaml": RULES,
        "index.md": "[[Wolf]] [[Roc]] [[list#Roc|again]]",
        "wolf.md": "Lore.",
        "list.md": f"## Roc\n\n{catalogue()}",
    }
    assert links(checked(tmp_path, files)) == {
        "Wolf": "wolf.md",
        "Roc": "list.md#roc",
        "again": "list.md#roc",
    }


def test_a_link_that_finds_no_entry_or_two_says_so(tmp_path):
    rules = RULES + "  pets: {record: creature, items: {pup: {name: Wolf, hp: 1}}}\n"
    page = f"[[Wolff]] [[Roc]] [[Wolf]]\n\n{catalogue('entry: wolf')}```catalogue\nname: pets\n```"
    assert [(p.message, p.fix) for p in built(tmp_path, page, rules).problems] == [
        ('dead link: there is no page or file "Wolff" in content/', 'Did you mean "Wolf"?'),
        (
            'dead link: "Roc" is in "beasts", but no public page shows it',
            "Show it with a catalogue block.",
        ),
        (
            'several entries are called "Wolf"',
            "Write [[beasts.wolf|Wolf]] or [[pets.pup|Wolf]].",
        ),
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("sort: level", '"level" is not a field of "creature"'),
        ("fields: name, hp", '"name, hp" is not a field of "creature"'),
        ("group: traits", 'entries can\'t be grouped by "traits"'),
        ("where: hp", "this is a number, not a test"),
        ("where: d6 > hp", "may not roll dice"),
        ("entry: wulf", '"wulf" is not an entry of "beasts"'),
        ("show: list", '"list" is not a choice here'),
        ("fields: [hp]\nshow: cards", "a card shows the fields that its record's layout does"),
    ],
)
def test_a_mistake_is_named_at_its_line(tmp_path, line, message):
    (error,) = errors(built(tmp_path, catalogue(line), RULES))
    assert error.startswith("5: ")
    assert message in error


def test_a_mistake_in_an_entry_s_text_is_named_at_the_entry(tmp_path):
    rules = RULES.replace("Never alone.", "`calc: nope`")
    (error,) = errors(built(tmp_path, catalogue("entry: wolf"), rules))
    assert error.startswith("rules.yaml:")
    assert 'in the text of "Wolf", "nope" is not' in error


@pytest.mark.parametrize("name", ["catalogue", "catalog"])
def test_the_fence_is_still_code_in_a_game_with_no_catalogues(tmp_path, name):
    page = shown(tmp_path, block(name, "name: Spring sale", "rule: none"))
    assert "Spring sale" in text(page.find(".//pre"))
