#!/usr/bin/env python3
"""Times Bouton against programs written for one job each, and checks every answer."""

from __future__ import annotations

import argparse
import csv
import itertools
import json
import math
import os
import random
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILT = HERE / "target"
BOUTON = str(HERE.parent / "target" / "release" / "bouton")
# Its fastest settings for each.
IGSOLVE = {"cram": "--tt hash-map --method br-asp-set", "chomp": "--method def"}
OWN_RULES = {
    "larger": "move:(a-k,b) if a>=b+move:(a,b-k) if b>=a+ray:1,1",
    "near": "nim+move:(a-j,b-k) if abs(j-k)<2",
    "ratio": "nim+move:(a-k,b-k) if k<min(a,b) && (max(a,b)-k)//(min(a,b)-k)==max(a,b)//min(a,b)",
}


@dataclass
class Run:
    seconds: float
    mebibytes: float
    output: str


@dataclass
class Row:
    job: str
    rival: str
    theirs: float
    ours: Run
    tenth: float | None = None


def run(command: list[str], given: str = "") -> Run:
    # GNU time measures the memory: a child of this script would inherit its peak.
    with tempfile.TemporaryFile("w+") as output, tempfile.NamedTemporaryFile("r") as peak:
        timed = [peer("time"), "-f", "%M", "-o", peak.name, *command]
        start = time.perf_counter()
        subprocess.run(
            timed, input=given, stdout=output, stderr=subprocess.DEVNULL, text=True, check=True
        )
        seconds = time.perf_counter() - start
        output.seek(0)
        return Run(seconds, int(peak.read()) / 1024, output.read())


def fastest(job: Callable[[], Run]) -> Run:
    return min((job() for _ in range(3)), key=lambda each: each.seconds)


def bouton(arguments: str, given: str = "") -> Run:
    return fastest(lambda: run([BOUTON, *shlex.split(arguments)], given))


def baseline(name: str, *arguments: str, given: str = "") -> Run:
    (source,) = (HERE / "baselines").glob(f"{name}.*")
    if not (BUILT / name).exists():
        compiler = "gcc" if source.suffix == ".c" else "g++"
        subprocess.run([compiler, "-O3", "-march=native", "-o", BUILT / name, source], check=True)
    return run([str(BUILT / name), *arguments], given)


def peer(*names: str) -> str:
    """Another project's program, which the user has installed."""
    return next(filter(None, map(shutil.which, names)), None) or sys.exit(f"install {names[0]}")


def agree(job: str, *answers: object) -> None:
    if len({str(answer) for answer in answers}) != 1:
        sys.exit(f"{job}: the answers differ: {answers}")


def against(program: str, job: str, command: str, size: int, tenth: int) -> Iterator[Row]:
    name, *arguments = program.split()
    theirs = fastest(lambda: baseline(name, *arguments, str(size)))
    ours = bouton(command.format(size) + " --json")
    answer = json.loads(ours.output)
    agree(job, theirs.output.split()[0], answer.get("count", answer.get("grundy")))
    yield Row(job, f"{name}.c", theirs.seconds, ours, bouton(command.format(tenth)).seconds)


def cookie() -> Iterator[Row]:
    command = "cookie-monster --piles 3 --max {0}"
    (row,) = against("cookie3", "three piles to 10,000", f"count {command}", 10_000, 1000)
    yield row
    listed = bouton(f"list {command.format(10_000)} -o {os.devnull}")
    yield Row("the list of them", "cookie3.c, which only counts", row.theirs, listed)


def wythoff() -> Iterator[Row]:
    command = "solve wythoff {0} {0} --grundy"
    (row,) = against("wythoff_grundy", "Wythoff's Grundy value at 10,000", command, 10_000, 1000)
    yield row
    with tempfile.TemporaryDirectory() as folder:
        table = bouton(f"table wythoff --max 10000 -o {shlex.quote(folder)}/values.npy")
        # It has as many cells.
        three = bouton(f"table cookie-monster --piles 3 --max 463 -o {shlex.quote(folder)}/3.npy")
    yield Row("the table up to it", "wythoff_grundy.c, which keeps none", row.theirs, table)
    yield Row("a table of three piles to 463", "the same", row.theirs, three)


