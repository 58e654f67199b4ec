"""Bringing in the decisions of a colleague's copy of the project."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, share, silent
from namefold.core.mentions.aliases import Pairs, lowest
from namefold.core.mentions.catalogue import Catalogue
from namefold.core.mentions.identity import digest
from namefold.core.project import editing, spelling_out
from namefold.core.project.database import is_open_here, reading
from namefold.core.project.left_behind import LeftBehind, differs, edition_key, of_names, of_rows
from namefold.core.project.meeting import same_mentions, same_rows
from namefold.core.project.migrations import contents_of
from namefold.core.project.rebasing import rebased
from namefold.core.project.setup import Setup
from namefold.core.project.withdrawals import undone_there, withdrawal_conflicts
from namefold.core.project.workspace import Workspace
from namefold.core.review.conflicts import Conflict, OfferedDecisions, Side, find_conflicts, settling, side_of
from namefold.core.review.decisions import Decision, later_than
from namefold.core.review.history import LEARN, PURGED, SETTLE, History
from namefold.core.review.ids import Pins, carried_over
from namefold.core.review.rulings import Rulings
from namefold.core.review.state import Inputs, State
from namefold.core.review.theme_edits import theme_decisions


def plan_merge(workspace: Workspace, path: Path, progress: Progress = silent) -> OfferedDecisions:
    """Their file is only read."""
    if is_open_here(path):
        raise NamefoldError(f"{path.name} is the open project. Choose your colleague’s copy of it.")
    with reading(path) as database:
        theirs, stored = contents_of(database, share(progress, 0, 0.2))
    copy = Workspace.of(theirs, stored, share(progress, 0.2, 0.5))
    return offer_of(workspace, copy, path.name, share(progress, 0.5, 1))


def offer_of(
    workspace: Workspace, copy: Workspace, file: str, progress: Progress = silent
) -> OfferedDecisions:
    ours, theirs, their_setup = workspace.history, copy.history, copy.setup
    if not _batches_ever(workspace.setup) & _batches_ever(their_setup):
        raise NamefoldError(
            f"{file} was not made from the same spreadsheet as this project. To use its decisions here, "
            "open it, export its variant table, and import that."
        )
    new = [
        *_from_their_start(workspace.setup, theirs),
        *_new_decisions(ours, theirs),
        *undone_there(ours, theirs),
    ]
    count = sum(each.verb != LEARN and (each.verb != PURGED or bool(each.sets)) for each in new)
    if not count:
        return OfferedDecisions(0, [], lambda chosen: Decision("bring in"))
    arguments = {"file": file, "count": count}
    shared = {each.id for each in ours.made} & {each.id for each in theirs.made}
    # What their own merges kept from following stays so here.
    carried = [
        k for d in theirs.standing if d.brought for k in d.withdraws if k.partition("/")[0] not in shared
    ]
    # What they took back may stand here, and then their later decisions can contradict it.
    shared -= {key for each in new if each.verb != SETTLE for key in each.withdraws} - ours.withdrawn
    sets, files = _row_aliases(workspace, copy, share(progress, 0, 0.2)), spelling_out.Files()
    bringing = Decision("bring in", arguments, sets=dict(sets), brought=tuple(new), withdraws=tuple(carried))
    outcomes = _outcomes(workspace, copy, bringing, shared)
    sets |= _mention_aliases(workspace, copy, outcomes, share(progress, 0.2, 0.3))
    outcomes = _outcomes(workspace, copy, replace(bringing, sets=dict(sets)), shared)
    merged, setup = outcomes[0]
    # Each side as it stands, less what we have undone of the past that they share.
    undone = (ours.withdrawn & merged.withdrawn & shared) | ours.undone_ids
    lost: list[str] = []
    in_doubt: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for history, outcome in outcomes:
        for whose, side, known in (("Yours", workspace, undone), ("Theirs", copy, undone | shared)):
            for each in _left_behind(side, known, history, outcome, share(progress, 0.3, 0.5)):
                lost.append(f"{whose}. {each.decision.label}: {each.why}")
                in_doubt[each.batch_id, edition_key(outcome, each.batch_id)] += each.withdraws
    conflicts = [
        *withdrawal_conflicts(ours, merged, new),
        *_of_setup(workspace.setup, their_setup, shared),
        *editing.edit_conflicts(workspace.setup, their_setup, shared, setup.same_rows()),
        *_of_markings(workspace.setup, their_setup, shared, setup.same_rows()),
        *_of_themes(ours, theirs, shared),
    ]
    doubts = Decision("bring in", withdraws=tuple(key for keys in in_doubt.values() for key in keys))
    rulings: dict[str, Rulings] = {}
    for done, field_id in enumerate(setup.field_ids):
        within = share(
            share(progress, 0.5, 1), done / len(setup.field_ids), (done + 1) / len(setup.field_ids)
        )
        catalogue = _catalogue(workspace, setup.inputs(field_id, merged), share(within, 0, 0.5))
        rulings[field_id] = Rulings(catalogue)
        mine, yours = (
            rulings[field_id].after(
                tuple(d for d in side.about(field_id) if d.id not in undone),
                side.dropped_clauses,
                share(within, 0.5, 1),
            )
            for side in (ours.then(doubts), theirs.then(doubts))
        )
        conflicts += find_conflicts(mine, yours, shared, field_id)
        state = copy.fields.get(field_id)
        if state and len(pins := _their_pins(workspace.fields.get(field_id), state, catalogue)):
            key = spelling_out.filed(spelling_out.pins_out(pins), files)
            sets[f"ids/{field_id}/{key}"] = key

    def make(chosen: Sequence[tuple[Conflict, Side]]) -> Decision:
        by_field: defaultdict[str, list[tuple[Conflict, Side]]] = defaultdict(list)
        for conflict, side in chosen:
            by_field[conflict.field_id].append((conflict, side))
        settled = (_settled(each, rulings.get(field_id), merged) for field_id, each in by_field.items())
        brought = (*new, *(decision for each in settled for decision in each))
        decision = Decision("bring in", arguments, sets=sets, files=files, brought=brought)
        final = Setup(ours.then(decision))
        lapsed = (
            key for batch in final.under("batch/") for key in in_doubt[batch, edition_key(final, batch)]
        )
        return replace(decision, withdraws=tuple(dict.fromkeys((*carried, *lapsed))))

    return OfferedDecisions(count, conflicts, make, list(dict.fromkeys(lost)))


def _outcomes(
    workspace: Workspace, copy: Workspace, bringing: Decision, shared: set[str]
) -> list[tuple[History, Setup]]:
    """The merged project; and, if the user is to choose a version of a spreadsheet, that with the other."""
    merged = workspace.history.then(bringing)
    setup = Setup(merged, workspace.setup)
    sides = (
        side for each in _of_setup(workspace.setup, copy.setup, shared) for side in (each.ours, each.theirs)
    )
    others = {
        key: value
        for side in sides
        for key, value in side.sets
        if key.startswith("batch/") and value and value != setup.values.get(key)
    }
    if not others:
        return [(merged, setup)]
    other = merged.then(Decision(SETTLE, sets=others, files=workspace.setup.files | copy.setup.files))
    return [(merged, setup), (other, Setup(other, workspace.setup))]


def _left_behind(
    side: Workspace, known: Set[str], merged: History, setup: Setup, progress: Progress
) -> Iterator[LeftBehind]:
    """What one side decided, but for the `known` decisions, and cannot take into the merged project."""
    for field_id in (each for each in setup.field_ids if each in side.fields):
        if decisions := [each for each in side.history.about(field_id) if each.id not in known]:
            catalogue = _catalogue(side, setup.inputs(field_id, merged), progress)
            yield from of_names(decisions, side, side.fields[field_id], setup, catalogue, progress)
    for batch_id in (each for each in editing.batch_ids(side) if differs(side.setup, setup, each)):
        # An edit that the other version holds already has no need to follow.
        held = {f"edit/{batch_id}/{key}" for key in setup.values[f"batch/{batch_id}"].get("edits", ())}
        for each in of_rows(side, setup, batch_id, progress):
            if each.decision.id not in known and held.isdisjoint(each.decision.sets):
                yield each


def _settled(
    chosen: Sequence[tuple[Conflict, Side]], rulings: Rulings | None, merged: History
) -> list[Decision]:
    """The decision that makes the chosen sides win.

    If it withdraws any of theirs, it also withdraws a twin that lets those win. So when it reaches their copy
    and they keep their own, taking it back leaves the twin standing.
    """

    def settle(sides: Sequence[Side], after: str, *also: str) -> Decision:
        return Decision(
            SETTLE,
            {"count": len(sides)},
            settling(sides, rulings) if rulings else (),
            chosen[0][0].field_id,
            bulk=True,
            sets=dict(item for side in sides for item in side.sets),
            withdraws=(*dict.fromkeys(key for side in sides for key in side.withdraws), *also),
            made=later_than(after),
        )

    winners, latest = [side for _, side in chosen], merged.made[-1].made
    others = [conflict.theirs if side.withdraws else side for conflict, side in chosen]
    if others == winners or not any(side.says or side.withdraws for side in set(others) - set(winners)):
        return [settle(winners, latest)]
    twin = settle(others, latest)
    return [twin, settle(winners, twin.made, twin.id)]


def _catalogue(workspace: Workspace, inputs: Inputs, progress: Progress) -> Catalogue:
    state = workspace.fields.get(inputs.field_id)
    if (
        state
        and state.inputs.markings == inputs.markings
        and rebased(state, inputs.batches).inputs.batches == inputs.batches
    ):
        return state.catalogue
    return Catalogue.of(inputs.batches, inputs.markings, progress)


def _row_aliases(workspace: Workspace, copy: Workspace, progress: Progress) -> spelling_out.Plain:
    """The keys that give their other ids for our rows, and those that their own merges found."""
    sets = {key: v for key, v in copy.setup.values.items() if key.startswith(("rows/", "aliases/"))}
    for batch_id in (each for each in editing.batch_ids(copy) if each in editing.batch_ids(workspace)):
        if same := same_rows(workspace, copy, batch_id, progress):
            sets[f"rows/{batch_id}/{digest(repr(same).encode())}"] = same
    return sets


def _mention_aliases(
    workspace: Workspace, copy: Workspace, outcomes: Sequence[tuple[History, Setup]], progress: Progress
) -> spelling_out.Plain:
    """The same for the names in those rows, which the other side's edits and markings may have changed."""
    sets: spelling_out.Plain = {}
    for history, setup in outcomes:
        for field_id, side in product(setup.field_ids, (workspace, copy)):
            if field_id in side.fields and (rows := setup.same_rows()):
                merged = _catalogue(side, setup.inputs(field_id, history), progress)
                for batch_id in setup.under("batch/"):
                    if same := same_mentions(side.fields[field_id].catalogue, merged, batch_id, rows):
                        sets[f"aliases/{field_id}/{batch_id}/{digest(repr(same).encode())}"] = same
    return sets


