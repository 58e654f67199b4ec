"""The files in fixtures/cases/catalogues are invented and model-labelled. Rows of one label are one name."""

import csv
from itertools import combinations

import pytest

from namefold.core import group_names


@pytest.mark.parametrize("preset", ["early-modern", "organisations", "people", "places"])
def test_every_catalogue_case_comes_out_as_labelled(fixtures, preset):
    with (fixtures / "cases" / "catalogues" / f"{preset}.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    groups = group_names([row["value"] for row in rows], [row["year"] for row in rows], preset=preset)[
        "group"
    ]
    wrong = [
        (a["value"], b["value"], a["why"])
        for (a, group_a), (b, group_b) in combinations(zip(rows, groups, strict=True), 2)
        if (a["label"] == b["label"]) != (group_a == group_b)
    ]
    assert wrong == []
