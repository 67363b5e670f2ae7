"""One exercise: as its student works it, and beside its solution."""

from datetime import UTC, datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from engine import InvalidInput
from games.classes import homework
from games.classes.access import STUDENTS, TEACHERS, in_assignment
from games.classes.class_views import page_or_form
from games.classes.gradebook import percent
from games.classes.homework import Paper
from games.htmx import HtmxRequest
from games.lab.links import explorer_url
from games.lab.practice.answers import MAX_ANSWER_LENGTH
from games.lab.practice.figures import solved_drawing, worksheet
from games.models import Assignment, Member
from games.thread_pools import ARRIVAL
from games.wording import sentence


def arrival(request: HttpRequest) -> datetime:
    """A hand-in is on time if it reached the server in time, however long it then waited."""
    seconds = request.META.get(ARRIVAL)
    return datetime.fromtimestamp(seconds, UTC) if seconds else timezone.now()


@page_or_form
def exercise(request: HtmxRequest, pk: int, number: int) -> HttpResponse:
    member, assignment = in_assignment(request, pk, STUDENTS)
    now, context = arrival(request), {}
    if request.method == "POST":
        context = _take(request, assignment, member, number, now)
        if "draft" in request.POST:
            return HttpResponse(status=409 if "refusal" in context else 204)
        if request.htmx:
            return render(request, "classes/exercise.html#result", context)
    paper, is_closed = homework.open_paper(assignment, member, number, now)
    if is_closed:
        return _beside_solution(request, paper, member, context)
    sheet = worksheet(paper.key, paper.answers(paper.work.draft))
    context = context | _about(paper, member) | {"sheet": sheet, "longest": MAX_ANSWER_LENGTH}
    return render(request, "classes/exercise.html", context)


def _take(
    request: HttpRequest, assignment: Assignment, member: Member, number: int, now: datetime
) -> dict[str, Any]:
    """Whatever is sent is kept as the draft, even if it is late, until the solution is shown."""
    paper = Paper(homework.work_of(assignment, member, number))
    if request.POST.get("work") != str(paper.work.pk):
        refusal = "You now have another tree for this exercise. Reload the page."
        return _about(paper, member) | {"refusal": refusal}
    answers = paper.answers(request.POST)
    is_unseen = not paper.work.solution_seen or now < paper.work.solution_seen
    if is_unseen:
        homework.save_draft(paper, answers, now)
    if "draft" in request.POST:
        return {} if is_unseen else {"refusal": "The solution has been shown."}
    try:
        paper = homework.hand_in(paper, member, answers, now)
    except InvalidInput as error:
        return _about(paper, member) | {"refusal": sentence(str(error).removesuffix("."))}
    (this,) = (one for one in paper.hand_ins if one.answers == answers.as_fields())
    return _about(paper, member) | {"handed_in": str(percent(this.mark))}


@require_safe
def students_work(request: HttpRequest, pk: int, number: int, member: int) -> HttpResponse:
    _, assignment = in_assignment(request, pk, TEACHERS)
    student = get_object_or_404(assignment.classroom.students, pk=member)
    paper = Paper(homework.work_of(assignment, student, number))
    return _beside_solution(request, paper, student, {"teaches": True})


def _about(paper: Paper, student: Member) -> dict[str, Any]:
    assignment, number = paper.work.assignment, paper.work.number
    return {
        "paper": paper,
        "student": student,
        "assignment": assignment,
        "deadline": homework.deadline_for(assignment, student),
        "tries": [(percent(one.mark), one.time) for one in paper.hand_ins],
        "mark": percent(paper.work.mark or 0),
        "numbers": range(1, len(assignment.exercises) + 1),
        "following": number + 1 if number < len(assignment.exercises) else None,
    }


def _beside_solution(
    request: HttpRequest, paper: Paper, student: Member, more: dict[str, Any]
) -> HttpResponse:
    key, grade = paper.key, paper.grade
    shown = paper.answers(paper.best.answers if paper.best else paper.work.draft)
    view = (
        key.explorer_view_of(grade.slips[0]) if grade.slips and shown.written else key.explorer_view
    )
    context = {
        "sheet": worksheet(key, shown),
        "is_blank": not shown.written,
        "grade": grade,
        "slips": grade.slips if shown.written else [],
        "solution": solved_drawing(key),
        "explorer_url": explorer_url(key.exercise.tree.position(), key.exercise.settings, **view),
    }
    return render(request, "classes/work.html", more | _about(paper, student) | context)
