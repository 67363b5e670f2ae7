"""Signing up, in and out, and the account's own page."""

from typing import Any, cast

from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import LoginView
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.debug import sensitive_post_parameters

from games.accounts.addresses import client_address
from games.accounts.adoption import adopt_guest, guest_belongings
from games.accounts.belongings import Belongings
from games.accounts.deletion import are_the_last_administrators, delete_accounts
from games.accounts.forms import ConfirmPasswordForm, EmailForm, SignInForm, SignUpForm
from games.accounts.limits import SIGN_INS, SIGN_UPS
from games.accounts.passwords import PAGE_OR_FORM
from games.models import Member, User


@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("home")
    if request.method == "POST":
        SIGN_UPS.spend(client_address(request))
    belongings = guest_belongings(request)
    form = SignUpForm(request.POST if request.method == "POST" else None, belongings)
    user = _new_user(form)
    if user is None:
        return render(request, "accounts/sign_up.html", {"form": form})
    welcome = f"Welcome, {user.username}."
    if form.cleaned_data.get("keep"):
        adopt_guest(request, user)
        welcome += f" Your account has {belongings} from this browser."
    login(request, user, "django.contrib.auth.backends.ModelBackend")
    form.set_expiry(request)
    messages.success(request, welcome)
    return redirect(_destination(request))


class SignInView(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm
    http_method_names = PAGE_OR_FORM

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        SIGN_INS.spend(client_address(request))
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        form.set_expiry(self.request)
        return response

    def get_success_url(self) -> str:
        destination = super().get_success_url()
        if guest_belongings(self.request):
            return reverse("accounts:adopt", query={"next": destination})
        return destination


@login_required
def adopt(request: HttpRequest) -> HttpResponse:
    """Ask first: on a classroom's computer the guest may have been someone else."""
    destination, belongings = _destination(request), guest_belongings(request)
    if not belongings:
        return redirect(destination)
    if request.method == "POST":
        adopt_guest(request, cast(User, request.user))
        messages.success(request, f"Added {belongings} to your account.")
        return redirect(destination)
    context = {"belongings": belongings, "destination": destination}
    return render(request, "accounts/adopt.html", context)


@login_required
def account(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/account.html", {"belongings": guest_belongings(request)})


@sensitive_post_parameters()
@login_required
def change_email(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = EmailForm(request, initial={"email": user.email})
    if not form.is_valid():
        return render(request, "accounts/change_email.html", {"form": form})
    user.email = form.cleaned_data["email"]
    user.save(update_fields=["email"])
    messages.success(request, f"Your email address is {'saved' if user.email else 'removed'}.")
    return redirect("accounts:account")


@sensitive_post_parameters()
@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    if are_the_last_administrators([user]):
        return render(request, "accounts/delete.html", {"is_last_administrator": True})
    form = ConfirmPasswordForm(request)
    if not form.is_valid():
        taught = user.memberships.filter(role=Member.Role.TEACHER).select_related("classroom")
        alone = [one.classroom for one in taught if one.classroom.teachers.count() == 1]
        context = {"form": form, "belongings": Belongings.of(user), "taught_alone": alone}
        return render(request, "accounts/delete.html", context)
    delete_accounts([user])
    logout(request)
    messages.success(request, "Your account and everything in it are deleted.")
    return redirect("home")


def _destination(request: HttpRequest) -> str:
    given = request.GET.get("next", "")
    is_ours = given.startswith("/") and url_has_allowed_host_and_scheme(given, None)
    return given if is_ours else reverse("home")


def _new_user(form: SignUpForm) -> User | None:
    if not form.is_valid():
        return None
    user: User = form.save(commit=False)
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:  # Hashing the password is slow enough for another to take the name.
        form.add_error("username", user.unique_error_message(User, ("username",)))
        return None
    return user
