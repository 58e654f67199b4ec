"""The language packs of a field: which are used, and the user's own."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from namefold.core.names.languages import choose_packs
from namefold.core.names.packs import built_in_packs, known_packs, read_pack
from namefold.core.names.settings import ParseSettings
from namefold.gui.swaps.pack_editor import PackEditor
from namefold.gui.widgets import look

_NAME = Qt.ItemDataRole.UserRole


class LanguagesPage(QWidget):
    changed = Signal()

    def __init__(self, spellings: Sequence[str], settings: ParseSettings) -> None:
        super().__init__()
        self._spellings, self._preset = spellings, settings.preset
        self._own = dict(settings.own_packs)
        self.used: tuple[str, ...] = settings.packs or ()
        """The packs that are ticked, the most used first."""

        self.automatic = QCheckBox(self.tr("&Choose the languages from the names"))
        self.automatic.setToolTip(self.tr("They are chosen again whenever names are added"))
        self.automatic.setChecked(settings.packs is None)
        self.list = QListWidget()
        self.list.setSpacing(3)
        self.list.setAccessibleName(self.tr("Languages"))
        self.list.setToolTip(self.tr("Tick the languages that the names are in"))
        self.add = look.button(self.tr("A&dd your own…"), self.tr("Write a pack, or read one from a file"))
        self.edit = look.button(self.tr("&Edit…"), self.tr("Change the selected pack of your own"))
        self.remove = look.button(self.tr("&Remove"), self.tr("Take the selected pack of your own away"))
        self._lay_out()
        self.automatic.toggled.connect(self._show)
        self.list.itemChanged.connect(self._tick)
        self.list.currentRowChanged.connect(self._offer)
        self.add.clicked.connect(lambda: self._open_editor(""))
        self.edit.clicked.connect(lambda: self._open_editor(self._selected()))
        self.remove.clicked.connect(self._remove)
        self._show()

    @property
    def packs(self) -> tuple[str, ...] | None:
        return None if self.automatic.isChecked() else self.used

    @property
    def own_packs(self) -> tuple[tuple[str, str], ...]:
        return tuple(self._own.items())

    def set_preset(self, preset: str) -> None:
        self._preset = preset
        self._show()

    def _lay_out(self) -> None:
        about = self.tr(
            "A pack knows a language's forenames, titles, particles, endings and abbreviations. "
            "Your own packs are kept in the project."
        )
        buttons = QVBoxLayout()
        for button in (self.add, self.edit, self.remove):
            button.setAutoDefault(False)
            buttons.addWidget(button)
        buttons.addStretch()
        row = QHBoxLayout()
        row.addWidget(self.list, 1)
        row.addLayout(buttons)
        layout = QVBoxLayout(self)
        layout.addWidget(look.plain_label(about, "muted", wrap=True))
        layout.addWidget(self.automatic)
        layout.addLayout(row, 1)

    def _show(self) -> None:
        settings = ParseSettings(self._preset, own_packs=self.own_packs)
        packs = known_packs(settings)
        if self.automatic.isChecked():
            self.used = choose_packs(self._spellings, settings)
        self.used = tuple(name for name in self.used if name in packs)
        with QSignalBlocker(self.list):
            self.list.clear()
            for name in (*self.used, *sorted(packs.keys() - self.used, key=lambda name: packs[name].title)):
                title = packs[name].title
                item = QListWidgetItem(
                    self.tr("{0} (your own)").format(title) if name in self._own else title
                )
                item.setData(_NAME, name)
                item.setCheckState(Qt.CheckState.Checked if name in self.used else Qt.CheckState.Unchecked)
                self.list.addItem(item)
        self._offer()
        self.changed.emit()

    def _tick(self, item: QListWidgetItem) -> None:
        """A tick of the user's ends the automatic choice."""
        name, is_ticked = item.data(_NAME), item.checkState() == Qt.CheckState.Checked
        self.used = (*(other for other in self.used if other != name), *[name] * is_ticked)
        with QSignalBlocker(self.automatic):
            self.automatic.setChecked(False)
        self.changed.emit()

    def _selected(self) -> str:
        return str(self.list.currentItem().data(_NAME)) if self.list.currentRow() >= 0 else ""

    def _offer(self) -> None:
        for button in (self.edit, self.remove):
            button.setEnabled(self._selected() in self._own)

    def _open_editor(self, name: str) -> None:
        editor = PackEditor(self._own.get(name, ""), self)
        editor.accepted.connect(lambda: self._keep(name, editor.text.toPlainText()))
        look.open_dialog(editor)

    def _keep(self, name: str, text: str) -> None:
        if not name:
            title = name = read_pack(self.tr("My pack"), text).title
            copy = 1
            while name in self._own or name in built_in_packs():
                copy += 1
                name = f"{title} {copy}"
            self.used = (name, *self.used)
        self._own[name] = text
        self._show()

    def _remove(self) -> None:
        del self._own[self._selected()]
        self._show()
