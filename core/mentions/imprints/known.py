"""What the clear imprints of a column say, to help with the others."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

Keys = tuple[str, ...]


@dataclass(frozen=True)
class Known:
    """Names as the keys of their words. `roles` gives each name, and each surname, its commonest roles."""

    roles: dict[Keys, int] = field(default_factory=dict)
    forenames: frozenset[str] = frozenset()
    initialled: frozenset[tuple[str, str]] = frozenset()

    @classmethod
    def of(cls, clear: Iterable[tuple[Keys, int]]) -> "Known":
        """From each clear name and its roles, in any order."""
        counts: defaultdict[Keys, Counter[int]] = defaultdict(Counter)
        surnames: defaultdict[str, set[str]] = defaultdict(set)
        for (keys, roles), count in Counter(clear).items():
            counts[keys][roles] += count
            if len(keys) > 1 and len(keys[-1]) > 1:
                counts[keys[-1:]][roles] += count
                surnames[keys[0]].add(keys[-1])
        return cls(
            {keys: max(sorted(count), key=count.__getitem__) for keys, count in counts.items()},
            frozenset(first for first, after in surnames.items() if len(first) > 1 and len(after) > 1),
            frozenset((first[0], surname) for first, after in surnames.items() for surname in after),
        )


class Consulting:
    """The way to what is known. An imprint that never used it need not be read again."""

    def __init__(self, known: Known) -> None:
        self._known = known
        self.asked = False

    @property
    def known(self) -> Known:
        self.asked = True
        return self._known
