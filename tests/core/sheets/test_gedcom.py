import io
from zipfile import ZipFile

import pytest

from namefold.core.base.errors import NamefoldError
from namefold.core.sheets.encodings import NeedsUtf8

TREE = """0 HEAD
1 GEDC
2 VERS 5.5.1
1 CHAR UTF-8
0 @I1@ INDI
1 NAME Dr Iohn /de Vere/ jr.
2 NPFX Dr
2 GIVN Iohn
2 SPFX de
2 SURN Vere
1 SEX M
1 BIRT
2 DATE 3 MAR 1801
2 PLAC Little Wal
3 CONC den, Essex
3 MAP
4 LATI N52
1 NOTE Two
lines
1 FAMS @F1@
0 @I2@ INDI
1 NAME Zoë /Orr/
1 NAME Zoë /Vere/
1 FAMS @F1@
0 @I3@ INDI
1 NAME Ann /Vere/
1 DEAT Y
0 @F1@ FAM
1 HUSB @I1@
1 WIFE @I2@
1 CHIL @I3@
1 MARR
2 PLAC Ely
0 TRLR
"""
DATA = TREE.encode()


def test_a_row_is_a_person(table_of):
    john = "Dr Iohn de Vere jr."
    assert table_of(DATA, "id", "name", "surname", "birth place", "marriage place", "father", "spouses") == [
        ("I1", john, "de Vere", "Little Walden, Essex", "Ely", "", "Zoë Orr"),
        ("I2", "Zoë Orr", "Orr", "", "Ely", "", john),
        ("I3", "Ann Vere", "Vere", "", "", john, ""),
    ]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\n  "])
@pytest.mark.parametrize(
    ("char", "encode"),
    [
        ("UTF-8", lambda text: text.encode("utf-8-sig")),
        ("ANSEL", lambda text: text.replace("ë", "\xe8e").replace("é", "\xe2e").encode("latin-1")),
        ("ANSEL", str.encode),
        ("ANSI", lambda text: text.encode("cp1252")),
        ("UNICODE", lambda text: text.encode("utf-16")),
        ("UNICODE", lambda text: text.encode("utf-16-be")),
    ],
)
def test_the_encoding_and_the_line_ends_are_kept(rewritten, table_of, char, encode, line_end):
    text = TREE.replace("UTF-8", char).replace("\n", line_end)
    assert table_of(encode(text), "name")[1] == ("Zoë Orr",)
    assert rewritten(encode(text), {}) == encode(text)
    assert rewritten(encode(text), {(1, "name"): "Zoé Orr"}) == encode(text.replace("Zoë /Orr", "Zoé /Orr"))


@pytest.mark.parametrize(
    ("cells", "old", "new"),
    [
        (
            {(0, "name"): "Dr John de Veer jr."},
            ("Iohn", "de Vere/", "SURN Vere"),
            ("John", "de Veer/", "SURN Veer"),
        ),
        ({(2, "name"): "Mary Ann Veer"}, ("Ann /Vere/",), ("Mary Ann /Veer/",)),
        ({(2, "name"): "Veer, Ann"}, ("Ann /Vere/",), ("Ann /Veer/",)),
        ({(2, "name"): "Ann Taylor"}, ("Ann /Vere/",), ("Ann /Taylor/",)),
        ({(2, "name"): "Ann /Vere Orr/"}, ("Ann /Vere/",), ("Ann /Vere Orr/",)),
        ({(2, "surname"): "Veer"}, ("Ann /Vere/",), ("Ann /Veer/",)),
        ({(0, "birth place"): "Walden"}, ("Little Wal\n3 CONC den, Essex",), ("Walden",)),
        ({(0, "birth date"): "1801-03-04"}, ("3 MAR",), ("4 MAR",)),
        ({(0, "birth date"): "abt march 1801"}, ("3 MAR",), ("ABT MAR",)),
        ({(0, "birth date"): ""}, ("2 DATE 3 MAR 1801\n",), ("",)),
        ({(1, "marriage place"): "Diss"}, ("Ely",), ("Diss",)),
        ({(0, "marriage place"): "Diss", (1, "marriage place"): "Diss"}, ("Ely",), ("Diss",)),
        ({(2, "birth place"): "@I1@\n0 TRLR"}, ("DEAT Y\n",), ("DEAT Y\n1 BIRT\n2 PLAC @@I1@@ 0 TRLR\n",)),
        (
            {(2, "birth date"): "1830", (2, "death date"): "1900", (2, "sex"): "f"},
            ("@I3@ INDI\n", "DEAT Y\n"),
            ("@I3@ INDI\n1 SEX F\n", "DEAT Y\n2 DATE 1900\n1 BIRT\n2 DATE 1830\n"),
        ),
    ],
)
def test_an_edit_changes_its_own_lines(rewritten, cells, old, new):
    expected = TREE
    for was, now in zip(old, new, strict=True):
        expected = expected.replace(was, now)
    assert rewritten(DATA, cells).decode() == expected


