"""One field as it stands: its inputs, and the result of every stage."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from namefold.core.authority.entries import Authority
from namefold.core.authority.pooling import Pool
from namefold.core.base.fit import Fit
from namefold.core.base.plurals import counted
from namefold.core.base.progress import Progress
from namefold.core.matching.grouping import Suggestions
from namefold.core.matching.judge import Judge
from namefold.core.matching.settings import Settings
from namefold.core.matching.spelling.links import Links
from namefold.core.matching.stages import Stages
from namefold.core.matching.strictness import StrictnessCurves
from namefold.core.mentions.batch import Batch
from namefold.core.mentions.catalogue import Catalogue
from namefold.core.mentions.marks import Marking
from namefold.core.names.parsing import Names
from namefold.core.review.authority import AuthorityMatches
from namefold.core.review.decisions import FIRST_FIELD
from namefold.core.review.groups import Groups
from namefold.core.review.history import History
from namefold.core.review.ids import Pins
from namefold.core.review.links.standing import RowLinks
from namefold.core.review.naming import Naming
from namefold.core.review.results import Results
from namefold.core.review.rulings import Rulings
from namefold.core.review.shown import ShownNames

if TYPE_CHECKING:
    from namefold.core.themes.result import Themes


@dataclass(frozen=True, eq=False)
class Kept:
    """An earlier release's results. They stand in for today's for as long as the settings are `settings`.

    `same_list` says that the authority list is still the one that they were matched to. `names` is None
    where that release did not store them.
    """

    results: Results
    settings: Settings
    same_list: bool = True
    names: ShownNames | None = None


@dataclass(frozen=True)
class FitSource:
    """Where a field's fit comes from. `key` is the same for as long as the fit is.

    It is `stored`, or is learned from the `earlier` inputs, or with neither from the present ones.
    """

    key: str = ""
    stored: Fit | None = field(default=None, compare=False)
    earlier: "Callable[[Progress], Inputs] | None" = field(default=None, compare=False)

    @property
    def is_dated(self) -> bool:
        return bool(self.stored or self.earlier)


@dataclass(frozen=True)
class Inputs:
    """Everything that one field's groups depend on. `authority_since` is when the list was chosen.

    `brought_pins` are the group ids of the colleagues' copies that were brought in, and `same_rows` the pairs
    of ids that two copies gave to one row.
    """

    batches: tuple[Batch, ...]
    settings: Settings
    history: History = field(default_factory=History)
    authority: Authority | None = None
    authority_since: str = ""
    markings: tuple[Marking, ...] = ()
    kept: Kept | None = None
    brought_pins: tuple[Pins, ...] = ()
    field_id: str = FIRST_FIELD
    name: str = ""
    fit: FitSource = FitSource()
    same_rows: tuple[Sequence[int], ...] = ()


@dataclass(frozen=True, eq=False)
class State:
    """`names`, `links` and `judge` take long the first time, unless `linked` is true.

    `kept` says that the groups are an earlier release's.
    """

    inputs: Inputs
    catalogue: Catalogue
    stages: Stages
    results: Results
    kept: bool
    pool: Pool | None
    naming: Naming
    rulings: Rulings
    groups: Groups
    pins: Pins
    themes: "Themes | None"
    row_links: RowLinks | None = None
    """Only where two files are linked."""

    @property
    def has_names(self) -> bool:
        """False in a project that only explores and edits its table."""
        return len(self.catalogue.ids) > 0

    @property
    def linked(self) -> bool:
        return self.stages.ready

    @property
    def names(self) -> Names:
        return self.stages.names()

    @property
    def links(self) -> Links:
        return self.stages.links()

    @property
    def judge(self) -> Judge:
        return self.stages.judge()

    @property
    def strictness(self) -> int:
        """The one in use, which is the suggested one if the settings give none."""
        return self.results.strictness

    @property
    def curves(self) -> StrictnessCurves | None:
        """From the last time that a strictness was suggested."""
        return self.results.curves

    @property
    def suggestions(self) -> Suggestions:
        return self.results.suggestions

    @property
    def listed(self) -> AuthorityMatches | None:
        return self.results.listed

    @property
    def summary(self) -> str:
        mentions = self.catalogue.mentions
        if not self.has_names:
            return f"{counted(self.catalogue.row_count, 'row')}, with no column of names"
        if self.row_links:
            return self.row_links.summary
        names, spellings = counted(len(mentions), "name"), counted(len(mentions.spellings), "spelling")
        return f"{names} in {spellings} make{'s' * (len(mentions) == 1)} {counted(len(self.groups), 'group')}"

    @property
    def notes(self) -> tuple[str, ...]:
        """What the user should know about how the names and years were read."""
        notes = []
        if count := self.catalogue.unreadable_years:
            notes.append(
                f"{counted(count, 'year')} could not be read, and count{'s' * (count == 1)} as unknown."
            )
        if count := len(self.catalogue.unclear):
            notes.append(f"{counted(count, 'imprint was', 'imprints were')} not fully understood.")
        if self.listed and self.listed.failure:
            notes.append(self.listed.failure)
        return (*notes, *self.results.notes)

    def mention_undone_since(self, before: "State") -> int | None:
        """A mention of the last decision that was undone since then, so that a view can go back to it."""
        standing = set(self.rulings.decisions)
        gone = (decision for decision in reversed(before.rulings.decisions) if decision not in standing)
        parts = (part for decision in gone for clause in decision.clauses for part in clause.parts)
        return next((found[0] for part in parts if (found := self.catalogue.resolve(part))), None)
