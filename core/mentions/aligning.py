"""Which rows and columns of an edited spreadsheet are which of the earlier one.

In doubt a row is left without a partner, since a decision that is listed as lost does less harm than one
that lands on another row. Rows that cannot be told apart are paired in turn only if they are of one kind,
which says that it makes no difference which is which.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel, LCSseq

from namefold.core.base.array_steps import cheapest, distinct, join, numbered, pack, run_starts, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.base.progress import Progress, silent
from namefold.core.mentions.identity import mixed
from namefold.core.mentions.reformatting import same_values
from namefold.core.sheets.sheet import Sheet, plain

NONE = -1
ORDINARY = 0
"""The kind of a row on which nothing hangs that other rows with its names do not share."""
_ALIKE = 0.6
"""The share of their letters that a text and its correction have in common, at least."""

_STAGE = "Comparing the rows"
_CROWD = 40
"""A value that more of the unpaired rows share is no lead."""
_TIE = 0.01
"""Two rows whose likeness differs by less are equally alike."""
_MOVED_BY_HAND = 20
"""Rows out of order in more places than this have been sorted, however long the sheet."""
_LONGEST_STRETCH = 100_000
_ALL_AGAINST_ALL = 4_000_000


@dataclass(frozen=True, eq=False)
class Alignment:
    """For each new column and row, the old one or NONE. `key` is the new column that the rows went by.

    `unchanged` says of each new row whether it reads as its old one did, and `same_value` of each
    cell, for the new columns in which dates or numbers were written anew. `in_doubt` says of each old row
    whether it was left without a partner because it cannot be told from another.
    """

    columns: tuple[int, ...]
    rows: Ints
    unchanged: Bools
    in_doubt: Bools
    key: int | None = None
    same_value: Mapping[int, Bools] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class _Column:
    """A column of both sheets, as numbers of `texts`. The blank is 0."""

    at: int
    old: Ints
    new: Ints
    texts: list[str]
    reformatted: bool = False

    @classmethod
    def of(cls, at: int, old: Sequence[str], new: Sequence[str]) -> "_Column":
        cells = list(dict.fromkeys(chain(old, new)))
        stripped, texts = numbered(map(str.strip, cells), "")
        number = dict(zip(cells, stripped.tolist(), strict=True))
        numbers = np.fromiter(map(number.__getitem__, chain(old, new)), np.int64, len(old) + len(new))
        return cls(at, numbers[: len(old)], numbers[len(old) :], texts)

    def by_value(self) -> "_Column":
        """With one number for a date or a number, however each sheet writes it."""
        if not (values := same_values(self.texts, *self.counts())):
            return self
        return _Column(self.at, values[0][self.old], values[1][self.new], self.texts * 2, reformatted=True)

    def counts(self) -> tuple[Ints, Ints]:
        return np.bincount(self.old, None, len(self.texts)), np.bincount(self.new, None, len(self.texts))

    @cached_property
    def rewritten(self) -> bool:
        """Like a time of saving."""
        return bool(np.minimum(*self.counts()).sum() * 2 < min(len(self.old), len(self.new)))

    @cached_property
    def is_code(self) -> bool:
        """Titles and years may all differ too, but people correct them."""
        sample = self.texts[1 :: len(self.texts) // 500 + 1]
        coded = sum(text.count(" ") < 3 and any(map(str.isdigit, text)) for text in sample)
        years = all(text.isdecimal() and len(text) == 4 and text < "21" for text in sample)
        return coded > 0.9 * len(sample) and not years

    @cached_property
    def is_key(self) -> bool:
        return all((times[1:] <= 1).all() and times[0] * 5 < times.sum() for times in self.counts())

    @cached_property
    def is_counter(self) -> bool:
        if not self.is_key:
            return False
        filled = [self.texts[number] for number in self.new[self.new > 0].tolist()]
        if not all(text.isdecimal() and len(text) < 10 for text in filled):
            return False
        numbers = list(map(int, filled))
        return min(numbers) <= 2 and bool((np.diff(numbers) == 1).all())


def align_columns(old: Sheet, new: Sheet) -> tuple[int, ...]:
    """By header, and failing that by what the cells hold."""
    waiting: dict[str, list[int]] = {}
    for column, header in enumerate(old.header):
        waiting.setdefault(plain(header), []).append(column)
    repeated = {header for header, columns in waiting.items() if len(columns) > 1 or not header}
    headers = list(map(plain, new.header))
    found = [waiting[h].pop() if waiting.get(h) and h not in repeated else NONE for h in headers]

    def cells(sheet: Sheet, columns: Sequence[int]) -> dict[int, Counter[str]]:
        return {column: Counter(filter(None, sheet.columns[column])) for column in columns}

    if olds := cells(old, [column for columns in waiting.values() for column in columns]):
        news = cells(new, [column for column, partner in enumerate(found) if partner == NONE])
        shares = (
            ((mine & theirs).total() / max(min(mine.total(), theirs.total()), 1), -abs(a - b), a, b)
            for a, mine in olds.items()
            for b, theirs in news.items()
        )
        for shared, _, a, b in sorted(shares, reverse=True):
            same_header = headers[b] == plain(old.header[a]) and bool(headers[b] or a == b)
            if (shared >= 0.5 or same_header) and found[b] == NONE and a not in found:
                found[b] = a
    return tuple(found)


def align(
    old: Sheet, new: Sheet, names: Sequence[int], kinds: Ints, progress: Progress = silent
) -> Alignment:
    """`names` are the old columns that are cleaned. Old rows of one of the `kinds` are interchangeable."""
    progress(_STAGE, 0)
    partners = align_columns(old, new)
    rows = np.full(new.row_count, NONE)
    shared = [_Column.of(b, old.columns[a], new.columns[b]) for b, a in enumerate(partners) if a != NONE]
    shared = every = [column if partners[column.at] in names else column.by_value() for column in shared]
    rewritten = [column for column in shared if partners[column.at] not in names and column.rewritten]
    # Where half of what the rows say is new, they are other rows.
    if len(rewritten) * 2 < sum(not column.is_counter for column in shared):
        shared = [column for column in shared if column not in rewritten]
    if not any(partners[column.at] in names for column in shared):
        return Alignment(partners, rows, rows != NONE, np.zeros(old.row_count, bool))
    key = None
    for column in [c for c in shared if partners[c.at] not in names and c.is_key and c.is_code]:
        progress(_STAGE, 0.4)
        others = [each for each in shared if each is not column and not each.is_counter]
        agreed, contradicted = _agreement(column, others) if others else (0, 0)
        if contradicted > (0 if column.is_counter else agreed // 20):
            shared = [each for each in shared if each is not column]  # Numbered afresh, so it would mislead.
        elif key is None and not column.rewritten:
            key = column
    # A counter hands the number of a row that was deleted at the end to the next that is added.
    if key and not key.is_counter:
        filled = np.arange(len(rows)) + len(key.texts)
        _pair_equal(rows, key.old, np.where(key.new > 0, key.new, filled))
    progress(_STAGE, 0.6)
    sums = _sums(shared)
    _pair_equal(rows, *sums)
    counters = {partners[column.at] for column in every if column not in shared and column.is_counter}
    blurred = _blurred([cells for a, cells in enumerate(old.columns) if a not in counters], sums[0], kinds)
    if not is_reordered(rows):
        _pair_between(rows, *sums, blurred)
    in_doubt = _pair_twins(rows, *sums, kinds, blurred)
    progress(_STAGE, 0.8)
    name = next(column for column in shared if partners[column.at] in names)
    _pair_corrected(rows, shared, key, name, kinds, in_doubt)
    in_doubt[rows[rows != NONE]] = False
    unchanged = (rows != NONE) & (sums[0][rows] == sums[1])
    same_value = {column.at: column.old[rows] == column.new for column in every if column.reformatted}
    return Alignment(partners, rows, unchanged, in_doubt, key.at if key else None, same_value)


def is_reordered(rows: Ints) -> bool:
    """Whether the paired rows have been sorted, and not just a few of them moved."""
    paired = rows[rows != NONE]
    return bool((np.diff(paired) < 0).sum() > min(len(paired) // 100, _MOVED_BY_HAND))


def _hashed(column: _Column) -> tuple[Ints, Ints]:
    return mixed(column.old + (column.at + 1 << 32)), mixed(column.new + (column.at + 1 << 32))


def _sums(columns: Sequence[_Column]) -> tuple[Ints, Ints]:
    """A number for each old and each new row, the same where these columns are."""
    old, new = zip(*map(_hashed, columns), strict=True)
    return np.bitwise_xor.reduce(old), np.bitwise_xor.reduce(new)


def _agreement(key: _Column, others: Sequence[_Column]) -> tuple[int, int]:
    """Of the rows that the other columns identify, how many have kept their key, and how many another's."""
    old, new = _sums(others)
    rows = np.full(len(new), NONE)
    _pair_equal(rows, old, new)
    sure = np.flatnonzero(rows != NONE)
    kept = key.old[rows[sure]] == key.new[sure]
    return int(kept.sum()), int((~kept & np.isin(key.new[sure], key.old)).sum())


