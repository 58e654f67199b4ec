"""A field's state, its groups, and the decisions that change them."""

from namefold.core.review import commands, offers
from namefold.core.review.authority import Authority, Entry, guess_authority
from namefold.core.review.changes import SHOWN, Regrouped, Regrouping, describe_change, regrouping
from namefold.core.review.close_up import CloseUp, found_again
from namefold.core.review.commands import take_back
from namefold.core.review.decisions import Decision, Kind
from namefold.core.review.examples import different_spellings, same_spellings
from namefold.core.review.folds import Fold
from namefold.core.review.groups import Groups, Status
from namefold.core.review.history import LEARN, History
from namefold.core.review.listing import (
    Finder,
    Show,
    Tally,
    chosen,
    confident_but_flagged,
    flagged,
    rows_at_risk,
    vouched_for,
)
from namefold.core.review.offers import Offer, Offers, candidates_for, likeliest_groups, offers_for
from namefold.core.review.roles import roles_of
from namefold.core.review.rulings import Seen
from namefold.core.review.state import Inputs, State

__all__ = [
    "LEARN",
    "SHOWN",
    "Authority",
    "CloseUp",
    "Decision",
    "Entry",
    "Finder",
    "Fold",
    "Groups",
    "History",
    "Inputs",
    "Kind",
    "Offer",
    "Offers",
    "Regrouped",
    "Regrouping",
    "Seen",
    "Show",
    "State",
    "Status",
    "Tally",
    "candidates_for",
    "chosen",
    "commands",
    "confident_but_flagged",
    "describe_change",
    "different_spellings",
    "flagged",
    "found_again",
    "guess_authority",
    "likeliest_groups",
    "offers",
    "offers_for",
    "regrouping",
    "roles_of",
    "rows_at_risk",
    "same_spellings",
    "take_back",
    "vouched_for",
]
