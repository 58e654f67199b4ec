"""The imprints that were not fully understood, or any other cells, with their names to be corrected."""

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QMessageBox,
    QPushButton,
    QStyle,
    QStyleOptionViewItem,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from namefold.core.base.errors import NamefoldError
from namefold.core.mentions.catalogue import Catalogue, Place
from namefold.core.mentions.cells import NameCell, list_cells, still_reads, stretches_at
from namefold.core.mentions.finding import Stretch
from namefold.core.project.arranging import mark_names
from namefold.core.project.workspace import Workspace
from namefold.core.review.decisions import Decision
from namefold.core.review.state import State
from namefold.gui.files.drop_downs import choice_box, offer
from namefold.gui.files.marked_names import Mark, paint_marked
from namefold.gui.files.name_marker import NameMarker
from namefold.gui.widgets import look
from namefold.gui.widgets.tables import CellPainter, Index, TextTable
from namefold.gui.work.document import Document
from namefold.gui.work.jobs import Jobs

_ROW, _TEXT, _COPIES, _STATUS = range(4)
Stretches = tuple[Stretch, ...]


class _Cells(TextTable):
    """A cell's names are the user's `drafts`, or else those `sent` to be recorded, or else those found."""

    def __init__(self, catalogue: Catalogue) -> None:
        super().__init__()
        self.headers = [self.tr("Row"), self.tr("Cell"), self.tr("Identical"), self.tr("Status")]
        self.numeric = frozenset({_ROW, _COPIES})
        self.catalogue = catalogue
        self.cells: list[NameCell] = []
        self.drafts: dict[NameCell, tuple[Stretches, bool]] = {}
        """With whether they are for identical cells too."""
        self.sent: dict[Place | str, Stretches] = {}
        self.saved: set[Place | str] = set()
        self._found: dict[Place, Stretches] = {}

    def show(self, cells: list[NameCell]) -> None:
        self.beginResetModel()
        self.cells, self.count = cells, len(cells)
        self.endResetModel()

    def follow(self, catalogue: Catalogue) -> None:
        self.catalogue, self._found = catalogue, {}

    def stretches(self, cell: NameCell) -> Stretches:
        if cell in self.drafts:
            return self.drafts[cell][0]
        for key in (cell.place, cell.text):
            if key in self.sent:
                return self.sent[key]
        if cell.place not in self._found:
            self._found[cell.place] = stretches_at(self.catalogue, cell.place)
        return self._found[cell.place]

    def text(self, row: int, column: int) -> str:
        cell = self.cells[row]
        if column == _ROW:
            return str(self.catalogue.batches[cell.place.batch].sheet.row_number(cell.place.row))
        if column == _COPIES:
            return f"{cell.copies:,}" if cell.copies > 1 else ""
        return cell.text if column == _TEXT else self._status(cell)

    def tip(self, row: int, column: int) -> str:
        batch = self.catalogue.batches[self.cells[row].place.batch]
        return batch.sheet.source.name if column == _ROW else self.text(row, column)

    def _status(self, cell: NameCell) -> str:
        if cell in self.drafts:
            return self.tr("Not saved")
        if cell.place in self.sent or cell.text in self.sent:
            return self.tr("Saving…")
        return self.tr("Saved") if cell.place in self.saved or cell.text in self.saved else ""


class _MarkedPainter(CellPainter):
    def __init__(self, model: _Cells, view: QTableView) -> None:
        super().__init__(model, view)
        self._cells = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, look.colours().selection)
        cell = self._cells.cells[index.row()]
        marks = [Mark(*stretch) for stretch in self._cells.stretches(cell)]
        paint_marked(painter, option.rect.adjusted(4, 0, -4, 0), option.font, cell.text, marks)


