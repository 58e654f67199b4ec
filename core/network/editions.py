"""Who in a record worked on the same edition. A reprinter is no partner of the first printer."""

import re
from weakref import WeakKeyDictionary

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.mentions.catalogue import Catalogue
from namefold.core.mentions.imprints.formulas import load_formulas
from namefold.core.mentions.imprints.names import STATED

_known: WeakKeyDictionary[Catalogue, Ints] = WeakKeyDictionary()


def records_of(catalogue: Catalogue) -> Ints:
    """Each mention's record."""
    record = catalogue.evidence.record
    return np.arange(len(catalogue.mentions)) if record is None else record


def editions_of(catalogue: Catalogue) -> Ints:
    """A number for each mention, in order of record. A false name has an edition to itself."""
    if not any(batch.finding.extract for batch in catalogue.batches):
        return records_of(catalogue)
    if catalogue not in _known:
        within = _reprints_before(catalogue)
        stated = np.flatnonzero([role == STATED for role in catalogue.role or ()])
        within[stated] = within.max() + 1 + np.arange(len(stated))
        keys = records_of(catalogue).astype(np.int64) * (within.max() + 1) + within
        _known[catalogue] = np.unique(keys, return_inverse=True)[1]
    return _known[catalogue]


def _reprints_before(catalogue: Catalogue) -> Ints:
    reprint = re.compile("|".join(map(re.escape, load_formulas().reprints)))
    count = np.zeros(len(catalogue.mentions), np.int64)
    for number, batch in enumerate(catalogue.batches):
        for slot, column in enumerate(batch.name_columns if batch.finding.extract else ()):
            cells = batch.name_cells(column)
            rows = [row for row, cell in enumerate(cells) if reprint.search(cell.lower())]
            here = (catalogue.batch == number) & (catalogue.slot == slot) & np.isin(catalogue.row, rows)
            for at in np.flatnonzero(here).tolist():
                count[at] = len(reprint.findall(cells[catalogue.row[at]][: catalogue.start[at]].lower()))
    return count
