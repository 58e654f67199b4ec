"""A personal name while it is being read."""

from dataclasses import dataclass, field

from namefold.core.names.forms import UNKNOWN_SEX


@dataclass(frozen=True)
class Typing:
    """The folded words that were typed with a stop, with a hyphen, and in lower case among capitals."""

    stopped: frozenset[str]
    hyphenated: frozenset[str]
    lower: frozenset[str]
    has_both_cases: bool


@dataclass
class NameReading:
    """What has been found in `words` so far. `parts` are the name's own words, between commas.

    `second` holds the words of a second name, which have not been read. The other lists are a form's.
    """

    words: list[str]
    typing: Typing
    parts: list[list[str]] = field(default_factory=lambda: [[]])
    sex: int = UNKNOWN_SEX
    marks: list[str] = field(default_factory=list)
    details: list[str] = field(default_factory=list)
    generations: set[str] = field(default_factory=set)
    about: list[str] = field(default_factory=list)
    second: list[str] = field(default_factory=list)

    @property
    def size(self) -> int:
        return sum(map(len, self.parts))

    @property
    def part(self) -> list[str]:
        """The name's words since the last comma."""
        return self.parts[-1]

    def end_of_part(self, at: int) -> int:
        """Where the next comma or semicolon is, or else the end."""
        words = self.words
        return next((end for end in range(at, len(words)) if words[end] in (",", ";")), len(words))


def between_commas(words: list[str]) -> list[list[str]]:
    return [part.split() for part in " ".join(words).replace(";", ",").split(",") if part.strip()]
