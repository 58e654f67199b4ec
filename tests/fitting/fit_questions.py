"""Fit resources/questions.json. Usage: python tests/fitting/fit_questions.py SHARED_FOLDER

For each kind of question it fits, from the clues, the chance that the two typical rows have one label, and
the share of its stake that a mending answer mends. Run it after fit_model.py. It takes about a minute.
"""

import json
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from labelled_fields import FULLY_LABELLED, LabelledField
from sklearn.linear_model import LogisticRegression, Ridge
from threadpoolctl import threadpool_limits

from namefold.core.review.questions.clues import GIVEN
from namefold.core.review.questions.doubts import namesakes_in_groups, pairs_of_groups, parts_of_groups
from namefold.core.review.questions.question import Ask
from namefold.core.review.questions.sides import dots, holding
from namefold.resources import FOLDER


@dataclass(frozen=True)
class Examples:
    """The labelled doubts of one kind in one set. `plain_stake` counts spellings, as the score does."""

    name: str
    ask: Ask
    clues: dict
    same: np.ndarray
    plain_stake: np.ndarray
    gain: np.ndarray


def examples_of(field):
    item, label = field.items
    rows, family = np.bincount(item), np.bincount(label)
    by_label = holding(np.flatnonzero(label), label[label > 0], (len(label), len(family)))
    for find in (pairs_of_groups, parts_of_groups, namesakes_in_groups):
        doubts = find(field.state)
        sides = doubts.sides
        known = np.isnan(doubts.given)
        if len(doubts):
            known &= (field.label[sides.typical[[doubts.a, doubts.b]]] > 0).all(axis=0)
        if not known.any():
            continue
        doubts = doubts.only(known)
        a, b = doubts.a, doubts.b
        held = sides.by(item, len(rows))
        held.data = np.sign(2 * held.data - rows[held.indices]) / 2 + 0.5
        held = held @ by_label
        squares, size = held.power(2).sum(axis=1), held.sum(axis=1) + 1e-9
        precision = (squares[a] + squares[b] + 2 * dots(held, held, a, b)) / (size[a] + size[b])
        precision -= squares[a] / size[a] + squares[b] / size[b]
        joining = precision + 2 * dots(held, held.multiply(1 / family.clip(1)).tocsr(), a, b)
        spellings = np.diff(sides.spellings.indptr)
        yield Examples(
            field.name,
            doubts.ask,
            {name: values for name, values in doubts.clues.items() if name != GIVEN},
            field.label[sides.typical[a]] == field.label[sides.typical[b]],
            2 * spellings[a] * spellings[b] / (spellings[a] + spellings[b]),
            -joining if doubts.ask.together else joining,
        )


def fit(examples):
    return {
        ask.value: _fit([each for each in examples if each.ask is ask])
        for ask in dict.fromkeys(e.ask for e in examples)
    }


def _fit(sets):
    names = list(sets[0].clues)
    clues = np.vstack([np.column_stack([each.clues[name] for name in names]) for each in sets])
    same = np.concatenate([each.same for each in sets])
    # Large doubts are the ones that get asked, and a large set must not drown the others.
    say = np.concatenate(
        [s.plain_stake / s.plain_stake.mean() * min(1, 2000 / len(s.same)) ** 0.5 for s in sets]
    )
    chance = LogisticRegression(C=0.1, max_iter=1000).fit(clues, same, sample_weight=say)
    mends = [each.same != each.ask.together for each in sets]
    share = np.concatenate([(each.gain / each.plain_stake).clip(-1, 1.5) for each in sets])
    say = np.concatenate(
        [s.plain_stake * min(1, 500 / max(m.sum(), 1)) ** 0.5 for s, m in zip(sets, mends, strict=True)]
    )
    mends = np.concatenate(mends)
    mended = Ridge(30).fit(clues[mends], share[mends], sample_weight=say[mends])

    def table(model):
        weights = np.r_[np.ravel(model.intercept_), np.ravel(model.coef_)].astype(float).round(3).tolist()
        return dict(zip(["", *names], weights, strict=True))

    return {"chance": table(chance), "yield": table(mended)}


def partly_labelled(shared):
    """`person` keeps fathers and sons apart, as a question must."""
    return [
        LabelledField.read(shared, "earlyprint", "person"),
        LabelledField.read(shared, "ancestry_surnames"),
    ]


def main(shared):
    fields = [*(LabelledField.read(shared, name) for name in FULLY_LABELLED), *partly_labelled(shared)]
    with threadpool_limits(1):
        weights = fit([each for field in fields for each in examples_of(field)])
    (FOLDER / "questions.json").write_text(json.dumps(weights, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
