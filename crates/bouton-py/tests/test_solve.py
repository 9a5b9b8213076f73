import functools
import operator
import pickle
import random

import networkx as nx
import numpy as np
import pytest

import bouton
from bouton import InputError


def test_an_answer_has_the_fields_and_the_words_of_the_command_line():
    answer = bouton.solve("wythoff", (3, 6), grundy=True)
    assert (answer.outcome, answer.grundy, answer.position) == ("N", 1, [3, 6])
    assert answer.moves == [{"to": [3, 5]}]
    assert answer.moves[0].to == [3, 5]
    assert answer.method in str(answer)
    assert pickle.loads(pickle.dumps(answer)) == answer


@pytest.mark.parametrize(
    "position", [[3, 6], np.array([3, 6]), (np.uint8(3), 6.0), "3 6", "(3, 6)", range(3, 7, 3)]
)
def test_sizes_come_in_any_usual_form(position):
    assert bouton.solve("wythoff", position).position == [3, 6]


def test_integers_are_exact_at_any_size():
    assert bouton.solve("wythoff", [165580140, 267914295]).outcome == "P"
    piles = [7**9000, 3**9000 + 1, 2**64]
    answer = bouton.solve("nim", piles, grundy=True)
    assert answer.grundy == functools.reduce(operator.xor, piles)
    assert functools.reduce(operator.xor, answer.moves[0].to) == 0


def test_misere_play_every_move_and_one_heap():
    assert bouton.solve("nim", [1, 1], misere=True).outcome == "N"
    assert len(bouton.solve("nim", [3, 5, 7], all_moves=True).moves) == 3
    assert bouton.solve("subtract:2,3", 4).moves == [{"to": [1]}]


def test_completing():
    assert bouton.complete("cookie-monster", [1, None, 1]).position == [1, 4, 1]
    assert bouton.complete("subtract:1", [None, 1], misere=True).outcome == "P"
    assert bouton.complete("subset:1", [1, None]) is None


@pytest.mark.parametrize("without", ["kernels", "kernels,leaves", ("vectors", "move-order"), []])
def test_techniques_are_switched_off_by_name(without):
    assert bouton.solve("petersen", without=without).outcome == bouton.solve("petersen").outcome
    assert bouton.count("wythoff", max=50, without=without) == bouton.count("wythoff", max=50)


def test_many_positions():
    rows = bouton.p_positions("cookie-monster", max=12)
    assert {answer.outcome for answer in bouton.solve_many("cookie-monster", rows)} == {"P"}
    answers = bouton.solve_many("cycle:4", [[1, 1, 1, 1], [2, 1, 1, 1]])
    assert [answer.outcome for answer in answers] == ["P", "N"]


@pytest.mark.parametrize(
    ("arguments", "keywords", "cause"),
    [
        (("wytoff", [1, 2]), {}, "wythoff"),
        (("wythoff", [1, 2, 3]), {}, "2 piles"),
        (("nim",), {}, "give the sizes"),
        (("nim", []), {}, "at least one"),
        (("nim", [-1]), {}, "negative"),
        (("nim", [1.5]), {}, "whole number"),
        (("nim", [float("nan")]), {}, "whole number"),
        (("nim", [1e30]), {}, "rounded"),
        (("nim", [np.float32(2**25)]), {}, "rounded"),
        (("nim", [1, None]), {}, "complete"),
        (("nim", {1, 2}), {}, "as a list"),
        (("nim", [1]), {"start": 0}, "not a graph game"),
        (("nim", [1]), {"weights": 2}, "not a graph game"),
        (("nim", [1]), {"memory": "lots"}, "2G"),
        (("nim", [1]), {"timeout": -1}, "seconds"),
        (("nim", [1]), {"threads": 0}, "at least 1"),
        (("nim", [1]), {"without": ["leaves", "luck"]}, "no technique 'luck'.*sparse-space"),
        (("nim", [1]), {"without": 3}, "no technique '3'"),
        (("nim", [1]), {"misere": "no"}, "True or False"),
        (("nim", [1]), {"engine": "fast"}, "sieve"),
        (("cycle:4", [1]), {}, "no piles"),
        (("cycle:4",), {"weights": [1, 2]}, "4 edges"),
        (("absent.gml",), {}, "no file"),
        ((42,), {}, "a game is"),
        ((nx.Graph(),), {}, "no vertex"),
        ((nx.DiGraph([(0, 1)]),), {}, "to_undirected"),
        ((nx.path_graph(3),), {"start": "0"}, "no vertex '0'"),
        ((nx.path_graph(3),), {"start": [0]}, "no vertex"),
        ((nx.path_graph(3),), {"weights": "cost"}, "no edge has"),
        ((nx.path_graph(3),), {"weights": {(0, 1): 2}}, r"\(1, 2\)"),
        ((nx.Graph([(0, 1, {"weight": 2}), (1, 2)]),), {}, "though others do"),
        ((nx.Graph([(0, 1, {"weight": 0.5})]),), {}, r"edge \(0, 1\)"),
    ],
)
def test_bad_input_names_its_cause(arguments, keywords, cause):
    with pytest.raises(InputError, match=cause):
        bouton.solve(*arguments, **keywords)


class Faceless:
    def __repr__(self):
        return "node"


