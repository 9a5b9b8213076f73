"""One question, asked of many rules."""

from __future__ import annotations

import hashlib
import inspect
import json
import operator
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from .. import _native, _results
from .._arguments import Settings
from .._files import StrPath
from .._regions import count
from .._study import check, compare, guess_rule, period, place
from ..errors import InputError, UnknownError
from ._run import on_worker, run, shard_count
from ._store import Shard, locked_store

if TYPE_CHECKING:
    from distributed import Client

T = TypeVar("T")

_QUESTIONS: list[Callable[..., Any]] = [check, compare, count, guess_rule, period, place]


def sweep(
    question: Callable[..., T],
    rules: Iterable[str],
    folder: StrPath,
    *,
    shards: int = 100,
    client: Client | None = None,
    **keywords: Any,
) -> dict[str, T | UnknownError]:
    """Give `question(rule, **keywords)` for each rule, or the `UnknownError` that it raised.

    `question` is Bouton's `check`, `compare`, `count`, `guess_rule`, `period` or `place`, and a
    rule is the name of a game. Finished shards are kept in `folder`. `client` is a Dask client; by
    default this machine's cores are used. The limits in `Settings` apply to each rule.
    """
    if question not in _QUESTIONS:
        names = ", ".join(known.__name__ for known in _QUESTIONS)
        raise InputError(f"the question must be one of Bouton's {names}")
    inspect.signature(question).bind("game", **keywords)
    if isinstance(rules, str):
        raise InputError("give the rules as a list of names")
    # Sorted, so that the same rules in another order are the same job.
    asked = list(rules)
    games = sorted(set(asked))
    for game in games:
        _native.kind(game)
    shards = min(shard_count(shards), len(games))
    try:
        keywords = json.loads(json.dumps(keywords, default=operator.index))
    except TypeError:
        raise InputError("the keywords of a sweep must be numbers or text") from None
    digest = hashlib.sha256(json.dumps(games).encode()).hexdigest()
    identity = {"command": question.__name__, "rules": digest, "shards": shards, **keywords}
    for changes_no_answer in ("threads", "without"):
        identity.pop(changes_no_answer, None)
    with locked_store(folder, identity) as store:
        task = partial(_shard, question, keywords)
        run(store, task, client, lambda number: games[number::shards])
    found = {game: kept for shard in store.results.values() for game, kept in shard.items()}
    return {game: _restored(found[game]) for game in asked}


def _shard(question: Callable[..., Any], keywords: Settings, games: list[str]) -> Shard:
    kept: dict[str, Any] = {}
    for game in games:
        try:
            result = question(game, **on_worker(keywords))
        except UnknownError as unknown:
            kept[game] = {"unknown": str(unknown)}
        except InputError as error:
            raise InputError(f"{game}: {error}") from None
        else:
            kept[game] = _stored(result)
    return Shard(kept)


def _stored(result: Any) -> dict[str, Any]:
    if isinstance(result, _results.Result):
        return {"class": type(result).__name__, "fields": result.to_dict(), "text": str(result)}
    return {"value": result}


def _restored(kept: dict[str, Any]) -> Any:
    if "class" in kept:
        return getattr(_results, kept["class"])(kept["fields"], kept["text"])
    return UnknownError(kept["unknown"]) if "unknown" in kept else kept["value"]
