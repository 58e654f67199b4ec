"""The pairs across two files that share enough to be worth comparing: blocking."""

from collections.abc import Iterator
from itertools import combinations, product, starmap

import numpy as np

from namefold.core.base.array_steps import distinct, numbered, pack, spread
from namefold.core.base.arrays import Ints
from namefold.core.matching.letters.index import Prefixes, mixed
from namefold.core.matching.linking.rows import TwoFiles
from namefold.core.matching.spelling.profiles import NAME
from namefold.core.matching.threads import in_parallel

_CLOSE, _LOOSE, _RARE = 150, 12, 3
"""The most rows that a row meets by one key: many if it is most of a name, and few if a scrap or none."""
_ALL_PAIRS = 40_000
_COLUMNS_USED = 3
_LETTERS, _YEARS = 3, 4
"""A key holds so many letters from an end of a word, or a span of so many years."""

Key = tuple[Ints, Ints, int]
"""Mentions, a key of each that is 0 if it has none, and the most rows that it may bring."""


def pairs_to_compare(files: TwoFiles) -> Ints:
    """Packed and sorted, with the first file's mention first."""
    first, second = (np.flatnonzero(files.named & (files.second == side)) for side in (False, True))
    if len(first) * len(second) <= _ALL_PAIRS:
        return pack(np.repeat(first, len(second)), np.tile(second, len(first)))
    return distinct(np.concatenate(list(in_parallel(lambda key: _sharing(files, *key), list(_keys(files))))))


def _sharing(files: TwoFiles, mention: Ints, key: Ints, most: int) -> Ints:
    usable, second = (key != 0) & files.named[mention], files.second[mention]
    few, many = sorted((np.flatnonzero(usable & (second == side)) for side in (False, True)), key=len)
    few, many = few[np.argsort(key[few])], many[np.argsort(key[many])]
    wanted, held = key[few], key[many]
    start = np.searchsorted(held, wanted)
    size = np.searchsorted(held, wanted, "right") - start
    owner, at = spread(start, size * (size <= most))
    a, b = mention[few[owner]], mention[many[at]]
    return pack(np.minimum(a, b), np.maximum(a, b))


def _both(one: Ints, other: Ints) -> Ints:
    return np.where((one != 0) & (other != 0), mixed(mixed(one) + other) | 1, 0)


def _keys(files: TwoFiles) -> Iterator[Key]:
    profiles, everyone = files.profiles, np.arange(len(files))
    words = profiles.lexicon.fine.tolist()
    head, first_head = numbered((word[:_LETTERS] for word in words), "")[0][[files.last, files.first]]
    tail = numbered((word[-_LETTERS:] for word in words), "")[0][files.last]
    surname, sound = files.family[files.last], profiles.lexicon.consonant_hash[files.last] | 1
    forename, initial = files.meant[files.first], files.initial[files.first]
    told = [list(_told_by(each.value, each.year)) for each in files.columns]
    told = sorted(told, key=lambda keys: -len(distinct(keys[0])))[:_COLUMNS_USED]
    yield everyone, profiles.name[files.form] + 1, _CLOSE
    yield everyone, surname, _LOOSE
    if profiles.personal:
        # Someone with two forenames may go by either.
        given = np.r_[initial, files.initial[files.middle]]
        yield np.tile(everyone, 2), _both(np.tile(surname, 2), given), _CLOSE
        for name, other in ((sound, initial), (head, forename), (tail, forename)):
            yield everyone, _both(name, other), 2 * _LOOSE
        yield everyone, _both(head, initial), _LOOSE
        # The two names may have changed places.
        yield everyone, _both(np.minimum(head, first_head), np.maximum(head, first_head)), _LOOSE
        shortened, owner = Prefixes(words).with_deletions(files.last)
        yield owner, _both(shortened, initial[owner]), 3 * _LOOSE
    else:
        owner, entry = spread(profiles.start[files.form], profiles.name_size[files.form])
        for key in (files.family, profiles.lexicon.consonant_hash | 1):
            yield owner, key[profiles.word[entry]] * (profiles.part[entry] == NAME), 2 * _LOOSE
        yield everyone, _both(head, profiles.name_size[files.form]), 2 * _LOOSE
    lettered = _both(forename, files.initial[files.last])
    for key in (key for keys in told for key in keys):
        yield everyone, _both(profiles.name[files.form] + 1, key), _CLOSE
        yield everyone, _both(sound, key), _LOOSE
        yield everyone, _both(lettered, key), _LOOSE
        yield everyone, _both(forename, key), _RARE
        yield everyone, _both(_both(head, initial), key), _LOOSE
    for columns in combinations(told, 2):
        for key in starmap(_both, product(*columns)):
            yield everyone, key, _RARE
            for name in (forename, lettered, head, _both(forename, tail)):
                yield everyone, _both(key, name), _LOOSE


def _told_by(value: Ints, year: Ints | None) -> Iterator[Ints]:
    """Two sets of spans, so that years a little apart share one."""
    if year is None or len(distinct(value)) > 2 * len(distinct(year)):
        yield value
    if year is not None:
        yield year // _YEARS
        yield (year + _YEARS // 2) // _YEARS * (year > 0)
