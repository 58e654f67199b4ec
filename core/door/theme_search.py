"""Finding and portraying themes. It loads SciPy, so only jobs import it."""

from namefold.core.themes.points import Points
from namefold.core.themes.portrait import Portrait, portray
from namefold.core.themes.themes import read_points, themes_of

__all__ = ["Points", "Portrait", "portray", "read_points", "themes_of"]
