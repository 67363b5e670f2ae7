"""The recorder inside a search. It is told what happens, and never answers.

Counters cover every node. Node entries lie in visiting order, so a node's subtree is the run of
deeper entries after it. They have a fixed budget: when it is spent, the deepest plies are dropped,
and `horizon`, the deepest ply still recorded, comes nearer. What remains is always whole plies.

A recorder that is to record `under` a node spends its budget there. Until the search reaches that
node it holds only the path that the search is on, and once the search has left it, nothing more.
"""

from collections import deque
from contextlib import suppress
from typing import Any

import cython
from cython.cimports.engine.rules.position import MAX_PLY
from cython.cimports.engine.trace.recorder import Counters, Entry
from cython.cimports.libc.string import memset

from engine.trace.snapshot import PlyRow
from engine.trace.visits import Visit

if not cython.compiled:
    from engine.rules.memory import Block

    AT_MOST: int
    AT_LEAST: int

TOP_PLIES = 3
TOP_ENTRIES = 1500

# Fresh pages cost a short search more than its records do, so blocks of the usual size are reused.
USUAL_BUDGET = 40_000
_spare_blocks: "deque[Block]" = deque(maxlen=4)


class Recorder:
    if not cython.compiled:
        counters: Counters
        open: list[int]  # By ply: the entry of the node that the search is in.
        held: list[int]  # By ply: how many entries there are.

    def __init__(self, budget: cython.int, under: cython.longlong = 0) -> None:
        self.memory = _block_for(budget)
        self.entries = cython.cast(cython.pointer[Entry], self.memory.data)
        self.budget = budget
        self.horizon = MAX_PLY - 1
        self.under = under
        self.under_ply: int = 0
        self.arrived = False

    def close(self) -> None:
        """Nothing is recorded or read after this."""
        if self.budget == USUAL_BUDGET:
            _spare_blocks.append(self.memory)
        self.budget = self.count = 0

    def begin_pass(self) -> None:
        """The horizon stays: a deeper pass would only have to draw it in again."""
        memset(self.counters, 0, cython.sizeof(self.counters))
        if not self.arrived:
            self.forget_entries()

    def forget_entries(self) -> None:
        memset(self.held, 0, cython.sizeof(self.held))
        self.count = 0

    def admits(self, ply: cython.int, visit: cython.longlong) -> cython.bint:
        """Whether this node is to have an entry. If so, there is now room for it."""
        if self.under and not self.wants(ply, visit):
            return False
        if self.count < self.budget:
            return True
        self.make_room()
        return ply <= self.horizon

    def wants(self, ply: cython.int, visit: cython.longlong) -> cython.bint:
        if self.arrived:
            if ply <= self.under_ply:
                self.horizon = -1
            return ply > self.under_ply
        while self.count > ply:  # The path has one entry a ply.
            self.count -= 1
            self.held[self.count] = 0
        self.under_ply = ply
        self.arrived = visit == self.under
        return True

    def make_room(self) -> cython.void:
        """Drop plies, deepest first, until an eighth of the budget is free."""
        left: cython.int = self.count
        while left >= self.budget - self.budget // 8:
            left -= self.held[self.horizon]
            self.held[self.horizon] = 0
            self.horizon -= 1
        entries: cython.pointer[Entry] = self.entries
        horizon: cython.int = self.horizon
        kept: cython.int = 0
        for index in range(self.count):  # With no test, which the processor would often misjudge.
            ply: cython.int = entries[index].ply
            entries[kept] = entries[index]
            self.open[ply] = kept
            kept += ply <= horizon
        self.count = kept

    def ply_counters(self) -> bytes:
        plies: cython.int = 0
        while plies < MAX_PLY and self.counters[plies].nodes:
            plies += 1
        return cython.cast(cython.p_char, self.counters)[: plies * cython.sizeof(Counters)]

    def all_entries(self) -> bytes:
        if self.under and not self.arrived:
            return b""
        return self.memory.data[: self.count * cython.sizeof(Entry)]

    def top_entries(self) -> bytes:
        """A copy of the root, its children, and as many plies more as a snapshot has use for."""
        if self.under:
            return b""
        deepest: cython.int = 1
        total: cython.int = self.held[0] + self.held[1]
        while deepest < TOP_PLIES and total + self.held[deepest + 1] <= TOP_ENTRIES:
            deepest += 1
            total += self.held[deepest]
        block: Block = Block(total * cython.sizeof(Entry))
        top: cython.pointer[Entry] = cython.cast(cython.pointer[Entry], block.data)
        for index in range(self.count):
            if self.entries[index].ply <= deepest:
                top[0] = self.entries[index]
                top += 1
        return block.data[: total * cython.sizeof(Entry)]


def _block_for(budget: int) -> Block:
    with suppress(IndexError):
        if budget == USUAL_BUDGET:
            return _spare_blocks.pop()
    return Block(budget * cython.sizeof(Entry))


def read_counters(raw: bytes) -> tuple[PlyRow, ...]:
    rows: cython.pointer[Counters] = cython.cast(
        cython.pointer[Counters], cython.cast(cython.p_char, raw)
    )
    plies = len(raw) // cython.sizeof(Counters)
    return tuple([PlyRow(ply, **cython.cast(dict, rows[ply])) for ply in range(plies)])


def read_entries(raw: bytes) -> Visit | None:
    """The root, with the entries below it linked as its descendants."""
    entries: cython.pointer[Entry] = cython.cast(
        cython.pointer[Entry], cython.cast(cython.p_char, raw)
    )
    path: list[Visit] = []
    for index in range(len(raw) // cython.sizeof(Entry)):
        fields: dict[str, Any] = entries[index]
        visit = Visit.from_entry(fields)
        del path[visit.ply :]
        if path:
            path[visit.ply - 1].children.append(visit)
        path.append(visit)
    return path[0] if path else None
