"""WhiteNoise, adapted to ASGI."""

from django.http import HttpRequest, HttpResponse
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import StaticFile


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    """Sends each file whole: they are small, and ASGI warns of WhiteNoise's blocking stream."""

    @staticmethod
    def serve(static_file: StaticFile, request: HttpRequest) -> HttpResponse:
        stream = WhiteNoiseMiddleware.serve(static_file, request)
        body = stream.getvalue()
        if stream.file_to_stream:
            stream.file_to_stream.close()
        return HttpResponse(body, status=stream.status_code, headers=stream.headers)
