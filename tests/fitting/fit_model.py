"""Fit resources/model.json. Usage: python tests/fitting/fit_model.py SHARED_FOLDER [--left-out [SET ...]]

With --left-out nothing is written: each set is scored by a model fitted on all the others.
"""

import argparse
import json
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from labelled_sets import PARTLY_LABELLED, SETS, LabelledSet, case_sets, shared_set
from simulated_sets import simulated_sets
from threadpoolctl import threadpool_limits
from training import fit, ranges, unfitted

from namefold.core.base.array_steps import unpack
from namefold.core.base.fit import Fit
from namefold.core.matching.candidates.prescreen import likely_pairs
from namefold.core.matching.short_forms import place_mentions
from namefold.core.matching.spelling.context import Context, FirstLook
from namefold.core.matching.spelling.features import compare_forms
from namefold.core.matching.spelling.links import links_of
from namefold.core.matching.spelling.members import members_of
from namefold.core.matching.spelling.model import Model, chance_of, load_topics
from namefold.core.matching.spelling.pairs import HOPELESS, NameModel
from namefold.core.matching.spelling.profiles import Profiles
from namefold.core.matching.strictness import suggest_strictness
from namefold.resources import FOLDER

# A set's say in the fit. One with few doubtful pairs has less, so that those few do not rule.
SAY = {"addresses": 0.3, "companies": 0.6, "inventors": 0.6, "earlyprint": 0.7, "swiss_places": 1.5}
SIMULATED_SAY, CASE_PAIR_SAY = 0.3, 0.003
SIGNS = {feature: sign for topic in load_topics().values() for feature, sign in topic.signs.items()}
PAIRS = {"tries": 3, "hinges": 8, "steps": 3000, "decay": 1e-3}
MEMBERS = {"hinges": 4, "steps": 1500, "decay": 3e-3}


@dataclass(frozen=True, eq=False)
class Examples:
    """A set's likely pairs that no veto parts, with their features, truth and weight."""

    source: LabelledSet
    profiles: Profiles
    look: FirstLook
    features: dict
    truth: np.ndarray
    weight: np.ndarray

    @classmethod
    def of(cls, source):
        profiles, costs = Profiles(source.names), source.settings.costs
        a, b = unpack(likely_pairs(profiles, costs))
        found = compare_forms(profiles, a, b, costs)
        kept = ~found.vetoed
        look = FirstLook(a, b, np.ones(len(a)), found.shorter, found.words, found.difference).part(kept)
        truth, weight = source.truth(look.a, look.b)
        say = SAY.get(source.name, 1) if source.name in SETS else SIMULATED_SAY
        weight *= say / (weight @ truth) if source.origin else CASE_PAIR_SAY
        features = {name: values[kept].astype(np.float32) for name, values in found.features.items()}
        return cls(source, profiles, look, features, truth, weight)

    def first_look(self, pair):
        """The pairs that are not hopeless, their levels, and the context that they make."""
        levels = pair.levels(self.features)
        chance = chance_of(pair.log_odds(levels))
        kept = chance >= HOPELESS
        look = replace(self.look, chance=chance).part(kept)
        return kept, look, levels[:, kept], Context(self.profiles.form_count, look, Fit())

    def links(self, model):
        _, look, levels, context = self.first_look(model.pair)
        judge = NameModel(self.profiles, self.source.settings.costs, model, context)
        return links_of(judge, look.a, look.b, look.shorter, judge.second_look((look, levels)))

    def members(self, links, strictness):
        mentions = self.source.mentions
        return members_of(mentions, links, place_mentions(mentions, links, strictness, False))


