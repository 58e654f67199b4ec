"""Many sets of mentions at once: the sides of possible questions."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, vstack

from namefold.core.base.array_steps import run_starts
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.base.progress import still_working
from namefold.core.review.state import State

_ROWS_COUNT = 0.25
"""A spelling weighs as its rows to this power: a mistake in a rare spelling is still a mistake."""
_ROWS_OF_PEOPLE = 0.7
"""Where evidence parts the bearers of one spelling, a side weighs as all its rows to this power."""


def holding(owner: Ints, held: Ints, shape: tuple[int, int]) -> csr_array:
    """A matrix that counts each (owner, held)."""
    return csr_array((np.ones(len(owner), np.float32), (owner, held)), shape)


def dots(left: csr_array, right: csr_array, a: Ints, b: Ints) -> Floats:
    """The product of row a of `left` and row b of `right`, for each pair."""
    still_working()
    left.sort_indices()
    right.sort_indices()
    found: Floats = left[a].multiply(right[b]).sum(axis=1)
    return found


class SideTable:
    """`matrix` has a row a side and a column a mention. No side is empty; sides may overlap."""

    def __init__(self, state: State, matrix: csr_array) -> None:
        self.state, self.matrix = state, matrix

    @classmethod
    def of_groups(cls, state: State) -> "SideTable":
        group = state.groups.of_mention
        return cls(state, holding(group, np.arange(len(group)), (len(state.groups), len(group))))

    @classmethod
    def of(cls, state: State, sets: Sequence[Ints]) -> "SideTable":
        owner = np.repeat(np.arange(len(sets)), [len(each) for each in sets])
        held = np.concatenate([np.zeros(0, np.int64), *sets])
        return cls(state, holding(owner, held, (len(sets), len(state.catalogue.mentions))))

    def __len__(self) -> int:
        return len(self.matrix.indptr) - 1

    def then(self, *others: "SideTable") -> "SideTable":
        return SideTable(self.state, vstack([self.matrix, *(each.matrix for each in others)], format="csr"))

    def rests(self, group: Ints) -> "SideTable":
        """What each of these leaves of its group."""
        return SideTable(self.state, SideTable.of_groups(self.state).matrix[group] - self.matrix)

    def mentions(self, side: int) -> Ints:
        return np.sort(self.matrix.indices[self.matrix.indptr[side] : self.matrix.indptr[side + 1]])

    def has(self, mention: int) -> Bools:
        """Which sides hold a mention."""
        found = np.zeros(len(self), bool)
        found[self._owner[self.matrix.indices == mention]] = True
        return found

    def by(self, value: Ints, count: int) -> csr_array:
        """How many of each side's mentions have each value. `value` has an entry a mention."""
        return holding(self._owner, value[self.matrix.indices], (len(self), count))

    def total(self, value: Floats | Ints | Bools) -> Floats:
        return np.bincount(self._owner, value[self.matrix.indices], len(self)).astype(float)

    @cached_property
    def _owner(self) -> Ints:
        return np.repeat(np.arange(len(self)), self.rows)

    @cached_property
    def rows(self) -> Ints:
        rows: Ints = np.diff(self.matrix.indptr)
        return rows

    @cached_property
    def spellings(self) -> csr_array:
        """What each spelling weighs in each side."""
        mentions = self.state.catalogue.mentions
        return self.by(mentions.spelling, len(mentions.spellings)).power(_ROWS_COUNT)

    @cached_property
    def size(self) -> Floats:
        size: Floats = self.rows**_ROWS_OF_PEOPLE if self.state.judge.weighs else self.spellings.sum(axis=1)
        return size

    @cached_property
    def forms(self) -> csr_array:
        """1 for each form that a side has."""
        names = self.state.names
        return self.by(names.form[self.state.catalogue.mentions.spelling], len(names.forms)).sign()

    @cached_property
    def link_matrix(self) -> csr_array:
        """The links' chances, both ways, with each form certain to be itself."""
        links, each = self.state.links, np.arange(len(self.state.names.forms))
        ends = np.r_[links.a, links.b, each], np.r_[links.b, links.a, each]
        chance = np.r_[links.chance, links.chance, np.ones(len(each), np.float32)]
        return csr_array((chance, ends), (len(each), len(each)))

    @cached_property
    def reach(self) -> csr_array:
        """The sum of the chances from each side's forms to every form."""
        return self.forms @ self.link_matrix

    @cached_property
    def typical(self) -> Ints:
        """A mention of each side's commonest and most central spelling, from the middle of its years."""
        names, catalogue = self.state.names, self.state.catalogue
        if not len(self):
            return np.zeros(0, np.int64)
        side = np.repeat(np.arange(len(self)), np.diff(self.spellings.indptr))
        spelling, weight = self.spellings.indices, self.spellings.data
        of_form = holding(np.arange(len(names.form)), names.form, (len(names.form), len(names.forms)))
        central = self.spellings @ of_form @ self.link_matrix
        central.sort_indices()
        score = np.round(central[side, names.form[spelling]] * weight**2, 3)
        order = np.lexsort((-names.merit[spelling], -score, self.state.judge.bare_initials[spelling], side))
        best = spelling[order[run_starts(side[order])]]
        spelled = catalogue.mentions.spelling[self.matrix.indices] == best[self._owner]
        owner, mention = self._owner[spelled], self.matrix.indices[spelled]
        order = np.lexsort((catalogue.ids[mention], catalogue.mentions.year[mention], owner))
        counts = np.bincount(owner, minlength=len(self))
        typical: Ints = mention[order[np.cumsum(counts) - 1 - counts // 2]]
        return typical
