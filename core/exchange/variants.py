"""The table of spellings and their standard names: writing it, and reading it back as decisions."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from namefold.core.base.array_steps import run_starts
from namefold.core.base.arrays import Ints
from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, silent
from namefold.core.dates.years import read_years
from namefold.core.mentions.catalogue import Catalogue
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.review.commands import decision
from namefold.core.review.conflicts import Conflict, OfferedDecisions, Side, find_conflicts, settling
from namefold.core.review.decisions import Clause, Decision, Kind
from namefold.core.review.groups import Status
from namefold.core.review.rulings import FREE, Rulings
from namefold.core.review.state import State
from namefold.core.sheets.csv.writing import unguarded
from namefold.core.sheets.numbers import with_numbers
from namefold.core.sheets.sheet import Sheet, one_line, plain

STATUS_WORDS = {
    Status.TO_REVIEW: "to review",
    Status.UNSURE: "unsure",
    Status.SAME: "same",
    Status.DIFFERENT: "different",
    Status.ALONE: "no variants",
    Status.NOT_A_NAME: "not a name",
}
_STATUSES = {word: status for status, word in STATUS_WORDS.items()} | dict.fromkeys(
    ("", "accepted"), Status.SAME
)
_HEADERS = {
    "spelling": ("spelling", "variant", "variant name"),
    "standard name": ("standard name", "standard"),
}


def variant_table(state: State, progress: Progress = silent) -> list[list[str]]:
    """The table's columns, each under its header: a row for each spelling of each group, by group id."""
    groups, mentions = state.groups, state.catalogue.mentions
    progress("Listing the spellings", 0)
    key = groups.of_mention.astype(np.int64) << 32 | mentions.spelling
    order = np.argsort(key, kind="stable")
    starts = run_starts(key[order])
    years, never = mentions.year[order], np.iinfo(np.int32).max
    first = np.minimum.reduceat(np.where(years == UNKNOWN_YEAR, never, years), starts)
    last = np.maximum.reduceat(np.where(years == UNKNOWN_YEAR, -never, years), starts)
    bound = np.logical_and.reduceat(state.rulings.bond[order] != FREE, starts)
    counts = np.diff(np.r_[starts, len(order)])
    group, spelling = groups.of_mention[order[starts]], mentions.spelling[order[starts]]
    # A group that was accepted and has since been offered more is accepted for its earlier spellings.
    status = np.where(bound & (groups.status[group] == Status.TO_REVIEW), Status.SAME, groups.status[group])

    rows = np.lexsort((spelling, -counts, groups.id[group]))
    listed = group[rows].tolist()
    entries = {g: match.id for g, match in groups.matches.items()}
    cells = {
        "spelling": map(mentions.spellings.__getitem__, spelling[rows].tolist()),
        "standard name": map(groups.names.__getitem__, listed),
        "group": map(str, groups.id[group[rows]].tolist()),
        "count": map(str, counts[rows].tolist()),
        "first year": ("" if year == never else str(year) for year in first[rows].tolist()),
        "last year": ("" if year == -never else str(year) for year in last[rows].tolist()),
        "status": map(STATUS_WORDS.__getitem__, status[rows].tolist()),
        "note": (groups.notes.get(g, "") for g in listed),
        "authority id": (entries.get(g, "") for g in listed),
    }
    table: list[list[str]] = []
    for header, column in cells.items():
        progress("Listing the spellings", len(table) / len(cells))
        table.append([header, *column])
    return with_numbers(table, ("group", "count", "first year", "last year"))


@dataclass(frozen=True)
class _Line:
    spelling: str
    name: str
    group: str
    years: tuple[int, int]
    status: Status
    note: str
    authority_id: str


@dataclass(frozen=True, eq=False)
class _Listed:
    """One group of the table, as far as this project has its mentions."""

    lines: list[_Line]
    mentions: Ints
    accepted: Ints

    def has(self, status: Status) -> bool:
        return any(line.status == status for line in self.lines)


