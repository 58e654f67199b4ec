"""Standard names: how each spelling is written as one, and telling apart groups that would share one."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from namefold.core.base.array_steps import numbered
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.review.namesakes import Spans


@dataclass(frozen=True, eq=False)
class Naming:
    """`merit` and `written` have an entry a spelling. With `distinct`, no two people share a name."""

    merit: Floats
    written: list[str]
    distinct: bool = True

    @cached_property
    def numbers(self) -> tuple[Ints, dict[str, int]]:
        """A number for each spelling's written name, and the numbers by name."""
        number, names = numbered(self.written)
        return number, dict(zip(names, range(len(names)), strict=True))


def told_apart(
    naming: Naming, best: Ints, given: Mapping[int, str], spans: Spans, ids: Ints, people: Bools
) -> dict[int, str]:
    """New names for those of the groups in `people` that share one: with their years, or else their ids.

    A name that was given to one group alone stays as it was given.
    """
    numbers, index = naming.numbers
    number, unlisted = numbers[best], dict[str, int]()
    for group, name in given.items():
        number[group] = (
            index[name] if name in index else len(index) + unlisted.setdefault(name, len(unlisted))
        )
    sharing = np.flatnonzero(people & (np.bincount(number, people)[number] > 1))
    times_given = Counter(given.values())
    names = {}
    columns = (sharing, best[sharing], spans.first[sharing], spans.last[sharing])
    for group, spelling, first, last in zip(*(column.tolist() for column in columns), strict=True):
        if group not in given or times_given[given[group]] > 1:
            years = "" if first == UNKNOWN_YEAR else str(first) if first == last else f"{first}-{last}"
            names[group] = given.get(group) or naming.written[spelling], years
    times = Counter(names.values())
    for group, (name, years) in names.items():
        if not years or times[name, years] > 1:
            names[group] = name, ", ".join(filter(None, (years, f"no. {ids[group]}")))
    return {group: f"{name} ({mark})" for group, (name, mark) in names.items()}