def _their_pins(ours: State | None, theirs: State, merged: Catalogue) -> Pins:
    """Those that we lack, with heirs for any whose rows we have removed."""
    rows = ours.catalogue if ours else merged
    pins = carried_over(theirs.pins, theirs.groups.id, theirs.groups.of_mention, theirs.catalogue, rows)
    if not ours:
        return pins
    known = np.isin(pins.id ^ pins.mention, ours.pins.id ^ ours.pins.mention) & (pins.born == 0)
    return pins.taken(np.isin(pins.id, pins.id[~known]))


def _batches_ever(setup: Setup) -> set[str]:
    return {key for key in setup.values if key.startswith("batch/")}


def _new_decisions(ours: History, theirs: History) -> Iterator[Decision]:
    """What they have decided and we have not seen."""
    known = {each.id for each in ours.made} | ours.undone_ids
    transferable = {each.id for each in theirs.made if not each.brought}
    for decision in theirs.made:
        pointless = decision.verb == "take back" and not transferable.issuperset(decision.withdraws)
        echo = decision.verb == "take back" and ours.undone_ids.issuperset(decision.withdraws)
        if decision.id not in known and not decision.brought and not pointless and not echo:
            yield decision


def _from_their_start(setup: Setup, theirs: History) -> Iterator[Decision]:
    """Format 1 kept no history of batches and lists, so two copies of a project may begin differently."""
    for start in theirs.start:
        kinds = ("batch", "columns", "authority")
        known = {*setup.values, *(key for decision in theirs.made for key in decision.sets)}
        sets = {k: v for k, v in start.sets.items() if v and k not in known and k.split("/")[0] in kinds}
        if any(key.startswith(("batch/", "authority/")) for key in sets):
            file = next(value["sheet"]["name"] for value in sets.values() if value and "sheet" in value)
            verb = "add batch" if any(key.startswith("batch/") for key in sets) else "authority"
            key = digest(repr(sets).encode("utf-8", "replace"))
            yield Decision(verb, {"file": file}, sets=sets, files=start.files, id=key)


