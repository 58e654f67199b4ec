import re
from importlib.resources import files

import pandas as pd
import pytest

import namefold.core
from namefold.core import NamefoldError, find_themes, group_names, load_costs, name_graph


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


@pytest.mark.parametrize("function", [group_names, name_graph, find_themes])
@pytest.mark.parametrize("values", ["John Wolfe", 12, None])
def test_a_single_value_is_refused(function, values):
    with pytest.raises(NamefoldError, match="list or a Series"):
        function(values)


def test_a_table_of_one_column_is_that_column_and_one_of_several_is_refused():
    table = pd.DataFrame({"printer": ["John Wolfe", "Iohn Wolfe", "John Wolfe"]}, index=[7, 8, 9])
    assert group_names(table).equals(group_names(table["printer"]))
    assert set(name_graph(table)) == set(table["printer"])
    with pytest.raises(NamefoldError, match="2 columns"):
        group_names(table.assign(year=1590))


@pytest.mark.parametrize("function", [group_names, find_themes])
@pytest.mark.parametrize("cell", [["John Wolfe", "Ann Oake"], [], {"a": 1}])
def test_a_cell_that_holds_several_things_is_refused(function, cell):
    with pytest.raises(NamefoldError, match="Position 1"):
        function(["John Wolfe", cell])


def test_costs_may_be_a_path_and_the_strictness_auto(fixtures):
    names, path = ["John Wolfe", "Iohn VVolfe", "Ann Oake"], fixtures / "formats" / "letter-swaps-1.csv"
    assert group_names(names, costs=str(path), strictness="auto").equals(
        group_names(names, costs=load_costs(path))
    )
    assert list(name_graph(names, costs=path, strictness="auto").edges) == [("Iohn VVolfe", "John Wolfe")]


@pytest.mark.parametrize(
    "option",
    [
        {"costs": "none.csv"},
        {"costs": 3},
        {"strictness": "high"},
        {"strictness": float("nan")},
        {"preset": 1},
    ],
)
def test_an_unusable_option_is_refused(option):
    for function in (group_names, name_graph):
        with pytest.raises(NamefoldError):
            function(["John Wolfe"], **option)


def test_the_number_of_themes_is_whole():
    with pytest.raises(NamefoldError, match="whole number"):
        find_themes([1, 2, 3], k=2.5)
    assert len(set(find_themes(pd.DataFrame({"a": [1, 2, 50, 51], "b": [1, 1, 9, 9]}), k=2.0))) == 2


def test_evidence_of_another_length_is_refused():
    with pytest.raises(NamefoldError, match="2 values but 1 rows of evidence"):
        group_names(["a", "b"], evidence=pd.DataFrame({"born": [1744]}))


def test_evidence_parts_namesakes_and_goes_by_position():
    names = pd.Series(["Ralph Oake"] * 4, index=[7, 5, 3, 1])
    born = pd.DataFrame({"year of birth": [1744, 1744, 1914, 1914]}, index=[1, 7, 5, 3])
    assert group_names(names)["group"].nunique() == 1
    found = group_names(names, evidence=born)
    assert found["group"].factorize()[0].tolist() == [0, 0, 1, 1]
    assert found["standard"].nunique() == 2
