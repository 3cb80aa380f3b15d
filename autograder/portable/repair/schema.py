"""Compiles many edits of a program at once, as a mutant schema. This runs beside student code.

To compile a whole function again takes far longer than to run it on a small case. So each edited
statement is put beside the original, and a number chooses between them:

    if __variant__ in {3, 4}:
        if __variant__ < 4: total = cost
        else: total -= cost
    else: total += cost

The schema only screens edits. One that survives is confirmed on the edited text itself.
"""

import ast
import builtins
import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..dependencies import COMPILE_ERRORS
from ..source import one_name_per_import
from .edits import Sources, Splice, spliced
from .listing import Listing, blocks_of, statements_in
from .meter import Statements, add_steps, compile_each, patched
from .trials import Variant

Program = dict[str, Statements]  # by file

_SWITCH = "__variant__"
_ALTERS_SCOPE = re.compile(r"\b(?:global|nonlocal|yield|await|import)\b|:=")
_LEAVES_LOOP = re.compile(r"\b(?:break|continue)\b")
_POSITION: dict[str, Any] = {"lineno": 1, "col_offset": 0}


def variant_programs(sources: Sources, variants: Sequence[Variant]) -> Iterator[Program | None]:
    """Each variant in turn, or None if it does not compile. Run each before asking for the next.

    If a program is the very object that came before it, then it need not be loaded again.
    """
    listings = {file: Listing(file, text) for file, text in sources.items()}
    keeps_state = any(_keeps_state(each.tree.body) for each in listings.values())
    program: Program = {}
    switched: set[int] = set()
    with warnings.catch_warnings(action="ignore"):
        for file, listing in listings.items():
            own = {number: each[1] for number, each in enumerate(variants) if each[0] == file}
            program[file], numbers = _schema(listing, own)
            switched |= numbers
    for number, (file, splices) in enumerate(variants):
        vars(builtins)[_SWITCH] = number
        if splices and number not in switched:
            yield patched(program, listings[file].patches(splices))
        else:
            yield dict(program) if keeps_state else program


def _keeps_state(statements: Iterable[ast.stmt]) -> bool:
    """Whether one call of the program may leave something behind for the next."""
    for node in statements:
        match node:
            case ast.FunctionDef(args=arguments, decorator_list=[]):
                defaults = filter(None, [*arguments.defaults, *arguments.kw_defaults])
                if any(not isinstance(each, ast.Constant) for each in defaults) or any(
                    isinstance(each, ast.Global) for each in statements_in(node)
                ):
                    return True
            case ast.ClassDef(body=body) if not _keeps_state(body):
                pass
            case ast.Import() | ast.ImportFrom() | ast.Pass() | ast.AnnAssign(value=None):
                pass
            case ast.Expr(ast.Constant()):
                pass
            case _:
                return True
    return False


