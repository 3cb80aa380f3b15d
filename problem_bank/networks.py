"""Graphs from networkx and GraphML, rewritten as an instructor would have typed them."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from .errors import BankError, require_extra

MAX_GRAPHML = 2_000_000  # characters; a drawing program adds much to a small graph
_COSTS = ("weight", "cost", "label")


def typed_text(source: object) -> str:
    """Convert a networkx graph or GraphML to typed text. Other text is returned unchanged."""
    if not isinstance(source, str):
        return _graph_text(source)
    is_graphml = re.match(r"[\ufeff\s]*<(\?xml|graphml|!--)", source)
    return _graph_text(_read_graphml(source)) if is_graphml else source


def _read_graphml(text: str) -> Any:
    require_extra("graphml", "Reading GraphML", "networkx")
    import networkx

    if len(text) > MAX_GRAPHML:
        raise BankError(f"A GraphML file can have at most {MAX_GRAPHML:,} characters.")
    try:
        return networkx.parse_graphml(text.lstrip("\ufeff \r\n"))
    except (networkx.NetworkXError, SyntaxError, ValueError, KeyError) as error:
        raise BankError(f"This is not sound GraphML: {error}.") from None


def _graph_text(graph: Any) -> str:
    nodes = {node: _data(graph, "node", data) for node, data in graph.nodes(data=True)}
    names = {node: _quoted(data.get("label") or node) for node, data in nodes.items()}
    if len(set(names.values())) < len(names):
        raise BankError("Two nodes of the graph have the same name.")
    for node, degree in graph.degree:
        if not degree:
            raise BankError(f"No edge touches the node {names[node]}.")
    arrow, lines = "->" if graph.is_directed() else "-", []
    for start, end, own in graph.edges(data=True):
        data = _data(graph, "edge", own)
        cost = next((data[name] for name in _COSTS if data.get(name) not in (None, "")), "")
        lines.append(f"{names[start]} {arrow} {names[end]} {_amount(cost)}")
    for node, data in nodes.items():
        estimates = (h for h in ("h", "h1", "h2", "h3") if h in data)
        lines += [f"{h} {names[node]}={_amount(data[h])}" for h in estimates]
        lines += [f"{role} {names[node]}" for role in ("start", "goal") if data.get(role) is True]
    return "\n".join([*lines, *_conventions(graph.graph, names)])


def _conventions(given: Mapping[str, Any], names: Mapping[Any, str]) -> Iterator[str]:
    for role in ("start", "goal"):
        if role in given:
            yield f"{role} {names.get(given[role]) or _quoted(given[role])}"
    yield from (f"{name} {given[name]}" for name in ("search", "limit") if name in given)


def _data(graph: Any, what: str, own: Mapping[str, Any]) -> dict[str, Any]:
    """Return a node's or edge's attributes by lower-case name, with GraphML's defaults."""
    given = {**graph.graph.get(f"{what}_default", {}), **own}
    return {str(name).lower(): value for name, value in given.items()}


def _quoted(name: object) -> str:
    if not re.fullmatch(r'[^"“”\n]{1,40}', text := str(name).strip()):
        raise BankError(f"A node's name needs 1 to 40 characters, and no quotes: {text[:50]!r}.")
    return f'"{text}"'


def _amount(value: object) -> str:
    return f"{value:.9f}".rstrip("0").rstrip(".") if isinstance(value, float) else str(value)
