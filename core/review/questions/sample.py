"""The checked sample: random rows, people or links that the user judges, and their rates of error."""

import sys
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from namefold.core.base.array_steps import cheapest
from namefold.core.base.arrays import Ints
from namefold.core.base.plurals import counted
from namefold.core.mentions.catalogue import LastingMentions
from namefold.core.review import commands
from namefold.core.review.decisions import Clause, Decision, Kind
from namefold.core.review.groups import Status
from namefold.core.review.standing import Standing, standings
from namefold.core.review.state import State
from namefold.core.review.wording import named

_MARGINS = (0.1, 0.05, 0.03, 0.02, 0.015, 0.01, 0.005, 0.002, 0.001)
_NARROWER = 0.8


class Verdict(StrEnum):
    """The values are stored in projects."""

    RIGHT = "right"
    WRONG_MERGE = "wrong merge"
    MISSED_VARIANT = "missed variant"
    MISREAD = "misread"
    UNSURE = "unsure"


class Unit(StrEnum):
    """What a sample draws. The values are stored in projects."""

    MENTION = "mention"
    PERSON = "person"
    LINK = "link"
    ROW = "row"
    """Of the first of two files that are linked."""

    def count_of(self, number: int) -> str:
        return counted(number, self.value, "people" if self is Unit.PERSON else f"{self.value}s")


class Finding(NamedTuple):
    """An error's heading in a table, and what a sentence says of those that have it."""

    heading: str
    said: str


_FINDINGS = {
    Unit.MENTION: {
        Verdict.WRONG_MERGE: Finding("Wrong merges", "had been merged with another name"),
        Verdict.MISSED_VARIANT: Finding(
            "Missed variants", "stood apart from a larger group of the same name"
        ),
        Verdict.MISREAD: Finding("Misread imprints", "had been misread from the imprint"),
    },
    Unit.PERSON: {
        Verdict.WRONG_MERGE: Finding("More than one person", "held the mentions of more than one person"),
        Verdict.MISSED_VARIANT: Finding("Counted twice", "were the same person as a larger group"),
        Verdict.MISREAD: Finding("Misread imprints", "were no person, but a misreading of an imprint"),
    },
    Unit.ROW: {
        Verdict.WRONG_MERGE: Finding("Wrong links", "had been linked to the wrong row"),
        Verdict.MISSED_VARIANT: Finding("Missed links", "had a link that was missed"),
    },
    Unit.LINK: {
        Verdict.WRONG_MERGE: Finding("Wrong links", "had the wrong person at one end"),
        Verdict.MISREAD: Finding("Misread imprints", "rested on a misreading of an imprint"),
    },
}


class Rate(NamedTuple):
    """A share of the rows, with its 95% interval."""

    found: int
    share: float
    low: float
    high: float

    @classmethod
    def of(cls, found: int, judged: int, rows: int) -> "Rate":
        """Clopper and Pearson's interval, less what the rows already judged rule out."""
        low, high = _interval(found, judged)
        return cls(
            found, found / max(judged, 1), max(low, found / rows), min(high, 1 - (judged - found) / rows)
        )

    def __str__(self) -> str:
        return f"{self.share:.1%} (95% interval {self.low:.1%} to {self.high:.1%})"


