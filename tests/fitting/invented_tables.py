"""Invented tables of many kinds: registers, censuses, clean lists, catalogues and bibliographies.

Each is drawn from a seed: its size, how common its names are, its columns, and how much of each is wrong.
"""

import math
import random
from collections import defaultdict
from itertools import accumulate

from labelled_sets import shared_rows
from labelled_tables import Table

from namefold.core.names.forenames import load_forenames

KINDS = ("duplicates", "careers", "census", "list", "careers", "authors", "duplicates")


def invented_tables(shared, count, small):
    """So many of some size, and so many more of a few dozen rows."""
    surnames, forenames = defaultdict(list), defaultdict(list)
    for row in shared_rows(shared, "ancestry_surnames"):
        surnames[row["label"]].append(row["value"])
    for word, one in sorted(load_forenames("people", ("english", "dutch", "german", "french")).items()):
        if len(one.names) == 1 and one.sex and not one.latin and word.isalpha() and len(word) > 2:
            forenames["mf"[one.sex - 1], min(one.names)].append(word)
    words = (
        [sorted(variants, key=name.__ne__) for name, variants in surnames.items() if name],
        [(sex, sorted(variants, key=name.__ne__)) for (sex, name), variants in forenames.items()],
    )
    return [World(seed, *words, seed >= count).table(f"invented {seed}") for seed in range(count + small)]


class Pool:
    """Things of which a few are common and many rare."""

    def __init__(self, chance, things, skew):
        self.chance, self.things = chance, things
        self.weights = list(accumulate((rank + 2) ** -skew for rank in range(len(things))))

    def __call__(self):
        return self.chance.choices(self.things, cum_weights=self.weights)[0]


