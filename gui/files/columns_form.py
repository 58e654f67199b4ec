"""The preview's controls for what the columns hold: names, years, records, ids."""

from collections.abc import Callable, Collection
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QListWidget, QListWidgetItem, QWidget

from namefold.core.base.errors import NamefoldError
from namefold.core.mentions.batch import Batch
from namefold.core.names.presets import PRESET_NAMES, load_preset
from namefold.core.sheets.sheet import Sheet, one_line
from namefold.gui.files.cells_form import CellsForm
from namefold.gui.files.drop_downs import choice_box, column_labels, offer
from namefold.gui.files.evidence_form import EvidenceForm
from namefold.gui.files.roles_dialog import RolesDialog
from namefold.gui.widgets import look


class _Form(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.sheet: Sheet | None = None
        self.form = QFormLayout(self)
        self.form.setContentsMargins(0, 0, 0, 0)
        self.form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

    def _check_names(self, columns: Collection[int]) -> str:
        assert self.sheet
        if not columns:
            return self.tr("Tick the column that holds the names.")
        if not any(any(map(str.strip, self.sheet.columns[column])) for column in columns):
            return self.tr("That column is empty. Choose the one that holds the names.")
        return ""

    def _columns(self, optional: bool = False) -> list[tuple[int | None, str]]:
        assert self.sheet
        return [*([(None, self.tr("None"))] if optional else []), *column_labels(self.sheet)]


class BatchForm(_Form):
    """`evidence` is for the owner to lay out.

    Once the names move it `wants_guess`, and if they are read otherwise `wants_meanings`, until `show_guess`.
    """

    def __init__(self, with_preset: bool, names_optional: bool = False) -> None:
        super().__init__()
        self._names_optional = names_optional
        self._shown: Batch | None = None
        self.preset_chosen = not with_preset
        self.touched = self.wants_guess = self.wants_meanings = False
        self._meanings_chosen = self._cells_chosen = False
        self._with_preset = with_preset
        self.names = QListWidget()
        self.names.setAccessibleName(self.tr("Name columns"))
        self.names.setToolTip(self.tr("Tick each column to clean. Several are cleaned as one pool of names."))
        self.names.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.names.setMinimumHeight(self.fontMetrics().height() * 4)
        self.names.setSpacing(2)
        self.form.addRow(self.names)
        self.no_names = look.link(self.tr("None of them"), self.tr("Only explore and edit the table"))
        self.no_names.clicked.connect(self._untick)
        self.form.addRow(self.no_names)
        self.form.setRowVisible(self.no_names, names_optional)
        self.cells = CellsForm(self.form)
        self.preset = choice_box(self.tr("Kind of name"), self.tr("Chooses the rules and the letter swaps"))
        self.year = choice_box(self.tr("Year column"), self.tr("Years help to tell namesakes apart"))
        self.record = choice_box(
            self.tr("Record column"),
            self.tr(
                "Rows that share this column’s value describe one book or entry. Its names are partners."
            ),
        )
        self.dittos = QCheckBox(self.tr("Read &ditto marks as the cell above"))
        self.dittos.setToolTip(self.tr("Otherwise a cell such as “do.” or “ditto” holds no name"))
        self.evidence = EvidenceForm()
        self._description = look.plain_label(role="muted", wrap=True)

        self.form.addRow(self.dittos)
        self.form.addRow(self.tr("&Kind of name"), self.preset)
        self.form.addRow(self._description)
        self.form.addRow(self.tr("&Years in"), self.year)
        self.form.addRow(self.tr("&Records in"), self.record)
        self.form.setRowVisible(self.preset, with_preset)
        self.form.setRowVisible(self._description, with_preset)
        self.offer_dittos(False)
        self.show_preset(PRESET_NAMES[0])

        self.names.itemChanged.connect(self._names_ticked)
        self.cells.changed.connect(self._cells_changed)
        self.cells.people.clicked.connect(self._ask_roles)
        self.evidence.changed.connect(self._evidence_changed)
        for signal in (self.year.currentIndexChanged, self.record.currentIndexChanged, self.dittos.toggled):
            signal.connect(self._changed)
        self.preset.currentIndexChanged.connect(self._choose_preset)

    def batch(self) -> Batch:
        assert self._shown
        if self.without_names:
            return Batch(self._shown.sheet, ())
        batch = replace(
            self.cells.apply_to(replace(self._shown, name_columns=self._ticked())),
            year_column=self.year.currentData(),
            record_column=self.record.currentData(),
            dittos=self.dittos.isChecked(),
        )
        return self.evidence.apply_to(batch)

    def tags(self) -> dict[int, str]:
        batch = self.batch()
        in_parts = self.tr("surnames") if batch.forename_columns else self.tr("names")
        tags: dict[int | None, str] = {column: self.tr("evidence") for column, _ in batch.evidence}
        tags |= {batch.census_column: self.tr("lists")}
        tags |= {batch.record_column: self.tr("records"), batch.year_column: self.tr("years")}
        tags |= dict.fromkeys(batch.forename_columns, self.tr("forenames"))
        tags |= dict.fromkeys(batch.name_columns, self.tr("imprints") if batch.finding.extract else in_parts)
        for role in batch.roles:
            own = (*role.forenames, role.column, *(c for c in role.surnames if c not in tags))
            tags |= dict.fromkeys(own, one_line(role.label.lower(), 16))
        return {column: tag for column, tag in tags.items() if column is not None}

    def problem(self) -> str:
        return "" if self.without_names else self._check_names(self._ticked())

    @property
    def without_names(self) -> bool:
        return self._names_optional and not self._ticked()

    def show_batch(self, batch: Batch) -> None:
        self.sheet, self._shown = batch.sheet, batch
        self.cells.forget_roles()
        with QSignalBlocker(self.names), QSignalBlocker(self.dittos):
            self.names.clear()
            for _, label in self._columns():
                self.names.addItem(QListWidgetItem(label))
            self._tick(batch.name_columns)
            self.names.setCurrentRow(next(iter(batch.name_columns), 0))
            self.dittos.setChecked(batch.dittos)
        self.evidence.show_batch(batch)
        self._show_choices(batch)

    def show_guess(self, batch: Batch) -> None:
        """What was guessed anew for other names."""
        with QSignalBlocker(self.names):
            self._tick(batch.name_columns)
        if self.wants_meanings:
            self.evidence.show_batch(batch)
        self._show_choices(batch)

    def chosen_preset(self) -> str:
        """Blank until the user chooses one."""
        return self.preset.currentData() if self._with_preset and self.preset_chosen else ""

    def offer_dittos(self, any_found: bool) -> None:
        self.form.setRowVisible(self.dittos, any_found)

    def show_preset(self, name: str) -> None:
        offer(self.preset, ((each, load_preset(each).title) for each in PRESET_NAMES), name)
        self._describe_preset()

    def choose_column(self, column: int) -> None:
        with QSignalBlocker(self.names):
            self._tick([column])
            self.names.setCurrentRow(column)
        self._names_ticked()

    def _untick(self) -> None:
        with QSignalBlocker(self.names):
            self._tick(())
        self._names_ticked()

    def _show_choices(self, batch: Batch) -> None:
        self.wants_guess = self.wants_meanings = False
        self.cells.show_batch(batch, self._columns(optional=True))
        offer(self.year, self._columns(optional=True), batch.year_column)
        offer(self.record, [(None, self.tr("Each row is one")), *self._columns()], batch.record_column)
        self._mark_taken()

    def _ask_roles(self) -> None:
        def take() -> None:
            self._meanings_chosen = True
            self.cells.set_roles(dialog.roles())

        dialog = RolesDialog(self.batch(), self)
        dialog.accepted.connect(take)
        look.open_dialog(dialog)

    def _names_ticked(self) -> None:
        count = len(self._ticked())
        self._cells_chosen = self._cells_chosen and count != 1
        self.wants_guess = count > 0 and not self._cells_chosen
        self.wants_meanings = not self._meanings_chosen
        self._changed()

    def _cells_changed(self) -> None:
        self._cells_chosen, self.wants_guess = True, False
        self.wants_meanings = not self._meanings_chosen
        self._changed()

    def _evidence_changed(self) -> None:
        self._meanings_chosen, self.wants_meanings = True, False
        self._changed()

    def _changed(self) -> None:
        self.touched = True
        self._mark_taken()
        self.changed.emit()

    def _mark_taken(self) -> None:
        for widget in (
            self.evidence,
            *self.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly),
        ):
            if widget not in (self.names, self.no_names) and not widget.isWindow():
                widget.setDisabled(self.without_names)
        if not self.without_names:
            self.evidence.follow(self.batch())

    def _tick(self, columns: Collection[int]) -> None:
        for row in range(self.names.count()):
            self.names.item(row).setCheckState(
                Qt.CheckState.Checked if row in columns else Qt.CheckState.Unchecked
            )

    def _ticked(self) -> tuple[int, ...]:
        rows = range(self.names.count())
        return tuple(row for row in rows if self.names.item(row).checkState() == Qt.CheckState.Checked)

    def _choose_preset(self) -> None:
        self.preset_chosen = True
        self.wants_meanings = not self._meanings_chosen
        self._describe_preset()
        self._changed()

    def _describe_preset(self) -> None:
        preset = load_preset(self.preset.currentData())
        self._description.setText(preset.description)
        self.evidence.set_personal(preset.personal or not self._with_preset)


class FixedColumnsForm(_Form):
    """For a table whose columns are known by their headers. `find` gives them, or refuses the table."""

    def __init__(self, find: Callable[[Sheet], dict[int, str]]) -> None:
        super().__init__()
        self._find, self._problem = find, ""
        self._tags: dict[int, str] = {}

    def tags(self) -> dict[int, str]:
        return self._tags

    def problem(self) -> str:
        return self._problem

    def show_sheet(self, sheet: Sheet) -> None:
        try:
            self._tags, self._problem = self._find(sheet), ""
        except NamefoldError as error:
            self._tags, self._problem = {}, str(error)

    def choose_column(self, column: int) -> None:
        pass
