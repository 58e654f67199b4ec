"""The table of families."""

from collections.abc import Sequence

from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, silent
from namefold.core.review.couples import Couple, Relative, find_couples, has_couples
from namefold.core.review.state import State
from namefold.core.sheets.numbers import with_numbers

_HEADERS = (
    "family", "husband", "husband's group", "wife", "wife's group", "wife's later name", "later name's group",
    "married", "marriage's source", "first year", "last year", "number of children", "children",
    "children's groups",
)  # fmt: skip
_NUMBERS = (_HEADERS[0], *(name for name in _HEADERS if name.endswith(("group", "year", "of children"))))


def couples_of(state: State, progress: Progress) -> list[Couple]:
    if not has_couples(state):
        raise NamefoldError(
            "No row here names a couple. Families need a file with a column for each of a bride and a groom, "
            "or of a father and a mother."
        )
    return find_couples(state, progress)


def family_table(state: State, progress: Progress = silent) -> list[list[str]]:
    """Columns, each beginning with its header. A row is a couple, or a parent named alone."""
    lines = [_line(number, couple) for number, couple in enumerate(couples_of(state, progress), 1)]
    return with_numbers([list(column) for column in zip(_HEADERS, *lines, strict=True)], _NUMBERS)


def children_in_words(children: Sequence[Relative]) -> str:
    return "; ".join(
        f"{child.name} (baptised {child.baptism.date})"
        if child.baptism and child.baptism.date
        else child.name
        for child in children
    )


def _line(number: int, couple: Couple) -> list[str]:
    husband, wife, marriage = couple.husband, couple.wife, couple.marriage
    cells = (
        number,
        *((husband.name, husband.id) if husband else ("", "")),
        *((wife.name, wife.id, wife.later_name, wife.later_id or "") if wife else ("",) * 4),
        *((marriage.date, marriage.source) if marriage else ("", "")),
        *(year or "" for year in couple.years),
        len(couple.children),
        children_in_words(couple.children),
        "; ".join(str(child.id) for child in couple.children),
    )
    return list(map(str, cells))
