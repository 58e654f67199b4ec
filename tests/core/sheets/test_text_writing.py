import codecs
import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from namefold.core.sheets.encodings import NeedsUtf8
from namefold.core.sheets.reading import read_sheet
from namefold.core.sheets.sheet import Edits, ReadOptions, Source
from namefold.core.sheets.writing import write_sheet


@pytest.fixture
def export(tmp_path):
    def run(data, edits, name="in.csv", out="out.csv", encoding=None, **options):
        sheet = read_sheet(Source(name, data), ReadOptions(encoding=encoding))
        notes = write_sheet(sheet, edits, tmp_path / out, **options).notes
        return (tmp_path / out).read_bytes(), " ".join(notes)

    return run


@pytest.mark.parametrize(
    ("source", "exported"),
    [
        (b'name,id\r\n"Ann",007\nTom,2', b'name,id,new\r\n"Ann",007,"a,b"\nTom,2,c'),
        (b'"name";"id"\r"Ann";1\r"Tom";2\r', b'"name";"id";"new"\r"Ann";1;"a,b"\r"Tom";2;"c"\r'),
        (b"Title\n\nname,id\nAnn\nTom,2,x\n", b'Title\n\nname,id,,new\nAnn,,,"a,b"\nTom,2,x,c\n'),
        (b"sep=;\nname;id\nAnn;1\nTom;2\n", b"sep=;\nname;id;new\nAnn;1;a,b\nTom;2;c\n"),
        (b"name, id\nAnn, 1\nTom, 2\n", b'name, id, new\nAnn, 1, "a,b"\nTom, 2, c\n'),
        (b"name\nLee, Ann\nTom\n", b'name,new\n"Lee, Ann","a,b"\nTom,c\n'),
        (b"Ann Lee,1\nTom Orr,2\n", b'Ann Lee,1,"a,b"\nTom Orr,2,c\n'),
    ],
)
def test_an_added_column_follows_the_files_own_habits(export, source, exported):
    assert export(source, Edits(added=[("new", ["a,b", "c"])]))[0] == exported


def test_blank_lines_stay_blank(export):
    assert (
        export(b"name,id\n\nAnn,1\n\n", Edits(added=[("new", ["", "a", ""])]))[0]
        == b"name,id,new\n\nAnn,1,a\n\n"
    )


def test_a_replaced_cell_keeps_its_quoting_and_its_neighbours_their_bytes(export):
    source = b'id,name,note\n"1","Ann","a\r\nb"\n2,Tom,5" wide\n3\n4,"Nan" Orr,\n'
    edits = Edits({1: {0: "Anne", 1: 'T "Tom"', 2: "Jo", 3: "Nan"}})
    assert (
        export(source, edits)[0]
        == b'id,name,note\n"1","Anne","a\r\nb"\n2,"T ""Tom""",5" wide\n3,Jo\n4,Nan,\n'
    )


def test_letters_with_two_codes_keep_the_one_they_had(export):
    source = b"name,id\n\xfb\xfc\xee\xe0,1\n"
    assert export(source, Edits({1: {0: "2"}}), encoding="cp932")[0] == b"name,id\n\xfb\xfc\xee\xe0,2\n"


def test_a_name_that_does_not_fit_the_encoding_needs_utf8(export, tmp_path):
    source, edits = "name,id\nZoë,1\nLukas,2\n".encode("cp1252"), Edits({0: {1: "Łukasz"}})
    with pytest.raises(NeedsUtf8, match=r"“Łukasz”.*UTF-8"):
        export(source, edits, encoding="cp1252")
    assert not list(tmp_path.iterdir())
    assert export(source, edits, encoding="cp1252", utf8=True)[0] == "name,id\nZoë,1\nŁukasz,2\n".encode(
        "utf-8-sig"
    )


def test_only_written_cells_that_would_run_are_guarded_and_counted(export):
    cells = ["=1+1", "+A1", "-A1", "@SUM(A1)", "\t=1", "-", "-5", "Ann-Lee"]
    source = b"name,id\n" + b"=own,1\n" * len(cells)
    data, notes = export(source, Edits(added=[("new", cells)]))
    assert data.decode().split("\n")[1:-1] == [
        *(f"=own,1,'{cell}" for cell in cells[:5]),
        *(f"=own,1,{cell}" for cell in cells[5:]),
    ]
    assert notes.startswith("5 cells")
    data, notes = export(source, Edits(added=[("new", cells)]), guard_formulas=False)
    assert b"'" not in data and not notes


