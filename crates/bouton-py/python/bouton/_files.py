"""Reading in chunks, and writing so that a file is whole or absent."""

from __future__ import annotations

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, TypeAlias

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
def replacing(path: StrPath) -> Iterator[Path]:
    """Give a path to write to, whose file takes the place of `path` if all goes well."""
    target = Path(path)
    if target.exists() and not target.is_file():
        # A device or a pipe must stay what it is.
        yield target
        return
    target = target.resolve()
    draft = target.with_name(f".bouton-{uuid.uuid4().hex}.tmp")
    try:
        draft.touch()
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    try:
        yield draft
        with open(draft, "ab") as written:
            os.fsync(written.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
