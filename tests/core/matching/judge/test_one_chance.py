import random
from dataclasses import replace

import numpy as np
import pytest

from namefold.core.project.pipeline import derive
from namefold.core.review.state import FitSource

HEADER = "name year born birthplace label"


@pytest.fixture
def state(grouped, register):
    return grouped(register, HEADER)


def test_a_pair_has_one_chance_whatever_else_is_asked(state):
    judge, members = state.judge, state.groups.mentions_of
    a, b = np.triu_indices(40, 1)
    together = judge.weigh(judge.sides(state.groups.of_mention), a, b)
    for at in np.argsort(-together.chance)[:12].tolist():
        alone = judge.weigh(judge.sides_of([members(b[at]), members(a[at])]), np.array([0]), np.array([1]))
        assert alone.chance[0] == pytest.approx(together.chance[at], abs=1e-3)


def test_the_terms_make_up_the_verdict(state):
    judge, (a, b) = state.judge, np.triu_indices(40, 1)
    sides = judge.sides(state.groups.of_mention)
    verdicts = judge.weigh(sides, a, b)
    free = verdicts.log_odds > -15
    assert free.sum() > 10
    assert sum(judge.terms(sides, a, b).values())[free] == pytest.approx(verdicts.log_odds[free], abs=1e-3)


def test_no_two_settled_groups_are_left_apart_at_a_high_chance(state):
    judge, (a, b) = state.judge, np.triu_indices(len(state.groups), 1)
    alike = state.names.form[state.groups.best_spelling]
    wanted = (alike[a] == alike[b]) & ~state.groups.open[a] & ~state.groups.open[b]
    assert judge.weigh(judge.sides(state.groups.of_mention), a[wanted], b[wanted]).chance.max() < 0.75


def test_with_no_other_column_the_chance_is_the_name_models(grouped):
    state = grouped([("Anne Quillon",), ("Ann Quillen",), ("Hugh Zennor",)], "name")
    form, one, other = state.names.form[state.catalogue.mentions.spelling], np.array([0]), np.array([1])
    chance = state.judge.weigh(state.judge.sides(np.arange(3)), one, other).chance
    assert 0.05 < chance[0] == pytest.approx(state.links.chances(form[one], form[other])[0], abs=1e-3)


@pytest.mark.parametrize("seed", range(4))
def test_under_a_stored_fit_a_new_row_moves_only_its_own_surname(state, register, batch_of, seed):
    name, year, born, place, _ = random.Random(seed).choice(register)
    sheet = batch_of([*register, (name, year + 1, born, place, -1)], tuple(HEADER.split())).sheet
    batch = replace(state.inputs.batches[0], sheet=sheet, identity=None)
    after = derive(replace(state.inputs, batches=(batch,), fit=FitSource("kept", state.results.fit)))
    others = [at for at, row in enumerate(register) if name.split()[1][:6] not in row[0]]
    before, now = (each.groups.of_mention[others].tolist() for each in (state, after))
    assert len(set(zip(before, now, strict=True))) == len(set(before)) == len(set(now))
