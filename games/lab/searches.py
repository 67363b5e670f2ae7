"""The lab's searches: each runs once, as a job with a budget, and its recording is kept."""

import hashlib
import json
import logging
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cache, cached_property, lru_cache
from typing import Any, TypeVar

import msgspec
from django.db import transaction
from django.utils import timezone

from engine import InvalidGame, InvalidInput, Position, Range, Settings, Stop, Trace, ranges, search
from engine.catalogue import game_of
from engine.drawing.trees.labels import positions_along, typed_name
from engine.interface import load_position
from engine.playouts import Playout, replay_playout
from engine.records.record import positions_of
from engine.rules.tree import Tree
from engine.signature import fingerprint_of
from engine.trace.nodes import Conventions
from engine.trace.recorder import read_counters
from engine.trace.snapshot import Origin
from engine.trace.visits import Iteration
from games.jobs import admission, overload, queue
from games.jobs.lease import Lease
from games.lab.links import tree_of
from games.models import Job, LabSearch

logger = logging.getLogger(__name__)
T = TypeVar("T")

MAX_NODES = 50_000_000
MAX_CPU_SECONDS = 60
RECORDS = 20_000
KEPT_IN_DATABASE = 400
KEPT_IN_MEMORY = 12
KEPT_FAILED = timedelta(seconds=10)  # Long enough for those who waited to be told.
SMALL_TREE = 5_000  # Characters. Such a tree is searched in less time than a job takes to start.
QUICK_SECONDS = 0.1  # A replay that takes longer is a job.


@dataclass(frozen=True)
class Unknown:
    """A typed tree with its leaf x, and the number that is searched in its place."""

    tree: Tree
    x: float

    @cached_property
    def name(self) -> str:
        return typed_name(positions_along(self.tree, self.tree.unknown or ())[-1])


