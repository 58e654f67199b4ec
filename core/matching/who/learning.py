"""Learning the odds without labels, by expectation maximisation, as Fellegi and Sunter's model does.

The traits are learned from pairs that were chosen for their names alone, so that choosing cannot make a
trait look better than it is. What the parts of a name are worth is then learned with the traits' help.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from namefold.core.base.arrays import Floats, Ints
from namefold.core.base.progress import still_working
from namefold.core.matching.threads import in_parallel
from namefold.core.matching.who import name_parts
from namefold.core.matching.who.name_parts import FORENAME, MIDDLE, SURNAME, NameParts, NameScale
from namefold.core.matching.who.odds import Odds, People, capped
from namefold.core.matching.who.scales import Scale
from namefold.core.matching.who.traits import FIRST_GAP, SAME, Trait

_SAMPLE = 30_000
_ROUNDS = 8
_PRIOR_PAIRS = 10  # What is expected of a kind counts as this many pairs.
_LEAST_WORTH = 0.02
_VOUCHING = 3
_PARTS = (SURNAME, FORENAME, MIDDLE)

# The share of one person's pairs, and of strangers', that is expected at each level before any is seen.
_LIFELONG = (0.6, 0.03, 0.05, 0.17, 0.09, 0.035, 0.015, 0.004, 0.002, 0.001, 0.001, 0.001)
_TO_THE_DAY = (0.8, 0.12, 0.025, 0.025, 0.012, 0.007, 0.004, 0.003, 0.001, 0.001, 0.001, 0.001)
_ACTIVE = (0.02, 0.002, 0.1, 0.13, 0.17, 0.17, 0.18, 0.12, 0.07, 0.03, 0.006, 0.002)
_STRANGERS_DATES = (0.005, 0.002, 0.01, 0.02, 0.04, 0.05, 0.09, 0.11, 0.12, 0.15, 0.12, 0.28)
_STEADY, _CHANGING = (0.82, 0.04, 0.04, 0.1), (0.5, 0.01, 0.01, 0.48)
_STRANGERS_WORDS = (0.1, 0.005, 0.015, 0.88)
_SAME_NAMES = (
    (0.8, 0.13, 0.04, 0.02, 0.002, 0.005, 0.003),
    (0.75, 0.1, 0.03, 0.01, 0.1, 0.005, 0.005),
    (0.3, 0.04, 0.01, 0.01, 0.57, 0.02, 0.05),
)
_STRANGERS_NAMES = (0.005, 0.001, 0.002, 0.005, 0.005, 0.002, 0.98)
_MOST_ASTRAY = (
    0.1,
    0.06,
    0.02,
    0.01,
    0.01,
    0.01,
    0.02,
)  # A birth year's widest errors, from 4 to 6 years on.


def tally(level: Ints, weight: Floats | None, levels: int) -> Floats:
    """How many pairs are at each level. Blanks, at -1, are left out."""
    return np.bincount(level + 1, weight, levels + 1)[1:].astype(np.float64)


def _shares(counts: Floats, expected: Sequence[float] | Floats, pairs: float = _PRIOR_PAIRS) -> Floats:
    total = counts + pairs * np.asarray(expected)
    shares: Floats = total / total.sum()
    return shares


def _expected(trait: Trait, strangers: Floats) -> Floats:
    if trait.year is not None:
        return np.array(_ACTIVE if not trait.lifelong else _TO_THE_DAY if trait.to_the_day else _LIFELONG)
    if trait.kind in ("place", "person"):
        return np.array(_STEADY)
    # Nothing is known of a category, but that it is no less alike for one person than for two.
    return np.array(_CHANGING) if trait.kind != "category" else 0.7 * np.array(_STEADY) + 0.3 * strangers


def unlearned_scale(years: Trait) -> Scale:
    """What the rows' years are usually worth, for a file in which nothing has been learned."""
    return Scale(years, np.array(_ACTIVE), np.array(_STRANGERS_DATES), np.zeros(0))


def _fellows(order: Ints, name: Ints) -> tuple[Ints, Ints, Floats]:
    """A sample of the pairs that share a name, and how many pairs each stands for."""
    random = np.random.default_rng(0)
    order = order[random.permutation(len(order))]
    order = order[np.argsort(name[order], kind="stable")]
    a, b = np.r_[order[:-1], order[:-2], order[:-3]], np.r_[order[1:], order[2:], order[3:]]
    a, b = a[name[a] == name[b]], b[name[a] == name[b]]
    size = np.bincount(name[order])[name[a]]
    stands_for = size * (size - 1) / 2 / np.bincount(name[a])[name[a]]
    kept = random.permutation(len(a))[:_SAMPLE]
    return a[kept], b[kept], stands_for[kept] * len(a) / max(len(kept), 1)


