from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import authenticate
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, UserCreationForm
from django.http import HttpRequest

from games.accounts.addresses import client_address
from games.accounts.belongings import Belongings
from games.accounts.limits import SIGN_INS
from games.models import User

EMAIL_HELP = "Used only to reset a forgotten password."


class StaySignedInForm(forms.Form):
    stay_signed_in = forms.BooleanField(
        required=False,
        label="Keep me signed in",
        help_text="Leave it off on a shared computer: closing the browser then signs you out.",
    )

    def set_expiry(self, request: HttpRequest) -> None:
        """Call it once the user is signed in. To Django, 0 is until the browser closes."""
        stays = self.cleaned_data["stay_signed_in"]
        request.session.set_expiry(settings.SESSION_COOKIE_AGE if stays else 0)


class SignInForm(StaySignedInForm, AuthenticationForm):
    pass


class SignUpForm(StaySignedInForm, UserCreationForm):  # type: ignore[type-arg]
    keep = forms.BooleanField(required=False, initial=True)
    field_order = ["username", "email", "password1", "password2", "keep", "stay_signed_in"]

    class Meta(UserCreationForm.Meta):
        model = User
        fields = ("username", "email")
        labels = {"email": "Email (optional)"}
        help_texts = {"username": "Letters, digits and @ . + - _", "email": EMAIL_HELP}

    def __init__(self, data: Any, belongings: Belongings) -> None:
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
        return _confirmed(self.request, self.cleaned_data["password"])


class EmailForm(ConfirmPasswordForm):
    email = forms.EmailField(
        required=False, max_length=254, help_text=f"{EMAIL_HELP} Leave it empty to remove it."
    )
    field_order = ["email", "password"]

    def clean_email(self) -> str:
        email = User.objects.normalize_email(self.cleaned_data["email"])
        self.fields["email"].run_validators(email)  # It may be longer in lower case.
        return email


class ChangePasswordForm(PasswordChangeForm):
    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(**options)
        self.request = request

    def clean_old_password(self) -> str:
        return _confirmed(self.request, self.cleaned_data["old_password"])


def _confirmed(request: HttpRequest, password: str) -> str:
    """Wrong guesses count towards the same limit and the same lock as in signing in."""
    SIGN_INS.spend(client_address(request))
    if authenticate(request, username=request.user.get_username(), password=password) is None:
        raise forms.ValidationError("That is not your password.")
    return password
