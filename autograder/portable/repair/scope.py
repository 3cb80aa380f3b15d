"""The names and expressions that the student could have written at some point of a function."""

import ast
import builtins
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import combinations, islice
from typing import NamedTuple

from .evidence import Evidence
from .listing import Listing, own_expressions, statements_in

Types = frozenset[str]

NUMBER, BOOL = frozenset({"number"}), frozenset({"bool"})
SEQUENCES = frozenset({"list", "tuple", "deque", "range"})
MUTABLE = frozenset({"list", "dict", "set", "deque", "defaultdict"})
MAPPINGS = frozenset({"dict", "defaultdict", "mappingproxy"})
CONTAINERS = SEQUENCES | MUTABLE | MAPPINGS | {"frozenset"}
ENDLESS = frozenset({"count", "cycle", "repeat"})  # to make a list of one is a single step
MAX_TERMS = 80  # of each sort, in one function
_MAX_TERM_LENGTH = 70
_FUNCTIONS = frozenset({"function", "builtin_function_or_method"})
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_DISPLAYS: dict[type, str] = {
    **dict.fromkeys([ast.List, ast.ListComp], "list"),
    **dict.fromkeys([ast.Dict, ast.DictComp], "dict"),
    **dict.fromkeys([ast.Set, ast.SetComp], "set"),
    **dict.fromkeys([ast.Compare, ast.BoolOp], "bool"),
    ast.Tuple: "tuple",
    ast.Lambda: "function",
    ast.GeneratorExp: "generator",
}


class Term(NamedTuple):
    """An expression that an edit may use."""

    text: str
    types: Types  # empty if they are not known
    rarity: float = 0
    needs: frozenset[str] = frozenset()  # local variables


def mismatch(wanted: Types, found: Types) -> float:
    """The rarity that is added for putting a value of one type where another stood."""
    if not wanted or not found:
        return 1
    if wanted.isdisjoint(found):
        return 4
    return 0 if wanted == found else 0.5 if wanted ^ found == {"NoneType"} else 1


def may_be(types: Types, wanted: Iterable[str]) -> bool:
    """A value that has been both text and a number or a tuple is only ever passed around."""
    is_opaque = "str" in types and not types.isdisjoint({"number", "tuple"})
    return not types or not (is_opaque or types.isdisjoint(wanted))


def bound_name(node: ast.AST) -> str | None:
    match node:
        case ast.Name(name, ast.Store()) | ast.arg(name) | ast.FunctionDef(name):
            return name
        case ast.ClassDef(name) | ast.ExceptHandler(name=str(name)):
            return name
        case ast.alias(name, alias):
            return alias or name.partition(".")[0]
    return None


