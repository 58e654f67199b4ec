"""Which row is linked to which, once the decisions are laid over the odds."""

from dataclasses import dataclass

import numpy as np

from namefold.core.base.array_steps import dense
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.base.plurals import counted
from namefold.core.matching.assigning import Candidates
from namefold.core.matching.grouping import Suggestions
from namefold.core.matching.linking.rivals import LinkOdds, chosen
from namefold.core.matching.spelling.links import chance_needed
from namefold.core.mentions.catalogue import Catalogue
from namefold.core.review.decisions import Kind
from namefold.core.review.rulings import FREE, Rulings, clash

NO_LINK = -1


@dataclass(frozen=True, eq=False)
class RowLinks:
    """The arrays go by the first file's mentions. `partner` is one of the second's, or NO_LINK.

    `chance` is that of its link or else of its best candidate. A link that the user made is `confirmed`.
    `candidates` are those that no decision rules out.
    """

    catalogue: Catalogue
    partner: Ints
    chance: Floats
    confirmed: Bools
    candidates: Candidates

    @classmethod
    def of(cls, odds: LinkOdds, rulings: Rulings, strictness: int) -> "RowLinks":
        """A row that the user has taken or turned down leaves its share of the chance to its rivals."""
        catalogue, bond, side = rulings.catalogue, rulings.bond, rulings.side
        one_to_one, count = catalogue.batches[0].once, int(np.count_nonzero(catalogue.batch == 0))
        partner, bound = np.full(count, NO_LINK), np.flatnonzero(bond != FREE)
        there = {int(bond[each]): each for each in bound[bound >= count][::-1].tolist()}
        partner[bound[bound < count]] = [
            there.get(each, NO_LINK) for each in bond[bound[bound < count]].tolist()
        ]
        confirmed, a, b = partner != NO_LINK, odds.first, odds.second
        gone = rulings.marked(Kind.NOT_A_NAME) != FREE
        gone[np.flatnonzero(confirmed)] = True
        gone[partner[confirmed]] |= one_to_one
        free = ~gone[a] & ~gone[b]
        for at in np.flatnonzero(free & (side[a] > 0) & (side[b] > 0)).tolist():
            free[at] = not clash(rulings.sides[side[a[at]]], rulings.sides[side[b[at]]])
        found = odds.only(free).shared(one_to_one)
        taken, chance = chosen(found, chance_needed(strictness), one_to_one), confirmed.astype(np.float64)
        partner[found.asker[taken]] = found.candidate[taken]
        np.maximum.at(chance, found.asker, found.chance)
        return cls(catalogue, partner, chance, confirmed, found)

    @property
    def linked(self) -> Bools:
        found: Bools = self.partner != NO_LINK
        return found

    @property
    def suggestions(self) -> Suggestions:
        """A link is a group."""
        count, at = len(self.catalogue.ids), np.flatnonzero(self.linked)
        group, chance = np.arange(count), np.ones(count, np.float32)
        group[at], chance[at] = self.partner[at], self.chance[at]
        return Suggestions(dense(group), chance, np.zeros(count, bool))

    def rivals(self, mention: int) -> list[tuple[int, float]]:
        """Its candidates with their chances, the likeliest first."""
        if self.confirmed[mention]:
            return [(int(self.partner[mention]), 1.0)]
        found = self.candidates
        at = np.arange(*np.searchsorted(found.asker, [mention, mention + 1]))
        at = at[np.argsort(-found.chance[at], kind="stable")]
        return list(zip(found.candidate[at].tolist(), found.chance[at].tolist(), strict=True))

    @property
    def doubt(self) -> Floats:
        """The chance that each is wrong as it stands: wrongly linked, or left without a link that it has."""
        any_of_them = np.bincount(self.candidates.asker, self.candidates.chance, len(self.partner))
        return np.where(self.linked, 1 - self.chance, any_of_them)

    def row_partners(self) -> tuple[Ints, Floats]:
        """For each row of the first file, the row of the second or NO_LINK, and the link's chance."""
        row, at = self.catalogue.row, np.flatnonzero(self.linked)
        rows = self.catalogue.batches[0].sheet.row_count
        other, chance = np.full(rows, NO_LINK), np.zeros(rows)
        other[row[at]], chance[row[at]] = row[self.partner[at]], self.chance[at]
        return other, chance

    @property
    def summary(self) -> str:
        first, second = (batch.sheet for batch in self.catalogue.batches)
        linked, taken = int(self.linked.sum()), len(np.unique(self.partner[self.linked]))
        return (
            f"{linked:,} of the {counted(first.row_count, 'row')} of {first.source.name} "
            f"{'is' if linked == 1 else 'are'} linked, "
            f"to {taken:,} of the {second.row_count:,} of {second.source.name}"
        )
