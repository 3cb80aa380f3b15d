"""Game trees as figures: MAX squares and MIN circles."""

from collections.abc import Iterable, Mapping

from reference.games.trees import Path

from ..figures import Branch, Figure, text_width, tree_figure
from ..figures.topics import GAME_TREE_KEY, player_form
from ..notation import show_number
from .trees import NamedTree

CONVENTION = GAME_TREE_KEY


def game_figure(
    tree: NamedTree,
    *,
    inside: Mapping[Path, str] | None = None,
    notes: Mapping[Path, str] | None = None,
    edges: Mapping[Path, str] | None = None,
    working: bool = False,
    values: Iterable[float] = (),
) -> Figure:
    """Draw `tree`. A node's shape has the node's name as its id, and shows its text `inside`.

    Leaves show their utilities by default. Under a node's name go its `notes`, or with `working`
    two empty lines, `NAME.1` and `NAME.2`, for bounds. There is room for any leaf or `values`.
    """
    if inside is None:
        inside = {leaf: show_number(value) for leaf, value in tree.leaves.items()}
    texts, notes, edges = inside, notes or {}, edges or {}
    room = max(map(show_number, [*tree.leaves.values(), *values]), key=text_width)
    bound_room = "α=" + max(room, "−∞", key=text_width)

    def branch(node: Path) -> Branch:
        name, children = tree.names[node], [branch(child) for child in tree.children(node)]
        blank = ("", "") if working and children else ()
        return Branch(
            name,
            texts.get(node, ""),
            children,
            player_form(tree.to_move(node)),
            notes=(name, notes[node]) if node in notes else (name, *blank),
            room=room,
            note_room=bound_room if blank else "",
            via=edges.get(node, ""),
        )

    return tree_figure(branch(()), _in_words(tree, edges, texts, notes), 88 if working else 76)


def _in_words(tree: NamedTree, *labels: Mapping[Path, str]) -> str:
    def said(node: Path) -> str:
        details = ", ".join(filter(None, (label.get(node) for label in labels)))
        return tree.names[node] + (f" ({details})" if details else "")

    sentences = (
        f"{tree.to_move(node)} node {tree.names[node] if node else said(node)} leads to "
        f"{', '.join(map(said, tree.children(node)))}."
        for node in tree.branching
    )
    return (
        f"A game tree with the root {tree.names[()]}, children from the left. {' '.join(sentences)}"
    )
