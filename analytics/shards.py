"""Run a job over shards: in this process, on the local cores, or on a Dask cluster."""

import logging
import pickle
import warnings
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import partial
from itertools import islice
from typing import Any, TypeVar

import loky
import psutil
from threadpoolctl import threadpool_limits

from analytics.errors import AnalysisError
from analytics.site import Site

Shard = TypeVar("Shard")
Result = TypeVar("Result")

WORKER_MEMORY = 1 << 30
SHARDS_PER_WORKER = 4  # with fewer, starting a worker costs more than it saves
CLUSTER_ROOM = 64  # shards under way at least, as a cluster may grow during the run


def run_shards(
    job: Callable[[Site, Shard], Result],
    site: Site,
    shards: Mapping[int, Shard],
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    threads: bool = False,
) -> Iterator[tuple[int, Result]]:
    """Yield each shard's number and `job(site, shard)`, in the order that they finish.

    The job only reads: the caller writes the results, so a shard that Dask runs twice does no
    harm. Local workers are processes, each with a copy of the job. A job that spends its time
    in numpy can have `threads`, which share one.
    """
    if scheduler:
        return _on_cluster(job, site, shards, scheduler)
    if threads:
        return _on_threads(job, site, shards, workers or loky.cpu_count())
    if workers is None:
        room = psutil.virtual_memory().available // WORKER_MEMORY
        workers = min(loky.cpu_count(), room, len(shards) // SHARDS_PER_WORKER)
    if workers > 1:
        return _on_processes(job, site, shards, workers)
    return ((number, _run((job, site), shard)) for number, shard in shards.items())


def _run(work: tuple[Callable[[Site, Shard], Result], Site], shard: Shard) -> Result:
    job, site = work
    # On one thread sums are always added in one order, so results do not depend on the machine.
    with threadpool_limits(1):
        return job(site, shard)


def _as_finished(
    submit: Callable[[Shard], Future[Result]], waiting: Iterator[tuple[int, Shard]], room: int
) -> Iterator[tuple[int, Result]]:
    """Only `room` shards are under way, so results cannot pile up faster than they are written."""
    running: dict[Future[Result], int] = {}
    while True:
        running |= {submit(shard): number for number, shard in islice(waiting, room - len(running))}
        if not running:
            return
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            yield running.pop(future), future.result()


def _on_threads(
    job: Callable[[Site, Shard], Result], site: Site, shards: Mapping[int, Shard], workers: int
) -> Iterator[tuple[int, Result]]:
    waiting = iter(shards.items())
    # The first shard runs alone, and builds what the job caches, so that no thread does it again.
    for number, shard in islice(waiting, 1 if workers > 1 else None):
        yield number, _run((job, site), shard)
    # OpenMP is limited thread by thread, and BLAS for the whole process.
    pool = ThreadPoolExecutor(workers, initializer=threadpool_limits, initargs=(1,))
    with threadpool_limits(1):
        try:
            yield from _as_finished(partial(pool.submit, job, site), waiting, 2 * workers)
        finally:
            pool.shutdown(cancel_futures=True)


_work: Any = None  # in a local process, its job and site


def _adopt(work: Any) -> None:
    global _work
    _work = work


def _run_adopted(shard: Any) -> Any:
    return _run(_work, shard)


def _on_processes(
    job: Callable[[Site, Shard], Result], site: Site, shards: Mapping[int, Shard], workers: int
) -> Iterator[tuple[int, Result]]:
    # The time-out ends the workers of a command that was killed.
    pool = loky.ProcessPoolExecutor(workers, timeout=30, initializer=_adopt, initargs=[(job, site)])
    try:
        submit = partial(pool.submit, _run_adopted)
        yield from _as_finished(submit, iter(shards.items()), 2 * workers)
    except loky.BrokenProcessPool as error:
        raise AnalysisError(
            "A worker was killed, perhaps for lack of memory. Run the command again, with "
            "--workers 1, to go on from the finished shards."
        ) from error
    finally:
        pool.shutdown(kill_workers=True)


def _on_cluster(
    job: Callable[[Site, Shard], Result], site: Site, shards: Mapping[int, Shard], scheduler: str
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
        if not (cores := sum(client.nthreads().values())):
            logging.getLogger("kb").warning("Waiting for a `dask worker %s`.", scheduler)
        # As a task, not scattered data, the job stays with the scheduler and outlives any worker.
        warnings.filterwarnings("ignore", "Sending large graph")
        diskless = Site(site.graph, site.state, folder=None)
        work = client.submit(_Parcel((job, diskless)).open, pure=False)
        submit = partial(client.get_executor(pure=False).submit, _run, work)
        try:
            yield from _as_finished(submit, iter(shards.items()), max(2 * cores, CLUSTER_ROOM))
        except distributed.KilledWorker as error:
            raise AnalysisError(
                "Several workers died on one shard. Give them more memory, and run the "
                "command again to go on from the finished shards."
            ) from error


class _Parcel:
    """Stays pickled until a worker opens it: the scheduler needs no access to Neo4j."""

    def __init__(self, content: Any) -> None:
        self._pickled = pickle.dumps(content)

    def open(self) -> Any:
        return pickle.loads(self._pickled)
