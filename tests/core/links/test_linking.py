import csv
import io
import random

import pytest

from namefold.core.cli import main
from namefold.core.matching.settings import Settings
from namefold.core.mentions.guessing import guess_another_field
from namefold.core.mentions.pair_guessing import guess_pairing
from namefold.core.project import arranging
from namefold.core.project.merging import plan_merge
from namefold.core.project.pipeline import derive
from namefold.core.project.project import Project
from namefold.core.project.updating import plan_update
from namefold.core.review.links import deciding
from namefold.core.review.state import Inputs
from namefold.core.sheets.reading import read_sheet
from namefold.core.sheets.sheet import Source

EARLIER = """name,born,parish
John Marchbank,1820,Leeds
Agnes Penhallow,1831,Truro
Barnaby Colthurst,1815,York
Edward Sallowby,1840,Hull
"""
LATER = """name,born,parish
Agnes Penhalow,1831,Truro
John Marchbank,1820,Leeds
John Marchbank,1822,Leeds
Barnaby Colthurst,1845,York
Edmund Gadsolt,1840,Hull
"""


def sheet(text, name="file.csv"):
    return read_sheet(Source(name, text.encode()))


def inputs(first, second):
    return Inputs(
        guess_pairing((sheet(first, "a.csv"), sheet(second, "b.csv"))).batches(),
        Settings.for_preset("people"),
    )


def partners(state):
    return state.row_links.row_partners()[0].tolist()


@pytest.fixture
def link(tmp_path, capsys):
    def run(first, second, *options, status=0):
        paths = [tmp_path / name for name in ("a.csv", "b.csv", "out.csv")]
        for path, text in zip(paths, (first, second), strict=False):
            path.write_text(text)
        assert main(["link", *map(str, paths[:2]), "-o", str(paths[2]), *options]) == status
        run.said = "".join(capsys.readouterr())
        return [] if status else list(csv.DictReader(io.StringIO(paths[2].read_text("utf-8-sig"))))

    return run


def numbers(rows):
    return [row["linked row"] for row in rows]


def test_the_first_file_gains_the_linked_row_and_a_son_is_not_his_father(link, tmp_path):
    rows = link(EARLIER, LATER, "--column", "name", "--unlinked", str(tmp_path / "rest.csv"))
    assert numbers(rows) == ["3", "2", "", ""]
    assert rows[1]["name (linked)"] == "Agnes Penhalow" and float(rows[1]["link chance"]) > 0.9
    assert float(rows[0]["link chance"]) < float(rows[1]["link chance"])
    assert [line.split(",")[0] for line in (tmp_path / "rest.csv").read_text().splitlines()[1:]] == [
        "4",
        "5",
        "6",
    ]


def test_two_rows_that_want_one_get_it_only_if_links_are_many_to_one(link):
    twice = EARLIER + "Agnes Penhallow,1831,Truro\n"
    assert numbers(link(twice, LATER, "--column", "name"))[1::3] == ["", ""]
    assert numbers(link(twice, LATER, "--column", "name", "--many-to-one"))[1::3] == ["2", "2"]


def test_a_brother_is_not_linked_for_want_of_anyone_else(link):
    second = LATER + "Elijah Sallowby,1843,Hull\nRobert Sallowby,1840,Hull\n"
    assert numbers(link(EARLIER, second, "--column", "name"))[3] == ""


@pytest.mark.parametrize(
    ("one", "twin"),
    [
        ("John", "James"),
        ("Paul", "Paula"),
        ("Edward", "Edmund"),
        ("Mary Ann", "Sarah Ann"),
        ("John", "Zebedee"),
    ],
)
@pytest.mark.parametrize("many_to_one", [(), ("--many-to-one",)])
def test_a_twin_who_is_gone_is_not_linked_to_the_other(link, one, twin, many_to_one):
    def census(*forenames):
        rows = [f"{forename} Quarrington,1841-03-04,Ely,1" for forename in (*forenames, "Robert")]
        return "\n".join(["name,born,parish,household", *rows, "Agnes Penhallow,1831-07-09,Truro,2"])

    options = "--guess", "--strictness", "1", *many_to_one
    assert numbers(link(census(one, twin), census(twin), *options)) == ["", "2", "3", "4"]
    assert numbers(link(census(one), census(twin), *options)) == ["", "3", "4"]


@pytest.mark.parametrize(
    ("one", "other"), [("Bernard", "Barney"), ("Jesse", "Jessie"), ("Thomas Henry", "Henry")]
)
def test_a_pet_name_or_a_middle_name_in_use_is_linked(link, one, other):
    first, second = (
        f"{text}{name} Quarrington,1841,Ely\n" for text, name in ((EARLIER, one), (LATER, other))
    )
    assert numbers(link(first, second, "--column", "name"))[4] == "7"


