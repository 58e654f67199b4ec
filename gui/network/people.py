"""Everyone in the network as a table: degree and betweenness, for all years or in two periods."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QSizePolicy,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from namefold.core.base.arrays import Floats, Ints
from namefold.core.base.progress import Progress, share
from namefold.core.network.centrality import Periods, betweenness, halves, is_estimated
from namefold.core.network.links import Network
from namefold.gui.widgets import look
from namefold.gui.widgets.tables import TextTable, text_view
from namefold.gui.work.jobs import Jobs

Years = tuple[int, int]


class _Measure(NamedTuple):
    """`values` go by group, and are None while they are being worked out."""

    header: str
    values: Ints | Floats | None


class _Measures(TextTable):
    def __init__(self) -> None:
        super().__init__()
        self.people: Ints = np.zeros(0, np.int64)
        self.measures: list[_Measure] = []
        self._name: Callable[[int], str] = str
        self.sorted_by = 2, Qt.SortOrder.DescendingOrder

    def show(self, name: Callable[[int], str], people: Ints, measures: list[_Measure]) -> None:
        assert self.sorted_by
        self.beginResetModel()
        column = min(self.sorted_by[0], len(measures))
        if measures:
            self.sorted_by = column, self.sorted_by[1]
        if column and (values := measures[column - 1].values) is not None:
            falling = self.sorted_by[1] == Qt.SortOrder.DescendingOrder
            people = people[np.argsort(-values[people] if falling else values[people], kind="stable")]
        self._name, self.people, self.measures, self.count = name, people, measures, len(people)
        self.headers = [self.tr("Person"), *(measure.header for measure in measures)]
        self.numeric = frozenset(range(1, len(self.headers)))
        self.endResetModel()

    def sort_by(self, column: int) -> None:
        if column:
            again = self.sorted_by == (column, Qt.SortOrder.DescendingOrder)
            self.sorted_by = column, Qt.SortOrder.AscendingOrder if again else Qt.SortOrder.DescendingOrder
            self.show(self._name, self.people, self.measures)

    def text(self, row: int, column: int) -> str:
        group = int(self.people[row])
        if not column:
            return self._name(group)
        values = self.measures[column - 1].values
        if values is None:
            return "…"
        return f"{values[group]:.4f}" if values.dtype.kind == "f" else f"{values[group]:,}"


class PeopleTable(QWidget):
    circle_wanted = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        tr = self.tr
        self.jobs, self.model = Jobs(self), _Measures()
        self._network: Network | None = None
        self._asked: tuple[Network, tuple[Years, Years] | None] | None = None
        self.table = text_view(tr("Each person's place in the network"), self.model)
        self.compare = QCheckBox(tr("Compare two periods"))
        self.compare.setToolTip(tr("Set each person's place in one range of years beside that in another"))
        self.years = [QSpinBox(maximum=0) for _ in range(4)]
        self.about = look.plain_label(role="muted")
        self.about.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._ranges = QWidget(enabled=False)
        line, ranges, layout = QHBoxLayout(), QHBoxLayout(self._ranges), QVBoxLayout(self)
        names = tr("A begins"), tr("A ends"), tr("B begins"), tr("B ends")
        for box, label, name in zip(self.years, ("A", tr("to"), "    B", tr("to")), names, strict=True):
            box.setKeyboardTracking(False)
            box.setAccessibleName(name)
            box.setToolTip(tr("The year in which period {0}").format(name))
            box.valueChanged.connect(self._work_out)
            ranges.addWidget(QLabel(label))
            ranges.addWidget(box)
        line.addWidget(self.compare)
        line.addWidget(self._ranges)
        line.addStretch()
        for each in (ranges, layout):
            each.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(line)
        layout.addWidget(self.table, 1)
        layout.addWidget(self.about)
        self.setFocusProxy(self.table)

        self.compare.toggled.connect(self._ranges.setEnabled)
        self.compare.toggled.connect(self._work_out)
        self.table.horizontalHeader().sectionClicked.connect(self.model.sort_by)
        self.table.activated.connect(
            lambda index: self.circle_wanted.emit(int(self.model.people[index.row()]))
        )
        self.jobs.progressed.connect(self._show_progress)
        self.jobs.failed.connect(self.about.setText)

    @property
    def periods(self) -> tuple[Years, Years] | None:
        """As the boxes have them, whether or not they are being compared. None if there are no years."""
        a, b, c, d = (box.value() for box in self.years)
        return ((min(a, b), max(a, b)), (min(c, d), max(c, d))) if self.years[0].maximum() else None

    def show_network(self, network: Network) -> None:
        """It is measured only while the table is in view."""
        if not self._network or self._network.state.catalogue is not network.state.catalogue:
            self._offer(network.state.catalogue.mentions.year)
        if network is not self._network:
            self.model.show(str, network.people[:0], self.model.measures)
        self._network = network
        self._work_out()

    def showEvent(self, event: object) -> None:
        self._work_out()

    def hideEvent(self, event: object) -> None:
        if self.jobs.busy:
            self.jobs.cancel()
            self._asked = None

    def _offer(self, years: Ints) -> None:
        earlier, later = halves(years) or ((0, 0), (0, 0))
        for widget in (self.compare, self._ranges):
            widget.setVisible(earlier != later)
        for box, year in zip(self.years, (*earlier, *later), strict=True):
            with QSignalBlocker(box):
                box.setRange(earlier[0], later[1])
                box.setValue(year)

    def _work_out(self) -> None:
        network = self._network
        if network is None or not self.isVisible():
            return
        asked = network, self.periods if self.compare.isChecked() else None
        if asked != self._asked:
            self._asked = asked
            if asked[1]:
                scope = replace(network.scope, periods=asked[1])
                self.jobs.start(partial(Periods.of, network.state, scope), partial(self._measure, asked))
            else:
                self._measure(asked, None)

    def _measure(self, asked: object, periods: Periods | None) -> None:
        """The degrees are shown at once, and the betweenness when it is known."""
        if asked != self._asked or self._network is None:
            return
        networks = periods.networks if periods else (self._network,)

        def work(progress: Progress) -> list[Floats | None]:
            count = len(networks)
            return [
                betweenness(n, share(progress, at / count, (at + 1) / count)) for at, n in enumerate(networks)
            ]

        def show(found: list[Floats | None]) -> None:
            if asked == self._asked:
                self._show(networks, periods, found)

        show([None] * len(networks))
        self.jobs.start(work, show)

    def _show(
        self, networks: tuple[Network, ...], periods: Periods | None, found: list[Floats | None]
    ) -> None:
        tr, measures = self.tr, []
        for letter, network, values in zip(("A ", "B ") if periods else ("",), networks, found, strict=True):
            measures += [
                _Measure(letter + tr("Records"), network.records),
                _Measure(letter + tr("Degree"), network.degree),
                _Measure(letter + tr("Betweenness"), values),
            ]
        if periods:
            measures.append(_Measure(tr("In both"), periods.kept))
        self.model.show(
            networks[0].names.__getitem__, periods.people if periods else networks[0].people, measures
        )
        header = self.table.horizontalHeader()
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for column, measure in enumerate(measures, 1):
            header.resizeSection(column, self.fontMetrics().horizontalAdvance(measure.header) + 44)
        said = [
            tr("Degree is the number of partners. Betweenness is the share of the shortest paths between "
               "others that pass through a person."),
            tr("Here it is estimated from a sample.") * any(map(is_estimated, networks)),
            tr("“In both” counts the partners of both periods.") * bool(periods),
        ]  # fmt: skip
        self.about.setText(" ".join(filter(None, said)))

    def _show_progress(self, stage: str, done: float) -> None:
        if self.jobs.busy:
            self.about.setText(f"{stage}… {done:.0%}")
