"""From forms to links: the pairs that have some chance of being one name."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.base.progress import Progress, one_step, share, silent
from namefold.core.matching.letters.costs import CostTable
from namefold.core.matching.spelling.chaining import ChainGuard
from namefold.core.matching.spelling.linkage import Tree, link_up
from namefold.core.matching.spelling.model import Model, load_model, load_topics
from namefold.core.matching.spelling.pairs import NameModel, judge_likely_pairs
from namefold.core.matching.spelling.prior import pair_shifts, shifted
from namefold.core.matching.spelling.profiles import Profiles
from namefold.core.matching.spelling.tuning import ENOUGH_FORMS, FAMILY_LIKENESS, LARGE_FAMILY, WORTH_SAYING
from namefold.core.names.parsing import Names

LEAST_CHANCE = 0.02
"""Pairs with less are very many, and are not kept."""
RIVAL = 0.4
"""A name with less than this share of the best one's chance is no rival for a short form."""
SURE_TOGETHER = 0.95
"""Rivals take from each other's chances, so their sum, up to this, tells whether it is any of them."""
_VETO_WEIGHT = -10.0


def chance_needed(strictness: int) -> float:
    """The chance that a link needs at this strictness."""
    return max(strictness / 100, LEAST_CHANCE) - 1e-6


@dataclass(frozen=True)
class Point:
    """One thing that speaks for a pair or, with a negative weight, against it. Weights are log-odds."""

    feature: str
    text: str
    weight: float


@dataclass(frozen=True, eq=False)
class Links:
    """Links between forms, for every strictness. The arrays have one entry a link.

    Where `short` is set, a is a short form of b.
    """

    judge: NameModel
    a: Ints
    b: Ints
    chance: Floats
    short: Bools

    def __len__(self) -> int:
        return len(self.chance)

    @property
    def names(self) -> Names:
        return self.judge.profiles.names

    @property
    def costs(self) -> CostTable:
        return self.judge.costs

    def chances(self, a: Ints, b: Ints) -> Floats:
        """The model's chance for any pairs of forms: 0 under a veto, and 1 for a form with itself."""
        return self.judge.chances(a, b)

    def features(self, links: Ints) -> tuple[tuple[str, ...], Floats]:
        """The topics of the features, and what each adds to the log-odds of these links: a row a link."""
        return tuple(load_topics()), self._by_topic(self.a[links], self.b[links])

    def points(self, a: int, b: int) -> list[Point]:
        """What speaks for and against any two forms, the weightiest first."""
        if a == b:
            return []
        if vetoes := self.judge.vetoes(a, b):
            return [Point("veto", text, _VETO_WEIGHT) for text in vetoes]
        weights = self._by_topic(np.array([a]), np.array([b]))[0].tolist()
        found = [
            Point(name, topic.speaks_for if weight > 0 else topic.speaks_against, weight)
            for (name, topic), weight in zip(load_topics().items(), weights, strict=True)
        ]
        shift = pair_shifts(self.judge.profiles, self.judge.shift, np.array([a]), np.array([b]))
        found.append(Point("prior", "few names in this file have variants", float(shift[0])))
        said = (point for point in found if point.text and abs(point.weight) >= WORTH_SAYING)
        return sorted(said, key=lambda point: -abs(point.weight))

    def _by_topic(self, a: Ints, b: Ints) -> Floats:
        features, added = self.judge.contributions(a, b)
        within = [[name in topic.signs for name in features] for topic in load_topics().values()]
        return np.column_stack([added[:, columns].sum(axis=1) for columns in within])

    @cached_property
    def waiting(self) -> Bools:
        """Links of a form such as "R. Jones" to one that says more. Those are settled mention by mention."""
        level = self.judge.profiles.level
        waiting: Bools = level[self.a] != level[self.b]
        return waiting

    def followed(self, needed: float) -> Bools:
        """The links that "follow every link" follows. A short form's rivals count together."""
        level = self.judge.profiles.level
        short, offered = np.where(level[self.a] < level[self.b], self.a, self.b), self.chance * self.waiting
        highest = np.zeros(len(level), np.float32)
        np.maximum.at(highest, short, offered)
        offered *= offered >= RIVAL * highest[short]
        together = np.minimum(np.bincount(short, offered, len(level)), np.maximum(highest, SURE_TOGETHER))
        followed: Bools = np.where(offered > 0, together[short], self.chance) >= needed
        return followed

    @cached_property
    def tree(self) -> Tree:
        """How the forms join by the other links."""
        now, sizes = ~self.waiting, np.ones(len(self.names.forms))
        barred = ChainGuard(self.judge, self.a, self.b).barred
        a, b, key = self.a[now], self.b[now], self.judge.profiles.key
        known = self.judge.profiles.known
        return link_up(a, b, self.chance[now], sizes, LEAST_CHANCE, mean_chance, barred, key, known)


def mean_chance(total: Floats, given: Floats, size_a: Floats, size_b: Floats) -> Floats:
    """The chance that two clusters are one name, from the links between them.

    A form is compared with only so many others, so a large cluster needs only enough links, not all. And the
    far ends of a large family look unlike, so the same mean says more between large clusters.
    """
    wanted = np.minimum(size_a, ENOUGH_FORMS) * np.minimum(size_b, ENOUGH_FORMS)
    mean = np.maximum(total, 0) / np.maximum(given, wanted)
    raised = mean * np.minimum(wanted, LARGE_FAMILY) ** FAMILY_LIKENESS
    chance: Floats = raised / (raised + 1 - mean)
    return chance


def find_links(
    names: Names, costs: CostTable, progress: Progress = silent, model: Model | None = None
) -> Links:
    """`model` replaces the one that comes with Namefold."""
    with one_step(progress, "Preparing the names", 0):
        profiles = Profiles(names)
    return links_within(profiles, costs, None, progress, model)


def links_within(
    profiles: Profiles, costs: CostTable, pairs: Ints | None, progress: Progress, model: Model | None = None
) -> Links:
    """Among these packed pairs of forms or, with None, those that the prescreen finds."""
    judge, look, chance = judge_likely_pairs(
        profiles, costs, model or load_model(), share(progress, 0.1, 0.9), pairs
    )
    links = links_of(judge, look.a, look.b, look.shorter, chance)
    with one_step(progress, "Joining names", 0.9):
        links.tree  # noqa: B018 - made now, where progress is reported
    return links


def links_of(judge: NameModel, a: Ints, b: Ints, shorter: Ints, chance: Floats) -> Links:
    """`chance` is before the file's shift, so a clean file keeps links that other evidence may raise."""
    kept = chance >= LEAST_CHANCE
    a, b, shorter = a[kept], b[kept], shorter[kept]
    chance = shifted(judge.profiles, judge.shift, a, b, chance[kept])
    return Links(judge, np.where(shorter > 0, b, a), np.where(shorter > 0, a, b), chance, shorter != 0)
