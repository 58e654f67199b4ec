"""The preview of a file about to be opened. Everything is guessed, and every guess can be changed."""

from collections.abc import Collection, Sequence
from typing import Literal

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QLabel,
    QProgressBar,
    QSizePolicy,
    QStackedLayout,
    QVBoxLayout,
    QWidget,
)

from namefold.core.authority.entries import Authority, guess_authority
from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress
from namefold.core.exchange.answers import answer_columns
from namefold.core.exchange.variants import variant_columns
from namefold.core.mentions.batch import Batch, guess_batch_preset
from namefold.core.mentions.guessing import guess_another_field, guess_batch, with_names
from namefold.core.mentions.offering import with_meanings
from namefold.core.sheets.changes import Changes
from namefold.core.sheets.reading import read_sheet, sheet_names
from namefold.core.sheets.sheet import Sheet, Source, one_line
from namefold.gui.files.columns_form import BatchForm, FixedColumnsForm
from namefold.gui.files.drop_downs import choice_box, offer
from namefold.gui.files.glance import PreviewGlance, glance_at
from namefold.gui.files.list_form import AuthorityForm
from namefold.gui.files.reading_form import ReadingForm
from namefold.gui.files.table import SheetModel, fit_columns, sheet_view
from namefold.gui.widgets import look
from namefold.gui.work.jobs import Jobs

Purpose = Literal["project", "batch", "authority", "field", "columns", "variants", "answers"]
_IN_A_KNOWN_SHEET = ("field", "columns")
_FIXED_COLUMNS = {"variants": variant_columns, "answers": answer_columns}
_Refusal = tuple[str, tuple[str, ...]]
"""The message, and the workbook's sheets."""


