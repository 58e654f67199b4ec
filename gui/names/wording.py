"""How statuses, counts and years are put, the same in every view of the Names tab."""

from PySide6.QtCore import QObject

from namefold.core.base.arrays import Ints
from namefold.core.dates.years import year_span
from namefold.core.review.groups import Groups, Status
from namefold.core.review.rulings import Seen

STATUS_ICONS = {
    Status.TO_REVIEW: ("waiting", "muted"),
    Status.ALONE: ("blank", "muted"),
    Status.NOT_A_NAME: ("remove", "muted"),
    Status.SAME: ("same", "good"),
    Status.DIFFERENT: ("different", "bad"),
    Status.UNSURE: ("unsure", "warning"),
}


class Wording(QObject):
    def status(self, groups: Groups, group: int, seen: Seen) -> str:
        """`seen` is the least closely that any of the group was looked at."""
        if groups.status[group] == Status.SAME and seen != Seen.SINGLY:
            return self.tr("Accepted in bulk")
        if groups.open[group] and groups.status[group] == Status.ALONE:
            return self.tr("Open")
        return {
            Status.TO_REVIEW: self.tr("To review"),
            Status.UNSURE: self.tr("Unsure"),
            Status.SAME: self.tr("Same"),
            Status.DIFFERENT: self.tr("Different"),
            Status.ALONE: self.tr("No variants"),
            Status.NOT_A_NAME: self.tr("Not a name"),
        }[Status(groups.status[group])]

    def rows(self, count: int) -> str:
        return self.tr("1 row") if count == 1 else self.tr("{0:,} rows").format(count)

    def spellings(self, count: int) -> str:
        return self.tr("1 spelling") if count == 1 else self.tr("{0:,} spellings").format(count)

    def groups(self, count: int) -> str:
        return self.tr("1 group") if count == 1 else self.tr("{0:,} groups").format(count)

    def size(self, groups: Groups, group: int) -> str:
        parts = self.rows(groups.size[group]), year_span(groups.spans.first[group], groups.spans.last[group])
        return ", ".join(filter(None, parts))


def per_cent(chance: float) -> str:
    """Never 100% or 0%, which would read as certain."""
    return "<1%" if chance < 0.005 else ">99%" if chance >= 0.995 else f"{chance:.0%}"


def span_of(years: Ints) -> str:
    return year_span(int(years.min()), int(years.max())) if len(years) else ""
