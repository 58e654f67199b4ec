"""Learn from my decisions: the proposed costs with their evidence, for the user to choose among."""

from PySide6.QtCore import Qt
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
from namefold.core.matching.settings import Settings
from namefold.core.review.examples import different_spellings, same_spellings
from namefold.core.review.rulings import Rulings
from namefold.gui.swaps.draft import describe
from namefold.gui.widgets import look
from namefold.gui.work.jobs import Jobs


class ProposalsDialog(QDialog):
    """After it is accepted, `chosen` gives the ticked proposals."""

    def __init__(self, rulings: Rulings, settings: Settings, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Learn from my decisions"))
        self.resize(900, 520)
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
        self.use = look.button("", self.tr("Put the ticked costs in the table, ready to apply"), primary=True)
        self.tick = look.button("", self.tr("Tick or untick every proposal"))
        self.tick.clicked.connect(self._tick_all)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton(self.use, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.addButton(self.tick, QDialogButtonBox.ButtonRole.ResetRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        for widget in (self.summary, self.progress, self.table, buttons):
            layout.addWidget(widget)
        self._count()

        def learn(progress: Progress) -> tuple[int, int, list[Proposal]]:
            same, different = same_spellings(rulings), different_spellings(rulings, share(progress, 0, 0.1))
            return (
                len(same),
                len(different),
                propose_swaps(same, different, settings, share(progress, 0.1, 1)),
            )

        # Jobs of its own, so that learning never cancels a regrouping.
        self.jobs = Jobs(self)
        self.jobs.progressed.connect(lambda stage, done: self.progress.setValue(round(100 * done)))
        self.jobs.busy_changed.connect(self.progress.setVisible)
        self.jobs.start(learn, lambda found: self._list(*found), self.summary.setText)
        self.finished.connect(self.jobs.shut_down)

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

    def _tick_all(self) -> None:
        state = Qt.CheckState.Unchecked if self.chosen() else Qt.CheckState.Checked
        for item in self._items():
            item.setCheckState(0, state)

    def _count(self) -> None:
        count = len(self.chosen())
        self.use.setText(self.tr("Use the {0:,} ticked").format(count))
        self.use.setEnabled(count > 0)
        self.tick.setText(self.tr("Untick &all") if count else self.tr("Tick &all"))
        self.tick.setEnabled(bool(self._proposals))
