"""Colours, icons and spacing for light and dark, and the widgets that keep users' text plain."""

import html
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from string import Template

from PySide6.QtCore import QByteArray, QDateTime, QLocale, QPoint, QRect, QSettings, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QGuiApplication,
    QIcon,
    QIconEngine,
    QImage,
    QPainter,
    QPaintEvent,
    QPalette,
    QPixmap,
)
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QDialog,
    QDialogButtonBox,
    QLabel,
    QMessageBox,
    QPushButton,
    QSizePolicy,
    QTableView,
    QToolButton,
    QWidget,
)

from namefold.resources import FOLDER

MARGIN = 10
SPACING = 8
ICON_SIZE = QSize(18, 18)
WINDOW_SIZE = QSize(1400, 860)


@dataclass(frozen=True)
class Colours:
    """`accent`, `good`, `warning` and `bad` stay apart for colour-blind eyes, and are legible as text."""

    window: str
    base: str
    stripe: str
    text: str
    muted: str
    line: str
    accent: str
    on_accent: str
    selection: str
    good: str
    warning: str
    bad: str
    mark: str
    """The background of a changed cell or a differing letter."""


LIGHT = Colours(
    "#f3f2ef", "#ffffff", "#f8f7f5", "#1f2328", "#62676e", "#d3d1cb",
    "#0a66a8", "#ffffff", "#d5e7f6", "#00785a", "#9a6400", "#bf4600", "#ffe9a8",
)  # fmt: skip
DARK = Colours(
    "#25282d", "#1a1c20", "#1f2226", "#e6e7e9", "#9ea4ad", "#434851",
    "#62b4ee", "#10151a", "#27455e", "#3cc79f", "#e9b343", "#ff8f52", "#5c4a12",
)  # fmt: skip

CATEGORIES = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#8c6bb1", "#9c9a1f")
"""After Okabe and Ito's palette, for telling series apart on either background."""


# Every cell that is painted asks for the colours, and reading the palette is slow.
_applied: Colours | None = None


def is_dark() -> bool:
    return QGuiApplication.palette().color(QPalette.ColorRole.Window).lightness() < 128


def colours() -> Colours:
    """The colours in force. A widget that paints with them repaints on QEvent.PaletteChange."""
    return _applied or (DARK if is_dark() else LIGHT)


