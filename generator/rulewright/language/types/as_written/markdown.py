"""`markdown`: text with emphasis, lists, links and `calc:`. Raw HTML in it stays text."""

import re

from rulewright.language.types.appearance import Wording
from rulewright.language.types.text import Text
from rulewright.language.values import Data
from rulewright.source.nodes import Node
from rulewright.support import limits
from rulewright.support.problems import Problems

# Pages would hide these, but `state`, `export` and a form's boxes give the text as it is.
_SECRET_PART = re.compile(r"(?im)^[ \t>*+\d.-]*+(?:\[! *+|(?:!!!|\?\?\?)[\w +-]*?)secret\b")
_COMMENT = re.compile(r"%%.*?%%", re.DOTALL)


class MarkdownText(str):
    """What `shown` and `printed` give for a markdown field. As a `str` it is the source text.

    To draw any shown value, call `value_html(text, context)` in `renderers/html/prose.py`. It
    renders one of these safely, as blocks such as <p> and <ul>, and escapes any other text.
    `isinstance(text, MarkdownText)` tells which it will be, and in a template `text is markdown`.
    Joining, stripping or cutting one gives a plain `str`, so pass it on untouched.
    """

    __slots__ = ()


class RichText(Text):
    keyword = "markdown"
    mistaken_for = ("md", "prose")
    is_name = False

    def read(self, node: Node, problems: Problems) -> str:
        """A list of texts is its paragraphs."""
        if isinstance(node.value, list):
            text = "\n\n".join(Text.read(self, each, problems) for each in node.value)
        else:
            text = super().read(node, problems)
        if len(text) > limits.TEXT_LENGTH:
            node.fail(f"this text is over the limit of {limits.TEXT_LENGTH:,} characters")
        if _SECRET_PART.search(text):
            fix = "Move that part to a field of its own, with secret: true."
            node.fail("only a page can have a secret part, and this is a field's text", fix)
        return _COMMENT.sub("", text)

    def shown(self, value: object, wording: Wording) -> str:
        return MarkdownText(value)

    def printed(self, value: Data) -> str:
        return MarkdownText(value)
