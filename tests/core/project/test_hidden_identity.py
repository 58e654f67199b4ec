"""Every row has an identity that Namefold never sees. Each decision stays on its own rows, or is listed."""

import random
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import count, pairwise, product

import numpy as np
import pytest

from namefold.core.base.errors import NamefoldError
from namefold.core.project import arranging
from namefold.core.project.database import Database
from namefold.core.project.merging import offer_of
from namefold.core.project.workspace import Workspace
from namefold.core.review import commands

NAMES = ["John Marchbank", "John Marchbank", "Iohn Marchbank", "Mary Vane", "William Gadsolt"]
FORMATS = ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d %B %Y"]
WORDS = ["sermon", "ballad", "history", "rules", "garland", "voyage", "psalms", "relation", "treatise"]


@dataclass(frozen=True)
class Row:
    name: str
    day: date
    title: str
    identity: int

    @property
    def cells(self):
        return self.name, self.day, self.title


class Oracle:
    """Knows which row is which in every version of the spreadsheet, and which rows each decision meant."""

    def __init__(self, rng, batch_of, width):
        self.rng, self.batch_of, self.width = rng, batch_of, width
        self.identities, self.versions, self.meant, self.listed = count(), {}, {}, set()
        self.twins = set()

    def new_row(self):
        rng = self.rng
        day = date(1901, 1, 1) + timedelta(rng.randrange(25_000))
        title = " ".join(rng.sample(WORDS, 4)) * (self.width > 2)
        return Row(rng.choice(NAMES), day, title, next(self.identities))

    def copy_of(self, row):
        return replace(row, identity=next(self.identities))

    def cells(self, rows):
        written = self.rng.choice(FORMATS)
        return [(row.name, row.day.strftime(written), row.title)[: self.width] for row in rows]

    @property
    def header(self):
        return ("name", "date", "title")[: self.width]

    def version(self, user):
        (edition,) = user.project.workspace.setup.under("batch/").values()
        return edition["sheet"]["data"], edition["rows"]

    def rows(self, user):
        return self.versions[self.version(user)]

    def split(self, user):
        state, rows = user.state, self.rows(user)
        group = int(self.rng.choice(state.groups.of_mention))
        mentions = state.groups.mentions_of(group).tolist()
        taken = sorted(self.rng.sample(mentions, (len(mentions) + 2) // 3))
        if decision := commands.take_out(state, group, np.array(taken)):
            parts = sorted({*mentions} - {*taken}), taken
            self.meant[decision.id] = [{rows[mention].identity for mention in part} for part in parts]
            user.decide(decision)

    def edit(self, user):
        rng, before = self.rng, self.rows(user)
        rows = list(before)
        at, other = rng.sample(range(len(rows)), 2)
        # Nothing can say which of a row and its exact copy is the original, so they are one to the oracle.
        pasted = rows[other]
        match rng.choice(["nothing", "add", "delete", "paste", "paste over", "typo", "date", "rename"]):
            case "add":
                rows.insert(at, self.new_row())
            case "delete":
                del rows[at]
            case "paste":
                rows.insert(at, pasted)
            case "paste over" if rows[at].cells != pasted.cells:
                rows[at] = pasted
            case "typo":
                rows[at] = replace(rows[at], name=rows[at].name + "e")
            case "date":
                rows[at] = replace(rows[at], day=rows[at].day + timedelta(1))
            case "rename" if "Mark" not in rows[at].name:
                rows[at] = replace(self.copy_of(rows[at]), name="Mark Vane")
        self.twins |= {pasted.identity} if rows.count(pasted) > 1 else set()
        if rng.random() < 0.4:
            column, reverse = rng.randrange(2), rng.random() < 0.5
            # Identical rows change places too, unless so little else does that nobody could know.
            if (
                sum(
                    (a.cells[column] < b.cells[column]) == reverse
                    for a, b in pairwise(rows)
                    if a.cells[column] != b.cells[column]
                )
                > 3
            ):
                rng.shuffle(rows)
            rows.sort(key=lambda row: row.cells[column], reverse=reverse)
        update = user.update(self.batch_of(self.cells(rows), self.header).sheet)
        self.listed |= {before[lost.row - 2].identity for lost in update.lost}
        self.versions[self.version(user)] = rows

    def merge(self, user, other):
        # Two people who each sorted rows that are equal in every cell have no way to say which is which.
        if self.version(user) != self.version(other):
            rows = [*self.rows(user), *self.rows(other)]
            self.twins |= {a.identity for a, b in product(rows, rows) if a.cells == b.cells and a != b}
        offer = offer_of(user.project.workspace, other.project.workspace, "copy")
        if decision := offer.decision([self.rng.random() < 0.5 for _ in offer.conflicts]):
            user.project.commit(decision)
        for decision in user.project.history.standing:
            if any(decision.label in line for line in offer.lost):
                self.listed.update(*self.meant.get(decision.id, ()))

    def check(self, user):
        catalogue, rows, checked = user.state.catalogue, self.rows(user), 0
        present = {row.identity for row in rows}
        for decision in user.project.history.standing:
            clause = decision.clauses[0] if decision.id in self.meant else None
            for part, meant in zip(clause.parts, self.meant[decision.id], strict=True) if clause else ():
                found = [rows[mention] for mention in catalogue.resolve(part)]
                # A decision about every row of a spelling is about that spelling.
                strays = {row.identity for row in found if not row.name.startswith(part.spellings)} - meant
                assert strays <= self.twins, decision.label
                assert (meant & present) - self.listed - self.twins <= {row.identity for row in found}, (
                    decision.label
                )
                checked += len(found)
        return checked


@contextmanager
def killed_after_one_transaction(monkeypatch):
    transaction, calls = Database.transaction, count()

    def failing(database):
        if next(calls):
            raise NamefoldError("The disk is full.")
        return transaction(database)

    with monkeypatch.context() as patch:
        patch.setattr(Database, "transaction", failing)
        yield


@pytest.mark.parametrize("width", [2, 3])
@pytest.mark.parametrize("seed", range(2))
def test_each_decision_is_on_its_own_rows_or_was_listed(seed, width, begin, batch_of, monkeypatch):
    rng = random.Random(seed)
    oracle = Oracle(rng, batch_of, width)
    rows = [oracle.new_row() for _ in range(18)]
    rows += map(oracle.copy_of, rows[:3])
    users, checked = [begin(oracle.cells(rows), header=oracle.header)], 0
    oracle.versions[oracle.version(users[0])] = rows
    oracle.split(users[0])
    users.append(begin(copy_of=users[0]))
    for _ in range(30):
        user, other = rng.sample(users, 2)
        step = rng.choices(
            [
                oracle.split,
                oracle.edit,
                lambda user: user.record(user.project.history.undone()),
                lambda user: user.record(user.project.history.redone()),
                lambda user, other=other: oracle.merge(user, other),
            ],
            [4, 8, 1, 1, 2],
        )[0]
        if rng.random() < 0.25:
            with killed_after_one_transaction(monkeypatch):
                step(user)
                shown = user.ids(), user.shown()
                user.project.close()
            user.reopen()
            assert (user.ids(), user.shown()) == shown
        else:
            step(user)
        checked += oracle.check(user)
    assert checked > 100
    assert len(oracle.listed) < next(oracle.identities)


def test_results_from_before_the_last_setting_are_not_shown_on_reopening(user):
    before, strictness = user.shown(), user.state.strictness
    change = arranging.change_settings(user.state, replace(user.state.inputs.settings, strictness=100))
    user.project.decide(change)  # And then the program is killed, before it has regrouped.
    user.reopen()
    afresh = Workspace.of(user.project.history).first
    assert strictness != user.state.strictness == 100
    assert user.shown() == [afresh.groups.name(group) for group in afresh.groups.of_mention] != before
