"""Pages as the HTML that books and play aids are typeset from."""

from pathlib import PurePosixPath

from rulewright.renderers.html.renderer import HtmlRenderer


class PdfRenderer(HtmlRenderer):
    name = "print"

    def address(self, path: PurePosixPath, on_site: str) -> str:
        """From the project's root, since one document holds pages from many folders."""
        return f"/content/{path}"
