"""Each limit in docs/security.md that is not one of time, from just under and just over."""

import pytest

from autograder.portable.limits import MAX_PRINTED, MEMORY_BYTES, RECURSION_LIMIT, REPLY_BYTES
from autograder.portable.plain import MAX_DEPTH, MAX_ITEMS
from autograder.portable.student_code import MAX_DROPPED_STATEMENTS
from autograder.sandbox.launcher import Sandbox
from autograder.sandbox.wasm.launcher import WasmSandbox
from tests.autograder.sandbox.probing import probe, probe_each

pytestmark = pytest.mark.xdist_group("sandbox")

RECURSES = "def down(n): return n and down(n - 1)\nreturn down(*arguments)"
NESTS = "value = 0\nfor _ in range(*arguments): value = [value]\nreturn value"
SLACK = 4 * 2**20  # for what the worker itself needs


@pytest.fixture(scope="module", params=[Sandbox, WasmSandbox])
def sandbox(request):
    started = request.param()
    yield started
    started.close()


@pytest.mark.parametrize(
    ("body", "under", "over", "ending"),
    [
        ("return len(bytes(*arguments))", MEMORY_BYTES - SLACK, MEMORY_BYTES + SLACK, "memory"),
        (RECURSES, RECURSION_LIMIT - 30, RECURSION_LIMIT, "recursion"),
        ("return [0] * arguments[0]", MAX_ITEMS, MAX_ITEMS + 1, "oversized"),
        (NESTS, MAX_DEPTH, MAX_DEPTH + 1, "oversized"),
        ("return 'x' * arguments[0]", REPLY_BYTES - 1000, REPLY_BYTES, "oversized"),
    ],
    ids=["memory", "recursion", "items", "depth", "replies"],
)
def test_a_limit_holds_from_both_sides(sandbox, body, under, over, ending):
    assert probe(sandbox, body, under).ending == "returned"
    assert probe(sandbox, body, over).ending == ending


def test_printed_text_is_kept_up_to_its_limit(sandbox):
    body = "print('x' * arguments[0], end='')"
    assert probe(sandbox, body, MAX_PRINTED).printed == "x" * MAX_PRINTED
    assert (
        probe(sandbox, body, MAX_PRINTED + 1).printed == "x" * MAX_PRINTED + "\n[the rest is cut]"
    )


def test_printing_never_uses_up_the_room_for_replies(sandbox):
    runs = probe_each(sandbox, "print('🍌' * 5000)\nreturn 1", [()] * 2000)
    assert {run.ending for run in runs} == {"returned"}


def test_only_so_many_top_level_statements_may_end_the_process(sandbox):
    def ending(count):
        return probe_each(sandbox, "return 1", [()], top="os._exit(0)\n" * count)[0].ending

    assert ending(MAX_DROPPED_STATEMENTS) == "returned"
    assert ending(MAX_DROPPED_STATEMENTS + 1) == "died"


@pytest.mark.parametrize(
    "body",
    ["KEPT.append(bytes(10**8))\nreturn 1", "return 'x' * 5 * 10**6"],
    ids=["memory", "replies"],
)
def test_what_earlier_cases_used_up_costs_nothing(sandbox, body):
    runs = probe_each(sandbox, body, [()] * 8, top="KEPT = []")
    assert [run.ending for run in runs] == ["returned"] * 8


@pytest.mark.parametrize(
    ("body", "ending"), [("while True: pass", "time"), ("ctypes.CDLL(None).sleep(999)", "sleep")]
)
def test_a_worker_that_stops_its_own_timers_is_ended_from_outside(monkeypatch, body, ending):
    monkeypatch.setattr("autograder.sandbox.supervisor.PRINTING_LEEWAY", -0.7)
    monkeypatch.setattr("autograder.sandbox.supervisor.WAITING_SECONDS", 0.2)
    disarm = "import _signal, ctypes\nfor timer in range(3): _signal.setitimer(timer, 0)\n"
    assert probe(Sandbox(), disarm + body).ending == ending
