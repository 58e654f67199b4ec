"""What the columns of an authority list hold, and the guess at that."""

import re
from collections.abc import Iterator

from namefold.core.base.errors import NamefoldError
from namefold.core.mentions.evidence_kinds import guess_kind, unheaded_life
from namefold.core.mentions.header_words import header_kinds, header_words
from namefold.core.sheets.columns import guess_name_parts, is_headed, rank_of_header
from namefold.core.sheets.sheet import Sheet

Meanings = tuple[tuple[int, str], ...]

PREFERRED = re.compile(r"p|1|x|y|yes|true|ja|oui|pref.*|primary|authori[sz]ed.*|main", re.I)
_SAMPLE = 2000
_ADDRESS = re.compile(r"<?\w+://\S+|urn:\S+|wd:Q\d+")
_CODE = re.compile(r"\S*\d\S*|[a-z]{1,3} +\d+")
_DATES = re.compile(r"\W*(?:[a-z]{1,13}\.? ?){1,2}\d{3,4}\D*|\D{0,15}\d{3,4}\D{0,4}[-–—].*|\W*[-–—] ?\d{3,4}")
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d.*")
_YEAR = re.compile(r".*\d{3}.*")
_FEW_VALUES = 6
_ROWS_AN_ID = 50
"""No list has more variants an entry than this on average, so a column with fewer values is no id."""


def guess_columns(sheet: Sheet) -> tuple[int, int | None, Meanings]:
    """The column of names, that of ids, and what the others mean."""
    cells = [_sample(column) for column in sheet.columns]
    id_column = _id_column(sheet, cells)
    name_column = _name_column(sheet, cells, id_column)
    return name_column, id_column, guess_meanings(sheet, name_column, id_column)


def guess_meanings(sheet: Sheet, name_column: int, id_column: int | None) -> Meanings:
    found = {}
    for column, header in enumerate(sheet.header):
        cells = _sample(sheet.columns[column])
        if column not in (name_column, id_column) and cells and (meaning := _meaning(header, cells)):
            found[column] = meaning
    if (parts := guess_name_parts(sheet)) and parts[-1] == name_column:
        found |= dict.fromkeys(parts[:-1], "forename")
    if not {"birth", "death"} & {*found.values()}:
        found |= dict(zip(unheaded_life(sheet), ("birth", "death"), strict=False))
    return tuple(sorted(found.items()))


def _sample(column: list[str]) -> list[str]:
    return [cell for each in column[:: len(column) // _SAMPLE + 1] if (cell := each.strip())]


def _mostly(pattern: re.Pattern[str], cells: list[str]) -> bool:
    return 2 * sum(pattern.fullmatch(cell[:200]) is not None for cell in cells) > len(cells)


def _id_column(sheet: Sheet, cells: list[list[str]]) -> int | None:
    def merits() -> Iterator[tuple[int, int]]:
        for column, (header, sample) in enumerate(zip(sheet.header, cells, strict=True)):
            kinds, rank = header_kinds(header), rank_of_header(header, "id")
            if rank == 0:
                yield 0, column
            varied = _ROWS_AN_ID * len(set(sample)) >= len(sample)
            filled = 2 * len(sample) >= min(sheet.row_count, _SAMPLE / 2)
            if not (varied and filled) or kinds & {"within", "place"}:
                continue
            headed = is_headed(header, "id") or "identifier" in kinds
            if _mostly(_ADDRESS, sample) or (headed and _mostly(_CODE, sample)):
                yield 1, column
            elif rank is not None and not any(" " in cell for cell in sample) and len(cells) > 1:
                yield 2, column

    return min(merits(), default=(0, None))[1]


def _name_column(sheet: Sheet, cells: list[list[str]], id_column: int | None) -> int:
    usable = [column for column, sample in enumerate(cells) if sample and column != id_column]
    if not usable and not (usable := [column for column, sample in enumerate(cells) if sample]):
        raise NamefoldError(f"{sheet.source.name} has no column of names. Head one of its columns “name”.")
    parts = guess_name_parts(sheet)

    def rank(column: int) -> tuple[int, int]:
        header, sample = sheet.header[column], cells[column]
        listed = rank_of_header(header, "heading")
        if listed != 0 and (_mostly(_ADDRESS, sample) or _mostly(_CODE, sample)):
            return 5, column
        if listed is not None and column not in parts[:-1] and "text" not in header_kinds(header):
            return 0, listed
        if parts and column == parts[-1] and not header_kinds(header) & {"kin", "bystander"}:
            return 1, column
        if is_headed(header, "variants"):
            return 4, column
        # The first column, unless its header says that it holds something else.
        other = header_kinds(header) & {"within", "sex", "birth", "death", "life", "date", "category"}
        return 3 if other else 2, column

    return min(usable, key=rank)


def _meaning(header: str, cells: list[str]) -> str:
    said = header_kinds(header)
    if is_headed(header, "preferred") and len(set(cells)) <= _FEW_VALUES:
        return "preferred" if any(map(PREFERRED.fullmatch, cells)) else ""
    if is_headed(header, "population"):
        return "population"
    kind = guess_kind(header, cells)
    if _mostly(_ADDRESS, cells):
        return "identifier" if kind == "identifier" else ""
    if "custody" in said or ("other" in header_words(header) and "within" in said):
        return ""
    if kind in ("birth", "death"):
        return "life" if {"birth", "death"} <= said else kind
    if "active" in said and _mostly(_YEAR, cells):
        return "active"
    if kind == "life" or ("date" in said and _mostly(_DATES, cells) and not _mostly(_ISO_DAY, cells)):
        return "life"
    if not said & {"birth", "death"} and ("within" in said or is_headed(header, "region")):
        return "within"
    if (is_headed(header, "variants") or _names_again(header)) and not _mostly(_CODE, cells):
        return "variants"
    if kind in ("sex", "identifier", "place"):
        return kind
    return "category" if "category" in said else ""


def _names_again(header: str) -> bool:
    """Such as “names”, “name (de)” and “label_fr”, but not “father’s name”."""
    words = header_words(header)
    return bool(words) and words[0] in ("name", "names", "label", "labels") and len("".join(words[1:])) <= 3
