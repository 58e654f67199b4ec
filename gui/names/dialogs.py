"""The questions that the Names tab asks: where to split, how confident, and which other group."""

import numpy as np
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QSpinBox,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from namefold.core.base.arrays import Ints
from namefold.core.dates.years import year_span
from namefold.core.matching.comparisons.careers import second_career
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.review import commands
from namefold.core.review.close_up import CloseUp
from namefold.core.review.decisions import Decision
from namefold.core.review.groups import Status
from namefold.core.review.listing import Finder, confident_but_flagged
from namefold.core.review.offers import Offer, candidates_for, likeliest_groups
from namefold.core.review.state import State
from namefold.core.sheets.sheet import one_line
from namefold.gui.names.wording import Wording, per_cent, span_of
from namefold.gui.widgets import look
from namefold.gui.widgets.tables import TextTable, selected_rows, text_view
from namefold.gui.widgets.timeline import Timeline


class _Question(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.wording = Wording(self)
        self.outcome = look.plain_label(wrap=True)
        self.go = look.button("", "", primary=True)
        self._buttons = look.dialog_buttons(self, self.go)

    def arrange(self, prompt: str, answer: QWidget | None, body: QWidget | None = None) -> None:
        layout, line = QVBoxLayout(self), QHBoxLayout()
        layout.setSpacing(look.MARGIN)
        line.addWidget(look.plain_label(prompt, "heading", wrap=answer is None), answer is None)
        if answer:
            answer.setAccessibleName(prompt)
            line.addWidget(answer)
            line.addStretch()
        layout.addLayout(line)
        if body:
            layout.addWidget(body, 1)
        layout.addWidget(self.outcome)
        layout.addWidget(self._buttons)
        self.go.setDefault(True)
        (answer or body or self).setFocus()


class SplitDialog(_Question):
    """It opens on the proposed split, which the evidence may draw elsewhere than at a year."""

    def __init__(self, close_up: CloseUp, parent: QWidget) -> None:
        super().__init__(parent)
        self._close_up = close_up
        name = one_line(close_up.state.groups.name(close_up.group), 60)
        self.setWindowTitle(self.tr("Split “{0}”").format(name))
        self._years = years = close_up.years(close_up.mentions)
        first, last = (int(years.min()), int(years.max())) if len(years) else (0, 0)
        self.year = QSpinBox(minimum=first + 1, maximum=max(last, first + 1))
        self.year.setValue(close_up.second_begins or second_career(years) or (first + last + 1) // 2)
        self.by_evidence = QCheckBox(self.tr("Divide the rows by their &evidence, and not at one year"))
        self._timeline = Timeline()
        self._timeline.split.setMovable(True)
        body = QWidget()
        layout = QVBoxLayout(body)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.by_evidence)
        layout.addWidget(self._timeline, 1)
        proposed = close_up.second_begins is None and bool(close_up.second_person.any())
        self.by_evidence.setChecked(proposed)
        self.by_evidence.setVisible(proposed)
        self.by_evidence.setEnabled(first < last)
        self._timeline.setVisible(len(years) > 0)
        self._timeline.split_dragged.connect(self.year.setValue)
        self.year.valueChanged.connect(self._preview)
        self.by_evidence.toggled.connect(self._preview)
        self.go.setText(self.tr("Split into two people"))
        self.arrange(self.tr("The second person begins in"), self.year, body)
        self.resize(640, 380)
        self._preview()

    def decision(self) -> Decision | None:
        state, group = self._close_up.state, self._close_up.group
        if self.by_evidence.isChecked():
            return commands.take_out(state, group, self._second())
        return commands.split_at(state, group, self.year.value())

    def _second(self) -> Ints:
        close_up = self._close_up
        if self.by_evidence.isChecked():
            return close_up.mentions[close_up.second_person]
        years = close_up.state.catalogue.mentions.year[close_up.mentions]
        return np.compress((years != UNKNOWN_YEAR) & (years >= self.year.value()), close_up.mentions)

    def _preview(self) -> None:
        close_up, second, by_year = self._close_up, self._second(), not self.by_evidence.isChecked()
        first = np.setdiff1d(close_up.mentions, second)
        self.year.setEnabled(by_year)
        self._timeline.show_years(self._years, close_up.years(second), self.year.value() if by_year else None)
        sides = (
            ", ".join(filter(None, (self.wording.rows(len(side)), span_of(close_up.years(side)))))
            for side in (first, second)
        )
        lines = [self.tr("First person: {0}. Second person: {1}.").format(*sides)]
        if by_year and (undated := len(close_up.mentions) - len(self._years)):
            lines.append(
                self.tr("With no year, and left with the first: {0}.").format(self.wording.rows(undated))
            )
        if len(first) and len(second):
            facts = close_up.facts(second, first)
            for text, sign in ((self.tr("For two people: {0}."), -1), (self.tr("For one: {0}."), 1)):
                if said := "; ".join(fact for fact, odds in facts if odds * sign > 0):
                    lines.append(text.format(said))
        lines.append(
            self.tr("To divide them row by row, select rows under “Years and rows” and take them out.")
        )
        self.outcome.setText("\n".join(lines))
        self.go.setEnabled(len(first) > 0 and len(second) > 0)


class ConfidenceDialog(_Question):
    def __init__(self, state: State, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Accept the confident groups"))
        self._state = state
        self.least = QSpinBox(minimum=0, maximum=100, value=90, suffix="%")
        self.least.valueChanged.connect(self._count)
        self.arrange(self.tr("Accept every group whose chance is at least"), self.least)
        self._count()
        self.resize(600, 190)

    def _count(self) -> None:
        groups = self._state.groups
        chosen = commands.confident_groups(self._state, self.least.value() / 100)
        self.groups: list[int] = chosen.tolist()
        count, rows = self.wording.groups(len(chosen)), self.wording.rows(groups.size[chosen].sum())
        lines = [
            self.tr("That is {0}, with {1}. They will count as accepted in bulk, not as checked.").format(
                count, rows
            )
        ]
        if flagged := confident_but_flagged(groups, self.least.value() / 100):
            text = self.tr("Left out, as perhaps two people or for a doubtful authority match: {0}.")
            lines.append(text.format(self.wording.groups(flagged)))
        self.outcome.setText("\n".join((*lines, self.tr("One Undo takes it all back."))))
        self.go.setText(self.tr("Accept {0}").format(count))
        self.go.setEnabled(len(chosen) > 0)


class _OtherGroups(TextTable):
    NAME, ROWS, YEARS, CHANCE, WHY = range(5)

    def __init__(self, close_up: CloseUp, offers: list[Offer]) -> None:
        super().__init__()
        tr = self.tr
        self.headers = [tr("Standard name"), tr("Rows"), tr("Years"), tr("Chance"), tr("Why")]
        self.numeric = frozenset((self.ROWS, self.CHANCE))
        self._close_up, self.offers = close_up, {offer.group: offer for offer in offers}
        self._reasons: dict[int, str] = {}
        self.listed: list[int] = []

    def show(self, listed: list[int]) -> None:
        self.beginResetModel()
        self.listed, self.count = listed, len(listed)
        self.endResetModel()

    def text(self, row: int, column: int) -> str:
        groups, group = self._close_up.state.groups, self.listed[row]
        if column == self.NAME:
            return groups.name(group)
        if column == self.ROWS:
            return f"{groups.size[group]:,}"
        if column == self.YEARS:
            return year_span(groups.spans.first[group], groups.spans.last[group])
        if (offer := self.offers.get(group)) is None:
            return ""
        if column == self.CHANCE:
            return per_cent(offer.chance)
        if group not in self._reasons:
            self._reasons[group] = self._close_up.reason(offer.link, group).text if offer.link else ""
        return self._reasons[group]


class OtherGroupDialog(_Question):
    """It opens on the groups most like `mentions`, or like the whole group, and selects none of them."""

    def __init__(
        self,
        close_up: CloseUp,
        mentions: Ints | None,
        finder: Finder,
        prompt: str,
        verb: str,
        parent: QWidget,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Choose a group"))
        self._close_up, self._finder = close_up, finder
        candidates = candidates_for(close_up, close_up.mentions if mentions is None else mentions)
        self.model = _OtherGroups(
            close_up, candidates.offers if candidates else likeliest_groups(close_up, mentions)
        )
        self.search = QLineEdit(placeholderText=self.tr("Search all groups"), clearButtonEnabled=True)
        self.search.setAccessibleName(self.search.placeholderText())
        self.table = text_view(self.tr("Other groups"), self.model)
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        header, width = self.table.horizontalHeader(), self.fontMetrics().horizontalAdvance
        for column, size in enumerate(
            (230, width("9,999") + 24, width("1590–1640") + 14, width("Chance") + 26)
        ):
            header.resizeSection(column, size)
        header.setSectionResizeMode(self.model.WHY, QHeaderView.ResizeMode.Stretch)
        body = QWidget()
        layout = QVBoxLayout(body)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.search)
        layout.addWidget(self.table)
        self.search.textChanged.connect(self._list)
        self.table.selectionModel().selectionChanged.connect(self._check)
        self.table.doubleClicked.connect(self.go.click)
        self.go.setText(verb)
        self.arrange(prompt, None, body)
        self.search.setFocus()
        self.resize(860, 460)
        self._list()

    @property
    def chosen(self) -> int | None:
        return next((self.model.listed[row] for row in selected_rows(self.table)), None)

    def _list(self) -> None:
        """With nothing typed, groups that share the last word of the name follow the likeliest."""
        close_up, groups, query = self._close_up, self._close_up.state.groups, self.search.text().strip()
        last_word = "".join(close_up.text(close_up.best).split()[-1:])
        found = self._finder.search(groups, query or last_word) & (groups.status != Status.NOT_A_NAME)
        found[close_up.group] = False
        likeliest = [group for group in self.model.offers if not query or found[group]]
        found[likeliest] = False
        rest = np.flatnonzero(found)
        self.model.show([*likeliest, *rest[np.argsort(-groups.size[rest], kind="stable")].tolist()])
        if query and self.model.count == 1:
            self.table.selectRow(0)
        self._check()

    def _check(self) -> None:
        self.go.setEnabled(self.chosen is not None)
        if self.chosen is not None:
            row = self.model.listed.index(self.chosen)
            self.outcome.setText(self.model.text(row, self.model.WHY))
        elif self.model.count:
            self.outcome.setText(
                self.tr("The likeliest groups come first. Select one, or search for another.")
            )
        else:
            self.outcome.setText(self.tr("No group fits. Search for one by any of its spellings."))
