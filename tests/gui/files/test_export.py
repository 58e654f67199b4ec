import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from namefold.core.mentions.batch import Batch
from namefold.core.project import arranging
from namefold.core.review import commands
from namefold.core.sheets.reading import load_source, read_sheet
from namefold.gui.files.export import ExportDialog
from namefold.gui.widgets.plot import Plot


@pytest.fixture
def dialog(qtbot, document):
    plot = Plot("Curve")
    plot.resize(300, 200)
    plot.plot([1, 3, 2], pen="r")
    dialog = ExportDialog(document, {"Curve": plot})
    qtbot.addWidget(plot)
    qtbot.addWidget(dialog)
    dialog.show()
    return dialog


@pytest.fixture
def export(qtbot, dialog, document):
    def click():
        qtbot.mouseClick(dialog.go, Qt.MouseButton.LeftButton)
        qtbot.waitUntil(lambda: not document.jobs.busy)
        return dialog.outcome.text()

    return click


def rename(document, name):
    document.decide(commands.rename(document.state, int(document.state.groups.of_mention[0]), name))


def test_one_click_writes_a_cleaned_copy_beside_the_source(export, tmp_path):
    assert "Saved and checked: books cleaned.csv" in export()
    lines = (tmp_path / "books cleaned.csv").read_text("cp1252").splitlines()
    assert (lines[0], lines[3]) == (
        "id,printer,printer (standard),printer (group)",
        "003,Iohn VVolfe,John Wolfe,1",
    )


def test_with_nothing_accepted_replacing_gives_the_same_bytes(dialog, export, tmp_path):
    assert "not yet accepted: 1" in dialog.advice.text()
    dialog.boxes.replace.setCurrentIndex(1)
    dialog.boxes.accepted_only.setCurrentIndex(1)
    export()
    assert (tmp_path / "books cleaned.csv").read_bytes() == (tmp_path / "books.csv").read_bytes()


def test_the_source_is_refused_and_an_earlier_export_is_asked_about(dialog, export, tmp_path):
    dialog.path.setText("books.csv")
    assert "never overwrites" in export()
    (tmp_path / "old.csv").write_text("earlier")
    dialog.path.setText("old")
    assert "exists already" in export()
    assert (tmp_path / "old.csv").read_text() == "earlier"
    assert "Saved" in export()


def test_utf8_is_offered_for_a_name_that_does_not_fit(dialog, export, document, tmp_path):
    rename(document, "Łukasz")
    assert "“Łukasz”" in export()
    assert "UTF-8" in dialog.go.text()
    export()
    assert "Łukasz" in (tmp_path / "books cleaned.csv").read_text("utf-8-sig")


def test_the_formula_guard_is_counted_and_can_be_turned_off(dialog, export, document, tmp_path):
    rename(document, "=Wolfe")
    assert "3 cells" in export()
    dialog.guard.setChecked(False)
    dialog.path.setText("bare.csv")
    export()
    assert b",=Wolfe," in (tmp_path / "bare.csv").read_bytes()


def test_an_xls_is_told_of_before_it_becomes_an_xlsx(qtbot, dialog, document, fixtures, tmp_path):
    legacy = read_sheet(load_source(fixtures / "files" / "22_legacy.xls"))
    document.arrange(lambda workspace, state: arranging.add_batch(workspace, state, Batch(legacy, (1,))))
    assert not dialog.go.isEnabled()
    qtbot.waitUntil(dialog.go.isEnabled)
    dialog.boxes.batch.setCurrentIndex(1)
    assert "exported as a new .xlsx" in dialog.advice.text()
    assert dialog.path.text().endswith("22_legacy cleaned.xlsx")


def test_cancel_stops_the_export_and_leaves_the_dialog_open(qtbot, dialog, document, tmp_path, monkeypatch):
    def endless(state, choices, progress, others):
        while True:
            progress("Working", 0)

    monkeypatch.setattr("namefold.gui.files.outputs.plan_export", endless)
    qtbot.mouseClick(dialog.go, Qt.MouseButton.LeftButton)
    qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    qtbot.waitUntil(lambda: "Nothing was written" in dialog.outcome.text())
    assert dialog.isVisible() and dialog.go.isEnabled()
    assert not (tmp_path / "books cleaned.csv").exists()


def test_every_other_export_is_written_in_each_of_its_formats(dialog, export, tmp_path):
    for kind in range(1, dialog.kinds.count()):
        dialog.kinds.setCurrentRow(kind)
        for index in range(dialog.format.count()):
            dialog.format.setCurrentIndex(index)
            no_network = dialog.kinds.currentItem().text().startswith("Network")
            assert ("there is no network" if no_network else "Saved") in export()
    assert read_sheet(load_source(tmp_path / "books changes.xlsx")).columns[2:] == [
        ["Iohn VVolfe"],
        ["John Wolfe"],
    ]
    for name in (
        "mentions.csv",
        "register.csv",
        "variants.csv",
        "report.html",
        "operations.json",
        "graph.graphml",
    ):
        assert b"John Wolfe" in (tmp_path / f"books {name}").read_bytes()
    assert QImage(str(tmp_path / "books curve picture.png")).width() == 600
    drawing = (tmp_path / "books curve picture.svg").read_text("utf-8")
    assert "#ff0000" in drawing and "<image" not in drawing


def test_all_fields_are_exported_together_unless_that_is_turned_off(
    qtbot, dialog, export, document, tmp_path
):
    ids = Batch(document.state.catalogue.batches[0].sheet, (0,))
    document.arrange(lambda workspace, state: arranging.add_field(workspace, ids, "text", "Numbers"))
    qtbot.waitUntil(lambda: dialog.go.isEnabled() and dialog.all_fields.isVisible())

    def header(name):
        dialog.path.setText(name)
        export()
        return (tmp_path / name).read_text("cp1252").splitlines()[0]

    assert header("both.csv") == "id,printer,id (standard),id (group),printer (standard),printer (group)"
    dialog.all_fields.setChecked(False)
    assert header("one.csv") == "id,printer,printer (standard),printer (group)"
