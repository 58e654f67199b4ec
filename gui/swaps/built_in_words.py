"""The words of the packs in use, each of which can be switched off."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QHeaderView, QLineEdit, QVBoxLayout, QWidget

from namefold.core.names.folding import fold
from namefold.core.names.glossary import GlossaryEntry, glossary
from namefold.core.names.settings import ParseSettings
from namefold.core.names.words import switch_keys
from namefold.gui.widgets import look
from namefold.gui.widgets.tables import Index, TextTable


class _Entries(TextTable):
    def __init__(self, switched_off: Sequence[str]) -> None:
        super().__init__()
        self.headers = [self.tr("Word"), self.tr("What it does"), self.tr("Language")]
        self.off = dict(zip(switch_keys(switched_off), switched_off, strict=True))
        self._rows: Sequence[GlossaryEntry] = ()

    def show(self, rows: Sequence[GlossaryEntry]) -> None:
        self.beginResetModel()
        self._rows, self.count = rows, len(rows)
        self.endResetModel()

    def text(self, row: int, column: int) -> str:
        return self._rows[row][column]

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags if index.column() else flags | Qt.ItemFlag.ItemIsUserCheckable

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.CheckStateRole and index.column() == 0:
            is_off = self._rows[index.row()].key in self.off
            return Qt.CheckState.Unchecked if is_off else Qt.CheckState.Checked
        return super().data(index, role)

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        entry = self._rows[index.row()]
        if Qt.CheckState(value) == Qt.CheckState.Checked:
            self.off.pop(entry.key, None)
        else:
            self.off[entry.key] = entry.word
        self.dataChanged.emit(self.index(0, 0), self.index(self.count - 1, 0))
        return True


class BuiltInWordsPage(QWidget):
    def __init__(self, switched_off: Sequence[str]) -> None:
        super().__init__()
        self._model = _Entries(switched_off)
        self._entries: list[GlossaryEntry] = []
        self.search = QLineEdit(placeholderText=self.tr("Find a word"), clearButtonEnabled=True)
        self.search.setAccessibleName(self.tr("Find a word"))
        self.only_off = QCheckBox(self.tr("Only those switched &off"))
        self.only_off.setToolTip(self.tr("Show the words that you have unticked"))
        self.table = look.table_view(self.tr("Built-in words"))
        self.table.setModel(self._model)
        self.table.horizontalHeader().setDefaultSectionSize(self.fontMetrics().averageCharWidth() * 26)
        self.table.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.nothing = look.plain_label(self.tr("No word of the ticked languages fits."), "muted")
        about = self.tr("Untick a word that is part of a name in your data. It is then read like any other.")
        row = QHBoxLayout()
        row.addWidget(self.search, 1)
        row.addWidget(self.only_off)
        layout = QVBoxLayout(self)
        layout.addWidget(look.plain_label(about, "muted", wrap=True))
        layout.addLayout(row)
        layout.addWidget(self.table, 1)
        layout.addWidget(self.nothing)
        self.search.textChanged.connect(self._filter)
        self.only_off.toggled.connect(self._filter)

    @property
    def switched_off(self) -> tuple[str, ...]:
        return tuple(self._model.off.values())

    def list_words(self, settings: ParseSettings) -> None:
        self._entries = glossary(settings)
        self._filter()

    def _filter(self) -> None:
        wanted = fold(self.search.text()).strip(" .")
        rows = [entry for entry in self._entries if wanted in entry.key]
        if self.only_off.isChecked():
            rows = [entry for entry in rows if entry.key in self._model.off]
        self._model.show(
            sorted(rows, key=lambda entry: (entry.key != wanted, not entry.key.startswith(wanted)))
        )
        self.nothing.setVisible(not rows)
