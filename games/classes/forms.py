from datetime import datetime
from secrets import randbelow
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

import msgspec
from django import forms
from django.core.validators import RegexValidator
from django.utils import timezone
from django.utils.functional import SimpleLazyObject
from django.utils.safestring import SafeString

from games.classes.homework import MAX_EXERCISES, Task
from games.lab.practice.choice import ChoiceForm
from games.lab.practice.exercise import Kind, Size
from games.lab.practice.generator import LAST_SEED
from games.models import Assignment, Classroom, Member
from games.models.classes import MAX_TRIES

ZONES: Any = SimpleLazyObject(available_timezones)
LAST_YEAR = 2200
# It goes into the CSV as it is, so it must not begin as a formula does.
STUDENT_ID = RegexValidator(
    r"^[^\W_][\w.@+/-]*\Z",
    "Use letters, digits and . @ + / - _, beginning with a letter or a digit.",
)


class LineField(forms.CharField):
    """One line of text, with its spaces tidied."""

    def to_python(self, value: Any) -> str:
        return " ".join(str(super().to_python(value)).split())


class ClassForm(forms.Form):
    name = LineField(label="Name of the class", max_length=100)


class JoinForm(forms.Form):
    name = LineField(label="Your name", max_length=100, help_text="As your teachers know you.")
    student_id = LineField(
        label="Student ID (optional)",
        max_length=100,
        required=False,
        validators=[STUDENT_ID],
        help_text="Your university’s number or username for you. Its gradebook finds you by this.",
    )


class DeadlineForm(forms.Form):
    """The time is typed in the browser's time zone, whose name classes.js sends with it."""

    deadline = forms.DateTimeField(
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
        help_text=SafeString("Time zone: <span data-zone>UTC</span>"),
    )
    zone = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        if not self.is_bound and (instant := self.initial.get("deadline")):
            self.fields["deadline"].widget.attrs["data-instant"] = instant.isoformat()

    def full_clean(self) -> None:
        name = self.data.get("zone") or "UTC"
        with timezone.override(ZoneInfo(name) if name in ZONES else None):
            super().full_clean()
        if name not in ZONES:
            self.add_error(None, "This site does not know your computer’s time zone.")

    def clean_deadline(self) -> datetime:
        deadline: datetime = self.cleaned_data["deadline"]
        if not 2000 <= deadline.year < LAST_YEAR:
            raise forms.ValidationError(f"Check the year, which is {deadline.year}.")
        return deadline


class ExtensionForm(DeadlineForm):
    student = forms.ModelChoiceField(Member.objects.none())
    field_order = ["student", "deadline"]

    def __init__(self, data: Any, assignment: Assignment) -> None:
        super().__init__(data)
        self.assignment = assignment
        field: Any = self.fields["student"]
        field.queryset = assignment.classroom.students
        self.fields["deadline"].label = "New deadline"

    def clean_deadline(self) -> datetime:
        deadline = super().clean_deadline()
        if deadline <= max(self.assignment.deadline, timezone.now()):
            raise forms.ValidationError("It must be in the future, and after the class’s deadline.")
        return deadline


class TermsForm(DeadlineForm):
    """What can still be changed once students have their trees."""

    title = LineField(max_length=100)
    tries = forms.IntegerField(
        label="Tries",
        min_value=1,
        max_value=MAX_TRIES,
        initial=2,
        help_text="At each exercise. The best counts.",
    )
    field_order = ["title", "deadline", "tries"]

    def clean_deadline(self) -> datetime:
        deadline = super().clean_deadline()
        if deadline <= timezone.now() and deadline != self.initial.get("deadline"):
            raise forms.ValidationError(
                "That has passed, so students would see the solutions at once."
            )
        return deadline

    @property
    def terms(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.field_order}


class AssignmentForm(TermsForm):
    order = ChoiceForm.base_fields["order"]
    strict = ChoiceForm.base_fields["strict"]
    fail_hard = ChoiceForm.base_fields["fail_hard"]

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        for kind in Kind:
            for size in Size:
                label = {"aria-label": f"{kind.title}, {size.value}", "placeholder": "0"}
                self.fields[f"{kind.value}_{size.value}"] = forms.IntegerField(
                    min_value=0,
                    max_value=MAX_EXERCISES,
                    required=False,
                    widget=forms.NumberInput(label),
                )

    @property
    def counts(self) -> list[tuple[Kind, list[forms.BoundField]]]:
        return [(kind, [self[f"{kind.value}_{size.value}"] for size in Size]) for kind in Kind]

    def _tasks(self) -> list[Task]:
        """Patterns run on from a random one, so that Move ordering's take turns."""
        first = 1 + randbelow(LAST_SEED)
        chosen = [
            (kind, size)
            for kind in Kind
            for size in Size
            for _ in range(self.cleaned_data.get(f"{kind.value}_{size.value}") or 0)
        ]
        return [Task(kind, size, first + place) for place, (kind, size) in enumerate(chosen)]

    def clean(self) -> None:
        if not 1 <= (count := len(self._tasks())) <= MAX_EXERCISES:
            raise forms.ValidationError(
                f"An assignment has 1 to {MAX_EXERCISES} exercises, and this has {count}."
            )

    def save(self, classroom: Classroom) -> Assignment:
        conventions = {name: self.cleaned_data[name] for name in ("order", "strict", "fail_hard")}
        exercises = msgspec.to_builtins(self._tasks())
        return classroom.assignments.create(exercises=exercises, **self.terms, **conventions)