def test_a_long_value_runs_on_over_lines(rewritten, table_of):
    place = "Ély @ Fen, " * 60 + "Essex"
    changed = rewritten(DATA, {(0, "birth place"): place})
    assert max(map(len, changed.splitlines())) < 255
    assert table_of(changed, "birth place")[0] == (place,)


@pytest.mark.parametrize(
    ("cells", "why"),
    [
        ({(0, "birth date"): "last spring"}, "dates are like"),
        ({(0, "name"): "John/Jack Vere"}, "slashes"),
        ({(0, "sex"): "man"}, "M, F and U"),
        ({(0, "birth place"): ""}, "other lines depend"),
        ({(2, "marriage place"): "Ely"}, "belongs to a family"),
        ({(0, "marriage place"): "Diss", (1, "marriage place"): "Eye"}, "the couple share"),
    ],
)
def test_what_gedcom_cannot_hold_is_refused(rewritten, cells, why):
    with pytest.raises(NamefoldError, match=why):
        rewritten(DATA, cells)


def test_a_letter_that_the_encoding_lacks_takes_utf8(rewritten):
    data = TREE.replace("UTF-8", "ANSI").encode("cp1252")
    with pytest.raises(NeedsUtf8, match="Windows-1252"):
        rewritten(data, {(2, "name"): "Łucja Vere"})
    assert rewritten(data, {(2, "name"): "Łucja Vere"}, utf8=True).decode() == TREE.replace("Ann", "Łucja")


@pytest.mark.parametrize("line", [b"what is this", b"4 DATE 1800", b"1 NAME \xff"])
def test_a_damaged_record_is_named_and_passes_through(rewritten, table_of, line):
    data = DATA.replace(b"1 NAME Zo\xc3\xab /Vere/", line)
    assert table_of(data, "id") == [("I1",), ("I3",)]
    assert "Record 3 (@I2@) is damaged" in table_of.notes
    assert rewritten(data, {(1, "name"): "Nan Vere"}) == data.replace(b"Ann", b"Nan")


def test_a_gedzip_keeps_its_other_files(rewritten):
    seven = TREE.replace("5.5.1", "7.0")
    with ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("gedcom.ged", seven)
        archive.writestr("media/a.jpg", b"picture")
    assert rewritten(buffer.getvalue(), {}) == buffer.getvalue()
    with ZipFile(io.BytesIO(rewritten(buffer.getvalue(), {(0, "marriage place"): "@Ely @ Fen"}))) as archive:
        assert archive.read("gedcom.ged").decode() == seven.replace("Ely", "@@Ely @ Fen")
        assert archive.read("media/a.jpg") == b"picture"
    with pytest.raises(NamefoldError, match="cut off"):
        rewritten(buffer.getvalue()[:200], {})
