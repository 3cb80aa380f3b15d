"""The problem bank's frontier traces, as cases."""

from typing import Any

from hypothesis import strategies as st

from autograder.authoring import Cases, Named

from .graphs import written_out

TRACES = {
    "breadth_first_search": "bfs-trace",
    "depth_first_search": "dfs-trace",
    "depth_limited_search": "depth-limited-trace",
    "iterative_deepening_search": "iterative-deepening-trace",
    "uniform_cost_search": "ucs-trace",
    "greedy_search": "greedy-trace",
    "astar_search": "astar-trace",
}


def _problem(kind_name: str, seed: int) -> Named:
    # Imported here, since the bank is needed only when cases are generated.
    from problem_bank.generate import sample_instance
    from problem_bank.search import KINDS

    kind: Any = next(kind for kind in KINDS if kind.name == kind_name)
    spec = sample_instance(kind, seed)
    estimates = spec.heuristics.get("h", {})
    case = written_out(spec.problem(), lambda state: estimates.get(state, 0), str)
    return Named(f"bank problem {kind_name}, seed {seed}", case | {"limit": spec.limit})


def bank_cases(search: str) -> Cases:
    problems = st.integers(0, 10**6).map(lambda seed: _problem(TRACES[search], seed))
    return Cases("cyclic", problems, public=2, hidden=3)
