"""The decisions that change a project's setup."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from namefold.core.authority.entries import Authority
from namefold.core.base.errors import NamefoldError
from namefold.core.matching.settings import Settings
from namefold.core.mentions.batch import Batch
from namefold.core.mentions.catalogue import Place, identity_of
from namefold.core.mentions.finding import Stretch
from namefold.core.mentions.identity import Identity, digest
from namefold.core.mentions.marks import Marking
from namefold.core.mentions.pairing import Pairing
from namefold.core.project import spelling_out
from namefold.core.project.keeping import giving_up
from namefold.core.project.spelling_out import Files, Plain
from namefold.core.project.workspace import Workspace
from namefold.core.review.decisions import FIRST_FIELD, Decision
from namefold.core.review.history import History
from namefold.core.review.state import Inputs, State
from namefold.core.sheets.sheet import one_line, plain


def beginning(inputs: Inputs) -> History:
    """The history of a new project of one field, with any decisions that `inputs` already has."""
    files: Files = {}
    name = inputs.name or _name_of(inputs.batches[0])
    sets: Plain = {f"field/{FIRST_FIELD}": name, **_settings(FIRST_FIELD, inputs.settings)}
    taken: list[str] = []
    for batch in inputs.batches:
        identity = batch.identity or Identity.of(batch.sheet, taken)
        taken.append(identity.batch)
        sets[f"batch/{identity.batch}"] = spelling_out.edition_out(batch.sheet, identity, {}, files)
        sets |= _columns(FIRST_FIELD, batch, identity)
    if inputs.authority:
        sets[f"authority/{FIRST_FIELD}"] = spelling_out.authority_out(inputs.authority, files)
    begin = Decision("begin", {"file": inputs.batches[0].sheet.source.name}, sets=sets, files=files)
    return replace(inputs.history, start=(begin,))


def change_settings(state: State, settings: Settings, earlier: Settings | None = None) -> Decision | None:
    """Whatever differs from `earlier`, which is the state's unless given; None if nothing does."""
    old, new = map(spelling_out.settings_out, (earlier or state.inputs.settings, settings))
    changed = [name for name in new if new[name] != old[name]]
    if not changed:
        return None
    field_id = state.inputs.field_id
    return Decision(
        "settings",
        {"settings": changed, "strictness": settings.strictness},
        field_id=field_id,
        sets={f"setting/{field_id}/{name}": new[name] for name in changed},
    )


def regroup(state: State) -> Decision:
    """Give up an earlier release's groups. Its strictness meant something else, so a new one is suggested."""
    field_id = state.inputs.field_id
    sets = giving_up(state) | {f"setting/{field_id}/strictness": None}
    return Decision("regroup", field_id=field_id, sets=sets)


def refit(state: State) -> Decision | None:
    """Fit the field to its rows and settings as they are now; None if it is."""
    field_id = state.inputs.field_id
    if state.kept or not state.inputs.fit.is_dated:
        return None
    return Decision("refit", field_id=field_id, sets={f"refit/{field_id}": state.inputs.fit.key})


def set_authority(state: State, authority: Authority | None) -> Decision:
    field_id, files = state.inputs.field_id, Files()
    sets = {f"authority/{field_id}": authority and spelling_out.authority_out(authority, files)}
    verb, file = ("authority", authority.sheet.source.name) if authority else ("no authority", "")
    return Decision(verb, {"file": file}, field_id=field_id, sets=sets, files=files)


def add_batch(workspace: Workspace, state: State, batch: Batch) -> Decision:
    """`batch` has the columns of `state`'s field. The other fields take those with their own headers."""
    files: Files = {}
    identity = Identity.of(batch.sheet, list(workspace.setup.under("batch/")))
    sets = {f"batch/{identity.batch}": spelling_out.edition_out(batch.sheet, identity, {}, files)}
    sets |= _columns(state.inputs.field_id, batch, identity)
    for other in workspace.others(state):
        sets |= _columns(other.inputs.field_id, _if_filled(latest_batch(other).like(batch.sheet)), identity)
    return Decision("add batch", {"file": batch.sheet.source.name}, sets=sets, files=files)


def remove_batch(state: State, number: int) -> Decision:
    batch = state.catalogue.batches[number]
    if len(state.catalogue.batches) == 1:
        raise NamefoldError("A project needs one batch. Add another before you remove this one.")
    sets = {f"batch/{identity_of(batch).batch}": None}
    return Decision("remove batch", {"file": batch.sheet.source.name}, sets=sets)


