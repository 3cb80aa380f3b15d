"""Failing cases, drawn for a terminal and for a page."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import escape
from itertools import chain

from autograder.portable.checks import Run, brief
from autograder.portable.paper import Drawing
from problem_bank.figures import (
    Branch,
    Figure,
    Storyboard,
    Trace,
    to_svg,
    trace_player,
    tree_figure,
)
from problem_bank.figures.shapes import Mark
from problem_bank.figures.topics import GAME_TREE_KEY, player_form
from reference.games.connect_four import grid

from .decisions import is_number, names, read_beyond
from .harness_game import Table, name

MOST_NODES_DRAWN = 45
LEGEND: dict[Mark, str] = {
    "active": "being read",
    "done": "read",
    "cut": "never read",
    "chosen": "the move",
    "wrong": "should not be read",
}
SEARCH_LEGEND = {"active": "this call's state", "waiting": "its callers' states", "done": "read"}
ROUNDS_LEGEND = {"plain": "wins/visits", "active": "the node in hand", "waiting": "its ancestors"}
STYLES = {
    "objects": "objects that cannot be ordered",
    "numbers": "numbers, one of them 0",
    "falsy": "such things as 0, '' and ()",
}
Rows = list[tuple[str, str, str]]


def _number(value: float) -> str:
    return str(value) if len(str(value)) <= 16 else f"{value:.13g}"


def _branch(table: Table, node: int, player: str, seen: list[int]) -> Branch:
    """Draw a node. One that two lines of play reach is drawn in full only once."""
    label, kids, value = name(table, node), table["kids"][node], _number(table["values"][node])
    form = player_form(player)
    again = seen.count(node)
    identity = f"{node}-{again}" if again else str(node)
    seen.append(node)
    if again and kids:
        return Branch(identity, "", (), form, [label, "(again)"])
    notes, text = [label], value if kids == [] else ""
    if "grown" in table:
        wins, visits = table["grown"].get(node, (0, 0))
        text, kids = (f"{wins:g}/{visits}", kids) if node in table["grown"] else ("", None)
        notes += ["untried"] * (node not in table["grown"]) + ["terminal"] * (kids == [])
    elif node in table.get("scripts", ()):
        notes.append("playouts " + ", ".join(map(_number, table["scripts"][node])))
    elif kids != [] and "depth" in table:
        notes.append(f"~{value}")
    elif kids is None:
        notes.append(f"playouts {value}")
    other = "MIN" if player == "MAX" else "MAX"
    return Branch(identity, text, [_branch(table, k, other, seen) for k in kids or ()], form, notes)


def _outline(branch: Branch, lead: str = "", indent: str = "") -> Iterator[str]:
    player = ("MAX" if branch.form == "square" else "MIN") * bool(branch.children)
    score = branch.text and (branch.text if "/" in branch.text else f"= {branch.text}")
    yield lead + " ".join(filter(None, [branch.notes[0], player, score, *branch.notes[1:]]))
    for place, child in enumerate(branch.children, 1):
        rail = "|   " if place < len(branch.children) else "    "
        yield from _outline(child, f"{indent}+-- ", indent + rail)


def _setting(table: Table) -> Iterator[str]:
    root = name(table, 0)
    yield f"{table['first']} is to move at {root}."
    if "seconds" in table and table["kids"][0]:
        yield f"The clock starts at {table.get('clock_starts', 0)}; seconds = {table['seconds']}."
        if None in table["kids"]:
            yield f"The time runs out during the search to depth {table['depth'] + 1}."
    elif given := [
        f"{k} = {table[k]}" for k in ("depth", "count", "iterations", "c") if k in table
    ]:
        yield ", ".join(given) + "."
    if "depth" in table:
        yield "~ marks an estimate: the game goes on from there."
    if table.get("scripts"):
        yield "Beside each move are the utilities that its playouts end in, in turn."
    if "iterations" in table and None in table["kids"]:
        yield "A node marked `playouts` is not terminal, but every playout from it ends alike."
    if "grown" in table:
        yield "Nodes show wins/visits, for the player who moved into them."
    if "at" in table:
        ending = f", with utility = {table['utility']}" if "utility" in table else ""
        yield f"It is called on {name(table, table['at'])}{ending}."
    if "style" in table:
        yield f"States and actions are {STYLES[table['style']]}."
        yield f"A finished game still lists an action, and {root} need not be `game.initial`."


def _drawing(table: Table, rows: Rows, traces: Sequence[Trace] = ()) -> Drawing:
    setting = list(_setting(table))
    if len(table["kids"]) > MOST_NODES_DRAWN:
        size = "The game lasts 100 plies" if "long" in table else f"{len(table['kids'])} states"
        text = "\n".join([*setting, f"{size}: too many to draw."])
        return Drawing(text, rows, "", *_for_rounds(table, text, 1))
    root = _branch(table, 0, table["first"], [])
    text = "\n".join([*setting, *_outline(root)])
    figure = tree_figure(root, text)
    picture = trace_player(traces, figure, start=-1) if traces else to_svg(figure)
    caption = escape(" ".join([*setting, GAME_TREE_KEY]))
    beside_code = _for_rounds(table, text, MOST_NODES_DRAWN) or (figure, SEARCH_LEGEND)
    return Drawing(text, rows, f"<p>{caption}</p>{picture}", *beside_code)


def _for_rounds(table: Table, alt: str, plies: int) -> tuple[Figure, dict[str, str]] | tuple[()]:
    """Return the top of a Monte Carlo search's tree, with room for wins and visits in each node."""

    def emptied(branch: Branch, plies: int) -> Branch:
        children = [emptied(child, plies - 1) for child in branch.children if plies]
        notes = [note for note in branch.notes if note != "untried"]
        if branch.text and "grown" not in table:
            notes.append(f"= {branch.text}")
        return replace(branch, text="", children=children, notes=notes, room="00.5/000")

    if "iterations" not in table and "grown" not in table:
        return ()
    return tree_figure(emptied(_branch(table, 0, table["first"], []), plies), alt), ROUNDS_LEGEND


