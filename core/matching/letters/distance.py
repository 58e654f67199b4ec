"""The weighted edit distance: for one pair with its steps, and for many pairs at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from namefold.core.base.arrays import Floats, Ints
from namefold.core.base.progress import still_working
from namefold.core.matching.letters.costs import LONGEST_RUN, ORDINARY_COST, WORD_END, CostTable

_PAIRS_AT_ONCE = 4096  # keeps the working arrays in the processor's cache


@dataclass(frozen=True)
class LetterStep:
    """Letters of one text and those that stand for them in the other. Either side may be empty."""

    a: str
    b: str
    cost: float


def distance(a: str, b: str, costs: CostTable) -> float:
    """The cheapest way to turn one folded text into the other."""
    return sum(step.cost for step in align(a, b, costs))


def align(a: str, b: str, costs: CostTable) -> list[LetterStep]:
    """The steps of the cheapest way, in order, letters that stay the same included."""
    runs_a, runs_b = _runs_by_end(a, costs), _runs_by_end(b, costs)
    best = {(0, 0): (0.0, 0, 0, 0.0)}

    def last_steps(i: int, j: int) -> Iterator[tuple[int, int, float]]:
        if i and j:
            yield 1, 1, costs.cost(a[i - 1], b[j - 1])
        if i:
            yield 1, 0, _drop_cost(a, i, costs)
        if j:
            yield 0, 1, _drop_cost(b, j, costs)
        if i > 1 and j > 1 and a[i - 1] == b[j - 2] and a[i - 2] == b[j - 1]:
            yield 2, 2, costs.exchange
        for length_a, run_a in runs_a[i]:
            for length_b, run_b in runs_b[j]:
                if (run_a, run_b) in costs.listed:
                    yield length_a, length_b, costs.listed[run_a, run_b]

    for i in range(len(a) + 1):
        for j in range(0 if i else 1, len(b) + 1):
            best[i, j] = min((best[i - m, j - n][0] + cost, m, n, cost) for m, n, cost in last_steps(i, j))
    steps = []
    i, j = len(a), len(b)
    while i or j:
        _, m, n, cost = best[i, j]
        steps.append(LetterStep(a[i - m : i], b[j - n : j], cost))
        i, j = i - m, j - n
    return steps[::-1]


def _drop_cost(text: str, end: int, costs: CostTable) -> float:
    cost = costs.cost(text[end - 1], "")
    return min(cost, costs.doubled) if end > 1 and text[end - 2] == text[end - 1] else cost


def _runs_by_end(text: str, costs: CostTable) -> list[list[tuple[int, str]]]:
    """For each position, the length and name of each listed run that ends there, and the empty run."""
    known = _lookup(costs).runs
    found = []
    for end in range(len(text) + 1):
        endings = ("", WORD_END) if text[end : end + 1] in ("", " ") else ("",)
        runs = [(n, text[end - n : end] + e) for n in range(1, min(end, LONGEST_RUN) + 1) for e in endings]
        found.append([(0, ""), *(run for run in runs if run[1] in known)])
    return found


class _Lookup:
    """A cost table as arrays.

    Each listed run has two numbers: an even one inside a word, and the next at its end. 0 and 1 stand for
    any other run, 2 and 3 for any other single letter. `swap` and `drop` are indexed by those numbers.
    """

    def __init__(self, costs: CostTable) -> None:
        self.runs = {run for run, _ in costs.listed} - {""}
        bare = sorted({run.removesuffix(WORD_END) for run in self.runs})
        number = {run: 2 * index for index, run in enumerate(bare, 2)}
        self.size = 2 * len(bare) + 4
        single = np.repeat([False, True, *(len(run) == 1 for run in bare)], 2)
        self.drop = np.where(single, ORDINARY_COST, np.inf).astype(np.float32)
        self.swap = np.maximum.outer(self.drop, self.drop)

        def span(run: str) -> slice:
            start = number[run.removesuffix(WORD_END)]
            return slice(start + run.endswith(WORD_END), start + 2)

        # A rule for the end of a word only ever lowers the cost, so those come last.
        for (a, b), cost in sorted(costs.listed.items(), key=lambda item: WORD_END in "".join(item[0])):
            if a:
                cells = self.swap[span(a), span(b)] if b else self.drop[span(a)]
                cells[...] = np.minimum(cells, cost) if WORD_END in a + b else cost
        lengths = {(len(a.removesuffix(WORD_END)), len(b.removesuffix(WORD_END))) for a, b in costs.listed}
        self.shapes = sorted(shape for shape in lengths if min(shape) and shape != (1, 1))
        self.longest = max(map(len, bare), default=1)

        # A run is read as a number in base len(alphabet) + 1, then looked up among those listed.
        alphabet = sorted(set("".join(bare)))
        self.base = len(alphabet) + 1
        self.digit = np.zeros(max(map(ord, alphabet), default=0) + 2, np.int64)
        self.digit[[ord(letter) for letter in alphabet]] = range(1, self.base)
        values = {sum(int(self.digit[ord(c)]) * self.base**k for k, c in enumerate(r[::-1])): r for r in bare}
        self.values = np.array([*sorted(values), self.base**LONGEST_RUN])
        self.numbers = np.array([*(number[values[value]] for value in sorted(values)), 0], np.int32)

    def number_runs(self, letters: Ints) -> list[Ints]:
        """For each length from 1, the number of the run that ends at each letter."""
        digits = self.digit[np.minimum(letters, len(self.digit) - 1)]
        at_end = np.append((letters[1:] == 0) | (letters[1:] == ord(" ")), True)
        ends, values = np.arange(len(letters)), np.zeros(len(letters), np.int64)
        numbered = []
        for back in range(self.longest):
            still_working()
            earlier = digits[np.maximum(ends - back, 0)]
            ends, values = ends[earlier > 0], (values + earlier * self.base**back)[earlier > 0]
            numbers = np.zeros(len(letters), np.int32)
            numbers[ends] = self._numbers_of(values)
            numbered.append((numbers if back else np.maximum(numbers, 2)) + at_end)
        return numbered

    def _numbers_of(self, values: Ints) -> Ints:
        if len(values) > 1000 and (top := int(values.max())) < 1 << 22:
            table = np.zeros(top + 1, np.int32)
            table[self.values[self.values <= top]] = self.numbers[self.values <= top]
            return table[values]
        at = np.searchsorted(self.values, values)
        return np.where(self.values[at] == values, self.numbers[at], 0)


_lookup = lru_cache(maxsize=8)(_Lookup)


def letter_codes(texts: Sequence[str]) -> tuple[Ints, Ints, Ints]:
    """The texts' code points end to end, with a 0 around each text; and each one's start and length."""
    joined = "\0".join(["", *texts, ""])
    letters = np.frombuffer(joined.encode("utf-32-le", "surrogatepass"), np.int32)
    bounds = np.flatnonzero(letters == 0)
    return letters, bounds[:-1] + 1, np.diff(bounds) - 1


class Distances:
    """Words made ready for measuring many pairs among them at once. Agrees with `distance`."""

    def __init__(self, words: Sequence[str], costs: CostTable) -> None:
        self._exchange = np.float32(costs.exchange)
        self._lookup = _lookup(costs)
        self._letters, self._start, self.length = letter_codes(words)
        self._runs = self._lookup.number_runs(self._letters)
        self._drops = [self._lookup.drop[runs] for runs in self._runs]
        doubled = np.flatnonzero(self._letters[1:] == self._letters[:-1]) + 1
        self._drops[0][doubled] = np.minimum(self._drops[0][doubled], costs.doubled)
        self._tied = np.zeros(len(self._letters), bool)  # Whether a letter is in a run with the one before.
        self._tied[doubled] = self._letters[doubled] > 0
        for back, runs in enumerate(self._runs[1:], 1):
            for step in range(back):
                self._tied[: len(runs) - step] |= runs[step:] > 1

    def between(self, a: Ints, b: Ints, shared: tuple[Ints, Ints] | None = None) -> Floats:
        """The distance from word a[i] to word b[i], for every i.

        `shared` counts letters that both start with, and others that both end with. These are passed over,
        but for any in a listed run with the rest.
        """
        longer = self.length[a] > self.length[b]
        a, b = np.where(longer, b, a), np.where(longer, a, b)
        start = np.array([self._start[a], self._start[b]])
        stop = start + np.array([self.length[a], self.length[b]])
        if shared:
            start, stop = self._untied(start + shared[0], -1), self._untied(stop - shared[1], 1)
        length = stop - start
        order = np.argsort(length[1] * 1024 + length[0])
        found = np.empty(len(a), np.float32)
        for first in range(0, len(a), _PAIRS_AT_ONCE):
            still_working()
            batch = order[first : first + _PAIRS_AT_ONCE]
            found[batch] = self._fill_table(start[:, batch], length[:, batch])
        return found

    def _untied(self, cuts: Ints, step: int) -> Ints:
        """Move each pair of cuts on until neither divides a run."""
        while (tied := self._tied[cuts].any(axis=0)).any():
            cuts = cuts + step * tied
        return cuts

    def _fill_table(self, start: Ints, length: Ints) -> Floats:
        """The usual table of prefix distances, a row at a time, with the pairs along the last axis."""
        at_a, at_b = (
            first + np.minimum(np.arange(count.max())[:, None], count)
            for first, count in zip(start, length, strict=True)
        )
        letters_a, letters_b = self._letters[at_a], self._letters[at_b]
        runs_a = [runs[at_a] * self._lookup.size for runs in self._runs]
        runs_b = [runs[at_b] for runs in self._runs]
        drops_a, drops_b = self._drops_by_end(at_a), self._drops_by_end(at_b)
        swap = self._lookup.swap.ravel()
        table = np.full((len(at_a) + 1, len(at_b) + 1, start.shape[1]), np.inf, np.float32)
        table[0, 0] = 0
        same = np.zeros(letters_b.shape, bool)
        for i, row in enumerate(table):
            if i:
                same, same_before = letters_b == letters_a[i - 1], same
                row[1:] = table[i - 1, :-1] + swap.take(runs_b[0] + runs_a[0][i - 1]) * ~same
                for m, drop in drops_a[i]:
                    np.minimum(row, table[i - m] + drop, out=row)
                j, pair = np.nonzero(same[:-1] & same_before[1:])
                row[j + 2, pair] = np.minimum(row[j + 2, pair], table[i - 2, j, pair] + self._exchange)
                for m, n in self._lookup.shapes:
                    if m <= i and n <= len(at_b):
                        # Few letters end a long run, so those pairs are picked out.
                        pairs = (
                            np.flatnonzero(runs_a[m - 1][i - 1] >= 2 * self._lookup.size)
                            if m > 1
                            else slice(None)
                        )
                        step = swap.take(runs_b[n - 1][n - 1 :, pairs] + runs_a[m - 1][i - 1, pairs])
                        row[n:, pairs] = np.minimum(row[n:, pairs], table[i - m][:-n, pairs] + step)
            for end in range(1, len(row)):
                for n, drop in drops_b[end]:
                    np.minimum(row[end], row[end - n] + drop, out=row[end])
        return np.asarray(table[length[0], length[1], np.arange(start.shape[1])])

    def _drops_by_end(self, at: Ints) -> list[list[tuple[int, Floats]]]:
        """For each prefix length, the lengths that some word may drop there, and at what cost."""
        found: list[list[tuple[int, Floats]]] = [[] for _ in range(len(at) + 1)]
        for length, drops in enumerate(self._drops, 1):
            costs = drops[at]
            for end in np.flatnonzero(np.isfinite(costs).any(axis=1)).tolist():
                if length <= end + 1:
                    found[end + 1].append((length, costs[end]))
        return found
