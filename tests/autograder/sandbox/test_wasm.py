"""What is particular to the WebAssembly sandbox, and to systems that cannot fork."""

import functools
import pickle
import shutil

import pytest

from autograder.common.errors import UsageError
from autograder.course.lookup import find_assignment
from autograder.course.scaffold import start_assignment
from autograder.grading.digests import suite_digests
from autograder.intake import bounded
from autograder.intake.files import Refused
from autograder.portable.question import GraderError
from autograder.release.questions import students_suite
from autograder.sandbox.wasm import build
from autograder.sandbox.wasm.launcher import WasmSandbox
from tests.autograder.gradebook.classroom import Classroom
from tests.autograder.sandbox.probing import probe

pytestmark = pytest.mark.xdist_group("sandbox")


@pytest.fixture(scope="module")
def sandbox():
    started = WasmSandbox()
    yield started
    started.close()


def test_its_python_is_the_one_that_it_claims(sandbox):
    assert probe(sandbox, "return sys.version_info.minor").answer == sandbox.python


def test_no_worker_sees_what_an_earlier_one_did(sandbox):
    body = "os.seen = getattr(os, 'seen', 0) + 1\nreturn os.seen"
    assert [probe(sandbox, body).answer for _ in range(2)] == [1, 1]


def test_a_wait_that_fuel_could_not_end_is_refused(sandbox):
    assert probe(sandbox, "import select; select.select([], [], [], 999)").ending == "sleep"


def test_a_killed_host_is_the_graders_failure_and_is_started_again(sandbox):
    sandbox.host.kill()
    with pytest.raises(GraderError):
        probe(sandbox, "return 1")
    assert probe(sandbox, "return 1").answer == 1


def test_a_damaged_image_is_not_used(sandbox, tmp_path):
    key = sandbox.image.name.partition("-")[0]
    copy = tmp_path / sandbox.image.name
    shutil.copyfile(sandbox.image, copy)
    assert build._intact(tmp_path, key) == copy
    with copy.open("r+b") as file:
        file.write(b"!")
    assert build._intact(tmp_path, key) is None


@pytest.mark.parametrize(
    ("package", "said"), [("psutil", "cannot run in the WebAssembly"), ("absent", "not installed")]
)
def test_a_package_that_cannot_run_is_refused_before_grading(package, said):
    with pytest.raises(UsageError, match=said):
        WasmSandbox([package])


def test_a_class_gets_the_same_marks_without_fork_in_webassembly(tmp_path, monkeypatch):
    room = Classroom(tmp_path)
    room.grade("--sandbox", "linux")
    marks = room.sheet("grades.csv")
    monkeypatch.setattr("autograder.common.processes.START_METHOD", "spawn")
    assert "Questions run: 6" in room.grade("--sandbox", "wasm", "--fresh")
    assert room.sheet("grades.csv") == marks


def test_verify_runs_without_fork(tmp_path, monkeypatch):
    room = Classroom(tmp_path)
    arguments = "verify", room.assignment, "--no-mutants", "--jobs", 1, "-q", "total"
    forked = room.run(*arguments)
    monkeypatch.setattr("autograder.common.processes.START_METHOD", "spawn")
    assert room.run(*arguments, "--sandbox", "wasm") == forked


@pytest.mark.xdist_group("search")
def test_a_suite_is_the_same_after_pickling(grader):
    hidden = grader("search").suite
    assert suite_digests(pickle.loads(pickle.dumps(hidden))) == suite_digests(hidden)


def test_a_public_suite_gains_no_hidden_test_by_pickling(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    start_assignment("week", None)
    public = students_suite(find_assignment(str(tmp_path / "week")))
    assert suite_digests(pickle.loads(pickle.dumps(public))) == suite_digests(public)


def test_reading_is_bounded_without_fork(monkeypatch):
    monkeypatch.setattr(bounded, "_in_a_fork", bounded._in_a_watched_process)
    monkeypatch.setattr(bounded, "SECONDS", 0.5)
    with pytest.raises(ValueError, match="invalid literal"):
        bounded.bounded(functools.partial(int, "x"))
    with pytest.raises(Refused):
        bounded.bounded(functools.partial(sum, range(10**15)))
    monkeypatch.setattr(bounded, "SECONDS", 20)
    monkeypatch.setattr(bounded, "MEMORY_BYTES", 2**24)
    with pytest.raises(Refused):
        bounded.bounded(functools.partial(list, range(10**7)))
    assert bounded.bounded(functools.partial(int, "7")) == 7
