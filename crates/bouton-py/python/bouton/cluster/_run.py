"""Runs the missing shards on a cluster."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, TypeVar

from .._arguments import Settings, small
from .._graph import log
from ..errors import InputError
from ._store import Shard, Store

try:
    import dask.config
    import distributed
except ModuleNotFoundError as missing:
    raise ImportError("bouton.cluster needs Dask: pip install 'bouton[dask]'") from missing

T = TypeVar("T")

LOOPBACK = "127.0.0.1"
MAX_SHARDS = 1_000_000

# Dask pauses a worker at 80% of its memory, and the interpreter needs some too.
MEMORY_SHARE = 0.6


@contextmanager
def local_client(workers: int | None = None) -> Iterator[distributed.Client]:
    """Start worker processes on this machine, by default one for each core.

    Unlike Dask's own default, the cluster listens on loopback only and probes no other address.
    """
    with (
        distributed.LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            processes=True,
            host=LOOPBACK,
            dashboard_address=f"{LOOPBACK}:0",
        ) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


def run(
    store: Store,
    task: Callable[[T], Shard],
    client: distributed.Client | None,
    share: Callable[[int], T],
) -> None:
    """Compute `task(share(number))` for each shard that `store` lacks, and keep it on arrival."""
    if not (numbers := store.missing()):
        return
    with local_client() if client is None else nullcontext(client) as scheduler:
        futures = scheduler.map(task, list(map(share, numbers)), pure=False)
        collect(store, scheduler, dict(zip(futures, numbers, strict=True)))


def send(data: T, client: distributed.Client) -> distributed.Future[T]:
    """Give large data to the cluster, for many tasks to use.

    Scattered data would be lost with its worker, but the scheduler keeps a task's argument.
    """
    with dask.config.set({"distributed.admin.large-graph-warning-threshold": sys.maxsize}):
        return client.submit(_unchanged, data, pure=False)


def _unchanged(data: T) -> T:
    return data


def collect(store: Store, client: distributed.Client, pending: dict[Any, int]) -> None:
    """Keep each future's shard under its number as it arrives. A failure cancels the others."""
    try:
        for future in distributed.as_completed(list(pending), loop=client.loop):
            store.keep(pending[future], future.result())
            del pending[future]
            future.release()
            log.info("%d of %d shards are done", len(store.results), store.job["shards"])
    finally:
        if pending and client.status == "running":
            client.cancel(list(pending))


def shard_count(shards: Any) -> int:
    if not 1 <= (count := small(shards, "`shards`")) <= MAX_SHARDS:
        raise InputError(f"`shards` must be from 1 to {MAX_SHARDS}")
    return count


def on_worker(settings: Settings) -> Settings:
    """By default a shard has one thread, and that thread's share of the worker's memory."""
    worker = distributed.get_worker()
    limit = worker.memory_manager.memory_limit
    memory = int(MEMORY_SHARE * limit / worker.state.nthreads) if limit else None
    return {"threads": 1, "memory": memory, **settings}
