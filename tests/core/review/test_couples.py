from dataclasses import replace

from namefold.core.matching.settings import Settings
from namefold.core.mentions.guessing import guess_batch
from namefold.core.project.pipeline import derive
from namefold.core.review import commands
from namefold.core.review.couples import find_couples
from namefold.core.review.state import Inputs
from namefold.core.sheets.reading import read_sheet
from namefold.core.sheets.sheet import Source


def families(baptisms, marriages):
    """With all rows of Barnaby Tolworth taken for one man's."""
    texts = (
        f"Baptised,Child forename,Father forename,Mother forename,Surname\n{baptisms}",
        f"Marriage date,Groom forename,Groom surname,Bride forename,Bride surname\n{marriages}",
    )
    batches = tuple(guess_batch(read_sheet(Source("register.csv", text.encode()))) for text in texts)
    state = derive(Inputs(batches, Settings.for_preset("people")))
    his = {
        *state.groups.of_mention[
            state.catalogue.spelled(state.catalogue.spelling_index["Barnaby Tolworth"])
        ].tolist()
    }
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
