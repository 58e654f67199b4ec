import pytest

from namefold.core.names.dittos import fill_dittos, is_ditto


@pytest.mark.parametrize("cell", ["do.", "Do", "DITTO", " ditto ", '"', "〃", '- " -', "do do", "idem", "dº"])
def test_ditto_marks_are_known(cell):
    assert is_ditto(cell)


@pytest.mark.parametrize("cell", ["", "-", "Dodo", "Do Van Minh", "Ditton", "Ida", '"Anne"'])
def test_names_are_not_ditto_marks(cell):
    assert not is_ditto(cell)


def test_a_ditto_takes_the_nearest_value_above_it():
    cells = ["do.", "Marlby", "Ditto", "", '"', "Wendle", "do"]
    assert fill_dittos(cells) == ["do.", "Marlby", "Marlby", "", "Marlby", "Wendle", "Wendle"]