def _of_setup(ours: Setup, theirs: Setup, shared: set[str]) -> Iterator[Conflict]:
    contested: defaultdict[tuple[Decision, Decision], list[str]] = defaultdict(list)
    for key, value in theirs.values.items():
        if key in ours.values and _meaning(value) != _meaning(ours.values[key]):
            pair = ours.set_by[key], theirs.set_by[key]
            if not any(each.id in shared or each.verb in ("begin", "keep", LEARN) for each in pair):
                contested[pair].append(key)
    for pair, keys in contested.items():
        mine, yours = (
            side_of([decision], sets=tuple((key, decision.sets[key]) for key in keys)) for decision in pair
        )
        yield Conflict(_SUBJECTS.get(keys[0].split("/")[0], "The settings"), mine, yours)


_SUBJECTS = {
    "batch": "Which version of the spreadsheet to use",
    "field": "Whether to have a field",
    "columns": "Which columns to read",
    "authority": "Which authority list to use",
    "marking": "Which names a cell holds",
}


def _meaning(value: Any) -> Any:
    """One spreadsheet is in two places on two computers, and may have come by other updates."""
    if isinstance(value, dict) and "sheet" in value:
        sheet = {**value["sheet"], "path": None, "name": None}
        return (sheet, value.get("edits")) if "rows" in value else {**value, "sheet": sheet}
    return value


