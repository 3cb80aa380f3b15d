"""A watched search, told step by step over the constraint graph."""

from ..figures import Storyboard, Trace
from ..figures.shapes import Mark
from ..notation import show_list
from .network import Network, braces
from .runs import BacktrackingRun, Step

LEGEND: dict[Mark, str] = {
    "active": "this step",
    "done": "assigned",
    "wrong": "in conflict, or empty",
}
FORWARD = (
    "After each assignment, forward checking deletes the conflicting values from every unassigned "
    "neighbour, and does nothing more. If a domain is then empty, the assignment is undone at "
    "once. Undoing an assignment restores what it deleted."
)
IN_ORDER = "Take the variables in the order of the table, and their values from left to right."


def tell(
    network: Network,
    run: BacktrackingRun,
    by_fewest: bool = False,
    table: tuple[tuple[str, ...], ...] = (),
) -> tuple[Trace, list[str]]:
    """Return the run as a trace, and as a worked solution with a paragraph for each dead end.

    `table` has a row for each assignment that leaves a variable unassigned.
    """
    teller = _Teller(network, len(table[0]) - 1 if table else 0)
    for step in run.steps:
        teller.back_up(step.depth)
        if step.blocker:
            teller.refuse(step)
        else:
            teller.assign(step, by_fewest)
    if run.solution is None:
        teller.back_up(0)
        teller.show(f"{run.steps[0].variable} has no value left to try, so there is no solution.")
    else:
        teller.show(f"Every variable is assigned: {show_list(teller.path)} is a solution.")
    trace = teller.story.trace("Step by step", LEGEND, table=table)
    return trace, list(map(" ".join, teller.paragraphs))


class _Teller:
    def __init__(self, network: Network, row_length: int) -> None:
        self.network = network
        self.row_length = row_length
        self.story = Storyboard()
        self.path: list[Step] = []  # the assignments that stand
        self.stuck = ""  # the variable whose value was last refused or undone
        self.paragraphs: list[list[str]] = [[]]
        self.show("Nothing is assigned yet.")
        self.paragraphs[0].clear()

    def show(self, why: str, active: str = "", wrong: tuple[str, ...] = ()) -> None:
        story, path = self.story, self.path
        domains = self.network.domains | ((path[-1].after or {}) if path else {})
        story.texts = {f"{x}.note": braces(values) for x, values in domains.items()}
        story.texts |= {f"{step.variable}.note": f"= {step.value}" for step in path}
        story.marks = {step.variable: "done" for step in path}
        story.marks.update(dict.fromkeys(wrong, "wrong"))
        story.step(why, {"assigned": show_list(path)}, *filter(None, [active]))
        self.paragraphs[-1].append(why)

    def assign(self, step: Step, by_fewest: bool) -> None:
        self.path.append(step)
        self.story.filled += self.row_length
        emptied = tuple(x for x, values in (step.after or {}).items() if not values)
        self.show(_assigning(step, emptied, by_fewest), step.variable, emptied)
        self.stuck = ""

    def refuse(self, step: Step) -> None:
        rival = next(earlier for earlier in self.path if earlier.variable == step.blocker)
        broken = self.network.between(step.variable, step.blocker)
        why = f"{step} is refused: with {rival} it breaks {broken}."
        self.show(why, step.variable, (step.blocker,))
        self.stuck = step.variable

    def back_up(self, depth: int) -> None:
        if len(self.path) <= depth:
            return
        while len(self.path) > depth:
            step = self.path.pop()
            cause = f"{self.stuck} has no value left to try, so undo" if self.stuck else "Undo"
            restored = ", and restore what it deleted" if step.after != _others(step) else ""
            self.show(f"{cause} {step}{restored}.", step.variable)
            self.stuck = step.variable
        self.paragraphs.append([])


def _others(step: Step) -> dict[str, list[str]] | None:
    """Return the other unassigned variables' domains before the step."""
    return step.before and {x: d for x, d in step.before.items() if x != step.variable}


def _assigning(step: Step, emptied: tuple[str, ...], by_fewest: bool) -> str:
    if step.before is None or step.after is None:
        return f"Assign {step}: it conflicts with no earlier assignment."
    losses = [
        f"{x} loses {' and '.join(lost)}"
        for x, values in step.after.items()
        if (lost := [value for value in step.before[x] if value not in values])
    ]
    why = f"No variable has fewer values left than {step.variable}. " if by_fewest else ""
    why += f"Assign {step}: {'; '.join(losses) or 'no domain changes'}."
    return why + (f" That empties {' and '.join(emptied)}, so back up at once." if emptied else "")
