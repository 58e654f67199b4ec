"""When a field was last fitted. Its fit is what the rows and settings of that moment teach."""

from collections.abc import Mapping, Sequence

from namefold.core.base.packing import unpack_ids
from namefold.core.matching.spelling.tuning import OUTGROWN
from namefold.core.review.decisions import Decision

_FOR_EVERY_NAME = ("preset", "packs", "own_packs")


def fit_point(decisions: Sequence[Decision], field_id: str, files: Mapping[str, bytes]) -> int:
    """The place of the last decision that asked for a fit, or that is about most of the field's names.

    Those change the kind of names, the languages or the columns, give up an earlier release's groups, or
    bring more rows than the fit was made from.
    """
    asking = (f"refit/{field_id}", f"kept/{field_id}/", *(f"setting/{field_id}/{n}" for n in _FOR_EVERY_NAME))
    point, fitted_rows, rows, columns = 0, 0, dict[str, int](), dict[str, object]()
    for at, decision in enumerate(decisions):
        due = any(key.startswith(asking) for key in decision.sets)
        for key, value in decision.sets.items():
            if key.startswith(f"columns/{field_id}/"):
                due |= key.rpartition("/")[2] in rows and value != columns.get(key)
                columns[key] = value
        for key, value in decision.sets.items():
            if key.startswith("batch/"):
                rows[key.removeprefix("batch/")] = len(unpack_ids(files[value["rows"]])) if value else 0
        if due or sum(rows.values()) > OUTGROWN * fitted_rows:
            point, fitted_rows = at, sum(rows.values())
    return point
