"""A change that reaches beyond what the user asked about: it is shown first, and waits for a yes."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QVBoxLayout, QWidget

from namefold.core.base.progress import Progress, share
from namefold.core.review.changes import Regrouping, regrouping
from namefold.core.review.decisions import Decision
from namefold.core.review.state import State
from namefold.gui.widgets import look
from namefold.gui.widgets.regrouping import RegroupingView
from namefold.gui.work.document import Document
from namefold.gui.work.jobs import Jobs

_Tried = tuple[Decision, Regrouping] | None


class ProposalDialog(QDialog):
    """`make` runs in the background, again whenever the groups change, and gives None for no change."""

    def __init__(
        self,
        document: Document,
        title: str,
        sentence: str,
        make: Callable[[State], Decision | None],
        parent: QWidget,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.resize(900, 500)
        self._document, self._make, self.jobs = document, make, Jobs(self)
        self._tried: _Tried = None
        self.view = RegroupingView()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        tip = self.tr("Make these changes, as one step that can be undone")
        self.apply = look.button(self.tr("&Apply"), tip, primary=True)
        buttons.addButton(self.apply, QDialogButtonBox.ButtonRole.AcceptRole)
        layout = QVBoxLayout(self)
        layout.addWidget(look.plain_label(sentence, wrap=True))
        layout.addWidget(self.view, 1)
        layout.addWidget(buttons)
        buttons.accepted.connect(self._apply)
        buttons.rejected.connect(self.reject)
        self.finished.connect(self.jobs.abandon)
        self.jobs.failed.connect(self.view.sentence.setText)
        document.changed.connect(self._try)
        self._try()

    def _try(self) -> None:
        workspace, state, make = self._document.workspace, self._document.state, self._make

        def work(progress: Progress) -> _Tried:
            if (decision := make(state)) is None:
                return None
            after = workspace.after(workspace.history.then(decision), share(progress, 0, 0.95))
            return decision, regrouping(state, after.fields[state.inputs.field_id])

        self._show(None)
        self.view.sentence.setText(self.tr("Working out what would change…"))
        self.jobs.start(work, self._show)

    def _show(self, tried: _Tried) -> None:
        self._tried = tried
        self.view.show_regrouping(tried[1] if tried else None)
        self.apply.setEnabled(tried is not None)
        if tried is None:
            self.view.sentence.setText(self.tr("Nothing would change."))
        else:
            self.view.sentence.setText(self.tr("If you apply it: {0}").format(self.view.sentence.text()))

    def _apply(self) -> None:
        self.accept()
        if self._tried:
            self._document.decide(self._tried[0], quick=False)
