"""Added columns whose headers the file already has. Only what an earlier export wrote is written over."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain, count

from namefold.core.sheets.sheet import Edits, Sheet, plain

_KIND = re.compile(r"(.*?)( \([^()]*\))?", re.DOTALL)
_IDS = re.compile(r"[\d\W]*")


def free_headers(sheet: Sheet, edits: Edits) -> dict[str, str]:
    """The header that each added column takes: “printer new (standard)” beside the user's own."""
    columns = {
        plain(header): cells for header, cells in zip(sheet.header[::-1], sheet.columns[::-1], strict=True)
    }
    families: defaultdict[str, dict[str, Sequence[str]]] = defaultdict(dict)
    for header, cells in edits.added:
        parts = _KIND.fullmatch(header)
        assert parts
        families[parts[1]][parts[2] or ""] = cells
    headers: dict[str, str] = {}
    for stem, added in families.items():
        stems = chain((stem, f"{stem} new"), (f"{stem} new {number}" for number in count(2)))
        free = next(each for each in stems if _loses_nothing(columns, each, added, columns.get(plain(stem))))
        headers |= {stem + kind: free + kind for kind in added}
    return headers


def _loses_nothing(
    columns: Mapping[str, Sequence[str]],
    stem: str,
    added: Mapping[str, Sequence[str]],
    spellings: Sequence[str] | None,
) -> bool:
    """An export's standard name is one of its group's spellings. Any other may be the user's work."""
    ids = columns.get(plain(f"{stem} (group)"))
    exported = ids is not None and all(map(_IDS.fullmatch, set(ids)))
    for kind, cells in added.items():
        earlier = columns.get(plain(stem + kind), ())
        lost = [row for row, text in enumerate(earlier) if text.strip() and text != cells[row]]
        if not lost or (exported and kind == " (group)"):
            continue
        if ids is None or not exported or kind != " (standard)" or spellings is None:
            return False
        named, spelled = set(zip(ids, earlier, strict=True)), set(zip(ids, spellings, strict=True))
        one_name_each = len({key for key, _ in named if key}) == sum(bool(key) for key, _ in named)
        if not one_name_each or any((ids[row], earlier[row]) not in spelled for row in lost):
            return False
    return True
