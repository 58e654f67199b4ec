"""The Sheet tab's commands. Most are about the current column, and stand in its header's menu too."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from namefold.core.edits.tidying import TIDYING
from namefold.gui.sheet.form import EditForm
from namefold.gui.sheet.forms import Forms
from namefold.gui.widgets.actions import action

Opener = Callable[[Forms], EditForm]
_FACETS = ("values", "numbers", "dates", "blanks", "duplicates", "groups")
_OPENERS: dict[str, Opener] = {
    **{do: partial(Forms.tidy, do=do) for do in (*TIDYING, "fill down")},
    "replace": Forms.replace,
    "case": Forms.case,
    "dates": Forms.dates,
    "split cells": Forms.split_cells,
    "split column": Forms.split_column,
    "join columns": Forms.join_columns,
    "add column": Forms.add_column,
    "rename column": Forms.rename_column,
    "move column": Forms.move_column,
    "remove columns": Forms.remove_columns,
    "remove rows": Forms.remove_rows,
    "remove duplicates": Forms.remove_duplicates,
}


class Commanded(Protocol):
    def find_text(self) -> None: ...
    def sort(self, descending: bool | None) -> None: ...
    def add_facet(self, kind: str) -> None: ...
    def show_all(self) -> None: ...
    def show_faults(self) -> None: ...
    def type_in_cell(self) -> None: ...
    def rename_value(self) -> None: ...
    def open_edit(self, opener: Opener) -> None: ...
    def save_recipe(self) -> None: ...
    def apply_recipe(self) -> None: ...


class SheetCommands(QObject):
    def __init__(self, tab: Commanded, owner: QWidget) -> None:
        super().__init__(owner)
        self._owner, tr = owner, self.tr
        runs: dict[str, Callable[[], object]] = {
            "faults": tab.show_faults,
            "search": tab.find_text,
            "show all": tab.show_all,
            "type": tab.type_in_cell,
            "rename": tab.rename_value,
            "up": partial(tab.sort, False),
            "down": partial(tab.sort, True),
            "unsorted": partial(tab.sort, None),
            "save recipe": tab.save_recipe,
            "apply recipe": tab.apply_recipe,
        }
        runs |= {f"facet {kind}".strip(): partial(tab.add_facet, kind) for kind in ("", *_FACETS)}
        runs |= {do: partial(tab.open_edit, opener) for do, opener in _OPENERS.items()}
        self.named = {
            name: action(owner, text, tip, f"Alt+Shift+{keys}" if len(keys) == 1 else keys, runs[name])
            for name, (keys, text, tip) in self._words().items()
        }
        cells = ("replace", "trim", "invisible", "mojibake", "case", "whole numbers", "fill down")
        columns = ("split column", "join columns", "add column", "rename column", "move column")
        self.of_column = [
            self.named["facet"],
            self._menu(tr("&Other facets"), *(f"facet {kind}" for kind in _FACETS)),
            *self._entries("", "up", "down", "unsorted", ""),
            self._menu(tr("&Cells"), *cells, "split cells"),
            self._menu(tr("Co&lumn"), *columns, "remove columns"),
            self._menu(tr("&Rows"), "remove rows", "remove duplicates"),
            self.named["dates"],
        ]
        self.of_cell = [*self._entries("type", "rename", ""), *self.of_column]
        self.recipes = self._entries("save recipe", "apply recipe")
        self.every = [*self._entries("faults", "search", "show all", ""), *self.of_cell, None, *self.recipes]

    def popup(self, entries: list[QAction | None]) -> QMenu:
        menu = QMenu(self._owner, toolTipsVisible=True)
        for entry in entries:
            menu.addAction(entry) if entry else menu.addSeparator()
        return menu

    def _entries(self, *names: str) -> list[QAction | None]:
        """A blank name is a separator."""
        return [self.named[name] if name else None for name in names]

    def _menu(self, title: str, *names: str) -> QAction:
        # A menu's own action would not outlive the clearing of the menu that hosts it.
        entry = QAction(title, self._owner)
        entry.setMenu(self.popup(self._entries(*names)))
        return entry

    def _words(self) -> dict[str, tuple[str, str, str]]:
        """Each command's keys, text and tooltip. A single letter goes with Alt and Shift."""
        tr = self.tr
        return {
            "faults": ("W", tr("W&hat needs cleaning"), tr("List each column's faults")),
            "search": ("Ctrl+F", tr("Search the &table"), tr("Show the rows that hold some text")),
            "show all": ("Z", tr("Show &all rows"), tr("Reset the facets and the search")),
            "type": ("E", tr("T&ype in the cell"), tr("Change this one cell, as F2 or a double click does")),
            "rename": ("N", tr("Re&name this value…"), tr("Change every cell of the column that reads so")),
            "facet": ("F", tr("&Facet"), tr("List what the column holds, and narrow the table by it")),
            "facet values": ("V", tr("&Values"), tr("Each value with its count")),
            "facet numbers": ("F6", tr("Range of &numbers"), tr("Choose a range on a histogram")),
            "facet dates": ("Y", tr("Range of &dates"), tr("Choose a span of years on a histogram")),
            "facet blanks": ("B", tr("&Blanks"), tr("The rows where the column is blank, or filled")),
            "facet duplicates": ("F7", tr("D&uplicates"), tr("The rows whose value another row has too")),
            "facet groups": ("G", tr("&Groups of names"), tr("Each person or place, however it is spelled")),
            "up": ("Alt+Up", tr("Sort &up"), tr("A to Z, or earliest first. An export keeps its order")),
            "down": ("Alt+Down", tr("Sort do&wn"), tr("Z to A, or latest first. An export keeps its order")),
            "unsorted": ("O", tr("The file's own ord&er"), tr("Stop sorting")),
            "replace": ("Ctrl+R", tr("&Find and replace…"), tr("In this column, or in others too")),
            "trim": ("T", tr("&Trim spaces…"), tr("At the ends of cells, and doubled ones")),
            "invisible": ("I", tr("Remove &invisible characters…"), tr("They make equal cells differ")),
            "mojibake": ("M", tr("&Mend garbled letters…"), tr("Mojibake, such as “DÃ¼rer”")),
            "case": ("C", tr("Change &case…"), tr("Capitals or small letters")),
            "whole numbers": ("F8", tr("Drop “.&0”…"), tr("“1970.0” becomes “1970”")),
            "fill down": ("Ctrl+D", tr("Fill &down…"), tr("Blank cells take the one above")),
            "split cells": ("Q", tr("&Split several values into rows…"), tr("A row for each value")),
            "split column": ("S", tr("&Split into columns…"), tr("At a comma, say")),
            "join columns": ("J", tr("&Join with others…"), tr("Into one new column")),
            "add column": ("A", tr("&Add a column…"), tr("Blank, filled or a copy")),
            "rename column": ("H", tr("Re&name…"), tr("Change the header")),
            "move column": ("P", tr("&Move…"), tr("To another place in the table")),
            "remove columns": ("X", tr("&Remove…"), tr("Leave columns out of the export")),
            "remove rows": ("R", tr("&Remove rows…"), tr("This one, or all that the facets show")),
            "remove duplicates": ("U", tr("Remove &duplicate rows…"), tr("The first of each stays")),
            "dates": ("D", tr("Read the &dates…"), tr("Into EDTF, with the earliest and latest day")),
            "save recipe": ("K", tr("&Save the recipe…"), tr("Keep the edits and settings for another file")),
            "apply recipe": ("L", tr("A&pply a recipe…"), tr("Repeat another project's cleaning here")),
        }
