"""Real worker processes on loopback. Whatever starts a cluster runs as a script, under guard/."""

import gzip
import io
import json
import os
import pickle
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path
from types import SimpleNamespace

import numpy
import pytest

import bouton
from bouton import InputError, cluster
from bouton.cluster._levels import Levels, _check_room
from bouton.cluster._store import Shard, Store, locked_store

GENG = shutil.which("nauty-geng") or "geng"
RULES = ["kayles", "dawson", "subtract:2,4,7", "grundy", "octal:0.45"]

SCRIPT = """
import glob, logging, os, pickle, signal, sys, time
import bouton
from bouton import cluster

def after_shards(count, act):
    class Trigger(logging.Handler):
        def emit(self, record):
            if record.getMessage().startswith(f"{{count}} of "):
                logging.getLogger("bouton").removeHandler(self)
                act()
    logging.getLogger("bouton").setLevel("INFO")
    logging.getLogger("bouton").addHandler(Trigger())

def refusal(call, *arguments, **keywords):
    try:
        call(*arguments, **keywords)
    except (bouton.BoutonError, KeyboardInterrupt) as error:
        return error

if __name__ == "__main__":
    found = {{}}
{}
    with open("found", "wb") as file:
        pickle.dump(found, file)
"""


def run_guarded(folder, body, **variables):
    script, log = folder / "script.py", folder / "addresses"
    script.write_text(SCRIPT.format(textwrap.indent(textwrap.dedent(body), "    ")))
    guard = Path(__file__).with_name("guard")
    variables = {**os.environ, "PYTHONPATH": str(guard), "ADDRESS_LOG": str(log), **variables}
    subprocess.run([sys.executable, script], cwd=folder, env=variables, check=True, timeout=600)
    uses = [line.split() for line in log.read_text().splitlines()]
    assert {address for *_, address in uses} == {"'127.0.0.1'"}
    assert len({process for process, event, _ in uses if event == "socket.bind"}) >= 2
    return pickle.loads((folder / "found").read_bytes())


def in_one_process(*words, **settings):
    graphs = subprocess.run([GENG, *words], capture_output=True, check=True).stdout
    return bouton.census(io.BytesIO(graphs), **settings)


def pairs(path):
    return sorted(tuple(line.split()) for line in path.read_text().splitlines())


def test_a_worker_killed_midway_changes_nothing(tmp_path):
    # This geng holds its first run of one shard, and says which worker waits for it.
    tools = tmp_path / "bin"
    tools.mkdir()
    (tools / "nauty-geng").write_text(f"""#!/bin/sh
        if [ "$3" = 5/12 ] && mkdir "{tmp_path}/once" 2>/dev/null; then
            echo $PPID > "{tmp_path}/once/pid" && mv "{tmp_path}/once/pid" "{tmp_path}/holder"
            while kill -0 $PPID 2>/dev/null; do sleep 0.1; done
        fi
        exec "{shutil.which(GENG)}" "$@"
    """)
    (tools / "nauty-geng").chmod(0o755)
    body = """
        import threading
        with cluster.local_client(2) as client:
            workers = set(client.run(os.getpid).values())
            def kill_the_holder():
                while not (os.path.exists("holder") and os.listdir("shards")):
                    time.sleep(0.05)
                holder = int(open("holder").read())
                assert holder in workers
                found["kept"] = len(os.listdir("shards"))
                os.kill(holder, signal.SIGKILL)
            threading.Thread(target=kill_the_holder, daemon=True).start()
            found["totals"] = cluster.census(8, "shards", shards=12, output="all", client=client)
    """
    found = run_guarded(tmp_path, body, PATH=f"{tools}{os.pathsep}{os.environ['PATH']}")
    expected = in_one_process("-c", "8")
    assert 0 < found["kept"] < 12
    assert (found["totals"].graphs, found["totals"].p_starts) == (11_117, 30_677)
    assert found["totals"] == expected
    assert pairs(tmp_path / "all") == sorted(expected.lines)