def plan_import(sheet: Sheet, state: State) -> OfferedDecisions:
    """What a table would settle, and where that goes against the project's decisions."""
    imported = read_variant_table(sheet, state)
    theirs = Rulings(state.catalogue).after((imported,))

    def make(chosen: Sequence[tuple[Conflict, Side]]) -> Decision:
        winners = [side for _, side in chosen]
        gone = dict.fromkeys(key for side in winners for key in side.withdraws)
        clauses = [c for number, c in enumerate(imported.clauses) if f"{imported.id}/{number}" not in gone]
        return replace(
            imported,
            clauses=(*clauses, *settling(winners, theirs)),
            withdraws=tuple(key for key in gone if not key.startswith(imported.id)),
        )

    conflicts = find_conflicts(state.rulings, theirs, (), state.inputs.field_id)
    return OfferedDecisions(len(imported.clauses), conflicts, make)


def read_variant_table(sheet: Sheet, state: State) -> Decision:
    """What a table settles about this project's names, as one step of undo.

    Any table with a spelling and a standard name in each row will do. Rows still “to review” decide nothing.
    """
    lines = _read_lines(sheet)
    listed = _find_mentions(_by_group(lines), state.catalogue)
    if not listed:
        raise NamefoldError(f"None of the spellings in {sheet.source.name} occurs in this project.")
    # Parting comes first, so that no earlier “same” drags others into the table's groups.
    clauses = (*_partings(listed, state), *(c for group in listed for c in _statements(group, state)))
    if not clauses:
        raise NamefoldError(
            f"{sheet.source.name} decides nothing here. Set the status of the rows to accept to “same”."
        )
    return decision(state, "import", {"file": sheet.source.name}, clauses, bulk=True)


def variant_columns(sheet: Sheet) -> dict[int, str]:
    """The columns without which a table is no variant table."""
    found = {}
    for header in _HEADERS:
        if (index := _column_of(sheet, header)) is None:
            raise NamefoldError(
                f"{sheet.source.name} has no column headed “{header}”. A variant table needs the headers "
                "“spelling” and “standard name”."
            )
        found[index] = header
    return found


def _column_of(sheet: Sheet, header: str) -> int | None:
    headers = [plain(each.replace("_", " ")) for each in sheet.header]
    return next((headers.index(name) for name in _HEADERS.get(header, (header,)) if name in headers), None)


def _read_lines(sheet: Sheet) -> list[_Line]:
    variant_columns(sheet)

    def column(header: str) -> list[str]:
        index = _column_of(sheet, header)
        return [""] * sheet.row_count if index is None else sheet.columns[index]

    years = zip(
        *(read_years(column(header))[0].tolist() for header in ("first year", "last year")), strict=True
    )
    texts = map(column, ("spelling", "standard name", "group", "status", "note", "authority id"))
    lines = []
    names: dict[str, str] = {}
    for row, (span, spelling, name, group, status, note, key) in enumerate(zip(years, *texts, strict=True)):
        if not (spelling.strip() and name.strip()):
            continue
        if plain(status) not in _STATUSES:
            raise NamefoldError(
                f"Row {sheet.row_number(row)} of {sheet.source.name} has the status “{one_line(status)}”. "
                f"Use one of: {', '.join(STATUS_WORDS.values())}."
            )
        if not group.strip() and span[0] == UNKNOWN_YEAR and names.setdefault(spelling, name) != name:
            raise NamefoldError(
                f"{sheet.source.name} gives “{one_line(spelling)}” more than one standard name. "
                f"Remove row {sheet.row_number(row)} or the earlier one."
            )
        name, note, key = map(unguarded, (name, note, key))
        lines.append(_Line(spelling, name, group.strip(), span, _STATUSES[plain(status)], note, key.strip()))
    return lines


