import math
import re

import pytest

from helpers import project, run
from pdf.paper import crop, darkness, printed, tags
from pdf.playbooks.brine_game import CAST, RULES, brine
from rulewright.figures.sheets.dials import MOST_SEGMENTS, segments

pytestmark = pytest.mark.slow

# What the secret debt is, and what is worked out from it.
SECRETS = re.compile("SECRET|5,?000|5,?111")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return brine(tmp_path_factory.mktemp("brine"), page="```sheet\nrecord: hunter\n```\n")


@pytest.fixture(scope="module")
def blank(folder):
    return printed(folder, "sheet hunter --fillable")


@pytest.fixture(scope="module")
def filled(folder):
    return printed(folder, CAST)


@pytest.fixture(scope="module")
def form(folder):
    return printed(folder, f"{CAST} --fillable")


def values(pdf):
    """Of the fields that are ticked or filled in."""
    found = {name: field.get("/V") for name, field in pdf.reader.get_fields().items()}
    return {name: value for name, value in found.items() if value not in ("/Off", "", None)}


def numbered(name, count):
    return [f"{name}-{n}" for n in range(1, count + 1)]


def test_a_blank_playbook_has_its_starting_dots_and_moves_and_nothing_else(blank):
    assert set(values(blank)) == {"grit-1", "grit-2", "moves-1"}
    assert {"guard", "gear-3", "gear-3-text", "vow-16", "jobs-3-done-6"} < {
        *blank.reader.get_fields()
    }
    assert "jobs-3-done-7" not in blank.reader.get_fields()


def test_each_box_has_its_words_beside_it(blank):
    for said in (
        "Choose 2.",
        "Tall",
        "Harpoon: Barbed and tarred.",
        "Dead Eye: Throw unseen.",
        "Sea Legs: You never <b>slip</b>.",
        "Defy the Deep: Roll 2d6 + Grit. 10+ Strong hit: You do it. 7–9 Weak hit: It costs you.",
        "it whispers.",
    ):
        assert said in blank.text
    assert "Hex" not in blank.text
    assert blank.outside(margin=3) == ""


def test_columns_and_panels_stand_side_by_side(blank):
    [(page, stats)], [(other, moves)] = blank.places("Stats"), blank.places("Moves")
    assert page == other
    assert stats[3] == pytest.approx(moves[3], abs=2)
    assert moves[0] > blank.document[0].get_width() / 2 > stats[2]
    clocks = blank.places("DONE")
    assert len(clocks) == 3
    assert len({(page, round(box[1])) for page, box in clocks}) == 1


def test_a_filled_form_has_the_characters_values(form):
    ticked = [
        *("look-13", "gear-2", "moves-2", "moves-2-uses-1", "moves-3", "cursed", "jobs-1-done-1"),
        *numbered("grit", 3),
        *numbered("luck", 2),
        *numbered("stress", 4),
        *numbered("harm", 3),
        *numbered("vow", 6),
    ]
    written = {"name": "Ana", "guard": "43", "busy": "601", "story": "Born on a whaler."}
    written |= {"jobs-1-name": "Boat", "jobs-1-left": "3"}
    assert values(form) == dict.fromkeys(ticked, "/on") | written
    assert "jobs-1-done-5" not in form.reader.get_fields()
    assert "Hex: Name a foe" in form.text


def test_every_field_and_drawing_is_described(form, filled):
    fields = form.reader.get_fields()
    assert fields["moves-2"]["/TU"] == "Moves: Sea Legs"
    assert all(field["/TU"].strip() for field in fields.values())
    assert [tag["/S"] for _, tag in tags(form)].count("/Form") == len(fields)
    described = [tag["/Alt"] for _, tag in tags(filled) if tag["/S"] == "/Figure"]
    assert described[:4] == ["Harm: 3 of 4", "Vow: 4 of 4", "Vow: 2 of 4", "Done: 1 of 4"]


def test_markdown_on_a_sheet_makes_no_dead_link_and_no_heading(filled):
    assert "Name a foe. Spit" in filled.text
    assert {tag["/S"] for _, tag in tags(filled)} & {"/Link", "/H1", "/H2", "/H3"} == {"/H1"}


def test_a_filled_sheet_follows_the_house_rules(filled):
    assert "11+ Strong hit: You do it. 7–10 Weak hit" in filled.text


def test_a_clock_is_shaded_clockwise_from_the_top(filled):
    [(page, (left, bottom, _, _))] = filled.places("HARM")
    picture, height = filled.picture(page).point(lambda v: v - 60), filled.document[0].get_height()
    # The clock is 56 points across, and hangs under its label.
    x, y = left + 28, bottom - 32
    quarters = [(x + 12, y + 12), (x + 12, y - 12), (x - 12, y - 12), (x - 12, y + 12)]
    boxes = [(x - 3, y - 3, x + 3, y + 3) for x, y in quarters]
    assert [darkness(crop(picture, box, height)) > 50 for box in boxes] == [True, True, True, False]


@pytest.mark.parametrize("count", range(2, MOST_SEGMENTS + 1))
def test_the_fields_of_a_clock_lie_in_their_segments_and_never_overlap(count):
    found = segments(count)
    for step, segment in enumerate(found):
        turn = math.atan2(segment.left - 50, 50 - segment.top) % math.tau / math.tau
        assert int(turn * count) == step
        before = found[step - 1]
        assert max(abs(segment.left - before.left), abs(segment.top - before.top)) >= 13


