"""The kind of names, and the user's own equivalent and ignored words."""

import re
from dataclasses import replace

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from namefold.core.base.errors import NamefoldError
from namefold.core.matching.settings import Settings
from namefold.core.names.folding import fold
from namefold.core.names.presets import PRESET_NAMES, load_preset
from namefold.gui.widgets import look
from namefold.gui.work.document import Document

# Tabs come from a spreadsheet; the last three are the Arabic and Chinese commas.
_BETWEEN_WORDS = re.compile("[,;=\t\n،，、]")


def _phrases(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (" ".join(part.split()) for part in _BETWEEN_WORDS.split(text)))))


class WordsDialog(QDialog):
    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._document = document
        settings = document.settings
        self.setWindowTitle(self.tr("Kind of name and words"))
        self.resize(700, 500)

        self.preset = QComboBox()
        self.preset.setAccessibleName(self.tr("Preset"))
        self.preset.setToolTip(self.tr("The kind of names that the column holds"))
        for name in PRESET_NAMES:
            self.preset.addItem(load_preset(name).title, name)
        self.preset.setCurrentIndex(PRESET_NAMES.index(settings.preset))
        self.about = look.plain_label(role="muted", wrap=True)
        self.equivalents = QPlainTextEdit(placeholderText=self.tr("For example: Margaret, Peggy, Meg"))
        self.equivalents.setPlainText("\n".join(", ".join(words) for words in settings.equivalents))
        self.ignored = QPlainTextEdit(placeholderText=self.tr("For example: of this parish"))
        self.ignored.setPlainText("\n".join(settings.ignored))
        self.follow = QCheckBox(self.tr("&Follow every link"))
        self.follow.setToolTip(self.tr("Group spellings that are joined by any chain of links"))
        self.follow.setChecked(settings.follow_every_link)
        self.problem = look.plain_label(role="error", wrap=True)
        self.problem.hide()
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.apply = look.button(self.tr("Apply"), self.tr("Regroup; your decisions stay"), primary=True)
        self.buttons.addButton(self.apply, QDialogButtonBox.ButtonRole.AcceptRole)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self._lay_out()
        self.preset.currentIndexChanged.connect(self._describe_preset)
        self._describe_preset()

    def accept(self) -> None:
        try:
            settings = replace(
                self._with_preset(),
                equivalents=self._equivalents(),
                ignored=_phrases(self.ignored.toPlainText()),
                follow_every_link=self.follow.isChecked(),
            )
        except NamefoldError as error:
            self.problem.setText(str(error))
            self.problem.show()
            self.equivalents.setFocus()
            return
        if settings != self._document.settings:
            self._document.change_settings(settings)
        super().accept()

    def _lay_out(self) -> None:
        lists = QGridLayout()
        for column, (box, title, help_text) in enumerate(
            (
                (
                    self.equivalents,
                    self.tr("Equivalent words"),
                    self.tr("Words that mean the same: one set a line, with commas between."),
                ),
                (
                    self.ignored,
                    self.tr("Words to ignore"),
                    self.tr("Words that are no part of a name: one word or phrase a line."),
                ),
            )
        ):
            box.setAccessibleName(title)
            box.setToolTip(help_text)
            box.setTabChangesFocus(True)
            lists.addWidget(look.plain_label(title, "heading"), 0, column)
            lists.addWidget(look.plain_label(help_text, "muted", wrap=True), 1, column)
            lists.addWidget(box, 2, column)
            lists.setColumnStretch(column, 1)
        chains = self.tr(
            "If A is like B and B is like C, group all three, even where A and C conflict. "
            "This finds more, but can chain different names into one large group."
        )
        layout = QVBoxLayout(self)
        layout.addWidget(look.plain_label(self.tr("What kind of names are these?"), "heading"))
        layout.addWidget(self.preset)
        layout.addWidget(self.about)
        layout.addSpacing(look.SPACING)
        layout.addLayout(lists, 1)
        layout.addWidget(self.problem)
        layout.addSpacing(look.SPACING)
        layout.addWidget(self.follow)
        layout.addWidget(look.plain_label(chains, "muted", wrap=True))
        layout.addWidget(self.buttons)

    def _with_preset(self) -> Settings:
        """Another preset brings its own swaps, unless the user has chosen some, and a fresh strictness."""
        settings, name = self._document.settings, self.preset.currentData()
        if name == settings.preset:
            return settings
        fresh = Settings.for_preset(name)
        untouched = settings.costs == Settings.for_preset(settings.preset).costs
        return fresh if untouched else replace(fresh, costs=settings.costs)

    def _describe_preset(self) -> None:
        settings = self._with_preset()
        text = load_preset(settings.preset).description
        if settings.costs != Settings.for_preset(settings.preset).costs:
            text += " " + self.tr("Your own letter swaps are kept.")
        self.about.setText(text)

    def _equivalents(self) -> tuple[tuple[str, ...], ...]:
        found = []
        ignored = set(map(fold, _phrases(self.ignored.toPlainText())))
        for number, words in enumerate(map(_phrases, self.equivalents.toPlainText().splitlines()), 1):
            if len(words) == 1:
                problem = self.tr(
                    "Line {0} has only “{1}”. Put a comma between the words that mean the same."
                )
                raise NamefoldError(problem.format(number, words[0]))
            if both := [word for word in words if fold(word) in ignored]:
                raise NamefoldError(self.tr("“{0}” is in both lists. Take it out of one.").format(both[0]))
            if words:
                found.append(words)
        return tuple(found)
