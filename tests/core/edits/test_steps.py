import pytest

from namefold.core.edits import patterns
from namefold.core.edits.applying import Replay, applied
from namefold.core.edits.date_columns import undecided_question
from namefold.core.edits.differences import Difference
from namefold.core.edits.step import Step
from namefold.core.edits.table import Misfit

PLAIN = {"pattern": False, "case": False, "whole": False}
DATES = {"circa": 5, "order": "", "corrections": {}}


@pytest.mark.parametrize(
    ("what", "given", "before", "after"),
    [
        ("trim", {}, " a  b\u00a0\n", "a b"),
        ("trim", {}, "voilÃ\u00a0", "voilÃ\u00a0"),
        ("invisible", {}, "\ufeffa\u200bb\u00a0c\u200e", "ab c"),
        ("invisible", {}, "می\u200cخواهم\u200f", "می\u200cخواهم\u200f"),
        ("mojibake", {}, "DÃ¼rer", "Dürer"),
        ("whole numbers", {}, "1970.0", "1970"),
        ("whole numbers", {}, "1970.2.0", "1970.2.0"),
        ("case", {"to": "title"}, "O'BRIEN'S 1ST BOOK", "O'Brien's 1st Book"),
        ("case", {"to": "sentence"}, "“A BOOK. ITS END”", "“A book. Its end”"),
        ("replace", PLAIN | {"find": "st.", "put": r"\1"}, "St. sty", r"\1 sty"),
        ("replace", PLAIN | {"find": "a", "put": "b", "whole": True}, "aa", "aa"),
        ("replace", PLAIN | {"find": "a", "put": "b", "case": True}, "Aa", "Ab"),
        (
            "replace",
            PLAIN | {"find": r"(\w+), (\w+)", "put": r"\2 \1", "pattern": True},
            "Wolf, Jo",
            "Jo Wolf",
        ),
        ("rename", {"values": {"a": "b"}, "separator": "; "}, "a; aa; a", "b; aa; b"),
        ("rename", {"values": {"n/a": ""}, "separator": "|"}, "n/a|x", "|x"),
        ("rename", {"values": {"": "none"}, "separator": "|"}, "", "none"),
    ],
)
def test_a_cell_is_changed_as_asked(table_of, do, what, given, before, after):
    assert do(table_of(a=[before]), what, 0, **given)[0].cells == [after]


def test_only_the_chosen_rows_change(table_of, do):
    table = table_of(a=["x", "", "y", "", "x"])
    assert do(table, "case", 0, to="upper", rows=[0, 2])[0].cells == ["X", "", "Y", "", "x"]
    assert do(table, "fill down", 0, rows=[3])[0].cells == ["x", "", "y", "y", "x"]


def test_values_that_differ_after_a_nul_stay_apart(table_of, do):
    assert do(table_of(a=["a\0b", "a\0c"]), "invisible", 0)[0].cells == ["ab", "ac"]


def test_splitting_a_column_loses_nothing_and_joining_passes_over_blanks(table_of, do):
    table = do(
        table_of(a=["x, y, z", "w", ""], b=["1", "", "3"]),
        "split column",
        0,
        separator=",",
        headers=["p", "q"],
    )
    assert table.sheet.header == ("a", "p", "q", "b")
    assert table.sheet.columns[1:3] == [["x", "w", ""], ["y, z", "", ""]]
    assert do(table, "join columns", 0, 1, separator="/", header="j").sheet.columns[-1] == [
        "x, y, z/1",
        "w",
        "3",
    ]


def test_columns_split_into_rows_in_step(table_of, do):
    before = table_of(who=["A|B|C", "D"], role=["p||r", "s"], book=["1", "2"])
    after = do(before, "split cells", 0, 1, separator="|")
    assert after.sheet.columns == [["A", "B", "C", "D"], ["p", "", "r", "s"], ["1", "1", "1", "2"]]
    assert len(set(after.row_ids)) == 4 and set(before.row_ids) <= set(after.row_ids)
    assert Difference.between(before, after).counts == ["6 cells changed", "2 rows added"]


def test_duplicates_go_but_the_first_and_empty_rows_stay(table_of, do):
    table = table_of(a=["x", "", "x", "", "x"], b=["1", "", "1", "", "2"])
    assert do(table, "remove duplicates").row_ids.tolist() == [0, 1, 3, 4]
    assert len(do(do(table, "remove rows", rows=[0]), "remove duplicates", rows=[1])) == 4


def test_dates_are_read_again_into_the_same_columns(table_of, do):
    table = do(table_of(when=["c. 1900", "lost", "lost"]), "dates", 0, **DATES)
    assert table.sheet.columns[1][:2] == ["1900~", ""]
    table = do(table, "dates", 0, **DATES | {"circa": 1, "corrections": {"lost": "1610"}})
    assert table.sheet.columns[1] == ["1900~", "1610", "1610"]
    assert (len(table.columns), table.sheet.columns[2][0]) == (4, "1899-01-01")


def test_a_date_that_is_edited_afterwards_is_read_again(table_of, do):
    table = do(table_of(when=["1900", "lost"]), "dates", 0, **DATES)
    table = do(table, "type", table.column_ids[1], rows=[0], **{"text": "1900?", "as read": None})
    table = do(table, "rename", 0, values={"lost": "1901"}, separator="")
    assert table.sheet.columns[1:3] == [["1900?", "1901"], ["1900-01-01", "1901-01-01"]]


def test_the_order_of_day_and_month_is_asked_only_if_the_column_does_not_show_it(table_of):
    step = Step("dates", (0,), DATES)
    assert "03/04/1900" in undecided_question(table_of(when=["03/04/1900"]), step)
    assert not undecided_question(table_of(when=["03/04/1900", "25/04/1900"]), step)


@pytest.mark.parametrize(
    ("pattern", "put", "cause"),
    [
        (r"(a|aa)+$", "", "takes too long"),
        (r"((a{999}){999}){999}", "", "too many repeats"),
        ("(", "", "not a regular expression"),
        ("a", r"\3", "does not fit"),
    ],
)
def test_a_bad_pattern_is_refused_with_the_cause(table_of, do, monkeypatch, pattern, put, cause):
    monkeypatch.setattr(patterns, "SECONDS_A_CELL", 0.02)
    with pytest.raises(Misfit, match=cause):
        do(
            table_of(a=["a" * 80 + "!"]),
            "replace",
            0,
            **PLAIN | {"find": pattern, "put": put, "pattern": True},
        )


def test_a_header_cannot_be_taken_twice_nor_the_table_emptied(table_of, do):
    table = table_of(a=["x"], b=["y"])
    for step in (
        Step("rename column", (0,), {"header": "B "}),
        Step("remove rows"),
        Step("remove columns", (0, 1)),
    ):
        with pytest.raises(Misfit):
            applied(table, step)


def test_a_step_that_no_longer_fits_is_passed_over(table_of):
    steps = [
        Step("remove columns", (0,), key="1"),
        Step("trim", (0,), key="2"),
        Step("trim", (0, 1), key="3"),
    ]
    table = Replay(table_of(a=[" x"], b=[" y"])).table(steps)
    assert (table.sheet.columns, [key for key, _ in table.lapsed]) == ([["y"]], ["2"])
