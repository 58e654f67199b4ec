import pytest

from namefold.core.base.errors import NamefoldError
from namefold.core.sheets.columns import guess_name_column, guess_year_column
from namefold.core.sheets.reading import load_source, read_sheet
from namefold.core.sheets.sheet import ReadOptions, Source, column_index, column_letter


def read(text, headings=(), **options):
    data = text if isinstance(text, bytes) else text.encode()
    return read_sheet(Source("list.csv", data), ReadOptions(**options), headings=headings)


@pytest.mark.parametrize(
    ("text", "delimiter", "header_row", "first_row"),
    [
        ("Surname, Forename\nLee, Ann\nOrr, Tom\n", "", 1, ["Lee, Ann"]),
        ("Lee, Ann\nOrr, Tom\nFry, Jo\n", "", 0, ["Lee, Ann"]),
        ("Lee, Ann, 1580-1640\nOrr, Tom, 1601-1660\n", "", 0, ["Lee, Ann, 1580-1640"]),
        ("Author\nLee,Ann\nOrr,Tom\n", "", 1, ["Lee,Ann"]),
        ("Place, Francis\nLee, Ann\nOrr, Tom\n", "", 0, ["Place, Francis"]),
        ("names\nAnn Lee; Tom Orr\nJo Fry\nA; B; C\n", "", 1, ["Ann Lee; Tom Orr"]),
        ("Ann Lee\nTom Orr\nJo Fry\n", "", 0, ["Ann Lee"]),
        ("Francis Place\nTom Orr\nJo Fry\n", "", 0, ["Francis Place"]),
        ("Windsor\nRoscommon\nYork\n", "", 0, ["Windsor"]),
        ("Nyomdász\nAnn Lee\nTom Orr\n", "", 1, ["Ann Lee"]),
        ("Printers of Leiden\n\nname\nAnn Lee\nTom Orr\n", "", 3, ["Ann Lee"]),
        ("Printers of Leiden\nname\nAnn Lee\nTom Orr\n", "", 2, ["Ann Lee"]),
        ("name, year\nAnn Lee, 1650\n", ",", 1, ["Ann Lee", "1650"]),
        ('year, name\n1650, "Lee, Ann"\n', ",", 1, ["1650", "Lee, Ann"]),
        ("Ann Lee,1650\nTom Orr,1651\n", ",", 0, ["Ann Lee", "1650"]),
        ("Ann Lee,York\nTom Orr,Bath\nJo Fry,York\n", ",", 0, ["Ann Lee", "York"]),
        ("Ann Lee;1,50\nTom Orr;2,50\n", ";", 0, ["Ann Lee", "1,50"]),
        ("wer,wo\nAnn Lee,York\nTom Orr,Bath\n", ",", 1, ["Ann Lee", "York"]),
        ("name,1650,1651\nAnn Lee,1,2\nTom Orr,3,4\n", ",", 1, ["Ann Lee", "1", "2"]),
        ("name|year\nLee, Ann|1650\n", "|", 1, ["Lee, Ann", "1650"]),
        ("name,year\nAnn|Jo,1650\nTom|Al,1651\n", ",", 1, ["Ann|Jo", "1650"]),
        ("name,year\nAnn Lee\nTom Orr\nJo Fry\nAl Day,1650\n", ",", 1, ["Ann Lee", ""]),
        ("\n\n,,\nname,year\nAnn Lee,1650\n", ",", 4, ["Ann Lee", "1650"]),
        ("Catalogue,\nExported:,2024-01-05\n,\nname,year\nAnn Lee,1650\n", ",", 4, ["Ann Lee", "1650"]),
        ("Source,County archive\nname,place\nAnn Lee,York\nTom Orr,Bath\n", ",", 2, ["Ann Lee", "York"]),
        ("Exported,2024-01-05\n\nwer,wann\nAnn Lee,1650\nJo Fry,1651\n", ",", 3, ["Ann Lee", "1650"]),
        ("Leiden, a list\nname;year\nAnn Lee;1650\n", ";", 2, ["Ann Lee", "1650"]),
        (
            "Person,,Book,\nname,year,title,price\nAnn Lee,1650,Psalms,2\n",
            ",",
            2,
            ["Ann Lee", "1650", "Psalms", "2"],
        ),
        ("wer,was\nAnn Lee,author\nTom Orr,printer\nJo Fry,owner\n", ",", 1, ["Ann Lee", "author"]),
        ("Ann Lee,printer\nTom Orr,printer\nJo Fry,author\n", ",", 0, ["Ann Lee", "printer"]),
        ("sep=;\nAnn Lee;1650\nTom Orr;1651\n", ";", 0, ["Ann Lee", "1650"]),
    ],
)
def test_the_separator_and_the_header_are_guessed(text, delimiter, header_row, first_row):
    sheet = read(text)
    assert (sheet.options.delimiter, sheet.options.header_row) == (delimiter, header_row)
    assert [column[0] for column in sheet.columns] == first_row


