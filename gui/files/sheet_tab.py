"""The Sheet tab: the table as it will be exported, with every change marked."""

from dataclasses import dataclass

from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QLabel, QStackedLayout, QVBoxLayout, QWidget

from namefold.core.base.progress import Progress
from namefold.core.exchange.plan import Choices, Plan, plan_export
from namefold.core.review.state import State
from namefold.core.sheets.sheet import plain
from namefold.gui.files.choices import ChoiceBoxes
from namefold.gui.files.table import SheetModel, fit_columns, sheet_view
from namefold.gui.widgets import look
from namefold.gui.work.document import Document
from namefold.gui.work.jobs import Jobs


@dataclass(frozen=True, eq=False)
class _Marked:
    state: State
    plan: Plan
    changed_rows: list[int]


class SheetTab(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._marked: _Marked | None = None
        # Not the document's jobs, where this would cancel a regrouping.
        self.jobs = Jobs(self)
        self.boxes = ChoiceBoxes(document, self)
        self.only_changed = QCheckBox(self.tr("Only &changed rows"))
        self.only_changed.setToolTip(self.tr("Hide the rows whose names stay as they are"))
        self.summary = look.plain_label(role="muted")
        self.notes = look.plain_label(role="notice", wrap=True)
        self.model = SheetModel()
        self.view = sheet_view(self.tr("The sheet as it will be exported"), self.model)
        self._empty = look.plain_label(role="muted", wrap=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._batch_label = QLabel(self.tr("&Batch"))
        self._pages = QStackedLayout()
        self._lay_out()

        self.only_changed.toggled.connect(self._show)
        self.boxes.changed.connect(self._refresh)
        self.jobs.failed.connect(self._say)
        document.changed.connect(self._refresh)
        document.opened.connect(self._forget)
        if application := QCoreApplication.instance():
            application.aboutToQuit.connect(self.jobs.shut_down)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        if self.window().isVisible():
            self.jobs.cancel()
        else:
            self.jobs.shut_down()

    def _lay_out(self) -> None:
        bar = QHBoxLayout()
        for label, box in (
            (self._batch_label, self.boxes.batch),
            (QLabel(self.tr("Standard &names")), self.boxes.replace),
            (QLabel(self.tr("Grou&ps")), self.boxes.accepted_only),
        ):
            label.setBuddy(box)
            bar.addWidget(label)
            bar.addWidget(box)
            bar.addSpacing(look.SPACING)
        bar.addWidget(self.only_changed)
        bar.addStretch()
        self._pages.addWidget(self._empty)
        self._pages.addWidget(self.view)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(*[look.MARGIN] * 4)
        layout.setSpacing(look.SPACING)
        layout.addLayout(bar)
        layout.addWidget(self.notes)
        layout.addLayout(self._pages, 1)
        layout.addWidget(self.summary)
        self.notes.hide()

    def _forget(self) -> None:
        self.jobs.shut_down()
        self._marked = None
        self.model.show(None)
        self.summary.clear()
        self.notes.hide()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        self.boxes.refresh()
        state, choices, marked = self._document.state, self.boxes.choices, self._marked
        for widget in (self._batch_label, self.boxes.batch):
            widget.setVisible(self.boxes.batch.count() > 1)
        if state is None:
            self._say(self.tr("Open a spreadsheet to see it here as it will be exported."))
        elif marked and marked.state is state and marked.plan.choices == choices:
            self.jobs.cancel()
            self._sum_up(marked)
        else:
            self.summary.setText(self.tr("Working out the changes…"))
            self.jobs.start(lambda progress: _mark(state, choices, progress), self._take)

    def _take(self, marked: _Marked) -> None:
        if marked.state is not self._document.state or marked.plan.choices != self.boxes.choices:
            return
        earlier, self._marked = self._marked, marked
        same_table = earlier and earlier.plan.choices == marked.plan.choices
        scrolled = self.view.verticalScrollBar().value()
        self._show()
        if same_table and earlier and earlier.plan.changes.header == marked.plan.changes.header:
            self.view.verticalScrollBar().setValue(scrolled)
        else:
            fit_columns(self.view, min(_origins(marked.plan) or marked.plan.renamed))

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
        self.summary.setText(
            self.tr("Names change in {0:,} of {1:,} rows. Old spellings are shown struck out.").format(
                len(marked.changed_rows), changes.sheet.row_count
            )
        )
        self.notes.setText(" ".join(changes.notes))
        self.notes.setVisible(bool(changes.notes))

    def _say(self, text: str) -> None:
        self._empty.setText(text)
        self._pages.setCurrentWidget(self._empty)


def _mark(state: State, choices: Choices, progress: Progress) -> _Marked:
    plan = plan_export(state, choices, progress)
    return _Marked(state, plan, sorted(set().union(*plan.renamed.values())))


def _origins(plan: Plan) -> dict[int, int]:
    """For each column of standard names, the name column that it is made from."""
    if plan.choices.replace:
        return {}
    headers = list(map(plain, plan.changes.header))
    origins: dict[int, int] = {}
    for column, ((header, _), *_) in plan.derived.items():
        origins[next(i for i, name in enumerate(headers) if name == plain(header) and i not in origins)] = (
            column
        )
    return origins
