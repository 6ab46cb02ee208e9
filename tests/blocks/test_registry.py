"""What holds for every block in every output, so that a new one is held to it too."""

import html
import importlib
import pkgutil
import re
from pathlib import PurePosixPath

import pytest

import rulewright.blocks
from figures.showing import RULES, block, built, errors
from helpers import CHECKOUT, run, write
from rulewright.blocks.block import Block, Figure
from rulewright.blocks.calc import CALC
from rulewright.blocks.explore import ExploreFigure
from rulewright.blocks.reference.catalogue import CatalogueFigure
from rulewright.blocks.registry import BLOCKS
from rulewright.blocks.table import TableFigure
from rulewright.pages.links.linker import Linker
from rulewright.renderers.figure_ids import take_id
from rulewright.renderers.pdf import PdfRenderer
from rulewright.renderers.plain.renderer import FORMS
from rulewright.renderers.renderer import Renderer
from rulewright.renderers.site import SiteRenderer
from rulewright.renderers.templates import Templates

GAME = RULES + (
    "  bet: {aim: n * (die - 2), steps: [die = d4, {choose: n, from: 1..2, text: Your stake}]}\n"
    "tables: {sounds: {rows: [Dripping water, Bats]}}\nlayout: {decks: {omens: {table: sounds}}}\n"
    "catalogues: {lamps: {record: lamp, items: {storm: {name: Storm lamp}}}}\n"
)
# For each block, a body and some words that its figure must show.
SAMPLES = {
    "odds": (["dice: d8"], "12.5%"),
    "chart": (["rule: move", "with: {nerve: 0}"], "You find the way."),
    "example": (["rule: burn", "dice: [4]"], "The wick draws 4."),
    "claim": (["text: Five never comes.", "rule: burn", "never: die > 4"], "Five never comes."),
    "table": (["name: sounds"], "Dripping water"),
    "rule": (["name: move"], "It takes 7 hours."),
    "explore": (["rule: move"], "At a cost"),
    "sheet": (["record: lamp"], "Oil"),
    "cards": (["deck: omens"], "Bats"),
    "catalogue": (["name: lamps"], "Storm lamp"),
    "strategy": (["rule: bet"], "Your stake"),
    "levels": (["rows: {level: 1..3}", "columns: {Cost: 500 * level}"], "1,500"),
}
OUTPUTS = [SiteRenderer(pdfs=False), PdfRenderer()]
WITH_IDS = [name for name, each in BLOCKS.items() if "id" in each.shape.keys]

every_block = pytest.mark.parametrize("name", BLOCKS)
every_output = pytest.mark.parametrize("renderer", OUTPUTS, ids=lambda each: each.name)


def defined_in_blocks():
    for module in pkgutil.walk_packages(rulewright.blocks.__path__, "rulewright.blocks."):
        yield from vars(importlib.import_module(module.name)).values()


def written(folder, page, renderer):
    result = built(folder, page, GAME)
    edition = result.edition
    draft = edition.draft(edition.all_pages[PurePosixPath("index.md")], renderer)
    text = Linker(edition).linked(draft)
    assert errors(result) == []
    return text


def manual_sections():
    for doc in (CHECKOUT / "docs").glob("*.md"):
        yield from re.split(r"(?m)^## ", doc.read_text(encoding="utf-8"))


def test_every_block_is_registered_and_has_a_sample():
    defined = {each.name for each in defined_in_blocks() if isinstance(each, Block)}
    assert defined - {CALC.name} == BLOCKS.keys() == SAMPLES.keys()


def test_every_figure_has_its_template():
    kinds = [each for each in defined_in_blocks() if isinstance(each, type)]
    figures = [each for each in kinds if issubclass(each, Figure)]
    shown = {each for each in figures if each.__module__ != Figure.__module__}
    assert len(shown) >= len(BLOCKS)
    assert [each for each in shown if not Templates().find(each.template)] == []
    # An explorer is its table, and the other is only what a catalogue's figures share.
    assert shown - FORMS.keys() == {ExploreFigure, CatalogueFigure}


