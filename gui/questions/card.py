"""One side of a question."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtGui import QFont
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QVBoxLayout

from namefold.core.authority.entries import Entry
from namefold.core.base.arrays import Ints
from namefold.core.matching.spelling.differences import Span
from namefold.core.review.questions.portrait import Portrait, ValueTally
from namefold.gui.names.wording import Wording, span_of
from namefold.gui.questions.lines import CardLine, Lines, Piece
from namefold.gui.widgets import look
from namefold.gui.widgets.timeline import Timeline

_LONGEST_TITLE = 300
_SPELLINGS_IN_VIEW, _LINE_LETTERS = 6, 64


class Card(QFrame):
    def __init__(self) -> None:
        super().__init__()
        tr, self._wording = self.tr, Wording(self)
        self.setProperty("role", "card")
        self.title, self.summary = Lines(tr("Name")), Lines(tr("Rows and years"))
        self.spellings, self.facts = Lines(tr("Spellings")), Lines(tr("Partners and evidence"), 0)
        self.sources = Lines(tr("Source rows"))
        font = self.title.font()
        font.setPointSizeF(font.pointSizeF() * 1.6)
        font.setWeight(QFont.Weight.DemiBold)
        self.title.setFont(font)
        self.timeline = Timeline()
        self.timeline.setFrameShape(QFrame.Shape.NoFrame)
        self.timeline.setStyleSheet("border: none")
        self.timeline.setLabel("left", "")
        self.timeline.getAxis("left").setWidth(34)
        self.timeline.setMinimumHeight(60)
        self.timeline.split.setMovable(True)
        self.timeline.setMaximumHeight(130)
        layout = QVBoxLayout(self)
        layout.setSpacing(0)
        layout.setContentsMargins(look.MARGIN + 2, look.SPACING, look.MARGIN + 2, look.SPACING)
        layout.addWidget(self.title)
        self._under_title = QHBoxLayout()
        self._under_title.setSpacing(look.SPACING)
        self._under_title.addWidget(self.summary, 1)
        layout.addLayout(self._under_title)
        for part in (self.timeline, self.spellings, self.facts, self.sources):
            layout.addSpacing(look.SPACING)
            layout.addWidget(part, 5 * (part is self.timeline))
        layout.addStretch(1)

    def add_buttons(self, buttons: Sequence[QPushButton]) -> None:
        """Answers about this side alone."""
        for button in buttons:
            button.setStyleSheet("padding: 1px 6px")
            self._under_title.addWidget(button)

    def show_side(
        self, side: Portrait, what: str, marks: Sequence[Span], span: tuple[int, int] | None
    ) -> None:
        """`what` says what the side is. `marks` are letters of its name, and `span` the years of the axis."""
        name = side.name[:_LONGEST_TITLE].replace("\n", " ")
        cuts = [0, *(at for mark in sorted(marks) for at in mark), len(name)]
        self.title.show_lines(
            [CardLine([Piece(name[a:b], at % 2 == 1) for at, (a, b) in enumerate(pairwise(cuts))])]
        )
        summary = " · ".join(filter(None, (self._wording.rows(side.rows), span_of(side.years), what)))
        self.summary.show_lines([CardLine([Piece(summary, muted=True)])])
        self.timeline.setVisible(span is not None)
        if span:
            self.timeline.show_years(side.years, side.years[:0], None, span)
        # Where there are many, those after the commonest run on, so that all of them are in view.
        single = len(side.spellings) if len(side.spellings) <= _SPELLINGS_IN_VIEW else 2
        lines = [
            CardLine([Piece(each.text, each.shared)], figure=f"{each.rows:,}")
            for each in side.spellings[:single]
        ]
        letters = _LINE_LETTERS
        for each in side.spellings[single:]:
            if (letters := letters + len(each.text) + 5) > _LINE_LETTERS:
                lines.append(CardLine([]))
                letters = len(each.text) + 5
            lines[-1] = CardLine([*lines[-1].pieces, *_listed([each])])
        if side.more_spellings:
            lines.append(CardLine([Piece(self.tr("and {0:,} more").format(side.more_spellings), muted=True)]))
        self.spellings.show_lines(lines)
        facts = {self.tr("with"): side.partners, **side.facts}
        self.facts.show_lines([CardLine(_listed(values), label) for label, values in facts.items() if values])
        row = self.tr("row {0}")
        self.sources.show_lines(
            [CardLine([Piece(cells)], row.format(number)) for number, cells in side.sources]
        )

    def show_cut(self, everyone: Ints, own: Ints, year: int) -> None:
        """The side's years among those of both people, with the first year of the second."""
        self.timeline.show_years(everyone, own, year)

    def line_up_with(self, other: "Card") -> None:
        """Give each part the same height on both sides, so that like stands beside like."""
        for both in (
            (self.spellings, other.spellings),
            (self.facts, other.facts),
            (self.sources, other.sources),
        ):
            for part in both:
                part.make_room(max(len(each.lines) for each in both))

    def show_entry(self, entry: Entry, about: str) -> None:
        self.title.show_lines([CardLine([Piece(" ".join(entry.name[:_LONGEST_TITLE].split()))])])
        summary = " · ".join(filter(None, (self.tr("In the authority list"), entry.shown_id)))
        self.summary.show_lines([CardLine([Piece(summary, muted=True)])])
        self.timeline.hide()
        for part in (self.spellings, self.facts, self.sources):
            part.show_lines([])
        self.facts.show_lines([CardLine([Piece(detail)]) for detail in about.split(" · ") if detail])


def shared_span(*sides: Portrait) -> tuple[int, int] | None:
    dated = [side.years for side in sides if len(side.years)]
    return (min(int(each.min()) for each in dated), max(int(each.max()) for each in dated)) if dated else None


def _listed(values: Sequence[ValueTally]) -> list[Piece]:
    pieces = [(Piece(each.text, each.shared), Piece(f" {each.rows:,}   ", muted=True)) for each in values]
    return [piece for pair in pieces for piece in pair]
