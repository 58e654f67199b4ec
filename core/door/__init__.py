"""What the window may use of core, besides `base`, by topic. Nothing here is public.

A topic loads on first use. The frame writes `door.project.Project`, and so is on screen before the engine has
loaded; a view imports from the topics as usual.
"""

import threading
from importlib import import_module
from typing import TYPE_CHECKING

from namefold.core.project import SUFFIX

if TYPE_CHECKING:
    from namefold.core.door import (
        exchange,
        matching,
        mentions,
        names,
        network,
        project,
        questions,
        review,
        sheets,
        theme_search,
        themes,
    )

__all__ = [
    "SUFFIX",
    "exchange",
    "matching",
    "mentions",
    "names",
    "network",
    "project",
    "questions",
    "review",
    "sheets",
    "theme_search",
    "themes",
]

# Two threads that import NumPy at once can each be handed half of it.
_LOADING = threading.RLock()

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in __all__:
            with _LOADING:
                return import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
