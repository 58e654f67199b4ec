"""A MARC file as a table: a row for each name heading, or in an authority file for each record."""

import re
from collections.abc import Collection, Iterator
from functools import partial
from itertools import islice

from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress
from namefold.core.sheets.limits import check_size
from namefold.core.sheets.marc.file import MarcFile, MarcSpot
from namefold.core.sheets.marc.headings import Heading, bare
from namefold.core.sheets.marc.record import DataField, Record
from namefold.core.sheets.marc.writing import rewrite
from namefold.core.sheets.outline import NAME, SEVERAL, Outline, as_cell, damage_notes, distinct, listed
from namefold.core.sheets.sheet import ReadOptions, Sheet, Source

_ENTRIES = frozenset(
    ("100", "110", "111", "600", "610", "611", "700", "710", "711", "720", "800", "810", "811")
)
_AUTHORISED = frozenset(("100", "110", "111", "151"))
_HEADER = (
    "record", NAME, "dates", "relator", "id", "kind", "tag", "other script",
    "title", "year", "place", "imprint", "subjects",
)  # fmt: skip
_AUTHORITY_HEADER = ("id", NAME, "variants", "dates", "kind", "birth place", "death place", "occupation")
_OF_HEADINGS = {"dates": "life", "id": "identifier", "kind": "kind", "subjects": "text"}
_OF_AUTHORITIES = {"dates": "life", "kind": "kind", "birth place": "place", "occupation": "category"}
_YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")
_LINK = re.compile(r"\d{3}-(?!00)(\d\d+)")
_SAMPLE = 20
Rows = Iterator[tuple[int, Heading | None, dict[str, str]]]
"""Each with its heading and the heading's place among the fields."""


def read_marc(source: Source, options: ReadOptions, headings: Collection[str], progress: Progress) -> Sheet:
    file = MarcFile(source, options.encoding)
    types = [record.leader[6:7] for record in islice(file.sound_records(), _SAMPLE)]
    is_authority = 2 * types.count("z") > len(types)
    header, rows_of = (_AUTHORITY_HEADER, _authority_rows) if is_authority else (_HEADER, _heading_rows)
    columns: list[list[str]] = [[] for _ in header]
    damaged, foreign, keys, issuers, spots = [], [], {}, set(), list[MarcSpot]()
    shared: dict[str, str] = {}
    for number in range(len(file.spans)):
        if not number % 500:
            progress("Reading the records", number / len(file.spans))
            check_size(source.name, len(spots), len(header))
        try:
            record = file.record(number)
            if _is_unimarc(record):
                foreign.append(str(number + 1))
                continue
            rows, key = list(rows_of(record)), as_cell(record.first_control("001"))
            issuers.add(as_cell(record.first_control("003")))
        except ValueError:
            damaged.append(str(number + 1))
            continue
        keys[number] = key
        for at, heading, cells in rows:
            spots.append(MarcSpot(number, at))
            for column, name in zip(columns, header, strict=True):
                column.append(shared.setdefault(cell := cells.get(name, ""), cell))
            if heading and (heading.kind, cells[NAME]) not in file.shapes:
                file.shapes[heading.kind, cells[NAME]] = heading.shape
    if not keys:
        raise _unreadable(source, foreign)
    if not is_authority:
        labels = dict(zip(keys, distinct(list(keys.values()), [number + 1 for number in keys]), strict=True))
        columns[0] = [labels[spot.record] for spot in spots]
    notes = damage_notes(damaged)
    if foreign:
        notes.append(
            f"Records in UNIMARC, not MARC 21, are not shown, and stay as they are: {listed(foreign)}."
        )
    outline = Outline(
        "a MARC file",
        file.suffix,
        "Each row is an authority record." if is_authority else "Each row is a name heading in a record.",
        "The same records, with only the headings changed. An authority list's ids go into $0. "
        "Imprints never change: the people found in them are added as 700 and 710 entries.",
        partial(rewrite, file, spots, header, is_authority),
        editable=(NAME,) if is_authority else (NAME, "dates", "relator", "id"),
        meanings={NAME: _OF_AUTHORITIES}
        if is_authority
        else {NAME: _OF_HEADINGS, "imprint": {"place": "place"}},
        of_the_name=("dates", "id", "kind"),
        year=None if is_authority else "year",
        record=None if is_authority else "record",
        in_utf8=file.in_utf8,
        id_source=min(issuers) if is_authority and len(issuers) == 1 else "",
    )
    return Sheet.outlined(source, file.encoding, header, columns, notes, outline)


