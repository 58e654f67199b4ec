"""Headings: each group's name as a modern catalogue would give it, for the register and the network."""

from collections import Counter
from weakref import WeakKeyDictionary

import numpy as np

from namefold.core.base.array_steps import count_pairs
from namefold.core.base.progress import Progress, silent
from namefold.core.names.languages import with_packs
from namefold.core.names.mentions import Mentions
from namefold.core.names.modernising import Moderniser
from namefold.core.names.presets import load_preset
from namefold.core.names.settings import ParseSettings
from namefold.core.names.styles import PERSONAL_STYLES, styled
from namefold.core.review.groups import Groups, Status
from namefold.core.review.naming import Marks, labelled
from namefold.core.review.standing import Standing, standings
from namefold.core.review.state import State

_STAGE = "Writing the headings"
_REPORT_EVERY = 1000
_INITIALS = 3
"""So few capitals are initials, and no word."""
_known: WeakKeyDictionary[Groups, list[str]] = WeakKeyDictionary()
_read: WeakKeyDictionary[Mentions, tuple[ParseSettings, list[str], Moderniser]] = WeakKeyDictionary()


def headings(state: State, progress: Progress = silent) -> list[str]:
    """Only old personal names differ from their standard names. One that was decided on keeps its letters."""
    groups, settings = state.groups, state.inputs.settings
    preset = load_preset(settings.parsing.preset)
    if not (preset.personal and preset.historic):
        return groups.names
    if groups not in _known:
        names = _modern(state, progress)
        if settings.name_style in PERSONAL_STYLES:
            turned = styled(
                names, settings.name_style, with_packs(groups.mentions.spellings, settings.parsing)
            )
            firms = standings(state) == Standing.FIRM
            names = [name if firm else new for name, new, firm in zip(names, turned, firms, strict=True)]
        placed = np.flatnonzero(~groups.open & (groups.status != Status.NOT_A_NAME)).tolist()
        bearers = Counter(names[group] for group in placed)
        shared = {group: names[group] for group in placed if bearers[names[group]] > 1}
        marks = Marks(state.catalogue, groups.of_mention, groups.spans, groups.id, state.naming.places)
        told_apart = labelled(shared, marks)
        _known[groups] = [told_apart.get(group, name) for group, name in enumerate(names)]
    return _known[groups]


def _modern(state: State, progress: Progress) -> list[str]:
    groups, spellings = state.groups, state.catalogue.mentions.spellings
    parsing, mentions = state.inputs.settings.parsing, groups.mentions
    progress(_STAGE, 0)
    if mentions not in _read or _read[mentions][0] != parsing:
        settings = with_packs(spellings, parsing)
        tidied = zip(spellings, styled(spellings, "tidied", settings), strict=True)
        tidy = [text if text.isupper() and len(text) <= _INITIALS else new for text, new in tidied]
        _read[mentions] = parsing, tidy, Moderniser(settings, tidy)
    _, tidy, moderniser = _read[mentions]
    rows = [Counter[str]() for _ in range(len(groups))]
    pairs = count_pairs(groups.of_mention, groups.mentions.spelling)
    for group, spelling, count in zip(*(each.tolist() for each in pairs), strict=True):
        rows[group][tidy[spelling]] += count
    names = []
    for group, best in enumerate(groups.best_spelling.tolist()):
        if group % _REPORT_EVERY == 0:
            progress(_STAGE, group / len(groups))
        names.append(groups.decided_names.get(group) or moderniser.heading(tidy[best], rows[group]))
    return names