@pytest.mark.parametrize(
    "nodes",
    [
        [(0, 0), (0, 1), (1, 1), (1, 0)],
        [1, "1", frozenset({1}), 1.5],
        [Faceless() for _ in range(4)],
        ["", "\n", "\ud800", "<b>"],
    ],
)
def test_any_names_come_back(nodes):
    graph = nx.path_graph(nodes)
    answer = bouton.solve(graph)
    assert answer.start is nodes[0]
    assert answer.moves[0].to is nodes[1]
    assert bouton.solve(graph, start=nodes[3]).moves[0].to is nodes[2]
    assert list(bouton.solve_all_starts(graph)) == nodes
    assert bouton.solve_options(graph, start=nodes[1]).isomorphic == [[nodes[0]], [nodes[2]]]


def value_by_definition(edges, token, misere):
    @functools.cache
    def value(weights, at):
        seen = {
            value((*weights[:place], left, *weights[place + 1 :]), v if at == u else u)
            for place, (u, v, _) in enumerate(edges)
            if at in (u, v)
            for left in range(weights[place])
        }
        return min(set(range(len(seen) + 1)) - seen) if seen else int(misere)

    return value(tuple(weight for *_, weight in edges), token)


@pytest.mark.parametrize("misere", [False, True])
def test_multigraphs_agree_with_the_definition_and_their_moves_win(misere):
    chance = random.Random(1)
    for _ in range(40):
        graph = nx.MultiGraph()
        for key in "uvwxyz":
            graph.add_edge(*chance.choices("abcd", k=2), key, weight=chance.randrange(4))
        start = chance.choice(list(graph))
        answer = bouton.solve(graph, start=start, misere=misere, grundy=True, all_moves=True)
        assert answer.grundy == value_by_definition(list(graph.edges(data="weight")), start, misere)
        for move in answer.moves:
            after = graph.copy()
            joining = after[start][move.to]
            joining[move.key if len(joining) > 1 else next(iter(joining))]["weight"] = move.weight
            assert value_by_definition(list(after.edges(data="weight")), move.to, misere) == 0


def test_weights_by_list_dict_or_attribute():
    graph = nx.Graph()
    for (u, v), cost in {"ba": 2, "bc": 5, "cd": 3, "da": 2}.items():
        graph.add_edge(u, v, cost=cost, weight=0.5)
    expected = value_by_definition(list(graph.edges(data="cost")), "b", False)
    by_edge = nx.get_edge_attributes(graph, "cost")
    backwards = {(v, u): cost for (u, v), cost in by_edge.items()}
    for weights in ("cost", list(by_edge.values()), by_edge, backwards):
        assert bouton.solve(graph, weights=weights, grundy=True).grundy == expected


def test_families():
    assert bouton.solve("hypercube:101", weights=10**30).outcome == "N"
    assert bouton.solve("path:3", start=1).start == "1"
    assert bouton.solve(nx.hypercube_graph(4), weights=3).outcome == "P"


def test_files(tmp_path):
    graph = nx.Graph([("a", "b", {"weight": 2**60 + 1}), ("b", "c", {"weight": 2**60})])
    path = tmp_path / "graph.graphml"
    nx.write_graphml(graph, path)
    assert nx.utils.graphs_equal(bouton.read_graph(path).to_networkx(), graph)
    for game in (path, str(path), bouton.read_graph(path)):
        assert bouton.solve(game, start="b").outcome == "N"
    several = tmp_path / "several.g6"
    several.write_text("Bw\nBg\n")
    assert [len(graph.edges) for graph in bouton.read_graphs(several)] == [3, 2]
    with pytest.raises(InputError, match="2 graphs"):
        bouton.solve(several)
    with pytest.raises(FileNotFoundError):
        bouton.solve(tmp_path / "absent")


def test_options():
    graph = nx.star_graph(["hub", 1, 2, 3])
    found = bouton.solve_options(graph, weights=[2, 2, 3])
    assert [(o.to, o.weight, o.winning) for o in found.options] == [
        (1, 2, [[1, 2]]),
        (2, 2, [[1, 2]]),
        (3, 3, [[1, 3]]),
    ]
    assert [1, 2, 3] in found.isomorphic
    assert [1, 2] in found.identical


def test_sums_name_each_part_s_own_vertices():
    path = nx.path_graph([("x",), ("y",)])
    answer = bouton.solve_sum([("nim", [1, 1]), bouton.Position(path, start=("y",))], grundy=True)
    assert answer.grundy == 1
    assert answer.parts[1]["start"] == ("y",)
    assert bouton.solve_sum([("nim", 0), path]).moves == [{"to": ("y",), "weight": 0, "part": 2}]
    assert bouton.solve_sum([("nim", 1), path], misere=True).outcome == "N"


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("game", [("wythoff", [3, 6]), ("kayles", 9), (nx.grid_2d_graph(2, 3),)])
def test_certificates(game, misere, tmp_path):
    answer, path = bouton.solve(*game, misere=misere), tmp_path / "proof"
    answer.write_certificate(path)
    verdict = bouton.verify(path)
    assert verdict
    assert (verdict.outcome, verdict.play) == (answer.outcome, answer.play)
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:-1]))
    assert not bouton.verify(path)
    assert bouton.verify(path).reason


def test_a_refused_certificate_leaves_the_old_file(tmp_path):
    path = tmp_path / "proof"
    path.write_text("old")
    with pytest.raises(bouton.UnknownError):
        bouton.solve("cookie-monster", [30, 40, 50]).write_certificate(path, timeout=0)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
    with pytest.raises(InputError, match="certificate"):
        bouton.verify(path)
