"""Setting an assignment, its grid of marks, and its sheets."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from games.accounts.limits import TooManyError
from games.classes.access import EVERYONE, TEACHERS, in_assignment, in_class
from games.classes.class_views import page_or_form, posted
from games.classes.forms import AssignmentForm, ExtensionForm, TermsForm
from games.classes.gradebook import by_name, commonest_mistakes, grid
from games.classes.homework import MAX_ASSIGNMENTS, Paper, deadline_for, tasks_of, work_of
from games.lab.practice.figures import blank_drawing, solved_drawing
from games.models import Assignment

EXERCISES_TO_A_PRINT = 200  # A larger class is printed in batches, so that each page comes quickly.


@page_or_form
def new(request: HttpRequest, pk: int) -> HttpResponse:
    room, form = in_class(request, pk, TEACHERS).classroom, AssignmentForm(posted(request))
    if room.assignments.count() >= MAX_ASSIGNMENTS:
        raise TooManyError(f"A class can have {MAX_ASSIGNMENTS} assignments. Make another class.")
    if form.is_valid():
        return redirect(form.save(room))
    return render(request, "classes/new.html", {"classroom": room, "form": form})


@require_safe
def assignment(request: HttpRequest, pk: int) -> HttpResponse:
    member, set_work = in_assignment(request, pk, EVERYONE)
    tasks = tasks_of(set_work)
    context = {"assignment": set_work, "tasks": tasks, "now": timezone.now()}
    if member.teaches:
        rows = grid(set_work, by_name(set_work.classroom.students))
        started = sum(row.total is not None for row in rows)
        context |= {"rows": rows, "started": started, "mistakes": commonest_mistakes(set_work)}
        return render(request, "classes/grid.html", context)
    (row,) = grid(set_work, [member])
    cells = zip(tasks, row.cells, strict=True)
    context |= {"row": row, "cells": cells, "deadline": deadline_for(set_work, member)}
    return render(request, "classes/assignment.html", context)


@page_or_form
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    _, set_work = in_assignment(request, pk, TEACHERS)
    row = Assignment.objects.filter(pk=set_work.pk)
    if "delete" in request.POST:
        row.delete()
        messages.success(request, f"{set_work} is deleted.")
        return redirect(set_work.classroom)
    initial = {name: getattr(set_work, name) for name in TermsForm.field_order}
    form = TermsForm(posted(request), initial=initial)
    if form.is_valid():
        row.update(**form.terms)
        return redirect(set_work)
    marked = set_work.work.exclude(mark=None).count()
    return render(
        request, "classes/edit.html", {"assignment": set_work, "form": form, "marked": marked}
    )


@page_or_form
def extensions(request: HttpRequest, pk: int) -> HttpResponse:
    _, set_work = in_assignment(request, pk, TEACHERS)
    if (withdrawn := request.POST.get("withdraw", "")).isascii() and withdrawn.isdigit():
        set_work.extensions.filter(pk=int(withdrawn[:18])).delete()
        return redirect(request.path)
    form = ExtensionForm(posted(request), set_work)
    if form.is_valid():
        student, deadline = form.cleaned_data["student"], form.cleaned_data["deadline"]
        set_work.extensions.update_or_create(member=student, defaults={"deadline": deadline})
        return redirect(request.path)
    given = set_work.extensions.filter(member__in=set_work.classroom.students).select_related(
        "member"
    )
    context = {"assignment": set_work, "form": form, "given": given.order_by("deadline")}
    return render(request, "classes/extensions.html", context)


@require_safe
def sheets(request: HttpRequest, pk: int, solved: bool = False) -> HttpResponse:
    """Each student's sheet has the trees that they have on the site."""
    _, set_work = in_assignment(request, pk, TEACHERS)
    numbers = range(1, len(set_work.exercises) + 1)
    batches = Paginator(by_name(set_work.classroom.students), EXERCISES_TO_A_PRINT // len(numbers))
    batch = batches.get_page(request.GET.get("batch"))
    draw = solved_drawing if solved else blank_drawing
    named = []
    for student in batch:
        papers = [Paper(work_of(set_work, student, number)) for number in numbers]
        drawn = [(paper, draw(paper.key)) for paper in papers]
        named.append((student, deadline_for(set_work, student), drawn))
    context = {"assignment": set_work, "batch": batch, "sheets": named, "solved": solved}
    return render(request, "classes/sheets.html", context | {"batches": list(batches)})
