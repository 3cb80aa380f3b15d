"""The handout's worked examples, which are made by watching the reference.

The two models are shown as stories, because their states are what students must find.
"""

from dataclasses import replace
from fractions import Fraction
from itertools import islice

from problem_bank.figures import (
    Edge,
    Label,
    Link,
    Node,
    Shape,
    Storyboard,
    Trace,
    fit,
    graph_figure,
)
from problem_bank.mdp.diagram import Backups, diagram, working
from problem_bank.mdp.model import Exact, Values, action_costs, evaluate, solved
from problem_bank.mdp.sweeps import ValueIteration
from problem_bank.mdp.typed import SweepSetup
from problem_bank.notation import show_number
from reference.mdp import Commute, DiceGame, TableMDP
from reference.mdp.planning import sweeps

HALF: Exact = Fraction(1, 2)
RIVER = TableMDP(
    {
        "shore": {"bridge": [(1, "town", 10)], "ferry": [(HALF, "island", 2), (HALF, "shore", 2)]},
        "island": {"row": [(1, "town", 4)]},
    },
    ["town"],
)
GUESS: Values = {"shore": 6, "island": 4, "town": 0}


def expected_cost() -> Trace:
    backups = Backups(RIVER)
    backups.believe(GUESS)
    story = backups.story
    story.step("Each outcome has a probability p, a cost, and the value V of its next state.")
    for number, (action, cost) in enumerate(action_costs(RIVER, "shore", GUESS).items()):
        story.texts[f"0.{number}.value"] = f"Q = {show_number(cost)}"
        terms = working(RIVER, "shore", action, lambda state: show_number(GUESS[state]))
        story.step(f"Q(shore, {action}) = {terms} = {show_number(cost)}.", {}, f"0.{number}")
    title = "Two ways to cross a river. The ferry sails only half of the time"
    return story.trace(title, {"active": "this action"}, diagram(RIVER))


def value_iteration() -> Trace:
    count = 4
    trace = ValueIteration().pose(SweepSetup(RIVER, 0, count)).traces[0]
    *_, old, new = islice(sweeps(RIVER, 0), count + 1)
    change = show_number(max(abs(new[state] - old[state]) for state in new))
    frames = trace.frames[: 1 + count * len(RIVER.table)]
    why = (
        f"The largest change in this sweep was {change}, so the sweeps go on. "
        f"V(shore) comes ever closer to {show_number(solved(RIVER)['shore'])}."
    )
    frames += (replace(frames[-1], why=why, state={}),)
    return replace(trace, title="The first four sweeps", frames=frames, figure=diagram(RIVER))


def best_policy() -> Trace:
    backups = Backups(RIVER)
    backups.believe(GUESS)
    backups.story.step("The values are given. They need not be the true ones.")
    for state in backups.states:
        backups.back_up(state, GUESS, update=False)
    return replace(backups.trace("The cheapest action in each state"), figure=diagram(RIVER))


def commute() -> Trace:
    model, story = Commute(), Storyboard()
    minutes = action_costs(model, model.initial, solved(model))
    ways = {
        "bike": ("ride 45", "The bike always takes the same time."),
        "car": ("walk 1, then drive 20, 30 or 70", "The drive depends on the traffic."),
        "train": ("walk 2, wait 0, 3, 6, …, then ride 35", "You may have to wait many times."),
    }
    shapes: list[Shape] = []
    story.step("There are three ways to work. The numbers are minutes.")
    for row, (way, (label, remark)) in enumerate(ways.items()):
        y = 56 * row
        shapes += [
            Node(way, 0, y, way, "square", 36, room="train"),
            Edge("", ((26, y), (290, y)), arrow=True),
            Label("", 158, y - 12, label),
            Node(f"{way}.end", 322, y, "work", "double", 38),
            Label(f"{way}.mean", 360, y, "", "start", room="00.00 on average"),
        ]
        story.texts[f"{way}.mean"] = f"{minutes[way]:.4g} on average"
        story.step(f"{remark} On average it takes {minutes[way]:.4g} minutes.", {}, way)
    alt = "; ".join(f"{way}: {label}" for way, (label, _) in ways.items())
    return story.trace("The default numbers", {"active": "this way"}, fit(shapes, f"{alt}."))


def dice_game() -> Trace:
    quit_pay, stay_pay, ending = 5, 3, 3
    model, story = DiceGame(quit_pay, stay_pay, ending), Storyboard()
    rounds = ["round 1", "round 2", "round 3", "…"]
    links = [Link(name, rounds[at + 1], "4 to 6") for at, name in enumerate(rounds[:-1])]
    links += [Link(name, f"end {name}", "1 to 3") for name in rounds[:-1]]
    places = {name: (1.3 * at, 0.0) for at, name in enumerate(rounds)}
    places |= {f"end {name}": (places[name][0], 0.9) for name in rounds[:-1]}
    ends = [name for name in places if name not in rounds]
    story.step(
        f"To quit pays {quit_pay}. To stay pays {stay_pay}, and 1 to {ending} ends the game."
    )
    going_on = 1 - Fraction(ending, 6)
    for at, name in enumerate(rounds[:-1]):
        why = f"If you always stay, you play {name} with probability {show_number(going_on**at)}"
        story.step(
            f"{why}, so it adds {show_number(stay_pay * going_on**at)} on average.", {}, name
        )
    cost = evaluate(model, {model.initial: "stay"})[model.initial]
    why = (
        f"All the rounds together pay {-cost:g} on average, which is a cost of {show_number(cost)}."
    )
    story.step(why)
    figure = graph_figure(
        list(places),
        links,
        "After each round, a roll of 1 to 3 ends the game, and 4 to 6 starts another round.",
        places=places,
        forms=dict.fromkeys(ends, "double"),
        texts=dict.fromkeys(ends, "end"),
    )
    return story.trace("Always staying, in DiceGame(5, 3, 3)", {"active": "this round"}, figure)
