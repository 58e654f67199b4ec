"""The Families tab: everyone with a like surname on one timeline, to be sorted out by hand."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QHBoxLayout,
    QHeaderView,
    QInputDialog,
    QLineEdit,
    QMenu,
    QSplitter,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from namefold.core.base.arrays import Ints
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.review import commands
from namefold.core.review.close_up import found_again
from namefold.core.review.decisions import Decision
from namefold.core.review.families import deciding
from namefold.core.review.families.finding import Families, Family
from namefold.core.review.state import State
from namefold.core.sheets.sheet import one_line
from namefold.gui.family.facts import FactsDialog
from namefold.gui.family.lanes import NEW_PERSON, Lanes
from namefold.gui.family.listing import FamilyTable
from namefold.gui.family.rows import FamilyRows, RowDragging
from namefold.gui.names.wording import Wording, span_of
from namefold.gui.widgets import look
from namefold.gui.widgets.actions import action, button_for
from namefold.gui.widgets.tables import selected_rows, text_view
from namefold.gui.work.document import Document
from namefold.gui.work.jobs import Jobs


class FamilyTab(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        tr, self._document, self._wording, self.jobs = self.tr, document, Wording(self), Jobs(self)
        self._families: Families | None = None
        self._followed: tuple[State, int, int] | None = None
        """A mention of the family in view and one of its current person, with their state."""
        self.search = QLineEdit(placeholderText=tr("Search the surnames"), clearButtonEnabled=True)
        self.search.setAccessibleName(self.search.placeholderText())
        self.listed, self.rows, self.lanes = FamilyTable(), FamilyRows(), Lanes()
        self.table, self.row_table = text_view(tr("Families"), self.listed), text_view(tr("Rows"), self.rows)
        self.title, self.said = look.plain_label(role="heading"), look.ElidedLabel()
        self.initials = QCheckBox(tr("Bare initials too"))
        self.initials.setToolTip(tr("Also show unplaced initials that would fit one of these people"))
        self._make_actions()
        self._lay_out()
        RowDragging(self.row_table, self.lanes)
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self.lanes.setFocus)
        self.initials.toggled.connect(self._show)
        self.table.selectionModel().selectionChanged.connect(self._choose)
        self.lanes.selection_changed.connect(self._show_selection)
        self.lanes.dropped.connect(self._move)
        self.lanes.activated.connect(self.state_facts.trigger)
        self.row_table.selectionModel().selectionChanged.connect(self._enable)
        self.jobs.failed.connect(document.jobs.failed)
        document.changed.connect(self._refresh)
        document.linked.connect(self._refresh)
        self._enable()

    @property
    def selected(self) -> Ints:
        """The rows that are selected in the table, or else those selected on the timeline."""
        rows = selected_rows(self.row_table)
        return np.sort(self.rows.mentions[rows]) if rows else self.lanes.selected

    def reveal(self, mentions: Sequence[int]) -> None:
        self.search.clear()
        self._followed = self._document.state, mentions[0], mentions[0]
        self._show()

    def plots(self) -> dict[str, QWidget]:
        return {self.tr("Family"): self.lanes} if self.lanes.family else {}

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _make_actions(self) -> None:
        tr, add = self.tr, partial(action, self)
        tip = tr("Give the selected rows to another of the family")
        self.move_to = add(tr("&Move to…"), tip, "M", self._ask_whose)
        tip = tr("The rows from some year on are a second person")
        self.cut = add(tr("&Cut at a year…"), tip, "C", self._ask_year, "split")
        tip = tr("The selected rows are a person who has no line yet")
        self.add = add(tr("&Add a person…"), tip, "A", self._ask_name, "add")
        tip = tr("State a year of death, senior or junior, widow of, or succeeded by")
        self.state_facts = add(tr("What you &know…"), tip, "K", self._ask_facts)
        tip = tr("Each line is one person, and no two are the same. Unplaced rows stay open")
        self.settle = add(tr("The family is &right"), tip, "S", self._settle, "same")
        tip = tr("See every spelling of this person")
        self.visit = add(
            tr("Show in &Names"),
            tip,
            "B",
            lambda: self._document.show_in("names", self.selected[:1].tolist()),
        )
        find = add(
            tr("&Find"), tr("Search the surnames"), QKeySequence.StandardKey.Find, self.search.setFocus
        )
        self._commands = [self.move_to, self.cut, self.add, self.state_facts]
        self.actions_for_menu: list[QAction | None] = [*self._commands, self.settle, None, self.visit, find]
        self.lanes.addActions([*self._commands, self.visit])
        self.lanes.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    def _lay_out(self) -> None:
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        width = self.fontMetrics().averageCharWidth()
        self.table.horizontalHeader().setDefaultSectionSize(11 * width)
        self.table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.row_table.horizontalHeader().setStretchLastSection(True)
        for column, letters in enumerate((9, 19, 26)):
            self.row_table.setColumnWidth(column, letters * width)
        left, right = QWidget(), QWidget()
        listing, shown, top, buttons = QVBoxLayout(left), QVBoxLayout(right), QHBoxLayout(), QHBoxLayout()
        listing.addWidget(self.search)
        listing.addWidget(self.table)
        top.addWidget(self.title)
        top.addWidget(self.said, 1)
        top.addWidget(self.initials)
        down = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        down.addWidget(self.lanes)
        down.addWidget(self.row_table)
        down.setSizes([380, 130])
        for each in (*self._commands, self.settle):
            if each is self.settle:
                buttons.addStretch()
            text = f"{each.text().replace('&', '')} ({each.shortcut().toString()})"
            buttons.addWidget(button := button_for(each, text, primary=each is self.settle))
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        shown.addLayout(top)
        shown.addWidget(down, 1)
        shown.addLayout(buttons)
        across = QSplitter(childrenCollapsible=False, handleWidth=look.MARGIN)
        for side, inner in ((left, listing), (right, shown)):
            inner.setContentsMargins(0, 0, 0, 0)
            across.addWidget(side)
        across.setSizes([260, 1000])
        across.setStretchFactor(1, 1)
        self.splitters = {"list": across, "rows": down}
        layout = QVBoxLayout(self)
        layout.setContentsMargins(look.MARGIN, look.SPACING, look.MARGIN, look.SPACING)
        layout.addWidget(across)
        self.setFocusProxy(self.lanes)

    def _refresh(self) -> None:
        state, families = self._document.state, self._families
        if not self.isVisible() or (families and families.state is state):
            return
        if families and state.linked and families.state.links is state.links:
            self._take(Families(state))
            return
        self._families = None
        self._show()
        if state.linked:
            self.jobs.start(lambda progress: Families(state), self._take)

    def _take(self, families: Families) -> None:
        self._families = families
        self._show()
        self._refresh()

    def _search(self) -> None:
        self._followed = None
        self._show()

    def _choose(self) -> None:
        rows, families = selected_rows(self.table), self._families
        if rows and families and (leader := int(self.listed.leaders[rows[0]])) not in self._groups_in_view:
            mention = int(families.state.groups.mentions_of(leader)[0])
            self._followed = families.state, mention, mention
            self._show_family(families.around(leader), leader)

    @property
    def _groups_in_view(self) -> list[int]:
        return self.lanes.family.groups if self.lanes.family else []

    def _show(self) -> None:
        families, scrolled = self._families, self.table.verticalScrollBar().value()
        self.listed.show(families, self.search.text())
        groups = self.listed.leaders[:1].tolist() * 2
        if families and self._followed:
            then, *mentions = self._followed
            found = [at for each in mentions if (at := found_again(each, then, families.state)) is not None]
            groups = families.state.groups.of_mention[found].tolist() or groups
        self._show_family(
            families.around(groups[0]) if families and groups else None, groups[-1] if groups else 0
        )
        if groups and (row := self.listed.row_of(groups[0])) is not None:
            self.table.doItemsLayout()
            self.table.verticalScrollBar().setValue(scrolled)
            self.table.selectRow(row)

    def _show_family(self, family: Family | None, person: int) -> None:
        waiting = self.tr("No surname is like that.") if self._families else self.tr("Finding the families…")
        self.title.setText(one_line(family.surname, 40) if family else waiting)
        self.lanes.show_family(family.with_initials() if family and self.initials.isChecked() else family)
        shown = self._groups_in_view
        self.lanes.select(shown.index(person) if person in shown else 0 if shown else None)

    def _show_selection(self) -> None:
        family, current = self.lanes.family, self.lanes.current
        self.rows.show(family.state if family else self._document.state, self.lanes.selected)
        if family and current is not None:
            stays = self._followed[1] if self._followed and self._followed[0] is family.state else None
            first = int(family.mentions[(family.people or family.groups)[0]][0])
            self._followed = (
                family.state,
                first if stays is None else stays,
                int(self.lanes.lanes[current].mentions[0]),
            )
        self._enable()

    def _enable(self) -> None:
        family, current, selected = self.lanes.family, self.lanes.current, self.selected
        lane = None if current is None else self.lanes.lanes[current]
        for each in (self.move_to, self.add, self.visit):
            each.setEnabled(len(selected) > 0)
        self.settle.setEnabled(bool(family and family.people))
        self.cut.setEnabled(bool(lane and len(np.unique(self._years(lane.mentions))) > 1))
        self.state_facts.setEnabled(bool(family and lane and lane.group in family.people))
        words = ", ".join(filter(None, (self._wording.rows(len(selected)), span_of(self._years(selected)))))
        self.said.say(self.tr("Selected: {0}, of {1}").format(words, lane.name) if lane else "")

    def _years(self, mentions: Ints) -> Ints:
        years = self.lanes.family.state.catalogue.mentions.year[mentions] if self.lanes.family else mentions
        return np.compress(years != UNKNOWN_YEAR, years)

    def _decide(self, family: Family, make: Callable[[], Decision | None]) -> bool:
        """What is done here is seen at once, so overruling an earlier decision needs no second question."""
        if family.state.groups is not self._document.state.groups or not self._document.up_to_date:
            self._document.told.emit(self.tr("The groups have changed meanwhile. Please try again."))
            return False
        decision = make()
        return decision is not None and self._document.decide(decision, overrule=True)

    def _move(self, target: int) -> None:
        family, selected = self.lanes.family, self.selected
        if target == NEW_PERSON:
            self._ask_name()
        elif family and len(selected):
            self._decide(family, partial(commands.move, family.state, selected, target))

    def _ask_whose(self) -> None:
        family, current = self.lanes.family, self.lanes.current
        assert family and current is not None
        menu, groups = QMenu(self), family.state.groups
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for at, lane in enumerate(self.lanes.lanes):
            if at != current and lane.group in family.people:
                text = f"{one_line(lane.name, 50)} · {self._wording.size(groups, lane.group)}"
                move = partial(commands.move, family.state, self.selected, lane.group)
                menu.addAction(text.replace("&", "&&"), partial(self._decide, family, move))
        menu.addAction(self.tr("A new person…"), self._ask_name)
        menu.popup(self.lanes.viewport().mapToGlobal(self.lanes.point_of(current)))

    def _ask_year(self) -> None:
        family, current = self.lanes.family, self.lanes.current
        assert family and current is not None
        lane, picked = self.lanes.lanes[current], self.lanes.years
        years = np.unique(self._years(lane.mentions))
        dialog = self._dialog(self.tr("Cut at a year"), self.tr("The first year of the second person:"))
        dialog.setIntRange(int(years[0]) + 1, int(years[-1]))
        dialog.setIntValue(picked[0] if picked else int(years[np.diff(years).argmax() + 1]))
        cut = partial(commands.split_at, family.state, lane.group)
        dialog.intValueSelected.connect(lambda year: self._decide(family, partial(cut, year)))
        look.open_dialog(dialog)

    def _ask_name(self) -> None:
        family, selected = self.lanes.family, self.selected
        assert family
        dialog = self._dialog(
            self.tr("Add a person"), self.tr("The name, or nothing to take it from the rows:")
        )
        add = partial(deciding.new_person, family.state, selected)
        dialog.textValueSelected.connect(lambda name: self._decide(family, partial(add, name.strip())))
        look.open_dialog(dialog)

    def _dialog(self, title: str, label: str) -> QInputDialog:
        dialog = QInputDialog(self)
        dialog.setWindowTitle(title)
        dialog.setLabelText(label)
        return dialog

    def _ask_facts(self) -> None:
        family, current = self.lanes.family, self.lanes.current
        assert family and current is not None
        person = self.lanes.lanes[current].group
        dialog = FactsDialog(family, person, self)
        dialog.accepted.connect(
            lambda: self._decide(family, partial(deciding.state_facts, family, person, dialog.facts))
        )
        look.open_dialog(dialog)

    def _settle(self) -> None:
        family = self.lanes.family
        assert family
        self._decide(family, partial(deciding.settle, family))
