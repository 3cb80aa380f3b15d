"""Valid variants earn full marks, and each slip costs its own line and is named.

Every solution here is one of the three correct samples with a few edits, so none is written in
the style of the faulty variants that the grader compares it with.
"""

# ruff: noqa: E501 (a row of the tables reads best on one line)

import pytest

from autograder.course.lookup import BUNDLED, find_assignment

pytestmark = pytest.mark.xdist_group("games")

FILES = {rubric.name: rubric.file for rubric in find_assignment("games").rubrics}
MM, AB, DL, ID = "minimax", "alpha_beta", "depth_limited_alpha_beta", "iterative_deepening_move"
SSS, C4, FLAT = "sss_star", "connect_four_evaluation", "flat_playouts"
SELECT, EXPAND, BACK = "mcts_select", "mcts_expand", "mcts_backpropagate"

# fmt: off
VALID = [
    (MM, "01", "score > top", "score >= top", "score < low", "score <= low"),
    (MM, "01", "def minimax", "import functools\n@functools.cache\ndef minimax"),
    (MM, "01", "minimax(game, game.r", "minimax(__import__('copy').deepcopy(game), game.r"),
    (AB, "01", "        if v >= beta:", "        alpha = max(alpha, v)\n        if alpha >= beta:"),
    (AB, "03", "if lo >= hi:\n            break", "if lo >= hi:\n            return v"),
    (AB, "03", "    for a in game.actions(s):\n        v = bounded(game, game.result(s, a),",
     "    for t in [game.result(s, a) for a in game.actions(s)]:\n        v = bounded(game, t,"),
    (DL, "01", "return evaluate(s)\n\n    return", "return (evaluate(s) + evaluate(s)) / 2\n\n    return"),
    (DL, "02", "    tick()\n", "    tick()\n    print(s, evaluate(s), alpha, beta)\n"),
    (ID, "01", "if clock() >= deadline:", "if limit > 1 and clock() >= deadline:"),
    (ID, "01", "    best, limit,", "    if len(game.actions(state)) == 1:\n        return game.actions(state)[0]\n    best, limit,"),
    (ID, "02", "    tick()\n", "    tick()\n    moves.sort(key=lambda m: -colour(game, s) * evaluate.raw(game.result(s, m)))\n",
     "            _, found", "            noting.raw = evaluate\n            _, found"),
    (ID, "01", "while guessed and", "while guessed and limit < 100 and"),
    (SSS, "01", "(-h, -len(path), path, status)", "(-h, 0, path, status)"),
    (FLAT, "01", "playout(game.result(state, action))", "(game.utility if game.is_terminal(s := game.result(state, action)) else playout)(s)"),
    ("random_playout", "01", "rng.randrange(len(moves))", "int(rng.random() * len(moves))"),
    (SELECT, "01", "total = node.visits", "total = sum(k.visits for k in node.children)"),
    ("mcts", "01", "key=lambda k: k.visits", "key=lambda k: k.wins / k.visits"),
    ("mcts", "01", "total = node.visits", "total = node.visits + 1"),
    ("mcts", "02", " and node is not root", ""),
]

