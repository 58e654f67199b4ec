"""Everything Namefold does, without Qt. Only what `__all__` lists is public; docs/python.md describes it."""

from importlib import import_module
from typing import TYPE_CHECKING

from namefold.core.base.errors import NamefoldError

if TYPE_CHECKING:
    from namefold.core.api import find_themes, group_names, load_costs, name_graph

__all__ = ["NamefoldError", "find_themes", "group_names", "load_costs", "name_graph"]


def __getattr__(name: str) -> object:
    # Loaded on first use, because every command imports this package and most need no pandas.
    if name in __all__:
        return getattr(import_module("namefold.core.api"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