def test_a_namesake_is_not_linked_where_hardly_anyone_else_is():
    rng = random.Random(0)
    people = [
        f"{rng.choice(['John', 'Mary', 'Agnes'])} {''.join(rng.choices('aeiolmnrstbd', k=9))},{born}"
        for born in [*range(1800, 1860)] * 10
    ]

    def chance(in_both):
        first = ["name,born", "John Smith,1820", *people[:300]]
        second = ["name,born", "John Smith,1826", *people[300 - in_both : 600 - in_both]]
        return derive(inputs("\n".join(first), "\n".join(second))).row_links.chance[0]

    assert chance(0) < 0.45 < chance(250)


def test_a_neighbour_of_another_surname_is_not_linked(link):
    assert numbers(link(EARLIER, LATER.replace("Edmund", "Edward"), "--column", "name"))[3] == ""


def test_an_age_is_paired_with_a_birth_in_the_year_that_fits(link):
    ages = "Forename,Surname,Age\nJohn,Marchbank,31\nJohn,Marchbank,59\nAgnes,Penhallow,20\n"
    ages += "Barnaby,Colthurst,36\nEdward,Sallowby,11\n"
    assert numbers(link(EARLIER, ages, "--guess")) == ["2", "4", "5", "6"]
    assert "The ages in b.csv are those of 1851." in link.said
    assert numbers(link(EARLIER, ages, "--guess", "--second-year", "1879"))[0] == "3"
    link(EARLIER, "name,age\nJohn Marchbank,31\n", "--column", "name", "--pair", "born=age", status=2)
    assert "--second-year" in link.said


def test_a_bride_is_paired_with_a_mother(link):
    baptisms = "Baptism date,Child forename,Father forename,Father surname,Mother forename\n"
    baptisms += (
        "1852,Ann,John,Marchbank,Sarah\n1854,Tom,John,Marchbank,Sarah\n1853,Eli,John,Marchbank,Judith\n"
    )
    marriages = "Marriage date,Groom forename,Groom surname,Bride forename,Bride surname\n"
    marriages += "1850,John,Marchbank,Judith,Gadsolt\n1851,John,Marchbank,Sarah,Colthurst\n"
    assert numbers(link(baptisms, marriages, "--guess", "--many-to-one")) == ["3", "3", "2"]
    assert "Mother forename with Bride forename" in link.said


def test_row_numbers_under_one_header_are_no_evidence():
    def numbered(text):
        return "".join(f"{at or 'person id'},{line}\n" for at, line in enumerate(text.splitlines()))

    assert partners(derive(inputs(numbered(EARLIER), numbered(LATER)))) == [1, 0, -1, -1]


def test_linked_housemates_tell_namesakes_apart():
    first = "name,born,household\nMary Smith,1850,1\nZebedee Quarrington,1820,1\nAnn Gadsolt,1830,2\n"
    second = "name,born,household\nMary Smith,1850,1\nJohn Marchbank,1840,1\n"
    second += "Mary Smith,1850,2\nZebedee Quarrington,1821,2\n"
    assert partners(derive(inputs(first, second))) == [2, 3, -1]
    assert partners(derive(inputs(*(text.replace("household", "x") for text in (first, second)))))[0] != 2


def test_things_are_linked_too(link):
    first, second = (
        "firm\nGadsolt & Co.\nPenhallow Ironworks Ltd\n",
        "firm\nMarchbank Mills\nGadsolt and Company\n",
    )
    assert numbers(link(first, second, "--column", "firm", "--preset", "organisations")) == ["3", ""]


@pytest.mark.parametrize("second", ["name,born\n?,1820\n", "name,born\nJ. M.,\n", "name\nZed\n"])
def test_a_file_with_nothing_to_link_gives_no_links(link, second):
    assert numbers(link(EARLIER, second, "--column", "name")) == [""] * 4


def test_neither_file_is_overwritten(link, tmp_path):
    link(EARLIER, LATER, "--column", "name", "-o", str(tmp_path / "b.csv"), status=2)
    assert (tmp_path / "b.csv").read_text() == LATER


