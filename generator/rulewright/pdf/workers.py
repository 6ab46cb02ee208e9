"""Typesetting in other processes, each of which reads its fonts and style sheets once."""

import os
from collections.abc import Generator, Mapping
from concurrent.futures import as_completed
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from typing import TYPE_CHECKING

from rulewright.pdf.allowed_files import AllowedFiles
from rulewright.pdf.job import Job, Printed
from rulewright.support.problems import fail
from rulewright.support.processes import worker_pool

if TYPE_CHECKING:
    from rulewright.pdf.render.typesetter import Typesetter


def typeset_all(library: AllowedFiles, jobs: Mapping[str, Job]) -> Generator[tuple[str, Printed]]:
    """Gives each job's key and result as it is finished."""
    # The longest go first, so that no worker is left with a book when the others are done.
    keys = sorted(jobs, key=lambda key: -_length(jobs[key]))
    try:
        with worker_pool(min(len(keys), os.cpu_count() or 1)) as pool:
            futures = {pool.submit(_typeset, library, jobs[key]): key for key in keys}
            for future in as_completed(futures):
                yield futures.pop(future), future.result().take()
    except BrokenProcessPool:
        fix = "It may have run out of memory. Build again: the finished PDFs are kept."
        fail(None, "a process that was making PDFs was stopped", fix)


def _length(job: Job) -> int:
    return len(job.html) + sum(len(text.html) for text in job.texts)


def _typeset(library: AllowedFiles, job: Job) -> Printed:
    return _typesetter(library).typeset(job)


@cache
def _typesetter(library: AllowedFiles) -> "Typesetter":
    from rulewright.pdf.render.typesetter import Typesetter

    return Typesetter(library)
