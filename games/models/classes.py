"""Classes, their assignments, and each student's work."""

from secrets import token_urlsafe

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.models.fields import JSONTextField

MAX_TRIES = 10


def new_invitation() -> str:
    return token_urlsafe(16)


class Classroom(models.Model):
    """A class. It belongs to nobody, and lasts while any of its members has an account."""

    name = models.CharField(max_length=100)
    invitation = models.CharField(max_length=32, unique=True, default=new_invitation)
    is_open = models.BooleanField(default=True)  # Whether the invitation admits anyone.
    created = models.DateTimeField(default=timezone.now)
    # Set for a copy that came from this user's archive. No other class takes marks from a file.
    importer = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="imported_classes"
    )

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("classes:class", args=[self.pk])

    @property
    def teachers(self) -> "models.QuerySet[Member]":
        return self.members.filter(role=Member.Role.TEACHER)

    @property
    def students(self) -> "models.QuerySet[Member]":
        return self.members.filter(role=Member.Role.STUDENT)

    def lock(self) -> None:
        """Until the transaction ends, so that who teaches it stays as it was read."""
        Classroom.objects.select_for_update(no_key=True).filter(pk=self.pk).exists()

    @classmethod
    def delete_deserted(cls) -> None:
        accounts = Member.objects.filter(classroom=models.OuterRef("pk"), user__isnull=False)
        cls.objects.filter(~models.Exists(accounts)).delete()


class Member(models.Model):
    """One who has left or been removed keeps the row, and with it their work and spent tries."""

    class Role(models.TextChoices):
        STUDENT = "student"
        TEACHER = "teacher"
        LEFT = "left"
        REMOVED = "removed"

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="members")
    user = models.ForeignKey(  # None for a student in a teacher's imported copy.
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="memberships"
    )
    role = models.CharField(max_length=16, choices=Role, default=Role.STUDENT.value)
    name = models.CharField(max_length=100)  # As they gave it to this class.
    student_id = models.CharField(max_length=100, blank=True)
    joined = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["classroom", "user"], name="one_place_each")]

    def __str__(self) -> str:
        return self.name

    @property
    def teaches(self) -> bool:
        return self.role == self.Role.TEACHER


class Assignment(models.Model):
    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="assignments")
    title = models.CharField(max_length=100)
    # For each: its kind, its size, and the pattern that every student's tree follows.
    exercises = JSONTextField()
    strict = models.BooleanField(default=False)
    fail_hard = models.BooleanField(default=False)
    order = models.CharField(max_length=16, blank=True)
    deadline = models.DateTimeField()
    tries = models.IntegerField(  # At each exercise.
        default=2, validators=[MinValueValidator(1), MaxValueValidator(MAX_TRIES)]
    )
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("classes:assignment", args=[self.pk])


class Extension(models.Model):
    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="extensions")
    member = models.ForeignKey(Member, models.CASCADE, related_name="extensions")
    deadline = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "member"], name="one_extension_each")
        ]

    def __str__(self) -> str:
        return f"Extension {self.pk}"


class Mistake(models.TextChoices):
    CONVENTION = "convention", "Followed another convention"
    OMISSION = "omission", "Left a step out"
    MISSED_CUT = "missed_cut", "Missed a cut"
    EARLY_CUT = "early_cut", "Cut too soon"
    WINDOW = "window", "Entered a node with the wrong α or β"
    VALUE = "value", "Returned the wrong value from a player’s node"
    AVERAGE = "average", "Returned the wrong value from a chance node"
    PRUNED = "pruned", "Gave the wrong x for a cut"
    CHOSEN = "chosen", "Gave the wrong x for a move"
    UCB = "ucb", "Worked out the wrong UCB"
    SELECTED = "selected", "Selected the wrong child"
    COUNTS = "counts", "Backed up the wrong total or visits"


class Work(models.Model):
    """One student's own tree for one exercise, and what they have done on it."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="work")
    member = models.ForeignKey(Member, models.CASCADE, related_name="work")
    number = models.IntegerField()  # From 1.
    tree = models.CharField(max_length=2000)
    details = JSONTextField(default=dict)  # The exercise's own order, range or iteration.
    draft = JSONTextField(default=dict)
    drafted = models.DateTimeField(null=True)
    hand_ins = JSONTextField(default=list)  # Each has its answers, its mark and its time.
    # These two follow from the hand-ins: the best mark, from 0 to 1, and the first one's mistake.
    mark = models.FloatField(null=True)
    mistake = models.CharField(max_length=16, choices=Mistake, blank=True)
    solution_seen = models.DateTimeField(null=True)  # By the student, first.

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["assignment", "member", "number"], name="one_tree_each"
            ),
            models.UniqueConstraint(fields=["assignment", "tree"], name="no_tree_twice"),
        ]

    def __str__(self) -> str:
        return f"Work {self.pk}"
