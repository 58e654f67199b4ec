from xml.etree.ElementTree import fromstring

import pytest
from PySide6.QtCore import Qt

from namefold.core.review import commands
from namefold.gui.files.export import ExportDialog
from namefold.gui.files.pictures import picture

BOOKS = """year,imprint,title
1590,Printed by John Wolfe for Agnes Penhallow,A sermon
1591,Printed by Iohn VVolfe for Agnes Penhallow,<b>A ballad</b>
1594,"Printed by John Wolfe for Agnes Penhallow, and are to be sold by Barnaby Colthurst",A herbal
1595,Printed by John Wolfe,A primer
1596,Printed by William Gadsolt for Barnaby Colthurst,A play
1600,Printed by Martha Zozzle,A letter
"""


class Visitor:
    def __init__(self, desk):
        self.desk = desk
        self.tab = desk.tab("network")

    def wait(self):
        self.desk.settle()
        self.desk.qtbot.waitUntil(lambda: not self.tab.jobs.busy, timeout=60_000)
        self.tab.plot.grab()

    @property
    def listed(self):
        self.wait()
        table = self.tab.lists.table
        return list(zip(self.desk.column(table), self.desk.column(table, 1), strict=True))

    def group(self, name):
        return self.desk.document.state.groups.names.index(name)

    def point(self, name):
        self.wait()
        return self.tab.plot.point_of(self.group(name)).toPoint()


@pytest.fixture
def visitor(desk):
    desk.books.write_text(BOOKS)
    desk.open_books()
    return Visitor(desk)


def test_it_opens_on_the_circle_of_the_person_selected_in_names(desk, visitor):
    assert visitor.listed == [("Agnes Penhallow", "3"), ("Barnaby Colthurst", "1")]
    assert visitor.tab.title.text() == "The circle of John Wolfe"
    desk.tab("names")
    desk.find("gadsolt")
    desk.press(Qt.Key.Key_W)
    assert visitor.listed == [("Barnaby Colthurst", "1")]


def test_a_click_on_a_link_lists_its_books(desk, visitor):
    desk.click(
        visitor.tab.plot.viewport(), (visitor.point("John Wolfe") + visitor.point("Agnes Penhallow")) / 2
    )
    books = desk.column(visitor.tab.lists.books)
    assert [book.split(" · ")[-1] for book in books] == ["A sermon", "<b>A ballad</b>", "A herbal"]
    assert "3 records, 1590–94" in visitor.tab.lists.about.text()


def test_a_click_on_a_person_goes_to_their_group_and_a_right_click_to_their_circle(desk, visitor):
    canvas = visitor.tab.plot.viewport()
    desk.qtbot.mouseClick(canvas, Qt.MouseButton.RightButton, pos=visitor.point("Barnaby Colthurst"))
    assert len(visitor.listed) == 3
    desk.click(canvas, visitor.point("William Gadsolt"))
    assert desk.names.isVisible()
    assert desk.shown[0] == "William Gadsolt"


def test_the_filters_narrow_it_and_are_reset(desk, visitor):
    filters = visitor.tab.filters
    filters.last.setValue(1591)
    assert visitor.listed == [("Agnes Penhallow", "2")]
    filters.least.setValue(3)
    assert visitor.listed == []
    assert "no record within these filters" in visitor.tab.empty.text()
    desk.click(filters.reset)
    filters.roles["publisher"].trigger()
    assert visitor.listed == [("Barnaby Colthurst", "1")]


def test_a_person_is_found_by_any_spelling_from_the_overview(desk, visitor):
    desk.click(visitor.tab.everyone)
    assert sum(int(people) for _, people in visitor.listed) == 4
    desk.press(Qt.Key.Key_F, Qt.KeyboardModifier.ControlModifier)
    desk.type("vvolfe")
    desk.press(Qt.Key.Key_Return)
    assert visitor.listed[0] == ("Agnes Penhallow", "3")


def test_it_follows_decisions_and_undo(desk, visitor):
    state = desk.document.state
    desk.document.decide(
        commands.merge(state, [visitor.group("John Wolfe"), visitor.group("William Gadsolt")])
    )
    assert visitor.listed[1] == ("Barnaby Colthurst", "2")
    desk.document.undo()
    assert visitor.listed[1] == ("Barnaby Colthurst", "1")


def test_its_picture_is_titled_and_drawn_in_vectors(visitor):
    visitor.wait()
    drawing = picture(visitor.tab.plots()["Network"], "Network", ".svg")
    texts = [text.text for text in fromstring(drawing).iterfind(".//{*}text")]
    assert texts[0] == "The circle of John Wolfe"
    assert "Agnes Penhallow" in texts and texts[1].endswith("books.csv")
    assert b"<image" not in drawing


def test_it_is_exported_as_filtered_or_whole(desk, visitor):
    visitor.tab.filters.least.setValue(2)
    dialog = ExportDialog(desk.document, {}, visitor.tab, visitor.tab.scope, "edges")
    for choice, lines in ((0, 2), (1, 5)):
        dialog.network.setCurrentIndex(choice)
        dialog.path.setText(f"{choice}.csv")
        dialog.go.click()
        desk.settle()
        assert len(desk.books.with_name(f"{choice}.csv").read_text("utf-8").splitlines()) == lines


def test_a_project_with_one_name_a_record_is_offered_no_network(desk):
    desk.open_books()
    assert "network" not in desk.window.workbench.offered
    desk.window.menus.export.trigger()
    assert not desk.dialog().kinds.findItems("Network", Qt.MatchFlag.MatchContains)


def test_the_table_of_people_gives_degree_and_betweenness_and_compares_two_periods(visitor, desk):
    tab, people = visitor.tab, visitor.tab.people

    def first_line():
        visitor.wait()
        desk.qtbot.waitUntil(lambda: not people.jobs.busy)
        return [people.model.text(0, column) for column in range(len(people.model.headers))]

    desk.click(tab.table)
    assert first_line() == ["Barnaby Colthurst", "2", "3", "0.6667"]
    people.compare.setChecked(True)
    people.years[1].setValue(1591)
    people.years[2].setValue(1592)
    first_line()
    people.model.sort_by(5)
    assert first_line() == ["Barnaby Colthurst", "0", "0", "0.0000", "2", "3", "0.6667", "0"]
    assert tab.scope.periods == ((1590, 1591), (1592, 1600))
    people.table.activated.emit(people.model.index(0, 0))
    visitor.wait()
    assert set(desk.column(tab.lists.table, 3)) == {"← sold by", "← printed for"}


def test_a_town_narrows_the_network_and_the_register_says_whom_it_lists(desk, qtbot):
    desk.books.write_text(BOOKS.replace("1596,", "1596,Oxford : ").replace("1590,", "1590,London : "))
    desk.open_books()
    visitor = Visitor(desk)
    desk.click(visitor.tab.everyone)
    town = visitor.tab.filters.town
    qtbot.waitUntil(town.isVisible)
    town.setCurrentText("Oxford")
    visitor.wait()
    assert "People: 2" in visitor.tab.caption.text() and "only at Oxford" in visitor.tab.caption.text()
    dialog = ExportDialog(desk.document, {}, desk.window, visitor.tab.scope, "register")
    dialog.show()
    dialog.name_style.setCurrentText("Surname, Forename")
    qtbot.waitUntil(lambda: not desk.jobs.busy and dialog.go.isEnabled())
    dialog.go.click()
    qtbot.waitUntil(lambda: "It lists 2 people." in dialog.outcome.text())
    assert '"Gadsolt, William"' in desk.books.with_name("books register.csv").read_text(encoding="utf-8-sig")
    dialog.close()