def _by_group(lines: list[_Line]) -> list[list[_Line]]:
    """Lines go by their standard name, which people edit. Ids only tell namesakes apart."""
    by_name: defaultdict[str, list[_Line]] = defaultdict(list)
    for line in lines:
        by_name[line.name.strip()].append(line)
    groups: list[list[_Line]] = []
    for name, named in by_name.items():
        pairs = {(line.spelling, line.group) for line in named}
        shared = Counter(spelling for spelling, _ in pairs)
        namesakes = {group for spelling, group in pairs if shared[spelling] > 1 or spelling.strip() == name}
        by_id: defaultdict[str, list[_Line]] = defaultdict(list)
        for line in named:
            by_id[line.group if len(namesakes) > 1 else ""].append(line)
        groups += by_id.values()
    return groups


def _find_mentions(groups: list[list[_Line]], catalogue: Catalogue) -> list[_Listed]:
    """A spelling in several groups is shared out by year; where years do not tell, it is left open."""
    known = catalogue.spelling_index
    trimmed: defaultdict[str, list[int]] = defaultdict(list)
    for text, index in known.items():
        trimmed[text.strip()].append(index)
    exact = {line.spelling for lines in groups for line in lines}
    claims: defaultdict[int, dict[int, _Line]] = defaultdict(dict)
    for number, lines in enumerate(groups):
        for line in lines:
            text = line.spelling if line.spelling in known else unguarded(line.spelling)
            for index in trimmed.get(text.strip(), ()):
                if (other := catalogue.mentions.spellings[index]) == text or other not in exact:
                    claims[index][number] = line

    found: defaultdict[int, list[tuple[_Line, Ints]]] = defaultdict(list)
    for spelling, claimants in claims.items():
        mentions = catalogue.spelled(spelling)
        if len(claimants) > 1:
            year = catalogue.mentions.year[mentions]
            spans = np.array([line.years for line in claimants.values()])
            within = (spans[:, :1] <= year) & (year <= spans[:, 1:])
            shares = [mentions[row] for row in within & (within.sum(axis=0) == 1)]
        else:
            shares = [mentions]
        for (number, line), share in zip(claimants.items(), shares, strict=True):
            if len(share):
                found[number].append((line, share))
    return [
        _Listed(
            [line for line, _ in shares],
            np.concatenate([share for _, share in shares]),
            np.concatenate([share if line.status == Status.SAME else share[:0] for line, share in shares]),
        )
        for _, shares in sorted(found.items())
    ]


def _partings(listed: list[_Listed], state: State) -> Iterator[Clause]:
    """Keep each settled group of the table apart from the others that it now shares a group with."""
    holders: defaultdict[int, list[_Listed]] = defaultdict(list)
    for group in listed:
        for holder in set(state.groups.of_mention[group.mentions].tolist()):
            holders[holder].append(group)
    for sharing in holders.values():
        parts = [group.mentions for group in sharing if len(group.accepted) or group.has(Status.DIFFERENT)]
        others = [group.mentions for group in sharing if not any(group.mentions is part for part in parts)]
        if parts and len(sharing) > 1:
            parts += [np.concatenate(others)] if others else []
            yield Clause(Kind.DIFFERENT, tuple(map(state.catalogue.members, parts)))


def _statements(group: _Listed, state: State) -> Iterator[Clause]:
    def about(kind: Kind, value: object = None, mentions: Ints = group.mentions) -> Clause:
        return Clause(kind, (state.catalogue.members(mentions),), value)

    name = group.lines[0].name
    holders = set(state.groups.of_mention[group.mentions].tolist())
    holder = min(holders)
    as_it_stands = len(holders) == 1 and state.groups.size[holder] == len(group.mentions)
    settled = len(group.accepted) or group.has(Status.DIFFERENT)
    if len(group.accepted):
        yield about(Kind.SAME, mentions=group.accepted)
        if key := next((line.authority_id for line in group.lines if line.authority_id), ""):
            yield about(Kind.MATCH, [name, key], group.accepted)
    elif group.has(Status.UNSURE):
        yield about(Kind.UNSURE)
    elif group.has(Status.NOT_A_NAME):
        yield about(Kind.NOT_A_NAME)
    if state.groups.name(holder) != name if as_it_stands else settled:
        yield about(Kind.RENAME, name)
    if note := "; ".join(dict.fromkeys(line.note for line in group.lines if line.note.strip())):
        yield about(Kind.NOTE, note)
