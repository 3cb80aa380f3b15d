"""One iteration of Monte Carlo tree search."""

from collections.abc import Iterator
from itertools import pairwise
from typing import ClassVar, NamedTuple

from reference.games import (
    MAX,
    MIN,
    Game,
    MCTSNode,
    mcts_backpropagate,
    mcts_expand,
    mcts_select,
    ucb1,
)
from reference.games.trees import Path

from ..figures import Branch, Figure, Storyboard, Trace, tree_figure
from ..figures.shapes import Mark
from ..figures.topics import player_form
from ..follow import Lookup
from ..kind import Kind, Measure, Want
from ..mistakes import explained
from ..notation import exact, show_list
from ..parts import Number, Order, Table
from ..problem import Problem
from ..rng import Rng
from ..scanner import Scanner
from . import ucb
from .playouts import clear_lead
from .steps import ancestry
from .trees import LETTERS
from .ucb import Record, show_record

MAX_NODES = 26
RESULTS = {1: "MAX wins", 0: "it is a draw", -1: "MIN wins"}
ROWS = {"root": "The root", "last": "The node where selection stops", "new": "The new node"}


class Endless(Game):
    """A game too long to finish inside the search tree, with the same moves everywhere."""

    initial: Path = ()

    def __init__(self, moves: int) -> None:
        self.moves = moves

    def to_move(self, state: Path) -> str:
        return MIN if len(state) % 2 else MAX

    def actions(self, state: Path) -> list[int]:
        return list(range(self.moves))

    def result(self, state: Path, action: int) -> Path:
        return (*state, action)

    def is_terminal(self, state: Path) -> bool:
        return False

    def utility(self, state: Path) -> float:
        raise ValueError("The game has no terminal state.")


class Snapshot(NamedTuple):
    records: dict[Path, Record]  # depth first
    moves: int
    c: float
    utility: int  # of the next playout
    letters: str = ""  # the nodes' names, if they are not in alphabetical order
    gives_new_visits: bool = False  # whether the new node's n, which is always 1, is filled in

    @property
    def names(self) -> dict[Path, str]:
        """Name the nodes with letters, level by level."""
        return dict(zip(sorted(self.records, key=len), self.letters or LETTERS, strict=False))

    def children(self, node: Path) -> list[Path]:
        return [(*node, move) for move in range(self.moves) if (*node, move) in self.records]

    def nodes(self) -> dict[Path, MCTSNode]:
        """Return a fresh search tree with these records."""
        game = Endless(self.moves)
        nodes: dict[Path, MCTSNode] = {(): MCTSNode(game, game.initial)}
        for path, record in self.records.items():
            if path:
                nodes[path] = mcts_expand(game, nodes[path[:-1]])
            nodes[path].wins, nodes[path].visits = record
        return nodes

    def select(self, c: float) -> Path:
        path: Path = mcts_select(self.nodes()[()], c).state
        return path

    def route(self, last: Path) -> tuple[str, ...]:
        return tuple(self.names[node] for node in ancestry([last]))

    def after(self, last: Path, utility: int) -> list[Record]:
        """Return the records from the root to a new child of `last`, after its playout."""
        nodes = self.nodes()
        new = mcts_expand(Endless(self.moves), nodes[last])
        mcts_backpropagate(new, utility)
        return [
            (node.wins, node.visits) for node in (*map(nodes.__getitem__, ancestry([last])), new)
        ]


def _walk(node: MCTSNode) -> Iterator[MCTSNode]:
    yield node
    for child in node.children:
        yield from _walk(child)


