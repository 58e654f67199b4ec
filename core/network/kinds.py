"""What the roles of two people in one record make of their link: its kind, and which way it runs."""

from typing import NamedTuple

import numpy as np

from namefold.core.base.arrays import Bools, Ints
from namefold.core.mentions.catalogue import Catalogue
from namefold.core.mentions.imprints.formulas import ROLES
from namefold.core.review.roles import roles_of

SHARED_WITH, PRINTED_FOR, SOLD_BY = "shared with", "printed for", "sold by"
SHARED = 0
"""The number of SHARED_WITH, the one kind with no direction."""


class LinkKinds(NamedTuple):
    """Roles stand in a chain, and a link runs down it. `rank` is each mention's first place in the chain.

    `between[high, low]` indexes `names`. The last rank is for a mention with no role.
    """

    names: tuple[str, ...]
    rank: Ints
    between: Ints

    def of(self, one: Ints, other: Ints) -> tuple[Ints, Bools]:
        """The kind of link between these ranks, and whether it runs from the other to the one."""
        kind = self.between[np.minimum(one, other), np.maximum(one, other)]
        return kind, (other < one) & (kind != SHARED)


def link_kinds(catalogue: Catalogue) -> LinkKinds:
    roles = roles_of(catalogue)
    imprints = any(batch.finding.extract for batch in catalogue.batches)
    chain = [role for role in (ROLES if imprints else roles.names) if role in roles.names]
    held = roles.held[:, [roles.names.index(role) for role in chain]]
    names, between = [SHARED_WITH], np.full((len(chain) + 1,) * 2, SHARED)
    for high, source in enumerate(chain):
        for low, target in enumerate(chain[high + 1 :], high + 1):
            name = (
                f"{source} to {target}" if not imprints else SOLD_BY if target == ROLES[-1] else PRINTED_FOR
            )
            names += [name] * (name not in names)
            between[high, low] = names.index(name)
    return LinkKinds(tuple(names), np.c_[held, np.ones(len(held), bool)].argmax(axis=1), between)
