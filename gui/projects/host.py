"""What the commands on a project need of the window that they run in."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMainWindow

from namefold.gui.projects.workbench import Workbench
from namefold.gui.widgets.notices import Notices
from namefold.gui.work.document import Document
from namefold.gui.work.recorder import Recorder


class Host(QMainWindow):
    refreshed = Signal()
    """`document` is another one, or has changed."""

    def __init__(self) -> None:
        super().__init__()
        self.recorder = Recorder(self)
        self.notices = Notices()
        self.workbench: Workbench | None = None

    @property
    def document(self) -> Document | None:
        """Of the field that is shown."""
        return self.workbench.document if self.workbench else None

    def show_field(self, field_id: str) -> None:
        raise NotImplementedError

    def show_tab(self, key: str) -> None:
        if self.workbench:
            self.workbench.show_tab(key)
