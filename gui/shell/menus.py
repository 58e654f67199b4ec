"""The window's commands, in its menus and its toolbar."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QSizePolicy, QWidget

from namefold.gui.widgets import look
from namefold.gui.widgets.actions import action, button_for

if TYPE_CHECKING:
    from namefold.gui.shell.window import MainWindow

Key = QKeySequence.StandardKey


class Menus(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        tr, add = self.tr, partial(action, window)
        document, projects, tabs = window.document, window.projects, window.workbench

        self.open = add(
            tr("&Open…"), tr("Open a spreadsheet or a project"), Key.Open, projects.ask_to_open, "open"
        )
        self.paste = add(
            tr("Open &pasted cells…"),
            tr("Open the cells on the clipboard"),
            "Ctrl+Shift+V",
            projects.open_clipboard,
        )
        self.sample = add(
            tr("Open the sa&mple"),
            tr("Open a small, invented catalogue"),
            "Ctrl+Shift+O",
            projects.open_sample,
        )
        self.save = add(
            tr("&Save"), tr("Keep the project in a file of your choosing"), Key.Save, projects.save, "save"
        )
        save_as = add(
            tr("Save &as…"), tr("Carry on in a copy of the project"), "Ctrl+Shift+S", projects.ask_to_save
        )
        batch = add(
            tr("Add a &batch…"),
            tr("Add new rows; your decisions carry over"),
            "Ctrl+B",
            projects.ask_to_add_batch,
        )
        authority = add(
            tr("Use an authority &list…"),
            tr("Match the groups to your own list of names"),
            "Ctrl+L",
            projects.ask_for_authority,
        )
        self._no_authority = add(
            tr("Stop using the authority lis&t"),
            tr("Matches that you confirmed stay"),
            "Ctrl+Shift+L",
            lambda: document.set_authority(None),
        )
        variants = add(
            tr("&Import a variant table…"),
            tr("Take decisions from an exported variant table"),
            "Ctrl+I",
            projects.ask_to_import,
        )
        self.export = add(
            tr("&Export…"),
            tr("Write the cleaned sheet, or a record of the work"),
            "Ctrl+E",
            window.ask_to_export,
            "export",
        )
        self.close = add(
            tr("&Close project"), tr("Go back to the welcome page; nothing is lost"), "Ctrl+W", projects.close
        )
        leave = add(tr("&Quit"), tr("Leave Namefold; nothing is lost"), "Ctrl+Q", window.close)
        leave.setMenuRole(QAction.MenuRole.QuitRole)

        self.undo = add(tr("&Undo"), tr("Undo the last decision"), Key.Undo, document.undo, "undo")
        self.redo = add(tr("&Redo"), tr("Make the undone decision again"), Key.Redo, document.redo, "redo")
        self.history = add(
            tr("&History…"),
            tr("List the decisions, and take back any one"),
            "Ctrl+Shift+H",
            window.show_history,
            "history",
        )
        self.cancel = add(
            tr("&Cancel the running job"), tr("Stop what is running"), Key.Cancel, document.jobs.cancel
        )

        slider = window.strictness.slider
        stricter = add(
            tr("S&tricter"),
            tr("Group only closer spellings"),
            "Ctrl+[",
            lambda: slider.setValue(slider.value() + 2),
        )
        looser = add(
            tr("&Looser"), tr("Take in more spellings"), "Ctrl+]", lambda: slider.setValue(slider.value() - 2)
        )
        self.suggest = add(
            tr("&Suggest"),
            tr("Choose the strictness from the data"),
            "Ctrl+G",
            window.strictness.suggest,
            "suggest",
        )
        self.words = add(
            tr("Kind of name and &words…"),
            tr("Change the preset, or add equivalent words and words to ignore"),
            "Ctrl+K",
            window.ask_for_words,
            "settings",
        )
        views = [
            add(tabs.tabText(n), tabs.tabToolTip(n), f"Ctrl+{n + 1}", partial(tabs.show_tab, n))
            for n in range(tabs.count())
        ]
        dark = add(
            tr("&Dark or light"),
            tr("Switch between dark and light colours"),
            "Ctrl+Shift+D",
            window.switch_colours,
        )
        manual = add(tr("&Manual"), tr("Read the manual"), "F1", window.show_manual)
        about = add(
            tr("&About Namefold"), tr("The version, and whose methods it uses"), "Shift+F1", window.show_about
        )

        made = {}
        for title, entries in (
            (
                tr("&File"),
                [
                    self.open,
                    self.paste,
                    self.sample,
                    None,
                    self.save,
                    save_as,
                    None,
                    batch,
                    authority,
                    self._no_authority,
                    variants,
                    None,
                    self.export,
                    None,
                    self.close,
                    leave,
                ],
            ),
            (tr("&Edit"), [self.undo, self.redo, self.history, None, self.cancel]),
            (tr("&Review"), []),
            (tr("&AuthorityMatches"), [stricter, looser, self.suggest, None, self.words]),
            (tr("&View"), [*views, None, dark]),
            (tr("&Help"), [manual, about]),
        ):
            menu = made[title] = window.menuBar().addMenu(title)
            menu.setToolTipsVisible(True)
            for entry in entries:
                menu.addAction(entry) if entry else menu.addSeparator()
        self.review = made[tr("&Review")]
        self._need_project = [
            self.save,
            save_as,
            batch,
            authority,
            variants,
            self.export,
            self.close,
            self.history,
            stricter,
            looser,
            self.suggest,
            self.words,
            *views,
            self.review.menuAction(),
        ]
        self._make_toolbar()
        document.changed.connect(self._enable)
        document.told.connect(self._enable)
        document.jobs.busy_changed.connect(self._enable)
        self._enable()

    def _make_toolbar(self) -> None:
        bar = self.toolbar = self._window.addToolBar(self.tr("Toolbar"))
        bar.setMovable(False)
        bar.toggleViewAction().setVisible(False)
        bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        bar.setIconSize(look.ICON_SIZE)
        self.words.setIconText(self.tr("Words"))
        bar.addActions([self.open, self.save])
        bar.addSeparator()
        bar.addActions([self.undo, self.redo, self.history])
        bar.addSeparator()
        bar.addWidget(self._window.strictness)
        bar.addActions([self.suggest, self.words])
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        bar.addWidget(gap)
        bar.addWidget(button_for(self.export, self.tr("Export…"), "export", primary=True))

    def _enable(self) -> None:
        document = self._window.document
        state, history = document.state, document.history
        self.toolbar.setVisible(state is not None)
        for entry in self._need_project:
            entry.setEnabled(state is not None)
        self._no_authority.setEnabled(bool(state and state.inputs.authority))
        self.undo.setEnabled(history.done > 0)
        self.redo.setEnabled(history.done < len(history.decisions))
        self.cancel.setEnabled(document.jobs.busy)
