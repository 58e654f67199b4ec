"""The cost table: what each letter swap costs, and its CSV format (docs/letter-swaps-format.md)."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

from namefold.core.base.errors import NamefoldError
from namefold.core.names.folding import fold, is_letter
from namefold.resources import FOLDER

BUILT_IN_COSTS = ("early-modern", "modern", "keyboard", "ocr", "plain")
ORDINARY_COST = 1.0
"""What a swap, or dropping a letter, costs when the table does not list it."""
HIGHEST_COST = 2.0
LONGEST_RUN = 4
WORD_END = "$"
"""Ends a run that counts only at the end of a word: `e$` is a final e."""

_TITLE = "Namefold letter swaps"
_VERSION = "version 1"
_HEADER = ["kind", "letters", "other letters", "cost"]
_EXCHANGE = "exchange neighbours"
_DOUBLED = "double a letter"
_KINDS = ("swap", "drop", _EXCHANGE, _DOUBLED)


@dataclass(frozen=True)
class CostTable:
    """Symmetric costs for turning one word into another. Make variants with the `with_` methods.

    `swaps` holds every listed (a, b, cost), sorted, the longer side first; b is "" for dropping a.
    `exchange` is the cost of two neighbours changing places, `doubled` of writing a letter twice.
    """

    swaps: tuple[tuple[str, str, float], ...] = ()
    exchange: float = ORDINARY_COST
    doubled: float = ORDINARY_COST

    @cached_property
    def listed(self) -> dict[tuple[str, str], float]:
        """The swaps, under both orders of their sides."""
        return {pair: cost for a, b, cost in self.swaps for pair in ((a, b), (b, a))}

    def cost(self, a: str, b: str) -> float:
        """The cost of one step. Runs that are not listed cost an ordinary swap a letter."""
        if a == b:
            return 0.0
        letters = max(len(a.removesuffix(WORD_END)), len(b.removesuffix(WORD_END)))
        return self.listed.get((a, b), ORDINARY_COST * letters)

    def with_cost(self, a: str, b: str, cost: float | None) -> "CostTable":
        """List a swap at this cost or, given None, stop listing it."""
        pair = _checked_pair(a, b)
        swaps = [swap for swap in self.swaps if swap[:2] != pair]
        if cost is not None:
            swaps.append((*pair, checked_cost(cost)))
        return replace(self, swaps=tuple(sorted(swaps)))

    def with_exchange(self, cost: float) -> "CostTable":
        return replace(self, exchange=checked_cost(cost))

    def with_doubled(self, cost: float) -> "CostTable":
        return replace(self, doubled=checked_cost(cost))

    def to_csv(self) -> str:
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerows([[_TITLE, _VERSION, "", ""], _HEADER])
        writer.writerows([[_EXCHANGE, "", "", f"{self.exchange:g}"], [_DOUBLED, "", "", f"{self.doubled:g}"]])
        writer.writerows(["swap" if b else "drop", a, b, f"{cost:g}"] for a, b, cost in self.swaps)
        return text.getvalue()


def checked_cost(cost: float | str) -> float:
    """A cost to three decimals, from a number or from text with a decimal point or comma."""
    try:
        number = float(str(cost).replace(",", "."))
    except ValueError:
        number = -1.0
    if not 0 <= number <= HIGHEST_COST:
        raise NamefoldError(f"“{cost}” is not a cost. Give a number from 0 to {HIGHEST_COST:g}, such as 0.3.")
    return round(number, 3)


@cache
def built_in_costs(name: str) -> CostTable:
    if name not in BUILT_IN_COSTS:
        raise NamefoldError(f"There is no cost table “{name}”. Choose from {', '.join(BUILT_IN_COSTS)}.")
    return parse_costs((FOLDER / "costs" / f"{name}.csv").read_text(encoding="utf-8"))


def parse_costs(text: str) -> CostTable:
    """Read the text that `CostTable.to_csv` writes."""
    return _from_rows(csv.reader(text.removeprefix("\ufeff").splitlines()))


def load_costs(path: Path | str) -> CostTable:
    """Read a cost table from a file, however a spreadsheet program has saved it."""
    from namefold.core.sheets.reading import load_source, read_sheet
    from namefold.core.sheets.sheet import ReadOptions

    sheet = read_sheet(load_source(Path(path)), ReadOptions(header_row=0))
    try:
        return _from_rows(zip(*sheet.columns, strict=True))
    except NamefoldError as error:
        raise NamefoldError(f"{Path(path).name}: {error}") from None


def _from_rows(rows: Iterable[Sequence[str]]) -> CostTable:
    cells = [[cell.strip() for cell in (*row, "", "", "", "")[:4]] for row in rows]
    # Sorting in a spreadsheet moves the title row, so it may be anywhere.
    versions = [row[1] for row in cells if row[0].lower() == _TITLE.lower()]
    if not versions:
        raise NamefoldError(
            f"This is not a cost table: no row starts with “{_TITLE}”. "
            "Save one from Letter swaps and edit that."
        )
    if versions[0].lower() != _VERSION:
        raise NamefoldError(f"This cost table is “{versions[0]}”, not “{_VERSION}”. Use a newer Namefold.")
    costs: dict[tuple[str, str] | str, float] = {}
    for number, row in enumerate(cells, 1):
        if (any(row[1:]) or row[0].lower() in _KINDS) and row[0].lower() not in (_TITLE.lower(), _HEADER[0]):
            try:
                step, cost = _step_of(*row[:3]), checked_cost(row[3])
                if costs.setdefault(step, cost) != cost:
                    raise NamefoldError("An earlier row gives this another cost. Remove one of the two.")
            except NamefoldError as error:
                raise NamefoldError(f"Row {number}: {error}") from None
    swaps = sorted((*step, cost) for step, cost in costs.items() if isinstance(step, tuple))
    return CostTable(tuple(swaps), costs.get(_EXCHANGE, ORDINARY_COST), costs.get(_DOUBLED, ORDINARY_COST))


def _step_of(kind: str, a: str, b: str) -> tuple[str, str] | str:
    kind = kind.lower()
    if kind in (_EXCHANGE, _DOUBLED):
        return kind
    if kind not in _KINDS:
        raise NamefoldError(f"“{kind}” is not a kind of row. Use swap, drop, {_EXCHANGE} or {_DOUBLED}.")
    if (kind == "swap") != bool(a and b):
        raise NamefoldError("A swap needs letters in both columns, and a drop in only one.")
    return _checked_pair(a, b)


def _checked_pair(a: str, b: str) -> tuple[str, str]:
    first, second = sorted((_checked_run(a), _checked_run(b)), key=lambda run: (-len(run), run))
    if first.removesuffix(WORD_END) == second.removesuffix(WORD_END):
        raise NamefoldError(f"“{a}” and “{b}” already count as the same. Give two different letters or runs.")
    return first, second


def _checked_run(typed: str) -> str:
    run = fold(typed).strip()
    letters = run.removesuffix(WORD_END)
    if len(letters) > LONGEST_RUN or not all(map(is_letter, letters)):
        raise NamefoldError(
            f"“{typed}” cannot be swapped. Give up to {LONGEST_RUN} letters, "
            f"then {WORD_END} for the end of a word."
        )
    return run if letters else ""
