"""What the evidence says of the current group, beside what each column turned out to be worth."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from namefold.core.network.links import partners_of
from namefold.core.review.close_up import CloseUp
from namefold.core.sheets.sheet import one_line
from namefold.gui.names.wording import span_of
from namefold.gui.widgets import look

_MOST_VALUES = 4


class EvidenceView(QScrollArea):
    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName(self.tr("Evidence"))
        self.setStyleSheet("QScrollArea { border: 1px solid palette(mid); background: palette(base); }")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.lines: list[tuple[str, str]] = []

    def show_group(self, close_up: CloseUp) -> None:
        values, worth = self._values(close_up), close_up.state.results.worth
        self.lines = [
            (f"{name}: {values[name]}" if values.get(name) else name, sentence)
            for name, sentence in worth.items()
        ]
        advice = self.tr(
            "Only names and years are weighed. A place, a birth year or a partner helps to tell "
            "namesakes apart: choose such columns as evidence when you open a file."
        )
        body = QWidget()
        layout = QVBoxLayout(body)
        layout.setContentsMargins(8, 6, 8, 6)
        layout.setSpacing(0)
        for said, sentence in self.lines or [(self.tr("No evidence columns"), advice)]:
            for label in (look.plain_label(said, wrap=True), look.plain_label(sentence, "muted", wrap=True)):
                policy = label.sizePolicy()
                policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
                label.setSizePolicy(policy)
                layout.addWidget(label)
            layout.addSpacing(look.SPACING)
        layout.addStretch()
        self.setWidget(body)
        body.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)

    def _values(self, close_up: CloseUp) -> dict[str, str]:
        """The group's commonest values, under the names that `worth` gives the columns."""
        state, mentions = close_up.state, close_up.mentions
        found = {"Year": span_of(close_up.years(mentions))}
        if not close_up.linked:
            return found
        partners, shared = partners_of(state, mentions)
        found["Partners"] = _listed(list(map(state.groups.name, partners[:_MOST_VALUES].tolist())), shared)
        for column in state.catalogue.evidence.columns:
            value = column.value[mentions]
            held, counts = np.unique(value[value > 0], return_counts=True)
            order = np.argsort(-counts, kind="stable")
            found[column.name] = _listed(
                [column.values[at] for at in held[order[:_MOST_VALUES]]], counts[order]
            )
        return found


def _listed(texts: list[str], counts: np.ndarray) -> str:
    shown = [f"{one_line(text, 50)} ({count:,})" for text, count in zip(texts, counts.tolist(), strict=False)]
    return " · ".join(shown + ["…"] * (len(counts) > len(texts)))