def _any_two(order: Ints) -> tuple[Ints, Ints]:
    a, b = order[np.random.default_rng(1).integers(len(order), size=(2, min(_SAMPLE * 2, 20 * len(order))))]
    return a, b


def learn_traits(
    parts: NameParts,
    traits: Sequence[Trait],
    order: Ints,
    form: Ints,
    name: Ints,
    company: Ints,
) -> tuple[NameScale, list[Scale], float]:
    """The scales of the names and of the traits that tell, and the share of pairs that are one person.

    `order` lists the mentions to learn from, in an order that does not depend on the rows'. `name` is equal
    for forms that are linked closely.
    """

    def apart(a: Ints, b: Ints) -> Ints:
        return np.flatnonzero((company[a] != company[b]) | (company[a] == 0) | (form[a] == form[b]))

    a, b, stands_for = _fellows(order, name)
    kept = apart(a, b)
    a, b, stands_for = a[kept], b[kept], stands_for[kept]
    size = np.bincount(name[order], minlength=name.max() + 1)
    person = np.zeros(len(form))
    person[order] = 1 / size[name[order]]
    x, y = _any_two(order)
    x, y = x[name[x] != name[y]], y[name[x] != name[y]]
    x, y = x[apart(x, y)], y[apart(x, y)]
    # Drawn again and again from a short table, the same few pairs say no more than they did once.
    drawn = min(1, np.count_nonzero(size) ** 2 / 2 / max(len(x), 1))
    strangers = [tally(parts.levels(part, form[x], form[y]), None, name_parts.LEVELS) for part in _PARTS]
    names = NameScale(
        parts,
        np.array(_SAME_NAMES),
        np.array([_shares(drawn * counts, _STRANGERS_NAMES, 100) for counts in strangers]),
        parts.frequencies(_by_form(form, person, parts)),
    )
    scales = []
    for trait in traits:
        usual = np.array(_STRANGERS_WORDS if trait.year is None else _STRANGERS_DATES)
        scale = Scale(trait, usual, usual, trait.frequencies(person))
        usual = _shares(drawn * tally(scale.compare(trait.held, x, y)[0], None, len(usual)), usual)
        scales.append(replace(scale, same=_expected(trait, usual), strangers=usual))

    # One prolific name should not teach more than many others together.
    say = 1 / np.sqrt(np.bincount(name[a])[name[a]])
    all_pairs = max(len(order) * (len(order) - 1) / 2, 1)
    same = (stands_for.sum() + 1) / (all_pairs + 10)
    for stage in range(2):
        still_working()
        by_name, exact = np.ones(len(a)), np.ones(len(a), bool)
        for part in _PARTS:
            level, by_chance = names.compare(part, form[a], form[b])
            by_name *= names.ratios(part, level, by_chance)
            exact &= (level <= name_parts.SAME) | (part == MIDDLE)
        compared = [scale.compare(scale.trait.held, a, b) for scale in scales]
        for _ in range(_ROUNDS):
            prior = capped(same * by_name)
            odds = prior.copy()
            for scale, (level, by_chance) in zip(scales, compared, strict=True):
                odds *= np.where(level < 0, 1, scale.same[level] / by_chance)
            chance = odds / (1 + odds)
            scales = [
                _refitted(scale, tally(level, say * chance, len(scale.same)))
                for scale, (level, _) in zip(scales, compared, strict=True)
            ]
            whole = names.same[SURNAME, SAME] * (names.same[FORENAME, SAME] if parts.personal else 1)
            same = ((stands_for * chance) @ exact / whole + 1) / (all_pairs + 10)
        if stage == 0:
            pairs = np.bincount(name[a], minlength=len(size))
            alike = (np.bincount(name[a], chance, len(size)) + 0.1) / (pairs + 0.1)
            person[order] = (1 / (1 + alike * (size - 1).clip(min=0)))[name[order]]
            names = replace(names, frequency=parts.frequencies(_by_form(form, person, parts)))
            scales = [replace(scale, frequency=scale.trait.frequencies(person)) for scale in scales]
    said = [
        np.where(level < 0, 1, scale.same[level] / by_chance)
        for scale, (level, by_chance) in zip(scales, compared, strict=True)
    ]
    telling, by_all = [], np.prod(said, axis=0)
    for scale, (level, _), own in zip(scales, compared, said, strict=True):
        # A trait is tried on the pairs that the others believe in, or it would confirm itself.
        odds = prior * by_all / own
        weight = say * odds / (1 + odds)
        # Years of birth that never agree may show a file of namesakes, unless the others vouch for the pairs.
        vouched = weight @ ((by_all / own > _VOUCHING) & (level >= 0)) > 3 * _PRIOR_PAIRS
        if (scale.trait.lifelong and not vouched) or _tells(scale, tally(level, weight, len(scale.same))):
            telling.append(scale)
    return names, telling, float(same)


