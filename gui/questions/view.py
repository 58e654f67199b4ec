"""A question on screen: its two sides, its other options, and what speaks for and against."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QPushButton, QSizePolicy, QWidget

from namefold.core.review.questions.answers import text_of
from namefold.core.review.questions.initials import MOST_OPTIONS
from namefold.core.review.questions.points import Points, points_of
from namefold.core.review.questions.portrait import Portrait, portrait
from namefold.core.review.questions.question import Ask, Option, Question
from namefold.core.review.state import State
from namefold.core.sheets.sheet import one_line
from namefold.gui.names.wording import per_cent
from namefold.gui.questions.balance import Balance
from namefold.gui.questions.card import Card, shared_span
from namefold.gui.widgets import look

_Parts = tuple[Points, Portrait, Portrait | None]


class QuestionView(QWidget):
    option_wanted = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        tr = self.tr
        self._prepared: tuple[object, _Parts] | None = None
        self.prompt, self.chance = look.plain_label(role="heading"), look.plain_label(role="muted")
        font = self.prompt.font()
        font.setPointSizeF(font.pointSizeF() * 1.3)
        self.prompt.setFont(font)
        self.difference = look.ElidedLabel()
        self.options = [QPushButton() for _ in range(MOST_OPTIONS)]
        self.cards = Card(), Card()
        self.speaks_for, self.against = Balance(tr("For"), "good"), Balance(tr("Against"), "bad")
        top = QHBoxLayout()
        top.addWidget(self.prompt)
        top.addSpacing(look.MARGIN)
        top.addWidget(self.difference)
        for at, button in enumerate(self.options):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.setCheckable(True)
            button.setMinimumWidth(60)
            button.clicked.connect(partial(self.option_wanted.emit, at))
            top.addWidget(button)
        top.addStretch()
        top.addWidget(self.chance)
        top.addStrut(self.options[0].sizeHint().height() + 6)
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(top, 0, 0, 1, 2)
        for column, (card, pan) in enumerate(zip(self.cards, (self.speaks_for, self.against), strict=True)):
            card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            layout.addWidget(card, 1, column)
            layout.addWidget(pan, 2, column)
            layout.setColumnStretch(column, 1)
        layout.setRowStretch(1, 1)

    def prepare(self, state: State, question: Question, chosen: int = 0) -> _Parts:
        """What a question shows. The last is kept, so it can be worked out while the user reads another."""
        option = question.options[chosen]
        key = state, question.ask, question.mentions.tobytes(), option.mentions.tobytes(), option.entry
        if self._prepared is None or self._prepared[0] != key:
            ours = portrait(state, question.mentions, question.typical, option.mentions)
            theirs = None
            if option.typical is not None:
                theirs = portrait(state, option.mentions, option.typical, question.mentions)
            self._prepared = key, (points_of(state, question, option), ours, theirs)
        return self._prepared[1]

    def show_question(self, state: State, question: Question, chosen: int) -> None:
        option = question.options[chosen]
        points, ours, theirs = self.prepare(state, question, chosen)
        self.prompt.setText(self._prompt(question.ask, state.names.preset.personal))
        of_what = self.tr("{0} that it is one") if question.ask is Ask.NAMESAKES else "{0}"
        self.chance.setText(of_what.format(self._in_words(option.chance)))
        several = len(question.options) > 1
        self.difference.say("" if several else points.difference)
        for at, button in enumerate(self.options):
            button.setVisible(several and at < len(question.options))
            if at < len(question.options):
                each = question.options[at]
                name = each.entry.name if each.entry else text_of(state, each.typical)
                button.setText(f"{at + 1}  {one_line(name, 24).replace('&', '&&')}  {per_cent(each.chance)}")
                button.setToolTip(look.plain_tip(self.tr("Compare with {0} ({1})").format(name, at + 1)))
                button.setChecked(at == chosen)
        self.speaks_for.show_points(points.speak_for)
        self.against.show_points(points.against)

        what = self._what(state, question, option)
        if theirs is None:
            assert option.entry
            self.cards[0].show_side(ours, what[0], (), shared_span(ours))
            self.cards[1].show_entry(option.entry)
            return
        for card, side, words, marks in zip(self.cards, (ours, theirs), what, points.marks, strict=True):
            card.show_side(side, words, marks, shared_span(ours, theirs))
        self.cards[0].line_up_with(self.cards[1])

    def _prompt(self, ask: Ask, personal: bool) -> str:
        tr = self.tr
        return {
            Ask.PAIR: tr("Are these the same person?") if personal else tr("Are these the same?"),
            Ask.PART: tr("Does the part on the right belong with the rest?"),
            Ask.NAMESAKES: tr("Is this one person, or two?"),
            Ask.INITIAL: tr("Who is this?") if personal else tr("Which is this?"),
            Ask.ENTRY: tr("Is it this entry?"),
        }[ask]

    def _what(self, state: State, question: Question, option: Option) -> tuple[str, str]:
        tr = self.tr

        def group(mention: int | None) -> str:
            name = "" if mention is None else state.groups.name(state.groups.of_mention[mention])
            return "" if name == text_of(state, mention) else tr("the group “{0}”").format(one_line(name))

        if question.ask.together:
            return group(question.typical), tr("now grouped with the name on the left")
        ours = tr("not yet placed") if question.ask is Ask.INITIAL else group(question.typical)
        return ours, group(option.typical)

    def _in_words(self, chance: float) -> str:
        tr, tenths = self.tr, round(chance * 10)
        if tenths in (0, 10):
            return tr("more than 9 chances in 10") if tenths else tr("less than 1 chance in 10")
        return tr("about 1 chance in 10") if tenths == 1 else tr("about {0} chances in 10").format(tenths)
