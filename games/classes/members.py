"""Joining and leaving a class. A refusal is an InvalidInput."""

from django.db import transaction

from engine import InvalidInput
from games.accounts.limits import TooManyError
from games.models import Classroom, Member, User

MAX_CLASSES = 200


def check_room(user: User) -> None:
    if user.memberships.count() >= MAX_CLASSES:
        raise TooManyError(f"An account can be in {MAX_CLASSES} classes. Delete one of yours.")


@transaction.atomic
def make_class(user: User, name: str) -> Classroom:
    user.lock()
    check_room(user)
    classroom = Classroom.objects.create(name=name)
    classroom.members.create(user=user, role=Member.Role.TEACHER, name=user.username)
    return classroom


@transaction.atomic
def join(classroom: Classroom, user: User, name: str, student_id: str) -> None:
    """Also how a member changes their name, and how one who left comes back."""
    classroom.lock()
    member = classroom.members.filter(user=user).first()
    if member is None:
        check_room(user)
        member = Member(classroom=classroom, user=user)
    others = classroom.students.exclude(user=user)
    if student_id and others.filter(student_id__iexact=student_id).exists():
        raise InvalidInput("another student of this class has given that ID: tell your teacher")
    if member.role == Member.Role.LEFT:
        member.role = Member.Role.STUDENT
    member.name, member.student_id = name, student_id
    member.save()


@transaction.atomic
def change_role(member: Member, role: str) -> None:
    member.classroom.lock()
    if role == Member.Role.TEACHER and member.user_id is None:
        raise InvalidInput(f"{member} came from an archive, and has no account here")
    if role != Member.Role.TEACHER and list(member.classroom.teachers) == [member]:
        raise InvalidInput("the class would have no teacher: add another first, or delete it")
    member.role = role
    member.save(update_fields=["role"])
