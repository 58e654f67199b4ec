from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from namefold.core.matching.letters.costs import CostTable, built_in_costs
from namefold.core.matching.letters.distance import Distances, LetterStep, align, distance
from namefold.core.matching.letters.lexicon import Lexicon


def reference(a, b, costs):
    """The definition, by recursion from the front, sharing nothing with the code under test."""

    def reach(text, at, run):
        letters = run.removesuffix("$")
        end = at + len(letters)
        fits = text.startswith(letters, at) and (run == letters or text[end : end + 1] in ("", " "))
        return end if fits else None

    rules = [rule for x, y, cost in costs.swaps for rule in ((x, y, cost), (y, x, cost))]
    listed = {(x, y) for x, y, _ in rules}

    @cache
    def rest(i, j):
        if (i, j) == (len(a), len(b)):
            return 0
        x, y = a[i : i + 1], b[j : j + 1]
        steps = [(reach(a, i, p), reach(b, j, q), cost) for p, q, cost in rules]
        steps += [
            (i + len(p), j + len(q), p != q) for p, q in ((x, y), (x, ""), ("", y)) if (p, q) not in listed
        ]
        if x and i and a[i - 1] == x:
            steps.append((i + 1, j, costs.doubled))
        if y and j and b[j - 1] == y:
            steps.append((i, j + 1, costs.doubled))
        if len(a[i : i + 2]) == 2 and a[i : i + 2] == b[j : j + 2][::-1]:
            steps.append((i + 2, j + 2, costs.exchange))
        return min(cost + rest(m, n) for m, n, cost in steps if None not in (m, n) and (m, n) != (i, j))

    return rest(0, 0)


prices = st.integers(0, 20).map(lambda tenths: tenths / 10)
runs = st.builds(str.__add__, st.text("abж", max_size=3), st.sampled_from(["", "", "$"]))


@st.composite
def tables(draw):
    costs = CostTable().with_exchange(draw(prices)).with_doubled(draw(prices))
    for a, b, cost in draw(st.lists(st.tuples(runs, runs, prices), max_size=10)):
        if a.removesuffix("$") != b.removesuffix("$"):
            costs = costs.with_cost(a, b, cost)
    return costs


@settings(max_examples=150)
@given(st.lists(st.text("abж林 ", max_size=7), min_size=2, max_size=4), tables())
def test_both_distances_agree_with_the_reference(words, costs):
    a, b = np.indices((len(words), len(words))).reshape(2, -1)
    expected = [reference(words[i], words[j], costs) for i, j in zip(a, b, strict=True)]
    one_by_one = [distance(words[i], words[j], costs) for i, j in zip(a, b, strict=True)]
    assert one_by_one == pytest.approx(expected)
    assert Distances(words, costs).between(a, b) == pytest.approx(expected, abs=1e-4)


def test_a_long_word_list_is_measured_like_a_short_one():
    costs = built_in_costs("early-modern")
    rng = np.random.default_rng(0)
    words = ["".join(rng.choice(list("aeiuvwckphms"), rng.integers(1, 9))) for _ in range(600)]
    a, b = rng.integers(0, 600, (2, 5000))
    expected = [distance(words[i], words[j], costs) for i, j in zip(a[::25], b[::25], strict=True)]
    assert Distances(words, costs).between(a, b)[::25] == pytest.approx(expected, abs=1e-4)


def test_an_alignment_names_each_swap():
    steps = align("vvylde", "wild", built_in_costs("early-modern"))
    assert steps == [
        LetterStep("vv", "w", 0.05),
        LetterStep("y", "i", 0.05),
        LetterStep("l", "l", 0),
        LetterStep("d", "d", 0),
        LetterStep("e", "", 0.1),
    ]


def test_the_plain_table_counts_edits():
    assert distance("kitten", "sitting", built_in_costs("plain")) == 3


def test_a_slip_after_a_long_shared_start_is_weighed_as_usual():
    costs = built_in_costs("early-modern")
    words = ["llanfairpwllgwyngyllby", "llanfairpwllgwyngyllbie", "llanfairpwllgwyngyllton"]
    found = Lexicon(words, costs).distances(np.array([0, 0]), np.array([1, 2]), costs)
    assert found == pytest.approx([distance(words[0], other, costs) for other in words[1:]])
