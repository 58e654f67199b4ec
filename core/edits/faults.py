"""What needs cleaning: each column's faults, each with the edit that would mend it."""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from weakref import WeakKeyDictionary

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from namefold.core.base.progress import Progress, one_step, silent, still_working
from namefold.core.edits.column import Column, each_of
from namefold.core.edits.date_columns import date_outputs, unread_in
from namefold.core.edits.dating import holds_dates
from namefold.core.edits.rows import duplicates
from namefold.core.edits.table import Table
from namefold.core.edits.tidying import TIDYING, trimmed, without_accents
from namefold.resources import FOLDER

CAPITALS, VARIANTS, PLACEHOLDERS = "capitals", "variants", "placeholders"
DATES, UNREAD_DATES, DUPLICATES = "dates", "unread dates", "remove duplicates"

# Where a value is seldom used twice the column holds titles or notes, in which small differences are meant.
_USES_OF_A_CATEGORY = 2
_MOST_CATEGORIES = 50_000
_MOST_COMPARED = 3_000
_SHORTEST_MISSPELT = 6
_LONGEST_ACRONYM = 6
_RARER_THAN_ITS_MODEL = 5
# Marks between digits, brackets and question marks all mean something, so they are not among these.
_IDLE_MARKS = re.compile(r"(?<!\d)[\s.,;:'’-]+(?!\d)|(?<=\d)[.,;:]$")
_STANDARD_DATE = re.compile(r"\d{4}(?:-\d\d-\d\d(?:[ T][\d:.]+)?)?")
_DIGITS = re.compile(r"\d+|\b[ivxlc]+\b")


@dataclass(frozen=True)
class Renaming:
    """Only what is `sure` comes ticked."""

    value: str
    to: str
    count: int
    sure: bool


@dataclass(frozen=True)
class Fault:
    """`kind` is the `do` of its remedy, or one of the names above. `count` is of cells, or of rows."""

    kind: str
    column: int | None
    count: int
    example: str = ""
    renamings: tuple[Renaming, ...] = ()
    separator: str = ""


_found: WeakKeyDictionary[Column, list[Fault]] = WeakKeyDictionary()


def find_faults(
    table: Table, names: frozenset[int] = frozenset(), progress: Progress = silent
) -> list[Fault]:
    """The spellings of `names`, the columns that fields clean, are left to their groups."""
    faults, outputs, outline = [], date_outputs(table), table.source.outline
    for done, each in enumerate(table.columns):
        if each.id in outputs or (outline and each.header not in outline.editable):
            continue
        with one_step(progress, "Looking for what needs cleaning", done / len(table.columns)):
            if each.column not in _found:
                _found[each.column] = list(_in_text(each.column))
            for fault in (*_found[each.column], *_in_dates(table, each.id)):
                if each.id not in names or fault.kind not in (CAPITALS, VARIANTS):
                    faults.append(replace(fault, column=each.id))
    if outline:  # A MARC, GEDCOM or EAD file can neither gain a column nor lose a row.
        return [fault for fault in faults if fault.kind != DATES]
    with one_step(progress, "Looking for what needs cleaning", 1):
        count = int(duplicates(table).sum())
    return [Fault(DUPLICATES, None, count), *faults] if count else faults


def settled(renamings: dict[str, str]) -> dict[str, str]:
    """If a becomes b and b becomes c, then a becomes c."""

    def last(value: str) -> str:
        seen = {value}
        while renamings.get(value, value) not in seen:
            seen.add(value := renamings[value])
        return value

    return {value: last(value) for value in renamings}


def _in_text(column: Column) -> Iterator[Fault]:
    for kind, tidy in TIDYING.items():
        # In "2.0" beside "2.5" the nought tells how finely it was measured.
        if kind == "whole numbers" and not (column.numeric and np.nansum(column.numbers % 1) == 0):
            continue
        changed = np.flatnonzero(each_of(column.values, tidy) != column.values)
        if len(changed):
            yield Fault(kind, None, int(column.counts[changed].sum()), column.values[changed[0]])
    parts = column.parts(column.separator)
    counts = np.bincount(parts.part, column.counts[parts.whole]).astype(np.int64)
    found = {PLACEHOLDERS: list(_placeholders(parts.values, counts))}
    filled = counts[parts.values != ""]
    recurring = len(filled) <= _MOST_CATEGORIES and filled.sum() >= _USES_OF_A_CATEGORY * len(filled)
    if (recurring or len(filled) < 50) and not column.numeric and not holds_dates(column):
        uses: Counter[str] = Counter()
        for value, count in zip(parts.values.tolist(), counts.tolist(), strict=True):
            if value.strip() and value == trimmed(value):
                uses[value] += count
        found[CAPITALS] = list(_alike(uses, str.casefold))
        for each in found[CAPITALS]:
            uses[each.to] += uses.pop(each.value)
        found[VARIANTS] = list(_alike(uses, _bare))
        for each in found[VARIANTS]:
            uses[each.to] += uses.pop(each.value)
        found[VARIANTS] += _misspelt(uses)
    for kind, renamings in found.items():
        if renamings:
            renamings.sort(key=lambda each: (not each.sure, -each.count, each.value))
            total = sum(each.count for each in renamings)
            yield Fault(kind, None, total, renamings[0].value, tuple(renamings), column.separator)


