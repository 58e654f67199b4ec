from dataclasses import replace

import pytest

from namefold.core.matching.settings import Settings
from namefold.core.mentions.finding import FindSettings
from namefold.core.project.pipeline import derive
from namefold.core.review.state import Inputs

IMPRINTS = [
    ("Printed by John Wolfe for Agnes Penhallow", 1590),
    ("Printed by Iohn VVolfe for Agnes Penhallow", 1590),
    ("Printed by John Wolfe for Agnes Penhallow, and are to be sold by Barnaby Colthurst", 1594),
    ("Printed by John Wolfe, and are to be sold by John Wolfe", 1595),
    ("Printed by William Gadsolt for Barnaby Colthurst", ""),
    ("Printed by Martha Zozzle", 1600),
]


@pytest.fixture
def state_of(batch_of):
    def make(rows=IMPRINTS, header=("name", "year"), **choices):
        choices = choices or {"finding": FindSettings(extract="imprint")}
        return derive(
            Inputs((replace(batch_of(rows, header), **choices),), Settings.for_preset("early-modern"))
        )

    return make


@pytest.fixture
def state(state_of):
    return state_of()


@pytest.fixture
def after():
    return lambda state, decision: derive(
        replace(state.inputs, history=state.inputs.history.then(decision)), state
    )
