"""What `python watch.py` shows of right, wrong and unusual answers, read from its frames."""

import json
import math
import re
from argparse import ArgumentParser
from random import Random

import pytest

from assignments.csp.public import watch as csp
from assignments.csp.public import watch_runs
from assignments.csp.public.watch_checks import forward_attempts, plain_attempts
from assignments.games.public import watch as games
from assignments.games.public import watch_playouts
from assignments.mdp.public import watch as mdp
from assignments.search.public import watch as search
from autograder.release.kit.watch.scene import Answers, Stop
from problem_bank.figures import overlaps
from reference.csp import backtracking, examples, modelling
from reference.games import TicTacToe, adversarial, evaluation, mcts_node, monte_carlo
from reference.mdp import FrozenLake, planning
from reference.search import algorithms


def options_of(module, words):
    parser = ArgumentParser()
    module.add_options(parser)
    return parser.parse_args(words)


def draw(module, command):
    name, *words = command.split()
    answers = Answers("reference." + module.__name__.split(".")[1])
    return module.SCENES[name].draw(answers, options_of(module, words))


def frames_of(module, command, monkeypatch, drawn_in=None):
    """The frames of each trace that the scene hands to the player."""
    traces, drawn_in = [], drawn_in or module
    player = drawn_in.trace_player

    def noting(given, *rest, **options):
        traces.extend(trace.frames for trace in given)
        return player(given, *rest, **options)

    monkeypatch.setattr(drawn_in, "trace_player", noting)
    draw(module, command)
    return traces


def unwritten(*arguments):
    raise NotImplementedError


def test_the_map_counts_what_the_textbook_counts(monkeypatch):
    blind, informed = frames_of(search, "map", monkeypatch)
    assert [run[-1].state["Expanded"] for run in (blind, informed)] == ["12", "5"]
    assert informed[-1].state["Path cost"] == "418"
    path = {name for name, mark in informed[-1].marks.items() if mark == "chosen"}
    assert {"Arad>Sibiu", "Pitesti>Rimnicu Vilcea", "Bucharest"} <= path and "Fagaras" not in path


def test_no_label_on_the_map_covers_another():
    assert not overlaps(search.romania_figure("Arad"))


def test_in_the_maze_greedy_search_is_quick_and_astar_is_right(monkeypatch):
    greedy, astar = (run[-1].state for run in frames_of(search, "maze greedy astar", monkeypatch))
    assert int(greedy["Expanded"]) < int(astar["Expanded"])
    assert int(greedy["Path cost"]) > int(astar["Path cost"])


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (unwritten, "Nothing to watch yet"),
        (lambda problem, h: None, "there is a solution"),
        (lambda problem, h: ["Iasi"], "cannot be taken"),
        (lambda problem, h: ["Sibiu"], "does not reach the goal"),
        (lambda problem, h: any(not problem.actions("Arad") for _ in iter(int, 1)), "a cycle"),
    ],
)
def test_a_search_that_fails_says_why_beside_one_that_works(monkeypatch, answer, said):
    monkeypatch.setattr(algorithms, "astar_search", answer)
    right, wrong = frames_of(search, "map", monkeypatch)
    assert right[-1].state["Path cost"] == "418"
    assert said in wrong[-1].why and len(wrong) < 2 * search.MOST_STEPS


def test_the_monkey_ends_with_every_banana(monkeypatch):
    (frames,) = frames_of(search, "garden", monkeypatch)
    assert (frames[0].state["Bananas"], frames[-1].state["Bananas"]) == ("0 of 6", "6 of 6")


def test_the_lake_shows_each_sweep_and_then_a_walk(monkeypatch):
    (frames,) = frames_of(mdp, "lake --slip 0", monkeypatch)
    sweeps = [frame for frame in frames if "Sweep" in frame.state]
    for frame, table in zip(sweeps, planning.sweeps(FrozenLake(mdp.LAKE, 0)), strict=False):
        assert frame.texts["value 3,2"] == f"{table[3, 2]:.1f}"
    assert len(sweeps) > 9 and frames[-1].why == "It arrives, at a cost of 9."


def test_the_values_are_shown_before_there_is_a_policy(monkeypatch):
    monkeypatch.setattr(planning, "best_policy", unwritten)
    (frames,) = frames_of(mdp, "lake", monkeypatch)
    assert len(frames) > 10 and "Nothing to watch yet" in frames[-1].why


def test_a_policy_that_never_arrives_is_stopped(monkeypatch):
    monkeypatch.setattr(planning, "best_policy", lambda ice, _: dict.fromkeys(ice.states, "W"))
    (frames,) = frames_of(mdp, "lake", monkeypatch)
    assert "still not arrived" in frames[-1].why


