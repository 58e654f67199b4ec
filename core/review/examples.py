"""The standing decisions as examples of spellings that are, and are not, one name."""

from collections import defaultdict

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from namefold.core.base.progress import Progress, silent
from namefold.core.review.decisions import Kind
from namefold.core.review.rulings import FREE, Rulings, clash

_SPELLINGS_A_DECISION = 200


def same_spellings(rulings: Rulings) -> list[list[str]]:
    """The spellings of each set of mentions that the user said are the same."""
    mentions = rulings.catalogue.mentions
    bound = np.flatnonzero(rulings.bond != FREE)
    bonds: defaultdict[int, list[str]] = defaultdict(list)
    for bond, spelling in np.unique(np.c_[rulings.bond[bound], mentions.spelling[bound]], axis=0).tolist():
        bonds[bond].append(mentions.spellings[spelling])
    return [spellings for spellings in bonds.values() if len(spellings) > 1]


def different_spellings(rulings: Rulings, progress: Progress = silent) -> list[tuple[str, str]]:
    """Each spelling that the user turned away, with the nearest of those that it is kept from."""
    mentions = rulings.catalogue.mentions
    pairs = set()
    for done, (_, clause) in enumerate(rulings.clauses):
        if clause.kind is not Kind.DIFFERENT:
            continue
        progress("Reading your decisions", done / len(rulings.clauses))
        parts = [
            {mentions.spellings[mentions.spelling[m]]: rulings.sides[rulings.side[m]] for m in resolved}
            for resolved in map(rulings.catalogue.resolve, clause.parts)
        ]
        sides = {text: side for part in parts for text, side in part.items()}
        # One spelling on both sides means namesakes, who say nothing about letters.
        if len(sides) < sum(map(len, parts)):
            continue
        turned_away = [text for part in sorted(parts, key=len)[:-1] for text in part]
        for text in turned_away[:_SPELLINGS_A_DECISION]:
            others = [other for other, side in sides.items() if clash(sides[text], side)]
            if found := process.extractOne(text, others, scorer=Levenshtein.distance):
                pairs.add((min(text, found[0]), max(text, found[0])))
    return sorted(pairs)
