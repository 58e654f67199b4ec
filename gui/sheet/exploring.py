"""The table with its facets, faults and edits: the Sheet tab's first page."""

from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QHBoxLayout,
    QLineEdit,
    QSplitter,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from namefold.core.base.progress import Progress, one_step
from namefold.core.edits.differences import Difference
from namefold.core.edits.facets import Facet, suited
from namefold.core.edits.faults import Fault, find_faults
from namefold.core.edits.step import Step
from namefold.core.edits.table import Table
from namefold.core.edits.viewing import Sort, View, view_of
from namefold.core.exchange.plan import Plan
from namefold.core.project import editing
from namefold.core.review.row_groups import row_groups
from namefold.gui.files.outputs import Wanted
from namefold.gui.sheet import recipes
from namefold.gui.sheet.commands import Opener, SheetCommands
from namefold.gui.sheet.dialog import EditDialog, Rows
from namefold.gui.sheet.facets import FacetPanel
from namefold.gui.sheet.faults import FaultList
from namefold.gui.sheet.forms import Forms
from namefold.gui.sheet.grid import SheetGrid
from namefold.gui.widgets import look
from namefold.gui.work.document import Document
from namefold.gui.work.jobs import Jobs
from namefold.gui.work.narrowing import Narrowing

_QUICK_ROWS = 30_000
"""In a larger table the standard names take so long that it is first shown without them."""