def _by_form(form: Ints, person: Floats, parts: NameParts) -> Floats:
    return np.round(np.bincount(form, person, parts.word.shape[1]), 3)


def _refitted(scale: Scale, counts: Floats) -> Scale:
    # A pair should not vouch for itself, which in a short table it would.
    same = _shares(counts - np.minimum(counts, 0.5), _expected(scale.trait, scale.strangers))
    if scale.trait.lifelong:
        # Or a file full of namesakes would teach that one person is born in many years.
        same[FIRST_GAP + 3 :] = np.minimum(same[FIRST_GAP + 3 :], _MOST_ASTRAY)
    return replace(scale, same=same / same.sum(), pairs=float(counts.sum()))


def _tells(scale: Scale, counts: Floats) -> bool:
    """Whether a trait is not shown to be noise. From a few pairs nothing is shown, and its kind decides."""
    if counts.sum() < _PRIOR_PAIRS:
        return True
    seen = _shares(counts, scale.strangers, 1)
    by_luck = 1.5 * np.count_nonzero(counts >= 1) / counts.sum()
    return bool(seen @ np.log(seen / scale.strangers) > _LEAST_WORTH + by_luck)


def learn_names(odds: Odds, people: People, a: Ints, b: Ints) -> Odds:
    """Learn how one person's names differ, and how many pairs are kin or colleagues.

    Each is learned where it is common enough to be seen: the first among the likely pairs a and b, kin among
    those who share a surname, and colleagues among any two.
    """
    names, everyone, step = odds.names, np.arange(len(people)), len(a) // _SAMPLE + 1
    rows, surname = people.forms.rows, names.parts.word[SURNAME][people.forms.lead - 1]
    x, y, stands_for = _fellows(everyone, surname)
    stands_for = stands_for * rows[x] * rows[y] / max(rows.sum() * (rows.sum() - 1) / 2, 1)
    drawn = [(a[::step], b[::step]), (x, y), _any_two(everyone)]
    likely, namesakes, anyone = in_parallel(lambda pairs: _Sample(odds, people, *pairs), drawn)
    # The pairs with the very same name have been counted already, and their odds must stay as they are.
    whole = slice(MIDDLE if names.parts.personal else FORENAME)
    exact = odds.same * names.same[whole, SAME].prod()
    # Only those who differ in a forename, or in all, show that they are not one person.
    other_forename = namesakes.compared[FORENAME][0] == name_parts.UNLIKE
    others = anyone.compared[SURNAME][0] == name_parts.UNLIKE
    odds = replace(odds, kin=odds.same * names.parts.personal, colleagues=0.01)
    for _ in range(2 * _ROUNDS):
        still_working()
        one, _, colleagues = likely.chances(odds)
        learned = [
            _shares(tally(level, one, name_parts.LEVELS), expected, 3 * _PRIOR_PAIRS)
            for (level, _), expected in zip(likely.compared, _SAME_NAMES, strict=True)
        ]
        names = replace(names, same=np.array(learned))
        same = exact / names.same[whole, SAME].prod()
        kin = namesakes.chances(odds)[1] @ (stands_for * other_forename) / names.same[SURNAME, SAME]
        # Where colleagues are too few to be met at random, the likely pairs still show some.
        seen = same * (colleagues.sum() + 1) / (one.sum() + 3)
        met = anyone.chances(odds)[2] @ others / (others.sum() + 1)
        kin = (kin + same / (one.sum() + 3)) * names.parts.personal
        odds = replace(odds, names=names, same=same, kin=kin, colleagues=max(seen, met))
    return odds


class _Sample:
    """Pairs with all their comparisons made, to be weighed again and again."""

    def __init__(self, odds: Odds, people: People, a: Ints, b: Ints) -> None:
        self._apart = ~odds.together(people, a, b)
        own, shared = odds.of_traits(people, a, b)
        self._own, self._shared = np.exp(own.astype(float)), np.exp(shared.astype(float))
        form = people.forms.lead - 1
        self.compared = [odds.names.compare(part, form[a], form[b]) for part in _PARTS]

    def chances(self, odds: Odds) -> tuple[Floats, Floats, Floats]:
        """That each pair is one person, kin and colleagues. Two names of one record count as none."""
        ratios = [odds.names.ratios(part, *self.compared[part]) for part in _PARTS]
        kin = odds.kin * ratios[SURNAME]
        by_name = odds.same * ratios[SURNAME] * ratios[FORENAME] * ratios[MIDDLE]
        one = capped(by_name / (1 + kin)) * (1 + kin) * self._own
        each = self._apart / (1 / self._shared + one + kin + odds.colleagues)
        return one * each, kin * each, odds.colleagues * each
