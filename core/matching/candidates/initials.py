"""The groups that bare initials may stand for."""

import numpy as np

from namefold.core.base.array_steps import commonest, join, pack, unpack
from namefold.core.base.arrays import Ints
from namefold.core.base.progress import still_working
from namefold.core.matching.comparisons.initials import ODDS_WITHIN, Initials

_MOST_CANDIDATES = 25
_AT_ONCE = 5000


def bearers_of(initials: Initials, form: Ints, group: Ints, case: Ints, these: Ints) -> tuple[Ints, Ints]:
    """Positions among the cases `these`, in order, each with the groups that have its letters near its year.

    `group` and `case` are those of the mentions in full, and `form` has an entry a case.
    """
    letters, year = initials.letters, initials.year
    wanted = np.isin(letters, letters[form[these]])[form[case]]
    group, case = group[wanted], case[wanted]
    owner, usual = commonest(group, form[case])
    order = np.lexsort((usual, letters[usual]))
    owner, usual = owner[order], usual[order]
    timeline = np.sort(pack(group, year[case]))
    kinds, kind = np.unique(pack(letters[form[these]], year[these]), return_inverse=True)
    kind_letters, kind_year = unpack(kinds)
    found = []
    for start in range(0, len(kinds) + 1, _AT_ONCE):
        still_working()
        at, who = join(kind_letters[start : start + _AT_ONCE], letters[usual])
        at, who = at + start, owner[who]

        def rows(first: Ints | int, last: Ints | int, who: Ints = who) -> Ints:
            side = who.astype(np.int64) << 32
            return np.searchsorted(timeline, side + last, "right") - np.searchsorted(timeline, side + first)

        then = kind_year[at]
        near = np.sum(
            [odds * rows((then - width).clip(1), then + width) for width, odds in ODDS_WITHIN.items()], axis=0
        )
        near = np.where((then == 0) | (rows(1, 1 << 30) == 0), rows(0, 1 << 30), near)
        likeliest = np.lexsort((-near, at))
        at, who, near = at[likeliest], who[likeliest], near[likeliest]
        kept = (near > 0) & (np.arange(len(at)) - np.searchsorted(at, at) < _MOST_CANDIDATES)
        found.append((at[kept], who[kept]))
    at, who = (np.concatenate(each) for each in zip(*found, strict=True))
    position, entry = join(kind, at)
    return position, who[entry]
