"""From forms to links: prescreen, score, and keep what some strictness would accept."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from namefold.core.base.array_steps import distinct, pack, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.base.progress import Progress, one_step, share, silent
from namefold.core.matching.letters.costs import CostTable
from namefold.core.project.version_1.engine.joins import Joins, find_joins
from namefold.core.project.version_1.engine.parsing import Names
from namefold.core.project.version_1.engine.people import PersonScorer
from namefold.core.project.version_1.engine.scores import Scorer
from namefold.core.project.version_1.engine.things import ThingScorer

LOOSEST = 1.0
_PAIRS_AT_ONCE = 100_000
_ESTABLISHED = 0.06  # A slip costs this share more for each doubling of the rarer form's mentions.
_LOPSIDED = 0.03  # And this share less for each doubling by which the other outnumbers it.
_LIFETIME = 50


def cost_limit(strictness: int) -> float:
    """The dearest link that this strictness accepts."""
    return LOOSEST * (100 - strictness) / 100 + 1e-6


@dataclass(frozen=True, eq=False)
class Links:
    """Links between forms, for every strictness. The arrays have one entry a link.

    Where `short` is set, a is a short form of b. `slip` is the part of `cost` that is due to spelling.
    """

    names: Names
    costs: CostTable
    scorer: Scorer
    a: Ints
    b: Ints
    cost: Floats
    slip: Floats
    short: Bools
    joins: Joins

    def __len__(self) -> int:
        return len(self.cost)

    @cached_property
    def tight_centres(self) -> Ints:
        """The centre of each form's cluster when only the cheapest swaps are accepted."""
        return self.joins.centres(0.15)


def find_links(names: Names, costs: CostTable, progress: Progress = silent) -> Links:
    with one_step(progress, "Preparing the names", 0):
        scorer = scorer_for(names, costs)
    with one_step(progress, "Finding likely pairs", 0.15):
        pairs = likely_pairs(scorer)
    found = []
    for start in range(0, len(pairs) + 1, _PAIRS_AT_ONCE):
        with one_step(progress, "Comparing names", 0.3 + 0.6 * start / (len(pairs) + 1)):
            batch = score_pairs(names, scorer, *unpack(pairs[start : start + _PAIRS_AT_ONCE]))
        found.append([part[batch[2] <= LOOSEST] for part in batch])
    a, b, cost, slip, short = (np.concatenate(parts) for parts in zip(*found, strict=True))
    precedence = np.empty(len(names.forms), np.int64)
    precedence[np.lexsort((names.count, scorer.standing))] = np.arange(len(precedence))
    joins = find_joins(pack(a[~short], b[~short]), cost[~short], precedence, share(progress, 0.9, 1))
    return Links(names, costs, scorer, a, b, cost, slip, short, joins)


def likely_pairs(scorer: Scorer) -> Ints:
    """The packed pairs of forms that pass the prescreen, sorted."""
    return distinct(np.concatenate(list(scorer.candidates())))


def scorer_for(names: Names, costs: CostTable) -> Scorer:
    return PersonScorer(names, costs) if names.preset.personal else ThingScorer(names, costs)


def score_pairs(names: Names, scorer: Scorer, a: Ints, b: Ints) -> tuple[Ints, Ints, Floats, Floats, Bools]:
    """The fields of `Links` for these pairs of forms, at whatever cost; inf where they conflict."""
    scores = scorer.score(a, b)
    # Two spellings that are both common, or a lifetime apart, are less likely to be slips for each other.
    count_a, count_b = np.log2(names.count[a]), np.log2(names.count[b])
    doubt = (
        1 + _ESTABLISHED * np.minimum(count_a, count_b) - _LOPSIDED * np.minimum(abs(count_a - count_b), 5)
    )
    if names.preset.personal:
        first, last = names.first_year, names.last_year
        apart = np.maximum(first[a], first[b]) - np.minimum(last[a], last[b])
        doubt += (apart > _LIFETIME) & (last[a] >= first[a]) & (last[b] >= first[b])
    # If each has something that the other lacks, neither is a short form of the other.
    slip = np.where(scores.a_short & scores.b_short, np.inf, scores.slip * doubt).astype(np.float32)
    a, b = np.where(scores.b_short, b, a), np.where(scores.b_short, a, b)
    return a, b, slip + scores.gap, slip, scores.a_short | scores.b_short
