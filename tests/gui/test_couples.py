import csv

from namefold.core.project.project import read_workspace

BAPTISMS = """Baptism date,Child forename,Father forename,Mother forename,Surname,Abode
3 May 1861,Ellen,Barnaby,Sarah,Tolworth,Marlby
9 June 1863,Mark,Barnaby,Sarah,Tolworth,Marlby
1 July 1865,Ruth,,Agnes,Pellam,Wendle
"""
MARRIAGES = """Marriage date,Groom forename,Groom surname,Groom parish,Bride forename,Bride surname
2 May 1860,Barnaby,Tolworth,Marlby,Sarah,Fenwick
4 May 1862,Alan,Day,Wendle,Mary,Orr
"""


def test_two_registers_become_a_table_of_families(desk, tmp_path):
    for name, text in (("baptisms.csv", BAPTISMS), ("marriages.csv", MARRIAGES)):
        (tmp_path / name).write_text(text)
    desk.window.open_path(tmp_path / "baptisms.csv")
    desk.confirm_preview()
    desk.window.sources.add_batch(tmp_path / "marriages.csv")
    desk.confirm_preview()
    tab = desk.tab("couples")
    desk.qtbot.waitUntil(lambda: tab.listed.count == 3)
    tab.search.setText("fenwick")
    assert tab.title.text() == "Barnaby Tolworth and Sarah Fenwick"
    assert [tab.members.text(row, 1) for row in (2, 3)] == ["Ellen Tolworth", "Mark Tolworth"]

    tab.save.trigger()
    dialog = desk.dialog()
    dialog.path.setText(str(tmp_path / "families.csv"))
    desk.answer("Export")
    desk.qtbot.waitUntil((tmp_path / "families.csv").exists)
    with (tmp_path / "families.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [(row["husband"], row["wife"], row["married"], row["number of children"]) for row in rows] == [
        ("Alan Day", "Mary Orr", "4 May 1862", "0"),
        ("", "Agnes Pellam", "", "1"),
        ("Barnaby Tolworth", "Sarah Fenwick", "2 May 1860", "2"),
    ]


def test_a_role_is_changed_in_the_preview_and_stored(desk, tmp_path):
    (tmp_path / "baptisms.csv").write_text(BAPTISMS)
    desk.window.open_path(tmp_path / "baptisms.csv")
    preview = desk.dialog()
    desk.qtbot.waitUntil(lambda: "Mother “Sarah Tolworth”" in preview.reading_as.text())
    desk.click(preview.columns.cells.people)
    part, _, surname, _ = desk.dialog().lines[2]
    part.setCurrentIndex(part.findData("witness"))
    surname.setCurrentIndex(0)
    desk.dialog().accept()
    desk.confirm_preview()
    path = desk.save_as("parish.namefold")
    desk.window.projects.close_at_once()
    (batch,) = read_workspace(path).first.catalogue.batches
    assert [role.part for role in batch.roles] == ["child", "father", "witness"]
    assert batch.name_cells(3) == ["Sarah", "Sarah", "Agnes"]
