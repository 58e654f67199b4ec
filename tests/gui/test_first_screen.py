"""What is on screen when a file has just been opened, on a screen 1,280 wide."""

import pytest
from PySide6.QtWidgets import QApplication, QLineEdit, QToolButton


@pytest.mark.parametrize("width", [1152, 1280])
def test_nothing_is_clipped_or_pushed_off_the_toolbar(desk, width):
    desk.books.write_text(desk.books.read_text().replace("printer", "printer or whoever sold the work"))
    desk.open_books()
    desk.window.resize(width, 648)
    desk.qtbot.wait(50)
    bar, search = desk.window.menus.toolbar, desk.names.groups.search
    assert desk.window.width() <= 1280
    for widget in map(bar.widgetForAction, bar.actions()):
        assert widget.isVisible() and widget.geometry().right() < bar.width()
        assert widget.width() >= widget.minimumSizeHint().width()
    # Qt keeps room for the magnifier and for the button that clears the text.
    icons = sum(button.width() + 6 for button in QLineEdit.findChildren(search, QToolButton))
    assert search.width() - icons > search.fontMetrics().horizontalAdvance(search.placeholderText())


def test_the_graph_shows_from_the_start_and_offers_take_room_only_when_there_are_some(desk):
    desk.open_books()
    view = desk.names.view
    QApplication.processEvents()
    assert view.graph.isVisible() and view.graph.nodes
    assert not view.offers.isVisible() and view.views.width() == view.width()
    desk.names.reveal(desk.document.state.groups.mentions_of(desk.group("E. Sallowby")).tolist())
    assert view.offers.isVisible() and view.offers.cards


def test_the_curves_are_one_click_away(desk):
    desk.open_books()
    menus = desk.window.menus
    desk.click(menus.toolbar.widgetForAction(menus.curves))
    assert desk.window.curves.isVisible()
