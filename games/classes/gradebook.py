"""A class's marks: the grid of one assignment, its commonest mistakes, and the CSV."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Min, Sum

from engine.spreadsheets import as_text, csv_file
from games.classes.homework import Paper
from games.classes.marking import graded
from games.lab.links import explorer_url
from games.models import Assignment, Classroom, Member, Work
from games.models.classes import Mistake

COMMONEST = 5


def percent(mark: float) -> int:
    """Only full marks are 100."""
    return min(math.floor(100 * mark + 0.5), 100 if mark > 1 - 1e-9 else 99)


def by_name(members: Iterable[Member]) -> list[Member]:
    """Sorted here, so that every database gives the same order."""
    return sorted(members, key=lambda member: (member.name.casefold(), member.pk))


@dataclass(frozen=True, slots=True)
class Row:
    student: Member
    cells: list[int | str]  # A percentage, "draft", or "" if nothing has been written.
    total: int | None  # Exercises weigh the same, and one that is not handed in counts 0.
    extension: datetime | None


def grid(assignment: Assignment, students: Sequence[Member]) -> list[Row]:
    count = len(assignment.exercises)
    cells: defaultdict[int, list[int | str]] = defaultdict(lambda: [""] * count)
    sums: defaultdict[int, float] = defaultdict(float)
    work = assignment.work.filter(member=students[0]) if len(students) == 1 else assignment.work
    for member, number, mark in work.exclude(drafted=None, mark=None).values_list(
        "member", "number", "mark"
    ):
        cells[member][number - 1] = "draft" if mark is None else percent(mark)
        if mark is not None:
            sums[member] += mark
    later = assignment.extensions.filter(deadline__gt=assignment.deadline)
    extensions = dict(later.values_list("member", "deadline"))
    totals = {member: percent(total / count) for member, total in sums.items()}
    return [Row(one, cells[one.pk], totals.get(one.pk), extensions.get(one.pk)) for one in students]


@dataclass(frozen=True, slots=True)
class CommonMistake:
    title: str
    students: int
    explanation: str  # Of one student's, as an example.
    url: str  # The explorer, at that step of that student's tree. It names nobody.


def commonest_mistakes(assignment: Assignment) -> list[CommonMistake]:
    """By the number of students whose first try at some exercise first went wrong in that way."""
    made = assignment.work.filter(member__role=Member.Role.STUDENT).exclude(mistake="")
    kinds = made.values("mistake").annotate(
        students=Count("member", distinct=True), example=Min("pk")
    )
    commonest = list(kinds.order_by("-students", "mistake")[:COMMONEST])
    examples = {work.pk: work for work in made.filter(pk__in=[it["example"] for it in commonest])}
    found = []
    for kind in commonest:
        paper = Paper(examples[kind["example"]])
        key = paper.key
        grade = graded(key, paper.answers(paper.hand_ins[0].answers))
        slot = grade.first.slot or key.steps[0]
        view = key.explorer_view_of(slot)
        url = explorer_url(key.exercise.tree.position(), key.exercise.settings, **view)
        said = grade.explanation(slot)
        found.append(CommonMistake(Mistake(kind["mistake"]).label, kind["students"], said, url))
    return found


def marks_csv(classroom: Classroom) -> bytes:
    """A row for each student and a column for each assignment, as Moodle's gradebook imports.

    Marks are whole percentages, which read the same whatever a spreadsheet's decimal sign.
    """
    assignments = list(classroom.assignments.order_by("deadline", "pk"))
    marked = Work.objects.filter(assignment__classroom=classroom).exclude(mark=None)
    sums = marked.values_list("member", "assignment").annotate(total=Sum("mark"))
    totals = {(member, assignment): total for member, assignment, total in sums}
    titles = [_as_text(one.title) for one in assignments]
    lines: list[Sequence[object]] = [_distinct(["ID number", "Name", *titles])]
    for student in by_name(classroom.students):
        marks = [
            percent(totals[place] / len(one.exercises))
            if (place := (student.pk, one.pk)) in totals
            else ""
            for one in assignments
        ]
        lines.append([student.student_id, _as_text(student.name), *marks])
    return csv_file(lines)


def _as_text(cell: str) -> str:
    """Where commas are decimal signs, a spreadsheet begins a new cell at a semicolon."""
    return as_text(cell.replace(";", ","))


def _distinct(headings: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    found = []
    for heading in headings:
        seen[heading] += 1
        found.append(heading if seen[heading] == 1 else f"{heading} ({seen[heading]})")
    return found