def add_field(workspace: Workspace, batch: Batch, preset: str, name: str = "") -> Decision:
    """`batch` has the field's columns in the sheet of one of the project's batches."""
    name = name.strip() or _name_of(batch)
    if any(plain(name) == plain(state.inputs.name) for state in workspace.fields.values()):
        raise NamefoldError(f"The project already has a field called “{one_line(name)}”.")
    field_id = digest(plain(name).encode("utf-8", "replace"))
    sets = {f"field/{field_id}": name, f"authority/{field_id}": None}
    sets |= _settings(field_id, Settings.for_preset(preset)) | _columns_in_all(workspace, field_id, batch)
    return Decision("add field", {"name": name}, field_id=field_id, sets=sets)


def change_columns(workspace: Workspace, state: State, batch: Batch) -> Decision:
    """Choose the field's columns again: as in `batch`, and by their headers in the other batches."""
    field_id = state.inputs.field_id
    sets = _columns_in_all(workspace, field_id, batch)
    return Decision("columns", {"name": state.inputs.name}, field_id=field_id, sets=sets)


def change_pairing(state: State, pairing: Pairing) -> Decision:
    """Pair the columns of two linked files again."""
    field_id, sets = state.inputs.field_id, Plain()
    for known, batch in zip(state.catalogue.batches, pairing.batches(), strict=True):
        if known.sheet is not batch.sheet:
            raise NamefoldError(f"{known.sheet.source.name} has changed meanwhile. Pair the columns again.")
        sets |= _columns(field_id, batch, identity_of(known))
    return Decision("columns", {"name": state.inputs.name}, field_id=field_id, sets=sets)


def remove_field(workspace: Workspace, state: State) -> Decision:
    if len(workspace.fields) == 1:
        raise NamefoldError("A project needs one field. Add another before you remove this one.")
    field_id = state.inputs.field_id
    return Decision(
        "remove field", {"name": state.inputs.name}, field_id=field_id, sets={f"field/{field_id}": None}
    )


def mark_names(
    state: State, place: Place, stretches: Sequence[Stretch], *, everywhere: bool = False
) -> Decision:
    """The cell holds exactly these names; with `everywhere`, so does every cell that reads the same."""
    batch, field_id = state.catalogue.batches[place.batch], state.inputs.field_id
    identity, text = identity_of(batch), batch.name_cells(place.column)[place.row]
    cell = None if everywhere else (int(identity.rows[place.row]), identity.columns[place.column])
    marking = Marking(text, tuple(sorted(Stretch(int(a), int(b), role) for a, b, role in stretches)), cell)
    key = f"marking/{field_id}/{digest(ascii((text, cell)).encode())}"
    sets = {key: spelling_out.plain(asdict(marking))}
    return Decision("mark", {"text": one_line(text, 80)}, field_id=field_id, bulk=everywhere, sets=sets)


def latest_batch(state: State) -> Batch:
    """The last batch in which the field has names, whose choices are the defaults for the next."""
    batches = state.catalogue.batches
    return next((batch for batch in reversed(batches) if batch.name_columns), batches[-1])


def _name_of(batch: Batch) -> str:
    return ", ".join(map(batch.name_header, batch.name_columns))


def _if_filled(batch: Batch) -> Batch:
    filled = any(cell.strip() for column in batch.name_columns for cell in batch.sheet.columns[column])
    return batch if filled else replace(batch, name_columns=())


def _settings(field_id: str, settings: Settings) -> Plain:
    return {
        f"setting/{field_id}/{name}": value for name, value in spelling_out.settings_out(settings).items()
    }


def _columns(field_id: str, batch: Batch, identity: Identity) -> dict[str, Any]:
    chosen = spelling_out.columns_out(batch, identity) if batch.name_columns else None
    return {f"columns/{field_id}/{identity.batch}": chosen}


def _columns_in_all(workspace: Workspace, field_id: str, batch: Batch) -> Plain:
    sets: Plain = {}
    own = workspace.fields.get(field_id)
    for number, known in enumerate(workspace.first.catalogue.batches):
        chosen = batch if known.sheet is batch.sheet else _if_filled(batch.like(known.sheet))
        if own and not chosen.name_columns:
            continue  # Under other headers there, so it keeps what was chosen for it.
        for other in workspace.fields.values():
            shared = {*chosen.name_columns} & {*other.catalogue.batches[number].name_columns}
            if shared and other is not own:
                column = one_line(known.sheet.column_name(shared.pop()))
                raise NamefoldError(
                    f"The column “{column}” is already cleaned in the field “{other.inputs.name}”."
                )
        sets |= _columns(field_id, chosen, identity_of(known))
    return sets