def test_a_column_asked_for_by_name_settles_the_header():
    assert read("Sogn\nWindsor\nYork\n").options.header_row == 0
    assert read("Sogn\nWindsor\nYork\n", ["sogn"]).columns == [["Windsor", "York"]]
    assert read("QQ\nAB\nCD\n", ["qq"]).columns == [["AB", "CD"]]
    assert read("Ann Lee,A\nTom Orr,A\n", ["A"]).options.header_row == 0


def test_a_column_asked_for_by_a_word_in_the_data_does_not_move_the_header():
    text = "value,year,role\nAnn,,\nTom,1650,printer\nJo,1651,publisher\nAl,1652,printer\n"
    assert read(text, ["printer"]).options.header_row == 1
    assert read("Windsor\nYork\nBath\n", ["York"]).options.header_row == 0


def test_two_separators_that_fit_equally_are_asked_about():
    text = "a,b;c\nd,e;f\n"
    with pytest.raises(NamefoldError, match="semicolon or by a comma") as refusal:
        read(text)
    assert refusal.value.option == "--delimiter"
    assert read(text, delimiter=";", header_row=0).columns == [["a,b", "d,e"], ["c", "f"]]


def test_cells_stay_exactly_as_typed():
    cells = ["NA", "None", "00417", "1642/3", " x ", "1e5", "n" * 140_000, "a\x0bb\u2028c\x85"]
    assert read("name,id\n" + "".join(f"{cell},1\n" for cell in cells)).columns[0] == cells


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('name,year\n"a\nb",1\n"Ann,2\nTom,3\n"Orr, Jo",4\n', 4),
        ("name,year\n" + "Ann,1\n" * 3000 + '"Tom', 3002),
        ('name,year\r"Ann "Nan" Lee, Mrs",1\r', 2),
    ],
    ids=["closed by a later cell", "cut off", "not doubled"],
)
def test_a_quotation_mark_out_of_place_is_refused_with_its_line(text, line):
    with pytest.raises(NamefoldError, match=f"opened on line {line:,} is never closed"):
        read(text)


def test_an_address_of_two_lines_raises_no_doubt():
    assert read('address,id\n"1 Lake Street,\nYork",1\n').notes == ()


def test_a_nickname_far_down_keeps_its_quotation_marks_and_the_rows_around_it():
    sheet = read("name,year\n" + '"Lee,\nAnn",1\n' * 700 + '"Nan" Orr,2\n\n"Fry, Jo" ,3')
    assert sheet.columns[0] == ["Lee,\nAnn"] * 700 + ['"Nan" Orr', "", "Fry, Jo"]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ('name,place,year\nAnn,York,1\nTom,",2\nJo,",3\n', "row 3 runs over what look like further rows"),
        ("name,year\nAnn,1\nOrr, Tom,2\n", "Row 3 has more cells than the header"),
        ("name,year\nSøren Lee,1\n".encode("cp1252"), "Read as Western European"),
    ],
)
def test_what_may_be_misread_is_told(text, note):
    assert note in " ".join(read(text).notes)


