"""Years as evidence that one name was borne by two people, one after the other."""

from dataclasses import dataclass

import numpy as np

from namefold.core.base.array_steps import count_pairs, run_starts
from namefold.core.base.arrays import Floats, Ints
from namefold.core.matching.spelling.model import chance_of, log_odds_of
from namefold.core.names.mentions import UNKNOWN_YEAR

YEAR_ZERO = 10_000
"""Added to a year where it serves as a value, since years BC are negative."""
FLAGGED = 0.5
"""A group is flagged as perhaps two people from this chance."""
_STRAYS = 0.03  # This share of a person's rows, at either end, may be misdated or reprints.
_FEWEST_TO_TRIM = 8
_LONG_CAREER, _CAREER_SCALE = 50, 4
_LONG_SILENCE, _SILENCE_SCALE = 22, 4


@dataclass(frozen=True, eq=False)
class Careers:
    """For each group: the chance that it is two people, and the second's first year or UNKNOWN_YEAR."""

    chance: Floats
    second: Ints


def find_careers(year: Ints, group: Ints, count: int, times: Ints | None = None) -> Careers:
    """Cut each group's years where they fall apart most, and judge by their span and the silence there.

    With `times`, each group's years are distinct and in order, and each occurs that often.
    """
    chance, second = np.zeros(count), np.full(count, UNKNOWN_YEAR)
    dated = year != UNKNOWN_YEAR
    years = year[dated] + YEAR_ZERO
    key, years, rows = count_pairs(group[dated], years) if times is None else (group, years, times)
    if not len(key):
        return Careers(chance, second)
    starts = run_starts(key)
    run = np.repeat(np.arange(len(starts)), np.diff(np.r_[starts, len(key)]))
    passed = np.cumsum(rows)
    before, total = (passed - rows)[starts], np.add.reduceat(rows, starts)

    def year_at(position: Ints) -> Ints:
        year: Ints = years[np.searchsorted(passed, before + position.clip(0, total - 1), "right")]
        return year

    strays = np.where(total < _FEWEST_TO_TRIM, 0, np.ceil(_STRAYS * total)).astype(np.int64)
    first, last = year_at(strays), year_at(total - 1 - strays)
    sums = np.cumsum(rows * years.clip(first[run], last[run]))
    sums -= np.r_[0, sums][starts][run]
    left = passed - before[run]
    right = total[run] - left
    whole = sums[np.r_[starts[1:], len(key)] - 1][run]
    apart = (whole - sums) / np.maximum(right, 1) - sums / left
    # The variance between the two sides, helped by a gap, since a long career can be cut anywhere.
    merit = left * right * apart**2 * (10 + np.diff(years, append=0).clip(0, 30))
    merit[(years < first[run]) | (years >= last[run])] = 0
    best = np.flatnonzero(merit == np.maximum.reduceat(merit, starts)[run])
    cut = best[run_starts(run[best])]
    divisible, left, right = merit[cut] > 0, left[cut], right[cut]
    silence = year_at(left + right // 10) - year_at(left - 1 - left // 10)
    fewer = np.maximum(np.minimum(left, right), 1)
    # Few rows leave long silences in one career, and a lone row is as often misdated as someone else's.
    odds = np.exp(np.minimum((last - first - _LONG_CAREER) / _CAREER_SCALE, 9))
    odds += np.exp(np.minimum((silence - _LONG_SILENCE - 24 / fewer) / _SILENCE_SCALE, 9))
    odds = 1 / (1 / odds + 1 / np.where(total == 2, 3, 0.7 * fewer**2))
    chance[key[starts]] = np.where(divisible, odds / (1 + odds), 0)
    second[key[cut[divisible]]] = years[cut[divisible] + 1] - YEAR_ZERO
    return Careers(chance, second)


def namesake_chances(year: Ints, group: Ints, count: int, shift: Floats | None = None) -> Floats:
    """The chance that each group is two people. Give UNKNOWN_YEAR for mentions that name no one person.

    `shift` has for each mention the log-odds that the evidence adds, as `namesake_shifts` gives them.
    """
    chance = find_careers(year, group, count).chance
    if shift is None or not shift.any():
        return chance
    mean = np.bincount(group, shift, count) / np.bincount(group, minlength=count).clip(min=1)
    return chance_of(log_odds_of(chance) + mean)


def second_career(years: Ints) -> int | None:
    """The likeliest first year of a second person, or None if the years cannot be divided."""
    return int(find_careers(years, np.zeros(len(years), np.int64), 1).second[0]) or None
