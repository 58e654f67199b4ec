"""Standard names: how each spelling is written as one, and telling apart groups that would share one."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from namefold.core.base.array_steps import numbered
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.review.namesakes import Spans
from namefold.core.review.shown import ShownNames


@dataclass(frozen=True, eq=False)
class Naming:
    """The lists and arrays have an entry a spelling. `earlier` has the names that an earlier release showed.

    `spellings` are sorted, and `written` is the same list unless the user has chosen a style.
    """

    merit: Floats
    spellings: list[str]
    written: list[str]
    nameless: Bools
    earlier: ShownNames | None = None

    @cached_property
    def numbers(self) -> tuple[Ints, list[str]]:
        """The number of each spelling's written name, and those names, sorted."""
        if self.written is self.spellings:
            return np.arange(len(self.written)), self.written
        return numbered(self.written, *sorted(set(self.written)))


def told_apart(
    naming: Naming, best: Ints, given: Mapping[int, str], spans: Spans, ids: Ints, people: Bools
) -> dict[int, str]:
    """New names for those of the groups in `people` that share one: with their years, or else their ids.

    A name that was given to one group alone stays as it was given.
    """
    numbers, known = naming.numbers
    number, unlisted = numbers[best], dict[str, int]()
    for group, name in given.items():
        at = bisect_left(known, name)
        listed = known[at : at + 1] == [name]
        number[group] = at if listed else len(known) + unlisted.setdefault(name, len(unlisted))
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