class MctsIteration(Kind[Snapshot]):
    name, title, topic = "mcts-iteration", "One iteration of Monte Carlo tree search", "games"
    measures: ClassVar = {
        "nodes": Measure("nodes in the tree", 4, 16),
        "choices": Measure("times that selection compares UCB1 scores", 1, 4),
        "explores": Measure("whether win rates alone would select another node"),
    }
    levels: ClassVar = {
        "easy": "nodes=5..6 choices=1 explores=0",
        "medium": "nodes=9..11 choices=2 explores=1",
        "hard": "nodes=13..15 choices=3 explores=1",
    }
    misconceptions: ClassVar = {
        "ucb-no-exploration": ucb.UCB1_MISCONCEPTIONS["ucb-no-exploration"],
        "mcts-skips-untried": "Selection stops at a node that still has an untried move.",
        **explained("mcts-one-perspective", "mcts-inverted-reward", "mcts-leaf-only-backup"),
    }
    syntax = "C=1.4 moves=2 winner=MAX 3/7 [3/4 [0/2 [1/1], 1/1], 1/3 [1/1, 0/1]]"

    def draw(self, rng: Rng, want: Want) -> Snapshot | None:
        game, c = Endless(rng.choice((2, 2, 3))), rng.choice(ucb.CONSTANTS)
        root = MCTSNode(game, game.initial)
        for _ in range(want.pick("nodes", rng) - 1):
            new = mcts_expand(game, mcts_select(root, c))
            # With one playout each, selection would nearly always stop at a record of 0/1 or 1/1.
            for _ in range(rng.integer(1, 4)):
                mcts_backpropagate(new, rng.choice((1, -1)))
        node = mcts_select(root, c)
        while parent := node.parent:
            scores = [ucb1(child.wins, child.visits, parent.visits, c) for child in parent.children]
            if not clear_lead(scores):
                return None
            node = parent
        records = {node.state: (node.wins, node.visits) for node in _walk(root)}
        letters = "".join(rng.shuffled(LETTERS[: len(records)]))
        utility = rng.choice(list(RESULTS))
        return Snapshot(records, game.moves, c, utility, letters, gives_new_visits=True)

    def measure(self, spec: Snapshot) -> dict[str, int]:
        last = spec.select(spec.c)
        return {
            "nodes": len(spec.records),
            "choices": len(last),
            "explores": spec.select(0) != last,
        }

    def read(self, text: str) -> Snapshot:
        scanner = Scanner(text)
        c = ucb.read_constant(scanner)
        scanner.expect(r"moves\s*[=:]", "the moves in each position, as in moves=2")
        moves = int(scanner.expect(r"[2-6]\b", "from 2 to 6 moves"))
        scanner.expect(r",?\s*winner\s*[=:]", "the playout's result, as in winner=MAX")
        winner = scanner.expect("max|min|draw", "MAX, MIN or draw").upper()
        records: dict[Path, Record] = {}
        _read_node(scanner, (), moves, records)
        scanner.end()
        return Snapshot(records, moves, c, {MAX: 1, MIN: -1}.get(winner, 0))

    def pose(self, spec: Snapshot) -> Problem:
        last = spec.select(spec.c)
        wrong = {"ucb-no-exploration": spec.route(spec.select(0))}
        if onward := spec.children(last):
            wrong["mcts-skips-untried"] = spec.route(onward[0])
        path = Order(
            "path",
            "Which nodes does selection pass through, from the root to where it stops?",
            spec.route(last),
            tuple(sorted(spec.names.values())),
            mistakes=wrong,
            on_figure=True,
            points=2,
        )
        statement = (
            "Squares are MAX nodes and circles are MIN nodes. Each shows w/n: n visits, and w wins "
            "for the player who moved into it (at the root, MIN). A draw is half a win. Every "
            f"position has {spec.moves} moves, so a node with fewer children has an untried move.",
            "Run one iteration. Selection goes down from the root until a node has an untried "
            "move, taking the child with the highest score (of equals, the leftmost). "
            f"{ucb.FORMULA}; C = {spec.c:g}. Expansion adds one child there. In the playout "
            f"from that child, {RESULTS[spec.utility]}.",
        )
        trace = _trace(spec, last)
        solution = tuple(frame.why for frame in trace.frames)
        parts = (path, _records_table(spec, last))
        return Problem(statement, parts, solution, figure=_figure(spec), traces=(trace,))


def _records_table(spec: Snapshot, last: Path) -> Table:
    right, inverted = spec.after(last, spec.utility), spec.after(last, -spec.utility)
    mistaken = {
        "mcts-inverted-reward": inverted,
        # MAX moves into the odd levels, so only the even ones are then counted wrongly.
        "mcts-one-perspective": [
            (right if ply % 2 else inverted)[ply] for ply in range(len(right))
        ],
        "mcts-leaf-only-backup": [*(spec.records[node] for node in ancestry([last])), right[-1]],
    }
    stops = [node for node in spec.records if len(spec.children(node)) < spec.moves]
    others = {spec.route(node): spec.after(node, spec.utility) for node in stops}

    def cell(row: str, place: int, column: int) -> Number | str:
        if spec.gives_new_visits and (row, column) == ("new", 1):
            return "1"
        cases = tuple((route, str(exact(found[place][column]))) for route, found in others.items())
        return Number(
            f"{row}_{('wins', 'visits')[column]}",
            f"{ROWS[row]}: {'wn'[column]}",
            right[place][column],
            mistakes={slug: records[place][column] for slug, records in mistaken.items()},
            follow=Lookup("path", cases),
        )

    places = zip(ROWS, (0, -2, -1), strict=True)
    rows = tuple((ROWS[row], cell(row, place, 0), cell(row, place, 1)) for row, place in places)
    prompt = "Give these nodes' records after backpropagation."
    return Table("records", prompt, ("Node", "w", "n"), rows, points=2)


