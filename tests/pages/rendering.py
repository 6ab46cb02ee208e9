"""Pages as a reader gets them, without the wait for a site builder."""

import re

from helpers import project
from markdown import Markdown
from rulewright.markdown.dialect import EXTENSIONS
from rulewright.project.build.checking import check_project


def checked(folder, files, **options):
    """`files` are under content/; text alone is the home page."""
    files = {"index.md": files} if isinstance(files, str) else files
    project(folder, {f"content/{name}": content for name, content in files.items()})
    return check_project(folder, pdfs=False, **options)


def html_of(result, page="index.md"):
    """With no white space between tags."""
    markdown = result.files[page].decode().split("\n---\n", 1)[1]
    html = Markdown(extensions=list(EXTENSIONS), extension_configs=EXTENSIONS).convert(markdown)
    return re.sub(r"\s*\n\s*(?=<)|(?<=>)\s*\n\s*", "", html)


def rendered(folder, files, page="index.md", **options):
    result = checked(folder, files, **options)
    assert messages(result) == []
    return html_of(result, page)


def messages(result):
    """Each problem as "file:line:column: message"."""
    return [
        f"{p.where.source.path.name}:{p.where.line}:{p.where.column}: {p.message}"
        if p.where
        else p.message
        for p in result.problems
    ]


def everything_staged(result):
    """Names, contents and settings as one text."""
    contents = (f if isinstance(f, bytes) else f.read_bytes() for f in result.files.values())
    return repr([*result.files, result.config, result.defaults, *contents])