def _of_markings(ours: Setup, theirs: Setup, shared: set[str], same: Pairs) -> Iterator[Conflict]:
    """Of one cell, whose row has another id in each copy. The others have one key."""

    def by_cell(setup: Setup, other: Setup) -> dict[tuple[object, ...], str]:
        return {
            (key.split("/")[1], each["text"], lowest(np.array(cell[:1]), same)[0], cell[1]): key
            for key, each in setup.values.items()
            if key.startswith("marking/") and each and (cell := each["cell"]) and key not in other.values
            if setup.set_by[key].id not in shared
        }

    mine, yours = by_cell(ours, theirs), by_cell(theirs, ours)
    for a, b in ((key, yours[cell]) for cell, key in mine.items() if cell in yours):
        if ours.values[a]["stretches"] != theirs.values[b]["stretches"]:
            one, other = ours.set_by[a], theirs.set_by[b]
            sides = side_of([one], withdraws=(other.id,)), side_of([other], withdraws=(one.id,))
            yield Conflict(_SUBJECTS["marking"], *sides)


def _of_themes(ours: History, theirs: History, shared: set[str]) -> Iterator[Conflict]:
    """An edit names themes by number, which mean others once the other side has changed the themes."""
    mine, yours = ([d for d in theme_decisions(side) if d.id not in shared] for side in (ours, theirs))
    edits = [decision.clauses[0].value for decision in (*mine, *yours)]
    renamed = [{d.clauses[0].value.get("theme") for d in side} for side in (mine, yours)]
    if mine and yours and (any(edit["do"] != "rename" for edit in edits) or renamed[0] & renamed[1]):
        yield Conflict(
            "The themes",
            side_of(mine, withdraws=tuple(each.id for each in yours)),
            side_of(yours, withdraws=tuple(each.id for each in mine)),
        )
