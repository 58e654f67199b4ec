import pytest

from namefold.core.base.errors import NamefoldError
from namefold.core.exchange.variants import plan_import, read_variant_table, variant_table
from namefold.core.matching.settings import Settings
from namefold.core.project.pipeline import derive
from namefold.core.review import commands
from namefold.core.review.state import Inputs
from namefold.core.sheets.reading import load_source, read_sheet
from namefold.core.sheets.sheet import Source
from namefold.core.sheets.writing import write_table

ROWS = [
    ("John Wolfe", 1580),
    ("John Wolfe", 1590),
    ("Iohn VVolfe", 1585),
    ("Richard Jones", 1590),
    ("Richard Jones", 1680),
    ("Thomas Purfoot", 1600),
    ("Thomas Purfoote", 1601),
    ("Henry Bynneman", 1570),
    ("Henry Binneman", 1571),
    ("=Oxbury", ""),
]


@pytest.fixture
def fresh(batch_of):
    return derive(Inputs((batch_of(ROWS),), Settings.for_preset("early-modern")))


def decided(state, decision):
    inputs = state.inputs
    return derive(Inputs(inputs.batches, inputs.settings, inputs.history.then(decision)), state)


def imported(state, text):
    decision = read_variant_table(read_sheet(Source("table.csv", text.encode())), state)
    return decided(state, decision)


def standard(state):
    return [state.groups.name(group) for group in state.groups.of_mention]


@pytest.fixture
def reviewed(fresh):
    state = fresh
    for command, row, *values in (
        (lambda s, g: commands.accept(s, [g]), 0),
        (commands.rename, 0, "Wolfe, John"),
        (commands.note, 0, "- see the Register"),
        (commands.split_at, 3, 1650),
        (lambda s, g: commands.reject(s, [g]), 5),
        (lambda s, g: commands.doubt(s, [g]), 7),
        (commands.rename, 9, "=Oxbury & Co"),
    ):
        state = decided(state, command(state, int(state.groups.of_mention[row]), *values))
    return state


def without_ids(state):
    return sorted(row[:2] + row[3:] for row in list(zip(*variant_table(state), strict=True))[1:])


def test_the_table_has_a_row_for_each_spelling_of_each_group(reviewed):
    header, *rows = zip(*variant_table(reviewed), strict=True)
    assert header[:4] == ("spelling", "standard name", "group", "count")
    wolfe = str(reviewed.groups.id[reviewed.groups.of_mention[0]])
    assert ("John Wolfe", "Wolfe, John", wolfe, "2", "1580", "1590", "same", "- see the Register", "") in rows
    assert sorted(row[4] for row in rows if row[0] == "Richard Jones") == ["1590", "1680"]
    assert {row[6] for row in rows if row[0].startswith("Henry")} == {"unsure"}
    assert sum(int(row[3]) for row in rows) == len(ROWS)


@pytest.mark.parametrize("name", ["table.csv", "table.xlsx"])
def test_importing_the_table_into_a_new_project_restores_the_review(fresh, reviewed, tmp_path, name):
    write_table(variant_table(reviewed), tmp_path / name)
    decision = read_variant_table(read_sheet(load_source(tmp_path / name)), fresh)
    assert without_ids(decided(fresh, decision)) == without_ids(reviewed)


def test_a_table_of_two_columns_made_elsewhere_joins_parts_and_names(fresh):
    state = imported(
        fresh, "Variant;Standard\nJohn Wolfe ;Wolfe\nThomas Purfoot;Wolfe\nIohn VVolfe;Other\nAbsent;X\n"
    )
    assert standard(state)[:3] == ["Wolfe", "Wolfe", "Other"]
    assert state.groups.of_mention[5] == state.groups.of_mention[0]


def test_giving_a_row_another_groups_standard_name_moves_it_there(fresh):
    state = imported(fresh, "spelling,standard name,group\nJohn Wolfe,John Wolfe,1\n=Oxbury,John Wolfe,7\n")
    assert state.groups.of_mention[9] == state.groups.of_mention[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,year\nAnn,1\n", "no column headed “spelling”"),
        ("spelling,standard name\nAnn,Anne\n", "None of the spellings"),
        ("spelling,standard name,status\nJohn Wolfe,John Wolfe,maybe\n", "Row 2 .* status “maybe”"),
        ("spelling,standard name,status\nJohn Wolfe,John Wolfe,To Review\n", "decides nothing"),
        ("spelling,standard name\nJohn Wolfe,A\nJohn Wolfe,B\n", "“John Wolfe” more than one standard name"),
    ],
)
def test_a_table_that_cannot_be_used_says_why(fresh, text, message):
    with pytest.raises(NamefoldError, match=message):
        imported(fresh, text)


@pytest.mark.parametrize("theirs", [False, True])
def test_each_conflict_with_a_table_is_chosen_singly_and_the_rest_is_imported(reviewed, theirs):
    table = """spelling,standard name
Thomas Purfoot,Thomas Purfoot
Thomas Purfoote,Thomas Purfoot
Richard Jones,Richard Jones
Henry Bynneman,H. Bynneman
Henry Binneman,H. Bynneman
"""
    offer = plan_import(read_sheet(Source("table.csv", table.encode())), reviewed)
    assert ["Purfoot" in conflict.about for conflict in offer.conflicts] == [False, True]
    state = decided(reviewed, offer.decision([False, theirs]))
    assert standard(state)[:5] == standard(reviewed)[:5]
    assert standard(state)[5:9] == [
        "Thomas Purfoot",
        "Thomas Purfoot" + "e" * (not theirs),
        *["H. Bynneman"] * 2,
    ]
