"""Making drafted pages into a whole: the generated pages, the navigation, and what to print."""

from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import PurePosixPath

from rulewright.epub.ebook import ebook_documents
from rulewright.markdown.page import Page
from rulewright.pages.edition import Edition
from rulewright.pages.links.linker import Linker, unwrapped
from rulewright.pages.navigation import Nav, authors_nav, automatic_nav, pages_in
from rulewright.pdf.documents.downloads import downloads_pages
from rulewright.pdf.documents.listing import Document, catalogue
from rulewright.pdf.documents.manuscript import Chapter, Manuscript, PrintedCast
from rulewright.project.build.generated_pages import (
    add_campaigns,
    add_glossaries,
    add_home_page,
)
from rulewright.project.markdown_settings import converter, extensions_text
from rulewright.project.settings import Project
from rulewright.renderers.pdf import PdfRenderer
from rulewright.site import theme_colours
from rulewright.site.mkdocs_config import is_excluded
from rulewright.source.nodes import Node
from rulewright.support.digests import digest
from rulewright.support.memory.steps import is_wanted, kept
from rulewright.support.problems import Problems

_NOT_IN_BOOK = {"book": Node.typed("false")}


@dataclass(frozen=True)
class Composed:
    manuscript: Manuscript
    documents: list[Document]
    nav: Nav


def compose(project: Project, edition: Edition) -> Composed:
    """Adds the generated pages to an edition, and all that links may lead to."""
    casts = add_campaigns(edition)
    add_glossaries(edition)
    manuscript = _manuscript(project, edition, casts)
    documents = _documents(manuscript, edition)
    if not manuscript.has_rules:
        # A site of plain pages may have a file of its own at that address.
        documents = [each for each in documents if each.path not in edition.content.other_files]
    documents = [*documents, *ebook_documents(manuscript, documents)]
    with edition.problems.collecting():
        for generated in downloads_pages(manuscript, documents, edition.pdfs):
            edition.add(generated, edition.context(generated.path))
    has_nav = project.config.values.get("nav")
    add_home_page(edition, project, _nav(project, edition, Problems()) if has_nav else None)
    for draft in edition.drafts.values():
        for path in (draft.path, *map(PurePosixPath, draft.context.assets)):
            edition.targets.add(path)
    for document in documents:
        edition.targets.add(document.path)
    return Composed(manuscript, documents, _nav(project, edition, edition.prose))


def _documents(manuscript: Manuscript, edition: Edition) -> list[Document]:
    """The preview lists them afresh each time, but in a hurry only for a page of downloads."""
    pages = [PurePosixPath(folder, "downloads.md") for folder in manuscript.contexts]
    make, page = partial(catalogue, manuscript, edition.problems), max(pages, key=is_wanted)
    return kept(("documents", edition.gm), object(), make, edition.problems, only_for=page)


def _automatic_nav(edition: Edition) -> Nav:
    drafts = edition.drafts.values()
    key = edition.basis, [(each.path, each.title, each.page and each.page.order) for each in drafts]
    return kept(("nav", edition.gm, len(drafts)), key, partial(automatic_nav, edition, drafts))


def _nav(project: Project, edition: Edition, prose: Problems) -> Nav:
    if project.config.values.get("nav"):
        with edition.problems.collecting():
            return authors_nav(edition, project.config.nodes("nav")[0], prose)
    return _automatic_nav(edition)


def _manuscript(project: Project, edition: Edition, casts: list[PrintedCast]) -> Manuscript:
    # Generated pages are still to come, so this is too early to call one missing.
    listed = pages_in([*_nav(project, edition, Problems()), *_automatic_nav(edition)])
    markdown, extensions = cache(partial(converter, project)), extensions_text(project)

    @cache
    def printed(page: Page) -> str:
        text = Linker(edition).linked(edition.draft(page, PdfRenderer()))
        figures = edition.fences.cache
        key, known = digest(figures.basis, extensions, text), figures.caches[PdfRenderer.name]
        if (html := known.get(key)) is None or "snippets" in extensions:
            html = unwrapped(markdown().reset().convert(text))
            known.put(key, html)
        return str(html)

    drafts = [edition.drafts[path] for path in dict.fromkeys(listed) if path in edition.drafts]
    settings = project.config.values
    chapters = [
        Chapter(
            page.path,
            draft.title,
            page.game_folder if edition.games else ".",
            page.source,
            page.front_matter | (_NOT_IN_BOOK if is_excluded(settings, page.path) else {}),
            partial(printed, page),
            draft.entries,
        )
        for draft in drafts
        if (page := draft.page) and (page.game_folder is None or page.game_folder in edition.games)
    ]
    contexts = {
        name: edition.context(PurePosixPath(name, "index.md"), PdfRenderer())
        for name in edition.games
    }
    if not edition.games:
        context = edition.context(PurePosixPath("index.md"), PdfRenderer())
        contexts["."] = replace(context, game=replace(context.game, title=project.site_name))
    return Manuscript(
        project.content,
        project.site_name,
        project.print_options,
        chapters,
        casts,
        contexts,
        edition.templates,
        theme_colours.on_light(project.look.colour),
        project.book_settings,
        bool(edition.games),
        project.look.colour_is_set,
        edition.term_sources,
    )
