"""The first page: drop a file, open one, try the sample, or go back to earlier work."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QDateTime, QLocale, QSettings, Qt, Signal
from PySide6.QtGui import QAction, QDropEvent, QIcon, QShowEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QProgressBar,
    QPushButton,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from namefold.gui.files import recents
from namefold.gui.widgets import look
from namefold.gui.widgets.actions import button_for
from namefold.gui.widgets.tables import TextTable, text_view
from namefold.resources import FOLDER

_CENTRE = Qt.AlignmentFlag.AlignCenter


def take_place(window: QWidget) -> None:
    """Put a window where the user left the last one."""
    geometry = QSettings().value("geometry")
    if not (isinstance(geometry, QByteArray) and window.restoreGeometry(geometry)):
        window.resize(look.WINDOW_SIZE.boundedTo(window.screen().availableSize() * 0.9))
        if window.size() != look.WINDOW_SIZE:
            window.setWindowState(Qt.WindowState.WindowMaximized)


def dropped_file(event: QDropEvent) -> Path | None:
    return next((Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()), None)


class _WorkTable(TextTable):
    def __init__(self) -> None:
        super().__init__()
        self.headers = [self.tr("Earlier work"), self.tr("Where"), self.tr("Last changed")]
        self.paths: list[Path] = []
        self._changed: list[str] = []

    def refresh(self) -> None:
        self.beginResetModel()
        self.paths = recents.earlier_work()
        self.count = len(self.paths)
        times = (QDateTime.fromSecsSinceEpoch(int(path.stat().st_mtime)) for path in self.paths)
        self._changed = [QLocale().toString(time, "d MMM yyyy, HH:mm") for time in times]
        self.endResetModel()

    def text(self, row: int, column: int) -> str:
        path = self.paths[row]
        where = self.tr("Unsaved, and kept for you") if recents.is_unsaved(path) else str(path.parent)
        return (path.stem, where, self._changed[row])[column]


class WelcomePage(QWidget):
    reopened = Signal(Path)
    removed = Signal(Path)

    def __init__(self, open_file: QAction, paste: QAction, sample: QAction, link: QAction) -> None:
        super().__init__()
        logo = QLabel()
        logo.setPixmap(QIcon(str(FOLDER / "icons" / "namefold.svg")).pixmap(56, 56))
        title = _centred(logo, look.plain_label("Namefold", "title"))
        about = look.plain_label(
            self.tr("Find the many spellings of each name, check them, and export your sheet.")
        )

        self.open_button = button_for(open_file, self.tr("Open a file…"), "open", primary=True)
        self.sample_button = button_for(sample, self.tr("Try the sample"), "suggest")
        drop = QFrame()
        drop.setProperty("role", "drop")
        inside = QVBoxLayout(drop)
        inside.setContentsMargins(24, 30, 24, 30)
        inside.setSpacing(14)
        self._prompt = look.plain_label(role="heading")
        self._bar = QProgressBar(maximum=1000, textVisible=False)
        self._bar.setAccessibleName(self.tr("Progress"))
        self.show_busy(False)
        inside.addWidget(self._prompt, 0, _CENTRE)
        inside.addWidget(self._bar)
        others = (
            button_for(paste, self.tr("Paste cells"), "sheet"),
            button_for(link, self.tr("Link two files…"), "merge"),
        )
        inside.addLayout(_centred(self.open_button, *others, self.sample_button))
        promise = self.tr(
            "CSV, Excel, OpenDocument, MARC, GEDCOM or EAD.\n"
            "Your file is never changed, and nothing leaves this computer."
        )
        inside.addWidget(small_print := look.plain_label(promise, "muted"))
        small_print.setAlignment(_CENTRE)

        self.model = _WorkTable()
        self.table = text_view(self.tr("Earlier work"), self.model)
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.resume = look.button(self.tr("&Continue"), self.tr("Open the selected project"))
        self.remove = look.button(self.tr("&Remove"), self.tr("Take the selected project off this list"))
        self._earlier = QWidget()
        earlier, buttons = QVBoxLayout(self._earlier), QHBoxLayout()
        earlier.setContentsMargins(0, 0, 0, 0)
        earlier.addWidget(self.table)
        earlier.addLayout(buttons)
        buttons.addStretch()
        buttons.addWidget(self.remove)
        buttons.addWidget(self.resume)
        self.table.activated.connect(self.resume.click)
        self.resume.clicked.connect(lambda: self.reopened.emit(self._selected))
        self.remove.clicked.connect(lambda: self.removed.emit(self._selected))

        column = QVBoxLayout()
        column.setSpacing(14)
        column.addStretch(2)
        column.addLayout(title)
        column.addWidget(about, 0, _CENTRE)
        column.addWidget(drop)
        column.addWidget(self._earlier)
        column.addStretch(3)
        outer = QHBoxLayout(self)
        outer.addStretch()
        outer.addLayout(column)
        outer.addStretch()
        for button in self.findChildren(QPushButton):
            button.setAutoDefault(True)  # So that Enter presses the one in focus.

    @property
    def _selected(self) -> Path:
        return self.model.paths[max(self.table.currentIndex().row(), 0)]

    def refresh(self) -> None:
        self.model.refresh()
        self._earlier.setVisible(self.model.count > 0)
        self.table.setFixedHeight(
            (min(self.model.count, 6) + 1) * self.table.verticalHeader().defaultSectionSize() + 6
        )
        self.table.selectRow(0)

    def show_busy(self, busy: bool) -> None:
        self.show_progress(self.tr("Opening"), 0)
        self._bar.setVisible(busy)
        if not busy:
            self._prompt.setText(self.tr("Drop a spreadsheet here"))

    def show_progress(self, stage: str, done: float) -> None:
        self._prompt.setText(f"{stage}…")
        self._bar.setValue(round(done * 1000))

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
        (self.table if self.model.count else self.open_button).setFocus()


def _centred(*widgets: QWidget) -> QHBoxLayout:
    line = QHBoxLayout()
    line.setSpacing(look.MARGIN)
    line.addStretch()
    for widget in widgets:
        line.addWidget(widget)
    line.addStretch()
    return line
