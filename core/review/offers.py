"""What a group, or some of its mentions, could also be."""

from dataclasses import dataclass

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.matching.assigning import Candidates
from namefold.core.matching.explaining import Link, links_leaving
from namefold.core.matching.placing import likeliest_for_initials
from namefold.core.review import commands
from namefold.core.review.close_up import CloseUp
from namefold.core.review.decisions import OTHER_YEARS, Decision
from namefold.core.review.groups import Status
from namefold.core.review.rulings import Sides, clash
from namefold.core.review.state import State

MOST_OFFERS = 6
LEAST_CHANCE = 0.01
_ALIKE = 0.8
_MOST_WEIGHED = 40


@dataclass(frozen=True)
class Offer:
    """Another group. `link.a` is a spelling of ours and `link.b` one of its; initials have no link."""

    group: int
    chance: float
    link: Link | None = None


@dataclass(frozen=True, eq=False)
class Offers:
    """For `mentions`, likeliest first. `someone_else` is that chance for bare initials, and else None."""

    mentions: Ints
    offers: list[Offer]
    someone_else: float | None = None


def offers_for(close_up: CloseUp) -> Offers:
    """The groups that this one may join. What the user has turned down is not offered."""
    state, mentions = close_up.state, close_up.mentions
    if state.groups.status[close_up.group] == Status.NOT_A_NAME:
        return Offers(mentions, [])
    if candidates := candidates_for(close_up, mentions):
        return candidates
    return Offers(mentions, offers_of(close_up))


def offers_of(close_up: CloseUp, mentions: Ints | None = None) -> list[Offer]:
    """The likeliest groups that are worth offering, and have not been turned down."""
    near = [offer for offer in likeliest_groups(close_up, mentions) if _worth_offering(close_up.state, offer)]
    return _not_refused(close_up.state, close_up.mentions if mentions is None else mentions, near)[
        :MOST_OFFERS
    ]


def candidates_for(close_up: CloseUp, mentions: Ints) -> Offers | None:
    """Who else some of a group's mentions may be; None unless they are bare initials that fit someone."""
    state = close_up.state
    if not close_up.linked or not len(mentions):
        return None
    if not state.judge.bare_initials[state.catalogue.mentions.spelling[mentions]].all():
        return None
    if not (found := likeliest_for_initials(state.judge, state.groups.of_mention, mentions)):
        return None
    offers = _not_refused(state, mentions, [Offer(group, chance) for group, chance in found])
    someone_else = max(0.0, 1 - sum(offer.chance for offer in offers))
    offers = [each for each in offers if each.group != close_up.group and each.chance >= LEAST_CHANCE]
    return Offers(mentions, offers[:MOST_OFFERS], someone_else if offers else None)


def likeliest_groups(close_up: CloseUp, mentions: Ints | None = None) -> list[Offer]:
    """The other groups that are most like these mentions, or like the whole group."""
    state, groups = close_up.state, close_up.state.groups
    if not close_up.linked:
        return []
    ours = close_up.heads
    if mentions is not None:
        ours = np.unique(groups.mentions.spelling[mentions]).tolist()[: len(ours)]
    counts = groups.mentions.counts
    elsewhere = [Link(s, s, 1) for s in ours if len(close_up.mentions_of[s]) < counts[s]]
    links: dict[int, Link] = {}
    for link in (*elsewhere, *links_leaving(state.links, ours)):
        holders = np.unique(groups.of_mention[state.catalogue.spelled(link.b)])
        # Sharing an initial with another person is no sign of being that person.
        if len(holders) > 1 and not groups.open[close_up.group]:
            holders = holders[groups.best_spelling[holders] == link.b]
        for group in holders[np.argsort(-groups.size[holders], kind="stable")[:_MOST_WEIGHED]].tolist():
            if group != close_up.group and groups.status[group] != Status.NOT_A_NAME:
                links.setdefault(group, link)
    others = np.array(list(links)[:_MOST_WEIGHED], np.int64)
    these = close_up.mentions if mentions is None else mentions
    sides, theirs = (
        state.judge.sides_of([these, *map(groups.mentions_of, others)]),
        np.arange(1, len(others) + 1),
    )
    verdicts = state.judge.weigh(sides, 0 * theirs, theirs)
    chance = verdicts.chance
    if groups.open[close_up.group] and state.judge.weighs:
        # A short form is one of these people at most. The name model's chances are shared out already.
        people, odds = ~groups.open[others], np.exp(verdicts.log_odds.astype(np.float64)) * ~verdicts.barred
        chance[people] = Candidates.by_odds(0 * theirs[people], others[people], odds[people]).chance
    chances = chance.tolist()
    offers = [Offer(g, chance, links[g]) for g, chance in zip(others.tolist(), chances, strict=True)]
    return sorted(offers, key=lambda offer: -offer.chance)


def why(close_up: CloseUp, offers: Offers, offer: Offer) -> str:
    if offer.link:
        return close_up.reason(offer.link, offer.group).text
    return close_up.evidence(offers.mentions, close_up.state.groups.mentions_of(offer.group))


def take(close_up: CloseUp, offers: Offers, offer: Offer) -> Decision:
    if len(offers.mentions) < len(close_up.mentions):
        return commands.move(close_up.state, offers.mentions, offer.group)
    return commands.merge(close_up.state, [close_up.group, offer.group])


def refuse(close_up: CloseUp, offers: Offers, refused: list[Offer]) -> Decision:
    """The mentions are none of these groups."""
    state, groups = close_up.state, close_up.state.groups
    whole = len(offers.mentions) == len(close_up.mentions)
    if whole and len(refused) == 1:
        return commands.keep_apart(state, close_up.group, refused[0].group)
    cores = [commands.core(state, groups.mentions_of(offer.group)) for offer in refused]
    clauses = [commands.parting(state, [offers.mentions, core]) for core in cores]
    arguments = {
        "group": close_up.text(int(groups.mentions.spelling[offers.mentions].min())),
        "other": ", ".join(groups.name(offer.group) for offer in refused),
    }
    return commands.decision(state, "keep apart", arguments, clauses)


def _worth_offering(state: State, offer: Offer) -> bool:
    """A namesake is shown however the evidence speaks against it, so that the user can see why."""
    link = offer.link
    is_namesake = link is not None and link.chance >= _ALIKE and not state.judge.bare_initials[link.b]
    return offer.chance >= LEAST_CHANCE or is_namesake


def _not_refused(state: State, mentions: Ints, offers: list[Offer]) -> list[Offer]:
    ours, members = _sides(state, mentions), state.groups.mentions_of
    return [offer for offer in offers if not (ours and clash(ours, _sides(state, members(offer.group))))]


def _sides(state: State, mentions: Ints) -> Sides:
    rulings = state.rulings
    sides = (rulings.sides[side] for side in set(rulings.side[mentions].tolist()))
    return {
        clause: part
        for each in sides
        for clause, part in each.items()
        if rulings.clauses[clause][1].value != OTHER_YEARS
    }
