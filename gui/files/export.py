"""The export dialog: what to export, how and where, and then what was done."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QListWidget,
    QProgressBar,
    QVBoxLayout,
    QWidget,
)
from shiboken6 import isValid

from namefold.core.base.arrays import Ints
from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress
from namefold.core.exchange.plan import source_paths
from namefold.core.names.presets import load_preset
from namefold.core.names.styles import NAME_STYLES, PERSONAL_STYLES
from namefold.core.network.links import WHOLE, Scope
from namefold.core.review.groups import Status
from namefold.core.review.state import State
from namefold.core.sheets.edited import moving_warning
from namefold.core.sheets.encodings import NeedsUtf8
from namefold.core.sheets.outline import Outline
from namefold.core.sheets.saving import check_target
from namefold.core.sheets.sheet import Sheet
from namefold.core.sheets.writing import TEXT_SUFFIXES, conversion_note, is_rewritten, own_suffix
from namefold.gui.files.choices import ChoiceBoxes
from namefold.gui.files.destination import Destination
from namefold.gui.files.drop_downs import choice_box, offer
from namefold.gui.files.joining_boxes import JoiningBoxes
from namefold.gui.files.outputs import Asks, Notes, Output, Outputs, Request, Wanted
from namefold.gui.network.towns import TownBox
from namefold.gui.network.wording import NetworkWording
from namefold.gui.widgets import look
from namefold.gui.work.document import Document
from namefold.gui.work.jobs import Job
from namefold.gui.work.narrowing import Narrowing


class ExportDialog(QDialog):
    """It stays open after an export, to say what was done and to offer the others."""

    def __init__(
        self,
        document: Document,
        plots: Mapping[str, QWidget],
        parent: QWidget | None = None,
        scope: Scope | None = None,
        kind: str = "",
    ) -> None:
        """`scope` is the Network tab's filters, and `kind` the key of the output to open on."""
        super().__init__(parent)
        self.setWindowTitle(self.tr("Export"))
        self._document, self._outputs = document, Outputs(self).all(plots, document.state)
        self._scope = scope or Scope(unresolved=False)
        self._job: Job | None = None

        self.kinds = QListWidget()
        self.kinds.setAccessibleName(self.tr("What to export"))
        self.kinds.addItems([output.title for output in self._outputs])
        self.kinds.setCurrentRow(next((at for at, each in enumerate(self._outputs) if each.key == kind), 0))
        self.boxes = ChoiceBoxes(document, self)
        linked = document.state.catalogue.batches if document.state.row_links else ()
        self.joining = JoiningBoxes([batch.sheet for batch in linked])
        self.all_fields = QCheckBox(self.tr("All the project's f&ields, not only the one shown"))
        self.all_fields.setChecked(True)
        self.all_fields.setToolTip(self.tr("Printers and places, say, in one file"))
        self._narrowing = Narrowing.of(document)
        self.only_shown = QCheckBox()
        self.only_shown.setToolTip(self.tr("The rows that the Sheet tab's facets and search let through"))
        self.only_shown.setChecked(self._narrowing.shared)
        self.network = choice_box(self.tr("Network"), self.tr("How much of the network to export"))
        limits = ", ".join(NetworkWording(self).limits(replace(self._scope, town=None)))
        self.network.addItem(
            self.tr("As in the Network tab: {0}").format(limits) if limits else self.tr("Everyone")
        )
        if limits:
            self.network.addItem(self.tr("Everyone, with unresolved initials as if they were people"))
        self.town, self._has_towns = TownBox(self._scope.town), False
        self.name_style = choice_box(
            self.tr("How names are written"), self.tr("For the whole project. Undo takes it back")
        )
        self._offer_styles()
        self._destination = Destination(self)
        self.format, self.path = self._destination.format, self._destination.path
        self.guard = QCheckBox(self.tr("Put an &apostrophe before cells that look like formulas"))
        self.guard.setToolTip(self.tr("A spreadsheet would run a name that starts with =, +, - or @"))
        self.guard.setChecked(True)
        self.utf8 = QCheckBox(self.tr("Save as &UTF-8, not in the file's own encoding"))
        self.utf8.setToolTip(self.tr("UTF-8 holds every letter of every alphabet"))
        self.advice = look.plain_label(role="notice", wrap=True)
        self.outcome = look.plain_label(wrap=True)
        self.go = look.button("", self.tr("Write the file"), "export", primary=True)
        self._close = look.button(self.tr("Close"), self.tr("Go back to the project"))
        self._reveal = look.button(
            self.tr("Show the f&older"), self.tr("Open the folder of the export"), "open"
        )
        self._title = look.plain_label(role="heading")
        self._description = look.plain_label(role="muted", wrap=True)
        self._bar = QProgressBar(textVisible=False, maximum=1000)
        self._bar.setAccessibleName(self.tr("Progress"))
        self._options = QWidget()
        self._form = QFormLayout(self._options)
        self._lay_out()

        self.kinds.currentRowChanged.connect(self._start_afresh)
        self.boxes.batch.currentIndexChanged.connect(self._start_afresh)
        self.boxes.changed.connect(self._edited)
        self.joining.changed.connect(self._edited)
        self.all_fields.toggled.connect(self._edited)
        self.only_shown.toggled.connect(self._edited)
        self._narrowing.changed.connect(self._refresh)
        self.network.currentIndexChanged.connect(self._edited)
        self.town.currentIndexChanged.connect(self._edited)
        self.town.offered.connect(self._towns_offered)
        self.name_style.currentIndexChanged.connect(self._style_chosen)
        document.changed.connect(self._offer_styles)
        if document.state.has_names:
            self.town.offer(document.state.catalogue)
        self._destination.edited.connect(self._edited)
        self.go.clicked.connect(self._export)
        self._reveal.clicked.connect(self._show_folder)
        document.jobs.progressed.connect(self._progress)
        document.jobs.busy_changed.connect(self._refresh)
        document.changed.connect(self.boxes.refresh)
        document.changed.connect(self._refresh)
        self.boxes.refresh()
        self._start_afresh()

    def reject(self) -> None:
        if self._job and not self._document.closed:
            self._job.cancel()
        else:
            super().reject()

    @property
    def _running(self) -> bool:
        return self._job is not None

    def _lay_out(self) -> None:
        place = QHBoxLayout()
        place.addWidget(self.path, 1)
        place.addWidget(self._destination.browse)
        form = self._form
        form.setContentsMargins(0, look.SPACING, 0, 0)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.addRow(self.tr("&Batch"), self.boxes.batch)
        form.addRow(self.tr("Standard &names"), self.boxes.replace)
        form.addRow(self.tr("Wri&tten as"), self.name_style)
        form.addRow(self.tr("&Groups"), self.boxes.accepted_only)
        form.addRow("", self.all_fields)
        form.addRow("", self.only_shown)
        form.addRow(self.tr("Net&work"), self.network)
        form.addRow(self.tr("Town"), self.town)
        form.addRow(self.joining)
        form.addRow(self.tr("&Format"), self.format)
        form.addRow(self.tr("Save as"), place)
        form.addRow("", self.guard)
        form.addRow("", self.utf8)

        self.outcome.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        right = QVBoxLayout()
        for widget in (self._title, self._description, self._options, self.advice):
            right.addWidget(widget)
        right.addStretch()
        right.addWidget(self.outcome)
        right.addWidget(self._bar)
        self.kinds.setFixedWidth(self.fontMetrics().averageCharWidth() * 36)
        self.kinds.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.kinds.setStyleSheet("QListView::item { padding: 4px; }")
        body = QHBoxLayout()
        body.setSpacing(look.MARGIN * 2)
        body.addWidget(self.kinds)
        body.addLayout(right, 1)
        right.setSpacing(look.SPACING)

        buttons = QDialogButtonBox()
        buttons.addButton(self._reveal, QDialogButtonBox.ButtonRole.ResetRole)
        buttons.addButton(self._close, QDialogButtonBox.ButtonRole.RejectRole)
        buttons.addButton(self.go, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.addLayout(body, 1)
        layout.addWidget(buttons)
        self._reveal.hide()
        self.go.setDefault(True)
        self.resize(880, 560)

    @property
    def _output(self) -> Output:
        return self._outputs[self.kinds.currentRow()]

    @property
    def _is_spreadsheet(self) -> bool:
        return self._output.key == "cleaned"

    @property
    def _sheet(self) -> Sheet:
        assert self._document.state
        return self._document.state.catalogue.batches[self.boxes.choices.batch].sheet

    @property
    def _only_rows(self) -> Ints | None:
        wanted = self._is_spreadsheet and self.only_shown.isChecked() and not self._outline
        return self._narrowing.row_ids if wanted else None

    @property
    def _outline(self) -> Outline | None:
        """Set if a MARC, GEDCOM or EAD file is to go out as what it is."""
        as_itself = self._is_spreadsheet and is_rewritten(
            self._sheet, self._destination.target.suffix.lower()
        )
        return self._sheet.outline if as_itself else None

    @property
    def _must_replace(self) -> bool:
        return self._outline is not None and not self._outline.keeps_spellings

    @property
    def _others(self) -> tuple[State, ...]:
        workspace, state = self._document.workspace, self._document.state
        assert workspace and state
        return tuple(workspace.others(state))

    def _start_afresh(self) -> None:
        """Suggest a format and a name for what is now chosen."""
        own, typable = ([own_suffix(self._sheet)], [*TEXT_SUFFIXES]) if self._is_spreadsheet else ([], [])
        suffixes = list(dict.fromkeys([*own, *self._output.suffixes]))
        self._destination.suggest(self._sheet.source, self._output.key, suffixes, typable)
        self._edited()

    def _offer_styles(self) -> None:
        if self._document.state:
            settings = self._document.settings
            personal = load_preset(settings.parsing.preset).personal
            styles = [name for name in NAME_STYLES if personal or name not in PERSONAL_STYLES]
            offer(
                self.name_style, ((name, self.tr(NAME_STYLES[name])) for name in styles), settings.name_style
            )

    def _style_chosen(self) -> None:
        self._document.change_settings(
            replace(self._document.settings, name_style=self.name_style.currentData())
        )
        self._edited()

    def _towns_offered(self, any_choice: bool) -> None:
        self._has_towns = any_choice
        self._refresh()

    def _edited(self) -> None:
        self.outcome.clear()
        self.go.setText(self.tr("&Export"))
        self._destination.replaceable = None
        self._refresh()

    def _refresh(self) -> None:
        document, output = self._document, self._output
        if document.state is None:
            return
        suffix = self._destination.target.suffix.lower()
        outline = self._outline
        self.kinds.item(0).setText(self.tr("Cleaned file") if self._sheet.outline else self._outputs[0].title)
        self._title.setText(self.kinds.currentItem().text())
        self.boxes.replace.setItemText(0, self.tr("In attributes") if outline else self.tr("In new columns"))
        self._description.setText(outline.export if outline else output.description)
        legacy = self._sheet.options.encoding not in (None, "utf-8", "utf-8-sig")
        typed = suffix in TEXT_SUFFIXES and self._is_spreadsheet and not self._sheet.outline
        named, shown = document.state.has_names, self._narrowing.row_ids
        self.only_shown.setText(
            self.tr("Only the rows that the facets sho&w: {0:,}").format(0 if shown is None else len(shown))
        )
        for field, visible in (
            (self.only_shown, self._is_spreadsheet and shown is not None and not outline),
            (self.boxes.batch, Asks.BATCH in output.asks and self.boxes.batch.count() > 1),
            (self.boxes.replace, Asks.CLEANING in output.asks and named and not self._must_replace),
            (self.boxes.accepted_only, Asks.CLEANING in output.asks and named),
            (self.all_fields, Asks.FIELDS in output.asks and len(self._others) > 0),
            (self.joining, Asks.JOINING in output.asks),
            (self.network, Asks.SCOPE in output.asks),
            (self.town, Asks.TOWN in output.asks and self._has_towns),
            (self.name_style, Asks.STYLE in output.asks and named),
            (self.guard, suffix in TEXT_SUFFIXES),
            (self.utf8, bool(outline.in_utf8) if outline else typed and legacy),
        ):
            self._form.setRowVisible(field, visible)

        waiting = not self._running and (document.jobs.busy or not document.up_to_date)
        advice = [conversion_note(self._sheet, suffix) if self._is_spreadsheet else ""]
        if self._only_rows is not None and self._sheet.format == "xlsx" and suffix not in TEXT_SUFFIXES:
            advice = [moving_warning(self._sheet)]
        if waiting:
            advice.append(self.tr("The project is still being worked on. You can export in a moment."))
        elif Asks.CLEANING in output.asks and not self.boxes.choices.accepted_only:
            states = document.state, *(self._others if self.all_fields.isChecked() else ())
            status = np.concatenate([state.groups.status for state in states])
            if count := int(((status == Status.TO_REVIEW) | (status == Status.UNSURE)).sum()):
                advice.append(
                    self.tr("This includes groups that you have not yet accepted: {0:,}.").format(count)
                )
        self.advice.setText(" ".join(filter(None, advice)))
        self.advice.setVisible(any(advice))
        self.go.setEnabled(not self._running and not waiting and bool(self.path.text().strip()))
        self.kinds.setEnabled(not self._running)
        self._options.setEnabled(not self._running)
        self._bar.setVisible(self._running)
        self._close.setText(self.tr("Cancel") if self._running else self.tr("Close"))

    def _export(self) -> None:
        state, project, path = self._document.state, self._document.project, self._destination.target
        assert state and project
        keep = [*source_paths(state, *self._others), project.path]
        try:
            check_target(path, keep)
        except NamefoldError as error:
            self._tell(str(error), "error")
            return
        if path.exists() and path != self._destination.replaceable:
            self._destination.replaceable = path
            self._tell(
                self.tr("{0} exists already. Replace it, or choose another name.").format(path.name), "error"
            )
            self.go.setText(self.tr("R&eplace"))
            return
        others = self._others if self.all_fields.isChecked() else ()
        scope = replace(WHOLE, periods=self._scope.periods) if self.network.currentIndex() else self._scope
        choices = replace(self.boxes.choices, replace=True) if self._must_replace else self.boxes.choices
        wanted = Wanted(state, choices, others, replace(scope, town=self.town.town), self.joining.joining)
        try:
            export = self._output.prepare(
                Request(wanted, path, keep, self.guard.isChecked(), self.utf8.isChecked(), self._only_rows)
            )
        except NamefoldError as error:
            self._tell(str(error), "error")
            return

        def work(progress: Progress) -> Notes | NeedsUtf8:
            try:
                return export(progress)
            except NeedsUtf8 as misfit:
                return misfit

        self._job = self._document.jobs.start(
            work, lambda outcome: self._finish(path, outcome), self._stopped
        )
        self._progress(self.tr("Exporting"), 0)
        self._refresh()

    def _finish(self, path: Path, outcome: Notes | NeedsUtf8) -> None:
        if not isValid(self):  # The project was closed meanwhile, and this dialog with it.
            return
        if isinstance(outcome, NeedsUtf8):
            self._stopped(str(outcome))
            self.utf8.setChecked(True)
            self.go.setText(self.tr("&Export as UTF-8"))
            return
        self._job, self._destination.last_folder = None, path.parent
        self._edited()
        done = self.tr("Saved and checked: {0}").format(path.name)
        self._tell("\n".join((f"✓ {done}", *outcome)), "heading" if not outcome else "")
        self._reveal.show()
        self._close.setFocus()
        self._document.told.emit(done)

    def _stopped(self, message: str) -> None:
        if not isValid(self):
            return
        self._job = None
        self._refresh()
        self._tell(
            message or self.tr("The export was stopped. Nothing was written."), "error" if message else ""
        )
        self.go.setFocus()

    def _progress(self, stage: str, done: float) -> None:
        if self._running:
            self._tell(f"{stage}…", "muted")
            self._bar.setValue(round(done * 1000))

    def _tell(self, text: str, role: str) -> None:
        self.outcome.setText(text)
        self.outcome.setProperty("role", role)
        self.outcome.style().polish(self.outcome)

    def _show_folder(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(self._destination.folder))
