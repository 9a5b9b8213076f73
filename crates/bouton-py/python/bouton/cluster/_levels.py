"""A census by levels of edges, each cut by geng's res/mod and answered from the level below."""

from __future__ import annotations

import itertools
import math
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import numpy
from numpy.typing import NDArray

from .. import _native
from .._arguments import Settings, job
from .._files import StrPath, chunks
from .._graph import log
from ..errors import UnknownError
from ._geng import Solved, geng_shard
from ._run import MEMORY_SHARE, collect, local_client, on_worker, send
from ._store import RECORD_BYTES, Shard, Store, level_store

if TYPE_CHECKING:
    from distributed import Client

MAX_VERTICES = 11

# Smaller graphs are searched in less time than their levels take to send.
PAYS_FROM_VERTICES = 10

# A dense graph takes at least so many times as long to search as to look up.
SEARCH_COST = 10_000

Table = NDArray[numpy.uint8]


@dataclass(frozen=True)
class Levels:
    """All graphs with up to `most` edges are solved, and those from `least` on are counted."""

    vertices: int
    connected_only: bool
    least: int
    most: int
    is_listed: bool
    settings: Settings

    def obstacle(self) -> str | None:
        """Say what a census by levels needs and this one lacks."""
        if not 1 <= self.vertices <= MAX_VERTICES:
            return f"from 1 to {MAX_VERTICES} vertices"
        if self.most < max(self.least, self.vertices - 1 if self.connected_only else 0):
            return "`edges` that some graph has"
        if job(self.settings)["engine"].lower() != "auto":
            return "the default `engine`"
        return None

    def pays(self) -> bool:
        """Say whether a search of the graphs that count would take longer."""
        sizes = self._sizes()
        searched = SEARCH_COST * sum(sizes[self.least :])
        return self.vertices >= PAYS_FROM_VERTICES and searched > sum(sizes)

    def _sizes(self) -> list[int]:
        # Labelled graphs are spread over the levels much as the classes are.
        return [math.comb(math.comb(self.vertices, 2), edges) for edges in range(self.most + 1)]

    def run(
        self, folder: StrPath, identity: dict[str, Any], shards: int, client: Client | None
    ) -> list[Store]:
        """Compute the shards that `folder` lacks, and give the levels that count."""
        sizes = self._sizes()
        stores: list[Store] = []
        with ExitStack() as cleanup:
            for edges, size in enumerate(sizes):
                share = -(-shards * size // sum(sizes))
                level = {"all_shards": shards, "edges": edges, "shards": share}
                store = level_store(folder, edges, identity | level)
                if store.missing():
                    log.info("level %d of %d edges", edges, self.most)
                    if client is None:
                        client = cleanup.enter_context(local_client())
                    store.folder.mkdir(exist_ok=True)
                    self._finish(store, _table(stores[-1] if stores else None), client)
                stores.append(store)
        return stores[self.least :]

    def _finish(self, store: Store, below: Table, client: Client) -> None:
        _check_room(below, client)
        table = send(below, client)
        # Left to itself, Dask would put a few shards all beside the first copy of the table.
        threads = [worker for worker, count in client.nthreads().items() for _ in range(count)]
        places = itertools.cycle(
            [{"workers": w, "allow_other_workers": True} for w in threads] or [{}]
        )
        task, mod = partial(_shard, self, store.job["edges"]), store.job["shards"]
        pending = {
            client.submit(task, f"{res}/{mod}", table, pure=False, **next(places)): res
            for res in store.missing()
        }
        try:
            collect(store, client, pending)
        finally:
            table.release()


def _table(level: Store | None) -> Table:
    if level is None:
        return numpy.zeros(0, numpy.uint8)
    count = sum(result["records"] for result in level.results.values())
    return _native.level_table(job({}), level.records(), count)


def _check_room(table: Table, client: Client) -> None:
    """A worker that is too small would be paused or killed, again and again."""
    for worker in client.scheduler_info()["workers"].values():
        if (limit := worker["memory_limit"]) and table.nbytes > MEMORY_SHARE * limit:
            raise UnknownError(
                f"a level's table takes {table.nbytes >> 20} MiB, which is too much for a worker "
                f"with {limit >> 20} MiB; use fewer workers with more threads, which share it"
            )


def _shard(levels: Levels, edges: int, res_mod: str, below: Table) -> Shard:
    def solve(graphs: IO[bytes], listing: Path | None) -> Solved:
        work = job(on_worker(levels.settings))
        (totals, _), records = _native.census_level(
            work, chunks(graphs), below, levels.connected_only, listing
        )
        count = len(records) // RECORD_BYTES
        return Solved(count, totals | {"records": count}, records)

    words = [str(levels.vertices), f"{edges}:{edges}", res_mod]
    return geng_shard(words, levels.is_listed and edges >= levels.least, solve)
