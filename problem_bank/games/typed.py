"""Reading a typed tree, such as `[[A48,[B68,C30]], [D20,E42]]`."""

import math
import re
from collections.abc import Collection
from typing import Any

from reference.games import MAX
from reference.games.trees import Path, Tree

from ..scanner import Scanner
from .trees import Bounds, NamedTree

MAX_LEAVES, MAX_NODES, MAX_DEPTH = 100, 300, 12
_SETTING = r"(alpha|beta|depth|α|β)\s*[=:]?"
_GREEK = {"α": "alpha", "β": "beta"}


def read_value(scanner: Scanner, what: str = "a number") -> Any:
    """Read a value as a Fraction, or as an int if it is whole, which is quicker to search with."""
    number = scanner.number(what)
    return int(number) if number.denominator == 1 else number


class TypedTree:
    """Reads `[MIN] [SETTING=N ...] TREE`; the settings may also follow the tree.

    `allowed` names what the kind takes besides a plain tree under MAX: "MIN", "alpha", "beta",
    "depth", "estimates" (a number before an inner node's bracket) and "blanks" (leaves that have
    a name and no value). The caller ends the scan.
    """

    def __init__(self, text: str, allowed: Collection[str] = ()) -> None:
        self.scanner, self.allowed = Scanner(text), allowed
        self.first = MAX
        self.settings: dict[str, Any] = {}
        self.estimates: dict[Path, float] = {}
        self.places: dict[Path, int] = {}  # where each node starts in the text
        self._names: list[str] = []
        self._read_settings()
        self.scanner.take("`")
        self.scanner.expect(r"\[", "[ to open the tree, as in [[A3,B5],[C2,D9]]")
        self.places[()] = self.scanner.last
        nested = self._children(())
        self.scanner.take("`")
        if self.scanner.take(r"\]|,(?=\s*\[)"):
            self.scanner.fail("the tree has already ended: there is a ] too many or a [ too few.")
        self._read_settings()
        self.tree = NamedTree(nested, self.first, self._names if any(self._names) else ())

    @property
    def bounds(self) -> Bounds:
        return self.settings.get("alpha", -math.inf), self.settings.get("beta", math.inf)

    def whole(self) -> NamedTree:
        """Read a tree, which must be all that is left of the text."""
        self.scanner.end()
        return self.tree

    def _read_settings(self) -> None:
        scanner = self.scanner
        while word := scanner.take(rf"(max|min)\b:?|{_SETTING}"):
            name = word.rstrip("=: \t\n").lower()
            name = name.upper() if name in ("max", "min") else _GREEK.get(name, name)
            if name != MAX and name not in self.allowed:
                needs = "MAX at the root" if name == "MIN" else f"no {name}"
                scanner.fail(f"this kind of problem takes {needs}.")
            if name in self.settings:
                scanner.fail(f"{name} is given twice.")
            if name.isupper():
                self.first = name
            elif name == "depth":
                self.settings[name] = int(scanner.expect(r"[1-9]\d?\b", "a depth of 1 or more"))
            elif infinite := scanner.take(r"[-−+]?(inf(inity)?|∞)"):
                self.settings[name] = -math.inf if infinite[0] in "-−" else math.inf
            else:
                self.settings[name] = read_value(scanner)
            if self.bounds[0] >= self.bounds[1]:
                scanner.fail("alpha must be less than beta.")
            scanner.take(",")

    def _children(self, node: Path) -> Tree:
        """Return the subtrees up to the ] that closes `node`."""
        scanner = self.scanner
        if len(node) >= MAX_DEPTH:
            scanner.fail(f"a tree can be at most {MAX_DEPTH} plies deep.")
        children = [self._subtree((*node, 0))]
        while not scanner.take(r"[,;]?\s*\]"):
            if scanner.at_end():
                scanner.fail("this [ is never closed.", self.places[node])
            scanner.expect("[,;]", "a comma or ]")
            children.append(self._subtree((*node, len(children))))
        return tuple(children)

    def _subtree(self, node: Path) -> Tree:
        scanner = self.scanner
        if "estimates" in self.allowed and not scanner.at_end():
            self._read_estimate(node)
        opened = scanner.take(r"\[")
        self.places[node] = scanner.last if opened else scanner.at
        if len(self.places) > MAX_NODES:  # the steps' size grows with the square of this
            scanner.fail(f"a tree can have at most {MAX_NODES} nodes.", self.places[node])
        return self._children(node) if opened else self._leaf(scanner.at)

    def _read_estimate(self, node: Path) -> None:
        if re.compile(r"[-−+]?[\d./]+\s*:?\s*\[").match(self.scanner.text, self.scanner.at):
            self.estimates[node] = read_value(self.scanner)
            self.scanner.take(":")

    def _leaf(self, start: int) -> Any:
        scanner = self.scanner
        # A48 is the leaf A with the value 48, so a name that has digits needs = after it.
        name = scanner.take(r"[a-z]\w{0,7}\s*[=:]|[a-z]{1,8}(?![a-z])").rstrip("=: \t\n")
        if re.fullmatch(r"n\d+", name, re.IGNORECASE):
            scanner.fail("n1, n2, ... name the inner nodes; call this leaf something else.")
        if name and name.casefold() in map(str.casefold, self._names):
            scanner.fail(f"two leaves are called {name}.")
        if len(self._names) == MAX_LEAVES:
            scanner.fail(f"a tree can have at most {MAX_LEAVES} leaves.", start)
        if "blanks" in self.allowed:
            value = 0 if name else scanner.fail("expected a leaf's name or [.", start)
        else:
            value = read_value(scanner, f"the value of {name}" if name else "a leaf like A48, or [")
        if self._names and bool(name) != bool(self._names[0]):
            scanner.fail("name every leaf, or none.", start)
        self._names.append(name)
        return value
