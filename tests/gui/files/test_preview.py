import pytest
from PySide6.QtCore import QPoint, Qt

from namefold.core.sheets.reading import load_source
from namefold.core.sheets.sheet import Source
from namefold.gui.files.preview import PreviewDialog


@pytest.fixture
def settle(qtbot):
    return lambda dialog: qtbot.waitUntil(lambda: not dialog.jobs.busy)


@pytest.fixture
def preview(qtbot, settle):
    def show(source, wait=True, **options):
        source = Source("list.csv", source.encode()) if isinstance(source, str) else source
        dialog = PreviewDialog(source, **options)
        qtbot.addWidget(dialog)
        dialog.show()
        if wait:
            settle(dialog)
        return dialog

    return show


def choose(box, value):
    box.setCurrentIndex(box.findData(value))


def test_one_click_goes_on_even_before_the_guesses_are_in(qtbot, preview, fixtures):
    dialog = preview(load_source(fixtures / "files" / "18_offset_second_sheet.xlsx"), wait=False)
    with qtbot.waitSignal(dialog.accepted):
        qtbot.mouseClick(dialog.go, Qt.MouseButton.LeftButton)
    batch = dialog.batch()
    assert (batch.sheet.options.sheet, batch.name_columns, batch.year_column) == ("Books", (3,), 4)
    assert dialog.preset() == "early-modern"
    assert dialog.model.headerData(3, Qt.Orientation.Horizontal) == "D · names\nprinter"
    assert dialog.model.headerData(0, Qt.Orientation.Vertical) == "6"


def test_another_encoding_and_header_row_show_at_once(preview, settle, fixtures):
    dialog = preview(load_source(fixtures / "files" / "01_cp1252_one_accent.csv"))
    assert dialog.model.index(3, 1).data() == "Søren Larkmoor"
    choose(dialog.reading.encoding, "cp1250")
    dialog.reading.header_row.setValue(0)
    settle(dialog)
    assert dialog.model.index(4, 1).data() == "Sřren Larkmoor"
    assert dialog.batch().name_columns == (1,)


def test_an_ambiguous_file_says_why_and_opens_once_the_separator_is_chosen(preview, settle):
    dialog = preview("a,b;c\nd,e;f\n")
    assert "semicolon or by a comma" in dialog.message.text()
    assert dialog.message.isVisible() and not dialog.go.isEnabled()
    choose(dialog.reading.delimiter, ";")
    settle(dialog)
    assert dialog.view.isVisible() and dialog.go.isEnabled()
    assert dialog.batch().sheet.columns[0][-1] == "d,e"


def test_an_empty_sheet_can_be_left_again(preview, settle, fixtures):
    dialog = preview(load_source(fixtures / "files" / "18_offset_second_sheet.xlsx"))
    dialog.reading.sheet.setCurrentIndex(0)
    settle(dialog)
    assert "nothing on sheet" in dialog.message.text()
    choose(dialog.reading.sheet, "Books")
    settle(dialog)
    assert dialog.go.isEnabled()


def test_columns_are_chosen_by_ticks_or_by_a_click_on_a_header(qtbot, preview, settle):
    dialog = preview("printer,seller\nAnn Lee,Jo Fry | Al Day\nTom Orr,Jo Fry | Tom Orr\n")
    choose(dialog.columns.preset, "places")
    dialog.columns.names.item(1).setCheckState(Qt.CheckState.Checked)
    assert dialog.batch().name_columns == (0, 1)
    header = dialog.view.horizontalHeader()
    spot = QPoint(header.sectionViewportPosition(1) + 20, 10)
    qtbot.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    settle(dialog)
    assert (dialog.batch().name_columns, *dialog.batch().finding.separators, dialog.preset()) == (
        (1,),
        "|",
        "places",
    )
    dialog.columns.names.item(1).setCheckState(Qt.CheckState.Unchecked)
    assert not dialog.go.isEnabled()


def test_a_column_with_no_names_cannot_be_chosen(preview):
    dialog = preview("name,printer\nAnn Lee,\nTom Orr, \n")
    dialog.columns.choose_column(1)
    assert not dialog.go.isEnabled()
    assert "empty" in dialog.status.text()


def test_a_new_batch_takes_the_columns_of_the_last(preview, batch_of):
    like = batch_of([("York", "Ann Lee", 1650)], ("town", "name", "year"), split=";")
    batch = preview("Year\tname\tTown\n1651\tTom Orr\tBath\n", purpose="batch", like=like).batch()
    assert (batch.name_columns, batch.year_column, *batch.finding.separators) == ((2,), 0, ";")


def test_an_authority_list_has_a_name_and_an_id_column(preview):
    dialog = preview("viaf,name,id\n77,Ann Lee,1\n", purpose="authority")
    assert dialog.authority().entries == [("Ann Lee", "1")]
    choose(dialog.columns.id, 0)
    assert dialog.authority().entries == [("Ann Lee", "77")]
