"""What can be measured of two sides, from which the chance of a question is worked out."""

import numpy as np

from namefold.core.base.arrays import Floats, Ints
from namefold.core.matching.spelling.lessons import TOPIC, by_topic
from namefold.core.matching.spelling.links import mean_chance
from namefold.core.matching.spelling.model import log_odds_of
from namefold.core.review.questions.likeness import unit_rows, vectors_of
from namefold.core.review.questions.sides import Sides, dots

Clues = dict[str, Floats]
TYPICAL_PAIR = "the typical pair"
"""The clue that holds a third of the model's log-odds for the two typical spellings."""
GIVEN = "by the evidence"
"""The clue that holds the log-odds which the evidence gives, if it gives any."""


def clues_of(sides: Sides, a: Ints, b: Ints) -> Clues:
    """Each clue has an entry for each pair of sides, and is of the order of 1."""
    small = np.where(sides.size[a] <= sides.size[b], a, b)
    large = a + b - small
    found = _sizes(sides, small, large) | _links(sides, small, large)
    found |= _likeness(sides, small, large) | _years(sides, small, large) | _typical(sides, small, large)
    return {name: np.asarray(values, np.float32) for name, values in found.items()}


def _sizes(sides: Sides, small: Ints, large: Ints) -> Clues:
    state, spellings = sides.state, np.diff(sides.spellings.indptr)
    is_open = sides.total(state.suggestions.open) / sides.rows
    return {
        "fewer spellings": np.log(spellings[small]),
        "more spellings": np.log(spellings[large]) / 2,
        "the smaller's rows a spelling": np.log(sides.rows / spellings)[small],
        "the larger's rows a spelling": np.log(sides.rows / spellings)[large],
        "fits several": np.maximum(is_open[small], is_open[large]),
        "people": np.full(len(small), state.names.preset.personal),
    }


def _links(sides: Sides, small: Ints, large: Ints) -> Clues:
    forms, matrix = np.diff(sides.forms.indptr).astype(float), sides.link_matrix
    total = dots(sides.forms, sides.reach, small, large).astype(float)
    given = dots(sides.forms, sides.forms @ matrix.sign(), small, large).astype(float)
    best = dots(sides.forms, sides.forms @ matrix.power(4), small, large) ** 0.25
    every = np.arange(len(sides))
    inside, everywhere = dots(sides.forms, sides.reach, every, every), sides.reach.sum(axis=1)
    outside = np.maximum(everywhere - inside, 0)
    close = np.where(forms > 1, (inside - forms) / np.maximum(forms * np.minimum(forms - 1, 10), 1), 1)
    sure = sides.total(sides.state.suggestions.chance) / sides.rows
    return {
        "linked": (given > 0) * 1.0,
        "mean link": log_odds_of(mean_chance(total, given, forms[small], forms[large]).clip(0.002, 0.998))
        / 3,
        "best link": log_odds_of(best.clip(0.01, 0.99)) / 3,
        "share of pairs linked": given / (forms[small] * forms[large]),
        "a form in common": np.sign(dots(sides.forms, sides.forms, small, large)),
        "share of the smaller's links": total / (np.maximum(outside[small], total) + 0.05),
        "share of the larger's links": total / (np.maximum(outside[large], total) + 0.05),
        "the smaller's other links": np.log1p(np.maximum(outside[small] - total, 0) / forms[small]),
        "the smaller is close knit": np.minimum(close[small], 1),
        "the larger is close knit": np.minimum(close[large], 1),
        "the smaller's chance in its group": sure[small],
    }


def _likeness(sides: Sides, small: Ints, large: Ints) -> Clues:
    found = {}
    for name, vectors in vars(vectors_of(sides.state.names)).items():
        pooled = unit_rows(sides.spellings @ vectors)
        found[f"alike in {name}"] = 2 * dots(pooled, pooled, small, large)
        if name in ("name", "words"):
            squares, held = pooled.power(2), pooled.sign()
            within = dots(squares, held, small, large), dots(held, squares, small, large)
            found[f"one within the other in {name}"] = 2 * np.maximum(*within)
        if name == "numbers":
            numbered = np.diff(pooled.indptr) > 0
            found["both have numbers"] = numbered[small] & numbered[large]
    return found


def _years(sides: Sides, small: Ints, large: Ints) -> Clues:
    first, mean, last = sides.years
    gap = np.maximum(first[small], first[large]) - np.minimum(last[small], last[large])
    span = np.maximum(last[small], last[large]) - np.minimum(first[small], first[large])
    years, year = np.unique(sides.state.catalogue.mentions.year, return_inverse=True)
    by_year = sides.by(year, len(years))
    shared = dots(by_year, by_year.sign(), small, large) / sides.rows[small]
    dated, personal = ~np.isnan(gap), sides.state.names.preset.personal
    apart = {
        "years between": np.log1p(np.maximum(gap, 0)) / 2,
        "years between the middles": np.log1p(abs(mean[small] - mean[large])) / 2,
        "years in all": np.minimum(span, 100) / 30,
    }
    return {
        "dated": dated * 1.0,
        "in the same years": shared * dated,
        **{name: np.nan_to_num(values) * personal for name, values in apart.items()},
    }


def _typical(sides: Sides, small: Ints, large: Ints) -> Clues:
    links, mentions = sides.state.links, sides.state.catalogue.mentions
    a, b = (links.names.form[mentions.spelling[sides.typical[side]]] for side in (small, large))
    chance = links.chances(a, b)
    return {
        "vetoed": (chance == 0) * 1.0,
        TYPICAL_PAIR: log_odds_of(chance) / 3,
        **{TOPIC + topic: added for topic, added in by_topic(links, a, b).items()},
    }
