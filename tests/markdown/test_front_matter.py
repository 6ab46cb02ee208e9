"""The switches that hide a page, and the front matter that is passed on."""

import pytest
import yaml
from mkdocs.utils.meta import get_data
from pypdf import PdfReader

from helpers import MKDOCS, project, run
from pages.rendering import checked, everything_staged, messages

NO = ["false", "False", "FALSE", "no", "No", "NO", "n", "N", "off", "Off", "'false'", '"no"']
YES = ["true", "True", "TRUE", "yes", "Yes", "YES", "y", "Y", "on", "On", "'true'"]


def with_top(folder, top, **options):
    return checked(folder, {"index.md": "# Home", "a.md": f"{top}\n\n# XYZZY"}, **options)


@pytest.mark.parametrize(
    "line", [*(f"published: {no}" for no in NO), *(f"secret: {yes}" for yes in YES)]
)
def test_every_spelling_hides(line, tmp_path):
    result = with_top(tmp_path, f"---\n{line}\n---")
    assert messages(result) == []
    assert "XYZZY" not in everything_staged(result)


@pytest.mark.parametrize(
    "line",
    [
        *(f"published: {yes}" for yes in YES),
        *(f"secret: {no}" for no in NO),
        "published: 2024-03-01",
        "publish: true",
        "publisher: No",
        "draft: false",
        "draft: true\npublished: true",
        "secrets: [a]\nsecret: false",
    ],
)
def test_what_is_meant_to_be_public_is(line, tmp_path):
    result = with_top(tmp_path, f"---\n{line}\n---")
    assert messages(result) == []
    assert "XYZZY" in everything_staged(result)


@pytest.mark.parametrize(
    "top",
    [
        *(
            f"---\n{lines}\n---"
            for lines in [
                "published: maybe",
                "published: 0",
                "published:",
                "published: [false]",
                "Published: false",
                "publish: no",
                "pubished: false",
                "unpublished: true",
                "published:false",
                "published = false",
                "published: false\ntitle: a: b",
                "published: true\npublished: false",
                "secret: maybe",
                "secret: 1",
                "secrets: true",
                "secrets: y",
                "Secret: yes",
                "Secret: maybe",
                "secret: false\nSECRET: on",
                "Book: false",
            ]
        ),
        "published: false",
        "Title: A\nPublished: no",
        "---\npublished: false",
        "+++\npublished = false\n+++",
    ],
)
def test_a_slip_hides_the_page_or_stops_even_a_lenient_build(top, tmp_path):
    result = with_top(tmp_path, top, lenient=True)
    assert any(message.startswith("a.md:") for message in messages(result))
    assert result.problems.errors or "XYZZY" not in everything_staged(result)


@pytest.mark.parametrize("line", ["draft: true", "private: yes", "gm-only: on", "secrets: [a, b]"])
def test_another_tools_word_for_it_gets_a_warning(line, tmp_path):
    (warning,) = with_top(tmp_path, f"---\n{line}\n---").problems
    assert (warning.severity, warning.where.line) == ("warning", 2)


def test_a_link_to_a_draft_says_why_it_is_dead(tmp_path):
    result = checked(tmp_path, {"index.md": "[[Plan]]", "plan.md": "---\npublished: No\n---\n"})
    assert [each.fix for each in result.problems] == ["plan.md is not published."]


@pytest.mark.parametrize("no", NO)
def test_every_spelling_keeps_a_page_out_of_print(no, tmp_path):
    page = f"---\nbook: {no}\naid: {no}\n---\n# Home"
    folder = project(tmp_path, {"content/rules.yaml": "title: Fen", "content/index.md": page})
    result = run("files", folder)
    assert result.exit_code == 0 and ".pdf" not in result.stdout


