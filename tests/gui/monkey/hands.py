"""What can be done to a window as it stands, found from its widgets. Each move is (name, weight, do)."""

from functools import cache, partial

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QMenuBar,
    QPlainTextEdit,
    QScrollBar,
    QSplitterHandle,
    QTabBar,
    QTextEdit,
    QWidget,
)
from shiboken6 import isValid

Key, Modifier, LEFT = Qt.Key, Qt.KeyboardModifier, Qt.MouseButton.LeftButton
NONE = Modifier.NoModifier
ARROWS = [Key.Key_Up, Key.Key_Down, Key.Key_Left, Key.Key_Right, Key.Key_Home, Key.Key_End, Key.Key_PageDown]
KEYS = [
    *ARROWS,
    Key.Key_Return,
    Key.Key_Escape,
    Key.Key_Tab,
    Key.Key_Space,
    Key.Key_Delete,
    Key.Key_Backspace,
]
TEXTS = [
    "a",
    "Mar",
    "John",
    "0.5",
    "1601",
    "-3",
    "x y",
    "<b>&{0}",
    "Zoë",
    "שלום",
    "=1+1",
    "(",
    " ",
    "w" * 300,
]
# Commands that are slow, or that would end most projects before much had been done in them.
SELDOM = {
    "Ctrl+Shift+D": 0.03,
    "Ctrl+Shift+O": 0.05,
    "Ctrl+Shift+V": 0.1,
    "Ctrl+O": 0.25,
    "Ctrl+Q": 0.15,
    "Ctrl+W": 0.2,
    "F1": 0.1,
    "Ctrl+F1": 0.1,
    "Shift+F1": 0.1,
}


def owner(widget):
    """The nearest class of Namefold's own, which makes a control's name unique."""
    while widget.parentWidget() and not type(widget).__module__.startswith("namefold"):
        widget = widget.parentWidget()
    return type(widget).__name__


@cache
def plain(text):
    return "".join(letter for letter in text.replace("&", "") if not letter.isdigit())[:28]


