"""What a regrouping changed, in a sentence."""

import numpy as np

from namefold.core.base.array_steps import count_pairs
from namefold.core.base.plurals import counted
from namefold.core.review.groups import Status
from namefold.core.review.state import State


def describe_change(before: State, after: State) -> str:
    old, new = before.groups, after.groups
    waiting = counted(int((new.status == Status.TO_REVIEW).sum()), "group")
    if after.catalogue is not before.catalogue:
        added = before.catalogue.locate(after.catalogue.ids) < 0
        settled = counted(int(new.accepted[added].sum()), "is", "are")
        said = [f"Added {counted(int(added.sum()), 'name')}, of which {settled} settled."] * bool(added.any())
        if removed := len(old.of_mention) - int((~added).sum()):
            said.append(f"Removed {counted(removed, 'name')}.")
        return " ".join((*said, f"{waiting} to review."))
    if after.inputs.authority and after.inputs.authority is not before.inputs.authority:
        sure = sum(1 for match in new.matches.values() if match.sure and match.entry)
        doubtful = sum(1 for match in new.matches.values() if not match.sure)
        return f"{counted(sure, 'group')} matched to the authority list, and {doubtful:,} more to check."
    was, now, _ = count_pairs(old.of_mention, new.of_mention)
    grown, divided = np.flatnonzero(np.bincount(now) > 1), np.flatnonzero(np.bincount(was) > 1)
    changes = []
    for changed, verb, groups in ((grown, "grew", new), (divided, "lost spellings", old)):
        if len(changed):
            largest = groups.name(changed[groups.size[changed].argmax()])
            changes.append(f"{counted(len(changed), 'group')} {verb}, such as “{largest}”")
    suggested = ""
    if after.curves and after.inputs.settings.strictness is None is not before.inputs.settings.strictness:
        source = "With so few variants, the preset suggests" if after.curves.rough else "The curves suggest"
        suggested = f"{source} a strictness of {after.strictness}. "
    return f"{suggested}{'; '.join(changes) or 'No group changed'}. {waiting} to review."
