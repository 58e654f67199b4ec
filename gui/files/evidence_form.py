"""The preview's controls for the columns that help to tell who is who."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from namefold.core.mentions.evidence_kinds import KINDS, guess_kind
from namefold.core.sheets.sheet import Sheet, one_line
from namefold.gui.files.drop_downs import choice_box, column_labels, offer
from namefold.gui.widgets import look

_ACROSS = 3
_SAMPLE = 3000


class EvidenceForm(QWidget):
    """`offered` has a tick and a kind for each column that was guessed or added."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._sheet: Sheet | None = None
        self._taken: Collection[int | None] = ()
        self.offered: dict[int, tuple[QCheckBox, QComboBox]] = {}
        self.more = choice_box(self.tr("Add evidence"), self.tr("Use one more column as evidence"), 14)
        self._about = look.plain_label(role="muted", wrap=True)
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(look.SPACING // 2)
        for across in range(_ACROSS):
            self._grid.setColumnStretch(3 * across + 1, 1)
            self._grid.setColumnMinimumWidth(3 * across + 2, look.SPACING * (across + 1 < _ACROSS))

        top = QHBoxLayout()
        top.addWidget(look.plain_label(self.tr("What else tells who is who?"), "heading"), 1)
        top.addWidget(self.more)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(look.SPACING // 2)
        layout.addLayout(top)
        layout.addWidget(self._about)
        layout.addLayout(self._grid)
        self.more.currentIndexChanged.connect(self._add_chosen)

    def evidence(self) -> tuple[tuple[int, str], ...]:
        return tuple(
            (column, kind.currentData())
            for column, (tick, kind) in sorted(self.offered.items())
            if tick.isChecked() and column not in self._taken
        )

    def show_evidence(self, sheet: Sheet, evidence: Sequence[tuple[int, str]]) -> None:
        self._sheet = sheet
        for widgets in self.offered.values():
            for widget in widgets:
                widget.hide()
                widget.deleteLater()
        self.offered = {}
        for column, kind in evidence:
            self._add(column, kind)
        self._refresh()

    def set_taken(self, columns: Collection[int | None]) -> None:
        """The columns of the names, the years and the record, which are no evidence as well."""
        self._taken = columns
        self._refresh()

    def _refresh(self) -> None:
        for column, (tick, kind) in self.offered.items():
            tick.setEnabled(column not in self._taken)
            kind.setEnabled(tick.isEnabled() and tick.isChecked())
        labels = column_labels(self._sheet) if self._sheet else []
        left = [each for each in labels if each[0] not in self.offered and each[0] not in self._taken]
        offer(self.more, [(None, self.tr("Add a column…")), *left], None)
        self.more.setEnabled(bool(left))
        self._about.setText(
            self.tr("Ticked columns help to part namesakes. Namefold learns how much each is worth.")
            if self.offered
            else self.tr("No other column looks useful. A place, a birth year or a wife’s name would be.")
        )

    def _add(self, column: int, kind: str) -> None:
        assert self._sheet
        header, cells = self._sheet.column_name(column), self._sheet.columns[column]
        tick = QCheckBox(one_line(header, 16).replace("&", "&&"))
        tick.setChecked(True)
        tick.setToolTip(look.plain_tip(self.tr("Use “{0}” as evidence").format(one_line(header))))
        name = self.tr("What {0} holds").format(one_line(header))
        box = choice_box(name, self.tr("The kind decides how two values are compared"), 8)
        kind = kind or guess_kind(self._sheet.header[column], cells[:: len(cells) // _SAMPLE + 1])
        offer(box, KINDS.items(), kind)
        row, across = divmod(len(self.offered), _ACROSS)
        self._grid.addWidget(tick, row, 3 * across)
        self._grid.addWidget(box, row, 3 * across + 1)
        self.offered[column] = tick, box
        tick.toggled.connect(self._changed)
        box.currentIndexChanged.connect(self._changed)

    def _add_chosen(self) -> None:
        if (column := self.more.currentData()) is not None:
            self._add(column, "")
            self._changed()

    def _changed(self) -> None:
        self._refresh()
        self.changed.emit()
