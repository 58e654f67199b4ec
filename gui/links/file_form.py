"""One of the two files in the pairing dialog: how it is read, and where its names are."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QFormLayout, QSpinBox, QVBoxLayout, QWidget

from namefold.core.base.plurals import counted
from namefold.core.mentions.pairing import LinkedFile
from namefold.core.sheets.sheet import Source, one_line
from namefold.gui.files.drop_downs import choice_box, column_labels, offer
from namefold.gui.files.reading_form import ReadingForm
from namefold.gui.widgets import look


class FileForm(QWidget):
    changed = Signal()

    def __init__(self, source: Source) -> None:
        super().__init__()
        tr = self.tr
        self.source, self.reading = source, ReadingForm(source)
        self._file: LinkedFile | None = None
        self.title = look.plain_label(one_line(source.name), "heading")
        self.name = choice_box(tr("Name or surname"), tr("The column of the whole name, or of the surname"))
        self.forename = choice_box(tr("Forenames"), tr("If they have a column of their own"))
        self.middle = choice_box(tr("Middle name"), tr("If it has a column of its own"))
        self.year_column = choice_box(tr("Year of the row"), tr("When the row was written"))
        self.household = choice_box(tr("Household"), tr("Linked housemates are evidence for the rest"))
        self.year = QSpinBox(maximum=2200)
        self.year.setSpecialValueText(tr("Not known"))
        self.year.setKeyboardTracking(False)
        self.year.setAccessibleName(tr("Year of the ages"))
        self.year.setToolTip(tr("The year in which the ages were given"))
        self._boxes = self.name, self.forename, self.middle, self.year_column, self.household
        self._form = QFormLayout()
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for field in (*self._boxes, self.year):
            self._form.addRow(field.accessibleName(), field)
        for box in self._boxes:
            box.currentIndexChanged.connect(self.changed)
        self.year.valueChanged.connect(self.changed)
        self.unfold = look.link(
            tr("How it is read…"), tr("Change the sheet, header row, encoding or separator")
        )
        self.unfold.clicked.connect(lambda: self.reading.setVisible(self.reading.isHidden()))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.title)
        layout.addLayout(self._form)
        layout.addWidget(self.unfold)
        layout.addWidget(self.reading)
        layout.addStretch()
        self.reading.hide()
        self.ask_year(False)

    def show_file(self, file: LinkedFile) -> None:
        self._file, sheet = file, file.sheet
        self.title.setText(f"{one_line(self.source.name, 40)}, {counted(sheet.row_count, 'row')}")
        self.reading.show_options(sheet.options, sheet.sheet_names)
        forename, middle, *_ = *file.name[:-1], None, None
        columns = column_labels(sheet)
        offer(self.name, columns, file.name[-1])
        for box, column in zip(
            self._boxes[1:], (forename, middle, file.year_column, file.household), strict=True
        ):
            offer(box, [(None, self.tr("None")), *columns], column)
        self.show_year(file.year)

    def show_year(self, year: int) -> None:
        with QSignalBlocker(self.year):
            self.year.setValue(year)

    def ask_year(self, needed: bool) -> None:
        self._form.setRowVisible(self.year, needed)

    def file(self) -> LinkedFile:
        assert self._file
        name, forename, middle, year_column, household = (box.currentData() for box in self._boxes)
        # A third forename column has no list of its own, and stays for as long as the second does.
        more = self._file.name[2:-1] if self._file.name[1:2] == (middle,) else ()
        parts = tuple(at for at in (forename, middle, *more, name) if at is not None)
        return LinkedFile(self._file.sheet, parts, year_column, household, self.year.value())
