"""Takes the solutions out of a reference file."""

import ast
from collections.abc import Collection, Iterator

Definition = ast.FunctionDef | ast.ClassDef


def stub_source(source: str, questions: Collection[str], given_modules: Collection[str]) -> str:
    """Keep only the questions' signatures and docstrings, and the imports and aliases they need.

    What is kept is listed, not what is dropped, so a helper or a comment cannot slip through.
    """
    tree, lines = ast.parse(source), source.split("\n")
    stubs = [
        _stub(node, lines)
        for node in tree.body
        if isinstance(node, Definition) and node.name in questions
    ]
    needed = _names_in(ast.parse("\n".join(stubs)))
    aliases = []
    for node in reversed(tree.body):
        if isinstance(node, ast.Assign | ast.AnnAssign) and needed & _names_in(node, ast.Store):
            aliases.append(ast.unparse(node))
            needed |= _names_in(node)
    docstring = _text(tree.body[0], lines) if ast.get_docstring(tree) else ""
    imports = list(_imports(tree, needed, given_modules))
    standard = "\n".join(line for line in imports if not line.startswith("from ."))
    own = "\n".join(line for line in imports if line.startswith("from ."))
    head = "\n\n".join(filter(None, [docstring, standard, own, "\n".join(reversed(aliases))]))
    return "\n\n\n".join(filter(None, [head, *stubs])) + "\n"


def _stub(node: Definition, lines: list[str]) -> str:
    first = node.body[0]
    start = min(part.lineno for part in [node, *node.decorator_list])
    body_start = min(part.lineno for part in [first, *getattr(first, "decorator_list", [])])
    above = [*lines[start - 1 : body_start - 1], lines[body_start - 1][: first.col_offset]]
    heading = [line.rstrip() for line in above if line.strip() and line.strip()[0] != "#"]
    indent = " " * (node.col_offset + 4)
    docstring = [indent + _text(first, lines)] if ast.get_docstring(node) else []
    if isinstance(node, ast.ClassDef):
        members = [
            "\n" + _stub(member, lines)
            for member in node.body
            if isinstance(member, ast.FunctionDef) and _is_asked_for(member.name)
        ]
        return "\n".join([*heading, *docstring, *(members or [indent + "pass"])])
    return "\n".join([*heading, *docstring, indent + "raise NotImplementedError"])


def _is_asked_for(method: str) -> bool:
    return not method.startswith("_") or method.endswith("__")


def _text(node: ast.stmt, lines: list[str]) -> str:
    """Return the source text of `node`. This is quicker than `ast.get_source_segment`."""
    own = [line.encode() for line in lines[node.lineno - 1 : node.end_lineno]]  # columns are bytes
    own[-1] = own[-1][: node.end_col_offset]
    return b"\n".join(own)[node.col_offset :].decode()


def _names_in(tree: ast.AST, context: type[ast.expr_context] = ast.Load) -> set[str]:
    names = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, context)}


def _imports(tree: ast.Module, needed: set[str], given_modules: Collection[str]) -> Iterator[str]:
    """Yield the imports that the signatures use, and all imports of the given code."""
    for node in tree.body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = getattr(node, "module", None)
            if module != "__future__" and not (
                getattr(node, "level", 0) and module in given_modules
            ):
                node.names = [n for n in node.names if (n.asname or n.name.split(".")[0]) in needed]
            if node.names:
                yield ast.unparse(node)
