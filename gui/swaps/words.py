"""The settings that work on whole words: the kind of names, their languages, and how they are written."""

from dataclasses import replace

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from namefold.core.base.errors import NamefoldError
from namefold.core.matching.settings import Settings
from namefold.core.names.packs import known_packs
from namefold.core.names.presets import PRESET_NAMES, load_preset
from namefold.core.names.settings import ParseSettings
from namefold.gui.swaps.built_in_words import BuiltInWordsPage
from namefold.gui.swaps.languages import LanguagesPage
from namefold.gui.swaps.name_style import NameStylePage
from namefold.gui.swaps.own_words import OwnWordsPage
from namefold.gui.widgets import look
from namefold.gui.work.document import Document


class WordsDialog(QDialog):
    """With `style_first`, it opens at the style of standard names."""

    def __init__(
        self, document: Document, parent: QWidget | None = None, *, style_first: bool = False
    ) -> None:
        super().__init__(parent)
        assert document.state
        self._document = document
        settings, spellings = document.settings, document.state.catalogue.mentions.spellings
        self.setWindowTitle(self.tr("Kind of name and words"))
        self.resize(740, 640)

        self.preset = QComboBox()
        self.preset.setAccessibleName(self.tr("Preset"))
        self.preset.setToolTip(self.tr("The kind of names that the column holds"))
        for name in PRESET_NAMES:
            self.preset.addItem(load_preset(name).title, name)
        self.preset.setCurrentIndex(PRESET_NAMES.index(settings.preset))
        self.about = look.plain_label(role="muted", wrap=True)
        self.read_as = look.plain_label(role="muted", wrap=True)
        self.own = OwnWordsPage(settings.parsing)
        self.languages = LanguagesPage(spellings, settings.parsing)
        self.built_in = BuiltInWordsPage(settings.switched_off)
        self.standard = NameStylePage(spellings, settings.name_style)
        self.pages = QTabWidget()
        self.pages.addTab(self.own, self.tr("&Your words"))
        self.pages.addTab(self.languages, self.tr("&Languages"))
        self.pages.addTab(self.built_in, self.tr("&Built-in words"))
        self.pages.addTab(self.standard, self.tr("&Standard names"))
        self.pages.setCurrentWidget(self.standard if style_first else self.own)
        self.follow = QCheckBox(self.tr("&Follow every link"))
        self.follow.setToolTip(self.tr("Group spellings that are joined by any chain of links"))
        self.follow.setChecked(settings.follow_every_link)
        self.problem = look.plain_label(role="error", wrap=True)
        self.problem.hide()
        self.apply = look.button(self.tr("Apply"), self.tr("Regroup; your decisions stay"), primary=True)
        self.buttons = look.dialog_buttons(self, self.apply)
        self._lay_out()
        self.preset.currentIndexChanged.connect(lambda: self.languages.set_preset(self.preset.currentData()))
        self.languages.changed.connect(self._refresh)
        self.pages.currentChanged.connect(self._refresh)
        self._refresh()

    def accept(self) -> None:
        try:
            settings = replace(
                self._with_preset(),
                equivalents=self.own.equivalent_words(),
                ignored=self.own.ignored_words(),
                packs=self.languages.packs,
                own_packs=self.languages.own_packs,
                switched_off=self.built_in.switched_off,
                name_style=self.standard.style_name,
                follow_every_link=self.follow.isChecked(),
            )
        except NamefoldError as error:
            self.problem.setText(str(error))
            self.problem.show()
            self.pages.setCurrentWidget(self.own)
            self.own.equivalents.setFocus()
            return
        self._document.change_settings(settings)
        super().accept()

    def _lay_out(self) -> None:
        chains = self.tr(
            "If A is like B and B is like C, group all three, even where A and C conflict. "
            "This finds more, but can chain different names into one large group."
        )
        layout = QVBoxLayout(self)
        layout.addWidget(look.plain_label(self.tr("What kind of names are these?"), "heading"))
        layout.addWidget(self.preset)
        layout.addWidget(self.about)
        layout.addWidget(self.read_as)
        layout.addWidget(self.pages, 1)
        layout.addWidget(self.problem)
        layout.addWidget(self.follow)
        layout.addWidget(look.plain_label(chains, "muted", wrap=True))
        layout.addWidget(self.buttons)

    def _with_preset(self) -> Settings:
        """Another preset brings its own swaps, unless the user has chosen some, and a fresh strictness."""
        settings, name = self._document.settings, self.preset.currentData()
        if name == settings.preset:
            return settings
        untouched = settings.costs == Settings.for_preset(settings.preset).costs
        costs = Settings.for_preset(name).costs if untouched else settings.costs
        return replace(settings, preset=name, costs=costs, strictness=None)

    def _refresh(self) -> None:
        settings = self._with_preset()
        text = load_preset(settings.preset).description
        if settings.costs != Settings.for_preset(settings.preset).costs:
            text += " " + self.tr("Your own letter swaps are kept.")
        self.about.setText(text)
        parsing = ParseSettings(
            settings.preset,
            packs=self.languages.used,
            switched_off=self.built_in.switched_off,
            own_packs=self.languages.own_packs,
        )
        packs = known_packs(parsing)
        titles = "; ".join(packs[name].title for name in self.languages.used) or self.tr("none")
        self.read_as.setText(self.tr("Languages: {0}.").format(titles))
        if self.pages.currentWidget() is self.built_in:
            self.built_in.list_words(parsing)
        elif self.pages.currentWidget() is self.standard:
            self.standard.set_parsing(parsing)
