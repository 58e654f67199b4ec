"""The files in fixtures/cases are invented and model-labelled. Rows that share a label are one name."""

import csv
import random
from itertools import combinations

import pytest

from namefold.core import group_names
from namefold.core.names.presets import PRESET_NAMES

CATALOGUES = [f"catalogues/{preset}" for preset in ("early-modern", "organisations", "people", "places")]


@pytest.fixture(params=[*PRESET_NAMES, *CATALOGUES])
def case(request, fixtures):
    with (fixtures / "cases" / f"{request.param}.csv").open(encoding="utf-8", newline="") as file:
        return request.param.removeprefix("catalogues/"), list(csv.DictReader(file))


def grouped(preset, rows):
    return group_names([row["value"] for row in rows], [row["year"] for row in rows], preset=preset)


def test_every_case_comes_out_as_labelled(case):
    preset, rows = case
    found = zip(rows, grouped(preset, rows)["group"], strict=True)
    wrong = [
        (a["value"], b["value"], a["why"])
        for (a, group_a), (b, group_b) in combinations(found, 2)
        if (a["label"] == b["label"]) != (group_a == group_b)
    ]
    assert wrong == []


@pytest.mark.parametrize("seed", range(3))
def test_row_order_changes_no_group_name_or_confidence(case, seed):
    preset, rows = case
    chance = random.Random(seed)
    # Slips make ties and chains, which is where an order could show.
    for row in chance.choices(rows, k=150):
        at = chance.randrange(len(row["value"]))
        value = row["value"][:at] + chance.choice(["", "e", "y", "ll"]) + row["value"][at + 1 :]
        rows.append({"value": value.strip() or "x", "year": str(chance.randrange(1560, 1660))})

    def outcome(order):
        found = grouped(preset, [rows[at] for at in order]).set_axis(order)
        return {
            frozenset(zip(part.index, part["standard"], part["confidence"], strict=True))
            for _, part in found.groupby("group")
        }

    assert outcome(chance.sample(range(len(rows)), len(rows))) == outcome(list(range(len(rows))))
