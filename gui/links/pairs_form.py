"""The pairing dialog's list of the first file's columns, each with its partner in the second."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFrame, QGridLayout, QScrollArea, QWidget

from namefold.core.mentions.meanings import MEANINGS
from namefold.core.mentions.pair_guessing import paired
from namefold.core.mentions.pairing import OF_BIRTH, Pair, Pairing
from namefold.core.sheets.sheet import Sheet, one_line
from namefold.gui.files.drop_downs import choice_box, column_labels, offer
from namefold.gui.widgets import look

_MOST_COLUMNS, _LOOKED_AT = 60, 200
_OFFERED = (
    "birth",
    "death",
    "sex",
    "place",
    "person",
    "category",
    "text",
    "date",
    "identifier",
    "other-date",
    "other-detail",
)


class PairsForm(QScrollArea):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.pairs: dict[int, Pair] = {}
        self.partners: dict[int, QComboBox] = {}
        self.meanings: dict[int, QComboBox] = {}
        """All three go by the first file's column."""

    def show_pairing(self, pairing: Pairing) -> None:
        """Those that are paired come first."""
        first, second = pairing.files
        self.pairs = {pair.columns[0]: pair for pair in pairing.pairs}
        self.partners, self.meanings = {}, {}
        others = (at for at in range(len(first.sheet.header))[:_MOST_COLUMNS] if at not in first.name)
        there: list[tuple[int | None, str]] = [(None, self.tr("Not compared"))]
        there += [
            (at, f"{label}   {_example(second.sheet, at or 0)}") for at, label in column_labels(second.sheet)
        ]
        grid = QGridLayout(page := QWidget())
        grid.setContentsMargins(0, 0, look.SPACING, 0)
        for at, title in enumerate(
            (self.tr("In the first file"), self.tr("In the second"), self.tr("They say"))
        ):
            grid.addWidget(look.plain_label(title, "muted"), 0, at)
            grid.setColumnStretch(at, 1)
        for line, column in enumerate(dict.fromkeys((*self.pairs, *others)), 1):
            name = one_line(first.sheet.column_name(column), 24)
            partner = self.partners[column] = choice_box(
                self.tr("Partner of {0}").format(name), self.tr("The column that says the same thing")
            )
            meaning = self.meanings[column] = choice_box(
                self.tr("Meaning of {0}").format(name), self.tr("What the two columns say of the person")
            )
            offer(partner, there, pair.columns[1] if (pair := self.pairs.get(column)) else None)
            grid.addWidget(look.plain_label(f"{name}   {_example(first.sheet, column)}"), line, 0)
            grid.addWidget(partner, line, 1)
            grid.addWidget(meaning, line, 2)
            self._show_meaning(column)
            partner.currentIndexChanged.connect(partial(self._choose, pairing, column, False))
            meaning.currentIndexChanged.connect(partial(self._choose, pairing, column, True))
        grid.setRowStretch(grid.rowCount(), 1)
        self.setWidget(page)

    def _choose(self, pairing: Pairing, column: int, meant: bool, index: int) -> None:
        if (other := self.partners[column].currentData()) is None:
            del self.pairs[column]
        else:
            self.pairs[column] = paired(
                pairing, (column, other), self.meanings[column].currentData() if meant else ""
            )
        self._show_meaning(column)
        self.changed.emit()

    def _show_meaning(self, column: int) -> None:
        pair, box = self.pairs.get(column), self.meanings[column]
        meant = "birth" if not pair or pair.meanings[0] in OF_BIRTH else pair.meanings[0]
        offer(
            box,
            [(key, MEANINGS[key].said) for key in dict.fromkeys((*_OFFERED, meant))] if pair else [],
            meant,
        )
        box.setEnabled(pair is not None)


def _example(sheet: Sheet, column: int) -> str:
    cell = next(filter(str.strip, sheet.columns[column][:_LOOKED_AT]), "")
    return cell and f"({one_line(cell, 18)})"
