"""Guessing which columns hold the names and the years."""

import re

from namefold.core.sheets.headings import heading_kinds
from namefold.core.sheets.sheet import Sheet

_SAMPLE = 400
_YEAR = re.compile(r"(?<!\d)(?:1\d|20)\d\d(?!\d)")
_EXPORTED = re.compile(r"\((?:standard|group|theme|authority id)\)\s*$")


def guess_name_column(sheet: Sheet) -> int:
    """The column whose header and cells look most like names; the leftmost of equals."""
    return max(range(len(sheet.columns)), key=lambda index: round(_name_score(sheet, index), 1))


def guess_year_column(sheet: Sheet) -> int | None:
    """The column that most looks like years or dates, if any does."""
    scores = [_year_score(sheet, index) for index in range(len(sheet.columns))]
    return scores.index(max(scores)) if max(scores) > 0 else None


def guess_split(sheet: Sheet, column: int) -> str:
    """What seems to separate several names in the cells of a column; "" if each holds one."""
    cells = _sample(sheet.columns[column])
    for mark in "|;":
        several = sum(mark in cell.strip(mark) and not re.search(r"&#?\w+;", cell) for cell in cells)
        if several > 1 and several * 10 >= len(cells):
            return mark
    return ""


def _sample(column: list[str]) -> list[str]:
    size = min(len(column), _SAMPLE)
    return [cell for step in range(size) if (cell := column[step * len(column) // size].strip())]


def _name_score(sheet: Sheet, index: int) -> float:
    cells = _sample(sheet.columns[index])
    if not cells:
        return -1
    wordy = sum(len(cell) <= 80 and sum(map(str.isalpha, cell)) * 2 > len(cell) for cell in cells) / len(
        cells
    )
    varied = min(1, 3 * len(set(cells)) / len(cells))
    short = sum(2 <= len(cell.split()) <= 5 for cell in cells) / len(cells)
    kinds = heading_kinds(sheet.header[index])
    worded = 3 if "name" in kinds else 1 if "place" in kinds else -0.5 if kinds else 0
    filled = len(cells) / min(sheet.row_count, _SAMPLE)
    score = wordy * (1 + varied + short / 2 + worded) * (1 + filled) / 2
    return score / 10 if _EXPORTED.search(sheet.header[index]) else score


def _year_score(sheet: Sheet, index: int) -> float:
    cells = _sample(sheet.columns[index])
    kinds = heading_kinds(sheet.header[index])
    if "year" in kinds:
        dated = sum(len(cell) <= 30 and sum(map(str.isdigit, cell)) >= 3 for cell in cells) / max(
            len(cells), 1
        )
        return 1 + dated if dated >= 0.3 else 0
    # Running numbers pass through the years too, so a column that is called something else does not count.
    bare = sum(len(cell) <= 12 and _YEAR.search(cell) is not None for cell in cells) / max(len(cells), 1)
    return bare if bare >= 0.9 and not kinds and not _EXPORTED.search(sheet.header[index]) else 0
