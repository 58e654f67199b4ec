"""What an export says of each group's authority entry."""

import numpy as np

from namefold.core.review.authority import Match
from namefold.core.review.state import State


def entry_columns(state: State) -> dict[str, list[str]]:
    """A cell a group, by what goes in brackets in the header. Empty without a list."""
    authority, matches, count = state.inputs.authority, state.groups.matches, len(state.groups)
    if authority is None:
        return {}

    def column(cells: dict[int, str], otherwise: str = "") -> list[str]:
        return [cells.get(group, otherwise) for group in range(count)]

    found = {}
    if authority.id_column is not None:
        found["authority id"] = column({group: match.id for group, match in matches.items()})
    found["authority status"] = column(
        {group: _status(match) for group, match in matches.items()}, "no match"
    )
    found["authority chance"] = column({group: _chance(match) for group, match in matches.items()})
    if brought := authority.headed(state.inputs.settings.brought):
        sure = {group: match.entry for group, match in matches.items() if match.entry and match.sure}
        entries = authority.locate(list(sure.values()))
        groups = np.array(list(sure), np.int64)[entries >= 0].tolist()
        for at in brought:
            cells = authority.cells(at, entries[entries >= 0])
            found[f"authority: {authority.sheet.column_name(at)}"] = column(
                dict(zip(groups, cells, strict=True))
            )
    return found


def _status(match: Match) -> str:
    if match.decided:
        return "confirmed" if match.entry else "not in the list"
    return "matched" if match.sure else "doubtful"


def _chance(match: Match) -> str:
    """Never 1, which only the user can say."""
    if match.decided:
        return "1" if match.entry else ""
    return "" if match.chance is None else f"{min(match.chance, 0.99):.2f}"
