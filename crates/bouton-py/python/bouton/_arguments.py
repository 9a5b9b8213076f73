"""Turns Python's numbers, lists and keywords into the fields of a request."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any, TypeAlias, TypedDict

from . import _native
from .errors import InputError


class Settings(TypedDict, total=False):
    """The keywords that every job takes.

    misere: whoever cannot move wins.
    engine: "auto", "reference", "theorem", "sieve", "heap", "search", "sweep", "diagram", "boxes",
        "automaton" or "quotient".
    threads: at most this many; by default every core.
    memory: at most this many bytes, or a size such as "2G"; by default 3/4 of the machine's.
    timeout: raise `UnknownError` after this many seconds.
    without: a technique to switch off, or several, to test or measure them: "symmetry", "squares",
        "summaries", "vectors", "kernels", "leaves", "move-order" or "sparse-space".
    """

    misere: bool
    engine: str
    threads: int | None
    memory: int | str | None
    timeout: float | None
    without: str | Sequence[str] | None


# The fields of a request, which the library checks.
Job: TypeAlias = dict[str, Any]


def job(settings: Settings, **fields: Any) -> Job:
    if strange := sorted(settings.keys() - Settings.__annotations__.keys()):
        raise TypeError(f"unexpected keyword argument {strange[0]!r}")
    misere, timeout = settings.get("misere", False), settings.get("timeout")
    if misere not in (False, True):
        raise InputError(f"`misere` is True or False, not {misere!r}")
    memory, without = settings.get("memory"), settings.get("without")
    if without is not None:
        is_many = isinstance(without, Iterable) and not isinstance(without, str | bytes)
        without = list(map(str, without)) if is_many else str(without)
    return {
        "misere": bool(misere),
        "engine": str(settings.get("engine", "auto")),
        "threads": bound(settings.get("threads"), "`threads`"),
        "memory": memory if isinstance(memory, str) else bound(memory, "`memory`"),
        "timeout": timeout if timeout is None or isinstance(timeout, str) else str(float(timeout)),
        "without": without,
        **fields,
    }


def bounds(**given: Any) -> dict[str, int | None]:
    return {key: bound(value, f"`{key}`") for key, value in given.items()}


# The sizes of the piles or weights that are held: {"c": 1}, or "c=1".
Fixed: TypeAlias = "Mapping[str, int] | str"


def part(min: int | None, distinct: bool, fix: Fixed | None) -> Job:
    """The fields that leave only a part of a region."""
    if isinstance(fix, Mapping):
        fix = {str(name): small(size, "a size in `fix`") for name, size in fix.items()}
    return {"min": bound(min, "`min`"), "distinct": bool(distinct), "fix": fix}


def integer(value: Any, what: str) -> int:
    """Take any kind of integer, its text, or a float that cannot have been rounded."""
    if hasattr(value, "__index__"):
        return operator.index(value)
    number: int | None
    try:
        number = int(value)
    except (TypeError, ValueError, OverflowError):
        sizes = _native.parse_sizes(value) if isinstance(value, str) else []
        number = sizes[0] if len(sizes) == 1 else None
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
        return _native.parse_sizes(values)
    if isinstance(values, Set | Mapping | bytes):
        raise InputError(f"give {what} as a list, not as {type(values).__name__}")
    is_many = isinstance(values, Iterable) and getattr(values, "ndim", 1) > 0
    return list(values) if is_many else [values]
