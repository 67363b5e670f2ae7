"""Changing and resetting a password: Django's views, with our pages."""

import unicodedata
from typing import Any

from axes.utils import reset as forget_failed_sign_ins
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse_lazy

from games.accounts.addresses import client_address
from games.accounts.forms import ChangePasswordForm, ResetForm
from games.accounts.limits import RESET_MAILS, RESETS

# Django's form views also take PUT, which would not be queued and counted as a POST is.
PAGE_OR_FORM = ["get", "head", "post"]


class ChangeView(views.PasswordChangeView):
    template_name = "accounts/change_password.html"
    success_url = reverse_lazy("accounts:account")
    form_class = ChangePasswordForm
    http_method_names = PAGE_OR_FORM

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"request": self.request}

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(self.request, "Your password is changed. Other browsers are signed out.")
        return super().form_valid(form)


class ResetView(views.PasswordResetView):
    template_name = "accounts/reset.html"
    subject_template_name = "accounts/reset_subject.txt"
    email_template_name = "accounts/reset_mail.txt"
    success_url = reverse_lazy("accounts:reset_sent")
    form_class = ResetForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.SENDS_MAIL:
            return render(request, "accounts/reset_by_administrator.html")
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        RESETS.spend(client_address(self.request))
        # Spellings that Django takes for the same address count as one.
        RESET_MAILS.spend(unicodedata.normalize("NFKC", form.cleaned_data["email"]).casefold())
        return super().form_valid(form)


class ResetSentView(views.PasswordResetDoneView):
    template_name = "accounts/reset_sent.html"


class ResetConfirmView(views.PasswordResetConfirmView):
    template_name = "accounts/reset_confirm.html"
    success_url = reverse_lazy("accounts:sign_in")
    http_method_names = PAGE_OR_FORM

    def form_valid(self, form: Any) -> HttpResponse:
        # Whoever forgot a password has probably just been locked out for guessing at it.
        forget_failed_sign_ins(username=form.user.username)
        messages.success(self.request, "Your password is changed. Sign in with the new one.")
        return super().form_valid(form)
