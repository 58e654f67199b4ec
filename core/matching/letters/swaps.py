"""One way to name, read and set any entry of a cost table."""

from enum import Enum

from namefold.core.matching.letters.costs import ORDINARY_COST, CostTable


class AnyLetter(Enum):
    """The two entries that hold for every letter."""

    EXCHANGE = "exchange"
    DOUBLED = "doubled"


Swap = tuple[str, str] | AnyLetter


def in_order(a: str, b: str) -> tuple[str, str]:
    """The two sides as a cost table lists them."""
    return (a, b) if (-len(a), a) <= (-len(b), b) else (b, a)


def entries(costs: CostTable) -> dict[Swap, float]:
    general: dict[Swap, float] = {AnyLetter.EXCHANGE: costs.exchange, AnyLetter.DOUBLED: costs.doubled}
    return general | {(a, b): cost for a, b, cost in costs.swaps}


def with_entry(costs: CostTable, swap: Swap, cost: float | None) -> CostTable:
    """The table with one cost set or, given None, made ordinary."""
    if not isinstance(swap, AnyLetter):
        return costs.with_cost(*swap, cost)
    change = costs.with_exchange if swap is AnyLetter.EXCHANGE else costs.with_doubled
    return change(ORDINARY_COST if cost is None else cost)


def differences(first: CostTable, second: CostTable) -> set[Swap]:
    return {swap for swap, _ in entries(first).items() ^ entries(second).items()}
