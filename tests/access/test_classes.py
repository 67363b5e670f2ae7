"""Every route of a class, as its teacher, its student, another class's teacher and strangers."""

from itertools import product

import pytest

from games.classes import members
from games.models import User
from tests.access.belongings import MARK, browser_of, everything_stored, strangers
from tests.access.test_pages import METHODS, OF_CLASSES, ask, shown, undone
from tests.games.classes.school import School

FOR_MEMBERS = {"classes:class", "classes:name", "classes:leave", "classes:assignment"}
FOR_STUDENTS = {"classes:exercise"}
# What would make each view act, if it let the sender in.
FORM = {"action": "delete", "delete": "", "role": "teacher", "name": "Mine", "withdraw": "1"}


@pytest.fixture
def school(db):
    school = School(name=MARK)
    school.ada, school.bo = school.enrol("Ada"), school.enrol("Classmate")
    school.send(school.bo)
    return school


def statuses(school, client, route):
    pk = school.assignment.pk if "/assignments/" in route.template else school.room.pk
    path, found = route.template % {"pk": pk, "number": 1, "member": school.bo.pk}, set()
    for method in METHODS:
        with undone():
            before, answer = everything_stored(), ask(client, method, path, FORM)
            if answer.status_code in (404, 405):
                assert everything_stored() == before, route
                assert MARK not in shown(answer), route
            assert "no-store" in answer["Cache-Control"]
            found.add((answer.status_code, "Classmate" in shown(answer)))
    return {each for each in found if each[0] != 405}


def test_a_teacher_opens_all_but_a_students_own_page(school):
    client = browser_of(school.teacher.user)
    for route in OF_CLASSES:
        found = {status for status, _ in statuses(school, client, route)}
        assert found, route
        assert found <= ({404} if route.name in FOR_STUDENTS else {200, 302}), route


def test_a_student_opens_only_their_own_and_sees_no_classmate(school):
    client = browser_of(school.ada.user)
    for route in OF_CLASSES:
        allowed = (200, 302) if route.name in FOR_MEMBERS | FOR_STUDENTS else (404,)
        found = statuses(school, client, route)
        assert found, route
        assert found <= {(status, False) for status in allowed}, route


def test_to_anyone_else_the_class_does_not_exist(school):
    other, removed = School(teacher="another"), school.enrol("Removed")
    members.change_role(removed, "removed")
    users = other.teacher.user, removed.user, User.objects.create_superuser("root")
    visitors = [*strangers().values(), *map(browser_of, users)]
    for client, route in product(visitors, OF_CLASSES):
        assert statuses(school, client, route) == {(404, False)}, route
    for client in visitors:
        assert MARK not in client.get("/classes/").text


def test_a_teacher_cannot_reach_another_classs_student_through_their_own(school):
    other, before = School(teacher="another"), school.bo.role
    assert other.teach(f"1/{school.bo.pk}/").status_code == 404
    assert other.teach(f"/classes/{other.room.pk}/members/{school.bo.pk}/", FORM).status_code == 404
    other.teach("extensions/", {"student": school.bo.pk, "deadline": "2100-01-01T00:00"})
    school.bo.refresh_from_db()
    assert (school.bo.role, school.bo.extensions.count()) == (before, 0)
