"""Theme work as plain data for the project's history. docs/buckshot.md gives the stored shape."""

import base64
import hashlib
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.base.errors import NamefoldError
from namefold.core.themes.result import NO_THEME, Curves, Themes, distinct_name
from namefold.core.themes.settings import ThemeSettings

Edit = dict[str, Any]
LONGEST_NAME = 200


def found_edit(themes: Themes) -> Edit:
    """Replace any earlier themes with these."""
    rows = _pack(themes.theme, "<i2")
    curves = themes.curves and {
        "k": themes.curves.k.tolist(),
        "samples": themes.curves.samples.round(4).tolist(),
        "chosen": themes.curves.chosen,
        "weak": themes.curves.weak,
    }
    return {
        "do": "found",
        "finding": hashlib.sha256(f"{themes.columns!a}{rows}".encode()).hexdigest()[:12],
        "columns": list(themes.columns),
        "settings": asdict(themes.settings),
        "names": [themes.names[number] for number in range(len(themes.names))],
        "rows": rows,
        "curves": curves,
        "notes": list(themes.notes),
    }


def rename_edit(themes: Themes, number: int, name: str) -> Edit:
    return {
        "do": "rename",
        "finding": themes.finding,
        "theme": number,
        "name": _checked(themes, name, number),
    }


def merge_edit(themes: Themes, numbers: Sequence[int]) -> Edit:
    """Merge themes into the largest of them."""
    into = max(sorted(numbers), key=lambda number: len(themes.rows_of(number)))
    others = sorted(set(numbers) - {into})
    return {
        "do": "merge",
        "finding": themes.finding,
        "themes": others,
        "theme": into,
        "name": themes.names[into],
    }


def move_edit(themes: Themes, rows: Sequence[int] | Ints, to: int | str) -> Edit:
    """Move rows to a theme, to NO_THEME, or, given a name, to a new theme."""
    if isinstance(to, str):
        number, name = max(themes.names, default=-1) + 1, _checked(themes, to)
    else:
        number, name = to, themes.names.get(to, "")
    gaps = np.diff(np.unique(rows), prepend=0)
    return {
        "do": "move",
        "finding": themes.finding,
        "rows": _pack(gaps, "<i4"),
        "theme": number,
        "name": name,
    }


def rows_moved(edit: Mapping[str, Any], row_count: int) -> Ints:
    rows: Ints = np.cumsum(_unpack(edit["rows"], "<i4"))
    return rows[rows < row_count]


def apply_theme_edit(themes: Themes | None, edit: Mapping[str, Any], row_count: int) -> Themes | None:
    """The themes after one edit. An edit of themes that are no longer there changes nothing."""
    try:
        if edit["do"] == "found":
            return _with_rows(_found(edit), row_count)
        if themes is None:
            return None
        if len(themes.theme) != row_count:
            themes = _with_rows(themes, row_count)
        return _changed(themes, edit) if edit["finding"] == themes.finding else themes
    except (KeyError, TypeError, ValueError, OverflowError, zlib.error) as error:
        raise NamefoldError("The project's themes are damaged, or come from a newer Namefold.") from error


def _found(edit: Mapping[str, Any]) -> Themes:
    stored = edit["curves"]
    curves = stored and Curves(
        np.array(stored["k"]), np.array(stored["samples"]), stored["chosen"], stored["weak"]
    )
    return Themes(
        tuple(edit["columns"]),
        ThemeSettings(**edit["settings"]),
        _unpack(edit["rows"], "<i2"),
        dict(enumerate(edit["names"])),
        curves,
        tuple(edit["notes"]),
        edit["finding"],
    )


def _changed(themes: Themes, edit: Mapping[str, Any]) -> Themes:
    number, theme, names = edit["theme"], themes.theme, dict(themes.names)
    if edit["do"] == "rename":
        if names.pop(number, None) is None:
            return themes
    elif edit["do"] == "merge":
        theme = np.where(np.isin(theme, edit["themes"]), number, theme)
    elif edit["do"] == "move":
        theme = theme.copy()
        theme[rows_moved(edit, len(theme))] = number
    else:
        raise ValueError(edit["do"])
    if number != NO_THEME and number not in names:
        names[number] = distinct_name(edit["name"], {name.casefold() for name in names.values()})
    return _with_themes(themes, theme, names)


def _with_rows(themes: Themes, row_count: int) -> Themes:
    kept = themes.theme[:row_count]
    return _with_themes(
        themes, np.pad(kept, (0, row_count - len(kept)), constant_values=NO_THEME), themes.names
    )


def _with_themes(themes: Themes, theme: Ints, names: Mapping[int, str]) -> Themes:
    used = np.flatnonzero(np.bincount(theme + 1)[1:]).tolist()
    return replace(themes, theme=theme, names={number: names[number] for number in used})


def _checked(themes: Themes, name: str, number: int | None = None) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise NamefoldError(f"Give the theme a name of 1 to {LONGEST_NAME} characters.")
    if any(name.casefold() == taken.casefold() for other, taken in themes.names.items() if other != number):
        raise NamefoldError(f"Another theme is called “{name}”. Choose another name, or merge the two.")
    return name


def _pack(values: Ints, kind: str) -> str:
    return base64.b64encode(zlib.compress(values.astype(kind).tobytes())).decode("ascii")


def _unpack(text: str, kind: str) -> Ints:
    return np.frombuffer(zlib.decompress(base64.b64decode(text)), kind)
