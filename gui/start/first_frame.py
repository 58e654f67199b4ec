"""The welcome page by itself, which is on screen while the engine and the views load."""

import gc
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEventLoop, Signal
from PySide6.QtGui import QAction, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from namefold.gui.shell.welcome import WelcomePage, dropped_file, take_place

if TYPE_CHECKING:
    from namefold.gui.shell.window import MainWindow


class FirstFrame(QMainWindow):
    """It only notes what the user asks for, and the main window does that when it takes over."""

    _loaded = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._wish: Callable[[MainWindow], object] = lambda window: None
        open_file, paste, sample, link = (QAction(self) for _ in range(4))
        open_file.triggered.connect(lambda: self._note(lambda window: window.projects.ask_to_open()))
        paste.triggered.connect(lambda: self._note(lambda window: window.projects.open_clipboard()))
        sample.triggered.connect(self.open_sample)
        link.triggered.connect(lambda: self._note(lambda window: window.projects.ask_to_link()))
        self.welcome = WelcomePage(open_file, paste, sample, link)
        self.welcome.reopened.connect(self.open_path)
        self.welcome.remove.setEnabled(False)
        self.setCentralWidget(self.welcome)
        self.setWindowTitle("Namefold")
        self.setAcceptDrops(True)
        take_place(self)

    def open_path(self, path: Path) -> None:
        self._note(lambda window: window.open_path(path))

    def open_sample(self) -> None:
        self._note(lambda window: window.open_sample())

    def load_window(self) -> "MainWindow | None":
        """Show the main window in this one's place, unless the user closes this one first."""
        loop = QEventLoop()
        self._loaded.connect(loop.quit)
        gc.disable()  # Or the loading thread might collect a Qt object. See `share_interpreter`.
        # Nothing else imports meanwhile: two threads that import NumPy at once can each get half of it.
        with ThreadPoolExecutor(1) as loader:
            loading = loader.submit(import_module, "namefold.gui.shell.window")
            loading.add_done_callback(lambda _: self._loaded.emit())
            if not loading.done():
                loop.exec()
        if not self.isVisible():
            return None
        window: MainWindow = loading.result().MainWindow()
        window.restoreGeometry(self.saveGeometry())
        window.show()
        self.close()
        return window

    def pass_on(self, window: "MainWindow") -> None:
        self.deleteLater()
        self._wish(window)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped_file(event):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if path := dropped_file(event):
            self.open_path(path)

    def _note(self, wish: "Callable[[MainWindow], object]") -> None:
        self._wish = wish
        self.welcome.show_busy(True)
