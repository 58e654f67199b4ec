"""The F1 manual: the pages of docs/, with a list of contents and a search."""

import re
from dataclasses import dataclass
from importlib.resources import files
from importlib.resources.abc import Traversable

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QKeySequence, QShortcut, QTextDocument
from PySide6.QtWidgets import (
    QApplication,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QPushButton,
    QSplitter,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from namefold.gui.manual.page import PageView

FIRST_PAGE = "guide"
_PLACE = Qt.ItemDataRole.UserRole


@dataclass(frozen=True)
class Section:
    heading: str
    level: int
    text: str


def anchor_of(heading: str) -> str:
    """The name by which Markdown links to a heading."""
    return re.sub(r"[^\w\- ]", "", heading.strip().lower()).replace(" ", "-")


def sections_of(markdown: str) -> list[Section]:
    document = QTextDocument()
    document.setMarkdown(markdown)
    found: list[tuple[str, int, list[str]]] = []
    block = document.begin()
    while block.isValid():
        level = block.blockFormat().headingLevel()
        if level or not found:
            found.append((block.text(), level, []))
        found[-1][2].append(block.text())
        block = block.next()
    return [Section(heading, level, "\n".join(lines).casefold()) for heading, level, lines in found]


class ManualWindow(QWidget):
    def __init__(self, parent: QWidget | None = None, folder: Traversable | None = None) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle(self.tr("Namefold manual"))
        self.resize(1060, 660)
        folder = folder or files("namefold.docs")
        self._pages = {
            page.name.removesuffix(".md"): page.read_text(encoding="utf-8")
            for page in sorted(folder.iterdir(), key=lambda page: page.name)
            if page.name.endswith(".md")
        }
        self._sections = {name: sections_of(markdown) for name, markdown in self._pages.items()}
        # The pages that the guide leads to come in its order, and then those for reference.
        led_to = re.findall(r"\]\(([\w-]+)\.md", self._pages.get(FIRST_PAGE, ""))
        self._order = [
            name for name in dict.fromkeys([FIRST_PAGE, *led_to, *self._pages]) if name in self._pages
        ]
        self._trail: list[tuple[str, int]] = []
        self.page = ""

        self.search = QLineEdit(placeholderText=self.tr("Search the manual"), clearButtonEnabled=True)
        self.search.setAccessibleName(self.tr("Search the manual"))
        self.search.setToolTip(self.tr("List the sections that hold all these words; Enter opens the next"))
        self.contents = QTreeWidget()
        self.contents.setHeaderHidden(True)
        self.contents.setAccessibleName(self.tr("Contents"))
        self.view = PageView(folder)
        self.view.setAccessibleName(self.tr("Page of the manual"))
        self.back = QPushButton(self.tr("&Back"))
        self.back.setToolTip(self.tr("Return to the page that you came from"))
        self.note = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self._lay_out()

        self.search.textChanged.connect(self._list_contents)
        self.search.returnPressed.connect(self._open_next)
        self.contents.currentItemChanged.connect(self._open_item)
        self.contents.itemClicked.connect(self._open_item)
        self.view.anchorClicked.connect(self._follow)
        self.back.clicked.connect(self._go_back)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)
        QShortcut(QKeySequence.StandardKey.Back, self, self.back.click)
        QShortcut(QKeySequence.StandardKey.Cancel, self, self.close)
        QShortcut(QKeySequence.StandardKey.Close, self, self.close)
        self._list_contents()
        self._open(FIRST_PAGE)

    def show_page(self, name: str = FIRST_PAGE) -> None:
        """Bring up the window at a page: "letter-swaps", or "letter-swaps.md#rules" for a heading."""
        self.show()
        self._follow(QUrl(name))
        self.raise_()
        self.activateWindow()

    def _lay_out(self) -> None:
        side = QWidget()
        column = QVBoxLayout(side)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.search)
        column.addWidget(self.contents)
        splitter = QSplitter(childrenCollapsible=False)
        splitter.addWidget(side)
        splitter.addWidget(self.view)
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([260, 800])
        foot = QHBoxLayout()
        foot.addWidget(self.back)
        foot.addWidget(self.note, 1)
        layout = QVBoxLayout(self)
        layout.addWidget(splitter, 1)
        layout.addLayout(foot)

    def _words(self) -> list[str]:
        return self.search.text().casefold().split()

    def _list_contents(self) -> None:
        words = self._words()
        self.contents.clear()
        for name in self._order:
            sections = self._sections[name]
            wanted = [
                section
                for section in sections
                if all(word in section.text for word in words) and (words or section.level <= 2)
            ]
            if not wanted:
                continue
            page = QTreeWidgetItem(self.contents, [sections[0].heading])
            page.setData(0, _PLACE, name)
            for section in wanted:
                if words or section is not sections[0]:
                    item = QTreeWidgetItem(page, [section.heading])
                    item.setData(0, _PLACE, f"{name}#{anchor_of(section.heading)}")
            page.setExpanded(bool(words) or name == self.page)
        found = self.contents.topLevelItemCount()
        self.note.setText("" if found else self.tr("No section holds all those words. Try fewer."))
        self.view.mark(words)

    def _open_next(self) -> None:
        item = self.contents.currentItem()
        item = (item and self.contents.itemBelow(item)) or self.contents.topLevelItem(0)
        if item:
            self.contents.setCurrentItem(item.child(0) or item)

    def _open_item(self, item: QTreeWidgetItem | None) -> None:
        if item:
            self._open(*item.data(0, _PLACE).split("#"))

    def _follow(self, link: QUrl) -> None:
        if link.isRelative():
            self._open(link.path().removeprefix("./").removesuffix(".md") or self.page, link.fragment())
        else:
            QApplication.clipboard().setText(link.toString())
            self.note.setText(
                self.tr("Namefold never goes online. Copied for your browser: {0}").format(link.toString())
            )

    def _open(self, name: str, anchor: str = "") -> None:
        if name not in self._pages:
            self.note.setText(self.tr("{0} is not part of this manual.").format(name))
            return
        if self.page and name != self.page:
            self._trail.append((self.page, self.view.verticalScrollBar().value()))
        self._turn_to(name)
        for heading in self.view.headings():
            if anchor_of(heading.text()) == anchor:
                self.view.scroll_to(heading)
                break

    def _go_back(self) -> None:
        name, position = self._trail.pop()
        self._turn_to(name)
        self.view.verticalScrollBar().setValue(position)

    def _turn_to(self, name: str) -> None:
        self.page = name
        self.view.show_markdown(self._pages[name])
        self.view.mark(self._words())
        self.note.clear()
        self.back.setEnabled(bool(self._trail))
        current = self.contents.currentItem()
        if current and current.data(0, _PLACE).partition("#")[0] == name:
            return
        for row in range(self.contents.topLevelItemCount()):
            item = self.contents.topLevelItem(row)
            if item and item.data(0, _PLACE) == name:
                self.contents.blockSignals(True)
                self.contents.setCurrentItem(item)
                self.contents.blockSignals(False)
                item.setExpanded(True)
