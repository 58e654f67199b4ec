"""The evidence behind a group, worked out on demand for a few spellings at a time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from namefold.core.base.array_steps import cheapest
from namefold.core.base.arrays import Bools, Ints
from namefold.core.matching.forenames import recognise
from namefold.core.matching.letters.costs import CostTable
from namefold.core.matching.letters.distance import Step, align
from namefold.core.matching.links import LOOSEST, Links, cost_limit, score_pairs, scorer_for
from namefold.core.matching.reasons import Span, describe, describe_same_form, differing_letters
from namefold.core.matching.settings import Settings
from namefold.core.matching.short_forms import FAR_YEARS
from namefold.core.names.mentions import UNKNOWN_YEAR, Mentions
from namefold.core.names.parsing import Names, parse_names
from namefold.core.names.years import year_span

_MOST_LEAVING = 30
_LONGEST_ALIGNED = 80


@dataclass(frozen=True)
class Link:
    """Two spellings, by index, and what it costs to take one for the other: about 0 to 1."""

    a: int
    b: int
    cost: float


@dataclass(frozen=True)
class Reason:
    """The marks are (start, end) spans of the differing letters, in the spellings as typed."""

    text: str
    marks_a: tuple[Span, ...]
    marks_b: tuple[Span, ...]


@dataclass(frozen=True)
class Comparison:
    """`steps` align the standardised names. `strictness` is the strictest that links them, if any does."""

    steps: list[Step]
    cost: float
    reason: str
    strictness: int | None


def links_among(links: Links, spellings: Sequence[int]) -> list[Link]:
    """The cheapest links that hold these spellings together: a tree for any suggested group."""
    best = _best_of_each_form(links.names, spellings)
    form = links.names.form
    found = [Link(best[form[one]], int(one), 0.0) for one in spellings if best[form[one]] != one]
    inside = _among(links, best)
    at = np.flatnonzero(inside[links.a] & inside[links.b])
    options = sorted(zip(links.cost[at].tolist(), links.a[at].tolist(), links.b[at].tolist(), strict=True))
    piece = {one: [one] for one in best}

    def connect(cost: float, a: int, b: int) -> None:
        if piece[a] is not piece[b] and math.isfinite(cost):
            smaller, larger = sorted((piece[a], piece[b]), key=len)
            larger += smaller
            piece.update(dict.fromkeys(smaller, larger))
            found.append(Link(best[a], best[b], min(cost, LOOSEST)))

    for option in options:
        connect(*option)
    # The form that linked a short form to the group may have gone to another group by its years.
    hub = next(iter(best), 0)
    apart = np.array([one for one in best if piece[one] is not piece[hub]], np.int64)
    if len(apart):
        cost = score_pairs(links.names, links.scorer, apart, np.full(len(apart), hub))[2]
        for one in np.argsort(cost).tolist():
            connect(float(cost[one]), int(apart[one]), hub)
    return found


def links_leaving(links: Links, spellings: Sequence[int]) -> list[Link]:
    """Links from these spellings (a) to others (b), cheapest first: near misses and candidates."""
    best = _best_of_each_form(links.names, spellings)
    inside = _among(links, best)
    at = np.flatnonzero(inside[links.a] != inside[links.b])
    a, b, cost = links.a[at], links.b[at], links.cost[at]
    a, b = np.where(inside[a], a, b), np.where(inside[a], b, a)
    # One link to each tight cluster, so that one name's many spellings do not crowd out the others.
    at = cheapest(links.tight_centres[b], cost)
    at = at[np.argsort(cost[at], kind="stable")[:_MOST_LEAVING]]
    return [Link(best[a[i]], int(links.names.best_spelling[b[i]]), float(cost[i])) for i in at]


def pair_cost(links: Links, a: int, b: int) -> float:
    """The cost between any two spellings; inf if they conflict or are nothing alike."""
    x, y = links.names.form[[a]], links.names.form[[b]]
    return 0.0 if x == y else float(score_pairs(links.names, links.scorer, x, y)[2][0])


def explain(
    links: Links,
    mentions: Mentions,
    a: int,
    b: int,
    *,
    years_a: Sequence[int] | Ints = (),
    years_b: Sequence[int] | Ints = (),
) -> Reason:
    """How spelling a differs from spelling b. Given their years, also whether a short form's years fit."""
    names = links.names
    text = _describe(names, a, b, links.costs)
    fullness = links.scorer.fullness[names.form[[a, b]]]
    if names.preset.personal and fullness[0] != fullness[1]:
        short, full, fuller = (years_a, years_b, b) if fullness[0] < fullness[1] else (years_b, years_a, a)
        text += _describe_years(short, full, _called(links, fuller))
    return Reason(text, *differing_letters(mentions.spellings[a], mentions.spellings[b], links.costs))


def compare(a: str, b: str, settings: Settings) -> Comparison:
    """Try two names as if they were the only ones in a file."""
    mentions = Mentions.of([a, b])
    names = parse_names(mentions, settings.parsing)
    x, y = names.form[mentions.spelling[:1]], names.form[mentions.spelling[1:]]
    cost = 0.0
    if x != y:
        cost = float(score_pairs(names, scorer_for(names, settings.costs), x, y)[2][0])
    text_a, text_b = (str(names.forms[form[0]])[:_LONGEST_ALIGNED] for form in (x, y))
    steps = align(text_a, text_b, settings.costs)
    strictness = next((setting for setting in range(100, -1, -1) if cost <= cost_limit(setting)), None)
    first, second = mentions.spelling.tolist()
    return Comparison(steps, cost, _describe(names, first, second, settings.costs), strictness)


def _describe(names: Names, a: int, b: int, costs: CostTable) -> str:
    if names.form[a] == names.form[b]:
        return describe_same_form(names.spellings[a], names.spellings[b])
    return describe(names.forms[names.form[a]], names.forms[names.form[b]], names.preset, costs)


def _called(links: Links, spelling: int) -> str:
    """The first word of a name, or the one forename that it stands for."""
    word = "".join(links.names.forms[links.names.form[spelling]].words[:1])
    meant = recognise([word], links.names.preset.name, links.costs)[0].names
    return (min(meant) if len(meant) == 1 else word).title()


def _describe_years(short: Sequence[int] | Ints, full: Sequence[int] | Ints, forename: str) -> str:
    mine, theirs = (sorted({int(year) for year in years} - {UNKNOWN_YEAR}) for years in (short, full))
    if not mine or not theirs or not forename:
        return ""
    fits = mine[0] <= theirs[-1] + FAR_YEARS and mine[-1] >= theirs[0] - FAR_YEARS
    when, then = year_span(mine[0], mine[-1]), year_span(theirs[0], theirs[-1])
    return f"; {when} {'fits' if fits else 'is far from'} {forename} ({then})"


def _best_of_each_form(names: Names, spellings: Sequence[int]) -> dict[int, int]:
    """For each form among the spellings, the best of its spellings there. The best of all comes first."""
    best: dict[int, int] = {}
    for spelling in sorted(map(int, spellings), key=lambda one: -names.merit[one]):
        best.setdefault(int(names.form[spelling]), spelling)
    return best


def _among(links: Links, forms: dict[int, int]) -> Bools:
    inside = np.zeros(len(links.names.forms), bool)
    inside[list(forms)] = True
    return inside
