"""The Links tab's two tables: the first file's rows, and one of them beside its candidates."""

from collections.abc import Sequence

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.review.links.comparing import Line
from namefold.core.review.links.standing import RowLinks
from namefold.gui.widgets.tables import TextTable

_MOST_UNCONFIRMED = 0.99


def percent(chance: float) -> str:
    return f"{min(chance, _MOST_UNCONFIRMED):.0%}" if chance >= 0.005 else "<1%"


class RowTable(TextTable):
    """While `blind`, it does not say what the model thinks. A best candidate's chance is in brackets."""

    def __init__(self) -> None:
        super().__init__()
        self.headers = [self.tr("Row"), self.tr("Name"), self.tr("Linked to"), self.tr("Chance")]
        self.numeric = frozenset({0, 3})
        self.mentions: Ints = np.zeros(0, np.int64)
        self._links: RowLinks | None = None
        self._blind = False

    def show(self, links: RowLinks, mentions: Ints, blind: bool) -> None:
        self.beginResetModel()
        self._links, self.mentions, self._blind, self.count = links, mentions, blind, len(mentions)
        self.endResetModel()

    def text(self, row: int, column: int) -> str:
        links, mention = self._links, int(self.mentions[row])
        assert links
        known = links.catalogue.mentions
        if column < 2:
            return (
                known.spellings[known.spelling[mention]]
                if column
                else str(links.catalogue.row_number(mention))
            )
        if self._blind:
            return ""
        if (partner := links.partner[mention]) < 0:
            best = links.chance[mention]
            return self.tr("no link") if column == 2 else f"({percent(best)})" if best >= 0.005 else ""
        if column == 2:
            return known.spellings[int(known.spelling[partner])]
        return self.tr("yours") if links.confirmed[mention] else percent(links.chance[mention])


class SideBySide(TextTable):
    """A column of titles, one for the first file's row, and one for each candidate."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: Sequence[Line] = ()

    def show(self, headers: list[str], lines: Sequence[Line]) -> None:
        self.beginResetModel()
        self.headers, self.lines, self.count = ["", *headers], lines, len(lines)
        self.endResetModel()

    def text(self, row: int, column: int) -> str:
        line = self.lines[row]
        return "≠ " * line.differs(column - 1) + line.cells[column - 1] if column else line.title
