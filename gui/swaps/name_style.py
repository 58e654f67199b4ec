"""How standard names are written, with examples from the user's own names."""

from collections.abc import Sequence

from PySide6.QtWidgets import QButtonGroup, QHeaderView, QRadioButton, QVBoxLayout, QWidget

from namefold.core.names.presets import load_preset
from namefold.core.names.settings import ParseSettings
from namefold.core.names.styles import NAME_STYLES, PERSONAL_STYLES, styled
from namefold.gui.widgets import look
from namefold.gui.widgets.tables import FixedTable

_TRIED, _SHOWN = 200, 30


class NameStylePage(QWidget):
    def __init__(self, spellings: Sequence[str], style: str) -> None:
        super().__init__()
        self._sample = spellings[len(spellings) // _TRIED // 2 :: len(spellings) // _TRIED + 1]
        self._settings: ParseSettings | None = None
        self.choices = {name: QRadioButton(self.tr(title)) for name, title in NAME_STYLES.items()}
        self.examples = look.table_view(self.tr("Examples"))
        self.examples.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        about = self.tr("This changes no group, and no name that you have typed or that a list has given.")
        layout, group = QVBoxLayout(self), QButtonGroup(self)
        layout.addWidget(look.plain_label(about, "muted", wrap=True))
        for name, choice in self.choices.items():
            choice.setChecked(name == style)
            choice.setToolTip(
                self.tr("For people's names only" if name in PERSONAL_STYLES else "For any names")
            )
            group.addButton(choice)
            layout.addWidget(choice)
        layout.addWidget(self.examples, 1)
        group.buttonToggled.connect(self._illustrate)

    @property
    def style_name(self) -> str:
        return next((name for name, choice in self.choices.items() if choice.isChecked()), "")

    def set_parsing(self, settings: ParseSettings) -> None:
        self._settings = settings
        for name in PERSONAL_STYLES:
            self.choices[name].setEnabled(load_preset(settings.preset).personal)
        self._illustrate()

    def _illustrate(self) -> None:
        if self._settings:
            pairs = zip(self._sample, styled(self._sample, self.style_name, self._settings), strict=True)
            rows = sorted(pairs, key=lambda pair: pair[0] == pair[1])[:_SHOWN]
            earlier, headers = (
                self.examples.model(),
                [self.tr("In your sheet"), self.tr("As a standard name")],
            )
            self.examples.setModel(FixedTable(headers, rows, self))
            if earlier:
                earlier.deleteLater()
