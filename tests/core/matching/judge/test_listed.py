import pytest

from namefold.core.authority.entries import guess_authority

BILLS = [("John Bill", year) for year in (1604, 1610, 1620, 1660, 1665, 1680)]


@pytest.fixture
def ids(grouped, batch_of):
    """Each row's authority id, or "-", for a catalogue and a list."""

    def match(rows, entries, header="name year", columns="id name"):
        authority = guess_authority(batch_of(entries, tuple(columns.split())).sheet)
        groups = grouped(rows, header, "early-modern", authority).groups
        matches = (groups.matches.get(group) for group in groups.of_mention.tolist())
        return "".join(match.entry.id if match and match.entry else "-" for match in matches)

    return match


def test_an_entry_takes_no_rows_from_after_its_death(ids):
    rows = [("Iohn Wight", 1572), ("John Wight", 1584), ("John Wight", 1650)]
    rows += [(name, year) for name in ("John Wright", "John White") for year in range(1605, 1660, 5)]
    assert ids(rows, [("w", "Wight, John, -1589")]) == "ww" + "-" * 23


@pytest.mark.parametrize(
    ("columns", "father", "son"),
    [
        ("id name", ["Bill, John, 1576-1630"], ["Bill, John, 1620-1680"]),
        ("id name", ["Bill, John, d. 1630"], ["Bill, John, d. 1680"]),
        ("id name", ["Bill, John, fl. 1604-1630"], ["Bill, John, active 1660-1680"]),
        ("id name born died", ["Bill, John", 1576, "3 May 1630"], ["Bill, John", 1620, ""]),
        ("id name dates", ["Bill, John", "1576?–1630"], ["Bill, John", "b. 1620"]),
        ("id name floruit", ["Bill, John", "1604-1630"], ["Bill, John", "1660"]),
    ],
)
def test_a_list_with_a_father_and_a_son_proposes_the_split(ids, columns, father, son):
    assert ids(BILLS, [("f", *father), ("s", *son)], columns=columns) == "fffsss"


def test_a_row_that_fits_both_is_left_to_the_user(ids):
    entries = [("f", "Bill, John, 1576-1630"), ("s", "Bill, John, 1620-1680")]
    assert ids([*BILLS, ("John Bill", "")], entries) == "fffsss-"


def test_an_undated_row_follows_its_group(ids):
    entries = [("f", "Bill, John, 1576-1630"), ("s", "Bill, John, 1620-1680")]
    assert ids([*BILLS[:3], ("John Bill", "")], entries) == "ffff"


def test_the_lists_other_columns_choose_between_namesakes(ids):
    rows = [("John Bill", "York"), ("John Bill", "York"), ("Ann Dove", "Ely")]
    entries = [("a", "Bill, John", "London"), ("b", "Bill, John", "York")]
    assert ids(rows, entries, "name town", "id name Town") == "bb-"


def test_an_entry_does_not_join_those_whom_the_evidence_parted(ids):
    rows = [("John Bill", 1576), ("John Bill", 1576), ("John Bill", 1620), ("Ann Dove", 1600)]
    assert ids(rows, [("f", "Bill, John, 1576-1630")], "name born") == "ff--"


def test_authors_are_matched_in_reprints_long_after_their_deaths(ids):
    names = ("Silas Dunnock", "Agnes Penhallow", "Barnaby Colthurst", "William Gadsolt")
    entries = [(str(n), f"{name}, 1560-1620") for n, name in enumerate(names)]
    assert ids([(name, 1890) for name in names], entries) == "0123"


def test_a_list_that_has_nobody_matches_nobody(ids):
    assert ids(BILLS, [("x", "Zozzle, Agnes")]) == "-" * 6
