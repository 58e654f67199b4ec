"""The preview of a file about to be opened. Everything is guessed, and every guess can be changed."""

from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QLabel,
    QProgressBar,
    QSizePolicy,
    QStackedLayout,
    QVBoxLayout,
    QWidget,
)

from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress
from namefold.core.mentions.batch import Batch, guess_batch_preset
from namefold.core.review.authority import Authority
from namefold.core.sheets.changes import Changes
from namefold.core.sheets.reading import read_sheet, sheet_names
from namefold.core.sheets.sheet import Sheet, Source, one_line
from namefold.gui.files.columns_form import AuthorityForm, BatchForm
from namefold.gui.files.reading_form import ReadingForm
from namefold.gui.files.table import SheetModel, fit_columns, sheet_view
from namefold.gui.widgets import look
from namefold.gui.work.jobs import Jobs

Purpose = Literal["project", "batch", "authority"]
_Refusal = tuple[str, tuple[str, ...]]
"""The message, and the workbook's sheets."""


class PreviewDialog(QDialog):
    """Once it is accepted, ask for `batch` and `preset`, or for `authority`."""

    def __init__(
        self,
        source: Source,
        parent: QWidget | None = None,
        *,
        purpose: Purpose = "project",
        like: Batch | None = None,
    ) -> None:
        super().__init__(parent)
        self._source = source
        self._headings = [like.sheet.header[column] for column in like.name_columns] if like else []
        self._sheet: Sheet | None = None
        self._accept_when_ready = False
        title, action = {
            "project": (self.tr("Open {0}"), self.tr("Find variants")),
            "batch": (self.tr("Add {0} as a new batch"), self.tr("Add batch")),
            "authority": (self.tr("Use {0} as the authority list"), self.tr("Match to this list")),
        }[purpose]
        self.setWindowTitle(title.format(one_line(source.name)))

        self.jobs = Jobs(self)
        self.reading = ReadingForm(source)
        self.columns = AuthorityForm() if purpose == "authority" else BatchForm(like, purpose == "project")
        self.model = SheetModel()
        self.view = sheet_view(self.tr("Preview of the table"), self.model)
        self.message = look.plain_label(role="error", wrap=True)
        self.notes = look.plain_label(role="notice", wrap=True)
        self.status = look.plain_label(role="muted")
        self.go = look.button(
            action, self.tr("Go on with what is shown. The file is never changed."), primary=True
        )
        self._bar = QProgressBar(textVisible=False, maximum=1000)
        self._bar.setAccessibleName(self.tr("Progress"))
        self._pages = QStackedLayout()
        self._lay_out()

        self.reading.changed.connect(self._read)
        self.columns.changed.connect(self._columns_changed)
        self.view.horizontalHeader().sectionClicked.connect(self.columns.choose_column)
        self.jobs.progressed.connect(self._progress)
        self._read()

    def batch(self) -> Batch:
        assert isinstance(self.columns, BatchForm)
        return self.columns.batch()

    def preset(self) -> str:
        assert isinstance(self.columns, BatchForm)
        return str(self.columns.preset.currentData())

    def authority(self) -> Authority:
        assert isinstance(self.columns, AuthorityForm)
        return self.columns.authority()

    def accept(self) -> None:
        # A click that comes before the last guess is in is not lost.
        self._accept_when_ready = self.jobs.busy
        if not self.jobs.busy and self.go.isEnabled():
            super().accept()

    def done(self, result: int) -> None:
        self.jobs.shut_down()
        super().done(result)

    def _lay_out(self) -> None:
        side = QWidget()
        side.setFixedWidth(self.fontMetrics().averageCharWidth() * 50)
        panel = QVBoxLayout(side)
        panel.setContentsMargins(0, 0, look.SPACING, 0)
        panel.addWidget(look.plain_label(self.tr("Which column holds the names?"), "heading"))
        panel.addWidget(self.columns, isinstance(self.columns, BatchForm))
        panel.addSpacing(look.MARGIN)
        panel.addWidget(look.plain_label(self.tr("How the file is read"), "heading"))
        panel.addWidget(self.reading)
        panel.addStretch()
        labels = [label for label in side.findChildren(QLabel) if label.buddy()]
        for label in labels:
            label.setMinimumWidth(max(other.sizeHint().width() for other in labels))

        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.message.setMargin(look.MARGIN * 5)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.view.horizontalHeader().setToolTip(self.tr("Click a header to take the names from that column"))
        self._pages.addWidget(self.message)
        self._pages.addWidget(self.view)
        table = QVBoxLayout()
        table.addLayout(self._pages, 1)
        table.addWidget(self.notes)
        body = QHBoxLayout()
        body.addWidget(side)
        body.addLayout(table, 1)

        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton(self.go, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._bar.setFixedWidth(160)
        foot = QHBoxLayout()
        foot.addWidget(self.status, 1)
        foot.addWidget(self._bar)
        foot.addWidget(buttons)
        layout = QVBoxLayout(self)
        layout.setSpacing(look.SPACING)
        layout.addLayout(body, 1)
        layout.addLayout(foot)
        self.go.setDefault(True)
        self.go.setFocus()
        self.resize(1060, 580)

    def _read(self) -> None:
        source, asked, headings = self._source, self.reading.asked, self._headings

        def work(progress: Progress) -> Sheet | _Refusal:
            try:
                return read_sheet(source, asked, progress, headings=headings)
            except NamefoldError as error:
                return str(error), sheet_names(source)

        def finish(outcome: Sheet | _Refusal) -> None:
            if asked is not self.reading.asked:
                return
            if isinstance(outcome, Sheet):
                self._show(outcome)
            else:
                self._refuse(*outcome)

        self._sheet = None
        self.go.setEnabled(True)
        self.columns.setEnabled(False)
        self.notes.hide()
        self._progress(self.tr("Reading the file"), 0)
        self.jobs.start(work, finish, self._stopped)

    def _show(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self.reading.show_options(sheet.options, sheet.sheet_names)
        self.columns.show_sheet(sheet)
        self.columns.setEnabled(True)
        self.model.show(Changes(sheet, {}, ()))
        self._pages.setCurrentWidget(self.view)
        self.notes.setText("\n".join(sheet.notes))
        self.notes.setVisible(bool(sheet.notes))
        self.model.tag_columns(tags := self.columns.tags())
        fit_columns(self.view, next(reversed(tags)))
        self._columns_changed()

    def _refuse(self, message: str, names: tuple[str, ...] = ()) -> None:
        self._accept_when_ready = False
        self.reading.show_options(self.reading.asked, names)
        self.model.show(None)
        self.message.setText(message)
        self._pages.setCurrentWidget(self.message)
        self.go.setEnabled(False)
        self._bar.hide()
        self.status.setText(self.tr("The file cannot be opened this way."))

    def _stopped(self, message: str) -> None:
        if message or not self.jobs.busy:
            self._refuse(message or self.tr("The file could not be read."))

    def _columns_changed(self) -> None:
        if (sheet := self._sheet) is None:
            return
        self.model.tag_columns(self.columns.tags())
        problem = (
            self.columns.problem() if sheet.row_count else self.tr("There are no rows under the header.")
        )
        self.go.setEnabled(not problem)
        self._bar.hide()
        self.status.setText(
            problem or self.tr("Rows: {0:,}. The file itself is never changed.").format(sheet.row_count)
        )
        form = self.columns
        if isinstance(form, BatchForm) and not problem and not form.preset_chosen:
            batch = form.batch()
            self.jobs.start(lambda _: guess_batch_preset(batch), self._preset_guessed)
        else:
            self._ready()

    def _preset_guessed(self, name: str) -> None:
        assert isinstance(self.columns, BatchForm)
        if not self.columns.preset_chosen:
            self.columns.show_preset(name)
        self._ready()

    def _ready(self) -> None:
        if self._accept_when_ready:
            self.accept()

    def _progress(self, stage: str, done: float) -> None:
        if self._sheet is None and self.go.isEnabled():
            self.status.setText(f"{stage}…")
            self._bar.setValue(round(done * 1000))
            self._bar.show()
