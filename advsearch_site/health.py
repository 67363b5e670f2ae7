"""The answer to a load balancer's question: can this process serve?"""

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.jobs import workers
from games.models import User


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        User.objects.exists()
    except DatabaseError:
        return HttpResponse("The database does not answer.\n", "text/plain", status=503)
    if not workers.can_be_woken():
        return HttpResponse("Redis does not answer.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
