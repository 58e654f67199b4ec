"""The judge: the one function that gives two sides their chance, and the terms that make it up."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np

from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.matching.cases import Cases
from namefold.core.matching.comparisons.comparison import Comparison
from namefold.core.matching.comparisons.initials import Initials, bare_initials
from namefold.core.matching.comparisons.kinds import comparisons_of
from namefold.core.matching.comparisons.name_parts import NameParts
from namefold.core.matching.comparisons.names import NameModelTerm
from namefold.core.matching.comparisons.namesakes import Namesakes, probably_one
from namefold.core.matching.comparisons.repeats import repeats
from namefold.core.matching.comparisons.years import Years
from namefold.core.matching.constraints import Constraints
from namefold.core.matching.fitting import Worth, worth_of
from namefold.core.matching.short_forms import place_mentions
from namefold.core.matching.sides import Pairs, Sides
from namefold.core.matching.spelling.links import Links
from namefold.core.matching.spelling.model import NeuralNetwork, chance_of, log_odds_of
from namefold.core.matching.threads import in_parallel
from namefold.core.matching.weighing import Said, Sums, leaning, load_network, log_odds, summed
from namefold.core.mentions.evidence import Evidence
from namefold.core.names.mentions import Mentions

T = TypeVar("T")

BARRED = -20.0
"""The log-odds of a pair that a constraint parts."""
NAME, NAMESAKES = "the names", "namesakes"
"""The terms that are no column: the name model's answer, and how likely such a name is to be shared."""
_ONE_NAME = 45
"""The strictness at which forms are taken for one name when the columns are measured: about even odds."""
_INDEPENDENT = 5
"""However many columns a table has, they say about as much as this many that are independent."""
_LOT = 30_000


@dataclass(frozen=True, eq=False)
class Verdicts:
    """One entry a pair of sides."""

    log_odds: Floats

    @property
    def chance(self) -> Floats:
        return np.where(self.barred, 0, chance_of(self.log_odds))

    @property
    def barred(self) -> Bools:
        return self.log_odds <= BARRED