def _unpaired(rows: Ints, old_count: int) -> tuple[Ints, Ints]:
    free = np.ones(old_count, bool)
    free[rows[rows != NONE]] = False
    return np.flatnonzero(free), np.flatnonzero(rows == NONE)


def _pair_equal(rows: Ints, old_sums: Ints, new_sums: Ints, *, repeated: bool = False) -> None:
    """Pair the rows that both sheets have once; with `repeated`, also the others, in their order."""
    old, new = _unpaired(rows, len(old_sums))
    old, new = old[np.argsort(old_sums[old], kind="stable")], new[np.argsort(new_sums[new], kind="stable")]
    start, end = (np.searchsorted(old_sums[old], new_sums[new], side) for side in ("left", "right"))
    first = run_starts(new_sums[new])
    times = np.diff(np.r_[first, len(new)])
    rank = np.arange(len(new)) - np.repeat(first, times)
    fitting = rank < end - start if repeated else (np.repeat(times, times) == 1) & (end - start == 1)
    rows[new[fitting]] = old[(start + rank)[fitting]]


def _mixed_classes(classes: Ints, values: Ints) -> Bools:
    """For each entry, whether its class holds several values."""
    _, first, number = np.unique(classes, return_index=True, return_inverse=True)
    several: Bools = np.bincount(number, values != values[first][number])[number] > 0
    return several


