"""An export's edits as operations that OpenRefine can apply to the same table."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, count
from typing import Any

from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, silent
from namefold.core.exchange.plan import Plan
from namefold.core.sheets.sheet import Sheet, plain

Operation = dict[str, Any]


def openrefine_operations(plan: Plan, progress: Progress = silent) -> bytes:
    """The JSON to paste under Undo / Redo, Apply."""
    origin = plan.sheet.origin
    if origin and any(
        (was := origin.columns[column]) is None
        or plan.sheet.header[column] != origin.sheet.header[was]
        or plan.sheet.columns[column] != origin.sheet.columns[was]
        for column in plan.derived
    ):
        raise NamefoldError(
            "The names or the rows have been edited, so these operations would not fit the original file. "
            "Open the cleaned spreadsheet in OpenRefine instead."
        )
    operations = list(_operations(plan, progress))
    return json.dumps(operations, ensure_ascii=False, indent=1).encode()


def column_names(sheet: Sheet) -> list[str]:
    """What OpenRefine calls the columns, which it makes unlike each other."""
    if not sheet.options.header_row:
        headed = 0
    elif sheet.layout:
        headed = sheet.layout.widths[len(sheet.top) - 1]
    else:
        headed = max((column + 1 for column, header in enumerate(sheet.header) if header), default=0)
    names: list[str] = []
    seen: Counter[str] = Counter()
    for header in sheet.header[:headed]:
        name = header.strip() or "Column"
        if len(name) > 1 and name[0] == name[-1] == '"':
            name = name[1:-1].strip()
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name}{' ' * (' ' in name)}{seen[name]}")
    for column in range(len(names), len(sheet.header)):
        names.append(_unused((f"Column {number}" for number in count(column + 1)), names))
    return names


def _unused(candidates: Iterator[str], names: Sequence[str]) -> str:
    return next(name for name in candidates if name not in names)


def _operations(plan: Plan, progress: Progress) -> Iterator[Operation]:
    sheet = plan.sheet
    names = column_names(sheet)
    unfilled = dict(enumerate(map(plain, sheet.header)))
    for column, derived in plan.derived.items():
        name, before = names[column], sheet.columns[column]
        for header, cells in derived:
            earlier = next((index for index, own in unfilled.items() if own == plain(header)), None)
            if earlier is not None:
                del unfilled[earlier]
                header = names[earlier]
                copy = f"grel:cells[{json.dumps(name, ensure_ascii=False)}].value"
                yield _operation(
                    "text-transform",
                    f"Copy {name} into {header}",
                    columnName=header,
                    expression=copy,
                    onError="set-to-blank",
                    repeat=False,
                    repeatCount=0,
                )
            else:
                header = _unused(chain([header], (f"{header} {number}" for number in count(2))), names)
                yield _operation(
                    "column-addition",
                    f"Add the column {header}",
                    baseColumnName=name,
                    newColumnName=header,
                    columnInsertIndex=len(names) - len(sheet.header) + len(sheet.as_read.header),
                    expression="grel:value",
                    onError="set-to-blank",
                )
                names.append(header)
            yield _mass_edit(header, before, cells, progress)
        if plan.choices.replace:
            after = [plan.renamed[column].get(row, cell) for row, cell in enumerate(before)]
            yield _mass_edit(name, before, after, progress)


def _mass_edit(column: str, before: Sequence[str], after: Sequence[str], progress: Progress) -> Operation:
    """All of a column's edits in one step, so that none acts on the result of another."""
    progress("Listing the operations", 0.5)
    usual: dict[str, str] = {}
    for (old, new), _ in Counter(zip(before, after, strict=True)).most_common():
        usual.setdefault(old, new)
    # Where one spelling is two people, the rows of the rarer are picked out by their number.
    odd = [row for row, (old, new) in enumerate(zip(before, after, strict=True)) if usual[old] != new]
    sources: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for old, new in usual.items():
        # OpenRefine may have trimmed the cells as it read them.
        for text in (old, old if old.strip() in usual else old.strip()):
            if text and text != new:
                sources[new][text] = None
    for row in odd:
        sources[after[row]].update(
            dict.fromkeys(f"{row}:{text}" for text in (before[row], before[row].strip()))
        )
    listed = "".join(f"{row}|" for row in odd)
    expression = f'if("|{listed}".contains("|" + row.index + "|"), row.index + ":" + value, value)'
    edits = [
        {"from": list(old), "fromBlank": False, "fromError": False, "to": new} for new, old in sources.items()
    ]
    return _operation(
        "mass-edit",
        f"Fill {column} as Namefold did",
        columnName=column,
        expression=expression if odd else "value",
        edits=edits,
    )


def _operation(kind: str, description: str, **fields: Any) -> Operation:
    engine = {"facets": [], "mode": "row-based"}
    return {"op": f"core/{kind}", "description": description, "engineConfig": engine, **fields}
