"""The pages that stand in for one that can't be had: "not found", and "not on your device"."""

import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from markupsafe import escape

from rulewright.renderers.templates import Templates
from rulewright.site import theme_colours

# Stands for the site's address until a browser has found that out.
ROOT = "%ROOT%/"
_THEMES_TITLE = "<h1>404 - Not found</h1>"
# In the page's tags, and in the settings that the theme gives its script.
_ADDRESS = re.compile(r'(\b(?:href=|src=|__md_scope=new URL\()"|"(?:base|search)": ?")([^"]*)"')
_NOT_A_PATH = re.compile(r"#|//|[a-zA-Z][\w+.-]*:")


@dataclass(frozen=True)
class Notices:
    templates: Templates
    site_name: str
    colour: str

    def page(self, template: str, **values: object) -> str:
        """One that needs no other file."""
        return self.templates.render(
            template,
            root=ROOT,
            site_name=self.site_name,
            on_light=theme_colours.on_light(self.colour),
            on_dark=theme_colours.on_dark(self.colour),
            **values,
        )

    def mend_not_found(self, site: Path, site_url: str) -> None:
        """A host shows 404.html at any depth, so its links must start from the site's own path."""
        file = site / "404.html"
        if not file.is_file():
            return
        html = file.read_text(encoding="utf-8", errors="surrogateescape")
        root = urlsplit(site_url).path.rstrip("/") + "/" if site_url else ROOT

        def rooted(found: re.Match[str]) -> str:
            address = found[2]
            if _NOT_A_PATH.match(address) or (site_url and address.startswith("/")):
                return found[0]
            return f'{found[1]}{escape(root)}{re.sub(r"^[.]?(/|$)", "", address)}"'

        text = self.templates.render("site/not-found-text.html", root="./")
        html = _ADDRESS.sub(rooted, html.replace(_THEMES_TITLE, text))
        if not site_url:
            html = self.page("site/not-found.html", whole_page=html)
        file.write_text(html, encoding="utf-8", errors="surrogateescape", newline="")
