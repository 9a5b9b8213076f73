"""Runs nauty's generator on a worker."""

from __future__ import annotations

import gzip
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any, NamedTuple

from ..errors import BoutonError, InputError
from ._store import Shard


class Solved(NamedTuple):
    """What was made of geng's graphs."""

    graphs_read: int
    result: dict[str, Any]
    records: bytes = b""


def geng_shard(
    words: list[str], is_listed: bool, solve: Callable[[IO[bytes], Path | None], Solved]
) -> Shard:
    """Give `solve` the graphs of geng with these arguments, and a file for any listing."""
    if not (geng := shutil.which("nauty-geng") or shutil.which("geng")):
        raise BoutonError("a worker has neither nauty-geng nor geng on its PATH; install nauty")
    version = subprocess.run([geng, "--version"], capture_output=True, text=True).stdout.strip()
    with tempfile.TemporaryDirectory() as scratch:
        listing, notes = Path(scratch, "listing"), Path(scratch, "notes")
        command = [geng, *words]
        with (
            open(notes, "wb") as stderr,
            subprocess.Popen(command, stdout=subprocess.PIPE, stderr=stderr) as graphs,
        ):
            assert graphs.stdout is not None
            try:
                solved = solve(graphs.stdout, listing if is_listed else None)
            except BaseException:
                graphs.kill()
                raise
        said = notes.read_text(errors="replace").strip()
        if graphs.returncode != 0:
            kind = InputError if graphs.returncode > 0 else BoutonError
            raise kind(f"{' '.join(command)} ended with the code {graphs.returncode}: {said}")
        if not re.search(rf">Z {solved.graphs_read} graphs generated", said):
            raise InputError("geng must write its graphs and their number; leave out -u and -q")
        parts = (solved.records, listing.read_bytes() if is_listed else b"")
        packed = b"".join(gzip.compress(part, 1, mtime=0) for part in parts if part)
        return Shard(solved.result, version, packed)
