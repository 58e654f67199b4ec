"""What the evidence says for and against two sets of mentions being one person, in words."""

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.base.plurals import counted
from namefold.core.dates.years import year_span
from namefold.core.matching.who.learning import unlearned_scale
from namefold.core.matching.who.profiles import Profiles
from namefold.core.matching.who.scales import Scale
from namefold.core.matching.who.traits import MISSPELLED, YEAR_ZERO, Trait, year_trait
from namefold.core.matching.who.weights import Weights
from namefold.core.names.mentions import UNKNOWN_YEAR

_WORTH_SAYING = 0.25
_LONGEST = 40
_ONE, _OTHER = np.array([0]), np.array([1])


def reasons(weights: Weights, these: Ints, those: Ints) -> list[tuple[str, float]]:
    """Each with its log-odds, the weightiest first.

    Mentions on both sides count only among `these`, and bare initials do not speak for `those`, so that
    nothing is cited in a mention's favour that it brought itself.
    """
    those, year = np.setdiff1d(those, these), weights.mentions.year
    in_full = ~weights.bare_initials[weights.mentions.spelling[those]]
    those = those[in_full] if in_full.any() else those
    if not len(these) or not len(those):
        return []
    members, side = np.r_[these, those], np.repeat([0, 1], [len(these), len(those)])
    found = []
    if weighed := weights.weighed:
        both = weighed.singly.of(members, side, 2)
        together = bool(weighed.odds.together(both, _ONE, _OTHER)[0] and np.diff(both.forms.lead)[0])
        if together:
            found.append(("named together in one record", weighed.odds.in_one_record))
        for scale, held in zip(weighed.odds.scales, both.traits, strict=True):
            weight = float(scale.log_odds(held, _ONE, _OTHER)[0])
            if abs(weight) >= _WORTH_SAYING and not (together and weight > 0):
                found.append((_words(scale, held, weight, those, year), weight))
    elif weights.links.names.preset.personal:
        trait = year_trait(year[members])
        held = trait.held.pooled(side, 2)
        if abs(weight := float(unlearned_scale(trait).log_odds(held, _ONE, _OTHER)[0])) >= _WORTH_SAYING:
            found.append((_of_years(held, weight), weight))
    return sorted((reason for reason in found if reason[0]), key=lambda reason: -abs(reason[1]))


def _words(scale: Scale, held: Profiles, weight: float, those: Ints, year: Ints) -> str:
    trait = scale.trait
    if trait.kind == "year":
        return _of_years(held, weight)
    _, values, both = held.shared(_ONE, _OTHER)
    if len(values) and weight > 0:
        value = int(values[(both / scale.frequency[values]).argmax()])
        if trait.kind != "partners":
            return _agreeing(trait, _shown(trait, value))
        theirs = trait.held.of(those, np.arange(len(those)), len(those))
        years = year[those[theirs.keys[theirs.value == value] >> 32]]
        years = years[years != UNKNOWN_YEAR]
        span = f", {year_span(int(years.min()), int(years.max()))}" if len(years) else ""
        more = f", and {counted(len(values) - 1, 'other')}" if len(values) > 1 else ""
        return f"both with {_shown(trait, value)}{span}{more}"
    if trait.kind in ("partners", "text"):
        what = "partner" if trait.kind == "partners" else f"word of {trait.name}"
        return f"hardly a {what} shared" if len(values) else f"no {what} shared"
    x, y = held.lead[:1], held.lead[1:]
    one, other = _shown(trait, int(x[0])), _shown(trait, int(y[0]))
    if x == y or (weight < 0 and trait.year is None and trait.levels(x, y)[0] < trait.unlike):
        return ""
    if trait.year is not None and (weight < 0 or trait.levels(x, y)[0] != MISSPELLED):
        gap = abs(int(trait.year[x][0] - trait.year[y][0]))
        verb = {"birth": "born", "death": "died"}.get(trait.kind, f"{trait.name}:")
        apart = f"{'only ' * (weight > 0)}{counted(gap, 'year')} apart"
        return f"{verb} {apart}" if gap else f"{verb} in the same year, {one} and {other}"
    return (
        f"{trait.name} is alike: {one} and {other}" if weight > 0 else f"{trait.name}: {one} against {other}"
    )


def _agreeing(trait: Trait, value: str) -> str:
    match trait.kind:
        case "birth":
            return f"both born {value}"
        case "death":
            return f"both died {value}"
        case "text":
            return f"both have “{value}” in {trait.name}"
    return f"same {trait.name}: {value}"


def _of_years(held: Profiles, weight: float) -> str:
    ours, theirs = np.split(held.value - YEAR_ZERO, [held.sizes[0]])
    spans = [year_span(int(years[0]), int(years[-1])) for years in (ours, theirs)]
    first, last = int(max(ours[0], theirs[0])), int(min(ours[-1], theirs[-1]))
    if first > last:
        between = f"{counted(first - last, 'year')} between them"
        return f"{'only ' * (weight > 0 and first - last <= 12)}{between}: {spans[0]} and {spans[1]}"
    if weight > 0:
        return f"both named in {spans[0]}" if spans[0] == spans[1] else f"{spans[0]} fits their {spans[1]}"
    usual = [year_span(*(int(held.quantile(q)[side]) - YEAR_ZERO for q in (0.2, 0.8))) for side in (0, 1)]
    return f"named mostly in {usual[0]} and in {usual[1]}"


def _shown(trait: Trait, value: int) -> str:
    text = " ".join(trait.shown[value].split()).strip(" :;,[]")
    return text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"
