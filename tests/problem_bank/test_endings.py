"""Every trace ends on its own key: answers copied from the last step are marked right."""

import re
from dataclasses import replace
from itertools import combinations
from math import dist

import pytest

from problem_bank.figures import overlaps
from problem_bank.generate import generate, typed
from problem_bank.marking import mark
from problem_bank.proof import faults
from problem_bank.registry import Bank
from tests.problem_bank.proof import instances

BANK = Bank()
# One has no trace, and the other's are single pictures that show the worked solution's own words.
NOT_STEPPED = {"search-properties", "true-or-false"}


def lines(**names):
    """Reads each field from the line of the state that has the given name."""
    return lambda last, _: {field: last.state.get(name) for field, name in names.items()}


def backed_up(last, _):
    return last.texts | {"move": last.state["Line of play"].split(", ")[1]}


def pruning(last, _):
    bounds = {
        name.replace(".1", "_alpha").replace(".2", "_beta"): text[2:]
        for name, text in last.texts.items()
        if "=" in text
    }
    cuts = {"alpha_cuts": last.state.get("Alpha-cuts"), "beta_cuts": last.state.get("Beta-cuts")}
    return bounds | cuts | {"pruned": last.state["Pruned"], "value": last.texts["n1"]}


def visits(last, problem):
    given = "visited first" in problem.fields[0].prompt
    visited = last.state["Visited"].split(", ")
    return {
        "visited": visited[given:],
        f"limit{last.state['Limit']}": visited,
        "result": last.state["Result"],
        "path": last.state["Path"] if last.state["Result"] == "solution" else "none",
    }


def listed(prefix, text):
    return {prefix + name: value for name, value in (i.rsplit(" ", 1) for i in text.split(", "))}


def scores(last, _):
    found = {name: working.rpartition("= ")[2] for name, working in last.state.items()}
    return found | {"move": re.findall(r": (\w+)", last.why)[-1]}


def policy(last, problem):
    """Each state's value and first chosen action, under the ids of the last sweep."""
    sweeps = re.findall(r"sweep\d+", " ".join(cell.id for cell in problem.fields)) or ["value"]
    found = {}
    for shape in problem.figure.shapes[::-1]:
        if match := re.fullmatch(r"(\d+)\.value", shape.id):
            found[f"{sweeps[-1]}.{int(match[1]) + 1}"] = last.texts[shape.id][4:]
        elif last.marks.get(shape.id) == "chosen":
            found[f"action.{int(shape.id.split('.')[0]) + 1}"] = shape.text
    return found


def table(last, problem):
    columns, *rows = problem.traces[0].table
    cells = [
        (f"row{number}.{column}", text)
        for number, row in enumerate(rows, 1)
        for column, text in zip(columns[1:], row[1:], strict=True)
    ]
    assert last.filled >= len(cells)
    return dict(cells)


def playout(last, _):
    wins, visits = last.texts[last.state["Path"].split(", ")[0]].split("/")
    return {"path": last.state["Path"], "root_wins": wins, "root_visits": visits}


# By a kind's name, or by a trace's title where a kind has several.
READERS = {
    **dict.fromkeys(
        ["bfs-trace", "dfs-trace", "ucs-trace", "greedy-trace", "astar-trace"],
        lines(path="Path", cost="Cost"),
    ),
    **dict.fromkeys(["depth-limited-trace", "iterative-deepening-trace"], visits),
    **dict.fromkeys(["minimax", "cutoff-evaluation", "chess-material"], backed_up),
    **dict.fromkeys(["alpha-beta", "assign-leaves", "Alpha-beta"], pruning),
    **dict.fromkeys(["flat-playouts", "ucb1"], scores),
    **dict.fromkeys(["mdp-policy", "value-iteration"], policy),
    "formulation": lines(reachable="States reached", moves="Fewest actions to a goal"),
    "node-counts": lines(
        limited="Depth-limited",
        deepening="Iterative deepening",
        excess="Per cent more",
        frontier="Largest frontier",
    ),
    "f-contours": lambda last, _: (
        {f"f_{name.removesuffix('.note')}": text[2:] for name, text in last.texts.items()}
        | lines(cost="Cost", inside="Inside", outside="Outside")(last, _)
    ),
    "heuristic-check": lambda last, _: (
        listed("cost_", last.state["True costs"])
        | lines(overestimates="Too high", verdict="Verdict")(last, _)
    ),
    "heuristic-dominance": lambda last, _: (
        listed("cost_", last.state["True costs"])
        | lines(admissible="Admissible", dominant="Dominant")(last, _)
    ),
    "relaxed-heuristics": lambda last, _: (
        listed("moves_", last.state["Moves"]) | {"relaxations": last.state["Relaxations"]}
    ),
    "puzzle-heuristics": lines(h1="h1 so far", h2="h2 so far"),
    "Minimax": lines(value="Value"),
    "Strategy": lines(best_strategy="Leaves"),
    "SSS*": lambda last, problem: {
        "sss_solved": last.state["SOLVED leaves"],
        "sss_unsolved": [name for name in problem.fields[-1].options if last.marks[name] == "cut"],
    },
    "The two games": lines(outcome="Minimax play gets", exploit="Knowing the habit gets"),
    "force-cutoff": lines(alpha="α", beta="β", values="Values that cut", cut="Cut"),
    "mcts-iteration": playout,
    "commute": lambda last, _: {"best": last.state["best"].split(", ")[0]},
    "dice-game": lambda last, _: {"cost": last.state["V(playing)"]},
    "backtracking": lines(solution="assigned"),
    "forward-checking": table,
    "sudoku-domains": lambda last, _: last.state,
}


