"""Try two names: how they line up, what that costs and their chance, under the table being edited."""

import html
import unicodedata
from collections import Counter
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QTextBrowser, QVBoxLayout, QWidget
from rapidfuzz.distance import Levenshtein

from namefold.core.base.fit import Fit
from namefold.core.matching.explaining import compare
from namefold.core.matching.letters.distance import LetterStep
from namefold.core.matching.settings import Settings
from namefold.core.matching.spelling.links import Links
from namefold.core.review.groups import Groups
from namefold.core.review.state import State
from namefold.gui.widgets import look

LONGEST_NAME = 100


class TrialPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._settings: Settings | None = None
        self._strictness = 0
        self._fit: Fit | None = None
        self._links: Links | None = None
        self.first, self.second = self._field(self.tr("One spelling")), self._field(self.tr("Another"))
        self.alignment = QTextBrowser()
        self.alignment.setLineWrapMode(QTextBrowser.LineWrapMode.NoWrap)
        self.alignment.setAccessibleName(
            self.tr("The two names, letter against letter, with each step's cost")
        )
        self.alignment.setFixedHeight(3 * self.fontMetrics().height() + 36)
        self.verdict = look.plain_label(wrap=True)
        self.reason = look.plain_label(role="muted", wrap=True)
        names = QHBoxLayout()
        names.addWidget(self.first)
        names.addWidget(self.second)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(look.plain_label(self.tr("Try two names"), "heading"))
        layout.addLayout(names)
        for widget in (self.alignment, self.verdict, self.reason):
            layout.addWidget(widget)

    def use(self, settings: Settings, state: State) -> None:
        self._settings, self._strictness = settings, state.strictness
        self._fit, self._links = state.results.fit, state.links if state.linked else None
        self._compare()

    def start_on(self, groups: Groups) -> None:
        """Fill in two common spellings from the user's own names, so that the box explains itself."""
        names = max(
            (_near_pair(groups, group) for group in np.argsort(-groups.spelling_count)[:20].tolist()),
            default=(0, "", ""),
        )[1:]
        for field, name in zip((self.first, self.second), names, strict=True):
            field.setText(name)
            field.setCursorPosition(0)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self._settings:
            self._compare()

    def _field(self, name: str) -> QLineEdit:
        field = QLineEdit(placeholderText=name, maxLength=LONGEST_NAME)
        field.setAccessibleName(name)
        field.setToolTip(self.tr("Type a name to see how it compares, before you apply your changes"))
        field.textChanged.connect(self._compare)
        return field

    def _compare(self) -> None:
        a, b = self.first.text().strip(), self.second.text().strip()
        if not (a and b and self._settings):
            self.alignment.clear()
            self.verdict.setText(self.tr("Type two spellings to see them lined up."))
            self.reason.clear()
            return
        found = compare(a, b, self._settings, self._fit, self._links)
        self.alignment.setHtml(_as_table(found.steps[::-1] if _right_to_left(a) else found.steps))
        if found.strictness is None:
            verdict = self.tr("Not linked, at any strictness.")
        elif found.strictness >= self._strictness:
            verdict = self.tr("Linked up to strictness {0}; yours is {1}.")
        else:
            verdict = self.tr("Not linked: that needs strictness {0} or less; yours is {1}.")
        total = self.tr("Swaps cost {0:g}.").format(round(sum(step.cost for step in found.steps), 3))
        chance = self.tr("The chance that they are one name is {0:.0%}.").format(found.chance)
        self.verdict.setText(f"{total} {verdict.format(found.strictness, self._strictness)} {chance}")
        self.reason.setText(f"\u200e{found.reason}")  # The mark keeps the sentence running left to right.


def _near_pair(groups: Groups, group: int) -> tuple[int, str, str]:
    """The rows of the commonest spelling that is two or three letters from the standard name, and the two."""
    name = groups.name(group)
    for spelling, rows in Counter(groups.mentions.spelling[groups.mentions_of(group)].tolist()).most_common(
        50
    ):
        other = groups.mentions.spellings[spelling]
        if other.replace(" ", "").isalpha() and 2 <= Levenshtein.distance(name.lower(), other.lower()) <= 3:
            return rows, name, other
    return 0, "", ""


def _right_to_left(name: str) -> bool:
    return unicodedata.bidirectional(next(filter(str.isalpha, name), "a")) != "L"


def _as_table(steps: Sequence[LetterStep]) -> str:
    marked = f" bgcolor='{look.colours().mark}' style='font-weight: bold; padding: 0 3px'"
    columns = [
        (marked, step.a or "–", step.b or "–", f"{step.cost:g}")
        if step.a != step.b
        else ("", step.a, step.b, "")
        for step in steps
    ]
    rows = (
        "".join(
            f"<td align='center'{column[0]}>{html.escape(column[row]).replace(' ', '&nbsp;&nbsp;')}</td>"
            for column in columns
        )
        for row in (1, 2, 3)
    )
    return f"<table cellspacing='1' cellpadding='0'><tr>{'</tr><tr>'.join(rows)}</tr></table>"
