"""How people, links and filters are put, the same in the picture, its title and the lists."""

from PySide6.QtCore import QObject

from namefold.core.dates.years import year_span
from namefold.core.network.communities import Communities
from namefold.core.network.kinds import SHARED
from namefold.core.network.links import Network, Scope
from namefold.core.review.roles import roles_of
from namefold.core.sheets.sheet import one_line
from namefold.gui.network.scene import Scene

_MOST_TIES = 5


class NetworkWording(QObject):
    def records(self, count: int) -> str:
        return self.tr("1 record") if count == 1 else self.tr("{0:,} records").format(count)

    def partners(self, count: int) -> str:
        return self.tr("1 partner") if count == 1 else self.tr("{0:,} partners").format(count)

    def years(self, communities: Communities, community: int) -> str:
        first, _, last = communities.years[community].tolist()
        return year_span(first, last)

    def person(self, network: Network, group: int) -> str:
        return f"{one_line(network.names[group], 120)}\n{self._facts(network, group)}"

    def link(self, network: Network, link: int) -> str:
        a, b = (one_line(network.names[ends[link]], 60) for ends in (network.a, network.b))
        years = year_span(network.link_spans.first[link], network.link_spans.last[link])
        shared = ", ".join(filter(None, (self.records(network.weight[link]), years)))
        return "\n".join((self.tr("{0} and {1}: {2}").format(a, b, shared), *self._ties(network, link)))

    def tie(self, network: Network, link: int, group: int) -> str:
        """A link's commonest kind, with an arrow that points away from this person or at them."""
        ties, tie = network.ties, network.ties_of(link)[0]
        arrow = "↔" if ties.kind[tie] == SHARED else "→" if ties.source[tie] == group else "←"
        return f"{arrow} {network.kinds[ties.kind[tie]]}"

    def _ties(self, network: Network, link: int) -> list[str]:
        ties, name = network.ties, network.names.__getitem__
        return [
            f"{one_line(name(ties.source[tie]), 40)}, {network.kinds[ties.kind[tie]]} "
            f"{one_line(name(ties.target[tie]), 40)}: {ties.weight[tie]:,}"
            for tie in network.ties_of(link)[:_MOST_TIES]
            if len(network.kinds) > 1
        ]

    def title(self, scene: Scene) -> str:
        if scene.centre is None:
            return self.tr("Who shares records with whom")
        return self.tr("The circle of {0}").format(one_line(scene.network.names[scene.centre], 80))

    def caption(self, scene: Scene) -> str:
        """What is drawn and what is left out, so that the picture can stand alone."""
        network, drawn = scene.network, len(scene.people)
        if scene.centre is not None:
            parts = [self._facts(network, scene.centre)]
            if drawn - 1 < network.degree[scene.centre]:
                parts.append(self.tr("the closest {0} are drawn").format(drawn - 1))
        else:
            count = len(scene.overview.radii) if scene.overview else 0
            text = self.tr("People: {0:,} · links: {1:,} · communities: {2:,}")
            parts = [text.format(len(network.people), len(network.a), count)]
            if drawn < len(network.people):
                parts.append(self.tr("the busiest {0:,} are drawn").format(drawn))
        return " · ".join((*parts, *self.limits(network.scope), *network.notes))

    def limits(self, scope: Scope) -> list[str]:
        said = []
        if scope.rows is not None:
            said.append(self.tr("only the rows that the facets show"))
        if scope.years:
            said.append(self.tr("only {0}").format(year_span(*scope.years)))
        if scope.town is not None:
            said.append(self.tr("only at {0}").format(one_line(scope.town, 40)))
        if scope.kinds is not None:
            said.append(self.tr("only “{0}”").format("”, “".join(sorted(scope.kinds))))
        if scope.roles is not None:
            said.append(self.tr("only as {0}").format(", ".join(sorted(scope.roles)) or "–"))
        if scope.least_shared > 1:
            said.append(self.tr("at least {0} shared").format(self.records(scope.least_shared)))
        if not scope.unresolved:
            said.append(self.tr("without unresolved initials"))
        return said

    def key(self, scene: Scene) -> str:
        if scene.overview is None:
            return self.tr("Larger: more records. Thicker: more shared. Faint: among the partners.")
        if scene.overview.communities.years.any():
            return self.tr("A disc is a community; earlier to the left. The strongest links are drawn.")
        return self.tr("A disc is a community. The strongest links in view are drawn.")

    def _facts(self, network: Network, group: int) -> str:
        names, counts = roles_of(network.state.catalogue).names, network.role_counts[group]
        parts = (
            names[counts.argmax()] if counts.any() else "",
            self.records(network.records[group]),
            year_span(network.spans.first[group], network.spans.last[group]),
            self.partners(network.degree[group]),
        )
        return " · ".join(filter(None, parts))
