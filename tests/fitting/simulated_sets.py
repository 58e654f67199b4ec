"""Sets made from the labelled ones, for kinds of file that those lack: small, inflected or scanned.

Each is named after its source, and is left out of a fitting together with it.
"""

import random
from collections import Counter, defaultdict

from labelled_sets import LabelledSet, shared_rows

_ENDINGS = "a e i u y o s n ar en em om ou um is es ov ej ie ach ami owi ego emu ssa lle nak"
_LETTERS, _READ_AS = "abcdefghilmnorstuvy", "so h eo cl co ft q bl lt it n u ce tv f lr n y v"
_MISREAD = dict(zip(_LETTERS, _READ_AS.split(), strict=True))
_WORDS_AROUND = 25


def simulated_sets(shared, sources):
    """`sources` holds the labelled sets by name."""

    def made(make, name, *options):
        return make(sources[name], shared_rows(shared, name), *options)

    return [
        *(made(smaller, name, 0.15) for name in ("swiss_people", "tudor_places", "swiss_places")),
        made(in_running_text, "inventors", "inflected", 500),
        made(in_running_text, "amsterdam", "scanned", 700),
        made(in_running_text, "tudor_places", "inflected", 700),
        made(in_running_text, "swiss_places", "scanned", 700),
        made(in_running_text, "affiliations", "inflected", 200),
        made(in_running_text, "affiliations", "scanned", 40, 30),
    ]


def smaller(source, rows, share):
    """The rows of some of the labels."""
    labels = sorted({row["label"] for row in rows} - {""})
    kept = set(random.Random(0).sample(labels, round(share * len(labels))))
    rows = [row for row in rows if row["label"] in kept]
    return LabelledSet.of(f"{source.name}, smaller", rows, source.settings.preset)


def in_running_text(source, rows, kind, count, mentions=2):
    """Names as a text gives them: a few often and many once, people also by surname alone.

    `kind` is "inflected", by an invented grammar, or "scanned".
    """
    chance = random.Random(f"{source.name} {kind}")
    vary = _inflector(chance) if kind == "inflected" else _scanner(chance)
    personal = source.names.preset.personal
    names = _clean_names(rows, least_words=1 + personal)
    names = chance.sample(names, min(count, len(names)))
    around = ["".join(map(chance.choice, ("bdgkmprst", "aeiou") * 3)) for _ in range(_WORDS_AROUND)]
    made = []
    for rank, name in enumerate(names, 1):
        for _ in range(1 + int(chance.random() * mentions * (len(names) / rank) ** 0.6)):
            words, draw = name.split(), chance.random()
            if personal and draw < 0.4:
                words = words[-1:]
            elif personal and draw < 0.5:
                words = [words[0], words[-1]] if len(words) > 2 else [words[0][0] + ".", words[-1]]
            elif personal and draw < 0.55:
                words = [words[0][: chance.randint(2, 4)] + ".", *words[1:]]
            elif not personal and draw < 0.04:
                words = [chance.choice(around), *words]
            made.append({"value": vary(words), "label": name})
    return LabelledSet.of(
        f"{source.name}, {kind}", made, source.settings.preset.replace("early-modern", "people")
    )


def _clean_names(rows, least_words):
    """The commonest spelling of each label, where it is a few plain words."""
    spellings = defaultdict(Counter)
    for row in rows:
        spellings[row["label"]][row["value"].split(",")[0].strip().title()] += 1
    found = {counts.most_common(1)[0][0] for counts in spellings.values()}
    return sorted(
        name for name in found if least_words <= len(name.split()) <= 4 and name.replace(" ", "").isalpha()
    )


def _inflector(chance):
    declensions = [chance.sample(_ENDINGS.split(), 5) for _ in range(4)]

    def inflect(words):
        if chance.random() < 0.45:
            return " ".join(words)
        case = min(int(chance.expovariate(0.6)), 4)
        return " ".join(
            word.removesuffix(word[-1] * (word[-1] in "aeiouy")) + declensions[ord(word[-1]) % 4][case]
            if len(word) > 3
            else word
            for word in words
        )

    return inflect


def _scanner(chance):
    def misread(letter):
        draw = chance.random()
        if draw < 0.022:
            return chance.choice(_MISREAD.get(letter, letter))
        return "" if draw < 0.027 else letter + " " if draw < 0.031 else letter

    return lambda words: "".join(map(misread, " ".join(words)))
