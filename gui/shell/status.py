"""The status bar: the last thing that happened, the running job, and how far the review has got."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QSizePolicy, QStatusBar, QWidget

from namefold.core.review.listing import ReviewTally
from namefold.core.review.state import State
from namefold.gui.widgets import look
from namefold.gui.widgets.actions import button_for
from namefold.gui.work.recorder import Change, Recorder

_STEPS = 1000
_QUIET_MS = 200


class StatusBar(QStatusBar):
    def __init__(self, recorder: Recorder, cancel: QAction, show_change: QAction) -> None:
        super().__init__(sizeGripEnabled=False)
        self.message = look.ElidedLabel()
        self.change = look.link(self.tr("See what changed"), show_change.toolTip())
        self.change.hide()
        self.change.clicked.connect(show_change.trigger)
        self.stage = look.plain_label()
        self.bar = self._bar(self.tr("Progress of the running job"), 140)
        self.cancel = button_for(cancel, self.tr("Cancel"))
        self.tally = look.plain_label(role="muted")
        self._reviewed = self._bar(self.tr("Share of rows reviewed"), 80)
        self._said = self._row(self.message, self.change)
        self._said.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._job = self._row(self.stage, self.bar, self.cancel)
        self._review = self._row(self.tally, self._reviewed)
        self._guest: QWidget | None = None
        self._guests_home: QWidget | None = None
        self._state: State | None = None
        self._job.hide()
        self._review.hide()
        self.setContentsMargins(0, 0, look.SPACING, 0)
        self.setFixedHeight(self.cancel.sizeHint().height() + 8)
        self.addWidget(self._said, 1)
        self.addPermanentWidget(self._job)
        self.addPermanentWidget(self._review)
        # A job that ends at once should not make the bar flicker.
        self._delay = QTimer(self, singleShot=True, interval=_QUIET_MS)
        self._delay.timeout.connect(self._job.show)
        recorder.jobs.busy_changed.connect(self._show_busy)
        recorder.jobs.progressed.connect(self._show_progress)
        recorder.told.connect(self.tell)

    def tell(self, text: str) -> None:
        self.message.say(text)
        self.change.hide()

    def offer_change(self, change: Change) -> None:
        """Beside the line that told of it."""
        if change.moved_any:
            self.change.show()

    def host(self, tab: QWidget | None) -> None:
        """Show a tab's own status in place of the tally, for as long as that tab shows."""
        if self._guest is not None:
            self.removeWidget(self._guest)
            self._guest.setParent(self._guests_home)
        self._guest, self._guests_home = getattr(tab, "status_widget", None), tab
        if self._guest is not None:
            self.addPermanentWidget(self._guest)
            self._guest.show()
        self.show_tally(self._state)

    def show_tally(self, state: State | None) -> None:
        self._state = state
        grouped = state and state.has_names and not state.row_links and self._guest is None
        tally = ReviewTally.of(state.groups) if state and grouped else None
        self._review.setVisible(bool(tally and tally.rows))
        if tally and tally.rows:
            percent = 100 * tally.rows_done // tally.rows
            text = self.tr("{0:,} of {1:,} groups reviewed · {2}% of their rows")
            self.tally.setText(text.format(tally.groups_done, tally.groups, percent))
            self._reviewed.setValue(percent * _STEPS // 100)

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
        layout.addStretch()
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
