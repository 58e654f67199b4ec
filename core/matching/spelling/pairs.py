"""Judging pairs of forms: from features, by way of the model, to chances."""

from dataclasses import dataclass, fields, replace

import numpy as np

from namefold.core.base.array_steps import distinct, find, pack, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.base.progress import Progress, one_step, silent
from namefold.core.matching.candidates.prescreen import likely_pairs
from namefold.core.matching.letters.costs import CostTable
from namefold.core.matching.spelling.context import Context, FirstLook
from namefold.core.matching.spelling.features import compare_forms
from namefold.core.matching.spelling.model import Levels, Model, chance_of
from namefold.core.matching.spelling.prior import file_shift, shifted
from namefold.core.matching.spelling.profiles import Profiles
from namefold.core.matching.spelling.tuning import THRONG_SAMPLE
from namefold.core.matching.threads import in_parallel

HOPELESS = 0.004
"""A pair with less than this chance at the first look is not looked at again."""
_WORDS_AT_ONCE, _WORTH_SHARING = 150_000, 20_000

Lot = tuple[FirstLook, Levels]


@dataclass(frozen=True, eq=False)
class NameModel:
    """Gives the chance of any two forms of one file. `shift` is the file's prior, in log-odds."""

    profiles: Profiles
    costs: CostTable
    model: Model
    context: Context
    shift: float = 0

    def chances(self, a: Ints, b: Ints) -> Floats:
        found = [self.second_look(self._look(*lot)) for lot in _lots(self.profiles, a, b)]
        chance = shifted(self.profiles, self.shift, a, b, np.concatenate(found))
        return np.where(a == b, np.float32(1), chance)

    def contributions(self, a: Ints, b: Ints) -> tuple[tuple[str, ...], Floats]:
        """What each feature adds to the log-odds of a typical doubtful pair: a row a pair."""
        pair, link = self.model.pair, self.model.link
        own, relay = len(pair.features), link.features.index("first look")
        found = []
        for lot in _lots(self.profiles, a, b):
            levels = self._all_levels(self._look(*lot))
            added = link.slopes(levels, link.typical) * (levels - link.typical[:, None])
            # What the first look adds is passed back to the features that it was made from.
            first = pair.slopes(levels[:own], link.typical[:own]) * (levels[:own] - link.typical[:own, None])
            total = first.sum(axis=0)
            added[:own] += first * np.divide(
                added[relay], total, out=np.zeros_like(total), where=abs(total) > 0.2
            )
            found.append(np.delete(added, relay, axis=0).T)
        return link.features[:relay] + link.features[relay + 1 :], np.concatenate(found)

    def vetoes(self, a: int, b: int) -> list[str]:
        """The reasons for which two forms can never be linked."""
        found = compare_forms(self.profiles, np.array([min(a, b)]), np.array([max(a, b)]), self.costs)
        return [reason for reason, holds in found.vetoes.items() if holds[0]]

    def second_look(self, lot: Lot) -> Floats:
        look, thronged = lot[0], self.context.thronged
        chance = chance_of(self.model.link.log_odds(self._all_levels(lot))) * (look.chance > 0)
        # In a throng the neighbours are a chance few of many, so that they differ says nothing.
        return np.maximum(chance, look.chance * np.minimum(thronged(look.a), thronged(look.b)))

    def _all_levels(self, lot: Lot) -> Levels:
        look, levels = lot
        return np.vstack([levels, self.model.link.levels(self.context.features(look), len(levels))])

    def _look(self, a: Ints, b: Ints) -> Lot:
        return _first_look(self.profiles, self.model, self.costs, np.minimum(a, b), np.maximum(a, b))