@pytest.mark.parametrize("yes", YES)
def test_every_spelling_hides_a_field(yes, tmp_path):
    rules = "records: {spy: {fields: {name: text, alias: {type: text, secret: YES}}}}"
    cast = "cast: {ann: {type: spy, name: Ann, alias: XYZZY}}"
    files = {"rules.yaml": rules.replace("YES", yes), "campaigns/one.yaml": cast}
    result = checked(tmp_path, files)
    assert messages(result) == []
    assert "Ann" in everything_staged(result) and "XYZZY" not in everything_staged(result)


def test_a_field_called_n_is_still_a_condition(tmp_path):
    rules = "records: {spy: {fields: {n: flag, alias: {type: text, secret: n}}}}"
    cast = "cast: {ann: {type: spy, n: true, alias: XYZZY}}"
    result = checked(tmp_path, {"rules.yaml": rules, "campaigns/one.yaml": cast})
    assert messages(result) == []
    assert "XYZZY" not in everything_staged(result)


THEIRS = """
date: 2026-03-04
dates: {created: 2026-03-04 10:30:00, updated: 2026-03-05T08:00:00+01:00}
quoted: "2026-03-04"
flags: [yes, No, off, "true", y]
numbers: [1, -2.50, 1e3, 1.0e+3, 0x1f, 010, 1_000, 12345678901234567890]
empty:
sign: =x
text: |
  one
  ---
  two
folded: a
  b
search: {exclude: yes, boost: 2}
"""


def test_front_matter_reaches_mkdocs_as_it_would_without_us(tmp_path):
    staged = checked(tmp_path, f"---{THEIRS}---\n# Home").files
    theirs = yaml.safe_load(THEIRS)
    assert get_data(staged["index.md"].decode()) == ("# Home\n", {"title": "Home", **theirs})


def test_what_mkdocs_could_not_read_stays_text(tmp_path):
    staged = checked(tmp_path, '---\ndate: 1423-13-32\nsign: =\ndescription: A "b"\n---\n').files
    _, values = get_data(staged["index.md"].decode())
    assert [values[key] for key in ("date", "sign")] == ["1423-13-32", "="]
    assert values["description"] == "A &quot;b&quot;"


POST = "---\ndate: 2026-03-04\ntags: [2026-03-04, ferry]\n---\n# Low water\n\nIt ran aground."


def test_a_dated_post_is_in_the_blog(tmp_path):
    files = {
        "mkdocs.yml": MKDOCS + "plugins: [search, tags, blog: {blog_dir: journal}]",
        "content/index.md": "# Fen\n\nRead [the journal](journal/index.md), or [[low-water]].",
        "content/journal/index.md": "# Journal",
        "content/journal/posts/low-water.md": POST,
    }
    result = run("build", project(tmp_path, files))
    assert (result.exit_code, result.stderr) == (0, "")
    assert "March 4, 2026" in (tmp_path / "site/journal/2026/03/04/low-water.html").read_text()


def test_zensical_takes_a_date_too(tmp_path):
    files = {
        "content/index.md": POST,
        "content/more.md": f"---{THEIRS}years: {{1984: a}}\n---\n# More",
    }
    result = run("build --builder zensical", project(tmp_path, files))
    assert result.exit_code == 0, result.output
    assert "quoted" not in (tmp_path / "site/more.html").read_text()


@pytest.mark.slow
@pytest.mark.parametrize("setting", ["exclude_docs", "draft_docs"])
def test_what_mkdocs_is_told_to_leave_out_is_not_in_the_book(setting, tmp_path):
    files = {"rules.yaml": "title: Fen", "index.md": "# Home", "gm/plot.md": "# Plot\n\nXYZZY"}
    files = {f"content/{name}": text for name, text in files.items()}
    project(tmp_path, files | {"mkdocs.yml": f"{MKDOCS}{setting}: gm/"})
    assert run("build", tmp_path).exit_code == 0
    book = PdfReader(tmp_path / "site/pdf/rulebook.pdf")
    text = "".join(page.extract_text() for page in book.pages)
    assert "Home" in text and "XYZZY" not in text and "Plot" not in text
    assert "gm/plot.md  excluded in mkdocs.yml" in run("files", tmp_path).stdout