@pytest.mark.parametrize("name", sorted(set(BANK.names()) - NOT_STEPPED))
def test_answers_copied_from_the_last_step_are_right(name):
    for spec, problem in instances(name):
        assert problem.traces
        for trace in problem.traces:
            read = (READERS.get(name) or READERS[trace.title])(trace.frames[-1], problem)
            copied = {c.id: read[c.id] for c in problem.fields if read.get(c.id) is not None}
            verdicts = {m.id: m.verdict for m in mark(problem, copied).fields if m.id in copied}
            assert set(verdicts.values()) == {"right"}, (spec, copied, verdicts)


def test_the_proof_finds_a_trace_that_ends_off_its_key():
    problem = generate(BANK["value-iteration"], 7)
    [trace] = problem.traces
    short = replace(problem, traces=(replace(trace, frames=trace.frames[:2]),))
    assert "Sweep by sweep ends with '' for sweep2.1, not the key" in faults(short)
    problem = typed(BANK["alpha-beta"], "[[3, 5], [2, 9]]")
    [trace] = problem.traces
    short = replace(problem, traces=(replace(trace, frames=trace.frames[:-1]),))
    assert any("not the key" in fault for fault in faults(short))


def test_the_goal_step_shows_what_still_waits():
    problem = typed(BANK["iterative-deepening-trace"], "S -> A; S -> E; A -> G")
    assert problem.traces[0].frames[-1].state["Still to try"] == "E"


def test_a_leaf_whose_value_is_not_given_is_never_read():
    [trace] = typed(BANK["force-cutoff"], "5, 17, 7, 16, 9 odd below 15").traces
    assert not any("rest" in frame.why for frame in trace.frames)
    assert trace.frames[-2].why.startswith("Suppose that N = 13.")


@pytest.mark.parametrize("name", ["ucs-trace", "astar-trace"])
def test_stopping_when_the_goal_is_generated_is_named(name):
    named = []
    for _, problem in instances(name):
        rows = problem.parts[0].rows
        goal = problem.answers()["path"][-1]
        stop = next((i for i, (_, cell) in enumerate(rows) if goal in cell.key), len(rows))
        if stop + 1 < len(rows):
            sheet = {cell.id: cell.key if i <= stop else () for i, (_, cell) in enumerate(rows)}
            named.append(mark(problem, sheet).mistakes)
    assert named
    assert all(mistakes == ["ucs-goal-at-generation"] for mistakes in named)


def test_each_cost_in_a_clique_is_nearest_to_its_own_edge():
    pairs = combinations("SABCG", 2)
    text = "; ".join(f"{a} - {b} {10 + i}" for i, (a, b) in enumerate(pairs))
    shapes = {shape.id: shape for shape in typed(BANK["ucs-trace"], text).figure.shapes}
    edges = [shape for shape in shapes.values() if shape.type == "edge"]
    for edge in edges:
        label = shapes[f"{edge.id}.label"]
        away = {e: min(dist(e.at(t / 99), (label.x, label.y)) for t in range(100)) for e in edges}
        assert 1.2 * away.pop(edge) < min(away.values()), edge.id


def test_every_constraint_of_a_large_csp_is_on_its_edge():
    pairs = [(x, y) for x in "ABCDEF" for y in "ABCDEF" if x < y][:13]
    text = "; ".join([*(f"{x}: 1 2 3 4 5 6" for x in "ABCDEF"), *(f"{x} != {y}" for x, y in pairs)])
    figure = typed(BANK["forward-checking"], text).figure
    assert sum(shape.id.endswith(".label") for shape in figure.shapes) == 13
    assert overlaps(figure) == []
