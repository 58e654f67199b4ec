import re
from importlib.resources import files

import pandas as pd
import pytest

import namefold.core
from namefold.core import NamefoldError, find_themes, group_names


def test_the_public_names_are_these_and_all_importable():
    assert namefold.core.__all__ == [
        "NamefoldError",
        "find_themes",
        "group_names",
        "load_costs",
        "name_graph",
    ]
    assert all(callable(getattr(namefold.core, name)) for name in namefold.core.__all__)


def test_group_names_keeps_a_series_index_and_leaves_blanks_missing():
    names = pd.Series(["Iohn VVolfe", None, "John Wolfe", " ", "NA"], index=list("vwxyz"))
    found = group_names(names, [1590.0, None, "[1591?]", "", ""], preset="early-modern")
    assert found.index.tolist() == list("vwxyz")
    assert found["standard"].dropna().to_dict() == {"v": "John Wolfe", "x": "John Wolfe", "z": "NA"}
    assert found["group"].dropna().tolist() == [1, 1, 2]


def test_no_names_make_no_groups():
    assert group_names([]).shape == (0, 3)
    assert group_names([""])["group"].isna().tolist() == [True]


def test_lists_of_unlike_length_are_refused():
    with pytest.raises(NamefoldError, match="2 values but 1 years"):
        group_names(["a", "b"], [1590])
    with pytest.raises(NamefoldError, match="same length"):
        find_themes([1, 2], [1])


def test_find_themes_takes_numbers():
    themes = find_themes([1.0, 1.1, 1.2, 1.3, 50, 50.1, 50.2, 50.3, None], k=2)
    assert themes == [themes[0]] * 4 + [themes[4]] * 4 + [""]
    assert themes[0] != themes[4]


def test_the_manuals_examples_run():
    page = (files("namefold.docs") / "python.md").read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert len(examples) == 2
    for example in examples:
        exec(example, {})
