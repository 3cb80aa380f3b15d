"""Reading an instructor's MDP."""

from typing import NamedTuple

from reference.mdp import TableMDP

from ..notation import show_number
from ..scanner import Scanner
from .model import Exact, Outcome, settled, way_out

MAX_STATES, MAX_ACTIONS, MAX_OUTCOMES, MAX_SWEEPS = 8, 4, 4, 6

SYNTAX = """\
goal: G
A walk: B cost 3
A jump: 0.5 G cost 4, 0.5 A cost 4
B walk: 0.8 G cost 2, 0.2 A cost 2"""


class SweepSetup(NamedTuple):
    """An MDP, the value at which its states start, and how many sweeps to make."""

    mdp: TableMDP
    start: Exact = 100
    sweeps: int = 2


def read_setup(text: str) -> SweepSetup:
    """Read lines of `goal: G`, `start: 100`, `sweeps: 2` and `STATE ACTION: OUTCOME, ...`."""
    scanner = Scanner(text)
    table: dict[str, dict[str, list[Outcome]]] = {}
    goals: dict[str, int] = {}  # like the next two, with where each was first typed
    sources: dict[str, int] = {}
    targets: dict[str, int] = {}
    run = SweepSetup(TableMDP({}, "G"))
    for at in scanner.lines():
        if scanner.take(r"goals? *:"):
            while not goals or not scanner.at_end():
                goal = scanner.name("a goal state")
                goals[goal] = scanner.last
                scanner.take(",")
        elif scanner.take(r"start *:"):
            run = run._replace(start=scanner.number("the value at which states start"))
        elif scanner.take(r"sweeps *:"):
            count = scanner.expect(rf"[1-{MAX_SWEEPS}]\b", f"1 to {MAX_SWEEPS} sweeps")
            run = run._replace(sweeps=int(count))
        else:
            state = scanner.name("a state")
            sources.setdefault(state, at)
            if len(sources) > MAX_STATES:
                scanner.fail(f"at most {MAX_STATES} states can have actions.")
            _read_action(scanner, table.setdefault(state, {}), targets)
    if not (table and goals):
        wanted = "an action, like A walk: G cost 3" if goals else "a line like goal: G"
        scanner.fail(f"expected {wanted}.", len(text))
    for state, at in targets.items():
        if state not in table and state not in goals:
            scanner.fail(f"{state} has no action and is not a goal.", at)
    for state, at in sources.items():
        if state in goals:
            scanner.fail(f"{state} is a goal, so it takes no action.", at)
    return run._replace(mdp=_solvable(TableMDP(table, goals), scanner, sources))


def _read_action(scanner: Scanner, known: dict[str, list[Outcome]], seen: dict[str, int]) -> None:
    action = scanner.name("an action")
    if action in known:
        scanner.fail(f"this state already has the action {action}.")
    if len(known) == MAX_ACTIONS:
        scanner.fail(f"a state can have at most {MAX_ACTIONS} actions.")
    scanner.expect(":", "a colon, then the outcomes")
    first = scanner.at + 1
    known[action] = outcomes = [_read_outcome(scanner, seen)]
    while scanner.take(","):
        if len(outcomes) == MAX_OUTCOMES:
            scanner.fail(f"an action can have at most {MAX_OUTCOMES} outcomes.")
        outcomes.append(_read_outcome(scanner, seen))
    scanner.end()
    if (total := sum(p for p, _, _ in outcomes)) != 1:
        scanner.fail(f"these probabilities add up to {show_number(total)}, not 1.", first)


def _read_outcome(scanner: Scanner, seen: dict[str, int]) -> Outcome:
    chance: Exact = 1
    if not scanner.at_end() and scanner.text[scanner.at] in "0123456789.-−+":
        chance = scanner.number("a probability")
        if not 0 < chance <= 1:
            scanner.fail("a probability is above 0 and at most 1, like 0.25 or 1/4.")
    target = scanner.name("the next state")
    seen.setdefault(target, scanner.last)
    word = scanner.expect(r"(cost|reward)\b", "cost or reward, then a number")
    return chance, target, scanner.number() * (1 if word.lower() == "cost" else -1)


def _solvable(mdp: TableMDP, scanner: Scanner, sources: dict[str, int]) -> TableMDP:
    exits = way_out(mdp)
    for state, at in sources.items():
        if state not in exits:
            scanner.fail(f"no goal can be reached from {state}.", at)
    if settled(mdp) is None:
        free = (s for s in sources for ways in mdp.table[s].values() for *_, c in ways if c <= 0)
        message = "some loop can be repeated for ever at no cost, or at a gain. Give it a cost."
        scanner.fail(message, sources[next(free)])
    return mdp
