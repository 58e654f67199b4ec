"""What the answers suggest for groups that nobody was asked about. It is offered, and never simply done."""

from namefold.core.review import commands
from namefold.core.review.decisions import Decision
from namefold.core.review.questions.outlook import Outlook
from namefold.core.review.questions.question import Ask
from namefold.core.review.rulings import FREE

_SURE = 0.75
"""How likely the answers must make a change that the judge thought unlikely."""


def suggested(outlook: Outlook) -> list[int]:
    """The doubts that the answers have turned. Each group is in one at most, so no two can conflict."""
    order, state = outlook.order, outlook.state
    turned = (outlook.wrong[order] >= _SURE) & (outlook.wrong_at_first[order] < 0.5)
    turned &= outlook.survey.asks[order] != Ask.NAMESAKES.value
    taken, found = state.groups.open.copy(), []
    for doubt in order[turned].tolist():
        both = [outlook.ours[doubt], outlook.theirs[doubt]]
        if not taken[both].any() and (
            outlook.is_pair[doubt] or state.rulings.bond[outlook.survey.other[doubt]] == FREE
        ):
            taken[both] = True
            found.append(doubt)
    return found


def follow(outlook: Outlook) -> Decision | None:
    """All those changes as one decision in bulk, since nobody has seen their rows."""
    state, clauses = outlook.state, []
    for doubt in suggested(outlook):
        if question := outlook.question(doubt):
            sides = [question.mentions, question.other.mentions]
            clauses.append(
                commands.joining(state, sides) if outlook.is_pair[doubt] else commands.parting(state, sides)
            )
    return (
        commands.decision(state, "follow answers", {"count": len(clauses)}, clauses, bulk=True)
        if clauses
        else None
    )
