"""Selection, expansion and backpropagation, each on a search tree that is already part grown."""

from autograder.portable.checks import Failure, Run, brief, check, require_unchanged_arguments

from .decisions import is_close, names

LINKS = {
    "parent": "The new node's `parent` is not the node that was expanded.",
    "action": "The new node's `action` is not the move that leads to it.",
    "children": "The parent's `children` should hold the new node, and those that it had.",
    "counts": "The new node has wins or visits before any playout.",
    "fresh": "The new node's `mover` or `untried` is not what `MCTSNode` made it.",
}


def returned_node(run: Run) -> int:
    if run.answer is None or run.record.node is None:
        raise Failure(f"It returned {brief(run.answer)}, which is not a node of the tree.")
    node: int = run.record.node
    return node


def last_right_step(run: Run) -> int:
    """Return the deepest node on the way to the answer that a correct selection may visit."""
    node, kids = returned_node(run), run.case["kids"]
    while node not in run.key["passes"]:
        node = next(parent for parent, below in enumerate(kids) if node in (below or ()))
    return node


@check("picks", on="plain")
@check("manners", of="mcts_select", on="odd")
def test_selects_the_right_node(run: Run) -> None:
    if (node := returned_node(run)) not in run.key["ends"]:
        right = names(run, run.key["ends"], " or ")
        raise Failure(f"It selected {names(run, [node])}, not {right}.", kind=str(node))


@check("scores", on="grown")
def test_follows_the_highest_scores(run: Run) -> None:
    if run.returned and (fork := last_right_step(run)) not in [run.record.node, *run.key["ends"]]:
        best = [child for child in run.case["kids"][fork] if child in run.key["passes"]]
        raise Failure(
            f"It selected {names(run, [run.record.node])}, but the highest score among the "
            f"children of {names(run, [fork])} is {names(run, best, ' or ')}'s.",
            kind=str(run.record.node),
        )


@check("descends", on="grown")
def test_stops_at_the_right_depth(run: Run) -> None:
    fork, node = last_right_step(run), run.record.node
    if fork == node and node not in run.key["ends"]:
        message = f"It stopped at {names(run, [node])}, which has no untried action."
        raise Failure(message, mistake="select-stops-short")
    if fork != node and fork in run.key["ends"]:
        message = f"It went on past {names(run, [fork])}, which has an untried action."
        raise Failure(message, mistake="select-skips-untried")


def _untried(run: Run) -> list[int]:
    table = run.case
    return [child for child in table["kids"][table["at"]] if child not in table["grown"]]


@check("child", on="plain")
@check("links", on="grown")
@check("manners", of="mcts_expand", on="odd")
def test_returns_a_new_child(run: Run) -> None:
    if (node := returned_node(run)) not in _untried(run) or not run.record.new:
        right = names(run, _untried(run), " or ")
        raise Failure(f"It returned {names(run, [node])}, not a new node for {right}.")


@check("links", on=["plain", "grown"])
def test_links_the_child(run: Run) -> None:
    node = returned_node(run)
    if run.record.added > 1:
        raise Failure(f"It added {run.record.added} children.", mistake="expand-all-children")
    for link, complaint in LINKS.items():
        if not run.record.links[link]:
            own = link in ("counts", "fresh")
            raise Failure(complaint, mistake=None if own else "expand-not-linked")
    left = [child for child in _untried(run) if child != node]
    if run.record.untried != left:
        raise Failure(
            f"`untried` now leads to [{names(run, run.record.untried)}], not [{names(run, left)}].",
            mistake="expand-stays-untried" if node in run.record.untried else None,
        )


@check("stops", of="mcts_expand", on="stops")
def test_leaves_a_terminal_node_alone(run: Run) -> None:
    unchanged = run.returned and run.record.node == run.case["at"] and not run.record.added
    if not unchanged or run.record.new:
        did = (
            "It changed the node, or returned another."
            if run.returned
            else str(run.why_no_answer())
        )
        message = f"The game is over at this node, which should come back unchanged. {did}"
        raise Failure(message, mistake="mcts-expands-terminal")


@check("visit", on="plain")
def test_counts_a_visit(run: Run) -> None:
    if (gained := run.answer.get(run.case["at"], [0, 0])[1]) != 1:
        raise Failure(f"{names(run, [run.case['at']])} gained {brief(gained)} visits, not 1.")


@check("ancestors")
def test_reaches_every_ancestor(run: Run) -> None:
    if not run.returned and not run.case["utility"]:
        return  # the rubric line `draws` charges for this
    for node in run.key:
        if run.answer.get(node, [0, 0])[1] != 1:
            raise Failure(f"{names(run, [node])} did not gain one visit.", kind=str(node))
    if others := [node for node in run.answer if node not in run.key]:
        raise Failure(f"It changed {names(run, others)}, but the playout did not pass there.")
    require_unchanged_arguments(run)


@check("credit", on=["plain", "wins"])
@check("draws", on="draws")
def test_credits_the_right_player(run: Run) -> None:
    if not run.returned and run.case["utility"]:
        return  # the rubric line `ancestors` charges for this
    gains = {node: wins for node, (wins, _) in run.answer.items() if node in run.key}
    draw_as_a_result = not run.case["utility"] and all(g in (0, 0.5, 1) for g in gains.values())
    for node, wins in gains.items():
        if not is_close(wins, run.key[node]):
            raise Failure(
                f"{names(run, [node])} gained {brief(wins)} wins, not {run.key[node]:g}. "
                "A node counts the wins of the player who moved into it.",
                kind=str([f"{gain:g}" if type(gain) is float else gain for gain in gains.values()]),
                mistake="mcts-draw-miscounted" if draw_as_a_result else None,
            )
