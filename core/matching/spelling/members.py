"""The chance that each spelling in a group belongs with the group's standard name."""

from dataclasses import dataclass

import numpy as np

from namefold.core.base.array_steps import pack, run_starts, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.matching.short_forms import Attachments
from namefold.core.matching.spelling.links import Links
from namefold.core.matching.spelling.model import Features, NeuralNetwork, chance_of, log_odds_of
from namefold.core.names.mentions import Mentions

# Labelled data says little about mentions that share no more than an initial and a surname.
_ONLY_AN_INITIAL, _FITS_SEVERAL = 0.65, 0.4


@dataclass(frozen=True, eq=False)
class Members:
    """A member is one spelling in one group. `of_mention` indexes the other arrays and the features."""

    of_mention: Ints
    group: Ints
    spelling: Ints
    is_standard: Bools
    ceiling: Floats
    features: Features
    network: NeuralNetwork

    def chances(self) -> Floats:
        """One entry a mention."""
        chance = chance_of(self.network.log_odds(self.network.levels(self.features)))
        found: Floats = np.minimum(np.where(self.is_standard, 1, chance), self.ceiling)[self.of_mention]
        return found


def members_of(mentions: Mentions, links: Links, placed: Attachments) -> Members:
    names, profiles = links.names, links.judge.profiles
    keys, of_mention = np.unique(pack(placed.group, mentions.spelling), return_inverse=True)
    group, spelling = unpack(keys)
    merit, starts = names.merit[spelling], run_starts(group)
    is_best = merit == np.maximum.reduceat(merit, starts)[group]
    standard = np.minimum.reduceat(np.where(is_best, spelling, len(names.spellings)), starts)[group]
    form, standard_form = names.form[spelling], names.form[standard]
    rows = np.bincount(of_mention, minlength=len(keys))
    attachment = np.bincount(of_mention, placed.chance, len(keys)) / rows
    is_open = np.bincount(of_mention, placed.open, len(keys)) > 0

    # A form that its years have shared out is taken to be in one of its groups.
    home, head = np.zeros((2, profiles.form_count), np.int64)
    home[form], head[form] = group, standard_form
    a, b, chance = np.append(links.a, links.b), np.append(links.b, links.a), np.tile(links.chance, 2)
    inside = home[a] == home[b]
    direct, nearest, outside = np.zeros((3, profiles.form_count), np.float32)
    direct[a[b == head[a]]] = chance[b == head[a]]
    np.maximum.at(nearest, a[inside], chance[inside])
    np.maximum.at(outside, a[~inside], chance[~inside])
    by_way = np.zeros(profiles.form_count, np.float32)
    np.maximum.at(by_way, a[inside], np.minimum(chance, direct[b])[inside])
    others = np.maximum(np.bincount(home)[home] - 1, 1)
    mean = np.bincount(a[inside], chance[inside], profiles.form_count) / np.minimum(others, 10)

    same = form == standard_form

    def unless_same(values: Floats) -> Floats:
        return np.where(same, 1, values)

    features: Features = {
        "link to the standard": log_odds_of(np.clip(unless_same(direct[form]), 0.01, 0.995)),
        "best way to the standard": unless_same(np.maximum(direct, by_way)[form]),
        "best link in the group": log_odds_of(np.clip(unless_same(nearest[form]), 0.01, 0.995)),
        "mean link in the group": unless_same(np.minimum(mean[form], 1)),
        "the standard's mean link": unless_same(np.minimum(mean[standard_form], 1)),
        "best link out of the group": outside[form] * ~same,
        "the standard's form": same,
        "attached as a short form": attachment > 0,
        "chance of the attachment": attachment,
        "forms in the group": np.log(others[form]),
        "the name's mentions": np.log(names.count[standard_form]),
        "a person": np.full(len(keys), profiles.personal),
    }
    ceiling = np.where(is_open, _FITS_SEVERAL, np.where(profiles.vague[standard_form], _ONLY_AN_INITIAL, 1))
    network = links.judge.model.member
    return Members(
        of_mention, group, spelling, spelling == standard, ceiling.astype(np.float32), features, network
    )
