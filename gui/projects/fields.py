"""Choosing the field that is shown, and adding, changing, regrouping and removing fields."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QToolButton

from namefold.core.base.errors import NamefoldError
from namefold.core.mentions.batch import Batch
from namefold.core.mentions.pairing import Pairing
from namefold.core.project import arranging
from namefold.core.project.workspace import Workspace
from namefold.core.review.state import State
from namefold.core.sheets.sheet import one_line
from namefold.gui.files.preview import PreviewDialog, Purpose
from namefold.gui.links.pairing import PairingDialog
from namefold.gui.projects.host import Host
from namefold.gui.projects.updates import number_of
from namefold.gui.projects.workbench import Workbench
from namefold.gui.widgets import look
from namefold.gui.widgets.notices import About
from namefold.gui.widgets.proposal import ProposalDialog

_DRIFT = 0.1
"""Refitting is offered unasked once the spellings are more or fewer by this share."""


class FieldChooser(QToolButton):
    check_wanted = Signal()
    """The user wants to see the imprints that were not understood."""

    def __init__(self, window: Host) -> None:
        super().__init__()
        self._window = window
        self.commands: list[QAction] = []
        """Listed under the fields."""
        self._put_off: set[tuple[About, str]] = set()
        self.setAccessibleName(self.tr("Field"))
        self.setToolTip(self.tr("The columns that are being cleaned. A project can have several fields"))
        self.setProperty("role", "chooser")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setMenu(QMenu(self, toolTipsVisible=True))
        self.menu().aboutToShow.connect(self._fill)

    @property
    def _workbench(self) -> Workbench:
        assert self._window.workbench
        return self._window.workbench

    def follow(self) -> None:
        document = self._window.document
        if document is None:
            self._put_off.clear()
            return
        state, unclear = document.state, len(document.state.catalogue.unclear)
        name = _as_label(state.inputs.name, 20) if state.has_names else self.tr("none")
        self.setText(self.tr("Field: {0}  ▾").format(name))
        text = self.tr("These are the groups that an earlier version of Namefold made.")
        if state.inputs.kept and not state.inputs.kept.names:
            text += " " + self.tr("Their automatic names and authority matches were chosen afresh.")
        self._notice(About.EARLIER_GROUPS, state.kept, text, self.tr("Regroup…"), self.regroup)
        text = self.tr("Imprints that were not fully understood: {0:,}.").format(unclear)
        self._notice(About.UNCLEAR, unclear > 0, text, self.tr("Check them…"), self.check_wanted.emit)
        text = self.tr("The names have changed a good deal since Namefold learned their habits.")
        self._notice(About.REFIT, _has_drifted(state), text, self.tr("Refit…"), self.refit)

    def show_next(self) -> None:
        document = self._workbench.document
        ids = list(document.workspace.fields)
        self._window.show_field(ids[(ids.index(document.field_id) + 1) % len(ids)])

    def add(self) -> None:
        document = self._workbench.document

        def accepted(dialog: PreviewDialog) -> None:
            batch, preset = dialog.batch(), dialog.preset()
            document.arrange(
                lambda workspace, state: arranging.add_field(
                    workspace, _still_there(batch, workspace), preset
                ),
                lambda decision: self._window.show_field(decision.field_id),
            )

        self._preview("field", list(document.workspace.fields.values()), accepted)

    def change_columns(self) -> None:
        document = self._workbench.document
        if document.state.row_links:
            self._change_pairing()
            return

        def accepted(dialog: PreviewDialog) -> None:
            batch = dialog.batch()
            document.arrange(
                lambda workspace, state: arranging.change_columns(
                    workspace, state, _still_there(batch, workspace)
                )
            )

        self._preview("columns", document.workspace.others(document.state), accepted)

    def _change_pairing(self) -> None:
        document = self._workbench.document
        batches = document.state.catalogue.batches
        dialog = PairingDialog(
            [batch.sheet.source for batch in batches], self._workbench, Pairing.of(batches)
        )

        def accepted() -> None:
            if pairing := dialog.pairing:
                document.arrange(lambda workspace, state: arranging.change_pairing(state, pairing))

        dialog.accepted.connect(accepted)
        look.open_dialog(dialog)

    def remove(self) -> None:
        document = self._workbench.document
        text = self.tr("Stop cleaning “{0}”? Undo brings the field back, with its decisions.")
        answers = {self.tr("&Remove the field"): lambda: document.arrange(arranging.remove_field)}
        look.ask(self._workbench, text.format(one_line(document.state.inputs.name)), answers)

    def regroup(self) -> None:
        document = self._workbench.document
        text = self.tr(
            "This version of Namefold groups names in a new way. Regroup with it?\n\nYour decisions stand. "
            "You can see which groups changed, and Undo brings back the earlier ones."
        )
        if backup := document.project.backup:
            text += "\n\n" + self.tr("The project as the earlier version saved it is kept in {0}").format(
                backup
            )

        def go() -> None:
            document.arrange(
                lambda workspace, state: arranging.regroup(state) if state.kept else None,
                lambda decision: document.show_last_change(),
            )

        look.ask(self._workbench, text, {self.tr("&Regroup"): go}, refusal=self.tr("Keep the groups"))

    def refit(self) -> None:
        sentence = self.tr(
            "Namefold keeps what it first learned from this file, such as its languages and its rare words, "
            "so that a change moves only the names it concerns. Refitting learns that again from the rows "
            "as they are now. Your decisions stand."
        )
        document = self._workbench.document
        look.open_dialog(
            ProposalDialog(document, self.tr("Refit"), sentence, arranging.refit, self._workbench)
        )

    def _notice(self, about: About, holds: bool, text: str, answer: str, run: Callable[[], object]) -> None:
        key = about, self._workbench.document.field_id
        if holds and key not in self._put_off:
            self._window.notices.post(about, text, answer, run, lambda: self._put_off.add(key))
        else:
            self._window.notices.withdraw(about)

    def _fill(self) -> None:
        menu, document = self.menu(), self._workbench.document
        menu.clear()
        for field_id, state in document.workspace.fields.items() if document.state.has_names else ():
            entry = menu.addAction(_as_label(state.inputs.name, 60))
            entry.setToolTip(look.plain_tip(state.summary))
            entry.setCheckable(True)
            entry.setChecked(field_id == document.field_id)
            entry.triggered.connect(partial(self._choose, field_id))
        menu.addSeparator()
        menu.addActions(self.commands)

    def _choose(self, field_id: str, checked: bool = False) -> None:
        self._window.show_field(field_id)

    def _preview(
        self, purpose: Purpose, others: list[State], accepted: Callable[[PreviewDialog], None]
    ) -> None:
        workbench = self._workbench
        like = arranging.latest_batch(workbench.document.state)
        number = number_of(like, workbench.document.workspace)
        taken = {column for state in others for column in state.catalogue.batches[number].name_columns}
        dialog = PreviewDialog(like.sheet.source, workbench, purpose=purpose, like=like, taken=taken)
        dialog.accepted.connect(lambda: accepted(dialog))
        look.open_dialog(dialog)


def _as_label(name: str, limit: int) -> str:
    return one_line(name, limit).replace("&", "&&")


def _still_there(batch: Batch, workspace: Workspace) -> Batch:
    if not any(each.sheet is batch.sheet for each in workspace.first.catalogue.batches):
        raise NamefoldError(
            f"{batch.sheet.source.name} has been updated or removed since. Choose the columns again."
        )
    return batch


def _has_drifted(state: State) -> bool:
    fit, now = state.results.fit, len(state.catalogue.mentions.spellings)
    then = int(fit.arrays["spellings"]) if fit and state.inputs.fit.is_dated else now
    return abs(now - then) > _DRIFT * then
