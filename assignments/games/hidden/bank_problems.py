"""The problem bank's trees, as cases. The bank is imported only when cases are generated."""

from typing import Any

from hypothesis import strategies as st

from autograder.authoring import Cases, Named

from .tables import table

EXAMS = ("exam-1", "exam-2", "exam-3")


def _kind(name: str) -> Any:
    from problem_bank.games import KINDS

    return next(kind for kind in KINDS if kind.name == name)


def _case(title: str, tree: Any) -> Named:
    """Return the tree as a case, with the names that the bank gives its nodes."""

    def nested(node: Any) -> Any:
        return tree.leaves.get(node) or [nested(child) for child in tree.children(node)]

    level_by_level = sorted(tree.names, key=lambda node: (len(node), node))
    names = [tree.names[node] for node in level_by_level]
    return Named(title, table(nested(()), tree.to_move(()), names=names))


def _exam(name: str) -> Named:
    return _case(f"bank problem game-tree, {name}", _kind("game-tree").named()[name].tree)


def _problem(kind: str, level: str, seed: int) -> Named:
    from problem_bank.generate import sample_instance

    title = f"bank problem {kind}, {level}, seed {seed}"
    return _case(title, sample_instance(_kind(kind), seed, level).tree)


SEEDS = st.integers(0, 10**6)
BANK = [
    Cases("bank", st.sampled_from(EXAMS).map(_exam), public=len(EXAMS), hidden=0),
    Cases("bank", SEEDS.map(lambda seed: _problem("alpha-beta", "hard", seed)), 1, 2),
    Cases("bank", SEEDS.map(lambda seed: _problem("game-tree", "medium", seed)), 1, 2),
]
