"""The families of parish registers as GEDCOM 5.5.1, which every genealogy program reads."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from importlib.metadata import version

from namefold.core.base.progress import Progress, silent
from namefold.core.dates.column import read_column
from namefold.core.dates.reading import Day, Reading
from namefold.core.exchange.couples import couples_of
from namefold.core.names.styles import SURNAME_FIRST, styled
from namefold.core.review.couples import Couple, Event, Relative
from namefold.core.review.state import State
from namefold.core.sheets.gedcom.values import MONTHS, PersonalName, lines_of
from namefold.core.sheets.outline import as_cell

_UNWRITABLE = re.compile("[\x00-\x1f\x7f]")
_PLAIN_DAY = re.compile(r"\d{4}(-\d\d){0,2}[~?%]?")
_LONGEST_PHRASE = 33
"""A date has 35 characters at most."""


def family_tree(state: State, progress: Progress = silent) -> bytes:
    """A person's id is their group's. Events cite their rows, and nothing is added that no row says."""
    couples = couples_of(state, progress)
    people: dict[int, Relative] = {}
    links: defaultdict[int, list[str]] = defaultdict(list)
    later_names: defaultdict[int, dict[str, None]] = defaultdict(dict)
    for number, couple in enumerate(couples, 1):
        for tag, each in _members(couple):
            # As a spouse someone has a sex that their baptism may not give.
            if each.id not in people or (each.sex and not people[each.id].sex):
                people[each.id] = each
            links[each.id].append(f"1 {'FAMC' if tag == 'CHIL' else 'FAMS'} @F{number}@")
            later_names[each.id] |= {each.later_name: None} if each.later_name else {}
    written = sorted({name for each in people.values() for name in (each.name, *later_names[each.id])})
    names = dict(
        zip(
            written, map(_slashed, styled(written, SURNAME_FIRST, state.inputs.settings.parsing)), strict=True
        )
    )
    events = [*(each.baptism for each in people.values()), *(couple.marriage for couple in couples)]
    lives = [date for each in people.values() for date in (each.born, each.died)]
    dates = _dates([*(each.date for each in events if each), *lives])

    lines = ["0 HEAD", "1 SOUR NAMEFOLD", f"2 VERS {version('namefold')}", "2 NAME Namefold", "1 SUBM @U1@"]
    lines += "1 GEDC", "2 VERS 5.5.1", "2 FORM LINEAGE-LINKED", "1 CHAR UTF-8"
    lines += _line(1, "NOTE", "Who is who, and so who is whose child, is inferred from the registers.")
    lines += "0 @U1@ SUBM", "1 NAME Not given"
    for key, each in sorted(people.items()):
        lines += f"0 @I{key}@ INDI", *_line(1, "NAME", names[each.name])
        for name in later_names[key]:
            lines += *_line(1, "NAME", names[name]), "2 TYPE married"
        lines.append(f"1 SEX {each.sex.upper() or 'U'}")
        lines += _dated("BIRT", each.born, dates) if each.born else ()
        lines += _event("CHR", each.baptism, dates)
        lines += _dated("DEAT", each.died, dates) if each.died else ()
        lines += sorted(links[key], key=lambda line: "FAMS" in line)
    for number, couple in enumerate(couples, 1):
        lines += f"0 @F{number}@ FAM", *(f"1 {tag} @I{each.id}@" for tag, each in _members(couple))
        lines += _event("MARR", couple.marriage, dates)
    return "\r\n".join([*lines, "0 TRLR", ""]).encode("utf-8-sig", "replace")


def _members(couple: Couple) -> list[tuple[str, Relative]]:
    """Each once: where two generations were taken for one person, nobody becomes their own child."""
    members: dict[int, tuple[str, Relative]] = {}
    for tag, each in (
        ("HUSB", couple.husband),
        ("WIFE", couple.wife),
        *(("CHIL", c) for c in couple.children),
    ):
        if each:
            members.setdefault(each.id, (tag, each))
    return list(members.values())


def _line(level: int, tag: str, text: str) -> list[str]:
    return lines_of(level, tag, _UNWRITABLE.sub("", as_cell(text)), is_seven=False)


def _slashed(surname_first: str) -> str:
    surname, _, rest = surname_first.replace("/", " or ").partition(", ")
    given, _, suffix = rest.partition(", ")
    return PersonalName(given, surname, suffix).written if rest else surname


def _event(tag: str, event: Event | None, dates: Mapping[str, str]) -> Iterator[str]:
    """An abode is where someone lived, and not where the church stood, so it is no PLAC."""
    if event:
        yield from _dated(tag, event.date, dates)
        yield from _line(2, "SOUR", event.source)
        yield from _line(2, "NOTE", f"Abode: {event.abode}") if event.abode else ()


def _dated(tag: str, text: str, dates: Mapping[str, str]) -> Iterator[str]:
    date = dates[text]
    yield f"1 {tag}" if date else f"1 {tag} Y"
    yield from _line(2, "DATE", date) if date else ()
    yield from _line(2, "NOTE", f"Date as written: {text}") if text.strip() and not date else ()


def _dates(texts: Sequence[str]) -> dict[str, str]:
    """One that is not read stays as a phrase, if it is short enough."""
    column = read_column(texts)
    readings = (column.readings[at] for at in column.text_of_row.tolist())
    return {
        text: _date(reading) if reading else _phrase(text)
        for text, reading in zip(texts, readings, strict=True)
    }


def _phrase(text: str) -> str:
    return f"({as_cell(text)})" if 0 < len(as_cell(text)) <= _LONGEST_PHRASE and "@" not in text else ""


def _date(reading: Reading) -> str:
    if _PLAIN_DAY.fullmatch(reading.edtf):
        return "ABT " * (not reading.edtf[-1].isdigit()) + _day(
            list(map(int, re.findall(r"\d+", reading.edtf)))
        )
    first, last = _bound(reading.earliest, (1, 1)), _bound(reading.latest, (12, 31))
    return (
        f"BET {first} AND {last}"
        if first and last
        else f"AFT {first}"
        if first
        else f"BEF {last}" * bool(last)
    )


def _bound(day: Day | None, of_a_year: tuple[int, int]) -> str:
    return "" if day is None else _day(day[:1] if day[1:] == of_a_year else day)


def _day(parts: Sequence[int]) -> str:
    year, *rest = parts
    words = [*map(str, rest[1:]), *(MONTHS[month - 1][:3] for month in rest[:1]), str(abs(year))]
    return " ".join(words) + " B.C." * (year < 0)
