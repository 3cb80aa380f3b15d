"""Problems on games."""

from .assign_leaves import AssignLeaves
from .backing_up import CutoffEvaluation, Minimax, SuboptimalOpponent
from .exam import GameTree
from .force_cutoff import ForceCutoff
from .material import ChessMaterial
from .mcts import MctsIteration
from .playouts import FlatPlayouts, Ucb1
from .pruning import AlphaBeta

KINDS = (
    Minimax(),
    AlphaBeta(),
    GameTree(),
    AssignLeaves(),
    ForceCutoff(),
    CutoffEvaluation(),
    ChessMaterial(),
    SuboptimalOpponent(),
    FlatPlayouts(),
    Ucb1(),
    MctsIteration(),
)
