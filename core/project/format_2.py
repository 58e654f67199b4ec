"""Reading a project of format 2, which is format 3 without the standard names that it showed."""

import json
import sqlite3
from collections import Counter
from dataclasses import fields, replace

import numpy as np

from namefold.core.base.arrays import Floats, Ints
from namefold.core.base.packing import unpack_arrays
from namefold.core.base.progress import Progress
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.project.keeping import keeping
from namefold.core.project.pipeline import derive
from namefold.core.project.setup import Setup
from namefold.core.project.stored import Contents, read_entries, read_history, read_stored
from namefold.core.review.groups import Status, make_groups
from namefold.core.review.namesakes import Spans
from namefold.core.review.naming import Naming
from namefold.core.review.shown import ShownNames, group_keys
from namefold.core.review.state import State


def read_format_2(db: sqlite3.Connection, progress: Progress) -> Contents:
    entries = read_entries(db)
    history = read_history(entries)
    setup = Setup(history)
    stored, kept = read_stored(entries, setup), []
    for field_id in setup.field_ids:
        if not (results := field_id in stored and stored[field_id].results):
            continue
        unnamed = replace(history, start=(*history.start, keeping(setup, field_id, 2, results)))
        state = derive(Setup(unnamed).inputs(field_id, unnamed), stored[field_id], progress)
        about = json.loads(unpack_arrays(entries[f"results/{field_id}"])["about"].tobytes())
        # Release 2 did not tell namesakes apart in the groups that it had kept from release 1.
        names = _names(state, told_apart=about["engine"] == 2)
        keys = group_keys(state.groups.of_mention, state.catalogue.ids, state.groups.decided_names)
        kept.append(keeping(setup, field_id, 2, results, ShownNames.of(keys, names)))
    return replace(history, start=(*history.start, *kept)), stored


class _ByStoredMerit(Naming):
    def merit_within(self, group: Ints, spelling: Ints, rows: Ints, counts: Ints) -> Floats:
        return self.merit[spelling]


def _names(state: State, *, told_apart: bool) -> list[str]:
    """As the format defines them: the name decided on, or else the spelling of highest stored merit."""
    today, naming = (
        state.groups,
        _ByStoredMerit(**{f.name: getattr(state.naming, f.name) for f in fields(Naming)}),
    )
    # Whether an authority entry names an accepted group, or is only offered, depends on its best spelling.
    groups = make_groups(
        state.results, state.rulings, naming, today.pins, today.anchors, state.inputs.authority_since
    )
    decided = groups.decided_names
    names = [decided.get(g) or naming.written[best] for g, best in enumerate(groups.best_spelling.tolist())]
    people = np.flatnonzero(~groups.open & (groups.status != Status.NOT_A_NAME)).tolist()
    bearers, times_decided = Counter(names[group] for group in people), Counter(decided.values())
    years, spans = {}, Spans.of(groups.of_mention, groups.mentions.year, len(groups))
    for group in people if told_apart else ():
        if bearers[names[group]] > 1 and (group not in decided or times_decided[names[group]] > 1):
            ends = dict.fromkeys((spans.first[group], spans.last[group]))
            years[group] = "-".join(str(year) for year in ends if year != UNKNOWN_YEAR)
    alike = Counter((names[group], span) for group, span in years.items())
    for group, span in years.items():
        number = "" if span and alike[names[group], span] == 1 else f"no. {groups.id[group]}"
        names[group] += f" ({', '.join(filter(None, (span, number)))})"
    earlier = np.zeros(len(today), np.int64)
    earlier[today.of_mention] = groups.of_mention
    return [names[group] for group in earlier.tolist()]
