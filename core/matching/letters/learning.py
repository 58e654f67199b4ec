"""Proposes letter costs from the user's decisions. It changes nothing itself.

Each word of an accepted group is aligned with the group's most similar other word. The more often a swap
turns up, among the words that have its letters, the cheaper it should be; rejected pairs argue against it.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from namefold.core.base.progress import Progress, silent
from namefold.core.matching.letters.costs import ORDINARY_COST, WORD_END, CostTable
from namefold.core.matching.letters.distance import LetterStep, align, distance
from namefold.core.matching.letters.swaps import AnyLetter, Swap, entries, in_order
from namefold.core.matching.settings import Settings
from namefold.core.matching.spelling.tuning import (
    CHANCE_OF_A_SLIP,
    CHEAPEST_LEARNED,
    FURTHEST_VARIANT,
    WORDS_A_GROUP,
    WORTH_CHANGING,
)
from namefold.core.names.forenames import load_forenames
from namefold.core.names.parsing import standardise

FEWEST_DECISIONS = 3
"""A swap seen in fewer groups than this may be one name's quirk."""
_WORD_LENGTHS = range(3, 31)
_LONGEST_RUN = 2
_EXAMPLES = 3

WordPair = tuple[str, str]


@dataclass(frozen=True)
class Proposal:
    """`seen` and `rejected` count the pairs of words that show the swap, at most one a decision."""

    swap: Swap
    cost: float
    cost_now: float
    seen: int
    rejected: int
    examples: tuple[WordPair, ...]


def propose_swaps(
    same: Sequence[Sequence[str]],
    different: Sequence[tuple[str, str]],
    settings: Settings,
    progress: Progress = silent,
) -> list[Proposal]:
    """`same` holds the spellings of each accepted group. The best attested proposals come first."""
    accepted: defaultdict[Swap, set[WordPair]] = defaultdict(set)
    rejected: defaultdict[Swap, set[WordPair]] = defaultdict(set)
    chances: Counter[str] = Counter()
    for done, spellings in enumerate([*same, *different]):
        progress("Reading your decisions", done / (len(same) + len(different)))
        pairs = _variant_words(spellings, settings)
        shown = {swap: pair for pair in pairs for swap in _swaps_between(*pair, settings.costs)}
        for swap, pair in shown.items():
            (accepted if done < len(same) else rejected)[swap].add(pair)
        if done < len(same):
            chances.update({run for pair in pairs for word in pair for run in _runs_in(word)})

    proposals = []
    for swap in accepted.keys() | rejected.keys():
        seen, against = sorted(accepted[swap]), sorted(rejected[swap])
        now = _cost_now(swap, settings.costs)
        sides = [""] if isinstance(swap, AnyLetter) else swap
        cost = _fair_cost(len(seen), len(against), min(chances[side] for side in sides))
        if len(seen) >= FEWEST_DECISIONS and cost <= now - WORTH_CHANGING:
            examples = seen
        elif len(against) >= max(FEWEST_DECISIONS, len(seen) + 1) and cost >= now + WORTH_CHANGING:
            examples = against
        else:
            continue
        clearest = sorted(examples, key=lambda pair: Levenshtein.distance(*pair))[:_EXAMPLES]
        proposals.append(Proposal(swap, cost, now, len(seen), len(against), tuple(clearest)))
    return sorted(
        proposals, key=lambda proposal: (-max(proposal.seen, proposal.rejected), str(proposal.swap))
    )


def _variant_words(spellings: Sequence[str], settings: Settings) -> list[WordPair]:
    """Each standardised word with its nearest, leaving out words that stand side by side in one spelling."""
    forenames = load_forenames(settings.preset)
    holders: defaultdict[str, set[int]] = defaultdict(set)
    for number, form in enumerate(dict.fromkeys(standardise(spellings, settings.parsing))):
        for word in form.words:
            # Abbreviations and known forenames are matched by their tables, not letter by letter.
            if len(word) in _WORD_LENGTHS and not word.endswith(".") and word not in forenames:
                holders[word].add(number)
    words = sorted(holders, key=lambda word: (-len(holders[word]), word))[:WORDS_A_GROUP]
    pairs = set()
    for word in words:
        others = [other for other in words if holders[word].isdisjoint(holders[other])]
        found = process.extractOne(
            word, others, scorer=Levenshtein.normalized_distance, score_cutoff=FURTHEST_VARIANT
        )
        if found:
            pairs.add(in_order(word, found[0]))
    return sorted(pairs)


def _swaps_between(a: str, b: str, costs: CostTable) -> Iterator[Swap]:
    """Neighbouring differences count as one swap, which is how rules such as ie↔y are found."""
    end_a = end_b = 0
    for differs, stretch in groupby(align(a, b, costs), key=lambda step: step.a != step.b):
        steps = list(stretch)
        whole = LetterStep("".join(step.a for step in steps), "".join(step.b for step in steps), 0)
        end_a, end_b = end_a + len(whole.a), end_b + len(whole.b)
        if differs and max(len(whole.a), len(whole.b)) <= _LONGEST_RUN:
            yield _swap_of(whole, a[:end_a] if whole.a else b[:end_b], end_a == len(a) and end_b == len(b))


def _swap_of(step: LetterStep, so_far: str, final: bool) -> Swap:
    longer, shorter = in_order(step.a, step.b)
    if len(longer) == 2 and longer == shorter[::-1]:
        return AnyLetter.EXCHANGE
    if shorter:
        return longer, shorter
    if len(longer) == 1 and so_far.endswith(longer * 2):
        return AnyLetter.DOUBLED
    return longer + WORD_END * final, ""


def _runs_in(word: str) -> Iterator[str]:
    for length in range(_LONGEST_RUN + 1):
        yield from (word[start : start + length] for start in range(len(word) - length + 1))
        yield word[len(word) - length :] + WORD_END


def _cost_now(swap: Swap, costs: CostTable) -> float:
    if isinstance(swap, AnyLetter):
        return entries(costs)[swap]
    a, b = swap
    return round(min(costs.cost(a, b), distance(a.removesuffix(WORD_END), b, costs)), 3)


def _fair_cost(seen: int, rejected: int, chances: int) -> float:
    """In steps of 0.05. The 20 keeps a few sightings of rare letters from looking like a habit."""
    surprise = math.log(max(seen / (chances + 20), CHANCE_OF_A_SLIP)) / math.log(CHANCE_OF_A_SLIP)
    doubt = rejected / (seen + rejected)
    return round(20 * max(CHEAPEST_LEARNED, ORDINARY_COST * (surprise + (1 - surprise) * doubt))) / 20
