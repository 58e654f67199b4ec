"""The preview's controls for how a file is read: sheet, header row, encoding and separator."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QFormLayout, QSpinBox, QWidget

from namefold.core.sheets.encodings import ENCODINGS
from namefold.core.sheets.formats import format_of
from namefold.core.sheets.limits import MAX_ROWS
from namefold.core.sheets.sheet import ReadOptions, Source
from namefold.gui.files.drop_downs import choice_box, offer


class ReadingForm(QWidget):
    """`asked` holds only what the user has chosen, so the rest is guessed anew after each change."""

    changed = Signal()

    def __init__(self, source: Source) -> None:
        super().__init__()
        self.asked = ReadOptions()
        self.sheet = choice_box(self.tr("Sheet"), self.tr("The sheet of the workbook that holds the table"))
        self.header_row = QSpinBox()
        self.header_row.setRange(0, MAX_ROWS)
        self.header_row.setSpecialValueText(self.tr("None"))
        self.header_row.setKeyboardTracking(False)
        self.header_row.setAccessibleName(self.tr("Header row"))
        self.header_row.setToolTip(self.tr("The row that names the columns; 0 if there is none"))
        self.encoding = choice_box(self.tr("Encoding"), self.tr("Change this if accented letters look wrong"))
        self.delimiter = choice_box(
            self.tr("Separator"), self.tr("What stands between one column and the next")
        )

        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.addRow(self.tr("&Sheet"), self.sheet)
        form.addRow(self.tr("&Header row"), self.header_row)
        form.addRow(self.tr("&Encoding"), self.encoding)
        form.addRow(self.tr("Se&parator"), self.delimiter)
        self.format = format_of(source)
        for option in fields(ReadOptions):
            form.setRowVisible(getattr(self, option.name), option.name in self.format.asks)

        self.sheet.currentIndexChanged.connect(
            lambda: self._ask(sheet=self.sheet.currentData(), header_row=None)
        )
        self.header_row.valueChanged.connect(lambda row: self._ask(header_row=row))
        self.encoding.currentIndexChanged.connect(lambda: self._ask(encoding=self.encoding.currentData()))
        self.delimiter.currentIndexChanged.connect(lambda: self._ask(delimiter=self.delimiter.currentData()))

    def show_options(self, options: ReadOptions, sheet_names: Sequence[str]) -> None:
        """What is None in `options`, as it is after a refusal, shows as left to the guess."""
        separators = {
            ",": self.tr("Comma"),
            ";": self.tr("Semicolon"),
            "\t": self.tr("Tab"),
            "|": self.tr("Vertical bar"),
            " ": self.tr("Space"),
            "": self.tr("None: one column"),
        }
        for box, entries, current in (
            (self.sheet, {name: name for name in sheet_names}, options.sheet),
            (self.encoding, {**self.format.encodings, **ENCODINGS}, options.encoding),
            (self.delimiter, separators, options.delimiter),
        ):
            extra = [] if current in entries else [(current, current or self.tr("Automatic"))]
            offer(box, [*extra, *entries.items()], current)
        with QSignalBlocker(self.header_row):
            self.header_row.setValue(1 if options.header_row is None else options.header_row)

    def _ask(self, **options: Any) -> None:
        self.asked = replace(self.asked, **options)
        self.changed.emit()
