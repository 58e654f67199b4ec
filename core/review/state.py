"""One field as it stands: its inputs, and the result of every stage."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.base.plurals import counted
from namefold.core.matching.grouping import Suggestions
from namefold.core.matching.links import Links
from namefold.core.matching.settings import Settings
from namefold.core.matching.strictness import StrictnessCurves
from namefold.core.mentions.catalogue import Batch, Catalogue
from namefold.core.names.parsing import Names
from namefold.core.review.authority import Authority, AuthorityMatches
from namefold.core.review.decisions import History
from namefold.core.review.groups import Groups
from namefold.core.review.rulings import Rulings

if TYPE_CHECKING:
    from namefold.core.themes.result import Themes


@dataclass(frozen=True)
class Inputs:
    """Everything that the user has given. Batches are only ever added at the end."""

    batches: tuple[Batch, ...]
    settings: Settings
    history: History = field(default_factory=History)
    authority: Authority | None = None


@dataclass(frozen=True, eq=False)
class Shown:
    """What a project keeps of its results, so that it reopens as it was left."""

    settings: Settings
    places: Ints
    suggestions: Suggestions
    anchor_places: Ints
    curves: StrictnessCurves | None


@dataclass(frozen=True, eq=False)
class State:
    """`inputs.settings` always holds a strictness: `auto` is chosen once and then stays put."""

    inputs: Inputs
    catalogue: Catalogue
    names: Names
    links: Links
    strictness: int
    curves: StrictnessCurves | None
    suggestions: Suggestions
    listed: AuthorityMatches | None
    rulings: Rulings
    groups: Groups
    themes: "Themes | None"

    @property
    def summary(self) -> str:
        mentions = self.catalogue.mentions
        names, spellings = counted(len(mentions), "name"), counted(len(mentions.spellings), "spelling")
        return f"{names} in {spellings} make{'s' * (len(mentions) == 1)} {counted(len(self.groups), 'group')}"

    @property
    def notes(self) -> tuple[str, ...]:
        """What the user should know about how the names and years were read."""
        count = self.catalogue.unreadable_years
        years = f"{counted(count, 'year')} could not be read, and count{'s' * (count == 1)} as unknown."
        return (years, *self.names.notes) if count else self.names.notes

    def mention_undone_since(self, before: "State") -> int | None:
        """A mention of the last decision that was undone since then, so that a view can go back to it."""
        standing = set(self.rulings.decisions)
        gone = (decision for decision in reversed(before.rulings.decisions) if decision not in standing)
        parts = (part for decision in gone for clause in decision.clauses for part in clause.parts)
        return next((found[0] for part in parts if (found := self.catalogue.resolve(part))), None)

    @property
    def shown(self) -> Shown:
        places, anchors = self.catalogue.places, self.groups.anchors
        anchor_places = np.where(anchors >= 0, places[anchors], -1)
        return Shown(self.inputs.settings, places, self.suggestions, anchor_places, self.curves)
