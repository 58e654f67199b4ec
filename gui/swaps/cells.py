"""Cells that hold costs: how they are drawn, typed in, copied and pasted, in the matrix and the rules."""

from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QObject,
    QPointF,
    Qt,
)
from PySide6.QtGui import QAction, QColor, QKeyEvent, QKeySequence, QPainter, QPen
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from namefold.core.base.errors import NamefoldError
from namefold.core.matching.letters.costs import ORDINARY_COST, checked_cost
from namefold.core.matching.letters.swaps import Swap
from namefold.gui.swaps.draft import CostsDraft, describe
from namefold.gui.widgets import look
from namefold.gui.widgets.tables import Index

Role = Qt.ItemDataRole
_COMMIT_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab, Qt.Key.Key_Backtab)


def heat(cost: float) -> tuple[QColor, QColor]:
    """A cost's background and text colours: bluer as it gets cheaper, more orange as it gets dearer."""
    colours = look.colours()
    share = abs(cost - ORDINARY_COST) / ORDINARY_COST
    base, full = QColor(colours.base), QColor(colours.accent if cost < ORDINARY_COST else colours.bad)
    # The middle of the scale is skipped, as neither colour of text can be read on it.
    strong = share > 0.65
    share = 0.55 + 0.45 * share if strong else 0.75 * share
    channels = (
        getattr(base, c)() * (1 - share) + getattr(full, c)() * share for c in ("redF", "greenF", "blueF")
    )
    return QColor.fromRgbF(*channels), QColor(colours.on_accent if strong else colours.text)


class CostModel(QAbstractTableModel):
    """A table in which some cells stand for an entry of the draft."""

    def __init__(self, draft: CostsDraft) -> None:
        super().__init__(draft)
        self.draft = draft

    def swap_at(self, index: Index) -> Swap | None:
        raise NotImplementedError

    def refresh(self) -> None:
        self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, self.columnCount() - 1))

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsEditable if self.swap_at(index) else flags

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role not in (Role.DisplayRole, Role.EditRole, Role.ToolTipRole, Role.AccessibleTextRole):
            return None
        if not (swap := self.swap_at(index)):
            return None
        cost = self.draft.entries.get(swap)
        if role in (Role.DisplayRole, Role.EditRole):
            return "" if cost is None else f"{cost:g}"
        text = f"{describe(swap)}: {ORDINARY_COST if cost is None else cost:g}"
        if swap in self.draft.unapplied:
            text = self.tr("{0} (not applied yet)").format(text)
        return look.plain_tip(text) if role == Role.ToolTipRole else text

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        swap = self.swap_at(index)
        return swap is not None and self.draft.edit([(swap, value)])


class _CostDelegate(QStyledItemDelegate):
    def __init__(self, model: CostModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        swap, draft, colours, rect = (
            self._model.swap_at(index),
            self._model.draft,
            look.colours(),
            option.rect,
        )
        painter.save()
        if swap is None:
            painter.fillRect(rect, QColor(colours.line))
        elif swap in draft.entries:
            background, ink = heat(draft.entries[swap])
            painter.fillRect(rect, background)
            painter.setPen(ink)
            painter.setFont(option.font)
            text = index.data()
            if option.fontMetrics.horizontalAdvance(text) > rect.width() - 2:
                text = text.removeprefix("0")
            painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, text)
        if swap in draft.unapplied:
            corner = QPointF(rect.topLeft())
            painter.setPen(QColor(colours.base))
            painter.setBrush(QColor(colours.text))
            painter.drawPolygon([corner, corner + QPointF(7, 0), corner + QPointF(0, 7)])
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(
                QPen(QColor(colours.text), 2 if option.state & QStyle.StateFlag.State_HasFocus else 1)
            )
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(rect.adjusted(1, 1, -1, -1))
        painter.restore()

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QLineEdit(parent, alignment=Qt.AlignmentFlag.AlignCenter)
        editor.setAccessibleName(index.data(Role.AccessibleTextRole))
        editor.setFont(option.font)
        editor.textEdited.connect(lambda: _outline(editor, look.colours().text))
        _outline(editor, look.colours().text)
        return editor

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """A bad cost keeps its cell open, so that it can be put right."""
        commits = isinstance(event, QKeyEvent) and event.key() in _COMMIT_KEYS
        if commits and event.type() == QEvent.Type.KeyPress and isinstance(editor, QLineEdit):
            try:
                checked_cost(editor.text().strip() or ORDINARY_COST)
            except NamefoldError as error:
                _outline(editor, look.colours().bad)
                editor.selectAll()
                self._model.draft.refused.emit(str(error))
                return True
        return super().eventFilter(editor, event)


