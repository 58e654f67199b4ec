"""How closely pairs across two files agree in each part of the name and each column, and what that is worth.

This is Fellegi and Sunter's model. A pair agrees at one of a few levels. How often one person's rows do so
(m) is learned from the links themselves, and how often strangers' do (u) from pairs drawn at random.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from rapidfuzz import fuzz
from rapidfuzz.distance import JaroWinkler

from namefold.core.base.array_steps import distinct, numbered, pack, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.matching.letters.lexicon import measure
from namefold.core.matching.linking.rows import PairedColumn, TwoFiles
from namefold.core.matching.spelling.forenames import COUNTERPARTS
from namefold.core.matching.threads import in_parallel

BLANK, SAME = 0, 1
"""The first two levels of everything. A blank says nothing."""
_UNLIKE = 9
"""The last level of a name."""
_STRANGERS = 30_000
_USUAL_LINKS, _USUAL_STRANGERS = 15, 300
"""What most files show counts as so many pairs, which decides in a small file."""
_ENOUGH_OF_A_VALUE = 80
"""With so many links of one value, what it goes with in the other file counts as much as the levels do."""
_WORDS_UNLIKE = (0.06, 0.11, 0.17, 0.24, 0.33)
_YEARS_APART = (0, 1, 2, 3, 4, 6, 10)
_YEARS_LATER = (-40, -25, -15, -8, -3, -1, 0, 2, 7, 14, 24, 39)
_FEW_YEARS = 10
"""Files with no more years than this are censuses, whose rows are all as far apart."""
_TEXTS_ALIKE = (85, 60)

# For each level from SAME on, its usual m and u. The u of SAME is each value's own frequency.
_SURNAME = (
    (0.75, 0), (0.06, 3e-4), (0.06, 3e-4), (0.04, 8e-4), (0.03, 3e-3), (0.01, 0.01), (0.004, 0.03),
    (0.004, 3e-4), (0.004, 0.95),
)  # fmt: skip
_FORENAME = (
    (0.78, 0), (0.03, 2e-3), (0.05, 5e-3), (0.03, 2e-3), (0.02, 8e-3), (0.02, 0.05), (0.01, 2e-3),
    (0.01, 0.03), (0.008, 0.88),
)  # fmt: skip
_MIDDLE = ((0.8, 0), (0.2, 0.9))
_HAS_MIDDLE = ((0.75, 0.55), (0.25, 0.45))
_YEAR = (
    (0.35, 0.02), (0.3, 0.04), (0.1, 0.04), (0.05, 0.04), (0.03, 0.04), (0.04, 0.07), (0.04, 0.13),
    (0.04, 0.6),
)  # fmt: skip
_DAY = ((0.6, 0.01), (0.4, 0.99))
_TEXT = ((0.5, 0), (0.04, 5e-3), (0.06, 0.03), (0.4, 0.9))
_UNSEEN_SURNAMES, _UNSEEN_FORENAMES, _UNSEEN_VALUES = 1000, 100, 10
"""A short table is a glimpse of a larger world, in which its values are rarer."""


@dataclass(frozen=True, eq=False)
class Agreement:
    """One thing compared. `level`, and `u` at that level, have an entry a pair.

    `value` has one a mention, where it is worth learning which values of the two files go together.
    """

    name: str
    usual: Floats
    level: Ints
    u: Floats
    value: Ints | None = None

    def only(self, kept: Bools | Ints) -> "Agreement":
        return replace(self, level=self.level[kept], u=self.u[kept])

    def m(self, chance: Floats) -> Floats:
        """By level, given each pair's chance of being a link."""
        links = np.bincount(self.level, chance, len(self.usual)) + _USUAL_LINKS * self.usual
        found: Floats = links / links[SAME:].sum()
        return found

    def ratio(self, m: Floats) -> Floats:
        return np.where(self.level == BLANK, 1, m[self.level] / self.u)


class Counterparts:
    """Which values go together, as "Prussia" does with "Germany", or an age with one ten years greater."""

    def __init__(self, value: Ints, files: TwoFiles, a: Ints, b: Ints) -> None:
        own, other = value[a], value[b]
        self._both = (own > 0) & (other > 0)
        self._own, self._pair = own, np.unique(pack(own, other), return_inverse=True)[1]
        self._alike = None if files.one_to_one else np.unique(pack(own, b), return_inverse=True)[1]
        rows = np.bincount(value[files.second], minlength=value.max() + 1)
        self._share = rows[other].clip(1) / max(rows[1:].sum(), 1)

    def ratio(self, by_level: Floats, chance: Floats) -> Floats:
        """No pair speaks for itself, nor do the like rows that are linked to one row."""
        chance = chance * self._both
        itself = chance if self._alike is None else np.bincount(self._alike, chance)[self._alike]
        together, links = (np.bincount(key, chance)[key] - itself for key in (self._pair, self._own))
        seen = together.clip(0) / self._share
        return np.where(self._both, (seen + _ENOUGH_OF_A_VALUE * by_level) / (links + _ENOUGH_OF_A_VALUE), 1)


