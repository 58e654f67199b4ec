import pytest

from namefold.core.matching.settings import Settings
from namefold.core.mentions.batch import Batch
from namefold.core.review.state import Inputs
from namefold.core.sheets.reading import load_source, read_sheet
from namefold.core.sheets.sheet import ReadOptions
from namefold.gui.swaps.tab import SwapsTab

PLACES = [
    "Zazby",
    "Qaqby",
    "Zozel",
    "Qoqel",
    "Zuzim",
    "Quqim",
    "Tizorpe",
    "Tiqorpe",
    "Purple Dene",
    "Heath Dene",
]


@pytest.fixture
def document(tmp_path, document_of):
    source = tmp_path / "places.csv"
    source.write_text("\n".join(["place", *PLACES]))
    batch = Batch(read_sheet(load_source(source), ReadOptions(header_row=1)), (0,))
    return document_of(Inputs((batch,), Settings.for_preset("places")))


@pytest.fixture
def tab(qtbot, document):
    tab = SwapsTab(document)
    qtbot.addWidget(tab)
    tab.resize(1270, 590)
    with qtbot.waitActive(tab):
        tab.show()
    return tab


@pytest.fixture
def group_of(qtbot, document):
    """A spelling's group, once the document has caught up."""

    def find(spelling):
        qtbot.waitUntil(lambda: document.up_to_date, timeout=30_000)
        return int(document.state.groups.of_mention[PLACES.index(spelling)])

    return find
