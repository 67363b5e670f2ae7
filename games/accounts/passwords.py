"""Changing and resetting a password: Django's views, with our pages."""

from typing import Any

from axes.utils import reset as forget_failed_sign_ins
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse_lazy


class ChangeView(views.PasswordChangeView):
    template_name = "accounts/change_password.html"
    success_url = reverse_lazy("accounts:account")

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(self.request, "Your password is changed. Other browsers are signed out.")
        return super().form_valid(form)


class ResetView(views.PasswordResetView):
    template_name = "accounts/reset.html"
    subject_template_name = "accounts/reset_subject.txt"
    email_template_name = "accounts/reset_mail.txt"
    success_url = reverse_lazy("accounts:reset_sent")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.SENDS_MAIL:
            return render(request, "accounts/reset_by_administrator.html")
        return super().dispatch(request, *args, **kwargs)


class ResetSentView(views.PasswordResetDoneView):
    template_name = "accounts/reset_sent.html"


class ResetConfirmView(views.PasswordResetConfirmView):
    template_name = "accounts/reset_confirm.html"
    success_url = reverse_lazy("accounts:sign_in")

    def form_valid(self, form: Any) -> HttpResponse:
        # Whoever forgot a password has probably just been locked out for guessing at it.
        forget_failed_sign_ins(username=form.user.username)
        messages.success(self.request, "Your password is changed. Sign in with the new one.")
        return super().form_valid(form)
