import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np  # noqa: F401 (it loads BLAS)
from threadpoolctl import threadpool_info, threadpool_limits

from kb_analytics.threads import on_all_cores, on_one_thread


def blas_threads(_=None):
    return {found["num_threads"] for found in threadpool_info() if found["user_api"] == "blas"}


def test_callers_that_overlap_leave_blas_as_the_user_had_it():
    with threadpool_limits(2, "blas"):
        before = blas_threads()
        first = on_all_cores(blas_threads, [0, 1])
        assert next(first) == {1}
        with on_one_thread():
            assert list(first) == [{1}]
            assert blas_threads() == {1}
        assert blas_threads() == before


def test_each_thread_in_turn_can_hold_blas_back():
    """Or a service's scores would depend on the thread that answers."""
    held_back, before = on_one_thread()(blas_threads), blas_threads()
    with ThreadPoolExecutor(1) as pool:
        assert [held_back(), pool.submit(held_back).result(), held_back()] == [{1}] * 3
    assert blas_threads() == before


def test_results_keep_their_order():
    last_is_done = threading.Event()

    def work(number):
        last_is_done.set() if number else last_is_done.wait(1)
        return number

    assert list(on_all_cores(work, [0, 1])) == [0, 1]
