"""Who may open what. To anyone else a class, and all that is in it, does not exist."""

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from games.models import Assignment, Member, User

EVERYONE = (Member.Role.STUDENT, Member.Role.TEACHER)
TEACHERS, STUDENTS = (Member.Role.TEACHER,), (Member.Role.STUDENT,)
Roles = tuple[Member.Role, ...]


def memberships(request: HttpRequest, roles: Roles = EVERYONE) -> QuerySet[Member]:
    if not isinstance(request.user, User):
        return Member.objects.none()
    return request.user.memberships.filter(role__in=roles).select_related("classroom")


def in_class(request: HttpRequest, pk: int, roles: Roles) -> Member:
    return get_object_or_404(memberships(request, roles), classroom=pk)


def in_assignment(request: HttpRequest, pk: int, roles: Roles) -> tuple[Member, Assignment]:
    assignment = get_object_or_404(Assignment, pk=pk)
    member = in_class(request, assignment.classroom_id, roles)
    assignment.classroom = member.classroom
    return member, assignment
