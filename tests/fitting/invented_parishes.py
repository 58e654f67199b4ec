"""Invented parishes: families marry, christen and bury, and the registers are read with every guess accepted.

A few clans bear most of the surnames and children are named for their kin, so namesakes abound.
"""

import random
from dataclasses import dataclass, field
from itertools import count

from invented_tables import Pool
from labelled_sets import shared_rows
from labelled_tables import Table

from namefold.core.mentions.catalogue import Catalogue
from namefold.core.mentions.guessing import guess_batch
from namefold.core.names.forenames import load_forenames
from namefold.core.sheets.sheet import ReadOptions, Sheet, Source

HEADERS = {
    "baptisms": "Baptism date,Child forename,Father forename,Father surname,Mother forename,Mother surname,"
    "Abode,Father occupation",
    "marriages": "Marriage date,Groom forename,Groom surname,Groom age,Groom parish,Groom occupation,"
    "Bride forename,Bride surname,Bride age,Groom father forename,Groom father occupation,"
    "Bride father forename,Bride father occupation,Witness forename,Witness surname",
    "burials": "Burial date,Forename,Surname,Age,Abode,Father forename",
}


@dataclass(eq=False)
class Parishioner:
    number: int
    sex: str
    forenames: list
    surname: list
    born: int
    dies: int
    father: "Parishioner | None"
    trade: str
    abode: str
    spouse: "Parishioner | None" = None
    last_child: int = 0
    children: list = field(default_factory=list)


def invented_parishes(shared, how_many):
    surnames, forenames = {}, {}
    for row in shared_rows(shared, "ancestry_surnames"):
        if row["label"]:
            surnames.setdefault(row["label"], [row["label"]]).append(row["value"])
    for word, one in sorted(load_forenames("people", ("english",)).items()):
        if len(one.names) == 1 and one.sex and not one.latin and word.isalpha() and len(word) > 2:
            forenames.setdefault(("mf"[one.sex - 1], min(one.names)), [min(one.names)]).append(word)
    return [
        Parish(seed, list(surnames.values()), forenames).table(f"parish {seed}") for seed in range(how_many)
    ]


