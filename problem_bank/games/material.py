"""Chess material, now and two plies ahead."""

from typing import ClassVar, NamedTuple

from reference.games import MAX, chess_material
from reference.games.trees import Path

from ..figures import Storyboard
from ..follow import Best, Formula
from ..kind import Kind, Measure, Want
from ..notation import show_number
from ..parts import Choice, Number, Part, Table
from ..problem import Grid, Problem
from ..rng import Rng
from ..scanner import Scanner
from .backing_up import working
from .drawing import CONVENTION, game_figure
from .steps import best_children, minimax_trace
from .trees import NamedTree

PIECES = {"Q": "queen", "R": "rook", "B": "bishop", "N": "knight", "P": "pawn"}
FULL_SET = "QRRBBNNPPPPPPPP"
QUIET = "-"  # a move that takes nothing


class Line(NamedTuple):
    """A move and the replies to it, each written as the piece that it takes."""

    takes: str
    replies: tuple[str, ...]


class Exchange(NamedTuple):
    own: str  # the pieces of the side to move, in capitals
    other: str
    white: bool  # whether White is to move
    lines: tuple[Line, ...]

    def score(self, takes: str = QUIET, loses: str = QUIET) -> int:
        """Return the material, for the side to move, after these captures."""
        own, other = self.own.replace(loses, "", 1), self.other.replace(takes, "", 1)
        return chess_material(f"K{own}k{other.lower()}")

    def tree(self) -> NamedTree:
        scores = [[self.score(takes, reply) for reply in replies] for takes, replies in self.lines]
        return NamedTree(scores, MAX)

    def greediest(self) -> int:
        """Return the move that looks best after one ply."""
        return max(range(len(self.lines)), key=lambda i: self.score(self.lines[i].takes))


class ChessMaterial(Kind[Exchange]):
    name, title, topic = "chess-material", "Chess material", "games"
    measures: ClassVar = {
        "pieces": Measure("pieces on the board, kings aside", 6, 26),
        "moves": Measure("moves to compare", 2, 4),
        "trap": Measure("whether the biggest capture is a mistake"),
    }
    levels: ClassVar = {
        "easy": "pieces=8..10 moves=2 trap=0",
        "medium": "pieces=14..16 moves=3 trap=1",
        "hard": "pieces=20..22 moves=4 trap=1",
    }
    misconceptions: ClassVar = {
        "eval-wrong-side": "You scored for the other side: it is own total minus the opponent's.",
        "material-counts-pieces": "You counted the pieces without weighting them.",
        "material-own-only": "You did not subtract the opponent's total.",
        "reply-ignored": "You stopped after one ply, before the opponent's reply.",
    }
    syntax = "r3k3/pp3n2/8/8/8/8/PPP5/1K1Q3R w; R: Q -; P: P -"

    def draw(self, rng: Rng, want: Want) -> Exchange | None:
        size, moves = want.pick("pieces", rng), want.pick("moves", rng)
        share = size // 2 + rng.integer(-1, 1)
        own, other = ("".join(rng.sample(FULL_SET, count)) for count in (share, size - share))
        targets, risks = ([QUIET, *(p for p in PIECES if p in side)] for side in (other, own))
        if len(targets) < moves:
            return None
        lines = tuple(Line(t, tuple(rng.sample(risks, 2))) for t in rng.sample(targets, moves))
        spec = Exchange(own, other, rng.chance(0.5), lines)
        return spec if spec.score() and len(best_children(spec.tree(), ())) == 1 else None

    def measure(self, spec: Exchange) -> dict[str, int]:
        trap = bool(spec.lines) and (spec.greediest(),) not in best_children(spec.tree(), ())
        return {"pieces": len(spec.own + spec.other), "moves": len(spec.lines), "trap": trap}

    def read(self, text: str) -> Exchange:
        scanner = Scanner(text)
        board = _read_board(scanner)
        white = scanner.expect(r"[wb]\b", "w or b, for the side to move").lower() == "w"
        scanner.take(r"[kq-]+ +(-|[a-h][36])( +\d+ +\d+)?")
        own, other = (
            "".join(p.upper() for p in board if p.isupper() == side) for side in (white, not white)
        )
        lines: list[Line] = []
        for _ in scanner.lines():
            takes = _read_capture(scanner, other)
            scanner.expect(":", "a colon, then what each reply takes")
            replies = [_read_capture(scanner, own)]
            while not scanner.at_end():
                scanner.take(",")
                replies.append(_read_capture(scanner, own))
            lines.append(Line(takes, tuple(replies)))
            if max(len(lines), len(replies)) > 6:
                scanner.fail("give at most 6 moves, with at most 6 replies each.")
        return Exchange(own, other, white, tuple(lines))

    def pose(self, spec: Exchange) -> Problem:
        me, you = ("White", "Black") if spec.white else ("Black", "White")
        sides, now = ((me, spec.own), (you, spec.other)), spec.score()
        statement = _position(sides)
        mistaken = {
            "eval-wrong-side": -now,
            "material-counts-pieces": len(spec.own) - len(spec.other),
            "material-own-only": chess_material(f"K{spec.own}"),
        }
        material = Number("material", "What is the evaluation now?", now, mistakes=mistaken)
        totals = " ".join(f"{who} has {_total(has)}." for who, has in sides)
        first = f"{totals} The evaluation is {show_number(now)}."
        if not spec.lines:
            return Problem(statement, (material,), (first,))
        tree = spec.tree()
        edges: dict[Path, str] = {(i,): line.takes for i, line in enumerate(spec.lines)}
        edges |= {(i, j): spec.lines[i].replies[j] for i, j in tree.leaves}
        search = (
            f"The tree shows the only moves that {me} considers, and {you}'s replies. ×Q takes a "
            "queen, ×R a rook, ×B a bishop, ×N a knight and ×P a pawn; – takes nothing. Search two "
            f"plies deep and evaluate there. {CONVENTION}"
        )
        leaves = "; ".join(
            f"{tree.names[leaf]} = {show_number(v)}" for leaf, v in tree.leaves.items()
        )
        second = f"Add what {me} takes and subtract what {you} takes: {leaves}."
        story = Storyboard()
        story.step(first, {"Evaluation": show_number(now)}, "n1")
        story.texts = {tree.names[leaf]: show_number(v) for leaf, v in tree.leaves.items()}
        story.step(second, {"Evaluation": show_number(now)}, *story.texts)
        labels = {node: "–" if piece == QUIET else f"×{piece}" for node, piece in edges.items()}
        return Problem(
            (*statement, search),
            (material, *_move_parts(spec, tree)),
            (first, second, working(tree)),
            figure=game_figure(tree, inside={}, edges=labels),
            traces=(minimax_trace(tree, story),),
        )


