import networkx as nx


def network(spec):
    """A problem's graph for networkx, built from its edges alone."""
    net = nx.DiGraph()
    for start, end, cost, one_way in spec.roads:
        net.add_edge(start, end, weight=cost)
        if not one_way:
            net.add_edge(end, start, weight=cost)
    return net
