"""Each game's page of links to its PDFs."""

from pathlib import PurePosixPath

from rulewright.figures.downloads import href, saved_names
from rulewright.pages.generated.page import GeneratedPage
from rulewright.pdf.documents.listing import Document
from rulewright.pdf.documents.manuscript import Manuscript


def downloads_pages(
    manuscript: Manuscript, documents: list[Document], with_pdfs: bool
) -> list[GeneratedPage]:
    pages = []
    templates = manuscript.templates
    for folder in manuscript.contexts if manuscript.has_rules or (with_pdfs and documents) else ():
        # By section, then by title: the text and address of each link.
        sections: dict[str, dict[str, list[tuple[str, str]]]] = {}
        for document in documents:
            if document.game == folder:
                links = sections.setdefault(document.section, {}).setdefault(document.title, [])
                links.append((document.link, href(document.path)))
        names = saved_names(href(each.path) for each in documents if each.game == folder)
        markdown = templates.render(
            "print/downloads.md", sections=sections, with_pdfs=with_pdfs, saved_as=names
        )
        path = PurePosixPath(folder, "downloads.md")
        pages.append(GeneratedPage(path, templates.words("downloads.title"), markdown))
    return pages
