"""The Letter swaps tab: edit a draft of the cost table, try it, and apply it."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from string import ascii_lowercase

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QFileDialog, QHBoxLayout, QSplitter, QVBoxLayout, QWidget

from namefold.core.base.errors import NamefoldError
from namefold.core.exchange.plan import source_paths
from namefold.core.matching.letters.costs import BUILT_IN_COSTS, built_in_costs, load_costs
from namefold.core.matching.letters.swaps import differences
from namefold.core.project.project import load_spreadsheet
from namefold.core.sheets.saving import save_bytes
from namefold.gui.files import choosing, recents
from namefold.gui.swaps.draft import CostsDraft
from namefold.gui.swaps.matrix import MatrixView
from namefold.gui.swaps.proposals import ProposalsDialog
from namefold.gui.swaps.rules import RulesPanel
from namefold.gui.swaps.trial import TrialPanel
from namefold.gui.widgets import look
from namefold.gui.widgets.actions import action, button_for
from namefold.gui.work.document import Document


class SwapsTab(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._fresh = True
        self.draft = CostsDraft(self)
        self.matrix = MatrixView(self.draft)
        self.rules = RulesPanel(self.draft, self.matrix.matrix)
        self.trial = TrialPanel()
        self.status = look.plain_label(role="muted", wrap=True)
        self.problem = look.plain_label(role="error", wrap=True)
        self._make_controls()
        self._lay_out()
        self.draft.changed.connect(self._show_draft)
        self.draft.refused.connect(self._say_problem)
        self.matrix.selectionModel().currentChanged.connect(self._forget_problem)
        document.linked.connect(self._refresh)
        document.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def load(self, path: Path) -> None:
        try:
            load_spreadsheet(path)  # Refuses the open project, whose lock reading it would release.
            self.draft.replace(load_costs(path))
        except NamefoldError as error:
            self._say_problem(str(error))

    def save(self, path: Path) -> None:
        assert self._document.state and self._document.project
        keep = [*source_paths(*self._document.workspace.fields.values()), self._document.project.path]
        try:
            save_bytes(path, self.draft.costs.to_csv().encode("utf-8-sig"), keep)
        except NamefoldError as error:
            self._say_problem(str(error))
        else:
            self._document.told.emit(self.tr("Saved the letter swaps as {0}").format(path.name))

    def _make_controls(self) -> None:
        titles = {
            "early-modern": self.tr("Early-modern print"),
            "modern": self.tr("Modern spelling"),
            "keyboard": self.tr("Neighbouring keys"),
            "ocr": self.tr("Scanned text (OCR)"),
            "plain": self.tr("Plain"),
        }
        self.built_in = QComboBox()
        self.built_in.setAccessibleName(self.tr("Built-in table to start from"))
        self.built_in.setToolTip(self.tr("Replace every cost with those of a built-in table"))
        for name in BUILT_IN_COSTS:
            self.built_in.addItem(titles.get(name, name), name)
        self.built_in.activated.connect(self._start_from_built_in)
        tr, add = self.tr, partial(action, self)
        tip = tr("Regroup with these costs; your decisions stay")
        apply = add(tr("&Apply"), tip, "Ctrl+Return", self._apply)
        tip = tr("Go back to the costs that were last applied")
        discard = add(tr("&Discard"), tip, "Ctrl+D", lambda: self.draft.replace(self.draft.applied))
        tip = tr("Give the selected cells their built-in costs")
        reset = add(tr("&Reset cells"), tip, "Ctrl+R", self.matrix.cells.reset)
        load = add(tr("L&oad…"), tr("Load a table of swaps from a file"), "Alt+Shift+O", self._ask_to_load)
        keep = add(tr("&Save…"), tr("Save this table as a CSV file"), "Alt+Shift+S", self._ask_to_save)
        tip = tr("Propose costs from the groups that you accepted and rejected")
        learn = add(tr("&Learn from my decisions…"), tip, "Alt+Shift+L", self._learn)
        self._for_changes = apply, discard
        self.actions_for_menu = [apply, discard, reset, None, load, keep, None, learn]
        self.apply = button_for(apply, tr("Apply"), primary=True)
        self.discard = button_for(discard, tr("Discard"))
        self.reset = button_for(reset, tr("Reset cells"), "undo")
        self.open, self.keep = button_for(load, tr("Load…"), "open"), button_for(keep, tr("Save…"), "save")
        self.learn = button_for(learn, tr("Learn from my decisions…"), "suggest")

    def _lay_out(self) -> None:
        top = QHBoxLayout()
        top.addWidget(look.plain_label(self.tr("Start from")))
        for widget in (self.built_in, self.open, self.keep, self.reset):
            top.addWidget(widget)
        top.addStretch()
        top.addWidget(self.learn)

        side = QWidget()
        column = QVBoxLayout(side)
        column.setContentsMargins(look.SPACING, 0, 0, 0)
        column.addWidget(self.rules, 1)
        column.addSpacing(look.SPACING)
        column.addWidget(self.trial)
        middle = QSplitter(childrenCollapsible=False)
        middle.addWidget(self.matrix)
        middle.addWidget(side)
        middle.setStretchFactor(0, 1)
        middle.setSizes([860, 390])

        foot = QHBoxLayout()
        foot.addWidget(self.status, 1)
        foot.addWidget(self.problem, 1)
        foot.addWidget(self.discard)
        foot.addWidget(self.apply)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(look.MARGIN, look.SPACING, look.MARGIN, look.SPACING)
        layout.addLayout(top)
        layout.addWidget(middle, 1)
        layout.addLayout(foot)

    def _refresh(self) -> None:
        state = self._document.state
        if state is None or not self.isVisible():
            return
        costs = state.inputs.settings.costs
        self.matrix.matrix.show_letters(state.names.letters if state.linked else ascii_lowercase)
        if self._fresh or costs != self.draft.applied:
            base = min(BUILT_IN_COSTS, key=lambda name: len(differences(costs, built_in_costs(name))))
            self.built_in.setCurrentIndex(BUILT_IN_COSTS.index(base))
            self.draft.base = built_in_costs(base)
        if self._fresh:
            self._fresh = False
            self.draft.replace(self.draft.applied)
            self.trial.start_on(state.groups)
        self.draft.follow(costs)

    def _show_draft(self) -> None:
        count = len(self.draft.unapplied)
        if count:
            text = self.tr(
                "◤ Changes not applied yet: {0:,}. Apply regroups the names and keeps your decisions."
            )
        else:
            text = self.tr(
                "Click a cell and type what that swap costs: 0 is no difference, 2 is a telling one, and a "
                "blank counts as 1. The ± row is for adding or dropping a letter."
            )
        self.status.setText(text.format(count))
        self._forget_problem()
        for command in self._for_changes:
            command.setEnabled(count > 0)
        if state := self._document.state:
            self.trial.use(replace(self._document.settings, costs=self.draft.costs), state)

    def _say_problem(self, problem: str) -> None:
        self.problem.setText(problem)
        self.status.setVisible(not problem)
        self.problem.setVisible(bool(problem))

    def _forget_problem(self) -> None:
        self._say_problem("")

    def _start_from_built_in(self) -> None:
        self.draft.base = built_in_costs(self.built_in.currentData())
        self.draft.replace(self.draft.base)

    def _apply(self) -> None:
        self.matrix.setFocus()  # Takes in a cost that is still being typed.
        if self.draft.unapplied:
            self._document.change_settings(replace(self._document.settings, costs=self.draft.costs))

    def _ask_to_load(self) -> None:
        kinds = self.tr("Letter swaps (*.csv *.tsv *.txt *.xlsx *.ods);;All files (*)")
        name, _ = QFileDialog.getOpenFileName(
            self, self.tr("Load letter swaps"), str(recents.last_folder()), kinds
        )
        if name:
            self.load(Path(name))

    def _ask_to_save(self) -> None:
        offered, kinds = recents.last_folder() / "letter swaps.csv", {self.tr("CSV (*.csv)"): ".csv"}
        choosing.ask_where_to_save(self, self.tr("Save letter swaps"), offered, self.save, kinds)

    def _learn(self) -> None:
        assert self._document.state
        settings = replace(self._document.settings, costs=self.draft.costs)
        dialog = ProposalsDialog(self._document.state, settings, self)
        dialog.accepted.connect(lambda: self.draft.edit((p.swap, p.cost) for p in dialog.chosen()))
        dialog.accepted.connect(self._apply)
        look.open_dialog(dialog)
