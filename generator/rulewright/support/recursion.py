"""Room for deep rules, which Python's usual limit on recursion would stop."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

# Expressions, steps and calls each nest up to their own limit, and may all do so at once.
_DEPTH = 12_000
# The limit belongs to the process, so it is put back when the last thread is done.
_lock = Lock()
_limits_before: list[int] = []


@contextmanager
def deep_recursion() -> Iterator[None]:
    with _lock:
        _limits_before.append(sys.getrecursionlimit())
        allow_deep_recursion()
    try:
        yield
    finally:
        with _lock:
            sys.setrecursionlimit(_limits_before.pop())


def allow_deep_recursion() -> None:
    """For good, in a process that is Rulewright's own."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _DEPTH))
