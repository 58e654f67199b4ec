"""How common variants are in a file. The networks were fitted on files that are full of them.

In a clean list, two names that look alike are mostly two names, so the log-odds of its pairs are lowered.
tests/benchmarks/clean_files.py measures what that is worth.
"""

import numpy as np

from namefold.core.base.arrays import Floats, Ints
from namefold.core.base.fit import Fit
from namefold.core.matching.spelling.model import chance_of, log_odds_of
from namefold.core.matching.spelling.profiles import Profiles
from namefold.core.matching.spelling.tuning import (
    ADDED_WORD,
    CLEAN_SHARES,
    CLEAN_SHIFT,
    DOUBTFUL,
    FAR_COMMONER,
    LIKELY_PER_DOUBTFUL,
    UNSEEN_SPELLINGS,
    UNSEEN_WITH_VARIANTS,
)


def unshifted() -> Fit:
    """A fit for names that are pooled with a list. The list is clean, but they are expected to be in it."""
    return Fit({"shift": np.array(0.0)})


def file_shift(profiles: Profiles, a: Ints, b: Ints, chance: Floats) -> float:
    """From how many spellings have a partner that is likelier than not, and how many only a doubtful one."""
    form, best = profiles.names.form, np.zeros(profiles.form_count, np.float32)
    np.maximum.at(best, np.append(a, b), np.tile(chance, 2))
    best[np.bincount(form, minlength=len(best)) > 1] = 1
    best = best[form[profiles.linkable[form]]]
    likely, doubtful = np.count_nonzero(best > 0.5), np.count_nonzero((best > DOUBTFUL) & (best <= 0.5))
    share = (likely + UNSEEN_WITH_VARIANTS) / (len(best) + UNSEEN_SPELLINGS)
    by_coincidence = np.interp(likely / (doubtful + 1), LIKELY_PER_DOUBTFUL, (1, 0))
    return round(float(np.interp(share, CLEAN_SHARES, (CLEAN_SHIFT, 0)) * by_coincidence), 2)


def pair_shifts(profiles: Profiles, shift: float, a: Ints, b: Ints) -> Floats:
    ratio = abs(np.log(profiles.names.count[a] / profiles.names.count[b]))
    has_more = profiles.size[a] != profiles.size[b]
    shifts = np.where(has_more, ADDED_WORD * shift, np.interp(ratio, np.log(FAR_COMMONER), (shift, 0)))
    return shifts.astype(np.float32)


def shifted(profiles: Profiles, shift: float, a: Ints, b: Ints, chance: Floats) -> Floats:
    if not shift:
        return chance
    return chance_of(log_odds_of(chance) + pair_shifts(profiles, shift, a, b)) * (chance > 0)