def neighbours() -> Iterator[Row]:
    """Questions that should cost little more than a plainer one."""
    rule = "count cookie-monster{} --piles 3 --max 8000"
    plain = bouton(rule.format("")).seconds
    for step in ["1,1,2", "1,2,3"]:
        orders = sorted(set(itertools.permutations(step.split(","))))
        steps = bouton(rule.format("".join(f"+step:{','.join(order)}" for order in orders)))
        yield Row(f"three piles with each order of step:{step}", "without them", plain, steps)
    one = bouton(rule.format("+step:1,2,3"))
    yield Row("three piles with step:1,2,3", "without it", plain, one)
    unsorted = bouton(rule.format("") + " --without symmetry").seconds
    yield Row("the same", "without it, and without symmetry", unsorted, one)
    for graph in ["grid:59x89", "path:100000"]:
        plain = bouton(f"solve {graph}").seconds
        yield Row(f"all starts of {graph}", "one", plain, bouton(f"solve {graph} --all-starts"))
    for graph in ["star:20001", "complete:300"]:
        plain = bouton(f"solve {graph}").seconds
        yield Row(f"all moves on {graph}", "one", plain, bouton(f"solve {graph} --all-moves"))
    for game, top in {"cookie-monster": 300, "grundy": 20_000}.items():
        draw = random.Random(1).randrange
        lines = [f"{draw(top)} {draw(top)} {draw(top)}\n" for _ in range(20_000)]
        few, many = (bouton(f"solve {game} --batch", "".join(lines[:n])) for n in [200, 20_000])
        yield Row(f"a batch of 20,000 in {game}", "one of 200", few.seconds, many)


def rays() -> Iterator[Row]:
    command = "count wythoff+ray:1,2+ray:2,1 --max-sum {0} --sorted --sum-of a+b"
    return against("two_piles", "two piles, totals to 3,000,000", command, 3_000_000, 300_000)


def moves() -> Iterator[Row]:
    for name, rule in OWN_RULES.items():
        job, command = f"rule `{name}`, P-positions to 2,000", f"count '{rule}' --max {{0}}"
        yield from against(f"own_rules {name} count", job, command, 2000, 200)
        job, command = f"rule `{name}`, value at 1,200", f"solve '{rule}' {{0}} {{0}} --grundy"
        yield from against(f"own_rules {name} grundy", job, command, 1200, 120)


def cube() -> Iterator[Row]:
    # Weights to 5 are the nearest to a tenth of the weightings.
    return against(
        "cube_table", "the 3-cube's weightings to 6", "count hypercube:3 --max-weight {0}", 6, 5
    )


def weights() -> Iterator[Row]:
    graphs = {
        "grid:2x3": "0,1 0,3 1,2 1,4 2,5 3,4 4,5",
        "cycle:8": "0,1 1,2 2,3 3,4 4,5 5,6 6,7 7,0",
        "bipartite:2x4": "0,2 0,3 0,4 0,5 1,2 1,3 1,4 1,5",
    }
    for game, edges in graphs.items():
        for play in ["normal", "misere"]:
            command = f"count {game} --json" + " --misere" * (play == "misere")
            theirs = baseline("all_weights", "10", play, "0", *edges.split())
            ours = bouton(f"{command} --max-weight 1023")
            job = f"{game}, {play} play, weightings to 1,023"
            agree(job, theirs.output.strip(), json.loads(ours.output)["count"])
            tenth = bouton(f"{command} --max-weight 102")
            yield Row(job, "all_weights.cpp", theirs.seconds, ours, tenth.seconds)


def geometric_mean(values: list[float]) -> float:
    return math.exp(sum(map(math.log, values)) / len(values))