def test_a_table_that_is_lost_with_its_worker_is_sent_again(tmp_path):
    # This geng ends the only worker, once, in the middle of a level.
    tools = tmp_path / "bin"
    tools.mkdir()
    (tools / "nauty-geng").write_text(f"""#!/bin/sh
        if [ "$2" = 5:5 ] && mkdir "{tmp_path}/once" 2>/dev/null; then kill -KILL $PPID; fi
        exec "{shutil.which(GENG)}" "$@"
    """)
    (tools / "nauty-geng").chmod(0o755)
    body = """
        with cluster.local_client(1) as client:
            found["totals"] = cluster.census(5, "shards", shards=12, levels=True, client=client)
    """
    found = run_guarded(tmp_path, body, PATH=f"{tools}{os.pathsep}{os.environ['PATH']}")
    assert (tmp_path / "once").exists()
    assert found["totals"] == in_one_process("-c", "5")


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    body = f"""
        def interrupt():
            raise KeyboardInterrupt
        after_shards(3, interrupt)
        found["stop"] = refusal(cluster.census, 7, "seven", shards=8, misere=True)
        found["kept"] = {{file.path: file.inode() for file in os.scandir("seven")}}
        with cluster.local_client(2) as client:
            def census(*arguments, **keywords):
                return cluster.census(*arguments, client=client, **keywords)
            found["resumed"] = census(7, "seven", shards=8, misere=True)
            found["tiny"] = [census(n, f"tiny{{n}}", shards=3, flags="") for n in range(1, 7)]
            found["narrow"] = census(7, "narrow", shards=2, flags="-c -b", edges=(7, 9))
            after_shards(2, interrupt)
            six = {{"shards": 12, "misere": True, "output": "six.txt"}}
            found["level stop"] = refusal(census, 6, "six", levels=True, **six)
            found["levels kept"] = {{p: os.stat(p).st_ino for p in glob.glob("six/*/*")}}
            found["six"] = census(6, "six", **six)
            found["one"] = census(1, "one", levels=True)
            found["eleven"] = census(11, "eleven", shards=1, flags="", edges=(5, 7), output="11")
            found["other flags"] = census(10, "trees", shards=1, flags="-c -b", edges=(9, 9))
            found["late"] = refusal(census, 4, "late", levels=True, timeout=0)
            found["silent"] = refusal(census, 5, "silent", shards=1, flags="-u")
            found["flag"] = refusal(census, 5, "flag", shards=1, flags="-Z")
            found["periods"] = cluster.sweep(
                bouton.period, {RULES}, "periods", shards=3, max=2000, client=client
            )
            found["counts"] = cluster.sweep(
                bouton.count, ["wythoff", "nim+ray:1,2,3,4"], "counts",
                max=3000, memory="16M", client=client,
            )
    """
    return folder, run_guarded(folder, body)


def test_a_restart_computes_only_the_missing_shards(ran):
    folder, found = ran
    assert isinstance(found["stop"], KeyboardInterrupt)
    assert len(found["kept"]) == 3
    assert all((folder / path).stat().st_ino == inode for path, inode in found["kept"].items())
    assert found["resumed"] == in_one_process("-c", "7", misere=True)


def test_shards_cover_each_graph_once(ran):
    _, found = ran
    # A000088
    assert [totals.graphs for totals in found["tiny"]] == [1, 2, 4, 11, 34, 156]
    assert found["narrow"] == in_one_process("-c", "-b", "7", "7:9")


def test_levels_go_on_after_a_stop_and_equal_a_search(ran):
    folder, found = ran
    kept = found["levels kept"]
    assert isinstance(found["level stop"], KeyboardInterrupt)
    assert 2 < len(kept) < len(list(folder.glob("six/edges-*/*")))
    assert all((folder / path).stat().st_ino == inode for path, inode in kept.items())
    for name, output, expected in [
        ("six", "six.txt", in_one_process("-c", "6", misere=True)),
        ("eleven", "11", in_one_process("11", "5:7")),
    ]:
        assert found[name] == expected
        assert pairs(folder / output) == sorted(expected.lines)
    assert found["one"] == in_one_process("-c", "1")
    assert isinstance(found["late"], bouton.UnknownError)


def test_levels_are_the_default_only_where_they_serve(ran):
    folder, found = ran
    assert sorted(os.listdir(folder / "eleven")) == [f"edges-{edges:02}" for edges in range(8)]
    assert os.listdir(folder / "trees") == ["shard-000000.gz"]
    assert found["other flags"].graphs == 106
    pays = [Levels(11, True, least, 55, False, {}).pays() for least in (0, 35, 50)]
    assert pays == [True, True, False]


def test_a_geng_that_fails_or_writes_nothing_is_no_empty_census(ran):
    _, found = ran
    assert "leave out -u" in str(found["silent"])
    assert "ended with the code" in str(found["flag"])


def test_a_sweep_equals_a_loop(ran):
    _, found = ran
    assert list(found["periods"].items()) == [(rule, bouton.period(rule, 2000)) for rule in RULES]
    assert found["counts"]["wythoff"] == bouton.count("wythoff", max=3000)
    assert isinstance(found["counts"]["nim+ray:1,2,3,4"], bouton.UnknownError)


@pytest.fixture
def seven(ran, tmp_path, monkeypatch):
    """A copy of a finished census. With it no test may start a cluster."""
    monkeypatch.delattr("distributed.LocalCluster")
    return Path(shutil.copytree(ran[0] / "seven", tmp_path / "seven"))


