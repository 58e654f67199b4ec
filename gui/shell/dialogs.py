"""Opening the dialogs that the menus name."""

from importlib.metadata import version

from PySide6.QtCore import QObject

from namefold.gui.desktop import file_type
from namefold.gui.files.export import ExportDialog
from namefold.gui.files.found_names import FoundNamesDialog
from namefold.gui.manual.window import ManualWindow
from namefold.gui.names.strictness import CurvesPanel
from namefold.gui.projects.history import HistoryDialog
from namefold.gui.projects.host import Host
from namefold.gui.projects.last_change import ChangeDialog
from namefold.gui.projects.updates import Updates
from namefold.gui.projects.workbench import Workbench
from namefold.gui.swaps.words import WordsDialog
from namefold.gui.widgets import look


class Dialogs(QObject):
    """A dialog that has a document belongs to that document's workbench, and so is closed with it."""

    def __init__(self, window: Host, updates: Updates, curves: CurvesPanel) -> None:
        super().__init__(window)
        self._window, self._updates, self._curves = window, updates, curves
        self.manual: ManualWindow | None = None

    @property
    def _workbench(self) -> Workbench:
        assert self._window.workbench
        return self._window.workbench

    def export(self, kind: str = "") -> None:
        self._workbench.put_away()
        self._updates.before_export(lambda: self._export(kind))

    def found_names(self) -> None:
        look.open_dialog(FoundNamesDialog(self._workbench.document, self._workbench))

    def words(self) -> None:
        look.open_dialog(WordsDialog(self._workbench.document, self._workbench))

    def history(self) -> None:
        look.open_dialog(HistoryDialog(self._window.recorder, self._window))

    def last_change(self) -> None:
        workbench = self._workbench
        if change := workbench.document.last_change:
            look.open_dialog(ChangeDialog(workbench.document, change, workbench))

    def show_manual(self) -> None:
        self.manual = self.manual or ManualWindow(self._window)
        self.manual.show_page()

    def close_manual(self) -> None:
        if self.manual:
            self.manual.close()

    def register(self) -> None:
        self._window.recorder.jobs.start(
            lambda progress: file_type.register(), lambda message: look.inform(self._window, message)
        )

    def about(self) -> None:
        text = self.tr(
            "Namefold {0}\n\nNames are grouped by Anupam Basu's method, and themes are found with "
            "John Jung's Buckshot++. The program never uses the network."
        )
        look.inform(self._window, text.format(version("namefold")))

    def _export(self, kind: str) -> None:
        workbench, curves = self._workbench, self._curves
        plots = workbench.plots()
        if curves.has_curves:
            plots[self.tr("Strictness curves")] = curves.plot
        scope = getattr(workbench.built("network"), "scope", None)
        look.open_dialog(ExportDialog(workbench.document, plots, workbench, scope, kind))
