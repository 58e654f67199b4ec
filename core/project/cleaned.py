"""The cells that cleaning adds to a batch, or changes in it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.project.findings import findings_of, names_within, together
from namefold.core.review.entry_columns import entry_columns
from namefold.core.review.groups import Status
from namefold.core.review.state import State
from namefold.core.sheets.outline import Findings
from namefold.core.sheets.sheet import Edits

_ROLES = ("printer", "publisher", "bookseller")
_NO_ROLE = "other"
_BETWEEN = " | "


@dataclass(frozen=True, eq=False)
class CleanedColumn:
    """One name column. `standard` is each cell with its standard names in place, or "" if it has no name."""

    column: int
    standard: Sequence[str]
    added: Sequence[tuple[str, Sequence[str]]]
    replaced: bool
    by_role: bool
    findings: Findings


def cleaned(
    state: State, batch: int, *, replace: bool, accepted_only: bool, others: Sequence[State] = ()
) -> Edits:
    """With `accepted_only`, a mention whose group is not yet accepted keeps its spelling and gets no id.

    `others` are the project's other fields, which are exported with this one.
    """
    columns = cleaned_columns([state, *others], batch, replace=replace, accepted_only=accepted_only)
    return edits_of(state, batch, columns)


def cleaned_columns(
    states: Sequence[State], batch: int, *, replace: bool, accepted_only: bool
) -> list[CleanedColumn]:
    each = (_cleaned_columns(state, batch, replace, accepted_only) for state in states)
    fields = sorted(filter(None, map(list, each)), key=lambda columns: columns[0].column)
    return [column for columns in fields for column in columns]


def edits_of(state: State, batch: int, columns: Sequence[CleanedColumn]) -> Edits:
    cells = state.catalogue.batches[batch].sheet.columns
    replaced = {
        each.column: {
            row: after
            for row, (before, after) in enumerate(zip(cells[each.column], each.standard, strict=True))
            if after and after != before
        }
        for each in columns
        if each.replaced
    }
    added = [column for each in columns for column in each.added]
    if state.themes is not None:
        added.append((f"{state.themes.column} (theme)", state.themes.cells()[state.catalogue.rows_of(batch)]))
    return Edits(replaced, added, together([each.findings for each in columns]))


def _cleaned_columns(state: State, batch: int, replace: bool, accepted_only: bool) -> Iterator[CleanedColumn]:
    catalogue, groups = state.catalogue, state.groups
    source = catalogue.batches[batch]
    # A whole name cannot be written back into its surname's column.
    replace = replace and not source.in_parts
    of_entries = {kind: _texts(cells) for kind, cells in entry_columns(state).items()}
    for slot, column in enumerate(source.name_columns):
        mentions = np.flatnonzero((catalogue.batch == batch) & (catalogue.slot == slot))
        group = groups.of_mention[mentions]
        nameless = groups.status[group] == Status.NOT_A_NAME
        held_back = nameless | (~groups.accepted[mentions] & accepted_only)
        spelled = _texts(catalogue.mentions.spellings)[catalogue.mentions.spelling[mentions]]
        standards = names_within(state, mentions) if source.sheet.outline else _texts(groups.names)[group]
        names = np.where(held_back, spelled, standards)
        results = {"standard": np.where(nameless, "", names)}
        results["group"] = np.where(held_back, "", _texts(list(map(str, groups.id.tolist())))[group])
        results |= {kind: np.where(held_back, "", cells[group]) for kind, cells in of_entries.items()}
        if replace:
            del results["standard"], results["group"]

        cells, header = source.name_cells(column), source.name_header(column)
        if source.finding.extract:
            standard = _into_cells(
                state, mentions, _own_letters(state, mentions, names, held_back, cells), cells
            )
            added = list(
                _by_role(
                    state,
                    mentions[~nameless],
                    {k: v[~nameless] for k, v in results.items()},
                    header,
                    len(cells),
                )
            )
        else:
            standard = _into_cells(state, mentions, names, cells)
            added = [
                (
                    f"{header} ({kind})",
                    standard
                    if kind == "standard" and not nameless.any()
                    else _into_cells(state, mentions, texts, cells),
                )
                for kind, texts in results.items()
            ]
        findings = Findings()
        if source.sheet.outline:
            named = (
                mentions[~held_back],
                results.get("authority id", _texts([""] * len(mentions)))[~held_back],
            )
            findings = findings_of(state, *named, None if replace else standard)
        yield CleanedColumn(column, standard, added, replace, bool(source.finding.extract), findings)


def _texts(texts: Sequence[str]) -> np.ndarray:
    return np.array(texts, object)


def _own_letters(
    state: State, mentions: Ints, names: np.ndarray, held_back: np.ndarray, cells: Sequence[str]
) -> np.ndarray:
    """What takes the place of each name in an imprint, which has its “widow of” already."""
    catalogue, letters = state.catalogue, names.copy()
    for at, mention in enumerate(mentions.tolist()):
        own = cells[catalogue.row[mention]][catalogue.start[mention] : catalogue.end[mention]]
        if held_back[at]:
            letters[at] = own
        elif catalogue.relation and catalogue.relation[mention]:
            spelling = catalogue.mentions.spellings[catalogue.mentions.spelling[mention]]
            before = spelling.removesuffix(own)
            if before and before != spelling:
                letters[at] = names[at].removeprefix(before) if names[at].startswith(before) else own
    return letters


def _into_cells(state: State, mentions: Ints, texts: np.ndarray, cells: Sequence[str]) -> list[str]:
    """One text a mention, put where the mention stands, with the rest of the cell around it."""
    catalogue, result = state.catalogue, _texts([""] * len(cells))
    rows, starts, ends = (each[mentions] for each in (catalogue.row, catalogue.start, catalogue.end))
    whole = (starts == 0) & (ends == np.fromiter(map(len, cells), np.int64, len(cells))[rows])
    result[rows[whole]] = texts[whole]
    pieces: dict[int, list[str]] = {}
    reached: dict[int, int] = {}
    for row, start, end, text in zip(
        *(each[~whole].tolist() for each in (rows, starts, ends, texts)), strict=True
    ):
        pieces.setdefault(row, []).extend((cells[row][reached.get(row, 0) : start], text))
        reached[row] = end
    for row, parts in pieces.items():
        if any(parts[1::2]):
            result[row] = "".join(parts) + cells[row][reached[row] :]
    return list(result)


def _by_role(
    state: State, mentions: Ints, results: dict[str, np.ndarray], header: str, row_count: int
) -> Iterator[tuple[str, list[str]]]:
    catalogue = state.catalogue
    holders: dict[str, dict[int, list[int]]] = {role: {} for role in _ROLES}
    for at, (mention, row) in enumerate(
        zip(mentions.tolist(), catalogue.row[mentions].tolist(), strict=True)
    ):
        for role in ((catalogue.role and catalogue.role[mention]) or _NO_ROLE).split(", "):
            holders.setdefault(role, {}).setdefault(row, []).append(at)
    for role in (*_ROLES, *sorted(holders.keys() - _ROLES)):
        for kind, texts in results.items():
            cells, listed = [""] * row_count, texts.tolist()
            for row, held in holders[role].items():
                if any(found := [listed[at] for at in held]):
                    cells[row] = _BETWEEN.join(found)
            yield f"{header} {role} ({kind})", cells