class PreviewDialog(QDialog):
    """Once it is accepted, ask for `batch` and `preset`, for `authority`, or for `sheet`.

    A new "batch" starts from the choices of `like`. A new "field" and a field's "columns" are chosen in
    `like`'s own sheet, outside the columns that other fields have `taken`.
    """

    def __init__(
        self,
        source: Source,
        parent: QWidget | None = None,
        *,
        purpose: Purpose = "project",
        like: Batch | None = None,
        taken: Collection[int] = (),
    ) -> None:
        super().__init__(parent)
        self._source, self._purpose, self._like, self._taken = source, purpose, like, taken
        self._headings = [like.sheet.header[column] for column in like.name_columns] if like else []
        self._sheet: Sheet | None = None
        self._glance: PreviewGlance | None = None
        self._request: object = None
        self._fitted: object = None
        self._accept_when_ready = False
        title, action = {
            "project": (self.tr("Open {0}"), self.tr("Find variants")),
            "batch": (self.tr("Add {0} as a new batch"), self.tr("Add batch")),
            "authority": (self.tr("Use {0} as the authority list"), self.tr("Match to this list")),
            "field": (self.tr("Clean another column of {0}"), self.tr("Add field")),
            "columns": (self.tr("Choose the columns of {0}"), self.tr("Regroup")),
            "variants": (self.tr("Import the variant table {0}"), self.tr("Import")),
            "answers": (self.tr("Import the answers in {0}"), self.tr("Import")),
        }[purpose]
        self.setWindowTitle(title.format(one_line(source.name)))

        self.jobs = Jobs(self)
        self.reading = ReadingForm(source)
        with_preset = purpose in ("project", "field")
        optional = purpose == "project" or (purpose == "batch" and not (like and like.name_columns))
        self._action = action
        self.columns: AuthorityForm | BatchForm | FixedColumnsForm
        if purpose in _FIXED_COLUMNS:
            self.columns = FixedColumnsForm(_FIXED_COLUMNS[purpose])
        else:
            self.columns = AuthorityForm() if purpose == "authority" else BatchForm(with_preset, optional)
        self.only = choice_box(self.tr("Rows to show"), self.tr("Look at the rows that a choice affects"), 26)
        self.reading_as = look.plain_label(role="muted")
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
        self.only.currentIndexChanged.connect(self._show_rows)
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

    def sheet(self) -> Sheet:
        assert self._sheet
        return self._sheet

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
        if self._purpose not in _FIXED_COLUMNS:
            panel.addWidget(look.plain_label(self.tr("Which column holds the names?"), "heading"))
        panel.addWidget(self.columns, isinstance(self.columns, BatchForm))
        if self._purpose not in _IN_A_KNOWN_SHEET:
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
        if self._purpose not in _FIXED_COLUMNS:
            tip = self.tr("Click a header to take the names from that column")
            self.view.horizontalHeader().setToolTip(tip)
        self._pages.addWidget(self.message)
        self._pages.addWidget(self.view)
        self.reading_as.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        above = QHBoxLayout()
        above.addWidget(self.reading_as, 1)
        above.addWidget(self.only)
        table = QVBoxLayout()
        table.addLayout(above)
        table.addLayout(self._pages, 1)
        table.addWidget(self.notes)
        if not isinstance(self.columns, FixedColumnsForm):
            table.addWidget(self.columns.evidence)
        body = QHBoxLayout()
        body.addWidget(side)
        body.addLayout(table, 1)

        buttons = look.dialog_buttons(self, self.go)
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
        self.resize(QSize(1280, 660).boundedTo(self.screen().availableSize() * 0.95))

    def _read(self) -> None:
        source, asked, headings = self._source, self.reading.asked, self._headings
        form, purpose, like, taken = self.columns, self._purpose, self._like, self._taken
        if isinstance(form, BatchForm) and form.touched and form.batch().name_columns:
            like = form.batch()

        def work(progress: Progress) -> Authority | Batch | Sheet | _Refusal:
            if like and purpose in _IN_A_KNOWN_SHEET:
                return guess_another_field(like, taken) if purpose == "field" else like
            try:
                sheet = read_sheet(source, asked, progress, headings=headings)
                if isinstance(form, AuthorityForm):
                    return guess_authority(sheet)
            except NamefoldError as error:
                return str(error), sheet_names(source)
            if not isinstance(form, BatchForm):
                return sheet
            if purpose == "batch" and like and not like.name_columns:
                return Batch(sheet, ())
            batch = guess_batch(sheet, like)
            return Batch(sheet, ()) if purpose == "project" and _wordless(batch) else batch

        def finish(outcome: Authority | Batch | Sheet | _Refusal) -> None:
            if asked is not self.reading.asked:
                return
            if isinstance(outcome, tuple):
                self._refuse(*outcome)
            else:
                self._show(outcome)

        self._sheet = self._glance = self._request = self._fitted = None
        self.go.setEnabled(True)
        self._enable_columns(False)
        for widget in (self.notes, self.only, self.reading_as):
            widget.hide()
        self._progress(self.tr("Reading the file"), 0)
        self.jobs.start(work, finish, self._stopped)

    def _enable_columns(self, enabled: bool) -> None:
        self.columns.setEnabled(enabled)
        if isinstance(self.columns, BatchForm) or (isinstance(self.columns, AuthorityForm) and not enabled):
            self.columns.evidence.setVisible(enabled)

    def _show(self, read: Authority | Batch | Sheet) -> None:
        sheet = self._sheet = read if isinstance(read, Sheet) else read.sheet
        self.reading.show_options(sheet.options, sheet.sheet_names)
        if isinstance(self.columns, BatchForm):
            assert isinstance(read, Batch)
            self.columns.show_batch(read)
        elif isinstance(self.columns, AuthorityForm):
            assert isinstance(read, Authority)
            self.columns.show_guess(read)
        else:
            self.columns.show_sheet(sheet)
        self._enable_columns(True)
        self.model.show(Changes(sheet, {}, ()))
        self._pages.setCurrentWidget(self.view)
        self.notes.setText("\n".join(sheet.notes))
        self.notes.setVisible(bool(sheet.notes))
        self.model.tag_columns(tags := self.columns.tags())
        fit_columns(self.view, next(reversed(tags), 0))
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
        problem = self._problem(sheet)
        self.go.setEnabled(not problem)
        self.status.setToolTip(look.plain_tip(problem) if problem else "")
        self._bar.hide()
        self.status.setText(
            problem or self.tr("Rows: {0:,}. The file itself is never changed.").format(sheet.row_count)
        )
        self._request = None
        bare = isinstance(self.columns, BatchForm) and self.columns.without_names
        self.go.setText(
            self.tr("Open without names") if bare and self._purpose == "project" else self._action
        )
        if bare:
            self.jobs.cancel()
            self.model.show(Changes(sheet, {}, ()))
            self.only.hide()
            self.reading_as.setText(
                self.tr("No names are grouped. You can explore and edit the table, and add a field later.")
            )
            self.reading_as.show()
        if isinstance(self.columns, BatchForm) and not problem and not bare:
            self._study(self.columns)
        else:
            self._ready()

    def _problem(self, sheet: Sheet) -> str:
        if not sheet.row_count:
            return self.tr("There are no rows under the header.")
        if self._taken and not set(self._taken).isdisjoint(self.batch().name_columns):
            return self.tr("Another field already cleans that column.")
        return self.columns.problem()

    def _study(self, form: BatchForm) -> None:
        """Guess what follows from the choices, and find what to show of them."""
        chosen, again, chosen_preset = form.batch(), form.wants_guess, form.chosen_preset()
        wants_meanings = form.wants_meanings
        request = self._request = object()

        def work(_: Progress) -> tuple[Batch, str, PreviewGlance]:
            batch = with_names(chosen, chosen.name_columns, offer=False) if again else chosen
            preset = chosen_preset or guess_batch_preset(batch)
            batch = with_meanings(batch, preset, offer=True) if wants_meanings else batch
            return batch, preset, glance_at(batch)

        def finish(outcome: tuple[Batch, str, PreviewGlance]) -> None:
            if self._request is not request:
                return
            batch, preset, self._glance = outcome
            if again or wants_meanings:
                form.show_guess(batch)
            if not form.preset_chosen:
                form.show_preset(preset)
            form.offer_dittos(bool(self._glance.dittos))
            self._show_glance(batch, self._glance)
            self._ready()

        self.jobs.start(work, finish)

    def _show_glance(self, batch: Batch, glance: PreviewGlance) -> None:
        kinds = {
            "split": (self.tr("Rows with several names ({0:,})"), glance.split),
            "dittos": (self.tr("Rows with ditto marks ({0:,})"), glance.dittos),
            "accented": (self.tr("Rows with accented names ({0:,})"), glance.accented),
        }
        some = [
            (kind, label.format(len(rows)))
            for kind, (label, rows) in kinds.items()
            if 0 < len(rows) < batch.sheet.row_count
        ]
        offer(self.only, [(None, self.tr("All rows")), *some], self.only.currentData())
        self.only.setVisible(bool(some))
        row = batch.sheet.outline.row if batch.sheet.outline else ""
        self.reading_as.setText(f"{row} {self._in_words(batch, glance)}".strip())
        self.reading_as.setWordWrap(bool(glance.people or row))
        self.reading_as.setVisible(bool(some or self.reading_as.text()))
        self._show_rows()
        if self._fitted != (shape := (batch.name_columns, batch.finding, batch.dittos)):
            self._fitted = shape
            fit_columns(self.view, batch.name_columns[0])

    def _in_words(self, batch: Batch, glance: PreviewGlance) -> str:
        if batch.finding.extract:
            return self.tr(
                "The names are marked with their roles. Point at an imprint to see how it was read."
            )
        if glance.people:
            names = ", ".join(
                f"{one_line(role)} “{one_line(name)}”" for role, name in glance.people.items() if name
            )
            return self.tr("A row is read as: {0}.").format(names)
        if glance.whole_name:
            return self.tr("Names are read whole, as “{0}”.").format(one_line(glance.whole_name))
        if batch.finding.separators:
            count = len(glance.split)
            return self.tr("Cells are split in {0:,} of {1:,} rows.").format(count, batch.sheet.row_count)
        return self.tr("Some cells hold ditto marks.") if glance.dittos and not batch.dittos else ""

    def _show_rows(self) -> None:
        if (glance := self._glance) is None:
            return
        kind, position = self.only.currentData(), self.view.verticalScrollBar().value()
        rows: Sequence[int] | None = getattr(glance, kind) if kind else None
        widths = [self.view.columnWidth(column) for column in range(self.model.columnCount())]
        self.model.show(glance.changes, rows, marks=glance.marks)
        self.model.tag_columns(self.columns.tags())
        for column, width in enumerate(widths):
            self.view.setColumnWidth(column, width)
        self.view.verticalScrollBar().setValue(position)

    def _ready(self) -> None:
        if self._accept_when_ready:
            self.accept()

    def _progress(self, stage: str, done: float) -> None:
        if self._sheet is None and self.go.isEnabled():
            self.status.setText(f"{stage}…")
            self._bar.setValue(round(done * 1000))
            self._bar.show()


def _wordless(batch: Batch) -> bool:
    """Whether even the likeliest column of names holds numbers or codes, or the format's own is empty."""
    cells = [cell for cell in batch.sheet.columns[batch.name_columns[0]][:2000] if cell.strip()]
    if batch.sheet.outline:
        return not any(batch.sheet.columns[batch.name_columns[0]])
    return 2 * sum(sum(map(str.isalpha, cell)) > sum(map(str.isdigit, cell)) for cell in cells) < len(cells)
