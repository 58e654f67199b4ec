"""Who bare initials stand for, by the mentions of those who have them near that year and like that row."""

from dataclasses import dataclass

import numpy as np

from namefold.core.base.array_steps import commonest, distinct, join, numbered, pack, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.base.progress import still_working
from namefold.core.matching.who.name_parts import bare_initials
from namefold.core.matching.who.traits import YEAR_ZERO
from namefold.core.matching.who.weights import Weights
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.names.parsing import Names

# What one mention counts for, summed over the windows of years that it falls in.
_WEIGHT_WITHIN = {0: 0.4, 1: 0.3, 3: 0.2, 7: 0.08, 15: 0.015, 40: 0.002}
_UNDATED = 0.2
_SOMEONE_ELSE = 0.5
_MOST_CANDIDATES = 40
_CASES_AT_ONCE = 5000
_ONE_LETTER = str.maketrans("jv", "iu")  # Printers had one capital for each pair.


@dataclass(frozen=True, eq=False)
class Guesses:
    """Each entry is a mention, a group that it may stand for, and the chance, in order of mention."""

    mention: Ints
    group: Ints
    chance: Floats


def guess_initials(weights: Weights, group: Ints, these: Ints) -> Guesses:
    """`these` are mentions of bare initials. Only mentions in full speak for a group."""
    names, year = weights.links.names, weights.mentions.year
    form = names.form[weights.mentions.spelling]
    bare = bare_initials(weights.links)
    letters, _ = numbered(
        (
            (f.words[0][0] + f.words[-1][0]).translate(_ONE_LETTER) + str(f.marks) if len(f.words) > 1 else ""
            for f in names.forms
        ),
        "",
    )
    full = np.flatnonzero((~bare & (letters > 0))[form] & np.isin(letters, letters[form[these]])[form])
    owner, usual = commonest(group[full], form[full])
    size = np.bincount(group[full], minlength=group.max() + 1)
    order = np.lexsort((usual, -size[owner], letters[usual]))
    owner, usual = owner[order], usual[order]
    dated = full[year[full] != UNKNOWN_YEAR]
    timeline = np.sort(pack(group[dated], year[dated] + YEAR_ZERO))
    has_years = np.bincount(group[dated], minlength=len(size)) > 0

    cases, case = np.unique(pack(form[these], year[these] + YEAR_ZERO), return_inverse=True)
    case_form, case_year = unpack(cases)
    found = []
    for start in range(0, len(cases) + 1, _CASES_AT_ONCE):
        still_working()
        at, who = join(letters[case_form[start : start + _CASES_AT_ONCE]], letters[usual])
        at += start
        moment, weight = pack(owner[who], case_year[at]), np.zeros(len(at))
        for years, share in _WEIGHT_WITHIN.items():
            near = np.searchsorted(timeline, moment + years, "right") - np.searchsorted(
                timeline, moment - years
            )
            weight += share * near
        undated = (case_year[at] == UNKNOWN_YEAR + YEAR_ZERO) | ~has_years[owner[who]]
        weight[undated] = _UNDATED * np.minimum(size[owner[who[undated]]], 5)
        total = np.bincount(at, weight)
        likeliest = np.lexsort((-weight, at))
        at, who, weight = at[likeliest], who[likeliest], weight[likeliest]
        kept = (weight > 0) & (np.arange(len(at)) - np.searchsorted(at, at) < _MOST_CANDIDATES)
        left_out = np.bincount(at[~kept], weight[~kept], len(total))
        found.append((at[kept], who[kept], weight[kept], left_out[at[kept]]))
    at, who, weight, left_out = (np.concatenate(each) for each in zip(*found, strict=True))
    weight *= _fits(names, case_form[at], usual[who])
    position, entry = join(case, at)
    mention, candidate, weight = these[position], owner[who[entry]], weight[entry]
    if weights.weighed:
        weight = weight * np.exp(_evidence(weights, group, full, these, position, candidate))
    total = np.bincount(position, weight, len(these))[position] + left_out[entry] + _SOMEONE_ELSE
    return Guesses(mention[weight > 0], candidate[weight > 0], (weight / total)[weight > 0])


def _fits(names: Names, short: Ints, full: Ints) -> Bools:
    """Whether what the initials give beyond two letters, as in "Tho. C." or "J. R. T.", is in the name."""
    keys = distinct(pack(short, full))
    fitting = []
    for a, b in zip(*(side.tolist() for side in unpack(keys)), strict=True):
        given, whole = names.forms[a].words[:-1], names.forms[b].words[:-1]
        fitting.append(
            len(given) <= len(whole)
            and all(
                word.translate(_ONE_LETTER).startswith(part.rstrip(".").translate(_ONE_LETTER))
                for part, word in zip(given, whole, strict=False)
            )
        )
    return np.array(fitting, bool)[np.searchsorted(keys, pack(short, full))]


def _evidence(
    weights: Weights, group: Ints, full: Ints, these: Ints, position: Ints, candidate: Ints
) -> Floats:
    assert weights.weighed
    odds, count = weights.weighed.odds, int(group.max()) + 1
    person = np.full(len(group), -1)
    person[full], person[these] = group[full], count + np.arange(len(these))
    people = weights.weighed.singly.pooled(person, count + len(these))
    found = np.zeros(len(position))
    for scale, held in zip(odds.scales, people.traits, strict=True):
        if scale.trait.kind != "year":
            found += scale.log_odds(held, count + position, candidate)
    return np.where(
        odds.together(people, count + position, candidate), np.minimum(found, 0) + odds.in_one_record, found
    )
