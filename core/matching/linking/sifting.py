"""Sifting the pairs across two files by what the files themselves show, down to those worth judging."""

from dataclasses import dataclass

import numpy as np

from namefold.core.base.array_steps import distinct, pack, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.base.fit import Fit
from namefold.core.matching.assigning import Candidates
from namefold.core.matching.linking.agreement import Agreement, Counterparts, agreements
from namefold.core.matching.linking.households import Households
from namefold.core.matching.linking.rivals import LinkOdds
from namefold.core.matching.linking.rows import TwoFiles
from namefold.core.matching.linking.search import pairs_to_compare

_ROUNDS, _QUICK_SHARING = 5, 4
_HOPELESS, _OUTDONE = -9, 7
"""A pair is dropped below these log-odds, or so far below the best of both its rows."""
_WORTH_JUDGING = 0.001
_USUAL_ROWS = 30
"""A few rows say little of the overlap, so it is as if half of so many more had a link."""
_MOST_LINKED = 0.9
"""No more of a file than this is expected in the other, so that the last rows left are not simply paired."""


@dataclass(frozen=True, eq=False)
class Sifted:
    """`odds` leave out the households. `overlap` is the share of the rows that could have a link and do."""

    files: TwoFiles
    odds: LinkOdds
    overlap: float
    households: Households | None

    @property
    def form_pairs(self) -> Ints:
        """Packed and sorted: the pairs of names that the name model has to compare."""
        x, y = self.files.form[self.odds.first], self.files.form[self.odds.second]
        return distinct(pack(np.minimum(x, y), np.maximum(x, y))[x != y])


def sift(files: TwoFiles) -> Sifted:
    fit, one_to_one = files.profiles.names.fit, files.one_to_one
    # Each file is a clean list, but its names are expected in the other.
    fit.figure("shift", 0.0)
    households = None if files.household is None else Households(files, files.household)
    odds = _fitted(files, *unpack(pairs_to_compare(files)), fit)
    if households:
        keys = np.r_[pack(odds.first, odds.second), households.more_pairs(odds.shared(one_to_one))]
        odds = _fitted(files, *unpack(distinct(keys)), fit, keep_all=True)
    found = odds.shared(one_to_one)
    kept = _hopeful(odds, found)
    if households:
        helped = LinkOdds(odds.first, odds.second, odds.log_odds + households.log_ratio(found))
        kept |= _hopeful(helped, helped.shared(one_to_one))
    overlap = (found.chance.sum() + _USUAL_ROWS / 2) / (_most_links(files) + _USUAL_ROWS)
    return Sifted(
        files, odds.only(kept), fit.figure("linking: overlap", round(float(overlap), 6)), households
    )


def _hopeful(odds: LinkOdds, found: Candidates) -> Bools:
    """Also those that would be, were the rival for their other row ruled out."""
    return np.maximum(found.chance, odds.shared(one_to_one=False).chance / 10) >= _WORTH_JUDGING


def _fitted(files: TwoFiles, a: Ints, b: Ints, fit: Fit, *, keep_all: bool = False) -> LinkOdds:
    """By expectation maximisation, from what most files show."""
    compared = agreements(files, a, b)
    prior = _prior(files, _most_links(files) / 2)
    odds = LinkOdds(a, b, prior + _summed([each.ratio(each.usual) for each in compared]))
    if not keep_all:
        kept = np.flatnonzero((odds.log_odds > _HOPELESS) & (odds.log_odds > _rivalled(odds) - _OUTDONE))
        odds, compared = odds.only(kept), [each.only(kept) for each in compared]
    a, b = odds.first, odds.second
    learned = [None if each.value is None else Counterparts(each.value, files, a, b) for each in compared]
    for last in range(_ROUNDS - 1, -1, -1):
        chance = odds.shared(files.one_to_one, _QUICK_SHARING).chance
        kept_fit = Fit() if last else fit
        prior = kept_fit.figure("linking: prior", round(_prior(files, chance.sum()), 6))
        ratios = [_ratio(each, chance, kept_fit, own) for each, own in zip(compared, learned, strict=True)]
        odds = LinkOdds(a, b, prior + _summed(ratios))
    return odds


def _ratio(agreement: Agreement, chance: Floats, fit: Fit, counterparts: Counterparts | None) -> Floats:
    by_level = agreement.ratio(fit.table(f"linking: m of {agreement.name}", agreement.m(chance).round(6)))
    return counterparts.ratio(by_level, chance) if counterparts else by_level


def _summed(ratios: list[Floats]) -> Floats:
    found: Floats = np.log(np.prod(ratios, axis=0).clip(1e-30))
    return found


def _rivalled(odds: LinkOdds) -> Floats:
    """For each pair, the lesser of its two rows' best log-odds."""
    best = np.full(odds.second.max(initial=0) + 1, -np.inf)
    for row in (odds.first, odds.second):
        np.maximum.at(best, row, odds.log_odds)
    return np.minimum(best[odds.first], best[odds.second])


def _most_links(files: TwoFiles) -> int:
    return min(files.sizes) if files.one_to_one else files.sizes[0]


def _prior(files: TwoFiles, links: float) -> float:
    """The log-odds that two rows are one person's rather than each without a link, before they are read."""
    first, second = files.sizes
    links = min(links, _MOST_LINKED * _most_links(files))
    free = second - links * files.one_to_one
    return float(np.log((links + 1) / ((first - links + 1) * (free + 1))))
