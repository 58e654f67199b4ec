"""Guessing which columns hold the names, the years and the record."""

import re
import tomllib
from collections.abc import Collection
from functools import cache

from namefold.core.sheets.headings import heading_kinds
from namefold.core.sheets.sheet import Sheet, plain
from namefold.resources import FOLDER

_SAMPLE = 400
_MOST_MIDDLES = 2
_FEWEST_ROWS, _MOST_ROWS = 1.05, 30
_WORD = re.compile(r"[^\W_]+")
_CAMEL_HUMP = re.compile("(?<=[a-z])(?=[A-Z])")
_LIST_MARK = re.compile("[|;]")
_YEAR = re.compile(r"(?<!\d)(?:1\d|20)\d\d(?!\d)")
_EXPORTED = re.compile(r"\((?:standard|group|theme|authority(?: id| status| chance|: .*))\)\s*$")


def guess_name_column(sheet: Sheet, taken: Collection[int] = ()) -> int:
    """The column whose header and cells look most like names; the leftmost of equals."""
    return max(range(len(sheet.columns)), key=lambda at: (at not in taken, round(_name_score(sheet, at), 1)))


def guess_year_column(sheet: Sheet, taken: Collection[int] = ()) -> int | None:
    """The column that most looks like years or dates, if any does."""
    scores = [0 if index in taken else _year_score(sheet, index) for index in range(len(sheet.columns))]
    return scores.index(max(scores)) if max(scores) > 0 else None


def guess_name_parts(sheet: Sheet) -> tuple[int, ...]:
    """The columns of a name that is spread over several, from forename to surname; () if there is none.

    The parts of one name have the rest of their headers in common, as "Wife's surname" and "Wife's forename".
    """
    by_owner: dict[str, dict[str, list[tuple[int, int]]]] = {}
    for column, header in enumerate(sheet.header):
        if (part := name_part(header)) and not is_exported(header) and any(sheet.columns[column]):
            owner, kind, rank = part
            by_owner.setdefault(owner, {}).setdefault(kind, []).append((rank, column))
    for owner in sorted(by_owner, key=bool):
        found = {kind: [column for _, column in sorted(each)] for kind, each in by_owner[owner].items()}
        if "forename" not in found and "surname" not in found:
            continue
        forenames, surnames = (found.get(kind) or found.get("either") for kind in ("forename", "surname"))
        if forenames and surnames and not overlap(sheet, forenames[0], surnames[0]):
            return (forenames[0], *found.get("middle", ())[:_MOST_MIDDLES], surnames[0])
    return ()


def guess_record_column(sheet: Sheet, year_column: int | None) -> int | None:
    """A column headed as a book or a document is, in which a few rows at a time share a value and a year."""
    words = _column_words()
    headers = {thing + number for thing in words["record"] for number in ("", *words["record_number"])}
    for column, cells in enumerate(sheet.columns):
        if "".join(_words(sheet.header[column])) not in headers:
            continue
        filled = [row for row, cell in enumerate(cells) if cell]
        records = len({cells[row] for row in filled})
        if records < 2 or not _FEWEST_ROWS <= len(filled) / records <= _MOST_ROWS:
            continue
        years = cells if year_column is None else sheet.columns[year_column]
        if len({(cells[row], years[row]) for row in filled}) <= _FEWEST_ROWS * records:
            return column
    return None


def is_headed(header: str, kind: str) -> bool:
    """Whether a header has a word from that list of column_words.toml, or is one of its phrases."""
    words = _words(header)
    said = {form for word in ("".join(words), *words) for form in (word, word.removesuffix("s"))}
    return not said.isdisjoint(_column_words()[kind])


def rank_of_header(header: str, kind: str) -> int | None:
    """Where the whole header stands in that list, if it does."""
    phrases, said = _column_words()[kind], "".join(_words(header))
    return phrases.index(said) if said in phrases else None


def is_exported(header: str) -> bool:
    """Whether Namefold's own export added this column."""
    return _EXPORTED.search(header) is not None


@cache
def _column_words() -> dict[str, list[str]]:
    lists = tomllib.loads((FOLDER / "column_words.toml").read_text(encoding="utf-8"))
    return {kind: ["".join(_words(phrase)) for phrase in text.split(",")] for kind, text in lists.items()}


def _words(header: str) -> list[str]:
    return _WORD.findall(plain(_CAMEL_HUMP.sub(" ", header[:100])))


def name_part(header: str) -> tuple[str, str, int] | None:
    """Whose name the header speaks of, which part of it, and that word's place in its list."""
    words = [word for word in _words(header) if word != "s"]
    for length in range(len(words), 0, -1):
        for start in range(len(words) - length + 1):
            said = "".join(words[start : start + length])
            for kind in ("surname", "forename", "middle", "either"):
                listed = _column_words()[kind]
                if known := next((each for each in (said, said.removesuffix("s")) if each in listed), None):
                    return " ".join(words[:start] + words[start + length :]), kind, listed.index(known)
    return None


def overlap(sheet: Sheet, first: int, last: int) -> bool:
    """Whether one of two columns mostly holds the other's word already, and so is a whole name."""
    step = sheet.row_count // _SAMPLE + 1
    pairs = zip(sheet.columns[first][::step], sheet.columns[last][::step], strict=True)
    shared = [not {*_words(a)}.isdisjoint(_words(b)) for a, b in pairs if a and b]
    return 2 * sum(shared) > len(shared)


def _sample(column: list[str]) -> list[str]:
    size = min(len(column), _SAMPLE)
    return [cell for step in range(size) if (cell := column[step * len(column) // size].strip())]


def _name_score(sheet: Sheet, index: int) -> float:
    cells = _sample(sheet.columns[index])
    if not cells:
        return -1
    filled = len(cells) / min(sheet.row_count, _SAMPLE)
    # A list of names is judged by its first.
    cells = [_LIST_MARK.split(cell, maxsplit=1)[0] for cell in cells]
    wordy = sum(len(cell) <= 80 and sum(map(str.isalpha, cell)) * 2 > len(cell) for cell in cells) / len(
        cells
    )
    varied = min(1, 3 * len(set(cells)) / len(cells))
    short = sum(2 <= len(cell.split()) <= 5 for cell in cells) / len(cells)
    kinds = heading_kinds(sheet.header[index])
    worded = 3 if "name" in kinds else 1 if "place" in kinds else -0.5 if kinds else 0
    score = wordy * (1 + varied + short / 2 + worded) * (1 + filled) / 2
    return score / 10 if is_exported(sheet.header[index]) else score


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
    return bare if bare >= 0.9 and not kinds and not is_exported(sheet.header[index]) else 0
