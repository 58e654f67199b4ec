"""The tabs of one document. Each is built when it is first wanted, and all go when the document does.

A tab is a widget made from the document. It may also have any of these:

    actions_for_menu  its commands, which are in the Review menu while it shows; None is a separator
    status_widget     shown at the right of the status bar while it shows
    splitters         by name; their positions are remembered
    plots()           its pictures by title, for export
    put_away()        records whatever is still being typed
    reveal(list)      goes to the groups of these mentions
    export_wanted     a signal with the kind of export to open the export dialog on
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QT_TRANSLATE_NOOP, QByteArray, QCoreApplication, QSettings, QTimer, Signal
from PySide6.QtWidgets import QDialog, QTabWidget, QVBoxLayout, QWidget

from namefold.core.network.links import has_network
from namefold.core.review.couples import has_couples
from namefold.core.review.families.finding import has_families
from namefold.core.review.state import State
from namefold.gui.couples.tab import CouplesTab
from namefold.gui.family.tab import FamilyTab
from namefold.gui.links.tab import LinksTab
from namefold.gui.names.tab import NamesTab
from namefold.gui.network.tab import NetworkTab
from namefold.gui.questions.tab import QuestionsTab
from namefold.gui.sheet.narrowed import NarrowedNotice
from namefold.gui.sheet.tab import SheetTab
from namefold.gui.swaps.tab import SwapsTab
from namefold.gui.themes.tab import ThemesTab
from namefold.gui.work.document import Document
from namefold.gui.work.interpreter import collect_everything
from namefold.gui.work.jobs import Jobs


class Tab(NamedTuple):
    key: str
    widget: Callable[[Document], QWidget]
    title: str
    tip: str
    useful: Callable[[State], bool] = lambda state: True
    """The tab is there only for a field of which this holds."""

    def words(self) -> tuple[str, str]:
        translate = QCoreApplication.translate
        return translate("Workbench", self.title), translate("Workbench", self.tip)


def _words(text: str) -> str:
    return str(QT_TRANSLATE_NOOP("Workbench", text))


TABS = (
    Tab(
        "links",
        LinksTab,
        _words("Links"),
        _words("Check which row of one file is which row of the other"),
        lambda state: state.row_links is not None,
    ),
    Tab("names", NamesTab, _words("Names"), _words("Check the groups of spellings")),
    Tab(
        "questions",
        QuestionsTab,
        _words("Questions"),
        _words("Answer what would mend the most"),
    ),
    Tab(
        "families",
        FamilyTab,
        _words("Families"),
        _words("Sort out who is who among people of one surname"),
        has_families,
    ),
    Tab(
        "couples",
        CouplesTab,
        _words("Couples"),
        _words("See each couple with their marriage and children"),
        has_couples,
    ),
    Tab("network", NetworkTab, _words("Network"), _words("See who appears with whom"), has_network),
    Tab(
        "swaps",
        SwapsTab,
        _words("Letter swaps"),
        _words("Say which letters stand for each other"),
    ),
    Tab(
        "themes",
        ThemesTab,
        _words("Themes"),
        _words("Sort titles, subjects or numbers into categories"),
    ),
    Tab(
        "sheet",
        SheetTab,
        _words("Sheet"),
        _words("Explore and edit the table, as it will be exported"),
    ),
)
_KEYS = [tab.key for tab in TABS]
_OF_ANY_TABLE, _NARROWED = ("themes", "sheet"), ("names", "network")
_OF_LINKS = (*_OF_ANY_TABLE, "swaps", "links")
_LINGER_MS = 100


class Workbench(QTabWidget):
    tab_shown = Signal(QWidget)
    export_wanted = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self._last_key = ""
        self._built: dict[str, Any] = {}
        self._pages: dict[str, QVBoxLayout] = {}
        document.setParent(self)
        self.setAccessibleName(self.tr("Views"))
        for tab in TABS:
            page = QWidget()
            self._pages[tab.key] = QVBoxLayout(page)
            self._pages[tab.key].setContentsMargins(0, 0, 0, 0)
            title, tip = tab.words()
            self.setTabToolTip(self.addTab(page, title), tip)
            if tab.key in _NARROWED:
                self._pages[tab.key].addWidget(NarrowedNotice(document))
        first = "links" if document.state.row_links else "names" if document.state.has_names else "sheet"
        self.setCurrentIndex(_KEYS.index(first))
        self.currentChanged.connect(self._show_current)
        document.tab_wanted.connect(self.show_tab)
        document.changed.connect(self._offer_tabs)
        self._offer_tabs()

    @property
    def current_key(self) -> str:
        return _KEYS[self.currentIndex()]

    @property
    def offered(self) -> list[str]:
        """The keys of the tabs that this field has a use for, from left to right."""
        return [key for at, key in enumerate(_KEYS) if self.isTabVisible(at)]

    def tab(self, key: str) -> Any:
        if key not in self._built:
            tab = TABS[_KEYS.index(key)].widget(self.document)
            self._built[key] = tab
            for name, splitter in getattr(tab, "splitters", {}).items():
                if isinstance(stored := QSettings().value(f"{key}/{name}"), QByteArray):
                    splitter.restoreState(stored)
            if hasattr(tab, "export_wanted"):
                tab.export_wanted.connect(self.export_wanted)
            self._pages[key].addWidget(tab, 1)
            tab.show()
        return self._built[key]

    def show_first(self, key: str) -> None:
        """That tab if this field has it, and else the one that it starts on."""
        self.show_tab(key if key in self.offered else self.current_key)

    def show_tab(self, key: str, mentions: Sequence[int] = ()) -> None:
        if key not in self.offered:
            title = self.tabText(_KEYS.index(key))
            self.document.told.emit(self.tr("This field has nothing to show under “{0}”.").format(title))
            return
        if key == self.current_key:
            self._show_current()
        else:
            self.setCurrentIndex(_KEYS.index(key))
        if mentions and hasattr(tab := self.tab(key), "reveal"):
            tab.reveal(mentions)

    @property
    def names(self) -> Any:
        return self.tab("names")

    @property
    def themes(self) -> Any:
        return self.tab("themes")

    def built(self, key: str) -> Any:
        """The tab, or None if it has not been wanted yet."""
        return self._built.get(key)

    def plots(self) -> dict[str, QWidget]:
        if self.document.state.themes:
            self.tab("themes")
        tabs = (self._built[key] for key in _KEYS if hasattr(self._built.get(key), "plots"))
        return {title: plot for tab in tabs for title, plot in tab.plots().items()}

    def put_away(self) -> None:
        """Keep what is still being typed, and the layout."""
        for key, tab in self._built.items():
            if hasattr(tab, "put_away"):
                tab.put_away()
            for name, splitter in getattr(tab, "splitters", {}).items():
                QSettings().setValue(f"{key}/{name}", splitter.saveState())

    def retire(self) -> None:
        """Close the document, and with it every view, dialog and job that knows of it."""
        self.document.close()
        for dialog in self.findChildren(QDialog):
            dialog.reject()
        self.hide()
        for jobs in self.findChildren(Jobs):
            jobs.abandon()
        for timer in self.findChildren(QTimer):
            timer.stop()
        QTimer.singleShot(_LINGER_MS, self, self._go)

    def _offer_tabs(self) -> None:
        state = self.document.state
        offered = _OF_LINKS if state.row_links else _KEYS if state.has_names else _OF_ANY_TABLE
        for at, tab in enumerate(TABS):
            if (useful := tab.key in offered and tab.useful(state)) != self.isTabVisible(at):
                self.setTabVisible(at, useful)

    def _go(self) -> None:
        # A view that waited in a dialog has returned by now, but a command in the queue may report to one.
        if self.document.jobs.busy:
            QTimer.singleShot(_LINGER_MS, self, self._go)
        else:
            self.destroyed.connect(collect_everything)
            self.deleteLater()

    def _show_current(self) -> None:
        tab = self.tab(self.current_key)
        self.tab_shown.emit(tab)
        mention = getattr(self.built("names"), "current_mention", None)
        if self.current_key in ("network", "families") and self._last_key == "names" and mention is not None:
            tab.reveal([mention])
        self._last_key = self.current_key
        if not self.tabBar().hasFocus():
            tab.setFocus()
