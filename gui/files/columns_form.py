"""The preview's controls for what the columns hold: names, years, ids."""

from collections.abc import Collection

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QFormLayout, QListWidget, QListWidgetItem, QWidget

from namefold.core.base.errors import NamefoldError
from namefold.core.mentions.batch import Batch
from namefold.core.mentions.finding import FindSettings
from namefold.core.names.presets import PRESET_NAMES, load_preset
from namefold.core.review.authority import Authority, guess_authority
from namefold.core.sheets.columns import guess_name_column, guess_split, guess_year_column
from namefold.core.sheets.sheet import Sheet, column_letter, one_line, plain
from namefold.gui.files.drop_downs import choice_box, offer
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
        labels = [
            f"{column_letter(index)}   {one_line(header)}" for index, header in enumerate(self.sheet.header)
        ]
        return [*([(None, self.tr("None"))] if optional else []), *enumerate(labels)]


class BatchForm(_Form):
    """With `like`, the columns headed as that batch's are chosen first."""

    def __init__(self, like: Batch | None, with_preset: bool) -> None:
        super().__init__()
        self._like = like
        self.preset_chosen = not with_preset
        self.names = QListWidget()
        self.names.setAccessibleName(self.tr("Name columns"))
        self.names.setToolTip(self.tr("Tick each column to clean. Several are cleaned as one pool of names."))
        self.names.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.names.setMinimumHeight(self.fontMetrics().height() * 4)
        self.preset = choice_box(self.tr("Kind of name"), self.tr("Chooses the rules and the letter swaps"))
        self.year = choice_box(self.tr("Year column"), self.tr("Years help to tell namesakes apart"))
        self.split = choice_box(
            self.tr("Between several names in a cell"),
            self.tr("If a cell can hold several names, choose or type what stands between them"),
        )
        self.split.setEditable(True)
        self.split.addItems(["", ";", "|", ",", "/", "&", " and "])
        if editor := self.split.lineEdit():
            editor.setPlaceholderText(self.tr("One name a cell"))
        self._description = look.plain_label(role="muted", wrap=True)

        self.form.addRow(self.names)
        self.form.addRow(self.tr("&Kind of name"), self.preset)
        self.form.addRow(self._description)
        self.form.addRow(self.tr("&Years in"), self.year)
        self.form.addRow(self.tr("Split cells &at"), self.split)
        self.form.setRowVisible(self.preset, with_preset)
        self.form.setRowVisible(self._description, with_preset)
        self.show_preset(PRESET_NAMES[0])

        self.names.itemChanged.connect(self._names_ticked)
        self.year.currentIndexChanged.connect(self.changed)
        self.split.currentTextChanged.connect(self.changed)
        self.preset.currentIndexChanged.connect(self._choose_preset)

    def batch(self) -> Batch:
        assert self.sheet
        finding = FindSettings(tuple(filter(None, [self.split.currentText()])))
        return Batch(self.sheet, self._ticked(), self.year.currentData(), finding)

    def tags(self) -> dict[int, str]:
        year = {} if self.year.currentData() is None else {self.year.currentData(): self.tr("years")}
        return year | dict.fromkeys(self._ticked(), self.tr("names"))

    def problem(self) -> str:
        return self._check_names(self._ticked())

    def show_sheet(self, sheet: Sheet) -> None:
        """Keep the columns chosen so far if the sheet still has them, and guess otherwise."""
        like = self.batch() if self.sheet and self._ticked() else self._like
        self.sheet = sheet
        names = [_counterpart(like.sheet, column, sheet) for column in like.name_columns] if like else []
        if like and None not in names:
            ticked, split = (
                [column for column in names if column is not None],
                "".join(like.finding.separators[:1]),
            )
            year = None if like.year_column is None else _counterpart(like.sheet, like.year_column, sheet)
        else:
            ticked, year = [guess_name_column(sheet)], guess_year_column(sheet)
            split = guess_split(sheet, ticked[0])
        with QSignalBlocker(self.names), QSignalBlocker(self.split):
            self.names.clear()
            for _, label in self._columns():
                self.names.addItem(QListWidgetItem(label))
            self._tick(ticked)
            self.names.setCurrentRow(ticked[0])
            self.split.setCurrentText(split)
        offer(self.year, self._columns(optional=True), year)

    def show_preset(self, name: str) -> None:
        offer(self.preset, ((each, load_preset(each).title) for each in PRESET_NAMES), name)
        self._description.setText(load_preset(name).description)

    def choose_column(self, column: int) -> None:
        with QSignalBlocker(self.names):
            self._tick([column])
            self.names.setCurrentRow(column)
        self._names_ticked()

    def _names_ticked(self) -> None:
        if self.sheet and len(ticked := self._ticked()) == 1:
            with QSignalBlocker(self.split):
                self.split.setCurrentText(guess_split(self.sheet, ticked[0]))
        self.changed.emit()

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
        self._description.setText(load_preset(self.preset.currentData()).description)


class AuthorityForm(_Form):
    def __init__(self) -> None:
        super().__init__()
        self.name = choice_box(self.tr("Name column"), self.tr("The standard forms of the names"))
        self.id = choice_box(self.tr("Id column"), self.tr("The ids to export beside each match"))
        self.form.addRow(self.tr("&Names in"), self.name)
        self.form.addRow(self.tr("&Ids in"), self.id)
        self.name.currentIndexChanged.connect(self.changed)
        self.id.currentIndexChanged.connect(self.changed)

    def authority(self) -> Authority:
        assert self.sheet
        return Authority(self.sheet, self.name.currentData(), self.id.currentData())

    def tags(self) -> dict[int, str]:
        ids = {} if self.id.currentData() is None else {self.id.currentData(): self.tr("ids")}
        return ids | {self.name.currentData(): self.tr("names")}

    def problem(self) -> str:
        return self._check_names([self.name.currentData()])

    def show_sheet(self, sheet: Sheet) -> None:
        self.sheet = sheet
        try:
            guess = guess_authority(sheet)
        except NamefoldError:
            guess = Authority(sheet, 0, None)
        offer(self.name, self._columns(), guess.name_column)
        offer(self.id, self._columns(optional=True), guess.id_column)

    def choose_column(self, column: int) -> None:
        self.name.setCurrentIndex(column)


def _counterpart(earlier: Sheet, column: int, sheet: Sheet) -> int | None:
    """The column of `sheet` that is headed as this one of `earlier`."""
    header, headers = plain(earlier.header[column]), list(map(plain, sheet.header))
    if headers[column : column + 1] == [header] and (header or len(headers) == len(earlier.header)):
        return column
    return headers.index(header) if header and header in headers else None
