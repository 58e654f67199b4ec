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
    assert (dialog.go.text(), dialog.batch().name_columns) == ("Open without names", ())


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
    assert (dialog.authority().name_column, dialog.authority().id_column) == (1, 2)
    choose(dialog.columns.id, 0)
    choose(dialog.columns.meanings[2], "variants")
    assert (dialog.authority().id_column, dialog.authority().meant) == (0, {2: "variants"})


def marks(dialog, row, column=0):
    text = dialog.model.cell(row, column)
    return [(text[mark.start : mark.end], mark.tag) for mark in dialog.model.marks(row, column)]


def click(qtbot, tick):
    qtbot.mouseClick(tick, Qt.MouseButton.LeftButton, pos=QPoint(8, tick.height() // 2))


def test_imprints_are_marked_by_role_and_a_widow_can_count_as_her_husband(qtbot, preview, settle):
    dialog = preview(
        "author,imprint\nAnn Lee,Printed by the widow of T. Vane for B. Orr\nJo Fry,Printed by A. Day\n"
    )
    assert (dialog.batch().name_columns, dialog.batch().finding.extract) == ((1,), "imprint")
    assert marks(dialog, 0, 1) == [("T. Vane", "widow · printer"), ("B. Orr", "publisher")]
    assert "widow of T. Vane: printer" in dialog.model.tip(0, 1)
    click(qtbot, dialog.columns.cells.relations)
    settle(dialog)
    assert dialog.batch().finding.relations_count
    assert marks(dialog, 0, 1)[0] == ("T. Vane", "printer")
    assert not dialog.grab().isNull()


def test_the_few_cells_that_are_split_can_be_looked_at(qtbot, preview, settle):
    singles = "".join(f"Ann Lee{'e' * count}\n" for count in range(70))
    dialog = preview(f'name\n{singles}"Jo Fry; Al Day with Tom Orr"\n')
    assert dialog.batch().finding.separators == (";",)
    assert "1 of 71" in dialog.reading_as.text()
    choose(dialog.only, "split")
    qtbot.keyClicks(dialog.columns.cells.split.other, " with ")
    settle(dialog)
    assert dialog.batch().finding.separators == (";", " with ")
    assert dialog.model.headerData(0, Qt.Orientation.Vertical) == "72"
    assert [name for name, _ in marks(dialog, 0)] == ["Jo Fry", "Al Day", "Tom Orr"]
    choose(dialog.columns.cells.holds, "one")
    settle(dialog)
    assert (dialog.batch().finding.separators, dialog.model.rowCount()) == ((), 71)


def test_meanings_are_shown_as_sentences_and_can_be_changed(preview, settle):
    dialog = preview(
        "name,born,parish,ref\nAnn Lee,1801,Marlby,a\nAnn Lee,1840,Wendle,b\nJo Fry,1801,Marlby,c\n"
    )
    form = dialog.columns.evidence
    assert dialog.batch().evidence == ((1, "birth"), (2, "place"))
    assert form.meanings[1].currentText() == "when they were born"
    choose(form.meanings[1], None)
    choose(form.meanings[2], "category")
    choose(form.meanings[3], "category")
    choose(form.recurrence, 2)
    assert (dialog.batch().once, dialog.batch().census_column) == (True, 2)
    choose(form.recurrence, "recur")
    assert dialog.batch().evidence == ((2, "category"), (3, "category"))
    choose(dialog.columns.record, 3)
    settle(dialog)
    assert (dialog.batch().evidence, dialog.batch().record_column) == (((2, "category"),), 3)
    assert dialog.model.headerData(3, Qt.Orientation.Horizontal) == "D · records\nref"


def test_a_name_in_two_columns_is_read_whole(preview, settle):
    dialog = preview("Surname,Forename,Parish\nTolworth,Agnes,Marlby\nPellam,Wm,Wendle\n")
    assert dialog.batch().name_cells(0) == ["Agnes Tolworth", "Wm Pellam"]
    assert "Agnes Tolworth" in dialog.reading_as.text()
    dialog.columns.choose_column(2)
    settle(dialog)
    assert (dialog.batch().name_columns, dialog.batch().forename_columns) == ((2,), ())
    dialog.columns.choose_column(0)
    settle(dialog)
    assert dialog.batch().forename_columns == (1,)


def test_ditto_marks_can_be_read_as_the_cell_above(qtbot, preview, settle):
    assert not preview("name\nAnn Lee\nJo Fry\n").columns.dittos.isVisible()
    dialog = preview("name,year\nAnn Lee,1841\ndo.,1842\n")
    assert dialog.columns.dittos.isVisible() and not dialog.batch().dittos
    click(qtbot, dialog.columns.dittos)
    settle(dialog)
    assert dialog.model.index(1, 0).data() == "Ann Lee"
    assert dialog.batch().name_cells(0) == ["Ann Lee", "Ann Lee"]


def test_accented_names_show_as_they_were_read_where_the_encoding_is_a_guess(preview, settle):
    text = "name\n" + "Ann Lee\n" * 200 + "Jiří Novák\n"
    dialog = preview(Source("list.csv", text.encode("cp1250")))
    choose(dialog.only, "accented")
    assert dialog.model.rowCount() == 1
    assert dialog.model.index(0, 0).data() in dialog.notes.text()
    choose(dialog.reading.encoding, "cp1250")
    settle(dialog)
    assert dialog.model.index(0, 0).data() == "Jiří Novák"


def test_a_click_straight_after_another_column_waits_for_its_guesses(qtbot, preview):
    dialog = preview("name,seller\nAnn Lee,Jo Fry | Al Day\nTom Orr,Jo Fry\n")
    dialog.columns.choose_column(1)
    with qtbot.waitSignal(dialog.accepted):
        qtbot.mouseClick(dialog.go, Qt.MouseButton.LeftButton)
    assert dialog.batch().finding.separators == ("|",)


def test_another_field_is_chosen_outside_the_columns_that_are_cleaned(preview, batch_of):
    like = batch_of([("Ann Lee", "York", 1650), ("Jo Fry", "Bath", 1651)], ("name", "town", "year"))
    dialog = preview(like.sheet.source, purpose="field", like=like, taken=[0])
    assert dialog.batch().sheet is like.sheet
    assert (dialog.batch().name_columns, dialog.preset()) == ((1,), "places")
    dialog.columns.choose_column(0)
    assert not dialog.go.isEnabled() and "Another field" in dialog.status.text()
