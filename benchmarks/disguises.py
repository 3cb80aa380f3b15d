"""Ways to disguise a copy. Each changes a syntax tree and keeps what the program does."""

import ast
import builtins
import random

OWN_NAME = "abcdefghijklmnopqrstuvwxyz"
DEAD_CODE = [
    "{0} = {2}",
    "{0} = []",
    "if False:\n    {0} = {2}\n    {1} = {0} * 2",
    "for {0} in range(0):\n    {1} = [{0}, {2}]",
    "{0} = {{}}\n{0}[{2}] = len({0})",
]


def fresh_name(rng: random.Random) -> str:
    return "".join(rng.choices(OWN_NAME, k=7))


def blocks(tree: ast.AST) -> list[list[ast.stmt]]:
    """Every list of statements within a function."""
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    nodes = dict.fromkeys(node for function in functions for node in ast.walk(function))
    found = [getattr(node, part, None) for node in nodes for part in ("body", "orelse")]
    return [block for block in found if block and isinstance(block, list)]


def names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def rename(tree: ast.Module, rng: random.Random, questions: set[str]) -> None:
    fields = {ast.Name: "id", ast.arg: "arg", ast.keyword: "arg", ast.FunctionDef: "name"}
    nodes = [node for node in ast.walk(tree) if type(node) in fields]
    own = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    own |= {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
    new = {name: fresh_name(rng) for name in sorted(own - questions - {"key", *dir(builtins)})}
    for node in nodes:
        name = getattr(node, fields[type(node)])
        setattr(node, fields[type(node)], new.get(name, name))


def reorder(tree: ast.Module, rng: random.Random) -> None:
    """Shuffle the functions, and swap assignments that do not depend on each other."""
    places = [n for n, node in enumerate(tree.body) if isinstance(node, ast.FunctionDef)]
    for place, node in zip(
        places, rng.sample([tree.body[n] for n in places], len(places)), strict=True
    ):
        tree.body[place] = node
    for block in blocks(tree):
        for n in range(len(block) - 1):
            first, second = block[n : n + 2]
            both = isinstance(first, ast.Assign) and isinstance(second, ast.Assign)
            if both and not names_in(first) & names_in(second):
                block[n : n + 2] = second, first


def add_dead_code(tree: ast.Module, rng: random.Random) -> None:
    for block in blocks(tree):
        for place in reversed(range(len(block))):
            if rng.random() < 0.3:
                code = rng.choice(DEAD_CODE).format(
                    fresh_name(rng), fresh_name(rng), rng.randrange(99)
                )
                block[place:place] = ast.parse(code).body


def invert_branches(tree: ast.Module, rng: random.Random) -> None:
    for node in ast.walk(tree):
        if isinstance(node, ast.If) and node.orelse:
            node.test = ast.UnaryOp(ast.Not(), node.test)
            node.body, node.orelse = node.orelse, node.body


def add_temporaries(tree: ast.Module, rng: random.Random) -> None:
    """Give half of the conditions and returned values a name of their own."""
    for block in blocks(tree):
        for place, node in reversed(list(enumerate(block))):
            part = {ast.If: "test", ast.Return: "value"}.get(type(node))
            if part and getattr(node, part) and rng.random() < 0.5:
                name = ast.Name(fresh_name(rng), ast.Store())
                block.insert(place, ast.Assign([name], getattr(node, part), lineno=0))
                setattr(node, part, name)


def rewrite_loops(tree: ast.Module, rng: random.Random) -> None:
    """Turn half of the `for` loops into `while` loops over an index."""
    for block in blocks(tree):
        for place, node in reversed(list(enumerate(block))):
            if isinstance(node, ast.For) and not node.orelse and rng.random() < 0.5:
                items, index = fresh_name(rng), fresh_name(rng)
                new = ast.parse(
                    f"{items} = list({ast.unparse(node.iter)})\n{index} = 0\n"
                    f"while {index} < len({items}):\n"
                    f"    {ast.unparse(node.target)} = {items}[{index}]\n    {index} += 1"
                ).body
                new[-1].body += node.body
                block[place : place + 1] = new


def wrap_bodies(tree: ast.Module, rng: random.Random) -> None:
    for node in tree.body:
        if isinstance(node, ast.FunctionDef):
            node.body = [ast.Try(node.body, [], [], [ast.Pass()])]


PLAIN = {"renamed": [], "reordered": [reorder], "dead code": [reorder, add_dead_code]}
REWRITTEN = {
    "branches": [reorder, invert_branches, wrap_bodies],
    "temporaries": [reorder, add_temporaries],
    "loops": [reorder, rewrite_loops],
    "all": [reorder, invert_branches, add_temporaries, rewrite_loops, add_dead_code],
}


def disguised(source: str, disguise: str, rng: random.Random, questions: set[str]) -> str:
    """Every disguise also renames, lays the code out afresh, and replaces the comments."""
    tree = ast.parse(source)
    for block in blocks(tree):
        if len(block) > 1 and isinstance(getattr(block[0], "value", None), ast.Constant):
            del block[0]
    for change in (PLAIN | REWRITTEN)[disguise]:
        change(tree, rng)
    rename(tree, rng, questions)
    lines = ast.unparse(tree).split("\n")
    return "".join(
        f"{line}  # {fresh_name(rng)}\n" if rng.random() < 0.1 else f"{line}\n" for line in lines
    )
