from io import BytesIO
from zipfile import ZipFile

import msgspec
import pytest

from games.accounts.deletion import delete_accounts
from games.files.archive.reader import restore_archive
from games.files.archive.writer import archive_of
from games.models import Classroom, User, Work
from tests.access.belongings import browser_of


def link(school):
    school.room.refresh_from_db()
    return f"/classes/join/{school.room.invitation}/"


def change(school, action):
    return school.teach(f"/classes/{school.room.pk}/change/", {"action": action})


def set_role(school, member, role):
    return school.teach(f"/classes/{school.room.pk}/members/{member.pk}/", {"role": role})


def marks(member):
    return browser_of(member.user).get(f"/classes/{member.classroom_id}/marks.csv").text


def test_only_a_post_to_the_open_link_joins(school, signed_in, client):
    first = link(school)
    assert "They see nothing else" in signed_in.get(first).text
    change(school, "close")
    assert signed_in.post(first, {"name": "Ada"}).status_code == 404
    change(school, "replace")
    assert signed_in.post(first, {"name": "Ada"}).status_code == 404
    assert not school.room.students
    assert "Search" in signed_in.post(link(school), {"name": " Ada \n L "}, follow=True).text
    assert [one.name for one in school.room.students] == ["Ada L"]


def test_signing_up_leads_back_to_the_link_and_to_no_other_site(school, client):
    form = {"password1": "battery staple", "password2": "battery staple"}
    for name, wanted, reached in (("a", link(school), link(school)), ("b", "//example.org/", "/")):
        assert (
            client.post(f"/accounts/sign-up/?next={wanted}", form | {"username": name}).url
            == reached
        )
        client.logout()


@pytest.mark.parametrize(
    ("student_id", "cause"), [("S1", "has given that ID"), ("=1", "Use letters")]
)
def test_an_id_that_would_spoil_the_gradebook_is_refused(school, ada, signed_in, student_id, cause):
    assert cause in signed_in.post(link(school), {"name": "Bo", "student_id": student_id}).text


def test_a_teacher_sees_nothing_of_a_students_account(school, ada):
    school.send(ada)
    paths = ["", "sheets/", "extensions/", f"1/{ada.pk}/", f"/classes/{school.room.pk}/"]
    archive = ZipFile(BytesIO(archive_of(school.teacher.user))).read("classes.jsonl").decode()
    for text in [*(school.teach(path).text for path in paths), marks(school.teacher), archive]:
        assert "Ada" in text
        assert ada.user.username not in text
        assert ada.user.email not in text


def test_a_removed_student_stays_out_and_comes_back_with_their_work(school, ada):
    school.send(ada)
    set_role(school, ada, "removed")
    assert browser_of(ada.user).post(link(school), {"name": "Ada"}).status_code == 403
    assert school.send(ada, 2).status_code == 404
    assert "Ada" not in marks(school.teacher)
    set_role(school, ada, "student")
    assert '"s1","Ada",50' in marks(school.teacher)


def test_leaving_and_joining_again_gives_no_new_tries(school, ada):
    for value in (98, 99):
        school.send(ada, **{"value-r": value})
    client = browser_of(ada.user)
    client.post(f"/classes/{school.room.pk}/leave/")
    assert "Ada" not in marks(school.teacher)
    assert set_role(school, ada, "student").status_code == 404
    client.post(link(school), {"name": "Ada"})
    assert "Not handed in" in school.send(ada).text


def test_a_class_keeps_a_teacher(school, ada):
    leave = f"/classes/{school.room.pk}/leave/"
    assert "would have no teacher" in school.teach(leave, {}).text
    set_role(school, ada, "teacher")
    school.teach(leave, {})
    assert list(school.room.teachers) == [ada]


def test_students_work_outlives_the_teachers_account_and_goes_with_their_own(school, ada):
    school.send(ada)
    assert "the only teacher of" in school.teach("/accounts/delete/").text
    delete_accounts([school.teacher.user])
    assert "100%" in browser_of(ada.user).get(school.url).text
    assert "has no teacher" in school.send(ada, 2).text
    assert "your place in 1 class" in browser_of(ada.user).get("/accounts/delete/").text
    delete_accounts([ada.user])
    assert not (Classroom.objects.exists())
    assert not (Work.objects.exists())


def restored(user, archive):
    report = restore_archive(user, BytesIO(archive))
    count = report.counts[-1]
    return (count.added, count.updated, count.present), report.faults


def edited(archive, edit):
    buffer = BytesIO()
    with ZipFile(BytesIO(archive)) as old, ZipFile(buffer, "w") as new:
        for name in old.namelist():
            content = old.read(name)
            if name == "classes.jsonl":
                edit(data := msgspec.json.decode(content))
                content = msgspec.json.encode(data)
            new.writestr(name, content)
    return buffer.getvalue()


def first_work(data):
    return data["assignments"][0]["entries"][0]["work"][0]


def test_a_teachers_archives_rebuild_the_marks_in_any_order(school, ada, user):
    school.send(ada, **{"value-r": 99})
    early = archive_of(school.teacher.user)
    school.send(ada)
    school.send(school.enrol("Bo"), 2)
    late = archive_of(school.teacher.user)
    effects = [restored(user, archive) for archive in (early, late, early, late)]
    assert effects == [((1, 0, 0), []), ((0, 1, 0), []), ((0, 0, 1), []), ((0, 0, 1), [])]
    own = user.memberships.get()
    assert marks(own) == marks(school.teacher)
    assert not own.classroom.is_open
    copy, student = own.classroom.assignments.get(), own.classroom.students.get(name="Ada")
    assert "1 student" in browser_of(user).get(copy.get_absolute_url()).text
    assert (
        "100%: no slips" in browser_of(user).get(f"{copy.get_absolute_url()}1/{student.pk}/").text
    )


def test_a_students_archive_has_only_their_work_and_cannot_change_their_marks(school, ada, user):
    school.send(ada, **{"value-r": 99})
    school.send(school.enrol("Bo"))
    archive, before = archive_of(ada.user), marks(school.teacher)
    text = ZipFile(BytesIO(archive)).read("classes.jsonl").decode()
    assert "Bo" not in text
    assert school.room.invitation not in text
    forged = edited(
        archive,
        lambda data: first_work(data)["hand_ins"].append(
            first_work(data)["hand_ins"][0] | {"mark": 1}
        ),
    )
    assert restored(ada.user, forged) == ((0, 0, 1), [])
    assert restored(user, archive) == ((1, 0, 0), [])
    assert marks(school.teacher) == before
    page = (
        browser_of(user)
        .get(f"{user.memberships.get().classroom.assignments.get().get_absolute_url()}1/")
        .text
    )
    assert "handed in on" in page
    assert "The solution<" not in page


@pytest.mark.parametrize(
    "fault", [{"tree": "[1,"}, {"tree": "{1,2}"}, {"number": 9}, {"mistake": "other"}, {"draft": 3}]
)
def test_a_class_that_the_site_could_not_have_made_is_named_and_left_out(school, ada, fault):
    school.send(ada)
    other = User.objects.create_user("other")
    effects, faults = restored(
        other, edited(archive_of(ada.user), lambda data: first_work(data).update(fault))
    )
    assert (effects, len(faults), other.memberships.count()) == ((0, 0, 0), 1, 0)
