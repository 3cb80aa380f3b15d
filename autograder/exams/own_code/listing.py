"""The part of a student's code that a paper prints, with its lines numbered from 1."""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from textwrap import wrap

from autograder.portable.student_code import StudentCode
from autograder.portable.tracing.steps import ListedLine, Step

CODE_WIDTH, PAGE_WIDTH = 70, 104  # characters

Place = tuple[str, int]  # a file's name and a line in it
Listing = dict[Place, str]  # in the order of printing

_UNPREDICTABLE = re.compile(r"\b(random|rng|time|clock|settrace|_getframe)\b|\b(id|hash)\(")


def paper_listing(code: StudentCode, ran: Sequence[ListedLine]) -> Listing:
    """Return the functions that ran and the definitions that they name, without comment lines."""
    found = {(line.file, line.line): line.text for line in ran}
    named = set(re.findall(r"\w+", " ".join(found.values())))
    for module, text in code.runnable_texts().items():
        file, lines = code.sources[module].filename, text.expandtabs(4).split("\n")
        for number in _definitions(text, named):
            found[file, number] = lines[number - 1].rstrip()
    return {place: found[place] for place in sorted(found) if found[place].strip()[:1] not in "#"}


def _definitions(text: str, named: set[str]) -> Iterator[int]:
    """Yield the lines of the named constants, renamed imports and classes, less their methods."""
    try:
        statements = ast.parse(text).body
    except (SyntaxError, ValueError, RecursionError):
        return
    shown: Sequence[ast.stmt | ast.expr]
    for node in statements:
        match node:
            case ast.ClassDef(name=name) if name in named:
                parts = [*node.decorator_list, *node.body]
                shown = [n for n in parts if isinstance(n, ast.expr | ast.Assign | ast.AnnAssign)]
                yield node.lineno
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)) if name in named:
                shown = [node]
            case ast.Import(names=names) | ast.ImportFrom(names=names):
                shown = [node] * any(alias.asname in named for alias in names)
            case _:
                shown = []
        for part in shown:
            yield from range(part.lineno, (part.end_lineno or part.lineno) + 1)


def is_predictable(listing: Listing, steps: Sequence[Step]) -> bool:
    """Return whether a reader can follow the run: it has no chance, clock or order of a set."""
    text = "\n".join(
        line.partition("  #")[0] for line in listing.values() if "__hash__" not in line
    )
    sets = {
        name
        for step in steps
        for name, value in step.variables.items()
        if value.startswith("{") and "," in value and ": " not in value
    }
    a_set = "|".join([r"set\(", *(rf"{re.escape(name)}\b" for name in sets)])
    in_its_order = rf"\b(for\b[^:\n]*?\bin\s+|(min|max|list|tuple|iter|deque)\(\s*)({a_set})"
    popped = any(f"{name}.pop(" in text for name in sets)
    hashed = "__hash__" in "".join(listing.values())  # in there, `hash` does no harm
    unpredictable = [m for m in _UNPREDICTABLE.findall(text) if m[1] != "hash" or not hashed]
    return not (popped or unpredictable or re.search(in_its_order, text))


def beside(listing: Listing, instance: str) -> str:
    """Lay the numbered code out on the left, and the instance on the right."""
    left = [
        part
        for number, line in enumerate(listing.values(), 1)
        for part in _wrapped(f"{number:>2}  {line}", CODE_WIDTH, 8 + _indent(line))
    ]
    width = max(map(len, left))
    room = PAGE_WIDTH - width - 3
    right = [part for line in instance.split("\n") for part in _wrapped(line, room, 2)]
    rows = zip_longest(left, right, fillvalue="")
    return "\n".join(f"{code:{width}} │ {text}".rstrip() for code, text in rows)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _wrapped(line: str, width: int, indent: int) -> list[str]:
    hanging = " " * min(indent, width // 2)
    return wrap(line, width, subsequent_indent=hanging, break_on_hyphens=False) or [""]
