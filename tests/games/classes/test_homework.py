import csv
import re
import time
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.classes import assignment_views
from games.files.archive.writer import archive_of
from games.lab.practice.exercise import Kind
from games.models import Assignment, Work
from games.thread_pools import ARRIVAL
from tests.access.belongings import browser_of
from tests.games.classes.school import School
from tests.games.lab.practice.right_answers import right_answers

SLIP = {"value-r": "99"}
FORM = {"title": "Week 2", "deadline": "2100-07-01T17:00", "tries": 1, "zone": "Europe/London"}


def test_an_assignment_has_the_exercises_and_conventions_that_were_asked_for(school, ada):
    asked = FORM | {"cuts_large": 2, "star1_small": 1, "strict": "on", "order": "reversed"}
    school.teach(f"/classes/{school.room.pk}/new/", asked)
    school.assignment = Assignment.objects.get(title="Week 2")
    assert school.assignment.deadline.isoformat() == "2100-07-01T16:00:00+00:00"
    exercises = [school.paper(ada, number).key.exercise for number in (1, 2, 3)]
    described = [(one.kind, one.convention.strict, one.order) for one in exercises]
    assert described == [(Kind.CUTS, True, "reversed")] * 2 + [(Kind.STAR1, False, None)]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"minimax_small": ""}, "and this has 0"),
        ({"maxn_small": 20}, "and this has 21"),
        ({"deadline": "2020-01-01T10:00"}, "That has passed"),
        ({"deadline": "2100-03-28T01:30"}, "may not exist"),
        ({"deadline": "9999-12-31T23:59", "zone": "America/New_York"}, "Check the year"),
        ({"zone": "../etc"}, "time zone"),
    ],
)
def test_an_assignment_that_cannot_be_set_says_why(school, changes, cause):
    answer = school.teach(f"/classes/{school.room.pk}/new/", FORM | {"minimax_small": 1} | changes)
    assert cause in answer.text
    assert Assignment.objects.count() == 1


@pytest.mark.parametrize("kind", Kind)
def test_each_kind_gives_students_different_trees_of_one_shape_and_goes_through_every_page(
    db, kind
):
    school = School([kind.value])
    students = [school.enrol(f"Student {number}") for number in range(3)]
    exercises = [school.paper(one).key.exercise for one in students]
    assert len({one.tree.text() for one in exercises}) == 3
    assert len({(tuple(path for path, _ in one.tree.walk()), one.order) for one in exercises}) == 1
    assert "Hand in" in browser_of(students[0].user).get(f"{school.url}1/").text
    assert "Handed in: 100%" in school.send(students[0]).text
    school.send(students[1], **{school.paper(students[1]).key.points[0].field: ""})
    link = re.search(r'href="(/lab/explore/[^"]+)">Show this', school.teach().text)[1]
    assert school.teach(link.replace("&amp;", "&")).status_code == 200
    for path, words in (
        (f"1/{students[1].pk}/", "1 slip in"),
        ("sheets/", "Student 2"),
        ("keys/", "Student 2"),
    ):
        assert words in school.teach(path).text


def test_nothing_that_a_student_is_sent_before_the_deadline_holds_the_key(school, ada):
    client, key = browser_of(ada.user), school.paper(ada).key
    answers = [
        school.send(ada, **SLIP),
        *(client.get(school.url + it) for it in ("", "1/", "1/?solution")),
    ]
    answers.append(
        client.post(f"{school.url}1/", {"work": school.paper(ada).work.pk, "solution": ""})
    )
    for answer in answers:
        for mark in (key.summary, "/lab/explore/", "seed=", "aria-invalid", "returns 9", "slip"):
            assert mark not in answer.text
    assert b'"mistake":""' in ZipFile(BytesIO(archive_of(ada.user))).read("classes.jsonl")
    school.end()
    page = client.get(f"{school.url}1/").text
    assert key.summary in page
    assert 'value="99"' in page
    assert "1 slip in" in page


def test_tries_are_counted_and_the_best_stands(school, ada):
    def state():
        work = school.paper(ada, 2).work
        return len(work.hand_ins), work.mark

    assert "cannot be read" in school.send(ada, 2, **{"value-r": "lots"}).text
    blank = dict.fromkeys((slot.field for slot in school.paper(ada, 2).key.slots), "")
    assert "Nothing is filled in" in school.send(ada, 2, **blank).text
    assert state() == (0, None)
    for _ in range(2):  # A double click.
        school.send(ada, 2)
    assert state() == (1, 1)
    assert "no tries left" in school.send(ada, 2, **SLIP).text
    assert "Not handed in" in school.send(ada, 2, **{"value-r": "98"}).text
    assert state() == (2, 1)


