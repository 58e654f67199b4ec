"""In what some rows and one entry of a list agree or differ, as the user is told when asked about them."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from namefold.core.authority.entries import Authority
from namefold.core.authority.lives import exact_years, without_dates
from namefold.core.authority.regions import without_region
from namefold.core.authority.shared_columns import (
    life_columns,
    listed_lives,
    listed_regions,
    other_columns,
    region_columns,
)
from namefold.core.base.arrays import Ints
from namefold.core.base.plurals import counted
from namefold.core.mentions.evidence import Evidence
from namefold.core.names.folding import fold
from namefold.core.names.mentions import UNKNOWN_YEAR

# These only order the points and size their bars. The chance is the judge's.
_A_DATE, _A_DETAIL = 3.0, 1.0
_NEAR_YEARS = 2


def bare_name(name: str, *, places: bool) -> tuple[str, str]:
    """The name, and the region or dates that stand beside it."""
    return without_region(name) if places else without_dates(name)


def agreements(
    evidence: Evidence, mentions: Ints, name: str, authority: Authority, entry: int, *, places: bool
) -> Iterator[tuple[str, float]]:
    """Each with a weight that is negative if it speaks against. `name` is how the mentions are spelled."""
    entries, ours = np.array([entry]), [bare_name(name, places=places)[1]] * len(mentions)
    theirs = [bare_name(authority.name(int(authority.head[entry])), places=places)[1]]
    shared = [
        *other_columns(evidence, mentions, authority, entries),
        *(
            region_columns(evidence, mentions, ours, listed_regions(authority, entries, theirs))
            if places
            else life_columns(evidence, mentions, ours, listed_lives(authority, entries, theirs))
        ),
    ]
    for each in (each for each in shared if any(each.ours) and each.theirs[0] and each.kind != "sex"):
        cells = Counter(filter(None, each.ours)).most_common(1)[0][0], each.theirs[0]
        if each.kind not in ("birth", "death"):
            one, other = (set(map(fold, cell.split("|"))) for cell in cells)
            if one & other:
                yield f"the same {each.name}", _A_DETAIL
            else:
                yield f"{each.name}: {cells[0]} here, {cells[1]} in the list", -_A_DETAIL
        elif UNKNOWN_YEAR not in (years := exact_years(cells).tolist()):
            if gap := abs(years[0] - years[1]):
                yield (
                    f"{each.kind}s {counted(gap, 'year')} apart",
                    _A_DETAIL if gap <= _NEAR_YEARS else -_A_DATE,
                )
            else:
                yield f"the same year of {each.kind}", _A_DATE
    if not places and not any(any(each.ours) and each.theirs[0] for each in shared if each.kind != "sex"):
        yield "no date or other column confirms it", -_A_DETAIL
