"""Random decisions, undos, regroupings, batches and reopenings, checked against a plain model."""

import random
from itertools import combinations, product

import numpy as np
import pytest

from namefold.core.project.pipeline import Stored, derive
from namefold.core.review import commands
from namefold.core.review.decisions import Kind

FORENAMES = ["John", "Iohn", "J.", "Joan", "William", "Wyllyam", "W."]
SURNAMES = ["Marchbank", "Marchbanke", "Marshbank", "Gadsolt", "Gadsolte"]


def some_rows(rng, count):
    return [
        (f"{rng.choice(FORENAMES)} {rng.choice(SURNAMES)}", rng.randint(1560, 1640)) for _ in range(count)
    ]


def random_decision(rng, state):
    count = len(state.groups)
    group, other = rng.randrange(count), rng.randrange(count)
    mentions = state.groups.mentions_of(group)
    spelled = mentions[
        state.catalogue.mentions.spelling[mentions] == state.catalogue.mentions.spelling[mentions[-1]]
    ]
    rows = np.array(sorted(rng.sample(mentions.tolist(), rng.randint(1, len(mentions)))))
    return rng.choice(
        [
            lambda: commands.accept(state, [group]),
            lambda: commands.reject(state, [group]),
            lambda: commands.doubt(state, [group]),
            lambda: commands.merge(state, [group, other]),
            lambda: commands.take_out(state, group, spelled),
            lambda: commands.take_out(state, group, rows),
            lambda: commands.move(state, spelled, other) if other != group else None,
            lambda: commands.rename(state, group, f"Name {rng.random()}"),
        ]
    )()


def check_that_decisions_hold(state):
    """Every pair of mentions is as the last decision about it says, unless a later one overruled that."""
    group, replay = state.groups.of_mention.tolist(), type(state.rulings)(state.catalogue)
    said = {}
    for number, decision in enumerate(standing := state.inputs.history.standing):
        overruled = replay.contradicted_by(decision)
        replay = replay.after(standing[: number + 1])
        said = {pair: ruling for pair, ruling in said.items() if ruling[1] not in overruled}
        for clause in decision.clauses:
            parts = [state.catalogue.resolve(part) for part in clause.parts]
            if clause.kind is Kind.SAME:
                said |= {frozenset(pair): (True, decision) for pair in combinations(parts[0], 2)}
            elif clause.kind is Kind.DIFFERENT:
                for one, other in combinations(parts, 2):
                    said |= {frozenset(pair): (False, decision) for pair in product(one, other)}
    for (a, b), (same, decision) in said.items():
        assert (group[a] == group[b]) == same, decision.label
    assert len(set(state.groups.id.tolist())) == len(state.groups)
    return len(said)


def as_shown(state):
    groups = state.groups
    return [(groups.id[g], groups.name(g), groups.status[g]) for g in groups.of_mention.tolist()]


@pytest.mark.parametrize("seed", range(8))
def test_every_standing_decision_holds_whatever_happens_next(seed, begin, batch_of):
    rng = random.Random(seed)
    user, pairs_checked = begin(some_rows(rng, 40)), 0
    for _ in range(45):
        history, draw = user.project.history, rng.random()
        if draw < 0.55:
            if decision := random_decision(rng, user.state):
                user.decide(decision)
        elif draw < 0.65:
            user.record(history.undone())
        elif draw < 0.7:
            user.record(history.redone())
        elif draw < 0.75 and history.done:
            user.decide(commands.take_back(rng.choice(history.made)))
        elif draw < 0.88:
            preset = rng.choice(["early-modern", "people", "text"])
            user.set(strictness=rng.randint(0, 100), preset=preset, follow_every_link=rng.random() < 0.3)
        elif draw < 0.92:
            user.add(batch_of(some_rows(rng, 5)))
        else:
            shown = as_shown(user.state)
            user.reopen()
            assert as_shown(user.state) == shown
            assert (user.project.history.done, len(user.project.history.decisions)) == (
                history.done,
                len(history.decisions),
            )
        pairs_checked += check_that_decisions_hold(user.state)
    assert pairs_checked > 100
    assert as_shown(derive(user.state.inputs, Stored(user.state.pins))) == as_shown(user.state)
