"""Two ways to spend less time waiting for a large file to be read."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.pool import ThreadPool
from typing import TypeVar

T = TypeVar("T")


@contextmanager
def without_gc() -> Iterator[None]:
    """Pause the garbage collector, which would search millions of records again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def in_background(work: Callable[[], T]) -> Callable[[], T]:
    """Begin `work` now, and give a function that waits for its result."""
    pool = ThreadPool(1)  # unlike an executor, it lets Ctrl-C through
    begun = pool.apply_async(work)
    pool.close()
    return begun.get
