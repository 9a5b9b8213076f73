import doctest
import importlib
import inspect
import json
import os
import pkgutil
import signal
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

import nbclient
import nbformat
import pytest

import bouton

ROOT = Path(__file__).parents[3]
COMMAND = Path(sysconfig.get_path("scripts"), "bouton")


def command(*words):
    return subprocess.run([COMMAND, *words], capture_output=True, text=True, timeout=120)


def test_the_command_is_installed():
    assert command("--version").stdout == f"bouton {bouton.__version__}\n"
    printed = json.loads(command("solve", "wythoff", "3", "6", "--json").stdout)
    assert printed == bouton.solve("wythoff", [3, 6]).to_dict()
    assert command("solve", "wythoff", "3").returncode == 2


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish", "elvish", "powershell"])
def test_completions_name_the_flags(shell):
    assert "all-starts" in command("completions", shell).stdout


def test_bash_completes_a_command():
    script = command("completions", "bash").stdout
    script += "COMP_WORDS=(bouton cen); COMP_CWORD=1; _bouton bouton cen bouton; echo $COMPREPLY"
    assert subprocess.run("bash", input=script, capture_output=True, text=True).stdout == "census\n"


def test_unknown_is_an_exception_that_names_the_keyword():
    with pytest.raises(bouton.UnknownError, match="`memory`"):
        bouton.solve("cookie-monster", [90_000, 80_000, 70_000], memory="1M")
    with pytest.raises(bouton.UnknownError, match="`memory`"):
        bouton.p_positions("nim", max=1000, memory="4M")
    with pytest.raises(bouton.UnknownError, match="`timeout`"):
        bouton.count("hypercube:3", max_weight=5, engine="reference", timeout=0.1)


# The thread can speak only if the call has released the GIL.
INTERRUPTED = """
import sys, threading, bouton
threading.Timer(0.3, lambda: print("running", flush=True)).start()
try:
    {}
except KeyboardInterrupt:
    print(bouton.solve("nim", [1]).outcome)
"""


@pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")
@pytest.mark.parametrize(
    "call", ["bouton.period('octal:0.6', max=10**8)", "bouton.census(sys.stdin.buffer)"]
)
def test_a_long_call_releases_the_gil_and_ctrl_c_stops_it(call):
    script = [sys.executable, "-c", INTERRUPTED.format(call)]
    with subprocess.Popen(script, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        try:
            assert child.stdout.readline() == b"running\n"
            time.sleep(0.1)
            child.send_signal(signal.SIGINT)
            assert child.wait(30) == 0
            assert child.stdout.read() == b"N\n"
        finally:
            child.kill()


@pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")
def test_ctrl_c_stops_the_command():
    words = [COMMAND, "solve", "nim", "--batch"]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as child:
        try:
            child.stdin.write(b"1 2\n")
            assert b"N" in child.stdout.readline()
            child.send_signal(signal.SIGINT)
            assert child.wait(30) == 130
        finally:
            child.kill()


def test_results_declare_exactly_their_fields():
    results = [
        bouton.solve("nim", [1]),
        bouton.solve_options("cycle:4"),
        bouton.solve_sum([("nim", 1)]),
        bouton.period("kayles"),
        bouton.check("wythoff", "P", max=3),
        bouton.compare("nim", "wythoff", max=3),
        bouton.place("odd", 3, 5),
        bouton.classify(3, 4),
        bouton.guess(range(12)),
        bouton.guess_rule("nim", 2),
        bouton.census([]),
    ]
    for result in results:
        declared = {name for kind in type(result).mro() for name in inspect.get_annotations(kind)}
        assert result.to_dict().keys() <= declared
        assert all(hasattr(result, name) for name in declared)


def test_the_examples_in_the_docstrings_and_the_manual():
    names = [module.name for module in pkgutil.walk_packages(bouton.__path__, "bouton.")]
    results = [doctest.testmod(importlib.import_module(name)) for name in ["bouton", *names]]
    for page in ["python.md", "rulesets.md"]:
        results.append(doctest.testfile(str(ROOT / "docs" / page), module_relative=False))
    assert sum(result.attempted for result in results) > 20
    assert sum(result.failed for result in results) == 0


def test_the_notebook_runs_and_shows_pictures(tmp_path):
    notebook = nbformat.read(ROOT / "examples/papers.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=tmp_path, timeout=300)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/png" in output.get("data", {}) for output in outputs) >= 4
