"""The main window, which wires the views together."""

from pathlib import Path

from PySide6.QtCore import QEvent, QSettings, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import (
    QDialog,
    QGridLayout,
    QMessageBox,
    QStackedWidget,
    QWidget,
)

from namefold.core.review.decisions import Decision
from namefold.core.sheets.sheet import one_line
from namefold.gui.files import recents
from namefold.gui.names.strictness import CurvesPanel, StrictnessControl
from namefold.gui.projects.author import Author
from namefold.gui.projects.bringing import Bringing
from namefold.gui.projects.fields import FieldChooser
from namefold.gui.projects.host import Host
from namefold.gui.projects.opening import Projects
from namefold.gui.projects.saving import Saving
from namefold.gui.projects.sources import Sources
from namefold.gui.projects.updates import Updates
from namefold.gui.projects.workbench import Workbench
from namefold.gui.shell.dialogs import Dialogs
from namefold.gui.shell.menus import Menus, Performers
from namefold.gui.shell.status import StatusBar
from namefold.gui.shell.welcome import WelcomePage, dropped_file, take_place
from namefold.gui.widgets import look
from namefold.gui.widgets.notices import About
from namefold.gui.work.document import Document


class MainWindow(Host):
    def __init__(self) -> None:
        super().__init__()
        recorder = self.recorder
        self._workbenches: dict[str, Workbench] = {}
        self.saving = Saving(recorder, self)
        self.projects = Projects(recorder, self.saving, self)
        self.updates = Updates(self)
        self.sources = Sources(self, self.updates)
        self.bringing = Bringing(self)
        self.author = Author(recorder, self.notices, self)
        self.fields = FieldChooser(self)
        self.strictness = StrictnessControl()
        self.curves = CurvesPanel(self.strictness)
        self.dialogs = Dialogs(self, self.updates, self.curves)
        self.menus = Menus(self, Performers(*(getattr(self, name) for name in Performers._fields)))
        self.welcome = WelcomePage(self.menus.open, self.menus.paste, self.menus.sample, self.menus.link)
        self.status = StatusBar(recorder, self.menus.cancel, self.menus.show_change)
        self._pages = QStackedWidget()
        self._lay_out()
        QShortcut(QKeySequence.StandardKey.Paste, self.welcome, self.projects.open_clipboard)

        recorder.confirm_overruling = self._confirm_overruling
        recorder.changed.connect(self._follow_fields)
        recorder.jobs.failed.connect(lambda message: look.message_box(self, message).open())
        recorder.jobs.busy_changed.connect(self.welcome.show_busy)
        recorder.jobs.progressed.connect(self.welcome.show_progress)
        self.projects.leaving.connect(self.put_away)
        self.projects.closing.connect(self._close_views)
        self.projects.opened.connect(self._show_project)
        self.projects.moved.connect(self.welcome.refresh)
        self.fields.check_wanted.connect(self.dialogs.found_names)
        self.saving.moved.connect(self._show_file)
        self.welcome.reopened.connect(self.open_path)
        self.welcome.removed.connect(self.projects.remove)

        self._show_file()
        take_place(self)

    def open_path(self, path: Path) -> None:
        self.projects.open_path(path)

    def open_sample(self) -> None:
        self.projects.open_sample()

    def show_field(self, field_id: str) -> None:
        """Each field has tabs of its own, which keep their places while another is shown."""
        if not self.recorder.workspace or field_id not in self.recorder.workspace.fields:
            return
        key = self.workbench.current_key if self.workbench else "names"
        self.put_away()
        if field_id not in self._workbenches:
            made = self._workbenches[field_id] = Workbench(Document(self.recorder, field_id))
            made.tab_shown.connect(self._show_tab_extras)
            made.export_wanted.connect(self.dialogs.export)
            made.document.changed.connect(self._refresh)
            made.document.regrouped.connect(self.status.offer_change)
            made.document.last_change_wanted.connect(self.dialogs.last_change)
            self._pages.addWidget(made)
        self.workbench = self._workbenches[field_id]
        self._pages.setCurrentWidget(self.workbench)
        self.workbench.show_first(key)
        self._place_notices()
        self._refresh()

    def put_away(self) -> None:
        if self.workbench:
            self.workbench.put_away()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped_file(event):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if path := dropped_file(event):
            self.open_path(path)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.updates.look()  # The user may be back from editing the spreadsheet.

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_notices()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        if self.projects.may_quit():
            QSettings().setValue("geometry", self.saveGeometry())
            self.dialogs.close_manual()
            event.accept()

    def _lay_out(self) -> None:
        self._pages.addWidget(self.welcome)
        centre = QWidget()
        grid = QGridLayout(centre)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(0)
        grid.addWidget(self.curves, 0, 0)
        grid.addWidget(self._pages, 1, 0)
        grid.addWidget(self.notices, 1, 0, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight)
        self.setCentralWidget(centre)
        self.setStatusBar(self.status)
        self.setAcceptDrops(True)

    def _place_notices(self) -> None:
        if self.workbench:
            tabs = self.workbench.tabBar().sizeHint()
            self.notices.setMaximumSize(max(self.width() - tabs.width() - look.MARGIN, 0), tabs.height())

    def _close_views(self) -> None:
        for dialog in self.findChildren(QDialog):
            dialog.reject()
        for field_id in list(self._workbenches):
            self._retire(field_id)
        self.updates.forget()
        self.notices.withdraw(*About)

    def _retire(self, field_id: str) -> None:
        workbench = self._workbenches.pop(field_id)
        if workbench is self.workbench:
            self.workbench = None
            self._show_tab_extras(None)
            self._pages.setCurrentWidget(self.welcome)
        # It stays among the pages until it deletes itself. Taken out, it would belong to Python, which
        # might delete it in the middle of deleting one of its dialogs.
        workbench.retire()

    def _show_project(self) -> None:
        self.status.tell("")
        if project := self.recorder.project:
            self._follow_fields()
            self.status.tell(" ".join((f"{project.state.summary}.", *project.state.notes)))
            self.author.ask_once()
        self._show_file()
        self._refresh()

    def _follow_fields(self) -> None:
        workspace = self.recorder.workspace
        assert workspace
        for field_id in self._workbenches.keys() - workspace.fields.keys():
            self._retire(field_id)
        if self.workbench is None:
            self.show_field(workspace.first.inputs.field_id)

    def _refresh(self) -> None:
        document = self.document
        self.fields.follow()
        self.updates.follow()
        self.strictness.follow(document)
        self.curves.follow(document)
        self.status.show_tally(document.state if document else None)
        self.refreshed.emit()

    def _show_tab_extras(self, tab: QWidget | None) -> None:
        self.menus.host(tab)
        self.status.host(tab)

    def _show_file(self) -> None:
        project, gone = self.recorder.project, self.recorder.gone
        if project is None:
            self.setWindowTitle("Namefold")
        else:
            title = self.tr("{0} (unsaved, kept for you)") if recents.is_unsaved(project.path) else "{0}"
            title = self.tr("{0} (NOT SAVED)") if gone else title
            self.setWindowTitle(f"{title.format(project.path.stem)} – Namefold")
        if gone:
            text = self.tr("Not saved: the project's file has been replaced, moved or deleted.")
            self.notices.post(About.FILE_GONE, text, self.tr("Save…"), self.saving.save, None)
        else:
            self.notices.withdraw(About.FILE_GONE)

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
        with self.recorder.jobs.held():
            box.exec()
        return bool(chosen)