@dataclass(eq=False)
class _Site:
    """A statement, a header's expression or a gap, with what each variant has there."""

    function: "_Function"
    start: int
    end: int
    indent: str | None  # None for an expression
    in_loop: bool
    bound: frozenset[str] = frozenset()
    alternatives: dict[int, Any] = field(default_factory=dict)

    def choice(self, original: Any) -> Any:
        """The code that runs the current variant's alternative, or else `original`."""
        numbers = list(self.alternatives)
        chosen = ast.Constant(frozenset(numbers), **_POSITION)  # type: ignore[arg-type]
        return self._branch(ast.In(), chosen, self._among(numbers), original)

    def _among(self, numbers: list[int]) -> Any:
        if len(numbers) == 1:
            return self.alternatives[numbers[0]]
        low, high = numbers[: len(numbers) // 2], numbers[len(numbers) // 2 :]
        middle = ast.Constant(high[0], **_POSITION)
        return self._branch(ast.Lt(), middle, self._among(low), self._among(high))

    def _branch(self, operator: ast.cmpop, operand: ast.expr, then: Any, otherwise: Any) -> Any:
        switch = ast.Name(_SWITCH, ast.Load(), **_POSITION)
        test = ast.Compare(switch, [operator], [operand], **_POSITION)
        if self.indent is None:
            return ast.IfExp(test, then, otherwise, **_POSITION)
        return [ast.If(test, then, otherwise, **_POSITION)]


class _Function:
    """Tells which edits would change what a name in the function refers to."""

    def __init__(self, listing: Listing, node: ast.FunctionDef) -> None:
        own = _bound_in(node.body) | {each.arg for each in node.args.args}
        self.borrowed_names = frozenset(re.findall(r"\w+", listing.source(node))) - own

    def is_rescoped(self, old: frozenset[str], new: frozenset[str]) -> bool:
        return bool(new & self.borrowed_names or old - new)


def _bound_in(statements: Iterable[ast.stmt]) -> frozenset[str]:
    names: set[str] = set()
    for node in statements:
        for target in getattr(node, "targets", None) or [getattr(node, "target", None)]:
            if type(target) is ast.Name:
                names.add(target.id)
            elif type(target) is ast.Tuple:
                names.update(each.id for each in ast.walk(target) if type(each) is ast.Name)
        for block in () if type(node) is ast.FunctionDef else blocks_of(node):
            names |= _bound_in(block)
    return frozenset(names)


def _schema(listing: Listing, variants: dict[int, Sequence[Splice]]) -> tuple[Statements, set[int]]:
    """The compiled file, and the variants that are in it. The listing's tree is used up."""
    sites = _Sites(listing) if variants else None
    switched = {number for number in variants if sites and sites.add(number, variants[number])}
    add_steps(listing.tree, listing.text)
    if sites:
        sites.graft()
    statements = compile_each(listing.tree, listing.file)
    expected = len([*one_name_per_import(listing.tree.body)])
    if switched and len(statements) < expected:  # one variant may have spoilt it
        return _schema(Listing(listing.file, listing.text), {})
    return statements, switched


class _Sites:
    """The places in a file's functions at which a variant can differ."""

    def __init__(self, listing: Listing) -> None:
        self.listing = listing
        self.spans: list[_Site] = []  # each comes after those that hold it
        self.gaps: dict[tuple[int, str], _Site] = {}  # by offset and indent
        self.headers: list[tuple[ast.stmt, str, _Site]] = []
        self.blocks: list[list[ast.stmt]] = []
        self.at: defaultdict[ast.stmt, dict[str, _Site]] = defaultdict(dict)
        self._survey(listing.tree, None, False)

    def _survey(self, owner: ast.AST, function: _Function | None, in_loop: bool) -> None:
        if isinstance(owner, ast.FunctionDef):
            function, in_loop = _Function(self.listing, owner), False
        elif isinstance(owner, ast.ClassDef | ast.AsyncFunctionDef):
            function = None
        for block in blocks_of(owner):
            looping = in_loop or (isinstance(owner, ast.For | ast.While) and block is owner.body)
            self.blocks.append(block)
            for node in block:
                if function:
                    self._note(node, node is block[0], function, looping)
                self._survey(node, function, looping)

    def _note(self, node: ast.stmt, is_first: bool, function: _Function, in_loop: bool) -> None:
        listing, sites = self.listing, self.at[node]
        if (indent := listing.indent(node)) is not None:
            start, end = listing.whole_lines(node)
            sites["own"] = _Site(function, start, end, indent, in_loop, _bound_in([node]))
            self.spans.append(sites["own"])
            for side, offset in [("before", start), ("after", end)][not is_first :]:
                sites[side] = _Site(function, offset, offset, indent, in_loop)
                self.gaps[offset, indent] = sites[side]
        if isinstance(node, ast.If | ast.While | ast.For):
            name = "iter" if isinstance(node, ast.For) else "test"
            header = getattr(node, name)
            self.spans.append(
                _Site(function, listing.start(header), listing.end(header), None, False)
            )
            self.headers.append((node, name, self.spans[-1]))

    def add(self, number: int, splices: Sequence[Splice]) -> bool:
        """Make the splices a variant of the schema, or return False if they cannot be one."""
        by_site: dict[_Site, list[Splice]] = {}
        for splice in splices:
            if not (site := self._site_of(splice)) or _ALTERS_SCOPE.search(splice.text):
                return False
            if not site.in_loop and _LEAVES_LOOP.search(splice.text):
                return False
            if any(s is not site and s.start < site.end and site.start < s.end for s in by_site):
                return False
            by_site.setdefault(site, []).append(splice)
        try:
            made = {site: self._alternative(site, own) for site, own in by_site.items()}
        except COMPILE_ERRORS:
            return False
        for site, alternative in made.items():
            if site.indent and site.function.is_rescoped(site.bound, _bound_in(alternative)):
                return False
        for site, alternative in made.items():
            site.alternatives[number] = alternative
        return True

    def _site_of(self, splice: Splice) -> _Site | None:
        start, end, text = splice
        indent = text[: len(text) - len(text.lstrip())]
        starts_line = self.listing.text[start - 1] == "\n"
        if starts_line and start == end:
            return self.gaps.get((start, indent))
        for site in reversed(self.spans):
            is_reindented = text and starts_line and start == site.start and indent != site.indent
            if site.start <= start and end <= site.end and not is_reindented:
                return site
        return None

    def _alternative(self, site: _Site, splices: list[Splice]) -> Any:
        text = spliced(self.listing.text, splices, site.start, site.end)
        if site.indent is None:
            text = f"({text})"
        elif "\n" not in text.strip():
            text = text.strip() or "pass"
        else:
            text = f"if 1:\n{text}"
        tree = ast.parse(text, "")
        add_steps(tree, text)
        match tree.body:
            case [ast.Expr(value)] if site.indent is None:
                return value
            case [ast.If(body=body, orelse=[])] if text.startswith("if 1:\n"):
                return body
            case [_, *_] if site.indent and "\n" not in text:
                return tree.body
        raise SyntaxError("it reaches beyond its site")

    def graft(self) -> None:
        for node, name, site in self.headers:
            if site.alternatives:
                setattr(node, name, site.choice(getattr(node, name)))
        for block in self.blocks:
            block[:] = [each for node in block for each in self._with_alternatives(node)]

    def _with_alternatives(self, node: ast.stmt) -> Iterator[ast.stmt]:
        for side, original in (("before", []), ("own", [node]), ("after", [])):
            site = self.at[node].get(side)
            yield from site.choice(original) if site and site.alternatives else original