@dataclass(frozen=True, eq=False)
class Sample:
    """Each check has a verdict, and a mention of what was drawn and of what it was held against.

    `links` has the two groups of each link of the network, and is needed only to draw those.
    """

    state: State
    number: int
    checks: list[Clause]
    unit: Unit = Unit.MENTION
    links: Ints | None = None

    @classmethod
    def of(cls, state: State, unit: Unit = Unit.MENTION, links: Ints | None = None) -> "Sample":
        """The sample in hand. One ends when what it was drawn from changes: the rows, or else the groups."""
        fresh = cls(
            state, max((check.value["sample"] for check in _checks(state, unit)), default=0), [], unit, links
        )
        latest = [sample for sample in fresh._all() if sample.number == fresh.number]
        current = (sample for sample in latest if sample._of_these_rows)
        return next(current, replace(fresh, number=fresh.number + bool(latest)))

    def _all(self) -> list["Sample"]:
        samples: dict[tuple[int, str], dict[tuple[LastingMentions, ...], Clause]] = {}
        for check in (clause for clause in _checks(self.state, self.unit) if clause.parts):
            # Release 2 stored only the groups' fingerprint, which is another as soon as the rows are.
            groups = check.value["groups"]
            unchanged = "among" not in check.value and groups == self._fingerprint
            among = self._among if unchanged else check.value.get("among", groups)
            # Where colleagues judged the same row, it counts once.
            samples.setdefault((check.value["sample"], among), {})[check.parts[: self._ends]] = check
        return [
            replace(self, number=number, checks=list(each.values())) for (number, _), each in samples.items()
        ]

    @property
    def earlier(self) -> list["Sample"]:
        """The field's other samples of this unit, oldest first."""
        return [sample for sample in self._all() if sample.judged and sample.checks != self.checks]

    @property
    def findings(self) -> dict[Verdict, Finding]:
        """The errors that it counts. Only names that were found in imprints can have been misread."""
        read = self.count(Verdict.MISREAD) or any(
            batch.finding.extract for batch in self.state.catalogue.batches
        )
        return {
            verdict: each
            for verdict, each in _FINDINGS[self.unit].items()
            if read or verdict is not Verdict.MISREAD
        }

    def count(self, verdict: Verdict) -> int:
        return sum(check.value["verdict"] == verdict for check in self.checks)

    @property
    def judged(self) -> int:
        return len(self.checks) - self.count(Verdict.UNSURE)

    def against_the_estimate(self) -> tuple[int, float]:
        """How many rows were found wrong, and how many of them the running estimate had foreseen."""
        values = [c.value for c in self.checks if c.value["verdict"] not in (Verdict.UNSURE, Verdict.MISREAD)]
        values = [value for value in values if value["foreseen"] is not None]
        return sum(v["verdict"] != Verdict.RIGHT for v in values), sum(v["foreseen"] for v in values)

    @cached_property
    def rows(self) -> int:
        """How many the sample was drawn from. Where that is not known, so many that it is of no help."""
        if stored := [check.value["rows"] for check in self.checks if "rows" in check.value]:
            return int(max(*stored, len(self.checks)))
        if self.checks and not self._of_these_rows:
            return sys.maxsize
        return max(len(self._population), len(self.checks), 1)

    def rate(self, verdict: Verdict) -> Rate:
        return Rate.of(self.count(verdict), self.judged, self.rows)

    @property
    def outdated(self) -> bool:
        """Whether the groups have changed since any of the rows was judged."""
        return any(check.value["groups"] != self._fingerprint for check in self.checks)

    @property
    def narrowing(self) -> str:
        """How many more would make the intervals clearly narrower, if the rates stay as they are."""
        found = max(map(self.count, self.findings))
        share, left = (found + 0.5) / (self.judged + 1), self.rows - len(self.checks)
        if not left:
            return f"Every {self.unit} has been checked."

        def margin(judged: int) -> float:
            low, high = _interval(share * judged, judged)
            return (high - low) / 2

        aim = next((each for each in _MARGINS if each < _NARROWER * margin(self.judged)), 0)
        more = 10
        while more < left and margin(self.judged + more) > aim:
            more += 10 if more < 200 else 50 if more < 2000 else more // 1000 * 100
        if more >= left:
            return f"Checking the other {self.unit.count_of(left)} would give the exact rates."
        return f"About {more:,} more would narrow the rates to within ±{aim * 100:g} points."

    def upcoming(self, count: int) -> Ints:
        """The next to judge: a mention of each, or two of each link. The order is random, and lasts."""
        judged = [[part.ids[0] for part in check.parts[: self._ends]] for check in self.checks]
        keys = _keys(self.state.catalogue.ids[self._population].reshape(-1, self._ends))
        waiting = ~np.isin(keys, _keys(np.array(judged, np.int64).reshape(-1, self._ends)))
        left: Ints = self._population[waiting]
        lot = _scrambled(keys[waiting] ^ _scrambled(np.array([self.number + 1], np.uint64)))
        first = np.argpartition(lot, count)[:count] if count < len(lot) else np.arange(len(lot))
        return left[first[np.argsort(lot[first])]]

    def check(
        self, mention: int, verdict: Verdict, other: int | None = None, foreseen: float | None = None
    ) -> Decision:
        """It changes no group. `other` is of the group that was missed or is wrong, or a link's other end.

        `foreseen` is the share of all rows that the running estimate takes to be wrong.
        """
        catalogue = self.state.catalogue
        parts = tuple(
            LastingMentions(ids=(int(catalogue.ids[m]),)) for m in (mention, other) if m is not None
        )
        value: dict[str, Any] = {"sample": self.number, "verdict": verdict.value, "groups": self._fingerprint}
        value |= {"among": self._among, "rows": len(self._population), "unit": self.unit.value}
        clause = Clause(Kind.CHECKED, parts, value | {"foreseen": foreseen and round(foreseen, 5)})
        text = catalogue.mentions.spellings[catalogue.mentions.spelling[mention]]
        return commands.decision(self.state, "check", named([text]), [clause])

    def start_again(self) -> Decision:
        """Another sample, of other rows, takes this one's place."""
        return commands.decision(
            self.state,
            "new sample",
            {},
            [Clause(Kind.CHECKED, (), {"sample": self.number + 1, "unit": self.unit.value})],
        )

    @property
    def _ends(self) -> int:
        return 2 if self.unit is Unit.LINK else 1

    @cached_property
    def _population(self) -> Ints:
        groups = self.state.groups
        if self.unit is Unit.MENTION:
            return np.flatnonzero(groups.status[groups.of_mention] != Status.NOT_A_NAME)
        if self.unit is Unit.ROW:
            return np.flatnonzero(self.state.catalogue.batch == 0)
        standing_for = cheapest(groups.of_mention, self.state.catalogue.ids)
        if self.unit is Unit.PERSON:
            return np.compress(standings(self.state) == Standing.PERSON, standing_for)
        return np.take(standing_for, np.zeros((0, 2), np.int64) if self.links is None else self.links)

    @property
    def _of_these_rows(self) -> bool:
        value = self.checks[0].value
        return bool(
            value["among"] == self._among if "among" in value else value["groups"] == self._fingerprint
        )

    @cached_property
    def _among(self) -> str:
        """A fingerprint of what is drawn from. Mentions are the same however they are grouped."""
        if self.unit not in (Unit.MENTION, Unit.ROW):
            return self._fingerprint
        return f"{int(_scrambled(self.state.catalogue.ids.astype(np.uint64)).sum()):x}"

    @cached_property
    def _fingerprint(self) -> str:
        sums = np.zeros(len(self.state.groups), np.uint64)
        np.add.at(sums, self.state.groups.of_mention, _scrambled(self.state.catalogue.ids.astype(np.uint64)))
        return f"{int(_scrambled(sums).sum()):x}"


def _checks(state: State, unit: Unit) -> list[Clause]:
    checks = (clause for _, clause in state.rulings.clauses if clause.kind is Kind.CHECKED)
    return [check for check in checks if check.value.get("unit", Unit.MENTION) == unit]


def _keys(ids: Ints) -> NDArray[np.uint64]:
    """One for each row of ids."""
    numbers = ids.astype(np.uint64)
    keys: NDArray[np.uint64] = numbers[:, 0] + _scrambled(numbers[:, 1:]).sum(axis=1, dtype=np.uint64)
    return keys


def _interval(found: float, judged: int) -> tuple[float, float]:
    from scipy.special import betaincinv

    low = float(betaincinv(found, judged - found + 1, 0.025)) if found else 0.0
    return low, float(betaincinv(found + 1, judged - found, 0.975)) if found < judged else 1.0


def _scrambled(numbers: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """SplitMix64's last step, which makes of any numbers ones that look random."""
    numbers = (numbers ^ numbers >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    numbers = (numbers ^ numbers >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return numbers ^ numbers >> np.uint64(31)
