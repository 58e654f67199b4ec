"""What the last change to the settings or the rows did to the groups."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QVBoxLayout, QWidget

from namefold.core.review.commands import take_back
from namefold.gui.widgets import look
from namefold.gui.widgets.regrouping import RegroupingView
from namefold.gui.work.document import Document
from namefold.gui.work.recorder import Change


class ChangeDialog(QDialog):
    def __init__(self, document: Document, change: Change, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("What changed"))
        self.resize(900, 500)
        self._document, self._change = document, change
        self.view = RegroupingView()
        self.view.show_regrouping(change.regrouping)
        self.visit = look.button(self.tr("&Show in Names"), self.tr("Go to the selected group"))
        self.undo = look.button(self.tr("&Undo"), self.tr("Take this change back"), "undo")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        for button in (self.visit, self.undo):
            buttons.addButton(button, QDialogButtonBox.ButtonRole.ActionRole)
            button.setAutoDefault(False)
        layout = QVBoxLayout(self)
        layout.addWidget(look.plain_label(change.decision.label, "heading", wrap=True))
        layout.addWidget(self.view, 1)
        layout.addWidget(buttons)
        buttons.rejected.connect(self.reject)
        self.visit.clicked.connect(self.view.visit)
        self.view.visited.connect(self._go_to)
        self.undo.clicked.connect(self._undo)

    def _is_latest(self) -> bool:
        history = self._document.history
        last = history.decisions[: history.done][-1:]
        return self._document.up_to_date and any(each.id == self._change.decision.id for each in last)

    def _go_to(self, mention: int) -> None:
        now = self._document.state.catalogue.locate(self._change.after.catalogue.ids[[mention]])
        self.accept()
        self._document.show_in("names", now[now >= 0].tolist())

    def _undo(self) -> None:
        if self._is_latest():
            self._document.undo()
        else:
            self._document.decide(take_back(self._change.decision))
        self.accept()
