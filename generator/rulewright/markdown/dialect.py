"""The Markdown that staged pages are written in, and its conversion to HTML."""

import html
import re
import threading
from functools import lru_cache

from markdown import Markdown
from rulewright.markdown.escaping import TAG

EXTENSIONS: dict[str, dict[str, bool]] = {
    "admonition": {},
    "attr_list": {},
    "def_list": {},
    "footnotes": {},
    "md_in_html": {},
    "sane_lists": {},
    "tables": {},
    "toc": {},
    "pymdownx.details": {},
    "pymdownx.highlight": {},
    "pymdownx.magiclink": {},
    "pymdownx.mark": {},
    "pymdownx.superfences": {},
    "pymdownx.tabbed": {"alternate_style": True},
    "pymdownx.tasklist": {"custom_checkbox": True},
    "pymdownx.tilde": {"subscript": False},
}


@lru_cache(maxsize=8)
def _converter(thread: int) -> Markdown:
    """One for each thread, since the preview makes a PDF while it builds pages."""
    extensions = {name: options for name, options in EXTENSIONS.items() if name != "toc"}
    return Markdown(extensions=list(extensions), extension_configs=extensions)


@lru_cache(maxsize=4096)
def fragment_html(markdown: str) -> str:
    return _converter(threading.get_ident()).reset().convert(markdown)


def plain_text(markdown: str) -> str:
    """What a reader sees of one line of Markdown."""
    if re.search(r"[\\`*_<&\[~=]", markdown):
        markdown = html.unescape(TAG.sub("", fragment_html(f"<i></i>{markdown}")))
    return " ".join(markdown.split())
