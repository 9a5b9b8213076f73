"""Games that a Python function states."""

import _thread
import functools
import itertools
import pickle
import threading
from collections import Counter

import pytest

import bouton
from bouton import InputError, Parts, Ruleset, UnknownError


def unequal_parts(heap):
    def splits(rest, least):
        if rest == 0:
            yield ()
        for part in range(least, rest + 1):
            yield from ((part, *more) for more in splits(rest - part, part + 1))

    return [Parts(*parts) for parts in splits(heap, 1) if len(parts) > 1]


def wythoff(position):
    a, b = position
    yield from ((left, b) for left in range(a))
    yield from ((a, left) for left in range(b))
    yield from ((a - k, b - k) for k in range(1, min(a, b) + 1))


def chomp(rows):
    for row, length in enumerate(rows):
        for left in range(row == 0, length):
            yield rows[:row] + tuple(min(n, left) for n in rows[row:] if left)


def counted(options):
    calls = Counter()

    def counting(position):
        calls[position] += 1
        return options(position)

    return Ruleset(counting), calls


def test_unequal_parts_has_its_values():
    game = Ruleset(unequal_parts)
    values = [bouton.solve(game, heap, grundy=True).grundy for heap in range(14)]
    assert values == [0, 0, 0, 1, 0, 2, 3, 4, 0, 5, 6, 7, 8, 9]
    answer = bouton.solve(game, Parts(3, 5), all_moves=True)
    assert (answer.position, answer.moves) == (Parts(3, 5), [{"to": Parts(3, 2, 3)}])
    assert "unequal_parts at 3 + 5" in str(answer)
    assert pickle.loads(pickle.dumps(answer)) == answer
    assert bouton.solve(game, Parts()).outcome == "P"
    for heap in range(12):
        fast, plain = (
            bouton.solve(game, heap, misere=True, grundy=True, engine=engine).grundy
            for engine in ("auto", "reference")
        )
        assert fast == plain


@pytest.mark.parametrize("misere", [False, True])
def test_a_ruleset_stands_wherever_a_name_does(misere):
    def answers(game):
        region = {"piles": 2, "max": 12, "misere": misere}
        parts = [(game, (2, 5)), ("kayles", [4]), (game, [3, 3])]
        return [
            bouton.p_positions(game, **region, sorted=True).tolist(),
            bouton.table(game, **region).tolist(),
            bouton.count(game, **region, by="sum"),
            bouton.check(game, "P => a < 7", **region).counterexample,
            bouton.compare(game, "nim", **region).jaccard,
            bouton.place(game, **region).faces,
            bouton.guess_rule(game, 2, 60, misere=misere).formula,
            bouton.plot(game, **region).to_svg().count("<"),
            list(bouton.complete(game, [None, 4], misere=misere).position),
            [one.outcome for one in bouton.solve_many(game, [(1, 2), (2, 2)], misere=misere)],
            [
                (move.part, list(move.to))
                for move in bouton.solve_sum(parts, all_moves=True, misere=misere).moves
            ],
        ]

    assert answers(Ruleset(wythoff)) == answers("wythoff")


def test_a_position_is_any_hashable_value():
    def pairs(word):
        return [
            word[:at] + "--" + word[at + 2 :] for at in range(len(word)) if word[at:][:2] == "++"
        ]

    assert bouton.solve(Ruleset(pairs), "++++").moves == [{"to": "+--+"}]
    subsets = Ruleset(lambda members: [members - {member} for member in members])
    assert bouton.solve(subsets, frozenset({"x"})).moves[0].to == frozenset()
    shorter = Ruleset(lambda items: [items[:-1]] if items else [])
    for start in [(-1, "a", 2**70), (1, 2, 3)]:
        assert bouton.solve(shorter, start).moves[0].to == start[:2]
    assert bouton.solve(shorter, (5,)).moves[0].to == ()
    with pytest.raises(InputError, match="hashable"):
        bouton.solve(Ruleset(lambda n: [[n]]), 1)
    with pytest.raises(InputError, match="one option"):
        bouton.solve(Ruleset(lambda n: Parts(0, 0) if n else []), 1)


def test_the_function_is_called_once_and_for_few_positions():
    game, calls = counted(chomp)
    assert bouton.solve(game, (6,) * 5, grundy=True).grundy == 21
    assert max(calls.values()) == 1
    calls.clear()
    bouton.solve_sum([(game, (4, 4, 4)), (game, (4, 4, 3))], grundy=True, misere=True)
    assert max(calls.values()) == 1

    @functools.cache
    def value(rows):
        seen = {value(option) for option in chomp(rows)}
        return next(n for n in itertools.count() if n not in seen)

    calls.clear()
    assert (bouton.solve(game, (7,) * 6).outcome, value((7,) * 6) > 0) == ("N", True)
    assert 2 * len(calls) < value.cache_info().currsize


def test_play_may_be_deep_but_not_circular():
    assert bouton.solve(Ruleset(lambda n: [n - 1] if n else []), 100_001).moves == [{"to": 100_000}]
    with pytest.raises(InputError, match="'b' -> 'c' -> 'b'"):
        bouton.solve(Ruleset({"a": "b", "b": "c", "c": "b"}.get), "a")


@pytest.mark.parametrize("raised", [ZeroDivisionError("mine"), OSError(2, "mine"), SystemExit(4)])
def test_exceptions_come_through_unchanged(raised):
    def failing(position):
        raise raised
        yield

    game = Ruleset(failing)
    for ask in [
        lambda: bouton.solve(game, 1),
        lambda: bouton.table(game, 1, 3),
        lambda: bouton.solve_sum([(game, 1), ("nim", [1])]),
    ]:
        with pytest.raises(type(raised)) as caught:
            ask()
        assert caught.value is raised


@pytest.mark.parametrize(
    "options", [lambda n: [n + 1], lambda n: [f"{n}"[-9:] + "x", object()], itertools.count]
)
def test_limits_and_ctrl_c_end_an_endless_game(options):
    game = Ruleset(options)
    with pytest.raises(UnknownError, match=r"4\.0 MiB.*`memory`"):
        bouton.solve(game, 1, memory="4M")
    with pytest.raises(UnknownError, match="`timeout`"):
        bouton.solve(game, 1, timeout=0.1)
    threading.Timer(0.1, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        bouton.solve(game, 1, timeout=60)


def test_a_built_in_ruleset_needs_no_python():
    answer = bouton.solve("chomp:5x6", grundy=True)
    assert (answer.position, answer.grundy, answer.evidence) == ([6] * 5, 21, "proved")
    assert bouton.table("chomp", 2, 2).tolist() == [[-1, -1, -1], [0, 1, -1], [1, 0, 2]]
    assert bouton.plot("chomp:3x4").title == "chomp:3x4: N"
