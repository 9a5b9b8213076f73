"""Solving positions, and proving the answers."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from ._arguments import Settings, items, job, whole
from ._files import Readable, StrPath, chunks, replacing
from ._graph import game_fields, sketch
from ._position import Board, Game, Position, Sizes, Weights
from ._results import Move, Outcome, Result, SumAnswer, Verdict
from ._ruleset import Ruleset
from .errors import InputError, UnknownError

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Answer(Result):
    """Who wins a position, how, and by which method that is known.

    `outcome` is "P" if the player to move loses, and "N" if that player wins. `grundy` may be None
    unless it was asked for. Piles and heaps have a `position`, and graphs a `start`.
    """

    game: str
    position: Any = None
    start: Hashable = None
    play: str
    outcome: Outcome
    grundy: int | None
    moves: list[Move]
    line: list[Move] | None = None
    genus: str | None = None
    tame: bool | None = None
    method: str

    def __init__(self, report: _native.Report, board: Board, weights: list[int] | None) -> None:
        fields, text = report
        moves = {key: list(map(board.move, fields[key])) for key in {"moves", "line"} & set(fields)}
        super().__init__(board.named(fields) | moves, text)
        # A `Ruleset` is left out, so that the answer can be pickled.
        numbers = list(fields.get("position", weights or []))
        self._position = None if board.rules else (board.native, numbers, fields.get("start"))

    def _request(self) -> dict[str, Any]:
        if self._position is None:
            raise UnknownError("no certificate, since the checker cannot read a Python function")
        game, numbers, start = self._position
        key = "position" if "position" in self._fields else "weights"
        return {**game_fields(game, start), key: numbers}

    def write_certificate(self, path: StrPath, **settings: Unpack[Settings]) -> None:
        """Write a proof of the outcome, and keep it only if `verify` accepts it."""
        settings["misere"] = self.play != "normal"
        with certifying(path, settings) as draft:
            _native.write_certificate(job(settings, **self._request()), draft)

    def _repr_html_(self) -> str | None:
        picture = sketch(self._request()) if "position" not in self._fields else None
        return picture and f"<pre>{escape(self._text)}</pre>{picture}"


class Options(Answer):
    """An answer with each option: where it leads, its weight, and the amounts that win on it.

    `isomorphic` and `identical` group the vertices that a symmetry of the graph exchanges, without
    and with regard to the weights.
    """

    options: list[Move]
    isomorphic: list[list[Hashable]]
    identical: list[list[Hashable]]

    def __init__(self, report: _native.Report, board: Board, weights: list[int] | None) -> None:
        fields, text = report
        named: dict[str, Any] = {"options": [board.move(option) for option in fields["options"]]}
        for groups in ("isomorphic", "identical"):
            named[groups] = [[board.node(label) for label in group] for group in fields[groups]]
        super().__init__((fields | named, text), board, weights)


def solve(
    game: Game,
    position: Sizes | None = None,
    *,
    start: Hashable = None,
    weights: Weights | None = None,
    directed: bool = False,
    misere: bool = False,
    grundy: bool = False,
    all_moves: bool = False,
    brief: bool = False,
    line: bool = False,
    genus: bool = False,
    trust_guess: bool = False,
    engine: str = "auto",
    threads: int | None = None,
    memory: int | str | None = None,
    timeout: float | None = None,
    without: str | Sequence[str] | None = None,
) -> Answer:
    """Say who wins a position, with a winning move and the method.

    `game` is a name such as "wythoff", "octal:0.137" or "hypercube:4", a networkx graph, a `Graph`,
    a `Ruleset` or a file. `position` holds the sizes of the piles or heaps.

    On a graph `start` is the token's vertex, by default the first. `weights` is one weight for all
    edges, a list in the order of the edges, a dict by edge, or the name of an attribute. By
    default it is the attribute "weight", or else 1. With `directed` the token follows the arcs of a
    `DiGraph` or a file. `on_graph` gives the other games on a graph.

    `grundy` adds the Grundy value, and `all_moves` every winning move. With `brief` the answer
    prints as P or N and the value alone. `line` adds a whole game of best play. `trust_guess`
    allows a guessed formula for huge heaps, which `evidence` then says. `genus` adds
    Conway's genus, and whether the position is `tame`. `Settings` has the rest.

    >>> solve("cycle:4", weights=[2, 5, 3, 2], start=1).outcome
    'P'
    """
    asked = Position(game, position, start=start, weights=weights, directed=directed)
    settings = Settings(
        misere=misere,
        engine=engine,
        threads=threads,
        memory=memory,
        timeout=timeout,
        without=without,
    )
    work = job(settings, **asked._fields(), grundy=bool(grundy), all_moves=bool(all_moves))
    work |= {"line": bool(line), "genus": bool(genus), "trust_guess": bool(trust_guess)}
    [report] = _native.solve(work, [None], bool(brief))
    assert report is not None
    return Answer(report, asked._board, asked._weights)


def solve_many(
    game: Game,
    positions: Iterable[Sizes],
    *,
    start: Hashable = None,
    grundy: bool = False,
    all_moves: bool = False,
    brief: bool = False,
    line: bool = False,
    genus: bool = False,
    trust_guess: bool = False,
    cases: bool = False,
    directed: bool = False,
    **settings: Unpack[Settings],
) -> list[Answer]:
    """Solve many positions of one game in one job: lists of sizes, or on a graph of weights.

    With `cases`, `positions` is a text in the layout of contests: the number of cases, then each
    case's piles, after their number unless the rule fixes it.

    >>> solve_many("nim", "2\\n2 6 6\\n3 1 2 4", cases=True, brief=True)
    [P, N]
    >>> [answer.outcome for answer in solve_many("nim", [[1, 2, 3], [1, 2, 4]])]
    ['P', 'N']
    """
    board = Board(game, start, None, directed)
    if cases:
        text = positions if isinstance(positions, str) else "\n".join(map(str, positions))
        rows = list(map(board.row, _native.read_cases(job(settings, **board.fields), text)))
    else:
        rows = list(map(board.row, positions))
    work = job(settings, **board.fields, grundy=bool(grundy), all_moves=bool(all_moves))
    work |= {"line": bool(line), "genus": bool(genus), "trust_guess": bool(trust_guess)}
    reports = zip(_native.solve(work, rows, bool(brief)), rows, strict=True)
    return [Answer(report, board, row) for report, row in reports if report]


def complete(
    game: str | Ruleset, position: Iterable[int | None], **settings: Unpack[Settings]
) -> Answer | None:
    """Fill in the pile that is given as None, so that the position is P. None if no size does.

    >>> complete("wythoff", [3, None]).position
    [3, 5]
    """
    board = Board(game)
    sizes = [
        None if size is None or size == "_" else whole(size, "a size")
        for size in items(position, "the sizes")
    ]
    if None not in sizes:
        raise InputError("give None for the pile to fill in")
    [report] = _native.solve(job(settings, **board.fields), [sizes], False)
    return None if report is None else Answer(report, board, None)


def solve_all_starts(
    game: Game,
    *,
    weights: Weights | None = None,
    directed: bool = False,
    grundy: bool = False,
    all_moves: bool = False,
    genus: bool = False,
    **settings: Unpack[Settings],
) -> dict[Hashable, Answer]:
    """Solve a graph from every vertex.

    >>> {start: answer.outcome for start, answer in solve_all_starts("path:3").items()}
    {'0': 'P', '1': 'N', '2': 'P'}
    """
    asked = Position(game, weights=weights, directed=directed)
    work = job(settings, **asked._fields(), grundy=bool(grundy), all_moves=bool(all_moves))
    reports = _native.solve_all_starts(work | {"genus": bool(genus)})
    answers = (Answer(report, asked._board, asked._weights) for report in reports)
    return {answer.start: answer for answer in answers}


def solve_options(
    game: Game,
    *,
    start: Hashable = None,
    weights: Weights | None = None,
    grundy: bool = False,
    **settings: Unpack[Settings],
) -> Options:
    """Solve a graph, and say for each edge at the token which amounts win when taken from it."""
    asked = Position(game, start=start, weights=weights)
    [report] = _native.solve_options(job(settings, **asked._fields(), grundy=bool(grundy)))
    return Options(report, asked._board, asked._weights)


def solve_sum(
    parts: Iterable[Position | tuple[Game, Sizes] | Game],
    *,
    grundy: bool = False,
    all_moves: bool = False,
    trust_guess: bool = False,
    **settings: Unpack[Settings],
) -> SumAnswer:
    """Solve games played side by side. A part is a `Position`, a pair (game, sizes), or a graph.

    >>> solve_sum([("nim", [3]), ("wythoff", [0, 1])]).moves
    [{'to': [1], 'part': 1}]
    """
    positions = [_part(part) for part in parts]
    # The parts of one `Ruleset` share its calls.
    shared = {part._board.game: part._board for part in positions if part._board.rules}
    boards = [shared[part._board.game] if part._board.rules else part._board for part in positions]
    work = job(settings, grundy=bool(grundy), all_moves=bool(all_moves))
    work["trust_guess"] = bool(trust_guess)
    fields, text = _native.solve_sum(work, list(map(Position._fields, positions, boards)))
    fields["parts"] = list(map(Board.named, boards, fields["parts"]))
    fields["moves"] = [boards[move["part"] - 1].move(move) for move in fields["moves"]]
    return SumAnswer(fields, text)


def _part(part: Any) -> Position:
    if isinstance(part, Position):
        return part
    is_pair = isinstance(part, tuple | list) and len(part) == 2
    return Position(*part) if is_pair else Position(part)


def verify(certificate: Readable, **settings: Unpack[Settings]) -> Verdict:
    """Check a certificate file, with code that shares nothing with the solver."""
    return Verdict(*_native.verify(job(settings), chunks(certificate)))


@contextmanager
def certifying(path: StrPath, settings: Settings) -> Iterator[Path]:
    """Give a file to write a certificate to, which goes to `path` if the checker accepts it."""
    with replacing(path) as draft:
        yield draft
        if not (verdict := verify(draft, **settings)):
            raise UnknownError(f"no certificate, since the checker says: {verdict}")
