"""A census of geng's graphs, cut by its res/mod."""

from __future__ import annotations

import math
import re
from collections import Counter
from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING

from .. import _census, _native
from .._arguments import Settings, job, small
from .._files import StrPath
from .._results import Census
from ..errors import InputError
from ._geng import Solved, geng_shard
from ._levels import Levels
from ._run import on_worker, run, shard_count
from ._store import Shard, Store, has_levels, has_plain_shards, locked, merge_listings

if TYPE_CHECKING:
    from distributed import Client
    from typing_extensions import Unpack


def census(
    vertices: int,
    folder: StrPath,
    *,
    flags: str = "-c",
    edges: tuple[int, int] | None = None,
    shards: int = 100,
    levels: bool | None = None,
    output: StrPath | None = None,
    client: Client | None = None,
    **settings: Unpack[Settings],
) -> Census:
    """Solve, from every vertex, each graph that nauty's geng makes on so many vertices.

    `flags` are geng's: "-c" for connected graphs, "-c -b" for the bipartite ones among them, ""
    for all. `edges` gives the least and the most edges. With `output`, a line GRAPH6 OUTCOMES for
    each graph goes to that file, shard after shard.

    With `levels`, the graphs are taken by their number of edges, and each level is looked up in the
    one below, which is far faster than a search. That needs at most 11 vertices, the flags "-c" or
    "", and the default engine. Where it can, it is the default from 10 vertices on, unless `edges`
    asks only for the few densest graphs. A folder that holds shards already goes on in their way.

    Finished shards are kept in `folder`. `client` is a Dask client; by default this machine's cores
    are used. The limits in `Settings` apply to each shard.
    """
    words = flags.split()
    if not all(re.fullmatch(r"-[A-Za-z0-9]+", word) for word in words):
        raise InputError(f'`flags` holds only geng\'s flags, such as "-c -d2", not {flags!r}')
    if levels not in (None, False, True):
        raise InputError(f"`levels` is True, False or None, not {levels!r}")
    vertices, shards = small(vertices, "`vertices`"), shard_count(shards)
    geng = [*words, str(vertices)]
    least, most = 0, math.comb(vertices, 2)
    if edges is not None:
        least, given = (small(number, "a number of `edges`") for number in edges)
        geng.append(f"{least}:{given}")
        # To geng, 5:0 is five edges or more.
        most = most if given == 0 < least else min(most, given)
    is_listed = output is not None
    plan = Levels(vertices, bool(words), least, most, is_listed, settings)
    obstacle = plan.obstacle() if words in ([], ["-c"]) else 'the `flags` "-c" or ""'
    if levels and obstacle:
        raise InputError(f"a census by levels needs {obstacle}")
    identity = {"command": "census", "geng": " ".join(geng), "misere": job(settings)["misere"]}
    identity |= {"listing": is_listed}
    with locked(folder):
        if levels is None and not obstacle and not has_plain_shards(folder):
            levels = has_levels(folder) or plan.pays()
        if levels:
            stores = plan.run(folder, identity, shards, client)
        else:
            stores = [Store(folder, identity | {"shards": shards})]
            task = partial(_shard, geng, is_listed, settings)
            run(stores[0], task, client, lambda res: f"{res}/{shards}")
        if output is not None:
            merge_listings(stores, output)
    totals: Counter[str] = Counter()
    for store in stores:
        for result in store.results.values():
            totals.update(result)
    return Census(*_native.census_totals(totals["graphs"], totals["starts"], totals["p_starts"]))


def _shard(words: list[str], is_listed: bool, settings: Settings, res_mod: str) -> Shard:
    def solve(graphs: IO[bytes], listing: Path | None) -> Solved:
        totals = _census.census(graphs, summary=not listing, output=listing, **on_worker(settings))
        return Solved(totals.graphs, totals.to_dict())

    return geng_shard([*words, res_mod], is_listed, solve)
