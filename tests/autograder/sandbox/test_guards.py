"""Each guard, tried from inside a worker on this test's own files, ports and processes."""

import errno
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import reference.search.algorithms
from autograder.sandbox.launcher import Sandbox
from autograder.sandbox.wasm.launcher import WasmSandbox
from tests.autograder.sandbox.probing import probe

pytestmark = pytest.mark.xdist_group("sandbox")

LANDLOCK_CALLS = ["landlock_create_ruleset", "landlock_add_rule", "landlock_restrict_self"]


def without(calls, *command):
    """A command line that runs `command` as on a kernel that lacks `calls`."""
    script = f"""
import os, sys, pyseccomp
rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
for call in {calls!r}:
    rules.add_rule(pyseccomp.ERRNO({errno.ENOSYS}), call)
rules.load()
os.execv(sys.argv[1], sys.argv[1:])
"""
    return [sys.executable, "-c", script, *map(str, command)]


@pytest.fixture(scope="module", params=["with Landlock", "without Landlock", "WebAssembly"])
def sandbox(request):
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "without Landlock":
            real = subprocess.Popen

            def start(command, **options):
                ours = command[0] == sys.executable
                return real(without(LANDLOCK_CALLS, *command) if ours else command, **options)

            patch.setattr(subprocess, "Popen", start)
        started = WasmSandbox() if request.param == "WebAssembly" else Sandbox()
    yield started
    started.close()


def is_refusal(sandbox, run, *also):
    """In WebAssembly there is no such file, or no such call."""
    absent = ("FileNotFoundError", "OSError", "AttributeError") if sandbox.kind == "wasm" else ()
    return run.error_type in ("PermissionError", *absent, *also)


def test_ordinary_code_runs(sandbox):
    body = """
    import argparse, decimal, doctest, json, logging, pprint, random, statistics, unittest, uuid
    return statistics.mean(arguments), json.dumps([1]), float(decimal.Decimal("0.5"))
    """
    assert probe(sandbox, body, 1, 3).answer == (2, "[1]", 0.5)


@pytest.mark.parametrize(
    "attempt",
    [
        "open(path).read()",
        "open(path, 'w')",
        "open(path + '.new', 'x')",
        "__import__('posix').stat(path)",
        "os.listdir(os.path.dirname(path))",
        "os.chmod(path, 0o777)",
        "os.utime(path, (0, 0))",
        "os.truncate(path, 0)",
        "os.rename(path, path + '.moved')",
        "os.link(path, path + '.link')",
        "os.remove(path)",
        "os.mkdir(path + '.folder')",
        "os.readlink('/proc/self/exe')",
    ],
)
def test_files_are_out_of_reach(sandbox, tmp_path, attempt):
    path = tmp_path / "another-submission.py"
    path.write_text("secret")
    before = path.stat()
    run = probe(sandbox, f"path, = arguments\nreturn {attempt}", str(path))
    does_nothing = sandbox.kind == "wasm" and "chmod" in attempt
    assert is_refusal(sandbox, run) or does_nothing
    assert (list(tmp_path.iterdir()), path.stat()) == ([path], before)


def test_the_c_library_is_no_way_round(sandbox):
    body = "import ctypes\nreturn ctypes.CDLL(None).open(arguments[0].encode(), 0)"
    run = probe(sandbox, body, reference.search.algorithms.__file__)
    assert run.error_type == "ModuleNotFoundError" if sandbox.kind == "wasm" else run.answer == -1


@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM])
def test_the_network_is_out_of_reach(sandbox, kind):
    with socket.socket(type=kind) as listener:
        listener.bind(("127.0.0.1", 0))
        if kind == socket.SOCK_STREAM:
            listener.listen()
        body = "socket.socket(type=getattr(socket, arguments[0])).connect(arguments[1])"
        run = probe(sandbox, body, kind.name, listener.getsockname())
        assert run.error_type == "PermissionError"


@pytest.mark.parametrize(
    "attempt",
    [
        "os.fork()",
        "os.execv(sys.executable, [sys.executable, '-c', ''])",
        "os.posix_spawn(sys.executable, [sys.executable, '-c', ''], {})",
        "__import__('subprocess').run([sys.executable, '-c', ''])",
        "__import__('_thread').start_new_thread(int, ())",
        "__import__('resource').prlimit(0, 9, (-1, -1))",
    ],
)
def test_nothing_can_be_started_and_no_limit_lifted(sandbox, attempt):
    assert is_refusal(sandbox, probe(sandbox, attempt), "RuntimeError", "ValueError")


def test_no_process_can_be_signalled(sandbox):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander:
        run = probe(sandbox, "os.kill(arguments[0], 9)", bystander.pid)
        bystander.communicate(b"\n")
    assert is_refusal(sandbox, run)
    assert bystander.returncode == 0


@pytest.mark.parametrize(
    "module",
    ["networkx", "pytest", "landlock", "reference.search", "assignments", "autograder.suite"],
)
def test_only_the_standard_library_can_be_imported(sandbox, module):
    body = "sys.path += arguments[1]\n__import__(arguments[0])"
    run = probe(sandbox, body, module, [str(Path.cwd()), *sys.path])
    assert run.error_type == "ModuleNotFoundError"


def test_a_worker_holds_nothing_of_the_judge(sandbox, monkeypatch):
    monkeypatch.setenv("COURSE_TOKEN", "private")
    modules, environment = probe(sandbox, "return list(sys.modules), dict(os.environ)").answer
    assert not [name for name in modules if name.startswith(("reference", "arad_", "pytest"))]
    assert not {"autograder.portable.judge", "autograder.suite"} & set(modules)
    assert not {"COURSE_TOKEN", "ARAD_HOME", "HOME"} & set(environment)


def test_an_allowed_package_can_be_imported():
    assert (
        probe(Sandbox(["chess"]), "import chess\nreturn chess.Board().fullmove_number").answer == 1
    )


@pytest.mark.xdist_group("search")
def test_without_seccomp_it_grades_in_webassembly_unless_told_otherwise(grader, tmp_path):
    grader("search")
    arad = Path(sys.executable).with_name("arad")
    command = without([*LANDLOCK_CALLS, "seccomp", "prctl"], arad, "check", "search", tmp_path)
    refused = subprocess.run([*command, "--sandbox", "linux"], capture_output=True, text=True)
    assert (refused.returncode, "--sandbox wasm" in refused.stderr) == (2, True)
    assert "Total: 0 / 100" in subprocess.run(command, capture_output=True, text=True).stdout
    trusted = subprocess.run([*command, "--no-sandbox"], capture_output=True, text=True)
    assert "Total: 0 / 100" in trusted.stdout
