"""The table of families."""

import numpy as np
from PySide6.QtGui import QIcon

from namefold.core.base.arrays import Ints
from namefold.core.names.folding import fold
from namefold.core.review.families.finding import NO_FAMILY, Families, surname_of
from namefold.core.review.folds import vouched
from namefold.core.review.rulings import Seen
from namefold.gui.widgets import look
from namefold.gui.widgets.tables import TextTable

_SURNAME, _PEOPLE, _ROWS = range(3)


class FamilyTable(TextTable):
    """`leaders` has the largest group of each family that is listed."""

    families: Families

    def __init__(self) -> None:
        super().__init__()
        self.headers, self.numeric = (
            [self.tr("Surname"), self.tr("People"), self.tr("Rows")],
            frozenset({1, 2}),
        )
        self.leaders: Ints = np.zeros(0, np.int64)
        self._icons = look.icon("same", "good"), look.icon("blank", "muted")

    def show(self, families: Families | None, search: str = "") -> None:
        """A family is found by any of its surnames."""
        self.beginResetModel()
        self.leaders = self.leaders[:0]
        if families:
            state, self.families, self.leaders = families.state, families, families.leaders
            groups, family = state.groups, families.of_group - NO_FAMILY
            unseen = np.bincount(groups.of_mention, vouched(state, slice(None)) != Seen.SINGLY)
            self._people, self._rows, self._unseen = (
                np.bincount(family, each)[family]
                for each in (~groups.open, groups.size, unseen * ~groups.open)
            )
            if wanted := fold(search).strip():
                forms = np.array([wanted in "".join(form.words[-1:]) for form in state.names.forms])
                found = family[groups.of_mention[forms[state.names.form][groups.mentions.spelling]]]
                self.leaders = self.leaders[np.isin(family[self.leaders], found)]
        self.count = len(self.leaders)
        self.endResetModel()

    def row_of(self, group: int) -> int | None:
        family = self.families.of_group
        return next(iter(np.flatnonzero(family[self.leaders] == family[group]).tolist()), None)

    def text(self, row: int, column: int) -> str:
        group = int(self.leaders[row])
        if column == _SURNAME:
            return surname_of(self.families.state, group)
        return f"{(self._people if column == _PEOPLE else self._rows)[group]:,.0f}"

    def icon(self, row: int, column: int) -> QIcon | None:
        group = self.leaders[row]
        return None if column else self._icons[bool(self._unseen[group] or not self._people[group])]
