"""The name model's answer for two sides, which is the judge's first term."""

from functools import cached_property

import numpy as np

from namefold.core.base.array_steps import find, pack_unordered, spread
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.matching.cases import Cases
from namefold.core.matching.sides import Pairs, Tally, Values, totals
from namefold.core.matching.spelling.forenames import ABBREVIATED
from namefold.core.matching.spelling.links import Links, mean_chance
from namefold.core.names.forms import FIRM
from namefold.core.names.parsing import Names

_FORMS_COMPARED = 12


def of_a_body(names: Names) -> Bools:
    """For each form, whether it is a firm's or names several people: "Tiffany & Co.", "Chapman and Hall"."""
    return np.array(
        [any(mark == FIRM or mark.startswith("and ") for mark in form.marks) for form in names.forms], bool
    )


class NameModelTerm:
    """The name model's chance for two sides, which is the judge's whole answer where nothing else tells."""

    def __init__(self, links: Links, cases: Cases) -> None:
        self.links, self.profiles = links, links.judge.profiles
        self.forms, self.names, self._cases = (
            Values.single(cases.form + 1),
            Values.single(cases.name + 1),
            cases,
        )
        profiles, self.of_a_body = self.profiles, of_a_body(links.names)
        self.of_a_person: Bools = (
            profiles.personal & (profiles.linkable | (profiles.name_size == 1)) & ~self.of_a_body
        )
        """For each form, whether evidence may part it and join it: not a thing's, nor bare initials."""
        keys = pack_unordered(links.a, links.b)
        order = np.argsort(keys)
        self._keys, self._chances = keys[order], np.append(links.chance[order], np.float32(0))
        self._level = np.r_[0, (self.profiles.level + 1) * self.profiles.linkable]

    @cached_property
    def meant(self) -> Ints:
        """For each word, a number from 1 on for the name that it stands for."""
        profiles = self.profiles
        gist = np.where(profiles.is_forename, profiles.gist, profiles.family)
        return np.unique(gist, return_inverse=True)[1] + 1

    @cached_property
    def given(self) -> Values:
        """The forenames that are not abbreviated, each as it is meant."""
        profiles, length = self.profiles, self.profiles.lexicon.length
        given = profiles.is_given & (length[profiles.word] > 1) & (profiles.rank >= ABBREVIATED)
        return Values.of_sets(self._cases.form, profiles.form[given], self.meant[profiles.word[given]])

    def linked(self, x: Ints, y: Ints) -> Floats:
        """The chance of the link between these forms; 1 for a form with itself, and 0 if there is none."""
        found, at = (x == y).astype(np.float32), np.flatnonzero(x != y)
        place, there = find(self._keys, pack_unordered(x[at], y[at]))
        found[at] = self._chances[place] * there
        return np.asarray(found)

    def fullest(self, tally: Tally) -> Ints:
        """Each side's commonest form among those that say most: "Richard Jones" before "R. Jones"."""
        return tally.best(self._level[tally.value] * 1e7 + tally.weight.astype(np.float64)) - 1

    def chance(self, pairs: Pairs) -> Floats:
        """By the links between the sides' fullest forms, as the name model joins clusters."""
        tally, a, b = pairs.tally(self.forms), pairs.a, pairs.b
        lead = self.fullest(tally)
        full = np.flatnonzero(self._level[tally.value] == self._level[lead + 1][tally.side])
        full = full[np.lexsort((-tally.weight[full], tally.side[full]))]
        size = np.bincount(tally.side[full], minlength=len(lead))
        start, size = np.cumsum(size) - size, size.clip(max=_FORMS_COMPARED)
        pair, turn = spread(np.zeros(len(a), np.int64), size[a] * size[b])
        across, down = np.divmod(turn, size[b][pair])
        x, y = (tally.value[full[start[side][pair] + at]] - 1 for side, at in ((a, across), (b, down)))
        total = totals(pair, self.linked(x, y), len(a))
        found = mean_chance(total, 1.0 * size[a] * size[b], 1.0 * size[a], 1.0 * size[b])
        # A short form has the chance of its own link, and a pair that was never linked has some too.
        direct = self.linked(lead[a], lead[b])
        unlinked = np.flatnonzero(total == 0)
        direct[unlinked] = self.links.chances(lead[a[unlinked]], lead[b[unlinked]])
        alone = (total == 0) | (lead[a] == lead[b]) | (self._level[lead[a] + 1] != self._level[lead[b] + 1])
        return np.where(alone, np.maximum(direct, found), found)
