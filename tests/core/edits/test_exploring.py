import random
import re

import numpy as np

from namefold.core.edits.column import Column
from namefold.core.edits.dating import holds_dates
from namefold.core.edits.facets import BLANK, REPEATED, UNREAD, Facet, shown, suited, tally
from namefold.core.edits.faults import find_faults
from namefold.core.edits.ordering import sorted_rows, text_ranks
from namefold.core.edits.table import Table
from namefold.core.sheets.reading import read_sheet
from namefold.core.sheets.sheet import Source


def rows(table, *facets):
    return np.flatnonzero(shown(table, facets)).tolist()


def in_order(cells, descending=False):
    return [cells[row] for row in sorted_rows(Column(cells), descending)]


def test_a_cell_with_several_values_counts_once_under_each(table_of):
    table = table_of(tags=["Men|Dogs|Men", "Dogs", "", "Cats | Dogs"])
    facet = suited(table, 0)
    listing = tally(table, facet, shown(table, []))
    assert list(zip(listing.values, listing.counts, strict=True)) == [
        ("Dogs", 3),
        ("", 1),
        ("Cats", 1),
        ("Men", 1),
    ]
    assert rows(table, Facet("values", 0, ("Men", "Cats"), separator="|")) == [0, 3]


def test_a_family_tree_is_shown_no_fault_that_its_file_could_not_take_the_remedy_for():
    people = "".join(
        f"0 @I{n}@ INDI\n1 NAME Ann /Roe/\n1 OCCU n/a\n1 BIRT\n2 DATE ABT 180{n}\n2 PLAC n/a\n"
        for n in range(4)
    )
    table = Table.of(read_sheet(Source("tree.ged", f"0 HEAD\n1 CHAR UTF-8\n{people}0 TRLR\n".encode())))
    assert [table.source.header[fault.column] for fault in find_faults(table)] == ["birth place"]


def test_facets_combine_and_invert(table_of):
    table = table_of(a=["x", "x", "y", " "], n=["1,200", "5", "n.d.", "900"])
    assert rows(table, Facet("duplicates", 0, (REPEATED,)), Facet("numbers", 1, span=(100, 2000))) == [0]
    assert rows(table, Facet("blanks", 0, (BLANK,), inverted=True)) == [0, 1, 2]
    assert rows(table, Facet("numbers", 1, (UNREAD,), (0, 10))) == [1, 2]
    assert rows(table, Facet("text", None, ("N.D",))) == [2]


def test_a_date_is_in_a_range_that_it_overlaps(table_of):
    table = table_of(when=["1590–1610", "before 1600", "18th century", "who knows", ""])
    assert rows(table, Facet("dates", 0, span=(1605, 1650))) == [0]
    assert rows(table, Facet("dates", 0, span=(None, 1550))) == [1]
    histogram = tally(table, Facet("dates", 0), shown(table, []))
    assert (histogram.counts.sum(), histogram.unread, histogram.blank) == (3, 1, 1)


def test_sorting_knows_numbers_dates_and_shelfmarks():
    assert in_order(["10", "", "9,5", "-1", "x", "2"]) == ["-1", "2", "9,5", "10", "x", ""]
    assert in_order(["May 1601", "", "c. 1590", "3 April 1601"], True) == [
        "May 1601",
        "3 April 1601",
        "c. 1590",
        "",
    ]
    assert in_order(["1605", "1601", "[1603?]", "1604"]) == ["1601", "[1603?]", "1604", "1605"]
    assert in_order(["3.4.1900", "25.3.1900", "1.1.1901"]) == ["25.3.1900", "3.4.1900", "1.1.1901"]
    assert in_order(["MS 10", "zoo", "ms 2", " ", "Émile"]) == ["Émile", "ms 2", "MS 10", "zoo", " "]


def test_shelfmarks_prices_and_sizes_are_not_taken_for_dates():
    columns = (
        ["Add. 1850"],
        ["1975.1.456", "17.190.2"],
        ["D1234/5"],
        ["£1200"],
        ["1200 x 1500 mm"],
        ["ca. 1930"],
    )
    assert [holds_dates(Column(cells)) for cells in columns] == [False] * 5 + [True]


def test_accession_numbers_are_no_dates_although_some_could_be():
    gifts = [f"1975.1.{item}" for item in range(1, 25)]
    lots = [f"19{50 + at}.{at % 12 + 1}.{3 * at + 1}" for at in range(24)]
    days = [f"19{50 + at}.{at % 12 + 1}.{at + 1}" for at in range(24)]
    assert [holds_dates(Column(cells)) for cells in (gifts, lots, days)] == [False, False, True]


def test_the_quick_sort_of_text_agrees_with_a_plain_one():
    draw = random.Random(1)
    values = [
        draw.choice(["", "the same long start/"]) + "".join(draw.choices("aB1", k=draw.randrange(22)))
        for _ in range(9000)
    ]
    keys = [re.sub(r"\d+", lambda n: chr(48 + min(len(n[0]), 16)) + n[0], value.lower()) for value in values]
    assert text_ranks(values).tolist() == np.searchsorted(sorted(keys), keys).tolist()


def test_each_fault_is_listed_with_its_count(table_of):
    kinds = ["Prints"] * 12 + ["prints", "PRINTS", "Prints.", "Pritns", "Prints?", "n/a", "unknown", "Books "]
    table = table_of(kind=kinds, who=["DÃ¼rer", "a\u200bb", *"abcdefghijklmnopqr"])
    faults = {fault.kind: fault for fault in find_faults(table)}
    counts = {"trim": 1, "invisible": 1, "mojibake": 1, "capitals": 2, "variants": 2, "placeholders": 2}
    assert {kind: fault.count for kind, fault in faults.items()} == counts
    sure = {each.value: each.to for fault in faults.values() for each in fault.renamings if each.sure}
    assert sure == {"prints": "Prints", "PRINTS": "Prints", "Prints.": "Prints", "n/a": ""}


def test_an_acronym_keeps_its_capitals_and_an_accent_is_only_offered(table_of):
    table = table_of(
        a=["USA"] * 3 + ["Usa", "NEW YORK", "NEW YORK", "New York", "Koln", "Koln", "Köln"],
        n=list("0123456789"),
    )
    found = {(each.value, each.to, each.sure) for fault in find_faults(table) for each in fault.renamings}
    assert found == {("Usa", "USA", True), ("NEW YORK", "New York", True), ("Koln", "Köln", False)}


def test_dates_are_offered_and_then_only_the_unread_are_listed(table_of, do):
    table = table_of(
        when=["1590", "c. 1600", "May 1601", "1590", "soon"], price=["1.0", "2.5", "3", "1.0", "4"]
    )
    assert [(f.kind, f.count) for f in find_faults(table)] == [("remove duplicates", 1), ("dates", 3)]
    table = do(do(table, "remove duplicates"), "dates", 0, circa=5, order="", corrections={})
    assert [(f.kind, f.example) for f in find_faults(table)] == [("unread dates", "soon")]
