"""The groups that each row of a batch belongs to, for a facet."""

import numpy as np

from namefold.core.base.array_steps import distinct, pack, unpack
from namefold.core.edits.column import texts
from namefold.core.edits.facets import Membership
from namefold.core.review.state import State


def row_groups(state: State, batch: int) -> Membership:
    """A group goes by its lasting id. A row that names someone twice counts once."""
    catalogue, groups = state.catalogue, state.groups
    own = np.flatnonzero(catalogue.batch == batch)
    rows, group = unpack(distinct(pack(catalogue.row[own], groups.of_mention[own])))
    return Membership(texts(list(map(str, groups.id.tolist()))), rows, group, texts(groups.names))
