"""Reading an instructor's CSP."""

from ..scanner import Scanner
from .network import ORDERINGS, Network, Rule
from .runs import METHODS

MAX_VARIABLES, MAX_VALUES, MAX_RULES = 8, 6, 30
SIGNS = {"!=": "≠", "<>": "≠", "==": "=", "<=": "≤", ">=": "≥"}
NAME = r"[^\W\d_][^\W_]{0,11}\b"

SYNTAX = """\
X, Y: 1, 2, 3
Z: 1, 2
X != Y; Y < Z; X > Z"""


def read_network(text: str) -> tuple[Network, str]:
    """Read domains (`X, Y: 1, 2, 3`), constraints (`X < Y`) and a search (`method: plain`)."""
    scanner = Scanner(text)
    domains: dict[str, list[str]] = {}
    rules: list[Rule] = []
    method = "plain"
    for _ in scanner.lines():
        if scanner.take(r"method *:"):
            method = scanner.expect("|".join(METHODS), " or ".join(METHODS)).lower()
            continue
        name = scanner.expect(NAME, "a variable: up to 12 letters and digits")
        at = scanner.last
        if sign := scanner.take(r"!=|<>|[<>=]=?|[≠≤≥]"):
            rules.append(_read_rule(scanner, domains, name, at, SIGNS.get(sign, sign)))
            if len(rules) > MAX_RULES:
                scanner.fail(f"there can be at most {MAX_RULES} constraints.", at)
        else:
            _read_domain(scanner, domains, name, at)
    if len(domains) < 2:
        scanner.fail("expected at least two variables, like X, Y: 1, 2, 3.", len(text))
    return Network(domains, tuple(dict.fromkeys(rules))), method


def _read_rule(scanner: Scanner, domains: dict[str, list[str]], x: str, at: int, sign: str) -> Rule:
    y = scanner.expect(NAME, "another variable. To rule out a value, leave it out of the domain")
    for name, place in (x, at), (y, scanner.last):
        if name not in domains:
            scanner.fail(f"{name} has no domain yet. Give one first, like {name}: 1, 2, 3.", place)
        if sign in ORDERINGS and not all(value.lstrip("-").isdecimal() for value in domains[name]):
            scanner.fail(f"{sign} compares whole numbers, and {name} has other values.", place)
    if x == y:
        scanner.fail("a constraint joins two different variables.")
    return Rule(x, sign, y)


def _read_domain(scanner: Scanner, domains: dict[str, list[str]], name: str, at: int) -> None:
    values: list[str] = []
    while True:
        if name in domains:
            scanner.fail(f"{name} already has a domain.", at)
        if len(domains) == MAX_VARIABLES:
            scanner.fail(f"there can be at most {MAX_VARIABLES} variables.", at)
        domains[name] = values
        if scanner.take(r":|in\b|∈"):
            break
        scanner.take(",")
        name = scanner.expect(NAME, "a colon and the values, or one of != = < <= > >=")
        at = scanner.last
    braced = scanner.take(r"\{")
    while not values or not (scanner.take(r"\}") if braced else scanner.at_end()):
        value = scanner.expect(rf"(0|-?[1-9][0-9]{{0,5}})\b|{NAME}", "a whole number or a word")
        if scanner.take(r"(?<=\d)-|(?<=\d )to\b|\.\."):
            scanner.fail("list each value, with commas between.")  # 1-3 is not 1 and -3
        if value in values:
            scanner.fail(f"{value} is already in this domain.")
        if len(values) == MAX_VALUES:
            scanner.fail(f"a domain can have at most {MAX_VALUES} values.")
        values.append(value)
        scanner.take(",")