class World:
    """`surnames` are lists of one name's variants, and `forenames` are (sex, variants)."""

    def __init__(self, seed, surnames, forenames, small):
        self.chance = chance = random.Random(seed)
        self.kind = KINDS[seed % len(KINDS)]
        self.size = int(
            self.between(*{"list": (300, 3000), "census": (300, 3000)}.get(self.kind, (80, 1200)))
        )
        pool, self.size = self.size, int(self.between(4, 40)) if small else self.size
        skew = chance.uniform(0.4, 1)
        self.surname = Pool(
            chance, chance.sample(surnames, min(int(pool * self.between(0.15, 6)), len(surnames))), skew
        )
        some = chance.sample(forenames, min(int(self.between(40, 400)), len(forenames)))
        self.forename = {sex: Pool(chance, [v for s, v in some if s == sex], skew + 0.2) for sex in "mf"}
        self.noise = chance.choice([0.02, 0.05, 0.1, 0.2, 0.3, 0.45])
        self.women, self.middles, self.initials = (
            chance.choice(each) for each in ([0, 0.2, 0.5], [0, 0, 0.4], [0, 0, 0.05, 0.3])
        )
        self.kin, self.bare = chance.choice([0, 0.1, 0.3, 0.6]), chance.choice([0, 0, 0, 0.05, 0.2])
        self.broken = chance.choice([0, 0, 0.3, 0.6]) * self.noise * (self.kind == "duplicates")
        settled = self.kind not in ("careers", "authors")
        self.namesakes = chance.choice([0, 0.03, 0.1] if settled else [0, 0, 0.02])
        self.moving = chance.choice([0, 0, 0.15] if settled else [0.1, 0.4, 0.7])
        self.first_year, self.years = chance.randrange(1400, 1900), int(self.between(20, 300))
        self.town, self.trade, self.word, self.venue = (
            Pool(
                chance,
                [self.invented(words) for _ in range(int(self.between(*count)))],
                chance.uniform(0.5, 1.2),
            )
            for words, count in ((1, (5, 600)), (1, (5, 300)), (1, (800, 5000)), (1, (30, 800)))
        )

    def between(self, low, high):
        return math.exp(self.chance.uniform(math.log(low), math.log(high)))

    def happens(self, share):
        return self.chance.random() < share

    def invented(self, words):
        letters = ("bcdfghklmnprstvw", "aeiou") * 4
        return " ".join(
            "".join(map(self.chance.choice, letters[: self.chance.randint(5, 8)])).title()
            for _ in range(words)
        )

    def slip(self, text, letters="abcdefghiklmnoprstuy"):
        at = self.chance.randrange(len(text))
        new = self.chance.choice(letters)
        return text[:at] + self.chance.choice(["", new, new, new + text[at]]) + text[at + 1 :] or text

    def people(self):
        found, shared = (
            [],
            [
                (self.forename["m"](), self.surname())
                for _ in range(self.size // self.chance.randint(4, 20) + 2)
            ],
        )
        for number in range(self.size):
            sex = "f" if self.happens(self.women) else "m"
            one = {
                "label": str(number), "house": number,
                "sex": sex, "forename": self.forename[sex](), "surname": self.surname(),
                "middle": self.forename[sex]()[0] if self.happens(self.middles) else "",
                "born": self.first_year + self.chance.randrange(self.years), "day": self.day(),
                "town": self.town(), "trade": self.trade(), "id": f"{self.chance.randrange(10**9):09}",
                "address": self.address(),
                "circle": Pool(self.chance, [self.invented(2) for _ in range(self.chance.randint(2, 25))], 1),
                "topics": Pool(self.chance, [self.word() for _ in range(15)], 0.7),
                "venues": Pool(self.chance, [self.venue() for _ in range(8)], 1),
            }  # fmt: skip
            if self.kind == "authors":
                one["forename"], one["surname"] = self.chance.choice(shared)
                one |= {"sex": "m", "middle": ""}
            elif found and self.happens(self.kin):
                self.make_kin(one, found[-1])
            elif found and self.happens(self.namesakes):
                other = self.chance.choice(found)
                one |= {key: other[key] for key in ("sex", "forename", "surname")}
                one |= {
                    key: other[key]
                    for key in ("born", "town")
                    if self.kind != "careers" and self.happens(0.3)
                }
            one["career"] = min(int(self.chance.gammavariate(2, 10)) + 1, 52)
            one["died"] = one["born"] + 24 + one["career"] + self.chance.randint(0, 12)
            found.append(one)
        return found

    def make_kin(self, one, relative):
        """A son with his father's name, a twin, or another of the household."""
        one |= {key: relative[key] for key in ("surname", "town", "address", "circle", "house")}
        draw, one["trade"] = self.chance.random(), self.chance.choice([one, relative])["trade"]
        if draw < 0.25:
            one |= {key: relative[key] for key in ("sex", "forename")}
            one["born"] = relative["born"] + max(self.chance.randint(20, 40), relative["career"] - 3)
            if draw < 0.06:  # A cousin, of the same age and often in the same record.
                one["born"] = relative["born"] + self.chance.randint(-4, 4)
            return
        while one["forename"] == relative["forename"]:
            one["forename"] = self.chance.choice(self.forename[one["sex"]].things)
        one["born"] = relative["born"] + (0 if draw < 0.35 else self.chance.randint(-8, 30))
        one["day"] = relative["day"] if draw < 0.35 else one["day"]

    def spells(self, one):
        """The person in each part of their life: at another address, in another trade and company."""
        found = [one]
        while len(found) < 4 and self.happens(self.moving):
            new = {
                "address": self.address(),
                "trade": self.trade(),
                "town": self.town(),
                "house": -len(found),
            }
            found.append(found[-1] | {key: value for key, value in new.items() if self.happens(0.7)})
        return found

    def address(self):
        return f"{self.chance.randint(1, 99)} {self.invented(1)} {self.chance.choice(['Row', 'Lane'])}"

    def day(self):
        return f"{self.chance.randint(1, 12):02}-{self.chance.randint(1, 28):02}"

    def written(self, one):
        def spelled(variants):
            word = self.chance.choice(variants[:4]) if self.happens(self.noise * 0.7) else variants[0]
            return self.slip(word) if self.happens(self.noise * 0.4) else word

        forename, surname = spelled(one["forename"]), spelled(one["surname"])
        middle = self.chance.choice([one["middle"], one["middle"][:1], one["middle"][:1], ""])
        if self.happens(self.broken):
            changed = (
                (forename, self.surname()[0]),
                (forename, ""),
                (self.slip(self.slip(forename)), self.slip(surname)),
            )
            forename, surname = self.chance.choice(changed)
        elif self.happens(self.initials):
            forename = forename[0] + "."
        elif self.happens(self.bare):
            forename, middle, surname = self.chance.choice([(forename, "", ""), ("", "", surname)])
        return " ".join(word.title() for word in (forename, middle, surname) if word)

    def column(self, name):
        """Its kind, and a function from a person to a cell."""
        chance, wrong = self.chance, self.between(0.02 if self.moving else 0.003, 0.6)
        spread = chance.choice([0, 0.4, 1, 2])

        def steady(key, another):
            return lambda one: (
                (another() if self.happens(0.7) else self.slip(one[key])) if self.happens(wrong) else one[key]
            )

        def date(key):
            def cell(one):
                text = f"{one[key]}-{one['day']}"
                at = chance.choice([2, 3, 6, 9])
                return (
                    text[:at] + str(chance.randint(1, 8)) + text[at + 1 :]
                    if self.happens(self.noise * 0.6)
                    else text
                )

            def year(one):
                return str(one[key] + round(chance.gauss(0, spread * (3 if self.happens(0.1) else 1))))

            return year if self.kind == "census" or self.happens(0.4) else cell

        def title(one):
            return " ".join(self.word() if self.happens(0.55 + wrong) else one["topics"]() for _ in range(7))

        def circle(one):
            return "; ".join(
                self.invented(2) if self.happens(0.2 + wrong) else one["circle"]()
                for _ in range(chance.randint(1, 3))
            )

        return {
            "born": ("birth", date("born")),
            "died": ("death", date("died")),
            "town": ("place", steady("town", self.town)),
            "address": (
                "place",
                steady("address", self.address),
            ),
            "trade": ("category", steady("trade", self.trade)),
            "sex": ("sex", lambda one: one["sex"]),
            "id": ("identifier", lambda one: one["id"] if self.happens(0.4) else ""),
            "with": ("person", circle),
            "title": ("text", title),
            "venue": ("category", lambda one: self.venue() if self.happens(wrong) else one["venues"]()),
            "idle": ("category", lambda _: self.trade()),
            "idle text": ("text", lambda _: " ".join(self.word() for _ in range(6))),
        }[name]

    def table(self, name):
        chance, kind, rows = self.chance, self.kind, []
        often, again, strays = self.between(0.5, 9), self.between(0.01, 0.3), self.between(0.005, 0.05)
        well_known = kind == "careers" and self.size < 150 and self.happens(0.4)
        for one in self.people():
            spells, in_turn = self.spells(one), self.happens(0.6)
            count = {
                "duplicates": 1 + int(chance.expovariate(1 / often)),
                "list": 1 + self.happens(again) + self.happens(again / 4),
                "census": 2,
            }.get(kind) or min(int(chance.paretovariate(0.7 + 0.8 / often**0.5)), 150)
            count += well_known * int(self.between(1, 60))
            for turn in range(count):
                if kind != "census" or self.happens(0.35 + 2 * again):
                    year = one["born"] + 24 + chance.randint(0, one["career"] * min(count, 8) // 8)
                    part = (year - one["born"] - 24) / (one["career"] + 1) if in_turn else chance.random()
                    year += chance.randint(-15, 60) * self.happens(strays)
                    rows.append(
                        (
                            spells[int(part * len(spells))],
                            self.first_year + self.years + 20 * turn if kind == "census" else year,
                            turn,
                        )
                    )
        offered = {
            "careers": ("town", "trade", "with", "title", "venue", "address", "idle", "idle text"),
            "authors": ("with", "with", "title", "venue", "address", "idle"),
        }.get(
            kind,
            (
                "born",
                "born",
                "born",
                "died",
                "town",
                "town",
                "address",
                "address",
                "trade",
                "sex",
                "id",
                "idle",
            ),
        )
        columns = []
        for column in dict.fromkeys(chance.sample(offered, chance.randint(1 + 2 * (kind == "authors"), 6))):
            (its_kind, cell), blank = self.column(column), chance.choice([0, 0.05, 0.2, 0.5])
            columns.append((column, its_kind, ["" if self.happens(blank) else cell(one) for one, *_ in rows]))
        dated = self.happens({"careers": 0.9, "authors": 0.9, "census": 1}.get(kind, 0.2))
        active = kind != "careers" or self.happens(0.85)
        years = [(year + (not active) * chance.randint(0, 400)) * dated for _, year, _ in rows]
        return Table(
            f"{name} {kind}", None, [self.written(one) for one, *_ in rows], years,
            [one["label"] for one, *_ in rows], columns,
            self.records(rows) if kind == "careers" and self.happens(0.6) else None,
            [turn for *_, turn in rows] if kind == "census" and self.happens(0.75) else None, active,
        )  # fmt: skip

    def records(self, rows):
        """People of one time are named together, and some with the same few again and again."""
        loyal, by_time, found = self.chance.random(), defaultdict(list), [0] * len(rows)
        for at, (one, year, _) in enumerate(rows):
            by_time[year // 3, one["house"] % 7 if self.happens(loyal) else -1].append(at)
        for key, some in by_time.items():
            times = defaultdict(int)
            for at in some:
                times[rows[at][0]["label"]] += 1
                found[at] = f"{key} {times[rows[at][0]['label']]} {self.chance.randrange(len(some) // 6 + 1)}"
        return found
