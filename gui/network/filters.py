"""The filters of the network: years, town, roles, kinds of link and the number of shared records."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QLabel, QMenu, QSpinBox, QWidget

from namefold.core.mentions.catalogue import Catalogue
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.network.kinds import link_kinds
from namefold.core.network.links import Scope
from namefold.core.review.roles import roles_of
from namefold.core.sheets.sheet import one_line
from namefold.gui.network.towns import TownBox
from namefold.gui.widgets import look

_MOST_KINDS = 11  # Those of five roles. More would not fit the menu.


class Filters(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._catalogue: Catalogue | None = None
        self.first, self.last = QSpinBox(maximum=0), QSpinBox(maximum=0)
        self.least = QSpinBox(minimum=1, maximum=9999, suffix=self.tr("+ shared"))
        for box, name in (
            (self.first, self.tr("The first year to count. Undated records count only while all years do")),
            (self.last, self.tr("The last year to count. Undated records count only while all years do")),
            (self.least, self.tr("Link only people who share at least this many records")),
        ):
            box.setAccessibleName(name)
            box.setToolTip(name)
            box.setKeyboardTracking(False)
            box.valueChanged.connect(self._edited)
        self.who = look.button("", self.tr("Choose the roles and the kinds of link that count"))
        self._menu = QMenu(self.who)
        self.who.setMenu(self._menu)
        self.roles: dict[str, QAction] = {}
        self.kinds: dict[str, QAction] = {}
        self.town = TownBox()
        self.town.currentIndexChanged.connect(self._edited)
        self.town.offered.connect(self.town.setVisible)
        self.town.hide()
        self.unresolved = QAction(self.tr("Unresolved initials, each as one person"), self, checkable=True)
        self.unresolved.toggled.connect(self._edited)
        self.reset = look.button(self.tr("Reset"), self.tr("Count all years, roles and links"))
        self.reset.clicked.connect(self._reset)
        self._years = [QLabel(self.tr("Years")), self.first, QLabel(self.tr("to")), self.last]
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (*self._years, self.town, self.who, self.least, self.reset):
            if widget is self.who or widget is self.reset:
                layout.addSpacing(look.SPACING)
            layout.addWidget(widget)

    @property
    def scope(self) -> Scope:
        years = self.first.value(), self.last.value()
        chosen = frozenset(name for name, entry in self.roles.items() if entry.isChecked())
        kinds = frozenset(name for name, entry in self.kinds.items() if entry.isChecked())
        return Scope(
            years=None if years == (self.first.minimum(), self.last.maximum()) else (min(years), max(years)),
            roles=None if len(chosen) == len(self.roles) else chosen,
            least_shared=self.least.value(),
            unresolved=self.unresolved.isChecked(),
            town=self.town.town,
            kinds=None if len(kinds) == len(self.kinds) else kinds,
        )

    def offer(self, catalogue: Catalogue) -> None:
        """Offer this catalogue's years and roles, and keep what the user has narrowed."""
        if catalogue is self._catalogue:
            return
        self._catalogue, before = catalogue, self.scope
        years = catalogue.mentions.year[catalogue.mentions.year != UNKNOWN_YEAR]
        span = (int(years.min()), int(years.max())) if len(years) else (0, 0)
        for box, year in zip((self.first, self.last), before.years or span, strict=True):
            with QSignalBlocker(box):
                box.setRange(*span)
                box.setValue(year)
        for widget in self._years:
            widget.setVisible(span[0] < span[1])
        self._menu.clear()
        self.roles = self._ticks(roles_of(catalogue).names, before.roles)
        kinds = link_kinds(catalogue).names
        self.kinds = self._ticks(kinds if 1 < len(kinds) <= _MOST_KINDS else (), before.kinds)
        self._menu.addAction(self.unresolved)
        self.town.offer(catalogue)
        self._label()

    def _ticks(self, names: tuple[str, ...], ticked: frozenset[str] | None) -> dict[str, QAction]:
        entries = {name: self._menu.addAction(one_line(name, 40).replace("&", "&&")) for name in names}
        for name, entry in entries.items():
            entry.setCheckable(True)
            entry.setChecked(ticked is None or name in ticked)
            entry.toggled.connect(self._edited)
        self._menu.addSeparator()
        return entries

    def _label(self) -> None:
        scope = self.scope
        some = self.tr("{0} of {1} roles").format(len(scope.roles or ()), len(self.roles))
        if scope.roles is None:
            some = self.tr("{0} of {1} kinds").format(len(scope.kinds or ()), len(self.kinds))
        narrowed = scope.roles is not None or scope.kinds is not None
        self.who.setText(some if narrowed else self.tr("All roles") if self.roles else self.tr("Who"))
        self.reset.setEnabled(scope != Scope(unresolved=False))

    def _edited(self) -> None:
        self._label()
        self.changed.emit()

    def _reset(self) -> None:
        with QSignalBlocker(self):
            self.first.setValue(self.first.minimum())
            self.last.setValue(self.last.maximum())
            self.least.setValue(1)
            self.unresolved.setChecked(False)
            self.town.setCurrentIndex(0)
            for entry in (*self.roles.values(), *self.kinds.values()):
                entry.setChecked(True)
        self.changed.emit()
