"""Learn from my decisions: the proposed costs with their evidence, for the user to choose among."""

from dataclasses import replace

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QProgressBar,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from namefold.core.base.progress import Progress, share
from namefold.core.matching.letters.learning import FEWEST_DECISIONS, Proposal, propose_swaps
from namefold.core.matching.letters.swaps import with_entry
from namefold.core.matching.settings import Settings
from namefold.core.project.pipeline import derive
from namefold.core.review.changes import Regrouping, regrouping
from namefold.core.review.examples import different_spellings, same_spellings
from namefold.core.review.state import State
from namefold.gui.swaps.draft import describe
from namefold.gui.widgets import look
from namefold.gui.widgets.regrouping import RegroupingView
from namefold.gui.work.jobs import Jobs

_PAUSE_MS = 300


class ProposalsDialog(QDialog):
    """It shows what the ticked proposals would join and part. Once it is accepted, `chosen` gives them."""

    def __init__(self, state: State, settings: Settings, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Learn from my decisions"))
        self.resize(940, 620)
        self._state, self._settings, rulings = state, settings, state.rulings
        self._proposals: list[Proposal] = []
        self.summary = look.plain_label(self.tr("Reading your decisions…"), wrap=True)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName(self.tr("Progress"))
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.setAlternatingRowColors(True)
        self.table.setAccessibleName(self.tr("Proposed swaps; Space ticks one"))
        self.table.setHeaderLabels(
            [
                self.tr("Swap"),
                self.tr("Cost now"),
                self.tr("Proposed"),
                self.tr("Evidence"),
                self.tr("Examples"),
            ]
        )
        self.table.setStyleSheet("QTreeView::item { padding: 3px 14px 3px 2px; }")
        self.table.itemChanged.connect(self._count)
        self.use = look.button("", self.tr("Regroup with the ticked costs. Undo takes it back"), primary=True)
        self.tick = look.button("", self.tr("Tick or untick every proposal"))
        self.tick.clicked.connect(self._tick_all)
        buttons = look.dialog_buttons(self, self.use)
        buttons.addButton(self.tick, QDialogButtonBox.ButtonRole.ResetRole)
        layout = QVBoxLayout(self)
        self.preview = RegroupingView(self)
        self._about_preview = look.plain_label(self.tr("What the ticked costs would do"), "heading")
        for widget in (self.summary, self.table, self._about_preview, self.preview, self.progress, buttons):
            layout.addWidget(widget)
        self.jobs = Jobs(self)
        self._previewed: list[Proposal] | None = None
        self._soon = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._soon.timeout.connect(self._try_out)
        self._count()

        def learn(progress: Progress) -> tuple[int, int, list[Proposal]]:
            same, different = same_spellings(rulings), different_spellings(rulings, share(progress, 0, 0.1))
            return (
                len(same),
                len(different),
                propose_swaps(same, different, settings, share(progress, 0.1, 1)),
            )

        self.jobs.progressed.connect(lambda stage, done: self.progress.setValue(round(100 * done)))
        self.jobs.failed.connect(self.preview.sentence.setText)
        self.jobs.busy_changed.connect(self.progress.setVisible)
        self.jobs.start(learn, lambda found: self._list(*found), self.summary.setText)
        self.finished.connect(self._soon.stop)
        self.finished.connect(self.jobs.abandon)

    def chosen(self) -> list[Proposal]:
        ticked = (item.checkState(0) == Qt.CheckState.Checked for item in self._items())
        return [proposal for proposal, tick in zip(self._proposals, ticked, strict=True) if tick]

    def _items(self) -> list[QTreeWidgetItem]:
        return self.table.findItems("", Qt.MatchFlag.MatchContains)

    def _list(self, same: int, different: int, proposals: list[Proposal]) -> None:
        read = self.tr("Accepted groups: {0:,}. Rejected pairs: {1:,}.").format(same, different)
        if proposals:
            advice = self.tr(
                "They suggest these costs. Untick any that you doubt; nothing changes until you apply."
            )
        else:
            advice = self.tr(
                "They show nothing that the table lacks. A swap is proposed once {0} decisions show it, so "
                "review more groups in the Names tab, and merge the variants that were missed."
            ).format(FEWEST_DECISIONS)
        self.summary.setText(f"{read} {advice}")
        self._proposals = proposals
        self.table.addTopLevelItems([self._item(proposal) for proposal in proposals])
        for column in range(self.table.columnCount() - 1):
            self.table.resizeColumnToContents(column)
            # Qt's measure falls a little short beside a styled tick box.
            self.table.setColumnWidth(column, self.table.columnWidth(column) + look.MARGIN)
        self.table.setFocus()
        self._count()

    def _item(self, proposal: Proposal) -> QTreeWidgetItem:
        evidence = self.tr("seen {0:,} times").format(proposal.seen)
        if proposal.rejected:
            evidence = self.tr("accepted {0:,}, rejected {1:,}").format(proposal.seen, proposal.rejected)
        examples = ",  ".join(f"{a} / {b}" for a, b in proposal.examples)
        costs = f"{proposal.cost_now:g}", f"{proposal.cost:g}"
        item = QTreeWidgetItem([describe(proposal.swap), *costs, evidence, examples])
        item.setToolTip(item.columnCount() - 1, look.plain_tip(examples))
        item.setCheckState(0, Qt.CheckState.Checked)
        return item

    def _try_out(self) -> None:
        state, costs, chosen = self._state, self._settings.costs, self.chosen()
        for proposal in chosen:
            costs = with_entry(costs, proposal.swap, proposal.cost)
        inputs = replace(state.inputs, settings=replace(self._settings, costs=costs))

        def show(changes: Regrouping) -> None:
            if chosen == self.chosen():
                self._previewed = chosen
                self.preview.show_regrouping(changes)
                self._count()

        if chosen:
            self.jobs.start(lambda progress: regrouping(state, derive(inputs, state, progress)), show)

    def _tick_all(self) -> None:
        state = Qt.CheckState.Unchecked if self.chosen() else Qt.CheckState.Checked
        for item in self._items():
            item.setCheckState(0, state)

    def _count(self) -> None:
        chosen = self.chosen()
        count, seen = len(chosen), chosen == self._previewed
        self.use.setText(self.tr("Apply the {0:,} ticked").format(count))
        self.use.setEnabled(count > 0 and seen)
        for widget in (self._about_preview, self.preview):
            widget.setVisible(bool(self._proposals))
        if not seen:
            self._previewed = None
            self.preview.show_regrouping(None)
            self.preview.sentence.setText(
                self.tr("Trying them out…") if count else self.tr("Nothing is ticked.")
            )
            self._soon.start()
        self.tick.setText(self.tr("Untick &all") if count else self.tr("Tick &all"))
        self.tick.setEnabled(bool(self._proposals))
