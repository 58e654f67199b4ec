"""The status bar: the last thing that happened, the running job, and how far the review has got."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QProgressBar, QSizePolicy, QStatusBar, QWidget

from namefold.core.review.listing import Tally
from namefold.core.sheets.sheet import one_line
from namefold.gui.widgets import look
from namefold.gui.widgets.actions import button_for
from namefold.gui.work.document import Document

_STEPS = 1000
_QUIET_MS = 200


class _ElidedLabel(QLabel):
    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, text)


class StatusBar(QStatusBar):
    def __init__(self, document: Document, cancel: QAction) -> None:
        super().__init__(sizeGripEnabled=False)
        self._document = document
        self.message = _ElidedLabel(textFormat=Qt.TextFormat.PlainText)
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.stage = look.plain_label()
        self.bar = self._bar(self.tr("Progress of the running job"), 180)
        self.cancel = button_for(cancel, self.tr("Cancel"))
        self.tally = look.plain_label(role="muted")
        self._reviewed = self._bar(self.tr("Share of rows reviewed"), 80)
        self._job, self._review = (
            self._row(self.stage, self.bar, self.cancel),
            self._row(self.tally, self._reviewed),
        )
        self._job.hide()
        self._review.hide()
        self.setContentsMargins(look.SPACING, 0, look.SPACING, 0)
        self.setFixedHeight(self.cancel.sizeHint().height() + 8)
        self.addWidget(self.message, 1)
        self.addPermanentWidget(self._job)
        self.addPermanentWidget(self._review)
        # A job that ends at once should not make the bar flicker.
        self._delay = QTimer(self, singleShot=True, interval=_QUIET_MS)
        self._delay.timeout.connect(self._job.show)
        document.jobs.busy_changed.connect(self._show_busy)
        document.jobs.progressed.connect(self._show_progress)
        document.told.connect(self.tell)
        document.changed.connect(self._show_tally)

    def tell(self, text: str) -> None:
        self.message.setText(one_line(text, 600))
        self.message.setToolTip(look.plain_tip(text))

    def _bar(self, name: str, width: int) -> QProgressBar:
        bar = QProgressBar(maximum=_STEPS, textVisible=False)
        bar.setAccessibleName(name)
        bar.setFixedWidth(width)
        return bar

    def _row(self, *widgets: QWidget) -> QWidget:
        row = QWidget()
        layout = QHBoxLayout(row)
        layout.setContentsMargins(look.SPACING, 0, 0, 0)
        for widget in widgets:
            layout.addWidget(widget)
        return row

    def _show_busy(self, busy: bool) -> None:
        if busy:
            self._show_progress(self.tr("Working"), 0)
            self._delay.start()
        else:
            self._delay.stop()
            self._job.hide()

    def _show_progress(self, stage: str, done: float) -> None:
        self.stage.setText(f"{stage}…")
        self.bar.setValue(round(done * _STEPS))

    def _show_tally(self) -> None:
        state = self._document.state
        self._review.setVisible(state is not None)
        if state:
            tally = Tally.of(state.groups)
            percent = 100 * tally.rows_done // tally.rows if tally.rows else 100
            text = self.tr("{0:,} of {1:,} groups reviewed · {2}% of their rows")
            self.tally.setText(text.format(tally.groups_done, tally.groups, percent))
            self._reviewed.setValue(percent * _STEPS // 100)