Levels = Callable[[Ints, Ints], Ints]


def agreements(files: TwoFiles, a: Ints, b: Ints) -> list[Agreement]:
    x, y = files.strangers(_STRANGERS)
    x, y = np.r_[a, x], np.r_[b, y]

    def compare(aspect: _Aspect) -> Agreement:
        levels = aspect.levels(x, y)
        if aspect.usual:
            m, u = np.array([(0, 0), *aspect.usual]).T
        else:
            drawn = np.bincount(levels[len(a) :], minlength=len(_YEARS_LATER) + 2) + 1.0
            m = u = drawn / drawn[SAME:].sum()
        level, strangers = levels[: len(a)], np.bincount(levels[len(a) :], minlength=len(m))
        of_level = ((strangers + _USUAL_STRANGERS * u) / (strangers[SAME:].sum() + _USUAL_STRANGERS))[level]
        if aspect.year is not None:
            of_level = _by_year(files, aspect.year, a, level, u[level])
        if aspect.value is not None:
            # A common value agrees by chance more often, and so do the values near it.
            rows = np.bincount(aspect.value)
            share = (rows - 1.5).clip(0.5) / (rows[1:].sum() + aspect.unseen)
            common = np.maximum(share[aspect.value[a]], share[aspect.value[b]])
            of_level = np.where(level == SAME, common, of_level + (level < aspect.near) * common / 8)
        return Agreement(aspect.name, m, level, of_level.clip(1e-9, 1), aspect.counterparts)

    return list(in_parallel(compare, list(_aspects(files))))


@dataclass(frozen=True, eq=False)
class _Aspect:
    """The levels below `near` are those of values that are much alike. With no `usual`, m begins as u."""

    name: str
    levels: Levels
    usual: Sequence[tuple[float, float]]
    value: Ints | None = None
    unseen: int = _UNSEEN_VALUES
    near: int = 0
    counterparts: Ints | None = None
    year: Ints | None = None


def _aspects(files: TwoFiles) -> Iterator[_Aspect]:
    if files.profiles.personal:
        surname, forename = files.family[files.last], files.meant[files.first]
        yield _Aspect("surname", partial(_surnames, files), _SURNAME, surname, _UNSEEN_SURNAMES, 7)
        yield _Aspect(
            "forename", partial(_forenames, files), _FORENAME, forename, _UNSEEN_FORENAMES, 6, forename
        )
        middle = files.initial[files.middle]
        yield _Aspect("middle name", partial(_equal, middle), _MIDDLE, middle, counterparts=middle)
        yield _Aspect("having one", lambda a, b: SAME + ((middle[a] > 0) != (middle[b] > 0)), _HAS_MIDDLE)
    else:
        number, texts = numbered(files.profiles.unspaced.tolist(), "")
        whole = number[files.form]
        levels = partial(_whole_names, whole, np.array(texts, object))
        yield _Aspect("name", levels, _SURNAME, whole, _UNSEEN_SURNAMES, 7)
    if max(len(distinct(files.year[files.second == side])) for side in (False, True)) > _FEW_YEARS:
        yield _Aspect("years between the rows", partial(_years_later, files.year), ())
    for number_of_column, column in enumerate(files.columns):
        name = f"{number_of_column} {column.name}"
        if column.year is None:
            levels = partial(_texts, column)
            yield _Aspect(name, levels, _TEXT, column.value, near=3, counterparts=column.value)
            continue
        yield _Aspect(name, partial(_years, column.year), _YEAR, counterparts=column.year, year=column.year)
        if len(distinct(column.value)) > 2 * len(distinct(column.year)):
            yield _Aspect(f"{name}, day", partial(_days, column), _DAY)


def _once_each(levels: Levels, x: Ints, y: Ints) -> Ints:
    found: Ints = SAME * ((x == y) & (x > 0))
    at = np.flatnonzero((x != y) & (x > 0) & (y > 0))
    keys, key = np.unique(pack(x[at], y[at]), return_inverse=True)
    found[at] = levels(*unpack(keys))[key]
    return found


def _equal(value: Ints, a: Ints, b: Ints) -> Ints:
    x, y = value[a], value[b]
    return np.where((x == 0) | (y == 0), BLANK, SAME + (x != y))


def unlike_surnames(files: TwoFiles, a: Ints, b: Ints) -> Bools:
    unlike: Bools = (_surnames(files, a, b) == _UNLIKE) & files.profiles.personal
    return unlike


