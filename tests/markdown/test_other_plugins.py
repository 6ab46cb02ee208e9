"""What only Obsidian, GitHub or a plugin can show, and a heading's `^id`."""

import pytest

from helpers import MKDOCS, write
from pages.rendering import checked, html_of, messages, rendered
from rulewright.project.build.checking import check_project

UNDRAWN = "```mermaid\ngraph TD\n```\n\n```math\nx^2\n```\n\n$$\nx^2\n$$\n\nIt costs $$ or $$.\n"


@pytest.mark.parametrize(
    "fence",
    ["chart\ntype: bar\nlabels: [a, b]\ntitle: Loot", "table\na, b\n1, 2", "example\nShe runs."],
)
def test_another_plugins_block_stays_code_in_a_lenient_build(tmp_path, fence):
    assert checked(tmp_path, f"```{fence}\n```").problems.errors
    result = checked(tmp_path, f"```{fence}\n```", lenient=True)
    assert [(p.severity, p.where.line) for p in result.problems] == [("warning", 1)]
    assert fence.split("\n")[-1] in html_of(result).replace("<span></span>", "")


@pytest.mark.parametrize(
    "fence", ["chart\nrule: nope", "chart\nrul: x", "table\n{name: x}", "example\nstory: Hi."]
)
def test_a_fault_in_our_own_block_is_never_excused(tmp_path, fence):
    assert checked(tmp_path, f"```{fence}\n```", lenient=True).problems.errors


def test_a_diagram_or_a_formula_gets_a_warning(tmp_path):
    warnings = checked(tmp_path, UNDRAWN).problems.warnings
    assert [each.where.line for each in warnings if "not drawn" in each.message] == [1, 5, 9]


def test_an_authors_own_extensions_draw_them(tmp_path):
    fences = "[{name: mermaid, class: mermaid}, {name: math, class: arithmatex}]"
    own = f"{{pymdownx.arithmatex: {{}}, pymdownx.superfences: {{custom_fences: {fences}}}}}"
    config = f"{MKDOCS}markdown_extensions: {own}\n"
    write(tmp_path, {"mkdocs.yml": config, "content/index.md": UNDRAWN})
    assert messages(check_project(tmp_path, pdfs=False)) == []


@pytest.mark.parametrize("heading", ["## Rope ^Hemp", "## Rope\n^hemp", "##Rope ^hemp"])
def test_an_id_on_a_heading_names_it(tmp_path, heading):
    gear = f"# Gear\n\n{heading}\n\nFifty feet.\n\n## Oil\n\nA flask."
    files = {"index.md": "[[gear#^hemp|a]] [[gear#Rope|b]]\n\n![[gear#^hemp]]", "gear.md": gear}
    shown = rendered(tmp_path, files)
    assert shown.count('href="gear.md#rope"') == 2
    assert "Fifty feet." in shown
    assert "flask" not in shown
