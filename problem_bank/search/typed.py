"""Graphs as instructors type them."""

from collections.abc import Sequence

from ..scanner import Scanner
from .graph import Cost, Estimates, Graph, Road

MAX_STATES, MAX_ROADS, MAX_LIMIT = 26, 60, 20
ARROW = r"<-+>|↔|-+>|→|[-–—]+"
SEARCHES = ("graph", "tree", "path")


def read_graph(
    text: str, *, heuristics: Sequence[str] = (), search: str = "", limit: bool = False
) -> Graph:
    """Read statements like `S -> A 3`, `A - B 2`, `start S`, `h A=4 B=1`, `search tree`, `limit 2`.

    `heuristics` names those that must be given, and `limit` says whether one must be.
    """
    reader = _Reader(text)
    scanner = reader.scanner
    for _ in scanner.lines():
        reader.statement()
        while scanner.take(",") and not scanner.at_end():
            reader.statement()
    end = len(text.rstrip())
    if not reader.roads:
        scanner.fail("expected edges, such as S -> A 3.", end)
    for name, at in reader.mentions:
        if name not in reader.states:
            scanner.fail(f"no edge touches {name}.", at)
    if reader.costless and len(reader.costless) < len(reader.roads):
        scanner.fail("this edge has no cost, though others have.", reader.costless[0])
    start, goal = reader.options.get("start", "S"), reader.options.get("goal", "G")
    for role, name in (("start", start), ("goal", goal)):
        if name not in reader.states:
            scanner.fail(f"say which state is the {role}, as in `{role} A`.", end)
    if start == goal:
        scanner.fail("the start and the goal must differ.", reader.mentions[-1][1])
    if limit and "limit" not in reader.options:
        scanner.fail("give the depth limit, as in `limit 2`.", end)
    for h in heuristics:
        estimates = reader.heuristics.setdefault(h, {})
        estimates.setdefault(goal, 0)
        if missing := [name for name in reader.states if name not in estimates]:
            at = reader.states[missing[0]]
            scanner.fail(f"{missing[0]} has no estimate. Add one, as in `{h} {missing[0]}=3`.", at)
    complete = {h: found for h, found in reader.heuristics.items() if h in heuristics}
    search, depth = reader.options.get("search", search), int(reader.options.get("limit", 0))
    return Graph(tuple(reader.roads), start, goal, complete, None, search, depth)


class _Reader:
    def __init__(self, text: str) -> None:
        self.scanner = Scanner(text)
        self.roads: list[Road] = []
        self.joined: set[tuple[str, str]] = set()
        self.states: dict[str, int] = {}  # and where each first appears
        self.mentions: list[tuple[str, int]] = []  # of states, outside edges
        self.costless: list[int] = []
        self.heuristics: dict[str, Estimates] = {}
        self.options: dict[str, str] = {}

    def statement(self) -> None:
        scanner = self.scanner
        word, at = scanner.name("an edge, such as S -> A 3"), scanner.last
        if arrow := scanner.take(ARROW):
            return self.road(word, at, one_way=arrow[-1] in ">→" and arrow[0] != "<")
        word = word.lower()
        scanner.take("[:=]")
        if word in self.options:
            scanner.fail(f"{word} is given twice.", at)
        if word in ("start", "goal"):
            self.options[word] = self.mention()
        elif word == "search":
            self.options[word] = scanner.expect("|".join(SEARCHES), "graph, tree or path").lower()
        elif word == "limit":
            self.options[word] = scanner.expect(r"(1?\d|20)\b", f"a limit from 0 to {MAX_LIMIT}")
        elif word in ("h", "h1", "h2", "h3"):
            self.estimates(self.heuristics.setdefault(word, {}))
        else:
            scanner.fail(
                "expected -> or - after a state. Put quotes around a name with spaces.", at
            )
        return None

    def road(self, start: str, at: int, *, one_way: bool) -> None:
        scanner = self.scanner
        end = scanner.name("the state that this edge leads to")
        for name, place in ((start, at), (end, scanner.last)):
            if twins := [s for s in self.states if s != name and s.casefold() == name.casefold()]:
                scanner.fail(f"this was spelled {twins[0]} before.", place)
            self.states.setdefault(name, place)
        ways = {(start, end)} if one_way else {(start, end), (end, start)}
        if ways & self.joined:
            scanner.fail(f"{start} and {end} are already joined.", at)
        if len(self.states) > MAX_STATES or len(self.roads) >= MAX_ROADS:
            scanner.fail(f"a graph has at most {MAX_STATES} states and {MAX_ROADS} edges.", at)
        self.joined |= ways
        scanner.take("[:=]")
        if costless := scanner.at_end() or scanner.text[scanner.at] == ",":
            self.costless.append(at)
        self.roads.append(Road(start, end, 1 if costless else self.amount("a cost"), one_way))

    def estimates(self, found: Estimates) -> None:
        while not self.scanner.at_end():
            name = self.mention()
            if name in found:
                self.scanner.fail(f"{name} already has an estimate.")
            self.scanner.take("[:=]")
            found[name] = self.amount("an estimate")
            self.scanner.take(",")

    def mention(self) -> str:
        name = self.scanner.name("a state")
        self.mentions.append((name, self.scanner.last))
        return name

    def amount(self, what: str) -> Cost:
        number = self.scanner.number(what)
        if number < 0:
            self.scanner.fail(f"{what} cannot be negative.")
        if self.scanner.take(r"(?<=\d),\d+(?=[ \t]*(\n|$|;))"):
            self.scanner.fail("write decimals with a point.")
        return int(number) if number.denominator == 1 else number
