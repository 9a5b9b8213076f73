"""Games that a Python function states."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from typing import Any

from .errors import InputError


class Parts(tuple[Hashable, ...]):
    """A position that has fallen into independent parts. Each move is made in one of them.

    With no part, the game is over.
    """

    __slots__ = ()

    def __new__(cls, *parts: Hashable) -> Parts:
        """Take the parts. Those of a part that is itself `Parts` stand in its place."""
        nested = (part if isinstance(part, Parts) else [part] for part in parts)
        return super().__new__(cls, [part for group in nested for part in group])

    def __getnewargs__(self) -> tuple[Any, ...]:
        return tuple(self)

    def __repr__(self) -> str:
        return f"Parts({', '.join(map(repr, self))})"


class Ruleset:
    """A game that is given by its options. It can stand wherever the name of a game can.

    `options(position)` yields the positions after one move. A position is any hashable value, or
    `Parts`. Lists, counts and tables pass it tuples of integers. Within one job it is called at
    most once for a position while memory lasts, and what it raises reaches the caller.

    >>> import bouton
    >>> halve_or_one = Ruleset(lambda n: {n - 1, n // 2} if n else [])
    >>> bouton.solve(halve_or_one, 10**4).outcome
    'N'
    """

    def __init__(self, options: Callable[[Any], Iterable[Hashable]], name: str | None = None):
        """Answers call the game `name`, by default the function's."""
        if not callable(options):
            raise InputError(f"`options` is a function of a position, not {options!r}")
        own = getattr(options, "__name__", "")
        self.options = options
        self.name = str(name or (own if own.isidentifier() else "ruleset"))

    def __repr__(self) -> str:
        return f"<Ruleset {self.name}>"
