"""Commands, each with a menu entry, a shortcut and a tooltip."""

from collections.abc import Callable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QPushButton, QWidget

from namefold.gui.widgets import look


def action(
    parent: QWidget,
    text: str,
    tip: str,
    keys: str | QKeySequence.StandardKey,
    run: Callable[[], object],
    icon: str = "",
) -> QAction:
    made = QAction(text, parent)
    made.setShortcuts([QKeySequence(keys)] if isinstance(keys, str) else QKeySequence.keyBindings(keys))
    shortcut = made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    made.setToolTip(f"{tip} ({shortcut})" if shortcut else tip)
    if icon:
        made.setIcon(look.icon(icon))
    made.triggered.connect(lambda: run())
    return made


def button_for(command: QAction, text: str, icon: str = "", *, primary: bool = False) -> QPushButton:
    """A button that runs a command, and is enabled when that is."""
    button = look.button(text, command.toolTip(), icon, primary=primary)
    button.setEnabled(command.isEnabled())
    button.clicked.connect(command.trigger)
    command.enabledChanged.connect(button.setEnabled)
    return button
