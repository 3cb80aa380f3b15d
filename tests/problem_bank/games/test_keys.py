"""Every key, against solvers that share no logic with the kinds or the reference."""

import math
from decimal import Decimal
from fractions import Fraction
from itertools import count, permutations

import pytest

from problem_bank.notation import exact
from problem_bank.parts import Number
from problem_bank.text import key_text
from tests.problem_bank.proof import instances
from tests.reference.games.support import needed_leaves, outcomes, subtree, true_value


def listed(tree, leaf=lambda value: value):
    return [listed(child, leaf) for child in tree] if isinstance(tree, list | tuple) else leaf(tree)


def paths(tree, path=()):
    """Every node, depth first."""
    yield path
    for position, child in enumerate(tree if isinstance(tree, list) else ()):
        yield from paths(child, (*path, position))


class Truth:
    def __init__(self, tree, first="MAX", alpha=-math.inf, beta=math.inf):
        self.tree, self.first, self.bounds = listed(tree), first, (alpha, beta)
        self.inner = [p for p in paths(self.tree) if isinstance(subtree(self.tree, p), list)]
        self.leaves = [p for p in paths(self.tree) if p not in self.inner]
        self.name = {p: f"n{i}" for i, p in enumerate(self.inner, 1)}
        self.name |= {p: chr(65 + i) for i, p in enumerate(self.leaves)}
        self.read = needed_leaves(self.tree, first == "MAX", alpha, beta)
        self.visited = {leaf[:n] for leaf in self.read for n in range(len(leaf) + 1)}
        self.pruned = [self.name[leaf] for leaf in self.leaves if leaf not in self.read]

    def is_max(self, path):
        return (len(path) % 2 == 0) == (self.first == "MAX")

    def children(self, path):
        return [p for p in paths(self.tree) if p and p[:-1] == path]

    def value(self, path):
        return true_value(subtree(self.tree, path), self.is_max(path))

    def returned(self, path):
        """The value of what is left when the pruned parts are deleted."""

        def rest(node):
            kept = [rest(child) for child in self.children(node) if child in self.visited]
            return kept or subtree(self.tree, node)

        return true_value(rest(path), self.is_max(path))

    def entry_bounds(self, path):
        elders = [(*path[:n], i) for n in range(len(path)) for i in range(path[n])]
        seen = [elder for elder in elders if elder in self.visited]
        alpha = max([self.bounds[0], *(self.returned(e) for e in seen if self.is_max(e[:-1]))])
        beta = min([self.bounds[1], *(self.returned(e) for e in seen if not self.is_max(e[:-1]))])
        return alpha, beta

    def cuts(self, at_max):
        nodes = [p for p in self.inner if p in self.visited and self.is_max(p) == at_max]
        return [self.name[p] for p in nodes if self.children(p)[-1] not in self.visited]

    def best_moves(self):
        return {self.name[p] for p in self.children(()) if self.value(p) == self.value(())}


def field(problem, name):
    return next(cell for cell in problem.fields if cell.id == name)


def test_minimax():
    for spec, problem in instances("minimax"):
        truth, keys = Truth(spec.tree, spec.players[0]), problem.answers()
        assert all(keys[truth.name[node]] == truth.value(node) for node in truth.inner)
        assert set(field(problem, "move").accepted) == truth.best_moves()


def test_alpha_beta():
    for (tree, bounds, _), problem in instances("alpha-beta"):
        truth, keys = Truth(tree.tree, tree.players[0], *bounds), problem.answers()
        assert (keys["value"], keys["pruned"]) == (truth.value(()), truth.pruned)
        assert (keys["beta_cuts"], keys["alpha_cuts"]) == (truth.cuts(True), truth.cuts(False))
        given = {"−∞": -math.inf, "∞": math.inf}
        for node, (_, *cells) in zip(truth.inner[1:], problem.parts[0].rows, strict=True):
            found = (given[cell] if isinstance(cell, str) else exact(cell.key) for cell in cells)
            assert tuple(found) == truth.entry_bounds(node)