def against_positions(rival: str, solve: Callable[[str, list[str]], Run] | None) -> Iterator[Row]:
    """The positions that plain search can solve; with no rival, the others."""
    rows: list[Row] = []
    with open(HERE / "positions" / "expected.tsv") as listing:
        cases = list(csv.DictReader(listing, delimiter="\t"))
    for case in cases:
        if (case["plain search"] == "solves it") != bool(solve):
            continue
        path, misere = HERE / "positions" / case["file"], ["--misere"] * (case["play"] == "misere")
        ours = run([BOUTON, "solve", str(path), "--start", case["start"], "--json", *misere])
        agree(path.stem, case["outcome"], json.loads(ours.output)["outcome"])
        edges = path.read_text()
        theirs = (
            solve(f"{len(edges.splitlines())} {case['start']}\n{edges}", misere) if solve else None
        )
        if theirs and theirs.output:
            agree(path.stem, case["outcome"], theirs.output[0])
        rows.append(Row(path.stem, rival, theirs.seconds if theirs else math.nan, ours))
        yield rows[-1]
    mean = Run(
        geometric_mean([row.ours.seconds for row in rows]),
        max(row.ours.mebibytes for row in rows),
        "",
    )
    yield Row(
        f"{len(rows)} positions, geometric mean",
        rival,
        geometric_mean([row.theirs for row in rows]),
        mean,
    )


def positions() -> Iterator[Row]:
    yield from against_positions(
        "graph_search.c", lambda given, misere: baseline("graph_search", "27", *misere, given=given)
    )
    yield from against_positions("", None)


def random_graph(vertices: int, edges: int, heaviest: int, seed: int) -> str:
    """An edge list in which every vertex has three edges or more."""
    draw = random.Random(f"{vertices} {edges} 1 {heaviest} {seed}")
    while True:
        pairs = draw.sample(list(itertools.combinations(range(vertices), 2)), edges)
        if all(sum(vertex in pair for pair in pairs) >= 3 for vertex in range(vertices)):
            return "".join(f"{u} {v} {draw.randint(1, heaviest)}\n" for u, v in pairs)


def threads() -> Iterator[Row]:
    """Hard graph positions on two threads, against one."""
    for vertices, edges, heaviest, seed, flags in [
        (20, 54, 1, 0, ""),
        (12, 32, 2, 1, ""),
        (13, 42, 1, 1, "--all-moves"),
        (13, 40, 1, 0, "--misere"),
        (8, 16, 30, 1, ""),
    ]:
        path = BUILT / "graph.edgelist"
        path.write_text(random_graph(vertices, edges, heaviest, seed))
        command = f"solve {shlex.quote(str(path))} --start 0 --json {flags} --threads"
        one, two = (bouton(f"{command} {count}") for count in [1, 2])
        job = f"{edges} edges, weights to {heaviest} {flags}".strip()
        agree(job, one.output, two.output)
        yield Row(job, "one thread", one.seconds, two)


def boards(games: Iterable[str] = ("cram:5x7", "cram:5x8", "chomp:12x12")) -> Iterator[Row]:
    for game in games:
        name, rows, columns = re.split("[:x]", game)
        arguments = f"{IGSOLVE[name]} {name} --rows {rows} --cols {columns}"
        theirs = run([peer("igsolve"), *arguments.split()])
        ours = bouton(f"solve {game} --grundy --json")
        (value,) = re.findall(r"Nimber of initial position: (\d+)", theirs.output)
        agree(game, value, json.loads(ours.output)["grundy"])
        yield Row(f"the Grundy value of {game}", "igsolve", theirs.seconds, ours)


def cram6x7() -> Iterator[Row]:
    return boards(["cram:6x7"])


def census() -> Iterator[Row]:
    everything = run([peer("nauty-geng", "geng"), "-qc", "9"]).output.splitlines(keepends=True)
    graphs = "".join(everything[::8])
    theirs, ours = baseline("unit_census", given=graphs), bouton("census --summary --json", graphs)
    summary = json.loads(ours.output)
    agree("census", theirs.output.strip(), f"{summary['graphs']} {summary['p_starts']}")
    yield Row("every eighth 9-vertex graph", "unit_census.c", theirs.seconds, ours)


def octal() -> Iterator[Row]:
    ogsolve = peer("ogsolve")
    for code in ["0.16", "0.56", "0.127", "0.6"]:
        runs = {
            method: run([ogsolve, code, "-n", "1000000", "-m", method])
            for method in ["rc", "rcs", "rc2", "rc2s"]
        }
        method, theirs = min(runs.items(), key=lambda item: item[1].seconds)
        ours = bouton(f"table octal:{code} --max 1000000")
        printed = run([ogsolve, code, "-n", "1000000", "-m", method, "-p"]).output
        values = max(printed.splitlines(), key=len).split()[1:]
        agree(code, True, values == [line.split()[1] for line in ours.output.splitlines()])
        tenth = bouton(f"table octal:{code} --max 100000")
        yield Row(
            f"octal {code} to a million",
            f"ogsolve -m {method}",
            theirs.seconds,
            ours,
            tenth.seconds,
        )


