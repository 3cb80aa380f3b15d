"""Problems on games."""

from .assign_leaves import AssignLeaves
from .backing_up import Minimax
from .exam import GameTree
from .force_cutoff import ForceCutoff
from .horizon import CutoffEvaluation
from .material import ChessMaterial
from .mcts import MctsIteration
from .opponent import SuboptimalOpponent
from .playouts import FlatPlayouts
from .pruning import AlphaBeta
from .ucb import Ucb1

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
