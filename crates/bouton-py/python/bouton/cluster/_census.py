"""A census of geng's graphs, cut by its res/mod."""

from __future__ import annotations

import gzip
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from .. import _census, _native
from .._arguments import Settings, job, small
from .._files import StrPath
from .._results import Census
from ..errors import BoutonError, InputError
from ._run import on_worker, run, shard_count
from ._store import Shard, locked_store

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
    output: StrPath | None = None,
    client: Client | None = None,
    **settings: Unpack[Settings],
) -> Census:
    """Solve, from every vertex, each graph that nauty's geng makes on so many vertices.

    `flags` are geng's: "-c" for connected graphs, "-c -b" for the bipartite ones among them, ""
    for all. `edges` gives the least and the most edges. With `output`, a line GRAPH6 OUTCOMES for
    each graph goes to that file, shard after shard.

    Finished shards are kept in `folder`. `client` is a Dask client; by default this machine's cores
    are used. The limits in `Settings` apply to each shard.
    """
    words = flags.split()
    if not all(re.fullmatch(r"-[A-Za-z0-9]+", word) for word in words):
        raise InputError(f'`flags` holds only geng\'s flags, such as "-c -d2", not {flags!r}')
    words.append(str(small(vertices, "`vertices`")))
    if edges is not None:
        least, most = (small(number, "a number of `edges`") for number in edges)
        words.append(f"{least}:{most}")
    shards, is_listed = shard_count(shards), output is not None
    identity = {"command": "census", "geng": " ".join(words), "misere": job(settings)["misere"]}
    task = partial(_shard, words, is_listed, settings)
    with locked_store(folder, identity | {"shards": shards, "listing": is_listed}) as store:
        run(store, task, client, lambda res: f"{res}/{shards}")
        if output is not None:
            store.merge_listings(output)
    totals: Counter[str] = Counter()
    for result in store.results.values():
        totals.update(result)
    return Census(*_native.census_totals(totals["graphs"], totals["starts"], totals["p_starts"]))


def _shard(words: list[str], is_listed: bool, settings: Settings, res_mod: str) -> Shard:
    if not (geng := shutil.which("nauty-geng") or shutil.which("geng")):
        raise BoutonError("a worker has neither nauty-geng nor geng on its PATH; install nauty")
    version = subprocess.run([geng, "--version"], capture_output=True, text=True).stdout.strip()
    with tempfile.TemporaryDirectory() as scratch:
        listing, notes = Path(scratch, "listing"), Path(scratch, "notes")
        command = [geng, *words, res_mod]
        with (
            open(notes, "wb") as stderr,
            subprocess.Popen(command, stdout=subprocess.PIPE, stderr=stderr) as graphs,
        ):
            assert graphs.stdout is not None
            try:
                totals = _census.census(
                    graphs.stdout,
                    summary=not is_listed,
                    output=listing if is_listed else None,
                    **on_worker(settings),
                )
            except BaseException:
                graphs.kill()
                raise
        said = notes.read_text(errors="replace").strip()
        if graphs.returncode != 0:
            kind = InputError if graphs.returncode > 0 else BoutonError
            raise kind(f"{' '.join(command)} ended with the code {graphs.returncode}: {said}")
        if not re.search(rf">Z {totals.graphs} graphs generated", said):
            raise InputError("geng must write its graphs and their number; leave out -u and -q")
        packed = gzip.compress(listing.read_bytes(), 1, mtime=0) if is_listed else b""
        return Shard(totals.to_dict(), version, packed)
