"""The name that the user's decisions are signed with. It is asked for once, without stopping the work."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QInputDialog, QWidget

from namefold.core.sheets.sheet import one_line
from namefold.gui.files import recents
from namefold.gui.widgets import look
from namefold.gui.widgets.notices import About, Notices
from namefold.gui.work.recorder import Recorder


class Author(QObject):
    def __init__(self, recorder: Recorder, notices: Notices, window: QWidget) -> None:
        super().__init__(window)
        self._recorder, self._notices, self._window = recorder, notices, window

    def ask_once(self) -> None:
        if recents.author() is None:
            text = self.tr("History and colleagues' copies show who made each decision.")
            self._notices.post(
                About.AUTHOR, text, self.tr("Give your name…"), self.ask, lambda: self.sign("")
            )

    def ask(self) -> None:
        dialog = QInputDialog(self._window)
        dialog.setWindowTitle(self.tr("Your name"))
        dialog.setLabelText(self.tr("Your name or initials, to be kept with your decisions from now on:"))
        dialog.setTextValue(recents.author() or "")
        dialog.textValueSelected.connect(self.sign)
        look.open_dialog(dialog)

    def sign(self, name: str) -> None:
        name = one_line(name.strip(), 80)
        recents.remember_author(name)
        self._notices.withdraw(About.AUTHOR)
        if self._recorder.project:
            self._recorder.project.author = name
