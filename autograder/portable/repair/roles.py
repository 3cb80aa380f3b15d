"""The part that an expression plays where it stands."""

import ast

from .listing import Listing


def is_value(listing: Listing, node: ast.expr) -> bool:
    """Whether any other expression could stand here: it is not assigned to, or called."""
    parent = listing.parents[node]
    is_target = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
    is_called = isinstance(parent, ast.Call) and parent.func is node
    is_exponent = isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Pow | ast.LShift)
    is_exponent = is_exponent and getattr(parent, "right", None) is node
    return not (is_target or is_called or is_exponent or isinstance(node, ast.Starred))


def is_condition(listing: Listing, node: ast.expr) -> bool:
    match listing.parents[node]:
        case ast.BoolOp() | ast.UnaryOp(ast.Not()):
            return True
        case ast.comprehension(ifs=tests):
            return node in tests
        case parent:
            return getattr(parent, "test", None) is node


def is_whole_value(listing: Listing, node: ast.expr) -> bool:
    """Whether the expression is stored, passed or returned as it is, and is not an operand."""
    parent = listing.parents[node]
    holders = ast.Assign | ast.AugAssign | ast.AnnAssign | ast.Return | ast.Tuple | ast.List
    others = ast.Call | ast.keyword | ast.Lambda | ast.Dict | ast.GeneratorExp | ast.ListComp
    return isinstance(parent, holders | others | ast.DictComp | ast.IfExp | ast.NamedExpr)
