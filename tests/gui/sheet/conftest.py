import pytest

from namefold.core.matching.settings import Settings
from namefold.core.mentions.batch import Batch
from namefold.core.review.state import Inputs
from namefold.core.sheets.reading import load_source, read_sheet
from namefold.core.sheets.sheet import ReadOptions

CATALOGUE = "id,printer\n001,John Wolfe\n002,John Wolfe\n003,Iohn VVolfe\n004,Zoë Larkmoor\n"


@pytest.fixture
def document(qtbot, tmp_path, document_of):
    """A project on books.csv, in which row 4 is a variant of rows 2 and 3."""
    (tmp_path / "books.csv").write_bytes(CATALOGUE.encode("cp1252"))
    sheet = read_sheet(load_source(tmp_path / "books.csv"), ReadOptions(encoding="cp1252"))
    inputs = Inputs((Batch(sheet, (1,)),), Settings.for_preset("early-modern"))
    return document_of(inputs)
