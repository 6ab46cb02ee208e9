"""Small projects in a language."""

import html
import re

from helpers import MKDOCS, project
from pages.rendering import html_of, messages
from rulewright.project.build.checking import check_project


def in_language(folder, lang, files):
    return project(
        folder, {"mkdocs.yml": f"{MKDOCS}extra: {{rulewright: {{lang: {lang}}}}}\n", **files}
    )


def read(folder, page="index.md"):
    """A page's words, and the project's problems."""
    result = check_project(folder, pdfs=False)
    text = html.unescape(re.sub(r"<[^<>]*>", " ", html_of(result, page)))
    return re.sub(r"[ \n]+", " ", text), messages(result)
