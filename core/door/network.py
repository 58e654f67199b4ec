"""Who shares records with whom."""

from namefold.core.network.communities import Communities, find_communities
from namefold.core.network.layout import Overview, around, lay_out
from namefold.core.network.links import WHOLE, Network, Scope, find_network, partners_of

__all__ = [
    "WHOLE",
    "Communities",
    "Network",
    "Overview",
    "Scope",
    "around",
    "find_communities",
    "find_network",
    "lay_out",
    "partners_of",
]
