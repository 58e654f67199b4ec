import numpy as np

from namefold.core.mentions.batch import Batch
from namefold.core.mentions.catalogue import Catalogue
from namefold.core.review.decisions import Clause, Decision, Kind
from namefold.core.review.examples import different_spellings, same_spellings
from namefold.core.review.rulings import Rulings
from namefold.core.sheets.reading import read_sheet
from namefold.core.sheets.sheet import ReadOptions, Source

NAMES = ["Ashby", "Ashbie", "Asby", "Asbye", "Ashby"]


def rulings_of(*clauses):
    """Each clause is a kind, then the rows of each part."""
    sheet = read_sheet(Source("names.csv", "\n".join(NAMES).encode()), ReadOptions(header_row=0))
    catalogue = Catalogue.of((Batch(sheet, (0,)),))
    made = (Clause(kind, tuple(catalogue.members(np.array(p)) for p in parts)) for kind, *parts in clauses)
    return Rulings(catalogue).after(tuple(Decision("accept", clauses=(clause,)) for clause in made))


def test_a_spelling_taken_out_is_an_example_against_its_nearest():
    rulings = rulings_of((Kind.SAME, [0, 1, 2, 4]), (Kind.DIFFERENT, [0, 1, 4], [2]))
    assert same_spellings(rulings) == [["Ashbie", "Ashby"]]
    assert different_spellings(rulings) == [("Asby", "Ashby")]


def test_a_rejection_that_was_overruled_is_no_example():
    assert different_spellings(rulings_of((Kind.DIFFERENT, [2], [3]), (Kind.SAME, [2, 3]))) == []


def test_namesakes_say_nothing_about_letters():
    assert different_spellings(rulings_of((Kind.DIFFERENT, [0, 2, 3], [1, 4]))) == []
