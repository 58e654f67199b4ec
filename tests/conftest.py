import csv
import io
import os
from pathlib import Path

import pytest
from hypothesis import settings

from namefold.core.mentions.batch import Batch
from namefold.core.mentions.finding import FindSettings
from namefold.core.sheets.reading import read_sheet
from namefold.core.sheets.sheet import ReadOptions, Source

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if os.name == "nt":
    # There Qt's offscreen platform finds no fonts by itself.
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def fixtures():
    return Path(__file__).parent / "fixtures"


@pytest.fixture
def batch_of():
    """Make a batch of (name, year) rows, or of rows under other headers."""

    def make(rows, header=("name", "year"), columns=(0,), split=""):
        text = io.StringIO()
        csv.writer(text).writerows([header, *rows])
        sheet = read_sheet(Source("names.csv", text.getvalue().encode()), ReadOptions(None, 1, "utf-8", ","))
        finding = FindSettings((split,) if split else ())
        return Batch(sheet, columns, header.index("year") if "year" in header else None, finding)

    return make
