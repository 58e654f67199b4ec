"""Where the nodes of the name graph go."""

from collections.abc import Mapping, Sequence

import numpy as np

from namefold.core.base.arrays import Floats

_COLUMN_GAP = 40


def two_sided_tree(parents: Mapping[int, int], widths: Sequence[float]) -> Floats:
    """Node 0 in the middle and its branches to either side. x is in pixels and y in rows.

    Names are wide and flat, so unlike a force layout this gives each leaf a row to itself. `parents` lists
    a parent before its children.
    """
    children: list[list[int]] = [[] for _ in widths]
    for node, parent in parents.items():
        children[parent].append(node)
    leaves = [0] * len(widths)
    for node in (*reversed(list(parents)), 0):
        leaves[node] = sum(leaves[child] for child in children[node]) or 1

    places = np.zeros((len(widths), 2))
    first_row = [0.0] * len(widths)
    side = [0] * len(widths)
    rows = {1: 0, -1: 0}
    for branch in sorted(children[0], key=lambda child: -leaves[child]):
        side[branch] = min(rows, key=rows.__getitem__)
        first_row[branch] = rows[side[branch]]
        rows[side[branch]] += leaves[branch]
    for node, parent in parents.items():
        # A leaf's label stands beside it, any other node's above it.
        reach = (widths[parent] + (widths[node] if children[node] else 0)) / 2 + _COLUMN_GAP
        places[node, 0] = places[parent, 0] + side[node] * reach
        places[node, 1] = first_row[node] + (leaves[node] - rows[side[node]]) / 2
        row = first_row[node]
        for child in children[node]:
            side[child], first_row[child] = side[node], row
            row += leaves[child]
    return places
