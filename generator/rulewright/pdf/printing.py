"""Making an edition's PDFs, or a single one."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path, PurePosixPath

from rulewright.pdf.cache import CachedPdf, PdfCache
from rulewright.pdf.documents.draft import PdfDraft, library_of
from rulewright.pdf.documents.listing import Document
from rulewright.pdf.documents.manuscript import Manuscript
from rulewright.pdf.job import Job, Printed
from rulewright.pdf.pango import require_pango
from rulewright.pdf.warnings import problems_in
from rulewright.pdf.workers import typeset_all
from rulewright.support.digests import digest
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
    drafted: list[tuple[Document, PdfDraft, list[str]]] = []
    jobs: dict[str, Job] = {}
    for document in documents:
        with problems.collecting():
            draft = document.draft()
            keyed = [(store.key(job), job) for job in draft.parts or [draft.job]]
            drafted.append((document, draft, [key for key, _ in keyed]))
            jobs.update(keyed)
    kept = {key: found for key in jobs if (found := store.find(key))}
    if wanted := {key: job for key, job in jobs.items() if key not in kept}:
        require_pango()
        progress(0, len(wanted))
        with closing(typeset_all(library, wanted)) as finished:
            for done, (key, printed) in enumerate(finished, 1):
                kept[key] = store.keep(key, printed)
                progress(done, len(wanted))
    files, used = {}, set(jobs)
    for document, draft, keys in drafted:
        made = _joined(draft, [kept[key] for key in keys], store) if draft.parts else kept[keys[0]]
        problems.add(*problems_in(draft, made.pages, made.remarks, library))
        files[document.path] = made.booklet if document.is_booklet else made.pdf
        used.add(made.pdf.stem)
    store.keep_only(used)
    return files


def _joined(draft: PdfDraft, parts: list[CachedPdf], store: PdfCache) -> CachedPdf:
    """So that a change to one member's sheet lays out no other's again."""
    if draft.parts[-1].is_two_sided and sum(part.pages for part in parts[:-1]) % 2:
        # A card's front must be on an odd page, and no page may be blank.
        parts = [parts[-1], *parts[:-1]]
    pdfs = [part.pdf.read_bytes() for part in parts]
    key = digest(store.key(draft.job), *pdfs)
    if found := store.find(key):
        return found
    require_pango()
    from rulewright.pdf.postprocess.merging import joined

    pages = sum(part.pages for part in parts)
    remarks = list(dict.fromkeys(remark for part in parts for remark in part.remarks))
    return store.keep(key, Printed(joined(pdfs, draft.job.title), b"", pages, remarks, []))


def print_one(draft: PdfDraft, manuscript: Manuscript, problems: Problems) -> Printed:
    require_pango()
    from rulewright.pdf.render.typesetter import Typesetter

    library = library_of(manuscript)
    printed = Typesetter(library).typeset(draft.job)
    problems.add(*problems_in(draft, printed.pages, printed.remarks, library))
    return printed
