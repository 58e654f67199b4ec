"""Finds and describes themes in the background, and records what it finds in the project."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QObject, Signal

from namefold.core.base.progress import Progress, share
from namefold.core.mentions.catalogue import Catalogue
from namefold.core.review.theme_edits import edit_themes
from namefold.core.themes.edits import Edit, found_edit
from namefold.core.themes.result import Themes
from namefold.core.themes.settings import ThemeSettings
from namefold.gui.work.document import Document
from namefold.gui.work.jobs import Jobs

# SciPy is slow to import, so whatever needs it is imported by the job.
if TYPE_CHECKING:
    from namefold.core.themes.points import Points
    from namefold.core.themes.portrait import ThemesPortrait


class ThemeFinder(QObject):
    curves_grew = Signal(np.ndarray, np.ndarray)
    """The values of k, and a row of scores for each sample so far."""
    stopped = Signal(str)
    """Work has ended with nothing to show: with a failure's message, or "" if it was cancelled."""
    portrayed = Signal()

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._describing = Jobs(self)
        self._kept: tuple[object, Points] | None = None
        self._search: object = None
        self._asked: Themes | None = None
        self._portrait: tuple[Themes, ThemesPortrait] | None = None

    @property
    def searching(self) -> bool:
        return self._search is not None

    @property
    def busy(self) -> bool:
        return self.searching or self._describing.busy

    def find(self, columns: Sequence[str], settings: ThemeSettings) -> None:
        assert self._document.state
        catalogue, earlier = self._document.state.catalogue, self._document.state.themes
        own = self._document.settings
        settings = replace(settings, costs=own.costs.to_csv() if own.preset == "early-modern" else "")
        alike = earlier and (earlier.columns, replace(earlier.settings, k=settings.k)) == (columns, settings)
        curves = earlier.curves if earlier and alike else None
        search = self._search = object()
        scores: list[np.ndarray] = []

        def on_curve(ks: np.ndarray, curve: np.ndarray) -> None:
            scores.append(curve)
            if self._search is search:
                self.curves_grew.emit(ks, np.array(scores))

        def work(progress: Progress) -> Edit:
            progress(self.tr("Reading the columns"), 0)
            from namefold.core.themes.themes import themes_of

            points = self._points(catalogue, columns, settings, share(progress, 0, 0.3))
            return found_edit(themes_of(points, columns, settings, share(progress, 0.3, 1), on_curve, curves))

        def finish(outcome: Edit | str) -> None:
            # A search that gave way to a newer one, or whose tab has gone, has nothing to report.
            if self._search is not search or self._document.closed:
                return
            self._search = None
            if isinstance(outcome, str):
                self.stopped.emit(outcome)
            else:
                count = len(outcome["names"])
                text = self.tr("Found 1 theme in {1}") if count == 1 else self.tr("Found {0} themes in {1}")
                label = text.format(count, ", ".join(columns))
                if not self._document.decide(edit_themes(catalogue.row_ids, outcome)):
                    self.stopped.emit("")
                elif earlier:
                    self._document.told.emit(self.tr("{0}. Undo brings back the earlier ones.").format(label))

        self._document.jobs.start(work, finish, finish, replaces="themes")

    def portrait(self, themes: Themes) -> "ThemesPortrait | None":
        """The latest portrait of these themes. If it is out of date, `portrayed` announces a new one."""
        if self._asked is None or self._asked.theme is not themes.theme:
            self._describe(themes)
        if self._portrait is None:
            return None
        drawn, portrait = self._portrait
        return portrait if (drawn.finding, len(drawn.theme)) == (themes.finding, len(themes.theme)) else None

    def _describe(self, themes: Themes) -> None:
        assert self._document.state
        catalogue, self._asked = self._document.state.catalogue, themes

        def work(progress: Progress) -> "ThemesPortrait":
            from namefold.core.themes.portrait import portray

            return portray(
                self._points(catalogue, themes.columns, themes.settings, progress), themes, progress
            )

        def done(portrait: "ThemesPortrait") -> None:
            self._portrait = themes, portrait
            self.portrayed.emit()

        def stopped(message: str) -> None:
            if message:
                self.stopped.emit(message)

        self._describing.start(work, done, stopped)

    def _points(
        self, catalogue: Catalogue, columns: Sequence[str], settings: ThemeSettings, progress: Progress
    ) -> "Points":
        from namefold.core.themes.themes import read_points

        key, kept = (catalogue, columns, replace(settings, k=None, metric="silhouette")), self._kept
        if kept is None or kept[0] != key:
            cells = [catalogue.column(name) for name in columns]
            kept = self._kept = key, read_points(cells, columns, settings, progress)
        return kept[1]