class FoundNamesDialog(QDialog):
    """Each cell that is saved is one decision."""

    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        assert document.state
        catalogue = document.state.catalogue
        self._document = document
        self.jobs = Jobs(self)
        self.setWindowTitle(self.tr("Check the names found"))
        self.which = choice_box(self.tr("Cells to list"), self.tr("Which cells to list"), 24)
        kinds = {True: self.tr("Not fully understood"), False: self.tr("All cells")}
        offer(self.which, kinds.items(), bool(catalogue.unclear))
        self.search = QLineEdit(clearButtonEnabled=True, placeholderText=self.tr("Search the cells"))
        self.search.setAccessibleName(self.search.placeholderText())
        self.summary = look.plain_label(role="muted", wrap=True)
        self.model = _Cells(catalogue)
        self.table = look.table_view(self.tr("Cells"))
        self.marker = NameMarker()
        self.everywhere = QCheckBox()
        self.everywhere.setToolTip(self.tr("Every cell that reads exactly so, in later batches too"))
        self.save = look.button(
            self.tr("&Save and go on"),
            self.tr("The cell holds just these names. Undo takes it back."),
            primary=True,
        )
        self._lay_out()

        self.which.currentIndexChanged.connect(self._list)
        self.search.textChanged.connect(self._list)
        self.table.selectionModel().currentRowChanged.connect(self._show_current)
        self.marker.changed.connect(self._keep_draft)
        self.everywhere.clicked.connect(self._keep_scope)
        self.save.clicked.connect(self._save_current)
        document.changed.connect(self._follow)
        self._show_current()
        self._list()

    def reject(self) -> None:
        if not self.model.drafts or self._document.closed:
            super().reject()
            return
        text = self.tr("Cells that you changed and have not saved: {0}. Save them?")
        box = look.message_box(self, text.format(len(self.model.drafts)), QMessageBox.Icon.Question)
        answers = QMessageBox.StandardButton
        box.setStandardButtons(answers.Save | answers.Discard | answers.Cancel)
        box.button(answers.Save).clicked.connect(self._save_all)
        box.button(answers.Discard).clicked.connect(self.accept)
        box.open()

    def done(self, result: int) -> None:
        self.jobs.shut_down()
        super().done(result)

    def _lay_out(self) -> None:
        table, header, em = (
            self.table,
            self.table.horizontalHeader(),
            self.fontMetrics().horizontalAdvance("m"),
        )
        table.setModel(self.model)
        table.setItemDelegate(CellPainter(self.model, table))
        table.setItemDelegateForColumn(_TEXT, _MarkedPainter(self.model, table))
        table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        header.setSectionResizeMode(_TEXT, QHeaderView.ResizeMode.Stretch)
        for column in (_ROW, _COPIES, _STATUS):
            table.setColumnWidth(column, 7 * em)
        top = QHBoxLayout()
        top.addWidget(self.which)
        top.addWidget(self.search, 1)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.addButton(self.save, QDialogButtonBox.ButtonRole.ActionRole)
        buttons.rejected.connect(self.reject)
        # Enter in the search box must not confirm a cell that nobody has looked at.
        for button in buttons.findChildren(QPushButton):
            button.setAutoDefault(False)
        foot = QHBoxLayout()
        foot.addWidget(self.everywhere, 1)
        foot.addWidget(buttons)
        layout = QVBoxLayout(self)
        layout.setSpacing(look.SPACING)
        layout.addLayout(top)
        layout.addWidget(self.summary)
        layout.addWidget(table, 1)
        layout.addWidget(self.marker)
        layout.addLayout(foot)
        table.setFocus()
        self.resize(1100, 620)

    @property
    def _current(self) -> NameCell | None:
        index = self.table.currentIndex()
        return self.model.cells[index.row()] if index.isValid() else None

    def _list(self) -> None:
        catalogue, unclear, search = self.model.catalogue, self.which.currentData(), self.search.text()

        def finish(cells: list[NameCell]) -> None:
            if catalogue.batches != self.model.catalogue.batches:
                return
            self.model.show(cells)
            self.summary.setText(self._in_words(len(cells), unclear, search))
            self.table.selectRow(0)
            self._show_current()

        self.jobs.start(lambda _: list_cells(catalogue, only_unclear=unclear, search=search), finish)

    def _in_words(self, count: int, unclear: bool, search: str) -> str:
        if not count:
            none_left = self.tr("No imprint is in doubt. Choose All cells to correct any other.")
            return self.tr("No cell has those words.") if search else none_left
        if unclear:
            return self.tr(
                "In doubt: {0:,}. A name may be missing or wrong. Correct each, or save it as it is."
            ).format(count)
        return self.tr("Cells: {0:,}. Choose one to correct its names.").format(count)

    def _follow(self) -> None:
        if (state := self._document.state) is None:
            return
        moved = state.catalogue.batches != self.model.catalogue.batches
        if moved:
            self.model.show([])
        self.model.follow(state.catalogue)
        if self._document.up_to_date:
            self.model.sent.clear()  # Any that are left were stopped or refused.
        self.table.viewport().update()
        if moved or (self._current and self.model.stretches(self._current) != self.marker.stretches):
            self._show_current()
        if moved:
            self._list()

    def _show_current(self) -> None:
        cell = self._current
        for widget in (self.marker, self.everywhere, self.save):
            widget.setEnabled(cell is not None)
        if cell is None:
            self.marker.show_cell("", (), with_roles=False)
        else:
            imprint = bool(self.model.catalogue.batches[cell.place.batch].finding.extract)
            self.marker.show_cell(cell.text, self.model.stretches(cell), with_roles=imprint)
        self.everywhere.setText(
            self.tr("&Apply to all {0:,} identical cells").format(cell.copies)
            if cell and cell.copies > 1
            else self.tr("&Apply to identical cells in later batches")
        )
        self.everywhere.setChecked(self.model.drafts[cell][1] if cell in self.model.drafts else True)

    def _keep_draft(self) -> None:
        assert self._current
        self.model.drafts[self._current] = self.marker.stretches, self.everywhere.isChecked()
        self.table.viewport().update()

    def _keep_scope(self) -> None:
        if self._current in self.model.drafts:
            self._keep_draft()

    def _save_current(self) -> None:
        assert self._current
        self._save(self._current, self.marker.stretches, self.everywhere.isChecked())
        self.table.selectRow(min(self.table.currentIndex().row() + 1, self.model.count - 1))
        self.table.viewport().update()

    def _save_all(self) -> None:
        for cell, draft in list(self.model.drafts.items()):
            self._save(cell, *draft)
        self.accept()

    def _save(self, cell: NameCell, stretches: Stretches, everywhere: bool) -> None:
        # The decision may be recorded after the dialog has gone, so nothing below holds on to a widget.
        sent, saved, key = self.model.sent, self.model.saved, cell.text if everywhere else cell.place
        moved = self.tr("The names were not marked, because the spreadsheet has changed since.")

        def make(_: Workspace, state: State) -> Decision:
            if not still_reads(state.catalogue, cell):
                raise NamefoldError(moved)
            return mark_names(state, cell.place, stretches, everywhere=everywhere)

        def done(_: Decision) -> None:
            saved.add(key)
            if sent.get(key) is stretches:
                del sent[key]

        self.model.drafts.pop(cell, None)
        sent[key] = stretches
        self._document.arrange(make, done)
