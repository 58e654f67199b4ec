"""From forms to links: prescreen, score, and keep what some strictness would accept."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from namefold.core.base.array_steps import distinct, pack, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.base.progress import Progress, one_step, share, silent
from namefold.core.matching.joins import Joins, find_joins
from namefold.core.matching.letters.costs import CostTable
from namefold.core.matching.people import PersonScorer
from namefold.core.matching.scores import Scorer
from namefold.core.matching.things import ThingScorer
from namefold.core.names.parsing import Names

LOOSEST = 1.0
_PAIRS_AT_ONCE = 100_000
_ESTABLISHED = 0.06  # A slip costs this share more for each doubling of the rarer form's mentions.
_LOPSIDED = 0.03  # And this share less for each doubling by which the other outnumbers it.
_LIFETIME = 50


def cost_limit(strictness: int) -> float:
    """The dearest link that this strictness accepts."""
    return LOOSEST * (100 - strictness) / 100 + 1e-6


def chance_needed(strictness: int) -> float:
    """The chance that a link needs at this strictness."""
    return strictness / 100 - 1e-6


@dataclass(frozen=True)
class Point:
    """One thing that speaks for a pair or, with a negative weight, against it. Weights are log-odds."""

    feature: str
    text: str
    weight: float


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
    def chance(self) -> Floats:
        """The chance that each link's two forms are one name."""
        return np.clip(1 - self.cost, 0.01, 0.99)

    def with_chances(self, chance: Floats) -> "Links":
        """The same links with other chances, such as evidence or answers give."""
        cost, alike = (1 - chance).astype(np.float32), ~self.short
        precedence = np.argsort(np.lexsort((self.names.count, self.scorer.standing)))
        joins = find_joins(pack(self.a[alike], self.b[alike]), cost[alike], precedence, silent)
        return replace(self, cost=cost, joins=joins)

    def chances(self, a: Ints, b: Ints) -> Floats:
        """The model's chance for any pairs of forms: 0 under a veto, and 1 for a form with itself."""
        cost = score_pairs(self.names, self.scorer, a, b)[2]
        return np.where(a == b, 1, np.where(np.isfinite(cost), np.clip(1 - cost, 0.01, 0.99), 0))

    def features(self, links: Ints) -> tuple[tuple[str, ...], Floats]:
        """The features' names, and what each adds to the log-odds of these links: a row a link."""
        slip, gap = self.slip[links], (self.cost - self.slip)[links]
        return ("spelling", "left out"), np.column_stack([2 - 6 * slip, 1 - 6 * gap])

    def points(self, a: int, b: int) -> list[Point]:
        """What speaks for and against any two forms, the weightiest first."""
        cost = float(score_pairs(self.names, self.scorer, np.array([a]), np.array([b]))[2][0])
        return [Point("spelling", "spelled alike" if cost < 0.5 else "spelled unlike", max(3 - 6 * cost, -9))]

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
