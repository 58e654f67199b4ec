"""Settings, letter costs, and the reasons for a link."""

from namefold.core.matching.explaining import Link, Reason, compare
from namefold.core.matching.letters.costs import (
    BUILT_IN_COSTS,
    LONGEST_RUN,
    ORDINARY_COST,
    WORD_END,
    CostTable,
    built_in_costs,
    checked_cost,
    load_costs,
)
from namefold.core.matching.letters.distance import Step
from namefold.core.matching.letters.learning import FEWEST_DECISIONS, Proposal, propose_swaps
from namefold.core.matching.letters.swaps import AnyLetter, Swap, differences, entries, in_order, with_entry
from namefold.core.matching.settings import Settings
from namefold.core.matching.spelling.differences import Span
from namefold.core.matching.stages import Stages
from namefold.core.matching.strictness import StrictnessCurves
from namefold.core.matching.who.careers import second_career

__all__ = [
    "BUILT_IN_COSTS",
    "FEWEST_DECISIONS",
    "LONGEST_RUN",
    "ORDINARY_COST",
    "WORD_END",
    "AnyLetter",
    "CostTable",
    "Link",
    "Proposal",
    "Reason",
    "Settings",
    "Span",
    "Stages",
    "Step",
    "StrictnessCurves",
    "Swap",
    "built_in_costs",
    "checked_cost",
    "compare",
    "differences",
    "entries",
    "in_order",
    "load_costs",
    "propose_swaps",
    "second_career",
    "with_entry",
]