class Parish:
    def __init__(self, seed, surnames, forenames):
        self.chance = chance = random.Random(f"parish {seed}")
        self.size = chance.choice([60, 150, 300, 500])
        self.surname = Pool(
            chance,
            chance.sample(surnames, int(self.size * chance.uniform(0.3, 1.5))),
            chance.uniform(0.7, 1.1),
        )
        self.forename = {
            sex: Pool(
                chance,
                chance.sample([v for (s, _), v in forenames.items() if s == sex], 60),
                chance.uniform(1, 1.5),
            )
            for sex in "mf"
        }
        self.trade, self.abode = (
            Pool(chance, [each[0].title() for each in chance.sample(surnames, size)], chance.uniform(1, 2.5))
            for size in (40, 15)
        )
        self.noise, self.middles = chance.choice([0.01, 0.04, 0.12]), chance.choice([0, 0.1, 0.4])
        self.leaving, self.maiden_names = chance.uniform(0.01, 0.04), chance.random() < 0.25
        self.numbers = count(1)
        self.rows = {name: [] for name in HEADERS}
        self.living = [self.person(1700 - chance.randrange(40)) for _ in range(self.size)]
        self.first_recorded = 1740
        for self.year in range(1700, 1740 + chance.randint(25, 70)):
            self.live_a_year()

    def happens(self, share):
        return self.chance.random() < share

    def person(self, born, father=None, sex=None):
        chance, sex = self.chance, sex or self.chance.choice("mf")
        forenames = [self.forename[sex]() for _ in range(1 + self.happens(self.middles))]
        if father and self.happens(0.15):
            forenames = (father if sex == "m" else father.spouse).forenames
        taken = [child.forenames[0] for child in father.children if child.dies > born] if father else []
        if forenames[0] in taken:
            forenames = [self.forename[sex]()]
        dies = born + (chance.randrange(5) if father and self.happens(0.2) else chance.randint(22, 88))
        trade = father.trade if father and self.happens(0.6) else self.trade()
        surname, abode = (father.surname, father.abode) if father else (self.surname(), self.abode())
        return Parishioner(next(self.numbers), sex, forenames, surname, born, dies, father, trade, abode)

    def live_a_year(self):
        year, staying = self.year, []
        for one in self.living:
            if one.dies <= year:
                self.bury(one)
            elif not (18 < year - one.born < 45 and one.sex == "m" and self.happens(self.leaving)):
                staying.append(one)
        present = set(staying)
        self.living = [
            one for one in staying if not one.spouse or one.spouse in present or one.spouse.dies <= year
        ]
        single = [
            one
            for one in self.living
            if 18 < year - one.born < 48 and (not one.spouse or one.spouse.dies <= year)
        ]
        brides = [one for one in single if one.sex == "f" and not one.spouse]
        grooms = [one for one in single if one.sex == "m" and self.happens(0.15)]
        newcomers = [
            self.person(year - self.chance.randint(20, 30), sex="m")
            for _ in range(self.size // 60 + 1)
            if len(self.living) < self.size * self.chance.uniform(0.7, 1.5)
        ]
        self.living += newcomers
        for groom in grooms + newcomers:
            if local := brides and self.happens(0.7):
                bride = brides.pop(self.chance.randrange(len(brides)))
            else:
                self.living.append(bride := self.person(year - self.chance.randint(18, 28), sex="f"))
            if local:
                self.marry(groom, bride)
            groom.spouse, bride.spouse, groom.last_child = bride, groom, year - 2
        for father in [
            one for one in self.living if one.sex == "m" and one.spouse and one.spouse.dies > year
        ]:
            father.trade = self.trade() if self.happens(0.04) else father.trade
            father.abode = self.abode() if self.happens(0.06) else father.abode
            if year - father.spouse.born < 44 and year - father.last_child > 1 and self.happens(0.5):
                self.christen(father)

    def spelled(self, variants):
        return (self.chance.choice(variants) if self.happens(self.noise) else variants[0]).title()

    def given(self, one):
        return " ".join(map(self.spelled, one.forenames[: 1 if self.happens(0.15) else 2]))

    def record(self, register, cells, people):
        """`people` has those whom the row names, in the order of their roles."""
        if self.year >= self.first_recorded:
            day = f"{self.year}-{self.chance.randint(1, 12):02}-{self.chance.randint(1, 28):02}"
            self.rows[register].append(([day, *map(str, cells)], people))

    def label(self, one):
        """A wife under her husband's surname is another group, as no rule of spelling could join the two."""
        renamed = one.sex == "f" and one.spouse and not self.maiden_names
        return f"{one.number} {one.spouse.number if renamed else ''}"

    def age(self, one):
        return (
            max(self.year - one.born + self.chance.choice([-2, -1, 0, 0, 0, 1]), 1)
            if self.happens(0.6)
            else ""
        )

    def christen(self, father):
        child, mother = self.person(self.year, father), father.spouse
        father.last_child = self.year
        father.children.append(child)
        if len(self.living) < 2 * self.size or self.happens(0.3):
            self.living.append(child)
        cells = self.given(child), self.given(father), self.spelled(father.surname), self.given(mother)
        maiden = self.spelled(mother.surname) if self.maiden_names else ""
        if self.happens(0.85):
            self.record(
                "baptisms",
                [*cells, maiden, father.abode, father.trade],
                [*map(self.label, (child, father, mother))],
            )

    def marry(self, groom, bride):
        cells = [self.given(groom), self.spelled(groom.surname), self.age(groom), groom.abode, groom.trade]
        cells += [self.given(bride), self.spelled(bride.surname), self.age(bride)]
        for one in (groom, bride):
            if not one.father:
                one.father = self.person(one.born - 30, sex="m")
            cells += [self.given(one.father), one.father.trade]
        adults = [
            one for one in self.living if self.year - one.born > 17 and one.sex == "m" and one is not groom
        ]
        kin = [
            one
            for one in adults
            if one.surname in (groom.surname, bride.surname) and one not in (groom.father, bride.father)
        ]
        witness = self.chance.choice(self.chance.choice([kin, adults[:1], adults]) or [groom.father])
        cells += [self.given(witness), self.spelled(witness.surname)]
        self.record(
            "marriages", cells, [*map(self.label, (groom, bride, groom.father, bride.father, witness))]
        )

    def bury(self, one):
        wed = one.sex == "f" and one.spouse and not self.maiden_names
        father = one.father if self.year - one.born < 16 else None
        cells = self.given(one), self.spelled((one.spouse if wed else one).surname), self.age(one)
        abode = (one.spouse if wed else father or one).abode
        self.record(
            "burials",
            [*cells, abode, self.given(father) if father else ""],
            [self.label(one), father and self.label(father)],
        )

    def catalogue(self):
        """And each mention's label."""
        kept = self.chance.choice(
            [["baptisms"], ["baptisms", "marriages"], ["baptisms", "marriages"], list(HEADERS)]
        )
        batches = []
        for name in kept:
            columns = [list(column) for column in zip(*(cells for cells, _ in self.rows[name]), strict=True)]
            header = tuple(HEADERS[name].split(","))
            batches.append(guess_batch(Sheet(Source(name, name.encode()), ReadOptions(), header, columns)))
        found = Catalogue.of(batches)
        places = zip(found.batch.tolist(), found.row.tolist(), found.slot.tolist(), strict=True)
        return found, [self.rows[kept[batch]][row][1][slot] for batch, row, slot in places]

    def table(self, name):
        catalogue, labels = self.catalogue()
        mentions, evidence = catalogue.mentions, catalogue.evidence
        return Table(
            name, None, [mentions.spellings[at] for at in mentions.spelling], mentions.year.tolist(), labels,
            [(each.name, each.kind, [each.values[at] for at in each.value]) for each in evidence.columns],
            evidence.record.tolist(), evidence.census.tolist(), evidence.active,
        )  # fmt: skip
