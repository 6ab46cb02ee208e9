"""`rulewright embed`: what it writes, and all that it leaves alone."""

import html
import re
import shlex
from xml.etree import ElementTree

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from figures.showing import RULES
from helpers import CHECKOUT, project, run, write
from rulewright.renderers.plain import markup

GITHUB = MarkdownIt("commonmark").enable(["table", "strikethrough"])
# 21 of 36 rolls.
CALC = "<!-- calc: chance(2d6 >= weak) -->{}<!-- /calc -->"
D2 = "| Result | Chance | At least |\n|---|--:|--:|\n| 1 | 50% | 100% |\n| 2 | 50% | 50% |"


def marked(name, *lines):
    return "\n".join([f"<!-- rulewright {name}", *lines, "-->", "<!-- /rulewright -->", ""])


def embedded(folder, page, rules=RULES, options="", name="page.md"):
    """The page after a run, which a second run leaves as it is."""
    write(folder, {name: page.encode(), "rules.yaml": rules})
    result = run(f"embed {name} {options}", folder)
    assert result.exit_code == 0, result.output
    again = run(f"embed --check {name} {options}", folder)
    assert again.exit_code == 0, again.output
    return (folder / name).read_bytes().decode()


def seen(page):
    return re.sub(r"(?s)<!--.*?-->|\n", "", GITHUB.render(page))


