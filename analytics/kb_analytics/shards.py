"""Run a job over shards: in this process, on the local cores, or on a Dask cluster.

Workers read, and the caller writes their results. Neo4j relinks a node's edges as it gains more,
and a read at that moment can fail or miss some. So the two take turns, a wave of shards at a time.
"""

import copyreg
import gc
import io
import logging
import pickle
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import chain, count, islice, repeat
from typing import Any, TypeVar

import loky
import psutil

from kb_analytics.errors import AnalysisError
from kb_analytics.snapshot import Snapshot
from kb_analytics.threads import MOST_THREADS, on_one_thread

Shard = TypeVar("Shard")
Result = TypeVar("Result")

WORKER_MEMORY = 1 << 30
SHARDS_PER_WORKER = 4  # with fewer, starting a worker costs more than it saves
WAVE = 12  # shards for each worker; with fewer, more time goes in waiting for the last


def run_shards(
    job: Callable[[Shard], Result],
    shards: Mapping[int, Shard],
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    threads: bool = False,
) -> Iterator[tuple[int, Result]]:
    """Yield each shard's number and `job(shard)`, at times when no job is running.

    A job only reads, so a shard that Dask runs twice does no harm. Local workers are processes,
    each with a copy of the job. A job that spends its time in numpy can have `threads`, which
    share one.
    """
    if scheduler:
        return _on_cluster(job, shards, scheduler)
    if workers is None:
        workers = min(loky.cpu_count(), MOST_THREADS if threads else _most_processes(len(shards)))
    if workers > 1:
        return (_on_threads if threads else _on_processes)(job, shards, workers)
    return ((number, _run(job, shard)) for number, shard in shards.items())


@contextmanager
def alongside(job: Callable[[], object]) -> Iterator[None]:
    """Run a job in another process during a block, or after it if cores or memory are short."""
    if loky.cpu_count() < 2 or psutil.virtual_memory().available < 2 * WORKER_MEMORY:
        yield
        job()
        return
    pool = loky.ProcessPoolExecutor(1, timeout=90)
    try:
        begun = pool.submit(job)
        yield
        begun.result()
    except loky.BrokenProcessPool:
        job()
    finally:
        pool.shutdown(kill_workers=True)


def _most_processes(shards: int) -> int:
    return min(psutil.virtual_memory().available // WORKER_MEMORY, shards // SHARDS_PER_WORKER)


def _run(job: Callable[[Shard], Result], shard: Shard) -> Result:
    with on_one_thread():  # so that results do not depend on the machine
        return job(shard)


def _in_waves(
    run: Callable[[list[Shard]], Iterable[Result]],
    shards: Mapping[int, Shard],
    sizes: Iterable[int],
) -> Iterator[tuple[int, Result]]:
    waiting = iter(shards)
    for size in sizes:
        if not (wave := list(islice(waiting, size))):
            return
        yield from zip(wave, list(run([shards[number] for number in wave])), strict=True)


def _on_threads(
    job: Callable[[Shard], Result],
    shards: Mapping[int, Shard],
    workers: int,
) -> Iterator[tuple[int, Result]]:
    # The first shard runs alone, and builds what the job caches, so that no thread does it again.
    sizes = chain([1], repeat(WAVE * workers))
    with ThreadPoolExecutor(workers) as pool:
        yield from _in_waves(partial(pool.map, partial(_run, job)), shards, sizes)


_work: Any = None  # in a local process, its job


def _adopt(work: Any) -> None:
    global _work
    _work = work
    gc.freeze()  # the job lives as long as the process, so the collector need not search it


def _run_adopted(shard: Any) -> Any:
    return _run(_work, shard)


def _on_processes(
    job: Callable[[Shard], Result],
    shards: Mapping[int, Shard],
    workers: int,
) -> Iterator[tuple[int, Result]]:
    # The time-out ends the workers of a command that was killed.
    pool = loky.ProcessPoolExecutor(workers, timeout=90, initializer=_adopt, initargs=[job])
    try:
        yield from _in_waves(partial(pool.map, _run_adopted), shards, repeat(WAVE * workers))
    except loky.BrokenProcessPool as error:
        raise AnalysisError(
            "A worker was killed, perhaps for lack of memory. Run the command again, with "
            "--workers 1, to go on from the finished shards."
        ) from error
    finally:
        pool.shutdown(kill_workers=True)


def _on_cluster(
    job: Callable[[Shard], Result],
    shards: Mapping[int, Shard],
    scheduler: str,
) -> Iterator[tuple[int, Result]]:
    try:
        import distributed
    except ImportError as error:
        raise AnalysisError(
            '--scheduler needs Dask: run `pip install ".[dask]"` in the checkout.'
        ) from error
    try:
        client = distributed.Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise AnalysisError(
            f"No Dask scheduler answers at {scheduler}. Start one with `dask scheduler`, "
            "and give its address, such as tcp://localhost:8786."
        ) from error
    with client, warnings.catch_warnings():
        if not client.nthreads():
            logging.getLogger("kb").warning("Waiting for a `dask worker %s`.", scheduler)
        # As a task, not scattered data, the job stays with the scheduler and outlives any worker.
        warnings.filterwarnings("ignore", "Sending large graph")
        work = client.submit(_Parcel(job).open, pure=False)

        def run(wave: list[Shard]) -> list[Result]:
            # A worker's profiler can hold on to the driver's buffer, which fails that one query.
            tasks = [client.submit(_run, work, shard, pure=False, retries=2) for shard in wave]
            return client.gather(tasks)

        sizes = (WAVE * max(sum(client.nthreads().values()), 1) for _ in count())  # it may grow
        try:
            yield from _in_waves(run, shards, sizes)
        except distributed.KilledWorker as error:
            raise AnalysisError(
                "Several workers died on one shard. Give them more memory, and run the "
                "command again to go on from the finished shards."
            ) from error


class _Parcel:
    """Stays pickled until a worker opens it: the scheduler needs no access to Neo4j."""

    def __init__(self, content: Any) -> None:
        pickler = pickle.Pickler(file := io.BytesIO())
        # A worker on another machine cannot map this one's files.
        pickler.dispatch_table = copyreg.dispatch_table | {Snapshot: Snapshot.by_value}
        pickler.dump(content)
        self._pickled = file.getvalue()

    def open(self) -> Any:
        return pickle.loads(self._pickled)
