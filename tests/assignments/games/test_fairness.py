"""What the suite claims of itself: that luck plays no part, and that its positions are solved."""

import math
import random
import shutil
from itertools import product

import pytest

from assignments.games.hidden import certainty, playout_keys, playout_strategies, positions
from assignments.games.hidden.examples import TRAPS
from assignments.games.hidden.tables import table
from autograder.course.lookup import BUNDLED, find_assignment
from autograder.release.handout import handout
from autograder.suite.load import staff_questions
from tests.assignments.games.connect_four_solver import wins

pytestmark = pytest.mark.xdist_group("games")


def careless_uct(case, rng, own_first_playout, by_rate):
    """UCT with random ties, and playouts that favour one result as far as the game allows."""
    kids, values, favoured = case["kids"], case["values"], rng.choice([min, max, rng.choice])
    visits, for_max = [0] * len(kids), [0.0] * len(kids)

    def results(node):
        return [r for child in kids[node] for r in results(child)] if kids[node] else [values[node]]

    def rate(child, maximising):
        mean = for_max[child] / visits[child]
        return mean if maximising else 1 - mean

    def visit(node, maximising):
        def score(child):
            if not visits[child]:
                return math.inf
            bonus = math.sqrt(math.log(visits[node]) / visits[child])
            return rate(child, maximising) + case["c"] * bonus

        if not kids[node] or (own_first_playout and not visits[node]):
            result = favoured(results(node))
        else:
            result = visit(max(rng.sample(kids[node], len(kids[node])), key=score), not maximising)
        visits[node] += 1
        for_max[node] += (1 + (result > 0) - (result < 0)) / 2
        return result

    for _ in range(case["iterations"]):
        visit(0, case["first"] == "MAX")
    merit = (lambda child: rate(child, case["first"] == "MAX")) if by_rate else visits.__getitem__
    return max(rng.sample(kids[0], len(kids[0])), key=merit), [visits[child] for child in kids[0]]


def test_no_luck_makes_uct_miss_a_move_that_is_proved_certain():
    rng = random.Random(0)
    drawn = [playout_strategies.clear_cut(rng) for _ in range(80)]
    cases = list(filter(None, map(playout_keys.prepare_mcts, [*TRAPS, *drawn])))
    assert len(cases) > 40
    for case, own, by_rate, _ in product(cases, [False, True], [False, True], range(4)):
        assert careless_uct(case, rng, own, by_rate)[0] in certainty.winning_moves(case)


def test_every_trap_is_proved_certain():
    assert all(map(certainty.sure_iterations, TRAPS))


def test_a_game_that_luck_can_decide_is_refused():
    needle = table([[[-1, -1, 1]], 0], c=0.1)  # too little exploration to forgive a loss
    assert certainty.sure_iterations(needle) is None


def test_uct_always_shares_its_playouts_within_the_allowed_ranges():
    rng = random.Random(0)
    for _ in range(40):
        case = playout_strategies.forced_results(rng)
        _, counts = careless_uct(case, rng, rng.random() < 0.5, by_rate=False)
        ranges = certainty.playout_ranges(case)
        assert all(low <= n <= high for n, (low, high) in zip(counts, ranges, strict=True))


@pytest.mark.parametrize(("plays", "one_in"), [(240, 2), (240, 8), (120, 4), (900, 3)])
def test_a_fair_playout_leaves_its_range_less_than_twice_in_ten_billion(plays, one_in):
    least, most = playout_keys.likely_counts(plays, one_in)
    p = 1 / one_in
    outside = [k for k in range(plays + 1) if not least <= k <= most]
    assert sum(math.comb(plays, k) * p**k * (1 - p) ** (plays - k) for k in outside) < 2e-10
    assert least > 0  # so a move that is never made is noticed


@pytest.mark.parametrize("winner", "XO")
def test_each_connect_four_position_is_won_by_the_player_that_it_is_listed_under(winner):
    games = [*positions.SCORED[winner].split(), *positions.UNSEEN[winner].split()]
    assert len(set(games)) == 120
    assert all(wins(winner, moves) for moves in games)


def test_the_solver_agrees_with_published_endgames(shared_data):
    for line in (shared_data / "connect_four" / "Test_L3_R1").read_text().splitlines()[:200]:
        moves, score = line.split()
        assert wins("XO"[len(moves) % 2], moves) == (int(score) > 0)


def test_a_course_can_switch_off_the_equality_line(tmp_path):
    folder = shutil.copytree(BUNDLED / "games", tmp_path / "games")
    settings = folder / "assignment.toml"
    text = settings.read_text("utf-8").replace(" equality = 1,", "").replace(" equality = 0.5,", "")
    settings.write_text(text, "utf-8")
    assignment = find_assignment(str(folder))
    assert "alpha equals beta" not in handout(assignment)
    unprepared = next(each for each in staff_questions(assignment) if each.name == "alpha_beta")
    question = unprepared.prepared(None)
    for slug, caught in [("ab-strict-cut", False), ("ab-no-deep-cutoff", True)]:
        mistake = next(each for each in question.authored.mistakes if each.slug == slug)
        assert {bool(question.findings(one).failures) for one in mistake.variants} == {caught}


def test_the_public_cases_alone_catch_every_known_mistake():
    """So none escapes, whatever the secret draws."""
    for unprepared in staff_questions(find_assignment("games")):
        for known in unprepared.prepared(None).studied_mistakes():
            assert all(each.failures for each in known.behaviours), known.slug
