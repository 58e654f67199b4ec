"""The checked sample: random rows that the user judges, and the rates of error that they show."""

import sys
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from namefold.core.base.arrays import Ints
from namefold.core.base.plurals import counted
from namefold.core.mentions.catalogue import Members
from namefold.core.review import commands
from namefold.core.review.decisions import Clause, Decision, Kind
from namefold.core.review.groups import Status
from namefold.core.review.state import State
from namefold.core.review.wording import named

_MARGINS = (0.1, 0.05, 0.03, 0.02, 0.015, 0.01, 0.005, 0.002, 0.001)
_NARROWER = 0.8


class Verdict(StrEnum):
    """The values are stored in projects."""

    RIGHT = "right"
    WRONG_MERGE = "wrong merge"
    MISSED_VARIANT = "missed variant"
    UNSURE = "unsure"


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
    """A sample of a field's rows. Each check has a row, what it was held against, and the verdict."""

    state: State
    number: int
    checks: list[Clause]

    @classmethod
    def of(cls, state: State) -> "Sample":
        """The sample in hand. When rows come or go, the one before ends, since it was not drawn from them."""
        number = max((clause.value["sample"] for clause in _checks(state)), default=0)
        latest = [sample for sample in cls._all(state) if sample.number == number]
        current = (sample for sample in latest if sample._of_these_rows)
        return next(current, cls(state, number + bool(latest), []))

    @classmethod
    def _all(cls, state: State) -> list["Sample"]:
        samples: dict[tuple[int, str], dict[Members, Clause]] = {}
        fingerprints = cls(state, 0, [])
        for check in (clause for clause in _checks(state) if clause.parts):
            # Release 2 stored only the groups' fingerprint, which is another as soon as the rows are.
            groups = check.value["groups"]
            unchanged = "among" not in check.value and groups == fingerprints._fingerprint
            among = fingerprints._among if unchanged else check.value.get("among", groups)
            # Where colleagues judged the same row, it counts once.
            samples.setdefault((check.value["sample"], among), {})[check.parts[0]] = check
        return [cls(state, number, list(checks.values())) for (number, _), checks in samples.items()]

    @property
    def earlier(self) -> list["Sample"]:
        """The field's other samples, oldest first."""
        return [sample for sample in self._all(self.state) if sample.judged and sample.checks != self.checks]

    def count(self, verdict: Verdict) -> int:
        return sum(check.value["verdict"] == verdict for check in self.checks)

    @property
    def judged(self) -> int:
        return len(self.checks) - self.count(Verdict.UNSURE)

    def against_the_estimate(self) -> tuple[int, float]:
        """How many rows were found wrong, and how many of them the running estimate had foreseen."""
        values = [c.value for c in self.checks if c.value["verdict"] != Verdict.UNSURE]
        values = [value for value in values if value["foreseen"] is not None]
        return sum(v["verdict"] != Verdict.RIGHT for v in values), sum(v["foreseen"] for v in values)

    @cached_property
    def rows(self) -> int:
        """How many rows the sample was drawn from. Where that is not known, so many that it is of no help."""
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
        """How many more rows would make both intervals clearly narrower, if the rates stay as they are."""
        found = max(self.count(Verdict.WRONG_MERGE), self.count(Verdict.MISSED_VARIANT))
        share, left = (found + 0.5) / (self.judged + 1), self.rows - len(self.checks)
        if not left:
            return "Every row has been checked."

        def margin(judged: int) -> float:
            low, high = _interval(share * judged, judged)
            return (high - low) / 2

        aim = next((each for each in _MARGINS if each < _NARROWER * margin(self.judged)), 0)
        more = 10
        while more < left and margin(self.judged + more) > aim:
            more += 10 if more < 200 else 50 if more < 2000 else more // 1000 * 100
        if more >= left:
            return f"Checking the other {counted(left, 'row')} would give the exact rates."
        return f"About {more:,} more would narrow both to within ±{aim * 100:g} points."

    def upcoming(self, count: int) -> Ints:
        """The next mentions to judge. The order is random, and lasts as long as their ids do."""
        catalogue = self.state.catalogue
        judged = np.array([check.parts[0].ids[0] for check in self.checks], np.int64)
        left = self._population[~np.isin(catalogue.ids[self._population], judged)]
        lot = _scrambled(
            catalogue.ids[left].astype(np.uint64) ^ _scrambled(np.array([self.number + 1], np.uint64))
        )
        first = np.argpartition(lot, count)[:count] if count < len(lot) else np.arange(len(lot))
        return left[first[np.argsort(lot[first])]]

    def check(
        self, mention: int, verdict: Verdict, other: int | None = None, foreseen: float | None = None
    ) -> Decision:
        """It changes no group. `other` is typical of the group that the row missed, or is wrongly in.

        `foreseen` is the share of all rows that the running estimate takes to be wrong.
        """
        catalogue = self.state.catalogue
        parts = tuple(Members(ids=(int(catalogue.ids[m]),)) for m in (mention, other) if m is not None)
        value: dict[str, Any] = {"sample": self.number, "verdict": verdict.value, "groups": self._fingerprint}
        value |= {"among": self._among, "rows": len(self._population)}
        clause = Clause(Kind.CHECKED, parts, value | {"foreseen": foreseen and round(foreseen, 5)})
        text = catalogue.mentions.spellings[catalogue.mentions.spelling[mention]]
        return commands.decision(self.state, "check", named([text]), [clause])

    def start_again(self) -> Decision:
        """Another sample, of other rows, takes this one's place."""
        return commands.decision(
            self.state, "new sample", {}, [Clause(Kind.CHECKED, (), {"sample": self.number + 1})]
        )

    @cached_property
    def _population(self) -> Ints:
        groups = self.state.groups
        return np.flatnonzero(groups.status[groups.of_mention] != Status.NOT_A_NAME)

    @property
    def _of_these_rows(self) -> bool:
        value = self.checks[0].value
        return bool(
            value["among"] == self._among if "among" in value else value["groups"] == self._fingerprint
        )

    @cached_property
    def _among(self) -> str:
        """A fingerprint of the mentions, however they are grouped."""
        return f"{int(_scrambled(self.state.catalogue.ids.astype(np.uint64)).sum()):x}"

    @cached_property
    def _fingerprint(self) -> str:
        sums = np.zeros(len(self.state.groups), np.uint64)
        np.add.at(sums, self.state.groups.of_mention, _scrambled(self.state.catalogue.ids.astype(np.uint64)))
        return f"{int(_scrambled(sums).sum()):x}"


def _checks(state: State) -> list[Clause]:
    return [clause for _, clause in state.rulings.clauses if clause.kind is Kind.CHECKED]


def _interval(found: float, judged: int) -> tuple[float, float]:
    from scipy.special import betaincinv

    low = float(betaincinv(found, judged - found + 1, 0.025)) if found else 0.0
    return low, float(betaincinv(found + 1, judged - found, 0.975)) if found < judged else 1.0


def _scrambled(numbers: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """SplitMix64's last step, which makes of any numbers ones that look random."""
    numbers = (numbers ^ numbers >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    numbers = (numbers ^ numbers >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return numbers ^ numbers >> np.uint64(31)