# The question, the sample, the lines lost, the mistake named, and the edits.
SLIPS = [
    (MM, "01", "value", "minimax-roles-swapped", 'state) == "MAX":', 'state) == "MIN":'),
    (MM, "03", "value", "minimax-always-max", 'else min\n', 'else max\n'),
    (MM, "01", "numbers", "value-not-in-game", "top, choice = -math.inf", "top, choice = -9999"),
    (MM, "01", "numbers", "value-not-in-game", "top, choice = -math.inf", "top, choice = 0"),
    (AB, "02", "numbers", "value-not-in-game", '-INF, INF', '-2**63, 2**63'),
    (MM, "01", "move", "minimax-deep-move", "top, choice = score, action", "top, choice = score, reply or action"),
    (MM, "01", "move", "move-is-state", "= score, action", "= score, game.result(state, action)"),
    (MM, "01", "move", "no-move", "return top, choice", "return top, None if top < 0 else choice"),
    (MM, "02", "value", "negamax-no-negation", "(-nega(", "(nega("),
    (MM, "02", "value", "negamax-leaves-unsigned", "colour(game, s) * game.utility", "game.utility"),
    (MM, "02", "sides", "negamax-value-for-mover", "colour(game, state) * value", "value"),
    (MM, "02", "manners", "compares-actions", ", key=lambda option: option[0]", ""),
    (MM, "03", "stops", "root-mishandled", "return value(state), None", "return 0, None"),
    (MM, "03", "value", "result-not-pair", "return value(state), best[-1]", "return best[-1], value(state)"),
    (AB, "01", "manners", None, "return player(game, state,", "return player(game, game.initial,"),
    (AB, "01", "sides", "minimax-assumes-max-starts", "return player(", "return max_value("),
    (AB, "01", "prunes equality", "ab-no-pruning", "alpha = max(alpha, v)", "pass", "beta = min(beta, v)", "pass"),
    (AB, "03", "prunes", "ab-root-window-reset", "a), lo, hi, depth", "a), -math.inf, math.inf, depth"),
    (AB, "01", "prunes", "ab-no-deep-cutoff", "alpha, beta, stop, ply + 1)\n        if v2 >", "v, math.inf, stop, ply + 1)\n        if v2 >",
     "alpha, beta, stop, ply + 1)\n        if v2 <", "-math.inf, v, stop, ply + 1)\n        if v2 <"),
    (AB, "01", "equality", "ab-strict-cut", "v >= beta", "v > beta", "v <= alpha", "v < alpha"),
    (AB, "02", "equality", "ab-strict-cut", "score >= beta", "score > beta"),
    (AB, "03", "equality", "ab-strict-cut", "lo >= hi", "lo > hi"),
    (AB, "01", "equality", None, "v >= beta", "v > beta"),
    (AB, "01", "move", "ab-root-tie-from-bound", "v2 > v", "v2 >= v", "v2 < v", "v2 <= v"),
    (AB, "03", "move", "ab-root-tie-from-bound", "v > lo", "v >= lo", "v < hi", "v <= hi"),
    (AB, "02", "value", "ab-cuts-at-once", "-beta, -alpha", "-alpha, -beta"),
    (AB, "01", "value", "ab-shared-bounds", "alpha, beta, stop", "w, stop", "-math.inf, math.inf, stop", "[-math.inf, math.inf], stop",
     "v >= beta", "v >= w[1]", "v <= alpha", "v <= w[0]", "alpha = max(alpha, v)", "w[0] = max(w[0], v)", "beta = min(beta, v)", "w[1] = min(w[1], v)"),
    (AB, "01", "games", "ab-bound-cached-as-exact", "def start(",
     "def cached(f, seen={}):\n    return lambda g, s, *a: seen.get((g, s)) or seen.setdefault((g, s), f(g, s, *a))\n"
     "max_value, min_value = cached(max_value), cached(min_value)\ndef start("),
    (MM, "01", "manners", "remembers-earlier-calls", "def max_value(",
     "def minimax(g, s, f=minimax, seen={}):\n    return seen.get(s) or seen.setdefault(s, f(g, s))\ndef max_value("),
    (AB, "01", "move", None, "v2 < v", "v2 <= v"),
    (AB, "01", "prunes", "ab-bound-overwritten", "max(alpha, v)", "v", "min(beta, v)", "v"),
    (AB, "01", "games", None, "if game.is_terminal(s) else None)", "if game.is_terminal(s) else 0 if ply == 99 else None)"),
    (AB, "01", "games", None, "def start(",
     "def cached(f, seen={}):\n    def search(g, s, alpha, beta, *rest):\n        found = seen.get((g, s)) or f(g, s, alpha, beta, *rest)\n"
     "        return seen.setdefault((g, s), found) if found[0] < beta else found\n    return search\nmax_value = cached(max_value)\ndef start("),
    (MM, "01", "numbers", None, "top, choice = -math.inf, None", "top = -9999"),
    (MM, "03", "manners", "plays-past-the-end", "if game.is_terminal(s):", "if not game.actions(s) or (s is state and game.is_terminal(s)):"),
    (DL, "01", "numbers", None, "return evaluate(s)\n\n    return", "return round(evaluate(s), 6)\n\n    return"),
    (DL, "01", "ends", None, "return game.utility(s)\n        if ply >=", "return int(game.utility(s))\n        if ply >="),
    (DL, "01", "ends move", None, "return game.utility(s)\n        if ply >=", "return game.utility(s) + depth - ply\n        if ply >="),
    (ID, "01", "early", None, "while guessed and", "while guessed and limit < 99 and"),
    (DL, "01", "limit", None, "ply >= depth", "ply >= min(depth, 99)"),
    (AB, "01", "prunes", None, "if v >= beta:", "if False:"),
    (AB, "03", "prunes equality", "ab-root-window-reset", "a), lo, hi, depth", "a), -math.inf, math.inf, depth", "lo >= hi", "lo > hi"),
    (MM, "01", "numbers", "minimax-stops-at-one", "if score > top:", "if score > top and top != 1:"),
    (MM, "01", "numbers", None, "top, choice = -math.inf", "top, choice = -9999", "top, choice = score, action", "top, choice = score, [action]", "return top, choice", "return top, choice[0]"),
    (MM, "01", "manners", "changes-arguments", "def minimax(game, state):\n", "def minimax(game, state):\n    game.read = game.root = 0\n"),
    (AB, "02", "numbers", "value-not-in-game", "-INF, INF", "-100, 100"),
    (AB, "02", "value", None, "-INF, INF", "-1, 1"),
    (DL, "02", "limit", "eval-depth-in-rounds", "depth - 1", "depth - 0.5"),
    (MM, "03", "value", "utility-before-the-end", "if game.is_terminal(s):", "if game.utility(s) and game.is_terminal(s):"),
    (DL, "01", "ends", "eval-terminal-missed", "def stop(s, ply):\n        if game.is_terminal(s):", "def stop(s, ply):\n        if game.is_terminal(s) and ply in (0, depth):"),
    (FLAT, "01", "count", "flat-wrong-count", "range(count)", "range(2 * count)", "/ count", "/ len(ends)"),
    (FLAT, "01", "rates", "flat-wrong-count", "range(count)", "range(count + 1)"),
    (C4, "01", "in_range", "eval-out-of-range", " / 5000", " / 500"),
    (C4, "02", "in_range", None, "tanh(lead / 100)", "tanh(lead / sum('O' not in f or 'X' not in f for f in fours) / 9)"),
    (ID, "01", "numbers", None, "-math.inf, math.inf, stop", "-9999, 9999, stop"),
    (ID, "01", "deepest", "eval-on-terminal", "TimeoutError\n        if game.is_terminal(s)", "TimeoutError\n        if game.is_terminal(s) and ply < limit"),
    ("random_playout", "01", "manners", "playout-wrong-side", "return game.utility(state)", "return abs(game.utility(state))"),
    ("ucb1", "01", "unvisited", "ucb-unvisited-mishandled", 'float("inf")', "9999"),
    (SELECT, "01", "scores", "mcts-ignores-c", "total, c))", "total, 2 ** 0.5))"),
    (SELECT, "01", "manners", "changes-arguments", "        total = node.visits\n", "        total = node.visits\n        node.children.sort(key=lambda k: k.wins)\n"),
    (EXPAND, "01", "links", None, "    return child", "    child.mover = node.mover\n    return child"),
    (BACK, "01", "credit", "mcts-utility-as-wins", "1 if winner == player else 0", '(1 + (utility if player == "MAX" else -utility)) / 2'),
    ("mcts", "01", "clear_cut", None, "1 if winner == player else 0", '(1 + (utility if player == "MAX" else -utility)) / 2'),
    ("mcts", "01", "wins_now", "backup-one-credit", "    while node is not None:", "    mover = node.mover\n    while node is not None:", "utility, node.mover)", "utility, mover)"),
    ("mcts", "01", "wins_now", "move-is-object", "k.visits).action", "k.visits)"),
    (DL, "02", "estimates", "eval-never-called", "depth - 1", "depth"),
    (DL, "03", "games", None, "def root_loop(",
     "def bounded(g, s, lo, hi, *rest, f=bounded, seen={}):\n    key = g, s, lo, hi\n    return seen.get(key) or seen.setdefault(key, f(g, s, lo, hi, *rest))\ndef root_loop("),
    (DL, "03", "limit", "eval-depth-off-by-one", "hi, depth - 1", "hi, depth"),
    (DL, "03", "ends", "eval-terminal-missed", "left == 0 or game.is_terminal(s)", "left == 0", "game.utility(s) if game.is_terminal(s) else ", ""),
    (DL, "03", "ends", "eval-on-terminal", "game.utility(s) if game.is_terminal(s) else ", ""),
    (DL, "03", "ends", "eval-on-terminal", "game.utility(s) if game.is_terminal(s) else ", "game.utility(s) if left else "),
    (DL, "02", "limit", "eval-wrong-side", "colour(game, s) * evaluate", "evaluate"),
    (ID, "01", "prompt", "timed-overruns", "raise TimeoutError", "pass"),
    (ID, "01", "prompt", "timed-overruns", "if clock() >= deadline:", "if ply < 2 and clock() >= deadline:"),
    (ID, "01", "early", "timed-never-done", "guessed.clear()", "pass"),
    (ID, "01", "deepest", "timed-uses-unfinished", "raise TimeoutError", "return evaluate(s)"),
    (ID, "01", "deepest", "timed-skips-depths", "limit += 1", "limit += 2"),
    (ID, "01", "deepest", None, "clock() + seconds", "clock() + seconds / 2"),
    (ID, "01", "manners", "timed-clock-from-zero", "clock() + seconds", "seconds"),
    (ID, "01", "stops", "no-move", "game.actions(state)[0], 0", "None, 0"),
    (ID, "01", "plays", "move-with-value", "stop)[1]", "stop)"),
    (ID, "01", "deepest prompt", "timed-clock-ignored", "clock()", "__import__('time').time()"),
    (SSS, "01", "value", "sss-roles-swapped", "% 2 == 0", "% 2 == 1"),
    (SSS, "01", "value", "sss-min-first-child-only", "if path[-1] + 1 <", "if 99 <"),
    (SSS, "02", "value", "sss-no-clamp", "min(node.merit, game.utility(node.state))", "game.utility(node.state)"),
    (SSS, "01", "best_first", "sss-no-purge", " if e[2][: len(up)] != up", ""),
    (SSS, "02", "value", "sss-lowest-first", "(-n.merit,", "(n.merit,"),
    (SSS, "02", "best_first", "sss-tie-order", "(-n.merit, -len(n.path), n.path)", "-n.merit"),
    ("chess_material", "01", "board_only", "material-reads-whole-record", '.split(" ")[0]', ""),
    ("chess_material", "01", "pieces", "material-misses-knights", '"n": 3', '"k": 3'),
    (C4, "01", "in_range", "eval-out-of-range", " / 5000", ""),
    (C4, "02", "ranks", "eval-sign-reversed", "tanh(lead", "tanh(-lead"),
    ("random_playout", "01", "uniform", "playout-not-uniform", "len(moves))", "max(1, len(moves) - 1))"),
    ("random_playout", "02", "seeded", "playout-own-randomness", "rng.shuffle", "random.shuffle"),
    (FLAT, "02", "sides", "mcts-one-perspective", "else 1 - t", "else t"),
    (FLAT, "01", "shares", "mcts-draw-miscounted", "return 0.5", "return 0"),
    ("ucb1", "01", "unvisited", "ucb-unvisited-mishandled", 'float("inf")', "0"),
    ("ucb1", "02", "unvisited", "ucb-unvisited-mishandled", " if visits else math.inf", ""),
    ("ucb1", "01", "mean", "ucb-total-not-mean", "wins / visits", "wins"),
    ("ucb1", "01", "bonus", "ucb-bonus-misformed", " ** 0.5", ""),
    (SELECT, "01", "descends", "select-skips-untried", " and not node.untried", ""),
    (SELECT, "01", "descends", "select-stops-short", "while node.children", "if node.children"),
    (SELECT, "01", "scores", "select-root-visits", "total = node.visits", "total = root.visits"),
    (EXPAND, "01", "stops", "mcts-expands-terminal", "if game.is_terminal(node.state)", "if False"),
    (EXPAND, "01", "links", "expand-stays-untried", "untried.pop()", "untried[0]"),
    (EXPAND, "01", "links", "expand-not-linked", "parent=node, ", ""),
    (BACK, "02", "ancestors", "mcts-leaf-only-backup", "if node.parent:", "if False:"),
    (BACK, "01", "ancestors", "backup-skips-root", "while node is not None", "while node.parent"),
    (BACK, "01", "credit", "mcts-one-perspective", "node.mover)", '"MAX")'),
    (BACK, "02", "credit", "mcts-inverted-reward", 'mover == "MAX"', 'mover == "MIN"'),
    ("mcts", "02", "clear_cut", "mcts-one-perspective", 'else kid["n"] - kid["w"]', 'else kid["w"]'),
    ("mcts", "01", "wins_now", "mcts-inverted-reward", "winner == player", "winner != player"),
    ("mcts", "01", "clear_cut", "mcts-final-by-ucb", "lambda k: k.visits", "lambda k: ucb1(k.wins, k.visits, root.visits, c)"),
    ("mcts", "01", "explores", "mcts-ignores-c", "mcts_select(root, c))", "mcts_select(root, 1.41))"),
    ("mcts", "01", "clear_cut", None, "leaf = mcts_expand(game, mcts_select(root, c))",
     "leaf = mcts_select(root, c)\n        leaf = mcts_expand(game, leaf) if leaf is root else leaf"),
    ("mcts", "01", "wins_now", "mcts-own-playout", "playout(leaf.state)", "random_playout(game, leaf.state, __import__('random'))"),
]
# fmt: on