class Explorer(QSplitter):
    def __init__(self, document: Document) -> None:
        super().__init__(childrenCollapsible=False)
        self._document, self._narrowing = document, Narrowing.of(document)
        self._wanted: Wanted | None = None
        self._planned: tuple[Wanted, Plan] | None = None
        self._examined: tuple[Table, frozenset[int]] | None = None
        self._batch_id = ""
        self._sort: Sort | None = None
        self._planning_for: Wanted | None = None
        self._asked: object = None
        self._request: object = None
        self._deferred = False
        self.view: View | None = None
        self.jobs, self._planning, self._examining, self._suiting = (Jobs(self) for _ in range(4))
        self.commands = SheetCommands(self, self)
        self.grid = SheetGrid(
            self.tr("The sheet as it will be exported"),
            self.tr("No row fits. Change the facets or the search, or choose Show all."),
        )
        self.faults, self.facets, self.side = FaultList(), FacetPanel(), QTabWidget()
        self.search = QLineEdit(placeholderText=self.tr("Search the table"), clearButtonEnabled=True)
        self.search.setAccessibleName(self.search.placeholderText())
        self.only_changed = QCheckBox(self.tr("Only &changed rows"))
        self.only_changed.setToolTip(self.tr("Hide the rows that no edit and no standard name changes"))
        self.summary = look.ElidedLabel()
        self.all_rows = look.link(self.tr("Show all"), self.commands.named["show all"].toolTip())
        self.notes = look.plain_label(role="notice", wrap=True)
        self._lay_out()
        self._connect()

    @property
    def busy(self) -> bool:
        return any(jobs.busy for jobs in (self.jobs, self._planning, self._examining, self._suiting))

    def follow(self, wanted: Wanted) -> None:
        self._wanted = wanted
        # Unseen, the facets may still narrow other tabs and the export.
        if self.isVisible() or self._narrowing.row_ids is not None:
            self._refresh()

    def find_text(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def sort(self, descending: bool | None) -> None:
        column = self.grid.column_id
        self._sort = None if descending is None or column is None else Sort(column, descending)
        self._refresh()

    def add_facet(self, kind: Any) -> None:
        if self.view is None or (column := self.grid.column_id) is None:
            return
        table, field = self.view.table, self._fields().get(column, self._document.field_id)

        def work(progress: Progress) -> Facet:
            if kind == "groups":
                return Facet(kind, field=field)
            if kind:
                return Facet(kind, column, separator=table[column].separator if kind == "values" else "")
            return suited(table, column)

        self.side.setCurrentWidget(self.facets)
        self._suiting.start(work, self.facets.add)

    def show_all(self) -> None:
        self.search.clear()
        self.only_changed.setChecked(False)
        self.facets.let_go()

    def show_faults(self) -> None:
        self.side.setCurrentWidget(self.faults)
        self.faults.tree.setFocus()

    def type_in_cell(self) -> None:
        if (
            self.grid.column_id is not None
            and self.grid.view.currentIndex().isValid()
            and not self.grid.typing
        ):
            self.grid.view.edit(self.grid.view.currentIndex())

    def rename_value(self) -> None:
        index = self.grid.view.currentIndex()
        if index.isValid() and self.grid.column_id is not None:
            self._rename(
                Facet("values", self.grid.column_id), self.grid.model.own_text(index.row(), index.column())
            )

    def open_edit(self, opener: Opener, column: int | None = None, *, everywhere: bool = False) -> None:
        """On the current column by default. With `everywhere`, the edit starts out for all rows."""
        self.grid.finish_typing()
        column = self.grid.column_id if column is None else column
        view, setup = self.view, self._document.workspace.setup
        known = self._batch_id in editing.batch_ids(self._document.workspace)
        if (
            view is None
            or column not in view.table.column_ids
            or not known
            or QApplication.activeModalWidget()
        ):
            return
        form = opener(Forms(view.table, column, setup.steps(self._batch_id)))
        scopes = self._scopes(view, form.do, everywhere)
        dialog = EditDialog(self._document, self._batch_id, form, scopes, self)
        dialog.accepted.connect(lambda: self.facets.follow_renaming(form.step()))
        look.open_dialog(dialog)

    def save_recipe(self) -> None:
        if self._wanted:
            recipes.ask_to_save(self._document, self._wanted.choices.batch, self)

    def apply_recipe(self) -> None:
        if self._wanted:
            recipes.ask_to_apply(self._document, self._wanted.choices.batch, self)

    def _lay_out(self) -> None:
        self.side.addTab(self.faults, self.tr("What needs cleaning"))
        self.side.addTab(self.facets, self.tr("Facets"))
        self.side.setMinimumWidth(self.fontMetrics().averageCharWidth() * 40)
        self.search.setMaximumWidth(260)
        bar = QHBoxLayout()
        for widget in (self.search, self.summary, self.all_rows):
            bar.addWidget(widget)
        bar.addStretch()
        bar.addWidget(self.only_changed)
        right = QWidget()
        layout = QVBoxLayout(right)
        layout.setContentsMargins(4, 0, 0, 0)
        layout.addLayout(bar)
        layout.addWidget(self.notes)
        layout.addWidget(self.grid.view, 1)
        self.addWidget(self.side)
        self.addWidget(right)
        self.setStretchFactor(1, 1)
        self.setSizes([300, 950])
        self.setFocusProxy(self.grid.view)
        self.notes.hide()
        self.all_rows.hide()

    def _connect(self) -> None:
        view, header = self.grid.view, self.grid.view.horizontalHeader()
        self._column_menu = self.commands.popup(self.commands.of_column)
        self._cell_menu = self.commands.popup(self.commands.of_cell)
        header.setToolTip(self.tr("Click a header to facet, sort or edit its column"))
        header.sectionPressed.disconnect()  # Qt would select the whole column.
        header.sectionClicked.connect(self._open_header)
        for widget in (view, header):
            widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        header.customContextMenuRequested.connect(
            lambda point: self._open_header(header.logicalIndexAt(point))
        )
        view.customContextMenuRequested.connect(
            lambda point: self._cell_menu.popup(view.viewport().mapToGlobal(point))
        )
        view.selectionModel().currentColumnChanged.connect(self._enable)
        view.itemDelegate().closeEditor.connect(lambda: QTimer.singleShot(0, self, self._catch_up))
        self.grid.model.typed.connect(self._record)
        for signal in (self.facets.changed, self.search.textChanged, self.only_changed.toggled):
            signal.connect(self._refresh)
        self.all_rows.clicked.connect(self.show_all)
        self.facets.rename_wanted.connect(self._rename)
        self.facets.shared.toggled.connect(self._narrowing.share)
        self._narrowing.changed.connect(self._show_sharing)
        self.faults.chosen.connect(self._remedy)
        for jobs in (self.jobs, self._planning, self._examining, self._suiting):
            jobs.failed.connect(self.summary.say)

    def _show_sharing(self) -> None:
        self.facets.shared.setChecked(self._narrowing.shared)

    def _open_header(self, column: int) -> None:
        self.grid.go_to(column)
        self._enable()
        if self.grid.model.column_id(column) is not None:
            header = self.grid.view.horizontalHeader()
            corner = QPoint(max(header.sectionViewportPosition(column), 0), header.height())
            self._column_menu.popup(header.mapToGlobal(corner))

    def _enable(self) -> None:
        for entry in filter(None, self.commands.of_cell):
            entry.setEnabled(self.grid.column_id is not None)
        self.commands.named["facet groups"].setEnabled(self._document.state.has_names)
        self.commands.named["unsorted"].setEnabled(self._sort is not None)

    def _fields(self) -> dict[int, str]:
        return editing.name_columns(self._document.workspace, self._batch_id)

    def _refresh(self) -> None:
        if (wanted := self._wanted) is None or wanted.state is not self._document.state:
            return
        workspace, number = self._document.workspace, wanted.choices.batch
        if (batch_id := editing.batch_ids(workspace)[number]) != self._batch_id:
            self._batch_id, self._sort, self.view = batch_id, None, None
            self.facets.keep_to(None, workspace)
        table = workspace.setup.table(batch_id)
        self.facets.keep_to(table, workspace)
        sort = self._sort = self._sort if self._sort and self._sort.column in table.column_ids else None
        cards, text, only_changed = list(self.facets.cards), self.search.text(), self.only_changed.isChecked()
        facets = [*(card.facet for card in cards), *([Facet("text", None, (text,))] if text else [])]
        containing = [card.containing for card in cards]
        known = self._planned[1] if self._planned and self._planned[0] == wanted else None

        def work(progress: Progress) -> tuple[View, Plan | None]:
            plan = known or (wanted.plan(progress) if only_changed or len(table) <= _QUICK_ROWS else None)
            with one_step(progress, "Counting", 1):
                groups = {f.field: row_groups(workspace.fields[f.field], number) for f in facets if f.field}
                within = _changed(table, plan) if plan and only_changed else None
                return view_of(table, facets, sort, containing=containing, groups=groups, within=within), plan

        def show(outcome: tuple[View, Plan | None]) -> None:
            self._deferred = self.grid.typing
            if request is self._request and not self._deferred:
                self.facets.show_view(cards, outcome[0], workspace)
                self._show(*outcome, wanted, (batch_id, [f for f in facets if f.narrows], sort, only_changed))

        request = self._request = object()
        if self.view is None or len(table) > _QUICK_ROWS:
            self.summary.say(self.tr("Working it out…"))
        self.jobs.start(work, show)

    def _catch_up(self) -> None:
        if self._deferred:
            self._refresh()

    def _show(self, view: View, plan: Plan | None, wanted: Wanted, asked: object) -> None:
        table, names = view.table, frozenset(self._fields())
        self.grid.show(view, plan, self._sort, names, top=asked != self._asked)
        self.view, self._asked = view, asked
        self._narrowing.show(view.row_ids if view.narrowed else None)
        text = self.tr("{0:,} of {1:,} rows shown.") if view.narrowed else self.tr("Rows: {1:,}.")
        said = [text.format(len(view.rows), len(table))]
        if plan and plan.renamed:
            said.append(self.tr("Names change in {0:,}.").format(len(set().union(*plan.renamed.values()))))
        self.summary.say(" ".join(said))
        self.all_rows.setVisible(view.narrowed)
        self.facets.shared.setVisible(wanted.state.has_names and bool(self.facets.cards))
        count = len(self.facets.cards)
        self.side.setTabText(1, self.tr("Facets ({0})").format(count) if count else self.tr("Facets"))
        lapsed = editing.lapsed_edits(self._document.workspace.setup, self._batch_id, table)
        self.notes.setText(" ".join((*(plan.changes.notes if plan else ()), *lapsed[-2:])))
        self.notes.setVisible(bool(self.notes.text()))
        self._enable()
        if plan:
            self._planned = wanted, plan
        elif self._planning_for != wanted:
            self._planning_for = wanted
            self._planning.start(wanted.plan, partial(self._take_plan, wanted))
        if self._examined != (table, names):
            self._examined = table, names
            self.faults.show_looking()
            self._examining.start(partial(find_faults, table, names), partial(self.faults.show_faults, table))

    def _take_plan(self, wanted: Wanted, plan: Plan) -> None:
        self._planned = wanted, plan
        self._refresh()

    def _record(self, step: Step) -> None:
        batch_id = self._batch_id
        self._document.edit(lambda workspace, progress: editing.edit(workspace, batch_id, step, progress))

    def _rename(self, facet: Facet, value: str) -> None:
        self.open_edit(lambda forms: forms.rename(facet, value), facet.column, everywhere=True)

    def _remedy(self, fault: Fault) -> None:
        column = self.view.table.column_ids[0] if fault.column is None and self.view else fault.column
        self.open_edit(
            lambda forms: forms.remedy(fault, self.faults.words(fault.kind)), column, everywhere=True
        )

    def _scopes(self, view: View, do: str, everywhere: bool) -> list[Rows]:
        table, index = view.table, self.grid.view.currentIndex()
        # Duplicates are looked for among today's rows, so that an update removes none unseen.
        every = Rows(
            self.tr("All {0:,} rows").format(len(table)), table.row_ids if do == "remove duplicates" else None
        )
        where = tuple(facet for facet in view.facets if facet.narrows)
        repeatable = not self.only_changed.isChecked() and not any(facet.field for facet in where)
        words = self.tr("Only the rows shown: {0:,}").format(len(view.rows))
        shown = [Rows(words, view.row_ids, where if repeatable else ())] if view.narrowed else []
        if do == "remove rows" and index.isValid():
            place = self.grid.model.place(index.row())
            words = self.tr("Only row {0:,}").format(table.source.row_number(place))
            return [*shown, Rows(words, table.row_ids[place : place + 1])]
        return [every, *shown] if everywhere else [*shown, every]


def _changed(table: Table, plan: Plan) -> np.ndarray:
    edited = Difference.between(Table.of(table.source), Table.back_from(table.sheet))
    changed = np.zeros(len(table), bool)
    changed[[row for rows in plan.renamed.values() for row in rows]] = True
    for column, rows in edited.changed.items():
        changed[rows] |= column not in edited.new_columns
    return changed
