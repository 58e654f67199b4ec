"""Comparing personal names: forename with forename, surname with surname."""

from collections.abc import Iterator, Sequence

import numpy as np

from namefold.core.base.array_steps import numbered, spread
from namefold.core.base.arrays import Bools, Ints
from namefold.core.matching.letters.costs import CostTable
from namefold.core.project.version_1.engine.forenames import FULL, Forenames, gendered_pairs
from namefold.core.project.version_1.engine.forms import FEMALE, Form
from namefold.core.project.version_1.engine.lexicon import Lexicon, pair_budget
from namefold.core.project.version_1.engine.parsing import Names
from namefold.core.project.version_1.engine.prescreen import hashes, pairs_one_edit_apart, pairs_sharing
from namefold.core.project.version_1.engine.scores import Qualifiers, Scores

_HOPELESS = 1.2
_OTHER_PARTICLE = 0.25
_OTHER_SPACING = 0.1
_OTHER_TITLE = 0.02
_MISSING_MIDDLE = 0.15
_MISSING_LAST_NAME = 0.5
_WITH_MIDDLE = 0.75  # A middle name that agrees makes a slip elsewhere matter less.
# Until then, a second forename or "junior" was there to tell relatives apart, and was seldom left out.
_MODERN_TIMES = 1800
_TELLS_APART = 0.7
_WITHOUT_FORENAME = 1.3  # An initial, or no forename, leaves the surname to carry all the weight.