def _blurred(columns: Sequence[Sequence[str]], sums: Ints, kinds: Ints) -> Bools:
    """The old rows that only a lost or unreadable column told apart. A sort by it would leave no trace."""
    rows, blurred = np.flatnonzero(kinds != ORDINARY), np.zeros(len(sums), bool)
    cells, _ = numbered(tuple(column[row].strip() for column in columns) for row in rows.tolist())
    blurred[rows] = _mixed_classes(sums[rows], cells)
    return blurred


def _pair_twins(rows: Ints, old_sums: Ints, new_sums: Ints, kinds: Ints, blurred: Bools) -> Bools:
    """Pair the equal rows that are left, where they are of one kind. Returns the old rows left in doubt."""
    old, new = _unpaired(rows, len(old_sums))
    old = old[np.isin(old_sums[old], new_sums[new])]
    in_doubt = np.zeros(len(old_sums), bool)
    in_doubt[old] = _mixed_classes(old_sums[old], kinds[old])
    # Rows that differed, and have gained a fellow, may be told apart by what could not be compared.
    values, times = np.unique(new_sums[new], return_counts=True)
    _, number, had = np.unique(old_sums[old], return_inverse=True, return_counts=True)
    in_doubt[old] |= blurred[old] & (times[np.searchsorted(values, old_sums[old])] > had[number])
    _pair_equal(rows, np.where(in_doubt, NONE, old_sums), new_sums, repeated=True)
    return in_doubt


