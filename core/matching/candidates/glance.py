"""A glance at pairs of forms: how alike they look, from 0 to 1, at a small part of a comparison's cost."""

import numpy as np

from namefold.core.base.array_steps import spread
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.matching.letters.lexicon import measure_where
from namefold.core.matching.letters.signatures import Signatures, bit_for
from namefold.core.matching.letters.skeletons import FINE, skeletons, sounds
from namefold.core.matching.spelling.forenames import COUNTERPARTS, FULL, TWO_NAMES
from namefold.core.matching.spelling.profiles import DETAIL, NAME, Profiles
from namefold.core.matching.spelling.tuning import (
    BITS_OF_A_RARE_WORD,
    BY_CONSONANTS,
    BY_LETTERS,
    BY_RARE_WORDS,
    DESCRIPTION,
    FORENAME_SHARE,
    LENIENCE,
    UNLIKE_FORENAMES,
)


class InitialsTest:
    """A quick test for most of the pairs that the veto on initials would part."""

    def __init__(self, profiles: Profiles) -> None:
        of_forename = np.array(
            [sum({1 << code % 63 for code in codes}) for codes in profiles.forenames.initials]
        )
        bits = of_forename[profiles.forename[profiles.word]]

        def of_forms(wanted: Bools) -> Ints:
            found = np.zeros(profiles.form_count, np.int64)
            np.bitwise_or.at(found, profiles.form[wanted], bits[wanted])
            return found

        # A word that is a forename elsewhere counts wherever it stands, since it may be out of order.
        self._held = of_forms(profiles.forename[profiles.word] > 0)
        self._bare = of_forms(profiles.is_given & (profiles.rank == 1))
        self._listed = of_forms(profiles.is_first & profiles.is_known & (profiles.rank == FULL))

    def clash(self, a: Ints, b: Ints) -> Bools:
        bare_a, bare_b = (self._bare[x] & ~self._held[y] > 0 for x, y in ((a, b), (b, a)))
        first_a, first_b = (
            (self._listed[x] > 0) & (self._listed[x] & self._held[y] == 0) for x, y in ((a, b), (b, a))
        )
        clash: Bools = bare_a & (bare_b | first_b) | bare_b & first_a
        return clash


class Glance:
    """Two plain names, a word or a forename and a surname each, are compared word by word; others whole.

    Middle initials leave a name plain. `fine` has each word with its cheap swaps undone.
    """

    def __init__(self, profiles: Profiles, fine: list[str]) -> None:
        self._profiles, self._fine = profiles, np.array(fine, object)
        self._middles = profiles.total(profiles.is_given & ~profiles.is_first & (profiles.rank == 1))
        self._plain = profiles.size - self._middles == 1 + profiles.personal * (profiles.name_size > 1)
        self._length = np.fromiter(map(len, fine), np.float32, len(fine)).clip(1)
        self._of_words = [
            Signatures.of_texts(texts) for texts in (fine, profiles.lexicon.consonants.tolist())
        ]

        # A forename counts as the name that it stands for.
        standard = skeletons(profiles.forenames.standard, profiles.usual_costs, FINE)
        of_forenames = [Signatures.of_texts(texts) for texts in (standard, sounds(standard)[1])]
        self._of_forenames = of_forenames[0]
        self._forename = profiles.forename[profiles.first]
        self._open = (profiles.first == 0) | profiles.forenames.is_vague[self._forename]

        entry = np.flatnonzero(
            (profiles.part <= DETAIL) & ~profiles.minor[profiles.word] & (profiles.rank > 1)
        )
        word, known = profiles.word[entry], profiles.is_known[entry]
        self._of_names = [
            Signatures.gathered(
                np.where(known, forenames.bits[:, profiles.forename[word]], words.bits[:, word]),
                profiles.form[entry],
                profiles.form_count,
            )
            for words, forenames in zip(self._of_words, of_forenames, strict=True)
        ]
        share = profiles.weight * np.where(profiles.part == NAME, 1, DESCRIPTION)
        entry, nth = spread(np.zeros(len(share), np.int64), np.rint(share * BITS_OF_A_RARE_WORD).astype(int))
        bits = bit_for(profiles.gist[profiles.word[entry]] >> 8 * nth)
        self._of_rare_words = Signatures.gathered(bits, profiles.form[entry], profiles.form_count)

    def rough(self, a: Ints, b: Ints) -> Floats:
        """By the pairs of letters and of consonants that they share, and by their rare words."""
        found, plain = np.empty(len(a), np.float32), self._both_plain(a, b)
        x, y = a[~plain], b[~plain]
        letters, consonants, words = (
            one.overlap(x, y, LENIENCE) for one in (*self._of_names, self._of_rare_words)
        )
        found[~plain] = np.maximum(
            BY_LETTERS * letters + BY_CONSONANTS * consonants,
            BY_RARE_WORDS[0] * letters + BY_RARE_WORDS[1] * words,
        ).clip(0, 1)
        a, b = a[plain], b[plain]
        x, y = self._profiles.last[a], self._profiles.last[b]
        letters, consonants = (one.overlap(x, y) for one in self._of_words)
        found[plain] = BY_LETTERS * letters + BY_CONSONANTS * consonants - self._misfit(a, b)
        return found

    def closer(self, a: Ints, b: Ints, rough: Floats) -> Floats:
        """The rough scores, bettered by counting the edits between plain names."""
        found, plain = rough.copy(), np.flatnonzero(self._both_plain(a, b))
        clash = self._clash(a[plain], b[plain])
        found[plain[clash]] = 0
        plain = plain[~clash]
        a, b = a[plain], b[plain]
        x, y = self._profiles.last[a], self._profiles.last[b]
        edited = measure_where(x != y, self._fine, x, y) / np.maximum(self._length[x], self._length[y])
        found[plain] = (rough[plain] + 1 - edited - self._misfit(a, b)) / 2
        return found

    def _both_plain(self, a: Ints, b: Ints) -> Bools:
        both: Bools = self._plain[a] & self._plain[b]
        return both

    def _clash(self, a: Ints, b: Ints) -> Bools:
        """Whether a veto would part their forenames: an initial that does not fit, or two unlike names."""
        forenames, x, y = self._profiles.forenames, self._forename[a], self._forename[b]
        at = np.flatnonzero((x != y) & (x > 0) & (y > 0) & (self._middles[a] + self._middles[b] == 0))
        x, y = x[at], y[at]
        relation = forenames.relation(x, y)
        initial = np.minimum(forenames.rank[x], forenames.rank[y]) == 1
        first = self._profiles.first
        as_written = self._of_words[0].overlap(first[a[at]], first[b[at]], 1)
        unlike = np.maximum(self._of_forenames.overlap(x, y, 1), as_written) < UNLIKE_FORENAMES
        clash = np.zeros(len(a), bool)
        clash[at] = initial & (relation < COUNTERPARTS) | unlike & (relation == TWO_NAMES)
        return clash

    def _misfit(self, a: Ints, b: Ints) -> Floats:
        unlike = 1 - self._of_forenames.overlap(self._forename[a], self._forename[b], 1)
        misfit: Floats = FORENAME_SHARE * unlike * ~(self._open[a] | self._open[b])
        return misfit