# For MONA a number is the set of places of its binary ones.
MONA_ARITHMETIC = """ws1s;
pred at_most(var2 x, y) =
  all1 i: i in x & i notin y => (ex1 j: j > i & j in y & j notin x);
pred plus(var2 x, y, z) = ex2 c: 0 notin c & (all1 i:
  (i + 1 in c <=> (i in x & i in y | i in x & i in c | i in y & i in c))
  & (i in z <=> ((i in x <=> i in y) <=> i in c)));
pred same_sum(var2 x, y, u, v) = ex2 z: plus(x, y, z) & plus(u, v, z);
"""


def mona_theorem(formula: str, moves: Iterable[Container[str]]) -> str:
    """Says that the formula holds just where no move on the piles a to f leads to it."""
    piles = ", ".join("abcdef")
    wins = []
    for move in moves:
        lowered = [pile for pile in "abcdef" if pile in move]
        left = ", ".join(f"{pile}1" if pile in move else pile for pile in "abcdef")
        bounds = " & ".join(f"at_most({pile}1, {pile})" for pile in lowered)
        change = " | ".join(f"{pile}1 ~= {pile}" for pile in lowered)
        wins.append(f"(ex2 {'1, '.join(lowered)}1: {bounds} & ({change}) & lost({left}))")
    return (
        f"{MONA_ARITHMETIC}pred lost(var2 {piles}) = {formula};\n"
        f"all2 {piles}: lost({piles}) <=> ~({' | '.join(wins)});\n"
    )


def proofs() -> Iterator[Row]:
    columns = (
        " & ".join(f"i {'in' if pile in ones else 'notin'} {pile}" for pile in "abcdef")
        for ones in [(), *itertools.combinations("abcdef", 4)]
    )
    theorems = {
        "circular:3": mona_theorem(
            "same_sum(a, b, d, e) & same_sum(b, c, e, f)",
            ["abcdefab"[first : first + 3] for first in range(6)],
        ),
        "moore:3": mona_theorem(
            f"all1 i: {' | '.join(columns)}", itertools.combinations("abcdef", 3)
        ),
    }
    for game, theorem in theorems.items():
        (BUILT / "theorem.mona").write_text(theorem)
        theirs = run([peer("mona"), "-q", str(BUILT / "theorem.mona")])
        ours = bouton(f"prove {game} --piles 6 --json")
        agree(game, True, "Formula is valid" in theirs.output, json.loads(ours.output)["proved"])
        yield Row(f"a proof of {game} on 6 piles", "mona", theirs.seconds, ours)


JOBS: dict[str, Callable[[], Iterator[Row]]] = {
    job.__name__: job
    for job in [
        *[cookie, wythoff, rays, moves, cube, weights, positions, census, octal],
        *[boards, cram6x7, proofs, neighbours, threads],
    ]
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "jobs", nargs="*", metavar="JOB", help=f"any of {', '.join(JOBS)}; default all but cram6x7"
    )
    names = parser.parse_args().jobs or [name for name in JOBS if name != "cram6x7"]
    if unknown := set(names) - set(JOBS):
        parser.error(f"there is no job {unknown.pop()}")
    BUILT.mkdir(exist_ok=True)
    subprocess.run(
        ["cargo", "build", "--quiet", "--release", "-p", "bouton-cli"], cwd=HERE.parent, check=True
    )
    print("| Job | Against | Its time | Bouton | Ratio | Peak memory | At a tenth |")
    print("|---|---|--:|--:|--:|--:|--:|")
    for row in (row for name in names for row in JOBS[name]()):
        cells = [
            row.job,
            row.rival,
            f"{row.theirs:.2f} s",
            f"{row.ours.seconds:.3f} s",
            f"{row.theirs / row.ours.seconds:.1f}",
            f"{row.ours.mebibytes:.0f} MiB",
            f"{row.tenth:.3f} s" if row.tenth else "",
        ]
        print(
            "|",
            " | ".join("" if cell.startswith("nan") else cell for cell in cells),
            "|",
            flush=True,
        )


if __name__ == "__main__":
    main()