def sss_leaves(truth):
    """SSS* as Plaat and others recast it: depth-first tests against a falling upper bound."""
    read = set()

    def known(node, unread):
        if node in truth.leaves:
            return subtree(truth.tree, node) if node in read else unread
        values = [known(child, unread) for child in truth.children(node)]
        return max(values) if truth.is_max(node) else min(values)

    def upper(node):
        return known(node, math.inf)

    def reaches(node, bound):
        if upper(node) < bound or known(node, -math.inf) >= bound:
            return upper(node) >= bound
        if node in truth.leaves:
            read.add(node)
            return upper(node) >= bound
        tests = (reaches(child, bound) for child in truth.children(node))
        return any(tests) if truth.is_max(node) else all(tests)

    while not reaches((), upper(())):
        pass
    return [truth.name[leaf] for leaf in sorted(read)]


def test_game_tree():
    for spec, problem in instances("game-tree"):
        truth, keys = Truth(spec.tree.tree), problem.answers()
        letters = count(65)
        strategies = outcomes(
            listed(truth.tree, lambda _, letters=letters: chr(next(letters))), True
        )
        options = field(problem, "strategies").texts
        assert len(set(options.values())) == 4
        assert keys["strategies"] == [
            n for n in options if set(options[n].split(", ")) in strategies
        ]
        best = [
            truth.name[leaf]
            for leaf in truth.leaves
            if all(
                truth.value(leaf[: n + 1]) == truth.value(leaf[:n]) for n in range(0, len(leaf), 2)
            )
        ]
        assert field(problem, "best_strategy").accepted == (tuple(best),)
        assert (keys["value"], keys["pruned"]) == (truth.value(()), truth.pruned)
        assert keys["sss_solved"] == sss_leaves(truth)
        if spec.ask_unsolved:
            assert len({*keys["sss_unsolved"], *keys["sss_solved"]}) == len(truth.leaves)
            assert not {*keys["sss_unsolved"]} & {*keys["sss_solved"]}


def test_assign_leaves():
    for spec, problem in instances("assign-leaves"):
        truths = {}
        for values in permutations(spec.values):
            tree = listed(spec.shape, lambda _, rest=iter(values): next(rest))  # noqa: B008
            truths[tuple(map(str, values))] = Truth(tree, spec.first, *spec.bounds)
        most = max(len(truth.pruned) for truth in truths.values())
        best = {values: truth for values, truth in truths.items() if len(truth.pruned) == most}
        keys = problem.answers()
        assert set(field(problem, "assignment").accepted) == best.keys()
        for truth in best.values():
            assert (keys["pruned"], keys["value"]) == (truth.pruned, truth.returned(()))
            alpha, beta = len(truth.cuts(False)), len(truth.cuts(True))
            if spec.cuts_together:
                assert field(problem, "cuts").texts[keys["cuts"]] == f"{alpha} alpha, {beta} beta"
            else:
                assert (keys["alpha_cuts"], keys["beta_cuts"]) == (alpha, beta)


def test_force_cutoff():
    for (path, parity, below), problem in instances("force-cutoff"):
        keys, alpha, beta = problem.answers(), max(path[::2]), min(path[1::2])
        allowed = [n for n in range(1, below) if n % 2 == (parity == "odd")]
        at_max = len(path) % 2 == 1
        assert (keys["alpha"], keys["beta"]) == (alpha, beta)
        assert keys["values"] == [str(n) for n in allowed if (n >= beta if at_max else n <= alpha)]
        assert keys["cut"] == ("beta-cut" if at_max else "alpha-cut")


def test_cutoff_evaluation():
    for (tree, estimates, limit), problem in instances("cutoff-evaluation"):
        whole, keys = Truth(tree.tree, tree.players[0]), problem.answers()
        short = listed(tree.tree)
        for node in whole.inner:
            if len(node) == limit:
                subtree(short, node[:-1])[node[-1]] = estimates[node]
        truth = Truth(short, whole.first)
        truth.name = whole.name
        assert all(keys[truth.name[node]] == truth.value(node) for node in truth.inner)
        assert set(field(problem, "move").accepted) == truth.best_moves()
        assert keys["full"] == whole.value(())


