"""A field's names and the entries that they may be, pooled and put before the judge."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from namefold.core.authority.entries import Authority
from namefold.core.authority.lives import Lifetimes, active_years, exact_years, without_dates
from namefold.core.authority.regions import is_country, without_region
from namefold.core.authority.shared_columns import (
    Shared,
    life_columns,
    listed_lives,
    listed_regions,
    other_columns,
    region_columns,
)
from namefold.core.base.array_steps import cheapest, is_first, join, numbered, pack, run_starts, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, one_step, share, still_working
from namefold.core.dates.years import read_years
from namefold.core.matching.cases import in_order
from namefold.core.matching.list_judge import ListJudge
from namefold.core.matching.settings import Settings
from namefold.core.matching.sides import Pairs, Sides
from namefold.core.matching.spelling.links import find_links
from namefold.core.matching.spelling.prior import unshifted
from namefold.core.mentions.evidence import Evidence
from namefold.core.mentions.gathering import evidence_column
from namefold.core.names.folding import fold_all
from namefold.core.names.mentions import UNKNOWN_YEAR, Mentions
from namefold.core.names.parsing import parse_names
from namefold.core.names.presets import load_preset

_MOST_NAMESAKES, _MOST_LOOK_ALIKES = 1000, 20
"""The entries judged for a name's likest name in the list, and for each of the others."""
_HOPELESS, _SUREST = -3, 8
_BIRTHS_APART = 10
"""Two rows may each misstate an age. A list has been checked, so it is held to fewer years than they are."""
_NOT_LETTERS = re.compile(r"[\W_]+")
_BY_POPULATION = 0.6
"""Old records name small places more often than their populations today would have it."""
_NUMBER = re.compile(r"\d[\d,. ]*")


@dataclass(frozen=True, eq=False)
class Options:
    """An ask and an entry, sorted, with the judge's odds for the entry's name that suits the ask best.

    `listed` is that name's place in the pool. It is `exact` if it has the ask's very words.
    """

    ask: Ints
    entry: Ints
    listed: Ints
    odds: Floats
    exact: Bools
    heading: Bools


@dataclass(frozen=True, eq=False)
class Pool:
    """An ask is the mentions that have one name and say the same of it, as far as the list can tell.

    The judge's mentions are the asks and then the names of the shortlisted entries. `entries` gives those
    entries' numbers in the list. `size` says how prominent each is, by population or number of names, and
    `country` numbers where it lies. `born` is the year of birth of each of the judge's mentions.
    """

    authority: Authority
    judge: ListJudge
    ask_of_mention: Ints
    entries: Ints
    lifetimes: Lifetimes
    size: Floats
    country: Ints
    born: Ints
    options: Options

    @classmethod
    def of(
        cls,
        mentions: Mentions,
        evidence: Evidence,
        authority: Authority,
        settings: Settings,
        progress: Progress,
    ) -> "Pool":
        index, preset = authority.index(share(progress, 0, 0.3)), load_preset(settings.preset)
        if not len(index.owner):
            raise NamefoldError(f"{authority.sheet.source.name} holds no names. Choose another list.")
        places = "places" in preset.sections
        bare, beside = _taken_apart(mentions.spellings, places)
        text_of_spelling, texts = numbered(bare)
        with one_step(progress, "Searching the authority list", 0.3):
            text, name = index.shortlist(texts, share(progress, 0.3, 0.5))
        with one_step(progress, "Gathering the likely entries", 0.5):
            at, owner = index.owners(name)
            most = np.where(is_first(text), _MOST_NAMESAKES, _MOST_LOOK_ALIKES)
            kept = np.arange(len(at)) - np.searchsorted(at, at) < most[at]
            owners, listed = np.unique(owner[kept], return_inverse=True)
            text, (row, place) = text[at[kept]], unpack(owners)
            entries, entry = np.unique(authority.entry_of_row[row], return_inverse=True)
            names = {each: authority.names(each) for each in set(row.tolist())}
            theirs = [names[each][at] for each, at in zip(row.tolist(), place.tolist(), strict=True)]
            still_working()
            in_heading = _taken_apart(list(map(authority.name, authority.head[entries].tolist())), places)[1]
            lives = listed_lives(authority, entries, [""] * len(entries) if places else in_heading)

            lying = listed_regions(authority, entries, in_heading if places else [""] * len(entries))

            still_working()
            order, number = in_order([mentions.spelling, *(each.value for each in evidence.columns)])
            one = order[run_starts(number)]
            in_names = [beside[at] for at in mentions.spelling[one].tolist()]
            shared = [*other_columns(evidence, one, authority, entries)]
            if not places:
                shared += life_columns(evidence, one, in_names, lives)
            if not preset.personal:
                shared += region_columns(evidence, one, in_names if places else [""] * len(one), lying)
            shared = [each for each in shared if any(each.ours) and any(each.theirs)]
            text_of_one = text_of_spelling[mentions.spelling[one]]
            ask = numbered(zip(text_of_one.tolist(), *(each.ours for each in shared), strict=True))[0]
            first, ask_of_mention = np.unique(ask, return_index=True)[1], np.empty(len(order), np.int64)
            ask_of_mention[order] = ask[number]
            still_working()
            pooled = Mentions.of(
                [*(texts[at] for at in text_of_one[first]), *_taken_apart(theirs, places)[0]]
            )

        parsed = parse_names(pooled, settings.parsing, share(progress, 0.55, 0.65), unshifted())
        links = find_links(parsed, settings.costs, share(progress, 0.65, 0.9))
        with one_step(progress, "Weighing the entries", 0.9):
            judge = ListJudge(pooled, _evidence(shared, first, entry, pooled), links, entry)
            asking, pair = join(text_of_one[first], text)
            heading = (row == authority.head[entries][entry]) & (place == 0)
            # A country is no town that looks like it.
            countries = np.array([places and is_country(text) for text in texts])[text_of_one[first]]
            options = _options(judge, asking, listed[pair], entry, heading, countries)
            lifetimes = _lifetimes(authority, entries, lives, in_heading)
            country = numbered(region.countries for region in lying)[0]
            births = [each for each in judge.evidence.columns if each.kind == "birth"]
            born = exact_years(births[0].values)[births[0].value] if births else 0 * pooled.year
            size = _sizes(authority, entries)
            return cls(authority, judge, ask_of_mention, entries, lifetimes, size, country, born, options)

    @property
    def namesakes(self) -> bool:
        """Whether any ask has the very name of an entry."""
        form, asks = self.judge.links.names.form[self.judge.mentions.spelling], self.ask_of_mention.max() + 1
        return bool(np.isin(form[:asks], form[asks:]).any())

    def barred(self, owner: Ints, ask: Ints, side: Ints, listed: Ints) -> Bools:
        """Whether a fact parts each side from that listed name. Side `owner[i]` holds `ask[i]`."""
        case, count = self.judge.cases.of_mention, int(owner.max(initial=-1)) + 1
        names, name = np.unique(listed, return_inverse=True)
        sides = Sides.of(
            np.r_[owner, count + np.arange(len(names))], case[np.r_[ask, names]], count + len(names)
        )
        dated = self.born[ask] != UNKNOWN_YEAR
        first, last = np.full(count, 10**6), np.full(count, -(10**6))
        np.minimum.at(first, owner[dated], self.born[ask[dated]])
        np.maximum.at(last, owner[dated], self.born[ask[dated]])
        born = self.born[listed]
        apart = (born != UNKNOWN_YEAR) & (first <= last)[side]
        apart &= np.maximum(first[side] - born, born - last[side]) > _BIRTHS_APART
        forbidden: Bools = np.logical_or(
            apart, self.judge.constraints.by_columns(Pairs.of(sides, side, count + name))
        )
        return forbidden


