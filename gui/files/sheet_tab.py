"""The Sheet tab: the table as it will be exported, with every change marked, or another exported table."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QLabel, QStackedLayout, QVBoxLayout, QWidget

from namefold.core.base.progress import Progress
from namefold.core.exchange.plan import Plan
from namefold.core.network.links import Scope
from namefold.core.sheets.sheet import plain
from namefold.gui.files.choices import ChoiceBoxes
from namefold.gui.files.drop_downs import choice_box
from namefold.gui.files.outputs import Asks, Output, Outputs, Wanted
from namefold.gui.files.table import SheetModel, fit_columns, sheet_view
from namefold.gui.widgets import look
from namefold.gui.widgets.tables import TextTable, text_view
from namefold.gui.work.document import Document
from namefold.gui.work.jobs import Jobs


@dataclass(frozen=True, eq=False)
class _Marked:
    wanted: Wanted
    plan: Plan
    changed_rows: list[int]


class _Columns(TextTable):
    def __init__(self) -> None:
        super().__init__()
        self._columns: list[list[str]] = []

    def show(self, columns: list[list[str]]) -> None:
        """Each column begins with its header."""
        self.beginResetModel()
        self._columns, self.count = columns, len(columns[0]) - 1
        self.headers = [column[0] for column in columns]
        self.endResetModel()

    def text(self, row: int, column: int) -> str:
        return self._columns[column][row + 1]


class SheetTab(QWidget):
    export_wanted = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._marked: _Marked | None = None
        self._tabled: tuple[Output, Wanted] | None = None
        self.jobs = Jobs(self)
        first, *others = Outputs(self).all({})
        self._outputs = [first, *(output for output in others if output.table)]
        self.kind = choice_box(self.tr("Which table to see"), self.tr("Each of these can be exported"))
        self.kind.addItems([output.title for output in self._outputs])
        self.export = look.button(self.tr("Export…"), self.tr("Write this table to a file"), "export")
        self.table_model = _Columns()
        self.table = text_view(self.tr("The table as it will be exported"), self.table_model)
        self.table.horizontalHeader().setResizeContentsPrecision(40)
        self.boxes = ChoiceBoxes(document, self)
        self.only_changed = QCheckBox(self.tr("Only &changed rows"))
        self.only_changed.setToolTip(self.tr("Hide the rows whose names stay as they are"))
        self.summary = look.plain_label(role="muted")
        self.notes = look.plain_label(role="notice", wrap=True)
        self.model = SheetModel()
        self.view = sheet_view(self.tr("The sheet as it will be exported"), self.model)
        self._empty = look.plain_label(role="muted", wrap=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._labels = {
            self.kind: QLabel(self.tr("Sho&w")),
            self.boxes.batch: QLabel(self.tr("&Batch")),
            self.boxes.replace: QLabel(self.tr("Standard &names")),
            self.boxes.accepted_only: QLabel(self.tr("Gro&ups")),
        }
        self._pages = QStackedLayout()
        self._lay_out()

        self.only_changed.toggled.connect(self._show)
        self.boxes.changed.connect(self._refresh)
        self.kind.currentIndexChanged.connect(self._refresh)
        self.export.clicked.connect(lambda: self.export_wanted.emit(self._output.key))
        self.jobs.failed.connect(self._say)
        self.jobs.failed.connect(self.summary.clear)
        document.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.jobs.cancel()

    def _lay_out(self) -> None:
        bar = QHBoxLayout()
        for box, label in self._labels.items():
            label.setBuddy(box)
            bar.addWidget(label)
            bar.addWidget(box)
            bar.addSpacing(look.SPACING)
        bar.addWidget(self.only_changed)
        bar.addStretch()
        bar.addWidget(self.export)
        self._pages.addWidget(self._empty)
        self._pages.addWidget(self.view)
        self._pages.addWidget(self.table)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(*[look.MARGIN] * 4)
        layout.setSpacing(look.SPACING)
        layout.addLayout(bar)
        layout.addWidget(self.notes)
        layout.addLayout(self._pages, 1)
        layout.addWidget(self.summary)
        self.notes.hide()

    @property
    def _output(self) -> Output:
        return self._outputs[self.kind.currentIndex()]

    @property
    def _wanted(self) -> Wanted:
        workspace, state = self._document.workspace, self._document.state
        assert workspace and state
        return Wanted(state, self.boxes.choices, tuple(workspace.others(state)), Scope(unresolved=False))

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        self.boxes.refresh()
        output, wanted = self._output, self._wanted
        for box, visible in (
            (self.boxes.batch, Asks.BATCH in output.asks and self.boxes.batch.count() > 1),
            (self.boxes.replace, Asks.CLEANING in output.asks),
            (self.boxes.accepted_only, Asks.CLEANING in output.asks),
        ):
            box.setVisible(visible)
            self._labels[box].setVisible(visible)
        self.only_changed.setVisible(output.table is None)
        if output.table is None and self._marked and self._marked.wanted == wanted:
            self.jobs.cancel()
            if self._pages.currentWidget() is not self.view:
                self._show()
            self._sum_up(self._marked)
        elif output.table is None:
            self.summary.setText(self.tr("Working out the changes…"))
            self.jobs.start(partial(_mark, wanted), self._take)
        elif self._tabled == (output, wanted):
            self.jobs.cancel()
            self._show_table()
        else:
            self.notes.hide()
            self.summary.setText(self.tr("Making the table…"))
            self.jobs.start(partial(output.table, wanted), partial(self._take_table, output, wanted))

    def _take_table(self, output: Output, wanted: Wanted, columns: list[list[str]]) -> None:
        if (output, wanted) != (self._output, self._wanted):
            return
        self._tabled = output, wanted
        self.table_model.show(columns)
        header = self.table.horizontalHeader()
        for column in range(len(columns)):
            width = max(self.table.sizeHintForColumn(column), header.sectionSizeHint(column))
            header.resizeSection(column, min(width + 14, 280))
        self._show_table()

    def _show_table(self) -> None:
        self.notes.hide()
        self._pages.setCurrentWidget(self.table)
        self.summary.setText(
            self.tr("{0} Rows: {1:,}.").format(self._output.description, self.table_model.count)
        )

    def _take(self, marked: _Marked) -> None:
        if marked.wanted != self._wanted or self._output.table:
            return
        earlier, self._marked = self._marked, marked
        same_table = earlier and earlier.plan.choices == marked.plan.choices
        scrolled = self.view.verticalScrollBar().value()
        self._show()
        if same_table and earlier and earlier.plan.changes.header == marked.plan.changes.header:
            self.view.verticalScrollBar().setValue(scrolled)
        else:
            fit_columns(self.view, min(_origins(marked.plan) or marked.plan.renamed, default=0))

    def _show(self) -> None:
        if (marked := self._marked) is None:
            return
        changes = marked.plan.changes
        rows = marked.changed_rows if self.only_changed.isChecked() else None
        self.model.show(changes, rows, _origins(marked.plan))
        self.model.tag_columns(
            dict.fromkeys(marked.plan.renamed, self.tr("names"))
            | dict.fromkeys(range(len(changes.sheet.header), len(changes.header)), self.tr("new"))
        )
        self._sum_up(marked)
        if self.model.rowCount():
            self._pages.setCurrentWidget(self.view)
        else:
            self._say(self.tr("No name changes. Accept some groups, or choose “Every suggestion” above."))

    def _sum_up(self, marked: _Marked) -> None:
        changes = marked.plan.changes
        text = self.tr("Names change in {0:,} of {1:,} rows.")
        if marked.plan.choices.replace or _origins(marked.plan):
            text += " " + self.tr("Old spellings are shown struck out.")
        self.summary.setText(text.format(len(marked.changed_rows), changes.sheet.row_count))
        self.notes.setText(" ".join(changes.notes))
        self.notes.setVisible(bool(changes.notes))

    def _say(self, text: str) -> None:
        self._empty.setText(text)
        self._pages.setCurrentWidget(self._empty)


def _mark(wanted: Wanted, progress: Progress) -> _Marked:
    plan = wanted.plan(progress)
    return _Marked(wanted, plan, sorted(set().union(*plan.renamed.values())))


def _origins(plan: Plan) -> dict[int, int]:
    """For each column of standard names, the name column that it is made from."""
    if plan.choices.replace:
        return {}
    headers = list(map(plain, plan.changes.header))
    origins: dict[int, int] = {}
    for column, ((header, _), *_) in plan.derived.items():
        if column not in plan.by_role:
            added = next(i for i, name in enumerate(headers) if name == plain(header) and i not in origins)
            origins[added] = column
    return origins
