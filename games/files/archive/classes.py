"""A class in an archive: all of it for a teacher, and for a student their own work.

An import makes the importer a copy. It never writes to a class that was made on this site, since
anyone can edit the marks in a file.
"""

from datetime import datetime
from typing import Annotated, Any, Literal

import msgspec
from django.db import transaction
from django.db.models import Case, OuterRef, Q, QuerySet, Subquery, Sum, Value, When
from django.db.models.functions import Coalesce, Length
from msgspec import Meta, Struct

from games.classes.forms import LAST_YEAR, STUDENT_ID
from games.classes.homework import MAX_ASSIGNMENTS, MAX_EXERCISES, Details, HandIn, Task
from games.classes.members import check_room
from games.files.archive.checks import require
from games.lab.practice.choice import MAX_PRACTICE_NODES
from games.lab.practice.exercise import Kind
from games.lab.trees.typed_tree import TypedTree
from games.models import Assignment, Classroom, Extension, Member, User, Work
from games.models.classes import MAX_TRIES, Mistake

WORK_BYTES = 300  # For a piece of work's short fields.
Name = Annotated[str, Meta(min_length=1, max_length=100, pattern=r"^[^\n\r\t]*\Z")]
Time = Annotated[datetime, Meta(tz=True)]


class WorkData(Struct):
    number: int
    tree: Annotated[str, Meta(max_length=2000)]
    details: Details
    draft: dict[str, str]
    drafted: Time | None
    hand_ins: Annotated[list[HandIn], Meta(max_length=MAX_TRIES)]
    mistake: str
    solution_seen: Time | None


class EntryData(Struct):
    """What one student has in one assignment."""

    student: int  # A place in the class's list of people.
    extension: Time | None
    work: list[WorkData]


class AssignmentData(Struct):
    title: Name
    exercises: Annotated[list[Task], Meta(min_length=1, max_length=MAX_EXERCISES)]
    strict: bool
    fail_hard: bool
    order: Literal["", "reversed", "best", "worst"]
    deadline: Time
    tries: Annotated[int, Meta(ge=1, le=MAX_TRIES)]
    created: Time
    entries: list[EntryData]


class PersonData(Struct):
    name: Name
    student_id: Annotated[str, Meta(max_length=100)]
    joined: Time


class ClassData(Struct):
    name: Name
    created: Time
    teaches: bool
    people: Annotated[list[PersonData], Meta(min_length=1)]  # The archive's owner is the first.
    assignments: Annotated[list[AssignmentData], Meta(max_length=MAX_ASSIGNMENTS)]


def _fields(kind: type[Struct], source: object, leaving_out: str = "") -> dict[str, Any]:
    names = [name for name in kind.__struct_fields__ if name != leaving_out]
    return {name: getattr(source, name) for name in names}


def _stored(data: Struct, leaving_out: str = "") -> dict[str, Any]:
    """As a model takes them: times as they are, and the rest as JSON has it."""
    fields = _fields(type(data), data, leaving_out)
    return {k: v if isinstance(v, datetime) else msgspec.to_builtins(v) for k, v in fields.items()}


def data_of(own: Member) -> dict[str, Any]:
    """It holds no key, no link to the class, and no mistake that its student cannot yet see."""
    room = own.classroom
    people = [own, *(room.students.order_by("pk") if own.teaches else [])]
    assignments = room.assignments.order_by("pk")
    if own.role not in (Member.Role.TEACHER, Member.Role.STUDENT):
        assignments = assignments.filter(work__member=own).distinct()
    return {
        "name": room.name,
        "created": room.created,
        "teaches": own.teaches,
        "people": [_fields(PersonData, one) for one in people],
        "assignments": [
            _fields(AssignmentData, one, "entries") | {"entries": _entries(one, people)}
            for one in assignments
        ],
    }


def _entries(assignment: Assignment, people: list[Member]) -> list[dict[str, Any]]:
    own = people[0]
    whose = Q(member=own) | Q(member__role=Member.Role.STUDENT) if own.teaches else Q(member=own)
    extensions = dict(assignment.extensions.filter(whose).values_list("member", "deadline"))
    work: dict[int, list[dict[str, Any]]] = {}
    for one in assignment.work.filter(whose).order_by("number"):
        hidden = {} if own.teaches or one.solution_seen else {"mistake": ""}
        work.setdefault(one.member_id, []).append(_fields(WorkData, one) | hidden)
    return [
        {"student": place, "extension": extensions.get(one.pk), "work": work.get(one.pk, [])}
        for place, one in enumerate(people)
        if one.pk in work or one.pk in extensions
    ]


