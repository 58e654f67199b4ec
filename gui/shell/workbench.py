"""The four tabs. Each is built when it is first wanted, so that the welcome page is up at once."""

from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSettings, Signal
from PySide6.QtWidgets import QTabWidget, QVBoxLayout, QWidget

from namefold.gui.work.document import Document

if TYPE_CHECKING:
    from namefold.gui.files.sheet_tab import SheetTab
    from namefold.gui.names.tab import NamesTab
    from namefold.gui.swaps.tab import SwapsTab
    from namefold.gui.themes.tab import ThemesTab

NAMES, SWAPS, THEMES, SHEET = range(4)


def load_views() -> None:
    """Import the views. This takes most of a second, so it is done in the background."""
    for name in ("files.preview", "names.tab", "swaps.tab", "themes.tab", "files.sheet_tab", "files.export"):
        import_module(f"namefold.gui.{name}")


class Workbench(QTabWidget):
    names_built = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._pages: list[QVBoxLayout] = []
        self.setAccessibleName(self.tr("Views"))
        for title, tip in (
            (self.tr("Names"), self.tr("Check the groups of spellings")),
            (self.tr("Letter swaps"), self.tr("Say which letters stand for each other")),
            (self.tr("Themes"), self.tr("Sort titles, subjects or numbers into categories")),
            (self.tr("Sheet"), self.tr("See the table as it will be exported")),
        ):
            page = QWidget()
            self._pages.append(QVBoxLayout(page))
            self._pages[-1].setContentsMargins(0, 0, 0, 0)
            self.setTabToolTip(self.addTab(page, title), tip)
        self.currentChanged.connect(self.show_tab)

    def show_tab(self, index: int) -> None:
        tab = getattr(self, ("names", "swaps", "themes", "sheet")[index])
        if not self.has_built(index):
            self._pages[index].addWidget(tab)
            if index == NAMES:
                self.names_built.emit()
        self.setCurrentIndex(index)
        if index == NAMES and not self.tabBar().hasFocus():
            tab.setFocus()

    def has_built(self, index: int) -> bool:
        return self._pages[index].count() > 0

    @cached_property
    def names(self) -> "NamesTab":
        from namefold.gui.names.tab import NamesTab

        tab = NamesTab(self._document)
        for name, splitter in tab.splitters.items():
            if isinstance(stored := QSettings().value(f"names/{name}"), QByteArray):
                splitter.restoreState(stored)
        return tab

    @cached_property
    def swaps(self) -> "SwapsTab":
        from namefold.gui.swaps.tab import SwapsTab

        return SwapsTab(self._document)

    @cached_property
    def themes(self) -> "ThemesTab":
        from namefold.gui.themes.tab import ThemesTab

        return ThemesTab(self._document)

    @cached_property
    def sheet(self) -> "SheetTab":
        from namefold.gui.files.sheet_tab import SheetTab

        return SheetTab(self._document)

    def plots(self) -> dict[str, QWidget]:
        if self._document.state and self._document.state.themes and not self.has_built(THEMES):
            self._pages[THEMES].addWidget(self.themes)
        return self.names.plots() | (self.themes.plots() if self.has_built(THEMES) else {})

    def put_away(self) -> None:
        """Keep what is still being typed, and the layout."""
        if self.has_built(NAMES):
            self.names.deciding.save_typing()
            for name, splitter in self.names.splitters.items():
                QSettings().setValue(f"names/{name}", splitter.saveState())