@pytest.mark.parametrize(
    ("text", "options", "message", "option"),
    [
        ("name\nAnn\nZoë\n".encode("cp1252"), {"encoding": "utf8"}, "at line 3", "--encoding"),
        ("name\nAnn\n", {"encoding": "klingon"}, "not an encoding", "--encoding"),
        ("name\nAnn\n", {"encoding": "base64"}, "not an encoding", "--encoding"),
        ("name\nAnn\n", {"delimiter": "::"}, "one character", "--delimiter"),
        ("name\nAnn\n", {"header_row": 9}, "has no row 9", "--header-row"),
        ("name\nAnn\n", {"header_row": -1}, "has no row -1", "--header-row"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9, {}, "not a spreadsheet", "--encoding"),
        (b"\xef\xbb\xbf \r\n", {}, "is empty", ""),
        (",,\n,,\n", {}, "is empty", ""),
        ("<?xml version='1.0'?><Workbook/>", {}, "an XML document", ""),
    ],
)
def test_a_refusal_names_its_cause_and_the_option_that_settles_it(text, options, message, option):
    with pytest.raises(NamefoldError, match=message) as refusal:
        read(text, **options)
    assert refusal.value.option == option


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(NamefoldError, match="does not exist"):
        load_source(tmp_path / "gone.csv")
    with pytest.raises(NamefoldError, match="is a folder"):
        load_source(tmp_path)


def test_a_column_is_found_by_header_in_any_case_and_then_by_letter():
    sheet = read("id, Printer  Name ,A,note,note,Anne\u0301e\n1,Ann,x,y,z,1650\n")
    assert [sheet.find_column(name) for name in ("printer name", "a", "b", "ANNÉE")] == [1, 2, 1, 5]
    with pytest.raises(NamefoldError, match=r"Columns D and E .* by its letter"):
        sheet.find_column("note")
    with pytest.raises(NamefoldError, match=r"no column “G”\. Its columns are: id, Printer Name, A"):
        sheet.find_column("G")


def test_letters_and_indexes_agree():
    assert [column_letter(index) for index in (0, 25, 26, 701, 16_383)] == ["A", "Z", "AA", "ZZ", "XFD"]
    assert all(column_index(column_letter(index)) == index for index in range(800))


def test_the_name_and_year_columns_are_guessed():
    rows = "".join(f"{1600 + n},A sermon on text {n},York,Ann Lee{'e' * n},c. {1650 + n}\n" for n in range(9))
    sheet = read("id,title,place,Printer,when\n" + rows)
    assert (guess_name_column(sheet), guess_year_column(sheet)) == (3, 4)
    assert guess_year_column(read("id,name\n1650,Ann\n1651,Tom\n")) is None
    assert guess_name_column(read("name (standard),name\nAnn Lee,Ann Lee\n")) == 1


def test_plain_ascii_is_read_as_utf_8_so_that_any_standard_name_fits():
    assert read_sheet(Source("names.csv", b"name,year\nAnn +Oake-,1590\n")).options.encoding == "utf-8"


@pytest.mark.parametrize(
    "credits",
    [
        "+INFO,ann@example.org,password\n#,CREDIT,Hugh Quill\n#,12 Jan 2004,Source\n",
        "Baptisms at St John\nTranscribed by,Ann Oake\nSource,Parish register,Date,1858\n\n",
        "Title,Baptisms\nAuthor,Ann Oake\nPlace,Norton\n",
    ],
)
def test_a_line_of_credits_is_no_header(credits):
    rows = "".join(f"Norton,{day} Sep 1858,Louisa,BROWN,Cooper\n" for day in range(1, 25))
    assert read(credits + rows).options.header_row == 0
    headed = f"{credits}Place,Date,Forename,Surname,Occupation\n{rows}"
    assert read(headed).options.header_row == credits.count("\n") + 1