def _taken_apart(names: Sequence[str], places: bool) -> tuple[list[str], list[str]]:
    """The bare names, and the regions or the dates that stood beside them, which are judged as columns."""
    found = list(map(without_region if places else without_dates, names))
    return [name for name, _ in found], [rest for _, rest in found]


def _evidence(shared: Sequence[Shared], asks: Ints, entry: Ints, pooled: Mentions) -> Evidence:
    def column(each: Shared) -> list[str]:
        return [*map(each.ours.__getitem__, asks.tolist()), *map(each.theirs.__getitem__, entry.tolist())]

    return Evidence(
        tuple(evidence_column(each.name, each.kind, True, column(each), pooled) for each in shared)
    )


def _options(
    judge: ListJudge, ask: Ints, listed: Ints, entry: Ints, heading: Bools, countries: Bools
) -> Options:
    """`entry` and `heading` have an item for each listed name, and those come last in the pool."""
    pooled, case = judge.mentions, judge.cases.of_mention
    there = len(pooled) - len(entry) + listed
    verdicts = judge.weigh(Sides.each_alone(judge.cases.rows), case[ask], case[there], _HOPELESS)
    odds = np.exp(verdicts.log_odds.clip(max=_SUREST)) * (verdicts.log_odds > _HOPELESS)
    words = numbered(
        tuple(sorted(_NOT_LETTERS.sub(" ", text).split())) for text in fold_all(pooled.spellings)
    )[0]
    exact = words[pooled.spelling[ask]] == words[pooled.spelling[there]]
    named = np.array([bool(form.words) for form in judge.links.names.forms])[judge.cases.form[case[ask]]]
    odds *= named & (exact & heading[listed] | ~countries[ask])
    key, form = pack(ask, entry[listed]), judge.cases.form[case[there]]
    best = cheapest(key, -odds * (1 + exact / 100 + heading[listed] / 1000))
    # The name model takes two variants of one entry for rivals, and shares its chance between them.
    of_option, second = np.searchsorted(key[best], key), np.zeros(len(best))
    np.maximum.at(second, of_option, odds * (form != form[best][of_option]) * ~exact[best][of_option])
    odds, best = (odds[best] + second)[odds[best] > 0], best[odds[best] > 0]
    return Options(ask[best], entry[listed[best]], there[best], odds, exact[best], heading[listed[best]])


def _lifetimes(
    authority: Authority, entries: Ints, lives: tuple[list[str], list[str]], in_heading: list[str]
) -> Lifetimes:
    texts = [in_heading, *(authority.cells(column, entries) for column in authority.columns("life"))]
    texts += ([f"fl. {cell}" for cell in authority.cells(c, entries)] for c in authority.columns("active"))
    first, last = np.max([active_years(cells) for cells in texts], axis=0)
    return Lifetimes(read_years(lives[0])[0], read_years(lives[1])[0], first, last)


def _sizes(authority: Authority, entries: Ints) -> Floats:
    for column in authority.columns("population"):
        found = (_NUMBER.match(cell.removesuffix(".0")) for cell in authority.cells(column, entries))
        sizes = np.array([float(re.sub(r"\D", "", each[0])[:12]) if each else 0 for each in found])
        # One that is not given is taken to be small, but not nothing.
        return (
            np.where(sizes > 0, sizes, np.quantile(sizes[sizes > 0], 0.1) if sizes.any() else 1)
            ** _BY_POPULATION
        )
    at, rows = authority.rows_of(entries)
    return np.bincount(at, [len(authority.names(row)) for row in rows.tolist()], len(entries)).astype(float)
