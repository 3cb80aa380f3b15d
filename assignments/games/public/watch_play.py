"""Connect Four against the student's agent. The page keeps the moves, and asks for each reply."""

import json
import time
from argparse import Namespace
from collections.abc import Callable
from html import escape
from pathlib import Path
from random import Random
from reprlib import repr as brief
from typing import Any, NamedTuple

from autograder.release.kit.watch.scene import Answers, Stop
from problem_bank.figures import Node, fit, to_svg
from reference.games.connect_four import HEIGHT, LINES, WIDTH, ConnectFour, Position, grid
from reference.games.game import MAX, Action, Evaluation

from .watch_playouts import number, record, wins

GAME = ConnectFour()
HOLE = 80
RATES = "the share of the playouts that it won after each move"


class Thought(NamedTuple):
    move: Action
    bars: dict[int, tuple[str, float]]  # for each column, a text and a height from 0 to 1
    meaning: str


def _side(state: Position) -> int:
    return 1 if GAME.to_move(state) == MAX else -1


def _evaluation(answers: Answers) -> tuple[Evaluation, str]:
    """Let a student play before they have written an evaluation function."""
    try:
        evaluate = answers.get("evaluation", "connect_four_evaluation")
        evaluate(GAME.initial)
    except (NotImplementedError, Stop, SystemExit):
        return lambda _: 0, ". Without connect_four_evaluation, an unfinished game counts as 0"
    return evaluate, ""


def _depth_limited(answers: Answers, state: Position, depth: int, rng: Random) -> Thought:
    search = answers.get("adversarial", "depth_limited_alpha_beta")
    evaluate, remark = _evaluation(answers)

    def decide(position: Position, plies: int) -> tuple[float, Action]:
        found = search(GAME, position, plies, evaluate)
        if not isinstance(found, tuple | list) or len(found) != 2:
            raise Stop(f"depth_limited_alpha_beta returned {brief(found)}, not (value, action).")
        return number("depth_limited_alpha_beta", found[0]), found[1]

    # Pruning leaves only a bound for most moves, so each is searched again on its own.
    bars = {}
    for column in GAME.actions(state):
        value = _side(state) * decide(GAME.result(state, column), depth - 1)[0]
        bars[column] = (
            {1.0: "wins", -1.0: "loses"}.get(value, f"{value:+z.2f}".replace("-", "−")),
            (value + 1) / 2,
        )
    meaning = f"its value for each move, from −1 (it loses) to +1 (it wins){remark}"
    return Thought(decide(state, depth)[1], bars, meaning)


def _timed(answers: Answers, state: Position, seconds: int, rng: Random) -> Thought:
    evaluate, remark = _evaluation(answers)
    search = answers.get("adversarial", "iterative_deepening_move")
    move = search(GAME, state, seconds, evaluate, time.monotonic)
    return Thought(move, {}, f"only its move, because that is all that this agent returns{remark}")


def _flat(answers: Answers, state: Position, count: int, rng: Random) -> Thought:
    search, play = (answers.get("monte_carlo", n) for n in ("flat_playouts", "random_playout"))
    rates = search(GAME, state, count, lambda position: play(GAME, position, rng))
    if not isinstance(rates, dict) or set(rates) != set(GAME.actions(state)):
        raise Stop(f"flat_playouts returned {brief(rates)}, not a win rate for each action.")
    bars = {move: (f"{number('flat_playouts', rate):.0%}", rate) for move, rate in rates.items()}
    return Thought(max(rates, key=rates.__getitem__), bars, RATES)


def _mcts(answers: Answers, state: Position, rounds: int, rng: Random) -> Thought:
    move, playouts = record(answers, GAME, state, rounds, rng)
    bars = {}
    for column in GAME.actions(state):
        if results := [utility for moves, utility in playouts if moves[:1] == (column,)]:
            rate = wins(results, _side(state)) / len(results)
            bars[column] = f"{rate:.0%}\nof {len(results):,}", rate
    return Thought(move, bars, RATES)


class Agent(NamedTuple):
    title: str
    think: Callable[[Answers, Position, int, Random], Thought]
    unit: str
    efforts: tuple[int, ...]  # the second is chosen at first


AGENTS = {
    "depth-limited": Agent("Alpha-beta", _depth_limited, "depth {}", (2, 4, 5, 6)),
    "timed": Agent("Iterative deepening", _timed, "{} s a move", (1, 2, 5)),
    "flat": Agent("Flat playouts", _flat, "{} for each move", (10, 100, 1000)),
    "mcts": Agent("MCTS", _mcts, "{:,} rounds", (100, 1000, 3000, 10000)),
}


def reply(answers: Answers, options: Namespace) -> dict[str, Any]:
    """Make the agent's move, unless the game is over. A request is `[agent, effort, moves]`."""
    try:
        name, effort, moves = json.loads(options.request)
        agent, state = AGENTS[name], ConnectFour(moves).initial
        effort = agent.efforts[agent.efforts.index(effort)]
    except (ValueError, KeyError, TypeError) as error:
        raise Stop("That is not a game of Connect Four. Start a new game.") from error
    said: dict[str, Any] = {}
    if not GAME.is_terminal(state):
        thought = agent.think(answers, state, effort, Random(options.seed))
        if thought.move not in GAME.actions(state):
            raise Stop(f"Your agent chose {brief(thought.move)}, which is not a legal move here.")
        said, state = thought._asdict(), GAME.result(state, thought.move)
    rows = grid(state)
    fours = [line for line in LINES if "".join(rows[r][c] for r, c in line) in ("XXXX", "OOOO")]
    return said | {"over": GAME.is_terminal(state), "four": [cell for f in fours for cell in f]}


def page(answers: Answers, options: Namespace) -> str:
    holes = [
        Node(f"{row},{column}", column * HOLE, row * HOLE, size=HOLE - 14)
        for row in range(HEIGHT)
        for column in range(WIDTH)
    ]
    columns = "".join(
        f'<button type="button" value="{n}" aria-label="Column {n}">'
        f'<span class="bar"><i></i><b></b></span><span class="key">{n}</span></button>'
        for n in range(1, WIDTH + 1)
    )
    opponents = "".join(
        f'<option value="{name} {effort}"{" selected" * (name == options.agent and i == 1)}>'
        f"{escape(agent.title)}, {agent.unit.format(effort)}</option>"
        for name, agent in AGENTS.items()
        for i, effort in enumerate(agent.efforts)
    )
    return f"""<div class="four">
<div class="table">{to_svg(fit(holes, "A Connect Four board."))}
<div class="columns">{columns}</div></div>
<div class="side"><p class="turn" role="status"></p><p class="meaning"></p>
<pre class="trouble" role="alert" hidden></pre>
<button type="button" class="retry" hidden>Ask the agent again</button>
<label>Your opponent <select>{opponents}</select></label>
<div><button type="button" class="first">New game</button>
<button type="button" class="second">New game, agent first</button>
<button type="button" class="undo">Take back</button></div>
<p class="help">Click a column, or press 1 to 7. Your saved code is read again for every move.</p>
</div></div><script>{Path(__file__).with_name("watch_play.js").read_text("utf-8")}</script>"""
