from dataclasses import replace

from namefold.core.matching.settings import Settings
from namefold.core.mentions.guessing import guess_batch
from namefold.core.project.pipeline import derive
from namefold.core.review import commands
from namefold.core.review.couples import find_couples
from namefold.core.review.state import Inputs
from namefold.core.sheets.reading import read_sheet
from namefold.core.sheets.sheet import Source


def grouped(*texts):
    batches = tuple(guess_batch(read_sheet(Source("register.csv", text.encode()))) for text in texts)
    return derive(Inputs(batches, Settings.for_preset("people")))


def groups_of(state, name):
    return state.groups.of_mention[state.catalogue.spelled(state.catalogue.spelling_index[name])].tolist()


def families(baptisms, marriages):
    """With all rows of Barnaby Tolworth taken for one man's."""
    texts = (
        f"Baptised,Child forename,Father forename,Mother forename,Surname\n{baptisms}",
        f"Marriage date,Groom forename,Groom surname,Bride forename,Bride surname\n{marriages}",
    )
    state = grouped(*texts)
    his = {*groups_of(state, "Barnaby Tolworth")}
    if len(his) > 1:
        history = state.inputs.history.then(commands.merge(state, sorted(his)))
        state = derive(replace(state.inputs, history=history), state)
    return [
        (
            each.wife.name,
            each.marriage and each.marriage.year,
            [child.name.split()[0] for child in each.children],
        )
        for each in find_couples(state)
    ]


def test_a_widower_has_a_family_with_each_wife():
    found = families(
        "1861,Ellen,Barnaby,Betsy,Tolworth\n1872,Mark,Barnaby,Jane,Tolworth\n",
        "1860,Barnaby,Tolworth,Elizabeth,Fenwick\n1870,Barnaby,Tolworth,Mary Jane,Orr\n",
    )
    assert found == [("Elizabeth Fenwick", 1860, ["Ellen"]), ("Mary Jane Orr", 1870, ["Mark"])]


def test_a_bride_is_not_the_mother_of_children_long_before_or_under_another_forename():
    found = families(
        "1851,Ellen,Barnaby,Sarah,Tolworth\n1872,Mark,Barnaby,Jane,Tolworth\n",
        "1860,Barnaby,Tolworth,Sarah,Fenwick\n",
    )
    assert found == [
        ("Sarah Tolworth", None, ["Ellen"]),
        ("Sarah Fenwick", 1860, []),
        ("Jane Tolworth", None, ["Mark"]),
    ]


def test_a_man_does_not_have_two_wives_of_one_forename_at_once():
    rows = "".join(f"{each},Barnaby,Sarah,Tolworth\n" for each in ("1861,Ellen", "1863,Mark", "1865,Ruth"))
    state = grouped(f"Baptised,Child forename,Father forename,Mother forename,Surname\n{rows}")
    second = state.catalogue.spelled(state.catalogue.spelling_index["Sarah Tolworth"])[1:2]
    history = state.inputs.history.then(
        commands.take_out(state, int(state.groups.of_mention[second[0]]), second)
    )
    state = derive(replace(state.inputs, history=history), state)
    assert len({*groups_of(state, "Sarah Tolworth")}) == 2
    assert [len(each.children) for each in find_couples(state)] == [3]


def test_nobody_is_born_twice_or_a_father_as_a_boy_or_after_his_burial():
    state = grouped(
        "Baptised,Child forename,Father forename,Mother forename,Surname\n"
        "1861-05-03,Zebedee,Barnaby,Sarah,Tolworth\n1862-06-04,Zebedee,Barnaby,Sarah,Tolworth\n"
        "1866-01-09,Ruth,Zebedee,Agnes,Tolworth\n1866-02-09,Mark,Lancelot,Jane,Pellam\n",
        "Burial date,Forename,Surname,Father forename\n1858-01-05,Lancelot,Pellam,\n1863,Tom,Fry,Amos\n",
    )
    assert len({*groups_of(state, "Zebedee Tolworth")}) == 3
    assert len({*groups_of(state, "Lancelot Pellam")}) == 2
    assert len({*groups_of(state, "Barnaby Tolworth")}) == 1
