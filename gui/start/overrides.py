"""Keeping exceptions out of Qt. PySide can crash while it handles one that a method called by Qt raised."""

import functools
import re
import sys
from collections.abc import Callable, Iterator
from types import FunctionType
from typing import Any

from shiboken6 import Shiboken

# pyqtgraph also gives names of Qt's to methods that only Python calls, and catches what those raise.
_CALLED_BY_QT = re.compile(
    r".*Event|event|eventFilter|paint|boundingRect|shape|itemChange|(minimumS|s)izeHint|draw(Back|Fore)ground"
)


def guard_overrides() -> None:
    """From now on, an exception in any Python override of a Qt method goes to `sys.excepthook`."""
    for kind in _descendants(Shiboken.Object):
        _guard(kind)
    Shiboken.Object.__init_subclass__ = classmethod(_guard)  # type: ignore[assignment, method-assign]


def _descendants(kind: type) -> Iterator[type]:
    children: list[type] = type.__subclasses__(kind)
    for child in children:
        yield child
        yield from _descendants(child)


def _is_qts(kind: type) -> bool:
    return kind.__module__.startswith("PySide6")


def _guard(kind: type) -> None:
    if _is_qts(kind):
        return
    natives = [base for base in kind.__mro__ if _is_qts(base)]
    # Plain Python classes that are mixed in bring overrides too.
    for owner in (
        base for base in kind.__mro__[:-1] if base is kind or not issubclass(base, Shiboken.Object)
    ):
        foreign = owner.__module__.startswith("pyqtgraph")
        for name, method in list(vars(owner).items()):
            if not isinstance(method, FunctionType) or name.startswith("_") or hasattr(method, "guarded"):
                continue
            if any(name in vars(base) for base in natives) and (not foreign or _CALLED_BY_QT.fullmatch(name)):
                setattr(owner, name, _guarded(method, name))


def _guarded(method: Callable[..., Any], name: str) -> Callable[..., Any]:
    @functools.wraps(method)
    def guarded(self: Any, *arguments: Any, **named: Any) -> Any:
        try:
            return method(self, *arguments, **named)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
        return _stand_in(self, name, arguments)

    guarded.guarded = True  # type: ignore[attr-defined]
    return guarded


def _stand_in(self: Any, name: str, arguments: tuple[Any, ...]) -> Any:
    """A result of the type that Qt expects: a wrong one is another exception."""
    from PySide6.QtCore import QRectF

    if name in ("rowCount", "columnCount", "event", "eventFilter", "viewportEvent", "sceneEvent"):
        return 0 if name.endswith("Count") else False
    if name == "boundingRect":
        return QRectF()
    if name.endswith("Event") or name in ("paint", "accept"):
        return None
    try:
        native = next(base for base in type(self).__mro__ if _is_qts(base) and name in vars(base))
        return getattr(native, name)(self, *arguments)
    except Exception:  # It is abstract, or its object has gone.
        return None
