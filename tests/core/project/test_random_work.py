"""Random decisions, undos, settings, batches, edits to the source, fields and merges, checked plainly."""

import random
from itertools import combinations, product

import numpy as np
import pytest

from namefold.core.edits.step import Step
from namefold.core.mentions.batch import Batch
from namefold.core.project import arranging, editing
from namefold.core.project.merging import offer_of
from namefold.core.project.withdrawals import WHETHER_IT_STANDS
from namefold.core.project.workspace import Workspace
from namefold.core.review import commands
from namefold.core.review.decisions import Kind

FORENAMES = ["John", "Iohn", "J.", "Joan", "William", "Wyllyam", "W."]
SURNAMES = ["Marchbank", "Marchbanke", "Marshbank", "Gadsolt", "Gadsolte"]


HEADER = ("name", "year", "seller", "title")


def some_rows(rng, count):
    def name():
        return f"{rng.choice(FORENAMES)} {rng.choice(SURNAMES)}"

    return [(name(), rng.randint(1560, 1640), name(), f"{rng.getrandbits(48):x} a b c") for _ in range(count)]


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
    said, dropped = {}, state.inputs.history.dropped_clauses
    for number, decision in enumerate(standing := state.inputs.history.about(state.inputs.field_id)):
        overruled = replay.contradicted_by(decision)
        replay = replay.after(standing[: number + 1], dropped)
        said = {pair: ruling for pair, ruling in said.items() if ruling[1] not in overruled}
        for clause in decision.clauses[-1:] if decision.verb == "settle" else decision.clauses:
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


def as_shown(workspace, *, ids=True):
    return {
        field_id: [
            (ids and s.groups.id[g], s.groups.name(g).split(" (")[0], s.groups.status[g], g)
            for g in s.groups.of_mention
        ]
        for field_id, s in workspace.fields.items()
    }


def titles_named(state):
    """The titles of the rows that each standing decision names one by one."""
    catalogue = state.catalogue
    return {
        (decision.id, key): catalogue.cell(int(mention), "title")
        for decision in state.rulings.decisions
        for clause in decision.clauses
        for part in clause.parts
        for key, mention in zip(part.ids, catalogue.locate(np.array(part.ids, np.int64)), strict=True)
        if mention >= 0
    }


def edit_the_source(rng, user, batch_of):
    number = rng.randrange(len(user.state.catalogue.batches))
    rows = list(zip(*user.state.catalogue.batches[number].sheet.as_read.columns, strict=True))
    deleted = rows.pop(rng.randrange(len(rows)))
    name, year, *others = rows.pop(at := rng.randrange(len(rows)))
    rows.insert(at, rng.choice([(name + "e", year, *others), (name, int(year) + 1, *others)]))
    rows.insert(rng.randrange(len(rows)), *some_rows(rng, 1))
    if rng.random() < 0.5:
        rng.shuffle(rows)
    before = titles_named(user.state)
    lost = user.update(batch_of(rows, HEADER).sheet, number).lost
    after = titles_named(user.state)
    assert after.items() <= before.items()
    assert {before[key] for key in before.keys() - after.keys()} <= {deleted[-1], others[-1]}
    assert lost or after == before


def edit_the_table(rng, user):
    """Only the edit's own cells change, and a name keeps its decisions unless its row goes."""
    workspace = user.project.workspace
    batch_id = rng.choice(editing.batch_ids(workspace))
    table = workspace.setup.table(batch_id)
    row, (name, year, *_) = rng.randrange(len(table)), sorted(table.column_ids)
    typed = {"text": table[name].cells[row] + rng.choice(" e"), "as read": table.as_read(row, name)}
    step = rng.choice(
        [
            Step("type", (name,), typed, table.row_ids[[row]]),
            Step("trim", (name,)),
            Step("rename", (year,), {"values": {table[year].cells[row]: "1600"}, "separator": ""}),
            Step("add column", (name,), {"header": f"new {rng.random()}", "copy": False, "text": ""}),
            Step("move column", (year,)),
            Step("remove rows", rows=table.row_ids[[row]]),
        ]
    )
    before = titles_named(user.state)
    if len(table) > 3 and (decision := editing.edit(workspace, batch_id, step)):
        user.project.commit(decision)
        after = titles_named(user.state)
        assert (
            after.items() <= before.items() if step.do == "remove rows" else after.items() >= before.items()
        )


def work_at_random(rng, user, batch_of):
    history, workspace, draw = user.project.history, user.project.workspace, rng.random()
    state = rng.choice(list(workspace.fields.values()))
    if draw < 0.1:
        edit_the_table(rng, user)
    elif draw < 0.55:
        if decision := random_decision(rng, state):
            user.decide(decision)
    elif draw < 0.63:
        user.record(history.undone())
    elif draw < 0.67:
        user.record(history.redone())
    elif draw < 0.71 and history.done:
        user.decide(commands.take_back(rng.choice(history.made)))
    elif draw < 0.8:
        preset = rng.choice(["early-modern", "people", "text"])
        user.set(strictness=rng.randint(0, 100), preset=preset, follow_every_link=rng.random() < 0.3)
    elif draw < 0.83:
        user.add(batch_of(some_rows(rng, 5), HEADER))
    elif draw < 0.9:
        edit_the_source(rng, user, batch_of)
    elif draw < 0.94 and len(workspace.fields) == 1:
        sheet = state.catalogue.batches[0].sheet
        sellers = Batch(sheet, (sheet.find_column("seller"),), sheet.find_column("year"))
        user.project.commit(arranging.add_field(workspace, sellers, "early-modern"))
    else:
        shown = as_shown(workspace)
        user.reopen()
        assert as_shown(user.project.workspace) == shown
        assert user.project.history.done == history.done
        assert len(user.project.history.decisions) == len(history.decisions)


def merge_both_ways(rng, one, other):
    """The same choices give the same groups and ids in either direction. A second merge brings nothing."""
    copies = one.project.workspace, other.project.workspace
    offers = [offer_of(ours, theirs, "copy") for ours, theirs in (copies, copies[::-1])]
    wins = rng.choice([one, other])
    # Only the side that stands to lose a decision is asked about it.
    one_sided = any(each.about == WHETHER_IT_STANDS for offer in offers for each in offer.conflicts)
    for user, offer in zip((one, other), offers, strict=True):
        if decision := offer.decision([user is not wins] * len(offer.conflicts)):
            user.project.commit(decision)
    assert one_sided or as_shown(one.project.workspace) == as_shown(other.project.workspace)
    assert offer_of(one.project.workspace, copies[1], "copy").count == 0


@pytest.mark.parametrize("seed", range(6))
def test_every_standing_decision_holds_whatever_happens_next(seed, begin, batch_of):
    rng = random.Random(seed)
    users, pairs_checked = [begin(some_rows(rng, 40), header=HEADER)], 0
    for step in range(1, 61):
        user = rng.choice(users)
        work_at_random(rng, user, batch_of)
        if step % 20 == 8:
            users = [user, begin(copy_of=user)]
        elif step % 20 == 0:
            merge_both_ways(rng, *users)
        pairs_checked += sum(map(check_that_decisions_hold, user.project.workspace.fields.values()))
    assert pairs_checked > 100
    afresh = Workspace.of(user.project.history)
    assert as_shown(afresh, ids=False) == as_shown(user.project.workspace, ids=False)
