import shutil
from dataclasses import replace

import pytest

from namefold.core.matching.settings import Settings
from namefold.core.project import arranging
from namefold.core.project.merging import offer_of
from namefold.core.project.project import Project
from namefold.core.project.updating import plan_update
from namefold.core.review.state import Inputs

ROWS = [
    *[("John Marchbank", year) for year in (1590, 1592, 1595)],
    ("Iohn Marchbank", 1591),
    ("John Marchbanke", 1593),
    ("Iohn Marchbanke", 1594),
    *[("Barnaby Colthurst", year) for year in (1560, 1565, 1570, 1620, 1625)],
    ("Barnaby Colthurste", 1622),
    ("William Gadsolt", 1600),
    ("Wyllyam Gadsolt", 1601),
    ("Agnes Penhallow", 1650),
]


class Reviewer:
    """Works on a project by naming spellings, as a user would."""

    def __init__(self, project):
        self.project = project

    @property
    def state(self):
        return self.project.state

    def mentions(self, text):
        return self.state.catalogue.spelled(self.state.catalogue.spelling_index[text])

    def group(self, text):
        return int(self.state.groups.of_mention[self.mentions(text)[0]])

    def spellings(self, text):
        mentions = self.state.catalogue.mentions
        return {
            mentions.spellings[s] for s in mentions.spelling[self.state.groups.mentions_of(self.group(text))]
        }

    def record(self, history):
        self.project.record(history)
        self.project.update()

    def decide(self, decision):
        self.record(self.project.history.then(decision))

    def add(self, batch):
        self.project.commit(arranging.add_batch(self.project.workspace, self.state, batch))

    def use_list(self, authority):
        self.project.commit(arranging.set_authority(self.state, authority))

    def set(self, **settings):
        if decision := arranging.change_settings(self.state, replace(self.state.inputs.settings, **settings)):
            self.decide(decision)

    def update(self, sheet, number=0):
        update = plan_update(self.project.workspace, number, sheet)
        self.project.commit(update.decision)
        return update

    def bring_in(self, other, *take_theirs):
        offer = offer_of(self.project.workspace, other.project.workspace, other.project.path.name)
        if decision := offer.decision(take_theirs):
            self.project.commit(decision)
        return offer

    def shown(self):
        """Each mention's standard name, in the order of the sheet."""
        return [self.state.groups.name(group) for group in self.state.groups.of_mention]

    def ids(self):
        return self.state.groups.id[self.state.groups.of_mention].tolist()

    def reopen(self):
        self.project.close()
        self.project = Project.open(self.project.path)


@pytest.fixture
def begin(tmp_path, batch_of):
    begun = []

    def make(rows=ROWS, *, copy_of=None, **columns):
        path = tmp_path / f"work{len(begun)}.namefold"
        if copy_of:
            copy_of.project.close()
            shutil.copy(copy_of.project.path, path)
            copy_of.reopen()
            begun.append(Reviewer(Project.open(path)))
        else:
            inputs = Inputs((batch_of(rows, **columns),), Settings.for_preset("early-modern"))
            begun.append(Reviewer(Project.create(path, inputs)))
        return begun[-1]

    yield make
    for reviewer in begun:
        reviewer.project.close()


@pytest.fixture
def user(begin):
    return begin()
