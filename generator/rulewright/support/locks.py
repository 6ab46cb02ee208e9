"""Letting one run of Rulewright at a time change something."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout


@contextmanager
def locked(file: Path, rival: str, seconds: float = -1) -> Iterator[None]:
    """Waits for `rival`, and raises `Timeout` after `seconds`.

    The system frees the lock of a run that was killed. The file is never deleted here: one run
    could then hold the old file while another holds a new one.
    """
    lock = FileLock(file)
    try:
        held = lock.acquire(blocking=False)
    except Timeout:
        # This goes to standard error, unless a program that calls us sends its logs elsewhere.
        logging.getLogger("rulewright").warning("Waiting for %s to finish.", rival)
        held = lock.acquire(seconds)
    with held:
        yield
