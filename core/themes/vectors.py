"""Text as points: TF-IDF weights of unit length."""

import heapq
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from namefold.core.base.arrays import Floats, Ints
from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, share
from namefold.core.matching.letters.costs import built_in_costs, parse_costs
from namefold.core.themes.languages import NO_LANGUAGE
from namefold.core.themes.points import Matrix, Points, some_of, squares, unit_length
from namefold.core.themes.settings import ThemeSettings
from namefold.core.themes.words import count_words

_ROWS_FOR_REDUCTION = 3000
_MOST_WORDS = 50_000
_SORTED_AT_ONCE = 10_000


def text_points(texts: Sequence[str], settings: ThemeSettings, progress: Progress) -> Points:
    """One point for each different bag of words; the published method keeps one a row."""
    distinct, text_of_row = _sorted_distinct(texts)
    costs = parse_costs(settings.costs) if settings.costs else built_in_costs("early-modern")
    # The published method knows nothing of spelling, and with no language every word is kept as it is.
    plain = settings.published or settings.language == NO_LANGUAGE
    found = count_words(
        distinct,
        settings.language,
        share(progress, 0, 0.8),
        costs if settings.old_spelling or (settings.old_spelling is None and not plain) else None,
        surely_old=bool(settings.old_spelling),
    )
    if not found.words:
        raise NamefoldError(
            "The column has only stop words (such as “the” and “of”) and single letters. "
            "Choose a column of titles, subjects or descriptions."
        )

    progress("Weighing the words", 0.8)
    bag_of_text, first = _distinct_rows(found.counts)
    counts, bag_of_row = found.counts[first], bag_of_text[text_of_row]
    worded = np.diff(counts.indptr) > 0
    if worded.sum() == 1:
        raise NamefoldError("Every row has the same words, so there are no themes to tell apart.")
    rows = np.bincount(bag_of_row)
    in_bags = np.bincount(counts.indices)
    in_rows = np.bincount(counts.indices, np.repeat(rows, np.diff(counts.indptr)))
    kept = np.flatnonzero((in_rows >= settings.rarest) & (in_bags <= settings.commonest * worded.sum()))
    if not len(kept):
        raise NamefoldError(
            f"No word is in at least {settings.rarest} rows without being in nearly all of them, so nothing "
            "sets some rows apart. Themes need more rows, with spaces between their words."
        )
    # Every theme has a weight for every word, so their number is what bounds the memory.
    kept = np.sort(kept[np.argsort(-in_rows[kept], kind="stable")[:_MOST_WORDS]])
    progress("Weighing the words", 0.83)
    counts = counts[:, kept]
    rarity = (1 + np.log((1 + worded.sum()) / (1 + in_bags[kept]))).astype(np.float32)

    def weigh(counted: sparse.csr_array) -> sparse.csr_array:
        weights = counted.copy()
        if settings.damp_counts:
            weights.data = 1 + np.log(weights.data)
        weights.data *= rarity[weights.indices]
        return unit_length(weights)

    features = weigh(counts)
    basis = None
    if settings.dimensions and settings.dimensions < len(kept):
        basis = _main_directions(features, settings.dimensions, share(progress, 0.85, 0.97))

    def place(weights: sparse.csr_array) -> Matrix:
        return weights if basis is None else unit_length(weights @ basis)

    progress("Weighing the words", 0.97)
    matrix = place(features)
    usable = squares(matrix) > 0.5
    bags = np.repeat(np.arange(len(rows)), usable * (rows if settings.published else 1))

    def shuffled(sample: Ints, rng: np.random.Generator) -> Matrix:
        mixed = counts[bags[sample]]
        mixed = sparse.csr_array((mixed.data, rng.permutation(mixed.indices), mixed.indptr), mixed.shape)
        mixed.sum_duplicates()
        return place(weigh(mixed))

    progress("Weighing the words", 1)
    of_row = np.where(usable[bag_of_row], np.searchsorted(bags, bag_of_row), -1)
    # Texts that differ only in dropped words are different points, but in the same place.
    kind = _distinct_rows(counts)[0][bags]
    guessed = settings.language is None and found.language != NO_LANGUAGE
    notes = (f"The words were read as {found.language.title()}.",) * guessed
    notes += ("Old spellings of a word, such as “warre” and “war”, count as one.",) * found.old_spelling
    words = [found.words[word] for word in kept.tolist()]
    return Points(
        matrix[bags],
        of_row,
        shuffled,
        features[bags],
        words,
        kind,
        np.zeros(len(bags), bool),
        found.language,
        notes,
    )


def _sorted_distinct(texts: Sequence[str]) -> tuple[list[str], Ints]:
    """The different texts, and each text's place among them. One long sort would hold up the window."""
    distinct = list(set(texts))
    runs = (
        sorted(distinct[start : start + _SORTED_AT_ONCE])
        for start in range(0, len(distinct), _SORTED_AT_ONCE)
    )
    place = {text: number for number, text in enumerate(heapq.merge(*runs))}
    return list(place), np.array([place[text] for text in texts])


def _distinct_rows(counts: sparse.csr_array) -> tuple[Ints, Ints]:
    """Each row's number among the different rows, and the first row of each."""
    keys = np.random.default_rng(0).integers(2**63, size=counts.shape[1], dtype=np.uint64)
    _, first, number = np.unique(counts.astype(np.uint64) @ keys, return_index=True, return_inverse=True)
    return number, first


def _main_directions(weights: sparse.csr_array, dimensions: int, progress: Progress) -> Floats:
    """The span of the leading singular vectors (latent semantic analysis), by subspace iteration."""
    rng = np.random.default_rng(0)
    some = weights[some_of(weights.shape[0], _ROWS_FOR_REDUCTION, rng)]
    left = rng.standard_normal((some.shape[0], min(dimensions, some.shape[0])))
    rounds = 6
    for done in range(rounds):
        progress("Reducing the dimensions", done / rounds)
        left = np.linalg.qr(some @ (some.T @ left))[0]
    progress("Reducing the dimensions", 1)
    right = some.T @ left
    strength, turn = np.linalg.eigh(right.T @ right)
    real = strength > 1e-6
    basis: Floats = (right @ (turn[:, real] / np.sqrt(strength[real]))).astype(np.float32)
    return basis
