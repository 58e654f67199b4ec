"""The people, entries or parts that a question offers, each with what tells it from the others."""

from collections.abc import Collection

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.review.partners import company, plain_name
from namefold.core.review.questions.answers import text_of
from namefold.core.review.questions.question import Ask, Option, Question
from namefold.core.review.state import State
from namefold.core.sheets.sheet import one_line
from namefold.gui.names.wording import Wording, per_cent, span_of
from namefold.gui.widgets import look


class OptionList(QListWidget):
    """A part is ticked while it is taken to belong."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(self.tr("Options"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAlternatingRowColors(True)
        self.setStyleSheet("QListWidget::item { padding: 3px; }")
        self._wording = Wording(self)

    def show_options(self, state: State, question: Question) -> None:
        self.blockSignals(True)
        self.clear()
        for at, option in enumerate(
            question.options if len(question.options) > 1 and question.ask is not Ask.FAMILY else ()
        ):
            name, *more = self._lines(state, question, option)
            lines = [f"{at + 1}   {per_cent(option.chance)}   {one_line(name, 80)}", *filter(None, more)]
            item = QListWidgetItem("\u2028".join(lines), self)
            item.setToolTip(look.plain_tip("\n".join(lines)))
            if question.ask is Ask.PART:
                item.setCheckState(Qt.CheckState.Checked)
        self.setCurrentRow(0)
        self.blockSignals(False)
        self.setVisible(self.count() > 0)

    @property
    def out(self) -> Collection[int]:
        """The parts that the user has unticked."""
        marks = (self.item(at).data(Qt.ItemDataRole.CheckStateRole) for at in range(self.count()))
        return [at for at, mark in enumerate(marks) if mark == Qt.CheckState.Unchecked.value]

    def toggle(self) -> None:
        ticked = self.currentRow() in self.out
        self.currentItem().setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)

    def _lines(self, state: State, question: Question, option: Option) -> tuple[str, ...]:
        if option.entry or option.typical is None:
            return (option.entry.name, option.about, option.entry.shown_id) if option.entry else ("",)
        groups, partners = state.groups, company(state, option.mentions)
        if question.ask is Ask.INITIAL:
            group = int(groups.of_mention[option.typical])
            return plain_name(groups, group), self._wording.size(groups, group), partners
        years = state.catalogue.mentions.year[option.mentions]
        size = self._wording.rows(len(years)), span_of(years[years != UNKNOWN_YEAR])
        return text_of(state, option.typical), ", ".join(filter(None, size)), partners