def apply(app: QApplication, dark: bool | None = None) -> None:
    """Dress the program in light or dark; by default as the user last chose, or else as the desktop is."""
    global _applied
    if dark is None:
        desktop = "dark" if app.styleHints().colorScheme() == Qt.ColorScheme.Dark else "light"
        dark = QSettings().value("colours", desktop) == "dark"
    c = _applied = DARK if dark else LIGHT
    role = QPalette.ColorRole
    palette = QPalette(QColor(c.window), QColor(c.window))
    for colour, roles in (
        (c.base, (role.Base, role.ToolTipBase)),
        (c.stripe, (role.AlternateBase,)),
        (c.text, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText, role.HighlightedText)),
        (c.muted, (role.PlaceholderText,)),
        (c.line, (role.Mid,)),
        (c.accent, (role.Link, role.Accent)),
        (c.selection, (role.Highlight,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    faded = QColor(c.muted)
    faded.setAlpha(150)
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, faded)
    if not app.styleSheet():
        app.setStyle("Fusion")
    app.setPalette(palette)
    sheet = Template((FOLDER / "window.qss").read_text(encoding="utf-8"))
    app.setStyleSheet(sheet.substitute(vars(c), icons=(FOLDER / "icons").as_posix()))


@cache
def _drawn(name: str, colour: str, side: int) -> QImage:
    svg = (FOLDER / "icons" / f"{name}.svg").read_text(encoding="utf-8").replace("currentColor", colour)
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(QByteArray(svg.encode())).render(painter)
    return image


class _Icon(QIconEngine):
    """Draws an outline icon in the colours of the moment, at any scale."""

    def __init__(self, name: str, colour: str) -> None:
        super().__init__()
        self._name, self._colour = name, colour

    def clone(self) -> QIconEngine:
        return _Icon(self._name, self._colour)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        colour = colours().line if mode == QIcon.Mode.Disabled else getattr(colours(), self._colour)
        side = round(rect.width() * painter.device().devicePixelRatioF())
        painter.drawImage(rect, _drawn(self._name, colour, side))

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            self.paint(painter, QRect(QPoint(), size), mode, state)
        return pixmap


def icon(name: str, colour: str = "text") -> QIcon:
    """One of resources/icons, in the named field of `Colours`."""
    return QIcon(_Icon(name, colour))


def plain_label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """A label that never reads its text as markup. Roles: title, heading, muted, error, notice."""
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setText(text)
    label.setProperty("role", role)
    label.setWordWrap(wrap)
    return label


class ElidedLabel(QLabel):
    """One line of plain text that gives way when space is short. The tooltip has all of it."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)

    def say(self, text: str) -> None:
        self.setText(" ".join(text[:600].split()))
        self.setToolTip(plain_tip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, text)


def plain_tip(text: str) -> str:
    """Text for a tooltip, which would otherwise be read as markup."""
    return f"<p style='white-space: pre-wrap'>{html.escape(text[:1000])}</p>" if text else ""


def when(timestamp: str) -> str:
    """A decision's time, on the user's clock."""
    moment = QDateTime.fromString(timestamp, Qt.DateFormat.ISODate).toLocalTime()
    return QLocale().toString(moment, "d MMM yyyy, HH:mm")


def button(text: str, tip: str, icon_name: str = "", *, primary: bool = False) -> QPushButton:
    made = QPushButton(text)
    made.setToolTip(tip)
    made.setAccessibleDescription(tip)
    made.setProperty("primary", primary)
    if icon_name:
        made.setIcon(icon(icon_name, "on_accent" if primary else "text"))
    return made


def dialog_buttons(dialog: QDialog, go: QPushButton | None = None) -> QDialogButtonBox:
    """Cancel, and the button that accepts the dialog: `go`, or else OK."""
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    if go:
        buttons.addButton(go, QDialogButtonBox.ButtonRole.AcceptRole)
    else:
        buttons.addButton(QDialogButtonBox.StandardButton.Ok)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


class _Table(QTableView):
    def paintEvent(self, event: QPaintEvent) -> None:
        # Called from Python, Qt keeps the interpreter for the whole table. Otherwise each cell's call to the
        # model would wait its turn behind a running job.
        super().paintEvent(event)


def table_view(name: str) -> QTableView:
    """A table of whole rows, in the house style. `name` is for screen readers."""
    view = _Table()
    view.setAccessibleName(name)
    view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
    view.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
    view.setAlternatingRowColors(True)
    view.setShowGrid(False)
    view.setWordWrap(False)
    view.setTabKeyNavigation(False)
    view.verticalHeader().hide()
    view.verticalHeader().setDefaultSectionSize(view.fontMetrics().height() + 8)
    view.horizontalHeader().setHighlightSections(False)
    view.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
    return view


def open_dialog(dialog: QDialog) -> None:
    """Show a dialog without blocking, and delete it once it is done."""
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def message_box(
    parent: QWidget | None, text: str, kind: QMessageBox.Icon = QMessageBox.Icon.Warning
) -> QMessageBox:
    """A plain-text message. `open()` shows it without blocking; it deletes itself when closed."""
    box = QMessageBox(kind, "Namefold", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def inform(parent: QWidget, text: str) -> None:
    message_box(parent, text, QMessageBox.Icon.Information).open()


def link(text: str, tip: str) -> QToolButton:
    """A button that sits in a line of text."""
    made = QToolButton()
    made.setText(text)
    made.setToolTip(tip)
    made.setProperty("role", "link")
    return made


def ask(
    parent: QWidget,
    text: str,
    answers: Mapping[str, Callable[[], object]],
    refused: Callable[[], object] = lambda: None,
    refusal: str = "",
    *,
    for_good: bool = False,
) -> QMessageBox:
    """Ask without blocking. Escape is `refused`. Enter is the first answer, unless that is `for_good`."""
    box = message_box(parent, text, QMessageBox.Icon.Question)
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers]
    refuse = box.addButton(refusal or box.tr("Cancel"), QMessageBox.ButtonRole.RejectRole)
    box.setDefaultButton(refuse if for_good else buttons[0])
    chosen = dict(zip(buttons, answers.values(), strict=True))
    box.finished.connect(
        lambda: next((run for each, run in chosen.items() if each is box.clickedButton()), refused)()
    )
    box.open()
    return box


def switch_colours() -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    QSettings().setValue("colours", "light" if is_dark() else "dark")
    apply(app)
