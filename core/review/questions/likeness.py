"""Spellings as vectors of their letters and words.

They cast a wider net than the links do. No veto holds here, because a person will judge what is found.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
from anyascii import anyascii
from scipy.sparse import csr_array, hstack

from namefold.core.base.array_steps import distinct, numbered, pack, pack_unordered, unpack
from namefold.core.base.arrays import Floats, Ints
from namefold.core.base.progress import still_working
from namefold.core.names.folding import fold_all
from namefold.core.names.parsing import Names

_LONGEST = 200
_NEIGHBOURS = 6
_LEAST_LIKENESS = 0.2
_MOST_HOLDERS = 400  # Letters that more groups share are too slow to search by, and tell little.
_AT_ONCE = 250
_SOUND_ALIKE = str.maketrans("bcdgqvzx", "pktkkfss", "aeiouyjwh ")


@dataclass(frozen=True, eq=False)
class Vectors:
    """Each has a row a spelling, in which rare things weigh more."""

    letters: csr_array
    name: csr_array
    consonants: csr_array
    words: csr_array
    numbers: csr_array


_made: WeakKeyDictionary[Names, Vectors] = WeakKeyDictionary()


def vectors_of(names: Names) -> Vectors:
    if names not in _made:
        texts = _plain(fold_all(names.spellings))
        forms = _plain([str(form) for form in names.forms])
        consonants = [re.sub(r"(.)\1+", r"\1", form.translate(_SOUND_ALIKE)) for form in forms]
        _made[names] = Vectors(
            letters=_by_triples(texts),
            name=_by_triples(forms)[names.form],
            consonants=_by_triples(consonants)[names.form],
            words=_by_words([text.split() for text in texts]),
            numbers=_by_words([re.findall(r"\d+", text) for text in texts]),
        )
    return _made[names]


def pooled_letters(names: Names, spellings: csr_array) -> csr_array:
    """One vector for each row of weighted spellings. The product of two is their likeness, from 0 to 1."""
    vectors = vectors_of(names)
    return unit_rows(spellings @ hstack([vectors.letters, vectors.name, vectors.consonants], "csr"))


def unit_rows(matrix: csr_array) -> csr_array:
    """The same rows, each with a length of 1."""
    row = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
    length = np.sqrt(np.bincount(row, matrix.data**2))
    return csr_array(
        ((matrix.data / length[row]).astype(np.float32), matrix.indices, matrix.indptr), matrix.shape
    )


def nearest_pairs(vectors: csr_array, seekers: Ints) -> Ints:
    """Packed pairs of rows: each of `seekers` with the few rows that are most like it."""
    columns = vectors.T.tocsr()
    columns.data[np.repeat(np.diff(columns.indptr) > _MOST_HOLDERS, np.diff(columns.indptr))] = 0
    columns.eliminate_zeros()
    found = [np.zeros(0, np.int64)]
    for start in range(0, len(seekers), _AT_ONCE):
        still_working()
        these = seekers[start : start + _AT_ONCE]
        alike = (vectors[these] @ columns).tocoo()
        kept = (alike.data >= _LEAST_LIKENESS) & (these[alike.row] != alike.col)
        a, b, likeness = these[alike.row[kept]], alike.col[kept], alike.data[kept]
        best = ranks(a, likeness) < _NEIGHBOURS
        found.append(pack_unordered(a[best], b[best]))
    return distinct(np.concatenate(found))


def ranks(keys: Ints, scores: Floats) -> Ints:
    """Each score's place among those with its key, from 0 for the highest."""
    order = np.lexsort((-scores, keys))
    found = np.empty(len(keys), np.int64)
    found[order] = np.arange(len(keys)) - np.searchsorted(keys[order], keys[order])
    return found


def _plain(texts: Sequence[str]) -> list[str]:
    still_working()
    return [" ".join(re.findall("[a-z0-9]+", anyascii(text[:_LONGEST]).lower())) for text in texts]


def _by_triples(texts: Sequence[str]) -> csr_array:
    letters = np.frombuffer("\n".join(f" {text} " for text in texts).encode(), np.uint8).astype(np.int64)
    ends = letters == ord("\n")
    whole = ~(ends[:-2] | ends[1:-1] | ends[2:])
    triples = (letters[:-2] << 14 | letters[1:-1] << 7 | letters[2:])[whole]
    return _weighed(np.cumsum(ends)[:-2][whole], np.unique(triples, return_inverse=True)[1], len(texts))


def _by_words(words: Sequence[list[str]]) -> csr_array:
    row = np.repeat(np.arange(len(words)), [len(some) for some in words])
    return _weighed(row, numbered(word for some in words for word in some)[0], len(words))


def _weighed(row: Ints, column: Ints, count: int) -> csr_array:
    row, column = unpack(distinct(pack(row, column)))
    holders = np.bincount(column, minlength=1)
    rarity = np.log((count + 50) / holders[column])
    return unit_rows(csr_array((rarity, (row, column)), (count, len(holders))))
