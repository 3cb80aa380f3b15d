"""Play against your agent in the browser. For example: python watch.py connect-four --agent mcts"""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from autograder.release.kit.watch.scene import Scene, tint_style

from . import watch_play, watch_tree

MOST_ROUNDS = 200
WIN_RATES = "#f08a7e #f4a297 #f8bbb2 #f9d5cd #f3ecdf #e3f0dc #c5e8c4 #a5dcab #86d094 #68c37f"


def add_options(parser: ArgumentParser) -> None:
    def rounds(text: str) -> int:
        if not 1 <= int(text) <= MOST_ROUNDS:
            raise ArgumentTypeError(f"it must be from 1 to {MOST_ROUNDS}")
        return int(text)

    add = parser.add_argument
    add("--agent", choices=list(watch_play.AGENTS), default="depth-limited", help="your opponent")
    add("--rounds", type=rounds, default=30, help="for the tree (default: 30)")
    add("--seed", type=int, help="makes random choices repeat")


STYLE = Path(__file__).with_name("watch.css").read_text("utf-8")
STYLE += tint_style("main .tree", WIN_RATES)
SCENES = {
    "connect-four": Scene("Connect Four", watch_play.page, STYLE, watch_play.reply),
    "tree": Scene("The MCTS tree", watch_tree.grow, STYLE),
}
