"""Figures and the step player. Standard library only, so that a student's kit can hold a copy."""

from .frames import Frame, Storyboard, Trace
from .graphs import Link, graph_figure
from .player import player, player_page, trace_player
from .player_assets import ASSETS
from .shapes import Edge, Figure, Label, Node, Picture, Shape, board, fit, overlaps, text_width
from .svg import to_svg
from .trees import Branch, tree_figure

__all__ = [
    "ASSETS",
    "Branch",
    "Edge",
    "Figure",
    "Frame",
    "Label",
    "Link",
    "Node",
    "Picture",
    "Shape",
    "Storyboard",
    "Trace",
    "board",
    "fit",
    "graph_figure",
    "overlaps",
    "player",
    "player_page",
    "text_width",
    "to_svg",
    "trace_player",
    "tree_figure",
]