def _pair_between(rows: Ints, old_sums: Ints, new_sums: Ints, blurred: Bools) -> None:
    """Line up the equal rows of each stretch that lies between the same two paired rows in both sheets."""
    waiting = rows == NONE
    new_ends = np.r_[-1, np.flatnonzero(rows != NONE), len(rows)]
    old_ends = np.r_[-1, rows[rows != NONE], len(old_sums)]
    # An old stretch with a paired row inside it is not the same stretch.
    whole = np.diff(np.searchsorted(np.sort(old_ends), old_ends)) == 1
    sizes = np.diff(old_ends) - 1, np.diff(new_ends) - 1
    for at in np.flatnonzero(whole & (sizes[0] > 0) & (sizes[1] > 0)).tolist():
        a, b = old_ends[at] + 1, new_ends[at] + 1
        old, new = old_sums[a : old_ends[at + 1]], new_sums[b : new_ends[at + 1]]
        if np.array_equal(old, new):
            rows[b : b + len(new)] = np.arange(a, a + len(old))
        elif max(len(old), len(new)) <= _LONGEST_STRETCH:
            for i, j in _lined_up(old.tolist(), new.tolist()):
                rows[b + j] = a + i
    rows[waiting & blurred[rows]] = NONE


def _lined_up(old: list[int], new: list[int]) -> set[tuple[int, int]]:
    """The pairs that reading down and reading up agree on; none if rows have changed places."""
    down, up = (
        {(i + n, j + n) for i, j, size in LCSseq.editops(*pair).as_matching_blocks() for n in range(size)}
        for pair in ((old, new), (old[::-1], new[::-1]))
    )
    if len(down) < (Counter(old) & Counter(new)).total():
        return set()
    return down & {(len(old) - 1 - i, len(new) - 1 - j) for i, j in up}


def _predicted(rows: Ints, old_count: int) -> list[Ints]:
    """Where each new row would have been, going by the paired row above it, and by the one below."""
    padded, at = np.r_[-1, rows, old_count], np.arange(len(rows) + 2)
    known = np.r_[True, rows != NONE, True]
    above = np.maximum.accumulate(np.where(known, at, 0))
    below = np.minimum.accumulate(np.where(known, at, at[-1])[::-1])[::-1]
    guesses = ((padded[anchor] + at - anchor)[1:-1] for anchor in (above, below))
    return [np.where((guess >= 0) & (guess < old_count), guess, NONE) for guess in guesses]


def _pair_corrected(
    rows: Ints, columns: Sequence[_Column], key: _Column | None, name: _Column, kinds: Ints, in_doubt: Bools
) -> None:
    """Pair each row that is left with the one most like it, if that is like enough and likes it best too.

    Rows that were passed over for want of certainty are added to `in_doubt`.
    """
    old, new = _unpaired(rows, len(name.old))
    if not len(old) or not len(new):
        return
    above, below = _predicted(rows, len(name.old))
    leads = [pack(guess[new], new)[np.isin(guess[new], old)] for guess in (above, below)]
    whole = _sums(columns)
    every = np.arange(len(name.old))
    for column in columns:
        mine, theirs = _hashed(column)
        leads.append(_sharing(old, new, mine, theirs))
        leads.append(_sharing(old, new, whole[0] ^ mine, whole[1] ^ theirs))
        # Rows that have their partners are rivals: a new row may be an altered copy of one.
        leads.append(_sharing(every, new, whole[0] ^ mine, whole[1] ^ theirs))
    if len(old) * len(new) <= _ALL_AGAINST_ALL:
        texts = ([name.texts[number] for number in side.tolist()] for side in (name.old[old], name.new[new]))
        leads.append(pack(old[process.cdist(*texts, scorer=Indel.normalized_similarity).argmax(axis=0)], new))
    a, b = unpack(distinct(np.concatenate(leads)))
    if not len(a):
        return
    likeness, changed, identified = _compared(columns, a, b)
    in_place = (above[b] == a) & (below[b] == a)
    beside = (above[b] == a) | (below[b] == a)
    enough = (likeness >= 0.75) | ((beside | identified) & (likeness >= 0.55))
    enough |= in_place & (changed == 1) & (likeness > 0)
    if key:
        # Two keys are two rows, unless nothing else differs and the row stands where it stood.
        same_key = (key.old[a] == key.new[b]) | (key.old[a] == 0) | (key.new[b] == 0)
        enough &= same_key | (in_place & (changed == 1))
    enough &= np.isin(a, old)
    score = likeness + 0.1 * beside + 0.1 * in_place + 0.1 * identified
    best = np.flatnonzero(enough)
    best = best[_sole_best(a[best], score[best]) & _sole_best(b[best], score[best])]

    # A row that has a kind needs more than a likely place: a gap of one row, or cells that no rival shares.
    settled = np.r_[True, rows != NONE, True]
    in_gap = (in_place & settled[b] & settled[b + 2])[best]
    by_cells = ((likeness >= 0.75) | identified)[best]
    chosen, rival = np.full(len(rows), NONE), np.zeros(len(rows))
    chosen[b[best]] = a[best]
    np.maximum.at(rival, b, likeness * (kinds[a] != kinds[chosen[b]]))
    free = np.zeros(len(every))
    np.maximum.at(free, a, likeness * (chosen[b] != a))
    lead = likeness[best] - np.maximum(rival[b[best]], free[a[best]])
    certain = np.where(in_gap, lead > -_TIE, by_cells & (lead > _TIE))
    # What equals another old row is a pasted copy of it, unless only a spelling was made like the others.
    is_copy, ordinary = np.isin(whole[1][b[best]], whole[0]), kinds[a[best]] == ORDINARY
    respelled = ordinary & (changed[best] == 1) & (name.old[a[best]] != name.new[b[best]])
    certain = (ordinary | (certain & ~in_doubt[a[best]])) & (respelled | ~is_copy)
    rows[b[best[certain]]] = a[best[certain]]
    in_doubt[a[best[~certain & ~is_copy]]] = True


