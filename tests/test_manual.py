"""Runs the README and the manual. docs/architecture.md says how a doc is written for this."""

import contextlib
import doctest
import re
import shlex
import subprocess

import click
import pytest
from markdown_it import MarkdownIt

from helpers import CHECKOUT, project, run
from rulewright.cli import rulewright

DOCS = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]
FRONT_PAGE = CHECKOUT / "docs" / "README.md"
PAGES = [doc for doc in DOCS[1:] if doc != FRONT_PAGE]
every_doc = pytest.mark.parametrize(
    "doc", DOCS, ids=lambda doc: "front-page" if doc == FRONT_PAGE else doc.stem
)
GIT = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]


def tokens(doc):
    return MarkdownIt("commonmark").enable("table").parse(doc.read_text(encoding="utf-8"))


def file_of(fence):
    """The path of the file that a fence holds, if it holds one."""
    title = re.search(r'title="([^"]+)"', fence.info)
    return title and title[1]


def assert_whole(folder, *options):
    if (folder / "content").exists():
        result = run(["check", *options], folder)
        assert result.exit_code == 0, result.output


def matches(expected, output):
    """A line of three dots stands for any lines, and three dots in a line for any text."""
    pattern = "".join(
        r"(?:.*\n)*" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + "\n"
        for line in map(str.rstrip, expected.rstrip().splitlines())
    )
    lines = output.rstrip().splitlines()
    return re.fullmatch(pattern, "".join(f"{line.rstrip()}\n" for line in lines)) is not None


def follow(command, expected, folder):
    """Runs one command of a console block, and gives the folder for the next."""
    program, *arguments = shlex.split(command, comments=True)
    if program == "cd":
        return (folder / arguments[0]).resolve(strict=True)
    if program == "git":
        subprocess.run([*GIT, *arguments], cwd=folder, check=True, capture_output=True)
        return folder
    assert program == "rulewright", command
    saved = arguments[-1] if arguments[-2:-1] == [">"] else None
    result = run(arguments[:-2] if saved else arguments, folder)
    if saved:
        (folder / saved).write_text(result.stdout, encoding="utf-8")
    output = result.stderr if saved else result.output
    assert matches(expected, output), f"$ {command}\n{output}"
    assert result.exit_code == 0 or expected.strip(". \n"), f"$ {command}\n{output}"
    return folder


@pytest.mark.slow
@every_doc
def test_a_doc_runs_from_top_to_bottom(doc, tmp_path):
    folder = project(tmp_path, {})
    names = {}
    for fence in tokens(doc):
        if file := file_of(fence):
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_text(fence.content, encoding="utf-8")
        elif fence.info == "console":
            for step in re.split(r"^\$ ", fence.content, flags=re.MULTILINE)[1:]:
                command, _, expected = step.partition("\n")
                folder = follow(command, expected, folder)
        elif fence.info == "pycon":
            test = doctest.DocTestParser().get_doctest(fence.content, names, doc.name, None, 0)
            with contextlib.chdir(folder):
                runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
                assert not runner.run(test, clear_globs=False).failed
            names = test.globs
        # A beginner can't tell the tutorial's mistakes from their own, so it makes none.
        if doc.stem == "tutorial" and (file or fence.info == "console"):
            assert_whole(folder, "--strict")
    assert_whole(folder)


@every_doc
def test_commands_that_are_only_mentioned_exist(doc):
    text = doc.read_text(encoding="utf-8")
    targets = re.findall(r"^([\w-]+):", (CHECKOUT / "Makefile").read_text(), re.MULTILINE)
    for target in re.findall(r"(?:^|`)make ([\w-]+)(?=`| *$| +#)", text, re.MULTILINE):
        assert target in targets
    for name, rest in re.findall(r"(?:^|`|/|run )rulewright ([a-z]+)([^`\n]*)", text, re.MULTILINE):
        command = rulewright.get_command(click.Context(rulewright), name)
        assert command, name
        options = {"--help", *(o for p in command.params for o in (*p.opts, *p.secondary_opts))}
        assert set(re.findall(r"(?<![\w-])--[a-z-]+", rest)) <= options, f"{name}{rest}"


@every_doc
def test_links_lead_somewhere(doc):
    inline = [child for token in tokens(doc) for child in token.children or ()]
    for link in filter(None, (token.attrGet("href") or token.attrGet("src") for token in inline)):
        path, _, anchor = link.partition("#")
        if ":" not in path:
            target = doc.parent / path if path else doc
            assert target.exists(), link
            assert not anchor or anchor in anchors(target), link


def anchors(doc):
    found = tokens(doc)
    headings = (found[n + 1].content for n, t in enumerate(found) if t.type == "heading_open")
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_embedded_figures_are_up_to_date():
    result = run("embed --check README.md docs")
    assert result.exit_code == 0, result.output


def test_the_readme_lists_every_doc():
    readme = DOCS[0].read_text(encoding="utf-8")
    assert [doc.name for doc in PAGES if f"(docs/{doc.name})" not in readme] == []


@pytest.mark.parametrize(("file", "form"), [("README.md", "]({})"), ("manual.yml", " {}\n")])
def test_the_front_page_and_the_navigation_list_every_doc(file, form):
    text = (CHECKOUT / "docs" / file).read_text(encoding="utf-8")
    assert [doc.name for doc in PAGES if form.format(doc.name) not in text] == []


@pytest.mark.parametrize(
    ("expected", "output", "agree"),
    [
        ("a\n...\nd", "a\nb\nc\nd\n", True),
        ("a ... d", "a b c d\n", True),
        ("a\nb", "a\nb\nc\n", False),
        ("a ... d", "a b\nc d\n", False),
        ("", "a\n", False),
    ],
)
def test_expected_output_is_held_to_the_real_one(expected, output, agree):
    assert matches(expected, output) == agree