def test_a_draft_comes_back_and_earns_nothing(school, ada):
    assert school.send(ada, draft="", **SLIP).status_code == 204
    assert 'value="99"' in browser_of(ada.user).get(f"{school.url}1/").text
    assert school.paper(ada).work.mark is None
    assert ">draft<" in school.teach().text


def test_a_hand_in_is_on_time_if_it_arrived_in_time(school, ada):
    arrived, paper, client = time.time(), school.paper(ada), browser_of(ada.user)
    school.end()
    assert "deadline has passed" in school.send(ada).text
    client.get(f"{school.url}1/")
    fields = right_answers(paper.key).as_fields() | {"work": paper.work.pk}
    client.post(f"{school.url}1/", fields, **{ARRIVAL: arrived})
    assert school.paper(ada).work.mark == 1


def test_an_extension_is_one_students_and_never_reopens_a_solution_that_was_seen(db):
    school = School(["minimax"] * 3)
    ada, bo = school.enrol("Ada"), school.enrol("Bo")
    school.send(ada, 1, **SLIP)
    trees, client = [school.paper(ada, number).work for number in (1, 2, 3)], browser_of(ada.user)
    school.end()
    for number in (1, 2):
        assert "The solution" in client.get(f"{school.url}{number}/").text
    school.teach("extensions/", FORM | {"student": ada.pk})
    assert "deadline has passed" in school.send(bo).text
    for number in (1, 2):
        assert "Not handed in" in school.send(ada, number).text
    pages = ["The solution" in client.get(f"{school.url}{n}/").text for n in (1, 2, 3)]
    kept = [school.paper(ada, number).work == old for number, old in enumerate(trees, 1)]
    assert (pages, kept) == ([True, False, False], [True, False, True])
    assert "another tree" in school.send(ada, 2, work=trees[1].pk).text
    assert all("Handed in: 100%" in school.send(ada, number).text for number in (2, 3))


def test_the_grid_takes_as_many_queries_for_any_number_of_students(school):
    client, counts = browser_of(school.teacher.user), []
    for batch in (1, 6):
        for number in range(batch):
            school.send(school.enrol(f"Student {batch} {number}"), **SLIP)
        with CaptureQueriesContext(connection) as queries:
            page = client.get(school.url).text
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert "node</b>: 7 students" in page


def test_the_csv_has_a_row_a_student_and_names_stay_text(school):
    names = ["=1+1", "-2", "@SUM(A1)", "1-2", 'Zoë "Z" O’Neil, Jr', "a;=1"]
    students = [school.enrol(name, f"00{number}") for number, name in enumerate(names)]
    school.send(students[4])
    school.room.assignments.create(
        title="Week 1",
        exercises=school.assignment.exercises,
        deadline=timezone.now() + timedelta(days=9),
    )
    content = school.teach(f"/classes/{school.room.pk}/marks.csv").content
    assert content.startswith(b'\xef\xbb\xbf"ID number","Name","Week 1","Week 1 (2)"\r\n')
    rows = {row[0]: row[1:] for row in csv.reader(content.decode("utf-8-sig").splitlines()[1:])}
    shown = ["'=1+1", "'-2", "'@SUM(A1)", "'1-2", names[4], "a,=1"]
    assert rows == {f"00{n}": [name, "50" * (n == 4), ""] for n, name in enumerate(shown)}


def test_every_student_of_a_large_class_has_one_sheet_with_their_own_trees(school, monkeypatch):
    monkeypatch.setattr(assignment_views, "EXERCISES_TO_A_PRINT", 4)
    students = [school.enrol(f"<b>Student {number}") for number in range(5)]
    pages = [school.teach(f"sheets/?batch={batch}").text for batch in (1, 2, 3)]
    assert re.findall(r"&lt;b&gt;Student (\d)", "".join(pages)) == list("01234")
    summary = school.paper(students[0]).key.summary
    assert summary in school.teach("keys/").text
    assert "The root is worth" not in pages[0]
    assert Work.objects.count() == 10
