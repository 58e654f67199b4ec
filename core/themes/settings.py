"""What the user can choose about finding themes."""

from dataclasses import dataclass

from namefold.core.base.errors import NamefoldError

METHODS = ("improved", "published")
METRICS = ("silhouette", "calinski-harabasz")
MOST_THEMES = 1000
MOST_SAMPLES = 100
MOST_DIMENSIONS = 300


@dataclass(frozen=True)
class ThemeSettings:
    """Plain JSON-able fields. None leaves the choice to the program."""

    k: int | None = None
    """The number of themes, which overrules the curves."""
    max_k: int | None = None
    """F, the most themes to try."""
    samples: int | None = None
    """B, the number of samples."""
    metric: str = "silhouette"
    method: str = "improved"
    seed: int = 0
    language: str | None = None
    """Whose stop words and stemmer to use: one of `languages.LANGUAGES`, or "none"."""
    old_spelling: bool | None = None
    """Take words that differ only by the cheapest letter swaps for one."""
    costs: str = ""
    """The cost table for that, as CSV; "" is the built-in one for early-modern print."""
    damp_counts: bool = True
    """Count a word that a row repeats by its logarithm."""
    commonest: float = 0.8
    """Drop words found in more than this share of the different texts."""
    rarest: int = 2
    """Drop words found in fewer rows than this."""
    dimensions: int | None = None
    """Reduce the rows to this many dimensions; None keeps them all."""

    def __post_init__(self) -> None:
        for value, what, least, most, option in (
            (self.k, "The number of themes", 1, MOST_THEMES, "--k"),
            (self.max_k, "The most themes to try", 2, MOST_THEMES, "--max-k"),
            (self.samples, "The number of samples", 1, MOST_SAMPLES, "--samples"),
            (self.seed, "The seed", 0, 2**32 - 1, "--seed"),
            (self.commonest, "The cut-off for common words", 0.01, 1, ""),
            (self.rarest, "The cut-off for rare words", 1, 10**6, ""),
            (self.dimensions, "The number of dimensions", 2, MOST_DIMENSIONS, ""),
        ):
            if value is not None and not least <= value <= most:
                raise NamefoldError(f"{what} must be from {least} to {most:,}, not {value}.", option)
        for choice, what, choices in ((self.metric, "metric", METRICS), (self.method, "method", METHODS)):
            if choice not in choices:
                raise NamefoldError(
                    f"The {what} must be {' or '.join(choices)}, not {choice!r}.", f"--{what}"
                )

    @property
    def published(self) -> bool:
        return self.method == "published"

    @property
    def sample_count(self) -> int:
        # The published samples shrink as B grows, so it can afford fewer.
        return self.samples or (3 if self.published else 5)
