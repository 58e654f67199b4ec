"""What the current group could also be: near misses, who its initials may be, authority entries."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from namefold.core.base.arrays import Ints
from namefold.core.review import commands, offers
from namefold.core.review.close_up import CloseUp
from namefold.core.review.decisions import Decision
from namefold.core.review.partners import company
from namefold.core.sheets.sheet import one_line
from namefold.gui.names.wording import Wording, per_cent
from namefold.gui.widgets import look


class OfferCard(QFrame):
    """One offer. `does` holds the buttons that it shows, with what each does."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setStyleSheet(
            "#card { border-bottom: 1px solid palette(mid); } QPushButton { padding: 1px 8px; }"
        )
        self.name = look.plain_label(role="heading", wrap=True)
        self.why = look.plain_label(role="muted", wrap=True)
        self.chance = look.plain_label()
        self.take, self.refuse = look.button("", ""), look.button(self.tr("No"), "")
        self.visit = look.button("", self.tr("Look at that group"), "search")
        self.does: dict[QPushButton, Callable[[], object]] = {}
        top = QHBoxLayout()
        top.setSpacing(4)
        top.addWidget(self.chance, 1)
        for button in (self.take, self.refuse, self.visit):
            button.clicked.connect(lambda _=False, button=button: self.does[button]())
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            top.addWidget(button)
        for label in (self.name, self.why):
            policy = label.sizePolicy()
            policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
            label.setSizePolicy(policy)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(8, 4, 6, 5)
        layout.setSpacing(1)
        layout.addWidget(self.name)
        layout.addLayout(top)
        layout.addWidget(self.why)

    def fill(self, name: str, chance: float | None, why: str, verb: str, tip: str) -> None:
        self.name.setText(one_line(name, 120))
        self.chance.setText("" if chance is None else per_cent(chance))
        self.chance.setToolTip(self.tr("The chance that this is so"))
        self.why.setText(why)
        self.take.setText(verb)
        self.take.setToolTip(tip)
        self.refuse.setToolTip(self.tr("They are different. This will not be offered again"))
        for button in (self.take, self.refuse, self.visit):
            button.setVisible(button in self.does)
            button.setAccessibleName(f"{button.text() or button.toolTip()}: {self.name.text()}")


class OfferList(QWidget):
    decided = Signal(Decision)
    visited = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._wording = Wording(self)
        self._pool: list[OfferCard] = []
        self.cards: list[OfferCard] = []
        self.title = look.plain_label()
        self.title.setContentsMargins(2, 6, 0, 6)
        body = QWidget()
        self._column = QVBoxLayout(body)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)
        self._column.addStretch()
        self._area = QScrollArea(widgetResizable=True)
        self._area.setAccessibleName(self.tr("What this group could also be"))
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._area.setStyleSheet("QScrollArea { border: 1px solid palette(mid); background: palette(base); }")
        self._area.setWidget(body)
        body.setAutoFillBackground(False)
        self._area.viewport().setAutoFillBackground(False)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        layout.addWidget(self.title)
        layout.addWidget(self._area, 1)
        self.setMinimumWidth(220)
        self._unexplained: list[Callable[[], None]] = []
        self._soon = QTimer(self, interval=1)
        self._soon.timeout.connect(
            lambda: self._unexplained.pop(0)() if self._unexplained else self._soon.stop()
        )

    def clear(self) -> None:
        self.cards, self._unexplained = [], []
        for card in self._pool:
            card.does = {}
            card.hide()

    def show_offers(self, close_up: CloseUp, found: offers.Offers) -> None:
        """The reasons follow in a moment, so that the group is on screen first. No offers take no room."""
        self.clear()
        self._add_entries(close_up)
        for offer in found.offers:
            self._add_group(close_up, found, offer)
        self.title.setText(self.tr("Could also be"))
        if found.someone_else is not None:
            self.title.setText(self._who(close_up, found.mentions))
            card = self._card()
            card.does[card.take] = lambda: self.decided.emit(offers.refuse(close_up, found, found.offers))
            why = self.tr("A person whose name the file may never give in full")
            tip = self.tr("These initials are none of the people above")
            card.fill(self.tr("Someone else"), found.someone_else, why, self.tr("Choose"), tip)
        self.setVisible(bool(self.cards))
        for card in self.cards:
            card.show()
        self._area.verticalScrollBar().setValue(0)
        self._soon.start()

    def first(self, button: str) -> QPushButton | None:
        """The “take” or “refuse” button of the offer with the focus, or else of the first with one."""
        cards = sorted(
            self.cards, key=lambda card: not card.isAncestorOf(self.window().focusWidget() or self)
        )
        return next((each for card in cards if (each := getattr(card, button)) in card.does), None)

    def _who(self, close_up: CloseUp, mentions: Ints) -> str:
        if len(mentions) == len(close_up.mentions):
            return self.tr("Who these initials may be")
        return self.tr("Who the selection may be ({0})").format(self._wording.rows(len(mentions)))

    def _add_entries(self, close_up: CloseUp) -> None:
        for entry, chance, about in close_up.entries:
            card, match = self._card(), partial(commands.match, close_up.state, close_up.group, entry)
            card.does[card.take] = partial(self._decide, match)
            why = " · ".join(filter(None, (self.tr("In the authority list"), entry.shown_id, about)))
            tip = self.tr("This group is that entry of the authority list")
            card.fill(entry.name, chance, why, self.tr("Match"), tip)

    def _add_group(self, close_up: CloseUp, found: offers.Offers, offer: offers.Offer) -> None:
        card, groups = self._card(), close_up.state.groups
        card.does = {
            card.take: partial(self._decide, partial(offers.take, close_up, found, offer)),
            card.refuse: partial(self._decide, partial(offers.refuse, close_up, found, [offer])),
            card.visit: partial(self.visited.emit, offer.group),
        }
        partners = company(close_up.state, groups.mentions_of(offer.group))
        size = ", ".join(filter(None, (self._wording.size(groups, offer.group), partners)))
        card.fill(groups.name(offer.group), offer.chance, size, self.tr("Join"), self.tr("They are the same"))
        self._unexplained.append(
            lambda: card.why.setText(" · ".join(filter(None, (size, offers.why(close_up, found, offer)))))
        )

    def _decide(self, make: Callable[[], Decision]) -> None:
        self.decided.emit(make())

    def _card(self) -> OfferCard:
        if len(self.cards) == len(self._pool):
            self._pool.append(OfferCard())
            self._column.insertWidget(len(self._pool) - 1, self._pool[-1])
        self.cards.append(self._pool[len(self.cards)])
        return self.cards[-1]
