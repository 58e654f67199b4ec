"""The preview's sentences on what the columns mean, each of which can be changed."""

from collections.abc import Collection
from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QFrame, QGridLayout, QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from namefold.core.mentions.batch import Batch
from namefold.core.mentions.evidence_kinds import guess_kind
from namefold.core.mentions.meanings import MEANINGS, YEARS
from namefold.core.sheets.sheet import Sheet, one_line
from namefold.gui.files.drop_downs import choice_box, column_labels, offer
from namefold.gui.widgets import look

RECUR, ONCE = "recur", "once"
_ACROSS, _LINES_SHOWN, _MOST_UNUSED = 2, 5, 30
_SAMPLE = 3000
_FILLING = Qt.AlignmentFlag(0)


class EvidenceForm(QWidget):
    """`meanings` has a list for each column that is shown, in which None is for not using it."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._sheet: Sheet | None = None
        self._taken: Collection[int | None] = ()
        self._year_column: int | None = None
        self.meanings: dict[int, QComboBox] = {}
        self._lines: dict[int | None, tuple[QWidget, QComboBox]] = {}
        tip = self.tr("Two rows of a list in which nobody is entered twice are never joined")
        self.recurrence = choice_box(self.tr("Whether the names recur"), tip, 30)
        tip = self.tr("Years that are the people’s own can tell a father from his son")
        self.years = choice_box(self.tr("What the years mean"), tip, 8)
        offer(self.years, YEARS.items(), True)
        self._year_label = look.plain_label()
        self._lines[None] = self._year_label, self.years
        self.more = choice_box(self.tr("Add evidence"), self.tr("Use one more column as evidence"), 14)

        self._list = QWidget()
        self._grid = QGridLayout(self._list)
        self._grid.setContentsMargins(0, 0, look.SPACING, 0)
        self._grid.setVerticalSpacing(look.SPACING // 2)
        for across in range(_ACROSS):
            self._grid.setColumnStretch(2 * across + 1, 1)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._scroll.setAccessibleName(self.tr("What the columns mean"))
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroll.setWidget(self._list)
        self._the_names = look.plain_label(self.tr("The names"))
        top = QHBoxLayout()
        top.addWidget(look.plain_label(self.tr("What do the columns mean?"), "heading"), 1)
        for widget in (self._the_names, self.recurrence, self.more):
            top.addWidget(widget)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(look.SPACING // 2)
        layout.addLayout(top)
        layout.addWidget(self._scroll)
        self.more.currentIndexChanged.connect(self._add_chosen)
        self.recurrence.currentIndexChanged.connect(self.changed)
        self.years.currentIndexChanged.connect(self.changed)

    def apply_to(self, batch: Batch) -> Batch:
        within = self.recurrence.currentData()
        taken = {*batch.taken_columns, within}
        chosen = ((column, box.currentData()) for column, box in sorted(self.meanings.items()))
        return replace(
            batch,
            evidence=tuple(
                (column, meaning) for column, meaning in chosen if meaning and column not in taken
            ),
            active=bool(self.years.currentData()),
            once=within != RECUR,
            census_column=None if within in (RECUR, ONCE) else within,
        )

    def show_batch(self, batch: Batch) -> None:
        sheet = self._sheet = batch.sheet
        for column in self.meanings:
            for widget in self._lines.pop(column):
                widget.hide()
                widget.deleteLater()
        self.meanings = {}
        for column, meaning in batch.evidence:
            self._add(column, meaning or self._guess(column))
        for column in [at for at in range(len(sheet.columns)) if at not in self.meanings][:_MOST_UNUSED]:
            self._add(column, None)
        twice = self.tr("are never twice in one “{0}”")
        ways = [
            (RECUR, self.tr("recur from row to row")),
            (ONCE, self.tr("never recur: each row is another")),
            *((at, twice.format(one_line(sheet.column_name(at), 24))) for at in range(len(sheet.columns))),
        ]
        way = ONCE if batch.census_column is None else batch.census_column
        offer(self.recurrence, ways, way if batch.once else RECUR)
        offer(self.years, YEARS.items(), batch.active)
        self.follow(batch)

    def follow(self, batch: Batch) -> None:
        """Leave out the columns of the names, years, record and lists, which are no evidence as well."""
        self._taken, self._year_column = {*batch.taken_columns, batch.census_column}, batch.year_column
        self._refresh()

    def set_personal(self, personal: bool) -> None:
        """Only people are in censuses, and have years of their own."""
        for widget in (self._the_names, self.recurrence):
            widget.setVisible(personal)
        self.years.setEnabled(personal)

    def _refresh(self) -> None:
        if self._sheet is None:
            return
        if self._year_column is not None:
            self._year_label.setText(one_line(self._sheet.column_name(self._year_column), 22))
        shown = 0
        for column, line in self._lines.items():
            wanted = self._year_column is not None if column is None else column not in self._taken
            row, across = divmod(shown, _ACROSS)
            line[0].setContentsMargins(across * look.SPACING, 0, 0, 0)
            for at, widget in enumerate(line):
                self._grid.removeWidget(widget)
                self._grid.addWidget(
                    widget, row, 2 * across + at, _FILLING if at else Qt.AlignmentFlag.AlignRight
                )
                widget.setVisible(wanted)
            shown += wanted
        lines = min(-(-shown // _ACROSS), _LINES_SHOWN)
        self._scroll.setFixedHeight(lines * (self.years.sizeHint().height() + look.SPACING // 2))
        left = [
            e for e in column_labels(self._sheet) if e[0] not in self.meanings and e[0] not in self._taken
        ]
        offer(self.more, [(None, self.tr("Add a column…")), *left], None)
        self.more.setVisible(bool(left))

    def _guess(self, column: int) -> str:
        assert self._sheet
        cells = self._sheet.columns[column]
        return guess_kind(self._sheet.header[column], cells[:: len(cells) // _SAMPLE + 1])

    def _add(self, column: int, meaning: str | None) -> None:
        assert self._sheet
        header = self._sheet.column_name(column)
        label = look.plain_label(one_line(header, 25))
        label.setToolTip(look.plain_tip(one_line(header)))
        name = self.tr("What {0} means").format(one_line(header))
        box = choice_box(
            name, self.tr("This decides how two rows are compared. The file shows how much it counts."), 8
        )
        said = ((key, each.said) for key, each in MEANINGS.items())
        offer(box, [(None, self.tr("not used")), *said], meaning)
        self.meanings[column], self._lines[column] = box, (label, box)
        box.currentIndexChanged.connect(self.changed)

    def _add_chosen(self) -> None:
        if (column := self.more.currentData()) is not None:
            self._add(column, self._guess(column))
            self._refresh()
            self.changed.emit()
