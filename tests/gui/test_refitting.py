from dataclasses import replace

from PySide6.QtCore import Qt


def test_refitting_is_shown_first_and_waits_for_a_yes(desk):
    desk.open_books()
    settings = desk.document.settings
    desk.document.change_settings(replace(settings, costs=settings.costs.with_cost("f", "s", 0.1)))
    desk.settle()
    desk.press(Qt.Key.Key_J, Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier)
    dialog = desk.dialog()
    desk.qtbot.waitUntil(dialog.apply.isEnabled, timeout=60_000)
    assert desk.document.state.inputs.fit.is_dated
    desk.click(dialog.apply)
    desk.settle()
    assert not desk.document.state.inputs.fit.is_dated


def test_the_errors_expected_follow_the_slider(desk):
    desk.open_books()
    desk.window.menus.curves.trigger()
    desk.window.curves.plot.dragged.emit(100)
    assert desk.window.curves.expected.text().startswith("Expected at 100. Wrong merges: 0.")