def _surnames(files: TwoFiles, a: Ints, b: Ints) -> Ints:
    """The same; one sound; five degrees of likeness; the other's forename; unlike."""
    lexicon, family = files.profiles.lexicon, files.family

    def of_words(x: Ints, y: Ints) -> Ints:
        found = 3 + np.searchsorted(_WORDS_UNLIKE, lexicon.jaro_winkler(x, y))
        found[found == 8] = _UNLIKE
        one_sound = (lexicon.consonant_hash[x] == lexicon.consonant_hash[y]) & (found < 7)
        found = np.where(one_sound, np.maximum(found - 2, 2), found)
        return np.where(family[x] == family[y], SAME, found)

    found = _once_each(of_words, files.last[a], files.last[b])
    at = np.flatnonzero(found == _UNLIKE)
    for one, other in ((a[at], b[at]), (b[at], a[at])):
        last = family[files.last[one]]
        found[at[(last == family[files.first[other]]) | (last == family[files.middle[other]])]] = 8
    return found


def _forenames(files: TwoFiles, a: Ints, b: Ints) -> Ints:
    """One name; a short form; an initial; two likenesses; one letter; the middle name; unlike."""
    profiles, initial, meant = files.profiles, files.initial, files.meant
    length = profiles.lexicon.length

    def of_words(x: Ints, y: Ints) -> Ints:
        unlike, lettered = profiles.lexicon.jaro_winkler(x, y), initial[x] == initial[y]
        fits = profiles.forenames.relation(profiles.forename[x], profiles.forename[y]) >= COUNTERPARTS
        bare = lettered & (np.minimum(length[x], length[y]) < 2)
        cases = [
            meant[x] == meant[y],
            bare,
            fits,
            unlike < _WORDS_UNLIKE[1],
            unlike < _WORDS_UNLIKE[3],
            lettered,
        ]
        return np.select(cases, [SAME, 3, 2, 4, 5, 6], _UNLIKE)

    found = _once_each(of_words, files.first[a], files.first[b])
    at = np.flatnonzero(found == _UNLIKE)
    for one, other in ((a[at], b[at]), (b[at], a[at])):
        first, middle = files.first[one], files.middle[other]
        fits = (initial[first] == initial[middle]) & (np.minimum(length[first], length[middle]) < 2)
        found[at] = np.minimum(found[at], np.select([meant[first] == meant[middle], fits], [7, 8], _UNLIKE))
    return found


def _whole_names(name: Ints, texts: np.ndarray, a: Ints, b: Ints) -> Ints:
    def of_texts(x: Ints, y: Ints) -> Ints:
        found = 3 + np.searchsorted(_WORDS_UNLIKE, measure(texts, x, y, JaroWinkler.distance))
        return np.where(found == 8, _UNLIKE, found)

    return _once_each(of_texts, name[a], name[b])


def _years(year: Ints, a: Ints, b: Ints) -> Ints:
    x, y = year[a], year[b]
    return np.where((x == 0) | (y == 0), BLANK, SAME + np.searchsorted(_YEARS_APART, abs(x - y)))


def _years_later(year: Ints, a: Ints, b: Ints) -> Ints:
    """A marriage comes before its baptisms, so the sign counts."""
    x, y = year[a], year[b]
    return np.where((x == 0) | (y == 0), BLANK, SAME + np.searchsorted(_YEARS_LATER, y - x))


def _by_year(files: TwoFiles, year: Ints, a: Ints, level: Ints, usual: Floats) -> Floats:
    """The share of the second file that lies as far from each first row's year: a rare year says more."""
    reach = np.array([0, -1, *_YEARS_APART, year.max()])
    rows = np.bincount(year[files.second], minlength=year.max() + 1)
    passed = np.cumsum(np.r_[0, 0, rows[1:]])

    def within(years: Ints) -> Ints:
        later, earlier = (np.take(passed, at, mode="clip") for at in (year[a] + years + 1, year[a] - years))
        rows_within: Ints = (later - earlier).clip(0)
        return rows_within

    found: Floats = within(reach[level + 1]) - within(reach[level]) + _USUAL_STRANGERS * usual
    return found / (int(passed[-1]) + _USUAL_STRANGERS)


def _days(column: PairedColumn, a: Ints, b: Ints) -> Ints:
    """Of two dates in one year, each of which says more than the year."""
    assert column.year is not None
    full = np.array([len(text) > len("c. 1801") for text in column.texts])
    return np.where(column.year[a] == column.year[b], _equal(column.value * full[column.value], a, b), BLANK)


def _texts(column: PairedColumn, a: Ints, b: Ints) -> Ints:
    """The same words; much alike; somewhat alike; unlike."""
    texts = np.array(column.texts, object)

    def of_texts(x: Ints, y: Ints) -> Ints:
        alike = measure(texts, x, y, fuzz.ratio)
        return 2 + (alike < _TEXTS_ALIKE[0]).astype(np.int64) + (alike < _TEXTS_ALIKE[1])

    return _once_each(of_texts, column.value[a], column.value[b])
