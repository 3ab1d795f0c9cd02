"""Work that runs outside the interpreter's lock, as a network does, spread over the cores."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import TypeVar

from threadpoolctl import ThreadpoolController

T = TypeVar("T")
U = TypeVar("U")

MOST_THREADS = 8  # each holds a batch's arrays, and all share one interpreter

_libraries = cache(ThreadpoolController)
_limiting = threading.Lock()


def on_all_cores(work: Callable[[T], U], items: Sequence[T]) -> Iterator[U]:
    """`map` on threads."""
    if len(items) < 2:
        yield from map(work, items)
        return
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_THREADS))
    with _blas_on_one_thread():
        try:
            yield from pool.map(work, items)
        finally:
            pool.shutdown(cancel_futures=True)


@contextmanager
def _blas_on_one_thread() -> Iterator[None]:
    """Its idle threads spin, and so take the cores from ours.

    The limit is the whole process's. So one caller at a time sets it, and puts back the user's.
    """
    if not _limiting.acquire(blocking=False):
        yield
        return
    try:
        with _libraries().limit(limits=1, user_api="blas"):
            yield
    finally:
        _limiting.release()
