"""Above the current group: its standard name, and anything about it that calls for attention."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from namefold.core.names.years import year_span
from namefold.core.review.close_up import Evidence
from namefold.core.review.groups import Status
from namefold.core.review.namesakes import LONG_GAP, split_year
from namefold.core.sheets.sheet import one_line
from namefold.gui.names.wording import Wording
from namefold.gui.widgets import look

_MANY_ROWS = 10
_LONG_NAME = 55


class _Notice(QFrame):
    def __init__(self, button: str, tip: str) -> None:
        super().__init__()
        self.setProperty("role", "notice")
        self.label = look.plain_label(wrap=True)
        self.button = look.button(button, tip)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(8, 3, 3, 3)
        layout.addWidget(self.label, 1)
        layout.addWidget(self.button)

    def say(self, text: str, *, with_button: bool = True) -> None:
        self.label.setText(text)
        self.button.setVisible(with_button)
        self.setVisible(bool(text))


class Heading(QWidget):
    split_wanted = Signal()
    match_refused = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._wording = Wording(self)
        self.name = QLineEdit()
        self.name.setProperty("role", "heading")
        self.name.setAccessibleName(self.tr("Standard name"))
        self.name.setToolTip(self.tr("The standard name. Type another, or double-click a spelling below"))
        self.facts = look.plain_label(role="muted")
        self.years = _Notice(self.tr("Split…"), self.tr("See the years and divide the group"))
        self.years.button.clicked.connect(self.split_wanted)
        self.match = _Notice(self.tr("Not this one"), self.tr("This group is not that entry of the list"))
        self.match.button.clicked.connect(self.match_refused)
        line = QHBoxLayout()
        line.addWidget(self.name, 1)
        line.addWidget(self.facts)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        layout.addLayout(line)
        layout.addWidget(self.years)
        layout.addWidget(self.match)

    def show_evidence(self, evidence: Evidence, selected: int) -> None:
        groups, group = evidence.state.groups, evidence.group
        self.name.setText(groups.name(group))
        self.name.setCursorPosition(0)
        if (long := len(self.name.text()) > _LONG_NAME) != bool(self.name.property("long")):
            self.name.setProperty("long", long)
            self.name.style().polish(self.name)
        if selected > 1:
            self.facts.setText(self.tr("{0} selected").format(self._wording.groups(selected)))
        else:
            status = self._wording.status(groups, group)
            self.facts.setText(self.tr("Group {0} · {1}").format(groups.id[group], status))
        self._show_years(evidence)
        self._show_match(evidence)

    def _show_years(self, evidence: Evidence) -> None:
        groups, group = evidence.state.groups, evidence.group
        if groups.open[group]:
            text = self.tr("This short form fits more than one name. If you know which, join it below.")
            self.years.say(text, with_button=False)
        elif groups.namesakes[group]:
            spans = groups.spans
            if spans.gap[group] >= LONG_GAP:
                why = self.tr("has a gap of {0} years").format(spans.gap[group])
            else:
                why = self.tr("is longer than a working life")
            years = evidence.years(evidence.mentions)
            second = split_year(years) or 0
            doubt = self.tr("Perhaps two people")
            later = int((years >= second).sum())
            if min(later, len(years) - later) == 1 and len(years) > _MANY_ROWS:
                doubt = self.tr("Perhaps two people, or a wrong year")
            text = self.tr("{0}: {1} {2}. The second may begin in {3} ({4}).")
            span = year_span(spans.first[group], spans.last[group])
            self.years.say(text.format(doubt, span, why, second, self._wording.rows(later)))
        else:
            self.years.say("")

    def _show_match(self, evidence: Evidence) -> None:
        groups = evidence.state.groups
        match = groups.matches.get(evidence.group)
        if match is None or (match.sure and match.entry is None):
            self.match.say("")
        elif match.entry is None:
            self.match.say(
                self.tr("Several entries of the authority list fit. Match one below."), with_button=False
            )
        else:
            entry = one_line(match.entry.name, 100)
            entry += f" ({one_line(match.entry.id, 60)})" if match.entry.id else ""
            waiting = not match.sure and groups.status[evidence.group] == Status.TO_REVIEW
            text = (
                self.tr("Authority list: perhaps {0}. “Same” confirms it.")
                if waiting
                else self.tr("Authority list: {0}")
            )
            self.match.say(text.format(entry))
