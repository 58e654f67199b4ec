import itertools

from namefold.core import group_names

FORENAMES = ("Edith", "Hugh", "Ralph", "Agnes", "Walter", "Cecily", "Piers", "Maud")
SURNAMES = [
    start + end
    for start, end in itertools.product(
        ("Thack", "Pel", "Gads", "Brake", "Wex", "Colt", "Munn", "Dendle", "Quarn", "Tarle", "Sarn", "Yox"),
        ("well", "lam", "olt", "hurst", "by", "combe", "ery", "ford"),
    )
]
CLEAN = [f"{FORENAMES[(at + turn) % 8]} {name}" for at, name in enumerate(SURNAMES) for turn in (0, 3, 5)]


def together(values, *pair):
    group = group_names([*pair, *values], preset="people")["group"]
    return group[0] == group[1]


def test_look_alikes_stay_apart_in_a_clean_list_and_join_where_names_vary():
    pair = "Ivor Lindqvale", "Ivor Bertram Lindqvale"
    assert not together(CLEAN, *pair)
    assert together([*CLEAN, *(name + name[-1] for name in CLEAN)], *pair)


def test_a_slip_for_a_very_common_name_is_joined_even_in_a_clean_list():
    assert together([*CLEAN, *["Ivor Lindqvale"] * 200], "Ivor Lindqvale", "Ivor Lindqvael")
