"""A question on screen: its two sides, its other options, and what speaks for and against."""

import numpy as np
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QSizePolicy, QWidget

from namefold.core.review.families.finding import Family
from namefold.core.review.questions.answers import text_of
from namefold.core.review.questions.points import Arguments, points_of
from namefold.core.review.questions.portrait import Portrait, portrait
from namefold.core.review.questions.question import Ask, Option, Question
from namefold.core.review.state import State
from namefold.core.sheets.sheet import one_line
from namefold.gui.family.lanes import Lanes
from namefold.gui.names.wording import per_cent
from namefold.gui.questions.balance import Balance
from namefold.gui.questions.card import Card, shared_span
from namefold.gui.questions.options import OptionList
from namefold.gui.widgets import look

_Parts = tuple[Arguments, Portrait, Portrait | None]


class QuestionView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        tr = self.tr
        self._prepared: tuple[object, _Parts] | None = None
        self.prompt, self.chance = look.plain_label(role="heading"), look.plain_label(role="muted")
        font = self.prompt.font()
        font.setPointSizeF(font.pointSizeF() * 1.3)
        self.prompt.setFont(font)
        self.difference = look.ElidedLabel()
        self.options, self.lanes = OptionList(), Lanes(editable=False)
        self.options.setFixedWidth(self.fontMetrics().averageCharWidth() * 44)
        self.cards = Card(), Card()
        self.speaks_for, self.against = Balance(tr("For"), "good"), Balance(tr("Against"), "bad")
        top = QHBoxLayout()
        top.addWidget(self.prompt)
        top.addSpacing(look.MARGIN)
        top.addWidget(self.difference)
        top.addStretch()
        top.addWidget(self.chance)
        top.addStrut(self.fontMetrics().height() * 2)
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(top, 0, 0, 1, 3)
        layout.addWidget(self.options, 1, 2, 2, 1)
        layout.addWidget(self.lanes, 1, 0, 2, 3)
        for column, (card, pan) in enumerate(zip(self.cards, (self.speaks_for, self.against), strict=True)):
            card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            layout.addWidget(card, 1, column)
            layout.addWidget(pan, 2, column)
            layout.setColumnStretch(column, 1)
        layout.setRowStretch(1, 1)

    def prepare(self, state: State, question: Question, chosen: int = 0) -> _Parts:
        """What a question shows. The last is kept, so it can be worked out while the user reads another."""
        option = question.options[chosen]
        key = (
            state,
            question.ask,
            question.held_against(option).tobytes(),
            option.mentions.tobytes(),
            option.entry,
        )
        if self._prepared is None or self._prepared[0] != key:
            rest = question.held_against(option)
            ours = portrait(state, rest, question.typical, option.mentions)
            theirs = None
            if option.typical is not None:
                theirs = portrait(state, option.mentions, option.typical, rest)
            self._prepared = key, (points_of(state, question, option), ours, theirs)
        return self._prepared[1]

    def show_question(self, state: State, question: Question, chosen: int) -> None:
        """The list of options is left as it is."""
        option, of_family = question.options[chosen], question.ask is Ask.FAMILY
        self.prompt.setText(self._prompt(question, state.names.preset.personal))
        self.lanes.setVisible(of_family)
        for part in (*self.cards, self.speaks_for, self.against, self.chance):
            part.setVisible(not of_family)
        if of_family:
            self.lanes.show_family(
                Family(state, [int(state.groups.of_mention[each.typical]) for each in question.options])
            )
            self.difference.say(self.tr("Each line should be one person, and no two lines the same."))
            return
        points, ours, theirs = self.prepare(state, question, chosen)
        of_what = (
            self.tr("{0} that it is one")
            if question.ask is Ask.NAMESAKES
            else self.tr("{0} that they are the same")
        )
        self.chance.setText(of_what.format(per_cent(option.chance)))
        cut = self._cut(question, ours, theirs)
        self.difference.say(
            self.tr("Drag the red line to cut at another year.") if cut else points.difference
        )
        self.speaks_for.show_points(points.speak_for)
        self.against.show_points(points.against)

        what = self._what(state, question, option)
        if theirs is None:
            assert option.entry
            self.cards[0].show_side(ours, what[0], (), shared_span(ours))
            self.cards[1].show_entry(option.entry, option.about)
            return
        for card, side, words, marks in zip(self.cards, (ours, theirs), what, points.marks, strict=True):
            card.show_side(side, words, marks, shared_span(ours, theirs))
            if cut:
                card.show_cut(np.r_[ours.years, theirs.years], side.years, cut)
        self.cards[0].line_up_with(self.cards[1])

    @staticmethod
    def _cut(question: Question, ours: Portrait, theirs: Portrait | None) -> int | None:
        """The year that best divides two people, if their rows have several."""
        if question.ask is not Ask.NAMESAKES or theirs is None:
            return None
        years = np.sort(np.r_[ours.years, theirs.years])
        if not len(years) or years[0] == years[-1]:
            return None
        return int(max(years[min(len(ours.years), len(years) - 1)], years[0] + 1))

    def _prompt(self, question: Question, personal: bool) -> str:
        tr, several = self.tr, len(question.options) > 1
        return {
            Ask.PAIR: tr("Are these the same person?") if personal else tr("Are these the same?"),
            Ask.PART: tr("Which of these parts belong with the rest?")
            if several
            else tr("Does the part on the right belong with the rest?"),
            Ask.FAMILY: tr("Is this family right?"),
            Ask.NAMESAKES: tr("Is this one person, or two?"),
            Ask.INITIAL: tr("Who is this?") if personal else tr("Which is this?"),
            Ask.ENTRY: tr("Is it this entry?"),
        }[question.ask]

    def _what(self, state: State, question: Question, option: Option) -> tuple[str, str]:
        tr = self.tr

        def group(mention: int | None) -> str:
            name = "" if mention is None else state.groups.name(state.groups.of_mention[mention])
            return "" if name == text_of(state, mention) else tr("the group “{0}”").format(one_line(name))

        if question.ask.together:
            return group(question.typical), tr("now grouped with the name on the left")
        ours = tr("not yet placed") if question.ask is Ask.INITIAL else group(question.typical)
        return ours, group(option.typical)
