"""The preview's controls for what a cell of names holds: one name, several, an imprint or a part."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QObject, QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QGridLayout, QLineEdit, QWidget

from namefold.core.mentions.batch import Batch
from namefold.core.mentions.finding import FindSettings
from namefold.core.mentions.role_guessing import columns_of, roles_with
from namefold.core.mentions.row_roles import Role
from namefold.gui.files.drop_downs import choice_box, offer
from namefold.gui.widgets import look

ONE, SEVERAL, IMPRINT, SURNAME, ROLES = "one", "several", "imprint", "surname", "roles"
_COMMON = (";", "|", "/", ",", " & ", " and ")
_ACROSS = 3


class Separators(QWidget):
    """A tick for each common or guessed separator, and room to type one more."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.ticks: dict[str, QCheckBox] = {}
        self.other = QLineEdit()
        self.other.setPlaceholderText(self.tr("Another, such as “ with ”"))
        self.other.setAccessibleName(self.tr("Another separator"))
        self.other.setToolTip(self.tr("Spaces count: “ with ” splits at the word, but not within Withers"))
        self.other.textEdited.connect(self.changed)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(2)
        self.show_separators(())
        self.setFocusProxy(self.ticks[_COMMON[0]])

    def separators(self) -> tuple[str, ...]:
        ticked = [separator for separator, tick in self.ticks.items() if tick.isChecked()]
        return tuple(dict.fromkeys(filter(None, [*ticked, self.other.text()])))

    def show_separators(self, separators: Sequence[str]) -> None:
        self.other.clear()
        for separator in (*_COMMON, *separators):
            if separator not in self.ticks:
                self._add(separator)
            with QSignalBlocker(self.ticks[separator]):
                self.ticks[separator].setChecked(separator in separators)
        for separator in self.ticks.keys() - {*_COMMON, *separators}:
            with QSignalBlocker(self.ticks[separator]):
                self.ticks[separator].setChecked(False)
        self._grid.removeWidget(self.other)
        self._grid.addWidget(self.other, -(-len(self.ticks) // _ACROSS), 0, 1, _ACROSS)

    def _add(self, separator: str) -> None:
        word = "↵" if separator == "\n" else separator.strip() or "␣"
        tick = QCheckBox(word[:12].replace("&", "&&"))
        tick.setAccessibleName(self.tr("Split at {0}").format(word))
        tick.setToolTip(self.tr("Split the cells wherever this stands"))
        tick.toggled.connect(self.changed)
        self._grid.addWidget(tick, *divmod(len(self.ticks), _ACROSS))
        self.ticks[separator] = tick


class CellsForm(QObject):
    """Adds its rows to a form, and shows only those that go with what the cells hold."""

    changed = Signal()

    def __init__(self, form: QFormLayout) -> None:
        super().__init__(form)
        self._form = form
        self.holds = choice_box(self.tr("What each cell holds"), self.tr("How the names stand in the cells"))
        kinds = {
            ONE: self.tr("One name"),
            SEVERAL: self.tr("Several names"),
            IMPRINT: self.tr("An imprint"),
            SURNAME: self.tr("Only the surname"),
            ROLES: self.tr("One of a row’s people"),
        }
        offer(self.holds, kinds.items(), ONE)
        self.split = Separators()
        self._roles: tuple[Role, ...] = ()
        self.people = look.button(
            self.tr("The &people in a row…"), self.tr("Say who each is, and which columns are theirs")
        )
        self.people.setAutoDefault(False)
        self.relations = QCheckBox(self.tr("&Widows and heirs count as the person"))
        self.relations.setToolTip(
            self.tr(
                "Ticked, “the widow of John Vane” joins John Vane’s group, to follow a business. Otherwise "
                "widows, heirs, assigns and executors get groups of their own."
            )
        )
        tip = self.tr("The name is read from these columns in order, and then the surname")
        labels = (self.tr("&Forenames in"), self.tr("Middle names in"), self.tr("and in"))
        self.forenames = [choice_box(label.replace("&", ""), tip) for label in labels]

        form.addRow(self.tr("A &cell holds"), self.holds)
        form.addRow(self.tr("Split &at"), self.split)
        form.addRow(self.relations)
        form.addRow(self.people)
        for label, box in zip(labels, self.forenames, strict=True):
            form.addRow(label, box)
        for box in (self.holds, *self.forenames):
            box.currentIndexChanged.connect(self._changed)
        self.split.changed.connect(self.changed)
        self.relations.toggled.connect(self.changed)
        self._show_rows()

    def apply_to(self, batch: Batch) -> Batch:
        holds = self.holds.currentData()
        finding = FindSettings(
            self.split.separators() if holds in (SEVERAL, ROLES) else (),
            IMPRINT if holds == IMPRINT else "",
            holds == IMPRINT and self.relations.isChecked(),
        )
        chosen = [box.currentData() for box in self.forenames] if holds == SURNAME else []
        forenames = dict.fromkeys(at for at in chosen if at is not None and at not in batch.name_columns)
        batch = replace(batch, finding=finding, forename_columns=tuple(forenames), roles=())
        if holds != ROLES:
            return batch
        roles = roles_with(batch.sheet, self._roles, batch.name_columns)
        return replace(batch, roles=roles, name_columns=columns_of(roles, batch.name_columns))

    def set_roles(self, roles: tuple[Role, ...]) -> None:
        self._roles = roles
        self.changed.emit()

    def forget_roles(self) -> None:
        """For another sheet."""
        self._roles = ()

    def show_batch(self, batch: Batch, columns: Sequence[tuple[int | None, str]]) -> None:
        finding = batch.finding
        holds = (
            SURNAME if batch.forename_columns else finding.extract or (SEVERAL if finding.separators else ONE)
        )
        if batch.roles:
            holds, self._roles = ROLES, batch.roles
        with QSignalBlocker(self.holds), QSignalBlocker(self.relations):
            self.holds.setCurrentIndex(self.holds.findData(holds))
            self.relations.setChecked(finding.relations_count)
        self.split.show_separators(finding.separators)
        for at, box in enumerate(self.forenames):
            offer(box, columns, batch.forename_columns[at] if at < len(batch.forename_columns) else None)
        self._show_rows()

    def _changed(self) -> None:
        self._show_rows()
        self.changed.emit()

    def _show_rows(self) -> None:
        holds = self.holds.currentData()
        self._form.setRowVisible(
            self.split, holds == SEVERAL or (holds == ROLES and bool(self.split.separators()))
        )
        self._form.setRowVisible(self.people, holds == ROLES)
        self._form.setRowVisible(self.relations, holds == IMPRINT)
        used = [at + 1 for at, box in enumerate(self.forenames) if box.currentData() is not None]
        for at, box in enumerate(self.forenames):
            self._form.setRowVisible(box, holds == SURNAME and at <= max(used, default=0))
