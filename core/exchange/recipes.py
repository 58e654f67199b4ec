"""A recipe: a batch's edits and its fields' settings as a plain file. docs/recipes.md describes it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from namefold.core.base.errors import NamefoldError
from namefold.core.base.plurals import counted
from namefold.core.base.progress import Progress, one_step, share, silent
from namefold.core.edits.applying import Replay
from namefold.core.edits.differences import Difference
from namefold.core.edits.portable import fitted, portable, position_of, references
from namefold.core.edits.step import Step
from namefold.core.edits.table import Misfit, Table
from namefold.core.edits.wording import edit_in_words, gist
from namefold.core.matching.settings import Settings
from namefold.core.mentions.batch import Batch
from namefold.core.mentions.catalogue import identity_of
from namefold.core.mentions.identity import Identity, digest
from namefold.core.project import editing, spelling_out
from namefold.core.project.edit_keys import step_in
from namefold.core.project.project import load_spreadsheet
from namefold.core.project.rebasing import columns_read
from namefold.core.project.setup import Setup
from namefold.core.project.spelling_out import Files, Plain
from namefold.core.project.workspace import Workspace
from namefold.core.review.decisions import Decision
from namefold.core.review.state import State
from namefold.core.sheets.sheet import one_line, plain

SUFFIX = ".json"
_MARK, _VERSION = "namefold recipe", 1
_OF_ONE_FILE = ("fit",)
"""Settings that were learnt from a file's own names, and say nothing of another's."""
_MALFORMED = (KeyError, IndexError, TypeError, ValueError, AttributeError)


@dataclass(frozen=True, eq=False)
class Recipe:
    path: Path
    steps: list[Plain]
    fields: list[Plain]


@dataclass(frozen=True, eq=False)
class Fitting:
    """`lines` has each step and field in words, with what it does to this file."""

    lines: list[tuple[str, str]]
    warning: str
    decision: Decision


def recipe_of(workspace: Workspace, number: int, progress: Progress = silent) -> bytes:
    batch_id = editing.batch_ids(workspace)[number]
    steps = [portable(step, table) for step, table in _made(workspace.setup, batch_id, progress)]
    fields = [
        _field_out(workspace.setup, state, state.catalogue.batches[number])
        for state in workspace.fields.values()
        if state.catalogue.batches[number].name_columns
    ]
    return json.dumps(
        {_MARK: _VERSION, "steps": steps, "fields": fields}, ensure_ascii=False, indent=1
    ).encode()


def read_recipe(path: Path) -> Recipe:
    data = load_spreadsheet(path).data
    refusal = f"{path.name} is not a Namefold recipe"
    try:
        about = json.loads(data)
        json.dumps(about, ensure_ascii=False).encode()  # Half of a surrogate pair could never be exported.
    except json.JSONDecodeError as error:
        raise NamefoldError(f"{refusal}, or has a mistake in line {error.lineno}: {error.msg}.") from None
    except (ValueError, RecursionError):
        raise NamefoldError(f"{refusal}: it is not JSON in UTF-8.") from None
    if not isinstance(about, dict) or _MARK not in about:
        raise NamefoldError(f"{refusal}. Save one from the Sheet tab.")
    if about[_MARK] != _VERSION:
        raise NamefoldError(f"{path.name} was saved by a later Namefold. Install that to apply it.")
    steps, fields = about.get("steps", []), about.get("fields", [])
    if not all(isinstance(part, list) and all(isinstance(e, dict) for e in part) for part in (steps, fields)):
        raise NamefoldError(f"{refusal}: its “steps” and “fields” must be lists of objects.")
    return Recipe(path, steps, fields)


def fit_recipe(workspace: Workspace, number: int, recipe: Recipe, progress: Progress = silent) -> Fitting:
    """Raises NamefoldError at the first step or field that does not fit."""
    setup, batch_id = workspace.setup, editing.batch_ids(workspace)[number]
    table, lines = setup.table(batch_id), []
    steps: list[Step] = []

    def stopped(what: str, error: Exception) -> NamefoldError:
        cause = error if isinstance(error, NamefoldError) else "It is not written as a recipe's should be."
        return NamefoldError(f"{what} of {recipe.path.name} does not fit {table.source.source.name}. {cause}")

    for done, about in enumerate(recipe.steps):
        try:
            with one_step(progress, "Trying the recipe", 0.8 * done / len(recipe.steps)):
                step, missing = fitted(about, table)
                words, counts = edit_in_words(gist(step, table)), []
                if step.rows is None or len(step.rows):
                    steps.append(editing.keyed(setup, batch_id, step, steps))
                    before, table = table, editing.after(setup, batch_id, steps, share(progress, 0, 0))
                    counts = Difference.between(before, table).counts
        except (NamefoldError, *_MALFORMED) as error:
            raise stopped(
                f"Step {done + 1} ({one_line(str(about.get('says', about.get('do'))), 90)})", error
            ) from None
        counts += [f"{counted(missing, 'row is', 'rows are')} not in this file"] if missing else []
        lines.append((words, ", ".join(counts) or "nothing to change"))

    trial = editing.try_steps(workspace, batch_id, steps, share(progress, 0.8, 0.9))
    edit = editing.edit_decision(workspace, trial, share(progress, 0.9, 1))
    sets, files, taken = dict(edit.sets), dict(edit.files), set[int]()
    for about in recipe.fields:
        name = one_line(str(about.get("name")))
        try:
            batch = _batch_in(about, table, batch_id)
            if taken & {*batch.name_columns}:
                raise Misfit("Another field cleans its column.")
            taken |= {*batch.name_columns}
            sets |= _field_in(workspace, number, about, batch, recipe.path.parent, files)
        except (NamefoldError, *_MALFORMED) as error:
            raise stopped(f"The field “{name}”", error) from None
        lines.append((f"Clean the names in “{name}”", f"preset {about['settings']['preset']}"))
    return Fitting(
        lines, trial.warning, Decision("recipe", {"file": recipe.path.name}, sets=sets, files=files)
    )


def _made(setup: Setup, batch_id: str, progress: Progress) -> Iterator[tuple[Step, Table]]:
    """Each standing step with the table that it is made to: in the last edition that did not yet hold it."""
    key, every = f"batch/{batch_id}", setup.under(f"edit/{batch_id}/")
    editions = [each.sets[key] for each in reversed(setup.decisions) if each.sets.get(key)]
    steps = [step_in(name, about, setup.files) for name, about in every.items()]
    replays = {id(editions[0]): setup.replay(batch_id)}
    for done, step in enumerate(steps):
        edition = next((each for each in editions if step.key not in each.get("edits", ())), None)
        if edition is None:
            raise NamefoldError(
                "No recipe can be made, because this project no longer holds the table as it was before its "
                "edits. Save the recipe from a copy that has not been purged or made for a colleague."
            )
        within = share(progress, done / len(steps), (done + 1) / len(steps))
        if id(edition) not in replays:
            replays[id(edition)] = Replay(setup.as_read(edition, within))
        earlier = [each for each in steps[:done] if each.key not in edition.get("edits", ())]
        table = replays[id(edition)].table(earlier, within)
        if step.key not in dict(replays[id(edition)].table([*earlier, step], within).lapsed):
            yield step, table


def _field_out(setup: Setup, state: State, batch: Batch) -> Plain:
    names: Any = tuple(references(batch.sheet.header))
    settings = spelling_out.settings_out(state.inputs.settings)
    authority = setup.values.get(f"authority/{state.inputs.field_id}")
    if authority:
        sheet = {name: value for name, value in authority["sheet"].items() if name not in ("path", "data")}
        authority = authority | {"sheet": sheet}
    return {
        "name": state.inputs.name,
        "reads": list(dict.fromkeys(names[column] for column in columns_read(batch))),
        "columns": spelling_out.columns_out(batch, replace(identity_of(batch), columns=names)),
        "settings": {name: value for name, value in settings.items() if name not in _OF_ONE_FILE},
        "authority": authority,
    }


def _batch_in(about: Plain, table: Table, batch_id: str) -> Batch:
    identity, header = Identity(batch_id, table.row_ids, table.column_ids), table.sheet.header
    called: list[object] = list(range(-len(header), 0))
    for reference in about["reads"]:
        called[position_of(reference, header)] = reference
    chosen = _checked(about["columns"], spelling_out.columns_out(Batch(table.sheet, ()), identity))
    files: Files = {}
    edition = spelling_out.edition_out(table.source, identity, {}, files) | {"columns": called}
    batch = spelling_out.batch_in(batch_id, "", edition, chosen, table.sheet, files)
    if not any(cell.strip() for column in batch.name_columns for cell in table.sheet.columns[column]):
        raise Misfit("Its column has no names.")
    return replace(batch, identity=identity)


def _field_in(
    workspace: Workspace, number: int, about: Plain, batch: Batch, folder: Path, files: Files
) -> Plain:
    """It takes over the project's field on the same column, or of the same name, and else is a new one."""
    identity = identity_of(batch)
    wanted = {identity.columns[column] for column in batch.name_columns}
    sharing, named = [], []
    for field_id, state in workspace.fields.items():
        own = state.catalogue.batches[number]
        sharing += [field_id] * bool(
            wanted & {identity_of(own).columns[column] for column in own.name_columns}
        )
        named += [field_id] * (plain(state.inputs.name) == plain(about["name"]))
    field_id = [*sharing, *named, digest(plain(about["name"]).encode())][0]
    usual = spelling_out.settings_out(Settings.for_preset(about["settings"]["preset"]))
    given = {name: value for name, value in about["settings"].items() if name not in _OF_ONE_FILE}
    settings = spelling_out.settings_out(spelling_out.settings_in(_checked(given, usual)))
    sets: Plain = {f"columns/{other}/{identity.batch}": None for other in sharing}
    sets |= {f"setting/{field_id}/{name}": value for name, value in settings.items()}
    sets[f"field/{field_id}"] = about["name"]
    sets[f"columns/{field_id}/{identity.batch}"] = spelling_out.columns_out(batch, identity)
    if authority := about.get("authority"):
        path = folder / Path(authority["sheet"]["name"]).name
        if not path.is_file():
            raise Misfit(f"It uses the authority list {path.name}. Put that file beside the recipe.")
        place = {"path": str(path.absolute()), "data": spelling_out.filed(load_spreadsheet(path).data, files)}
        sets[f"authority/{field_id}"] = authority = authority | {"sheet": authority["sheet"] | place}
        spelling_out.authority_in(authority, files, silent)
    return sets


def _checked(given: Plain, usual: Plain) -> Plain:
    """What is left out is as usual."""
    for name, value in given.items():
        if name not in usual:
            raise Misfit(f"This version of Namefold has no setting “{one_line(name)}”.")
        if usual[name] is not None and type(value) is not type(usual[name]):
            raise Misfit(f"Its “{name}” is of the wrong kind.")
    return usual | given
