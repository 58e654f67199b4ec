"""What a colleague has undone or taken back. None of it leaves the user's project unless they choose so."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from namefold.core.mentions.identity import digest
from namefold.core.review.commands import take_back
from namefold.core.review.conflicts import Conflict, side_of
from namefold.core.review.decisions import Decision, later_than
from namefold.core.review.history import LEARN, SETTLE, History

WHETHER_IT_STANDS = "Whether a decision stands"


def undone_there(ours: History, theirs: History) -> Iterator[Decision]:
    """Their Undo and Redo as decisions. The ids follow from what they are about, so each is offered once."""
    known = {each.id for each in ours.made} | ours.undone_ids
    there, standing = {each.id for each in theirs.made}, {each.id for each in theirs.standing}
    for decision in ours.standing:
        # An Undo that came here earlier is itself taken back by their Redo.
        redone = decision.id not in there and any(
            key in standing and decision.id == digest(key.encode()) for key in decision.withdraws
        )
        undone = decision.id in theirs.undone_ids and decision.verb != LEARN and not decision.brought
        if (redone or undone) and (key := digest(decision.id.encode())) not in known | there:
            yield replace(take_back(decision), id=key, made=later_than(ours.made[-1].made))


def withdrawal_conflicts(ours: History, merged: History, new: Sequence[Decision]) -> Iterator[Conflict]:
    """One for each of their new decisions that would withdraw any of ours."""
    standing = {each.id: each for each in ours.standing if each.verb != LEARN}
    for decision in new:
        keys = dict.fromkeys(key.partition("/")[0] for key in decision.withdraws if key not in ours.withdrawn)
        mine = [standing[key] for key in keys if key in standing]
        if mine and decision.id not in merged.withdrawn:
            words = "; ".join(each.label for each in mine)
            theirs = side_of([decision], _in_words(mine, decision, merged))
            kept = side_of(mine, words, withdraws=(decision.id,))
            yield Conflict(WHETHER_IT_STANDS, kept, theirs)


def _in_words(mine: Sequence[Decision], theirs: Decision, merged: History) -> str:
    again = [each.label for each in merged.standing if any(each.id in d.withdraws for d in mine)]
    if again:
        return f"Made again: {'; '.join(again)}"
    how = "Given up for a decision of theirs" if theirs.verb == SETTLE else "Undone or taken back"
    return f"{how}: {'; '.join(each.label for each in mine)}"
