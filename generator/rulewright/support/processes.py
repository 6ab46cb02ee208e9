"""Worker processes that can be stopped at any moment.

Work and results travel as files. An executor waits for ever on a long message if its worker is
stopped halfway through one, and a file's name is short enough to arrive whole or not at all.
"""

import gc
import multiprocessing
import os
import pickle
import shutil
import signal
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from typing import Generic, TypeVar

from rulewright.support.recursion import allow_deep_recursion

Result = TypeVar("Result")

# Each holds a whole book in memory.
_MOST_WORKERS = 8
# A layout is millions of long-lived objects, and looking for garbage among them is slow.
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


@dataclass(frozen=True)
class Parcel(Generic[Result]):
    file: Path

    def take(self) -> Result:
        result: Result = pickle.loads(self.file.read_bytes())
        self.file.unlink()
        return result


class ProcessPool:
    def __init__(self, executor: ProcessPoolExecutor, folder: Path) -> None:
        self._executor = executor
        self._files = (folder / str(number) for number in count())

    def submit(self, work: Callable[..., Result], *arguments: object) -> Future[Parcel[Result]]:
        file = next(self._files)
        file.write_bytes(pickle.dumps(partial(work, *arguments)))
        return self._executor.submit(_carry_out, Parcel[Callable[[], Result]](file))


@contextmanager
def worker_pool(workers: int) -> Iterator[ProcessPool]:
    before = set(multiprocessing.active_children())
    spawning = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory(prefix="rulewright-", ignore_cleanup_errors=True) as folder:
        executor = ProcessPoolExecutor(min(workers, _MOST_WORKERS), spawning, _start, (folder,))
        try:
            yield ProcessPool(executor, Path(folder))
        finally:
            # After Ctrl-C or a failure, nobody wants the work that is under way.
            for worker in set(multiprocessing.active_children()) - before:
                worker.terminate()
            executor.shutdown(cancel_futures=True)


def _carry_out(work: Parcel[Callable[[], Result]]) -> Parcel[Result]:
    work.file.write_bytes(pickle.dumps(work.take()()))
    return Parcel(work.file)


def _start(folder: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    allow_deep_recursion()
    # A worker that is stopped can't remove its own files, such as WeasyPrint's copies of fonts.
    tempfile.tempdir = folder
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, 2, 2)
    threading.Thread(target=_end_with_parent, args=(folder,), daemon=True).start()


def _end_with_parent(folder: str) -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        shutil.rmtree(folder, ignore_errors=True)
        os._exit(1)
