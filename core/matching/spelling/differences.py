"""Saying in plain words how two spellings differ, and where."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from rapidfuzz.distance import OSA

from namefold.core.matching.letters.costs import CostTable
from namefold.core.matching.letters.distance import LetterStep, align
from namefold.core.matching.letters.lexicon import LONGEST_WEIGHED
from namefold.core.matching.letters.skeletons import SAME_LETTER, skeletons
from namefold.core.matching.spelling.forenames import recognise
from namefold.core.names.folding import fold_letter, is_letter
from namefold.core.names.forms import Form
from namefold.core.names.parsing import Names

Span = tuple[int, int]
_MOST_WORDS = 12
_MOST_SWAPS = 4


class _Word(NamedTuple):
    """A folded word, and the position in the typed text of each of its letters."""

    letters: str
    places: tuple[int, ...]


def differing_letters(a: str, b: str, costs: CostTable) -> tuple[tuple[Span, ...], tuple[Span, ...]]:
    """Where the two spellings, as typed, differ by more than case, accents, punctuation and word order."""
    words_a, words_b = _typed_words(a), _typed_words(b)
    places: tuple[list[int], list[int]] = ([], [])
    for i, j in _pair_words([word.letters for word in words_a], [word.letters for word in words_b]):
        x, y = (_Word("", ()) if at is None else words[at] for at, words in ((i, words_a), (j, words_b)))
        m = n = 0
        for step in _steps(x.letters, y.letters, costs):
            if step.a != step.b:
                places[0].extend(x.places[m : m + len(step.a)])
                places[1].extend(y.places[n : n + len(step.b)])
            m, n = m + len(step.a), n + len(step.b)
    return _spans(places[0]), _spans(places[1])


def describe_same_form(a: str, b: str) -> str:
    """Why two spellings have one standardised form."""
    words_a, words_b = ([word.letters for word in _typed_words(text)] for text in (a, b))
    if a == b:
        return "the same spelling"
    if "".join(words_a) == "".join(words_b):
        return "the same but for capitals, accents, spacing or punctuation"
    only_a, only_b = [w for w in words_a if w not in words_b], [w for w in words_b if w not in words_a]
    if only_a and only_b:
        return f"{_quoted(only_a)} and {_quoted(only_b)} make no difference"
    return (
        f"{_quoted(only_a or only_b)} makes no difference"
        if only_a or only_b
        else "the same words in another order"
    )


def describe(a: Form, b: Form, names: Names, costs: CostTable) -> str:
    """How two different forms differ."""
    if not a.words or not b.words:
        return "one of them is not a name"
    notes: list[str] = []
    if a.words != b.words and "".join(a.words) == "".join(b.words):
        notes.append("spacing")
    elif names.preset.personal:
        notes += _describe_people(a, b, names, costs)
    else:
        for i, j in _pair_words(a.words, b.words):
            notes.append(
                _describe_words("" if i is None else a.words[i], "" if j is None else b.words[j], costs)
            )
    for x, y in ((a.marks, b.marks), (a.details, b.details), ((a.particle,), (b.particle,))):
        only_x, only_y = [w for w in x if w and w not in y], [w for w in y if w and w not in x]
        if x != y and bool(only_x) == bool(only_y):
            notes.append(f"{_quoted(only_x or x)} against {_quoted(only_y or y)}")
        elif x != y:
            notes.append(f"only one has {_quoted(only_x or only_y)}")
    if a.sex != b.sex:
        notes.append("a man's title and a woman's" if a.sex and b.sex else "a title")
    return "; ".join([note for note in dict.fromkeys(notes) if note][:5]) or "the same words in another order"


def _describe_people(a: Form, b: Form, names: Names, costs: CostTable) -> Iterator[str]:
    if "".join((*a.words[:-1], a.particle, a.words[-1])) == "".join((*b.words[:-1], b.particle, b.words[-1])):
        yield "spacing" if a.words != b.words else ""
        return
    shorter, longer = sorted((a, b), key=lambda form: len(form.words))
    if len(longer.words) == len(shorter.words) + 1 > 2:
        last, but_one = (OSA.normalized_distance(shorter.words[-1], word) for word in longer.words[:-3:-1])
        if but_one < last:
            yield from _describe_people(shorter, longer._replace(words=longer.words[:-1]), names, costs)
            yield f"only one has {_quoted(longer.words[-1:])}"
            return
    for at, (x, y) in enumerate(zip_longest(a.words[:-1], b.words[:-1], fillvalue="")):
        if x and y:
            yield _describe_forenames(x, y, names, costs) if x != y else ""
        else:
            yield f"only one has the {'middle name' if at else 'forename'} {(x or y).title()}"
    yield _describe_words(a.words[-1], b.words[-1], costs)


def _describe_forenames(a: str, b: str, names: Names, costs: CostTable) -> str:
    a, b = sorted((a, b), key=lambda word: len(word.removesuffix(".")))
    x, y = recognise([a, b], names.forenames, costs)
    dotted, a, b = a.endswith("."), a.removesuffix("."), b.removesuffix(".")
    shared = x.names & y.names
    name = min(shared or y.names, default=b).title()
    if len(b) == 1:
        return f"initials {a.upper()} and {b.upper()}"
    if len(a) == 1 or a == "vv":
        fits = costs.cost(a, b[0]) < 0.1 or any(costs.cost(a, full[0]) < 0.1 for full in y.names)
        if fits:
            return "initial"
        table = names.forenames.items()
        others = (word for word, known in table if y.names & known.names and not known.short)
        if any(costs.cost(a, word[0]) < 0.1 for word in others):
            return f"initial of another form of {name}"
        return f"{a.upper()} is not the initial of {name}"
    if shared and (x.latin or y.latin):
        return f"Latin form of {name}"
    start, *wholes = skeletons([a, b, name.lower()], costs, SAME_LETTER)
    cut_off = dotted or ((x.short or not x.names) and len(b) > len(a) + 1)
    if (shared and (x.short or y.short)) or (cut_off and any(whole.startswith(start) for whole in wholes)):
        return f"short for {name}"
    if x.names and y.names and not shared:
        return f"different forenames, {a.title()} and {b.title()}"
    steps = align(a, b, costs) if shared else []
    return f"forms of {name}" if sum(step.cost for step in steps) > 0.7 else _describe_words(a, b, costs)


def _describe_words(a: str, b: str, costs: CostTable) -> str:
    if not a or not b:
        return f"only one has {_quoted([a or b])}"
    swaps = list(dict.fromkeys(_describe_step(step) for step in _steps(a, b, costs) if step.a != step.b))
    return (
        ", ".join(swaps)
        if len(swaps) <= min(_MOST_SWAPS, len(a) / 2 + 1)
        else f"{_quoted([a])} against {_quoted([b])}"
    )


def _describe_step(step: LetterStep) -> str:
    if not step.a or not step.b:
        return f"{step.a or step.b} added or dropped"
    return "↔".join(sorted((step.a, step.b), key=lambda run: (-len(run), run)))


def _steps(a: str, b: str, costs: CostTable) -> list[LetterStep]:
    """The alignment or, where that would be slow or say nothing, one step for the whole words."""
    whole = a == b or not a or not b or max(len(a), len(b)) > LONGEST_WEIGHED
    return [LetterStep(a, b, 0)] if whole else align(a, b, costs)


def _pair_words(a: Sequence[str], b: Sequence[str]) -> Iterator[tuple[int | None, int | None]]:
    """The positions of the words that only one side has, paired off where they look alike."""
    in_a, in_b = set(a), set(b)
    left_a = [at for at, word in enumerate(a) if word not in in_b][:_MOST_WORDS]
    left_b = [at for at, word in enumerate(b) if word not in in_a][:_MOST_WORDS]
    options = [(OSA.normalized_distance(a[i], b[j]), i, j) for i in left_a for j in left_b]
    for unlike, i, j in sorted(options):
        if i in left_a and j in left_b and (unlike < 0.7 or a[i][0] == b[j][0]):
            left_a.remove(i)
            left_b.remove(j)
            yield i, j
    yield from ((i, None) for i in left_a)
    yield from ((None, j) for j in left_b)


def _typed_words(text: str) -> list[_Word]:
    folded = [
        (letter, at) for at, typed in enumerate(text) for letter in fold_letter(typed) if letter not in "[]?'"
    ]
    letters = "".join(letter if is_letter(letter) else " " for letter, _ in folded)
    return [
        _Word(word[0], tuple(at for _, at in folded[slice(*word.span())]))
        for word in re.finditer(r"\S+", letters)
    ]


def _spans(places: Sequence[int]) -> tuple[Span, ...]:
    spans: list[Span] = []
    for place in sorted(set(places)):
        start = spans.pop()[0] if spans and spans[-1][1] == place else place
        spans.append((start, place + 1))
    return tuple(spans)


def _quoted(words: Sequence[str]) -> str:
    text = " ".join(words)
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"