def _sharing(old: Ints, new: Ints, old_values: Ints, new_values: Ints) -> Ints:
    """The pairs of these rows that share a value, packed."""
    values, times = np.unique(old_values[old], return_counts=True)
    old = old[np.isin(old_values[old], values[times <= _CROWD])]
    old = old[np.argsort(old_values[old])]
    i, j = join(new_values[new], old_values[old])
    return pack(old[j], new[i])


def _compared(columns: Sequence[_Column], a: Ints, b: Ints) -> tuple[Floats, Ints, Bools]:
    """For pairs of rows: how alike they are, how many cells differ, and whether the equal ones are rare
    enough to belong to one row alone. A column counts by how much it tells rows apart."""
    agreeing, possible, rarity = np.zeros((3, len(a)))
    changed = np.zeros(len(a), np.int64)
    for column in columns:
        old, new, count = column.old[a], column.new[b], len(column.old)
        surprise = np.log(count / np.maximum(*column.counts()).clip(1, count))
        weight = (surprise[column.old].mean() + 0.1) * ((old > 0) | (new > 0))
        likeness = (old == new) * 1.0
        differing = np.flatnonzero(old != new)
        texts = np.array(column.texts, object)
        alike = process.cpdist(
            texts[old[differing]],
            texts[new[differing]],
            scorer=Indel.normalized_similarity,
            score_cutoff=_ALIKE,
        )
        # Numbers and codes that look alike are not for that reason the same.
        worded = np.array(
            [sum(map(str.isalpha, text)) * 2 > len(text) for text in texts[old[differing]]], bool
        )
        likeness[differing] = (alike - _ALIKE).clip(0) / (1 - _ALIKE) * worded
        agreeing += weight * likeness
        possible += weight
        rarity += surprise[old] * ((old == new) & (old > 0))
        changed += old != new
    return agreeing / possible.clip(1e-9), changed, rarity >= np.log(len(columns[0].old)) - 1e-9


def _sole_best(keys: Ints, scores: Floats) -> Bools:
    if not len(keys):
        return np.zeros(0, bool)
    top = np.zeros(keys.max() + 1)
    first = cheapest(keys, -scores)
    top[keys[first]] = scores[first]
    close: Bools = scores > top[keys] - _TIE
    sole: Bools = close & (np.bincount(keys, close)[keys] == 1)
    return sole