class Hands:
    def __init__(self, random):
        self.random = random

    def commands(self, menu, weight=1.0):
        for entry in menu.actions():
            if entry.isEnabled() and entry.isVisible() and not entry.isSeparator():
                if entry.menu():
                    yield from self.commands(entry.menu(), 5.0 if "Review" in entry.text() else weight)
                else:
                    rarity = SELDOM.get(entry.shortcut().toString(), weight)
                    yield f"Command {plain(entry.text())}", rarity, partial(self._run, entry)

    def in_menu(self, menu):
        yield "Menu Escape", 1, menu.close
        for entry in menu.actions():
            if entry.isEnabled() and entry.isVisible() and not entry.isSeparator():
                name = "Menu entry" if entry.isCheckable() else f"Menu {plain(entry.text())}"
                yield (
                    name,
                    1,
                    partial(QTest.mouseClick, menu, LEFT, NONE, menu.actionGeometry(entry).center()),
                )

    def controls(self, parent):
        for widget in parent.children():
            if not (isinstance(widget, QWidget) and widget.isVisible() and widget.isEnabled()):
                continue
            if widget.isWindow() or isinstance(widget, QMenuBar | QScrollBar):
                continue
            if move := self._move_for(widget):
                weight, do = move
                label = widget.accessibleName() or (
                    widget.text() if isinstance(widget, QAbstractButton) else ""
                )
                if isinstance(widget, QAbstractButton) and (
                    command := getattr(widget, "defaultAction", bool)()
                ):
                    weight *= SELDOM.get(command.shortcut().toString(), 0.3)
                yield f"{owner(widget)} {plain(label) or type(widget).__name__}", weight, partial(do, widget)
            if not isinstance(widget, QComboBox | QAbstractSpinBox):
                yield from self.controls(widget)

    def press_any_key(self, top):
        target = QApplication.focusWidget() or top
        if self.random.random() < 0.4:
            QTest.keyClick(target, self.random.choice("abcdefghijklmnopqrstuvwxyz0123+-"))
        elif self.random.random() < 0.15:
            QTest.keyClick(
                target, self.random.choice([Key.Key_A, Key.Key_C, Key.Key_V]), Modifier.ControlModifier
            )
        else:
            QTest.keyClick(
                target, self.random.choice(KEYS), self.random.choice([NONE] * 4 + [Modifier.ShiftModifier])
            )

    def _run(self, entry):
        keys, focus = entry.shortcut(), QApplication.focusWidget()
        if focus and not keys.isEmpty() and self.random.random() < 0.5:
            QTest.keyClick(focus, keys[0].key(), keys[0].keyboardModifiers())
        else:
            entry.trigger()

    def _move_for(self, widget):
        if isinstance(widget, QAbstractButton):
            return 1, self._click
        if isinstance(widget, QComboBox):
            return 1, self._choose
        if isinstance(widget, QLineEdit | QPlainTextEdit | QTextEdit) and not widget.isReadOnly():
            return 0.7, self._type
        if isinstance(widget, QAbstractSpinBox | QAbstractSlider):
            return 0.7, self._nudge
        if isinstance(widget, QTabBar):
            return 2, self._turn
        if isinstance(widget, QHeaderView | QSplitterHandle):
            return 0.2, self._point
        if isinstance(widget, QAbstractItemView):
            return 2, self._point
        painted = type(widget).__module__.startswith("namefold") and "paintEvent" in vars(type(widget))
        if (
            isinstance(widget, QAbstractScrollArea)
            or painted
            or (isinstance(widget, QLabel) and "href" in widget.text())
        ):
            return 0.6, self._point
        return None

    def _click(self, button):
        # The box of a check box, which may be far from its middle.
        QTest.mouseClick(button, LEFT, NONE, QPoint(min(10, button.width() // 2), button.height() // 2))

    def _turn(self, tabs):
        QTest.mouseClick(tabs, LEFT, NONE, tabs.tabRect(self.random.randrange(max(tabs.count(), 1))).center())

    def _choose(self, box):
        box.setFocus()
        if box.count():
            index = self.random.randrange(box.count())
            if box.model().flags(box.model().index(index, 0)) & Qt.ItemFlag.ItemIsEnabled:
                box.setCurrentIndex(index)
                box.activated.emit(index)
        if box.isEditable() and self.random.random() < 0.3:
            self._type(box.lineEdit())

    def _type(self, field):
        field.setFocus()
        if self.random.random() < 0.7:
            field.selectAll()
            QTest.keyClick(field, Key.Key_Delete)
        if self.random.random() < 0.7:
            insert = field.insert if isinstance(field, QLineEdit) else field.insertPlainText
            insert(self.random.choice(TEXTS))
        if self.random.random() < 0.4:
            QTest.keyClick(field, Key.Key_Return)

    def _nudge(self, widget):
        widget.setFocus()
        if self.random.random() < 0.3:
            self._point(widget)
        else:
            QTest.keyClick(widget, self.random.choice(ARROWS))

    def _spot(self, widget, surface):
        random = self.random
        if isinstance(widget, QAbstractItemView) and widget.model() and not isinstance(widget, QHeaderView):
            for _ in range(8):
                spot = QPoint(random.randrange(surface.width() + 1), random.randrange(surface.height() + 1))
                if widget.indexAt(spot).isValid():
                    return spot
            return QPoint(10, 8)
        # Towards the middle, where a picture has the most to hit.
        return QPoint(*(int(random.triangular(0, side)) + 1 for side in (surface.width(), surface.height())))

    def _point(self, widget):
        surface = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
        spot, other = self._spot(widget, surface), self._spot(widget, surface)
        on_screen, send = surface.mapToGlobal(spot), partial(QApplication.sendEvent, surface)
        what = self.random.choice(["click"] * 5 + ["double", "drag", "wheel", "tip", "menu"])
        if what == "wheel":
            turn = QPoint(0, self.random.choice([-240, 240]))
            buttons, phase = Qt.MouseButton.NoButton, Qt.ScrollPhase.NoScrollPhase
            send(QWheelEvent(QPointF(spot), QPointF(on_screen), QPoint(), turn, buttons, NONE, phase, False))
        elif what == "tip":
            # QTest would run the event loop here, and with it the next step.
            none = Qt.MouseButton.NoButton
            send(QMouseEvent(QEvent.Type.MouseMove, QPointF(spot), QPointF(on_screen), none, none, NONE))
            send(QHelpEvent(QEvent.Type.ToolTip, spot, on_screen))
        elif what == "menu":
            send(QContextMenuEvent(QContextMenuEvent.Reason.Mouse, spot, on_screen))
        elif what == "drag":
            QTest.mousePress(surface, LEFT, NONE, spot)
            for point in ((spot + other) / 2, other):
                if isValid(surface):
                    QTest.mouseMove(surface, point)
            if isValid(surface):
                QTest.mouseRelease(surface, LEFT, NONE, other)
        else:
            modifier = self.random.choice([NONE] * 4 + [Modifier.ControlModifier, Modifier.ShiftModifier])
            QTest.mouseClick(surface, LEFT, modifier, spot)
            if what == "double" and isValid(surface) and not QApplication.activePopupWidget():
                QTest.mouseDClick(surface, LEFT, modifier, spot)
