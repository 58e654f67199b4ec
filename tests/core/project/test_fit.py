"""A change moves only the names that it concerns, until the user refits."""

import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from namefold.core.base.fit import Fit
from namefold.core.matching.settings import Settings
from namefold.core.matching.spelling.links import find_links
from namefold.core.matching.strictness import suggest_strictness
from namefold.core.names.mentions import Mentions
from namefold.core.names.parsing import parse_names
from namefold.core.project import arranging
from namefold.core.project.purging import purged
from namefold.core.project.workspace import Workspace

FORENAMES = ("John", "Iohn", "William", "Wyllyam", "Agnes", "Hugh", "Edmund", "Edmond")
EARLY = Settings.for_preset("early-modern")


def crowd(letters, count, seed):
    """Names so like one another that many pairs are on the edge. Other letters make unlike ones."""
    chance = random.Random(seed)

    def surname():
        return "".join(chance.choice(letters) + chance.choice("aeo") for _ in range(3)).title()

    return [f"{chance.choice(FORENAMES)} {surname()}" for _ in range(count)]


NAMES = crowd("bdlm", 330, 0)


def grouped(values, fit, costs=EARLY.costs):
    """The chance of each link among NAMES, and their groups."""
    mentions = Mentions.of(values)
    links = find_links(parse_names(mentions, EARLY.parsing, fit=fit), costs)
    form = links.names.form[mentions.spelling[: len(NAMES)]]
    cluster = links.tree.clusters(suggest_strictness(links).chosen / 100)[form].tolist()
    return links.chances(form[:-1], form[1:]).tolist(), [cluster.index(one) for one in cluster]


@pytest.fixture(scope="module")
def fitted():
    fit = Fit()
    return fit, grouped(NAMES, fit)


@settings(max_examples=8, deadline=None, derandomize=True)
@given(count=st.integers(0, 60), seed=st.integers(0, 99), cost=st.sampled_from([None, 0.1, 0.4]))
def test_rows_and_swaps_of_other_letters_move_nothing(fitted, count, seed, cost):
    fit, before = fitted
    others = [name + "xrtz" for name in crowd("fskx", count, seed)] + ["Gonçalo Xirtez"] * count
    costs = EARLY.costs.with_cost("k", "x", cost) if cost else EARLY.costs
    assert grouped(NAMES + others, Fit(fit.arrays), costs) == before


def test_without_the_fit_the_same_rows_do_move_them(fitted):
    assert grouped(NAMES + [name + "xrtz" for name in crowd("fskx", 60, 0)], Fit()) != fitted[1]


def fit_of(state):
    return {name: values.tolist() for name, values in state.results.fit.arrays.items()}


@pytest.fixture
def grown(begin, batch_of):
    user = begin([(name, 1600) for name in NAMES])
    first = fit_of(user.state)
    user.add(batch_of([(name + "xrtz", 1610) for name in crowd("fskx", 60, 1)]))
    return user, first


def test_a_project_keeps_its_fit_by_any_route(grown):
    user, first = grown
    shown = user.shown()
    user.reopen()
    user.set(costs=EARLY.costs.with_cost("k", "w", 0.3))
    user.set(costs=EARLY.costs)
    assert (fit_of(user.state), user.shown()) == (first, shown)
    replayed = Workspace.of(user.project.history).first
    assert fit_of(replayed) == first
    assert np.array_equal(replayed.groups.of_mention, user.state.groups.of_mention)
    assert (
        fit_of(Workspace.of(purged(user.project.workspace, for_others=True, edited_out=True).history).first)
        == first
    )


def test_refitting_learns_from_the_present_rows_and_can_be_undone(grown):
    user, first = grown
    user.decide(arranging.refit(user.state))
    assert fit_of(user.state)["forms"] == len(user.state.names.forms) > first["forms"]
    assert arranging.refit(user.state) is None
    user.record(user.project.history.undone())
    assert fit_of(user.state) == first


def test_a_batch_larger_than_all_before_it_is_fitted_at_once(user, batch_of):
    user.add(batch_of([(name, 1600) for name in NAMES]))
    assert fit_of(user.state)["forms"] == len(user.state.names.forms)
