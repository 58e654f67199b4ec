"""The line above a tab that keeps to the rows which the facets show."""

from PySide6.QtWidgets import QFrame, QHBoxLayout

from namefold.gui.widgets import look
from namefold.gui.work.document import Document
from namefold.gui.work.narrowing import Narrowing


class NarrowedNotice(QFrame):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._narrowing = Narrowing.of(document)
        self.setProperty("role", "notice")
        self.text = look.ElidedLabel()
        self.everything = look.link(
            self.tr("Show everything"), self.tr("The facets then narrow the Sheet tab only")
        )
        layout = QHBoxLayout(self)
        layout.setContentsMargins(look.MARGIN, 0, look.MARGIN, 0)
        layout.addWidget(self.text)
        layout.addWidget(self.everything)
        layout.addStretch()
        self.everything.clicked.connect(lambda: self._narrowing.share(False))
        self._narrowing.changed.connect(self._follow)
        self.hide()

    def _follow(self) -> None:
        ids = self._narrowing.for_tabs
        self.setVisible(ids is not None)
        if ids is not None:
            self.text.say(
                self.tr("Narrowed to the rows that the Sheet tab's facets show: {0:,}.").format(len(ids))
            )