@dataclass(frozen=True, eq=False)
class Request:
    position: Position
    settings: Settings  # Resolved, and with no clock.
    under: int | None = None  # Record below this node of the search ...
    until: int | None = None  # ... which is left at this one: the rest need not be searched.
    by_depth: bool = False  # Count the leaves of each shallower search too.
    unknown: Unknown | None = None  # What the position was made from. It changes no search.
    playout: int = 0  # Read this iteration of a Monte Carlo search, and record nothing.

    @property
    def unknown_name(self) -> str | None:
        return self.unknown.name if self.unknown else None

    def as_json(self) -> dict[str, Any]:
        position = self.position
        return {
            "position": [position.game, position.start, position.history],
            "settings": self.settings.as_json(),
            "under": self.under,
            "until": self.until,
            "by_depth": self.by_depth,
            "playout": self.playout,
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Request":
        game, start, moves = data["position"]
        first = tree_of(start) if game == Tree.game else load_position(game, start or None)
        position = positions_of(first, moves)[-1]
        settings = Settings.from_json(data["settings"])
        extent = data["under"], data["until"], data["by_depth"]
        return cls(position.resumed(), settings, *extent, playout=data.get("playout", 0))

    @cached_property
    def key(self) -> str:
        version = fingerprint_of(game_of(self.position)), _record_size()
        text = json.dumps([version, self.as_json()], sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()[:32]

    # Positions that are equal may have different histories, which the key tells apart.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Request) and other.key == self.key

    def __hash__(self) -> int:
        return hash(self.key)


@dataclass(frozen=True)
class Recording:
    trace: Trace
    leaves_by_depth: dict[int, int]


@dataclass(frozen=True, slots=True)
class _StoredRecording:
    conventions: Conventions
    completed: tuple[Iteration, ...]
    unfinished: Iteration | None
    entries: bytes
    under: int
    leaves_by_depth: dict[int, int]


class SearchPending(Exception):  # noqa: N818
    """The search is a job that has not ended, or that has yet to `begin`. Ask again."""

    def __init__(self, request: Request, row: LabSearch | None) -> None:
        self.request, self.begun = request, row is not None
        self.nodes = row.nodes if row else 0
        self.place = queue.place_of(row.job) if row else None
        self.seconds = (timezone.now() - row.job.queued).total_seconds() if row else 0.0


@lru_cache(maxsize=KEPT_IN_MEMORY)
def recording_of(request: Request) -> Recording:
    """Raises Pending, or InvalidInput if the search is refused."""
    return _unpacked(request, _at_once(request) or _from_job(request, _StoredRecording))


@lru_cache(maxsize=KEPT_IN_MEMORY)
def playout_of(request: Request, number: int) -> Playout:
    """One iteration of a Monte Carlo search. Raises Pending, or InvalidInput."""
    done = recording_of(request).trace.completed[-1]
    if done.seconds * number / max(done.leaves, 1) < QUICK_SECONDS:
        with suppress(TimeoutError):
            return replay_playout(request.position, request.settings, number, watch=_give_up)
    return _from_job(replace(request, playout=number), Playout)


def ranges_of(request: Request) -> list[Range]:
    """Of a position that still has its unknown leaf. Raises InvalidInput."""
    found = _ranges_or_refusal(request)
    if isinstance(found, str):
        raise InvalidInput(found)
    return found


@lru_cache(maxsize=KEPT_IN_MEMORY)
def _ranges_or_refusal(request: Request) -> list[Range] | str:
    """A refusal may have taken as long as an answer, and each step asks again."""
    try:
        return ranges(request.position, request.settings)
    except InvalidInput as error:
        return str(error)


def work(lease: Lease) -> None:
    row = LabSearch.objects.filter(job=lease.job)
    deadline = time.thread_time() + MAX_CPU_SECONDS

    def check(nodes: int) -> None:
        lease.poll()
        row.update(nodes=nodes)
        if overload.must_leave_lab(lease):
            raise admission.Busy(
                f"others are waiting for the engine, so this search was stopped after "
                f"{overload.LAB_SECONDS:g} seconds: lower its depth, or try again later"
            )
        if nodes > MAX_NODES or time.thread_time() > deadline:
            raise InvalidInput(
                f"the lab stops a search after {MAX_NODES:,} nodes or {MAX_CPU_SECONDS} seconds, "
                "and this one needs more: lower its depth, or give it a node limit"
            )

    outcome: dict[str, bytes | str]
    try:
        request = Request.from_json(row.get().request)
        packed = (
            replay_playout(request.position, request.settings, request.playout, watch=check)
            if request.playout
            else _searched(request, check)
        )
        outcome = {"recording": zlib.compress(msgspec.msgpack.encode(packed), 1)}
    except admission.Busy as error:
        row.update(refusal=str(error))
        lease.fail()
        return
    except InvalidInput as error:
        if isinstance(error, InvalidGame):
            logger.exception("A game broke its contract")
        outcome = {"refusal": str(error)}
    with transaction.atomic():
        row.update(**outcome)  # Before its job, in the order in which a deletion locks them.
        lease.finish()


def _give_up(nodes: int) -> None:
    raise TimeoutError


def _at_once(request: Request) -> _StoredRecording | None:
    position = request.position
    if game_of(position).playable or len(position.start) > SMALL_TREE:
        return None
    try:
        return _searched(request, _give_up)
    except TimeoutError:
        return None


def _from_job(request: Request, kind: type[T]) -> T:
    row = LabSearch.objects.select_related("job").filter(key=request.key).first()
    if row is None:
        raise SearchPending(request, None)
    if row.job.state == Job.State.FAILED:
        if timezone.now() - row.job.lease_until < KEPT_FAILED:
            raise InvalidInput(row.refusal or "the search failed on the server: try again shortly")
        row.job.delete()
        raise SearchPending(request, None)
    if row.refusal:
        raise InvalidInput(row.refusal)
    if row.recording is not None:
        return msgspec.msgpack.decode(zlib.decompress(row.recording), type=kind)
    admission.attend(row.job)
    raise SearchPending(request, row)


@transaction.atomic
def begin(request: Request, visitor: str) -> None:
    """Raises Busy."""
    job = Job(kind=Job.Kind.LAB)
    admission.enqueue(job, visitor)
    defaults = {"request": request.as_json(), "job": job}
    _, created = LabSearch.objects.get_or_create(key=request.key, defaults=defaults)
    if not created:  # Someone else asked at the same moment.
        job.delete()
    newest_first = Job.objects.filter(kind=Job.Kind.LAB).order_by("-pk")
    stale = list(newest_first.values_list("pk", flat=True)[KEPT_IN_DATABASE:])
    Job.objects.filter(pk__in=stale).exclude(state__in=Job.PENDING).delete()


def _searched(request: Request, check: Callable[[int], None]) -> _StoredRecording:
    stop = Stop()

    def watch(trace: Trace) -> None:
        nodes = (trace.unfinished or trace.completed[-1]).nodes
        check(nodes)
        if request.until is not None and nodes > request.until:
            stop.set()

    position, game = request.position, game_of(request.position)
    records = RECORDS if game.playable else game.trace_nodes  # A typed tree is recorded whole.
    trace = search(
        position, request.settings, trace=records, under=request.under, stop=stop, watch=watch
    ).trace
    assert trace is not None
    if not trace.completed and request.under is None:  # Only a plug-in is stopped so soon.
        raise InvalidInput("this search ends before it has tried every move: raise its node limit")
    leaves = _leaves_by_depth(request, trace, watch) if request.by_depth else {}
    entries = bytes(trace.entries)
    return _StoredRecording(
        trace.conventions, trace.completed, trace.unfinished, entries, trace.under, leaves
    )


def _leaves_by_depth(
    request: Request, trace: Trace, watch: Callable[[Trace], None]
) -> dict[int, int]:
    """Each depth's own leaves: from the iterations of a deepening search, or else by searching."""
    iterations = [done for done in trace.completed if done.origin is Origin.SEARCH]
    leaves: dict[int, int] = {}
    for done in iterations:  # With aspiration windows, a depth may have several.
        own = sum(row.leaves for row in read_counters(done.counters))
        leaves[done.depth] = leaves.get(done.depth, 0) + own
    if request.settings.has("deepening"):
        return leaves
    for depth in range(1, min(leaves, default=0)):
        try:
            shallower = replace(request.settings, depth=depth)
            evaluator = game_of(request.position).evaluator_for(shallower)
            evaluator.check_depth(request.position, depth if shallower.keeps_value else None)
        except InvalidInput:
            continue  # A typed tree with no estimates at this depth.
        leaves[depth] = search(request.position, shallower, trace=1, watch=watch).leaves
    return dict(sorted(leaves.items()))


def _unpacked(request: Request, packed: _StoredRecording) -> Recording:
    trace = Trace(
        request.position,
        packed.conventions,
        packed.completed,
        packed.unfinished,
        running=False,
        entries=packed.entries,
        under=packed.under,
    )
    return Recording(trace, packed.leaves_by_depth)


@cache
def _record_size() -> int:
    """Another engine may write records of another size."""
    trace = search(load_position("tree", "1"), trace=True).trace
    return len(bytes(trace.entries)) if trace else 0
