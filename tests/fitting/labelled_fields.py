"""The labelled sets as whole fields, and what their labels say of a state's groups."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from namefold.core.base.array_steps import cheapest, commonest, count_pairs, numbered, pack, unpack
from namefold.core.matching.settings import Settings
from namefold.core.mentions.batch import Batch, guess_batch_preset
from namefold.core.project.pipeline import derive
from namefold.core.review.state import Inputs, State
from namefold.core.sheets.reading import load_source, read_sheet

FULLY_LABELLED = (
    "inventors", "companies", "addresses", "affiliations", "amsterdam", "swiss_people", "swiss_places",
    "tudor_places", "fihrist",
)  # fmt: skip


@dataclass(frozen=True, eq=False)
class LabelledField:
    """`state` is as the command line leaves it. `label` has an entry a mention, 0 where there is none."""

    name: str
    state: State
    label: np.ndarray

    @classmethod
    def read(cls, shared, name, labels="label"):
        sheet = read_sheet(load_source(shared / "data" / "names" / f"{name}.csv"))
        year = sheet.find_column("year") if "year" in sheet.header else None
        batch = Batch(sheet, (sheet.find_column("value"),), year_column=year)
        state = derive(Inputs((batch,), Settings.for_preset(guess_batch_preset(batch))))
        return cls(
            name, state, numbered(sheet.columns[sheet.find_column(labels)], "")[0][state.catalogue.row]
        )

    @cached_property
    def items(self):
        """An item is a spelling with a label. Each mention's item, and each item's label."""
        keys, item = np.unique(pack(self.state.catalogue.mentions.spelling, self.label), return_inverse=True)
        return item, unpack(keys)[1]

    def f1(self, state):
        """B-cubed, each labelled item counting once, in the group of most of its mentions."""
        item, label = self.items
        group, label = commonest(item, state.groups.of_mention)[1][label > 0], label[label > 0]
        groups, labels, both = count_pairs(group, label)
        precision = (both**2 / np.bincount(group)[groups]).sum() / len(label)
        recall = (both**2 / np.bincount(label)[labels]).sum() / len(label)
        return 2 * precision * recall / (precision + recall)

    def mistakes(self, state):
        """For each mention: whether it is wrongly merged, whether missed, and its name's largest group.

        A group names whoever most of its mentions do.
        """
        group = state.groups.of_mention
        owner = commonest(group, self.label)[1]
        largest = np.full(self.label.max() + 1, -1)
        first = cheapest(owner, -state.groups.size)
        largest[owner[first]] = first
        merged = self.label != owner[group]
        return merged, ~merged & (largest[self.label] != group), largest[self.label]
