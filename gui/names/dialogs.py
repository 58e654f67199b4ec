"""The questions that the Names tab asks: where to split, how confident, and which other group."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QHBoxLayout, QSpinBox, QVBoxLayout, QWidget

from namefold.core.review.close_up import Evidence
from namefold.core.review.commands import confident_groups
from namefold.core.review.listing import Show
from namefold.core.review.namesakes import split_year
from namefold.core.review.state import State
from namefold.core.sheets.sheet import one_line
from namefold.gui.names.group_list import GroupList
from namefold.gui.names.timeline import Timeline
from namefold.gui.names.wording import Wording, span_of
from namefold.gui.widgets import look


class _Question(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.wording = Wording(self)
        self.outcome = look.plain_label(wrap=True)
        self._buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.go = look.button("", "", primary=True)
        self._buttons.addButton(self.go, QDialogButtonBox.ButtonRole.AcceptRole)
        self._buttons.accepted.connect(self.accept)
        self._buttons.rejected.connect(self.reject)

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
    def __init__(self, evidence: Evidence, parent: QWidget) -> None:
        super().__init__(parent)
        name = one_line(evidence.state.groups.name(evidence.group), 60)
        self.setWindowTitle(self.tr("Split “{0}”").format(name))
        self._years = evidence.years(evidence.mentions)
        self._undated = len(evidence.mentions) - len(self._years)
        self.year = QSpinBox(minimum=int(self._years.min()) + 1, maximum=int(self._years.max()))
        self.year.setValue(split_year(self._years) or 0)
        self._timeline = Timeline()
        self._timeline.split.setMovable(True)
        self._timeline.split_dragged.connect(self.year.setValue)
        self.year.valueChanged.connect(self._preview)
        self.go.setText(self.tr("Split into two people"))
        self.arrange(self.tr("The second person begins in"), self.year, self._timeline)
        self.resize(620, 320)
        self._preview()

    def _preview(self) -> None:
        year = self.year.value()
        first, second = self._years[self._years < year], self._years[self._years >= year]
        self._timeline.show_years(self._years, second, year)
        text = self.tr("First person: {0}, {1}. Second person: {2}, {3}.").format(
            self.wording.rows(len(first)), span_of(first), self.wording.rows(len(second)), span_of(second)
        )
        if self._undated:
            text += " " + self.tr("With no year, and left with the first: {0}.").format(
                self.wording.rows(self._undated)
            )
        hint = self.tr(
            "To divide them row by row instead, select rows under “Years and rows” and take them out."
        )
        self.outcome.setText(f"{text}\n{hint}")


class ConfidenceDialog(_Question):
    def __init__(self, state: State, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Accept the confident groups"))
        self._state = state
        self.least = QSpinBox(minimum=0, maximum=100, value=90, suffix="%")
        self.least.valueChanged.connect(self._count)
        self.arrange(self.tr("Accept every group with a confidence of at least"), self.least)
        self._count()

    def _count(self) -> None:
        groups = self._state.groups
        chosen = confident_groups(self._state, self.least.value() / 100)
        self.groups: list[int] = chosen.tolist()
        count, rows = self.wording.groups(len(chosen)), self.wording.rows(groups.size[chosen].sum())
        self.outcome.setText(
            self.tr("That is {0}, with {1}. One Undo takes it all back.").format(count, rows)
        )
        self.go.setText(self.tr("Accept {0}").format(count))
        self.go.setEnabled(len(chosen) > 0)


class OtherGroupDialog(_Question):
    def __init__(self, state: State, own: int, prompt: str, verb: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Choose a group"))
        self._own = own
        self.list = GroupList()
        self.list.filter.setCurrentIndex(self.list.filter.findData(Show.ALL))
        self.list.selection_changed.connect(self._check)
        self.list.table.doubleClicked.connect(self.go.click)
        self.list.show_groups(state.groups, None, pin=False)
        self.go.setText(verb)
        self.arrange(prompt, None, self.list)
        self.list.search.setFocus()
        self.resize(660, 460)

    def _check(self) -> None:
        self.go.setEnabled(self.list.current not in (None, self._own))
        self.outcome.setText(
            self.tr("Search for the other group, or select it.") if self.list.current == self._own else ""
        )
