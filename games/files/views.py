from collections.abc import Sequence
from typing import Any
from zipfile import is_zipfile

from django.contrib import messages
from django.core.exceptions import RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_http_methods, require_safe

from engine import InvalidInput
from engine.records import (
    MOST_BYTES,
    MOST_GAMES,
    Format,
    decode,
    read_games,
    usual_format,
    write_games,
)
from games.accounts.addresses import client_address
from games.accounts.limits import IMPORTED_BYTES
from games.accounts.visitors import ensure_owner, owner_of
from games.files.archive.restoring import restore_archive
from games.files.archive.saving import archive_of
from games.files.exporting import record_of
from games.files.forms import ImportForm
from games.files.importing import import_records
from games.history.filters import FilterForm, games_of
from games.models import Game


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@csrf_exempt
def import_games(request: HttpRequest) -> HttpResponse:
    """The CSRF check reads the body. It comes second, so that too long a paste is explained."""
    try:
        request.POST  # noqa: B018
    except RequestDataTooBig:
        refusal = "that is too much to paste: upload it as a file, of 5 MB at most"
        return _page(request, ImportForm(), status=413, refusal=refusal)
    return _import_games(request)


@csrf_protect
def _import_games(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if not form.is_valid():
        return _page(request, form)
    upload = form.cleaned_data["file"]
    try:
        if upload is None:
            return _import_text(request, form, form.cleaned_data["text"])
        if is_zipfile(upload):
            return _page(
                request, ImportForm(), restored=restore_archive(ensure_owner(request), upload)
            )
        upload.seek(0)
        return _import_text(request, form, decode(upload.read(MOST_BYTES + 1)))
    except InvalidInput as error:
        return _page(request, form, refusal=str(error))


def _import_text(request: HttpRequest, form: ImportForm, text: str) -> HttpResponse:
    IMPORTED_BYTES.spend(client_address(request), len(text))
    reading = read_games(text)
    new = import_records(ensure_owner(request), reading.records) if reading.records else []
    summary = f"{len(new):,} game{pluralize(len(new))} imported."
    if known := len(reading.records) - len(new):
        summary += f" {known:,} {pluralize(known, 'was,were')} in your history already."
    if reading.refusals:
        return _page(request, form, summary=summary, reading=reading)
    messages.success(request, summary)
    if len(new) == 1 and not known:
        return redirect("play:replay", pk=new[0].pk)
    return redirect(reverse("history:list", query={"opponent": "imported"}))


def _page(request: HttpRequest, form: ImportForm, status: int = 200, **shown: Any) -> HttpResponse:
    context = {"form": form, "has_data": owner_of(request) is not None, **shown}
    return render(request, "files/import.html", context, status=status)


@require_safe
@never_cache
def export_game(request: HttpRequest, pk: int) -> HttpResponse:
    game = get_object_or_404(Game, pk=pk, owner=owner_of(request))
    name = slugify(f"{game.rules.title} {game.opponent}")[:80]
    return _download(request, [game], f"{name}-{game.pk}")


@require_safe
@never_cache
def export_listed(request: HttpRequest) -> HttpResponse:
    """The games that the history lists under the same query."""
    filters = FilterForm(request.GET)
    if not filters.is_valid() or not filters.cleaned_data["game"]:
        return _refused(request, "choose one game first, since each has its own format")
    games = games_of(owner_of(request), **filters.cleaned_data)
    if games.count() > MOST_GAMES:
        return _refused(
            request, f"a file holds {MOST_GAMES:,} games at most, so narrow the filters"
        )
    return _download(
        request, list(games.select_related("review")), f"{filters.cleaned_data['game']}-games"
    )


def _download(request: HttpRequest, games: Sequence[Game], name: str) -> HttpResponse:
    formats = {each.value: each for each in Format} | {"": None}
    if request.GET.get("format", "") not in formats:
        raise Http404
    chosen = formats[request.GET.get("format", "")]
    try:
        text = write_games([record_of(game) for game in games], chosen)
    except InvalidInput as error:
        return _refused(request, str(error))
    filename = f"{name}.{(chosen or usual_format(games[0].kind)).extension}"
    response = _attachment(filename, "text/plain; charset=utf-8")
    response.write(text)
    return response


def _refused(request: HttpRequest, cause: str) -> HttpResponse:
    messages.error(request, f"Nothing was downloaded: {cause}.")
    return redirect(reverse("history:list", query=request.GET))


@require_safe
@never_cache
def download_archive(request: HttpRequest) -> HttpResponse:
    owner = owner_of(request)
    if owner is None:
        raise Http404
    response = _attachment(f"advsearch-{timezone.now():%Y-%m-%d}.zip", "application/zip")
    response.write(archive_of(owner))
    return response


def _attachment(filename: str, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, filename)}
    return HttpResponse(content_type=content_type, headers=headers)
