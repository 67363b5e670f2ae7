"""A class with people in it."""

from datetime import timedelta

from django.utils import timezone

from games.classes import members
from games.classes.homework import Paper, work_of
from games.models import User
from tests.access.belongings import browser_of
from tests.games.lab.practice.right_answers import right_answers

HTMX = {"HX-Request": "true"}


class School:
    def __init__(self, kinds=("alphabeta", "minimax"), name="Search", teacher="lecturer"):
        self.room = members.make_class(User.objects.create_user(teacher), name)
        self.teacher = self.room.teachers.get()
        tasks = [{"kind": kind, "size": "small", "pattern": n} for n, kind in enumerate(kinds, 1)]
        deadline = timezone.now() + timedelta(days=1)
        self.assignment = self.room.assignments.create(
            title="Week 1", exercises=tasks, deadline=deadline
        )
        self.url = self.assignment.get_absolute_url()

    def enrol(self, name, student_id=""):
        user = User.objects.create_user(f"account-{User.objects.count()}", "private@example.org")
        members.join(self.room, user, name, student_id)
        return self.room.members.get(user=user)

    def paper(self, student, number=1):
        return Paper(work_of(self.assignment, student, number))

    def send(self, student, number=1, **changes):
        """The right answers, but for the changes."""
        paper = self.paper(student, number)
        fields = right_answers(paper.key).as_fields() | {"work": paper.work.pk} | changes
        return browser_of(student.user).post(f"{self.url}{number}/", fields, headers=HTMX)

    def end(self):
        self.assignment.deadline = timezone.now()
        self.assignment.save()

    def teach(self, path="", form=None):
        client, path = browser_of(self.teacher.user), path if path[:1] == "/" else self.url + path
        return client.get(path) if form is None else client.post(path, form, follow=True)
