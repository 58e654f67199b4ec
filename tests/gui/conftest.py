import threading

import pytest
from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit

from namefold.core.matching.settings import Settings
from namefold.core.mentions.batch import Batch
from namefold.core.project.project import Project
from namefold.core.review import commands
from namefold.core.review.state import Inputs
from namefold.core.sheets.reading import load_source, read_sheet
from namefold.core.sheets.sheet import ReadOptions
from namefold.gui.files import recents
from namefold.gui.shell.window import MainWindow
from namefold.gui.start.overrides import guard_overrides
from namefold.gui.widgets import look
from namefold.gui.work.document import Document
from namefold.gui.work.recorder import Recorder

guard_overrides()

BOOKS = """id,printer,year,title
001,John Marchbank,1590,A sermon
002,John Marchbank,1592,<b>A ballad</b>
003,John Marchbank,1593,An almanac
004,Iohn Marchbank,1591,A herbal
005,Iohn Marchbanke,1594,A psalter
006,Iohn Marchbanck,1594,A primer
007,John Marchbank,1595,A grammar
008,Barnaby Colthurst,1560,A chronicle
009,Barnaby Colthurst,1565,A voyage
010,Barnaby Colthurst,1620,A play
011,Barnaby Colthurste,1622,A masque
012,William Gadsolt,1600,A catechism
013,Wyllyam Gadsolt,1601,A treatise
014,Edward Sallowby,1640,A petition
015,Elizabeth Sallowby,1640,An answer
016,E. Sallowby,1640,A reply
017,Agnes Zozzle,1650,A letter
018,Agnes Qoqqle,1651,An elegy
"""


class Desk:
    """A window, and the things that a person at it does and sees."""

    def __init__(self, qtbot, folder):
        self.qtbot, self.books = qtbot, folder / "books.csv"
        self.books.write_text(BOOKS)
        self.start()

    def start(self):
        self.window = MainWindow()
        self.jobs = self.window.recorder.jobs
        self.qtbot.addWidget(self.window, before_close_func=lambda window: window.projects.close_at_once())
        self.window.setWindowState(Qt.WindowState.WindowNoState)
        self.window.resize(1280, 720)
        with self.qtbot.waitActive(self.window):
            self.window.show()

    @property
    def document(self):
        return self.window.document

    def tab(self, key):
        self.window.show_tab(key)
        return self.window.workbench.tab(key)

    @property
    def names(self):
        return self.window.workbench.names

    def settle(self):
        self.qtbot.waitUntil(
            lambda: not self.jobs.busy and not self.window.updates.looking.busy, timeout=60_000
        )
        if not QApplication.activeModalWidget():
            with self.qtbot.waitActive(self.window):
                self.window.activateWindow()

    def dialog(self):
        self.qtbot.waitUntil(lambda: QApplication.activeModalWidget() is not None, timeout=60_000)
        return QApplication.activeModalWidget()

    def click(self, widget, point=None, modifier=Qt.KeyboardModifier.NoModifier):
        QApplication.processEvents()
        self.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, modifier, point or widget.rect().center())

    def click_row(self, table, text, modifier=Qt.KeyboardModifier.NoModifier):
        index = table.model().index(self.column(table).index(text), 0)
        table.scrollTo(index)
        self.click(table.viewport(), table.visualRect(index).center(), modifier)
        table.setFocus()

    def press(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        self.qtbot.keyClick(QApplication.focusWidget(), key, modifier)
        self.settle()

    def type(self, text):
        self.qtbot.keyClicks(QApplication.focusWidget(), text)

    def confirm_preview(self):
        dialog = self.dialog()
        self.qtbot.waitUntil(lambda: not dialog.jobs.busy, timeout=60_000)
        self.click(dialog.go)
        self.settle()

    def open_books(self):
        self.window.open_path(self.books)
        self.confirm_preview()

    def answer(self, text):
        """Click the button that reads so in the dialog on top."""
        buttons = self.dialog().findChildren(QAbstractButton)
        self.click(
            next(each for each in buttons if each.isVisible() and text in each.text().replace("&", ""))
        )

    def choose_file(self, path):
        dialog = self.dialog()
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    def save_as(self, name):
        self.window.saving.save_as(path := self.books.with_name(name))
        self.settle()
        return path

    def group(self, spelling):
        """The group of a spelling's first mention."""
        state = self.document.state
        return int(
            state.groups.of_mention[state.catalogue.spelled(state.catalogue.spelling_index[spelling])[0]]
        )

    def name_of(self, spelling):
        return self.document.state.groups.name(self.group(spelling))

    def rename(self, spelling, name):
        return self.document.decide(commands.rename(self.document.state, self.group(spelling), name))

    def hold_up_jobs(self):
        """Put a job in the queue that runs until the event that this returns is set."""
        release = threading.Event()

        def wait(progress):
            while not release.wait(0.005):
                progress("Waiting", 0)

        self.jobs.start(wait, lambda _: None)
        return release

    def column(self, table, column=0):
        return [table.model().index(row, column).data() for row in range(table.model().rowCount())]

    @property
    def listed(self):
        return self.column(self.names.groups.table)

    @property
    def shown(self):
        """The standard name and the spellings on the right."""
        return self.names.view.heading.name.text(), set(self.column(self.names.view.spellings.table))

    def find(self, text):
        self.names.groups.search.setText(text)
        self.names.groups.setFocus()


@pytest.fixture(scope="session")
def dressed(qapp):
    qapp.setOrganizationName("Namefold tests")
    look.apply(qapp, dark=False)


@pytest.fixture
def desk(qtbot, dressed, tmp_path, monkeypatch):
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "settings"))
    monkeypatch.setattr(recents, "unsaved_folder", lambda: tmp_path / "unsaved")
    QSettings().setValue("folder", str(tmp_path))
    return Desk(qtbot, tmp_path)


@pytest.fixture
def document_of(qapp, tmp_path):
    """Make a project of some Inputs and give its document, for a view that is tested without the window."""
    opened = []

    def make(inputs, name="books.namefold"):
        recorder = Recorder()
        recorder.set_project(Project.create(tmp_path / name, inputs))
        opened.append((recorder, Document(recorder)))
        return opened[-1][1]

    yield make
    for recorder, document in opened:
        document.close()
        recorder.set_project(None)


CATALOGUE = "id,printer\n001,John Wolfe\n002,John Wolfe\n003,Iohn VVolfe\n004,Zoë Larkmoor\n"


@pytest.fixture
def document(qtbot, tmp_path, document_of):
    """A project on books.csv, in which row 4 is a variant of rows 2 and 3."""
    (tmp_path / "books.csv").write_bytes(CATALOGUE.encode("cp1252"))
    sheet = read_sheet(load_source(tmp_path / "books.csv"), ReadOptions(encoding="cp1252"))
    inputs = Inputs((Batch(sheet, (1,)),), Settings.for_preset("early-modern"))
    return document_of(inputs)
