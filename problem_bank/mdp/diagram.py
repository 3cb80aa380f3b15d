"""An MDP as a picture, and its equations as text."""

from collections.abc import Callable

from reference.mdp import MDP

from ..figures import Figure, Storyboard, Trace
from ..figures.mdps import Arrow, Fan, mdp_figure
from ..figures.shapes import Mark
from ..notation import show_list, show_number
from .model import Exact, Values, action_costs, live, lowest


def diagram(mdp: MDP) -> Figure:
    """Draw the MDP. The states that are not goals have the first numbers."""
    states = sorted(mdp.states, key=mdp.is_goal)

    def arrows(state: str, action: str) -> list[Arrow]:
        ways = mdp.transitions(state, action)
        return [Arrow(show_number(p), states.index(to), show_number(cost)) for p, to, cost in ways]

    fans = [Fan(s, False, [(a, arrows(s, a)) for a in mdp.actions(s)]) for s in live(mdp)]
    fans += [Fan(goal, True, ()) for goal in states[len(fans) :]]
    return mdp_figure(fans, _in_words(fans))


def _in_words(fans: list[Fan]) -> str:
    sentences = [
        f"In {fan.name}, {action} leads to "
        + " or ".join(f"{fans[arrow.to].name} ({arrow.label})" for arrow in arrows)
        for fan in fans
        for action, arrows in fan.actions
    ]
    return ". ".join([*sentences, f"Goal: {show_list(fan.name for fan in fans if fan.is_goal)}."])


def working(mdp: MDP, state: str, action: str, value: Callable[[str], str]) -> str:
    """Write out the sum for one action, such as 0.5 × (4 + 10) + 0.5 × (4 + 0)."""
    sums = [
        (p, f"{show_number(cost)} + {value(to)}".replace("+ −", "− "))
        for p, to, cost in mdp.transitions(state, action)
        if p
    ]
    return " + ".join(text if p == 1 else f"{show_number(p)} × ({text})" for p, text in sums)


class Backups:
    """Builds a trace over the `diagram`, in which one state after another gets a new value."""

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
