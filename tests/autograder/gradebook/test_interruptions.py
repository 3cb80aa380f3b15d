"""Kills, full disks, rival runs and busy machines cost no marks."""

import errno
import os
import signal
from pathlib import Path

import pytest

from autograder.gradebook import folder
from autograder.gradebook.history import History
from autograder.grading import pool
from tests.autograder.gradebook.classroom import RIGHT, wait_until

MARKS = {"ann": "10", "bob": "8", "cy": "10"}


def test_a_killed_run_resumes(room):
    room.enrol(18, slow=True)
    with room.start() as run:
        wait_until(lambda: room.stored() >= 4)
        run.kill()
        run.communicate(timeout=60)  # returns only once the pool's processes have gone too
    done = room.stored()
    assert done < 21
    assert f"Questions run: {2 * (21 - done)}." in room.grade()
    assert list(room.scores().values()) == ["10", "8", "10"] * 7


@pytest.mark.parametrize("file", ["feedback.html", "grades.csv", "changes.csv", "index.html"])
def test_a_disk_that_fills_while_writing_loses_and_repeats_nothing(room, monkeypatch, file):
    room.grade()
    room.hand_in("bob", RIGHT)
    rename = Path.replace

    def until_full(draft, path):
        if path.name == file:
            raise OSError(errno.ENOSPC, "No space left on device")
        return rename(draft, path)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", until_full)
        assert "The disk is full" in room.grade(status=2)
    assert len(room.scores()) == 3
    said = room.grade()
    assert "Questions run: 0. Marks moved: 1." in said and "edited" not in said
    assert [row["student"] for row in room.sheet("changes.csv")] == ["bob"]
    assert "<strong>10</strong>" in room.feedback("bob")


def test_a_disk_that_fills_while_grading(room, monkeypatch):
    class Cramped(History):
        def __init__(self, path):
            super().__init__(path)
            self.database.execute("PRAGMA max_page_count = 1")  # no more than it has

    room.hand_in("dee", before=f"# {os.urandom(9000).hex()}")
    with monkeypatch.context() as patch:
        patch.setattr(folder, "History", Cramped)
        assert "The disk is full" in room.grade(status=2)
    room.grade()
    assert room.scores() == MARKS | {"dee": "10"}


def test_a_second_run_on_the_folder_is_refused(room, monkeypatch):
    monkeypatch.setattr(folder, "_LOCK_SECONDS", 0)
    room.enrol(6, slow=True)
    with room.start() as first:
        wait_until(room.stored)
        first.send_signal(signal.SIGSTOP)
        try:
            assert "Another run of arad is using" in room.grade(status=2)
        finally:
            first.send_signal(signal.SIGCONT)
        assert "Graded 9 of 9" in first.communicate()[0]


def test_the_death_of_a_pool_process_costs_nothing(room, monkeypatch, tmp_path):
    def dying(grader, task):
        if "'bob'" in str(task.files) and not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return perform(grader, task)

    perform = pool.perform
    monkeypatch.setattr(pool, "perform", dying)
    room.enrol(12)
    room.grade()
    assert list(room.scores().values()) == ["10", "8", "10"] * 5


def test_a_submission_that_always_kills_its_grader_stops_nobody_else(room, monkeypatch):
    def dying(grader, task):
        if "'bob'" in str(task.files):
            os.kill(os.getpid(), signal.SIGKILL)
        return perform(grader, task)

    perform = pool.perform
    monkeypatch.setattr(pool, "perform", dying)
    room.grade(status=1)
    assert room.scores() == MARKS | {"bob": ""}


def test_a_failure_of_the_grader_is_no_mark_and_is_not_remembered(room, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("autograder.grading.grader.mark", lambda *_, **__: 1 / 0)
        room.grade(status=1)
    assert set(room.scores().values()) == {""}
    assert "The grader failed last time." in room.grade()
    assert room.scores() == MARKS
