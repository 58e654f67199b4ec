import pytest

from namefold.core.names.parsing import standardise
from namefold.core.names.settings import ParseSettings


@pytest.fixture
def forms_of():
    """The forms of some values, read as one file."""

    def read(values, preset="people", **settings):
        return standardise(values, ParseSettings(preset, **settings))

    return read