@every_block
def test_the_manual_shows_it_and_names_each_key(name):
    sections = list(manual_sections())
    own = [each for each in sections if f"```{name}\n" in each]
    assert own
    text = "".join(own + [each for each in sections if each.startswith("Keys that blocks share")])
    examples = "".join(re.findall(rf"(?s)```{name}\n(.*?)```", text))
    named = re.findall(r"`(\w+)[`:]", text) + re.findall(r"(?m)^(\w+):", examples)
    assert BLOCKS[name].shape.keys.keys() - named == set()


@every_block
def test_its_subject_keys_are_among_its_keys(name):
    assert {*BLOCKS[name].subject_keys} <= BLOCKS[name].shape.keys.keys()


@every_block
@every_output
def test_it_is_shown(tmp_path, name, renderer):
    body, words = SAMPLES[name]
    text = written(tmp_path, block(name, *body), renderer)
    assert "```" not in text
    assert words in html.unescape(re.sub(r"<[^<>]*>", "", text))


@every_block
def test_it_has_a_form_in_plain_markdown(tmp_path, name):
    body, words = SAMPLES[name]
    body = ["id: mine"] * (name in WITH_IDS) + body
    page = "\n".join([f"<!-- rulewright {name}", *body, "-->", "<!-- /rulewright -->"])
    result = run("embed page.md", write(tmp_path, {"page.md": page, "rules.yaml": GAME}))
    assert result.exit_code == 0, result.output
    figure = (tmp_path / "page.md").read_text(encoding="utf-8").split("-->")[1]
    assert words in figure
    assert {*re.findall(r"<\w[^<>]*>", figure)} - {"<br />"} == (
        {'<a id="mine">'} if name in WITH_IDS else set()
    )
    assert run("embed --check page.md", tmp_path).exit_code == 0


@pytest.mark.parametrize("name", WITH_IDS)
@every_output
def test_a_link_can_lead_to_it(tmp_path, name, renderer):
    page = "[See](#mine)\n\n" + block(name, "id: mine", *SAMPLES[name][0])
    assert written(tmp_path, page, renderer).count('id="mine"') == 1


@every_block
def test_an_unknown_key_is_an_error_at_its_line(tmp_path, name):
    (error,) = errors(built(tmp_path, block(name, "zebra: 1", *SAMPLES[name][0]), GAME))
    assert error.startswith('4: "zebra" is not a key of')


@every_block
def test_a_slip_in_its_name_is_an_error(tmp_path, name):
    slip = name + name[-1]
    result = built(tmp_path, block(slip, *SAMPLES[name][0]), GAME)
    assert errors(result) == [f'3: "{slip}" is not a kind of block']
    assert f'"{name}"' in result.problems.errors[0].fix


class Outline(Renderer):
    """An output that isn't HTML."""

    name = "outline"

    def figure(self, figure, context):
        rows = figure.table.rows if isinstance(figure, TableFigure) else []
        faces = [f"- {row.faces}: {row.chance}" for row in rows]
        note = context.markdown(figure.caption.note or "No note.")
        return "\n".join([take_id(figure.caption, context), "", *faces, "", note])

    def prose(self, markdown):
        return markdown


def test_a_figure_in_markdown_keeps_its_lines_and_has_its_links_resolved(tmp_path):
    page = block("table", "name: sounds", "note: See *[[index|the start]]*.")
    text = written(tmp_path, page, Outline())
    assert text.strip().endswith(
        "table-sounds\n\n- 1: 1/2\n- 2: 1/2\n\nSee *[the start](index.md)*."
    )


def test_bold_faces_make_a_dice_table_in_markdown_too(tmp_path):
    page = "| d4 | Sound |\n|---|---|\n| **1** | Bats |\n| **2-4** | Rats |\n"
    assert "- 1: 1/4\n- 2–4: 3/4" in written(tmp_path, page, Outline())