class Scope:
    """The vocabulary of one function, or of the top level if `function` is the module."""

    def __init__(self, listing: Listing, evidence: Evidence, function: ast.AST) -> None:
        self.listing, self.evidence, self.function = listing, evidence, function
        chain = [function, *listing.ancestors(function)]
        self.outer = [node for node in chain if isinstance(node, ast.FunctionDef)]
        self.owner = next((node for node in chain if isinstance(node, ast.ClassDef)), None)
        self.nodes = list(ast.walk(self.outer[-1])) if self.outer else []
        self.statements = list(statements_in(function)) if self.outer else []
        self._name_types: defaultdict[str, Types] = defaultdict(frozenset)
        self._bound_at: dict[str, int] = {}
        self._variables: dict[tuple[str, ...], tuple[Term, ...]] = {}
        for node in self.nodes:
            self._note(node)

    def _note(self, node: ast.AST) -> None:
        parent = self.listing.parents.get(node)
        if isinstance(node, ast.Name):
            assigned = isinstance(parent, ast.Assign) and node in parent.targets
            value = parent.value if assigned and isinstance(parent, ast.Assign) else node
            self._name_types[node.id] |= self._seen_types(value)
        elif isinstance(node, ast.arg):
            self._name_types[node.arg] |= self.evidence.types(self.listing.file, node)
        if (name := bound_name(node)) and node is not self.outer[-1]:
            around = (*_COMPREHENSIONS, ast.Lambda, ast.FunctionDef)
            home = next(each for each in self.listing.ancestors(node) if isinstance(each, around))
            if home in self.outer:
                binder = parent if isinstance(parent, ast.Assign) else node
                offset = self.listing.end(binder) if home is self.function else 0
                self._bound_at[name] = min(offset, self._bound_at.get(name, offset))

    def _seen_types(self, node: ast.expr) -> Types:
        if isinstance(node, ast.Constant):
            kind = type(node.value).__name__
            return NUMBER if kind in ("int", "float") else frozenset({kind})
        if type(node) in _DISPLAYS:
            return frozenset({_DISPLAYS[type(node)]})
        return self.evidence.types(self.listing.file, node)

    def types(self, node: ast.expr) -> Types:
        seen = self._seen_types(node)
        return seen or (self._name_types[node.id] if isinstance(node, ast.Name) else seen)

    def unless_crashing(self, rarity: float) -> float:
        """What an edit that changes a value's shape adds, unless the code raises an error."""
        return 0 if self.evidence.errors else rarity

    def is_local(self, name: str) -> bool:
        return name in self._bound_at

    def may_change(self, target: str) -> bool:
        """False of such as `math.inf`: to change that would spoil the trials that come after."""
        root = target.partition("[")[0].partition(".")[0]
        return self.is_local(root) and root not in self._imported

    @cached_property
    def _imported(self) -> list[str | None]:
        return [bound_name(node) for node in self.nodes if isinstance(node, ast.alias)]

    @cached_property
    def global_names(self) -> list[str]:
        names = []
        for node in self.listing.tree.body:
            is_definition = isinstance(node, ast.FunctionDef | ast.ClassDef)
            names += [bound_name(each) for each in ([node] if is_definition else ast.walk(node))]
        return [name for name in dict.fromkeys(names) if name]

    def is_defined(self, node: ast.Name) -> bool:
        name = node.id
        known = self.is_local(name) or name in self.global_names or hasattr(builtins, name)
        return known or bool(self._seen_types(node)) or name in self._inner_names(node)

    def _inner_names(self, node: ast.AST) -> list[str]:
        """The variables of the comprehensions and lambdas around `node`."""
        binders: list[ast.AST] = []
        for around in self.listing.ancestors(node):
            if isinstance(around, ast.stmt):
                break
            if isinstance(around, _COMPREHENSIONS):
                binders += [generator.target for generator in around.generators]
            elif isinstance(around, ast.Lambda):
                binders.append(around.args)
        return [name for each in binders for n in ast.walk(each) if (name := bound_name(n))]

    def variables(self, at: ast.AST | int) -> tuple[Term, ...]:
        """The variables that have a value at a node or an offset."""
        offset = at if isinstance(at, int) else self.listing.start(at)
        names = [name for name, bound in self._bound_at.items() if bound <= offset]
        if not isinstance(at, int):
            names += self._inner_names(at)
        if (key := tuple(names)) not in self._variables:
            terms = [Term(name, self._name_types[name]) for name in dict.fromkeys(names)]
            self._variables[key] = tuple(t for t in terms if not t.types & ENDLESS)[:MAX_TERMS]
        return self._variables[key]

    def values(self, at: ast.AST | int) -> list[Term]:
        """The variables, and the longer expressions whose variables have a value there."""
        return self.values_from(self.variables(at))

    @lru_cache(maxsize=64)  # noqa: B019
    def values_from(self, variables: tuple[Term, ...]) -> list[Term]:
        data = [term for term in variables if not term.types & _FUNCTIONS and term.text != "self"]
        return data + usable(self._expressions, variables)

    def term(self, node: ast.expr, rarity: float = 0) -> Term:
        names = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
        needs = frozenset(
            n for n in names if n not in self.global_names and n not in vars(builtins)
        )
        return Term(self.listing.source(node), self.types(node), rarity, needs)

    @cached_property
    def own(self) -> list[ast.expr]:
        """The expressions of the function and of those around it."""
        roots = [each for each in self.nodes if isinstance(each, ast.stmt)]
        return [node for root in roots for node in own_expressions(root)]

    @cached_property
    def _expressions(self) -> list[Term]:
        terms = []
        for node in self.own:
            parent = self.listing.parents[node]
            is_called = isinstance(parent, ast.Call) and parent.func is node
            kinds = ast.Attribute | ast.Subscript | ast.Call | ast.BinOp | ast.UnaryOp
            if isinstance(node, kinds) and not is_called and not isinstance(parent, ast.Expr):
                terms.append(self.term(node, 1))
            elif isinstance(node, ast.Tuple) and all(type(e) is ast.Name for e in node.elts):
                names = ", ".join(map(self.listing.source, node.elts))
                terms.append(self.term(node, 1)._replace(text=f"({names})"))
        terms = sorted(terms + self._derived, key=lambda term: term.rarity)
        return _distinct(term for term in terms if term.types != BOOL and not term.types & ENDLESS)

    @cached_property
    def _derived(self) -> list[Term]:
        return sorted(self._derive(), key=lambda term: term.rarity)

    def _derive(self) -> Iterator[Term]:
        """Expressions that the student did not write, but that are near to some that they did."""
        attributes: defaultdict[str, Types] = defaultdict(frozenset)
        for node in self.listing.nodes:
            if isinstance(node, ast.Attribute):
                attributes[node.attr] |= self._seen_types(node)
        for name, types, _, _ in self.variables(len(self.listing.text)):
            needs = frozenset({name})
            if types & CONTAINERS:
                yield Term(f"len({name})", NUMBER, 1.5, needs)
            for member, kinds in self.attributes(types).items():
                rarity = 1.5 if member in self.mentioned else 1
                yield Term(f"{name}.{member}", attributes[member] or kinds, rarity, needs)
            for member, arity in self.methods(types).items():
                if member not in self.mentioned or not arity:
                    yield from self._calls(name, f"{name}.{member}", arity)
            if types & _FUNCTIONS:
                yield Term(f"{name}()", frozenset(), 2, needs)
            if name in self.unread and types & _FUNCTIONS:
                yield from self._calls(name, name, 1)
            elif name in self.unread and types & MAPPINGS:
                for key in self._plain_variables:
                    yield Term(f"{name}[{key}]", frozenset(), 1.5, needs | {key})
        for name, types in self._name_types.items():
            if types == {"count"}:
                yield Term(f"next({name})", NUMBER, 0.9)
        for node in self.own:
            if isinstance(node, ast.Call | ast.Subscript):
                yield from self.varied(node, 2.5)

    def _calls(self, owner: str, function: str, arity: int) -> Iterator[Term]:
        """Calls whose arguments are variables, in the order in which those were bound."""
        names = [name for name in self._plain_variables if name != owner]
        types = BOOL if ".is_" in function else frozenset()
        for passed in self._passed_to(owner):
            if len(passed) == arity:
                needs = frozenset({owner}).union(*(term.needs for term in passed))
                yield Term(f"{function}({', '.join(t.text for t in passed)})", types, 0.5, needs)
        for arguments in islice(combinations(names, max(arity, 0)), 10):
            text = f"{function}({', '.join(arguments)})"
            yield Term(text, types, 1.5 + arity / 4, frozenset({owner, *arguments}))
        for term in self._arguments if arity == 1 else ():  # such as `node.state`
            if "." in term.text and not term.types & (MUTABLE | _FUNCTIONS):
                yield Term(f"{function}({term.text})", types, 2, term.needs | {owner})

    def _passed_to(self, owner: str) -> Iterator[list[Term]]:
        """The arguments of each call of the variable's methods, with and without its result."""
        for node in self.own:
            match node:
                case ast.Call(ast.Attribute(ast.Name(name)), arguments) if name == owner:
                    passed = list(map(self.term, arguments))
                    yield passed
                    match self.listing.parents[node]:
                        case ast.Assign([ast.Name() as result]):
                            yield [*passed, self.term(result)]

    @cached_property
    def _plain_variables(self) -> list[str]:
        """The variables that may hold a state, an action or a key."""
        names = sorted(self._bound_at, key=self._bound_at.__getitem__)
        others = MUTABLE | _FUNCTIONS | BOOL | self.evidence.methods.keys()
        return [name for name in names if not self._name_types[name] & others]

    @cached_property
    def mentioned(self) -> frozenset[str]:
        """The attributes that the function or its class reads."""
        nodes = ast.walk(self.owner) if self.owner else self.nodes
        return frozenset(
            n.attr for n in nodes if type(n) is ast.Attribute and type(n.ctx) is ast.Load
        )

    @cached_property
    def unread(self) -> frozenset[str]:
        """The variables that are given a value and never read, which a slip often leaves."""
        read = {n.id for n in self.nodes if type(n) is ast.Name and type(n.ctx) is ast.Load}
        return frozenset(self._bound_at.keys() - read - {"_", "self"})

    def varied(self, node: ast.expr, rarity: float) -> Iterator[Term]:
        """The expression with another variable of the same type as its only argument or index."""
        match node:
            case ast.Call(args=[inner]) | ast.Subscript(slice=ast.Name() as inner):
                listing, whole = self.listing, self.term(node)
                before = listing.text[listing.start(node) : listing.start(inner)]
                after = listing.text[listing.end(inner) : listing.end(node)]
                needs = whole.needs - self.term(inner).needs
                if isinstance(listing.parents[node], ast.Expr) or not self.types(inner):
                    return
                for other in self._arguments:
                    if other.types & self.types(inner):
                        text = before + other.text + after
                        yield Term(text, whole.types, rarity, needs | other.needs)

    @cached_property
    def _arguments(self) -> list[Term]:
        variables = self.variables(len(self.listing.text))
        attributes = [self.term(node) for node in self.own if isinstance(node, ast.Attribute)]
        return _distinct([*(v._replace(needs=frozenset({v.text})) for v in variables), *attributes])

    def methods(self, types: Types) -> dict[str, int]:
        """The methods of these types, each with its number of arguments."""
        tables = [self.evidence.methods.get(kind, {}) for kind in sorted(types)]
        return {name: arity for table in tables for name, arity in table.items()}

    def attributes(self, types: Types) -> dict[str, Types]:
        tables = [self.evidence.attributes.get(kind, {}) for kind in sorted(types)]
        return {name: kinds for table in tables for name, kinds in table.items()}

    @cached_property
    def conditions(self) -> list[Term]:
        terms = []
        own = set(self.nodes)
        for node in self.listing.nodes:
            tests = [node.test] if isinstance(node, ast.If | ast.While | ast.IfExp) else []
            for test in tests + (node.values if isinstance(node, ast.BoolOp) else []):
                bare = test.operand if isinstance(test, ast.UnaryOp) else test
                if not isinstance(bare, ast.BoolOp | ast.Constant):
                    terms.append(self.term(bare, 0 if node in own else 1))
                    terms += self.varied(bare, 1) if node in own else []
        terms += [t._replace(rarity=t.rarity - 1) for t in self._derived if t.types == BOOL]
        return _distinct(sorted(terms, key=lambda term: term.rarity))


def usable(terms: Iterable[Term], variables: Iterable[Term]) -> list[Term]:
    names = {variable.text for variable in variables}
    return [term for term in terms if term.needs <= names]


def _distinct(terms: Iterable[Term]) -> list[Term]:
    first: dict[str, Term] = {}
    for term in terms:
        if len(term.text) <= _MAX_TERM_LENGTH and "\n" not in term.text:
            first.setdefault(term.text, term)
    return list(first.values())[:MAX_TERMS]
