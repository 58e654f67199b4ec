"""An edit's dialog: its form, the rows that it is for, and a preview with a count."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import QDialog, QHBoxLayout, QVBoxLayout, QWidget

from namefold.core.base.arrays import Ints
from namefold.core.base.progress import Progress, one_step
from namefold.core.edits.facets import Facet
from namefold.core.edits.previews import Preview, preview
from namefold.core.edits.step import Step
from namefold.core.project import editing
from namefold.gui.files.drop_downs import choice_box
from namefold.gui.sheet.form import EditForm
from namefold.gui.sheet.listed import ColumnsTable, fit
from namefold.gui.widgets import look
from namefold.gui.widgets.tables import text_view
from namefold.gui.work.document import Document
from namefold.gui.work.jobs import Jobs

_PAUSE_MS = 150


@dataclass(frozen=True, eq=False)
class Rows:
    """Rows that an edit may be for. `ids` None is all of them."""

    words: str
    ids: Ints | None = None
    where: tuple[Facet, ...] = ()


class EditDialog(QDialog):
    """The first of `scopes` is the default."""

    def __init__(
        self, document: Document, batch_id: str, form: EditForm, scopes: list[Rows], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(form.title)
        self._document, self._batch_id, self._scopes, self.form = document, batch_id, scopes, form
        self.jobs = Jobs(self)
        self._tried: Step | None = None
        self._asked: Step | None = None
        self._apply_when_ready = False
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self.scope = choice_box(self.tr("Rows to edit"), self.tr("Which rows the edit is for"), 26)
        self.scope.addItems([each.words for each in scopes])
        self.count = look.plain_label(role="heading", wrap=True)
        self.warning = look.plain_label(role="notice", wrap=True)
        self.model = ColumnsTable()
        self.table = text_view(self.tr("Preview of the edit"), self.model)
        self.go = look.button(
            "", self.tr("Make the edit. It can be undone, and your file never changes."), primary=True
        )
        self._lay_out()
        self._pause.timeout.connect(self._try)
        for signal in (form.changed, self.scope.currentIndexChanged, document.changed):
            signal.connect(self._changed)
        self.finished.connect(self.jobs.abandon)
        self.finished.connect(self._pause.stop)
        self._try()

    @property
    def busy(self) -> bool:
        return self.jobs.busy or self._pause.isActive()

    def accept(self) -> None:
        self.form.finish_typing()
        # Enter may come before the preview does, and is not lost.
        self._apply_when_ready = self._tried is None and self.busy
        if self._tried:
            step, batch_id = self._tried, self._batch_id
            self._document.edit(lambda workspace, progress: editing.edit(workspace, batch_id, step, progress))
            super().accept()

    def _lay_out(self) -> None:
        above = QHBoxLayout()
        above.addWidget(self.count, 1)
        above.addWidget(self.scope)
        self.scope.setVisible(self.form.on_rows and len(self._scopes) > 1)
        right = QVBoxLayout()
        right.addLayout(above)
        right.addWidget(self.table, 1)
        right.addWidget(self.warning)
        body = QHBoxLayout()
        body.setSpacing(look.MARGIN)
        body.addWidget(self.form)
        body.addLayout(right, 1)
        if self.form.rows.rowCount():
            self.form.setMinimumWidth(
                max(self.form.minimumSizeHint().width(), self.fontMetrics().averageCharWidth() * 38)
            )
        else:
            self.form.hide()
        buttons = look.dialog_buttons(self, self.go)
        layout = QVBoxLayout(self)
        layout.setSpacing(look.SPACING)
        if self.form.about:
            layout.addWidget(look.plain_label(self.form.about, wrap=True))
        layout.addLayout(body, 1)
        layout.addWidget(buttons)
        self.go.setDefault(True)
        self.go.setText(self.tr("&Apply"))
        self.warning.hide()
        next(iter(self.form.fields.values()), self.go).setFocus()
        self.resize(QSize(1220, 600).boundedTo(self.screen().availableSize() * 0.95))

    def _changed(self) -> None:
        if self.isVisible():
            self._tried = self._asked = None
            self._apply_when_ready = False
            self.go.setEnabled(True)
            self._pause.start()

    def _try(self) -> None:
        workspace, batch_id, form = self._document.workspace, self._batch_id, self.form
        rows = self._scopes[self.scope.currentIndex()] if form.on_rows else Rows("")
        step = self._asked = replace(form.step(), rows=rows.ids, where=rows.where)
        study = form.study

        def work(progress: Progress) -> tuple[editing.Trial, Preview, Any]:
            trial = editing.try_step(workspace, batch_id, step, progress)
            with one_step(progress, "Comparing", 1):
                return trial, preview(trial.difference, step), study(trial.difference.before, step)

        self._say(self.tr("Working it out…"), "muted")
        self.jobs.start(work, partial(self._show, step), partial(self._refuse, step))

    def _show(self, step: Step, outcome: tuple[editing.Trial, Preview, Any]) -> None:
        if step is not self._asked:
            return
        trial, (headers, lines), found = outcome
        question, counts = self.form.show_study(found), trial.difference.counts
        self.model.show(headers, lines)
        fit(self.table)
        if headers[-2:] == ["Before", "After"]:
            room = self.table.viewport().width() - self.table.columnViewportPosition(2)
            for column in (2, 3):
                self.table.setColumnWidth(column, room // 2 - 10)
        self._say(
            question or (", ".join(counts) + "." if counts else self.tr("Nothing would change.")),
            "error" if question else "heading",
        )
        self.warning.setText(" ".join(filter(None, (trial.warning, *trial.notes))))
        self.warning.setVisible(bool(self.warning.text()))
        self.go.setText(self.tr("&Apply, for a new workbook") if trial.warning else self.tr("&Apply"))
        self._tried = step if counts and not question else None
        self.go.setEnabled(self._tried is not None)
        if self._apply_when_ready and self._tried and not self.warning.text():
            self.accept()

    def _refuse(self, step: Step, message: str) -> None:
        if message and step is self._asked:
            self.model.show([], [])
            self.warning.hide()
            self.go.setEnabled(False)
            self._say(message, "error")

    def _say(self, text: str, role: str) -> None:
        self.count.setText(text)
        self.count.setProperty("role", role)
        self.count.style().polish(self.count)
