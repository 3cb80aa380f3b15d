"""An MDP as a picture, and its equations as text."""

from collections.abc import Callable
from typing import NamedTuple

from reference.mdp import MDP

from ..figures import Edge, Figure, Label, Node, Shape, Storyboard, Trace, fit, text_width
from ..figures.shapes import Form, Mark
from ..notation import show_list, show_number
from .model import Exact, Outcome, Values, action_costs, live, lowest

ROW = 36
VALUE_ROOM = "V = −00000.000"
READING = (
    "The figure shows each state, its actions, and each action's outcomes with their probability "
    "and cost. A goal has a double outline and ends the process. There is no discount."
)


class _Columns(NamedTuple):
    """How far right of the states each thing stands."""

    action: int
    bend: int
    end: int
    value: int

    @classmethod
    def fitting(cls, mdp: MDP, fans: list[dict[str, list[Outcome]]]) -> "_Columns":
        state_half = max(Node("", 0, 0, state, "double").width for state in mdp.states) // 2
        action_half = max(Node("", 0, 0, action).width for fan in fans for action in fan) // 2
        outcomes = (way for fan in fans for ways in fan.values() for way in ways)
        action = state_half + 60 + action_half
        bend = action + action_half + 36
        end = bend + max(text_width(_terms(way)) for way in outcomes) + 22 + state_half
        return cls(action, bend, end, end + state_half + 6)


def diagram(mdp: MDP) -> Figure:
    """Draw each state with its actions and their outcomes, from left to right.

    Shapes are numbered: state `0`, its action `0.1`, and that one's outcome `0.1.2`. Each has a
    blank label, such as `0.1.value`, for a frame to fill.
    """
    states = live(mdp)
    fans = [{a: mdp.transitions(s, a) for a in mdp.actions(s)} for s in states]
    columns = _Columns.fitting(mdp, fans)
    shapes: list[Shape] = []
    y = 0
    for i, (state, fan) in enumerate(zip(states, fans, strict=True)):
        boxes = []
        for j, (action, ways) in enumerate(fan.items()):
            rows = range(y, y + ROW * len(ways), ROW)
            box = Node(f"{i}.{j}", columns.action, (rows[0] + rows[-1]) // 2, action, "square", 24)
            shapes += [box, Label(f"{box.id}.value", box.x, box.y - 21)]
            for k, (way, row) in enumerate(zip(ways, rows, strict=True)):
                form: Form = "double" if mdp.is_goal(way[1]) else "circle"
                end = Node(f"{box.id}.{k}", columns.end, row, way[1], form, 30)
                shapes += _outcome(box, end, way, columns)
            boxes.append(box)
            y = rows[-1] + ROW + 8
        node = Node(str(i), 0, (boxes[0].y + boxes[-1].y) // 2, state)
        shapes += [node, Label(f"{i}.value", 0, node.y - 27, room=VALUE_ROOM)]
        for box in boxes:
            ends = (node.width // 2, node.y), (box.x - box.width // 2, box.y)
            shapes.append(Edge(f"{box.id}.edge", ends))
        y += 10
    return fit(shapes, _in_words(mdp))


def _outcome(action: Node, end: Node, way: Outcome, columns: _Columns) -> list[Shape]:
    bend = columns.bend, end.y
    return [
        Edge("", ((action.x + action.width // 2, action.y), bend)),
        Edge("", (bend, (end.x - end.width // 2 - 2, end.y)), arrow=True),
        Label("", columns.bend + 4, end.y - 10, _terms(way), "start"),
        end,
        Label(f"{end.id}.value", columns.value, end.y, "", "start", room=VALUE_ROOM),
    ]


def _terms(way: Outcome) -> str:
    return f"p = {show_number(way[0])}, cost {show_number(way[2])}"


def _in_words(mdp: MDP) -> str:
    sentences = [
        f"In {state}, {action} leads to "
        + " or ".join(f"{way[1]} ({_terms(way)})" for way in mdp.transitions(state, action))
        for state in live(mdp)
        for action in mdp.actions(state)
    ]
    return ". ".join([*sentences, f"Goal: {show_list(filter(mdp.is_goal, mdp.states))}."])


def working(mdp: MDP, state: str, action: str, value: Callable[[str], str]) -> str:
    """Write out the sum for one action, such as 0.5 × (4 + 10) + 0.5 × (4 + 0)."""
    sums = [
        (p, f"{show_number(cost)} + {value(to)}".replace("+ −", "− "))
        for p, to, cost in mdp.transitions(state, action)
        if p
    ]
    return " + ".join(text if p == 1 else f"{show_number(p)} × ({text})" for p, text in sums)


class Backups:
    """Tells of one state after another being backed up, over the `diagram`."""

    def __init__(self, mdp: MDP) -> None:
        self.mdp = mdp
        self.states = live(mdp)
        self.story = Storyboard()

    def believe(self, values: Values) -> None:
        """Clear the figure, and write `values` beside the outcomes."""
        self.story.marks.clear()
        self.story.texts.clear()
        labels = {state: f"V = {_brief(value)}" for state, value in values.items()}
        for i, state in enumerate(self.states):
            for j, action in enumerate(self.mdp.actions(state)):
                for k, (_, to, _) in enumerate(self.mdp.transitions(state, action)):
                    self.story.texts[f"{i}.{j}.{k}.value"] = labels.get(to, "")

    def back_up(self, state: str, values: Values, lead: str = "", *, update: bool = True) -> str:
        """Add the step for `state`, and return its working.

        Without `update`, the step only picks an action, and the state keeps its value.
        """
        i, costs = self.states.index(state), action_costs(self.mdp, state, values)
        best = lowest(costs)
        sums = []
        for j, (action, cost) in enumerate(costs.items()):
            text = working(self.mdp, state, action, lambda to: show_number(values[to]))
            sums.append(f"{action}: {text} = {show_number(cost)}")
            self.story.texts[f"{i}.{j}.value"] = _brief(cost)
            self.story.marks[f"{i}.{j}"] = "chosen" if action in best else "cut"
        value = costs[best[0]] if update else values[state]
        self.story.texts[f"{i}.value"] = f"V = {_brief(value)}"
        verdict = f" The lowest is {' or '.join(best)}." if len(costs) > 1 else ""
        told = f"{'; '.join(sums)}.{verdict}"
        now = {f"V({state})": show_number(value), "best": show_list(best)}
        self.story.step(f"{lead}In {state}, {told}", now, str(i))
        return told

    def trace(self, title: str, table: tuple[tuple[str, ...], ...] = ()) -> Trace:
        legend: dict[Mark, str] = {"active": "this state", "chosen": "best", "cut": "costs more"}
        return self.story.trace(title, legend, table=table)


def _brief(value: Exact) -> str:
    """Write a number briefly enough to fit its label."""
    text = show_number(value)
    return text if len(text) <= 9 else f"{float(value):.4g}"
