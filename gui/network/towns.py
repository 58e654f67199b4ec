"""The choice of a town, for the network and the register."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox

from namefold.core.mentions.catalogue import Catalogue
from namefold.core.review.towns import towns_of
from namefold.core.sheets.sheet import one_line
from namefold.gui.work.jobs import Jobs

_LETTERS = 10


class TownBox(QComboBox):
    offered = Signal(bool)
    """The towns have been read. It says whether there is any choice."""

    def __init__(self, town: str | None = None) -> None:
        super().__init__()
        self.jobs = Jobs(self)
        self.setAccessibleName(self.tr("Town"))
        self.setToolTip(self.tr("Count only the imprints of one town. The commonest come first"))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(_LETTERS)
        self._fill([], town)

    @property
    def town(self) -> str | None:
        return str(self.currentData()) if self.currentIndex() else None

    def offer(self, catalogue: Catalogue) -> None:
        self.jobs.start(lambda _: towns_of(catalogue).names[1:], lambda names: self._fill(names, self.town))

    def _fill(self, names: list[str], chosen: str | None) -> None:
        with QSignalBlocker(self):
            self.clear()
            self.addItem(self.tr("All towns"))
            for name in dict.fromkeys(filter(None, (*names, chosen))):
                self.addItem(one_line(name, 40), name)
                if name == chosen:
                    self.setCurrentIndex(self.count() - 1)
        self.offered.emit(len(names) > 1 or chosen is not None)