def _returns(run: Run, right: Run) -> Rows:
    return [("returns", run.outcome(), right.outcome())]


def _read(run: Run) -> list[int]:
    return list(getattr(run.record, "read", ()))


def _steps(title: str, run: Run) -> Trace:
    """Trace the leaves in the order read, up to the first that no correct search reads."""
    table, story = run.case, Storyboard()
    wrong = read_beyond(run, "reads")
    story.step(f"The search starts at {name(table, 0)}.")
    for node in _read(run):
        if wrong and node == wrong.leaf:
            story.marks[str(node)] = "wrong"
            story.step(f"It reads {name(table, node)}, which a correct search leaves unread.")
            return story.trace(title, LEGEND)
        story.marks[str(node)] = "done"
        story.step(f"It reads {name(table, node)}.", {}, str(node))
    for node, kids in enumerate(table["kids"]):
        if not kids and run.returned:
            story.marks.setdefault(str(node), "cut")
    if (move := getattr(run.record, "move", None)) is not None:
        story.marks[f"{move}.edge"] = "chosen"
    story.step(f"It returns {run.outcome()}." if run.returned else str(run.why_no_answer()))
    return story.trace(title, LEGEND)


def draw_search(run: Run, right: Run) -> Drawing:
    yours, theirs = (names(run, _read(each)) or "nothing" for each in (run, right))
    small = len(run.case["kids"]) <= MOST_NODES_DRAWN
    traces = [_steps("Your search", run), _steps("A correct search", right)] if small else []
    return _drawing(run.case, [*_returns(run, right), ("reads", yours, theirs)], traces)


def draw_game(run: Run, right: Run) -> Drawing:
    return _drawing(run.case, _returns(run, right))


def draw_playouts(run: Run, right: Run) -> Drawing:
    def results(each: Run) -> str:
        if not each.returned:
            return each.outcome()
        counts = Counter(brief(utility, 20) for utility in each.answer)
        return ", ".join(f"{result} ({count}x)" for result, count in sorted(counts.items())[:8])

    return _drawing(run.case, [("returns", results(run), results(right))])


def draw_selection(run: Run, right: Run) -> Drawing:
    def selected(each: Run) -> str:
        node = getattr(each.record, "node", None)
        return each.outcome() if node is None else f"the node for {name(run.case, node)}"

    return _drawing(run.case, [("returns", selected(run), selected(right))])


def draw_formula(run: Run, right: Run) -> Drawing:
    call = "ucb1(wins={}, visits={}, parent_visits={}, c={})".format(*run.case)
    return Drawing(call, _returns(run, right))


def draw_backup(run: Run, right: Run) -> Drawing:
    def gains(each: Run) -> str:
        if not each.returned:
            return each.outcome()
        changes = each.answer.items()
        return (
            ", ".join(f"{name(run.case, n)} gains {w} wins and {v} visits" for n, (w, v) in changes)
            or "nothing"
        )

    return _drawing(run.case, [("changes", gains(run), gains(right))])


def draw_chess(run: Run, right: Run) -> Drawing:
    (fen,) = run.case
    squares = "".join("." * int(c) if c.isdigit() else c for c in fen.split()[0])
    board = [" ".join(row) for row in squares.split("/")]
    return Drawing("\n".join([f"chess_material({fen!r})", *board]), _returns(run, right))


def draw_positions(run: Run, right: Run) -> Drawing:
    """Draw the win for X with the lowest estimate, beside the win for O with the highest."""
    if "edge" in run.case or not run.returned or not all(map(is_number, chain(*run.answer))):
        states = [*chain(*run.case.values())]
        last = getattr(run.record, "last", None)
        rows = grid(states[states.index(last) if last in states else 0])
        return Drawing("\n".join(["The position:", *map(" ".join, rows)]), [])
    columns = []
    for winner, estimates, worst in zip("XO", run.answer, (min, max), strict=True):
        state = run.case[winner][estimates.index(worst(estimates))]
        head = f"{winner} wins; {'X' if state[2] == 'MAX' else 'O'} to move"
        estimate = f"your estimate: {brief(round(worst(estimates), 4), 12)}"
        columns.append([head, *map(" ".join, grid(state)), estimate])
    lines = [f"{left:30}{other}" for left, other in zip(*columns, strict=True)]
    return Drawing("\n".join(["The pair that it ranks worst:", *lines]), [])
