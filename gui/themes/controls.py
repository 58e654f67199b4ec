"""The row of controls that says which themes to find."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, QTimer, Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLabel, QMenu, QSpinBox, QWidget

from namefold.core.mentions.catalogue import Catalogue
from namefold.core.sheets.sheet import one_line
from namefold.core.themes.settings import MOST_THEMES, ThemeSettings
from namefold.gui.widgets import look
from namefold.gui.widgets.actions import action, button_for

_TYPING_PAUSE_MS = 500
_ROWS_FOR_GUESS = 200


class _CountBox(QSpinBox):
    """Steps from “Automatic” to the neighbours of the number that was found."""

    found = 0

    def stepBy(self, steps: int) -> None:
        self.setValue(max((self.value() or self.found) + steps, 0))

    def stepEnabled(self) -> QSpinBox.StepEnabledFlag:
        return QSpinBox.StepEnabledFlag.StepUpEnabled | QSpinBox.StepEnabledFlag.StepDownEnabled


class Controls(QWidget):
    find_asked = Signal()
    adjusted = Signal()
    """The user has changed a setting, so any themes on show are out of date."""

    def __init__(self) -> None:
        super().__init__()
        self._advanced = ThemeSettings()
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self.adjusted)

        self.column = QComboBox()
        self.column.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.column.setMinimumContentsLength(12)
        self.column.setToolTip(self.tr("A column of titles, subjects, descriptions or numbers"))
        self.column.activated.connect(self._start_afresh)
        self.more = look.button("", self.tr("Use several columns together: all text, or all numbers"))
        self.more_menu = QMenu(self.more)
        self.more.setMenu(self.more_menu)
        self.more_menu.triggered.connect(self._start_afresh)
        tr = self.tr
        find = action(self, tr("&Find themes"), tr("Sort the rows into themes"), "Ctrl+Return", self._find)
        self.find_button = button_for(find, tr("Find themes"), "search", primary=True)

        self.count = _CountBox()
        self.count.setRange(0, MOST_THEMES)
        self.count.setSpecialValueText(self.tr("Automatic"))
        self.count.setKeyboardTracking(False)
        self.count.setToolTip(self.tr("Overrule the number of themes, or type 0 to leave it to the curves"))
        self.count.valueChanged.connect(lambda: self._pause.start())
        self.score = QComboBox()
        self.score.addItem(self.tr("Silhouette"), "silhouette")
        self.score.addItem(self.tr("Calinski-Harabasz"), "calinski-harabasz")
        self.score.setToolTip(self.tr("Two measures of how well themes stand apart; silhouette suits most"))
        self.score.activated.connect(self._search_again)
        tip = tr("Method, language and more")
        advanced = action(self, tr("&Advanced…"), tip, "Alt+Shift+A", self._open_advanced)
        self.advanced = button_for(advanced, tr("Advanced…"), "settings")
        self.commands = [find, advanced]

        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(look.SPACING)
        _add_labelled(row, self.tr("&Column"), self.column)
        row.addWidget(self.more)
        row.addWidget(self.find_button)
        row.addStretch()
        _add_labelled(row, self.tr("Num&ber of themes"), self.count)
        _add_labelled(row, self.tr("Sc&ore"), self.score)
        row.addWidget(self.advanced)

    @property
    def columns(self) -> tuple[str, ...]:
        others = (entry.data() for entry in self.more_menu.actions() if entry.isChecked())
        return (self.column.currentText(), *others)

    @property
    def settings(self) -> ThemeSettings:
        return replace(self._advanced, k=self.count.value() or None, metric=self.score.currentData())

    def offer(self, catalogue: Catalogue) -> None:
        """List the catalogue's columns, and choose the one with the most words that holds no imprints."""
        names = catalogue.column_names
        self.column.clear()
        self.column.addItems(names)
        self.more_menu.clear()
        for name in names:
            entry = self.more_menu.addAction(one_line(name, 60).replace("&", "&&"))
            entry.setData(name)
            entry.setCheckable(True)
        step = catalogue.row_count // _ROWS_FOR_GUESS + 1
        imprints = {
            batch.sheet.column_name(column)
            for batch in catalogue.batches
            for column in batch.name_columns
            if batch.finding.extract
        }
        others = [name for name in names if name not in imprints]
        wordiest = max(others or names, key=lambda name: _wordiness(catalogue.column(name)[::step]))
        self.show_choice((wordiest,), ThemeSettings(), 0)

    def show_choice(self, columns: tuple[str, ...], settings: ThemeSettings, found: int) -> None:
        self._pause.stop()
        self._advanced, self.count.found = settings, found
        self.column.setCurrentIndex(self.column.findText(columns[0]))
        for entry in self.more_menu.actions():
            entry.setChecked(entry.data() in columns[1:])
        self._show_more()
        self._show_count(settings.k)
        self.score.setCurrentIndex(self.score.findData(settings.metric))

    def overrule(self, count: int) -> None:
        self._show_count(count)
        self.adjusted.emit()

    def _find(self) -> None:
        self._pause.stop()
        self.find_asked.emit()

    def _show_count(self, count: int | None) -> None:
        with QSignalBlocker(self.count):
            self.count.setValue(count or 0)

    def _show_more(self) -> None:
        for entry in self.more_menu.actions():
            entry.setVisible(entry.data() != self.column.currentText())
            entry.setChecked(entry.isChecked() and entry.isVisible())
        others = len(self.columns) - 1
        self.more.setText(self.tr("and {0} more").format(others) if others else self.tr("Add columns"))

    def _start_afresh(self) -> None:
        """A number of themes that suited other columns says nothing of these."""
        self._show_more()
        self._show_count(None)

    def _search_again(self) -> None:
        self._show_count(None)
        self.adjusted.emit()

    def _open_advanced(self) -> None:
        from namefold.gui.themes.advanced import AdvancedDialog  # It loads the stemmers.

        def take() -> None:
            if dialog.settings() != self.settings:
                self._advanced = dialog.settings()
                self._search_again()

        dialog = AdvancedDialog(self.settings, self)
        dialog.accepted.connect(take)
        look.open_dialog(dialog)


def _add_labelled(row: QHBoxLayout, text: str, control: QWidget) -> None:
    label = QLabel(text)
    label.setBuddy(control)
    control.setAccessibleName(text.replace("&", ""))
    row.addWidget(label)
    row.addWidget(control)


def _wordiness(cells: list[str]) -> float:
    # Length counts a little, for scripts that have no spaces.
    return sum(cell.count(" ") + len(cell) / 20 for cell in set(cells))
