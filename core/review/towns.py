"""The town in which each mention's record was printed or made."""

from collections import Counter
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from namefold.core.base.array_steps import numbered
from namefold.core.base.arrays import Bools, Ints
from namefold.core.mentions.batch import Batch
from namefold.core.mentions.catalogue import Catalogue

_known: WeakKeyDictionary[Catalogue, "Towns"] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Towns:
    """`of_mention` indexes `names`, which begins with the blank and goes on from the commonest."""

    names: list[str]
    of_mention: Ints

    def within(self, town: str) -> Bools:
        return np.isin(self.of_mention, [at for at, name in enumerate(self.names) if name == town])


def towns_of(catalogue: Catalogue) -> Towns:
    """Only imprints have towns: in a column for the place of printing, or else before their first name."""
    if catalogue not in _known:
        towns = [""] * len(catalogue.mentions)
        for number, batch in enumerate(catalogue.batches):
            if batch.finding.extract and len(mentions := np.flatnonzero(catalogue.batch == number)):
                towns[mentions[0] : mentions[-1] + 1] = _in_batch(catalogue, batch, mentions)
        counts = Counter(filter(None, towns))
        number_of, names = numbered(towns, "", *sorted(counts, key=lambda town: (-counts[town], town)))
        _known[catalogue] = Towns(names, number_of)
    return _known[catalogue]


def _in_batch(catalogue: Catalogue, batch: Batch, mentions: Ints) -> list[str]:
    # Imported here, so that a column of plain names does not wait for the reader to load.
    from namefold.core.mentions.imprints.towns import gives_towns, read_towns

    cells = [batch.name_cells(column) for column in batch.name_columns]
    places = list(zip(catalogue.slot[mentions].tolist(), catalogue.row[mentions].tolist(), strict=True))
    first = dict(zip(places[::-1], catalogue.start[mentions][::-1].tolist(), strict=True))
    towns = read_towns([cells[slot][row][: first[slot, row]] for slot, row in places], whole=False)
    for column in range(len(batch.sheet.columns)):
        if gives_towns(batch.sheet.column_name(column)) and column not in batch.name_columns:
            given = read_towns(batch.cells(column), whole=True)
            return [given[row] or town for (_, row), town in zip(places, towns, strict=True)]
    return towns