class Judge:
    """For one field. The same two sides always get the same chance, whoever asks.

    It `weighs` where the names are people's and some column besides the year has shown that it tells.
    Otherwise its answer is the name model's, within the constraints.
    """

    def __init__(
        self, mentions: Mentions, evidence: Evidence, links: Links, network: NeuralNetwork | None = None
    ) -> None:
        """`network` replaces the one that comes with Namefold."""
        self.mentions, self.evidence, self.links, self.fit = mentions, evidence, links, links.names.fit
        self.network, self.bare_forms = network, bare_initials(links)
        self.has_evidence = bool(evidence.columns) or not (evidence.record is evidence.census is None)

    @cached_property
    def cases(self) -> Cases:
        placed = place_mentions(self.mentions, self.links, _ONE_NAME)
        return Cases.of(self.mentions, self.evidence, self.links.names.form[self.mentions.spelling], placed)

    @cached_property
    def term(self) -> NameModelTerm:
        return NameModelTerm(self.links, self.cases)

    @cached_property
    def comparisons(self) -> list[Comparison]:
        return comparisons_of(self.evidence, self.cases, self.links.names, self.fit)

    @cached_property
    def constraints(self) -> Constraints:
        return Constraints(self.term, self.cases, self.comparisons)

    @cached_property
    def initials(self) -> Initials:
        return Initials(self.term, self.cases, self.bare_forms, active=self.evidence.active)

    @cached_property
    def bare_initials(self) -> Bools:
        """For each spelling, whether even its surname is an initial."""
        return self.bare_forms[self.links.names.form]

    @cached_property
    def repeats(self) -> dict[Comparison, str]:
        return repeats(self.comparisons, self.cases, self.fit)

    @cached_property
    def worth(self) -> dict[Comparison, Worth]:
        """What the file shows of each comparison. Nothing is measured for things, or for years alone."""
        if not (self.has_evidence and self.links.names.preset.personal):
            return {}
        a, b, weight = probably_one(self.cases, self._parts)
        pairs = Pairs.of(Sides.each_alone(self.cases.rows), a, b)

        found = {}
        for each in self.comparisons:
            if each in self.repeats:
                continue
            both = pairs.tally(each.values).both(pairs.a, pairs.b)
            measured = worth_of(each.ratios(pairs.only(both)), weight[both], list(each.usual.values()))
            figures = self.fit.table(f"judge: worth of {each.key}, {each.usual}", measured)
            found[each] = Worth(figures[:-2], *figures[-2:])
            each.learn(found[each])
        return found

    @cached_property
    def telling(self) -> dict[Comparison, Worth]:
        """The comparisons that count, the best first."""
        shown = [each for each, worth in self.worth.items() if worth.shown or each.always_counts]
        shown = [each for each in shown if each.stated().any()]
        return {each: self.worth[each] for each in sorted(shown, key=lambda each: -self.worth[each].gain)}

    @cached_property
    def weighs(self) -> bool:
        counted = self.evidence.census is not None and self.links.names.preset.personal
        return counted or any(each.kind != "year" for each in self.telling)

    @cached_property
    def _parts(self) -> NameParts:
        return NameParts(self.term, self.cases, self.fit)

    @cached_property
    def _namesakes(self) -> Namesakes:
        return Namesakes(self.cases, self._parts, self.telling, self.fit)

    @cached_property
    def _leaning(self) -> tuple[float, float]:
        """Where nobody is in a census twice, one name says too little to lean on."""
        return (
            (0, 0)
            if self.evidence.census is not None and (self.evidence.census >= 0).all()
            else leaning(self.telling.values(), self.links.judge.shift)
        )

    def prepared(self) -> "Judge":
        """With all that takes long done, and every figure of its fit measured."""
        if self.has_evidence and self.constraints and self.weighs:
            self._namesakes  # noqa: B018
        return self

    def sides(self, side_of_mention: Ints) -> Sides:
        """A mention with -1 is in none."""
        at = np.flatnonzero(side_of_mention >= 0)
        return self.holding(side_of_mention[at], at, int(side_of_mention.max(initial=-1)) + 1)

    def sides_of(self, mentions: Sequence[Ints]) -> Sides:
        """A side for each of these arrays of mentions, which may overlap. None may be empty."""
        side = np.repeat(np.arange(len(mentions)), [len(each) for each in mentions])
        return self.holding(side, np.concatenate([side[:0], *mentions]), len(mentions))

    def holding(self, side: Ints, mention: Ints, count: int) -> Sides:
        """Bare initials do not speak for a side with a full name, or "J. H." would link Hills to Horton."""
        full = ~self.bare_initials[self.mentions.spelling[mention]]
        kept = full | (np.bincount(side, full, count) == 0)[side]
        return Sides.of(side[kept], self.cases.of_mention[mention[kept]], count)

    def weigh(self, sides: Sides, a: Ints, b: Ints, hopeless: float = BARRED) -> Verdicts:
        """Pairs whose log-odds are below `hopeless` are spared the slower constraints."""

        def judged(pairs: Pairs) -> Floats:
            found = np.full(len(pairs), BARRED, np.float32)
            at = np.flatnonzero(~self.constraints.by_facts(pairs))
            found[at] = self._log_odds(pairs.only(at)).clip(BARRED + 1)
            at = at[found[at] > hopeless]
            found[at[self.constraints.by_words(pairs.only(at))]] = BARRED
            return found

        return Verdicts(np.concatenate([np.zeros(0, np.float32), *self.in_lots(judged, sides, a, b)]))

    def terms(self, sides: Sides, a: Ints, b: Ints) -> dict[str, Floats]:
        """The log-odds that each term adds to each pair. They sum to the verdict, where nothing bars it."""
        lots = self.in_lots(self.terms_of, sides, a, b)
        return {name: np.concatenate([lot[name] for lot in lots]) for name in (lots[0] if lots else ())}

    def terms_of(self, pairs: Pairs) -> dict[str, Floats]:
        """A column's term is what the pair would lose without it."""
        said, by_name = self._said(pairs), self._by_name(pairs)
        shared = self._of_names(pairs) if self.weighs else {}
        whole = self._log_odds(pairs, said, shared)
        found = {
            one.comparison.key: whole - self._log_odds(pairs, [s for s in said if s is not one], shared)
            for one in said
        }
        rest = whole - by_name - sum(found.values())
        years = self._years if not self.weighs and self._years else None
        return {NAME: by_name, years.key if years else NAMESAKES: rest, **found}

    def in_lots(self, work: Callable[[Pairs], T], sides: Sides, a: Ints, b: Ints) -> list[T]:
        self.prepared().constraints  # noqa: B018 - made here, so that the threads do not each make them
        lots = [slice(start, start + _LOT) for start in range(0, len(a), _LOT)]
        return list(in_parallel(lambda lot: work(Pairs.of(sides, a[lot], b[lot])), lots))

    def features(
        self, pairs: Pairs, said: Sequence[Said] | None = None, of_names: dict[str, Floats] | None = None
    ) -> Sums:
        """What the network reads."""
        sums = summed(self._said(pairs) if said is None else said, len(pairs))
        sums.update(of_names or self._of_names(pairs))
        return sums

    def _log_odds(
        self, pairs: Pairs, said: Sequence[Said] | None = None, of_names: dict[str, Floats] | None = None
    ) -> Floats:
        """By the network for people. Initials and things have no fitted model, but their terms' plain sum."""
        if not len(pairs):
            return np.zeros(0)
        said = self._said(pairs) if said is None else said
        form = self.term.fullest(pairs.tally(self.term.forms))
        bare = self.bare_forms[form[pairs.a]] | self.bare_forms[form[pairs.b]]
        plain = ~(self.weighs & self.term.of_a_person[form[pairs.a]] & self.term.of_a_person[form[pairs.b]])
        found = np.zeros(len(pairs))
        if not plain.all():
            network = self.network or load_network()
            found[:] = log_odds(network, self.features(pairs, said, of_names), self._leaning)
        if plain.any():
            found[plain] = self._by_name(pairs.only(plain))
        for one in said:
            found += (
                bare * one.comparison.for_initials(one.log_ratio, one.own) * min(1, _INDEPENDENT / len(said))
            )
        if not self.weighs and self._years:
            # One name may still be a father and his son.
            two = self._years.two_careers(pairs) * (
                pairs.tally(self.term.names).agreement(pairs.a, pairs.b) > 0
            )
            found = np.where(two > 0, log_odds_of(chance_of(found) * (1 - two)), found)
        return found

    def _by_name(self, pairs: Pairs) -> Floats:
        form = self.term.fullest(pairs.tally(self.term.forms))
        bare = self.bare_forms[form[pairs.a]] | self.bare_forms[form[pairs.b]]
        found = np.zeros(len(pairs))
        if not bare.all():
            found[~bare] = log_odds_of(self.term.chance(pairs.only(~bare)))
        if bare.any():
            found[bare] = np.log(self.initials.odds(pairs.only(bare)).clip(1e-6))
        return found

    def _said(self, pairs: Pairs) -> list[Said]:
        return [Said.of(each, worth, pairs) for each, worth in self.telling.items()] if self.weighs else []

    def _of_names(self, pairs: Pairs) -> dict[str, Floats]:
        return self._parts.features(pairs) | self._namesakes.features(pairs)

    @cached_property
    def _years(self) -> Years | None:
        """The years of people's working lives."""
        found = (each for each in self.comparisons if isinstance(each, Years) and each.active)
        return next(found, None) if self.links.names.preset.personal else None