def fit_model(sets):
    own = ranges([one.features for one in sets])
    blank = unfitted(own)
    lots = [(blank.levels(one.features), one.truth, one.weight) for one in sets]
    pair = fit(blank, SIGNS, *map(np.hstack, zip(*lots, strict=True)), **PAIRS)

    looks = [one.first_look(pair) for one in sets]
    contexts = [context.features(look) for _, look, _, context in looks]
    blank = unfitted(own | ranges(contexts))
    lots = [
        (np.vstack([levels, blank.levels(context, len(own))]), one.truth[kept], one.weight[kept])
        for one, (kept, _, levels, _), context in zip(sets, looks, contexts, strict=True)
    ]
    link = fit(blank, SIGNS, *map(np.hstack, zip(*lots, strict=True)), **PAIRS)
    return Model(pair, link, fit_members(sets, Model(pair, link, blank)))


def fit_members(sets, model):
    """On the groups at a loose, the usual and a strict setting, of the fully labelled sets."""
    found = []
    for one in sets:
        if one.source.name in SETS and one.source.name not in PARTLY_LABELLED:
            links = one.links(model)
            for strictness, say in ((15, 0.3), (45, 1), (70, 0.2)):
                members = one.members(links, strictness)
                member, right = one.source.moved(members)
                features = {name: values[member] for name, values in members.features.items()}
                found.append((features, right, np.full(len(right), say / len(right))))
    blank = unfitted(ranges([features for features, _, _ in found]))
    lots = [(blank.levels(features), right, weight) for features, right, weight in found]
    signs = dict.fromkeys(blank.features, 0) | dict.fromkeys(blank.features[:5], 1)
    return fit(blank, signs, *map(np.hstack, zip(*lots, strict=True)), **MEMBERS)


def stored(model):
    """JSON, with a line a feature: its lowest and highest value, its typical level, and its weights."""
    parts = []
    for name, network in vars(model).items():
        columns = network.low.tolist(), network.high.tolist(), network.typical.tolist(), network.weights.T
        lines = ",\n".join(
            f"    {json.dumps(feature)}: {[round(low, 3), round(high, 3), int(typical), _whole(weights)]}"
            for feature, low, high, typical, weights in zip(network.features, *columns, strict=True)
        )
        parts.append(f'"{name}": {{\n  "bias": {_whole(network.bias)},\n  "features": {{\n{lines}\n  }}\n}}')
    return "{\n" + ",\n".join(parts) + "\n}\n"


def _whole(numbers):
    return numbers.astype(int).tolist()


def report(one, model, bar):
    source, links = one.source, one.links(model)
    chosen = suggest_strictness(links).chosen
    members = one.members(links, chosen)
    precision, recall, f1 = source.score(members.group[members.of_mention])
    fixed = {
        strictness: source.score(place_mentions(source.mentions, links, strictness, False).group)[2]
        for strictness in range(5, 100, 5)
    }
    best = max(fixed, key=fixed.get)
    print(
        f"| {source.name} | {source.settings.preset} | {precision:.3f} | {recall:.3f} | {f1:.4f} | {bar} | "
        f"{chosen} | {best}, {fixed[best]:.3f} | {source.gap(members):.3f} |",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--left-out", nargs="*", choices=SETS, metavar="SET")
    args = parser.parse_args()
    sets = {name: Examples.of(shared_set(args.shared, name)) for name in SETS}
    made = simulated_sets(args.shared, {name: one.source for name, one in sets.items()})
    every = [*sets.values(), *map(Examples.of, [*made, *case_sets()])]
    bar = "Target" if args.left_out is None else "Best peer"
    print(f"| Set | Preset | Precision | Recall | F1 | {bar} | Suggested | Best fixed, its F1 | Gap |")
    print("|---" * 9 + "|")
    if args.left_out is None:
        model = fit_model(every)
        (FOLDER / "model.json").write_text(stored(model), encoding="utf-8")
        for name, one in sets.items():
            report(one, model, SETS[name][0])
        return
    for name in args.left_out or SETS:
        report(sets[name], fit_model([one for one in every if one.source.origin != name]), SETS[name][1])


if __name__ == "__main__":
    with threadpool_limits(1):  # Sums of fractions depend on how they are shared among threads.
        main()