@pytest.mark.parametrize("bom", ["", "\ufeff"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_no_byte_changes_outside_the_marks(tmp_path, bom, end):
    def page(number, figure):
        text = f"Cafe\u0301 \x0c\u2028 {CALC.format(number)}  \n\t\n"
        text += "<!-- rulewright odds\ndice: d2\n-->"
        return bom + f"{text}{figure}<!-- /rulewright -->\n".replace("\n", end) + "Mixed\r\nEnd "

    figure = f"\n\n**Odds: d2**\n\n{D2}\n\nMean: 1.5\n\n"
    assert embedded(tmp_path, page("9%", "\nOld\n")) == page("58.3%", figure)


@pytest.mark.parametrize(
    "text",
    [
        "```\n{}\n```",
        "~~~~ markdown\n```\n{}\n~~~~",
        "- a\n\n  > ```\n  > {}\n  > ```",
        "Text\n\n    {}",
        "A `{}` span",
        "A ``b `\n{}`` span".replace("\n", "\nc "),
        "| a |\n|---|\n| `{}` |",
        "---\ntitle: {}\n---",
        "<!-- rulewright is what we use --> \\<!-- calc: 1 -->",
    ],
)
def test_a_mark_in_code_is_text(tmp_path, text):
    page = text.format(CALC.format("old")) + "\n\nA stray ` and " + CALC
    assert embedded(tmp_path, page.replace("{}", "")) == page.replace("{}", "58.3%")


@pytest.mark.parametrize(
    ("first", "margin", "outside"),
    [
        ("- ", "  ", "<ul><li>"),
        ("10. ", "    ", '<ol start="10"><li>'),
        ("> ", "> ", "<blockquote>"),
        (">", ">", "<blockquote>"),
        ("> 1. > ", ">    > ", "<blockquote><ol><li><blockquote>"),
        ("-\t", "\t", "<ul><li>"),
    ],
)
def test_it_stays_inside_lists_and_quotations(tmp_path, first, margin, outside):
    page = first + marked("odds", "dice: d2", "note: >-", "  Fair.").strip().replace(
        "\n", f"\n{margin}"
    )
    shown = seen(embedded(tmp_path, page))
    assert shown.startswith(f"{outside}<p><strong>Odds: d2</strong></p><table>")
    assert "</table><p>Mean: 1.5</p><p>Fair.</p></" in shown


def test_mdx_has_marks_of_its_own_and_no_stray_braces_or_tags(tmp_path):
    page = "<Tab>\n\n    It is {/* calc: weak */}{/* /calc */}.\n\n</Tab>\n\n"
    page += "{/* rulewright odds\ndice: d2\nnote: a {b} < c<br>d\n*/}\n{/* /rulewright */}\n"
    made = embedded(tmp_path, page, name="page.mdx")
    assert "*/}7{/* /calc" in made
    assert "\na \\{b\\} &lt; c<br />d\n" in made


@pytest.mark.parametrize(
    ("page", "line", "said"),
    [
        (marked("claim", "text: Low.", "rule: move", "never: total > 9"), 6, "claim is false"),
        (marked("example", "rule: burn", "dice: [1]", "outcome: dark"), 6, "dark"),
        ("> " + marked("odds", "> dice: d6", "> zebra: 1"), 5, "zebra"),
        ("<!-- rulewright odds\ndice: d6\n-->\nMine\n" + marked("odds"), 3, "never closed"),
        ("<!-- rulewright odds\ndice: d6\n", 3, "never ends"),
        ("A <!-- calc: 1 -->\n\nMine <!-- /calc -->", 3, "not closed in its paragraph"),
        ("A <!-- calc 1 --><!-- /calc -->", 3, "closes nothing"),
        ("A <!– calc: 1 –><!– /calc –>", 3, "dash"),
        ("A <!-- calc: --><!-- /calc -->", 3, ""),
        ("A <!-- calc: waek --><!-- /calc -->", 3, '"weak"'),
        (marked("oddz", "dice: d6"), 3, '"odds"'),
        (marked("odds"), 3, "empty"),
        ("See " + marked("odds", "dice: d6"), 3, "start its line"),
        (marked("odds", "note: a --> b", "dice: d6"), 4, "ends the mark"),
    ],
)
def test_a_fault_is_an_error_at_its_line_and_no_file_is_written(tmp_path, page, line, said):
    files = {"a.md": f"A {CALC}\n\n" + marked("odds", "dice: d6", "show: plot")}
    write(tmp_path, files := files | {"b.md": f"# B\n\n{page}", "rules.yaml": RULES.lstrip()})
    result = run("embed a.md b.md", tmp_path)
    assert result.exit_code == 1
    assert result.stderr.startswith(f"b.md:{line}:")
    assert said in result.stderr
    assert {file.name: file.read_text("utf-8") for file in tmp_path.iterdir()} == files


def test_a_table_with_a_gap_is_an_error(tmp_path):
    rules = "tables: {sounds: {roll: d6, rows: {1-2: Bats, 4-6: Rats}}}"
    write(tmp_path, {"rules.yaml": rules, "a.md": marked("table", "name: sounds")})
    assert run("embed a.md", tmp_path).stderr.startswith("rules.yaml:1:")


def test_check_shows_what_is_stale_and_writes_nothing(tmp_path):
    write(tmp_path, {"rules.yaml": RULES, "a.md": f"A {CALC.format('9%')}"})
    result = run("embed --check a.md", tmp_path)
    assert result.exit_code == 1
    assert f"+A {CALC.format('58.3%')}" in result.stdout
    assert "9%" in (tmp_path / "a.md").read_text()


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_refused_only_in_a_file_with_marks(tmp_path, encoding):
    write(tmp_path, {"a.md": "Café".encode(encoding), "b.md": f"Café {CALC}".encode(encoding)})
    assert run("embed a.md", tmp_path).exit_code == 0
    assert "not saved as UTF-8" in run("embed b.md", tmp_path).stderr


def test_a_link_stays_a_link_and_a_file_keeps_its_mode(tmp_path):
    write(tmp_path, {"rules.yaml": RULES, "real.txt": f"A {CALC}"})
    (tmp_path / "real.txt").chmod(0o640)
    (tmp_path / "a.md").symlink_to("real.txt")
    assert run("embed .", tmp_path).exit_code == 0
    assert (tmp_path / "a.md").is_symlink()
    assert "58.3%" in (tmp_path / "real.txt").read_text()
    assert (tmp_path / "real.txt").stat().st_mode & 0o777 == 0o640


def test_a_plot_is_a_file_that_follows_its_block(tmp_path):
    def plot(name):
        return marked("odds", "dice: d4", "show: plot", f"id: {name}", "title: A & <b>")

    write(tmp_path, {"page.mine.svg": "<svg/>"})
    assert "](page.one.svg)" in embedded(tmp_path, plot("one"))
    assert "Line plot: A & <b>" in ElementTree.parse(tmp_path / "page.one.svg").getroot().itertext()
    (tmp_path / "page.one.svg").unlink()
    assert "page.one.svg: this plot is missing" in run("embed --check page.md", tmp_path).stdout
    embedded(tmp_path, plot("one"))
    embedded(tmp_path, plot("two"))
    assert {file.name for file in tmp_path.glob("*.svg")} == {"page.two.svg", "page.mine.svg"}
    assert run("embed page.md", write(tmp_path, {"page.md": plot("mine")})).exit_code == 1
    assert (tmp_path / "page.mine.svg").read_text() == "<svg/>"


@pytest.mark.parametrize(
    ("games", "options", "before", "number"),
    [
        ({".": 1, "docs": 2, "other": 3}, "", "", 2),
        ({".": 1, "other": 3}, "", "", 1),
        ({"content/only": 4}, "", "", 4),
        ({"docs": 2, "other": 3}, "--game other", "", 3),
        ({"content/a": 5, "content/b": 6}, "", "[b] ", 6),
        ({"content/a": 5, "content/b": 6}, "", "", None),
    ],
)
def test_it_finds_the_rules(tmp_path, games, options, before, number):
    files = {f"{folder}/rules.yaml": f"values: {{n: {n}}}" for folder, n in games.items()}
    project(tmp_path, files | {"docs/a.md": f"A <!-- calc: {before}n --><!-- /calc -->"})
    result = run(f"embed docs {options}", tmp_path)
    assert f">{number or ''}<" in (tmp_path / "docs/a.md").read_text()
    assert ("--game b" in result.stderr) == (number is None)


SECRETS = """
records:
  beast:
    fields: {name: text, hp: 1..9, lair: {type: text, secret: true}, lore: markdown}
catalogues:
  beasts:
    record: beast
    items:
      wolf: {name: Wolf, hp: 3, lair: MARK1}
      wyrm: {name: MARK2, hp: 9, secret: true}
layout: {decks: {foes: {catalogue: beasts}}}
rules:
  look:
    text: |
      Look around. %% NEVER %% <!-- NEVER -->

      > [!secret]
      > MARK3[^1]

      [^1]: MARK4
    steps: [n = d4]
"""


def test_secrets_are_embedded_only_for_the_gm(tmp_path):
    page = "All <!-- calc: count(beasts) --><!-- /calc -->\n\n" + marked("rule", "name: look")
    for show in ("table", "entries", "cards"):
        page += marked("catalogue", "name: beasts", f"show: {show}")
    page += marked("cards", "deck: foes")
    told = embedded(tmp_path, page, SECRETS, "--gm")
    assert {*re.findall(r"MARK\d|NEVER", told)} == {"MARK1", "MARK2", "MARK3", "MARK4"}
    public = embedded(tmp_path, told, SECRETS)
    assert not re.search("MARK|NEVER", public)
    assert public.count("Wolf") == 4
    assert "-->1<!-- /calc" in public
    write(tmp_path, {"page.md": "In <!-- calc: beasts.wolf.lair --><!-- /calc -->"})
    assert "secret" in run("embed page.md", tmp_path).stderr


def test_a_field_holds_no_html_and_no_marks(tmp_path):
    lore = "*Sly* | <script>x</script> [a](javascript:x) <!-- /rulewright -->\n\n<div>b</div>"
    lore += "\n\nA `\n\n`<script>`"
    rules = SECRETS.replace("lair: MARK1", f"lore: {lore!r}".replace("'", '"'))
    shown = seen(embedded(tmp_path, marked("catalogue", "name: beasts", "fields: [lore]"), rules))
    assert "<td><em>Sly</em> | &lt;script&gt;" in shown
    assert not re.search("<script|<div|href", shown)


def test_a_quoted_text_becomes_githubs_markdown(tmp_path):
    note = ["note: |", "  See [[Gear|gear]], [it][1], `calc: weak`.", "", '  !!! tip "Hint"']
    note += ["      1. One", "      2. Two", "", "  [1]: gear.md"]
    assert seen(embedded(tmp_path, marked("odds", "dice: d2", *note))).endswith(
        '<p>See gear, <a href="gear.md">it</a>, 7.</p><blockquote><p><strong>Hint</strong></p>'
        "<ol><li>One</li><li>Two</li></ol></blockquote>"
    )


def test_a_generator_shows_what_is_left_to_roll(tmp_path):
    rules = 'tables: {mood: {rows: [sad, glad]}, inn: {rows: ["The {mood} pig", Mud | dust]}}'
    shown = seen(embedded(tmp_path, marked("table", "name: inn"), rules))
    assert "<td>The <em>[Mood]</em> pig</td>" in shown
    assert "<td>Mud | dust</td>" in shown


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*"a1 .)\\`*_[]{}|#>-+<~$&;=%!(:", "&amp;", "-->"]), min_size=1))
def test_plain_text_stays_text(pieces):
    plain = " ".join("".join(pieces).split())
    made = markup.text(plain)
    shown = html.escape(plain, quote=False)
    assert GITHUB.render(made) == f"<p>{shown}</p>\n" * bool(plain)
    assert f"<td>{shown}</td>" in GITHUB.render(markup.table(["a", "b"], [[made, "c"]]))


def test_the_hook_updates_a_whole_repository(tmp_path):
    (hook,) = yaml.safe_load((CHECKOUT / ".pre-commit-hooks.yaml").read_text())
    pages = dict.fromkeys(["docs/a.md", "node_modules/b.md"], f"A {CALC}")
    write(tmp_path, {"game/rules.yaml": RULES, **pages})
    assert run([*shlex.split(hook["entry"])[1:], *hook["args"]], tmp_path).exit_code == 0
    assert ["58.3%" in (tmp_path / name).read_text() for name in pages] == [True, False]
