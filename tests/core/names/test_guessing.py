import numpy as np
import pytest

from namefold.core.names.guessing import guess_preset


@pytest.mark.parametrize(
    ("header", "values", "years", "preset"),
    [
        ("", ["Iohn Oake", "Tho: VVilde", "Ann Marsh"], None, "early-modern"),
        ("", ["John Oake", "Ann Marsh"], [1610, 1650], "early-modern"),
        ("", ["John Oake", "Marsh, Ann"], [1910, 1950], "people"),
        ("", ["Harbin Ltd", "Oake GmbH", "University of Winterby"], None, "organisations"),
        ("", ["Winterby", "Oakham", "Marsham"], None, "places"),
        ("", ["12 High Street", "4 Mill Lane"], None, "text"),
        ("", ["hodgteinson", "bucklar", "mcdomall", "hoghstetler", "troth"], None, "people"),
        (
            "",
            ["Dept. of Physics, University of Winterby, 12 Mill Lane, Wendle, Kent 4021"],
            None,
            "organisations",
        ),
        ("", ["Khātūnī, ʻAlī ibn Yūsuf, 1246-1314", "علي بن يوسف الخاتوني"], None, "people"),
        ("", ["Worsley Falls, Mass.", "Laverdon, Hants"], None, "places"),
        ("", ["Ledger box 12", "MS 1.12", "minutes of the vestry"], None, "text"),
        ("", [" ", "?"], None, "people"),
        ("SupplierName", ["Harbin", "Oake"], None, "organisations"),
    ],
)
def test_the_preset_is_guessed_from_the_column(header, values, years, preset):
    assert guess_preset(header, values, years and np.array(years)) == preset
