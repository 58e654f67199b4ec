"""The judge, for a table's names against the entries of a list."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from namefold.core.base.array_steps import count_pairs, numbered
from namefold.core.base.arrays import Floats, Ints
from namefold.core.matching.judge import Judge
from namefold.core.matching.sides import Pairs
from namefold.core.matching.spelling.links import Links
from namefold.core.matching.weighing import Said
from namefold.core.mentions.evidence import Evidence
from namefold.core.names.mentions import Mentions

_ONE_NAME = np.log(49)
"""The list's only bearer of a name is the one meant 98 times in 100."""
_LISTED_SHARES, _LOOK_ALIKE_SHIFTS = (0.25, 0.7), (-2.5, 0)
"""The log-odds added for another spelling, by the share of the table's names that the list has as such."""
_UNSEEN_LISTED = 5
_BY_COINCIDENCE = {"sex": 0.0, "birth": np.log(20), "death": np.log(20)}
"""The most that these add where the surnames differ. Among the contemporaries who share a forename, and so a
sex, about one in twenty shares a year too."""


class ListJudge(Judge):
    """The last mentions are the listed names, and `entry` says whose each is. A pair's side `b` is one.

    The network was fitted on the rows of one table, where a forename and a year of birth may well be one
    person. Among the strangers of a list they are not, so the verdict is the plain sum of the terms.
    """

    def __init__(self, mentions: Mentions, evidence: Evidence, links: Links, entry: Ints) -> None:
        self._asks, self._entry = len(mentions) - len(entry), entry
        # As one census, the list's own namesakes are not taken for one person when the columns are measured.
        census = np.r_[np.full(self._asks, -1), 0 * entry] if evidence.columns else None
        super().__init__(mentions, Evidence(evidence.columns, census=census), links)

    def prepared(self) -> "ListJudge":
        self.telling, self._bearers, self._words, self._look_alikes  # noqa: B018
        return self

    def _log_odds(
        self, pairs: Pairs, said: Sequence[Said] | None = None, of_names: dict[str, Floats] | None = None
    ) -> Floats:
        if not len(pairs):
            return np.zeros(0)
        said = self._said(pairs) if said is None else said
        profiles, form = self.term.profiles, self.term.fullest(pairs.tally(self.term.forms))
        ours, theirs = form[pairs.a], form[pairs.b]
        in_full = np.minimum(profiles.name_size[ours], profiles.name_size[theirs]) > 1
        other_surname = (profiles.last[ours] != profiles.last[theirs]) & in_full & profiles.personal
        most = (
            np.where(other_surname, _BY_COINCIDENCE.get(each.kind, np.inf), np.inf) for each in self.telling
        )
        return self._by_name(pairs) + sum(map(np.minimum, (one.log_ratio for one in said), most))

    def _by_name(self, pairs: Pairs) -> Floats:
        form = self.term.fullest(pairs.tally(self.term.forms))
        ours, theirs, profiles = form[pairs.a], form[pairs.b], self.term.profiles
        found: Floats = np.minimum(super()._by_name(pairs), _ONE_NAME) + self._look_alikes * (ours != theirs)
        # "Ai, Weiwei" is "Ai Weiwei", but "James, Henry" may not be "James Henry".
        found = np.where(self._words[ours] == self._words[theirs], found.clip(0), found)
        if profiles.personal:
            # "Turner" or "S. Scott" in a list is as likely to be any other.
            found = np.where(profiles.level[theirs] < profiles.level[ours], found.clip(max=0), found)
            found -= np.log(self._bearers[theirs].clip(1))
        return found

    @cached_property
    def _forms(self) -> Ints:
        return self.links.names.form[self.mentions.spelling]

    @cached_property
    def _bearers(self) -> Ints:
        """For each form, the entries that have it. The more there are, the less it says of any."""
        form = count_pairs(self._forms[self._asks :], self._entry)[0]
        return np.bincount(form, minlength=len(self.links.names.forms))

    @cached_property
    def _words(self) -> Ints:
        return numbered(form._replace(words=tuple(sorted(form.words))) for form in self.links.names.forms)[0]

    @cached_property
    def _look_alikes(self) -> float:
        """The fewer of the table's names the list has, the likelier it is that a look-alike is a stranger."""
        name = self.cases.name[self.cases.of_mention[: self._asks]]
        listed = len(np.unique(name[self._bearers[self._forms[: self._asks]] > 0]))
        share = (listed + _UNSEEN_LISTED) / (len(np.unique(name)) + _UNSEEN_LISTED)
        return float(np.interp(share, _LISTED_SHARES, _LOOK_ALIKE_SHIFTS))
