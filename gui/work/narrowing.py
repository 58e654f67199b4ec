"""The rows that the Sheet tab's facets show, for the views and exports that can keep to them."""

import numpy as np
from PySide6.QtCore import QObject, Signal

from namefold.core.base.arrays import Bools, Ints
from namefold.core.mentions.catalogue import Catalogue
from namefold.gui.work.document import Document


class Narrowing(QObject):
    """`row_ids` is None while the facets let every row through. With `shared`, other tabs keep to them."""

    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.row_ids: Ints | None = None
        self.shared = False

    @classmethod
    def of(cls, document: Document) -> "Narrowing":
        return document.findChild(cls) or cls(document)

    @property
    def for_tabs(self) -> Ints | None:
        return self.row_ids if self.shared else None

    def mentions(self, catalogue: Catalogue) -> Bools | None:
        """Those that the other tabs keep to; None for all."""
        ids = self.for_tabs
        return None if ids is None else np.isin(catalogue.row_ids, ids)[catalogue.sheet_row]

    def show(self, row_ids: Ints | None) -> None:
        if row_ids is None or self.row_ids is None:
            same = row_ids is self.row_ids
        else:
            same = np.array_equal(row_ids, self.row_ids)
        if not same:
            self.row_ids = row_ids
            self.changed.emit()

    def share(self, shared: bool) -> None:
        if shared != self.shared:
            self.shared = shared
            self.changed.emit()
