"""The costly stages from mentions to suggestions. Each is worked out when it is first wanted, and kept."""

import json
import threading
from collections.abc import Callable
from typing import Any, TypeVar

from namefold.core.base.progress import Progress, one_step, share, silent
from namefold.core.matching.grouping import Suggestions, suggest_groups
from namefold.core.matching.settings import Settings
from namefold.core.matching.spelling.lessons import taught
from namefold.core.matching.spelling.links import Links, find_links
from namefold.core.matching.strictness import StrictnessCurves, suggest_strictness
from namefold.core.matching.who.identifying import identify
from namefold.core.matching.who.weights import Weights, weigh_evidence
from namefold.core.mentions.catalogue import Catalogue
from namefold.core.names.parsing import Names, parse_names

T = TypeVar("T")


class Stages:
    """A function of the catalogue and the settings. `earlier` lends the stages that are unchanged."""

    def __init__(self, catalogue: Catalogue, settings: Settings, earlier: "Stages | None" = None) -> None:
        self.catalogue, self.settings = catalogue, settings
        linking = settings.parsing, settings.costs
        self._depends_on: dict[str, object] = {
            "names": settings.parsing,
            "untaught": linking,
            "curves": linking,
            "links": (linking, settings.lesson),
            "weights": (linking, settings.lesson),
        }
        self._lesson: dict[str, Any] = json.loads(settings.lesson or "{}")
        self._done: dict[str, Any] = {}
        self._working = threading.RLock()
        if earlier and earlier.catalogue is catalogue:
            same = (name for name, key in self._depends_on.items() if earlier._depends_on[name] == key)
            self._done = {name: earlier._done[name] for name in same if name in earlier._done}

    @property
    def ready(self) -> bool:
        """Whether the names, links and weights can be had at once."""
        return "weights" in self._done

    def names(self, progress: Progress = silent) -> Names:
        return self._stage(
            "names", lambda: parse_names(self.catalogue.mentions, self.settings.parsing, progress)
        )

    def untaught(self, progress: Progress = silent) -> Links:
        """The links as the model gives them, before the user's answers have taught it anything."""
        names = self.names(share(progress, 0, 0.4))
        return self._stage(
            "untaught", lambda: find_links(names, self.settings.costs, share(progress, 0.4, 1))
        )

    def links(self, progress: Progress = silent) -> Links:
        def teach() -> Links:
            links = self.untaught(share(progress, 0, 0.95))
            with one_step(progress, "Learning from your answers", 0.95):
                links = taught(links, self._lesson)
                links.tree  # noqa: B018 - made now, where progress is reported
            return links

        return self._stage("links", teach if self._lesson else lambda: self.untaught(progress))

    def weights(self, progress: Progress = silent) -> Weights:
        def weigh() -> Weights:
            links, catalogue = self.links(share(progress, 0, 0.8)), self.catalogue
            lesson = self._lesson.get("evidence")
            return weigh_evidence(
                catalogue.mentions, catalogue.evidence, links, lesson, share(progress, 0.8, 1)
            )

        return self._stage("weights", weigh)

    def curves(self, progress: Progress = silent) -> StrictnessCurves:
        return self._stage("curves", lambda: suggest_strictness(self.untaught(), progress))

    def suggestions(self, strictness: int, progress: Progress = silent) -> Suggestions:
        follow = self.settings.follow_every_link
        found = suggest_groups(
            self.catalogue.mentions, self.links(), strictness, follow, share(progress, 0, 0.5)
        )
        return found if follow else identify(found, self.weights(), strictness, share(progress, 0.5, 1))

    def _stage(self, name: str, work: Callable[[], T]) -> T:
        if name not in self._done:
            with self._working:
                if name not in self._done:
                    self._done[name] = work()
        done: T = self._done[name]
        return done
