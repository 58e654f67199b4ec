from dataclasses import replace

import pytest

from namefold.core.matching.settings import Settings
from namefold.core.project import arranging
from namefold.core.project.project import Project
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

    def reopen(self):
        self.project.close()
        self.project = Project.open(self.project.path)


@pytest.fixture
def begin(tmp_path, batch_of):
    begun = []

    def make(rows=ROWS):
        inputs = Inputs((batch_of(rows),), Settings.for_preset("early-modern"))
        begun.append(Reviewer(Project.create(tmp_path / f"work{len(begun)}.namefold", inputs)))
        return begun[-1]

    yield make
    for reviewer in begun:
        reviewer.project.close()


@pytest.fixture
def user(begin):
    return begin()