def test_players_sheets_keep_every_secret(blank, filled, form):
    for sheet in (blank, filled, form):
        assert not SECRETS.search(sheet.text + str(sheet.reader.get_fields()))
    assert filled.text.count("Face down") == 2
    assert filled.unseen(["43", "601", "whaler"]) == []
    assert "**" not in filled.text


def test_the_gms_sheet_has_them(folder):
    sheet = printed(folder, f"{CAST} --gm")
    assert sheet.unseen(["5111", "602", "SECRETPACT", "SECRETCATCH", "SECRETJOB"]) == []


def test_the_site_shows_derived_numbers_and_no_secret(folder):
    assert run("build --no-pdf", folder).exit_code == 0
    pages = folder / "build/pages"
    member = (pages / "campaigns/gale/cast/ana.md").read_text()
    facts = dict(re.findall(r"<dt>(\w+)</dt>\s*<dd[^>]*>([^<]*)", member))
    assert [facts[n] for n in ("Guard", "Busy", "Left", "Dread")] == ["43", "601", "3", "Face down"]
    assert "Dead Eye" in (pages / "index.md").read_text()
    assert [page.name for page in pages.rglob("*.md") if SECRETS.search(page.read_text())] == []


OWN_ITEMS = """
records:
  ability: {fields: {text: markdown, known: flag}}
  hero:
    fields:
      notes: {type: text, layout: {column: 1/2}}
      abilities:
        list: ability
        default: {a: {text: Track by **scent**.}, b: {text: Never tire., known: true}}
        layout: {column: 1/2, as: checklist}
      advances: {list: text, default: [Take *one* more, Retire], layout: {as: checklist, lines: 9}}
"""


def test_a_list_can_be_a_checklist_of_what_it_holds_and_notes_reach_its_foot(tmp_path):
    # The story fills the page, so that only the other column can make the notes grow.
    rules = OWN_ITEMS + "      story: {type: text, layout: {column: 1, lines: 18}}\n"
    sheet = printed(project(tmp_path, {"content/rules.yaml": rules}), "sheet hero --fillable")
    assert values(sheet) == {"abilities-2": "/on"}
    assert sheet.unseen(["Track by", "Never tire.", "Take *one* more", "Retire"]) == []
    assert "Known" not in sheet.text
    feet = {each["/T"]: each["/Rect"][1] for each in sheet.reader.pages[0].annotations}
    assert 0 <= feet["notes"] - feet["advances-11-text"] + 10 < 45


def test_a_base_has_no_sheet_but_its_playbook_does(tmp_path):
    page = "```sheet\nrecord: hunter\n```\n\n```sheet\nrecord: sailor\n```\n"
    said = run("check", brine(tmp_path, page=page)).stderr
    assert '"sailor" has no sheet' in said
    assert "hunter" not in said


def test_a_playbook_can_take_a_hint_away(tmp_path):
    rules = RULES.replace("      story:", "      vow: {layout: {ticks: , as: box}}\n      story:")
    names = printed(brine(tmp_path, rules), "sheet hunter --fillable").reader.get_fields()
    assert [name for name in names if name.startswith("vow")] == ["vow"]


@pytest.mark.parametrize(
    ("field", "message"),
    [
        ("{type: 0..20, layout: {as: clock}}", "ends at 12 or less"),
        ("{type: 0.., layout: {as: track}}", "such as 0..10"),
        ("{type: 0..10, layout: {ticks: 4}}", "10 ticks don't fill whole boxes of 4"),
        ("{type: text, layout: {group: 4}}", '"group" is only for pips'),
        ("{type: 0..8, layout: {segments: nmae}}", 'Did you mean "name"?'),
        ("{type: 0..8, layout: {segments: name}}", '"name" is not a number'),
        ("{list: 0..3, layout: {as: checklist}}", "A checklist needs a flag"),
        ("{list: kit, layout: {texts: {rop: Long.}}}", 'Did you mean "rope"?'),
        ("{type: tool, layout: {as: checklist}}", "needs a catalogue"),
        ("{list: unit, layout: {catalogue: tools}}", 'holds "tool" records, not "unit"'),
        ("{list: tool, layout: {catalogue: tols}}", 'Did you mean "tools"?'),
        ("{list: tool, layout: {catalogue: tools, where: name}}", "not a test"),
        ("{list: tool, layout: {where: true}}", '"where" is only for'),
        ("{type: 0..4, secret: true, layout: {starting: true}}", "can't be shown on a blank"),
        ("{type: flag, layout: {note: '`calc: nope`'}}", '"nope"'),
    ],
)
def test_a_wrong_hint_is_reported_at_its_line(tmp_path, field, message):
    rules = f"""
        scales: {{kit: [rope]}}
        catalogues: {{tools: {{record: tool, items: {{saw: {{name: Saw}}}}}}}}
        records:
          tool: {{fields: {{name: text}}}}
          unit: {{fields: {{name: text, odd: {field}}}}}
    """
    result = run("check", project(tmp_path, {"content/rules.yaml": rules}))
    assert result.exit_code == 1
    assert "rules.yaml:5:" in result.stderr
    assert message in result.stderr
