"""A project's one history, which undo and redo walk through."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from weakref import WeakKeyDictionary

from namefold.core.review.decisions import Decision, later_than

LEARN = "learn"
"""The verb of what an answer taught the model. It is undone and redone with the decision before it."""
SETTLE = "settle"
PURGED = "purged"
"""The verb of a step whose data was purged. It keeps its id, so that no colleague's copy brings it back."""
_MENTION = "/#"
_narrowed: WeakKeyDictionary[Decision, tuple[frozenset[int], Decision]] = WeakKeyDictionary()


def mention_key(decision: Decision, mention_id: int) -> str:
    """To withdraw this takes one mention out of all that the decision says."""
    return f"{decision.id}{_MENTION}{mention_id}"


@dataclass(frozen=True, eq=False)
class History:
    """The first `done` decisions have been made; the rest were undone and can be redone.

    `start` is how the project began, which cannot be undone. `discarded` holds the ids of decisions that were
    undone for good, so that a colleague's copy does not bring them back.
    """

    decisions: tuple[Decision, ...] = ()
    done: int = 0
    start: tuple[Decision, ...] = ()
    discarded: frozenset[str] = frozenset()

    def then(self, decision: Decision) -> "History":
        # Decisions are replayed in order of time, so a new one is the latest whatever the clock says.
        before = [each.made for each in _with_brought(self.decisions[: self.done][-1:])]
        latest = max([*before, *(each.made for each in _with_brought(decision.brought))], default="")
        if decision.made <= latest:
            decision = replace(decision, made=later_than(latest))
        return History((*self.decisions[: self.done], decision), self.done + 1, self.start, self.undone_ids)

    def undone(self) -> "History":
        done = max(self.done - 1, 0)
        while done and self.decisions[done].verb == LEARN:
            done -= 1
        return replace(self, done=done)

    def redone(self) -> "History":
        done = min(self.done + 1, len(self.decisions))
        while done < len(self.decisions) and self.decisions[done].verb == LEARN:
            done += 1
        return replace(self, done=done)

    @cached_property
    def undone_ids(self) -> frozenset[str]:
        return self.discarded.union(each.id for each in self.decisions[self.done :])

    @cached_property
    def made(self) -> tuple[Decision, ...]:
        """Every decision that has been made, oldest first; colleagues' too, unless sent back all together."""
        own = self.decisions[: self.done]
        if not any(decision.brought for decision in own):
            return own
        gone = _withdrawn(own)
        brought = (each for decision in own if decision.id not in gone for each in decision.brought)
        return tuple(sorted({each.id: each for each in (*brought, *own)}.values(), key=_age))

    @cached_property
    def withdrawn(self) -> frozenset[str]:
        """The ids of the decisions, and of the single clauses, that have been taken back."""
        return _withdrawn(self.made)

    @cached_property
    def standing(self) -> tuple[Decision, ...]:
        """The decisions in force, oldest first."""
        withdrawn = self.withdrawn
        return tuple(each for each in self.made if each.id not in withdrawn) if withdrawn else self.made

    @cached_property
    def dropped_clauses(self) -> frozenset[str]:
        return frozenset(key for key in self.withdrawn if "/" in key)

    def about(self, field_id: str) -> tuple[Decision, ...]:
        """The standing decisions about one field's mentions."""
        own = (each for each in self.standing if each.clauses and each.field_id == field_id)
        return tuple(map(self.narrowed, own) if self._dropped_mentions else own)

    def narrowed(self, decision: Decision) -> Decision:
        """Without the mentions that were withdrawn from it. It is the very same object each time."""
        if not (gone := self._dropped_mentions.get(decision.id)):
            return decision
        if decision not in _narrowed or _narrowed[decision][0] != gone:
            clauses = (
                replace(
                    c, parts=tuple(replace(p, ids=tuple(i for i in p.ids if i not in gone)) for p in c.parts)
                )
                for c in decision.clauses
            )
            _narrowed[decision] = gone, replace(decision, clauses=tuple(clauses))
        return _narrowed[decision][1]

    @cached_property
    def _dropped_mentions(self) -> dict[str, frozenset[int]]:
        found: dict[str, list[int]] = {}
        for key, _, mention in (
            each.partition(_MENTION) for each in self.dropped_clauses if _MENTION in each
        ):
            found.setdefault(key, []).append(int(mention))
        return {key: frozenset(ids) for key, ids in found.items()}


def _withdrawn(decisions: Sequence[Decision]) -> frozenset[str]:
    found: set[str] = set()
    # Backwards, because taking back a taking-back restores the decision.
    for decision in reversed(decisions):
        if decision.withdraws and decision.id not in found:
            found.update(decision.withdraws)
    return frozenset(found)


def _age(decision: Decision) -> tuple[str, str]:
    return decision.made, decision.id


def _with_brought(decisions: Iterable[Decision]) -> Iterator[Decision]:
    for decision in decisions:
        yield from decision.brought
        yield decision
