"""The register: a row for each person, with what the records say of them."""

from collections.abc import Iterable, Sequence

import numpy as np

from namefold.core.base.array_steps import count_pairs
from namefold.core.base.arrays import Ints
from namefold.core.base.progress import Progress, share, silent
from namefold.core.network.links import Network, find_network
from namefold.core.review.groups import Groups, Status
from namefold.core.review.listing import Finder, vouched_for
from namefold.core.review.roles import roles_of
from namefold.core.review.rulings import Seen
from namefold.core.review.state import State
from namefold.core.sheets.numbers import with_numbers

CHIEF_PARTNERS = 5
BETWEEN = " | "
_STAGE = "Writing the register"
_LONGEST_LIST = 30_000  # A workbook's cell holds 32,767 characters.
_COUNTS = ("group", "first year", "last year", "mentions", "records", "partners")
_ALWAYS = ("group", "standard", "spellings", "mentions", "records", "status")


def register(states: Sequence[State], progress: Progress = silent) -> list[list[str]]:
    """The table's columns, each under its header. People are in order of field, then of surname.

    Unresolved short forms come last. Columns that would be empty are left out.
    """
    count = len(states)
    fields = [_field(s, share(progress, at / count, (at + 1) / count)) for at, s in enumerate(states)]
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
        ids[group] = match.entry.id if match.entry else ""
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


def _field(state: State, progress: Progress) -> dict[str, list[str]]:
    groups, network = state.groups, find_network(state, progress=share(progress, 0, 0.3))
    everyone = range(len(groups))
    progress(_STAGE, 0.3)
    columns = {
        "group": _numbers(groups.id),
        "standard": groups.names,
        "authority id": authority_ids(groups),
        "spellings": _spellings(groups),
        "first year": _numbers(groups.spans.first, blank=True),
        "last year": _numbers(groups.spans.last, blank=True),
        "mentions": _numbers(groups.size),
        "records": _numbers(network.records),
    }
    progress(_STAGE, 0.6)
    roles, counts = roles_of(state.catalogue).names, network.role_counts
    holder, role = np.nonzero(counts)
    order = np.lexsort((-counts[holder, role], holder))
    holder, role = holder[order], role[order]
    columns["roles"] = counted_lists(len(groups), holder, (roles[at] for at in role), counts[holder, role])
    columns |= {f"as {name}": _numbers(counts[:, at]) for at, name in enumerate(roles)}
    if len(network.a):
        columns |= {"partners": _numbers(network.degree), "chief partners": _chief_partners(network)}
    columns["status"] = _statuses(state)
    columns["note"] = [groups.notes.get(group, "") for group in everyone]
    progress(_STAGE, 0.8)
    in_order = np.lexsort((Finder(groups.mentions.spellings).by_surname(state), groups.open))
    listed = in_order[groups.status[in_order] != Status.NOT_A_NAME].tolist()
    return {header: [cells[group] for group in listed] for header, cells in columns.items()}


def _numbers(numbers: Ints, *, blank: bool = False) -> list[str]:
    return ["" if blank and not number else str(number) for number in numbers.tolist()]


def _spellings(groups: Groups) -> list[str]:
    group, spelling, count = count_pairs(groups.of_mention, groups.mentions.spelling)
    order = np.lexsort((-count, group))
    texts = map(groups.mentions.spellings.__getitem__, spelling[order].tolist())
    return counted_lists(len(groups), group[order], texts, count[order])


def _chief_partners(network: Network) -> list[str]:
    """Unresolved initials are nobody in particular, so they come after everyone else."""
    groups = network.state.groups
    person, partner = np.r_[network.a, network.b], np.r_[network.b, network.a]
    weight = np.tile(network.weight, 2)
    order = np.lexsort((partner, -weight, groups.open[partner], person))
    rank = np.arange(len(order)) - np.searchsorted(person[order], person[order])
    chief = order[rank < CHIEF_PARTNERS]
    names = map(groups.names.__getitem__, partner[chief].tolist())
    return counted_lists(len(groups), person[chief], names, weight[chief])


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
