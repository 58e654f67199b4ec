"""Cells in which an earlier release found other names than today's reader does."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from namefold.core.mentions.finding import Found, unless_blank


class FoundName(NamedTuple):
    """One entry of a `Found`."""

    start: int
    end: int
    spelling: str
    role: str = ""
    relation: str = ""
    address: str = ""


Readings = Mapping[str, Sequence[FoundName]]
"""By the cell's text."""


def as_read_before(found: Found, cells: Sequence[str], readings: Readings, marked: Collection[int]) -> Found:
    """`found`, with the earlier names of each cell that the user has not marked."""
    rows = {row for row, cell in enumerate(cells) if cell in readings and row not in marked}
    if not rows:
        return found
    blank = [""] * len(found.row)
    today = zip(
        *(each.tolist() for each in (found.row, found.start, found.end)),
        found.spelling,
        *(each or blank for each in (found.role, found.relation, found.address)),
        strict=True,
    )
    names = [name for name in today if name[0] not in rows]
    names += [(row, *name) for row in rows for name in readings[cells[row]]]
    names.sort(key=lambda name: name[0])
    row, start, end = (np.array([name[at] for name in names], np.int64) for at in range(3))
    spelling, role, relation, address = ([name[at] for name in names] for at in range(3, 7))
    return replace(
        found,
        row=row,
        start=start,
        end=end,
        spelling=spelling,
        role=unless_blank(role),
        relation=unless_blank(relation),
        address=unless_blank(address),
    )
