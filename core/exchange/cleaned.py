"""The cells that cleaning adds to a batch, or changes in it."""

from collections.abc import Sequence

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.mentions.catalogue import name_spans
from namefold.core.review.state import State
from namefold.core.sheets.sheet import Edits


def cleaned(state: State, batch: int, *, replace: bool, accepted_only: bool) -> Edits:
    """With `accepted_only`, a mention whose group is not yet accepted keeps its spelling and gets no id."""
    catalogue, groups = state.catalogue, state.groups
    source = catalogue.batches[batch]
    sheet = source.sheet
    with_ids = state.inputs.authority is not None and state.inputs.authority.id_column is not None
    replaced: dict[int, dict[int, str]] = {}
    added: list[tuple[str, Sequence[str]]] = []
    for slot, column in enumerate(source.name_columns):
        mentions = np.flatnonzero((catalogue.batch == batch) & (catalogue.slot == slot))
        group, rows = groups.of_mention[mentions], catalogue.row[mentions]
        held_back = ~groups.accepted[mentions] & accepted_only
        cells, header = sheet.columns[column], sheet.column_name(column)

        names = _texts(groups.names)[group]
        names[held_back] = _texts(catalogue.mentions.spellings)[
            catalogue.mentions.spelling[mentions[held_back]]
        ]
        standard = _into_cells(names, rows, cells, source.split)
        if replace:
            replaced[column] = {row: standard[row] for row in rows.tolist() if standard[row] != cells[row]}
        else:
            ids = _texts(list(map(str, groups.id.tolist())))[group]
            ids[held_back] = ""
            added.append((f"{header} (standard)", standard))
            added.append((f"{header} (group)", _into_cells(ids, rows, cells, source.split)))
        if with_ids:
            keys = _texts([""] * len(groups))
            for matched, match in groups.matches.items():
                keys[matched] = match.entry.id if match.entry else ""
            keys = np.where(held_back, "", keys[group])
            added.append((f"{header} (authority id)", _into_cells(keys, rows, cells, source.split)))
    if state.themes is not None:
        added.append((f"{state.themes.column} (theme)", state.themes.cells()[catalogue.rows_of(batch)]))
    return Edits(replaced, added)


def _texts(texts: Sequence[str]) -> np.ndarray:
    return np.array(texts, object)


def _into_cells(texts: np.ndarray, rows: Ints, cells: list[str], split: str) -> list[str]:
    """One text a mention, put where the mention stands, with the cell's own separators between."""
    result = _texts([""] * len(cells))
    if not split:
        result[rows] = texts
        return list(result)
    remaining = iter(texts)
    for row in np.unique(rows).tolist():
        pieces: list[str] = []
        cell, end = cells[row], 0
        for start, next_end in name_spans(cell, split):
            pieces += cell[end:start], next(remaining)
            end = next_end
        if any(pieces[1::2]):
            result[row] = "".join(pieces) + cell[end:]
    return list(result)
