"""The folder of finished shards.

A shard is a gzip file. Its first line is a JSON object with the format's version, the job, the
shard's number, the tool that cut it and its result. Any further lines are its listing.

A census by levels has a folder of shards for each number of edges. There the first line is followed
by as many binary records as its result says, and then by the listing.
"""

from __future__ import annotations

import gzip
import json
import shutil
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple

from .. import _native
from .._files import CHUNK_BYTES, StrPath, replacing, streaming
from ..errors import InputError

FORMAT = 1
RECORD_BYTES = 9


class Shard(NamedTuple):
    """What a worker sends back."""

    result: Any
    # The version of geng: two of them may split the same graphs differently.
    tool: str = ""
    gzipped_body: bytes = b""


class Store:
    """The shards of one job, which `job` describes in JSON, with their number under "shards"."""

    def __init__(self, folder: StrPath, job: dict[str, Any]) -> None:
        self.folder, self.job = Path(folder), job
        self.results: dict[int, Any] = {}
        self.tool: str | None = None
        if has_levels(folder):
            raise InputError(f"{folder} holds another job, a census by levels; use another folder")
        for path in sorted(self.folder.glob("shard-*.gz")):
            with self._opened(path) as (header, listing):
                self._admit(header)
                # The checksum is at the end.
                while listing.read(1 << 20):
                    pass

    def missing(self) -> list[int]:
        return [number for number in range(self.job["shards"]) if number not in self.results]

    def keep(self, number: int, shard: Shard) -> None:
        header = {"bouton_shard": FORMAT, "job": self.job, "number": number}
        header |= {"tool": shard.tool, "result": shard.result}
        self._admit(header)
        line = json.dumps(header).encode() + b"\n"
        with replacing(self._path(number)) as draft:
            # Gzip streams that follow each other read as one.
            draft.write_bytes(gzip.compress(line, mtime=0) + shard.gzipped_body)

    def records(self) -> Iterator[bytes]:
        for number in range(self.job["shards"]):
            with self._opened(self._path(number)) as (header, body):
                size = RECORD_BYTES * header["result"]["records"]
                for done in range(0, size, CHUNK_BYTES):
                    yield body.read(min(CHUNK_BYTES, size - done))

    def copy_listings(self, merged: IO[bytes]) -> None:
        for number in range(self.job["shards"]):
            with self._opened(self._path(number)) as (header, body):
                body.seek(body.tell() + RECORD_BYTES * header["result"].get("records", 0))
                shutil.copyfileobj(body, merged)

    def _path(self, number: int) -> Path:
        return self.folder / f"shard-{number:06}.gz"

    def _admit(self, header: dict[str, Any]) -> None:
        if self.tool not in (None, header["tool"]):
            raise InputError(
                f"shards made with {self.tool!r} and with {header['tool']!r} may overlap; "
                "install the same version on every worker"
            )
        self.tool, self.results[header["number"]] = header["tool"], header["result"]

    @contextmanager
    def _opened(self, path: Path) -> Iterator[tuple[dict[str, Any], IO[bytes] | gzip.GzipFile]]:
        damaged = InputError(f"{path} is damaged; delete it, and that shard is computed again")
        try:
            with gzip.open(path) as file:
                header = json.loads(file.readline())
                if not isinstance(header, dict) or "bouton_shard" not in header:
                    raise damaged
                if header["bouton_shard"] != FORMAT:
                    raise InputError(f"{path} is in the format of another version of Bouton")
                if header["job"] != self.job:
                    theirs = header["job"]
                    key = next(k for k in theirs | self.job if theirs.get(k) != self.job.get(k))
                    raise InputError(
                        f"{self.folder} holds shards of another job, with {key} "
                        f"{theirs.get(key)!r} and not {self.job.get(key)!r}; use another folder"
                    )
                if path != self._path(header["number"]):
                    raise damaged
                yield header, file
        except (gzip.BadGzipFile, EOFError, zlib.error, json.JSONDecodeError, UnicodeDecodeError):
            raise damaged from None


def merge_listings(stores: list[Store], output: StrPath) -> None:
    with streaming(output) as draft, open(draft, "ab") as merged:
        for store in stores:
            store.copy_listings(merged)


def has_plain_shards(folder: StrPath) -> bool:
    return any(Path(folder).glob("shard-*.gz"))


def has_levels(folder: StrPath) -> bool:
    return any(Path(folder).glob("edges-[0-9][0-9]/shard-*.gz"))


def level_store(folder: StrPath, edges: int, job: dict[str, Any]) -> Store:
    if has_plain_shards(folder):
        raise InputError(f"{folder} holds another job, which is not by levels; use another folder")
    return Store(Path(folder, f"edges-{edges:02}"), job)


@contextmanager
def locked(folder: StrPath) -> Iterator[None]:
    """Keep other runs out of `folder`."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    with closing(_native.Lock(Path(folder, ".lock"), f"the folder {folder}")):
        yield


@contextmanager
def locked_store(folder: StrPath, job: dict[str, Any]) -> Iterator[Store]:
    """Give the shards in `folder`, which no other run can use meanwhile."""
    with locked(folder):
        yield Store(folder, job)
