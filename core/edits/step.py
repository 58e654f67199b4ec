"""One edit, as plain data."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from namefold.core.base.arrays import Ints
from namefold.core.edits.facets import Facet


@dataclass(frozen=True, eq=False)
class Step:
    """`do` is a key of `applying.EDITS`, which says what `columns` (ids) and `given` must hold.

    `rows` holds the ids of the rows that it is for; None is all, those of a later update included. `where`
    tells how they were chosen, for a recipe to choose again. `key` is given when the step joins a project.
    """

    do: str
    columns: tuple[int, ...] = ()
    given: Mapping[str, Any] = field(default_factory=dict)
    rows: Ints | None = None
    where: tuple[Facet, ...] = ()
    key: str = ""


def new_column_id(seed: str, taken: Sequence[int]) -> int:
    """Two people who make the same edit get the same id. It has 30 bits, as a mention's id requires."""
    made = zlib.crc32(seed.encode("utf-8", "replace")) >> 2
    while made in taken:
        made += 1
    return made
