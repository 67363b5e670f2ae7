"""What a lab page answers while its search runs, or when its link is wrong."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from engine import InvalidInput
from games.lab.searches import Pending

View = Callable[[HttpRequest], HttpResponse]


def searching(view: View) -> View:
    """The waiting page asks for its own address until the answer is there, and then reloads."""

    @require_safe
    @wraps(view)
    def answer(request: HttpRequest) -> HttpResponse:
        is_part = "HX-Request" in request.headers
        is_poll = request.headers.get("HX-Trigger") == "page-wait"
        try:
            response = view(request)
        except Pending as pending:
            context = {"pending": pending, "whole_page": is_poll or not is_part}
            return render(request, "lab/waiting.html" + ("#wait" if is_part else ""), context)
        except InvalidInput as error:
            if is_part:
                return HttpResponseClientRedirect(request.get_full_path())
            return render(request, "lab/refused.html", {"cause": str(error)}, status=400)
        return HttpResponseClientRefresh() if is_poll else response

    return answer