def _in_dates(table: Table, column_id: int) -> Iterator[Fault]:
    column = table[column_id]
    unread = unread_in(table, column_id)
    if unread is not None and len(unread):
        yield Fault(UNREAD_DATES, None, len(unread), column.array[unread[0]])
    elif unread is None and holds_dates(column):
        loose = np.flatnonzero(~each_of(column.values, _STANDARD_DATE.fullmatch).astype(bool) & ~column.blank)
        if len(loose):
            yield Fault(DATES, None, int(column.counts[loose].sum()), column.values[loose[0]])


@cache
def _placeholder_words() -> dict[str, bool]:
    words = tomllib.loads((FOLDER / "placeholders.toml").read_text(encoding="utf-8"))
    return dict.fromkeys(words["doubtful"], False) | dict.fromkeys(words["empty"], True)


def _placeholders(values: np.ndarray, counts: np.ndarray) -> Iterator[Renaming]:
    words = _placeholder_words()
    for at in np.flatnonzero(each_of(values, lambda text: text.strip().lower() in words).astype(bool)):
        text = values[at].strip()
        # Nan and Null are names.
        yield Renaming(values[at], "", int(counts[at]), words[text.lower()] and text not in ("Nan", "Null"))


def _bare(text: str) -> str:
    return _IDLE_MARKS.sub(" ", without_accents(text).replace("&", " and ")).strip() or text


def _alike(uses: Counter[str], key: Callable[[str], str]) -> Iterator[Renaming]:
    """Each value becomes the commonest of those with its key; or one that has kept its accents and case."""

    phrases = [value for value in uses if " " in value]
    titled = 2 * sum(map(str.istitle, phrases)) >= len(phrases)

    def merit(value: str) -> tuple[object, ...]:
        shouted = value.isupper() and len(value) > _LONGEST_ACRONYM
        return (
            not shouted,
            bool(_letters(value)),
            uses[value],
            value == (value.title() if titled else value.capitalize()),
            value,
        )

    kin = defaultdict(list)
    for value in uses:
        kin[key(value)].append(value)
    for values in (each for each in kin.values() if len(each) > 1):
        best = max(values, key=merit)
        for value in (each for each in values if each != best):
            # In a short code, case may be the meaning; "côte" is not "côté"; and a list is no phrase.
            code = sum(map(str.isalpha, value)) < 3
            loses = any(value.count(mark) > best.count(mark) for mark in ",;\n")
            yield Renaming(
                value, best, uses[value], not code and not loses and _letters(value) == _letters(best)
            )


def _letters(text: str) -> str:
    return "".join(letter for letter in text.casefold() if not letter.isascii() and letter.isalpha())


def _misspelt(uses: Counter[str]) -> Iterator[Renaming]:
    """Rare values that are one slip from a common one. So are Gambia and Zambia, so none is sure."""
    still_working()
    values = [value for value, _ in uses.most_common(_MOST_COMPARED) if len(value) >= _SHORTEST_MISSPELT]
    common = [value for value in values if uses[value] >= _RARER_THAN_ITS_MODEL]
    if not common:
        return
    slips = process.cdist(values, common, scorer=OSA.distance, processor=_bare, score_cutoff=1, dtype=np.int8)
    for at in np.flatnonzero((slips == 1).any(axis=1)).tolist():
        value, model = values[at], common[int((slips[at] == 1).argmax())]
        numbered_alike = _DIGITS.findall(value.lower()) == _DIGITS.findall(model.lower())
        marked_alike = set(value) & set("?[(") == set(model) & set("?[(")
        if uses[model] >= _RARER_THAN_ITS_MODEL * uses[value] and numbered_alike and marked_alike:
            yield Renaming(value, model, uses[value], False)
