"""Failing cases, drawn for a terminal and for a page."""

from itertools import pairwise
from math import isqrt

from autograder.portable.checks import Run, brief
from autograder.portable.paper import Drawing
from problem_bank.figures import Figure, Link, Storyboard, Trace, graph_figure, trace_player
from problem_bank.figures.shapes import Mark

from .harness_names import Graph, state_values
from .order import first_wrong_expansion
from .paths import follow, labels, solution
from .test_heuristics import overestimated

MOST_STATES_DRAWN = 22
MOST_STEPS_SHOWN = 24
LEGEND: dict[Mark, str] = {
    "active": "being expanded",
    "done": "expanded",
    "waiting": "waiting",
    "wrong": "expanded too soon",
}
STEP_LEGEND = {"active": "expanded last", "done": "expanded", "waiting": "reached"}


def draw_search(run: Run, right: Run) -> Drawing:
    graph = run.case
    rows = [
        ("returns", run.outcome(), right.outcome()),
        ("path", _path(run), _path(right)),
        ("expands", _expansions(run), _expansions(right)),
    ]
    if len(graph["edges"]) > MOST_STATES_DRAWN:
        return Drawing(f"{len(graph['edges'])} states: too many to draw.", rows)
    text = _graph_text(graph)
    traces = [_steps("Your search", run), _steps("A correct search", right)]
    figure = _graph_figure(graph, text)
    caption = f"<p>{_setting(graph, names=False)}</p>"
    return Drawing(
        text, rows, caption + trace_player(traces, figure, start=-1), figure, STEP_LEGEND
    )


def _number(value: float) -> str:
    return str(int(value)) if value == int(value) else f"{value:.4g}"


def _setting(graph: Graph, *, names: bool) -> str:
    shown = labels(graph)
    goals = ", ".join(shown[goal] for goal in graph["goals"]) or "none"
    parts = [f"Start: {shown[0]}. Goal: {goals}." if names else "A double ring is a goal."]
    if "limit" in graph:
        parts.append(f"Limit: {graph['limit']:d}.")
    if graph["style"] == "objects":
        parts.append("States and actions are objects that cannot be ordered.")
    elif graph["style"] != "letters":
        kinds = sorted({type(state).__name__ for state in state_values(graph)})
        parts.append(f"States are of type {', '.join(kinds)}.")
    return " ".join(parts)


def _graph_text(graph: Graph) -> str:
    names = labels(graph)
    heads = list(names)
    if "h" in graph:
        heads = [f"{name} (h={_number(h)})" for name, h in zip(names, graph["h"], strict=True)]
    lines = [_setting(graph, names=True)]
    width = max(map(len, heads))
    for head, out in zip(heads, graph["edges"], strict=True):
        roads = [f"+--{_number(cost)}--> {names[child]}" for child, cost in out] or [""]
        lines += [f"{head * (not n):{width}} {road}".rstrip() for n, road in enumerate(roads)]
    return "\n".join(lines)


def _graph_figure(graph: Graph, alt: str) -> Figure:
    ids = [str(state) for state in range(len(graph["edges"]))]
    costs: dict[tuple[str, str], list[str]] = {}
    for state, out in zip(ids, graph["edges"], strict=True):
        for child, cost in out:
            costs.setdefault((state, str(child)), []).append(_number(cost))
    notes = {state: f"h={_number(h)}" for state, h in zip(ids, graph.get("h", ()), strict=False)}
    return graph_figure(
        ids,
        [Link(*ends, " or ".join(shown)) for ends, shown in costs.items()],
        alt,
        forms={str(goal): "double" for goal in graph["goals"]},
        texts=dict(zip(ids, labels(graph), strict=True)),
        notes=notes | {"0": f"start {notes.get('0', '')}".strip()},
    )


def _opened(run: Run) -> list[int]:
    """Return the states that were expanded, including dead ends."""
    return list(getattr(run.record, "opened", ()))


def _expansions(run: Run) -> str:
    if not hasattr(run.record, "opened"):
        return "(not recorded)"
    names, opened = labels(run.case), _opened(run)
    shown = ", ".join(names[state] for state in opened[:MOST_STEPS_SHOWN])
    return (shown or "nothing") + ", ..." * (len(opened) > MOST_STEPS_SHOWN)


def _path(run: Run) -> str:
    if not run.returned or type(run.answer) is not list:
        return "none"
    path, names = follow(run.case, run.answer), labels(run.case)
    stops = [names[state] for state in path.states]
    route = " > ".join(stops if len(stops) <= 12 else [*stops[:8], "...", *stops[-3:]])
    broken = path.length < len(run.answer)
    return f"{route} > ?" if broken else f"{route} (cost {_number(path.cost)})"


def _steps(title: str, run: Run) -> Trace:
    """Trace the run, up to its first expansion that no correct search makes."""
    names, wrong, story = labels(run.case), first_wrong_expansion(run), Storyboard()
    story.marks["0"] = "waiting"
    story.step(f"The search starts at {names[0]}.")
    for state in _opened(run)[:MOST_STEPS_SHOWN]:
        if wrong and state == wrong.state:
            story.marks[str(state)] = "wrong"
            instead = {"Could have come next": ", ".join(names[s] for s in wrong.instead)}
            story.step(wrong.message, instead if wrong.instead else {})
            return story.trace(title, LEGEND)
        story.marks[str(state)] = "done"
        for child, _ in run.case["edges"][state]:
            story.marks.setdefault(str(child), "waiting")
        story.step(f"It expands {names[state]}.", {}, str(state))
    if path := solution(run):
        for here, there in pairwise(path.states):
            story.marks[f"{here}>{there}"] = "chosen"
    story.step(f"It returns {run.outcome()}." if run.returned else str(run.why_no_answer()))
    return story.trace(title, LEGEND)


def draw_boards(run: Run, right: Run) -> Drawing:
    state, goal = run.case
    width = isqrt(len(state))

    def row(board: tuple[int, ...], start: int) -> str:
        return " ".join(f"{tile or '_':>2}" for tile in board[start : start + width])

    lines = [f"{row(state, at):16}{row(goal, at)}" for at in range(0, len(state), width)]
    text = "\n".join([f"{' state':16} goal", *lines])
    return Drawing(text, [("returns", run.outcome(), right.outcome())])


def draw_bananas(run: Run, right: Run) -> Drawing:
    place = overestimated(run) if run.returned else 0
    if place is None:
        return Drawing("The gardens are drawn in the handout.", [])
    monkey, bananas = state = run.case["states"][place]
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(monkey, *bananas, strict=True))
    marks = {monkey: "M"} | dict.fromkeys(bananas, "b")
    picture = [" ".join(marks.get((x, y), ".") for x in columns) for y in rows]
    yours = brief(run.answer[place]) if run.returned else run.outcome()
    allowed = f"from 0 to {run.key['truth'][place]}"
    return Drawing("\n".join([f"state = {state}", *picture]), [("returns", yours, allowed)])


def draw_boxes(run: Run, right: Run) -> Drawing:
    def trail(each: Run) -> str:
        if not each.returned:
            return each.outcome()
        if each.answer is None:
            return "(too many to show)"
        stops = [f"{offered}{' (goal)' * is_goal}" for offered, is_goal in each.answer[:12]]
        return " > ".join(stops)

    boxes = " ".join(["[key]"] * min(run.case - 1, 11) + ["[banana]"])
    text = (
        f"GlassBoxes({run.case}):  {boxes}\nBelow: how many actions each state on the way offers."
    )
    return Drawing(text, [("actions", trail(run), trail(right))])
