"""The dates that catalogues give with a person's name: "1601-1660", "d. 1649", "fl. 17th cent.".

`core/dates` reads a cell as one span. A life is two dates, each with its own alternatives and perhaps in two
eras ("1746 or 7-1823 or 4"), and stands among the words of a name. So only the calendars are shared.
"""

from typing import NamedTuple

from namefold.core.dates.calendars import from_hijri
from namefold.core.dates.reading import LAST_YEAR
from namefold.core.names.packs import DATE_LISTS
from namefold.core.names.punctuation import BREAKS
from namefold.core.names.tuning import SHORTEST_LIFE
from namefold.core.names.words import Words

_HIJRI_TODAY = 1450


class LifeDates(NamedTuple):
    born: int = 0
    died: int = 0
    active: int = 0


class DateReader:
    def __init__(self, words: Words) -> None:
        self._kind = {word: name for name in reversed(DATE_LISTS) for word in words.singles(name)}
        self._century = words.singles("century")

    def take(self, typed: list[str]) -> tuple[list[str], LifeDates]:
        """The words without their dates, and the dates. A lone number is left: it may be no year."""
        dates: dict[str, int] = {}
        rest: list[str] = []
        at = 0
        while at < len(typed):
            if not typed[at][0].isdigit():
                rest.append(typed[at])
                at += 1
                continue
            end = self._end(typed, at)
            start = self._start(rest, is_range=any(word[-1] == "-" for word in typed[at:end]))
            stretch = rest[start:] + typed[at:end]
            found, is_hijri = self._read(stretch)
            if found and len(stretch) + (stretch[0][-1] == "-") > 1:
                del rest[start:]
            else:
                rest += typed[at:end]
            if not is_hijri and _is_arabic(typed[0]) and max(found.values(), default=0) < _HIJRI_TODAY:
                found = {}  # They may be of either era.
            dates = found | dates if is_hijri else dates | found
            at = end
        return rest, LifeDates(**dates)

    def _start(self, before: list[str], is_range: bool) -> int:
        start = len(before)
        while start > 1 and (before[start - 1] == "-" or before[start - 1].rstrip(".-") in self._kind):
            start -= 1
        if start and before[start - 1] not in BREAKS:
            # In "Smith, John C. 1820-1890" the letter is an initial.
            while start < len(before) and len(word := before[start].rstrip(".")) == 1 and word.isascii():
                if word == "-" or (not is_range and self._kind[word] in ("born", "died")):
                    break
                start += 1
        return start

    def _end(self, typed: list[str], start: int) -> int:
        end = at = start + 1
        while at < len(typed):
            word = typed[at].rstrip(".-")
            if word and not word.isdigit() and word not in self._kind:
                return end
            at += 1
            if not word or word.isdigit() or word in self._century or self._kind[word] == "hijri":
                end = at
            if at == len(typed) or typed[at] in BREAKS:
                return at
        return end

    def _read(self, stretch: list[str]) -> tuple[dict[str, int], bool]:
        """The years in one stretch, and whether they were reckoned from the Hijra."""
        bare = [word.rstrip(".-") for word in stretch]
        kinds = [self._kind.get(word) for word in bare]
        numbers = [int(word) for word in bare if word.isdecimal() and len(word) < 5]
        is_hijri = "hijri" in kinds
        if numbers and max(numbers) <= 21 and not self._century.isdisjoint(bare):
            middle = numbers[0] * 100 - 50
            return {"active": from_hijri(middle) if is_hijri else middle}, is_hijri
        years: dict[str, int] = {}
        kind, dashed = "", False
        for word, typed, says in zip(bare, stretch, kinds, strict=True):
            if says in ("born", "died", "active") and (says == "died" or not years):
                kind = says
            elif word.isdecimal() and 2 <= len(word) <= 4:
                _note(years, kind, dashed, int(word))
            dashed |= typed[-1] == "-" and (not word or word.isdigit() or bool(years))
        if "first" in years:
            year = years.pop("first")
            if dashed or "died" in years:
                years["born"] = year
            elif year >= 1000 or len(stretch) > 1:
                years["active"] = year
        if years.get("born", 0) > years.get("died", LAST_YEAR) + SHORTEST_LIFE and years["born"] < 1000:
            return {name: -year for name, year in years.items()}, False
        is_hijri &= from_hijri(max(numbers, default=0)) < LAST_YEAR and not _both_eras(numbers)
        return {name: from_hijri(year) if is_hijri else year for name, year in years.items()}, is_hijri


def _note(years: dict[str, int], kind: str, dashed: bool, year: int) -> None:
    """Add a year to those of a stretch. Alternatives, as in "1140 or 41", add nothing."""
    start = years.get("first") or years.get("born")
    if year < 100:
        year = start // 100 * 100 + year if start and dashed else 0
    if not 0 < year <= LAST_YEAR:
        return
    for name, earlier in years.items():
        if abs(from_hijri(earlier) - year) <= 2:
            years[name] = year
            return
    if kind == "died" and dashed and year - years.get("died", year) > 2 * SHORTEST_LIFE:
        years["born"], years["died"] = years["died"], year  # "d. 1641-1731"
    elif kind in ("died", "active") or (kind and not dashed):
        years.setdefault(kind, year)
    elif not dashed:
        years.setdefault("first", year)
    elif not start or abs(year - start) >= SHORTEST_LIFE:
        years.setdefault("died", year)


def _both_eras(numbers: list[int]) -> bool:
    return any(abs(from_hijri(one) - other) <= 2 for one in numbers for other in numbers)


def _is_arabic(word: str) -> bool:
    return "\u0600" <= word[0] <= "\u06ff"
