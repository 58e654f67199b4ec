"""The drop-down lists of the file dialogs."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox

from namefold.core.sheets.sheet import Sheet, column_letter, one_line


class _ChoiceBox(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling past a list must not change what it says."""
        event.ignore()


def choice_box(name: str, tip: str, length: int = 16) -> QComboBox:
    """A list about `length` letters wide, however long its entries. `name` is for screen readers."""
    box = _ChoiceBox()
    box.setAccessibleName(name)
    box.setToolTip(tip)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(length)
    return box


def offer(box: QComboBox, entries: Iterable[tuple[Any, str]], current: Any) -> None:
    """Fill a list with values and their wording, and choose one or else the first, all without a signal."""
    entries = list(entries)
    values = [value for value, _ in entries]
    with QSignalBlocker(box):
        box.clear()
        for value, text in entries:
            box.addItem(text, value)
        box.setCurrentIndex(values.index(current) if current in values else 0)


def column_labels(sheet: Sheet) -> list[tuple[int | None, str]]:
    return [(at, f"{column_letter(at)}   {one_line(header)}") for at, header in enumerate(sheet.header)]
