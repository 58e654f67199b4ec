"""The roles in which the names of a catalogue appear."""

import re
from collections import Counter
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from namefold.core.base.array_steps import numbered
from namefold.core.base.arrays import Bools, Ints
from namefold.core.mentions.catalogue import Catalogue
from namefold.core.sheets.sheet import plain

MOST_ROLES = 12
_BETWEEN = re.compile("[,;|]")
_known: WeakKeyDictionary[Catalogue, "Roles"] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Roles:
    """`names` come commonest first. `held` has a row a mention and a column a role."""

    names: tuple[str, ...]
    held: Bools

    def counts(self, mentions: Ints) -> list[tuple[str, int]]:
        """The roles that these mentions have, commonest first."""
        counts = zip(self.names, self.held[mentions].sum(axis=0).tolist(), strict=True)
        return sorted((pair for pair in counts if pair[1]), key=lambda pair: -pair[1])

    def by_group(self, group: Ints, count: int, mentions: Ints | slice = slice(None)) -> Ints:
        """How often each group has each role. `group` has an entry for each of `mentions`."""
        columns = [np.bincount(group[held], minlength=count) for held in self.held[mentions].T]
        return np.array(columns, np.int64).reshape(len(self.names), count).T


def roles_of(catalogue: Catalogue) -> Roles:
    """As found in the cells; else from evidence headed "role"; else the headers of several name columns."""
    if catalogue not in _known:
        value, texts = _role_texts(catalogue)
        words = [{word.strip().lower() for word in _BETWEEN.split(text)} - {""} for text in texts]
        counts: Counter[str] = Counter()
        for each, count in zip(words, np.bincount(value, minlength=len(texts)).tolist(), strict=True):
            counts.update(dict.fromkeys(each, count))
        names = tuple(sorted(+counts, key=lambda name: (-counts[name], name))[:MOST_ROLES])
        table = np.array([[name in each for name in names] for each in words], bool)
        _known[catalogue] = Roles(names, table[value])
    return _known[catalogue]


def _role_texts(catalogue: Catalogue) -> tuple[Ints, list[str]]:
    if catalogue.role:
        return numbered(catalogue.role)
    batches = catalogue.batches
    if any(plain(b.sheet.column_name(column)) == "role" for b in batches for column, _ in b.evidence):
        found = next(column for column in catalogue.evidence.columns if plain(column.name) == "role")
        return found.value, found.values
    if any(len(batch.name_columns) > 1 for batch in batches):
        starts = np.cumsum([0, *(len(batch.name_columns) for batch in batches)])
        headers = [batch.sheet.column_name(column) for batch in batches for column in batch.name_columns]
        return starts[catalogue.batch] + catalogue.slot, headers
    return np.zeros(len(catalogue.mentions), np.int64), [""]
