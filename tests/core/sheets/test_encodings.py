import codecs

import pytest

from namefold.core.sheets.accents import accented_cells
from namefold.core.sheets.encodings import ENCODINGS
from namefold.core.sheets.reading import load_source, read_sheet
from namefold.core.sheets.sheet import Edits, ReadOptions, Source
from namefold.core.sheets.writing import write_sheet


@pytest.mark.parametrize(
    ("name", "encoding", "right"),
    [
        ("cp1250_croatian", "cp1250", "Željka Perić"),
        ("cp1250_czech", "cp1250", "Tomáš Růžička"),
        ("cp1251_russian", "cp1251", "Пётр Камнев"),
        ("cp1257_latvian", "cp1257", "Pēteris Ozoliņš"),
        ("cp850_french", "cp850", "François Lévêque"),
        ("mac-roman_spanish", "mac-roman", "Andrés Ibáñez"),
    ],
)
def test_a_guess_shows_the_accented_names_as_read_and_can_be_changed(fixtures, name, encoding, right):
    source = load_source(fixtures / "encodings" / f"enc_{name}.csv")
    guessed = read_sheet(source)
    assert sum(f"“{cell}”" in guessed.notes[0] for cell in guessed.columns[0]) >= 2
    assert "--encoding" in guessed.notes[0]
    assert encoding in ENCODINGS
    chosen = read_sheet(source, ReadOptions(encoding=encoding))
    assert (chosen.columns[0][5], chosen.notes) == (right, ())


def test_one_stray_row_in_a_utf_8_file_shows_in_the_note(fixtures):
    sheet = read_sheet(load_source(fixtures / "encodings" / "utf8_with_one_cp1252_row.csv"))
    assert "Ã" in sheet.notes[0]


def test_every_listed_encoding_is_under_the_name_that_a_sheet_reports():
    assert [codecs.lookup(name).name for name in ENCODINGS] == list(ENCODINGS)


def test_the_cells_shown_are_short_and_each_adds_a_letter():
    long = "A sermon preached at the assizes by the late Jürgen Lee, and printed at his request"
    cells = ["Ann", "René", "Renée", "Zoë Ménard", long, "Zoë"]
    assert accented_cells([cells]) == ["Zoë Ménard", "…Jürgen Lee, and printed at his request"]
    assert accented_cells([["Ann"], []]) == []


@pytest.mark.parametrize(("name", "encoding"), [("Jasper", "utf-8"), ("Søren Müller", "cp1252")])
def test_control_characters_between_values_are_text_and_are_kept(fixtures, tmp_path, name, encoding):
    data = (fixtures / "encodings" / "control_separators.csv").read_bytes()
    sheet = read_sheet(Source("in.csv", data.replace(b"Jasper", name.encode(encoding))))
    assert (sheet.columns[0][0], sheet.options.encoding) == (f"Wolverby, {name}\x1dTarleby, Anne", encoding)
    write_sheet(sheet, Edits(), tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_bytes() == sheet.source.data
