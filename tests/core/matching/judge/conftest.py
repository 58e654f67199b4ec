import random
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from namefold.core.matching.settings import Settings
from namefold.core.project.pipeline import derive
from namefold.core.review.state import Inputs

FORENAMES = ("John", "William", "Thomas", "George", "Henry", "Mary", "Sarah", "Jane", "Emma", "Alice")
SURNAMES = [
    start + end for start in ("Ash", "Brock", "Culver", "Dray", "Fen") for end in ("ford", "wick", "by")
]
PLACES = [
    start + end for start in ("North", "Holm", "Stan", "Wey", "Kirk") for end in ("ham", "stead", "mouth")
]


@pytest.fixture
def grouped(batch_of):
    """The state of rows under this header. Columns but `name`, `year`, `record` and `label` are evidence."""

    def group(rows, header, preset="people", authority=None, **settings):
        header = tuple(header.split())
        plain = ("name", "year", "record", "label")
        batch = replace(
            batch_of(rows, header),
            evidence=tuple((at, "") for at, each in enumerate(header) if each not in plain),
            record_column=header.index("record") if "record" in header else None,
        )
        return derive(Inputs((batch,), replace(Settings.for_preset(preset), **settings), authority=authority))

    return group


@pytest.fixture
def pattern():
    """A letter a row, equal for the rows of one group: "aab"."""

    def of(state, rows=None):
        seen = {}
        return "".join(
            seen.setdefault(g, chr(97 + len(seen))) for g in state.groups.of_mention[:rows].tolist()
        )

    return of


@pytest.fixture
def register():
    """Rows of name, year, born, birthplace and label, in which most names are borne by several people."""
    rng, rows = random.Random(0), []
    for label in range(400):
        name = f"{rng.choice(FORENAMES)} {rng.choice(SURNAMES)}"
        born, place = rng.randrange(1760, 1840), rng.choice(PLACES)
        for _ in range(rng.randint(1, 4)):
            spelled = name + "e" * (rng.random() < 0.15)
            where = rng.choices((place, place[:-1], rng.choice(PLACES), ""), (80, 5, 5, 10))[0]
            rows.append(
                (spelled, born + rng.randrange(20, 55), born + rng.choice((-1, 0, 0, 1)), where, label)
            )
    return rows


@pytest.fixture
def f1():
    """B-cubed, for a state and the rows it was made from, which end in their label."""

    def score(state, rows):
        groups, labels = state.groups.of_mention.tolist(), [row[-1] for row in rows]
        both, sizes = Counter(zip(groups, labels, strict=True)), (Counter(groups), Counter(labels))
        precision, recall = (
            sum(n * n / sizes[side][key[side]] for key, n in both.items()) for side in (0, 1)
        )
        return 2 * precision * recall / (precision + recall) / len(rows)

    return score


@pytest.fixture
def townsfolk():
    """Rows of name, date of birth, address and town: 120 people with names of their own, entered twice."""
    rng, rows = random.Random(3), []
    for number, (forename, surname) in enumerate(rng.sample([*product(FORENAMES, SURNAMES)], 120)):
        born = f"{rng.randrange(1860, 1950)}-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}"
        row = (f"{forename} {surname}", born, f"{number + 1} {rng.choice(SURNAMES)} Lane", rng.choice(PLACES))
        rows += [row, (row[0] + "e" * (number % 9 == 0), *row[1:3], row[3] * (number % 2))]
    return rows
