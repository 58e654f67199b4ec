"""Families, from rows that name several people: each couple with their marriage and children."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA

from namefold.core.base.progress import Progress, silent
from namefold.core.mentions.row_roles import PARTS
from namefold.core.names.folding import fold
from namefold.core.names.forenames import load_forenames
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.review.groups import Status
from namefold.core.review.state import State

_NOBODY = -1
# A first child may come just before the wedding, and a last one when the bride of 16 is 50.
_BEFORE_THE_WEDDING, _AFTER_THE_WEDDING = 2, 34


@dataclass(frozen=True)
class Event:
    """`date` is as written, and `abode` is where the child or groom lived. `source` cites the row."""

    date: str
    year: int
    abode: str
    source: str
    mention: int


@dataclass(frozen=True)
class Relative:
    """`id` is their group's, and the same in every couple. `sex` is "m", "f" or "".

    Under her husband's surname a wife is another group, which is given as `later_name` and `later_id`.
    `born` and `died` are as stated, or as an age implies.
    """

    id: int
    name: str
    sex: str
    mention: int
    born: str = ""
    died: str = ""
    baptism: Event | None = None
    later_name: str = ""
    later_id: int | None = None


@dataclass(frozen=True)
class Couple:
    """A parent who is never named is None. `children` are in order of their first row's year."""

    husband: Relative | None
    wife: Relative | None
    marriage: Event | None
    children: tuple[Relative, ...]
    mentions: tuple[int, ...]
    """Of the two, in the rows that show them as a couple."""
    years: tuple[int, int]


@dataclass(eq=False)
class _Union:
    """Mentions: of the two, of the groom if they are seen to marry, and of their children."""

    husbands: list[int] = field(default_factory=list)
    wives: list[int] = field(default_factory=list)
    weddings: list[int] = field(default_factory=list)
    children: list[int] = field(default_factory=list)
    later_wife: int = _NOBODY
    """A mention of the bride under her husband's surname."""

    def take_in(self, other: "_Union") -> None:
        self.husbands += other.husbands
        self.wives += other.wives
        self.children += other.children


class _Pairing(NamedTuple):
    husband: int
    wife: int
    child: int
    is_wedding: bool


def has_couples(state: State) -> bool:
    """Whether any batch cleans both of a married pair."""
    for batch in state.catalogue.batches:
        parts = {role.part for role in batch.roles if role.column in batch.name_columns}
        if any(not parts.isdisjoint(PARTS[part].spouse) for part in parts):
            return True
    return False


def find_couples(state: State, progress: Progress = silent) -> list[Couple]:
    """In order of surname and year."""
    progress("Finding the families", 0)
    group, unions = state.groups.of_mention.tolist(), dict[tuple[int, int], _Union]()
    for husband, wife, child, is_wedding in _pairings(state):
        key = _NOBODY if husband == _NOBODY else group[husband], _NOBODY if wife == _NOBODY else group[wife]
        union = unions.setdefault(key, _Union())
        for mentions, mention in ((union.husbands, husband), (union.wives, wife), (union.children, child)):
            mentions += [mention] * (mention != _NOBODY)
        union.weddings += [husband] * is_wedding
    progress("Finding the families", 0.5)
    _join_simultaneous(state, unions)
    people = _People(state, _join_brides_to_mothers(state, unions))
    couples = [people.couple(union) for union in unions.values()]
    return sorted(couples, key=_order)


def _order(couple: Couple) -> tuple[str, tuple[int, int], str]:
    name = next(each.name for each in (couple.husband, couple.wife) if each)
    words = [word for word in fold(name).split(",")[0].split() if any(map(str.isalpha, word))]
    return " ".join(words if "," in name else words[-1:]), couple.years, name


