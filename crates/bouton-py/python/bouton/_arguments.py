"""Checks the numbers and settings that calls take."""

from __future__ import annotations

import operator
import re
from collections.abc import Iterable, Mapping, Set
from typing import Any, NamedTuple, TypedDict

from .errors import InputError


class Settings(TypedDict, total=False):
    """The keywords that every job takes.

    misere: whoever cannot move wins.
    engine: "auto", "reference", "theorem", "sieve", "heap", "search" or "sweep".
    threads: at most this many; by default every core.
    memory: at most this many bytes, or a size such as "2G"; by default 3/4 of the machine's.
    timeout: raise `UnknownError` after this many seconds.
    """

    misere: bool
    engine: str
    threads: int | None
    memory: int | str | None
    timeout: float | None


class Job(NamedTuple):
    misere: bool
    engine: str
    threads: int | None
    memory: int | None
    timeout: float | None


def job(settings: Settings) -> Job:
    if strange := sorted(settings.keys() - Job._fields):
        raise TypeError(f"unexpected keyword argument {strange[0]!r}")
    misere, timeout = settings.get("misere", False), settings.get("timeout")
    if misere not in (False, True):
        raise InputError(f"`misere` is True or False, not {misere!r}")
    if timeout is not None and (isinstance(timeout, str) or not timeout >= 0):
        raise InputError(f"`timeout` is a number of seconds, such as 30 or 0.5, not {timeout!r}")
    threads = bound(settings.get("threads"), "`threads`")
    if threads == 0:
        raise InputError("`threads` must be at least 1")
    engine = str(settings.get("engine", "auto"))
    return Job(bool(misere), engine, threads, _bytes(settings.get("memory")), timeout)


def _bytes(size: int | str | None) -> int | None:
    if not isinstance(size, str):
        return bound(size, "`memory`")
    if not (found := re.fullmatch(r"\s*(\d+\.?\d*)\s*([KMGT]?)(I?B)?\s*", size.upper())):
        raise InputError(f'`memory` is a number of bytes or a size such as "2G", not {size!r}')
    return small(int(float(found[1]) * 1024 ** "_KMGT".index(found[2] or "_")), "`memory`")


def integer(value: Any, what: str) -> int:
    """Take any kind of integer, its digits, or a float that cannot have been rounded."""
    if hasattr(value, "__index__"):
        return operator.index(value)
    try:
        number = int(value)
    except (TypeError, ValueError, OverflowError):
        number = None
    if number is None or not (isinstance(value, str) or number == value):
        raise InputError(f"{what} must be a whole number, not {value!r}")
    if hasattr(value, "as_integer_ratio") and value + 1 - value != 1:
        raise InputError(f"{what} is the float {value!r}, which may be rounded; give an int")
    return number


def whole(value: Any, what: str) -> int:
    if (number := integer(value, what)) < 0:
        raise InputError(f"{what} is negative; use a whole number from 0 up")
    return number


def small(value: Any, what: str) -> int:
    if (number := whole(value, what)) >= 1 << 63:
        raise InputError(f"{what} is too large; it must be below 2**63")
    return number


def bound(value: Any, what: str) -> int | None:
    return None if value is None else small(value, what)


def items(values: Any, what: str) -> list[Any]:
    """List the members of a sequence, the fields of a text such as "3, 6", or a lone value."""
    if isinstance(values, str):
        return values.strip("()[] ").replace(",", " ").split()
    if isinstance(values, Set | Mapping | bytes):
        raise InputError(f"give {what} as a list, not as {type(values).__name__}")
    is_many = isinstance(values, Iterable) and getattr(values, "ndim", 1) > 0
    return list(values) if is_many else [values]
