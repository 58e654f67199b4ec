"""The settings that most people never need."""

from dataclasses import replace

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QSpinBox,
    QWidget,
)

from namefold.core.themes.languages import LANGUAGES, NO_LANGUAGE
from namefold.core.themes.settings import MOST_DIMENSIONS, MOST_SAMPLES, MOST_THEMES, ThemeSettings
from namefold.gui.widgets import look


class AdvancedDialog(QDialog):
    def __init__(self, settings: ThemeSettings, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Advanced theme settings"))
        self._settings = settings
        self._form = QFormLayout(self)
        self._form.setSpacing(look.SPACING)
        automatic = self.tr("Automatic")

        self._form.addRow(look.plain_label(self.tr("Choosing the number of themes"), "heading"))
        self.method = QComboBox()
        self.method.addItem(self.tr("Improved"), "improved")
        self.method.addItem(self.tr("As published by John Jung"), "published")
        self._add(self.tr("&Method"), self.method, self.tr("The improved method is better on most files"))
        self.samples = _spin(0, MOST_SAMPLES, automatic)
        self._add(self.tr("&Samples (B)"), self.samples, self.tr("Each sample draws one curve"))
        self.max_k = _spin(1, MOST_THEMES, automatic)
        self._add(self.tr("Most &themes to try (F)"), self.max_k, self.tr("Where the curves end"))
        self.seed = _spin(0, 2**31 - 1)
        self._add(self.tr("S&eed"), self.seed, self.tr("Another seed draws other samples"))

        self._form.addRow(look.plain_label(self.tr("Reading text"), "heading"))
        self.language = QComboBox()
        self.language.addItem(automatic, None)
        self.language.addItem(self.tr("None: keep every word as it is"), NO_LANGUAGE)
        for language in LANGUAGES:
            self.language.addItem(language.title(), language)
        tip = self.tr("Decides which little words are skipped, and that “sermon” and “sermons” are one word")
        self._add(self.tr("&Language"), self.language, tip)
        self.old_spelling = QComboBox()
        for text, choice in ((automatic, None), (self.tr("Yes"), True), (self.tr("No"), False)):
            self.old_spelling.addItem(text, choice)
        tip = self.tr("Through the letter swaps, so that “warre”, “vvarre” and “war” are one word")
        self._add(self.tr("Read old s&pelling"), self.old_spelling, tip)
        self.commonest = _spin(1, 100)
        self.commonest.setSuffix(self.tr("% of texts"))
        tip = self.tr("A word that is nearly everywhere sets nothing apart")
        self._add(self.tr("Skip words in &over"), self.commonest, tip)
        self.rarest = _spin(1, 10**6)
        self.rarest.setSuffix(self.tr(" rows"))
        self._add(self.tr("Skip words in &under"), self.rarest, self.tr("A word used once joins no rows"))
        self.dimensions = _spin(1, MOST_DIMENSIONS, self.tr("Keep all"))
        tip = self.tr("Fewer dimensions blend words that occur together; try 100 for long descriptions")
        self._add(self.tr("&Reduce dimensions to"), self.dimensions, tip)
        self.damp_counts = QCheckBox(self.tr("&Damp words that a row repeats"))
        self.damp_counts.setToolTip(self.tr("A word said five times counts for less than five words"))
        self._form.addRow("", self.damp_counts)

        kind = QDialogButtonBox.StandardButton
        self.buttons = QDialogButtonBox(kind.Ok | kind.Cancel | kind.RestoreDefaults)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.buttons.button(kind.RestoreDefaults).clicked.connect(lambda: self._show(ThemeSettings()))
        self._form.addRow(self.buttons)
        self._show(settings)

    def settings(self) -> ThemeSettings:
        return replace(
            self._settings,
            method=self.method.currentData(),
            samples=_chosen(self.samples),
            max_k=_chosen(self.max_k),
            seed=self.seed.value(),
            language=self.language.currentData(),
            old_spelling=self.old_spelling.currentData(),
            commonest=self.commonest.value() / 100,
            rarest=self.rarest.value(),
            dimensions=_chosen(self.dimensions),
            damp_counts=self.damp_counts.isChecked(),
        )

    def _show(self, settings: ThemeSettings) -> None:
        self.method.setCurrentIndex(self.method.findData(settings.method))
        self.samples.setValue(settings.samples or 0)
        self.max_k.setValue(settings.max_k or 0)
        self.seed.setValue(settings.seed)
        self.language.setCurrentIndex(self.language.findData(settings.language) if settings.language else 0)
        self.old_spelling.setCurrentIndex((None, True, False).index(settings.old_spelling))
        self.commonest.setValue(round(100 * settings.commonest))
        self.rarest.setValue(settings.rarest)
        self.dimensions.setValue(settings.dimensions or 0)
        self.damp_counts.setChecked(settings.damp_counts)

    def _add(self, label: str, control: QWidget, tip: str) -> None:
        control.setAccessibleName(label.replace("&", ""))
        control.setToolTip(tip)
        self._form.addRow(label, control)


def _spin(least: int, most: int, least_means: str = "") -> QSpinBox:
    spin = QSpinBox()
    spin.setRange(least, most)
    spin.setSpecialValueText(least_means)
    return spin


def _chosen(spin: QSpinBox) -> int | None:
    return None if spin.value() == spin.minimum() else spin.value()
