"""Redraw docs/images from the sample. It needs a display: xvfb-run -a python tests/screenshots.py"""

import tempfile
from pathlib import Path

from PySide6.QtCore import QEventLoop, QSettings, QTimer
from PySide6.QtWidgets import QApplication

from namefold.core.review.facts import Facts
from namefold.core.review.families.deciding import state_facts
from namefold.core.sheets.sheet import Source
from namefold.gui.files import recents
from namefold.gui.files.preview import PreviewDialog
from namefold.gui.shell.window import MainWindow
from namefold.gui.widgets import look
from namefold.resources import FOLDER

IMAGES = Path(__file__).parent.parent / "docs" / "images"


def settle(jobs):
    loop, timer = QEventLoop(), QTimer(interval=400)
    timer.timeout.connect(lambda: jobs.busy or loop.quit())
    timer.start()
    loop.exec()


def draw(window):
    def save(name, widget, jobs=window.recorder.jobs):
        settle(jobs)
        settle(jobs)  # Reasons are filled in a moment after their group is shown.
        widget.grab().save(str(IMAGES / f"{name}.png"))
        if widget is not window:
            widget.reject()

    preview = PreviewDialog(Source("sample.csv", (FOLDER / "sample.csv").read_bytes()), window)
    preview.open()
    save("preview", preview, preview.jobs)

    window.open_sample()
    settle(window.recorder.jobs)
    save("names", window)

    window.show_tab("questions")
    save("questions", window, window.workbench.tab("questions").asking.jobs)

    window.show_tab("families")
    families = window.workbench.tab("families")
    settle(families.jobs)
    husband, widow = families.lanes.family.people[:2]
    died = int(window.document.state.groups.spans.last[husband]) - 1
    for person, facts in ((husband, Facts(died)), (widow, Facts(widow_of=husband))):
        window.document.decide(state_facts(families.lanes.family, person, facts))
    save("families", window, families.jobs)
    for _ in range(2):
        window.document.undo()

    window.show_tab("network")
    save("network", window, window.workbench.tab("network").jobs)

    window.show_tab("themes")
    settle(window.recorder.jobs)
    window.workbench.themes.controls.find_button.click()
    save("themes", window)

    window.show_tab("sheet")
    explorer = window.workbench.tab("sheet").explorer
    for header in ("year", "place"):
        settle(explorer)
        explorer.grid.go_to(explorer.grid.model.headers.index(header))
        explorer.add_facet("")
    save("sheet", window, explorer)

    window.show_tab("names")
    window.menus.export.trigger()
    settle(window.recorder.jobs)
    QApplication.activeModalWidget().path.setText("Sample catalogue cleaned.csv")
    save("export", QApplication.activeModalWidget())


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        app = QApplication([])
        app.setOrganizationName("Namefold screenshots")
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, scratch)
        recents.unsaved_folder = lambda: Path(scratch)
        recents.remember_author("")
        look.apply(app, dark=False)
        main = MainWindow()
        main.showNormal()
        main.resize(1280, 720)
        draw(main)
        main.close()