def judge_likely_pairs(
    profiles: Profiles, costs: CostTable, model: Model, progress: Progress = silent, only: Ints | None = None
) -> tuple[NameModel, FirstLook, Floats]:
    """The judge of a file; the pairs that pass the prescreen and are not hopeless; and their chances.

    Those are as the networks give them, before the shift. `only` takes the prescreen's place.
    """
    usual, fit = profiles.usual_costs, profiles.names.fit
    with one_step(progress, "Finding likely pairs", 0):
        pairs = likely_pairs(profiles, usual) if only is None else only
    lots = _look_at_all(profiles, model, usual, pairs, progress)
    with one_step(progress, "Weighing rivals", 0.7):
        context = Context(profiles.form_count, _joined([look for look, _ in lots]), fit)
        judge = NameModel(profiles, costs, model, context)
    if costs != usual:
        with one_step(progress, "Finding likely pairs", 0.7):
            pairs = distinct(np.append(pairs, _found_by_swaps(judge, pairs))) if only is None else only
        lots = _look_at_all(profiles, model, costs, pairs, lambda stage, _: progress(stage, 0.7))
    with one_step(progress, "Weighing rivals", 0.8):
        if len(across := _across_throngs(judge, pairs)):
            lots += _look_at_all(profiles, model, costs, across, silent)
        chance = np.concatenate(list(in_parallel(judge.second_look, lots)))
    look = _joined([look for look, _ in lots])
    return (
        replace(judge, shift=fit.figure("shift", file_shift(profiles, look.a, look.b, chance))),
        look,
        chance,
    )


def _found_by_swaps(judge: NameModel, seen: Ints) -> Ints:
    """Further pairs that a search by the user's costs finds, if those costs are what makes them alike."""
    profiles = judge.profiles
    pairs = likely_pairs(profiles, judge.costs)
    pairs = pairs.compress(~find(seen, pairs)[1])

    def raised(lot: tuple[Ints, Ints]) -> Bools:
        usual, own = (
            _first_look(profiles, judge.model, costs, *lot)[0].chance
            for costs in (profiles.usual_costs, judge.costs)
        )
        return own > usual

    profiles.lexicon.weigher(judge.costs)
    return pairs.compress(np.concatenate(list(in_parallel(raised, _lots(profiles, *unpack(pairs))))))


def _across_throngs(judge: NameModel, seen: Ints) -> Ints:
    """Further pairs among a sample of the thronged forms, whose partners may all be in one corner."""
    forms = np.flatnonzero(judge.context.thronged(np.arange(judge.profiles.form_count)) > 0)
    forms = np.sort(forms[np.argsort(judge.profiles.key[forms], kind="stable")[:THRONG_SAMPLE]])
    pairs = pack(*(forms[side] for side in np.triu_indices(len(forms), 1)))
    return pairs.compress(~find(seen, pairs)[1])


def _look_at_all(
    profiles: Profiles, model: Model, costs: CostTable, pairs: Ints, progress: Progress
) -> list[Lot]:
    def hopeful(lot: tuple[Ints, Ints]) -> Lot:
        look, levels = _first_look(profiles, model, costs, *lot)
        kept = look.chance >= HOPELESS
        return look.part(kept), levels.compress(kept, axis=1)

    profiles.lexicon.weigher(costs)  # Made here, so that the threads do not each make one.
    lots, found = _lots(profiles, *unpack(pairs)), list[Lot]()
    for lot in in_parallel(hopeful, lots):
        found.append(lot)
        progress("Comparing names", 0.2 + 0.5 * len(found) / len(lots))
    return found


def _first_look(profiles: Profiles, model: Model, costs: CostTable, a: Ints, b: Ints) -> Lot:
    found = compare_forms(profiles, a, b, costs)
    levels = model.pair.levels(found.features)
    chance = chance_of(model.pair.log_odds(levels)) * ~found.vetoed
    return FirstLook(a, b, chance, found.shorter, found.words, found.difference), levels


def _lots(profiles: Profiles, a: Ints, b: Ints) -> list[tuple[Ints, Ints]]:
    """The pairs in one lot or an even number of them, each with about as many words."""
    words = np.cumsum(profiles.size[a])
    total = int(words.max(initial=0))
    count = 1 if total < _WORTH_SHARING else 2 * (total // (2 * _WORDS_AT_ONCE) + 1)
    cuts = np.searchsorted(words, np.arange(1, count) * total // count)
    return list(zip(np.split(a, cuts), np.split(b, cuts), strict=True))


def _joined(looks: list[FirstLook]) -> FirstLook:
    return FirstLook(
        *(np.concatenate([getattr(one, field.name) for one in looks]) for field in fields(FirstLook))
    )
