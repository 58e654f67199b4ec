"""Labelled tables with other columns, read with every guess accepted, and altered copies of them."""

import csv
import io
import random
from collections import Counter, defaultdict
from dataclasses import dataclass, replace

import numpy as np
from labelled_sets import read_rows, shared_rows

from namefold.core.base.array_steps import commonest, count_pairs, numbered, pack
from namefold.core.mentions.batch import guess_batch_preset
from namefold.core.mentions.catalogue import Catalogue
from namefold.core.mentions.evidence import Evidence, EvidenceColumn
from namefold.core.mentions.guessing import guess_for_names
from namefold.core.names.mentions import Mentions
from namefold.core.sheets.reading import read_sheet
from namefold.core.sheets.sheet import Source

TARGETS = {
    "union_army": 0.97,
    "historical_50k": 0.96,
    "stationers": 0.955,
    "swiss_people": 0.915,
    "vienna_deeds": 0.85,
    "iowa_census": 0.985,
    "amsterdam_registers": 0.965,
    "yale_catalogue": 0.96,
    "aminer_authors": 0.8,
    "syriac_people": 0.85,
}
_HIDDEN = ("label", "expansion", "forename", "middle", "surname")


@dataclass(frozen=True, eq=False)
class Table:
    """Each list has an entry a mention. A column is (name, kind, cells), and an unknown label is ""."""

    name: str
    origin: str | None
    values: list
    years: list
    labels: list
    columns: list
    record: list | None
    census: list | None
    active: bool
    preset: str = "people"

    @property
    def mentions(self):
        return Mentions.of(self.values, self.years)

    @property
    def evidence(self):
        def column(name, kind, cells):
            values, value = np.unique(np.array(["", *cells], object), return_inverse=True)
            return EvidenceColumn(name, kind, values.tolist(), value[1:])

        record = None if self.record is None else np.unique(self.record, return_inverse=True)[1]
        census = None if self.census is None else np.array(self.census)
        return Evidence(tuple(column(*each) for each in self.columns), record, census, self.active)

    @property
    def label(self):
        return numbered(self.labels, "")[0]

    def rows(self, kept):
        def some(cells):
            return None if cells is None else [cells[at] for at in kept]

        lists = {
            name: some(getattr(self, name)) for name in ("values", "years", "labels", "record", "census")
        }
        return replace(
            self, columns=[(name, kind, some(cells)) for name, kind, cells in self.columns], **lists
        )

    def score(self, group):
        """B-cubed F1 by spellings and by rows."""
        label = self.label
        known = label > 0
        items, item = np.unique(pack(self.mentions.spelling, label)[known], return_inverse=True)
        return _f1(commonest(item, group[known])[1], items & 0xFFFFFFFF), _f1(group[known], label[known])


def shared_table(shared, name):
    """As a user gets it who accepts every guess. The program sees no label, nor a name's parts."""
    path = shared / "data" / "evidence" / f"{name}.csv"
    rows = [row for row in read_rows(path) if row["value"]] if path.exists() else shared_rows(shared, name)
    catalogue = _guessed([{key: cell for key, cell in row.items() if key not in _HIDDEN} for row in rows])
    return _table(name, name, catalogue, [rows[at]["label"] for at in catalogue.sheet_row])


def imprint_table(shared):
    """The stationers as they are read from the whole imprints, which give their addresses too."""
    rows = read_rows(shared / "data" / "imprints" / "earlyprint.csv")
    label = {
        (row["book"], row["value"]): row["label"]
        for row in read_rows(shared / "data" / "evidence" / "stationers.csv")
    }
    catalogue = _guessed([{"imprint": row["value"], "year": row["year"]} for row in rows])
    spelled = zip(catalogue.sheet_row, catalogue.mentions.spelling, strict=True)
    labels = [label.get((rows[at]["book"], catalogue.mentions.spellings[text]), "") for at, text in spelled]
    return _table("imprints", "stationers", catalogue, labels)


def _guessed(rows):
    text = io.StringIO()
    csv.writer(text).writerows([rows[0], *(row.values() for row in rows)])
    return Catalogue.of([guess_for_names(read_sheet(Source("table.csv", text.getvalue().encode())), [0])])


def _table(name, origin, catalogue, labels):
    mentions, evidence = catalogue.mentions, catalogue.evidence
    return Table(
        name, origin, [mentions.spellings[at] for at in mentions.spelling], mentions.year.tolist(), labels,
        [(each.name, each.kind, [each.values[at] for at in each.value]) for each in evidence.columns],
        *(None if each is None else each.tolist() for each in (evidence.record, evidence.census)),
        evidence.active, guess_batch_preset(catalogue.batches[0]),
    )  # fmt: skip


def _f1(group, label):
    groups, labels, both = count_pairs(group, label)
    precision = (both**2 / np.bincount(group)[groups]).sum() / len(label)
    recall = (both**2 / np.bincount(label)[labels]).sum() / len(label)
    return 2 * precision * recall / (precision + recall)


def altered(table, seed, most_rows=5000):
    """A copy with fewer people, and perhaps fewer or idle columns, no years, or more namesakes."""
    chance = random.Random(f"{table.name} {seed}")
    wanted = chance.choice([0.15, 0.5, 1]) * min(most_rows, len(table.values))
    # Namesakes are kept or left out together, or the copy would have hardly any.
    unit = {
        label: value if seed % 2 else label
        for label, value in zip(table.labels, table.values, strict=True)
        if label
    }
    by_unit = defaultdict(list)
    for at, label in enumerate(table.labels):
        if label:
            by_unit[unit[label]].append(at)
    kept = []
    for rows in chance.sample(list(by_unit.values()), len(by_unit)):
        if len(kept) < wanted:
            kept += rows
    table = table.rows(kept)
    columns = [each for each in table.columns if chance.random() < 0.7]
    for turn in range(chance.choice([0, 0, 1, 3]) or not columns):
        _, kind, cells = chance.choice(table.columns or [("", "category", [str(at % 17) for at in kept])])
        kind = kind if kind in ("text", "person", "place") else "category"
        columns.append((f"idle {turn}", kind, chance.sample(cells, len(cells))))
    table = replace(
        table,
        name=f"{table.name}, altered {seed}",
        columns=columns,
        years=table.years if chance.random() < 0.8 else [0] * len(kept),
        record=table.record if chance.random() < 0.7 else None,
        census=table.census if chance.random() < 0.5 else None,
    )
    return _with_namesakes(table, chance) if seed % 5 == 4 else table


def _with_namesakes(table, chance):
    """Everyone takes one of a few names."""
    names = [name for name, _ in Counter(table.values).most_common() if len(name.split()) > 1]
    people = list(dict.fromkeys(table.labels))
    names = chance.sample(names, min(len(names), len(people) // chance.randint(3, 10) + 1))
    name_of = {label: chance.choice(names) for label in people}
    return replace(table, values=[name_of[label] for label in table.labels])
