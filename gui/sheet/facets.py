"""The facets at the left of the table."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QFrame, QScrollArea, QVBoxLayout, QWidget

from namefold.core.edits.facets import RANGES, Facet
from namefold.core.edits.step import Step
from namefold.core.edits.table import Table
from namefold.core.edits.viewing import View
from namefold.core.project.workspace import Workspace
from namefold.gui.sheet.cards import FacetCard, ListCard, RangeCard
from namefold.gui.widgets import look


class FacetPanel(QWidget):
    changed = Signal()
    rename_wanted = Signal(Facet, str)

    def __init__(self) -> None:
        super().__init__()
        self.cards: list[FacetCard] = []
        self.shared = QCheckBox(self.tr("Narrow Names and Network too"))
        self.shared.setToolTip(self.tr("Those tabs then keep to the rows that the facets show"))
        self._empty = look.plain_label(
            self.tr("A facet lists what a column holds, and narrows the table to what you tick. "
                    "Click a column's header and choose Facet."),
            "muted",
            wrap=True,
        )  # fmt: skip
        stack = QWidget()
        self._stack = QVBoxLayout(stack)
        self._stack.setContentsMargins(0, 0, 0, 0)
        self._stack.addWidget(self._empty)
        self._stack.addStretch()
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroll.setWidget(stack)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, look.SPACING, 0, 0)
        layout.addWidget(self._scroll, 1)
        layout.addWidget(self.shared)

    def add(self, facet: Facet) -> None:
        """One that is open already takes on any choice that this has."""
        same = (each for each in self.cards if _about(each.facet) == _about(facet))
        if (card := next(same, None)) is None:
            card = RangeCard(facet) if facet.kind in RANGES else ListCard(facet)
            card.changed.connect(self.changed)
            card.closed.connect(partial(self._close, card))
            if isinstance(card, ListCard):
                card.rename_wanted.connect(lambda value: self.rename_wanted.emit(card.facet, value))
            self.cards.append(card)
            self._stack.insertWidget(len(self.cards), card)
            self._empty.hide()
            self.changed.emit()
        elif facet.narrows:
            card.choose(**vars(facet))
        QTimer.singleShot(150, card, partial(self._scroll.ensureWidgetVisible, card))

    def follow_renaming(self, step: Step) -> None:
        """A ticked value stays ticked under its new name."""
        names = step.given["values"] if step.do == "rename" else {}
        for card in self.cards:
            facet = card.facet
            if facet.kind == "values" and facet.column in step.columns and names.keys() & facet.chosen:
                card.choose(chosen=tuple(sorted({names.get(value, value) for value in facet.chosen})))

    def let_go(self) -> None:
        for card in self.cards:
            card.let_go()

    def keep_to(self, table: Table | None, workspace: Workspace) -> None:
        """Close the facets whose column or field is gone; with no table, all."""
        for card in list(self.cards):
            facet = card.facet
            if not table or not (facet.field in workspace.fields or facet.column in table.column_ids):
                self._remove(card)

    def show_view(self, cards: list[FacetCard], view: View, workspace: Workspace) -> None:
        """`cards` are those that the view was worked out for."""
        kinds = {"blanks": self.tr("{0}: blanks"), "duplicates": self.tr("{0}: duplicates")}
        kinds["groups"] = self.tr("{0}: groups")
        for card, facet, tally in zip(cards, view.facets, view.tallies, strict=False):
            if card in self.cards:
                name = (
                    workspace.fields[facet.field].inputs.name
                    if facet.column is None
                    else view.table.name(facet.column)
                )
                card.title.say(kinds.get(facet.kind, "{0}").format(name))
                card.show_tally(tally)

    def _close(self, card: FacetCard) -> None:
        self._remove(card)
        self.changed.emit()

    def _remove(self, card: FacetCard) -> None:
        if card in self.cards:
            self.cards.remove(card)
            self._stack.removeWidget(card)
            card.hide()
            card.deleteLater()
            self._empty.setVisible(not self.cards)


def _about(facet: Facet) -> tuple[object, ...]:
    return facet.kind, facet.column, facet.field
