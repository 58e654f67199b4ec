"""Groups that look alike, by their runs of three letters. Rare runs weigh more.

They cast a wider net than the links do. No veto holds here, because a person will judge what is found.
"""

import re
from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np
from anyascii import anyascii
from scipy.sparse import csr_array, hstack

from namefold.core.base.array_steps import distinct, pack, pack_unordered, unpack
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


_made: WeakKeyDictionary[Names, csr_array] = WeakKeyDictionary()


def pooled_letters(names: Names, spellings: csr_array) -> csr_array:
    """One vector for each row of weighted spellings. The product of two is their likeness, from 0 to 1."""
    if names not in _made:
        forms = _plain([str(form) for form in names.forms])
        consonants = [re.sub(r"(.)\1+", r"\1", form.translate(_SOUND_ALIKE)) for form in forms]
        of_forms = (_by_triples(texts)[names.form] for texts in (forms, consonants))
        _made[names] = hstack([_by_triples(_plain(fold_all(names.spellings))), *of_forms], "csr")
    return unit_rows(spellings @ _made[names])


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
    row, column = unpack(
        distinct(pack(np.cumsum(ends)[:-2][whole], np.unique(triples, return_inverse=True)[1]))
    )
    holders = np.bincount(column, minlength=1)
    rarity = np.log((len(texts) + 50) / holders[column])
    return unit_rows(csr_array((rarity, (row, column)), (len(texts), len(holders))))
