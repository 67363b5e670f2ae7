"""Which nodes one search entered and the other did not."""

from collections import defaultdict

from engine.trace.branches import Branch
from engine.trace.snapshot import Ending


def only_in(own: Branch, other: Branch) -> frozenset[Branch]:
    """Nodes are alike if the same moves lead to them. None is found past the other's record."""
    found: set[Branch] = set()
    pending = [(own, [other])]
    while pending:
        branch, twins = pending.pop()
        if any(_may_hide_children(twin) for twin in twins):
            continue
        by_move = defaultdict(list)
        for twin in twins:
            for child in twin.children:
                by_move[child.visit.move].append(child)
        for child in branch.children:
            if child.visit.move in by_move:
                pending.append((child, by_move[child.visit.move]))
            else:
                found.update(child.walk())
    return frozenset(found)


def _may_hide_children(branch: Branch) -> bool:
    return branch.is_past_record or (branch.ending is Ending.SAMPLED and not branch.children)
