"""One cell's text, in which the user marks, trims and removes names and sets their roles."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import (
    QCheckBox,
    QGridLayout,
    QHBoxLayout,
    QListWidget,
    QPlainTextEdit,
    QTextEdit,
    QWidget,
)

from namefold.core.mentions.finding import Stretch
from namefold.core.mentions.imprints.formulas import ROLES
from namefold.core.sheets.sheet import one_line
from namefold.gui.files.marked_names import role_tint, role_words
from namefold.gui.widgets import look

# Qt would fold a pair of these into one, and shift every position after it.
_BREAKS_AS_SPACES = str.maketrans("\r\n\u2028\u2029", "    ")
_AROUND_A_NAME = " \t\r\n\xa0,;:"


class NameMarker(QWidget):
    """`stretches` are in order and never overlap."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._cell = ""
        self._positions = [0]
        self.stretches: tuple[Stretch, ...] = ()
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName(self.tr("The cell’s text"))
        flags = Qt.TextInteractionFlag
        self.text.setTextInteractionFlags(flags.TextSelectableByMouse | flags.TextSelectableByKeyboard)
        font = self.text.font()
        font.setPointSizeF(max(font.pointSizeF(), 9) * 1.25)
        self.text.setFont(font)
        self.names = QListWidget()
        self.names.setAccessibleName(self.tr("The names in this cell"))
        self.mark = look.button(
            self.tr("&Mark as a name"),
            self.tr("The selected letters become a name, in place of any that they touch"),
        )
        self.remove = look.button(self.tr("&Remove"), self.tr("The chosen words are no name (Delete)"))
        self.roles = {role: QCheckBox(role_words(role).capitalize()) for role in ROLES}

        below_text, below_names = QHBoxLayout(), QHBoxLayout()
        below_text.addWidget(self.mark)
        hint = self.tr("Select its letters first. To trim a name, mark the part to keep.")
        below_text.addWidget(look.plain_label(hint, "muted", wrap=True), 1)
        for tick in self.roles.values():
            tick.setToolTip(self.tr("The part that the chosen name had in the book"))
            tick.clicked.connect(self._set_roles)
            below_names.addWidget(tick)
        below_names.addStretch()
        below_names.addWidget(self.remove)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for column, (box, below) in enumerate([(self.text, below_text), (self.names, below_names)]):
            box.setFixedHeight(self.fontMetrics().height() * 8)
            grid.addWidget(box, 0, column)
            grid.addLayout(below, 1, column)
        grid.setColumnStretch(0, 3)
        grid.setColumnStretch(1, 2)
        for button in (self.mark, self.remove):
            button.setAutoDefault(False)

        self.text.selectionChanged.connect(self._enable)
        self.text.cursorPositionChanged.connect(self._choose_under_cursor)
        self.names.currentRowChanged.connect(self._enable)
        self.mark.clicked.connect(self._mark)
        self.remove.clicked.connect(self._remove)
        delete = QShortcut(QKeySequence.StandardKey.Delete, self)
        delete.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        delete.activated.connect(self.remove.click)
        self._enable()

    def show_cell(self, cell: str, stretches: Sequence[Stretch], *, with_roles: bool) -> None:
        self._cell, self.stretches = cell, ()
        # Qt counts a letter beyond U+FFFF as two.
        self._positions = [0, *accumulate(1 + (letter > "\uffff") for letter in cell)]
        self.text.setPlainText(cell.translate(_BREAKS_AS_SPACES))
        for tick in self.roles.values():
            tick.setVisible(with_roles)
        self._show(stretches, 0)

    def _show(self, stretches: Sequence[Stretch], current: int) -> None:
        self.stretches = tuple(stretches)
        with QSignalBlocker(self.names):
            self.names.clear()
            for start, end, role in stretches:
                name = one_line(self._cell[start:end])
                self.names.addItem(f"{name}  —  {role_words(role)}" if role else name)
            self.names.setCurrentRow(min(current, len(stretches) - 1))
        self.text.setExtraSelections([self._highlight(stretch) for stretch in stretches])
        self._enable()

    def _highlight(self, stretch: Stretch) -> QTextEdit.ExtraSelection:
        cursor, style = QTextCursor(self.text.document()), QTextCharFormat()
        cursor.setPosition(self._positions[stretch.start])
        cursor.setPosition(self._positions[stretch.end], QTextCursor.MoveMode.KeepAnchor)
        style.setBackground(role_tint(stretch.role))
        style.setFontUnderline(True)
        highlight = QTextEdit.ExtraSelection()
        highlight.cursor, highlight.format = cursor, style
        return highlight

    def _selected(self) -> tuple[int, int]:
        """Without the spaces and commas that a mouse catches at either end."""
        cursor = self.text.textCursor()
        start, end = (
            bisect_left(self._positions, at) for at in (cursor.selectionStart(), cursor.selectionEnd())
        )
        text = self._cell[start:end]
        start += len(text) - len(text.lstrip(_AROUND_A_NAME))
        return start, start + len(text.strip(_AROUND_A_NAME))

    def _enable(self) -> None:
        start, end = self._selected()
        self.mark.setEnabled(start < end)
        at = self.names.currentRow()
        chosen = 0 <= at < len(self.stretches)
        self.remove.setEnabled(chosen)
        for role, tick in self.roles.items():
            tick.setEnabled(chosen)
            tick.setChecked(chosen and role in self.stretches[at].role)

    def _choose_under_cursor(self) -> None:
        at = bisect_left(self._positions, self.text.textCursor().position())
        for row, (start, end, _) in enumerate(self.stretches):
            if start <= at <= end:
                self.names.setCurrentRow(row)

    def _mark(self) -> None:
        """The new name takes the role of the one that it replaces, or else of the one before it."""
        start, end = self._selected()
        before = [each for each in self.stretches if each.end <= start]
        after = [each for each in self.stretches if each.start >= end]
        touched = self.stretches[len(before) : len(self.stretches) - len(after)]
        role = next((each.role for each in (*touched, *before[-1:], *after)), "")
        cursor = self.text.textCursor()
        cursor.clearSelection()
        self.text.setTextCursor(cursor)
        self._change([*before, Stretch(start, end, role), *after], len(before))

    def _remove(self) -> None:
        at = self.names.currentRow()
        self._change(self.stretches[:at] + self.stretches[at + 1 :], at)

    def _set_roles(self) -> None:
        at, stretches = self.names.currentRow(), list(self.stretches)
        role = ", ".join(role for role, tick in self.roles.items() if tick.isChecked())
        stretches[at] = stretches[at]._replace(role=role)
        self._change(stretches, at)

    def _change(self, stretches: Sequence[Stretch], current: int) -> None:
        self._show(stretches, current)
        self.changed.emit()