@pytest.mark.parametrize("command", ["map --plain", "sudoku"])
def test_a_search_backs_up_and_ends_on_a_solution(monkeypatch, command):
    (frames,) = frames_of(csp, command, monkeypatch)
    assert any(frame.why.startswith("It backs up") for frame in frames)
    assert frames[-1].why.startswith("Solved")
    assert frames[-2].state["Assigned"] == frames[-1].state["Assigned"], "the steps lead there"


def test_backing_up_restores_the_domains(monkeypatch):
    (frames,) = frames_of(csp, "sudoku", monkeypatch)
    number, back = next((i, f) for i, f in enumerate(frames) if f.why.startswith("It backs up"))
    cell = re.search(r"row \d, column \d", back.why)[0]
    tried = max(i for i in range(number) if re.match(rf"It tries \d for {cell}", frames[i].why))
    assert back.texts == frames[tried - 1].texts != frames[number - 1].texts


@pytest.mark.parametrize("swapped", [False, True])
@pytest.mark.parametrize("plain", [False, True])
def test_steps_worked_out_from_the_checks_match_the_helpers_calls(plain, swapped):
    grid = examples.sudoku_grid(examples.SUDOKUS["small"] if plain else csp.MEDIUM)
    run = watch_runs.record(Answers("reference.csp"), modelling.Sudoku(grid), plain=plain)
    checks = [(b, a, ok) if swapped else (a, b, ok) for a, b, ok in run.first_checks]
    found = plain_attempts(checks) if plain else forward_attempts(checks, run.domains)
    dead_ends = [attempt for attempt in run.attempts if not attempt.fits]
    assert dead_ends and [attempt for attempt in found if not attempt.fits] == dead_ends


def test_a_wrong_answer_is_not_called_solved(monkeypatch):
    def search(problem):
        return dict.fromkeys(problem.variables, "red")

    monkeypatch.setattr(backtracking, "forward_checking_search", search)
    (frames,) = frames_of(csp, "map", monkeypatch)
    assert "not a solution" in frames[-1].why


def test_the_tree_shows_the_counts_that_the_search_kept(monkeypatch):
    made = []

    def node(*arguments):
        made.append(mcts_node.MCTSNode(*arguments))
        return made[-1]

    monkeypatch.setattr(monte_carlo, "MCTSNode", node)
    (frames,) = frames_of(games, "tree --seed 1 --rounds 60", monkeypatch, games.watch_tree)
    kept = {f"n{''.join(map(str, n.state[1]))}.0": f"{n.wins:g}/{n.visits}" for n in made}
    assert frames[-1].texts == kept


def test_recording_does_not_change_the_move():
    game, rng = TicTacToe(), Random(3)
    move, playouts = watch_playouts.record(
        Answers("reference.games"), game, game.initial, 50, Random(3)
    )

    def playout(state):
        return monte_carlo.random_playout(game, state, rng)

    assert move == monte_carlo.mcts(game, game.initial, 50, playout, math.sqrt(2))
    assert len(playouts) == 50


def reply_to(*request):
    options = options_of(games, ["--seed", "1"])
    options.request = json.dumps(request)
    return games.SCENES["connect-four"].reply(Answers("reference.games"), options)


@pytest.mark.parametrize("agent", [("depth-limited", 2), ("flat", 10), ("mcts", 100)])
@pytest.mark.parametrize("moves", ["172737", "7172736"])
def test_an_agent_values_a_win_most_on_either_side(agent, moves):
    reply = reply_to(*agent, list(map(int, moves)))
    assert reply["bars"][reply["move"]][1] == 1
    assert reply["over"] and len(reply["four"]) == 4


def test_one_can_play_before_writing_an_evaluation(monkeypatch):
    monkeypatch.setattr(evaluation, "connect_four_evaluation", unwritten)
    reply = reply_to("depth-limited", 2, [1, 7, 1, 7, 1])
    assert reply["move"] == 1 and reply["bars"][4][0] == "loses"


@pytest.mark.parametrize("answer", [4, (0, 9), (None, 4)])
def test_an_agents_wrong_answer_is_explained(monkeypatch, answer):
    monkeypatch.setattr(adversarial, "depth_limited_alpha_beta", lambda *arguments: answer)
    with pytest.raises(Stop, match=r"not \(value|not a legal|finite number"):
        reply_to("depth-limited", 2, [])


@pytest.mark.parametrize(
    "request_", [("mcts", 10**9, []), ("mcts", 100, [1] * 7), ("me", 1, []), ()]
)
def test_a_request_that_is_no_game_is_refused(request_):
    with pytest.raises(Stop, match="not a game"):
        reply_to(*request_)
