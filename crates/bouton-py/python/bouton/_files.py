"""Reading in chunks, and writing so that a file is whole or absent."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO, Any, TypeAlias

from . import _native

StrPath: TypeAlias = "str | os.PathLike[str]"
Readable: TypeAlias = "StrPath | IO[Any]"

CHUNK_BYTES = 1 << 16


def chunks(file: Readable) -> Iterator[bytes]:
    if isinstance(file, str | os.PathLike):
        with open(file, "rb") as opened:
            yield from chunks(opened)
    else:
        while chunk := file.read(CHUNK_BYTES):
            yield chunk.encode() if isinstance(chunk, str) else chunk


@contextmanager
def streaming(path: StrPath) -> Iterator[Path]:
    """Give a path to append to: a new file that replaces `path` if all goes well, or a pipe."""
    with closing(_native.Replacement(path)) as replacement:
        yield replacement.path() or Path(path)
        replacement.finish()


@contextmanager
def replacing(path: StrPath) -> Iterator[Path]:
    """Give an ordinary file to write and read back, which goes to `path` if all goes well."""
    with streaming(path) as draft:
        if draft != Path(path):
            yield draft
            return
        with tempfile.TemporaryDirectory() as scratch:
            yield (spool := Path(scratch, "spool"))
            with open(spool, "rb") as source, open(path, "ab") as pipe:
                shutil.copyfileobj(source, pipe)
