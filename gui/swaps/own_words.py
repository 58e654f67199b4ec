"""The user's own equivalent and ignored words."""

import re

from PySide6.QtWidgets import QGridLayout, QPlainTextEdit, QWidget

from namefold.core.base.errors import NamefoldError
from namefold.core.names.folding import fold
from namefold.core.names.settings import ParseSettings
from namefold.gui.widgets import look

# Tabs come from a spreadsheet; the last three are the Arabic and Chinese commas.
_BETWEEN_WORDS = re.compile("[,;=\t\n،，、]")


def _phrases(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (" ".join(part.split()) for part in _BETWEEN_WORDS.split(text)))))


class OwnWordsPage(QWidget):
    def __init__(self, settings: ParseSettings) -> None:
        super().__init__()
        self.equivalents = QPlainTextEdit(placeholderText=self.tr("For example: Margaret, Peggy, Meg"))
        self.equivalents.setPlainText("\n".join(", ".join(words) for words in settings.equivalents))
        self.ignored = QPlainTextEdit(placeholderText=self.tr("For example: of this parish"))
        self.ignored.setPlainText("\n".join(settings.ignored))
        lists = QGridLayout(self)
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

    def ignored_words(self) -> tuple[str, ...]:
        return _phrases(self.ignored.toPlainText())

    def equivalent_words(self) -> tuple[tuple[str, ...], ...]:
        """Raises NamefoldError if a line is unclear."""
        found = []
        ignored = set(map(fold, self.ignored_words()))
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
