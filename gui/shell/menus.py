"""The window's commands, in its menus and its toolbar."""

import sys
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QSettings
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from namefold.gui.names.strictness import CurvesPanel, StrictnessControl
from namefold.gui.projects.author import Author
from namefold.gui.projects.bringing import Bringing
from namefold.gui.projects.fields import FieldChooser
from namefold.gui.projects.host import Host
from namefold.gui.projects.opening import Projects
from namefold.gui.projects.saving import Saving
from namefold.gui.projects.sources import Sources
from namefold.gui.projects.updates import Updates
from namefold.gui.projects.workbench import TABS
from namefold.gui.shell.dialogs import Dialogs
from namefold.gui.shell.toolbar import Toolbar
from namefold.gui.widgets import look
from namefold.gui.widgets.actions import action, button_for
from namefold.gui.work.document import Document

Key = QKeySequence.StandardKey
When = Callable[[Document], object] | None
"""When a command can be used, given that a project is open. None is always, even with no project."""


class Performers(NamedTuple):
    """What carries out the commands."""

    projects: Projects
    saving: Saving
    sources: Sources
    updates: Updates
    bringing: Bringing
    author: Author
    dialogs: Dialogs
    fields: FieldChooser
    strictness: StrictnessControl
    curves: CurvesPanel


def _open(document: Document) -> bool:
    return True


def _has_names(document: Document) -> bool:
    return document.state.has_names


def _has_groups(document: Document) -> bool:
    return document.state.has_names and not document.state.row_links


def _not_linking(document: Document) -> bool:
    return not document.state.row_links


def _several_fields(document: Document) -> bool:
    return len(document.workspace.fields) > 1


