"""The time limit follows the processor's speed, and is for one case."""

import pytest

from autograder.portable.stopwatch import Stopwatch


class Stopped(Exception):
    pass


def seconds_allowed(monkeypatch, slowness, least_share):
    def stop(_stopwatch, ending, _frame):
        raise Stopped(ending)

    monkeypatch.setattr("autograder.portable.stopwatch.slowness", lambda: slowness)
    monkeypatch.setattr(Stopwatch, "stop", stop)
    stopwatch = Stopwatch(1, least_share, print)
    with pytest.raises(Stopped, match="time"):
        while True:
            stopwatch.tick(0.01, 0, None)
    return stopwatch.used


@pytest.mark.parametrize(
    ("slowness", "least_share", "allowed"),
    [(1, 1, 1), (8, 1, 8), (0.3, 1, 1), (0.7, 0.5, 0.7), (0.3, 0.5, 0.5), (2, 0.5, 2)],
)
def test_a_slow_or_busy_processor_gets_more_time(monkeypatch, slowness, least_share, allowed):
    assert seconds_allowed(monkeypatch, slowness, least_share) == pytest.approx(allowed, abs=0.02)


def test_time_does_not_add_up_over_cases():
    stopwatch = Stopwatch(1, 1, print)
    for _ in range(1000):
        stopwatch.start_lap()
        for _ in range(10):
            stopwatch.tick(0.09, 0.1, None)
    assert stopwatch.used < 1
