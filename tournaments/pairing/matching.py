"""Everyone is paired in the cheapest way, where a cost is several figures in order of importance."""

from collections.abc import Mapping

import rustworkx

Edge = tuple[int, int]
Cost = tuple[int, ...]


def cheapest_matching(size: int, costs: Mapping[Edge, Cost]) -> list[Edge]:
    """It returns as many pairs of 0 to `size` - 1 as the edges allow. Each pair has its lower index first."""
    # One unit of a figure must outweigh all the later figures on every board together.
    weights = [0] * len(costs)
    for column in zip(*costs.values(), strict=True):
        span = max(column) * (size // 2) + 1
        weights = [weight * span + figure for weight, figure in zip(weights, column, strict=True)]
    ceiling = max(weights, default=0) + 1
    graph = rustworkx.PyGraph(multigraph=False)
    graph.add_nodes_from(range(size))
    graph.add_edges_from([(*edge, ceiling - weight) for edge, weight in zip(costs, weights, strict=True)])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in found)
