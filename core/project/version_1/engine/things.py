"""Comparing places, organisations and other text, word by word. Rare words weigh more than common ones."""

from collections.abc import Iterator

import numpy as np

from namefold.core.base.array_steps import cheapest, distinct, find, join, numbered, pack, spread, unpack
from namefold.core.base.arrays import Floats, Ints
from namefold.core.matching.letters.costs import CostTable
from namefold.core.project.version_1.engine.lexicon import Lexicon, pair_budget
from namefold.core.project.version_1.engine.parsing import Names
from namefold.core.project.version_1.engine.prescreen import pairs_sharing
from namefold.core.project.version_1.engine.scores import Qualifiers, Scores

_OTHER_SPACING = 0.05
_OTHER_ORDER = 0.4
_EXTRA_WORDS = 1.6  # times their share of the longer name's weight
_MOST_UNMATCHED = 4
_LONGEST_UNSPACED = 80
_WORDS_FILED = 5
_CONTEXT = 0.3


class ThingScorer:
    def __init__(self, names: Names, costs: CostTable) -> None:
        forms, words = names.forms, names.words
        self._minor_cost = names.preset.minor_word
        self._qualifiers = Qualifiers(forms)
        word, vocabulary = numbered(word for form in forms for word in form.words)
        lengths = np.array([len(form.words) for form in forms], np.int64)
        # Each form's words, as packed (form, word), sorted, once each.
        self._entries = distinct(pack(np.repeat(np.arange(len(forms)), lengths), word))
        self._form, self._word = unpack(self._entries)
        self._size = np.bincount(self._form, minlength=len(forms))
        self._start = np.cumsum(self._size) - self._size

        negations = tuple(words.singles("negations"))
        negated = [word for word in vocabulary if word.startswith(negations) and len(word) > 5]
        opposites = [
            (word, word.removeprefix(no)) for word in negated for no in negations if word.startswith(no)
        ]
        self._words = Lexicon(vocabulary, costs, opposites)
        minor = words.singles("minor")
        self._minor = np.array([word in minor for word in vocabulary], bool)
        self._spread = np.bincount(self._word, minlength=len(vocabulary))
        self._weight = np.log1p(len(forms) / np.maximum(self._spread, 1)) * ~self._minor
        self._total = np.bincount(self._form, self._weight[self._word], len(forms))
        self._context = self._total + np.log1p(len(forms)) * np.array([len(form.marks) for form in forms])

        texts = ("".join(form.words) for form in forms)
        self._unspaced, unspaced = numbered(
            (text if len(text) <= _LONGEST_UNSPACED else "" for text in texts), ""
        )
        self._wholes = Lexicon(unspaced, costs, opposites)
        major = np.bincount(self._form, ~self._minor[self._word], len(forms)).astype(np.int64)
        self.fullness = major + self._qualifiers.detail_count
        self.standing = np.zeros(len(forms), np.int64)
        self.vague = self.spelled_out = np.zeros(len(forms), bool)

    def candidates(self) -> Iterator[Ints]:
        marks = self._qualifiers.marks
        form = np.flatnonzero(self._unspaced)
        yield from self._wholes.near_pairs(form, self._unspaced[form], marks[form])

        # Forms that share one of their rarest words, a misspelt word counting as its commoner neighbour too.
        form, word = unpack(
            distinct(np.append(self._entries, pack(self._form, self._usual_words()[self._word])))
        )
        shared = np.bincount(word)
        form, word = form[shared[word] > 1], word[shared[word] > 1]
        order = np.lexsort((shared[word], self._minor[word], form))
        form, word = form[order], word[order]
        rarest = np.arange(len(form)) - np.searchsorted(form, form) < _WORDS_FILED
        most = pair_budget(len(marks)) * 4 * len(marks) // max(len(self._entries), 4 * len(marks), 1)
        yield pairs_sharing(word[rarest], form[rarest], marks[form[rarest]], most)

    def _usual_words(self) -> Ints:
        """For each word, the commonest word that is one slip away, or itself."""
        usual = np.arange(len(self._spread))
        a, b = unpack(next(self._words.near_pairs(usual, usual, np.zeros_like(usual))))
        near = self._words.cost(a, b) < 1
        a, b = np.concatenate([a[near], b[near], usual]), np.concatenate([b[near], a[near], usual])
        return b[cheapest(a, b / len(usual) - self._spread[b])]

    def score(self, a: Ints, b: Ints) -> Scores:
        scores = self._qualifiers.score(a, b)
        scores.slip[np.minimum(self._size[a], self._size[b]) == 0] = np.inf
        at = np.flatnonzero(np.isfinite(scores.slip))
        a, b = a[at], b[at]
        by_word = self._score_words(a, b)
        x, y = self._unspaced[a], self._unspaced[b]
        by_word.slip[(by_word.slip + by_word.gap == 0) & (x != y)] = _OTHER_ORDER
        respaced = np.flatnonzero((x > 0) & (y > 0) & ((self._size[a] != self._size[b]) | (x == y)))
        whole = self._wholes.cost(x[respaced], y[respaced]) + _OTHER_SPACING
        better = whole < (by_word.slip + by_word.gap)[respaced]
        for part, instead in zip(by_word, Scores.of(whole[better]), strict=True):
            part[respaced[better]] = instead
        scores.add(at, by_word)
        return scores

    def _score_words(self, a: Ints, b: Ints) -> Scores:
        """Match each word with itself or, failing that, with a near spelling. The rest are extra."""
        (pair_a, word_a), (pair_b, word_b) = self._unmatched(a, b), self._unmatched(b, a)
        hopeless = (
            np.maximum(*(np.bincount(pair, minlength=len(a)) for pair in (pair_a, pair_b))) > _MOST_UNMATCHED
        )
        pair_a, word_a = pair_a[~hopeless[pair_a]], word_a[~hopeless[pair_a]]
        i, j = join(pair_a, pair_b)
        cost = self._words.cost(word_a[i], word_b[j])
        i, j, cost = i[cost < 1], j[cost < 1], cost[cost < 1]
        best = cheapest(i, cost)
        best = best[cheapest(j[best], cost[best])]
        i, j, pair = i[best], j[best], pair_a[i[best]]
        # A slip in one word matters less when other words agree.
        weight = np.minimum(self._weight[word_a[i]], self._weight[word_b[j]])
        share = np.clip(
            weight / np.maximum(np.minimum(self._context[a], self._context[b])[pair], 1e-6), 0.3, 1
        )
        slip = np.bincount(pair, cost[best] * share**_CONTEXT, len(a)).astype(np.float32)

        extra_a, minor_a = self._extra(a, np.delete(pair_a, i), np.delete(word_a, i))
        extra_b, minor_b = self._extra(b, np.delete(pair_b, j), np.delete(word_b, j))
        slip += self._minor_cost * (minor_a + minor_b)
        nothing_shared = (np.bincount(np.delete(pair_a, i), minlength=len(a)) == self._size[a]) | (
            (self._total[a] == 0) | (self._total[b] == 0)
        ) & (minor_a + minor_b + extra_a + extra_b > 0)
        slip[hopeless | nothing_shared] = np.inf
        return Scores(slip, (_EXTRA_WORDS * (extra_a + extra_b)).astype(np.float32), extra_b > 0, extra_a > 0)

    def _unmatched(self, a: Ints, b: Ints) -> tuple[Ints, Ints]:
        """The words of each a that its b lacks, and which pair each is from."""
        pair, at = spread(self._start[a], self._size[a])
        lacking = ~find(self._entries, pack(b[pair], self._word[at]))[1]
        return pair[lacking], self._word[at[lacking]]

    def _extra(self, form: Ints, pair: Ints, word: Ints) -> tuple[Floats, Ints]:
        """The share of each form's weight that is in these words, and how many of them are minor."""
        weight = np.bincount(pair, self._weight[word], len(form))
        return weight / np.maximum(self._context[form], 1e-6), np.bincount(pair, self._minor[word], len(form))
