"""Turns what users give as a game into positions and regions."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from . import _native
from ._arguments import bound, items, whole
from ._graph import Graph, Reading, sketch
from ._results import Move
from .errors import InputError

if TYPE_CHECKING:
    import networkx

Game: TypeAlias = "str | os.PathLike[str] | Graph | networkx.Graph"
Sizes: TypeAlias = "int | Iterable[int]"
Weights: TypeAlias = "int | Iterable[int] | Mapping[Any, int] | str"


class Board:
    """A game, and on a graph the token's vertex."""

    def __init__(self, game: Game, start: Hashable = None, weight_key: str | None = "weight"):
        """A `weight_key` of None says that the graph's own weights are not needed."""
        self.game = _resolve(game, start, weight_key)
        self.kind, self.piles = (
            _native.kind(self.game) if isinstance(self.game, str) else ("graph", None)
        )
        self.start: str | None = None
        if start is not None:
            self.require_graph("`start`")
            self.start = str(start) if isinstance(self.game, str) else self.game._label(start)

    def require_graph(self, keyword: str) -> None:
        if self.kind != "graph":
            raise InputError(f"{self.game} is not a graph game; leave out {keyword}")

    @property
    def native(self) -> _native.Game:
        return self.game if isinstance(self.game, str) else self.game._native

    def numbers(self, values: Any) -> list[int]:
        what = "a weight" if self.kind == "graph" else "a size"
        if not (listed := items(values, "the numbers")):
            raise InputError(f"give at least one number as {what}")
        if any(value is None for value in listed):
            raise InputError(f"{what} is None; `complete` fills in the size of a pile")
        return [whole(value, what) for value in listed]

    def node(self, label: str) -> Hashable:
        return label if isinstance(self.game, str) else self.game._by_label[label]

    def named(self, fields: dict[str, Any]) -> dict[str, Any]:
        """Give back the graph's own name for the start."""
        return {**fields, "start": self.node(fields["start"])} if "start" in fields else fields

    def move(self, fields: dict[str, Any]) -> Move:
        move = Move(fields)
        if isinstance(self.game, Graph):
            move["to"] = self.node(move["to"])
            if "edge" in move and self.game.keys:
                move["key"] = self.game.keys[move["edge"] - 1]
        return move


def _resolve(game: Game, start: Hashable, weight_key: str | None) -> str | Graph:
    if isinstance(game, Graph):
        return game
    if isinstance(game, str):
        try:
            _native.kind(game)
        except InputError as error:
            if not os.path.isfile(game):
                could_be_file = ":" not in game and any(mark in game for mark in "./\\")
                raise InputError(f"there is no file {game!r}") if could_be_file else error from None
        else:
            return game
    if isinstance(game, str | os.PathLike):
        return Reading(
            weight_key=None if weight_key == "weight" else weight_key,
            reweighted=weight_key is None,
            start=None if start is None else str(start),
        ).one(game)
    if hasattr(game, "is_multigraph"):
        return Graph.from_networkx(game, weight_key)
    raise InputError(f"a game is a name, a file or a networkx graph, not {type(game).__name__}")


class Position:
    """A game with its piles, or a graph with its weights and token. The arguments are `solve`'s.

    It is a part of a sum. A notebook shows one on a graph as a picture.
    """

    def __init__(
        self,
        game: Game,
        position: Sizes | None = None,
        *,
        start: Hashable = None,
        weights: Weights | None = None,
    ) -> None:
        names_attribute = isinstance(weights, str) and any(map(str.isalpha, weights))
        if names_attribute and not isinstance(game, Graph):
            board = Board(game, start, str(weights))
            weights = None if isinstance(board.game, Graph) else weights
        else:
            board = Board(game, start, "weight" if weights is None else None)
        if weights is not None:
            board.require_graph("`weights`")
        if isinstance(weights, Mapping) and isinstance(board.game, Graph):
            board.game, weights = board.game._reweighted(weights), None
        if board.kind == "graph" and position is not None:
            raise InputError("a graph game has no piles; give `start` and `weights` by keyword")
        if board.kind != "graph" and position is None:
            raise InputError(f"give the sizes of the {board.kind}, as in solve({game!r}, [3, 6])")
        given = weights if position is None else position
        self._board = board
        self._numbers = [] if given is None else board.numbers(given)

    @property
    def _native(self) -> _native.Position:
        return self._board.native, self._numbers, self._board.start

    def __repr__(self) -> str:
        board = self._board
        keyword = "weights=" if board.kind == "graph" else ""
        numbers = f", {keyword}{self._numbers}" if self._numbers else ""
        start = "" if board.start is None else f", start={board.node(board.start)!r}"
        return f"Position({board.game!r}{numbers}{start})"

    def _repr_svg_(self) -> str | None:
        return sketch(self._native)


class Region(NamedTuple):
    game: _native.Game
    piles: int | None
    max: int | None
    max_sum: int | None
    start: str | None


def region(
    board: Board,
    piles: int | None,
    max: int | None,
    max_sum: int | None = None,
    max_weight: int | None = None,
) -> Region:
    if max_weight is not None:
        board.require_graph("`max_weight`")
        if max is not None:
            raise InputError("give `max_weight` or `max`, not both")
    most = bound(max, "`max`") if max_weight is None else bound(max_weight, "`max_weight`")
    total = bound(max_sum, "`max_sum`")
    return Region(board.native, bound(piles, "`piles`"), most, total, board.start)
