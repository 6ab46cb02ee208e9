"""Making an edition's PDFs, or a single one."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path, PurePosixPath

from rulewright.pdf.cache import PdfCache
from rulewright.pdf.documents.draft import PdfDraft, library_of
from rulewright.pdf.documents.listing import Document
from rulewright.pdf.documents.manuscript import Manuscript
from rulewright.pdf.job import Printed
from rulewright.pdf.pango import require_pango
from rulewright.pdf.warnings import problems_in
from rulewright.pdf.workers import typeset_all
from rulewright.support.problems import Problems


def print_all(
    documents: list[Document],
    manuscript: Manuscript,
    cache: Path,
    problems: Problems,
    progress: Callable[[int, int], None],
) -> dict[PurePosixPath, Path]:
    """Gives each document's file in `cache`. `progress` hears how many of how many are made."""
    library = library_of(manuscript)
    store = PdfCache(cache, library)
    drafted: list[tuple[Document, PdfDraft, str]] = []
    for document in documents:
        with problems.collecting():
            draft = document.draft()
            drafted.append((document, draft, store.key(draft.job)))
    jobs = {key: draft.job for _, draft, key in drafted}
    kept = {key: found for key in jobs if (found := store.find(key))}
    if wanted := {key: job for key, job in jobs.items() if key not in kept}:
        require_pango()
        progress(0, len(wanted))
        with closing(typeset_all(library, wanted)) as finished:
            for done, (key, printed) in enumerate(finished, 1):
                kept[key] = store.keep(key, printed)
                progress(done, len(wanted))
    store.keep_only(set(jobs))
    files = {}
    for document, draft, key in drafted:
        problems.add(*problems_in(draft, kept[key].pages, kept[key].remarks, library))
        files[document.path] = kept[key].booklet if document.is_booklet else kept[key].pdf
    return files


def print_one(draft: PdfDraft, manuscript: Manuscript, problems: Problems) -> Printed:
    require_pango()
    from rulewright.pdf.render.typesetter import Typesetter

    library = library_of(manuscript)
    printed = Typesetter(library).typeset(draft.job)
    problems.add(*problems_in(draft, printed.pages, printed.remarks, library))
    return printed
