import csv

import pytest
from PySide6.QtCore import Qt

from namefold.core.exchange.report import report

EARLIER = """Forename,Surname,Born,Birthplace
John,Marchbank,1820,Leeds
Agnes,Penhallow,1831,Truro
Barnaby,Colthurst,1815,York
<b>Ned</b>,Sallowby,1840,Hull
"""
LATER = """Name,Age,Where born,Trade
Agnes Penhalow,50,Truro,weaver
John Marchbank,61,Leeds,smith
John Marchbank,61,Leeds,carter
William Gadsolt,30,Bath,clerk
Barnaby Colthurst,66,York,miller
"""


@pytest.fixture
def dialog(desk, tmp_path):
    (first := tmp_path / "earlier.csv").write_text(EARLIER)
    (second := tmp_path / "census 1881.csv").write_text(LATER)
    desk.window.menus.link.trigger()
    desk.choose_file(first)
    desk.choose_file(second)
    desk.qtbot.waitUntil(lambda: hasattr(desk.dialog(), "pairing") and desk.dialog().pairing is not None)
    return desk.dialog()


@pytest.fixture
def tab(desk, dialog):
    desk.confirm_preview()
    tab = desk.tab("links")
    desk.qtbot.waitUntil(lambda: not tab.jobs.busy)
    tab.table.setFocus()
    return tab


def exported(desk, path, change=lambda dialog: None):
    desk.window.menus.export.trigger()
    change(dialog := desk.dialog())
    dialog.path.setText(str(path))
    desk.click(dialog.go)
    desk.settle()
    dialog.reject()
    desk.settle()
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_columns_are_paired_by_a_guess_that_can_be_changed(desk, dialog):
    assert list(dialog.pairing.sentences())[1:] == [
        "  Born with Age: when they were born",
        "  Birthplace with Where born: a place to do with them",
        "  The ages in census 1881.csv are those of 1881.",
    ]
    dialog.pairs.partners[3].setCurrentIndex(dialog.pairs.partners[3].findData(1))
    desk.qtbot.waitUntil(lambda: "used twice" in dialog.said.text())
    assert not dialog.go.isEnabled()
    dialog.pairs.partners[3].setCurrentIndex(0)
    desk.confirm_preview()
    assert [batch.evidence for batch in desk.document.state.catalogue.batches] == [
        ((2, "birth"),),
        ((1, "age"),),
    ]


def test_a_tie_is_a_question_and_its_answer_is_exported(desk, tab, tmp_path):
    assert desk.column(tab.table, 1) == ["John Marchbank"] and desk.column(tab.table, 2) == ["no link"]
    assert tab.card.model.headers[2:] == ["Their row 3", "Their row 4"]
    desk.press(Qt.Key.Key_Right)
    desk.press(Qt.Key.Key_S)
    assert desk.column(tab.table) == []

    def leave_out_ages(dialog):
        dialog.joining.columns[1].item(1).setCheckState(Qt.CheckState.Unchecked)

    rows = exported(desk, tmp_path / "joined.csv", leave_out_ages)
    assert "Age (linked)" not in rows[0]
    assert [(row["Surname"], row["Trade (linked)"], row["link status"]) for row in rows] == [
        ("Marchbank", "carter", "confirmed"),
        ("Penhallow", "weaver", "suggested"),
        ("Colthurst", "miller", "suggested"),
        ("Sallowby", "", "only in the first"),
        ("", "smith", "only in the second"),
        ("", "clerk", "only in the second"),
    ]
    desk.press(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert desk.column(tab.table, 1) == ["John Marchbank"]


def test_a_row_that_is_no_candidate_is_found_by_a_search(desk, tab):
    tab.card.search.setFocus()
    desk.type("gads")
    desk.press(Qt.Key.Key_Return)
    desk.press(Qt.Key.Key_S)
    assert desk.document.state.row_links.row_partners()[0].tolist() == [3, 0, 4, -1]


def test_a_checked_sample_changes_no_link_and_gives_the_report_its_rates(desk, tab):
    before = desk.document.state.row_links.partner.tolist()
    desk.press(Qt.Key.Key_C)
    for _ in range(4):
        assert tab.card.chosen is None and "Chance" not in desk.column(tab.card.table)
        if desk.column(tab.table, 1)[0].endswith(("Marchbank", "Penhallow")):
            desk.press(Qt.Key.Key_Right)
            desk.press(Qt.Key.Key_S)
        else:
            desk.press(Qt.Key.Key_N)
    assert desk.document.state.row_links.partner.tolist() == before
    page = report(desk.document.state).decode()
    assert "25.0% (95% interval 25.0% to 25.0%) had been linked to the wrong row" in page
    assert "25.0% (95% interval 25.0% to 25.0%) had a link that was missed" in page
