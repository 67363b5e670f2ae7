from django.contrib import admin
from django.urls import include, path

from advsearch_site import error_pages
from advsearch_site.health import healthz
from games.home.views import home
from games.stats.views import record

handler400 = error_pages.bad_request
handler500 = error_pages.server_error

urlpatterns = [
    path("", home, name="home"),
    path("", include("games.play.urls")),
    path("", include("games.review.urls")),
    path("accounts/", include("games.accounts.urls")),
    path("admin/", admin.site.urls),
    path("analysis/", include("games.analysis.urls")),
    path("classes/", include("games.classes.urls")),
    path("difficulty/", include("games.difficulty.urls")),
    path("editor/", include("games.editor.urls")),
    path("files/", include("games.files.urls")),
    path("history/", include("games.history.urls")),
    path("invitation/", include("games.invitations.urls")),
    path("lab/", include("games.lab.urls")),
    path("training/", include("games.training.urls")),
    path("record/", record, name="record"),
    path("healthz", healthz, name="healthz"),
]
