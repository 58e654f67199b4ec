"""Bringing in the decisions of a colleague's copy of the project."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, share, silent
from namefold.core.mentions.catalogue import Catalogue
from namefold.core.mentions.identity import digest
from namefold.core.project.database import is_open_here, reading
from namefold.core.project.migrations import contents_of
from namefold.core.project.setup import Setup
from namefold.core.project.workspace import Workspace
from namefold.core.review.commands import take_back
from namefold.core.review.conflicts import Conflict, Offer, Side, find_conflicts, settling, side_of
from namefold.core.review.decisions import Decision, later_than
from namefold.core.review.history import LEARN, SETTLE, History
from namefold.core.review.rulings import Rulings
from namefold.core.review.theme_edits import theme_decisions


def plan_merge(workspace: Workspace, path: Path, progress: Progress = silent) -> Offer:
    """Their file is only read."""
    if is_open_here(path):
        raise NamefoldError(f"{path.name} is the open project. Choose your colleague’s copy of it.")
    with reading(path) as database:
        theirs, _ = contents_of(database, share(progress, 0, 0.3))
    return offer_of(workspace, theirs, path.name, share(progress, 0.3, 1))


def offer_of(workspace: Workspace, theirs: History, file: str, progress: Progress = silent) -> Offer:
    ours, their_setup = workspace.history, Setup(theirs)
    if not _batches_ever(workspace.setup) & _batches_ever(their_setup):
        raise NamefoldError(
            f"{file} was not made from the same spreadsheet as this project. To use its decisions here, "
            "open it, export its variant table, and import that."
        )
    new = [*_from_their_start(workspace.setup, theirs), *_new_decisions(ours, theirs)]
    count = sum(each.verb != LEARN for each in new)
    arguments = {"file": file, "count": count}
    shared = {each.id for each in ours.made} & {each.id for each in theirs.made}
    merged = ours.then(Decision("bring in", arguments, brought=tuple(new)))
    setup = Setup(merged, workspace.setup)
    # Each side as it stands, less what the other has undone of the past that they share.
    undone = (merged.withdrawn & shared) | ours.undone_ids
    conflicts = [*_of_setup(workspace.setup, their_setup, shared), *_of_themes(ours, theirs, shared)]
    rulings: dict[str, Rulings] = {}
    for done, field_id in enumerate(setup.field_ids if count else ()):
        within = share(progress, done / len(setup.field_ids), (done + 1) / len(setup.field_ids))
        inputs, state = setup.inputs(field_id, merged, share(within, 0, 0.2)), workspace.fields.get(field_id)
        if state and (state.inputs.batches, state.inputs.markings) == (inputs.batches, inputs.markings):
            blank = Rulings(state.catalogue)
        else:
            blank = Rulings(Catalogue.of(inputs.batches, inputs.markings, share(within, 0.2, 0.5)))
        sides = (
            blank.after(
                tuple(d for d in side.about(field_id) if d.id not in undone),
                side.dropped_clauses,
                share(within, 0.5, 1),
            )
            for side in (ours, theirs)
        )
        rulings[field_id] = blank
        conflicts += find_conflicts(next(sides), next(sides), shared, field_id)

    def make(chosen: Sequence[tuple[Conflict, Side]]) -> Decision:
        winners: defaultdict[str, list[Side]] = defaultdict(list)
        for conflict, side in chosen:
            winners[conflict.field_id].append(side)
        settled = [
            Decision(
                SETTLE,
                {"count": len(sides)},
                settling(sides, rulings[field_id]) if field_id else (),
                field_id,
                bulk=True,
                sets=dict(item for side in sides for item in side.sets),
                withdraws=tuple(dict.fromkeys(key for side in sides for key in side.withdraws)),
                made=later_than(merged.made[-1].made),
            )
            for field_id, sides in winners.items()
        ]
        return Decision("bring in", arguments, brought=(*new, *settled))

    return Offer(count, conflicts if count else [], make)


def _batches_ever(setup: Setup) -> set[str]:
    return {key for key in setup.values if key.startswith("batch/")}


def _new_decisions(ours: History, theirs: History) -> Iterator[Decision]:
    """What they have decided and we have not seen; and, taken back, what they undid and we still have."""
    known = {each.id for each in ours.made} | ours.undone_ids
    transferable = {each.id for each in theirs.made if not each.brought}
    for decision in theirs.made:
        pointless = decision.verb == "take back" and not transferable.issuperset(decision.withdraws)
        echo = decision.verb == "take back" and ours.undone_ids.issuperset(decision.withdraws)
        if decision.id not in known and not decision.brought and not pointless and not echo:
            yield decision
    for decision in ours.standing:
        if decision.id in theirs.undone_ids and (key := digest(decision.id.encode())) not in known:
            yield replace(take_back(decision), id=key, made=later_than(ours.made[-1].made))


def _from_their_start(setup: Setup, theirs: History) -> Iterator[Decision]:
    """Format 1 kept no history of batches and lists, so two copies of a project may begin differently."""
    for start in theirs.start:
        kinds = ("batch", "columns", "authority")
        sets = {k: v for k, v in start.sets.items() if k not in setup.values and k.split("/")[0] in kinds}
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
    """One spreadsheet is in different places on two people's computers."""
    if isinstance(value, dict) and "sheet" in value:
        return {**value, "sheet": {**value["sheet"], "path": None, "name": None}}
    return value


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