def _position(sides: tuple[tuple[str, str], ...]) -> tuple[str, Grid]:
    """Describe a position. `sides` gives each player and their pieces, the mover first."""
    (me, _), (you, _) = sides
    counts = tuple((who, *(str(has.count(p)) for p in PIECES)) for who, has in sides)
    return (
        f"{me} is to move, and is MAX. The evaluation is {me}'s material minus {you}'s: a queen is "
        "worth 9, a rook 5, a bishop 3, a knight 3 and a pawn 1. Besides the kings, there are:",
        Grid(("Side", *(f"{name.title()}s" for name in PIECES.values())), counts),
    )


def _total(pieces: str) -> str:
    terms = [f"{pieces.count(p)} × {chess_material(p)}" for p in PIECES if p in pieces]
    return f"{' + '.join(terms)} = {chess_material(pieces)}" if terms else "0"


def _move_parts(spec: Exchange, tree: NamedTree) -> tuple[Part, Part]:
    names, rows = tree.called(tree.children(())), []
    for i, name in enumerate(names):
        value, hasty = tree.values[i,], spec.score(spec.lines[i].takes)
        follow = Formula(f"{{material}} + {value - spec.score()}")
        cell = Number(name, "", value, mistakes={"reply-ignored": hasty}, follow=follow, at=name)
        rows.append((name, cell))
    best, *equals = tree.called(best_children(tree, ()))
    move = Choice(
        "move",
        "To which node should MAX move?",
        best,
        names,
        also=tuple(equals),
        mistakes={"reply-ignored": names[spec.greediest()]},
        follow=Best({name: f"{{{name}}}" for name in names}, highest=True),
        on_figure=True,
    )
    prompt = "Give each move's backed-up value."
    return Table("values", prompt, ("Node", "Value"), tuple(rows), points=2), move


def _read_board(scanner: Scanner) -> str:
    """Return the pieces of a FEN's first field, without the kings."""
    pieces = ""
    for number in range(8):
        if number:
            scanner.expect("/", "/ and another rank: a board has eight")
        rank = scanner.expect("[kqrbnp1-8]+", "a rank of a FEN, such as r3k3")
        if not rank.isascii() or sum(int(c) if c.isdigit() else 1 for c in rank) != 8:
            scanner.fail("a rank has eight squares.")
        pieces += "".join(c for c in rank if c.upper() in PIECES)
    return pieces


def _read_capture(scanner: Scanner, pieces: str) -> str:
    word = scanner.expect(r"[x×]?[qrbnp]\b|-", "the piece taken (Q, R, B, N or P), or - for none")
    if (piece := word[-1].upper()) != QUIET and piece not in pieces:
        scanner.fail(f"there is no {PIECES[piece]} to take.")
    return piece
