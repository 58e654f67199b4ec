import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication, QMessageBox

from namefold.core.matching.settings import Settings
from namefold.core.mentions.batch import Batch
from namefold.core.mentions.finding import FindSettings
from namefold.core.review.state import Inputs
from namefold.core.sheets.reading import read_sheet
from namefold.core.sheets.sheet import Source
from namefold.gui.files.found_names import FoundNamesDialog

UNCLEAR = "𝔓 Printed for B. Orr at the Sun J. Quarrie at the Bell"
CELLS = ["Printed by Adam Vane Dwelling for C. Day", UNCLEAR, "Printed by Adam Vane", UNCLEAR]


class Checking:
    def __init__(self, qtbot, document):
        self.qtbot, self.document = qtbot, document
        self.dialog = FoundNamesDialog(document)
        self.marker = self.dialog.marker
        self.dialog.show()
        self.settle()

    def settle(self):
        self.qtbot.waitUntil(lambda: not (self.dialog.jobs.busy or self.document.jobs.busy), timeout=60_000)

    def click(self, widget):
        widget.click()
        self.settle()

    def mark(self, words):
        self.marker.text.moveCursor(QTextCursor.MoveOperation.Start)
        assert self.marker.text.find(words)
        self.click(self.marker.mark)

    def search_all(self, words):
        self.dialog.which.setCurrentIndex(1)
        self.qtbot.keyClicks(self.dialog.search, words)
        self.settle()

    def names(self, row):
        catalogue = self.document.state.catalogue
        return [
            (catalogue.mentions.spellings[catalogue.mentions.spelling[at]], catalogue.role[at])
            for at in (catalogue.row == row).nonzero()[0]
        ]


@pytest.fixture
def checking(qtbot, document_of):
    sheet = read_sheet(Source("books.csv", "\n".join(["imprint", *CELLS]).encode()))
    batch = Batch(sheet, (0,), finding=FindSettings(extract="imprint"))
    made = Checking(qtbot, document_of(Inputs((batch,), Settings.for_preset("early-modern"))))
    yield made
    made.dialog.accept()
    made.dialog.deleteLater()


def test_a_missed_name_is_marked_in_all_identical_cells_and_undone(checking):
    model = checking.dialog.model
    assert [model.index(0, column).data() for column in range(3)] == ["3", UNCLEAR, "2"]
    assert model.rowCount() == 1
    checking.mark(" J. Quarrie ")
    checking.click(checking.marker.roles["bookseller"])
    assert not checking.dialog.grab().isNull()
    checking.click(checking.dialog.save)
    both = [("B. Orr", "publisher"), ("J. Quarrie", "publisher, bookseller")]
    assert checking.names(1) == checking.names(3) == both
    assert (checking.document.state.catalogue.unclear, model.index(0, 3).data()) == ((), "Saved")
    checking.document.undo()
    checking.settle()
    assert checking.names(1) == both[:1]
    assert checking.marker.names.count() == 1


def test_a_correction_can_be_kept_to_one_cell(checking):
    checking.mark("J. Quarrie")
    checking.click(checking.dialog.everywhere)
    checking.click(checking.dialog.save)
    assert (len(checking.names(1)), len(checking.names(3))) == (2, 1)


def test_any_cell_is_found_and_its_names_trimmed_or_removed(checking):
    checking.search_all("day")
    checking.qtbot.keyClick(checking.dialog.search, Qt.Key.Key_Return)
    assert checking.dialog.isVisible() and not checking.dialog.model.sent
    checking.mark("Vane")
    checking.marker.names.setCurrentRow(1)
    checking.click(checking.marker.remove)
    checking.click(checking.dialog.save)
    assert checking.names(0) == [("Vane", "printer")]


@pytest.mark.parametrize(("answer", "count"), [("Save", 2), ("Discard", 1)])
def test_closing_asks_about_changes_that_were_not_saved(checking, answer, count):
    checking.mark("J. Quarrie")
    checking.search_all("vane")
    checking.dialog.reject()
    checking.click(QApplication.activeModalWidget().button(QMessageBox.StandardButton[answer]))
    assert not checking.dialog.isVisible()
    assert len(checking.names(1)) == count