def test_finished_jobs_need_no_cluster(ran, seven):
    folder, found = ran
    assert cluster.census(7, seven, shards=8, misere=True) == found["resumed"]
    again = cluster.sweep(bouton.period, reversed(RULES), folder / "periods", shards=3, max=2000)
    assert again == found["periods"]
    plain = {"shards": 3, "max": 2000, "without": ["sparse-space"]}
    assert cluster.sweep(bouton.period, RULES, folder / "periods", **plain) == again


@pytest.mark.parametrize(
    "change", [{"vertices": 6}, {"shards": 9}, {"misere": False}, {"flags": "-C"}, {"output": "x"}]
)
def test_shards_of_another_job_are_refused(seven, change):
    with pytest.raises(InputError, match="another job"):
        cluster.census(**{"vertices": 7, "folder": seven, "shards": 8, "misere": True, **change})


def test_levels_and_plain_shards_do_not_mix(ran, seven, tmp_path):
    six = shutil.copytree(ran[0] / "six", tmp_path / "six")
    same = {"shards": 12, "misere": True, "output": tmp_path / "all"}
    assert cluster.census(6, six, **same) == ran[1]["six"]
    for change in ({"levels": False}, {"shards": 13}, {"misere": False}, {"flags": "-C"}):
        with pytest.raises(InputError, match="another job"):
            cluster.census(6, six, **same | change)
    with pytest.raises(InputError, match="a census by levels"):
        cluster.sweep(bouton.period, RULES, six)
    with pytest.raises(InputError, match="not by levels"):
        cluster.census(7, seven, shards=8, misere=True, levels=True)


def test_plain_shards_of_ten_vertices_go_on_as_they_began(tmp_path, monkeypatch):
    monkeypatch.delattr("distributed.LocalCluster")
    job = {"command": "census", "geng": "-c 10", "misere": False, "shards": 1, "listing": False}
    Store(tmp_path, job).keep(0, Shard({"graphs": 1, "starts": 10, "p_starts": 3}))
    assert cluster.census(10, tmp_path, shards=1).p_starts == 3


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"vertices": 12}, "to 11 vertices"),
        ({"flags": "-b"}, "`flags`"),
        ({"edges": (1, 2)}, "some graph has"),
        ({"engine": "reference"}, "default `engine`"),
        ({"levels": "yes"}, "True, False or None"),
    ],
)
def test_levels_say_what_they_need(tmp_path, change, cause):
    with pytest.raises(InputError, match=cause):
        cluster.census(**{"vertices": 5, "folder": tmp_path, "levels": True, **change})


def test_a_worker_without_room_for_the_table_is_refused():
    client = SimpleNamespace(scheduler_info=lambda: {"workers": {"w": {"memory_limit": 1000}}})
    _check_room(numpy.zeros(500, numpy.uint8), client)
    with pytest.raises(bouton.UnknownError, match="more threads"):
        _check_room(numpy.zeros(700, numpy.uint8), client)


def test_bad_sweeps_are_refused(ran, seven):
    periods = ran[0] / "periods"
    for rules, most in ((RULES[1:], 2000), (RULES, 3000)):
        with pytest.raises(InputError, match="another job"):
            cluster.sweep(bouton.period, rules, periods, shards=3, max=most)
    with pytest.raises(InputError, match="must be one of"):
        cluster.sweep(print, RULES, periods)
    with pytest.raises(InputError, match="kayles"):
        cluster.sweep(bouton.period, ["kaylse"], periods)


def test_damaged_misplaced_and_newer_shards_are_refused(seven):
    path = seven / "shard-000001.gz"
    whole = path.read_bytes()
    newer = json.loads(gzip.decompress(whole)) | {"bouton_shard": 2}
    for content, cause in [
        (whole[:-5], "damaged"),
        (b"", "damaged"),
        ((seven / "shard-000002.gz").read_bytes(), "damaged"),
        (gzip.compress(json.dumps(newer).encode()), "another version"),
    ]:
        path.write_bytes(content)
        with pytest.raises(InputError, match=cause):
            cluster.census(7, seven, shards=8, misere=True)


def test_shards_from_two_versions_of_geng_do_not_mix(tmp_path):
    Store(tmp_path, {"shards": 2}).keep(0, Shard({}, "2.7"))
    with pytest.raises(InputError, match="same version"):
        Store(tmp_path, {"shards": 2}).keep(1, Shard({}, "2.8"))
    assert Store(tmp_path, {"shards": 2}).missing() == [1]


def test_a_second_run_on_a_folder_is_refused(tmp_path):
    with locked_store(tmp_path, {"shards": 1}):
        with pytest.raises(InputError, match="in use by another run"):
            cluster.census(3, tmp_path)
        with pytest.raises(InputError, match="in use by another run"):
            cluster.sweep(bouton.period, ["kayles"], tmp_path)
    assert not os.listdir(tmp_path)
