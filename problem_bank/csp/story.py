"""A watched search, told step by step over the constraint graph."""

from ..figures import Storyboard, Trace
from ..figures.shapes import Mark
from ..notation import show_list
from .network import Network, braces
from .runs import Run, Step


def tell(network: Network, run: Run, by_fewest: bool = False) -> Trace:
    """Each frame's `why` is a sentence or two that also serve in a worked solution."""
    story = Storyboard()
    path: list[Step] = []

    def show(why: str, active: str = "", wrong: tuple[str, ...] = ()) -> None:
        domains = network.domains | ((path[-1].after or {}) if path else {})
        story.texts = {f"{x}.note": braces(values) for x, values in domains.items()}
        story.texts |= {f"{step.variable}.note": f"= {step.value}" for step in path}
        story.marks = {step.variable: "done" for step in path}
        story.marks.update(dict.fromkeys(wrong, "wrong"))
        story.step(why, {"assigned": show_list(path)}, *filter(None, [active]))

    def back_up(depth: int, stuck: str) -> None:
        while len(path) > depth:
            step = path.pop()
            cause = f"{stuck} has no value left to try, so undo" if stuck else "Undo"
            restored = ", and restore what it deleted" if step.after != _others(step) else ""
            show(f"{cause} {step}{restored}.", step.variable)
            stuck = step.variable

    show("Nothing is assigned yet.")
    stuck = ""
    for step in run.steps:
        back_up(step.depth, stuck)
        if step.blocker:
            rival = next(earlier for earlier in path if earlier.variable == step.blocker)
            broken = network.between(step.variable, step.blocker)
            show(
                f"{step} is refused: with {rival} it breaks {broken}.",
                step.variable,
                (step.blocker,),
            )
            stuck = step.variable
            continue
        path.append(step)
        emptied = tuple(x for x, values in (step.after or {}).items() if not values)
        show(_assigning(step, emptied, by_fewest), step.variable, emptied)
        stuck = ""
    if run.solution is None:
        back_up(0, stuck)
        show(f"{run.steps[0].variable} has no value left to try, so there is no solution.")
    else:
        show(f"Every variable is assigned: {show_list(path)} is a solution.")
    legend: dict[Mark, str] = {
        "active": "this step",
        "done": "assigned",
        "wrong": "in conflict, or empty",
    }
    return story.trace("Step by step", legend)


def _others(step: Step) -> dict[str, list[str]] | None:
    """The other unassigned variables' domains before the step."""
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
