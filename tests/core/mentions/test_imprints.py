"""The names found in invented imprints of each language."""

import random
import re
from pathlib import Path

import pytest

from namefold.core.mentions.finding import FindSettings, Found, Stretch, find_names
from namefold.core.mentions.imprints import reading
from namefold.core.mentions.imprints.column import looks_like_imprints
from namefold.core.mentions.imprints.towns import read_towns

FILES = sorted((Path(__file__).parents[2] / "fixtures" / "imprints").glob("*.txt"))
MARK = re.compile(r"\{([^|]*)\|(~?)(\w+)(?:\|([^}]*))?\}")
ROLES = {"P": "printer", "U": "publisher", "S": "bookseller", "X": "stated"}
IMPRINTS = FindSettings(extract="imprint")


def lines_of(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()


def cell_of(line: str) -> str:
    return MARK.sub(r"\1", line)


def names(cells: list[str], found: Found, row: int) -> list[tuple[str, str, str]]:
    return [
        (
            cells[row][found.start[at] : found.end[at]],
            found.role[at] if found.role else "",
            found.spelling[at],
        )
        for at in (found.row == row).nonzero()[0]
    ]


def misread(lines: list[str]) -> list[str]:
    cells = [cell_of(line) for line in lines]
    found = find_names(cells, IMPRINTS)
    wrong = []
    for row, line in enumerate(lines):
        got, wanted = names(cells, found, row), MARK.findall(line)
        right = len(got) == len(wanted) and all(
            (text, spelling) == (its_text, its_spelling or its_text)
            and (set.issuperset if is_open else set.__eq__)(set(role.split(", ")), {ROLES[r] for r in roles})
            for (text, role, spelling), (its_text, is_open, roles, its_spelling) in zip(
                got, wanted, strict=True
            )
        )
        if not right:
            wrong.append(f"{line} gave {got}")
    return wrong


def read(*cells: str, settings: FindSettings = IMPRINTS) -> list[tuple[str, str, str]]:
    """The names of the first cell."""
    return names(list(cells), find_names(cells, settings), 0)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_catalogue_in_one_language_is_read(path):
    assert misread(lines_of(path)) == []


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_each_imprint_is_read_with_no_other_to_help(path):
    assert [wrong for line in lines_of(path) for wrong in misread([line])] == []


def test_a_catalogue_in_many_languages_is_read_in_any_order():
    lines = [line for path in FILES for line in lines_of(path)]
    random.Random(0).shuffle(lines)
    assert misread(lines) == []


def test_the_user_chooses_whether_a_widow_counts_as_her_husband():
    cell = "Printed by the widow of Mark Wyatt"
    assert read(cell) == [("Mark Wyatt", "printer", "widow of Mark Wyatt")]
    counted = FindSettings(extract="imprint", relations_count=True)
    assert read(cell, settings=counted) == [("Mark Wyatt", "printer", "Mark Wyatt")]
    assert find_names([cell], counted).relation == ["widow of"]


@pytest.mark.parametrize(
    ("cell", "addresses"),
    [
        ("Printed by A. Vane for B. Orr, at the Sun in Cornhill, 1650", ["", "at the Sun in Cornhill"]),
        ("In Fletestrete at the Sonne by Iohn Vane", ["In Fletestrete at the Sonne"]),
        ("Printed at London for R. and J. Orr in Pall-Mall", ["in Pall-Mall", "in Pall-Mall"]),
        ("Printed for B. Orr, and are to be sold at the Bell", ["at the Bell"]),
        ("A Paris, chez Jean Vane, rue S. Jacques. Avec privilege", ["rue S. Jacques"]),
    ],
)
def test_the_address_is_kept_apart(cell, addresses):
    assert find_names([cell], IMPRINTS).address == addresses


def test_a_name_that_is_clear_elsewhere_is_found_where_it_is_not():
    cell = "Printed for A. Vane at the Sun in Cornhill Obed Quarrie at the Bell"
    assert len(read(cell)) == 1
    assert read(cell, "Printed for Obed Quarrie")[1] == ("Obed Quarrie", "publisher", "Obed Quarrie")


def test_a_surname_is_parted_from_a_formula_where_the_column_knows_it():
    others = [f"Printed by {forename} Vane" for forename in ("Ann", "John", "Mary")]
    assert [name for name, *_ in read("By T. Vanefor Ann Orr", *others)] == ["T. Vane", "Ann Orr"]
    assert read("By T. Copland", *others)[0][0] == "T. Copland"


def test_a_catalogue_without_capitals_is_read():
    found = read("printed by e. c. for obed quarrie, at the sun", "printed for l. vane")
    assert [name[:2] for name in found] == [("e. c.", "printer"), ("obed quarrie", "publisher")]


def test_a_bare_name_has_the_role_that_it_has_elsewhere():
    assert read("[R. Vane]", "Sold by R. Vane") == [("R. Vane", "bookseller", "R. Vane")]


def test_an_imprint_that_is_not_understood_is_listed_until_it_is_marked():
    cells = ["Printed by A. Vane", "Printed for B. Orr at the Sun J. Quarrie at the Bell", "[s.n.]"]
    assert find_names(cells, IMPRINTS).unclear == (1,)
    found = find_names(cells, IMPRINTS, {1: [Stretch(30, 40, "bookseller"), Stretch(12, 18, "publisher")]})
    assert found.unclear == ()
    assert names(cells, found, 1) == [
        ("B. Orr", "publisher", "B. Orr"),
        ("J. Quarrie", "bookseller", "J. Quarrie"),
    ]


def test_a_changed_role_keeps_the_shared_surname_and_the_relation():
    cells = ["Printed by the assigns of T. and R. Vane"]
    found = find_names(cells, IMPRINTS, {0: [Stretch(26, 28, "publisher")]})
    assert names(cells, found, 0) == [("T.", "publisher", "assigns of T. Vane")]


def test_any_jumble_of_words_gives_stretches_in_order_and_apart():
    words = [word for path in FILES for line in lines_of(path) for word in cell_of(line).split()]
    dice = random.Random(1)
    cells = [
        "",
        " ",
        "[",
        "&",
        *(dice.choice(["", " ", " "]).join(dice.choices(words, k=9)) for _ in range(3000)),
    ]
    found = find_names(cells, IMPRINTS)
    same_row = found.row[1:] == found.row[:-1]
    assert (found.start < found.end).all()
    assert (found.start[1:] >= found.end[:-1])[same_row].all()
    assert all(found.spelling)


@pytest.mark.parametrize(
    "piece", ["T. and ", "by ", "A. Vane, ", "de ", "[i.e. A. Orr] ", "widow and ", "sold by him "]
)
def test_the_work_keeps_step_with_the_length_of_a_cell(piece, monkeypatch):
    runs = []
    run_at = reading.run_at
    monkeypatch.setattr(reading, "run_at", lambda *given: runs.append(1) or run_at(*given))
    find_names(["Printed by " + piece * 500], IMPRINTS)
    assert 0 < len(runs) < 500 * 20


def test_a_column_of_imprints_is_recognised_and_no_other():
    for path in FILES:
        assert looks_like_imprints([cell_of(line) for line in lines_of(path)]), path.stem
    assert not looks_like_imprints(["John Vane", "Orr, Mary", "Per Olsson", "T. and R. Quarrie"])
    assert not looks_like_imprints(["A sermon preached by John Vane", "Rules for Young Ladies"])
    assert not looks_like_imprints([])


@pytest.mark.parametrize(
    ("cell", "address"),
    [
        ("Printed for B. Orr at the Bible and Sun in Amen corner,", "at the Bible and Sun in Amen corner"),
        ("Sold by B. Orr, next door to the Red Bull", "next door to the Red Bull"),
        ("Sold by B. Orr near Stationers Hall", "near Stationers Hall"),
        ("Sold by B. Orr at ye Angell in Lombard street", "at ye Angell in Lombard street"),
        ("Printed for B. Orr in Cornhill, bookseller", "in Cornhill"),
        ("Printed for B. Orr, and are to be sold at his shop ...", ""),
        ("Printed for B. Orr [and 3 others]", ""),
        ("Printed by B. Orr. Seene and allowed", ""),
        ("Printed by B. Orr, and reprinted at Leith by A. Vane", ""),
    ],
)
def test_an_address_is_whole_and_tells_where(cell, address):
    assert (find_names([cell], IMPRINTS).address or [""])[0] == address


@pytest.mark.parametrize(
    ("cell", "spellings"),
    [
        ("Petrus Vane excudebat. Cumlicentia superiorum", ["Petrus Vane"]),
        ("Fynysshed at London by Iohn Vane", ["Iohn Vane"]),
        ("Printed for R. Vane [and 2-others]", ["R. Vane"]),
        ("Sold by John Vane at ye Globe", ["John Vane"]),
        ("Basileae : apud Petrum et Paulum Orrium fratres", ["Petrum Orrium", "Paulum Orrium"]),
        ("Parisiis : apud Petrum Quarrium [Pierre Quarrie]", ["Petrum Quarrium"]),
        ("Lovanii : apud viduam et Petrum Orrium", ["Petrum Orrium"]),
        ("Lovanii : ex officina Orriana Petri Vanii", ["Orriana", "Petri Vanii"]),
        ("Romae : apud Petrum Vanium Typographiae Ducalis Praefectum", ["Petrum Vanium"]),
        ("Augsburg (Augusta), Petrus Vane", ["Petrus Vane"]),
        ("In Roma : appresso Marco Vanni & d'Antonio Orsi", ["Marco Vanni", "Antonio Orsi"]),
    ],
)
def test_formulas_offices_and_glosses_are_no_part_of_the_names(cell, spellings):
    assert find_names([cell], IMPRINTS).spelling == spellings


@pytest.mark.parametrize(
    "cell",
    [
        "Åbo : tryckt hos Nils Wahlgren",
        "W Poznaniu : w drukarni Wojciecha Rogali",
        "V Olomouci, vytištěno u Víta Zeleného",
        "Ἐν Ἀθήναις : παρὰ Πέτρῳ Σταύρῳ",
        "ונציה : בדפוס משה לוי",
    ],
)
def test_an_imprint_in_a_language_with_no_pack_is_listed_and_names_nobody(cell):
    found = find_names([cell], IMPRINTS)
    assert (found.spelling, found.unclear) == ([], (0,))


def test_a_town_is_read_under_one_name():
    openings = {
        "Londini : Excudebat ": "London",
        "[Imprinted at London? : by ": "London",
        "Oxford [i.e. London] : Printed by ": "London",
        "Lugduni Batavorum, ex officina ": "Leiden",
        "Printed at Little Gidding by ": "Little Gidding",
        "Banbury : for ": "Banbury",
        "BANBVRY : for ": "Banbury",
        "At Banbury : for ": "Banbury",
        "On London Bridge by ": "",
        "At the Sun by ": "",
        "[S.l. : ": "",
        "": "",
    }
    assert read_towns(list(openings), whole=False) == list(openings.values())
    assert read_towns(["Leeds", "Kendal, Westmorland"], whole=True) == ["Leeds", "Kendal"]
