"""The evidence behind a group, worked out on demand for a few spellings at a time."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from namefold.core.base.array_steps import cheapest
from namefold.core.base.arrays import Bools, Ints
from namefold.core.base.fit import Fit
from namefold.core.dates.years import year_span
from namefold.core.matching.letters.costs import CostTable
from namefold.core.matching.letters.distance import LetterStep, align
from namefold.core.matching.settings import Settings
from namefold.core.matching.short_forms import FAR_YEARS
from namefold.core.matching.spelling.differences import Span, describe, describe_same_form, differing_letters
from namefold.core.matching.spelling.forenames import recognise
from namefold.core.matching.spelling.links import Links, Point, chance_needed, find_links
from namefold.core.names.mentions import UNKNOWN_YEAR, Mentions
from namefold.core.names.parsing import Names, parse_names

_MOST_LEAVING = 30
_TIGHT = 0.8
_LONGEST_ALIGNED = 80


@dataclass(frozen=True)
class Link:
    """Two spellings, by index, and the chance that they are one name."""

    a: int
    b: int
    chance: float


@dataclass(frozen=True)
class Reason:
    """The marks are (start, end) spans of the differing letters, in the spellings as typed."""

    text: str
    marks_a: tuple[Span, ...]
    marks_b: tuple[Span, ...]


@dataclass(frozen=True)
class PairComparison:
    """`steps` align the standardised names. `strictness` is the strictest that links them, if any does."""

    steps: list[LetterStep]
    chance: float
    reason: str
    points: list[Point]
    strictness: int | None


def links_among(links: Links, spellings: Sequence[int]) -> list[Link]:
    """The likeliest links that hold these spellings together: a tree for any suggested group."""
    best = _best_of_each_form(links.names, spellings)
    form = links.names.form
    found = [Link(best[form[one]], int(one), 1.0) for one in spellings if best[form[one]] != one]
    inside = _among(links, best)
    at = np.flatnonzero(inside[links.a] & inside[links.b])
    options = sorted(
        zip((-links.chance[at]).tolist(), links.a[at].tolist(), links.b[at].tolist(), strict=True)
    )
    piece = {one: [one] for one in best}

    def connect(chance: float, a: int, b: int) -> None:
        if piece[a] is not piece[b] and chance > 0:
            smaller, larger = sorted((piece[a], piece[b]), key=len)
            larger += smaller
            piece.update(dict.fromkeys(smaller, larger))
            found.append(Link(best[a], best[b], chance))

    for against, a, b in options:
        connect(-against, a, b)
    # The form that linked a short form to the group may have gone to another group by its years.
    hub = next(iter(best), 0)
    apart = np.array([one for one in best if piece[one] is not piece[hub]], np.int64)
    if len(apart):
        chance = links.chances(apart, np.full(len(apart), hub))
        for one in np.argsort(-chance).tolist():
            connect(float(chance[one]), int(apart[one]), hub)
    return found


def links_leaving(links: Links, spellings: Sequence[int]) -> list[Link]:
    """Links from these spellings (a) to others (b), likeliest first: near misses and candidates."""
    best = _best_of_each_form(links.names, spellings)
    inside = _among(links, best)
    at = np.flatnonzero(inside[links.a] != inside[links.b])
    a, b, chance = links.a[at], links.b[at], links.chance[at]
    a, b = np.where(inside[a], a, b), np.where(inside[a], b, a)
    # One link to each tight cluster, so that one name's many spellings do not crowd out the others.
    at = cheapest(links.tree.clusters(_TIGHT)[b], -chance)
    at = at[np.argsort(-chance[at], kind="stable")[:_MOST_LEAVING]]
    return [Link(best[a[i]], int(links.names.best_spelling[b[i]]), float(chance[i])) for i in at]


def pair_chance(links: Links, a: int, b: int) -> float:
    """The chance that any two spellings are one name; 0 under a veto."""
    return float(links.chances(links.names.form[[a]], links.names.form[[b]])[0])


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
    fullness = links.judge.profiles.fullness[names.form[[a, b]]]
    if names.preset.personal and fullness[0] != fullness[1]:
        short, full, fuller = (years_a, years_b, b) if fullness[0] < fullness[1] else (years_b, years_a, a)
        text += _describe_years(short, full, _called(links, fuller))
    return Reason(text, *differing_letters(mentions.spellings[a], mentions.spellings[b], links.costs))


def compare(
    a: str, b: str, settings: Settings, fit: Fit | None = None, links: Links | None = None
) -> PairComparison:
    """Try two names by a field's own `links`, if those have both and the same costs; or else by its `fit`."""
    if not (links is not None and links.costs == settings.costs and {a, b}.issubset(links.names.spellings)):
        pair = parse_names(Mentions.of([a, b]), settings.parsing, fit=Fit(fit.arrays if fit else None))
        links = find_links(pair, settings.costs)
    names = links.names
    first, second = map(names.spellings.index, (a, b))
    x, y = names.form[[first, second]].tolist()
    chance = pair_chance(links, first, second)
    text_a, text_b = (str(names.forms[form])[:_LONGEST_ALIGNED] for form in (x, y))
    steps = align(text_a, text_b, settings.costs)
    strictness = next((setting for setting in range(100, -1, -1) if chance >= chance_needed(setting)), None)
    reason = _describe(names, first, second, settings.costs)
    return PairComparison(steps, chance, reason, links.points(x, y), strictness)


def _describe(names: Names, a: int, b: int, costs: CostTable) -> str:
    if names.form[a] == names.form[b]:
        return describe_same_form(names.spellings[a], names.spellings[b])
    return describe(names.forms[names.form[a]], names.forms[names.form[b]], names, costs)


def _called(links: Links, spelling: int) -> str:
    """The first word of a name, or the one forename that it stands for."""
    word = "".join(links.names.forms[links.names.form[spelling]].words[:1])
    meant = recognise([word], links.names.forenames, links.costs)[0].names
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