def size() -> Any:
    """Of a membership's line, as the database works it out."""

    def of(work: QuerySet[Work], by: str) -> Any:
        length = Length("tree") + Length("draft") + Length("hand_ins") + Value(WORK_BYTES)
        return Coalesce(Subquery(work.values(by).annotate(total=Sum(length)).values("total")), 0)

    everyones = of(
        Work.objects.filter(member__classroom=OuterRef("classroom")), "member__classroom"
    )
    own = of(Work.objects.filter(member=OuterRef("pk")), "member")
    return Case(When(role=Member.Role.TEACHER, then=everyones), default=own)


def restore(owner: User, line: dict[str, Any]) -> tuple[Member, bool, bool]:
    """The owner's place in the class, whether the class is new, and whether it gained anything."""
    data = msgspec.convert(line, ClassData)
    _check(data)
    with transaction.atomic():
        owner.lock()
        own = owner.memberships.filter(classroom__created=data.created).first()
        if own and (own.classroom.importer_id != owner.pk or own.teaches != data.teaches):
            return own, False, False
        is_new = own is None
        if own is None:
            check_room(owner)
            room = Classroom.objects.create(
                name=data.name, created=data.created, importer=owner, is_open=False
            )
            role = Member.Role.TEACHER if data.teaches else Member.Role.STUDENT
            own = room.members.create(user=owner, role=role, **_stored(data.people[0]))
        return own, is_new, _bring_up_to_date(own, data)


def _bring_up_to_date(own: Member, data: ClassData) -> bool:
    room, gains = own.classroom, 0
    had = {one.joined: one for one in room.members.all()}
    people = [own]
    for person in data.people[1:]:
        gains += person.joined not in had
        people.append(had.get(person.joined) or room.members.create(**_stored(person)))
    for one in data.assignments:
        assignment, is_new = room.assignments.get_or_create(
            created=one.created, defaults=_stored(one, "entries")
        )
        require(
            assignment.exercises == _stored(one)["exercises"],
            "an assignment has other exercises here",
        )
        gains += is_new
        tries = {(it.member_id, it.number): it for it in assignment.work.defer("draft", "details")}
        fresh, outdated = [], []
        for entry in one.entries:
            member = people[entry.student]
            if member != own and member.user_id:  # They have joined the copy, and work in it.
                continue
            if entry.extension:
                Extension.objects.get_or_create(
                    assignment=assignment, member=member, defaults={"deadline": entry.extension}
                )
            for work in entry.work:
                ours = tries.get((member.pk, work.number))
                if ours is None or _progress(ours) < _progress(work):
                    mark = max((it.mark for it in work.hand_ins), default=None)
                    fresh.append(
                        Work(assignment=assignment, member=member, mark=mark, **_stored(work))
                    )
                    outdated += [ours.pk] if ours else []
        for pk in outdated:
            Work.objects.filter(pk=pk).delete()
        gains += len(Work.objects.bulk_create(fresh, batch_size=200))
    return gains > 0


def _progress(work: Work | WorkData) -> tuple[int, float]:
    return len(work.hand_ins), work.drafted.timestamp() if work.drafted else 0


def _check(data: ClassData) -> None:
    require(data.teaches or len(data.people) == 1, "a student's class names other students")
    for person in data.people:
        if person.student_id:
            STUDENT_ID(person.student_id)
    for one in data.assignments:
        times = [one.deadline, *(entry.extension for entry in one.entries if entry.extension)]
        require(all(2000 <= it.year < LAST_YEAR for it in times), "a deadline is out of range")
        for entry in one.entries:
            require(0 <= entry.student < len(data.people), "some work has no student")
            for work in entry.work:
                require(1 <= work.number <= len(one.exercises), "some work has no exercise")
                is_known = work.mistake in Mistake.values and bool(work.hand_ins)
                require(is_known or not work.mistake, "some work has a mistake that cannot be")
                require(
                    _fits(work, one.exercises[work.number - 1].kind),
                    "a tree does not fit its exercise",
                )


def _fits(work: WorkData, kind: Kind) -> bool:
    tree, details = TypedTree.read(work.tree), work.details
    return (
        1 < tree.size <= MAX_PRACTICE_NODES
        and tree.is_maxn == (kind is Kind.MAXN)
        and (tree.unknown is not None) == (kind is Kind.UNKNOWN)
        and tree.has_chance == (kind.algorithm == "expectiminimax")
        and (details.value_range is not None) == (kind is Kind.STAR1)
        and (details.order is not None) == (kind is Kind.ORDER)
        and (details.iteration > 0) == (kind is Kind.MCTS)
    )
