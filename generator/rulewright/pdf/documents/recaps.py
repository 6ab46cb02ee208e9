"""The draft of a campaign's recap, which takes one page however long the session was."""

from functools import partial

from markupsafe import Markup

from rulewright.pdf.documents import draft
from rulewright.pdf.documents.books import prose_styles
from rulewright.pdf.documents.draft import PdfDraft
from rulewright.pdf.documents.manuscript import Manuscript, PrintedCast, PrintedRecap
from rulewright.pdf.job import Job


def recap_draft(manuscript: Manuscript, cast: PrintedCast, recap: PrintedRecap) -> PdfDraft:
    paper, words = manuscript.options.sheet_paper, manuscript.templates.words
    title = words("print.title", game=cast.title, name=words("recap.title"))
    frame, forms = partial(draft.frame, manuscript, "recap", title, paper), recap.forms()
    shorter = dict.fromkeys(frame(body=Markup(body), roomy=False) for body in forms)
    job = Job(
        frame(body=Markup(forms[0]), roomy=True),
        prose_styles(manuscript, cast.folder, "print/aid.css", "print/recap.css"),
        draft.setup(manuscript, paper),
        manuscript.options.bleed,
        shorter=tuple(shorter),
    )
    sources = [recap.source, *draft.sources_of(manuscript.contexts[cast.folder])]
    return PdfDraft(title, job, recap.source.at(), sources)
