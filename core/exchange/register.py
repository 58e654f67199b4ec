"""The register: a row for each person, with what the records say of them."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from namefold.core.base.array_steps import count_pairs
from namefold.core.base.arrays import Ints
from namefold.core.base.progress import Progress, share, silent
from namefold.core.names.languages import with_packs
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.names.presets import load_preset
from namefold.core.names.styles import surname_keys
from namefold.core.network.links import Network, Scope, find_network
from namefold.core.review.groups import Groups, Status
from namefold.core.review.headings import headings
from namefold.core.review.listing import vouched_for
from namefold.core.review.particulars import addresses, relations
from namefold.core.review.roles import roles_of
from namefold.core.review.rulings import Seen
from namefold.core.review.standing import KIND_WORDS, standings
from namefold.core.review.state import State
from namefold.core.review.towns import towns_of
from namefold.core.sheets.numbers import with_numbers

CHIEF_PARTNERS = 5
BETWEEN = " | "
_STAGE = "Writing the register"
_LONGEST_LIST = 30_000  # A workbook's cell holds 32,767 characters.
_MARK = re.compile(r" \([^()]*\)$")
_COUNTS = ("group", "first year", "last year", "died", "mentions", "records", "partners")
_ALWAYS = ("group", "standard", "spellings", "mentions", "records", "status")


def register(
    states: Sequence[State], progress: Progress = silent, town: str | None = None
) -> list[list[str]]:
    """The table's columns, each under its header. The order is by field, kind and surname.

    With a `town`, only its imprints count. Columns that would be empty are left out.
    """
    count = len(states)
    fields = [_field(s, town, share(progress, at / count, (at + 1) / count)) for at, s in enumerate(states)]
    if count > 1:
        named = zip(states, fields, strict=True)
        fields = [{"field": [state.inputs.name] * len(field["group"])} | field for state, field in named]
    headers = dict.fromkeys(header for field in fields for header in field)
    columns = [
        [header, *(cell for field in fields for cell in field.get(header, [""] * len(field["group"])))]
        for header in headers
    ]
    columns = with_numbers(columns, (*_COUNTS, *(header for header in headers if header.startswith("as "))))
    return [column for column in columns if column[0] in _ALWAYS or any(column[1:])]


def authority_ids(groups: Groups) -> list[str]:
    ids = [""] * len(groups)
    for group, match in groups.matches.items():
        ids[group] = match.id
    return ids


def counted_lists(count: int, owner: Ints, texts: Iterable[str], numbers: Ints) -> list[str]:
    """For each of `count` owners, its texts with their numbers: “Ann Oake (12) | A. Oake (3)”."""
    lists: list[list[str]] = [[] for _ in range(count)]
    for at, text, number in zip(owner.tolist(), texts, numbers.tolist(), strict=True):
        lists[at].append(f"{text} ({number})")
    return [_fitted(items) for items in lists]


def _fitted(items: list[str]) -> str:
    text = BETWEEN.join(items)
    if len(text) <= _LONGEST_LIST:
        return text
    kept = int((np.cumsum([len(item) + len(BETWEEN) for item in items]) <= _LONGEST_LIST).sum())
    return BETWEEN.join((*items[:kept], f"and {len(items) - kept} more"))


def _field(state: State, town: str | None, progress: Progress) -> dict[str, list[str]]:
    groups, names, standing = state.groups, headings(state, share(progress, 0, 0.3)), standings(state)
    network = find_network(state, Scope(town=town), share(progress, 0.3, 0.4))
    mentions, everyone = network.mentions, range(len(groups))
    size = np.bincount(groups.of_mention[mentions], minlength=len(groups))
    personal = load_preset(state.inputs.settings.parsing.preset).personal
    columns = {
        "kind": [KIND_WORDS[kind][0] if personal else "" for kind in standing.tolist()],
        "heading": names if names is not groups.names else [""] * len(groups),
        "group": _numbers(groups.id),
        "standard": groups.names,
        "authority id": authority_ids(groups),
        "spellings": _counted_by_group(groups, mentions, groups.mentions.spelling, groups.mentions.spellings),
        "first year": _numbers(network.spans.first, blank=True),
        "last year": _numbers(network.spans.last, blank=True),
        "stray years": _stray_years(groups, mentions[~groups.posthumous[mentions]]),
        **_stated(groups, names),
        "posthumous": _stray_years(groups, mentions[groups.posthumous[mentions]]),
        "mentions": _numbers(size),
        "records": _numbers(network.records),
    }
    progress(_STAGE, 0.5)
    roles, counts = roles_of(state.catalogue).names, network.role_counts
    holder, role = np.nonzero(counts)
    order = np.lexsort((-counts[holder, role], holder))
    holder, role = holder[order], role[order]
    columns["roles"] = counted_lists(len(groups), holder, (roles[at] for at in role), counts[holder, role])
    columns |= {f"as {name}": _numbers(counts[:, at]) for at, name in enumerate(roles)}
    towns = towns_of(state.catalogue)
    placed = mentions[towns.of_mention[mentions] > 0]
    columns["towns"] = _counted_by_group(groups, placed, towns.of_mention, towns.names)
    if any(batch.finding.extract for batch in state.catalogue.batches):
        progress(_STAGE, 0.6)
        for header, lists in (
            ("addresses", addresses(state, mentions)),
            ("relations", relations(state, mentions, names)),
        ):
            columns[header] = [_fitted(lists.get(group, [])) for group in everyone]
    if len(network.a):
        among_people = find_network(state, Scope(town=town, unresolved=False), share(progress, 0.7, 0.8))
        columns["partners"] = _numbers(among_people.degree)
        columns["chief partners"] = _chief_partners(among_people, names)
    columns["status"] = _statuses(state)
    columns["note"] = [groups.notes.get(group, "") for group in everyone]
    progress(_STAGE, 0.8)
    parsing = with_packs(groups.mentions.spellings, state.inputs.settings.parsing)
    keys = surname_keys([_MARK.sub("", name) for name in names], parsing)
    listed = sorted(
        np.flatnonzero(size).tolist(), key=lambda g: (standing[g], keys[g], groups.spans.first[g])
    )
    return {header: [cells[group] for group in listed] for header, cells in columns.items()}


def _numbers(numbers: Ints, *, blank: bool = False) -> list[str]:
    return ["" if blank and not number else str(number) for number in numbers.tolist()]


def _counted_by_group(groups: Groups, mentions: Ints, value: Ints, texts: list[str]) -> list[str]:
    group, number, count = count_pairs(groups.of_mention[mentions], value[mentions])
    order = np.lexsort((-count, group))
    return counted_lists(
        len(groups), group[order], map(texts.__getitem__, number[order].tolist()), count[order]
    )


def _stated(groups: Groups, names: list[str]) -> dict[str, list[str]]:
    """What the user has stated. A relation names the other person with their id."""
    columns = {header: [""] * len(groups) for header in ("died", "generation", "widow of", "succeeded by")}
    for group, facts in groups.facts.items():
        related = (
            None if g is None else f"{names[g]} [{groups.id[g]}]" for g in (facts.widow_of, facts.successor)
        )
        for cells, value in zip(columns.values(), (facts.died, facts.generation, *related), strict=True):
            cells[group] = "" if value is None else str(value)
    return columns


def _stray_years(groups: Groups, mentions: Ints) -> list[str]:
    group, year = groups.of_mention[mentions], groups.mentions.year[mentions]
    stray = (year != UNKNOWN_YEAR) & ((year < groups.spans.first[group]) | (year > groups.spans.last[group]))
    earliest = int(year.min(initial=0))
    group, since, count = count_pairs(group[stray], year[stray] - earliest)
    return counted_lists(len(groups), group, map(str, (since + earliest).tolist()), count)


def _chief_partners(network: Network, names: list[str]) -> list[str]:
    person, partner = np.r_[network.a, network.b], np.r_[network.b, network.a]
    weight = np.tile(network.weight, 2)
    order = np.lexsort((partner, -weight, person))
    rank = np.arange(len(order)) - np.searchsorted(person[order], person[order])
    chief = order[rank < CHIEF_PARTNERS]
    return counted_lists(
        len(names), person[chief], map(names.__getitem__, partner[chief].tolist()), weight[chief]
    )


def _statuses(state: State) -> list[str]:
    groups, seen = state.groups, vouched_for(state)
    same = groups.status == Status.SAME
    cases = {
        "unsure": groups.status == Status.UNSURE,
        "unresolved": groups.open,
        "perhaps two people": groups.namesakes,
        "checked": same & (seen == Seen.SINGLY),
        "accepted in bulk": same,
        "set apart": groups.status == Status.DIFFERENT,
        "one spelling": groups.status == Status.ALONE,
    }
    return list(np.select(list(cases.values()), list(cases), "not checked").tolist())