def _pairings(state: State) -> Iterator[_Pairing]:
    catalogue, groups = state.catalogue, state.groups
    named = groups.status[groups.of_mention] != Status.NOT_A_NAME
    for number, batch in enumerate(catalogue.batches):
        players: dict[str, list[int]] = {}
        for slot, column in enumerate(batch.name_columns):
            if (role := batch.role_at(column)) and role.part not in players:
                at = np.flatnonzero((catalogue.batch == number) & (catalogue.slot == slot) & named)
                in_row = np.full(batch.sheet.row_count, _NOBODY)
                in_row[catalogue.row[at]] = at
                players[role.part] = in_row.tolist()
        nobody = [_NOBODY] * batch.sheet.row_count
        chief = next((part for part in ("deceased", "person") if part in players), "")
        for his, hers in (("groom", "bride"), ("husband", "wife"), ("husband", chief), (chief, "wife")):
            for husband, wife in zip(players.get(his, nobody), players.get(hers, nobody), strict=True):
                if _NOBODY not in (husband, wife):
                    yield _Pairing(husband, wife, _NOBODY, his == "groom")
        for part, children in players.items():
            fathers, mothers = (
                players.get(each, nobody) for each in (PARTS[part].father, PARTS[part].mother)
            )
            for father, mother, child in zip(fathers, mothers, children, strict=True):
                # A bride's father alone does not say of which wife she was born.
                if _NOBODY not in (father, mother) or (part == "child" and max(father, mother) != _NOBODY):
                    yield _Pairing(father, mother, child, False)


def _join_simultaneous(state: State, unions: dict[tuple[int, int], _Union]) -> None:
    """A man has one wife at a time, so mothers of one forename whose years with him overlap are one."""
    years, by_husband = state.catalogue.mentions.year, dict[int, list[tuple[int, int]]]()
    for key, union in sorted(unions.items(), key=lambda each: -len(each[1].wives)):
        if _NOBODY in key or union.weddings:
            continue
        for larger in (unions[other] for other in by_husband.get(key[0], ())):
            ours, theirs = years[union.wives], years[larger.wives]
            overlap = (
                0
                < min(ours.min(), theirs.min())
                <= max(ours.min(), theirs.min())
                <= min(ours.max(), theirs.max())
            )
            if overlap and _share_a_forename(state, union.wives[0], larger.wives[0]):
                larger.take_in(unions.pop(key))
                break
        else:
            by_husband.setdefault(key[0], []).append(key)


def _join_brides_to_mothers(state: State, unions: dict[tuple[int, int], _Union]) -> dict[int, int]:
    """One man's bride is the mother of his children if she has her forename, though no longer her surname.

    Joins such unions, and gives the bride's group for each mother's.
    """
    years = state.catalogue.mentions.year
    weddings: dict[int, list[tuple[int, int]]] = {}
    for key, union in unions.items():
        if union.weddings:
            weddings.setdefault(key[0], []).append(key)
    offers = []
    for key, union in unions.items():
        for wedding in weddings.get(key[0], ()) if union.wives and not union.weddings else ():
            bride = unions[wedding].wives[0]
            since = [
                int(year - years[bride])
                for year in years[union.wives]
                if UNKNOWN_YEAR not in (year, years[bride])
            ]
            in_time = all(-_BEFORE_THE_WEDDING <= each <= _AFTER_THE_WEDDING for each in since)
            if in_time and any(_may_have_married(state, bride, each) for each in union.wives):
                offers.append((min(since, default=0), key, wedding))
    brides: dict[int, int] = {}
    for _, key, wedding in sorted(offers):
        if key in unions and not unions[wedding].children and key[1] not in brides:
            union, into = unions.pop(key), unions[wedding]
            into.take_in(union)
            into.later_wife = union.wives[0]
            brides[key[1]] = wedding[1]
    return brides


def _may_have_married(state: State, bride: int, wife: int) -> bool:
    """Under one surname the two have been judged already, and are two."""
    return _words(state, bride)[-1] != _words(state, wife)[-1] and _share_a_forename(state, bride, wife)


def _share_a_forename(state: State, one: int, other: int) -> bool:
    return any(
        _are_one_forename(*pair) for pair in _to_compare(_words(state, one)[:-1], _words(state, other)[:-1])
    )