def test_large_files_give_the_same_links_in_any_order():
    rng = random.Random(0)
    forenames = ["John", "Mary", "Agnes", "Thomas", "Edward"]
    people = [
        (rng.choice(forenames), "".join(rng.choices("aeiolmnrstbd", k=7)).title(), rng.randrange(1800, 1860))
        for _ in range(400)
    ]  # fmt: skip
    first = [f"{given} {surname},{born}" for given, surname, born in people[:300]]
    second = [
        f"{given} {surname[:-1] if born % 3 else surname},{born + born % 2}"
        for given, surname, born in people[100:]
    ]

    def links():
        found = derive(inputs(*("\n".join(["name,born", *rows]) for rows in (first, second)))).row_links
        return {
            first[a]: (second[b], round(float(chance), 4))
            for a, (b, chance) in enumerate(zip(*found.row_partners(), strict=True))
            if b >= 0
        }

    found, truth = links(), dict(zip(first[100:], second, strict=False))
    assert sum(truth.get(row) == other for row, (other, _) in found.items()) >= max(190, len(found) - 3)
    rng.shuffle(first)
    rng.shuffle(second)
    assert links() == found


@pytest.fixture
def project(tmp_path):
    project = Project.create(tmp_path / "p.namefold", inputs(EARLIER + "John Marchbank,1823,Leeds\n", LATER))
    yield project
    project.close()


def test_a_decision_passes_the_chance_to_the_rivals(project):
    assert partners(project.state) == [1, 0, -1, -1, 2]
    project.commit(deciding.link(project.state, project.state.row_links, 0, 7))
    assert partners(project.state) == [2, 0, -1, -1, 1]
    project.commit(deciding.link(project.state, project.state.row_links, 4, 7))
    assert partners(project.state) == [1, 0, -1, -1, 2]
    project.commit(deciding.leave_unlinked(project.state, project.state.row_links, 0))
    project.commit(deciding.turn_down(project.state, 1, 5))
    assert partners(project.state) == [-1, -1, -1, -1, 2]
    assert sorted(project.state.groups.size)[-2:] == [1, 2]


def test_a_link_outlives_reopening_new_pairs_and_a_sorted_file(project):
    project.commit(deciding.link(project.state, project.state.row_links, 2, 8))
    project.close()
    again = Project.open(project.path)
    assert partners(again.state) == [1, 0, 3, -1, 2]
    pairing = guess_pairing(tuple(batch.sheet for batch in again.state.catalogue.batches))
    again.commit(arranging.change_pairing(again.state, type(pairing)(pairing.files, pairing.pairs[:1], True)))
    header, *rows = LATER.splitlines()
    again.commit(plan_update(again.workspace, 1, sheet("\n".join([header, *rows[::-1]]), "b.csv")).decision)
    assert partners(again.state) == [3, 4, 1, -1, 2]
    again.close()


def test_another_field_of_linked_files_is_an_ordinary_one(tmp_path):
    twice = sheet(EARLIER)
    linked = Inputs(guess_pairing((twice, twice)).batches(), Settings.for_preset("people"))
    project = Project.create(tmp_path / "p.namefold", linked)
    batch = guess_another_field(project.state.catalogue.batches[1], [0])
    fields = project.commit(arranging.add_field(project.workspace, batch, "places")).fields
    project.close()
    assert [state.row_links is None for state in fields.values()] == [False, True]


def test_a_colleagues_links_are_brought_in_and_a_contrary_one_is_a_conflict(project, tmp_path):
    project.save_copy(path := tmp_path / "theirs.namefold")
    theirs = Project.open(path)
    theirs.commit(deciding.link(theirs.state, theirs.state.row_links, 2, 8))
    theirs.commit(deciding.turn_down(theirs.state, 1, 5))
    theirs.commit(deciding.link(theirs.state, theirs.state.row_links, 3, 9))
    theirs.close()
    project.commit(deciding.link(project.state, project.state.row_links, 0, 7))
    project.commit(deciding.turn_down(project.state, 3, 9))
    offer = plan_merge(project.workspace, path)
    assert (offer.count, len(offer.conflicts)) == (3, 1)
    project.commit(offer.decision([True]))
    assert partners(project.state) == [2, -1, 3, 4, 1]
    assert project.state.row_links.confirmed.tolist() == [True, False, True, True, False]


@pytest.mark.parametrize("take_theirs", [False, True])
@pytest.mark.parametrize(("mention", "other"), [(0, 6), (4, 7)])
def test_two_links_of_one_row_are_a_conflict_between_colleagues(
    project, tmp_path, mention, other, take_theirs
):
    project.save_copy(path := tmp_path / "theirs.namefold")
    theirs = Project.open(path)
    theirs.commit(deciding.link(theirs.state, theirs.state.row_links, mention, other))
    theirs.close()
    project.commit(deciding.link(project.state, project.state.row_links, 0, 7))
    offer = plan_merge(project.workspace, path)
    assert len(offer.conflicts) == 1
    project.commit(offer.decision([take_theirs]))
    assert partners(project.state) == ([1, 0, -1, -1, 2] if take_theirs else [2, 0, -1, -1, 1])
    assert project.state.row_links.confirmed.sum() == 1
