"""One student's exercises: drawing their trees, keeping drafts, and handing in."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from random import Random
from typing import Annotated, Any, Literal

import msgspec
from django.db import IntegrityError, transaction
from django.http import Http404

from engine import InvalidInput
from games.classes.marking import Grade, graded
from games.lab.practice.answers import Answers
from games.lab.practice.exercise import Convention, Exercise, Kind, Size
from games.lab.practice.generator import variant
from games.lab.practice.keys import key_of
from games.lab.practice.keys.key import Key
from games.lab.trees.typed_tree import TypedTree
from games.models import Assignment, Member, Work

MAX_ASSIGNMENTS = 200
MAX_EXERCISES = 20
DRAWS = 100  # Of a tree that nobody else in the class has.
Mark = Annotated[float, msgspec.Meta(ge=0, le=1)]


class Task(msgspec.Struct, frozen=True):
    """One of `Assignment.exercises`."""

    kind: Kind
    size: Size
    pattern: int

    @property
    def title(self) -> str:
        return f"{self.kind.title}, {self.size.value}"


class Details(msgspec.Struct, frozen=True):
    """`Work.details`."""

    order: Literal["reversed", "best", "worst"] | None = None
    value_range: tuple[int, int] | None = None
    iteration: Annotated[int, msgspec.Meta(ge=0, le=1000)] = 0


class HandIn(msgspec.Struct, frozen=True):
    """One of `Work.hand_ins`."""

    answers: dict[str, str]
    mark: Mark
    time: Annotated[datetime, msgspec.Meta(tz=True)]


def tasks_of(assignment: Assignment) -> list[Task]:
    return msgspec.convert(assignment.exercises, list[Task])


def deadline_for(assignment: Assignment, member: Member) -> datetime:
    extension = assignment.extensions.filter(member=member).values_list("deadline", flat=True)
    return max([assignment.deadline, *extension])


def work_of(assignment: Assignment, member: Member, number: int) -> Work:
    """The tree is drawn when it is first needed, from no seed that anyone could learn."""
    if not 1 <= number <= len(assignment.exercises):
        raise Http404
    task = tasks_of(assignment)[number - 1]
    for _ in range(DRAWS):
        if work := assignment.work.filter(member=member, number=number).first():
            return work
        exercise = variant(task.kind, task.size, task.pattern, Random())
        details: dict[str, Any] = {
            name: getattr(exercise, name) for name in Details.__struct_fields__
        }
        with suppress(IntegrityError), transaction.atomic():
            tree = exercise.tree.text()
            assignment.work.create(member=member, number=number, tree=tree, details=details)
    raise Http404  # The assignment or the member has just been deleted.


@dataclass(frozen=True)
class Paper:
    """A piece of work, as an exercise with answers."""

    work: Work

    @property
    def task(self) -> Task:
        return tasks_of(self.work.assignment)[self.work.number - 1]

    @cached_property
    def key(self) -> Key:
        set_by, details = self.work.assignment, msgspec.convert(self.work.details, Details)
        tree = TypedTree.read(self.work.tree)
        exercise = Exercise(tree, self.task.kind, **msgspec.structs.asdict(details))
        return key_of(exercise.under(Convention(set_by.strict, set_by.fail_hard), set_by.order))

    @property
    def hand_ins(self) -> list[HandIn]:
        return msgspec.convert(self.work.hand_ins, list[HandIn])

    @property
    def best(self) -> HandIn | None:
        """The one that counts. Of equals, the latest."""
        return max(reversed(self.hand_ins), key=lambda one: one.mark, default=None)

    @property
    def tries_left(self) -> int:
        return max(0, self.work.assignment.tries - len(self.work.hand_ins))

    def answers(self, fields: Any) -> Answers:
        return Answers.from_fields(self.key.slots, fields)

    @cached_property
    def grade(self) -> Grade:
        """Of the hand-in that counts, or else of the draft."""
        return graded(self.key, self.answers(self.best.answers if self.best else self.work.draft))

    def is_closed(self, deadline: datetime, now: datetime) -> bool:
        """An extension does not reopen a tree whose solution the student has seen."""
        return now >= min(deadline, self.work.solution_seen or deadline)


def open_paper(
    assignment: Assignment, member: Member, number: int, now: datetime
) -> tuple[Paper, bool]:
    """For the student's own page, and whether it is to show the solution."""
    deadline = deadline_for(assignment, member)
    own = assignment.work.filter(member=member, number=number)
    if now < deadline and (seen := own.filter(solution_seen__lte=now, mark=None)).exists():
        seen.delete()  # They have more time, and get a tree whose solution they have not seen.
    paper = Paper(work_of(assignment, member, number))
    is_closed = paper.is_closed(deadline, now)
    if is_closed and not paper.work.solution_seen:
        own.filter(solution_seen=None).update(solution_seen=now)
    return paper, is_closed


def save_draft(paper: Paper, answers: Answers, now: datetime) -> None:
    """Requests may overtake each other, and the one that arrived last is kept."""
    row = Work.objects.filter(pk=paper.work.pk).exclude(drafted__gt=now)
    row.update(draft=answers.as_fields(), drafted=now)


def hand_in(paper: Paper, member: Member, answers: Answers, now: datetime) -> Paper:
    """Raises InvalidInput, and then no try is spent. `now` is when the request arrived."""
    assignment = paper.work.assignment
    if not assignment.classroom.teachers.exists():
        raise InvalidInput("this class has no teacher, so it takes no more work")
    if not answers.written:
        raise InvalidInput("nothing is filled in yet")
    grade = graded(paper.key, answers, must_read=True)  # Before the lock, since it is slow.
    with transaction.atomic():
        work = assignment.work.select_for_update().filter(pk=paper.work.pk).first()
        if work is None or Paper(work).is_closed(deadline_for(assignment, member), now):
            raise InvalidInput("the deadline has passed. Ask your teacher for an extension")
        if any(one.answers == answers.as_fields() for one in Paper(work).hand_ins):
            return Paper(work)  # A double click, or a retry after an answer that was lost.
        if not Paper(work).tries_left:
            raise InvalidInput("you have no tries left")
        work.mistake = work.mistake if work.hand_ins else grade.mistake
        work.hand_ins.append(msgspec.to_builtins(HandIn(answers.as_fields(), grade.mark, now)))
        work.mark = max(work.mark or 0, grade.mark)
        work.save(update_fields=["hand_ins", "mark", "mistake"])
    return Paper(work)