def _words(state: State, mention: int) -> list[str]:
    """With the surname last."""
    name = state.catalogue.mentions.spellings[state.catalogue.mentions.spelling[mention]]
    return " ".join(reversed(fold(name).replace(".", " ").split(",", 1))).split() or [""]


def _to_compare(ours: list[str], theirs: list[str]) -> list[tuple[str, str]]:
    """A woman may go by her second forename, but "Mary Ann" is not "Sarah Ann"."""
    if min(len(ours), len(theirs)) == 1:
        return [(a, b) for a in ours for b in theirs] + [("".join(ours), "".join(theirs))]
    return [(a, b) for a in ours[:1] for b in theirs[:1]] + [
        ("".join(sorted(ours)), "".join(sorted(theirs)))
    ] * bool(ours)


@cache
def _are_one_forename(a: str, b: str) -> bool:
    known = load_forenames("people")
    if a in known and b in known:
        return not known[a].names.isdisjoint(known[b].names)
    return OSA.distance(a, b) <= min(len(a), len(b)) // 4


class _People:
    """What the rows say of each group."""

    def __init__(self, state: State, brides: dict[int, int]) -> None:
        self._state, self._brides = state, brides
        self._columns = [column for column in state.catalogue.evidence.columns if column.own]

    def couple(self, union: _Union) -> Couple:
        group, year = self._state.groups.of_mention, self._state.catalogue.mentions.year
        children = {int(group[child]): child for child in sorted(union.children, key=year.__getitem__)}
        mentions = union.husbands + union.wives
        years = [each for each in year[mentions].tolist() if each != UNKNOWN_YEAR] or [UNKNOWN_YEAR]
        return Couple(
            self._relative(union.husbands, "m") if union.husbands else None,
            self._relative(union.wives, "f", union.later_wife) if union.wives else None,
            self._event(union.weddings[0]) if union.weddings else None,
            tuple(self._relative([child], "") for child in children.values()),
            tuple(mentions),
            (min(years), max(years)),
        )

    def _relative(self, mentions: list[int], sex: str, later: int = _NOBODY) -> Relative:
        groups = self._state.groups
        first, last = (
            int(groups.of_mention[at]) for at in (mentions[0], mentions[0] if later == _NOBODY else later)
        )
        # A widow who marries again does so under the name that her first children's baptisms give her.
        seen = {first}
        while (earlier := self._brides.get(first)) is not None and earlier not in seen:
            seen.add(first := earlier)
        own: list[int] = groups.mentions_of(first).tolist()
        baptism = next((mention for mention in own if self._part(mention) == "child"), None)
        return Relative(
            int(groups.id[first]),
            groups.unlabelled_name(first),
            sex or self._stated("sex", own),
            mentions[0],
            self._stated("birth", own),
            self._stated("death", own),
            None if baptism is None else self._event(baptism),
            *(("", None) if last == first else (groups.unlabelled_name(last), int(groups.id[last]))),
        )

    def _part(self, mention: int) -> str:
        number, _, column = self._state.catalogue.place(mention)
        return role.part if (role := self._state.catalogue.batches[number].role_at(column)) else ""

    def _stated(self, kind: str, mentions: list[int]) -> str:
        """The fullest value. The years that a part implies, and a baptism's, are no statement."""
        year = self._state.catalogue.mentions.year
        texts = (
            text
            for column in self._columns
            if column.kind == kind
            for mention in mentions
            if (text := column.values[column.value[mention]])
            and not (kind == "birth" and (text[4:5] == "/" == text[-5:-4] or text == str(year[mention])))
        )
        return max(texts, key=len, default="")

    def _event(self, mention: int) -> Event:
        catalogue = self._state.catalogue
        number, row, _ = catalogue.place(mention)
        batch = catalogue.batches[number]
        date = "" if batch.year_column is None else batch.sheet.columns[batch.year_column][row].strip()
        places = (column.values[column.value[mention]] for column in self._columns if column.kind == "place")
        source = f"{batch.sheet.source.name}, row {catalogue.row_number(mention)}"
        return Event(date, int(catalogue.mentions.year[mention]), next(places, ""), source, mention)
