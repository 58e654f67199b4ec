"""Redraw docs/images from the sample. It needs a display: xvfb-run -a python tests/screenshots.py"""

import tempfile
from pathlib import Path

from PySide6.QtCore import QEventLoop, QSettings, QTimer
from PySide6.QtWidgets import QApplication

from namefold.core.review.questions.question import Answer, Ask
from namefold.core.sheets.sheet import Source
from namefold.gui.files import recents
from namefold.gui.files.preview import PreviewDialog
from namefold.gui.shell.window import MainWindow
from namefold.gui.widgets import look
from namefold.gui.work.jobs import Jobs
from namefold.resources import FOLDER

IMAGES = Path(__file__).parent.parent / "docs" / "images"


def settle(window):
    """Wait until nothing is at work twice running, since reasons are filled in a moment after their group."""
    for _ in range(2):
        loop, timer = QEventLoop(), QTimer(interval=400)
        timer.timeout.connect(
            lambda loop=loop: any(jobs.busy for jobs in window.findChildren(Jobs)) or loop.quit()
        )
        timer.start()
        loop.exec()


def draw(window):
    def save(name, widget=window):
        settle(window)
        widget.grab().save(str(IMAGES / f"{name}.png"))
        if widget is not window:
            widget.reject()

    def show(key, spelling=None):
        window.workbench.show_tab(key, mentions_of(spelling) if spelling else ())
        settle(window)
        return window.workbench.tab(key)

    def mentions_of(spelling):
        catalogue = window.document.state.catalogue
        return catalogue.spelled(catalogue.spelling_index[spelling])[:1].tolist()

    preview = PreviewDialog(
        Source("sample.csv", (FOLDER / "sample.csv").read_bytes()), window, purpose="project"
    )
    preview.open()
    save("preview", preview)

    window.open_sample()
    settle(window)
    show("names", "George Dunnock")
    save("names")
    window.notices.dismiss.click()

    show("families", "John Harbottle")
    save("families")

    show("network").everyone.click()
    save("network")

    window.menus.export.trigger()
    settle(window)
    QApplication.activeModalWidget().path.setText("Sample catalogue cleaned.csv")
    save("export", QApplication.activeModalWidget())

    explorer = show("sheet").explorer
    for header in ("year", "place"):
        explorer.grid.go_to(explorer.grid.model.headers.index(header))
        explorer.add_facet("")
        settle(window)
    save("sheet")

    # The manual's caption is "Are these the same person?", so other kinds of question are passed over.
    asking = show("questions").asking
    while asking.question.ask is not Ask.PAIR:
        asking.answer(Answer.UNSURE)
        settle(window)
    window.status.tell(f"{window.document.state.summary}.")
    save("questions")

    show("themes").controls.find_button.click()
    save("themes")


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
