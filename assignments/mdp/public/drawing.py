"""Failing cases, drawn for a terminal and for a page."""

from functools import lru_cache
from html import escape
from typing import Any

from autograder.portable.checks import Failure, Run, brief
from autograder.portable.paper import Drawing
from problem_bank.figures import Figure, Link, Storyboard, Trace, graph_figure, to_svg, trace_player

from .journeys import offered
from .test_models import CHOICE, WAYS, cost_of
from .test_planning import is_number, non_goal_states, wrong_values

MOST_OUTCOMES_LISTED = 40
MOST_OUTCOMES_DRAWN = 16
KEY = "A dot is an action, and its arrows show probability: cost. A double ring is a goal."
PARAMETERS = {
    "Commute": "bike car_walk drives train_walk train_chance train_ride train_wait",
    "DiceGame": "quit_pay stay_pay ending_faces sides",
}

# A state's name, whether it is a goal, and its actions. Outcomes lead to states by number.
Row = tuple[str, bool, tuple[tuple[str, tuple[tuple[Any, int, Any], ...]], ...]]


def _name(label: Any) -> str:
    return label if isinstance(label, str) and label else repr(label)


def _number(value: Any) -> str:
    return f"{value:.7g}" if is_number(value) else brief(value, 20)


def _rows(case: dict[str, Any]) -> tuple[Row, ...]:
    numbers = {state: number for number, state in enumerate(case["table"])}
    return tuple(
        (
            _name(state),
            state in case["goals"],
            tuple(
                (_name(action), tuple((p, numbers[after], cost) for p, after, cost in ways))
                for action, ways in actions.items()
            ),
        )
        for state, actions in case["table"].items()
    )


def _outcomes(rows: tuple[Row, ...]) -> int:
    return sum(len(ways) for _, _, actions in rows for _, ways in actions)


def _text(rows: tuple[Row, ...]) -> str:
    if _outcomes(rows) > MOST_OUTCOMES_LISTED:
        return f"{len(rows)} states: too many to draw."
    lines = []
    for name, is_goal, actions in rows:
        lines.append(name + " (goal)" * is_goal)
        for action, ways in actions:
            for place, (chance, after, cost) in enumerate(ways):
                head = " " * (len(action) + 3) if place else f"+- {action}"
                arrow = f"--{_number(chance)}--> {rows[after][0]}"
                lines.append(f"  {head} {arrow}, costing {_number(cost)}")
    return "\n".join(lines)


@lru_cache(200)
def _figure(rows: tuple[Row, ...]) -> Figure | None:
    widest = max(
        (max(len(actions), len(ways)) for *_, actions in rows for _, ways in actions), default=0
    )
    if _outcomes(rows) > MOST_OUTCOMES_DRAWN or len(rows) > 8 or widest > 5:
        return None
    texts = {str(number): row[0] for number, row in enumerate(rows)}
    links, dots = [], []
    for number, (_, _, actions) in enumerate(rows):
        for place, (action, ways) in enumerate(actions):
            dots.append(dot := f"{number}.{place}")
            links.append(Link(str(number), dot, action, arrow=False))
            links += [
                Link(dot, str(after), f"{_number(chance)}: {_number(cost)}", id=f"{dot}.{way}")
                for way, (chance, after, cost) in enumerate(ways)
            ]
    forms: dict[str, Any] = {str(n): "double" for n, row in enumerate(rows) if row[1]}
    forms |= dict.fromkeys(dots, "dot")
    return graph_figure([*texts, *dots], links, _text(rows), forms=forms, texts=texts)


def _drawing(
    rows: tuple[Row, ...], setting: str, compared: list[tuple[str, str, str]], *traces: Trace
) -> Drawing:
    html = ""
    if figure := _figure(rows):
        picture = trace_player(traces, figure) if traces else to_svg(figure)
        html = f"<p>{escape(setting)}</p>{picture}<p>{KEY}</p>"
    return Drawing(f"{setting}\n{_text(rows)}", compared, html, figure)


def _entries(table: Any) -> str:
    if type(table) is not dict:
        return brief(table)
    shown = (f"{s!r}: {_number(v)}" for s, v in list(table.items())[:8])
    return "{" + ", ".join(shown) + ", ..." * (len(table) > 8) + "}"


def _returns(run: Run, right: Any) -> list[tuple[str, str, str]]:
    return [("returns", _entries(run.answer) if run.returned else run.outcome(), _entries(right))]


def draw_cost(run: Run, right: Run) -> Drawing:
    case = run.case
    setting = (
        f"state={case['state']!r}, action={case['action']!r}, values={_entries(case['values'])}"
    )
    return _drawing(_rows(case), setting, [("returns", run.outcome(), _number(run.key))])


def draw_policy(run: Run, right: Run) -> Drawing:
    setting = f"values={_entries(run.case['values'])}"
    return _drawing(_rows(run.case), setting, _returns(run, right.answer))


def draw_values(run: Run, right: Run) -> Drawing:
    compared = _returns(run, run.key["values"])
    setting = f"tolerance={run.case['tolerance']}"
    return _drawing(_rows(run.case), setting, compared, _your_values(run), _sweeps(run))


def _labelled(values: dict[Any, Any], states: list[Any]) -> dict[str, str]:
    return {f"V({_name(state)})": _number(values.get(state)) for state in states}


def _your_values(run: Run) -> Trace:
    story, states = Storyboard(), list(run.case["table"])
    if run.returned and type(run.answer) is dict:
        for state in wrong_values(run, run.answer, run.case["tolerance"]):
            story.marks[str(states.index(state))] = "wrong"
        story.step("The values that it returned.", _labelled(run.answer, states))
    else:
        story.step("It returned no values.")
    return story.trace("Your values", {"wrong": "outside the tolerance"})


def _sweeps(run: Run) -> Trace:
    story, states = Storyboard(), non_goal_states(run)
    for number, values in enumerate(run.key["sweeps"]):
        why = f"After sweep {number}." if number else "This correct run starts from 0."
        story.step(why, _labelled(values, states))
    story.step("In the end the values settle here.", _labelled(run.key["values"], states))
    return story.trace("A correct run")


def _cost(run: Run, course: str) -> str:
    try:
        return _number(cost_of(run, course)) if offered(run, 0) in (WAYS, CHOICE) else "?"
    except Failure:
        return "?"


def draw_model(run: Run, right: Run) -> Drawing:
    """The student's own model is drawn. The reference's would be the solution."""
    given = zip(PARAMETERS[run.question].split(), run.case, strict=True)
    call = f"{run.question}({', '.join(f'{name}={value!r}' for name, value in given)})"
    if not run.returned:
        return Drawing(call, [])
    rows = tuple(
        (
            name,
            actions is None,
            tuple(
                (action[:24], tuple((_plain(p), to, _plain(cost)) for p, to, cost in ways))
                for action, ways in actions or ()
            ),
        )
        for name, actions in zip(run.record.names, run.answer, strict=True)
    )
    compared = [(course, _cost(run, course), _number(cost)) for course, cost in run.key.items()]
    return _drawing(rows, f"Your {call}, which starts in {rows[0][0]}:", compared)


def _plain(value: Any) -> Any:
    return value if is_number(value) else brief(value, 20)
