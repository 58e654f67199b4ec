"""The entries of the cost table that the matrix has no cell for, and a line for adding one."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QHeaderView, QLineEdit, QVBoxLayout, QWidget

from namefold.core.matching.letters.costs import LONGEST_RUN, WORD_END, CostTable
from namefold.core.matching.letters.swaps import AnyLetter, Swap
from namefold.gui.swaps.cells import CostCells, CostModel, Role
from namefold.gui.swaps.draft import CostsDraft, describe
from namefold.gui.swaps.matrix import MatrixModel
from namefold.gui.widgets import look
from namefold.gui.widgets.tables import TOP, Index

COST = 1
USUAL_COST = "0.3"


class RulesModel(CostModel):
    def __init__(self, draft: CostsDraft, matrix: MatrixModel) -> None:
        super().__init__(draft)
        self._matrix = matrix
        self.rules: list[Swap] = []
        draft.changed.connect(self.refresh)
        matrix.modelReset.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        letters = {*self._matrix.letters}
        pairs = [(a, b) for a, b, _ in self.draft.costs.swaps if not {a, b} <= letters]
        # Rules about letters that the names never use go last.
        pairs.sort(key=lambda pair: not {*"".join(pair)} <= letters | {WORD_END})
        rules: list[Swap] = [*AnyLetter, *pairs]
        if rules == self.rules:
            super().refresh()
        else:
            self.beginResetModel()
            self.rules = rules
            self.endResetModel()

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.rules)

    def columnCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else 2

    def swap_at(self, index: Index) -> Swap | None:
        return self.rules[index.row()] if index.column() == COST else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if index.column() != COST and role == Role.DisplayRole:
            return describe(self.rules[index.row()])
        return super().data(index, role)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal:
            return self.tr("Cost") if section == COST else self.tr("Rule")
        return None


class RulesPanel(QWidget):
    def __init__(self, draft: CostsDraft, matrix: MatrixModel) -> None:
        super().__init__()
        self._draft = draft
        self.model = RulesModel(draft, matrix)
        self.view = look.table_view(self.tr("Rules that span letters"))
        self.cells = CostCells(self.view, self.model, COST)
        self.view.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.view.setColumnWidth(COST, 64)
        # Typing anywhere in a row sets its cost.
        self.view.selectionModel().currentChanged.connect(
            self._go_to_cost, Qt.ConnectionType.QueuedConnection
        )
        self._row = 0
        self.model.modelAboutToBeReset.connect(self._note_place)
        self.model.modelReset.connect(self._keep_place)

        self.letters = self._field(
            self.tr("Letters"),
            self.tr("Up to {0} letters, such as ph. End them with {1} to mean the end of a word").format(
                LONGEST_RUN, WORD_END
            ),
        )
        self.others = self._field(
            self.tr("Written as"),
            self.tr("What stands for them, such as f. Leave it empty if they are dropped"),
        )
        self.cost = self._field(self.tr("Cost"), self.tr("From 0, no difference at all, to 2"))
        self.cost.setText(USUAL_COST)
        self.add = look.button(self.tr("Add"), self.tr("Add this rule, or change its cost"), "add")
        self.add.clicked.connect(self._add)
        self.remove = look.button("", self.tr("Remove the selected rules (Delete)"), "remove")
        self.remove.setAccessibleName(self.tr("Remove the selected rules"))
        self.remove.clicked.connect(self.cells.clear)

        line = QHBoxLayout()
        line.addWidget(self.letters, 3)
        line.addWidget(look.plain_label("↔"))
        line.addWidget(self.others, 4)
        line.addWidget(self.cost, 2)
        line.addWidget(self.add)
        line.addWidget(self.remove)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(look.plain_label(self.tr("Rules that span letters"), "heading"))
        layout.addWidget(self.view)
        layout.addLayout(line)

    def _field(self, name: str, tip: str) -> QLineEdit:
        field = QLineEdit(placeholderText=name)
        field.setAccessibleName(name)
        field.setToolTip(tip)
        field.returnPressed.connect(self._add)
        return field

    def _go_to_cost(self) -> None:
        current = self.view.currentIndex()
        if current.isValid() and current.column() != COST:
            selection = self.view.selectionModel()
            selection.setCurrentIndex(current.siblingAtColumn(COST), selection.SelectionFlag.NoUpdate)

    def _note_place(self) -> None:
        self._row = self.view.currentIndex().row()

    def _keep_place(self) -> None:
        if self._row >= 0:
            self.view.setCurrentIndex(self.model.index(min(self._row, len(self.model.rules) - 1), COST))

    def _add(self) -> None:
        typed = self.letters.text(), self.others.text()
        if not "".join(typed).strip():
            self._draft.refused.emit(self.tr("Type the rule's letters first, such as ph and f."))
        elif self._draft.edit([(typed, self.cost.text().strip() or USUAL_COST)]):
            added = CostTable().with_cost(*typed, 0).swaps[0][:2]
            if added in self.model.rules:
                self.view.setCurrentIndex(self.model.index(self.model.rules.index(added), COST))
            self.letters.clear()
            self.others.clear()
        self.letters.setFocus()