def _unreadable(source: Source, foreign: list[str]) -> NamefoldError:
    if foreign:
        return NamefoldError(
            f"{source.name} is in UNIMARC. Namefold reads MARC 21: export the records as that."
        )
    return NamefoldError(
        f"No record of {source.name} can be read. If it is in another encoding than it says, choose that; "
        "if it was cut off, fetch it again.",
        "--encoding",
    )


def _is_unimarc(record: Record) -> bool:
    """There field 100 holds codes, which begin with a date, and names are split in another way."""
    if "245" in record.tags or not any(tag in record.tags for tag in ("200", "210", "801")):
        return False
    coded = [text for field in record.fields("100") for text in field.texts("a")]
    return coded[0][:6].isdigit() if coded else "200" in record.tags


def _heading_rows(record: Record) -> Rows:
    """A record without a heading has a row all the same, for its imprint."""
    if record.leader[6:7] in tuple("quvwxyz"):  # Holdings and the like describe no book.
        return
    about, named = _about(record), False
    scripts = {_link(each): each for each in record.fields("880")}
    for at, tag in enumerate(record.tags):
        if tag in _ENTRIES and (cells := (heading := Heading(record.field(at))).cells)[NAME]:
            other = scripts.get(link) if scripts and (link := _link(heading.field)) else None
            script = Heading(other._replace(tag=tag)).name if other else ""
            named = True
            yield at, heading, about | cells | {"kind": heading.kind, "tag": tag, "other script": script}
    if not named:
        yield -1, None, about


def _link(field: DataField) -> str:
    """What pairs a field with its 880, which has it in another script."""
    found = _LINK.match("".join(field.texts("6")))
    return found[1] if found else ""


def _about(record: Record) -> dict[str, str]:
    imprints = [
        each for each in record.fields("260", "264") if (each.tag, each.indicators[1:]) != ("264", "4")
    ]
    dated = record.first_control("008")[7:11], *(text for each in imprints for text in each.texts("c"))
    places = [text for each in imprints for text in each.texts("a")]
    subjects = (bare(text) for each in record.fields("650", "651") for text in each.texts("a"))
    return {
        "title": bare(" ".join(text for each in record.fields("245") for text in each.texts("ab"))),
        "year": next(iter(_YEAR.findall(" ".join(dated))), ""),
        "place": bare(re.sub(r"[\[\]]", "", places[0])) if places else "",
        "imprint": as_cell(" ; ".join(" ".join(each.texts("abcefg")) for each in imprints)),
        "subjects": SEVERAL.join(dict.fromkeys(subjects)),
    }


def _authority_rows(record: Record) -> Rows:
    """Deleted records, and those of works and topics, name nobody."""
    at = next((at for at, tag in enumerate(record.tags) if tag in _AUTHORISED), None)
    if at is None or record.leader[5:6] in tuple("dsx") or record.leader[6:7] != "z":
        return
    heading = Heading(record.field(at))
    if not heading.name or not heading.is_only_a_name:
        return

    def stated(tag: str, code: str) -> list[str]:
        return [bare(text) for field in record.fields(tag) for text in field.texts(code)]

    references = map(Heading, record.fields("400", "410", "411", "451"))
    variants = dict.fromkeys(each.name for each in references if each.is_only_a_name)
    born, died = ("".join(stated("046", code)[:1])[:4] for code in "fg")
    yield at, heading, {
        "id": as_cell(record.first_control("001")) or "".join(stated("010", "a")[:1]),
        NAME: heading.name,
        "variants": SEVERAL.join(each for each in variants if each not in ("", heading.name)),
        "dates": heading.cells["dates"] or (f"{born}-{died}" if (born + died).isdigit() else ""),
        "kind": heading.kind,
        "birth place": SEVERAL.join(stated("370", "a")),
        "death place": SEVERAL.join(stated("370", "b")),
        "occupation": SEVERAL.join(stated("374", "a")),
    }  # fmt: skip