class PersonScorer:
    def __init__(self, names: Names, costs: CostTable) -> None:
        forms, preset, words = names.forms, names.preset, names.words
        self._historic = (names.first_year < _MODERN_TIMES) | preset.historic
        self._qualifiers = Qualifiers(forms)
        self._surname, surnames = numbered((form.words[-1] if form.words else "" for form in forms), "")
        self._surnames = Lexicon(
            surnames, costs, gendered_pairs(surnames, words.endings["gendered_surnames"])
        )
        self._particle = numbered((form.particle for form in forms), "")[0]

        given, distinct = numbered(form.words[:-1] for form in forms)
        # The first forename, the second, and all the others as one.
        padded = ((*run, "", "") for run in distinct)
        slots = (word for run in padded for word in (run[0], run[1], "".join(run[2:])))
        numbers, forenames = numbered(slots, "")
        self._first, self._second, self._third = numbers.reshape(-1, 3)[given].T.copy()
        self._forenames = Forenames(forenames, preset.name, costs, words.endings["gendered_forenames"])

        title = np.array([form.sex for form in forms], np.int64)
        self._sex = np.where(title > 0, title, self._forenames.sex[self._first])
        self._unspaced = self._number_unspaced(forms)
        self._count = names.count
        self._whole, self._start = self._hash_starts()
        rank = self._forenames.rank
        self.fullness = (
            rank[self._first] + rank[self._second] + rank[self._third] + self._qualifiers.detail_count
        )
        self.standing = 2 * (self._sex > 0) + self._forenames.recognised[self._first]
        self.spelled_out = rank[self._first] == FULL
        self.vague = (self._first > 0) & (self._forenames.lexicon.length[self._first] == 1)

    def candidates(self) -> Iterator[Ints]:
        # Initials alone, such as "T. C.", are linked to nothing.
        named = np.flatnonzero(self._surnames.length[self._surname] > 1)
        marks = self._qualifiers.marks
        initials = self._forenames.initials
        count = np.array(list(map(len, initials)))
        owner, at = spread((np.cumsum(count) - count)[self._first[named]], count[self._first[named]])
        form, initial = named[owner], np.array([letter for letters in initials for letter in letters])[at]
        yield from self._surnames.near_pairs(form, self._surname[form], marks[form] << 21 | initial)

        most = pair_budget(len(named))
        form = named[self.spelled_out[named]]
        block = hashes(self._surnames.fine)[self._surname[form]] + marks[form]
        yield pairs_one_edit_apart(self._forenames.lexicon.fine, form, self._first[form], block, most)
        form = np.flatnonzero(self._unspaced)
        yield pairs_sharing(self._unspaced[form], form, marks[form], most)
        longer = np.flatnonzero(self._start)
        form = np.flatnonzero(np.isin(self._whole, self._start[longer]))
        keys, form = np.append(self._whole[form], self._start[longer]), np.append(form, longer)
        yield pairs_sharing(keys, form, marks[form], most)

    def score(self, a: Ints, b: Ints) -> Scores:
        scores = self._qualifiers.score(a, b)
        slip = scores.slip
        slip[self._sex[a] * self._sex[b] == 2] = np.inf
        slip[np.minimum(*(self._surnames.length[self._surname[side]] for side in (a, b))) < 2] = np.inf
        respaced = (self._unspaced[a] == self._unspaced[b]) & (self._unspaced[a] > 0)
        respaced &= (self._surname[a] != self._surname[b]) | (self._first[a] != self._first[b])
        slip[respaced] += _OTHER_SPACING

        a_cut, b_cut = self._is_start(a, b), self._is_start(b, a)
        scores.add(
            slice(None), Scores(np.zeros_like(slip), _MISSING_LAST_NAME * (a_cut | b_cut), a_cut, b_cut)
        )

        at = np.flatnonzero(np.isfinite(slip) & ~(respaced | a_cut | b_cut))
        scores.add(at, self._forenames.score(self._first[a[at]], self._first[b[at]]))
        slip[slip > _HOPELESS] = np.inf
        at = at[np.isfinite(slip[at])]
        with_middle = at[self._second[a[at]] + self._second[b[at]] > 0]
        scores.add(with_middle, self._score_middles(a[with_middle], b[with_middle]))
        at = at[np.isfinite(slip[at])]
        a, b = a[at], b[at]
        length = self._forenames.lexicon.length
        weight = np.where(
            np.minimum(length[self._first[a]], length[self._first[b]]) < 2, _WITHOUT_FORENAME, 1
        )
        slip[at] += weight * self._surnames.cost(self._surname[a], self._surname[b])
        slip[at] += _OTHER_PARTICLE * (self._particle[a] != self._particle[b])
        slip[at] += _OTHER_TITLE * (self._sex[a] != self._sex[b])
        slip[at] *= np.where(
            np.minimum(length[self._second[a]], length[self._second[b]]) > 1, _WITH_MIDDLE, 1
        )
        slots = (self._second, self._third, self._qualifiers.generation)
        one_lacks = np.logical_or.reduce([(slot[a] > 0) != (slot[b] > 0) for slot in slots])
        scores.gap[at] += _TELLS_APART * (one_lacks & (self._historic[a] | self._historic[b]))
        return scores

    def _hash_starts(self) -> tuple[Ints, Ints]:
        """A hash of each form's words, and of all but its last, to take "Ana Ruiz" to "Ana Ruiz Vega".

        The second is 0 if it would end in a modern man's forename: "James Thomas" is a whole name.
        """
        given, surname = hashes(self._forenames.lexicon.fine), hashes(self._surnames.fine)[self._surname]
        first, second, third = given[self._first], given[self._second], given[self._third]
        whole = first + np.where(self._second > 0, 3 * second + 5 * surname, 3 * surname)
        whole[(self._first == 0) | (self._third > 0) | (self._particle > 0)] = -1
        last = np.where(self._third > 0, self._third, self._second)
        whole_name = (
            self._forenames.recognised[last] & (self._forenames.sex[last] != FEMALE) & ~self._historic
        )
        return whole, np.where(
            (self._forenames.rank[last] < FULL) | whole_name, 0, first + 3 * second + 5 * third
        )

    def _is_start(self, a: Ints, b: Ints) -> Bools:
        """A name far commoner than the longer one is a name in its own right."""
        return np.equal(self._whole[a], self._start[b]) & (self._count[a] <= 3 * self._count[b])

    def _score_middles(self, a: Ints, b: Ints) -> Scores:
        """Middle names match in order. A lone one may match either of two."""
        second_a, second_b, third_a, third_b = (
            self._second[a],
            self._second[b],
            self._third[a],
            self._third[b],
        )
        best = self._score_in_order((second_a, second_b), (third_a, third_b))
        a_lone, b_lone = third_a == 0, third_b == 0
        shifted = self._score_in_order(
            (np.where(a_lone, 0, second_a), np.where(b_lone, 0, second_b)),
            (np.where(a_lone, second_a, third_a), np.where(b_lone, second_b, third_b)),
        )
        better = shifted.slip < best.slip
        return Scores(*(np.where(better, x, y) for x, y in zip(shifted, best, strict=True)))

    def _score_in_order(self, *slots: tuple[Ints, Ints]) -> Scores:
        scores = Scores.of(np.zeros(len(slots[0][0]), np.float32))
        for x, y in slots:
            both = np.flatnonzero((x > 0) & (y > 0))
            scores.add(both, self._forenames.score(x[both], y[both]))
            scores.a_short[(x == 0) & (y > 0)] = True
            scores.b_short[(x > 0) & (y == 0)] = True
            scores.gap[(x == 0) != (y == 0)] += _MISSING_MIDDLE
        return scores

    def _number_unspaced(self, forms: Sequence[Form]) -> Ints:
        """The same number for "van der Meer" and "Vandermeer"; 0 for forms with no such twin to look for."""

        def unspaced(form: Form) -> str:
            return "".join((*form.words[:-1], form.particle, *form.words[-1:]))

        odd = np.flatnonzero((self._second > 0) | (self._particle > 0) | (self._first == 0))
        texts = (unspaced(forms[at]) for at in odd.tolist() if min(map(len, forms[at].words), default=0) > 1)
        number = {text: at for at, text in enumerate(texts, 1)}
        if not number:
            return np.zeros(len(forms), np.int64)
        numbers = np.array([number.get(unspaced(form), 0) for form in forms], np.int64)
        length = self._forenames.lexicon.length
        return np.where((length[self._first] == 1) | (length[self._second] == 1), 0, numbers)
