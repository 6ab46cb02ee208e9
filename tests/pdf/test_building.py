"""PDFs as part of a build: what is made, what is kept, and what happens when it goes wrong."""

import multiprocessing
import os
import re
import shutil
import subprocess
import sys

import pytest

from helpers import project, run, write
from pdf.paper import Pdf
from rulewright.figures.downloads import saved_names
from rulewright.pdf.documents.listing import catalogue
from rulewright.pdf.printing import print_all
from rulewright.project.build.checking import check_project
from rulewright.support.problems import Problems, RulewrightError

pytestmark = pytest.mark.slow

FILES = {
    "content/rules.yaml": """
        layout: {style: print.css, decks: {omens: {table: omens}}}
        records: {keeper: {fields: {name: text}}}
        tables: {omens: {roll: d2, rows: [Rain, Shine]}}
    """,
    "content/print.css": ":root { --rw-accent: navy }",
    "content/index.md": "# Lantern\n\n```sheet\nrecord: keeper\n```\n\n```cards\ndeck: omens\n```",
    "content/help.md": "---\naid: 1\n---\n# Help\n\nTrim the wick.",
    "content/campaigns/night.yaml": "cast: {ann: {type: keeper, name: Ann}}",
}
NAMES = ["sheets/keeper", "fillable/keeper", "cards/omens", "aids/help", "cast/night"]
PDFS = {
    *(f"{name}-{paper}.pdf" for name in [*NAMES, "cast/night/ann"] for paper in ("a4", "letter")),
    *("rulebook.pdf", "rulebook-booklet.pdf"),
}


def pdfs(folder):
    root = folder / "site/pdf"
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in root.rglob("*.pdf")}


def typeset(folder, progress=None):
    """How many jobs had to be typeset, and each document's bytes."""
    manuscript, problems, totals = check_project(folder).manuscript, Problems(), [0]
    progress = progress or (lambda _, total: totals.append(total))
    documents = catalogue(manuscript, problems)
    files = print_all(documents, manuscript, folder / "kept", problems, progress)
    assert list(problems) == []
    return totals[-1], {str(path.relative_to("pdf")): f.read_bytes() for path, f in files.items()}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = project(tmp_path_factory.mktemp("built"), FILES)
    result = run("build", folder)
    assert result.exit_code == 0
    assert "warning" not in result.stderr
    return folder


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder = project(tmp_path_factory.mktemp("first"), FILES)
    return folder, typeset(folder)[1]


@pytest.fixture
def again(first, tmp_path):
    return shutil.copytree(first[0], tmp_path / "again")


@pytest.mark.parametrize("page", ["downloads.html", "index.html"])
def test_no_two_links_save_under_one_name(built, page):
    links = re.findall(
        r'href="[^"]*?([^"/]+\.pdf)"(?: download="([^"]+)")?', (built / "site" / page).read_text()
    )
    names = [given or own for own, given in links]
    assert {"keeper-a4.pdf", "keeper-fillable-a4.pdf"} <= set(names)
    assert len(names) == len(set(names))


def test_files_of_one_name_are_told_apart_by_their_folders():
    addresses = ["/pdf/sheets/omen-a4.pdf", "/pdf/cards/omen-a4.pdf", "/pdf/cast/a%20b/Omen-a4.pdf"]
    assert list(saved_names(addresses).values()) == ["omen-cards-a4.pdf", "Omen-a b-a4.pdf"]


def test_the_downloads_page_links_every_pdf(built):
    made = pdfs(built)
    assert set(made) == PDFS
    page = (built / "site/downloads.html").read_text(encoding="utf-8")
    assert [name for name in PDFS if f'href="pdf/{name}"' not in page] == []
    assert Pdf(made["sheets/keeper-letter.pdf"]).size() == (216, 279)
    assert "pdf/aids/help-a4.pdf" in (built / "site/help.html").read_text(encoding="utf-8")
    assert "pdf/cards/omens-a4.pdf" in (built / "site/index.html").read_text(encoding="utf-8")


def test_two_clean_builds_give_the_same_bytes(built, first):
    assert [name for name, pdf in pdfs(built).items() if first[1][name] != pdf] == []


def test_nothing_is_typeset_twice(again, first):
    assert typeset(again) == (0, first[1])


def test_only_what_an_edit_touches_is_typeset_again(again, first):
    write(again, {"content/help.md": FILES["content/help.md"].replace("wick", "lamp")})
    count, made = typeset(again)
    changed = {name for name in made if made[name] != first[1][name]}
    assert changed == {name for name in PDFS if name.startswith(("aids", "rulebook"))}
    assert count == 3
    assert len(list((again / "kept").glob("*.pdf"))) == len(PDFS)


def test_a_style_sheet_is_part_of_what_a_pdf_depends_on(again, first):
    write(again, {"content/print.css": ":root { --rw-accent: teal }"})
    _, made = typeset(again)
    assert [name for name in made if made[name] == first[1][name]] == []


def test_a_damaged_cache_is_made_again(again, first):
    kept = {file.read_bytes(): file for file in (again / "kept").glob("*.pdf")}
    kept[first[1]["sheets/keeper-a4.pdf"]].with_suffix(".note").write_text("{}")
    for name in ("cast/night/ann-a4.pdf", "cast/night-letter.pdf"):
        kept[first[1][name]].write_bytes(b"%PDF-")
    assert typeset(again) == (2, first[1])


def test_a_dead_worker_is_reported(tmp_path):
    others = set(multiprocessing.active_children())

    def end_a_worker(done, _):
        if done == 1:
            (set(multiprocessing.active_children()) - others).pop().kill()

    with pytest.raises(RulewrightError, match="was stopped"):
        typeset(project(tmp_path, FILES), end_a_worker)


def test_without_pango_the_site_builds_and_the_warning_says_how_to_install_it(tmp_path):
    missing = "print('advice')\nraise OSError('cannot load library libpango-1.0-0')"
    folder = project(tmp_path, {**FILES, "stand-in/weasyprint.py": missing})

    def build(*options):
        command = [sys.executable, "-m", "rulewright", "build", *options]
        environment = {
            **os.environ,
            "PYTHONPATH": os.pathsep.join([f"{folder}/stand-in", *sys.path]),
        }
        return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)

    result = build()
    assert result.returncode == 0
    assert "and 0 PDFs" in result.stdout
    assert all(word in result.stderr for word in ("warning", "Pango", "Install", "--no-pdf"))
    assert "Traceback" not in result.stderr
    assert "advice" not in result.stdout
    assert ".pdf" not in (folder / "site/downloads.html").read_text(encoding="utf-8")
    quiet = build("--no-pdf")
    assert (quiet.returncode, "Pango" in quiet.stderr) == (0, False)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("sheet keepr", 1, 'Did you mean "keeper"?'),
        ("sheet", 2, "rulewright print sheet RECORD"),
        ("book --paper A3", 1, "not a paper size"),
        ("book --bleed 3", 1, "such as 3mm"),
        ("book --fillable", 2, "are for sheets"),
        ("aid content/gone.md", 1, "there is no file"),
        ("cast content/campaigns/night.yaml an", 1, 'Did you mean "ann"?'),
        ("sheet keeper -o content/index.md", 2, "must end in .pdf"),
    ],
)
def test_a_wrong_order(built, arguments, status, message):
    result = run(f"print {arguments}", built)
    assert result.exit_code == status
    assert message in result.stderr
