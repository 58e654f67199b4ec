"""Above the current group: its standard name, its roles, and anything that calls for attention."""

from PySide6.QtWidgets import QFrame, QHBoxLayout, QLineEdit, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from namefold.core.review.close_up import CloseUp
from namefold.core.review.groups import Status
from namefold.core.review.roles import roles_of
from namefold.core.review.rulings import Seen
from namefold.core.sheets.sheet import one_line
from namefold.gui.names.wording import Wording, span_of
from namefold.gui.widgets import look

_LONG_NAME = 55


class _Notice(QFrame):
    def __init__(self, *buttons: QPushButton) -> None:
        super().__init__()
        self.label, self.buttons = look.plain_label(wrap=True), buttons
        layout = QHBoxLayout(self)
        layout.setContentsMargins(8, 3, 3, 3)
        layout.addWidget(self.label, 1)
        for button in buttons:
            layout.addWidget(button)

    def say(self, text: str, *, with_buttons: bool = True, settled: bool = False) -> None:
        """What is settled is said plainly. The rest is marked as wanting attention."""
        self.label.setText(text)
        for button in self.buttons:
            button.setVisible(with_buttons)
        if (role := "" if settled else "notice") != self.property("role"):
            self.setProperty("role", role)
            self.style().unpolish(self)
            self.style().polish(self)
        self.setVisible(bool(text))


class GroupHeading(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._wording = Wording(self)
        self.name = QLineEdit()
        self.name.setProperty("role", "heading")
        self.name.setAccessibleName(self.tr("Standard name"))
        self.name.setToolTip(self.tr("The standard name. Type another, or double-click a spelling below"))
        self.facts = look.plain_label(role="muted")
        self.summary = look.plain_label(role="muted")
        self.summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.summary.setIndent(6)
        self.split = look.button(self.tr("Split…"), self.tr("See the proposed split, and divide the group"))
        self.one_person = look.button(self.tr("One person"), self.tr("Never flag this group again"))
        self.no_match = look.button(
            self.tr("Not this one"), self.tr("This group is not that entry of the list")
        )
        self.years, self.match = _Notice(self.split, self.one_person), _Notice(self.no_match)
        self.line = line = QHBoxLayout()
        line.addWidget(self.name, 1)
        line.addWidget(self.facts)
        self.second_line = QHBoxLayout()
        self.second_line.addWidget(self.summary, 5)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        layout.addLayout(line)
        layout.addLayout(self.second_line)
        for widget in (self.years, self.match):
            layout.addWidget(widget)

    def show_group(self, close_up: CloseUp, selected: int) -> None:
        """The name itself is the view's to set, since the user may be typing it."""
        groups, group, wording = close_up.state.groups, close_up.group, self._wording
        if (long := len(groups.name(group)) > _LONG_NAME) != bool(self.name.property("long")):
            self.name.setProperty("long", long)
            self.name.style().polish(self.name)
        if selected > 1:
            self.facts.setText(self.tr("{0} selected").format(wording.groups(selected)))
        else:
            status = wording.status(groups, group, Seen(min(fold.seen for fold in close_up.folds)))
            self.facts.setText(self.tr("Group {0} · {1}").format(groups.id[group], status))
        roles = roles_of(close_up.state.catalogue).counts(close_up.mentions)
        parts = (
            wording.size(groups, group),
            wording.spellings(groups.spelling_count[group]),
            ", ".join(f"{one_line(role, 30)} {count:,}" for role, count in roles),
        )
        self.summary.setText(" · ".join(filter(None, parts)))
        self._show_doubt(close_up)
        self._show_match(close_up)

    def _show_doubt(self, close_up: CloseUp) -> None:
        groups, group = close_up.state.groups, close_up.group
        if groups.status[group] == Status.NOT_A_NAME:
            text = self.tr("This is exported without a standard name. “Same” makes it a name again.")
            self.years.say(text, with_buttons=False, settled=True)
        elif groups.open[group]:
            text = self.tr(
                "This short form fits more than one name. Join it below, or select some of its rows."
            )
            self.years.say(text, with_buttons=False)
        elif groups.namesakes[group] and close_up.second_person.any():
            sides = (close_up.mentions[side] for side in (~close_up.second_person, close_up.second_person))
            first, second = (
                ", ".join(filter(None, (self._wording.rows(len(side)), span_of(close_up.years(side)))))
                for side in sides
            )
            self.years.say(self.tr("Perhaps two people: {0}; and {1}.").format(first, second))
        else:
            self.years.say(self.tr("Perhaps two people.") if groups.namesakes[group] else "")

    def _show_match(self, close_up: CloseUp) -> None:
        match = close_up.state.groups.matches.get(close_up.group)
        if match is None or (match.sure and match.entry is None):
            self.match.say("")
        elif match.entry is None:
            text = self.tr("Several entries of the authority list fit. Match one below.")
            self.match.say(text, with_buttons=False)
        else:
            entry = one_line(match.entry.name, 100)
            listed = close_up.state.listed
            said = (
                match.entry.shown_id,
                one_line(listed.about_entry(match.entry), 80) if listed else "",
            )
            entry += f" ({' · '.join(filter(None, said))})" if any(said) else ""
            text = self.tr("Authority list: perhaps {0}. “Same” confirms it.")
            self.match.say(
                (self.tr("Authority list: {0}") if match.sure else text).format(entry), settled=match.sure
            )
