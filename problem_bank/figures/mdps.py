"""An MDP's layout: each state, its actions and their outcomes, from left to right."""

from collections.abc import Sequence
from typing import NamedTuple

from .shapes import Edge, Figure, Label, Node, Shape, fit, text_width

ROW = 36
VALUE_ROOM = "V = −00000.000"
READING = (
    "The figure shows each state, its actions, and each action's outcomes with their probability "
    "and cost. A goal has a double outline and ends the process. There is no discount."
)


class Arrow(NamedTuple):
    """An outcome to draw. It leads to the state whose number is `to`."""

    chance: str
    to: int
    cost: str

    @property
    def label(self) -> str:
        return f"p = {self.chance}, cost {self.cost}"


class Fan(NamedTuple):
    """A state to draw, with the name and the outcomes of each of its actions."""

    name: str
    is_goal: bool
    actions: Sequence[tuple[str, Sequence[Arrow]]]

    def node(self, shape: str, x: int, y: int, size: int = 34) -> Node:
        return Node(shape, x, y, self.name, "double" if self.is_goal else "circle", size)


class _Columns(NamedTuple):
    """How far to the right of the states each thing stands."""

    action: int
    bend: int
    end: int
    value: int

    @classmethod
    def fitting(cls, fans: Sequence[Fan]) -> "_Columns":
        actions = [action for fan in fans for action in fan.actions]
        labels = [arrow.label for _, arrows in actions for arrow in arrows]
        state_half = max(Node("", 0, 0, fan.name, "double").width for fan in fans) // 2
        action_half = max((Node("", 0, 0, name).width for name, _ in actions), default=0) // 2
        action = state_half + 60 + action_half
        bend = action + action_half + 36
        end = bend + max(map(text_width, labels), default=0) + 22 + state_half
        return cls(action, bend, end, end + state_half + 6)


def mdp_figure(fans: Sequence[Fan], alt: str, value_room: str = VALUE_ROOM) -> Figure:
    """Draw the states one below another. A goal with no actions appears only as an outcome.

    Shapes are numbered: state `0`, its action `0.1`, and that one's outcome `0.1.2`. Each has a
    blank label, such as `0.1.value`, in which a frame can write a text as long as `value_room`.
    """
    columns = _Columns.fitting(fans)
    shapes: list[Shape] = []
    y = 0
    for i, fan in enumerate(fans):
        if fan.is_goal and not fan.actions and i:
            continue
        boxes = []
        for j, (action, arrows) in enumerate(fan.actions):
            rows = range(y, y + ROW * max(1, len(arrows)), ROW)
            box = Node(f"{i}.{j}", columns.action, (rows[0] + rows[-1]) // 2, action, "square", 24)
            shapes += [box, Label(f"{box.id}.value", box.x, box.y - 21)]
            for k, (arrow, row) in enumerate(zip(arrows, rows, strict=False)):
                end = fans[arrow.to].node(f"{box.id}.{k}", columns.end, row, 30)
                value = Label(f"{end.id}.value", columns.value, row, "", "start", room=value_room)
                shapes += [*_arrow(box, end, arrow.label, columns.bend), end, value]
            boxes.append(box)
            y = rows[-1] + ROW + 8
        node = fan.node(str(i), 0, (boxes[0].y + boxes[-1].y) // 2 if boxes else y)
        shapes += [node, Label(f"{i}.value", 0, node.y - 27, room=value_room)]
        for box in boxes:
            ends = (node.width // 2, node.y), (box.x - box.width // 2, box.y)
            shapes.append(Edge(f"{box.id}.edge", ends))
        y += 10 if boxes else ROW + 18
    return fit(shapes, alt)


def _arrow(action: Node, end: Node, label: str, bend: int) -> list[Shape]:
    return [
        Edge("", ((action.x + action.width // 2, action.y), (bend, end.y))),
        Edge("", ((bend, end.y), (end.x - end.width // 2 - 2, end.y)), arrow=True),
        Label("", bend + 4, end.y - 10, label, "start"),
    ]
