"""Output files keep their links and permissions, and pipes stay pipes."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

import bouton

WRITERS = {
    "census": (lambda path: bouton.census(["Bw"], output=path), "Bw NNN\n"),
    "checkpoint": (
        lambda path: bouton.census(["Bw"], output=path, checkpoint=path.with_name("kept")),
        "Bw NNN\n",
    ),
    "certificate": (lambda path: bouton.solve("nim", [1, 1]).write_certificate(path), "end\n"),
    "picture": (lambda path: bouton.plot("wythoff", max=3).save(path), "</svg>\n"),
}

pytestmark = pytest.mark.parametrize(("write", "ending"), WRITERS.values(), ids=WRITERS)


def test_a_link_and_its_files_permissions_stay(tmp_path, write, ending):
    link, target = tmp_path / "link.svg", tmp_path / "target"
    target.write_text("earlier")
    target.chmod(0o640)
    link.symlink_to("target")
    write(link)
    assert link.is_symlink()
    assert target.read_text().endswith(ending)
    assert target.stat().st_mode & 0o777 == 0o640
    assert set(os.listdir(tmp_path)) <= {"link.svg", "target", "kept"}


def test_a_pipe_is_written_in_place(tmp_path, write, ending):
    os.mkfifo(pipe := tmp_path / "pipe.svg")
    with ThreadPoolExecutor() as pool:
        read = pool.submit(pipe.read_text)
        write(pipe)
        assert read.result().endswith(ending)
    assert pipe.is_fifo()
