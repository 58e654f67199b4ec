"""The labelled sets, read as Namefold reads them, and the scores of groups against their labels."""

import csv
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from scipy import sparse

from namefold.core.base.array_steps import commonest, count_pairs, distinct, numbered, pack, unpack
from namefold.core.matching.settings import Settings
from namefold.core.names.guessing import guess_preset
from namefold.core.names.mentions import Mentions
from namefold.core.names.parsing import Names, parse_names

# Each set's target, and the F1 of the best peer at its best setting.
SETS = {
    "earlyprint": (0.955, 0.686),
    "amsterdam": (0.955, 0.954),
    "inventors": (0.985, 0.969),
    "tudor_places": (0.85, 0.825),
    "companies": (0.92, 0.876),
    "addresses": (0.96, 0.926),
    "swiss_people": (0.90, 0.859),
    "swiss_places": (0.79, 0.759),
    "fihrist": (0.75, 0.559),
    "affiliations": (0.82, 0.682),
    "ancestry_surnames": (0.64, 0.595),
}
PARTLY_LABELLED = ("earlyprint", "ancestry_surnames")
CASES = Path(__file__).parent.parent / "fixtures" / "cases"


@dataclass(frozen=True, eq=False)
class LabelledSet:
    """`label` has one entry a mention, and is 0 where there is none. An item is a spelling with a label."""

    name: str
    mentions: Mentions
    settings: Settings
    names: Names
    label: np.ndarray

    @classmethod
    def of(cls, name, rows, preset=None):
        rows = [row for row in rows if row["value"].strip()]
        mentions = Mentions.of(
            [row["value"].strip() for row in rows], [int(row.get("year") or 0) for row in rows]
        )
        settings = Settings.for_preset(preset or guess_preset("value", mentions.spellings, mentions.year))
        label = numbered((row["label"] for row in rows), "")[0]
        return cls(name, mentions, settings, parse_names(mentions, settings.parsing), label)

    @property
    def origin(self):
        """The shared set that this is, or that it was made from; None for invented names."""
        name = self.name.split(",")[0]
        return name if name in SETS else None

    @cached_property
    def _items(self):
        known = self.label > 0
        keys, item = np.unique(pack(self.mentions.spelling[known], self.label[known]), return_inverse=True)
        return *unpack(keys), item

    def truth(self, a, b):
        """For pairs of forms, the share of their items that agree, and how much each pair matters."""
        spelling, label, _ = self._items
        form, forms = self.names.form[spelling], len(self.names.forms)
        held = sparse.csr_array((np.ones(len(form)), (form, label)), shape=(forms, label.max() + 1))
        items = held.sum(axis=1)
        family = np.maximum(np.bincount(form, np.bincount(label)[label], forms) / np.maximum(items, 1), 2)
        agree = held[a].multiply(held[b]).sum(axis=1) / np.maximum(items[a] * items[b], 1)
        return agree, np.sqrt(np.sqrt(items[a] * items[b]) * (1 / family[a] + 1 / family[b]))

    def score(self, group):
        """B-cubed precision, recall and F1, each item counting once, in the group of most of its mentions."""
        _, label, item = self._items
        of_item = commonest(item, group[self.label > 0])[1]
        groups, labels, both = count_pairs(of_item, label)
        precision = (both**2 / np.bincount(of_item)[groups]).sum() / len(label)
        recall = (both**2 / np.bincount(label)[labels]).sum() / len(label)
        return precision, recall, 2 * precision * recall / (precision + recall)

    def moved(self, members):
        """The members put under another standard name, once for each label, and whether that is right."""
        known = self.label > 0
        member, label = members.of_mention[known], self.label[known]
        owner = np.zeros(members.group.max() + 1, np.int64)
        for among in (slice(None), members.is_standard[member]):
            groups, labels = commonest(members.group[member[among]], label[among])
            owner[groups] = labels
        member, label = unpack(distinct(pack(member, label)[~members.is_standard[member]]))
        return member, label == owner[members.group[member]]

    def gap(self, members):
        """The mean distance between the stated chances and how often they are right, over ten bands."""
        member, right = self.moved(members)
        chance = np.zeros(len(members.group))
        chance[members.of_mention] = members.chances()
        band = np.minimum(chance[member] * 10, 9).astype(int)
        return abs(np.bincount(band, chance[member] - right)).sum() / len(member)


def read_rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def shared_rows(shared, name):
    return read_rows(shared / "data" / "names" / f"{name}.csv")


def shared_set(shared, name):
    return LabelledSet.of(name, shared_rows(shared, name))


def case_sets():
    """The tests' invented, model-labelled names, which teach what is sensible in a small file.

    A file is named after its preset. In `look_alikes`, " = " joins spellings of one name and " / " parts two.
    """
    paths = sorted(CASES.rglob("*.csv"))
    found = [LabelledSet.of(str(path.relative_to(CASES)), read_rows(path), path.stem) for path in paths]
    for path in sorted((CASES.parent / "look_alikes").glob("*.txt")):
        names = path.read_text(encoding="utf-8").replace(" / ", "\n").splitlines()
        rows = [{"value": value, "label": name} for name in names for value in name.split(" = ")]
        found.append(LabelledSet.of(path.name, rows, path.stem))
    return found
