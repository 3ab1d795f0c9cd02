"""Threads of our own, and holding back those of the numerical libraries."""

import os
import sys
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController

from kb_cypher import forks

T = TypeVar("T")
U = TypeVar("U")

MOST_THREADS = 8  # each holds a batch's arrays, and all share one interpreter


def on_all_cores(work: Callable[[T], U], items: Sequence[T]) -> Generator[U, None, None]:
    """`map` on threads, for work that runs outside the interpreter's lock, as a network does."""
    if len(items) < 2:
        yield from map(work, items)
        return
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_THREADS))
    with without_blas_threads():
        try:
            yield from pool.map(work, items)
        finally:
            pool.shutdown(cancel_futures=True)


@contextmanager
def on_one_thread() -> Iterator[None]:
    """Keep BLAS and OpenMP to the calling thread, so that sums are added in one order."""
    with without_blas_threads(), _loaded("openmp", len(sys.modules)).limit(limits=1):
        yield


class _SharedLimit:
    """BLAS has one limit for the whole process, so the last to leave puts back the user's."""

    def __init__(self) -> None:
        self._users_own: dict[str, tuple[Any, int]] = {}
        self._reset()
        forks.after_fork(self, _SharedLimit._reset)

    @contextmanager
    def limited(self) -> Iterator[None]:
        holder = object()
        with self._lock:
            self._holders.add(holder)
            for library in _loaded("blas", len(sys.modules)).lib_controllers:
                self._users_own.setdefault(library.filepath, (library, library.num_threads))
                _set_threads(library, 1)
        try:
            yield
        finally:
            with self._lock:
                self._holders.discard(holder)
                if not self._holders:
                    self._restore()

    def _reset(self) -> None:
        self._lock, self._holders = threading.Lock(), set[object]()
        self._restore()

    def _restore(self) -> None:
        while self._users_own:
            _, (library, threads) = self._users_own.popitem()
            _set_threads(library, threads)


def _set_threads(library: Any, threads: int) -> None:
    library.set_num_threads(threads)
    # From threadpoolctl 3.8, OpenBLAS would now ignore every other thread while this one lives.
    if hasattr(library, "clear_controlling_thread"):
        library.clear_controlling_thread()


# Its idle threads spin, and take the cores from our own threads and from other processes.
without_blas_threads = _SharedLimit().limited


@lru_cache(2)
def _loaded(api: str, modules: int) -> ThreadpoolController:
    """The libraries of a kind. The search is slow, and finds more only after more imports."""
    return ThreadpoolController().select(user_api=api)
