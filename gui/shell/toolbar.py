"""The toolbar, whose familiar commands give up their words before anything is pushed off its end."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QToolBar, QToolButton

from namefold.gui.widgets import look


class Toolbar(QToolBar):
    def __init__(self, familiar: list[QAction]) -> None:
        super().__init__()
        self._familiar: list[QToolButton] = []
        self._words = 0
        """The room that the hidden words would take."""
        self.setWindowTitle(self.tr("Toolbar"))
        self.setMovable(False)
        self.toggleViewAction().setVisible(False)
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setIconSize(look.ICON_SIZE)
        self.addActions(familiar)
        self._familiar = [
            each for each in map(self.widgetForAction, familiar) if isinstance(each, QToolButton)
        ]

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._fit()
        return handled

    def _fit(self) -> None:
        narrow = self.sizeHint().width() + self._words > self.width()
        if self._familiar and narrow != bool(self._words):
            before = self._width()
            style = Qt.ToolButtonStyle.ToolButtonIconOnly if narrow else self.toolButtonStyle()
            for button in self._familiar:
                button.setToolButtonStyle(style)
            self._words = before - self._width() if narrow else 0

    def _width(self) -> int:
        return sum(button.sizeHint().width() for button in self._familiar)
