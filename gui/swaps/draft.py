"""The cost table as the user edits it, until it is applied."""

from collections.abc import Iterable

from PySide6.QtCore import QCoreApplication, QObject, Signal

from namefold.core.base.errors import NamefoldError
from namefold.core.matching.letters.costs import WORD_END, CostTable, checked_cost
from namefold.core.matching.letters.swaps import AnyLetter, Swap, differences, entries, with_entry


def describe(swap: Swap) -> str:
    """A swap as the window names it."""
    if swap is AnyLetter.EXCHANGE:
        return QCoreApplication.translate("Swap", "neighbours change places")
    if swap is AnyLetter.DOUBLED:
        return QCoreApplication.translate("Swap", "a letter is doubled")
    a, b = (run.removesuffix(WORD_END) for run in swap)
    # The mark keeps right-to-left letters from turning the whole line round.
    text = f"\u200e{a}\u200e ↔ {b}" if b else QCoreApplication.translate("Swap", "add or drop {0}").format(a)
    if WORD_END in "".join(swap):
        return QCoreApplication.translate("Swap", "{0} at a word's end").format(text)
    return text


class CostsDraft(QObject):
    """`applied` is the table that the groups come from, and `base` the one that Reset goes back to."""

    changed = Signal()
    refused = Signal(str)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.applied = self.base = CostTable()
        self.replace(self.applied)

    def replace(self, costs: CostTable) -> None:
        self.costs = costs
        self.entries = entries(costs)
        self.unapplied = differences(self.applied, costs)
        self.changed.emit()

    def follow(self, applied: CostTable) -> None:
        """Take up a newly applied table, keeping the edits made while it was being applied."""
        costs = applied
        for swap in self.unapplied:
            costs = with_entry(costs, swap, self.entries.get(swap))
        self.applied = applied
        self.replace(costs)

    def edit(self, typed: Iterable[tuple[Swap, str | float | None]]) -> bool:
        """Make all the edits or, if one is bad, none. A blank makes a cost ordinary."""
        costs = self.costs
        try:
            for swap, cost in typed:
                blank = cost is None or not str(cost).strip()
                costs = with_entry(costs, swap, None if blank else checked_cost(str(cost)))
        except NamefoldError as error:
            self.refused.emit(str(error))
            return False
        self.replace(costs)
        return True

    def reset(self, swaps: Iterable[Swap]) -> None:
        original = entries(self.base)
        self.edit((swap, original.get(swap)) for swap in swaps)
