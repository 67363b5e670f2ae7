"""A user's classes, joining one, and a class's own page."""

from django.contrib import messages
from django.db.models import Count, Q, Sum
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from engine import InvalidInput
from games.classes import members
from games.classes.access import EVERYONE, TEACHERS, in_class, memberships
from games.classes.forms import ClassForm, JoinForm
from games.classes.gradebook import by_name, marks_csv, percent
from games.downloads import attachment
from games.models import Classroom, Member, User, Work
from games.models.classes import new_invitation
from games.review.shared_game import kept_private
from games.wording import sentence

page_or_form = require_http_methods(["GET", "HEAD", "POST"])


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


@page_or_form
def index(request: HttpRequest) -> HttpResponse:
    form = ClassForm(posted(request))
    if isinstance(request.user, User) and form.is_valid():
        return redirect(members.make_class(request.user, form.cleaned_data["name"]))
    context = {"form": form, "memberships": memberships(request).order_by("-joined")}
    return render(request, "classes/index.html", context)


@page_or_form
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST joins, since chat programs fetch a link to preview it."""
    classroom = Classroom.objects.filter(invitation=token).first()
    own = classroom and request.user.pk and classroom.members.filter(user=request.user.pk).first()
    if own and own.role in EVERYONE:
        return redirect(own.classroom)
    if own and own.role == Member.Role.REMOVED:
        return kept_private(render(request, "classes/join.html", {"is_removed": True}, status=403))
    if not (classroom and classroom.is_open and classroom.teachers.exists()):
        return kept_private(render(request, "classes/join.html", status=404))
    return kept_private(_give_name(request, classroom, own or None))


@page_or_form
def own_name(request: HttpRequest, pk: int) -> HttpResponse:
    member = in_class(request, pk, EVERYONE)
    return _give_name(request, member.classroom, member)


def _give_name(request: HttpRequest, classroom: Classroom, own: Member | None) -> HttpResponse:
    form = JoinForm(
        posted(request), initial={"name": own.name, "student_id": own.student_id} if own else {}
    )
    if request.user.is_authenticated and form.is_valid():
        try:
            members.join(classroom, request.user, **form.cleaned_data)
        except InvalidInput as error:
            form.add_error("student_id", sentence(error))
        else:
            return redirect(classroom)
    context = {"classroom": classroom, "form": form, "is_member": own and own.role in EVERYONE}
    return render(request, "classes/join.html", context)


@require_safe
def classroom(request: HttpRequest, pk: int) -> HttpResponse:
    member = in_class(request, pk, EVERYONE)
    room = member.classroom
    context = {"member": member, "classroom": room, "teachers": by_name(room.teachers)}
    assignments = room.assignments.order_by("deadline", "pk")
    if not member.teaches:
        later = dict(member.extensions.values_list("assignment", "deadline"))
        own = Q(work__member=member)
        rows = assignments.annotate(
            done=Count("work__mark", filter=own), total=Sum("work__mark", filter=own)
        )
        listed = [
            (
                one,
                max(one.deadline, later.get(one.pk, one.deadline)),
                percent((one.total or 0) / len(one.exercises)),
            )
            for one in rows
        ]
        return render(
            request,
            "classes/student.html",
            context | {"assignments": listed, "now": timezone.now()},
        )
    handed_in = Q(work__mark__isnull=False, work__member__role=Member.Role.STUDENT)
    everyone = by_name(room.members.all())
    context |= {
        "assignments": assignments.annotate(
            started=Count("work__member", filter=handed_in, distinct=True)
        ),
        "students": [one for one in everyone if one.role == Member.Role.STUDENT],
        "removed": [one for one in everyone if one.role == Member.Role.REMOVED],
        "marked": Work.objects.filter(assignment__classroom=room).exclude(mark=None).count(),
    }
    return render(request, "classes/teacher.html", context)


@require_POST
def change(request: HttpRequest, pk: int) -> HttpResponse:
    room, form = in_class(request, pk, TEACHERS).classroom, ClassForm(request.POST)
    row = Classroom.objects.filter(pk=room.pk)
    match request.POST.get("action"):
        case "open" | "close" as action:
            row.update(is_open=action == "open")
        case "replace":
            row.update(invitation=new_invitation(), is_open=True)
            messages.success(request, "The class has a new link. The old one no longer works.")
        case "rename" if form.is_valid():
            row.update(name=form.cleaned_data["name"])
        case "rename":
            messages.error(request, "A class’s name has 1 to 100 characters.")
        case "delete":
            row.delete()
            messages.success(request, f"{room} is deleted.")
            return redirect("classes:index")
    return redirect(room)


@require_POST
def set_role(request: HttpRequest, pk: int, member: int) -> HttpResponse:
    """One who left of their own accord is out of a teacher's reach."""
    room = in_class(request, pk, TEACHERS).classroom
    chosen = get_object_or_404(room.members.exclude(role=Member.Role.LEFT), pk=member)
    if (role := request.POST.get("role", "")) in (*EVERYONE, Member.Role.REMOVED):
        _change_role(request, chosen, role)
    return (
        redirect(room) if memberships(request).filter(classroom=room) else redirect("classes:index")
    )


@require_POST
def leave(request: HttpRequest, pk: int) -> HttpResponse:
    member = in_class(request, pk, EVERYONE)
    has_left = _change_role(request, member, Member.Role.LEFT)
    return redirect("classes:index") if has_left else redirect(member.classroom)


def _change_role(request: HttpRequest, member: Member, role: str) -> bool:
    try:
        members.change_role(member, role)
    except InvalidInput as error:
        messages.error(request, sentence(error))
        return False
    return True


@require_safe
def marks(request: HttpRequest, pk: int) -> HttpResponse:
    room = in_class(request, pk, TEACHERS).classroom
    name = f"{slugify(room.name, allow_unicode=True) or 'class'}-marks.csv"
    return attachment(name, "text/csv; charset=utf-8", marks_csv(room))