def _outline(editor: QLineEdit, colour: str) -> None:
    editor.setStyleSheet(f"border: 2px solid {colour}; border-radius: 0; padding: 0; min-height: 0")


class CostCells(QObject):
    """Makes a view's cost cells behave like a spreadsheet's."""

    def __init__(self, view: QTableView, model: CostModel, column: int | None = None) -> None:
        super().__init__(view)
        self._view, self._model = view, model
        view.setModel(model)
        if column is None:
            view.setItemDelegate(_CostDelegate(model))
        else:
            view.setItemDelegateForColumn(column, _CostDelegate(model))
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        key = QKeySequence.StandardKey
        for text, keys, act in (
            (self.tr("&Copy"), QKeySequence.keyBindings(key.Copy), self.copy),
            (self.tr("&Paste"), QKeySequence.keyBindings(key.Paste), self.paste),
            (self.tr("C&lear"), [QKeySequence("Del"), QKeySequence("Backspace")], self.clear),
            (self.tr("&Reset to the built-in cost"), [], self.reset),
        ):
            action = QAction(text, view)
            action.setShortcuts(keys)
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            action.triggered.connect(act)
            view.addAction(action)

    def selected(self) -> list[Swap]:
        return list(filter(None, map(self._model.swap_at, self._view.selectedIndexes())))

    def clear(self) -> None:
        self._model.draft.edit([(swap, None) for swap in self.selected()])

    def reset(self) -> None:
        self._model.draft.reset(self.selected())

    def copy(self) -> None:
        cells = self._view.selectedIndexes()
        rows, columns = sorted({cell.row() for cell in cells}), sorted({cell.column() for cell in cells})
        lines = ("\t".join(self._model.index(row, c).data() or "" for c in columns) + "\n" for row in rows)
        QApplication.clipboard().setText("".join(lines))

    def paste(self) -> None:
        """One cost fills the selection. A block goes down and right from the selection's first cell."""
        block = [line.split("\t") for line in QApplication.clipboard().text().splitlines()]
        cells = [cell for cell in self._view.selectedIndexes() if self._model.swap_at(cell)]
        if not block or not self._view.selectedIndexes():
            return
        if len(block) == len(block[0]) == 1:
            self._model.draft.edit([(swap, block[0][0]) for swap in self.selected()])
            return
        if self._view.selectionBehavior() == QTableView.SelectionBehavior.SelectItems:
            cells = self._view.selectedIndexes()
        top, left = min(cell.row() for cell in cells), min(cell.column() for cell in cells)
        try:
            self._model.draft.edit(self._placed(block, top, left).items())
        except NamefoldError as error:
            self._model.draft.refused.emit(str(error))

    def _placed(self, block: list[list[str]], top: int, left: int) -> dict[Swap, float | None]:
        placed: dict[Swap, float | None] = {}
        for row, line in enumerate(block, top):
            for column, text in enumerate(line, left):
                index = self._model.index(row, column)
                if not index.isValid():
                    raise NamefoldError(self.tr("Those cells do not fit here. Paste only costs, or fewer."))
                if not (swap := self._model.swap_at(index)):
                    continue
                # The matrix shows a swap twice, so a block may fill in just one of its halves.
                if not text.strip():
                    placed.setdefault(swap, None)
                elif placed.get(swap) in (None, cost := checked_cost(text)):
                    placed[swap] = cost
                else:
                    problem = self.tr("Those cells give two costs for {0}. A swap costs the same both ways.")
                    raise NamefoldError(problem.format(describe(swap)))
        return placed
