"""What an output must say for pages to be written in it."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import ClassVar

from rulewright.blocks.block import Figure
from rulewright.figures.downloads import Downloads
from rulewright.renderers.page_context import PageContext

# Most of what blocks quote is one plain sentence, which needs no parser.
PLAIN_SENTENCE = re.compile(r"[^\W\d_](?:[^\W_]|[ ,;'’“”?()–—−-]|[.!](?!\w))*(?<! )")


@dataclass(frozen=True)
class Renderer(ABC):
    """Its fields are its settings, and part of the key under which its figures are cached."""

    # The name of its cache.
    name: ClassVar[str]
    # Otherwise its figures are Markdown, as the rest of the page is.
    writes_html: ClassVar[bool] = False

    @abstractmethod
    def figure(self, figure: Figure, context: PageContext) -> str:
        """What stands in the page for a block, a dice table or a `calc:`."""

    @abstractmethod
    def prose(self, markdown: str) -> str:
        """A text that a figure quotes. Its secrets and its `calc:` are dealt with already."""

    def address(self, path: PurePosixPath, on_site: str) -> str:
        """Where a link to this file leads. `on_site` is the way there from the linking page."""
        return on_site

    def downloads(self, offered: Downloads, context: PageContext) -> str:
        """Links to PDFs."""
        return ""

    def terms(self, markdown: str, context: PageContext) -> str:
        """What follows a page to define the glossary's terms that it uses."""
        return ""
