"""Updating from a file that Namefold exported: what is its own doing there, and what is the user's."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from namefold.core.base.array_steps import commonest
from namefold.core.base.plurals import counted
from namefold.core.base.progress import Progress
from namefold.core.mentions.aligning import NONE, Alignment, align_columns
from namefold.core.mentions.batch import Batch
from namefold.core.project.cleaned import cleaned
from namefold.core.project.following import Lost, still_the_same
from namefold.core.project.workspace import Workspace
from namefold.core.review import commands
from namefold.core.review.decisions import Clause, Decision, Kind
from namefold.core.review.state import State
from namefold.core.sheets.changes import plan_changes
from namefold.core.sheets.sheet import Sheet, one_line

_STANDARD, _GROUP = "(standard)", "(group)"
_FEW = 20


class Amendment(NamedTuple):
    """What a standard name that was changed by hand seems to say.

    It is not `likely` if the export may only be older than the project's last decisions.
    """

    text: str
    decisions: tuple[Decision, ...]
    likely: bool


def has_added_columns(sheet: Sheet) -> bool:
    return any(header.endswith((_GROUP, _STANDARD)) for header in sheet.header)


def closest_export(workspace: Workspace, number: int, names: Sequence[int], sheet: Sheet) -> Sheet:
    """The batch's sheet as it is, or one of its exports: whichever `sheet` is most like."""
    old = workspace.first.catalogue.batches[number].sheet
    first, *others = workspace.fields.values()

    def exports(*, in_place: bool) -> Iterator[Sheet]:
        for only in (False, True):
            changes = plan_changes(
                old, cleaned(first, number, replace=in_place, accepted_only=only, others=others)
            )
            columns = [column[len(old.top) :] for column in changes.whole_columns()[: len(changes.header)]]
            yield replace(old, header=changes.header, columns=columns)

    cells = {a: Counter(sheet.columns[b]) for b, a in enumerate(align_columns(old, sheet)) if a in names}
    standard = {h: Counter(sheet.columns[b]) for b, h in enumerate(sheet.header) if h.endswith(_STANDARD)}

    def shared_names(version: Sheet) -> tuple[int, int]:
        added = (
            (cells, standard.get(header))
            for header, cells in zip(version.header, version.columns, strict=True)
        )
        return (
            sum((Counter(version.columns[column]) & now).total() for column, now in cells.items()),
            sum((Counter(column) & now).total() for column, now in added if now),
        )

    # The group column of an export tells apart rows that are otherwise the same.
    versions = list(exports(in_place=False)) if has_added_columns(sheet) else [old]
    if any(now.keys() != set(old.columns[column]) for column, now in cells.items()):
        versions += exports(in_place=True)
    return max(versions, key=shared_names)


def holding_names(workspace: Workspace, edition: Decision, progress: Progress) -> list[Decision]:
    """Standard names that come back as spellings are not to be styled, or told apart, a second time."""
    after, held = workspace.after(workspace.history.then(edition), progress), []
    for field_id, old in workspace.fields.items():
        new = after.fields[field_id]
        at = old.catalogue.locate(new.catalogue.ids)
        groups, earlier = commonest(new.groups.of_mention[at >= 0], old.groups.of_mention[at[at >= 0]])
        pairs = zip(groups.tolist(), earlier.tolist(), strict=True)
        names = {
            group: old.groups.name(was)
            for group, was in pairs
            if new.groups.id[group] == old.groups.id[was] and new.groups.name(group) != old.groups.name(was)
        }
        members = map(new.catalogue.members, new.groups.mentions_of_each(np.array(list(names), int)))
        if clauses := [
            Clause(Kind.RENAME, (m,), name) for m, name in zip(members, names.values(), strict=True)
        ]:
            held.append(commands.decision(new, "hold names", {"count": len(clauses)}, clauses, bulk=True))
    return held


