"""Guessing what a column holds from its own header and cells."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from itertools import permutations

import numpy as np

from namefold.core.dates.years import lacks_century, read_years
from namefold.core.mentions.header_words import header_kinds
from namefold.core.mentions.values import OLDEST, is_placeholder, life_dates, sex_of, years_of_age
from namefold.core.names.folding import fold
from namefold.core.names.forenames import load_forenames
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.sheets.sheet import Sheet

DATED_KINDS = ("birth", "death", "date")

_SAMPLE = 300
_MOST_COLUMNS = 60
_FEWEST_LIVES = 10
_INVERTED_NAME = re.compile(r"[^\W\d_][^\d,]{1,25}, [^\W\d_].{0,50}")
_WHOLE_DATE = re.compile(r"\d{1,4}\W{1,2}\w{1,9}\W{1,2}\d{1,4}(?:[ T][\d:.]+Z?)?|\w{3,9}\.? \d\d?, \d{4}")
_YEAR = re.compile(r"\D{0,6}(1[0-9]|20)\d\d(?:\.0|\D{0,3})")
_REGISTERED = re.compile(
    r"(?:\d{4}[- ]){3}\d{3}[\dX]|Q\d+|.*(?:orcid\.org|viaf\.org|isni\.org|/gnd/|/ulan/|/authorities/names/).+"
)
_SEVERAL = re.compile("[;|]")


def guess_kind(header: str, cells: Sequence[str]) -> str:
    """One of MEANINGS. The order of the cells does not matter."""
    sample, said = sample_of(cells), header_kinds(header)

    def share(test: Callable[[str], object]) -> float:
        return sum(bool(test(cell)) for cell in sample) / max(len(sample), 1)

    if "identifier" in said or {"number", "someone"} <= said:
        return "identifier"
    sexes = {sex_of(cell) for cell in sample} - {""}
    if sexes and ("sex" in said or (len(sexes) == 2 and not said and _mostly_sexes(cells))):
        return "sex"
    if "age" in said and share(lambda cell: years_of_age(cell) is not None) >= 0.5:
        return "age"
    if share(lambda cell: all(life_dates(cell))) >= 0.3 and _may_be_lives(said, sample):
        return "life"
    if not said & {"place", "within", "text"} and _are_dates(sample, bool(said & {*DATED_KINDS, "baptism"})):
        if "birth" in said or "baptism" in said:
            return "birth"
        return "death" if "death" in said else "date"
    if said & {"place", "within"} or (said & {"birth", "death", "baptism"} and share(_has_digit) < 0.2):
        return "place"
    for kind in ("category", "role", "sex", "text", "person"):
        if kind in said:
            return kind if kind in ("text", "person") else "category"
    if "number" not in said and share(_REGISTERED.fullmatch) >= 0.9:
        return "identifier"
    if share(_is_personal_name) > 0.5:
        return "person"
    return "text" if share(lambda cell: len(cell.split()) > 4) > 0.5 else "category"


def unheaded_life(sheet: Sheet) -> tuple[int, ...]:
    """Two columns of dates that lie a lifetime apart, though their headers do not say so."""
    step, years = sheet.row_count // _SAMPLE + 1, {}
    for column, header in enumerate(sheet.header[:_MOST_COLUMNS]):
        cells = sheet.columns[column][::step]
        if not header_kinds(header) & {"object", "custody", "active"} and guess_kind(header, cells) == "date":
            years[column] = read_years(cells)[0]
    for (first, born), (last, died) in permutations(years.items(), 2):
        spans = (died - born)[(born != UNKNOWN_YEAR) & (died != UNKNOWN_YEAR)]
        # The last of them changes from row to row, as the year of a census does not.
        varied = len(spans) >= _FEWEST_LIVES and len(set(died.tolist())) >= _FEWEST_LIVES
        if varied and 55 <= np.median(spans) <= 90 and np.mean((spans >= 0) & (spans <= OLDEST)) > 0.95:
            return first, last
    return ()


def sample_of(cells: Sequence[str]) -> list[str]:
    """Some of the distinct cells that say something."""
    values = sorted(set(cells))
    some = (value.strip()[:200] for value in values[:: len(values) // _SAMPLE + 1])
    return [cell for cell in some if not is_placeholder(cell)]


def _mostly_sexes(cells: Sequence[str]) -> bool:
    counts = Counter(cell for cell in cells if cell)
    return sum(count for cell, count in counts.most_common(10) if sex_of(cell)) >= 0.9 * counts.total()


def _has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))


def _are_dates(sample: list[str], headed_so: bool) -> bool:
    """Running numbers pass through the years too, but do not stay among them."""
    if not sample:
        return False
    if headed_so:
        read = read_years(sample)[0] != UNKNOWN_YEAR
        return bool(np.mean(read | np.array([lacks_century(cell) for cell in sample])) >= 0.6)
    return sum(bool(_YEAR.fullmatch(cell) or _WHOLE_DATE.fullmatch(cell)) for cell in sample) >= 0.9 * len(
        sample
    )


def _may_be_lives(said: set[str], sample: list[str]) -> bool:
    """Not the dates in other people's headings, nor the spans of objects, which are mostly short or round."""
    if "life" in said:
        return True
    if said & {"object", "active", "text"} or 2 * sum(map(_is_personal_name, sample)) > len(sample):
        return False
    spans = [(int(born), int(died)) for born, died in map(life_dates, sample) if born and died]
    lifelike = sum(died - born >= 35 and (born % 5 or died % 5) > 0 for born, died in spans)
    return lifelike >= 0.7 * len(spans)


def _is_personal_name(cell: str) -> bool:
    first = _SEVERAL.split(cell, maxsplit=1)[0].strip()
    if not first[:1].isupper():
        return False
    given = first.split(",")[1] if _INVERTED_NAME.fullmatch(first) else first
    words = given.split()
    return 0 < len(words) <= 4 and is_forename(words[0])


def is_forename(word: str) -> bool:
    """Or an initial."""
    return fold(word).strip(".") in _forenames() or word[1:] == "."


@cache
def _forenames() -> frozenset[str]:
    return frozenset(load_forenames("people"))
