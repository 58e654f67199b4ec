"""A family on one axis of years, a line a person. Rows are selected by their years, and dragged."""

from collections import Counter
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QToolTip

from namefold.core.base.arrays import Ints
from namefold.core.dates.years import year_span
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.review.facts import Facts, facts_in_words
from namefold.core.review.families.finding import Family, odd_spellings
from namefold.core.review.folds import vouched
from namefold.core.review.partners import company, plain_name
from namefold.core.review.rulings import Seen
from namefold.core.review.state import State
from namefold.gui.widgets import look

NEW_PERSON = -1
_LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft
_RIGHT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight
_MARGIN_YEARS = 25
"""A stray that lies further than this from every career is drawn at the end of the axis."""


@dataclass(frozen=True, eq=False)
class Lane:
    """`places` are the years of `mentions`, held to the axis. Undated rows stand after its end."""

    group: int
    name: str
    mentions: Ints
    places: Ints


class Lanes(QAbstractScrollArea):
    """`current` is a position in `lanes`, and `years` the first and last place selected there, or None."""

    selection_changed = Signal()
    dropped = Signal(int)
    """The selected rows were dropped on this group, or on NEW_PERSON."""
    activated = Signal()

    def __init__(self, *, editable: bool = True) -> None:
        super().__init__()
        self.setAccessibleName(self.tr("The family's timeline"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if editable else Qt.FocusPolicy.NoFocus)
        self.setMinimumHeight(4 * self._line)
        self._editable = editable
        self.family: Family | None = None
        self.lanes: list[Lane] = []
        self.current: int | None = None
        self.years: tuple[int, int] | None = None
        self._first = self._last = self._undated = self._end = self._anchor = 0
        self._tallest = 1
        self._noted: State | None = None
        self._notes: dict[int, tuple[str, str]] = {}
        self._names_width = 0
        self._pressed: QPoint | None = None
        self._held = self._sweeping = False
        self._target: int | None = None

    def show_family(self, family: Family | None) -> None:
        self.family, self.lanes = family, []
        self.current = self.years = self._pressed = self._target = None
        if family:
            groups, year = family.state.groups, family.state.catalogue.mentions.year
            bearers = Counter(plain_name(groups, group) for group in family.people)
            self._set_axis(family)
            for group, mentions in family.mentions.items():
                years = year[mentions]
                places = np.where(years == UNKNOWN_YEAR, self._undated, years.clip(self._first, self._last))
                name, years_of = (
                    plain_name(groups, group),
                    year_span(groups.spans.first[group], groups.spans.last[group]),
                )
                more = self.tr("not placed") if groups.open[group] else years_of * (bearers[name] > 1)
                self.lanes.append(Lane(group, ", ".join(filter(None, (name, more))), mentions, places))
            self._tallest = max(
                int(np.unique(each.places, return_counts=True)[1].max()) for each in self.lanes
            )
        self.setAccessibleDescription("\n".join(lane.name for lane in self.lanes))
        self._fit()
        self.viewport().update()

    def select(self, lane: int | None, years: tuple[int, int] | None = None) -> None:
        self.current, self.years = lane, years
        if lane is not None:
            self._scroll_to(lane)
        self.viewport().update()
        self.selection_changed.emit()

    @property
    def selected(self) -> Ints:
        if self.current is None:
            return np.zeros(0, np.int64)
        lane = self.lanes[self.current]
        first, last = self.years or (self._first, self._end)
        return np.compress((lane.places >= first) & (lane.places <= last), lane.mentions)

    def point_of(self, lane: int, year: int | None = None) -> QPoint:
        """The middle of a year's bar or, with no year, of the name."""
        x = self._names_width // 2 if year is None else round(self._x(year + 0.5))
        return QPoint(x, self._top(lane) + self._step // 2)

    def drag_over(self, point: QPoint) -> None:
        """Mark the line on which the selected rows would be dropped."""
        at = self._lane_at(point)
        inside = self.viewport().rect().contains(point)
        self._target = at if inside and at != self.current else None
        if inside and self._room + self._line > point.y():
            nudge = (point.y() > self._room) - (point.y() < self._line)
            self.verticalScrollBar().setValue(self.verticalScrollBar().value() + nudge * self._step // 2)
        self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
        self.viewport().update()

    def drop(self) -> None:
        target, self._target = self._target, None
        self.viewport().unsetCursor()
        self.viewport().update()
        if target is not None:
            self.dropped.emit(self.lanes[target].group if target < len(self.lanes) else NEW_PERSON)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        at = self._lane_at(point)
        if not self._editable or at is None or at == len(self.lanes):
            return
        place, on_name = self._place_at(point), point.x() < self._names_width
        self._pressed = point if event.button() == Qt.MouseButton.LeftButton else None
        within = at == self.current and self.years and self.years[0] <= place <= self.years[1]
        self._held, self._sweeping = bool(on_name or within), False
        if on_name:
            self.select(at)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier and at == self.current and self.years:
            self._sweep(place)
        elif not within:
            self._anchor = place
            self.select(at, (place, place))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            return
        point = event.position().toPoint()
        moved = point - self._pressed
        if not (self._held or self._sweeping) and moved.manhattanLength() >= QApplication.startDragDistance():
            self._sweeping = abs(moved.x()) >= abs(moved.y())
            self._held = not self._sweeping
        if self._sweeping:
            self._sweep(self._place_at(point))
        elif self._held and len(self.selected):
            self.drag_over(point)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._pressed = None
        self.drop()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
        self._pressed = None
        self.activated.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.lanes:
            at = 0 if self.current is None else self.current + (1 if key == Qt.Key.Key_Down else -1)
            self.select(min(max(at, 0), len(self.lanes) - 1))
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right) and self.current is not None:
            places = np.unique(self.lanes[self.current].places).tolist()[
                :: 1 if key == Qt.Key.Key_Right else -1
            ]
            place = places[0]
            if self.years:
                now = sum(self.years) - self._anchor
                place = next((p for p in places if p != now and (p > now) == (key == Qt.Key.Key_Right)), now)
            if not (self.years and event.modifiers() & Qt.KeyboardModifier.ShiftModifier):
                self._anchor = place
            self._sweep(place)
        elif key == Qt.Key.Key_Escape and self.years:
            self._pressed = self._target = None
            self.select(self.current)
        else:
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            at = self._lane_at(event.pos())
            said = [] if at is None or at == len(self.lanes) else [self.lanes[at].name, *self._note(at)]
            QToolTip.showText(event.globalPos(), look.plain_tip("\n".join(filter(None, said))), self)
            return True
        return super().viewportEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, area, step = look.colours(), self.viewport().rect(), self._line
        with QPainter(self.viewport()) as painter:
            painter.fillRect(area, QColor(colours.base))
            if not self.lanes:
                return
            shown = [at for at in range(len(self.lanes)) if -self._step < self._top(at) < area.height()]
            for at in shown:
                self._paint_ground(painter, at)
            every = next((s for s in (1, 2, 5, 10, 20, 50, 100) if self._x(s) - self._x(0) >= 56), 500)
            ticks = {
                year: str(year) for year in range(-(-self._first // every) * every, self._last + 1, every)
            }
            for year in ticks:
                painter.fillRect(
                    round(self._x(year)), step, 1, area.height(), QColor(colours.stripe).darker(106)
                )
            for at in shown:
                self._paint_lane(painter, at)
            painter.fillRect(0, 0, area.width(), step, QColor(colours.window))
            painter.setPen(QColor(colours.muted))
            painter.drawText(QRect(0, 0, self._names_width - look.SPACING, step), _RIGHT, self.tr("Rows"))
            for year, text in (
                ticks | {self._undated: self.tr("no year")} if self._end > self._last else ticks
            ).items():
                painter.drawText(
                    QRect(round(self._x(year)) - 40, 0, 80, step), Qt.AlignmentFlag.AlignCenter, text
                )
            if self._editable:
                foot = QRect(0, area.height() - step, area.width(), step)
                painter.fillRect(
                    foot, QColor(colours.mark if self._target == len(self.lanes) else colours.window)
                )
                words = self.tr(
                    "Drag along a line to select years, then to another line. Drop here for a new person."
                )
                painter.drawText(foot.adjusted(look.SPACING, 0, 0, 0), _LEFT, words)

    def _paint_ground(self, painter: QPainter, at: int) -> None:
        colours, room = look.colours(), QRect(0, self._top(at), self.viewport().width(), self._step)
        painter.fillRect(
            room, QColor(colours.mark if at == self._target else colours.stripe if at % 2 else colours.base)
        )
        if at == self.current:
            painter.fillRect(
                QRect(0, room.top(), self._names_width, room.height()), QColor(colours.selection)
            )
            left, right = (
                (self._x(self.years[0]), self._x(self.years[1] + 1)) if self.years else (0, room.width())
            )
            chosen = QRectF(left - 1, room.top(), right - left + 2, room.height() - 1)
            painter.fillRect(chosen, QColor(colours.selection))
            if self.years:
                painter.setPen(QColor(colours.accent))
                painter.drawRect(chosen)

    def _paint_lane(self, painter: QPainter, at: int) -> None:
        assert self.family
        colours, lane, top, step = look.colours(), self.lanes[at], self._top(at), self._step
        state, metrics = self.family.state, self.fontMetrics()
        groups = state.groups
        if (vouched(state, lane.mentions) == Seen.SINGLY).all():
            look.icon("same", "good").paint(painter, 4, top + step // 2 - 7, 14, 14)
        elif groups.namesakes[lane.group] and not groups.open[lane.group]:
            look.icon("warning", "warning").paint(painter, 4, top + step // 2 - 7, 14, 14)
        room, count = QRect(22, top, self._names_width - 22 - look.SPACING, step), f"{len(lane.mentions):,}"
        width = room.width() - metrics.horizontalAdvance(count) - look.SPACING
        painter.setPen(QColor(colours.muted if groups.open[lane.group] else colours.text))
        painter.drawText(room, _LEFT, metrics.elidedText(lane.name, Qt.TextElideMode.ElideRight, width))
        painter.setPen(QColor(colours.muted))
        painter.drawText(room, _RIGHT, count)

        died = groups.facts.get(lane.group, Facts()).died
        places, rows = np.unique(lane.places, return_counts=True)
        wide = min(max(self._x(1) - self._x(0) - 1, 2), 14)
        for place, height in zip(
            places.tolist(), 3 + (step - 8) * np.sqrt(rows / self._tallest), strict=True
        ):
            bar = QRectF(self._x(place + 0.5) - wide / 2, top + step - 2 - height, wide, height)
            if died is not None and died < place <= self._last:
                painter.setPen(QColor(colours.bad))
                painter.drawRect(bar.adjusted(0, 0, -1, -1))
            else:
                painter.fillRect(bar, QColor(colours.muted if groups.open[lane.group] else colours.accent))
        if died is not None and self._first <= died <= self._last:
            painter.fillRect(round(self._x(died + 1)) - 1, top + 2, 2, step - 4, QColor(colours.text))
            places = np.sort(np.append(places, died))

        # The note stands in the widest stretch that has no bar.
        starts = np.array([self._names_width, *(self._x(place + 1) for place in places)]) + look.SPACING
        ends = np.array([*map(self._x, places), self.viewport().width()]) - look.SPACING
        gap = int((ends - starts).argmax())
        room = QRect(int(starts[gap]), top, int(ends[gap] - starts[gap]), step)
        facts, partners = self._note(at)
        text = metrics.elidedText(
            " · ".join(filter(None, (facts, partners))), Qt.TextElideMode.ElideRight, room.width()
        )
        painter.setPen(QColor(colours.text if facts else colours.muted))
        painter.drawText(room, _LEFT if gap else _RIGHT, text)

    def note(self, state: State, group: int) -> tuple[str, str]:
        """What is stated of a person and which of their spellings are doubtful; and their partners."""
        if state is not self._noted:
            self._noted, self._notes = state, {}
        if group not in self._notes:
            groups, mentions = state.groups, state.groups.mentions_of(group)
            facts = facts_in_words(groups.facts.get(group, Facts()), partial(plain_name, groups))
            if late := int(groups.posthumous[mentions].sum()):
                facts.append(self.tr("{0:,} posthumous").format(late))
            if odd := odd_spellings(state, mentions):
                facts.append(self.tr("also “{0}”").format("”, “".join(odd)))
            self._notes[group] = ", ".join(facts), company(state, mentions)
        return self._notes[group]

    def _note(self, at: int) -> tuple[str, str]:
        assert self.family
        return self.note(self.family.state, self.lanes[at].group)

    def _set_axis(self, family: Family) -> None:
        spans = family.state.groups.spans
        years = family.state.catalogue.mentions.year[np.concatenate(list(family.mentions.values()))]
        dated = years[years != UNKNOWN_YEAR]
        self._first, self._last = 1, 0
        if len(dated):
            careers = np.r_[spans.first[family.groups], spans.last[family.groups], np.median(dated)]
            careers = careers[careers != UNKNOWN_YEAR]
            self._first = int(max(dated.min(), careers.min() - _MARGIN_YEARS)) - 2
            self._last = int(min(dated.max(), careers.max() + _MARGIN_YEARS)) + 2
        room = 1 + (self._last - self._first) // 20
        self._undated = self._last + 2 * room
        self._end = self._undated + room if len(dated) < len(years) else self._last

    def _sweep(self, place: int) -> None:
        years = min(self._anchor, place), max(self._anchor, place)
        if years != self.years:
            self.select(self.current, years)

    def _scroll_to(self, at: int) -> None:
        bar, top = self.verticalScrollBar(), at * self._step
        bar.setValue(min(max(bar.value(), top + self._step - bar.pageStep()), top))

    def _fit(self) -> None:
        self._names_width = min(self.fontMetrics().averageCharWidth() * 40, self.viewport().width() * 2 // 5)
        bar, room = self.verticalScrollBar(), self._room
        bar.setRange(0, max(len(self.lanes) * self._step - room, 0))
        bar.setPageStep(room)
        bar.setSingleStep(self._step)

    @property
    def _line(self) -> int:
        return self.fontMetrics().height() + 9

    @property
    def _step(self) -> int:
        """Few people are given more room each."""
        return min(max(self._room // max(len(self.lanes), 1), self._line), 2 * self._line)

    @property
    def _room(self) -> int:
        """Between the axis and the foot."""
        return self.viewport().height() - (1 + self._editable) * self._line

    def _top(self, at: int) -> int:
        return self._line + at * self._step - self.verticalScrollBar().value()

    def _x(self, year: float) -> float:
        start = self._names_width + 2 * look.MARGIN
        width = max(self.viewport().width() - start - 2 * look.MARGIN, 1)
        return start + (year - self._first) * width / max(self._end + 1 - self._first, 1)

    def _place_at(self, point: QPoint) -> int:
        year = (point.x() - self._x(0)) // (self._x(1) - self._x(0))
        return int(min(max(year, self._first), self._end))

    def _lane_at(self, point: QPoint) -> int | None:
        """The line for a new person comes after the last."""
        if self._editable and self.lanes and point.y() >= self.viewport().height() - self._line:
            return len(self.lanes)
        at = (point.y() - self._top(0)) // self._step
        return at if point.y() >= self._line and at < len(self.lanes) else None
