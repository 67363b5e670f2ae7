"""The answer to a request whose job was not admitted, where its view has no place to say so."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from games.jobs.admission import RETRY_SECONDS, Busy


class BusyMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Busy):
            return None
        response = render(request, "503.html", {"cause": str(error)}, status=429)
        response["Retry-After"] = RETRY_SECONDS
        return response
