"""Identifiers, such as ORCID or VIAF. Everyone has one, so two different ones are two people."""

from namefold.core.base.arrays import Bools
from namefold.core.matching.comparisons.texts import Texts
from namefold.core.matching.sides import Pairs


class Identifiers(Texts):
    always_counts = parts_names = True

    def conflicts(self, pairs: Pairs) -> Bools:
        return pairs.disjoint(self.values)
