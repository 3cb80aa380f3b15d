"""Calls a student's searches and records what they ask. It judges nothing."""

from typing import Any

from autograder.portable.attempt import Record

from .harness_game import Table, TableGame


def run_search(search: Any, table: Table, record: Record) -> Any:
    """Run a search. Record `read`, the nodes scored, and `move`, the child that it chose."""
    game = TableGame(table, record)

    def evaluate(state: Any) -> Any:
        record.estimated = True
        return game.estimate(state)

    try:
        limit = (table["depth"], evaluate) if "depth" in table else ()
        answer = search(game.given, game.root, *limit)
    finally:
        game.note_reading()
    game.note_changes()
    if isinstance(answer, tuple | list) and len(answer) == 2:
        record.move = game.reached_by(answer[1])
    return answer


class SimulatedClock:
    """A clock that moves only when `evaluate` is called, and so is the same on any machine.

    Searches to `table["depth"]` fit in the time, however they are written. A deeper one runs out
    of it on coming to the `table["overruns_at"]`-th move at the root.
    """

    def __init__(self, game: TableGame, table: Table, record: Record) -> None:
        self.game, self.table, self.record = game, table, record
        self.used = 0.0  # as a share of the time allowed
        self.looks = 0
        self.begun: set[int] = set()  # the moves at the root that a deeper search has come to
        self.late: set[int] = set()
        self.depths: set[int] = set()  # at which it estimated a state

    def clock(self) -> float:
        self.looks += 1
        if self.looks > 20 * self.table["budget"]:
            raise self.record.over_budget()
        used = self.used + self.looks * 1e-9
        return float(self.table.get("clock_starts", 0) + used * self.table["seconds"])

    def evaluate(self, state: Any) -> Any:
        place, table = self.game.places[state], self.table
        node, beyond = place.node, place.ply - table["depth"]
        self.depths.add(place.ply)
        if self.used > 1:
            self.late.add(node)
            self.used += 0.01
        elif beyond >= 0:
            self.used = 0.75
        if beyond > 0:
            self.begun.add(table["branch"][node % len(table["kids"])])
            if beyond > 1 or len(self.begun) >= table["overruns_at"]:
                self.used = max(self.used, 1.001)
        return self.game.estimate(state)


def run_against_clock(choose: Any, table: Table, record: Record) -> Any:
    """Record the `move`, how many states were estimated `late`, and if it `finished_deeper`."""
    game = TableGame(table, record)
    time = SimulatedClock(game, table, record)
    try:
        action = choose(game.given, game.root, table["seconds"], time.evaluate, time.clock)
    finally:
        record.looked, record.late = time.looks > 0, len(time.late)
        record.depths = sorted(time.depths)
        game.note_reading()
    game.note_changes()
    too_deep = max(time.depths, default=0) > table["depth"] + 1
    record.finished_deeper = too_deep or len(time.begun) == len(table["kids"][0])
    record.move = game.reached_by(action)
    return action


def estimate_positions(evaluate: Any, case: dict[str, Any], record: Record) -> list[list[Any]]:
    """Return the estimates for each of the case's lists, and record the `last` position."""

    def estimate(state: Any) -> Any:
        record.last = state
        return evaluate(state)

    return [[*map(estimate, states)] for states in case.values()]