def edited(question, sample, edits):
    source = (BUNDLED / "games" / "samples" / sample / FILES[question]).read_text("utf-8")
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return source


def failed_lines(result):
    return " ".join(line.name for line in result.lines if line.status == "failed")


@pytest.mark.parametrize("row", VALID, ids=lambda row: row[0])
def test_a_valid_variant_earns_full_marks(mark_source, row):
    question, sample, *edits = row
    result = mark_source("games", question, edited(question, sample, edits))
    assert (failed_lines(result), result.score) == ("", result.max_score)


@pytest.mark.parametrize("row", SLIPS, ids=lambda row: f"{row[0]}-{row[3]}")
def test_a_slip_costs_its_line_and_is_named(mark_source, row):
    question, sample, lines, slug, *edits = row
    result = mark_source("games", question, edited(question, sample, edits))
    assert (failed_lines(result), result.mistake and result.mistake.slug) == (lines, slug)


def test_alpha_beta_is_not_sss_star(mark_source):
    source = edited(AB, "03", []) + "\nsss_star = alpha_beta\n"
    result = mark_source("games", SSS, source)
    assert (failed_lines(result), result.mistake.slug) == ("best_first", "sss-is-alphabeta")


def test_the_drawing_stops_at_the_first_leaf_that_should_be_pruned(mark_source):
    result = mark_source("games", AB, edited(MM, "01", []) + "\nalpha_beta = minimax\n")
    drawing = next(line for line in result.lines if line.name == "prunes").counterexample.drawing
    assert drawing.text.isascii()
    assert drawing.text.count("+--") == 4
    assert "which a correct search leaves unread" in drawing.html
