"""Things to attend to, one at a time, in the free end of the row of tabs. Nothing moves to make room."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from PySide6.QtWidgets import QFrame, QHBoxLayout, QToolButton

from namefold.gui.widgets import look


class About(IntEnum):
    """The most pressing first."""

    FILE_GONE = 0
    SOURCE = 1
    EARLIER_GROUPS = 2
    AUTHOR = 3
    UNCLEAR = 4
    REFIT = 5


class _Notice(NamedTuple):
    text: str
    answer: str
    run: Callable[[], object]
    dismissed: Callable[[], object] | None


class Notices(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("notices")
        self.setProperty("role", "notice")
        self._notices: dict[About, _Notice] = {}
        self.text = look.ElidedLabel()
        self.answer = look.link("", "")
        self.dismiss = QToolButton()
        self.dismiss.setText("✕")
        self.dismiss.setToolTip(self.tr("Not now"))
        self.dismiss.setAccessibleName(self.tr("Not now"))
        layout = QHBoxLayout(self)
        layout.setContentsMargins(look.SPACING, 0, 2, 0)
        layout.setSpacing(4)
        for widget in (self.text, self.answer, self.dismiss):
            layout.addWidget(widget)
        self.answer.clicked.connect(lambda: self._notices[min(self._notices)].run())
        self.dismiss.clicked.connect(self._dismiss)
        self.hide()

    def post(
        self,
        about: About,
        text: str,
        answer: str,
        run: Callable[[], object],
        dismissed: Callable[[], object] | None = lambda: None,
    ) -> None:
        """With `dismissed` as None, the notice stays until it is withdrawn."""
        self._notices[about] = _Notice(text, answer, run, dismissed)
        self._show_first()

    def withdraw(self, *abouts: About) -> None:
        for about in abouts:
            self._notices.pop(about, None)
        self._show_first()

    def _dismiss(self) -> None:
        if dismissed := self._notices.pop(min(self._notices)).dismissed:
            dismissed()
        self._show_first()

    def _show_first(self) -> None:
        self.setVisible(bool(self._notices))
        if self._notices:
            notice = self._notices[min(self._notices)]
            self.text.say(notice.text)
            self.answer.setText(notice.answer)
            self.answer.setToolTip(look.plain_tip(notice.text))
            self.dismiss.setVisible(notice.dismissed is not None)
