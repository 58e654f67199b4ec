"""Putting changed headings, ids and the people of imprints into MARC records."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from rapidfuzz.fuzz import ratio
from rapidfuzz.utils import default_process

from namefold.core.base.plurals import counted
from namefold.core.sheets.marc.file import MarcFile, MarcSpot
from namefold.core.sheets.marc.headings import Heading
from namefold.core.sheets.marc.record import UTF8, DataField, Record, Subfield
from namefold.core.sheets.marc.words import marc_words
from namefold.core.sheets.name_parts import without_dates
from namefold.core.sheets.outline import NAME, CannotHold, Imprinted, Revision, Rewritten

_NAMED = ("100", "110", "700", "710", "720")
# Okes and Oakes score 89, Cotes and Coates 91. An entry too few is better than one made twice.
_SAME_WORD = 75
_ISSUER = re.compile(r"\(.*?\)|\w+://[^/]+|")


def rewrite(
    file: MarcFile, spots: Sequence[MarcSpot], header: Sequence[str], is_authority: bool, revision: Revision
) -> Rewritten:
    findings, result = revision.findings, Rewritten()
    ids = {
        each.row: _with_issuer(each.id, findings.id_source)
        for each in findings.standards
        if each.id and header[each.column] == NAME and not is_authority
    }
    rows: defaultdict[int, list[int]] = defaultdict(list)
    people: defaultdict[int, list[Imprinted]] = defaultdict(list)
    for row in sorted({*revision.cells, *ids}):
        rows[spots[row].record].append(row)
    for each in findings.imprinted:
        people[spots[each.row].record].append(each._replace(id=_with_issuer(each.id, findings.id_source)))

    records, numbers, other_ids = {}, sorted({*rows, *people}), 0
    for done, number in enumerate(numbers):
        if not done % 500:
            revision.progress("Writing the records", done / len(numbers))
        record, changed = file.record(number), {}
        for row in rows[number]:
            texts, at = revision.cells.get(row, {}), spots[row].field
            if at < 0:
                raise CannotHold(min(texts.values()), "this record has no heading to change")
            heading = Heading(before := record.field(at), _is_punctuated(record) and not is_authority)
            if NAME in texts and before.tag[1:] == "00" and (heading.kind, texts[NAME]) not in file.shapes:
                name, dates = without_dates(texts[NAME])
                texts = {**({"dates": dates} if dates else {}), **texts, NAME: name}
            _edit(heading, texts, file)
            if row in ids and heading.is_only_a_name and not _has(heading.ids, ids[row]):
                if _issuer(ids[row]) in map(_issuer, heading.ids):
                    other_ids += 1
                else:
                    heading.add_id(ids[row])
            if heading.field != before:
                changed[at] = heading.field
            result.cells |= {(row, key): heading.cells[key] for key in (*texts, *["id"] * (row in ids))}
        added = _entries(record, changed, people[number])
        result.added_names += len(added)
        if changed or added:
            records[number] = _revised(record, changed, added, revision.trial)
    if not revision.trial:
        result.data = file.with_records(records)
    if result.added_names:
        result.notes.append(f"Added from the imprints: {counted(result.added_names, 'entry', 'entries')}.")
    if other_ids:
        result.notes.append(
            f"Left with the id that they had, though the list gives another: {counted(other_ids, 'heading')}."
        )
    return result


def _edit(heading: Heading, texts: Mapping[str, str], file: MarcFile) -> None:
    if NAME in texts:
        heading.rename(texts[NAME], file.shapes.get((heading.kind, texts[NAME])))
    name = heading.name.rstrip(".")
    for key, change in (
        ("dates", heading.set_dates),
        ("relator", heading.set_relators),
        ("id", heading.set_id),
    ):
        if key in texts:
            change(texts[key])
            if heading.name.rstrip(".") != name:
                raise CannotHold(texts[key] or name, "the name would run into the subfields after it")


def _is_punctuated(record: Record) -> bool:
    return record.leader[18:19] not in ("c", "n")


def _with_issuer(key: str, issuer: str) -> str:
    return f"({issuer}){key}" if key and issuer and not _issuer(key) else key


def _issuer(key: str) -> str:
    return next(_ISSUER.finditer(key))[0]


def _has(ids: Iterable[str], key: str) -> bool:
    """(DLC)n  79032879 is also the end of a web address."""
    number = key.removeprefix(_issuer(key)).replace(" ", "")
    return any(re.split("[)/]", each.replace(" ", ""))[-1] == number or each == key for each in ids)


def _entries(
    record: Record, changed: Mapping[int, DataField], people: Iterable[Imprinted]
) -> list[tuple[int, DataField]]:
    """Added entries for those whom the record does not yet name, each with the field that it follows."""
    headings = [
        Heading(changed.get(at) or record.field(at)) for at, tag in enumerate(record.tags) if tag in _NAMED
    ]
    added = []
    for each in people:
        name, dates = (each.name, "") if each.is_body else without_dates(each.name)
        if any(_is_same(name, old.name) or (each.id and _has(old.ids, each.id)) for old in headings):
            continue
        tag, indicator = ("710", "2") if each.is_body else ("700", "1" if "," in name else "0")
        punctuated = _is_punctuated(record)
        name += "." * (punctuated and name[-1].isalnum())
        heading = Heading(DataField(tag, f"{indicator} ", [Subfield("a", name)]), punctuated)
        if dates:
            heading.set_dates(dates)
        heading.set_relators("|".join(role for role in each.roles if role in marc_words().relators))
        if each.id:
            heading.add_id(each.id)
        headings.append(heading)
        # Local fields may stand anywhere, so this looks for the last of those that come just before.
        added.append(
            (
                max(range(len(record.tags)), key=lambda at: (record.tags[at] <= tag, record.tags[at], at)),
                heading.field,
            )
        )
    return sorted(added, key=lambda entry: entry[1].tag)


def _is_same(name: str, other: str) -> bool:
    """Within one record, a like surname with a like forename or its initial is one person."""
    one, two = (default_process(each).split() for each in (name, other))
    if "," not in name or "," not in other:
        one, two = sorted(one), sorted(two)
        if len(one) != len(two):
            return False
    return all(ratio(a, b) >= _SAME_WORD or a == b[:1] or b == a[:1] for a, b in zip(one, two, strict=False))


def _revised(
    record: Record, changed: Mapping[int, DataField], added: Sequence[tuple[int, DataField]], trial: bool
) -> bytes:
    record.trying = trial
    if record.encoding == UTF8 and _keeps_accents_apart(record):
        changed = {at: _decomposed(field, record.field(at).subfields) for at, field in changed.items()}
        added = [(at, _decomposed(field, ())) for at, field in added]
    return record.revised(changed, added)


def _keeps_accents_apart(record: Record) -> bool:
    fields = record.fields(*_NAMED, "245", "260", "264", "600")
    return not all(unicodedata.is_normalized("NFC", text) for each in fields for _, text in each.subfields)


def _decomposed(field: DataField, kept: Sequence[Subfield]) -> DataField:
    subfields = (
        each if each in kept else Subfield(each.code, unicodedata.normalize("NFD", each.text))
        for each in field.subfields
    )
    return field._replace(subfields=list(subfields))