def test_the_extension_chooses_the_separator(export):
    assert (
        export(b"name\tid\nLee, Ann\t1\n", Edits(), "in.tsv")[0] == b'\xef\xbb\xbfname,id\r\n"Lee, Ann",1\r\n'
    )
    assert (
        export(b"sep=;\nname;id\nAnn;1\n", Edits(), out="out.TSV")[0] == b"\xef\xbb\xbfname\tid\r\nAnn\t1\r\n"
    )


STANDARD = Edits(added=[("name (standard)", ["Anne"]), ("name (group)", ["1"])])


def test_cleaning_a_cleaned_file_fills_its_columns_afresh(export):
    data, notes = export(b"name,Name (standard),name (group),id\nAnn,Ann,4,7\n", STANDARD)
    assert data == b"name,Name (standard),name (group),id\nAnn,Anne,1,7\n"
    assert "already has a column “name (standard)”" in notes


@pytest.mark.parametrize(
    ("header", "row"),
    [
        (b"name (standard)", b"Ann"),
        (b"name (standard),name (group)", b"Ann Oake,4"),
        (b"name (group)", b"Quakers"),
    ],
    ids=["the user's own", "corrected by hand", "groups of another kind"],
)
def test_what_the_user_wrote_under_our_headers_is_kept(export, header, row):
    data, notes = export(b"name,%b\nAnn,%b\n" % (header, row), STANDARD)
    assert data == b"name,%b,name new (standard),name new (group)\nAnn,%b,Anne,1\n" % (header, row)
    assert "is kept" in notes
    assert export(data, STANDARD)[0] == data


def test_a_plain_file_that_gains_accents_gains_the_mark_that_excel_needs(export):
    edits = Edits({0: {0: "Dvořák"}})
    assert export(b"name\nDvorak\n", edits)[0] == "name\nDvořák\n".encode("utf-8-sig")
    assert export("name\nDvořak\n".encode(), edits)[0] == "name\nDvořák\n".encode()


CELL = st.text('ab é,;|\t"\r\n=0', max_size=5)
ENCODINGS = [("utf-8", b""), ("utf-8", codecs.BOM_UTF8), ("utf-16-be", codecs.BOM_UTF16_BE), ("cp1252", b"")]


@settings(max_examples=120)
@given(
    rows=st.lists(st.lists(CELL, max_size=4), min_size=1, max_size=14),
    delimiter=st.sampled_from(",;\t|"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    end=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(ENCODINGS),
    final_end=st.booleans(),
    data=st.data(),
)
def test_any_table_in_any_dialect_keeps_every_other_cell(
    tmp_path_factory, rows, delimiter, quoting, end, encoding, final_end, data
):
    def line(cells):
        text = io.StringIO()
        csv.writer(text, delimiter=delimiter, quoting=quoting).writerow(cells)
        return text.getvalue().removesuffix("\r\n")

    (codec, mark), header = encoding, ["name", "id", "year", "note"]
    text = end.join(map(line, [header, *rows])) + end * (final_end or not rows[-1])
    source = Source("in.txt", mark + text.encode(codec))
    sheet = read_sheet(source, ReadOptions(encoding=codec, header_row=1, delimiter=delimiter))
    padded = [row + [""] * (4 - len(row)) for row in rows]
    assert [list(row) for row in zip(*sheet.columns, strict=True)] == padded

    path = tmp_path_factory.getbasetemp() / "any.txt"
    write_sheet(sheet, Edits({0: dict(enumerate(sheet.columns[0]))}), path)
    assert path.read_bytes() == source.data

    column = data.draw(st.integers(0, 3))
    replaced = data.draw(st.dictionaries(st.integers(0, len(rows) - 1), CELL))
    added = data.draw(st.none() | st.lists(CELL, min_size=len(rows), max_size=len(rows)))
    write_sheet(
        sheet, Edits({column: replaced}, [("new", added)] if added else []), path, guard_formulas=False
    )
    written = path.read_bytes()
    assert written.startswith(mark)
    result = csv.reader(io.StringIO(written[len(mark) :].decode(codec), newline=""), delimiter=delimiter)
    for row, cell in replaced.items():
        padded[row][column] = cell
    wanted = [[*row, added[number] if added else ""] for number, row in enumerate(padded)]
    assert [row + [""] * (5 - len(row)) for row in result][1:] == wanted
    untouched = (row for number, row in enumerate(rows) if number not in replaced)
    assert all(line(row).encode(codec) in written for row in untouched)