def amendments(
    workspace: Workspace, number: int, exported: Sheet, sheet: Sheet, alignment: Alignment, progress: Progress
) -> tuple[list[Amendment], list[Lost]]:
    """What the user wrote over standard names in `exported`, and the changes that say no one thing."""
    offered: list[Amendment] = []
    unread = []
    kept = np.flatnonzero(alignment.rows != NONE)
    was = alignment.rows[kept]

    def changed(b: int, a: int) -> Iterator[tuple[int, str, str]]:
        """The old row and both texts of each cell that is neither as exported nor as the project has it."""
        now, old = np.array(sheet.columns[b], object)[kept], workspace.first.catalogue.batches[number].sheet
        differs = now != np.array(exported.columns[a], object)[was]
        if a < len(old.columns):
            differs &= now != np.array(old.columns[a], object)[was]
        for row, text in zip(was[differs].tolist(), now[differs].tolist(), strict=True):
            if text.strip() != exported.columns[a][row].strip():
                yield row, exported.columns[a][row], text

    columns = [(b, a) for b, a in enumerate(alignment.columns) if a != NONE]
    outdated = any(any(changed(b, a)) for b, a in columns if exported.header[a].endswith(_GROUP))
    for state in workspace.fields.values():
        catalogue, batch = state.catalogue, state.catalogue.batches[number]
        written: dict[int, str] = {}
        in_place = False
        for (slot, column), (b, a) in product(enumerate(batch.name_columns), columns):
            header = exported.header[a]
            if a == column and exported.columns[a] != batch.sheet.columns[a]:
                in_place = True
            elif _standardised_in(batch, header) != column:
                continue
            own = np.flatnonzero((catalogue.batch == number) & (catalogue.slot == slot))
            rows = catalogue.row[own]
            for row, before, now in changed(b, a):
                mentions = own[slice(*np.searchsorted(rows, [row, row + 1]))]
                names = [state.groups.name(group) for group in state.groups.of_mention[mentions].tolist()]
                if found := _replaced(names, before, now):
                    written[int(mentions[found[0]])] = found[1]
                elif a != column:
                    why = f"its standard name now reads “{one_line(now)}”, which is no decision on one name"
                    unread.append(Lost(exported.row_number(row), before, " | ".join(names), why))
        if written:
            offered += _as_decisions(state, written, progress, outdated=outdated, in_place=in_place)
    return offered, unread


def _replaced(names: Sequence[str], was: str, now: str) -> tuple[int, str] | None:
    """Which of a cell's names is all that differs between two texts, and what stands in its place."""
    if len(names) == 1 and now.strip() and names[0] not in was:
        return 0, now.strip()
    start, found = 0, []
    for at, name in enumerate(names):
        if (begin := was.find(name, start)) >= 0:
            start = begin + len(name)
            if now.startswith(was[:begin]) and now.endswith(was[start:]):
                found.append((at, now[begin : len(now) - len(was) + start].strip()))
    return found[0] if len(found) == 1 and found[0][1] else None


def _as_decisions(
    state: State, written: dict[int, str], progress: Progress, *, outdated: bool, in_place: bool
) -> Iterator[Amendment]:
    """An export is `outdated` if its ids are not the project's. A name changed `in_place` is a new cell."""
    groups, changed = state.groups, defaultdict[tuple[int, str], list[int]](list)
    for mention, text in written.items():
        changed[int(groups.of_mention[mention]), text].append(mention)
    same = still_the_same(state, [(mentions[0], text) for (_, text), mentions in changed.items()], progress)
    ways = Counter(group for group, _ in changed)
    named, decided = {name: group for group, name in enumerate(groups.names)}, _decided_since(state)
    # Nobody retypes most of a long list of names: they were exported in another style.
    restyled = len(ways) > max(_FEW, len(groups) // 2)
    for (group, text), listed in changed.items():
        mentions, name = np.array(listed), groups.name(group)
        whole = len(mentions) == groups.size[group]
        rows = f"“{name}”" if whole else f"{counted(len(mentions), 'row')} of “{name}”"
        if in_place and ((listed[0], text) not in same or ways[group] > 1 or text in named):
            continue
        if (other := named.get(text, group)) != group:
            words, made = f"Move {rows} to “{text}”", [commands.move(state, mentions, other)]
            merit = state.naming.merit
            if merit[groups.mentions.spelling[mentions]].max() >= merit[groups.best_spelling[other]]:
                made.append(commands.rename(state, other, text))  # Or the newcomer would name the group.
        elif whole or (ways[group] == 1 and (listed[0], text) in same):
            words, made = f"Rename “{name}” to “{text}”", [commands.rename(state, group, text)]
        else:
            clause = Clause(Kind.RENAME, (state.catalogue.members(mentions),), text)
            naming = commands.decision(state, "rename", {"group": name, "name": text}, [clause])
            made = [*filter(None, [commands.take_out(state, group, mentions)]), naming]
            words = f"Make {rows} another group, “{text}”"
        known = text in named or text.partition(" (")[0] in state.catalogue.spelling_index
        older = restyled or (group, text) in decided or (outdated and known)
        yield Amendment(words, tuple(made), likely=not older and (whole or not in_place))


def _decided_since(state: State) -> set[tuple[int, str]]:
    """Each group with the names that decisions about it mention, which an older export may have shown."""
    found = set()
    for decision, clause in state.rulings.clauses:
        said = decision.arguments
        if decision.verb != "accept":
            names = {
                *said.get("names", ()),
                *(said[key] for key in ("group", "name", "entry") if said.get(key)),
            }
            mentions = [mention for part in clause.parts for mention in state.catalogue.resolve(part)]
            found |= {(g, name) for g in set(state.groups.of_mention[mentions].tolist()) for name in names}
    return found


def _standardised_in(batch: Batch, header: str) -> int | None:
    """The name column whose standard names an exported column holds. "Groom father" is not the groom."""
    stems = {batch.name_header(column): column for column in batch.name_columns}
    fitting = [stem for stem in stems if header.startswith(f"{stem} ") and header.endswith(_STANDARD)]
    return stems[max(fitting, key=len)] if fitting else None
