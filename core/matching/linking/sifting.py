"""Sifting the pairs across two files by what the files themselves show, down to those worth judging."""

from dataclasses import dataclass, replace

import numpy as np

from namefold.core.base.array_steps import distinct, pack, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.base.fit import Fit
from namefold.core.matching.assigning import Candidates
from namefold.core.matching.linking.agreement import Agreement, Counterparts, agreements
from namefold.core.matching.linking.households import Households
from namefold.core.matching.linking.overlap import most_links, prior
from namefold.core.matching.linking.rivals import QUICK_SHARING, LinkOdds
from namefold.core.matching.linking.rows import TwoFiles
from namefold.core.matching.linking.search import pairs_to_compare

_ROUNDS = 5
_HOPELESS, _OUTDONE = -9, 7
"""A pair is dropped below these log-odds, or so far below the best of both its rows."""
_WORTH_JUDGING = 0.001


@dataclass(frozen=True, eq=False)
class Sifted:
    """`odds` leave out the households and the overlap: they are those of a row whose prior is even."""

    files: TwoFiles
    odds: LinkOdds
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
    odds, expected = _fitted(files, *unpack(pairs_to_compare(files)), fit)
    if households:
        keys = np.r_[pack(odds.first, odds.second), households.more_pairs(odds.shared(one_to_one))]
        odds, expected = _fitted(files, *unpack(distinct(keys)), fit, keep_all=True)
    found = odds.shared(one_to_one)
    kept = _hopeful(odds, found)
    if households:
        helped = LinkOdds(odds.first, odds.second, odds.log_odds + households.log_ratio(found))
        kept |= _hopeful(helped, helped.shared(one_to_one))
    return Sifted(files, replace(odds, log_odds=odds.log_odds - expected).only(kept), households)


def _hopeful(odds: LinkOdds, found: Candidates) -> Bools:
    """Also those that would be, were the rival for their other row ruled out."""
    return np.maximum(found.chance, odds.shared(one_to_one=False).chance / 10) >= _WORTH_JUDGING


def _fitted(files: TwoFiles, a: Ints, b: Ints, fit: Fit, *, keep_all: bool = False) -> tuple[LinkOdds, float]:
    """By expectation maximisation, from what most files show. With them, the prior that they hold."""
    compared = agreements(files, a, b)
    expected, this_row = prior(files, most_links(files) / 2), -np.log(files.sizes[1] + 1)
    odds = LinkOdds(a, b, expected + this_row + _summed([each.ratio(each.usual) for each in compared]))
    if not keep_all:
        kept = np.flatnonzero((odds.log_odds > _HOPELESS) & (odds.log_odds > _rivalled(odds) - _OUTDONE))
        odds, compared = odds.only(kept), [each.only(kept) for each in compared]
    a, b = odds.first, odds.second
    learned = [None if each.value is None else Counterparts(each.value, files, a, b) for each in compared]
    for last in range(_ROUNDS - 1, -1, -1):
        chance = odds.shared(files.one_to_one, QUICK_SHARING).chance
        kept_fit = Fit() if last else fit
        expected = kept_fit.figure("linking: the sieve's prior", round(prior(files, chance.sum()), 6))
        ratios = [_ratio(each, chance, kept_fit, own) for each, own in zip(compared, learned, strict=True)]
        odds = LinkOdds(a, b, expected + this_row + _summed(ratios))
    return odds, expected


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
