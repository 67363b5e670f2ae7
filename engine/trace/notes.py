"""A node's note: which techniques acted there, and with which numbers. Numbers are MAX's."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

from engine.rules.position import Position
from engine.trace.recorder import AT_LEAST, AT_MOST
from engine.trace.score import Score
from engine.trace.snapshot import Ending, Tag
from engine.trace.visits import UNLIMITED_DEPTH, Acted, Purpose, Source, Treatment, Visit

_PURPOSES: dict[int, str] = {
    Purpose.NULL_TEST: "null move: searched to {depth}",
    Purpose.PROBCUT_TEST: "ProbCut's test, to {depth}",
    Purpose.SINGULAR_TEST: "singularity test, to {depth}",
    Purpose.BEAM_RANKING: "evaluated to rank it for the beam",
    Purpose.STAR_PROBE: "Star2's probe",
    Purpose.SECONDARY_CHECK: "secondary search, {plies} plies on",
}
_TREATMENTS: dict[int, str] = {
    Treatment.SCOUTED: "PVS: a null window first",
    Treatment.REDUCED: "late move: reduced to {depth}",
    Treatment.RE_SEARCH: "it beat {rival} so far, so searched again, to {depth}",
    Treatment.SINGULAR_EXTENSION: "singular move: extended to {depth}",
    Treatment.CHECK_EXTENSION: "check: extended to {depth}",
    Treatment.COLLAPSED: "secondary search: its line collapsed, so searched again to {depth}",
}
_SOURCES: dict[int, str] = {
    Source.PREVIOUS_LINE: "first: best in the previous iteration",
    Source.OTHER_LINE: "early: one of the best lines of the previous iteration",
    Source.TABLE_MOVE: "first: the transposition table's move",
    Source.SHALLOW_SEARCH: "first: best in a shallow search",
    Source.CAPTURE: "ordered as a capture",
    Source.KILLER: "ordered as a killer move",
    Source.HISTORY: "ordered by the game's hints and history",
    Source.POLICY: "ordered by the policy and history",
    Source.REVERSED: "ordered right to left",
    Source.BEST_FIRST: "ordered best first, by true value",
    Source.WORST_FIRST: "ordered worst first, by true value",
}

_SAYS_NOTHING = (Ending.SEARCHED, Ending.OPEN)
_ENDING_TAGS = {
    Ending.TABLE_HIT: Tag.TABLE_HIT,
    Ending.LOOKED_UP: Tag.LOOKED_UP,
    Ending.IN_BOOK: Tag.IN_BOOK,
    Ending.NULL_CUT: Tag.NULL_MOVE,
    Ending.PROBABLE_CUT: Tag.PROBCUT,
    Ending.FUTILE: Tag.FUTILITY,
    Ending.STOOD_PAT: Tag.QUIESCENCE,
}
_TREATMENT_TAGS: dict[int, Tag] = {
    Treatment.REDUCED: Tag.REDUCED,
    Treatment.RE_SEARCH: Tag.RE_SEARCH,
    Treatment.COLLAPSED: Tag.RE_SEARCH,
    Treatment.SINGULAR_EXTENSION: Tag.EXTENDED,
    Treatment.CHECK_EXTENSION: Tag.EXTENDED,
}
_ACTED_TAGS = {
    Acted.QUIESCENCE: Tag.QUIESCENCE,
    Acted.BEAM: Tag.BEAM,
    Acted.FUTILITY: Tag.FUTILITY,
    Acted.LOSING_CAPTURES: Tag.FUTILITY,
    Acted.INTERNAL_REDUCTION: Tag.REDUCED,
}


def tags_of(visit: Visit) -> tuple[Tag, ...]:
    """What ended the visit comes first."""
    return _tags(visit.ending, visit.treatment, visit.acted)


@cache
def _tags(ending: Ending, treatment: int, acted: int) -> tuple[Tag, ...]:
    tags = [_ENDING_TAGS.get(ending), _TREATMENT_TAGS.get(treatment)]
    tags += [tag for bit, tag in _ACTED_TAGS.items() if acted & bit]
    return tuple(dict.fromkeys(filter(None, tags)))


@cache
def _arrival(
    purpose: int, source: int, treatment: int, plies: int, is_unlimited: bool, rival: str
) -> str:
    depth = "the end" if is_unlimited else f"depth {plies}"
    parts = _PURPOSES.get(purpose), _SOURCES.get(source), _TREATMENTS.get(treatment)
    return "; ".join(filter(None, parts)).format(depth=depth, plies=plies, rival=rival)


@dataclass(slots=True)
class Note:
    visit: Visit
    position: Position
    is_max: bool  # Whether the visit's scores are MAX's, or must be negated.
    shown: Callable[[float], Score]  # One of the visit's scores, as MAX's.
    fail_hard: bool
    strict: bool
    evaluates: bool
    lines: int = 1

    def __str__(self) -> str:
        on_the_way = self.on_the_way() if self.visit.acted else ()
        return "; ".join(filter(None, [self.arrival(), *on_the_way, self.exit()]))

    def arrival(self) -> str:
        visit = self.visit
        rival = "the last of the lines" if self.lines > 1 and visit.ply == 1 else "the best"
        ways = visit.purpose, visit.source, visit.treatment
        return _arrival(*ways, visit.depth, self.is_unlimited(visit.depth), rival)

    def on_the_way(self) -> Iterator[str]:
        visit = self.visit
        if visit.ending not in (Ending.SEARCHED, Ending.CUTOFF) or self.position.at_chance:
            return
        detail = self.shown(visit.detail)
        has_detail = not math.isinf(visit.detail)
        if visit.acted & Acted.QUIESCENCE:
            tried = "captures and checks" if visit.acted & Acted.QUIET_CHECKS else "captures only"
            yield "quiescence: " + (
                f"{tried}, or stand pat at {detail}" if has_detail else "cannot stand pat"
            )
        if visit.acted & Acted.INTERNAL_REDUCTION:
            yield f"new to the transposition table: reduced to depth {visit.depth - 1}"
        if visit.acted & Acted.NOT_IMPROVING:
            yield "not improving on two plies ago, so late moves are pruned and reduced more"
        if visit.acted & Acted.BEAM:
            yield "beam: only the best-ranked moves were kept"
        if visit.acted & Acted.SINGULAR:
            yield "singular: " + (
                f"at depth {visit.detail_depth} no other move reached {detail}"
                if has_detail
                else "the only move"
            )
        elif visit.acted & Acted.FUTILITY and visit.depth <= 0:
            yield "futility: captures that win too little were skipped"
        elif visit.acted & Acted.FUTILITY:
            yield f"futility: quiet moves skipped, at {detail} with depth {visit.detail_depth} left"
        if visit.acted & Acted.LOSING_CAPTURES:
            yield "futility: captures that lose too much were skipped"
        if visit.acted & Acted.FALLIBLE:
            yield f"fallible: its best gives {detail}, but it may move at random"

    def exit(self) -> str:
        visit = self.visit
        if visit.ending in _SAYS_NOTHING:
            return ""
        if (
            visit.ending is Ending.ESTIMATE and not visit.acted & Acted.FUTILITY
        ):  # Most nodes end so.
            return "depth limit: " + (
                "the evaluation" if self.evaluates else "the game has no evaluation"
            )
        score, detail = self.shown(visit.score), self.shown(visit.detail)
        match visit.ending:
            case Ending.TERMINAL:
                return self.position.ending()
            case Ending.REPETITION:
                return "repetition: it stood earlier in this line, so it counts as a draw"
            case Ending.ESTIMATE:
                return f"futility: the evaluation is {detail}, and no capture wins enough"
            case Ending.CUTOFF if self.position.at_chance:
                return f"Star{visit.detail:.0f} cut: the mean is bound to be {score} {self.edge()}"
            case Ending.CUTOFF:
                return f"cut: {'a move scored' if self.fail_hard else score} {self.edge()}"
            case Ending.TABLE_HIT if self.is_unlimited(visit.detail_depth):
                return f"table hit, searched to the end, {self.table_bound()}"
            case Ending.TABLE_HIT:
                return f"table hit, depth {visit.detail_depth}, {self.table_bound()}"
            case Ending.STOOD_PAT:
                return f"quiescence: stands pat, {detail} {self.edge()}"
            case Ending.NULL_CUT:
                return f"null move: passing, depth {visit.detail_depth} gave {detail} {self.edge()}"
            case Ending.PROBABLE_CUT:
                return f"ProbCut: depth {visit.detail_depth} gave {detail}, predicted {self.edge()}"
            case Ending.FUTILE:
                return f"futility: at depth {visit.detail_depth}, {detail} is far {self.edge()}"
            case Ending.LOOKED_UP:
                return f"endgame table: {score}"
            case Ending.IN_BOOK:
                return f"opening book: {score}"
            case Ending.PROBED:
                return "one move searched, for a bound"
            case Ending.FOLLOWED:
                return "the score is that of the line's end"
            case Ending.PLAYED_OUT:
                return "played out to the end, unrecorded"
            case Ending.BOUNDED:
                return "the rules alone give this"
            case _:  # It was sampled.
                visits = f"{visit.detail:,.0f} visit{'' if visit.detail == 1 else 's'}"
                return f"{visits}, MAX's win rate {score}" if score.is_win_rate else visits

    def is_unlimited(self, depth: int) -> bool:
        """A search with no limit counts down from a depth that no line reaches."""
        return self.visit.ply + depth >= UNLIMITED_DEPTH

    def edge(self) -> str:
        """The side of the window that the score has passed: "≤ α = 3"."""
        high = self.visit.score >= self.visit.beta
        above, below = (">", "<") if self.strict else ("≥", "≤")
        relation = f"{above} β" if high == self.is_max else f"{below} α"
        return f"{relation} = {self.shown(self.visit.beta if high else self.visit.alpha)}"

    def table_bound(self) -> str:
        if self.visit.detail not in (AT_MOST, AT_LEAST):
            return "exact"
        return "lower bound" if (self.visit.detail == AT_LEAST) == self.is_max else "upper bound"