class Menus(QObject):
    def __init__(self, window: Host, parts: Performers) -> None:
        super().__init__(window)
        self._window, self._parts = window, parts
        self._when: dict[QAction, Callable[[Document], object]] = {}
        self._file_menu()
        self._edit_menu()
        self._project_menu()
        self.review = self._begin(self.tr("&Review"))
        self._grouping_menu()
        self._view_menu()
        self._help_menu()
        self._make_toolbar()
        window.refreshed.connect(self._enable)
        window.recorder.recorded.connect(self._enable)
        window.recorder.jobs.busy_changed.connect(self._enable)
        self._enable()
        self.host(None)

    def host(self, tab: QWidget | None) -> None:
        """Fill the Review menu with a tab's commands. Only those in a menu answer to their keys."""
        entries = list(getattr(tab, "actions_for_menu", ()))
        self.review.clear()
        for entry in entries:
            self.review.addAction(entry) if entry else self.review.addSeparator()
        self.review.menuAction().setEnabled(bool(entries))

    def _begin(self, title: str) -> QMenu:
        self._menu = self._window.menuBar().addMenu(title)
        self._menu.setToolTipsVisible(True)
        return self._menu

    def _add(
        self,
        text: str,
        tip: str,
        keys: str | Key,
        run: Callable[[], object],
        icon: str = "",
        when: When = _open,
    ) -> QAction:
        made = action(self._window, text, tip, keys, run, icon)
        self._menu.addAction(made)
        if when:
            self._when[made] = when
        return made

    def _file_menu(self) -> None:
        tr, add, window, menu = self.tr, self._add, self._window, self._begin(self.tr("&File"))
        projects, saving = self._parts.projects, self._parts.saving
        tip = tr("Open a spreadsheet, a project, or a MARC, GEDCOM or EAD file")
        self.open = add(tr("&Open…"), tip, Key.Open, projects.ask_to_open, "open", None)
        tip = tr("Open the cells on the clipboard")
        self.paste = add(tr("Open paste&d cells…"), tip, "Ctrl+Shift+V", projects.open_clipboard, when=None)
        tip = tr("Open a small, invented catalogue")
        self.sample = add(tr("Open the sa&mple"), tip, "Ctrl+Shift+O", projects.open_sample, when=None)
        tip = tr("Find which row of one file is which row of another")
        self.link = add(tr("Link &two files…"), tip, "Ctrl+Shift+K", projects.ask_to_link, "merge", None)
        menu.addSeparator()
        tip = tr("Keep the project in a file of your choosing")
        self.save = add(tr("&Save"), tip, Key.Save, saving.save, "save")
        add(tr("Save &as…"), tr("Carry on in a copy of the project"), "Ctrl+Shift+S", saving.ask_to_save)
        menu.addSeparator()
        tip = tr("Write a copy that holds only what is current, and can be brought back in")
        add(tr("Save a copy for a co&lleague…"), tip, "Ctrl+Shift+P", saving.ask_to_copy)
        tip = tr("Remove for good the earlier spreadsheets and whatever else you have removed")
        add(tr("&Purge removed data…"), tip, "Ctrl+Shift+Del", saving.ask_to_purge)
        tip = tr("Add the decisions made in another copy of this project")
        add(tr("&Bring in a colleague's copy…"), tip, "Ctrl+Shift+M", self._parts.bringing.ask_for_copy)
        tip = tr("Take decisions from an exported variant table")
        add(
            tr("&Import a variant table…"),
            tip,
            "Ctrl+I",
            self._parts.bringing.ask_for_variants,
            when=_has_groups,
        )
        tip = tr("Write the cleaned sheet, or a record of the work")
        self.export = add(tr("&Export…"), tip, "Ctrl+E", self._parts.dialogs.export, "export")
        menu.addSeparator()
        add(
            tr("&Close project"), tr("Go back to the welcome page; nothing is lost"), "Ctrl+W", projects.close
        )
        leave = add(tr("&Quit"), tr("Leave Namefold; nothing is lost"), "Ctrl+Q", window.close, when=None)
        leave.setMenuRole(QAction.MenuRole.QuitRole)

    def _edit_menu(self) -> None:
        tr, add, window, menu = self.tr, self._add, self._window, self._begin(self.tr("&Edit"))
        recorder = window.recorder
        tip = tr("Undo the last decision or change")
        self.undo = add(tr("&Undo"), tip, Key.Undo, recorder.undo, "undo", lambda _: recorder.can_undo)
        tip = tr("Do again what was undone")
        self.redo = add(tr("&Redo"), tip, Key.Redo, recorder.redo, "redo", lambda _: recorder.can_redo)
        tip = tr("List the decisions and changes, and take back any one")
        self.history = add(tr("&History…"), tip, "Ctrl+Shift+H", self._parts.dialogs.history, "history")
        tip = tr("Change the name that is kept with your decisions")
        add(tr("Your &name…"), tip, "Ctrl+Shift+Y", self._parts.author.ask, when=None)
        menu.addSeparator()
        tip = tr("Stop what is running")
        self.cancel = add(tr("&Cancel the running job"), tip, Key.Cancel, recorder.jobs.cancel, when=None)

    def _project_menu(self) -> None:
        tr, add, menu = self.tr, self._add, self._begin(self.tr("&Project"))
        sources, fields = self._parts.sources, self._parts.fields
        tip = tr("Take in the corrections made to the spreadsheet since it was read")
        add(tr("&Update from the spreadsheet…"), tip, "Ctrl+U", self._parts.updates.ask)
        tip = tr("Add new rows; your decisions carry over")
        add(tr("Add a &batch…"), tip, "Ctrl+B", sources.ask_to_add_batch, when=_not_linking)
        tip = tr("List the project's spreadsheets, and update or remove one")
        add(tr("Batc&hes…"), tip, "Ctrl+Shift+B", sources.show_batches)
        menu.addSeparator()
        tip = tr("Clean another column, with its own settings and authority list")
        added = add(tr("&Add a field…"), tip, "Ctrl+Shift+A", fields.add)
        tip = tr("Choose again which columns hold this field's names, years and evidence")
        changed = add(tr("Change the &columns…"), tip, "Ctrl+Shift+C", fields.change_columns, when=_has_names)
        text, tip = tr("&Remove this field…"), tr("Stop cleaning these columns")
        removed = add(text, tip, "Ctrl+Shift+R", fields.remove, when=_several_fields)
        fields.commands = [added, changed, removed]
        add(
            tr("Next &field"),
            tr("Show the next field"),
            "Ctrl+Shift+F",
            fields.show_next,
            when=_several_fields,
        )
        tip = tr("Correct the names found in imprints and other cells")
        add(
            tr("Check the &names found…"),
            tip,
            "Ctrl+Shift+N",
            self._parts.dialogs.found_names,
            when=_has_groups,
        )
        menu.addSeparator()
        tip = tr("Match the groups to your own list of names")
        add(tr("Use an authority &list…"), tip, "Ctrl+L", sources.ask_for_authority, when=_has_groups)
        text, tip = tr("Brin&g columns from the list…"), tr("Export its coordinates, dates or other ids too")
        add(
            text,
            tip,
            "Ctrl+Alt+Shift+L",
            sources.bring_columns,
            when=lambda shown: shown.state.inputs.authority,
        )
        text, tip = tr("Stop using the authority lis&t"), tr("Matches that you confirmed stay")
        add(
            text, tip, "Ctrl+Shift+L", sources.drop_authority, when=lambda shown: shown.state.inputs.authority
        )

    def _grouping_menu(self) -> None:
        tr, add, menu = self.tr, self._add, self._begin(self.tr("&Grouping"))
        strictness = self._parts.strictness
        add(
            tr("&Looser"),
            tr("Take in more spellings"),
            "Ctrl+[",
            lambda: strictness.step(-2),
            when=_has_names,
        )
        add(
            tr("S&tricter"),
            tr("Group only closer spellings"),
            "Ctrl+]",
            lambda: strictness.step(2),
            when=_has_names,
        )
        tip = tr("Choose the strictness from the data")
        self.suggest = add(tr("&Suggest"), tip, "Ctrl+G", strictness.suggest, "suggest", _has_names)
        tip = tr("Unfold or fold away the curves that the suggestion comes from")
        self.curves = add(tr("&Curves"), tip, "Ctrl+Shift+G", self._fold, "curves", _has_groups)
        self.curves.setCheckable(True)
        self.curves.setChecked(bool(QSettings().value("curves", False, bool)))
        menu.addSeparator()
        tip = tr("Change the preset, the languages, the words and how standard names are written")
        self.words = add(
            tr("Kind of name and &words…"), tip, "Ctrl+K", self._parts.dialogs.words, "settings", _has_names
        )
        menu.addSeparator()
        text, tip = tr("See what c&hanged…"), tr("List the groups that the last change joined and parted")
        self.show_change = add(
            text, tip, "Ctrl+J", self._parts.dialogs.last_change, when=lambda shown: shown.last_change
        )
        text, tip = tr("Re&fit…"), tr("Learn this file's habits again, and see what that would join and part")
        add(text, tip, "Ctrl+Shift+J", self._parts.fields.refit, when=_has_names)
        text, tip = tr("&Regroup with this version…"), tr("Give up the groups that an earlier version made")
        add(text, tip, "Ctrl+Shift+U", self._parts.fields.regroup, when=lambda shown: shown.state.kept)

    def _view_menu(self) -> None:
        tr, add, window, menu = self.tr, self._add, self._window, self._begin(self.tr("&View"))
        self._tabs = {tab.key: add(*tab.words(), "", partial(window.show_tab, tab.key)) for tab in TABS}
        menu.addSeparator()
        tip = tr("Switch between dark and light colours")
        add(tr("&Dark or light"), tip, "Ctrl+Shift+D", look.switch_colours, when=None)

    def _help_menu(self) -> None:
        tr, add, dialogs = self.tr, self._add, self._parts.dialogs
        self._begin(tr("&Help"))
        add(tr("&Manual"), tr("Read the manual"), "F1", dialogs.show_manual, when=None)
        if sys.platform != "darwin":  # There the bundle tells the system itself.
            tip = tr("Tell this computer that Namefold opens .namefold files")
            add(tr("&Open projects by double-click"), tip, "Ctrl+F1", dialogs.register, when=None)
        add(
            tr("&About Namefold"),
            tr("The version, and whose methods it uses"),
            "Shift+F1",
            dialogs.about,
            when=None,
        )

    def _make_toolbar(self) -> None:
        bar = self.toolbar = Toolbar([self.open, self.save, self.undo, self.redo, self.history])
        self._window.addToolBar(bar)
        self.words.setIconText(self.tr("Words"))
        bar.addSeparator()
        bar.addWidget(self._parts.fields)
        bar.addSeparator()
        self._slider = bar.addWidget(self._parts.strictness)
        bar.addActions([self.suggest, self.curves, self.words])
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        bar.addWidget(gap)
        bar.addWidget(button_for(self.export, self.tr("Export…"), "export", primary=True))

    def _fold(self) -> None:
        QSettings().setValue("curves", self.curves.isChecked())
        self._enable()

    def _enable(self) -> None:
        document = self._window.document
        self.toolbar.setVisible(document is not None)
        named = document is not None and document.state.has_names
        for entry in (self._slider, self.suggest, self.words):
            entry.setVisible(named)
        self.curves.setVisible(grouped := document is not None and _has_groups(document))
        self._parts.curves.setVisible(grouped and self.curves.isChecked())
        for entry, when in self._when.items():
            entry.setEnabled(document is not None and bool(when(document)))
        self.cancel.setEnabled(self._window.recorder.jobs.busy)
        self._number_tabs()

    def _number_tabs(self) -> None:
        """The View menu has the tabs that show, and their keys count from the left."""
        offered = self._window.workbench.offered if self._window.workbench else []
        for key, entry in self._tabs.items():
            entry.setVisible(key in offered)
            entry.setShortcut(QKeySequence(f"Ctrl+{offered.index(key) + 1}" if key in offered else ""))
