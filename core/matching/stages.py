"""The costly stages from mentions to suggestions. Each is worked out when it is first wanted, and kept."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

from namefold.core.base.fit import Fit
from namefold.core.base.progress import Progress, one_step, share, silent
from namefold.core.matching.grouping import Suggestions, suggest_groups
from namefold.core.matching.judge import Judge
from namefold.core.matching.linking.judging import link_odds
from namefold.core.matching.linking.rivals import LinkOdds
from namefold.core.matching.linking.rows import TwoFiles
from namefold.core.matching.linking.sifting import Sifted, sift
from namefold.core.matching.settings import Settings
from namefold.core.matching.spelling.links import Links, find_links, links_within
from namefold.core.matching.spelling.profiles import Profiles
from namefold.core.matching.strictness import StrictnessCurves, suggest_strictness
from namefold.core.mentions.catalogue import Catalogue
from namefold.core.names.parsing import Names, parse_names

T = TypeVar("T")


class Stages:
    """A function of the catalogue and the settings. `earlier` lends the stages that are unchanged."""

    def __init__(
        self,
        catalogue: Catalogue,
        settings: Settings,
        earlier: "Stages | None" = None,
        fit: Fit | None = None,
    ) -> None:
        self.catalogue, self.settings, self.fit = catalogue, settings, fit
        linking = settings.parsing, settings.costs
        self._depends_on: dict[str, object] = {
            **dict.fromkeys(("names", "sifted"), settings.parsing),
            **dict.fromkeys(("links", "curves", "judge", "link odds"), linking),
        }
        self._done: dict[str, Any] = {}
        self._working = threading.RLock()
        if earlier and earlier.catalogue is catalogue:
            same = (name for name, key in self._depends_on.items() if earlier._depends_on[name] == key)
            self._done = {name: earlier._done[name] for name in same if name in earlier._done}

    @property
    def ready(self) -> bool:
        """Whether the names, links and judge can be had at once."""
        return "judge" in self._done

    def names(self, progress: Progress = silent) -> Names:
        mentions, fit = self.catalogue.mentions, Fit(self.fit.arrays if self.fit else None)
        return self._stage("names", lambda: parse_names(mentions, self.settings.parsing, progress, fit))

    def links(self, progress: Progress = silent) -> Links:
        names = self.names(share(progress, 0, 0.4))
        costs, rest = self.settings.costs, share(progress, 0.4, 1)
        if self.catalogue.evidence.second is None:
            return self._stage("links", lambda: find_links(names, costs, rest))
        sifted, rest = self._sifted(share(rest, 0, 0.7)), share(rest, 0.7, 1)
        return self._stage(
            "links", lambda: links_within(sifted.files.profiles, costs, sifted.form_pairs, rest)
        )

    def link_odds(self, progress: Progress = silent) -> LinkOdds:
        """Of two files that are linked."""
        judge = self.judge(share(progress, 0, 0.9))
        with one_step(progress, "Linking the rows", 0.9):
            return self._stage("link odds", lambda: link_odds(judge, self._sifted()))

    def _sifted(self, progress: Progress = silent) -> Sifted:
        def work() -> Sifted:
            with one_step(progress, "Comparing the two files", 0):
                return sift(
                    TwoFiles(Profiles(self.names()), self.catalogue.mentions, self.catalogue.evidence)
                )

        return self._stage("sifted", work)

    def judge(self, progress: Progress = silent) -> Judge:
        def prepare() -> Judge:
            links = self.links(share(progress, 0, 0.85))
            with one_step(progress, "Weighing the evidence", 0.85):
                return Judge(self.catalogue.mentions, self.catalogue.evidence, links).prepared()

        return self._stage("judge", prepare)

    def curves(self, progress: Progress = silent) -> StrictnessCurves:
        return self._stage(
            "curves", lambda: suggest_strictness(self.links(), progress, evidence=self.judge().weighs)
        )

    def suggestions(self, strictness: int, progress: Progress = silent) -> Suggestions:
        return suggest_groups(self.judge(), strictness, self.settings.follow_every_link, progress)

    def _stage(self, name: str, work: Callable[[], T]) -> T:
        if name not in self._done:
            with self._working:
                if name not in self._done:
                    self._done[name] = work()
        done: T = self._done[name]
        return done
