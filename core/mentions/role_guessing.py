"""Guessing from the headers which people a row names, and which columns are whose."""

import re
from collections.abc import Collection, Sequence

from namefold.core.mentions.evidence_kinds import is_forename, sample_of
from namefold.core.mentions.header_words import header_kinds, header_words, is_listed
from namefold.core.mentions.row_roles import CHIEF_PARTS, PARTS, Role
from namefold.core.sheets.columns import is_exported, name_part
from namefold.core.sheets.sheet import Sheet

_MOST_COLUMNS = 200
_NUMBER = re.compile(r"\d+")
_Owner = tuple[str, str]
"""A part, and what tells apart two who play it: "2" for the second witness."""


def guess_roles(sheet: Sheet) -> tuple[Role, ...]:
    """Nothing unless the row is an event among kin, or holds two names that each come in parts."""
    headers = sheet.header[:_MOST_COLUMNS]
    events = {kind for header in headers for kind in header_kinds(header) & {"baptism", "wedding", "burial"}}
    found: dict[_Owner, dict[str, list[int]]] = {}
    for column, header in enumerate(headers):
        if (named := _name_in(header, events)) and not is_exported(header) and _holds_words(sheet, column):
            found.setdefault(named[0], {}).setdefault(named[1], []).append(column)
    names = {owner: _forenames_and_surname(sheet, columns) for owner, columns in found.items()}
    # A bare "Surname" serves the others, and is nobody's name by itself.
    bare = next(
        (owner for owner, (forenames, _, _) in names.items() if owner[1] == "bare" and not forenames), None
    )
    shared = names.pop(bare)[1] if bare else ()
    roles = []
    for owner, (forenames, surname, is_whole) in names.items():
        lent = [
            c for part in PARTS[owner[0]].surname_from for o in names if o[0] == part for c in names[o][1]
        ]
        takes_shared = owner[0] in (*CHIEF_PARTS, "father", "mother", "groom", "husband", "wife")
        surnames = () if is_whole else tuple(dict.fromkeys((*surname, *shared * takes_shared, *lent)))
        column = (*surname, *forenames)[0]
        about = [at for at, header in enumerate(headers) if _is_about(header, owner, events)]
        roles.append(
            Role(_label(headers[column], owner), owner[0], column, forenames, surnames, tuple(about))
        )
    return tuple(roles) if _are_several(roles) else ()


def roles_with(sheet: Sheet, roles: Sequence[Role], ticked: Collection[int]) -> tuple[Role, ...]:
    """`roles`, and a bare one for each ticked column that is in none of their names."""
    roles = [role for role in roles if not is_bare(role) or role.column in ticked]
    used = {column for role in roles for column in (role.column, *role.forenames, *role.surnames)}
    return *roles, *(Role(sheet.column_name(c), "other", c, (c,)) for c in ticked if c not in used)


def is_bare(role: Role) -> bool:
    """Whether a role is no more than a column of names."""
    return role.part == "other" and not role.surnames and not role.about


def columns_of(roles: Sequence[Role], ticked: Collection[int]) -> tuple[int, ...]:
    """The name columns of the roles who have a ticked column, or borrow one that is nobody's."""
    own = {column for role in roles for column in (role.column, *role.forenames)}
    return tuple(
        sorted(
            role.column
            for role in roles
            if {role.column, *role.forenames, *({*role.surnames} - own)} & {*ticked}
        )
    )


def _are_several(roles: Sequence[Role]) -> bool:
    parts = {role.part for role in roles}
    in_parts = sum(bool(role.forenames and role.surnames) for role in roles)
    kin = {"groom", "bride"} <= parts or (
        {"father", "mother"} <= parts and bool(parts & {"child", "deceased"})
    )
    return kin or in_parts > 1


def _name_in(header: str, events: set[str]) -> tuple[_Owner, str] | None:
    """Whose name a column holds, and which part of it."""
    if found := name_part(header):
        rest, kind, _ = found
        others = {word for word in header_words(rest) if not _is_of_a_part(word)}
        if any(header_kinds(word) & {"place", "within", "category"} for word in others):
            return None
        return _owner(rest, events), kind
    words = header_words(header)
    return (_owner(header, events), "either") if words and all(map(_is_of_a_part, words)) else None


def _is_of_a_part(word: str) -> bool:
    return is_listed(word, "linking") or any(kind.startswith("part_") for kind in header_kinds(word))


def _owner(header: str, events: set[str]) -> _Owner:
    said = {kind.removeprefix("part_") for kind in header_kinds(header) if kind.startswith("part_")}
    if "wedding" in events and not events & {"baptism", "burial"}:
        said = {{"husband": "groom", "wife": "bride"}.get(part, part) for part in said}
    number = "".join(_NUMBER.findall(header))
    words = " ".join(word for word in header_words(header) if not is_listed(word, "linking"))
    if "witness" in said:
        return "witness", " ".join((*filter(_is_of_a_part, words.split()), number))
    side, parent = said & {"groom", "bride"}, said & {"father", "mother"}
    if len(said) == 2 and len(side) == len(parent) == 1:
        return f"{side.pop()}-{parent.pop()}", number
    if len(said) == 1:
        part = said.pop()
        # Outside a baptism, a child is not being born.
        return "other" if part == "child" and events and "baptism" not in events else part, number
    if words or number:
        return "other", f"{words} {number}"
    return "child" if "baptism" in events else "deceased" if "burial" in events else "person", "bare"


def _is_about(header: str, owner: _Owner, events: set[str]) -> bool:
    if _name_in(header, events):
        return False
    if owner[0] == "other":
        return bool(owner[1]) and {*owner[1].split()} <= {*header_words(header), *_NUMBER.findall(header)}
    return _owner(header, events) == owner


def _forenames_and_surname(
    sheet: Sheet, columns: dict[str, list[int]]
) -> tuple[tuple[int, ...], tuple[int, ...], bool]:
    """And whether the forenames' column holds the whole name."""
    forenames, surname, either = (columns.get(kind, [])[:1] for kind in ("forename", "surname", "either"))
    if forenames:
        surname = surname or either
    elif either and _holds_whole_names(sheet.columns[either[0]]):
        return tuple(either), (), True
    return (*(forenames or either), *columns.get("middle", [])[:2]), tuple(surname), False


def _holds_whole_names(cells: Sequence[str]) -> bool:
    names = [cell.replace(",", " ").split() for cell in sample_of(cells)]
    return 2 * sum(len(words) > 1 and not all(map(is_forename, words)) for words in names) > len(names)


def _holds_words(sheet: Sheet, column: int) -> bool:
    sample = sample_of(sheet.columns[column])
    return 2 * sum(cell[0].isalpha() for cell in sample) > len(sample)


def _label(header: str, owner: _Owner) -> str:
    if owner[1] == "bare":
        return {"child": "Child", "deceased": "Deceased"}.get(owner[0], "Name")
    found = name_part(header)
    words = (found[0] if found else header).split()
    while len(words) > 1 and is_listed(words[0], "linking"):
        del words[0]
    return " ".join(words).capitalize()
