"""Failing cases, drawn for a terminal and for a page."""

from collections.abc import Callable
from html import escape
from typing import Any

from autograder.portable.checks import Failure, Run, brief
from autograder.portable.paper import Drawing
from problem_bank.figures import Storyboard, Trace, to_svg, trace_player
from problem_bank.figures.mdps import READING, Arrow, Fan, mdp_figure

from .journeys import offered
from .test_models import CHOICE, WAYS, cost_of
from .test_planning import is_number, non_goal_states, wrong_values

MOST_OUTCOMES_LISTED = 40
MOST_OUTCOMES_DRAWN = 16
MOST_STATES_DRAWN = 8
PARAMETERS = {
    "Commute": "bike car_walk drives train_walk train_chance train_ride train_wait",
    "DiceGame": "quit_pay stay_pay ending_faces sides",
}


def _name(label: Any) -> str:
    return label if isinstance(label, str) and label else repr(label)


def _number(value: Any) -> str:
    return f"{value:.7g}" if is_number(value) else brief(value, 20)


def _arrows(ways: Any, number_of: Callable[[Any], int]) -> list[Arrow]:
    return [Arrow(_number(chance), number_of(after), _number(cost)) for chance, after, cost in ways]


def _fans(case: dict[str, Any]) -> list[Fan]:
    numbers = {state: number for number, state in enumerate(case["table"])}
    return [
        Fan(
            _name(state),
            state in case["goals"],
            [(_name(action), _arrows(ways, numbers.__getitem__)) for action, ways in row.items()],
        )
        for state, row in case["table"].items()
    ]


def _text(fans: list[Fan]) -> str:
    lines = []
    for name, is_goal, actions in fans:
        lines.append(name + " (goal)" * is_goal)
        for action, arrows in actions:
            for place, (chance, to, cost) in enumerate(arrows):
                head = " " * (len(action) + 3) if place else f"+- {action}"
                lines.append(f"  {head} --{chance}--> {fans[to].name}, costing {cost}")
    return "\n".join(lines)


def _drawing(
    fans: list[Fan], setting: str, compared: list[tuple[str, str, str]], *traces: Trace
) -> Drawing:
    outcomes = sum(len(arrows) or 1 for fan in fans for _, arrows in fan.actions)
    is_listed = outcomes <= MOST_OUTCOMES_LISTED
    text = _text(fans) if is_listed else f"{len(fans)} states: too many to draw."
    if outcomes > MOST_OUTCOMES_DRAWN or len(fans) > MOST_STATES_DRAWN:
        return Drawing(f"{setting}\n{text}", compared)
    figure = mdp_figure(fans, text, value_room="")
    picture = trace_player(traces, figure) if traces else to_svg(figure)
    html = f"<p>{escape(setting)}</p>{picture}<p>{READING}</p>"
    return Drawing(f"{setting}\n{text}", compared, html, figure)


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
    return _drawing(_fans(case), setting, [("returns", run.outcome(), _number(run.key))])


def draw_policy(run: Run, right: Run) -> Drawing:
    setting = f"values={_entries(run.case['values'])}"
    return _drawing(_fans(run.case), setting, _returns(run, right.answer))


def draw_values(run: Run, right: Run) -> Drawing:
    compared = _returns(run, run.key["values"])
    setting = f"tolerance={run.case['tolerance']}"
    return _drawing(_fans(run.case), setting, compared, _your_values(run), _sweeps(run))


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
    """Draw the student's own model. To draw the reference's would give away the solution."""
    given = zip(PARAMETERS[run.question].split(), run.case, strict=True)
    call = f"{run.question}({', '.join(f'{name}={value!r}' for name, value in given)})"
    if not run.returned:
        return Drawing(call, [])
    fans = [
        Fan(name, row is None, [(action[:24], _arrows(ways, int)) for action, ways in row or ()])
        for name, row in zip(run.record.names, run.answer, strict=True)
    ]
    compared = [(course, _cost(run, course), _number(cost)) for course, cost in run.key.items()]
    return _drawing(fans, f"Your {call}, whose initial state is {fans[0].name}:", compared)