def test_suboptimal_opponent():
    for (tree, habit), problem in instances("suboptimal-opponent"):
        truth, keys = Truth(tree.tree), problem.answers()

        def allowed(step, truth=truth, habit=habit):
            siblings = truth.children(step[:-1])
            best = max(siblings, key=truth.value)
            by_habit = {"leftmost": siblings[0], "rightmost": siblings[-1], "worst": best}[habit]
            return step == (best if len(step) % 2 else by_habit)

        def ends(*sides, truth=truth, allowed=allowed):
            """The leaves left when MAX (side 1) or MIN (side 0) plays as stated."""
            return [
                subtree(truth.tree, leaf)
                for leaf in truth.leaves
                if all(allowed(leaf[:n]) for n in range(1, len(leaf) + 1) if n % 2 in sides)
            ]

        assert [keys["outcome"]] == ends(0, 1)
        assert (keys["exploit"], keys["floor"]) == (max(ends(0)), min(ends(1)))
        assert keys["value"] == truth.value(())


def test_chess_material():
    worth = {"Q": 9, "R": 5, "B": 3, "N": 3, "P": 1, "-": 0}
    for spec, problem in instances("chess-material"):
        keys, table = problem.answers(), problem.statement[1]
        own, other = (
            sum(w * int(n) for w, n in zip((9, 5, 3, 3, 1), row[1:], strict=True))
            for row in table.rows
        )
        values = {
            f"n{i}": own - other + worth[takes] - max(worth[reply] for reply in replies)
            for i, (takes, replies) in enumerate(spec.lines, 2)
        }
        assert keys == values | {"material": own - other, "move": max(values, key=values.get)}


def score(wins, visits, total, c):
    bonus = Decimal(str(c)) * (Decimal(total).ln() / visits).sqrt()
    return float(Decimal(wins) / visits + bonus)


def test_ucb1():
    for (records, c), problem in instances("ucb1"):
        keys, total = problem.answers(), sum(n for _, n in records)
        scores = {chr(65 + i): score(w, n, total, c) for i, (w, n) in enumerate(records)}
        assert keys.pop("move") == max(scores, key=scores.get)
        assert keys == pytest.approx(scores, abs=0.00051)


def test_flat_playouts():
    for (player, results), problem in instances("flat-playouts"):
        keys, side = problem.answers(), 0 if player == "MAX" else 2
        rates = {
            chr(65 + i): Fraction(2 * r[side] + r[1], 2 * sum(r)) for i, r in enumerate(results)
        }
        assert keys.pop("move") == max(rates, key=rates.get)
        assert keys == pytest.approx(rates)


def test_a_key_shows_which_form_of_a_rate_is_the_percentage():
    assert key_text(Number("rate", "", Fraction(7, 20), also=(35,))) == "0.35 or 35%"
    assert key_text(Number("depth", "", 2, also=(3,))) == "2 or 3"


def test_mcts_iteration():
    for (records, moves, c, utility, names, _), problem in instances("mcts-iteration"):
        keys, node = problem.answers() | {"new_visits": 1}, ()
        letters = {p: names[i] for i, p in enumerate(sorted(records, key=lambda p: (len(p), p)))}
        while (*node, moves - 1) in records:
            scores = [score(*records[*node, i], records[node][1], c) for i in range(moves)]
            node = (*node, scores.index(max(scores)))
        assert keys["path"] == [letters[node[:n]] for n in range(len(node) + 1)]
        for row, path in (("root", ()), ("last", node), ("new", (*node, "new"))):
            wins, visits = records.get(path, (0, 0))
            won = (utility > 0) == (len(path) % 2 == 1) if utility else 0.5
            assert (keys[f"{row}_wins"], keys[f"{row}_visits"]) == (wins + won, visits + 1)
