"""A real Dask scheduler and two workers, on loopback."""

import contextlib
import json
import os
import shutil
import socket
import subprocess
import sys

import pytest

from autograder.course.assignment_file import read_assignment
from autograder.release.written import written_files
from tests.autograder.gradebook.classroom import wait_until

distributed = pytest.importorskip("distributed")


@pytest.fixture
def cluster(tmp_path):
    """Its processes have another home, so they cannot know the secret."""
    environment = os.environ | {"ARAD_HOME": str(tmp_path / "unused")}
    card = tmp_path / "scheduler.json"
    with contextlib.ExitStack() as stack:

        def start(part, *options):
            loopback = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0"]
            command = [sys.executable, "-m", f"distributed.cli.dask_{part}", "--no-dashboard"]
            process = subprocess.Popen(
                [*command, *loopback, *options], env=environment, cwd=tmp_path
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        scheduler = start("scheduler", "--port", "0", "--scheduler-file", str(card))
        own = ["--no-nanny", "--nthreads", "1", "--local-directory", str(tmp_path / "scratch")]
        workers = [start("worker", "--scheduler-file", str(card), *own) for _ in range(2)]
        wait_until(lambda: card.exists() and card.read_text().endswith("}"))
        address = json.loads(card.read_text())["address"]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, 120)
        yield address, scheduler, workers


def test_a_cluster_gives_the_same_results_though_its_processes_die(room, cluster, tmp_path):
    address, scheduler, workers = cluster
    room.enrol(21, slow=True)
    room.hand_in("zed", before=f"open({str(room.assignment / 'solution/sums.py')!r}).read()")
    room.edit("assignment.toml", "", '[written.tree]\nkind = "game-tree"\nseed = 1')
    written_files(read_assignment(room.assignment))  # as a release does, it keeps the problem
    room.grade()
    local = {student: room.record(student) for student in room.scores()}
    assert "raised" in local["zed"]["notes"][0], "the sandbox let a file be read"
    shutil.rmtree(room.out)

    with room.start("--scheduler", address) as run:
        wait_until(lambda: room.stored() >= 6 or run.poll() is not None)
        workers[0].kill()
        assert room.stored() < len(local)
        said = run.communicate(timeout=120)[0]
    assert "Graded 25 of 25" in said and "Questions run: 50." in said
    assert {student: room.record(student) for student in local} == local
    assert not (tmp_path / "unused").exists()

    shutil.rmtree(room.out)
    with room.start("--scheduler", address) as run:
        wait_until(lambda: room.stored() >= 3 or run.poll() is not None)
        scheduler.kill()
        said = run.communicate(timeout=120)[0]
    assert "has gone" in said and "Traceback" not in said, said
    assert "Questions run: 50." not in room.grade()
    assert {student: room.record(student) for student in local} == local


def test_an_absent_scheduler_is_explained(room, monkeypatch):
    monkeypatch.setattr("autograder.grading.cluster.CONNECT_SECONDS", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        assert "No Dask scheduler answers" in room.grade("--scheduler", address, status=2)
