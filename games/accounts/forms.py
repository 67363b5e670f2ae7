from typing import Any

from django import forms
from django.contrib.auth import authenticate
from django.contrib.auth.forms import UserCreationForm
from django.http import HttpRequest

from games.accounts.adoption import GuestBelongings
from games.models import User

EMAIL_HELP = "Used only to reset a forgotten password."


class SignUpForm(UserCreationForm):  # type: ignore[type-arg]
    keep = forms.BooleanField(required=False, initial=True)

    class Meta(UserCreationForm.Meta):
        model = User
        fields = ("username", "email")
        labels = {"email": "Email (optional)"}
        help_texts = {"username": "Letters, digits and @ . + - _", "email": EMAIL_HELP}

    def __init__(self, data: Any, belongings: GuestBelongings) -> None:
        super().__init__(data)
        self.fields["password1"].help_text = "At least 8 characters, and hard to guess."
        self.fields["password2"].help_text = ""
        if belongings:
            self.fields["keep"].label = f"Keep {belongings} from this browser"
        else:
            del self.fields["keep"]


class ConfirmPasswordForm(forms.Form):
    """Guards what someone who finds a computer left signed in must not be able to do."""

    password = forms.CharField(
        strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None, **options)
        self.request = request

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        # Through authenticate(), wrong guesses count towards the same lock as signing in.
        username = self.request.user.get_username()
        if authenticate(self.request, username=username, password=password) is None:
            raise forms.ValidationError("That is not your password.")
        return password


class EmailForm(ConfirmPasswordForm):
    email = forms.EmailField(
        required=False, max_length=254, help_text=f"{EMAIL_HELP} Leave it empty to remove it."
    )
    field_order = ["email", "password"]
