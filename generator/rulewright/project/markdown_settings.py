"""The author's own Markdown extensions, for the work that Rulewright does ahead of MkDocs."""

import re
from typing import cast

import yaml
from markdown.extensions.toc import TocTreeprocessor
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.utils.yaml import get_yaml_loader

from markdown import Markdown
from rulewright.markdown.dialect import EXTENSIONS
from rulewright.markdown.headings import Slugify, default_slug
from rulewright.project.settings import Project
from rulewright.site.config_values import Config, merged
from rulewright.site.mkdocs_config import config_text
from rulewright.support.problems import fail


def extensions_text(project: Project) -> str:
    """Ours and the author's, as YAML."""
    authors: Config = {
        "markdown_extensions": project.config.values.get("markdown_extensions") or []
    }
    config = merged({"markdown_extensions": EXTENSIONS}, authors, keep_needed=True)
    return config_text(config)


def drawn_fences(project: Project) -> frozenset[str]:
    """The names of the author's custom fences, and "$$" if an extension sets formulas."""
    text = extensions_text(project)
    return frozenset(re.findall(r"\bname: *(\w+)", text) + ["$$"] * ("arithmatex" in text))


def converter(project: Project, without: str | None = None) -> Markdown:
    """Converts a staged page as MkDocs would, but with no ¶ link after each heading.

    Extensions whose names start with `without` are left out.
    """
    config = MkDocsConfig(config_file_path=str(project.root / "mkdocs.yml"))
    try:
        entries = yaml.load(extensions_text(project), get_yaml_loader(config=config))
        options = {
            name.removeprefix("markdown.extensions."): own or {}
            for entry in entries["markdown_extensions"]
            for name, own in entry.items()
            if not (without and name.startswith(without))
        }
        if (snippets := options.get("pymdownx.snippets")) is not None:
            # MkDocs runs in the project's folder, and we may not.
            bases = snippets.get("base_path", ".")
            bases = bases if isinstance(bases, list) else [bases]
            snippets["base_path"] = [str(project.root / base) for base in bases]
        options["toc"] |= {"permalink": False, "anchorlink": False}
        return Markdown(extensions=list(options), extension_configs=options)
    except Exception as error:
        # An extension is other people's code, and may raise anything.
        fail(project.config.where("markdown_extensions"), f"an extension can't be loaded: {error}")


def slugifier(project: Project) -> Slugify:
    if not any(option in extensions_text(project) for option in ("slugify:", "separator:")):
        return default_slug
    toc = cast(TocTreeprocessor, converter(project).treeprocessors["toc"])
    return lambda text: str(toc.slugify(text, toc.sep))
