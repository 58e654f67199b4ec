from PySide6.QtCore import Qt

from namefold.core.matching.settings import Settings
from namefold.core.review import commands
from namefold.core.review.state import Inputs
from namefold.core.sheets.reading import load_source
from namefold.gui.files.export import ExportDialog
from namefold.gui.files.preview import PreviewDialog

TREE = "0 HEAD\n1 CHAR ANSEL\n0 @I1@ INDI\n1 NAME Iohn /Tolworth/\n1 BIRT\n2 DATE 1801\n0 TRLR\n"


def test_a_family_tree_opens_and_goes_back_as_one(qtbot, tmp_path, document_of):
    (tmp_path / "tree.ged").write_bytes(TREE.encode())
    preview = PreviewDialog(load_source(tmp_path / "tree.ged"))
    qtbot.addWidget(preview)
    preview.show()
    qtbot.waitUntil(lambda: "Each row is a person" in preview.reading_as.text() and not preview.jobs.busy)
    assert preview.reading.encoding.currentText() == "ANSEL"
    assert not preview.reading.delimiter.isVisible()
    document = document_of(Inputs((preview.batch(),), Settings.for_preset(preview.preset())))
    preview.reject()
    document.decide(commands.rename(document.state, 0, "Иван Tolworth"))
    qtbot.waitUntil(lambda: not document.jobs.busy)

    dialog = ExportDialog(document, {})
    qtbot.addWidget(dialog)
    dialog.show()
    assert dialog.kinds.findItems("People entered twice", Qt.MatchFlag.MatchExactly)
    for said in ("encoding lacks: ANSEL", "Saved and checked"):
        qtbot.mouseClick(dialog.go, Qt.MouseButton.LeftButton)
        qtbot.waitUntil(lambda: not document.jobs.busy)
        assert said in dialog.outcome.text()
    expected = TREE.replace("ANSEL", "UTF-8").replace("Iohn", "Иван")
    assert (tmp_path / "tree cleaned.ged").read_bytes().decode() == expected
