import numpy as np
import pytest

from namefold.core.base.progress import silent
from namefold.core.matching.candidates.listed import ListIndex

CROWD = [
    f"John {start}{end}" for start in ("Ash", "Brad", "Carl", "Dun", "El") for end in ("by", "ford", "ton")
]


@pytest.mark.parametrize(
    ("asked", "listed"),
    [
        ("Iohn VVolfe", "Wolfe, John, 1548-1601"),
        ("J. Marchbank", "John Marchbank"),
        ("Mueller, Jörg", "Jorg Müller"),
        ("Londno", "London"),
        ("Иван Петров", "Петров, Иван"),
        ("王", "王"),
    ],
)
def test_a_name_finds_its_entry_first(asked, listed):
    index = ListIndex.of([(CROWD, np.zeros(len(CROWD), int)), ([listed], np.array([7]))])
    text, names = index.shortlist(["?", asked], silent)
    assert (text[0], *index.owners(names[:1])[1]) == (1, 7)
