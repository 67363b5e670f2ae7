from django.http import HttpRequest, HttpResponse

from games.lab.links import read_position


def explore(request: HttpRequest) -> HttpResponse:
    return HttpResponse(read_position(request.GET.dict()).text(), content_type="text/plain")
