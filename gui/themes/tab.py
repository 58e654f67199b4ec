"""The Themes tab: sort the rows by a column of text or of numbers."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLabel, QSplitter, QStackedWidget, QVBoxLayout, QWidget

from namefold.core.mentions.catalogue import Catalogue
from namefold.core.themes.result import Themes
from namefold.core.themes.settings import ThemeSettings
from namefold.gui.themes.controls import Controls
from namefold.gui.themes.finder import ThemeFinder
from namefold.gui.themes.map import MOST_DOTS, ThemeMap
from namefold.gui.themes.review import ThemeReview
from namefold.gui.themes.tables import RowTexts
from namefold.gui.widgets import look
from namefold.gui.widgets.curves import CurvePlot
from namefold.gui.work.document import Document


class ThemesTab(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._catalogue: Catalogue | None = None
        self._themes: Themes | None = None
        self._texts: RowTexts | None = None
        self.finder = ThemeFinder(document, self)
        self.controls = Controls()
        self.review = ThemeReview(document)
        self.actions_for_menu = [*self.controls.commands, None, *self.review.commands]
        self.map = ThemeMap()
        self.curves = CurvePlot(self.tr("Scores by number of themes"), self.tr("Number of themes"), "")
        self.problem = look.plain_label(role="error", wrap=True)
        self.warning = look.plain_label(role="notice", wrap=True)
        self.notes = look.plain_label(role="muted", wrap=True)
        self.map_caption = look.plain_label(role="muted", wrap=True)
        self.curve_caption = look.plain_label(role="muted", wrap=True)
        self._pages = QStackedWidget()
        self._lay_out()

        self.controls.find_asked.connect(self._find)
        self.controls.adjusted.connect(self._find_again)
        self.curves.dropped.connect(self._overrule)
        self.finder.curves_grew.connect(self._show_growing_curves)
        self.finder.stopped.connect(self._stopped)
        self.finder.portrayed.connect(self._show_rows)
        self.review.selection_changed.connect(self.map.select)
        self.review.refused.connect(lambda message: _say(self.problem, message))
        self.map.picked.connect(self.review.go_to_row)
        document.changed.connect(self._refresh)

    def plots(self) -> dict[str, QWidget]:
        """The plots that have something on them, by title."""
        self._catch_up()
        plots: dict[str, QWidget] = {}
        if self._themes and self._themes.curves:
            plots[self.tr("Theme curves")] = self.curves
        if self._themes:
            plots[self.tr("Theme map")] = self.map
        return plots

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._catch_up()

    def _lay_out(self) -> None:
        invitation = QWidget()
        column = QVBoxLayout(invitation)
        column.addStretch()
        for text, role in (
            (self.tr("Sort the rows into themes"), "title"),
            (
                self.tr(
                    "Choose a column of titles, subjects, descriptions or numbers, and press Find themes."
                ),
                "",
            ),
            (self.tr("You can then rename and merge the themes, and export them as a new column."), "muted"),
        ):
            label = look.plain_label(text, role, wrap=True)
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
            column.addWidget(label)
        column.addStretch()

        pictures = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        for plot, caption in ((self.map, self.map_caption), (self.curves, self.curve_caption)):
            pane = QWidget()
            column = QVBoxLayout(pane)
            column.setContentsMargins(0, 0, 0, 0)
            column.setSpacing(look.SPACING // 2)
            column.addWidget(plot, 1)
            column.addWidget(caption)
            pictures.addWidget(pane)
        pictures.setSizes([550, 450])
        results = QSplitter(childrenCollapsible=False)
        results.addWidget(self.review)
        results.addWidget(pictures)
        results.setSizes([5600, 4400])
        self._pages.addWidget(invitation)
        self._pages.addWidget(results)

        layout = QVBoxLayout(self)
        layout.setContentsMargins(look.MARGIN, look.MARGIN, look.MARGIN, look.SPACING // 2)
        layout.setSpacing(look.SPACING)
        for widget in (self.controls, self.problem, self.warning, self._pages, self.notes):
            layout.addWidget(widget, int(widget is self._pages))
        for label in (self.problem, self.warning, self.notes):
            label.hide()

    def _refresh(self) -> None:
        if self.isVisible():
            self._catch_up()

    def _catch_up(self) -> None:
        state = self._document.state
        catalogue, themes = (state.catalogue, state.themes) if state else (None, None)
        self.controls.setEnabled(state is not None)
        if catalogue is self._catalogue and themes is self._themes:
            return
        before = self._themes if catalogue is self._catalogue else None
        if catalogue and catalogue is not self._catalogue:
            self.controls.offer(catalogue)
        self._catalogue, self._themes = catalogue, themes
        if not (catalogue and themes):
            self._texts = None
        elif before is None or (before.finding, before.settings) != (themes.finding, themes.settings):
            self._texts = RowTexts(catalogue, themes.columns)
            self.controls.show_choice(themes.columns, themes.settings, len(themes.names))
        self.problem.hide()
        self._show_rows()
        self._show_findings()

    def _show_rows(self) -> None:
        themes = self._themes
        portrait = self.finder.portrait(themes) if themes else None
        self.review.show_themes(themes, portrait, self._texts)
        if themes and portrait and self._texts:
            self.map.show_rows(themes, portrait.places, portrait.axes, self._texts)
            dots = (
                self.tr("A dot is a row")
                if len(themes.theme) <= MOST_DOTS
                else self.tr("The dots are a sample of the rows")
            )
            islands = self.tr("{0}. Each theme is an island, with its typical rows in the middle.")
            plain = self.tr("{0}, placed by the numbers. Crosses have no theme.")
            self.map_caption.setText((islands if portrait.is_text else plain).format(dots))
        else:
            self.map.show_nothing()
            self.map_caption.setText(self.tr("The map is on its way."))

    def _show_findings(self) -> None:
        themes = self._themes
        notes = list(themes.notes if themes else ())
        _say(self.warning, notes.pop(0) if themes and themes.curves and themes.curves.weak else "")
        _say(self.notes, "  ".join(notes))
        if not self.finder.searching:
            self._pages.setCurrentIndex(int(themes is not None))
            self._show_curves()

    def _show_curves(self) -> None:
        themes = self._themes
        if themes is None or themes.curves is None:
            self.curves.set_curves(np.zeros(0), np.zeros((0, 0)))
            self.curves.set_value(None)
            self.curve_caption.setText(
                self.tr("There are no curves, as the number of themes was not searched for.")
            )
            return
        curves = themes.curves
        k = themes.settings.k or curves.chosen
        self._label_curves(themes.settings)
        self.curves.set_curves(curves.k, curves.samples, (min(k, 2), max(k, int(curves.k[-1]))))
        self.curves.set_value(k)
        suggested = self.tr("Higher means themes stand further apart; drag the marker to overrule K = {0}.")
        self.curve_caption.setText(suggested.format(curves.chosen))

    def _show_growing_curves(self, ks: np.ndarray, samples: np.ndarray) -> None:
        if self.finder.searching:
            self._label_curves(self.controls.settings)
            self.curves.set_value(None)
            self.curves.set_curves(ks, samples)
            self.curve_caption.setText(
                self.tr("Each sample of the rows draws one curve. So far: {0}.").format(len(samples))
            )

    def _label_curves(self, settings: ThemeSettings) -> None:
        score = self.controls.score.itemText(self.controls.score.findData(settings.metric))
        label = score if settings.published else self.tr("{0}<br>above chance").format(score)
        self.curves.set_labels(self.tr("Number of themes (K)"), label)

    def _find(self) -> None:
        self.problem.hide()
        self._pages.setCurrentIndex(1)
        if self._themes is None:
            self.curve_caption.setText(self.tr("The curves are on their way."))
            self.map_caption.setText(self.tr("The map is on its way."))
            # Now, since the first painting is slow once it has to share the interpreter with the search.
            self.repaint()
        self.finder.find(self.controls.columns, self.controls.settings)

    def _find_again(self) -> None:
        if self._themes or self.finder.searching:
            self._find()

    def _overrule(self, k: int) -> None:
        themes = self._themes
        if themes and themes.curves and k != (themes.settings.k or themes.curves.chosen):
            self.controls.show_choice(themes.columns, themes.settings, len(themes.names))
            self.controls.overrule(k)

    def _stopped(self, message: str) -> None:
        self._show_findings()
        _say(self.problem, message)


def _say(label: QLabel, text: str) -> None:
    label.setText(text)
    label.setVisible(bool(text))
