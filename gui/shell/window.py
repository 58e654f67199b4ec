"""The main window, which wires the views together."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow, QMessageBox, QStackedWidget

from namefold.core.review.decisions import Decision
from namefold.core.sheets.sheet import one_line
from namefold.gui.shell import recents
from namefold.gui.shell.history import HistoryDialog
from namefold.gui.shell.manual import ManualWindow
from namefold.gui.shell.menus import Menus
from namefold.gui.shell.projects import Projects
from namefold.gui.shell.status import StatusBar
from namefold.gui.shell.strictness import StrictnessControl
from namefold.gui.shell.welcome import WelcomePage
from namefold.gui.shell.workbench import NAMES, Workbench, load_views
from namefold.gui.widgets import look
from namefold.gui.work.document import Document
from namefold.gui.work.jobs import Jobs


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.document = Document(self)
        self.projects = Projects(self.document, self)
        self.workbench = Workbench(self.document)
        self.strictness = StrictnessControl(self.document)
        self.menus = Menus(self)
        self.welcome = WelcomePage(self.menus.open, self.menus.paste, self.menus.sample)
        self.status = StatusBar(self.document, self.menus.cancel)
        self.manual: ManualWindow | None = None
        self._pages = QStackedWidget()
        self._pages.addWidget(self.welcome)
        self._pages.addWidget(self.workbench)
        self.setCentralWidget(self._pages)
        self.setStatusBar(self.status)
        self.setAcceptDrops(True)
        QShortcut(QKeySequence.StandardKey.Paste, self.welcome, self.projects.open_clipboard)

        self.document.confirm_overruling = self._confirm_overruling
        self.document.opened.connect(self._show_page)
        self.document.jobs.failed.connect(lambda message: look.message_box(self, message).open())
        self.projects.leaving.connect(self.workbench.put_away)
        self.projects.moved.connect(self._show_title)
        self.projects.moved.connect(self.welcome.refresh)
        self.welcome.reopened.connect(self.open_path)
        self.document.jobs.busy_changed.connect(self.welcome.show_busy)
        self.document.jobs.progressed.connect(self.welcome.show_progress)
        self.welcome.removed.connect(self.projects.remove)
        self.workbench.names_built.connect(self._wire_names)

        self._show_title()
        geometry = QSettings().value("geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            room = self.screen().availableSize()
            self.resize(look.WINDOW_SIZE.boundedTo(room * 0.9))
            if self.size() != look.WINDOW_SIZE:
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self._loading = Jobs(self)
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(lambda: self._loading.start(lambda progress: load_views(), lambda _: None))
        self._soon.start(100)

    def open_path(self, path: Path) -> None:
        self.projects.open_path(path)

    def open_sample(self) -> None:
        self.projects.open_sample()

    def ask_to_export(self) -> None:
        from namefold.gui.files.export import ExportDialog

        self.workbench.put_away()
        look.open_dialog(ExportDialog(self.document, self.workbench.plots(), self))

    def ask_for_words(self) -> None:
        from namefold.gui.swaps.words import WordsDialog

        look.open_dialog(WordsDialog(self.document, self))

    def show_history(self) -> None:
        look.open_dialog(HistoryDialog(self.document, self))

    def show_manual(self) -> None:
        self.manual = self.manual or ManualWindow(self)
        self.manual.show_page()

    def show_about(self) -> None:
        from importlib.metadata import version

        text = self.tr(
            "Namefold {0}\n\nNames are grouped by Anupam Basu's method, and themes are found with "
            "John Jung's Buckshot++. The program never uses the network."
        )
        look.message_box(self, text.format(version("namefold")), QMessageBox.Icon.Information).open()

    def switch_colours(self) -> None:
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        QSettings().setValue("colours", "light" if look.is_dark() else "dark")
        look.apply(app)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.open_path(next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()))

    def closeEvent(self, event: QCloseEvent) -> None:
        QSettings().setValue("geometry", self.saveGeometry())
        self._soon.stop()
        self._loading.shut_down()
        for dialog in self.findChildren(QDialog):
            dialog.reject()
        if self.manual:
            self.manual.close()
        self.projects.close()

    def _show_page(self) -> None:
        if self.document.state:
            self.workbench.show_tab(NAMES)
        self._pages.setCurrentWidget(self.workbench if self.document.state else self.welcome)
        if self.document.state:
            self.workbench.names.setFocus()
        self.status.tell("")

    def _show_title(self) -> None:
        project = self.document.project
        if project is None:
            self.setWindowTitle("Namefold")
        else:
            title = self.tr("{0} (unsaved, kept for you)") if recents.is_unsaved(project.path) else "{0}"
            self.setWindowTitle(f"{title.format(project.path.stem)} – Namefold")

    def _wire_names(self) -> None:
        names, slider = self.workbench.names, self.strictness.slider
        self.menus.review.addActions([*names.deciding.actions, names.find_action])
        names.strictness_dragged.connect(slider.setValue)
        self.strictness.shown.connect(names.curves.set_value)

    def _confirm_overruling(self, decision: Decision, earlier: list[Decision]) -> bool:
        listed = "\n".join(f"• {one_line(each.label, 200)}" for each in earlier[-5:])
        text = self.tr(
            "{0}\n\nThis contradicts what you decided earlier:\n{1}\n\nThe rest of that will stand."
        )
        box = look.message_box(
            self, text.format(one_line(decision.label, 300), listed), QMessageBox.Icon.Question
        )
        box.addButton(self.tr("Keep the earlier decision"), QMessageBox.ButtonRole.RejectRole)
        overrule = box.addButton(self.tr("Overrule it"), QMessageBox.ButtonRole.AcceptRole)
        box.setDefaultButton(overrule)
        chosen: list[bool] = []
        overrule.clicked.connect(lambda: chosen.append(True))
        box.exec()
        return bool(chosen)