def _figure(spec: Snapshot, grown: Path | None = None) -> Figure:
    """Draw the tree. If `grown` names a node, show its new child too."""
    names, game = spec.names, Endless(spec.moves)
    shown = {node: show_record(*record) for node, record in spec.records.items()}

    def branch(node: Path) -> Branch:
        children = [branch(child) for child in spec.children(node)]
        if node == grown:
            children.append(
                Branch("new", "0/0", (), player_form(game.to_move((*node, 0))), ("new",), "0.5/1")
            )
        wins, visits = spec.records[node]
        room = "" if grown is None else show_record(wins + (1 if spec.utility else 0.5), visits + 1)
        return Branch(
            names[node],
            shown[node],
            children,
            player_form(game.to_move(node)),
            (names[node],),
            room,
        )

    sentences = (
        f"{game.to_move(node)} node {name} has the record {shown[node]} and the children: "
        f"{show_list(names[child] for child in spec.children(node))}."
        for node, name in names.items()
    )
    return tree_figure(
        branch(()), f"A search tree with the root {names[()]}. " + " ".join(sentences)
    )


def _trace(spec: Snapshot, last: Path) -> Trace:
    story, names, line = Storyboard(), spec.names, ancestry([last])
    story.marks = {"new": "hidden", "new.edge": "hidden", names[()]: "chosen"}
    story.texts["new.0"] = ""
    for node, taken in pairwise(line):
        scores = "; ".join(
            f"{names[child]} scores "
            + ucb.show_score(*spec.records[child], spec.records[node][1], spec.c)
            for child in spec.children(node)
        )
        story.marks[names[taken]] = story.marks[f"{names[taken]}.edge"] = "chosen"
        why = f"Selection at {names[node]}: {scores}. Go to {names[taken]}."
        story.step(why, {"Phase": "selection", "Path": show_list(spec.route(taken))})
    path = {"Path": show_list(spec.route(last))}
    story.marks |= {"new": "chosen", "new.edge": "chosen"}
    story.texts["new.0"] = "new"
    why = f"Expansion: {names[last]} has an untried move, so selection stops and it gains a child."
    story.step(why, {"Phase": "expansion"} | path, "new")
    why = f"Playout: random moves from the new node end the game, and {RESULTS[spec.utility]}."
    story.step(why, {"Phase": "playout"} | path, "new")
    updated = zip([*spec.route(last), "new"], spec.after(last, spec.utility), strict=True)
    for ply, (name, record) in reversed(list(enumerate(updated))):
        story.texts[name] = show_record(*record)
        who = "the new node" if name == "new" else name
        mover = MAX if ply % 2 else MIN
        why = f"Backpropagation: {who} counts wins for {mover}, and becomes {story.texts[name]}."
        story.step(why, {"Phase": "backpropagation"} | path, name)
        story.marks[name] = "done"
    legend: dict[Mark, str] = {"active": "this node", "chosen": "selected", "done": "updated"}
    return story.trace("The four phases", legend, _figure(spec, last))


def _read_node(scanner: Scanner, node: Path, moves: int, records: dict[Path, Record]) -> None:
    _, visits = records[node] = ucb.read_record(scanner)
    start = scanner.last
    if len(records) > MAX_NODES:
        scanner.fail(f"a search tree can have at most {MAX_NODES} nodes.")
    if node and node[-1] == moves:
        scanner.fail(f"this is a child too many: each position has {moves} moves.")
    count = 0
    if scanner.take(r"\["):
        while not count or scanner.take(","):
            _read_node(scanner, (*node, count), moves, records)
            count += 1
        scanner.expect(r"\]", "a comma or ]")
    if visits < max(1, sum(records[*node, child][1] for child in range(count))):
        scanner.fail("a node has at least one visit, and as many as its children together.", start)
